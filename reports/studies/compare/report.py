"""The report of the main job: one set of rules, or a baseline beside a variant."""

from collections.abc import Mapping, Sequence

from analyses.evaluation.skill import SKILL_EDGE
from analyses.evaluation.verdicts import topic_metrics
from analyses.studies.compare.study import Comparison
from reports.charts import Chart
from reports.charts.lengths import Lengths
from reports.document import Block, Bullets, Document, Folded, Paragraph, Section
from reports.sections import arm as describe
from reports.sections.arm import Arm
from reports.sections.attention import house_section, worry_sentences
from reports.sections.changes import GAP_NOTE, THRESHOLD_NOTE, making
from reports.sections.details import POINTS, RANGES, family_charts, figures_table, metrics_of, wins_chart
from reports.sections.example_games import example_games
from reports.sections.frame import study_document
from reports.sections.styles import first_mover_chart, style_worries, styles_section
from reports.studies.compare.answer import answer as answer
from reports.studies.compare.answer import arms_of, judged
from reports.studies.compare.side_checks import other_tables, who_won
from reports.studies.compare.words_made import words_made
from reports.wording import capital, counted, player_counts, uncapital, with_span
from simulator.metrics import DECIDED_ORDER, SEATS


def document(result: Comparison) -> Document:
    arms, figures, survey = arms_of(result), result.figures, result.survey
    games = counted(figures.games, "game") + (" each way" if result.variant else "")
    charts = [
        *(judged(result).charts() if result.variant else []),
        *_seat_chart(arms),
        *first_mover_chart(survey, arms),
        _length_chart(result, arms),
        *_order_chart(result, arms),
    ]
    worries = style_worries(survey, {name: arm.name for name, arm in arms.items()})
    return study_document(
        result,
        list(figures.arms.values()),
        topic=making(result.experiment.tweaks) if result.variant else "how it plays",
        scope=f"{games}, with {player_counts(arm.players for arm in arms.values())}",
        answer=answer(result),
        charts=charts[:1],
        sections=[
            _figures(result, arms, charts[1:]),
            styles_section(survey, *([judged(result).scorecard(ranged=True)] if result.variant else [])),
            Section("Worries", [Bullets([*worry_sentences(result.worries, arms), *worries])]),
            house_section(figures),
            who_won(result),
            other_tables(result),
            _closer_look(result, arms),
            words_made(arms, result.outdated),
            example_games(result.examples, arms, result.outdated),
        ],
    )


def _judged_metrics(result: Comparison) -> list[str]:
    return list(topic_metrics(result.figures.measured, dict.fromkeys(result.figures.arms, 1)).values())


def _figures(result: Comparison, arms: Mapping[str, Arm], charts: Sequence[Chart]) -> Section:
    """Those that the verdict rests on, and the game's own."""
    judged_on, last = _judged_metrics(result), list(arms.values())[-1]
    metrics = [one for one in metrics_of(arms.values()) if one.name in judged_on or one.featured]
    blocks: list[Block] = [figures_table(arms, metrics, f"{RANGES} {POINTS} {GAP_NOTE}")]
    if skill := result.figures.measured.skill:
        edges = ((name, skill.estimate(arm.name, SKILL_EDGE.name)) for name, arm in arms.items())
        told = "; ".join(f"{with_span(edge, 'edge')} with {name}" for name, edge in edges if edge)
        games = counted(skill.games * last.players, "game")
        blocks.append(
            Paragraph(f"Skill's worth, from {games}: {told}. It is {uncapital(SKILL_EDGE.meaning)}")
        )
    if result.variant:
        played = "Every deal was played twice" if result.divergence else "The game was played both ways"
        blocks.insert(0, Paragraph(f"{played}: once as it stands, and once with the change."))
        blocks.append(Paragraph(THRESHOLD_NOTE, "note"))
    return Section("Main figures", [*blocks, *charts])


def _length_chart(result: Comparison, arms: Mapping[str, Arm]) -> Lengths:
    title = describe.length_sentence(next(iter(arms.values())))
    if result.variant and not result.identical:
        effect = judged(result).voice.effect(result.verdicts[:1])
        title = f"At the main table, the change {effect}{' on length' if effect.endswith('effect') else ''}."
    series = {capital(name): result.lengths[arm.name] for name, arm in arms.items()}
    return Lengths(name="length", title=title, label="Game length", unit="turns", series=series)


def _order_chart(result: Comparison, every: Mapping[str, Arm]) -> list[Chart]:
    """One chart, or one for each arm where their fair shares differ."""
    arms = {
        name: arm
        for name, arm in every.items()
        if arm.has_rivals and arm.members(DECIDED_ORDER) and not arm.confounded
    }
    alike = len({arm.players for arm in arms.values()}) == 1
    charts: list[Chart] = []
    for group in [arms] if alike else [{name: arm} for name, arm in arms.items()]:
        told = {name: describe.order_judgement(arm, result.order[arm.name]) for name, arm in group.items()}
        name = list(group)[-1]
        start = f"with {name}, "
        if len(group) == len(every) and len(set(told.values())) == 1:
            start = "either way, " if len(group) > 1 else ""
        charts.append(wins_chart(f"{start}{told[name]}.", group, DECIDED_ORDER))
    return charts


def _seat_chart(arms: Mapping[str, Arm]) -> list[Chart]:
    """Only where the seats differ."""
    if not any(arm.uneven and arm.decided for arm in arms.values()):
        return []
    name, last = list(arms.items())[-1]
    shares = last.members(SEATS)
    best = max(shares, key=lambda seat: shares[seat].value)
    clear = all(shares[best].low > share.high for seat, share in shares.items() if seat != best)
    title = f"{last.seat_name(int(best))} wins most." if clear else "no one seat surely wins most."
    return [wins_chart(f"with {name}, {title}" if len(arms) > 1 else title, arms, SEATS)]


def _closer_look(result: Comparison, arms: Mapping[str, Arm]) -> Section:
    judged_on = _judged_metrics(result)
    metrics = [one for one in metrics_of(arms.values()) if one.name not in judged_on and not one.featured]
    single = [metric for metric in metrics if not metric.family]
    caption = RANGES
    blocks: list[Block] = []
    if result.variant:
        effects = result.figures.effects[result.variant]
        caption += f" {POINTS} A bold change is sure, even allowing for how many figures were looked at."
        single = [metric for metric in single if metric.name in effects and effects[metric.name].clear]
        opening = "These figures surely moved too, though a sure change may still be a small one."
        blocks.append(Paragraph(opening if single else "No other single figure surely moved."))
    if single:
        blocks.append(figures_table(arms, single, caption))
    rest = [metric for metric in metrics if metric not in single]
    folded = Folded("Every other figure", [figures_table(arms, rest, caption)])
    return Section("Other figures", [*blocks, *family_charts(arms), folded])
