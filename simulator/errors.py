"""The errors that a user is meant to read."""

from collections.abc import Iterable
from difflib import get_close_matches


class FairdealError(Exception):
    """An error whose message names the cause and the cure."""


class BadInput(FairdealError, ValueError):
    """An option, value or file that cannot be used. Raised before any game is played."""


class Unreproducible(BadInput):
    """This version would not play a saved run as it began. The message is the reason, without a cure."""


class RunFailure(FairdealError):
    """Something stopped a run that had begun."""


class Cancelled(RunFailure):
    """The caller asked for the study to stop."""


class BotFailure(RunFailure):
    """A Python bot raised, or chose something that the rules do not allow."""

    def __init__(self, bot: str, number: int, problem: str) -> None:
        super().__init__(bot, number, problem)
        self.bot, self.number, self.problem = bot, number, problem
        self.arm = ""  # in which it happened, once that is known
        self.hung = False  # it was stopped for giving no answer, so playing that game again is slow

    def __str__(self) -> str:
        return f"The bot {self.bot} failed in game {self.number}: {self.problem}"


def unknown(what: str, name: str, choices: Iterable[str]) -> BadInput:
    """The refusal of a name, with the nearest right one and all the choices."""
    names = list(choices)
    nearest = get_close_matches(name.lower(), names, n=1, cutoff=0.5)
    hint = f" Did you mean '{nearest[0]}'?" if nearest else ""
    return BadInput(f"Unknown {what} '{name}'.{hint} The choices are: {', '.join(names)}.")
