"""Imagines a game that has `hidden` and no `redeal`. What a player cannot see never shapes the result.

Hidden places between which cards pass are one pool. If all can tell which cards a pool holds, they are
sorted, shuffled and dealt again. If not, as when the rest of the deck is put away, they are dealt from the
whole deck less the cards in sight. Any other secret comes from a new set-up if play never changes it, and
else from a like moment of a random game.
"""

import copy
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any

import numpy as np

from simulator.games.own.copying import Snapshot
from simulator.games.own.hidden.slots import Slot
from simulator.games.own.hidden.values import Route, frozen, refill
from simulator.games.own.hidden.watching import SecretWatcher, SetUp, Sighting, random_steps, sighting
from simulator.games.own.mistakes import REDEAL, Mistake

_BLANKS = (None, 0, -1, "")  # where no card lies
_GAMES, _MOMENTS, _MOMENTS_A_GAME = 600, 2400, 40
_EXPECTED = 8  # sightings, before none at all is no accident
_FEWEST_GAMES = 12  # that a secret is drawn from
_MOST_VIEWS, _TRIES = 40, 400  # for a new set-up to look like this one


@dataclass(eq=False)
class Pool:
    routes: list[Route]
    shuffled: Counter[Any]  # the deck, if it was seen to be shuffled
    deck: Counter[Any]  # the most of each card that it was seen to have
    piled: set[Any]  # the cards seen in its piles
    unknown_to: set[int | None] = field(
        default_factory=set
    )  # seats whose choices change it unseen; None: chance
    barred: dict[Route, set[Any]] = field(default_factory=dict)  # cards that never reach a pile


@dataclass
class SampledMoment:
    number: int  # of its game
    seen: dict[Any, Any]  # frozen, by path and by route
    values: dict[Route, list[Any]]


class Redealer:
    def __init__(self, watch: SecretWatcher, set_up: SetUp) -> None:
        self._watch, self._set_up, self._layout = watch, set_up, watch.layout
        self._pools = {route: pool for pool in _pools(watch) for route in pool.routes}
        self._set_anew = {route for route, pool in self._pools.items() if self._is_set_anew(pool)}
        self._holders: dict[Pool, list[str]] = {}
        for route, pool in self._pools.items():
            whole = [self._pools.get(other) for other in watch.dealt_with[route]]
            counted = any(
                each and each is not pool and not each.unknown_to and self._is_dealt(each, None)
                for each in whole
            )
            if counted and not self._is_dealt(pool, None):
                raise Mistake(
                    f"`{watch.slots[route].path}` is worked out from hidden cards, so it would not match "
                    f"them once they are imagined. Work it out in a method when it is wanted. Or: {REDEAL}"
                )

    def _is_set_anew(self, pool: Pool) -> bool:
        watch, routes = self._watch, set(pool.routes)
        if routes & watch.changing:
            return False
        related = {other for route in routes for other in watch.dealt_with[route]}
        owners = {
            (watch.slots[each].private, watch.slots[each].seat) for each in related & watch.slots.keys()
        }
        if (len(routes) == 1 and related <= routes) or (len(owners) == 1 and related <= watch.slots.keys()):
            return True
        alone = related & watch.slots.keys() <= routes
        if alone and len(routes) > 1 and (pool.shuffled or not pool.unknown_to):
            return False  # dealing them again is quicker
        clues = self._clues(routes, 0)
        return len({tuple(map(each.seen.get, clues)) for each in self._moments}) <= _MOST_VIEWS

    def _clues(self, routes: set[Route], seat: int) -> list[Any]:
        """What a seat sees that is set up by the same chance as these, and then stays as it is."""
        related = {other for route in routes for other in self._watch.dealt_with[route]}
        slots = self._watch.slots
        seen = [each for each in related if each not in slots or slots[each].seen_by(seat)]
        return [each for each in seen if each not in self._changing] if seen else []

    def _is_dealt(self, pool: Pool, seat: int | None) -> bool:
        """Whether its secrets are cards."""
        if pool.routes[0] in self._set_anew:
            return False
        several = len(pool.routes) > 1
        if pool.unknown_to <= {seat} - {None}:
            return several or self._watch.slots[pool.routes[0]].pile
        return bool(pool.shuffled) or (several and max(pool.deck.values(), default=0) == 1)

    def imaginer(self, game: Any, seat: int) -> Callable[[Random], Any]:
        slots = self._layout.slots(game)
        groups: dict[Any, list[Slot]] = defaultdict(list)
        for slot in slots:
            pool = self._pools.get(slot.route)
            if slot.seen_by(seat):
                continue
            if pool and self._is_dealt(pool, seat):
                groups[pool, self._is_apart(slot, pool, seat)].append(slot)
            else:
                groups["anew" if slot.route in self._set_anew else "remembered"].append(slot)
        anew, remembered = groups.pop("anew", []), groups.pop("remembered", [])
        guessed = anew or remembered or any(pool.unknown_to - {seat} for pool, _ in groups)
        seen = _seen(sighting(self._layout, game), seat) if guessed else {}
        deals = [self._deal(pool, places, seat, seen) for (pool, _), places in groups.items()]
        thaw = Snapshot((game, [deal.cards for deal in deals])).copy
        moments = self._like(remembered, seen) if remembered else []
        clues = {clue: seen.get(clue) for clue in self._clues({slot.route for slot in anew}, seat)}

        def imagine(rng: Random) -> Any:
            twin, pools = thaw()
            for deal, cards in zip(deals, pools, strict=True):
                deal.into(twin, cards, rng)
            if anew:
                self._fill(twin, anew, self._opening(clues, rng), rng)
            if remembered:
                self._fill(
                    twin, remembered, self._moments[rng.choice(moments)].values if moments else {}, rng
                )
            return twin

        return imagine

    def _is_apart(self, slot: Slot, pool: Pool, seat: int) -> bool:
        """A player's own pile, whose cards leave it only through their own hand."""
        watch = self._watch
        own = slot.seat == seat and not pool.unknown_to
        return own and all(watch.slots[other].seat == seat for other in watch.links[slot.route])

    def _deal(self, pool: Pool, slots: list[Slot], seat: int, seen: Mapping[Any, Any]) -> "_Deal":
        places, found = [], []
        for slot in sorted(slots, key=lambda slot: -len(pool.barred.get(slot.route, ()))):
            blanks = {}
            for at, (key, card) in enumerate(zip(frozen(cards := slot.cards), cards, strict=True)):
                lies_apart = not slot.pile and pool.piled and key not in pool.piled
                if key in _BLANKS and key not in pool.shuffled and (pool.shuffled or lies_apart):
                    blanks[at] = card
                else:
                    found.append((key, card))
            places.append((slot.route, slot.pile, len(cards), blanks, pool.barred.get(slot.route)))
        if known := not pool.unknown_to - {seat}:
            found.sort(key=lambda each: repr(each[0]))
        else:
            left = pool.deck.copy()
            for name in [*pool.routes, *self._holders_of(pool)]:
                left.subtract(_cards_in(seen.get(name, ()), pool.deck))
            keys = sorted(left.elements(), key=repr)
            while len(keys) < len(found):
                keys += sorted(pool.deck.elements(), key=repr)
            found = [(key, self._watch.examples[key]) for key in keys]
        return _Deal(places, [key for key, _ in found], [card for _, card in found], not known)

    def _holders_of(self, pool: Pool) -> list[str]:
        """The visible attributes that hold its cards: with them, no card is ever there too often."""
        if pool not in self._holders:
            samples = [seen for _, seen in self._watch.samples]
            held = [
                Counter(card for r in pool.routes for card in each.cards.get(r, ()) if card in pool.deck)
                for each in samples
            ]
            found = {
                path: [Counter(_cards_in(each.visible.get(path, ()), pool.deck)) for each in samples]
                for path in {path: None for each in samples for path in each.visible}
                if len({each.visible.get(path) for each in samples}) > 1 and path not in ("player", "scores")
            }
            holders: list[str] = []
            for path in sorted(found, key=lambda path: -sum(map(Counter.total, found[path]))):
                more = [one + other for one, other in zip(held, found[path], strict=True)]
                if all(each <= pool.deck for each in more):
                    held, holders = more, [*holders, path]
            self._holders[pool] = holders
        return self._holders[pool]

    def _opening(self, clues: Mapping[Any, Any], rng: Random) -> dict[Route, list[Any]]:
        """The secrets of a new game that looks like this one."""
        for _ in range(_TRIES):
            game = self._set_up(0, rng)
            if not clues or clues.items() <= _seen(sighting(self._layout, game)).items():
                break
        return {slot.route: slot.cards for slot in self._layout.slots(game)}

    def _like(self, slots: Sequence[Slot], seen: Mapping[Any, Any]) -> list[int]:
        """Narrows the moments by each thing in sight that rules a common value out, as a phase may."""
        rows, numbers = np.arange(len(self._moments)), self._columns[None][1]
        secrets = [self._columns[slot.route][1] for slot in slots if slot.route in self._columns]
        for clue, (codes, column) in self._columns.items():
            if clue not in seen:
                continue
            alike = rows[column[rows] == codes.get(seen[clue], -1)]
            if not _FEWEST_GAMES <= len(alike) < len(rows):
                continue
            games = np.count_nonzero(np.bincount(numbers[alike]))
            for secret in secrets if games >= _FEWEST_GAMES else ():
                absent = np.bincount(secret[rows])
                absent[secret[alike]] = 0
                if games * absent[absent >= _EXPECTED].sum() >= _EXPECTED * len(rows):
                    rows = alike
                    break
        return rows.tolist()

    def _fill(self, game: Any, slots: Sequence[Slot], drawn: Mapping[Route, list[Any]], rng: Random) -> None:
        for slot in slots:
            cards, size = drawn.get(slot.route, []), len(slot.value) if slot.pile else 1
            if len(cards) != size:  # everybody sees how large a pile is
                if size and not self._by_path[slot.path]:
                    raise Mistake(
                        f"Random games never fill `{slot.path}`, so it cannot be imagined. {REDEAL}"
                    )
                cards = [rng.choice(self._by_path[slot.path]) for _ in range(size)]
            refill(game, slot.route, copy.deepcopy(cards), slot.pile)

    @cached_property
    def _moments(self) -> list[SampledMoment]:
        moments: list[SampledMoment] = []
        for number in range(_GAMES):
            found, rng = [], Random(number)
            for step, (game, _, _) in enumerate(random_steps(self._set_up, number)):
                if game.winners is None and rng.random() * step < _MOMENTS_A_GAME / 4:
                    seen = sighting(self._layout, game)
                    values = copy.deepcopy(
                        {route: slot.cards for route, slot in seen.slots.items()}, {id(game): None}
                    )
                    found.append(SampledMoment(number, _seen(seen), values))
            moments += found
            if len(moments) > _MOMENTS:
                break
        return moments

    @cached_property
    def _columns(self) -> dict[Any, tuple[dict[Any, int], np.ndarray]]:
        """For each path or route that varies, the plainest first: a code for each value, and the moments'.

        Under None are their games.
        """
        columns = {}
        for name in {None: None} | {name: None for each in self._moments for name in each.seen}:
            codes: dict[Any, int] = {}
            values = (each.number if name is None else each.seen.get(name) for each in self._moments)
            column = np.array([codes.setdefault(value, len(codes)) for value in values], int)
            if name is None or len(codes) > 1:
                columns[name] = codes, column
        return dict(sorted(columns.items(), key=lambda each: len(each[1][0])))

    @cached_property
    def _changing(self) -> set[Any]:
        pairs = [
            pair
            for pair in zip(self._moments, self._moments[1:], strict=False)
            if pair[0].number == pair[1].number
        ]
        return {name for one, then in pairs for name in then.seen if one.seen.get(name) != then.seen[name]}

    @cached_property
    def _by_path(self) -> dict[str, list[Any]]:
        found: dict[str, list[Any]] = defaultdict(list)
        for moment in self._moments:
            for route, cards in moment.values.items():
                if slot := self._watch.slots.get(route):
                    found[slot.path] += cards
        return found


@dataclass
class _Deal:
    # Each place's route, whether it is a pile, its size, its blanks by index, and the cards barred from it.
    places: list[tuple[Route, bool, int, dict[int, Any], set[Any] | None]]
    keys: list[Any]
    cards: list[Any]
    borrowed: bool  # the cards are examples, and one may stand for several

    def into(self, game: Any, cards: list[Any], rng: Random) -> None:
        rng.shuffle(order := list(range(len(cards))))
        for route, pile, size, blanks, barred in self.places:
            wanted = size - len(blanks)
            if barred:
                order.sort(key=lambda at: self.keys[at] in barred)
            dealt, order = [cards[at] for at in order[:wanted]], order[wanted:]
            if barred:
                rng.shuffle(order)
            if self.borrowed:
                dealt = list(map(copy.copy, dealt))
            for at, blank in blanks.items():
                dealt.insert(at, blank)
            refill(game, route, dealt, pile)


def _pools(watch: SecretWatcher) -> Iterator[Pool]:
    left = dict.fromkeys(watch.slots)
    while left:
        routes = [next(iter(left))]
        for route in routes:
            routes += [other for other in left if other in watch.links[route] and other not in routes]
        left = {route: None for route in left if route not in routes}
        pool = Pool(routes, Counter(), Counter(), set())
        for route in routes:
            pool.shuffled |= watch.shuffled[route]
        for gains, chooser in watch.unexplained:
            whole: Counter[Any] = Counter()
            for route in routes:
                whole.update(gains.get(route, ()))
            if any(whole.values()):
                pool.unknown_to.add(chooser)
        _count_cards(watch, pool)
        yield pool


def _count_cards(watch: SecretWatcher, pool: Pool) -> None:
    """Fills in its deck, and bars a card from a face-down pile in which it would surely have been seen."""
    piles = [route for route in pool.routes if watch.slots[route].pile]
    held: dict[Route, set[Any]] = defaultdict(set)
    shares: dict[tuple[Route, Any], dict[int, float]] = defaultdict(dict)  # by game
    for number, seen in watch.samples:
        cards = Counter(card for route in pool.routes for card in seen.cards.get(route, ()))
        pool.deck |= cards
        for route in piles:
            held[route].update(pile := seen.cards.get(route, ()))
            for card, copies in cards.items() if pile and not watch.slots[route].private else ():
                shares[route, card][number] = min(copies * len(pile) / cards.total(), 1)
    pool.piled = set().union(*held.values())
    for (route, card), share in shares.items():
        foreign = card not in watch.shuffled[route] and held[route] <= watch.shuffled[route].keys()
        if card not in held[route] and (foreign or sum(share.values()) >= _EXPECTED):
            pool.barred.setdefault(route, set()).add(card)
    pool.deck = (
        Counter({c: n for c, n in pool.deck.items() if c not in _BLANKS or c in pool.piled}) | pool.shuffled
    )


def _seen(seen: Sighting, seat: int | None = None) -> dict[Any, Any]:
    """By path and by route. Without a seat, all of it."""
    own = {
        route: cards for route, cards in seen.cards.items() if seat is None or seen.slots[route].seen_by(seat)
    }
    return {**seen.visible, **own}


def _cards_in(value: Any, deck: Mapping[Any, int]) -> Iterator[Any]:
    if value in deck:
        yield value
    elif type(value) is tuple:
        for part in value:
            yield from _cards_in(part, deck)
