"""A tweak that does harm is tried weaker, and one that does nothing is tried stronger."""

from dataclasses import dataclass, replace
from typing import Any

from analyses.evaluation.advice import ADOPT, TASTE, Evidence
from analyses.evaluation.budget import Allowance
from analyses.evaluation.figures import Figures
from analyses.evaluation.measure import change, measure
from analyses.evaluation.survey import ask_styles
from analyses.evaluation.verdicts import NO_EFFECT, overall, verdict_records, with_topics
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
    evidence: Evidence  # against the baseline

    @property
    def better(self) -> bool:
        return self.evidence.decision in (ADOPT, TASTE)

    def as_json(self) -> dict[str, Any]:
        return {
            "arm": self.name,
            "setting": self.setting,
            "games": self.evidence.figures.games,
            "better": self.better,
            "verdicts": verdict_records(self.evidence.verdicts),
            "findings": [finding.as_json() for finding in self.evidence.survey.effects(self.name).values()],
        }


def try_strength(experiment: Experiment, runner: Runner, tweak: Evidence) -> Strength | None:
    weaker, survey = any(verdict.harms for verdict in tweak.main), tweak.survey
    sample = _ALLOWANCE.games(tweak.figures.games)
    idle = overall(tweak.verdicts) == NO_EFFECT and not tweak.noticed
    if not survey or not sample or len(experiment.tweaks) != 1 or not (weaker or idle):
        return None
    if tweak.figures.arms[BASELINE].learns:  # they would have to learn a third set of rules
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
    measured = measure(runner, arms, sample, [change(*arms)], stage=STAGE)
    asked = ask_styles(
        experiment, runner, arms, {name: BASELINE}, 2 * sample, stage=f"{STAGE}-styles", one_look=True
    )
    figures = Figures(experiment, arms, {name: BASELINE}, with_topics(measured, arms))
    return Strength(name, setting, weaker, Evidence.of(figures, asked, name))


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
