"""A designer's targets, in words."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from analyses.evaluation.targets import MET, MISSED, UNSURE, Target
from analyses.statistics.estimate import Estimate
from reports.wording import RATES, figure, noun, scale, unit_name

_TOLD = 3


def goal(target: Target) -> str:
    """20 to 30 turns, or under 5%"""
    unit = target.metric.unit
    low, high = (f"{round(end * scale(unit), 3):,g}" for end in (target.low, target.high))
    mark = "%" if unit == "share" else " points" if unit in RATES else f" {unit_name(unit)}".rstrip()
    if math.isinf(target.low):
        return f"{'under' if target.strict else 'at most'} {high}{mark}"
    if math.isinf(target.high):
        return f"{'over' if target.strict else 'at least'} {low}{mark}"
    return f"{low} to {high}{mark}"


def targets_sentence(targets: Sequence[Target], arms: Sequence[Mapping[str, Any]], changed: bool) -> str:
    """From a summary's `arms`: the game as it stands and, if it was `changed`, the change. Misses lead."""

    def judged(target: Target, arm: Mapping[str, Any]) -> tuple[str, str]:
        found = arm["metrics"].get(target.metric.name)
        if not found or None in found.values():
            return UNSURE, "in doubt"
        status = target.judge(Estimate(**found))
        return (
            status,
            f"{'in doubt' if status == UNSURE else status} ({figure(found['value'], target.metric.unit)})",
        )

    def told(target: Target) -> str:
        said = [judged(target, arm) for arm in arms]
        where = said[0][1] if not changed else f"{said[0][1]} as it stands, {said[1][1]} with the change"
        if len(arms) > 1 and not changed:
            where = f"met in {sum(status == MET for status, _ in said)} of the {len(arms)} set-ups played"
        return f"{noun(target.metric)} {goal(target)}, {where}"

    ranked = sorted(
        targets, key=lambda one: min((MISSED, UNSURE, MET).index(judged(one, arm)[0]) for arm in arms)
    )
    rest = f"; and {len(targets) - _TOLD} more" if len(targets) > _TOLD else ""
    return f"Targets: {'; '.join(map(told, ranked[:_TOLD]))}{rest}." if targets else ""
