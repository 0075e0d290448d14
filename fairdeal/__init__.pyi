# Written by tools/make_stub.py.
# ruff: noqa: I001, E501
# fmt: off
from collections.abc import Mapping, Sequence
from typing import Any, Unpack

from fairdeal.api import Changes, File, Shared
from simulator import __version__ as __version__
from simulator.games.own.columns import Column as Column
from simulator.games.own.options import Option as Option
from fairdeal.replaying import Replay as Replay
from fairdeal.run import Run as Run
from fairdeal.starting import new as new
from fairdeal.api import load as load
from fairdeal.api import replay as replay
from fairdeal.api import resume as resume
from simulator.errors import BadInput as BadInput
from simulator.errors import BotFailure as BotFailure
from simulator.errors import Cancelled as Cancelled
from simulator.errors import FairdealError as FairdealError
from simulator.errors import RunFailure as RunFailure

def simulate(*, rule: Changes = ..., precision: str = ..., no_styles: bool = ..., **options: Unpack[Shared]) -> Run:
    """Play a game many times, and say what a rule does to it."""

def sweep(grid: str | Sequence[str] | Mapping[str, Any] = ..., *, rule: Changes = ..., precision: str = ..., no_styles: bool = ..., **options: Unpack[Shared]) -> Run:
    """Play every combination of the values that you give."""

def audit(*, rule: Changes = ..., precision: str = ..., no_styles: bool = ..., **options: Unpack[Shared]) -> Run:
    """Find which readings and players change the answer."""

def cards(*, no_styles: bool = ..., **options: Unpack[Shared]) -> Run:
    """Measure what each card does to the game."""

def matchups(*, no_styles: bool = ..., **options: Unpack[Shared]) -> Run:
    """Play a game's roles against each other, in every seat."""

def tune(*, target: str | Sequence[str] = ..., vary: str | Sequence[str] = ..., trials: int | str = ..., player_counts: str = ..., no_styles: bool = ..., **options: Unpack[Shared]) -> Run:
    """Search rules, deck or handicaps for stated targets."""

def tournament(**options: Unpack[Shared]) -> Run:
    """Play bots against each other, in every seat."""

def exploit(*, trials: int | str = ..., rule: Changes = ..., **options: Unpack[Shared]) -> Run:
    """Search for the way of playing that beats this table."""

def styles(*, trials: int | str = ..., count: int | str = ..., rule: Changes = ..., **options: Unpack[Shared]) -> Run:
    """Search for styles: competent ways of playing that give different games."""

def fit(played: File = ..., **options: Unpack[Shared]) -> Run:
    """Fit a bot to the players in a file of transcripts."""
