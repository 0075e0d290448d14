"""How much skill counts: what one better player gains over an even share, with and without a change."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from analyses.evaluation.budget import Allowance, Batch, mean_cost
from analyses.evaluation.competence import learning_tables
from analyses.evaluation.lineups import Rotation, challenge, round_the_seats
from analyses.evaluation.measure import Contrast, Measured
from analyses.evaluation.verdicts import SKILL_METRIC
from analyses.experiment import Experiment
from simulator.errors import BadInput
from simulator.metrics import Metric, ratio
from simulator.runs.runner import Runner
from strategies.kits import kit_of
from strategies.match import Match

STAGE = "skill"
SKILL_EDGE = Metric(
    SKILL_METRIC,
    "What skill is worth",
    "edge",
    "The share of finished games that one better player wins among the others, minus an even share.",
    ratio("lead", "decided"),
)
_ALLOWANCE = Allowance(0.04, 1 / 4, 2000, 12_000, fewest=10)


def skill_pair(experiment: Experiment) -> tuple[str, str]:
    """The better player, and the others. Nobody is made to learn for a side check."""
    if not kit_of(experiment.game_name).teach or experiment.manner == "search":
        return "careful", "casual"
    return ("casual", "novice") if learning_tables(experiment) else ("search", "random")


def plan_skill(experiment: Experiment, arms: Mapping[str, Match], games: int) -> list[Batch]:
    rotations, deals = _rotations(experiment, arms if len(arms) > 1 else {}, games)
    return [Batch(STAGE, rotation.named(arm), deals) for arm, rotation in rotations.items()]


def with_skill(
    measured: Measured,
    experiment: Experiment,
    runner: Runner,
    arms: Mapping[str, Match],
    contrasts: Iterable[Contrast],
) -> Measured:
    """So that `judge` has a verdict on skill for each contrast whose two arms have as many rivals."""
    pairs = [
        pair
        for pair in contrasts
        if len(pair) == 2
        and len({arms[arm].setup.players for arm in pair}) == 1
        and all(map(measured.has_rivals, pair))
        and not measured.identical(*pair)
    ]
    rotations, deals = _rotations(
        experiment, {arm: arms[arm] for pair in pairs for arm in pair}, measured.games
    )
    if not deals:
        return measured
    players = {arms[arm].setup.players for arm in rotations}
    edge = replace(SKILL_EDGE, even=1 / players.pop()) if len(players) == 1 else SKILL_EDGE
    skill = challenge(runner, STAGE, rotations, deals, edge, pairs)
    judged = [pair for pair in pairs if all(skill.estimate(arm, SKILL_METRIC) for arm in pair)]
    return replace(measured, skill=skill, skill_contrasts=judged) if judged else measured


def _rotations(
    experiment: Experiment, arms: Mapping[str, Match], games: int
) -> tuple[dict[str, Rotation], int]:
    """And the deals that each can afford."""
    if experiment.no_styles or not arms:
        return {}, 0
    try:
        better, usual = (experiment.match(bots=[name]).bots[0] for name in skill_pair(experiment))
    except BadInput:
        return {}, 0
    rotations = {
        arm: round_the_seats(replace(match, bots=(usual,) * match.setup.players), better)
        for arm, match in arms.items()
    }
    seated = mean_cost(match for rotation in rotations.values() for match in rotation.matches.values())
    seats = max(match.setup.players for match in arms.values())
    return rotations, _ALLOWANCE.games(games, len(arms), seats * max(seated / mean_cost(arms.values()), 1))
