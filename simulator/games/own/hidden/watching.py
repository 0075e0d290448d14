"""Learns how a game treats its secrets, by playing a step twice with one thing changed.

The change is one roll or shuffle, one move, or two hidden cards swapped. What differs afterwards shows where
chance and cards go. The games are seeded, so every process learns the same.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import combinations, cycle, islice
from operator import ne
from random import Random
from typing import Any

from simulator.games.own.chance import Tape
from simulator.games.own.copying import Snapshot, after
from simulator.games.own.hidden.slots import Layout, Slot
from simulator.games.own.hidden.values import Route, atoms_of, differences, frozen, refill
from simulator.games.own.state import acting, at_once, legal_moves, random_move

_OPENINGS, _OPENING_TRIALS = 12, 10
_GAMES, _STEPS, _LONGEST = 200, 2000, 1000
_ALIKE, _MOST_TRIED = 4, 50  # steps: of each kind, and in all
_TRIALS = 3  # of each change, at one step
_SURE, _FEWEST = 0.85, 3  # of the differences in an attribute, before numbers that match cards are cards

SetUp = Callable[[int, Random], Any]  # takes the game's number


@dataclass
class Sighting:
    """One position, frozen."""

    slots: dict[Route, Slot]
    cards: dict[Route, tuple[Any, ...]]
    visible: dict[str, Any]


def sighting(layout: Layout, game: Any) -> Sighting:
    slots = layout.slots(game)
    cards = {slot.route: frozen(slot.cards) for slot in slots}
    return Sighting({slot.route: slot for slot in slots}, cards, layout.visible(game, slots))


def random_steps(set_up: SetUp, number: int) -> Iterator[tuple[Any, Any, Tape]]:
    """The game, the coming move and its chance, before each step and at the end. A failure is the check's."""
    rng, pick = Random(number), Random(~number << 20).choice
    with suppress(Exception):
        game = set_up(number, Tape(rng))
        for _ in range(_LONGEST):
            move, tape = None if game.winners is not None else random_move(game, pick), Tape(rng)
            yield game, move, tape
            if game.winners is not None:
                return
            game.play(move, tape)


class SecretWatcher:
    def __init__(self, layout: Layout, set_up: SetUp) -> None:
        self.layout, self._set_up, self._rng = layout, set_up, Random(0)
        self.reasons: dict[str, str] = {}  # why each of these visible paths may be a secret, as a template
        self.pairs: dict[str, tuple[Any, Any]] = {}  # two games in which it differs
        self.opening: Any = None
        self.slots: dict[Route, Slot] = {}
        self.changing: set[Route] = set()
        self.links: dict[Route, set[Route]] = defaultdict(set)  # cards pass between them
        self.dealt_with: dict[Route, set[Any]] = defaultdict(set)  # routes and paths that one roll sets up
        self.shuffled: dict[Route, Counter[Any]] = defaultdict(Counter)  # the deck that its cards are from
        self.examples: dict[Any, Any] = {}  # a card for each frozen one
        # Changes in hidden cards that nothing in sight accounts for, with the seat that chose them, if any.
        self.unexplained: list[tuple[dict[Route, Counter[Any]], int | None]] = []
        self.samples: list[tuple[int, Sighting]] = []  # with the game's number
        self._no_cards: set[Route] = set()
        self._votes: dict[tuple[str, str], list[bool]] = defaultdict(list)
        for number in range(_OPENINGS):
            self._opening(number)
        for route in self._no_cards:  # such as a hand's total, which may equal a card by accident
            self.shuffled.pop(route, None)
            for other in self.links.pop(route, ()):
                self.links[other].discard(route)
        self._play(range(_GAMES), _ALIKE)
        if self._voted():  # a sum that starts from 0 looks like a card, until it is added to
            self._play(range(_GAMES, 2 * _GAMES), 5 * _ALIKE)
        self.reasons = self._voted() | self.reasons

    def _voted(self) -> dict[str, str]:
        return {
            path: reason
            for (path, reason), votes in self._votes.items()
            if path not in self.reasons and sum(votes) >= max(_FEWEST, _SURE * len(votes))
        }

    def _opening(self, number: int) -> None:
        if (game := self._try_set_up(number, tape := Tape(Random(number)))) is None:
            return
        if self.opening is None:
            self.opening = game
            self.layout.open_up(game)
        real = self._sample(number, game)
        for changed, deck in islice(cycle(self._changes(tape, number)), _OPENING_TRIALS):
            if (twin := self._try_set_up(number, changed)) is None:
                continue
            anew = sum(map(ne, changed.drawn, tape.drawn)) > 1  # a deal of its own
            other = self._sample(-len(self.samples), twin) if anew else sighting(self.layout, twin)
            routes, paths = self._compare(real, other, in_step := len(changed.drawn) == len(tape.drawn), deck)
            for route in routes if in_step else ():
                if deck and not real.slots[route].pile and not _has(other, route, self._learn(deck)):
                    self._no_cards.add(route)
                self.dealt_with[route].update(routes, paths)
            if real.visible.get("player") == other.visible.get("player"):  # else it may only say who begins
                for path in paths:
                    self.reasons.setdefault(path, "Chance fills {} at set-up.")
                    self.pairs[path] = game, twin

    def _try_set_up(self, number: int, tape: Tape) -> Any:
        with suppress(Exception):  # a run that meets it tells of it, with a game to replay
            return self._set_up(number, tape)

    def _changes(self, tape: Tape, number: int) -> list[tuple[Tape, list[Any]]]:
        """The same chance but for one roll, one shuffle or a part of one. Each has the cards shuffled."""
        spans: list[tuple[Sequence[int], list[Any]]] = [(range(at, at + 1), []) for at in tape.rolls()]
        spans = self._rng.sample(spans, min(len(spans), _OPENING_TRIALS // 2))
        for whole, cards in self._rng.sample(tape.shuffles, len(tape.shuffles)):
            spans += [(whole, cards), (self._rng.sample(whole, min(len(whole), 1)), cards)]
        changes = []
        for turn, (span, cards) in enumerate(spans * (_OPENING_TRIALS // max(len(spans), 1) or 1)):
            drawn = list(tape.drawn)
            for at in span:  # the ends too, where a rare event lies
                drawn[at] = (
                    self._rng.random() if cards or (number + turn) % 4 else self._rng.choice((0, 1 - 1e-9))
                )
            changes.append((Tape(self._rng, drawn), cards))
        return changes

    def _play(self, numbers: range, alike: int) -> None:
        """Plays on quickly, and goes back to try each kind of step the first few times that it is met."""
        met: Counter[Any] = Counter()
        steps = tried = 0
        for number in numbers:
            wanted, before, last = set(), {}, None
            for step, (game, move, tape) in enumerate(random_steps(self._set_up, number)):
                slots = {slot.route: slot for slot in self.layout.slots(game)}
                now = {route: s.cards if s.pile else frozen(s.value) for route, s in slots.items()}
                self.slots |= slots
                if last and game.winners is None:  # what is shown at the end gives nothing away
                    changed = [route for route in now if now[route] != before.get(route)]
                    self.changing.update(changed)
                    kind = (_verb(last[0]), len(last[1].shuffles), bool(last[1].drawn), *changed)
                    if (now or last[1].shuffles) and met[kind] < (alike if tried < _MOST_TRIED else 1):
                        wanted.add(step - 1)
                        met[kind] += 1
                        tried += 1
                before, last, steps = now, (move, tape), steps + 1
            again = islice(random_steps(self._set_up, number), max(wanted, default=-1) + 1)
            for step, (game, move, tape) in enumerate(again if tried < 4 * _MOST_TRIED or not number else ()):
                if step in wanted:
                    self._try_step(number, game, move, tape)
            if steps > _STEPS:
                return

    def _try_step(self, number: int, game: Any, move: Any, chance: Tape) -> None:
        copy, before = Snapshot(game).copy, sighting(self.layout, game)

        def played(twin: Any, move: Any, tape: Tape) -> Any:
            """None if the changed game cannot be played so."""
            with suppress(Exception):
                moves = move if at_once(twin) else {twin.player: move}
                if all(each in legal_moves(twin, seat) for seat, each in moves.items()):
                    after(twin, dict(move) if at_once(twin) else move, tape)
                    return twin if twin.winners is None else None
            return None

        if (result := played(copy(), move, tape := chance.fork())) is None:
            return
        real, same = self._sample(number, result), partial(Tape, self._rng, tape.drawn)
        for changed, deck in self._changes(tape, number)[: 2 * _TRIALS]:
            if twin := played(copy(), move, changed):
                other = sighting(self.layout, twin)
                _, paths = self._compare(real, other, len(changed.drawn) == len(tape.drawn), deck)
                cards = set(atoms_of(frozen(deck)))
                self._vote(real, other, paths if deck else [], cards, "A shuffle decides {}.", (result, twin))
        for _ in range(2 * _TRIALS if before.slots else 0):
            swapped = self._swap(twin := copy(), before, real, move)
            if swapped and (twin := played(twin, move, changed := same())):
                other = sighting(self.layout, twin)
                _, paths = self._compare(real, other, len(changed.drawn) == len(tape.drawn))
                self._vote(
                    real, other, paths, swapped, "A card from a hidden pile goes to {}.", (result, twin)
                )
        for seat in islice(cycle(acting(game)), max(_TRIALS, len(acting(game))) if before.slots else 0):
            made = move[seat] if at_once(game) else move
            choice = self._rng.choice([each for each in legal_moves(game, seat) if each != made] or [made])
            twin = played(copy(), move | {seat: choice} if at_once(game) else choice, changed := same())
            if twin and (other := sighting(self.layout, twin)).visible == real.visible:
                # A card that only leaves is known by the move that names it.
                added = (_all_cards(real) | _all_cards(other)) - _all_cards(before)
                if added or _all_cards(real) == _all_cards(other):
                    self._compare(real, other, len(changed.drawn) == len(tape.drawn), chooser=seat)

    def _swap(self, game: Any, before: Sighting, real: Sighting, move: Any) -> set[Any]:
        """Swaps a card that the step takes, or may look at, for another. Returns what tells the two apart."""
        rng, places = self._rng, []
        for route, cards in before.cards.items():
            lost = Counter(cards) - Counter(real.cards.get(route, ()))
            taken = [(route, at) for at, card in enumerate(cards) if card in lost]
            ends = [(route, at) for at in range(len(cards)) if at in (0, len(cards) - 1)]
            places += [*taken[:1], *taken[-1:], *rng.sample(taken, min(len(taken), 1))] * 4 + ends
        if not places:
            return set()
        route, at = rng.choice(places)
        card = before.cards[route][at]
        others = [
            (other, place)
            for other, cards in before.cards.items()
            if other == route or other in self.links[route]
            for place, each in enumerate(cards)
            if each != card
        ]
        if not others:
            return set()
        other, place = rng.choice(others)
        numbers = set(atoms_of(frozen(list(move.values()) if at_once(game) else move)))
        for hand, index in (route, at), (other, place):
            if any(map(before.slots[hand].seen_by, acting(game))) and numbers & {index, index + 1}:
                return set()  # the move may name a card by its place in the hand
        slots = {slot.route: slot for slot in self.layout.slots(game)}
        piles = {each: slots[each].cards for each in (route, other)}
        piles[route][at], piles[other][place] = piles[other][place], piles[route][at]
        try:
            for each, pile in piles.items():
                refill(game, each, pile, slots[each].pile)
        except (TypeError, ValueError):  # a card that such a pile cannot hold
            return set()
        return set(atoms_of(card)) ^ set(atoms_of(before.cards[other][place]))

    def _compare(
        self, real: Sighting, other: Sighting, in_step: bool, deck: Any = (), chooser: int | None = None
    ) -> tuple[list[Route], list[str]]:
        """Returns what differs. Unless chance kept `in_step`, piles may differ alike by accident."""
        paths = [p for p in real.visible | other.visible if real.visible.get(p) != other.visible.get(p)]
        routes = [route for route in real.cards if real.cards[route] != other.cards.get(route, ())]
        gains = {route: Counter(other.cards.get(route, ())) for route in routes}
        whole: Counter[Any] = Counter()
        for route, gain in gains.items():
            gain.subtract(real.cards[route])
            whole.update(gain)
        linked = []
        resized = any(gain.total() for gain in gains.values())
        if in_step and not resized and not any(whole.values()):
            linked = [[route for route, gain in gains.items() if gain[card]] for card in whole]
            linked = [pair for pair in linked if len(pair) == 2]
        if in_step and deck and routes:
            cards = self._learn(deck)
            dealt = [route for route in routes if route not in self._no_cards and _has(other, route, cards)]
            linked.append([route for route in dealt if cards.keys() >= (+gains[route]).keys()])
            for route in linked[-1]:
                self.shuffled[route] |= cards
        for one, another in (pair for each in linked for pair in combinations(each, 2)):
            self.links[one].add(another)
            self.links[another].add(one)
        shown = sum(len(differences(real.visible.get(path), other.visible.get(path))) for path in paths)
        if not resized and (not paths or (+whole).total() > shown):
            self.unexplained.append((gains, chooser))
        return routes, [
            path
            for path in paths
            if path not in ("player", "winners", "scores") and not self.layout.declares(path)
        ]

    def _vote(
        self, real: Sighting, other: Sighting, paths: list[str], cards: set[Any], reason: str, games: Any
    ) -> None:
        """On whether each path holds those cards. A number may match one by accident, as a name cannot."""
        names = {card for card in cards if not isinstance(card, int | float | None) and len(str(card)) > 1}
        for path in paths:
            atoms = differences(real.visible.get(path), other.visible.get(path))
            self._votes[path, reason].append(_among(atoms, cards))
            self.pairs[path] = games
            if _among(atoms, names):
                self.reasons.setdefault(path, reason)

    def _sample(self, number: int, game: Any) -> Sighting:
        self.samples.append((number, seen := sighting(self.layout, game)))
        self.slots |= seen.slots
        self._learn([card for slot in seen.slots.values() for card in slot.cards])
        return seen

    def _learn(self, cards: list[Any]) -> Counter[Any]:
        keys = list(map(frozen, cards))
        self.examples |= zip(keys, cards, strict=True)
        return Counter(keys)


def _all_cards(seen: Sighting) -> Counter[Any]:
    return Counter(card for cards in seen.cards.values() for card in cards)


def _has(seen: Sighting, route: Route, cards: Counter[Any]) -> bool:
    return any(card in cards for card in seen.cards.get(route, ()))


def _among(atoms: list[Any], cards: set[Any]) -> bool:
    """Text counts if it tells of one, as a log does."""
    return bool(atoms) and all(
        type(atom) is not bool
        and (atom in cards or (type(atom) is str and any(str(card) in atom for card in cards)))
        for atom in atoms
    )


def _verb(move: Any) -> Any:
    """What sort of move it is, where that can be told."""
    verb = move[0] if type(move) is tuple and move else move
    return verb if type(verb) is str and verb.islower() and verb.isalpha() else None
