"""Whether the players play against each other. A turn order, a tournament and an exploit need them to."""

from analyses.experiment import Experiment
from simulator.errors import BadInput
from simulator.games import is_own
from simulator.games.game import Setup


def has_rivals(setup: Setup) -> bool:
    if not is_own(setup.game_name):
        return True
    from simulator.games.own.declaration import survey_of

    return setup.players > 1 and not survey_of(setup).together


def require_rivals(experiment: Experiment, command: str) -> None:
    if is_own(experiment.game_name) and not has_rivals(setup := experiment.match(bots=["random"]).setup):
        how = "has one player" if setup.players == 1 else "is won or lost by everybody together"
        raise BadInput(
            f"`simulate {command}` needs players who can beat each other, and {setup.game.title} {how}. "
            "To see what skill does to it, run `simulate` on it, with --bots careful if you like."
        )
