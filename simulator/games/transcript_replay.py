"""Following a transcript through the rules, so that each recorded move meets the moves that were legal."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any


class Impossible(Exception):
    """The transcript says something that these rules do not allow. The message says where, and what."""


@dataclass(frozen=True)
class Step:
    """A decision that is about to be made. The game moves on when the next step is asked for."""

    play: Any
    made: int  # its place in `play.moves()`
    # If the player passed up the moves that they had: the places of those that only a stuck player has.
    stuck_moves: Sequence[int] = ()


def step_to(play: Any, find: Callable[[Any], int | None], passed_up: bool = False) -> Step | None:
    """`find` gives the recorded move's place among moves. Anybody may overlook one, and play as if stuck."""
    usual = play.moves()
    if not passed_up and (made := find(usual)) is not None:
        return Step(play, made)
    play.pass_up()
    moves, had = play.moves(), set(usual.codes)
    if (made := find(moves)) is None:
        return None
    return Step(play, made, [at for at, code in enumerate(moves.codes) if code not in had])


def require_turn(play: Any, entry: Any, where: str) -> None:
    if play.over:
        raise Impossible(f"{where} comes after the end of the game")
    if entry["seat"] != play.seat + 1:
        raise Impossible(f"{where} is by seat {entry['seat']!r}, but it is seat {play.seat + 1}'s turn")


def require_deal(piles: Sequence[Sequence[int]], cards: Sequence[int], whole: bool, where: str) -> None:
    """That the piles hold only these cards, each once, and if `whole` all of them. Kernels check no index."""
    dealt = [card for pile in piles for card in pile]
    known = all(type(card) is int for card in dealt) and set(dealt) <= set(cards)
    if not known or len(set(dealt)) < max(len(dealt), whole * len(cards)):
        raise Impossible(f"{where} does not hold this deck's cards, each once")
