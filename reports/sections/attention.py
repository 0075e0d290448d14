"""What a designer should look into whatever was asked: worries, house rules and a precision not reached."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from analyses.evaluation.figures import Figures, Stop
from analyses.results.findings import Worry
from reports.document import Cell, Section, Table
from reports.sections.arm import Arm
from reports.wording import amount, cell, counted, listed, number
from simulator.house_rules.rule import HouseRule

_TOLD_OF_A_FAMILY = 3


def worry_sentences(worries: Sequence[Worry], arms: Mapping[str, Arm]) -> list[str]:
    """Each worry once, from the last arm that has it. `arms` are named so as to follow "with"."""
    latest = list({worry.metric.name: worry for worry in worries}.values())
    sentences = []
    for _, group in groupby(sorted(latest, key=_kin), key=_kin):
        kin = sorted(group, key=lambda worry: -worry.estimate.value)
        sentences += [_worry(worry, arms) for worry in kin[:_TOLD_OF_A_FAMILY]]
        if rest := kin[_TOLD_OF_A_FAMILY:]:
            sentences[-1] += f" The same goes, if less so, for {listed(each.metric.member for each in rest)}."
    return sentences


def _kin(worry: Worry) -> tuple[bool, str]:
    family = worry.metric.family
    return (True, family.name) if family else (False, worry.metric.name)


def _worry(worry: Worry, arms: Mapping[str, Arm]) -> str:
    metric = worry.metric
    sentence = metric.worry.format(value=amount(worry.estimate.value, metric.unit), member=metric.member)
    own = next(name for name, arm in arms.items() if arm.name == worry.arm)
    for name, arm in arms.items():
        if arm.name != worry.arm:
            other = arm.figure(metric)
            if other and amount(other.value, metric.unit) == amount(worry.estimate.value, metric.unit):
                return f"{sentence.rstrip('.')}, with the change or without."
            beside = f"; {amount(other.value, metric.unit)} with {name}" if other else ""
            return f"{sentence.rstrip('.')} (with {own}{beside})."
    return sentence


def _in_force(figures: Figures) -> dict[str, tuple[HouseRule, list[Arm]]]:
    found: dict[str, tuple[HouseRule, list[Arm]]] = {}
    for name, match in figures.arms.items():
        for rule in match.setup.house_rules:
            found.setdefault(rule.name, (rule, []))[1].append(Arm(figures, name))
    return found


def _rate(arms: Sequence[Arm], metric: str, unit: str) -> str:
    """One figure, or the least and the most among the arms."""
    values = [figure.value for arm in arms if (figure := arm.figure(arm.metrics[metric]))]
    return " to ".join(dict.fromkeys(amount(pick(values), unit) for pick in (min, max))) if values else "some"


def run_sentences(figures: Figures, never_fired: Mapping[str, str]) -> list[str]:
    """Each house rule in force, with how often it fired, and how --precision ended."""
    house = [
        f"The house rule {name} never fired: {never_fired[name]}."
        if name in never_fired
        else f"The house rule {name} fired in {_rate(arms, f'fired-rate-{name}', 'share')} of games."
        for name, (_, arms) in _in_force(figures).items()
    ]
    return house + ([_precision(figures.stop)] if figures.stop else [])


def house_section(figures: Figures) -> Section:
    def rate(arms: Sequence[Arm], metric: str, unit: str) -> Cell | str:
        if len(arms) > 1:
            return _rate(arms, metric, unit)
        return cell(arms[0].figure(arms[0].metrics[metric]), unit)

    rows = [
        [
            Cell(rule.sentence, name),
            rate(arms, f"fired-rate-{name}", "share"),
            rate(arms, f"fired-{name}", "times"),
        ]
        for name, (rule, arms) in _in_force(figures).items()
    ]
    caption = (
        "A ban fires whenever it takes a move away from a player. A rule that was in force under several "
        "sets of rules shows its least and its most."
    )
    table = Table(["The rule", "Games in which it fired", "Times a game"], rows, caption)
    return Section("House rules", [table] if rows else [])


def _precision(stop: Stop) -> str:
    asked = f"{stop.metric} to within ±{stop.halfwidth:g}"
    if stop.met:
        return f"It took {counted(stop.games, 'game')} to pin down {asked}."
    reached = f" They reached ±{number(stop.reached, 3)}." if stop.reached else ""
    return f"The cap of {counted(stop.cap, 'game')} was too low to pin down {asked}.{reached}"
