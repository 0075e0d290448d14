"""Every game that a search may try. A point gives, for each knob, the place of its value."""

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import permutations, product, zip_longest

from analyses.studies.tune.knobs import Knob

Point = tuple[int, ...]
Move = Mapping[int, int]  # knob -> place

_PROBES = 6  # the most values of one knob that are tried alone
_PROBE_CARDS = 3
_INHERITED = 0.75


@dataclass(frozen=True)
class Space:
    knobs: Sequence[Knob]
    # A knob that is idle unless a switch is on -> those switches. Left out if a fixed switch is on.
    needs: Mapping[int, Sequence[int]] = field(default_factory=dict)
    alike: Sequence[Sequence[int]] = ()  # knobs that are also turned together: the hands of equal players

    @property
    def start(self) -> Point:
        return tuple(knob.start for knob in self.knobs)

    @property
    def letters(self) -> list[int]:
        return [at for at, knob in enumerate(self.knobs) if knob.kind == "letter"]

    def size(self, point: Point) -> float:
        return round(sum(knob.size(place) for knob, place in zip(self.knobs, point, strict=True)), 6)

    def moved(self, point: Point, move: Move) -> Point:
        """A move switches on what it needs. Knobs that are left idle go back to their start."""
        places = [move.get(at, place) for at, place in enumerate(point)]

        def idle(at: int) -> bool:
            return not any(self.knobs[need].values[places[need]] for need in self.needs[at])

        for at, switches in self.needs.items():
            if idle(at) and at in move and (free := [need for need in switches if need not in move]):
                places[free[0]] = self.knobs[free[0]].values.index(True)
            if idle(at):
                places[at] = self.knobs[at].start
        return tuple(places)

    def everything(self, most: int) -> list[Point] | None:
        """Every point, the smallest change first, unless there are more than `most`."""
        if math.prod(len(knob.values) for knob in self.knobs) > 20 * most:
            return None
        points = {
            self.moved(places, {}): None
            for places in product(*(range(len(knob.values)) for knob in self.knobs))
            if not sum(self.knobs[at].offsets[places[at]] for at in self.letters)
        }
        return sorted(points, key=self.size) if len(points) <= most else None

    def probes(self) -> list[Point]:
        """Single changes, a few for each knob. Any first part of the list is spread over the knobs."""
        rows = [
            [dict.fromkeys(ats, place) for place in _ladder(self.knobs[ats[0]])] for ats in self._turned()
        ]
        moves = [move for rung in zip_longest(*rows, *self._letter_probes()) for move in rung if move]
        return [self.moved(self.start, move) for move in moves]

    def moves(self, point: Point) -> Iterator[Move]:
        """One knob set anew, a card or two relettered, cards moved between hands, or all hands resized."""
        for ats in self._turned():
            yield from (dict.fromkeys(ats, place) for place in range(len(self.knobs[ats[0]].values)))
        hands = [at for at, knob in enumerate(self.knobs) if knob.kind == "hand"]
        for giver, taker in (*permutations(self.letters, 2), *permutations(hands, 2)):
            for cards in (1, 2):
                if point[giver] >= cards and point[taker] + cards < len(self.knobs[taker].values):
                    yield {giver: point[giver] - cards, taker: point[taker] + cards}
        for cards in (-4, -2, -1, 1, 2, 4) if hands else ():
            if all(0 <= point[at] + cards < len(self.knobs[at].values) for at in hands):
                yield {at: point[at] + cards for at in hands}

    def crossed(self, one: Point, other: Point, chance: random.Random) -> Point:
        """Most changes of both and one at random, so that those which only work together can meet."""
        move = {}
        for at, knob in enumerate(self.knobs):
            if knob.kind != "letter":
                changed = [point[at] for point in (one, other) if point[at] != knob.start]
                move[at] = chance.choice(changed) if changed and chance.random() < _INHERITED else knob.start
        for at in chance.sample(sorted(move), min(len(move), 1)):
            move[at] = chance.randrange(len(self.knobs[at].values))
        return self.moved(one, {at: place for at, place in move.items() if place != one[at]})

    def without_each(self, point: Point) -> list[Point]:
        """`point` less one of its changes. The letters count as one."""
        return [self.moved(point, {at: self.start[at] for at in ats}) for ats in self._changes(point)]

    def _changes(self, point: Point) -> list[Sequence[int]]:
        start = self.start
        return [ats for ats in (*self._turned(), self.letters) if any(point[at] != start[at] for at in ats)]

    def simpler(self, point: Point) -> list[Point]:
        """Each change of `point` alone, left out, or eased by a notch."""
        start, without = self.start, self.without_each(point)
        alone = [self.moved(start, {at: point[at] for at in ats}) for ats in self._changes(point)]
        eased = [
            self.moved(point, {at: point[at] + (1 if point[at] < start[at] else -1)})
            for at, knob in enumerate(self.knobs)
            if knob.offsets and knob.kind != "letter" and point[at] != start[at]
        ]
        return [other for other in dict.fromkeys(alone + without + eased) if other not in (start, point)]

    def _turned(self) -> list[Sequence[int]]:
        return [*self.alike, *([at] for at, knob in enumerate(self.knobs) if knob.kind != "letter")]

    def _letter_probes(self) -> Iterator[list[Move]]:
        """Each letter gives cards to the commonest. One card's effect is lost in the noise, so other
        probes move cards within random pairs of letters, and tell the forecast about all of them at once."""
        start, letters = self.start, self.letters
        bank = max(letters, key=start.__getitem__, default=0)
        chance = random.Random(0)

        def given(giver: int, taker: int, kept: int = 0) -> Move:
            cards = min(start[giver] - kept, _PROBE_CARDS)
            return {giver: start[giver] - cards, taker: start[taker] + cards}

        def scramble() -> Move:
            order = sorted(letters, key=lambda at: chance.random())
            pairs = zip(order[::2], order[1::2], strict=False)
            return {
                at: place for pair in pairs for at, place in given(*pair, start[pair[0]] // 2 or 1).items()
            }

        for at in letters:
            if at != bank:
                yield [given(at, bank), scramble(), scramble()]


def _ladder(knob: Knob) -> list[int]:
    """Places spread evenly from one end to the other, the nearest to the start first."""
    others = [place for place in range(len(knob.values)) if place != knob.start]
    if knob.offsets and len(others) > _PROBES:
        others = [others[round(rung * (len(others) - 1) / (_PROBES - 1))] for rung in range(_PROBES)]
    return sorted(others, key=knob.size)
