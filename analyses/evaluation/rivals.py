"""Whether the players play against each other. A turn order, a tournament and an exploit need them to."""

from typing import TYPE_CHECKING

from analyses.experiment import Experiment
from simulator.errors import BadInput
from simulator.games import is_own
from simulator.games.game import Setup

if TYPE_CHECKING:
    from simulator.games.own.survey import Survey


def has_rivals(setup: Setup) -> bool:
    return not is_own(setup.game_name) or (setup.players > 1 and not _survey(setup).together)


def order_by_role(setup: Setup) -> bool:
    """Whether a place in the turn order goes with a role."""
    return is_own(setup.game_name) and _survey(setup).order_by_role


def _survey(setup: Setup) -> "Survey":
    from simulator.games.own.declaration import survey_of

    return survey_of(setup)


def require_rivals(experiment: Experiment, command: str) -> None:
    if is_own(experiment.game_name) and not has_rivals(setup := experiment.match(bots=["random"]).setup):
        how = "has one player" if setup.players == 1 else "is won or lost by everybody together"
        raise BadInput(
            f"`simulate {command}` needs players who can beat each other, and {setup.game.title} {how}. "
            "To see what skill does to it, run `simulate` on it, with --bots careful if you like."
        )
