"""What a sweep's other axes do: those that are neither on/off nor the deal."""

from analyses.measuring.measure import change
from analyses.measuring.verdicts import MATTERS, NO_EFFECT, THRESHOLDS, TOPICS
from analyses.sweep.study import Sweep
from reports.sections.changes import making, setting, topics
from reports.sections.judged import Judged
from reports.wording import capital, listed, uncapital


def scales(result: Sweep) -> list[str]:
    """The axes that vary, other than on/off rules."""
    grid = result.grid
    return [name for name, values in grid.axes.items() if name not in grid.switches and len(values) > 1]


def _steps(result: Sweep) -> list[Judged]:
    """From the first cell to each whose on/off rules are the same, the largest change first."""
    grid, figures, first = result.grid, result.figures, result.grid.cells[0]
    steps = [
        Judged(
            making({name: value for name, value in cell.values.items() if value != first.values[name]}),
            figures,
            result.survey,
            change(first.arm, cell.arm),
            figures.verdicts[cell.arm],
        )
        for cell in grid.cells[1:]
        if all(cell.values[name] == first.values[name] for name in grid.switches)
        and figures.against[cell.arm] == first.arm
    ]
    return sorted(steps, key=lambda step: -step.size)


def scale_sentences(result: Sweep) -> list[str]:
    steps, varied, start = _steps(result), scales(result), setting(result.grid.cells[0].values)
    if not steps:
        return []
    labels: dict[str, set[str]] = {}
    for verdict in (verdict for step in steps for verdict in step.verdicts):
        labels.setdefault(verdict.topic, set()).add(verdict.label)
    changed = [topic for topic in TOPICS if MATTERS in labels.get(topic, ())]
    steady = [topic for topic in TOPICS if labels.get(topic) == {NO_EFFECT}]
    unsure = [topic for topic in THRESHOLDS if topic in labels and topic not in changed + steady]
    varying = f"varying {listed(varied)} noticeably changes"
    no_value = f"no value of {listed(varied, 'or')} noticeably moves"
    clauses = [
        *[f"{varying} {topics(changed)}."] * bool(changed),
        *[f"{no_value} {topics(steady, 'or')} from that with {start}."] * bool(steady),
        *[f"these games do not settle whether {varying} {topics(unsure, 'or')}."] * bool(unsure),
    ]
    told = list(map(capital, clauses))
    if not result.survey:
        return told
    largest = [f"Beside {start}, the largest change is this. {steps[0].headline()}"] * steps[0].noticed
    return [f"At the main table, {clauses[0]}", *filter(None, [" ".join(told[1:])]), *largest]


def scale_holds(result: Sweep) -> list[str]:
    told = [(step.subject, " ".join(step.holds())) for step in _steps(result)[:1]]
    return [f"As for {subject}: {uncapital(text)}" for subject, text in told if text]


def scale_advice(result: Sweep) -> list[str]:
    """The value that does most good and no harm or, if there is none, the first."""
    steps, start = _steps(result), setting(result.grid.cells[0].values)
    if not steps:
        return []
    harmless = [step for step in steps if not step.harmful]
    helpful = [step for step in harmless if any(verdict.helps for verdict in step.verdicts)]
    if best := next(iter(helpful or [step for step in harmless if step.noticed]), None):
        return [f"In place of {start}, consider {best.subject}.", " ".join(best.advice())]
    if any(step.noticed for step in steps):
        worst = steps[0]
        return [
            f"Stay with {start}: every value that players would notice does some table harm.",
            f"As for {worst.subject}: {uncapital(' '.join(worst.advice()))}",
        ]
    settled = all(one.label == NO_EFFECT for step in steps for one in step.verdicts)
    if settled:
        return ["Print whichever is simplest to explain: no value makes a noticeable difference."]
    return ["Do not decide yet: no value surely makes a noticeable difference. Raise --games."]
