"""The report of a sweep."""

from analyses.evaluation.verdicts import THRESHOLDS
from analyses.experiment import show_change
from analyses.studies.sweep.study import Sweep
from reports.charts import Chart
from reports.document import Answer, Bullets, Document, Section
from reports.sections.attention import house_section, run_sentences
from reports.sections.changes import making, setting
from reports.sections.frame import study_document
from reports.sections.rules import in_full
from reports.sections.styles import scope_sentences, style_worries, styles_section
from reports.studies.sweep import cells, deals, scales, switches
from reports.wording import counted, in_runs, listed

_SHOWN_ROWS, _NAMED_VALUES = 20, 8


def answer(result: Sweep) -> Answer:
    tables = [
        *([switches.table(result)] if result.factors and not scales.axes(result) else []),
        *[deals.table(result)] * (len(result.best_deals) > 1),
        cells.cells_table(result),
    ]
    experiment, rules = result.experiment, switches.strongest(result)
    axes = listed(name for name in result.grid.axes if name != result.grid.tweak)
    with_rule = f", with and without {making(experiment.tweaks)}" * bool(experiment.tweaks)
    return Answer(
        _verdict(result),
        next((table for table in tables if len(table.rows) <= _SHOWN_ROWS), None),
        question=f"How does {experiment.game.title} change with {axes}{with_rule}?",
        rules=_rules(result),
        holds=[
            *scope_sentences(result.survey),
        ],
        advice=[
            *(deals.advice(result) or scales.advice(result)),
            *(f"As for {one.subject}: {' '.join(one.advice())}" for one in rules),
        ]
        or ["Sweep at least two values: one leaves nothing to choose between."],
    )


def document(result: Sweep) -> Document:
    grid = result.grid
    by_cell = [chart for topic in THRESHOLDS if (chart := cells.cell_chart(result, topic))]
    by_rule = switches.charts(result)
    charts: list[Chart] = (
        [*by_cell[:1], *by_cell[:0:-1], *by_rule] if scales.axes(result) else [*by_rule, *by_cell]
    )
    return study_document(
        result,
        list(result.figures.arms.values()),
        topic=f"varying {listed(grid.axes)}",
        scope=f"{counted(len(grid.cells), 'set')} of rules, "
        f"with {counted(result.figures.games, 'game')} in each",
        answer=answer(result),
        charts=charts[:2],
        sections=[
            deals.section(result),
            switches.section(result),
            Section(
                "Every set of rules",
                [*charts[2:], cells.cells_table(result), *filter(None, [cells.seats_table(result)])],
            ),
            styles_section(result.survey, cells.styles_table(result)),
            house_section(result.figures),
            Section("What was left out", [Bullets(result.notes)]),
        ],
    )


def _rules(result: Sweep) -> list[str]:
    experiment, grid = result.experiment, result.grid

    def axis(name: str) -> list[str]:
        if name == grid.tweak:
            return in_full(experiment, experiment.tweaks)
        if name in grid.switches:
            return in_full(experiment, {name: True})
        meaning = experiment.options[name].meaning if name in experiment.options else ""
        return [
            f"{name}: {in_runs(map(show_change, grid.axes[name]), 'or', _NAMED_VALUES)}. {meaning}".strip()
        ]

    return [rule for name in grid.axes for rule in axis(name)]


def _arms_to_check(result: Sweep) -> dict[str, str]:
    """The deals that are advised, or else every set of rules."""
    picked = [pick.arm for pick in result.best_deals]
    return {name: arm.name for name, arm in cells.arms_of(result).items() if not picked or arm.name in picked}


def _verdict(result: Sweep) -> list[str]:
    opening = deals.sentences(result) or scales.sentences(result)
    by_rule = switches.sentences(result)
    spans = [
        cells.range_sentence(result, "length"),
        cells.range_sentence(result, "finishing"),
        cells.order_count(result),
    ]
    ranges = " ".join(["These figures are the main table's."] * bool(result.survey) + spans).rstrip()
    sentences = [
        *([*by_rule, *opening] if result.grid.tweak else [*opening, *by_rule]),
        *deals.for_whom(result),
        *style_worries(result.survey, _arms_to_check(result))[:1],
        ranges,
        *run_sentences(result.figures, result.never_fired),
    ]
    if skipped := result.grid.skipped:
        such = f"{', such as' if skipped[1:] else ':'} {setting(skipped[0].values)}"
        sentences.append(f"{counted(len(skipped), 'set')} of rules could not be played{such}.")
    return sentences
