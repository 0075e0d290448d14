"""The report of the main job: one set of rules, or a baseline beside a variant."""

from analyses.compare.study import Comparison
from analyses.experiment import BASELINE
from analyses.verdicts import MATTERS, THRESHOLDS, Verdict
from reports.charts.lengths import Lengths
from reports.charts.rows import Bars
from reports.compare.side_checks import other_tables, who_won
from reports.compare.verdicts import Sides, verdict_sentences
from reports.compare.words_made import words_made
from reports.document import Answer, Block, Bullets, Cell, Document, Folded, Paragraph, Section, Table
from reports.sections import arm as describe
from reports.sections.attention import house_section, never_fired_sentence, worry_sentences
from reports.sections.changes import GAP_NOTE, THRESHOLD_NOTE, label_of, making, setting
from reports.sections.closing import study_document
from reports.sections.details import effect_cell, family_charts, figures_table, metric_name, metrics_of
from reports.sections.example_games import example_games
from reports.wording import capital, cell, counted, listed, ordinal
from simulator.metrics import DECIDED_ORDER, SEATS

_RANGES = "Each range is a 95% interval."
_POINTS = "A change in a % is in percentage points."


def answer(result: Comparison) -> Answer:
    return Answer(verdict_sentences(result), _main_table(Sides(result), brief=True))


def document(result: Comparison) -> Document:
    sides, figures = Sides(result), result.figures
    players = listed(dict.fromkeys(str(arm.players) for arm in sides.arms.values()))
    games = counted(figures.games, "game") + " each way" * bool(result.variant)
    return study_document(
        result,
        list(figures.arms.values()),
        topic=making(result.experiment.tweaks) if result.variant else "how it plays",
        scope=f"{games}, with {players} players",
        answer=answer(result),
        sections=[
            _effects(sides),
            _attention(sides),
            house_section(figures, result.never_fired),
            who_won(sides),
            other_tables(sides),
            _closer_look(sides),
            words_made(sides.arms, result.outdated),
            example_games(result.examples, sides.arms, result.outdated),
        ],
    )


def _main_table(sides: Sides, brief: bool = False) -> Table:
    """The figures that the verdict rests on. A `brief` one keeps its ranges for the last figure."""
    arms, result = sides.arms, sides.result
    last = list(arms.values())[-1]
    verdicts = {verdict.topic: verdict for verdict in result.verdicts}

    def row(topic: str) -> list[str | Cell]:
        metric = last.primary(topic)
        cells = [cell(arm.figure(metric), metric.unit) for arm in arms.values()]
        if not verdicts:
            return [metric_name(metric), *cells]
        matters = verdicts[topic].label == MATTERS
        return [
            metric_name(metric),
            *(each.text if brief else each for each in cells),
            effect_cell(last, metric, matters),
            Cell("no change" if result.identical else label_of(verdicts[topic]), strong=matters),
        ]

    header = [*map(capital, arms), "Change", "Verdict"] if verdicts else ["Figure"]
    notes = [_RANGES, *[_POINTS] * bool(verdicts), *[GAP_NOTE] * (not brief)]
    return Table(["What", *header], [row(topic) for topic in THRESHOLDS], " ".join(notes))


def _effects(sides: Sides) -> Section:
    result = sides.result
    charts = [_length_chart(sides), *_order_chart(sides), *_seat_chart(sides)]
    if not result.variant:
        return Section("How the game plays", [_main_table(sides), *charts])
    options = result.experiment.options
    tweaks = [
        f"{capital(setting({name: value}))}. {options[name].meaning if name in options else ''}".strip()
        for name, value in result.experiment.tweaks.items()
    ]
    played = "Every deal was played twice" if result.divergence else "The game was played both ways"
    return Section(
        "What the change does",
        [
            Paragraph(f"{played}: once as it stands, and once with this changed."),
            Bullets(tweaks),
            _main_table(sides),
            Paragraph(THRESHOLD_NOTE, "note"),
            *charts,
        ],
    )


def _verdict_on(result: Comparison, topic: str) -> Verdict:
    return next(verdict for verdict in result.verdicts if verdict.topic == topic)


def _length_chart(sides: Sides) -> Lengths:
    result, arms = sides.result, sides.arms
    if result.variant and not result.identical:
        title = f"The change {sides.voice.effect([_verdict_on(result, 'length')])}."
    else:
        title = describe.length_sentence(next(iter(arms.values())))
    series = {capital(name): result.lengths[arm.name] for name, arm in arms.items()}
    return Lengths(name="length", title=title, label="Game length", unit="turns", series=series)


def _order_chart(sides: Sides) -> list[Block]:
    """One chart, or one for each arm where their fair shares differ."""
    arms = {name: arm for name, arm in sides.arms.items() if arm.members(DECIDED_ORDER)}
    alike = len({arm.players for arm in arms.values()}) == 1
    charts: list[Block] = []
    for group in [arms] if alike else [{name: arm} for name, arm in arms.items()]:
        judged = {
            name: describe.order_judgement(arm, sides.result.order[arm.name]) for name, arm in group.items()
        }
        name, last = list(group.items())[-1]
        if len(group) == len(sides.arms) and len(set(judged.values())) == 1:
            title = "either way, " * (len(group) > 1) + judged[name]
        else:
            title = f"with {name}, {judged[name]}"
        series = {
            capital(name): {
                f"Moves {ordinal(int(place))}": share for place, share in arm.members(DECIDED_ORDER).items()
            }
            for name, arm in group.items()
        }
        charts.append(
            Bars(
                name="turn-order",
                title=f"{capital(title)}.",
                label="Finished games won",
                unit="share",
                series=series,
                reference=1 / last.players,
                caption=f"Lines are 95% ranges. {describe.CONFOUNDED * last.confounded}".strip(),
            )
        )
    return charts


def _seat_chart(sides: Sides) -> list[Block]:
    """Only where the seats differ, and the chart of turn order does not show them already."""
    arms = sides.arms
    if not any(arm.uneven and arm.decided and not arm.fixed_order for arm in arms.values()):
        return []
    name, last = list(arms.items())[-1]
    shares = last.members(SEATS)
    best = max(shares, key=lambda seat: shares[seat].value)
    clear = all(shares[best].low > share.high for seat, share in shares.items() if seat != best)
    title = f"{last.seat_name(int(best))} wins most" if clear else "no one seat surely wins most"
    named_alike = all(
        arm.players == last.players and arm.seat_name(seat) == last.seat_name(seat)
        for arm in arms.values()
        for seat in range(1, last.players + 1)
    )
    series = {
        capital(name): {
            capital(arm.seat_name(int(seat))) if named_alike else f"Seat {seat}": share
            for seat, share in arm.members(SEATS).items()
        }
        for name, arm in arms.items()
    }
    even = last.decided / last.figures.games / last.players
    return [
        Bars(
            name="seats",
            title=capital(f"{f'with {name}, ' * (len(arms) > 1)}{title}."),
            label="All games won",
            unit="share",
            series=series,
            reference=even if all(arm.players == last.players for arm in arms.values()) else None,
            caption="Lines are 95% ranges. The fair share allows for any games that nobody won.",
        )
    ]


def _attention(sides: Sides) -> Section:
    result, arms = sides.result, sides.arms
    if result.identical:
        arms = {name: arm for name, arm in arms.items() if arm.name == BASELINE}
    unfair = [
        capital(
            f"{f'with {name}, ' * (len(arms) > 1)}{describe.order_sentence(arm, result.order[arm.name])}."
        )
        for name, arm in arms.items()
        if result.order[arm.name].label == MATTERS
    ]
    worries = [worry for worry in result.worries if worry.arm in [arm.name for arm in arms.values()]]
    warnings = dict.fromkeys(text for match in result.figures.arms.values() for text in match.setup.warnings)
    items = [
        *unfair,
        *worry_sentences(worries, arms),
        *map(never_fired_sentence, result.never_fired),
        *warnings,
    ]
    quiet = Paragraph(
        f"In {counted(result.figures.games, 'game')}, nothing surely passed the level at which it is flagged."
    )
    return Section("What deserves attention", [Bullets(items) if items else quiet])


def _closer_look(sides: Sides) -> Section:
    result, arms = sides.result, sides.arms
    metrics = metrics_of(arms.values())
    single = [metric for metric in metrics if not metric.family and not metric.primary]
    caption = _RANGES
    if result.variant:
        effects = result.figures.effects[result.variant]
        caption += f" {_POINTS} A bold change is sure, even allowing for how many figures were looked at."
        single = [metric for metric in single if metric.name in effects and effects[metric.name].clear]
        opening = "These figures surely moved too, though a sure change may still be a small one."
        blocks: list[Block] = [Paragraph(opening if single else "No other single figure surely moved.")]
    else:
        blocks = []
    if single:
        blocks.append(figures_table(arms, single, caption))
    rest = [metric for metric in metrics if metric not in single and not metric.primary]
    folded = Folded("Every other figure", [figures_table(arms, rest, caption)])
    return Section("A closer look", [*blocks, *family_charts(arms), folded])
