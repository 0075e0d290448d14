"""A designer's own game for people: its `describe` is the scene, and its `moves` are the offers."""

import inspect
from collections import Counter
from collections.abc import Iterator, Mapping
from random import Random
from typing import Any

from simulator.cards import Card
from simulator.errors import BadInput
from simulator.games.game import Setup
from simulator.games.own.copying import after
from simulator.games.own.describing import describe, look_alike
from simulator.games.own.play import Play
from simulator.games.own.story import move_text
from simulator.games.scene import Offer, Place, Scene, ShownCard

_IMAGINED = 40  # other moves


class Host:
    """A `simulator.games.scene.Host`. It must be asked for news after each move."""

    prompt = ""
    spells = False

    def __init__(self, setup: Setup, play: Play) -> None:
        self._play, self._players = play, setup.players
        self.rules = inspect.getdoc(play.engine.book.game_class) or "Its class has no docstring."
        self._book = play.engine.book
        self._piles, self._before = self._hidden_piles(), self._book.snapshot(play.game)

    def scene(self, seat: int | None = None) -> Scene:
        with self._play.guarded():
            text = describe(
                self._play.engine, self._play.game, self._play.seat if seat is None else seat, "\n"
            )
        return Scene((Place(),) * self._players, text=text)

    def call_out(self, called: bool) -> None:
        pass

    def offers(self) -> list[Offer]:
        texts = (move_text(self._play.printed(move)) for move in self._play.moves())
        return [Offer(rank, text) for rank, text in enumerate(texts)]

    def find(self, typed: str) -> list[Offer]:
        raise BadInput("Choose one of the moves offered.")

    def pointer(self) -> str:
        return ""

    def news(self) -> list[str]:
        before, self._piles = self._piles, self._hidden_piles()
        secret = any(_stays_hidden(name, before, self._piles) for name in _names_in(self._play.made[-1]))
        entry = self._latest()
        with self._play.guarded():
            secret = secret or (self._book.offers("redeal") and self._could_be_another(entry["seat"] - 1))
            self._before = self._book.snapshot(self._play.game)
        return [f"Seat {entry['seat']}: {'a move in secret' if secret else move_text(entry['move'])}"]

    def _could_be_another(self, mover: int) -> bool:
        """Whether, for all that some other player can see, a different move may have been made."""
        made = self._play.made[-1]

        def otherwise(seat: int) -> Iterator[Any]:
            for seed in range(_IMAGINED):
                game = self._book.redealt(self._before.copy(), seat, rng := Random(seed))
                if moves := [move for move in game.moves() if move != made]:
                    yield after(game, rng.choice(moves), Random(0))

        real = after(self._before.copy(), made, Random(0))
        seats = set(range(self._players)) - {mover}
        return any(look_alike(self._play.engine, real, otherwise(seat), seat) for seat in seats)

    def deed(self) -> str:
        return f"chooses {move_text(self._latest()['move'])}"

    def _latest(self) -> dict[str, Any]:
        return self._play.transcript()["moves"][-1]

    def _hidden_piles(self) -> list[Counter[str]]:
        piles = [slot.cards for slot in self._play.engine.layout.slots(self._play.game)]
        return [Counter(name for card in pile for name in _names_in(card)) for pile in piles]


def _names_in(thing: Any) -> list[str]:
    """By which a move and a card may be known for the same."""
    parts = thing.values() if isinstance(thing, Mapping) else thing if isinstance(thing, tuple) else ()
    return [repr(thing), *map(repr, parts)]


def _stays_hidden(name: str, before: list[Counter[str]], after: list[Counter[str]]) -> bool:
    """A card that is passed on or bid face down joins a hidden pile, and does not come into the open."""
    changes = [new[name] - old[name] for old, new in zip(before, after, strict=False)]
    return sum(changes) >= 0 and any(change > 0 for change in changes)


def shown(card: Card) -> ShownCard:
    (_, first), *others = card.fields.items()
    details = tuple(cell if isinstance(cell, str) else f"{heading} {cell}" for heading, cell in others)
    short = len(str(first)) <= 3
    return ShownCard(card.id, str(first) * short, str(first) * (not short), traits=details)
