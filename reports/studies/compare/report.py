"""The report of the main job: one set of rules, or a baseline beside a variant."""

from collections.abc import Sequence

from analyses.evaluation.skill import SKILL_EDGE
from analyses.evaluation.verdicts import MATTERS, NO_EFFECT, Verdict, topic_metrics
from analyses.experiment import BASELINE
from analyses.statistics.estimate import Estimate
from analyses.studies.compare.study import Comparison
from reports.charts import Chart
from reports.charts.lengths import Lengths
from reports.document import Answer, Block, Bullets, Cell, Document, Folded, Paragraph, Section, Table
from reports.sections import arm as describe
from reports.sections.arm import Arm
from reports.sections.attention import house_section, worry_sentences
from reports.sections.changes import GAP_NOTE, THRESHOLD_NOTE, label_of, making, topics
from reports.sections.details import (
    POINTS,
    RANGES,
    effect_cell,
    family_charts,
    figures_table,
    metric_name,
    metrics_of,
    wins_chart,
)
from reports.sections.example_games import example_games
from reports.sections.frame import study_document
from reports.sections.rules import in_full
from reports.sections.styles import first_mover_chart, style_worries, styles_section
from reports.studies.compare.side_checks import other_tables, table_sentences, who_won
from reports.studies.compare.verdicts import Sides, advice_sentences, holds_sentences, verdict_sentences
from reports.studies.compare.words_made import words_made
from reports.wording import capital, cell, counted, listed, uncapital
from simulator.metrics import DECIDED_ORDER, SEATS, Metric

_MOST_FEATURED = 5
_OPEN_CHARTS = 2


def answer(result: Comparison) -> Answer:
    sides, experiment = Sides(result), result.experiment
    title, tweaks = experiment.game.title, experiment.tweaks
    return Answer(
        verdict_sentences(result),
        _key_figures(sides, brief=True),
        question=f"What does {making(tweaks)} do to {title}?"
        if tweaks
        else f"How does {title} play, and is it fair?",
        rules=in_full(experiment, tweaks),
        holds=[*holds_sentences(result), " ".join(table_sentences(sides))],
        advice=advice_sentences(result),
    )


def document(result: Comparison) -> Document:
    sides, figures, survey = Sides(result), result.figures, result.survey
    players = listed(dict.fromkeys(str(arm.players) for arm in sides.arms.values()))
    games = counted(figures.games, "game") + " each way" * bool(result.variant)
    changed = bool(result.variant and survey) and (sides.judged.noticed or not result.identical)
    charts = [
        *(sides.judged.charts() if changed else []),
        *_seat_chart(sides),
        *first_mover_chart(survey, sides.arms),
        _length_chart(sides),
        *_order_chart(sides),
    ]
    return study_document(
        result,
        list(figures.arms.values()),
        topic=making(result.experiment.tweaks) if result.variant else "how it plays",
        scope=f"{games}, with {players} player{'s' * (players != '1')}",
        answer=answer(result),
        charts=charts[:_OPEN_CHARTS],
        sections=[
            _figures(sides, charts[_OPEN_CHARTS:]),
            styles_section(survey, *[sides.judged.by_style()] if changed else []),
            _attention(sides),
            house_section(figures),
            who_won(sides),
            other_tables(sides),
            _closer_look(sides),
            words_made(sides.arms, result.outdated),
            example_games(result.examples, sides.arms, result.outdated),
        ],
    )


def _key_figures(sides: Sides, brief: bool = False) -> Table:
    """The figures that the verdict rests on. A `brief` one only names the topics that did not move."""
    arms, result = sides.arms, sides.result
    last = list(arms.values())[-1]
    featured = [metric for metric in last.metrics.values() if metric.featured][:_MOST_FEATURED]
    if not result.variant:
        judged = topic_metrics(result.figures.measured, {BASELINE: 1})
        metrics = [
            *(last.metrics[name] for topic, name in judged.items() if topic != "fairness" or last.has_rivals),
            *featured,
        ]
        rows = [[Cell(metric_name(metric)), cell(last.figure(metric), metric.unit)] for metric in metrics]
        return Table([sides.at_main_table, "Figure"], rows, RANGES)

    def row(name: str, unit: str, figures: Sequence[Estimate | None], *rest: Cell) -> list[str | Cell]:
        return [name, *(cell(each, unit).text if brief else cell(each, unit) for each in figures), *rest]

    def judged_row(verdict: Verdict) -> list[str | Cell]:
        (metric, figures), matters = sides.figures_on(verdict), verdict.label == MATTERS
        own_games = verdict.topic == "skill"
        return row(
            metric_name(metric) + " (the youngest)" * (verdict.topic == "youngest"),
            metric.unit,
            figures,
            cell(verdict.effect, "edge", True, matters) if own_games else effect_cell(last, metric, matters),
            Cell("no change" if result.identical else label_of(verdict), strong=matters),
        )

    def featured_row(metric: Metric) -> list[str | Cell]:
        """Only the designer knows how large a change in it would matter."""
        effect = result.figures.effects[last.name].get(metric.name)
        moved, figures = bool(effect and effect.clear), [arm.figure(metric) for arm in arms.values()]
        label = Cell("surely moved" if moved else "no sure change", strong=moved)
        return row(metric_name(metric), metric.unit, figures, effect_cell(last, metric, moved), label)

    verdicts = sides.judged.verdicts
    still = [one.topic for one in verdicts[1:] if one.label == NO_EFFECT and brief]
    notes = [f"No noticeable effect on {topics(still, 'or')}."] if still else []
    notes += [RANGES] if brief else [RANGES, POINTS, GAP_NOTE]
    if (skill := result.figures.measured.skill) and not brief:
        games = counted(skill.games * last.players, "game")
        notes.append(f"{SKILL_EDGE.label}, from {games}: {uncapital(SKILL_EDGE.meaning)}")
    columns = ("Before", "After") if brief else map(capital, arms)
    header = [sides.at_main_table, *columns, "Change", "Verdict"]
    shown = [judged_row(one) for one in verdicts if one.topic not in still]
    return Table(header, [*shown, *map(featured_row, featured)], " ".join(notes))


def _figures(sides: Sides, charts: Sequence[Chart]) -> Section:
    result = sides.result
    blocks: list[Block] = [_key_figures(sides)]
    if result.variant:
        played = "Every deal was played twice" if result.divergence else "The game was played both ways"
        blocks.insert(0, Paragraph(f"{played}: once as it stands, and once with the change."))
        blocks.append(Paragraph(THRESHOLD_NOTE, "note"))
    return Section("The main table's figures", [*blocks, *charts])


def _length_chart(sides: Sides) -> Lengths:
    result, arms = sides.result, sides.arms
    if result.variant and not result.identical:
        title = f"At the main table, the change {sides.voice.effect([result.verdicts[0]])}."
    else:
        title = describe.length_sentence(next(iter(arms.values())))
    series = {capital(name): result.lengths[arm.name] for name, arm in arms.items()}
    return Lengths(name="length", title=title, label="Game length", unit="turns", series=series)


def _order_chart(sides: Sides) -> list[Chart]:
    """One chart, or one for each arm where their fair shares differ."""
    arms = {
        name: arm
        for name, arm in sides.arms.items()
        if arm.has_rivals and arm.members(DECIDED_ORDER) and not arm.confounded
    }
    alike = len({arm.players for arm in arms.values()}) == 1
    charts: list[Chart] = []
    for group in [arms] if alike else [{name: arm} for name, arm in arms.items()]:
        judged = {
            name: describe.order_judgement(arm, sides.result.order[arm.name]) for name, arm in group.items()
        }
        name = list(group)[-1]
        if len(group) == len(sides.arms) and len(set(judged.values())) == 1:
            title = "either way, " * (len(group) > 1) + judged[name]
        else:
            title = f"with {name}, {judged[name]}"
        charts.append(wins_chart(f"{title}.", group, DECIDED_ORDER))
    return charts


def _seat_chart(sides: Sides) -> list[Chart]:
    """Only where the seats differ."""
    arms = sides.arms
    if not any(arm.uneven and arm.decided for arm in arms.values()):
        return []
    name, last = list(arms.items())[-1]
    shares = last.members(SEATS)
    best = max(shares, key=lambda seat: shares[seat].value)
    clear = all(shares[best].low > share.high for seat, share in shares.items() if seat != best)
    title = f"{last.seat_name(int(best))} wins most" if clear else "no one seat surely wins most"
    return [wins_chart(f"{f'with {name}, ' * (len(arms) > 1)}{title}.", arms, SEATS)]


def _attention(sides: Sides) -> Section:
    result = sides.result
    arms = {name: Arm(result.figures, arm) for name, arm in sides.names.items()}
    own = worry_sentences([one for one in result.worries if one.arm in sides.names.values()], arms)
    further = style_worries(result.survey, sides.names, twins=True)[1:]
    return Section("What deserves attention", [Bullets([*own, *further])])


def _closer_look(sides: Sides) -> Section:
    result, arms = sides.result, sides.arms
    metrics = metrics_of(arms.values())
    judged = topic_metrics(result.figures.measured, dict.fromkeys(result.figures.arms, 1)).values()
    metrics = [metric for metric in metrics if metric.name not in judged]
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
    return Section("A closer look", [*blocks, *family_charts(arms), folded])
