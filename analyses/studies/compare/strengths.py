"""A tweak that does harm is tried weaker, and one that does nothing is tried stronger."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from analyses.evaluation.budget import Allowance
from analyses.evaluation.measure import change, measure
from analyses.evaluation.survey import Survey, ask_styles
from analyses.evaluation.verdicts import MATTERS, NO_EFFECT, Verdict, is_judged, judge, overall, with_topics
from analyses.experiment import BASELINE, Experiment
from simulator.errors import BadInput
from simulator.options import PLAYERS
from simulator.runs.runner import Runner

STAGE = "strength"
_ALLOWANCE = Allowance(0.05, 1 / 3, 4000, fewest=200)


@dataclass(frozen=True)
class Strength:
    name: str  # of its arm
    setting: str  # what sets it apart from the tweak, as it would be typed
    weaker: bool
    games: int
    verdicts: tuple[Verdict, ...]  # against the baseline, at the main table
    survey: Survey

    @property
    def better(self) -> bool:
        """It does something noticeable, seems to do no noticeable harm, and surely does none to any style."""
        return (
            overall(self.verdicts) == MATTERS
            and not any(verdict.worse and verdict.size >= 1 for verdict in self.verdicts)
            and not any(verdict.harms for _, verdict in self.survey.verdicts(self.name))
        )

    def as_json(self) -> dict[str, Any]:
        return {
            "arm": self.name,
            "setting": self.setting,
            "games": self.games,
            "better": self.better,
            "verdicts": [verdict.as_json() for verdict in self.verdicts],
            "findings": [finding.as_json() for finding in self.survey.effects(self.name).values()],
        }


def try_strength(
    experiment: Experiment, runner: Runner, games: int, verdicts: Sequence[Verdict], survey: Survey
) -> Strength | None:
    weaker = any(verdict.harms for verdict in verdicts)
    noticed = any(finding.noticed_by for finding in survey.effects(experiment.tweak_name).values())
    sample = _ALLOWANCE.games(games)
    idle = overall(verdicts) == NO_EFFECT and not noticed
    if not survey or not sample or len(experiment.tweaks) != 1 or not (weaker or idle):
        return None
    times = 0.5 if weaker else 2
    if not (found := _other_house_rule(experiment, times) or _other_number(experiment, times)):
        return None
    other, setting = found
    name = other.tweak_name if other.tweaks != experiment.tweaks else f"{other.tweak_name} ({setting})"
    try:
        arms = {BASELINE: experiment.match(), name: other.match(other.tweaks)}
    except BadInput:
        return None
    measured = measure(runner, arms, sample, [change(*arms)], stage=STAGE, wanted=is_judged)
    asked = ask_styles(
        experiment, runner, arms, {name: BASELINE}, 2 * sample, stage=f"{STAGE}-styles", one_look=True
    )
    found_there = judge(with_topics(measured, arms), change(*arms))
    return Strength(name, setting, weaker, sample, found_there, asked)


def _other_house_rule(experiment: Experiment, times: float) -> tuple[Experiment, str] | None:
    """Its first effect that is an amount, in the words of its file."""
    ((name, value),) = experiment.tweaks.items()
    if value is not True or not (section := experiment.house_sections.get(name)):
        return None
    for effect, amount in section["then"].items():
        if type(amount) is int and (other := int(amount * times)):
            sections = {
                **experiment.house_sections,
                name: {**section, "then": {**section["then"], effect: other}},
            }
            return replace(experiment, house_sections=sections), f"{effect} = {other}"
    return None


def _other_number(experiment: Experiment, times: float) -> tuple[Experiment, str] | None:
    """It goes `times` as far. A switch keeps to the first number that hangs on it."""
    ((name, value),), rules = experiment.tweaks.items(), experiment.rules()
    before = rules.get(name)
    if value is True:
        numbers = [
            option.name
            for option in experiment.options.values()
            if option.kind == "setting" and name in option.needs and type(rules[option.name]) is int
        ]
        if not numbers:
            return None
        name, before, value = numbers[0], 0, rules[numbers[0]]
    if type(value) is not int or type(before) is not int or name == PLAYERS.name:
        return None
    if (other := before + int((value - before) * times)) in (before, value):
        return None
    return replace(experiment, tweaks={**experiment.tweaks, name: other}), f"{name}={other}"
