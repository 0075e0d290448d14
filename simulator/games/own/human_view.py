"""A designer's own game for people: what a seat sees is the scene, and its `moves` are the offers."""

import inspect
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from random import Random
from typing import Any

from simulator.errors import BadInput
from simulator.games.game import Setup
from simulator.games.own.copying import after
from simulator.games.own.describing import Unseen, look_alike, observe
from simulator.games.own.hidden.values import frozen
from simulator.games.own.play import Play
from simulator.games.own.state import legal_moves
from simulator.games.own.story import move_text
from simulator.games.own.tableau import CardFinder, Tableau, effects, in_common, shown
from simulator.games.scene import Confided, Offer, Pile, Scene, ShownSeat
from simulator.sheets.text import counted

_IMAGINED = 40  # other moves
_LONGEST_FACT = 400  # characters
_LINE = 40  # a longer fact gets a line of its own


class Host:
    """A `simulator.games.scene.Host`. It must be asked for news after each move."""

    prompt = ""
    spells = False

    def __init__(self, setup: Setup, play: Play) -> None:
        self._play, self._engine, self._book = play, play.engine, play.engine.book
        self._seats, self._layer = range(setup.players), CardFinder(setup)
        self.rules = inspect.getdoc(self._book.game_class) or "Its class has no docstring."
        self._roles = [Pile("role", (shown(setup.roles.cards[role]),)) for role in play.roles]
        self._options = CardFinder(setup).lay_out(
            {name.replace("-", "_"): value for name, value in setup.rules.items()}
        )
        self._look()

    def scene(self, seat: int | None = None) -> Scene:
        seat = self._play.seat if seat is None else seat
        own = {spot: part for spot, part in self._seen[seat].items() if part != self._common.get(spot)}
        described = self._book.offers("describe")
        facts = {} if described else _facts(self._common)
        facts = {
            spot: text for spot, text in facts.items() if text != self._options.get(spot)
        }  # no mere copies
        short = {spot: text for spot, text in facts.items() if len(text) <= _LINE}
        places = tuple(
            ShownSeat(
                tuple(f"{spot.name}: {text}" for spot, text in short.items() if spot.seat == at),
                piles=(*self._roles[at : at + 1], *_piles(self._common, at)),
            )
            for at in self._seats
        )
        lines = {spot: text for spot, text in facts.items() if spot not in short} | _facts(own)
        roles = tuple(pile.cards[0] for pile in self._roles)
        return Scene(
            places,
            tuple(f"{spot}: {text}" for spot, text in short.items() if spot.seat is None),
            text=self._play.describe(seat)
            if described
            else "\n".join(f"{spot}: {text}" for spot, text in lines.items()),
            task="Choose, unseen by the others" if self._play.acting[1:] else "",
            piles=tuple(pile for pile in _piles(self._common, None) if pile.cards != roles),
            held=tuple(pile for at in (*self._seats, None) for pile in _piles(own, at, at != seat)),
        )

    def call_out(self, called: bool) -> None:
        pass

    def offers(self) -> list[Offer]:
        return [
            Offer(rank, move_text(self._play.printed(move)), card=self._layer.named_in(move))
            for rank, move in enumerate(self._play.moves())
        ]

    def find(self, typed: str) -> list[Offer]:
        raise BadInput("Choose one of the moves offered.")

    def pointer(self) -> str:
        return ""

    def news(self) -> list[str]:
        """Nothing while some of those who choose at once have yet to."""
        if len(self._play.made) == self._steps:
            return []
        before, piles, seen, common, at_once = (
            self._before,
            self._piles,
            self._seen,
            self._common,
            self._acting,
        )
        self._look()
        entries = self._play.transcript()["moves"][-(len(at_once) or 1) :]
        made = self._play.made[-1]
        moves = dict(zip(at_once, made, strict=True)) if at_once else {entries[0]["seat"] - 1: made}
        views = {None: (common, self._common)} | {at: (seen[at], self._seen[at]) for at in self._seats}
        did = {at: effects(*pair, facts=not self._book.offers("describe")) for at, pair in views.items()}
        if at_once[1:]:
            did = {at: text and f"All together:\n{text}" for at, text in did.items()}
        lines: list[str] = []
        for entry, (seat, move) in zip(entries, moves.items(), strict=True):
            with self._play.guarded():
                stays = any(_stays_hidden(name, piles, self._piles) for name in _names_in(move))
                secret = stays and not self._shows(move, common)
                secret = secret or self._could_be_another(before, moves, seat, bool(at_once))
            told = f"Seat {seat + 1}: {move_text(entry['move'])}"
            line = f"Seat {seat + 1}: a move in secret" if secret else told
            results = did if entry is entries[-1] else dict.fromkeys(did, "")
            lines.append(
                Confided(
                    line,
                    {at: f"{told if at == seat else line}\n{text}".strip() for at, text in results.items()},
                )
            )
        return lines

    def deed(self) -> str:
        return f"chooses {move_text(self._play.transcript()['moves'][-1]['move'])}"

    def _look(self) -> None:
        play = self._play
        self._steps, self._acting = len(play.made), list(play.acting)
        with play.guarded():
            self._before = self._book.snapshot(play.game)
            self._seen = [self._layer.lay_out(observe(self._engine, play.game, seat)) for seat in self._seats]
            slots = self._engine.layout.slots(play.game)
        self._common = in_common(self._seen)
        self._piles = [Counter(name for card in slot.cards for name in _names_in(card)) for slot in slots]

    def _shows(self, move: Any, before: Tableau) -> bool:
        """Whether its card was seen to leave an open pile, as one that is bought does."""
        card = self._layer.named_in(move)
        pairs = ((part, self._common.get(spot)) for spot, part in before.items())
        piles = [was - now for was, now in pairs if isinstance(was, Counter) and isinstance(now, Counter)]
        return any(list(gone) == [card] for gone in piles)

    def _could_be_another(self, before: Any, moves: dict[int, Any], mover: int, at_once: bool) -> bool:
        """Whether another move would have left another secret, and looked the same to some other player."""
        redeals = self._book.offers("redeal")
        if not (redeals or self._sealed(self._play.game)):
            return False

        def played(game: Any, move: Any) -> Any:
            return after(game, {**moves, mover: move} if at_once else move, Random(0))

        def otherwise(seat: int) -> Iterator[Any]:
            for rng in map(Random, range(_IMAGINED)):
                game = self._book.redealt(before.copy(), seat, rng) if redeals else before.copy()
                if others := [move for move in legal_moves(game, mover) if move != moves[mover]]:
                    game = played(game, rng.choice(others))
                    if redeals or self._sealed(game) != self._sealed(real):
                        yield game

        real = played(before.copy(), moves[mover])
        return any(
            look_alike(self._engine, real, otherwise(seat), seat) for seat in self._seats if seat != mover
        )

    def _sealed(self, game: Any) -> list[Any]:
        """The secrets that are no piles, such as bids."""
        return [frozen(slot.value) for slot in self._engine.layout.slots(game) if not slot.pile]


def _piles(tableau: Tableau, seat: int | None, whose: bool = False) -> tuple[Pile, ...]:
    return tuple(
        Pile(
            str(spot) if whose else spot.name,
            tuple(replace(card, corner="" if count == 1 else f"×{count}") for card, count in part.items()),
        )
        for spot, part in tableau.items()
        if spot.seat == seat and isinstance(part, Counter) and part
    )


def _facts(tableau: Tableau) -> dict[Any, str]:
    texts = {
        spot: counted(part.count, "card")
        if isinstance(part, Unseen) and part.count is not None
        else str(part)
        for spot, part in tableau.items()
        if not isinstance(part, Counter)
    }
    return {
        spot: text[:_LONGEST_FACT] + ("…" if text[_LONGEST_FACT:] else "") for spot, text in texts.items()
    }


def _names_in(thing: Any) -> list[str]:
    """By which a move and a card may be known for the same."""
    parts = thing.values() if isinstance(thing, Mapping) else thing if isinstance(thing, tuple) else ()
    return [repr(frozen(each)) for each in (thing, *parts)]


def _stays_hidden(name: str, before: list[Counter[str]], after: list[Counter[str]]) -> bool:
    """A card that is passed on or bid face down joins a hidden pile, and does not come into the open."""
    changes = [new[name] - old[name] for old, new in zip(before, after, strict=False)]
    return sum(changes) >= 0 and any(change > 0 for change in changes)
