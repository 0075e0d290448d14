"""Finds, from a few random games, which moves take a card and which piles are dealt to a player."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from analyses.studies.cards.own.reading import NAMELESS, Piles, Reader, Route, reader_of
from simulator.games.game import Dealing
from simulator.games.own.engine import Engine
from simulator.games.own.mistakes import GameFailure
from simulator.games.own.play import Play
from simulator.user_code.calling import prints_to_stderr

_DEALING = Dealing(2**67)  # no run's own
_GAMES, _DECISIONS, _LONGEST = 30, 800, 300
_MOST_MOVES = 10_000
_NEARLY_ALWAYS, _OFTEN = 0.85, 0.4


class Slot(NamedTuple):
    """The part of some moves that says which card."""

    verb: str
    place: int  # among the move's cards, or its numbers
    pile: Route | None = None  # that the number is a place in. If it is empty, the number is the card
    first: int = 0


@dataclass(frozen=True)
class Trail:
    """How a game's cards are followed. It is false if they cannot be."""

    nameless: str = ""
    slots: tuple[Slot, ...] = ()
    takes: bool = False  # those moves win the card for the mover. Else they play it from a hand
    dealt: tuple[Route, ...] = ()  # a player's piles that chance fills before anybody chooses
    starting: tuple[int, ...] = ()  # the kinds that everybody begins with

    def __bool__(self) -> bool:
        return bool(self.slots or self.dealt)

    def named(self, play: Play, moves: Sequence[Any]) -> list[set[int]]:
        """The kinds that each move takes, or plays."""
        reader = reader_of(play.engine, self.nameless)
        piles = {slot: reader.pile(play.game, slot.pile, play.seat) for slot in self.slots if slot.pile}

        def kinds_of(move: Any) -> set[int]:
            kinds = (_kind(reader, slot, reader.parts(move), piles.get(slot, ())) for slot in self.slots)
            return {kind for kind in kinds if kind is not None}

        known = {} if piles else _known(reader, self.slots)  # what lies at a place changes
        if len(known) > _MOST_MOVES:
            known.clear()
        return [known[move] if move in known else known.setdefault(move, kinds_of(move)) for move in moves]

    def hand(self, play: Play, seat: int) -> list[int]:
        reader = reader_of(play.engine, self.nameless)
        return [
            kind for route in self.dealt for kind in reader.pile(play.game, route, seat) if kind is not None
        ]


@lru_cache(maxsize=64)
def _known(reader: Reader, slots: tuple[Slot, ...]) -> dict[Any, set[int]]:
    return {}


def _kind(reader: Reader, slot: Slot, parts: tuple[Any, ...], pile: Sequence[int | None]) -> int | None:
    verb, kinds, numbers = parts
    if verb != slot.verb or slot.place >= len(kinds if slot.pile is None else numbers):
        return None
    if slot.pile is None:
        return kinds[slot.place]
    at = numbers[slot.place] - slot.first
    if not slot.pile:
        return reader.numbers.get(at)
    return pile[at] if 0 <= at < len(pile) else None


@dataclass
class _Step:
    seat: int
    parts: tuple[Any, ...]  # of the move made
    before: Piles
    later: list[Piles]  # after it, and after the next few

    def pile(self, route: Route | None, piles: Piles) -> list[int | None]:
        return piles.get((route or (), self.seat if route and None in route else None), [])

    def held(self, kind: int | None, piles: Piles) -> Counter[Route]:
        return +Counter(
            {route: pile.count(kind) for (route, seat), pile in piles.items() if seat == self.seat}
        )

    def gained(self, kind: int | None) -> bool:
        return self.held(kind, self.later[0]).total() > self.held(kind, self.before).total()

    def moved(self, kind: int | None, route: Route | None) -> bool:
        left = self.pile(route, self.later[0]).count(kind) < self.pile(route, self.before).count(kind)
        return left or self.held(kind, self.later[0]) != self.held(kind, self.before)

    def passed_on(self, kind: int | None, route: Route) -> bool:
        """The rest of that hand went to another player, as in a draft."""
        rest = Counter(self.pile(route, self.before)) - Counter([kind])
        others = (
            pile
            for piles in self.later
            for at, pile in piles.items()
            if at[0] == route and at[1] != self.seat
        )
        return any(Counter(pile) == rest for pile in others)


@lru_cache(maxsize=16)
def trail_of(engine: Engine) -> Trail:
    """By names if that finds the players' own cards, and else by whatever does."""
    fallback = Trail()
    for nameless in NAMELESS:
        reader = reader_of(engine, nameless)
        if nameless == "numbers" and not reader.numbers:
            continue
        with prints_to_stderr:
            steps, openings = _watch(engine, reader)
        owned: dict[Route, set[int | None]] = defaultdict(set)
        for piles in (*openings, *(step.before for step in steps)):
            for (route, seat), pile in piles.items():
                owned[route].update(pile if seat is not None else ())
        # A few small numbers may be anything, such as dice.
        least = 0.8 * len(reader.kinds) if nameless else 1
        routes = [route for route, kinds in owned.items() if len(kinds) >= least]
        trail = _trail(nameless, reader, steps, openings, routes, engine.players)
        if trail and routes:
            return trail
        fallback = fallback or trail
    return fallback


def _watch(engine: Engine, reader: Reader) -> tuple[list[_Step], list[Piles]]:
    steps: list[_Step] = []
    openings, rng = [], Random(0)
    for number in range(_GAMES):
        seen: list[tuple[int, int, Any, Piles]] = []

        def choose(play: Play, moves: Sequence[Any], seen: list[Any] = seen) -> Any:
            seen.append((len(play.made), play.seat, move := rng.choice(moves), reader.piles(play.game)))
            return move

        with suppress(GameFailure):
            # Every other game has the same roles, so that only chance tells their openings apart.
            play = Play(engine, _DEALING, number, roles=engine.line_up(0, number * (number % 2)))
            opening = reader.piles(play.game)
            play.run([choose] * engine.players, _LONGEST if len(steps) < _DECISIONS else engine.players)
            openings += [] if number % 2 else [seen[0][3] if seen else opening]
        for at, (made, seat, move, piles) in enumerate(seen):
            if later := [each[3] for each in seen[at : at + 2 * engine.players] if each[0] > made]:
                steps.append(_Step(seat, reader.parts(move), piles, later))
    return steps, openings


def _trail(
    nameless: str,
    reader: Reader,
    steps: list[_Step],
    openings: list[Piles],
    routes: list[Route],
    players: int,
) -> Trail:
    uses: dict[Slot, list[_Step]] = defaultdict(list)
    for step in steps:
        verb, kinds, numbers = step.parts
        for place in range(len(kinds or numbers)):
            uses[Slot(verb, place, None if kinds else ())].append(step)
    taking: list[Slot] = []
    playing: list[Slot] = []
    others: list[Slot] = []
    for found, own in uses.items():
        if not (slot := found if found.pile is None else _pointer(reader, found, own, bool(routes))):
            continue
        made = [(step, _kind(reader, slot, step.parts, step.pile(slot.pile, step.before))) for step in own]
        hands = [
            route for route in routes if all(kind in step.pile(route, step.before) for step, kind in made)
        ]
        if hands:
            passed = max(fmean(step.passed_on(kind, route) for step, kind in made) for route in hands)
            (taking if passed > _OFTEN else playing).append(slot)
        else:
            (taking if fmean(step.gained(kind) for step, kind in made) > _OFTEN else others).append(slot)

    def hands_of(among: Sequence[Route], seat: int) -> list[Counter[int | None]]:
        return [
            Counter(kind for route in among for kind in piles.get((route, seat), ())) for piles in openings
        ]

    def varies(among: Sequence[Route]) -> bool:
        return any(
            hand != hands[0] for seat in range(players) for hands in [hands_of(among, seat)] for hand in hands
        )

    opening = {kind for hand in hands_of(routes, 0) for kind in hand if kind is not None}
    dealt = routes if varies(routes) and not (taking and len(opening) < len(reader.kinds) / 2) else []
    if not (dealt or taking):  # each has the whole deck, and the luck is in what comes first
        sizes = {route: hands_of([route], 0)[0].total() for route in routes if varies([route])}
        dealt = sorted(sizes, key=sizes.__getitem__)[:1]
    taking = taking or ([] if dealt else others or playing)
    starting = [] if dealt else sorted(opening)
    return Trail(nameless, tuple(taking or playing), bool(taking), tuple(dealt), tuple(starting))


def _pointer(reader: Reader, slot: Slot, steps: list[_Step], owned: bool) -> Slot | None:
    """A number names a card if the card at that place is the one that then moves."""
    numbers = [step.parts[2][slot.place] for step in steps]
    fits = {}
    for route in ((), *dict.fromkeys(route for route, _ in steps[0].before)):
        for first in (0, 1):
            tried = slot._replace(pile=route, first=first)
            piles = [step.pile(route, step.before) for step in steps]
            kinds = [_kind(reader, tried, step.parts, pile) for step, pile in zip(steps, piles, strict=True)]
            if fmean(kind is not None for kind in kinds) < _NEARLY_ALWAYS:
                continue
            made = list(zip(steps, kinds, strict=True))
            moved = fmean(step.moved(kind, route) for step, kind in made)
            # Where nobody keeps cards, it is enough that the numbers run the length of the row.
            ends = (0, max(map(len, piles)) - 1) if route else (min(reader.numbers), max(reader.numbers))
            if moved > _NEARLY_ALWAYS or (not owned and ends == (min(numbers) - first, max(numbers) - first)):
                fits[tried] = moved + fmean(step.gained(kind) for step, kind in made)
    return max(fits, key=fits.__getitem__, default=None)
