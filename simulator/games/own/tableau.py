"""What one seat sees of an own game, as piles of the sheet's cards and as facts, and how that changes."""

from collections import Counter, deque
from collections.abc import Iterator, Mapping
from dataclasses import replace
from numbers import Real
from typing import Any, NamedTuple

from simulator.cards import Card
from simulator.games.game import Setup
from simulator.games.own.describing import Unseen, text_of
from simulator.games.own.hidden.values import atoms_of, frozen, parts_of
from simulator.games.scene import ShownCard
from simulator.options import show

_SHORT_NAME, _SHORT_FACT = 2, 30  # characters
_MOST_EFFECTS, _MOST_NAMED, _DEEPEST = 5, 2, 3
_ONE_EACH = ("scores", "hands", "piles", "decks")


class Spot(NamedTuple):
    seat: int | None  # whose it is
    name: str

    def __str__(self) -> str:
        return self.name if self.seat is None else f"seat {self.seat + 1}'s {self.name}"


Tableau = dict[Spot, Counter[ShownCard] | Unseen | str]


class CardFinder:
    """Finds the sheet's cards in a designer's state, whether they are kept as names, tuples or records."""

    def __init__(self, setup: Setup) -> None:
        self._players, self._options = setup.players, setup.rules
        self._by_seat: dict[str, bool] = {}  # as at the deal, since any list may grow to that length
        self._named: dict[Any, dict[ShownCard, Card]] = {}
        for card in (*setup.deck.cards, *setup.roles.cards):
            self._named.setdefault(_name_of(card), {})[shown(card)] = card

    def lay_out(self, seen: Mapping[str, Any]) -> Tableau:
        """From `observe`."""
        return {
            spot: part
            for name, value in seen.items()
            for spot, part in self._parts(Spot(None, name.replace("_", " ")), value)
        }

    def named_in(self, move: Any) -> ShownCard | None:
        """The one card that a move names."""
        atoms = list(atoms_of(frozen(move)))
        found = [self._card(move) or self._card(tuple(atoms[1:])), *map(self._card, atoms)]
        cards = set(filter(None, found))
        return cards.pop() if len(cards) == 1 else None

    def _parts(self, spot: Spot, value: Any, depth: int = 0) -> Iterator[tuple[Spot, Any]]:
        parts, listed = parts_of(value), isinstance(value, list | tuple | set | frozenset | deque)
        cards = list(map(self._card, value)) if listed or isinstance(value, Mapping) else [None]
        by_seat = (
            list(parts) == list(range(self._players)) and spot.name.replace(" ", "-") not in self._options
        )
        by_seat = not depth and self._by_seat.setdefault(spot.name, by_seat) and by_seat
        if isinstance(value, Unseen):
            yield spot, value
        elif card := self._card(value):
            yield spot, Counter([card])
        elif all(cards) and listed:
            yield spot, Counter(cards)
        elif all(cards):  # a supply, or else the game's own copy of the sheet
            if all(isinstance(count, int) for count in value.values()):
                yield spot, Counter(dict(zip(cards, value.values(), strict=True)))
        elif by_seat:
            name = spot.name[:-1] if spot.name in _ONE_EACH else spot.name
            for seat, part in parts.items():
                yield from self._parts(Spot(seat, name), part, 1)
        elif parts and depth < _DEEPEST and all(isinstance(key, str) for key in parts):
            within = "" if spot.seat is not None and depth == 1 else f"{spot.name} "
            for key, part in parts.items():
                yield from self._parts(Spot(spot.seat, within + key), part, depth + 1)
        elif listed and all(isinstance(part, str) and part[_SHORT_NAME:] for part in value):
            yield spot, Counter(ShownCard(None, "", name) for name in value)
        elif not callable(value):
            yield spot, {"True": "yes", "False": "no", "None": "none"}.get(text := text_of(value), text)

    def _card(self, value: Any) -> ShownCard | None:
        """Only if all that it holds is on the card: a creature that has been hurt is more than its card."""
        parts = {0: value} if isinstance(value, str) else parts_of(value)
        if isinstance(value, list | deque) or not all(
            isinstance(each, str | Real) for each in parts.values()
        ):
            return None
        names = [each for each in parts.values() if each in self._named]
        found = [
            replace(face, traits=(*face.traits, *_details(parts, card)))
            for name in set(names)
            for face, card in self._named[name].items()
            if (names.count(name) == 1 or not isinstance(name, str)) and _agrees(parts, card)
        ]
        return found[0] if len(found) == 1 and any(isinstance(each, str) for each in parts.values()) else None


def _name_of(card: Card) -> Any:
    return card.fields.get("name", next(iter(card.fields.values())))


def _agrees(parts: Mapping[Any, Any], card: Card) -> bool:
    printed = list(card.fields.values())
    return all(
        card.fields.get(key, part) == part if isinstance(key, str) else part in printed
        for key, part in parts.items()
    )


def _details(parts: Mapping[Any, Any], card: Card) -> Iterator[str]:
    """What a record has that the sheet has not."""
    printed = list(card.fields.values())
    return (f"{key} {show(part)}" for key, part in parts.items() if part and part not in printed)


def shown(card: Card) -> ShownCard:
    """As a card would be printed, without the columns that are nothing to it."""
    name = _name_of(card)
    others = {column: cell for column, cell in card.fields.items() if cell and cell is not name}
    details = tuple(column if cell is True else f"{column} {cell}" for column, cell in others.items())
    if card.name[_SHORT_NAME:]:
        return ShownCard(None, "", card.name, traits=details)
    return ShownCard(None, card.name, traits=details)


def in_common(tableaux: list[Tableau]) -> Tableau:
    """What everybody sees."""
    common: Tableau = {}
    for spot in dict.fromkeys(spot for tableau in tableaux for spot in tableau):
        parts = [tableau.get(spot, Unseen()) for tableau in tableaux]
        unseen = [part for part in parts if isinstance(part, Unseen)]
        if parts.count(parts[0]) == len(parts):
            common[spot] = parts[0]
        elif unseen and unseen.count(unseen[0]) == len(unseen):
            common[spot] = unseen[0]
    return common


def effects(before: Tableau, after: Tableau, facts: bool) -> str:
    """Scores first, and the sizes of hidden piles last. Without `facts`, only those and cards."""
    told = []
    for spot, now in after.items():
        was = before.get(spot, now)
        if was == now or spot.name in ("turn", "turns"):
            continue
        if isinstance(now, Counter) and isinstance(was, Counter):
            changes = [_copies("+", now - was), _copies("−", was - now)]
            if len((now - was) + (was - now)) <= _MOST_NAMED:
                told.append((2, f"{spot} {' '.join(filter(None, changes))}"))
            else:
                told.append((3, f"{spot} {was.total()} → {now.total()}"))
        elif isinstance(now, Counter):
            told += [(2, f"{spot}: {_copies('', now)}")] if now else []
        elif isinstance(now, Unseen):
            sizes = was.count if isinstance(was, Unseen) else None, now.count
            told += [] if None in sizes else [(3, "{} {} → {}".format(spot, *sizes))]
        elif (facts or spot.name == "score") and max(len(str(was)), len(now)) <= _SHORT_FACT:
            told.append(
                (
                    0 if spot.name == "score" else 1,
                    f"{spot} {'empty' if isinstance(was, Counter) else was} → {now}",
                )
            )
    return "\n".join(text for _, text in sorted(told, key=lambda each: each[0])[:_MOST_EFFECTS])


def _copies(sign: str, cards: Counter[ShownCard]) -> str:
    return " ".join(f"{sign}{card.note or card.text}{f' ×{n}' if n > 1 else ''}" for card, n in cards.items())
