"""The report of a sweep."""

from analyses.evaluation.verdicts import MATTERS, THRESHOLDS
from analyses.experiment import show_change
from analyses.studies.sweep.choices import sweeps_deal
from analyses.studies.sweep.study import Sweep
from reports.charts import Chart
from reports.document import Answer, Bullets, Document, Section
from reports.sections.attention import house_section, run_sentences
from reports.sections.changes import making, option_name, setting
from reports.sections.frame import study_document
from reports.sections.rules import in_full
from reports.sections.styles import scope_sentences, style_worries, styles_section
from reports.studies.sweep import cells, choices, switches
from reports.wording import capital, counted, in_runs, listed, player_counts

_NAMED_VALUES = 8


def answer(result: Sweep) -> Answer:
    experiment, grid = result.experiment, result.grid
    with_rule = f", with and without {making(experiment.tweaks)}" if experiment.tweaks else ""
    on_values, on_rules = choices.sentences(result), switches.sentences(result)
    only_rules = all(name in (*grid.switches, "players") for name in grid.axes)
    skipped = ""
    if grid.skipped:
        such = f"{', such as' if grid.skipped[1:] else ':'} {setting(grid.skipped[0].values)}"
        skipped = f"{counted(len(grid.skipped), 'set')} of rules could not be played{such}."
    picked = {setting(one.pick.values): one.pick.arm for one in result.choices}
    advice, games = choices.advice(result) if on_values else (_on_players(result), 0)
    return Answer(
        [
            *(on_rules if only_rules and on_rules else [*on_values[:2], *on_rules, *on_values[2:]]),
            *([] if sweeps_deal(grid) else [cells.unfair_cells(result)]),
            *run_sentences(result.figures, result.never_fired),
            skipped,
            *style_worries(
                result.survey, picked or {name: arm.name for name, arm in cells.arms_of(result).items()}
            )[:1],
            cells.range_sentence(result, "length"),
        ],
        choices.scorecard(result) or cells.cells_table(result),
        question=f"How does {experiment.game.title} change with {_varied(result)}{with_rule}?",
        rules=_rules(result),
        holds=scope_sentences(result.survey),
        advice=advice,
        games_needed=games,
    )


def document(result: Sweep) -> Document:
    grid, found = result.grid, choices.options(result)
    charts: list[Chart] = [chart for topic in THRESHOLDS if (chart := cells.cell_chart(result, topic))]
    if sweeps_deal(grid):
        charts.reverse()
    elif len(found) == 1:
        charts[:0] = found[0].charts()
    return study_document(
        result,
        list(result.figures.arms.values()),
        topic=f"varying {_varied(result)}",
        scope=f"{counted(len(grid.cells), 'set')} of rules, {counted(result.figures.games, 'game')} each",
        answer=answer(result),
        charts=charts[:1],
        sections=[
            choices.section(result),
            switches.section(result),
            Section(
                "Every set of rules",
                [*charts[1:], cells.cells_table(result), *filter(None, [cells.seats_table(result)])],
            ),
            styles_section(result.survey),
            house_section(result.figures),
            Section("Left out", [Bullets([note.replace("=", " ") for note in result.notes])]),
        ],
    )


def _varied(result: Sweep) -> str:
    return listed(option_name(name) for name in result.grid.axes if name != result.grid.tweak)


def _on_players(result: Sweep) -> list[str]:
    """Where there is nothing to choose."""
    arms = [arm for arm in cells.arms_of(result).values() if arm.has_rivals and not arm.confounded]
    if len(result.grid.cells) < 2:
        return ["Sweep another value too: the game's own leaves nothing to choose between."]
    if not any(arm.has_rivals for arm in cells.arms_of(result).values()):
        return ["Print on the box the numbers of players whose figures below are as you want them."]
    if unfair := [arm.players for arm in arms if result.order[arm.name].label == MATTERS]:
        fault = f"With {player_counts(unfair)}, turn order is unfair at the main table."
        return ["Playtest before you print a range of players on the box.", fault]
    return ["These games show no surely unfair turn order with any of these numbers of players."]


def _rules(result: Sweep) -> list[str]:
    experiment, grid = result.experiment, result.grid

    def axis(name: str) -> list[str]:
        if name == grid.tweak:
            return in_full(experiment, experiment.tweaks)
        if name in grid.switches:
            return in_full(experiment, {name: True})
        meaning = experiment.options[name].meaning if name in experiment.options else ""
        values = in_runs(map(show_change, grid.axes[name]), "or", _NAMED_VALUES)
        return [f"{capital(option_name(name))}: {values}. {meaning}".strip()]

    return [rule for name in grid.axes for rule in axis(name)]
