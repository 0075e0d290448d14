"""What a sweep's other axes do: those that are neither on/off nor the deal."""

from collections.abc import Collection

from analyses.evaluation.advice import ADOPT, Evidence
from analyses.evaluation.verdicts import MATTERS, NO_EFFECT, THRESHOLDS, TOPICS
from analyses.results.findings import worries
from analyses.studies.sweep.study import Sweep
from reports.sections.arm import Arm
from reports.sections.changes import making, setting, topics
from reports.sections.judged import Judged
from reports.wording import capital, listed, player_counts
from simulator.metrics import UNFINISHED
from simulator.options import PLAYERS


def axes(result: Sweep) -> list[str]:
    """The axes that vary, other than on/off rules."""
    grid = result.grid
    return [name for name, values in grid.axes.items() if name not in grid.switches and len(values) > 1]


def steps(result: Sweep, fixed: Collection[str] = ()) -> list[Judged]:
    """From the first cell to each with the same on/off rules and `fixed` axes, the largest change first."""
    grid, figures, first = result.grid, result.figures, result.grid.cells[0]
    found = [
        Judged(
            making({name: value for name, value in cell.values.items() if value != first.values[name]}),
            Evidence.of(figures, result.survey, cell.arm),
        )
        for cell in grid.cells[1:]
        if all(
            cell.values[name] == first.values[name] for name in (*grid.switches, *fixed) if name in grid.axes
        )
        and figures.against[cell.arm] == first.arm
    ]
    return sorted(found, key=lambda step: -step.evidence.size)


def sentences(result: Sweep) -> list[str]:
    found, varied, start = steps(result), axes(result), setting(result.grid.cells[0].values)
    if not found:
        return []
    labels: dict[str, set[str]] = {}
    for verdict in (verdict for step in found for verdict in step.evidence.main):
        labels.setdefault(verdict.topic, set()).add(verdict.label)
    changed = [topic for topic in TOPICS if MATTERS in labels.get(topic, ())]
    steady = [topic for topic in TOPICS if labels.get(topic) == {NO_EFFECT}]
    unsure = [topic for topic in THRESHOLDS if topic in labels and topic not in changed + steady]
    varying = f"varying {listed(varied)} noticeably changes"
    no_value = f"no value of {listed(varied, 'or')} noticeably moves"
    clauses = [
        *[f"{varying} {topics(changed)}."] * bool(changed),
        *[f"{no_value} {topics(steady, 'or')}."] * bool(steady),
        *[f"these games do not settle whether {varying} {topics(unsure, 'or')}."] * bool(unsure),
    ]
    told = list(map(capital, clauses))
    if not result.survey:
        return told
    largest = [f"Beside {start}, the largest change is this. {found[0].headline()}"] * found[
        0
    ].evidence.noticed
    return [f"At the main table, {clauses[0]}", " ".join(told[1:]), *largest]


def advice(result: Sweep) -> list[str]:
    """The value that does most good and no harm, or else the first. Nobody chooses how many play."""
    found, start = steps(result, [PLAYERS.name]), setting(result.grid.cells[0].values)
    if not found:
        return _on_players(result) if PLAYERS.name in axes(result) else []
    best = max(found, key=lambda step: step.evidence.decision == ADOPT)
    return [f"Beside {start}, as for {best.subject}:", *best.advice()]


def _on_players(result: Sweep) -> list[str]:
    arms = [Arm(result.figures, cell.arm) for cell in result.grid.cells]
    unfair = [one.players for one in arms if result.order[one.name].label == MATTERS]
    dragging = [one.players for one in arms if _drags(result, one.name)]
    faults = []
    if unfair:
        faults.append(f"with {player_counts(unfair)}, turn order is unfair at the main table")
    if dragging:
        faults.append(f"with {player_counts(dragging)}, too many games go unfinished at some table")
    if not faults:
        return ["These games show no sure fault with any of these numbers of players."]
    return [f"Playtest before you print a range of players on the box: {'; '.join(faults)}."]


def _drags(result: Sweep, arm: str) -> bool:
    own = (worry.metric.name for worry in worries(result.figures, arm))
    return any(name in UNFINISHED for name in (*own, *(one.metric for one in result.survey.worries(arm))))
