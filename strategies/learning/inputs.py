"""A value as the network's inputs, each a name and a weight. Like things share some of them."""

import math
import re
from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import Any

from simulator.games.own.engine import Engine
from strategies.learning.fields import Field, comparison, verb_of

Named = Iterator[tuple[str, float]]

_BINS = 12
_IDENTITIES = 128  # a whole number in a range this narrow may be a card
_MOST_PARTS = 16
_WORDS = re.compile(r"\d+|[^\W\d_]+|[^\w\s]")


class Inputs:
    def __init__(self, engine: Engine, ranges: Mapping[str, tuple[float, float]] | None) -> None:
        """Without `ranges`, it notes those of the numbers that it meets."""
        self.ranges, self._noting, self._players = dict(ranges or {}), ranges is None, engine.players
        self._cards = {card.name: card.fields for card in engine.deck.cards}

    def of_field(self, field: Field, value: Any, seat: int) -> Named:
        name = field.name
        if field.usual == repr(value):  # so that an option which changes nothing changes no learner
            return
        if field.form == "tensor":
            yield f"{name} {value[0]}", math.asinh(value[1]) if math.isfinite(value[1]) else 0.0
            return
        if field.form == "counted":
            if value[0] is not None:
                yield f"{name} {_symbol(value[0])}", math.sqrt(value[1]) / 2
                yield f"{name} {_symbol(value[0])} #{min(value[1], 6)}", 0.5
                yield f"{name} #{min(value[1], 6)}", 0.25
            return
        if field.form in ("compared", "onto"):
            alike, higher = comparison(*value)
            yield f"{name} {alike} {higher and higher > 0}", 0.5
            if higher is not None:
                yield from ((each, size / 4) for each, size in self._number(name, f" {alike}", higher))
                if field.form == "onto":
                    yield from (
                        (each, size / 2) for each, size in self._number(f"{name} gap", "", abs(higher))
                    )
            return
        place = ""
        if field.form == "cell" and value is None:
            return
        if field.form in ("order", "items", "frozen-items", "cell"):
            place, value = f" {_symbol(value[0])}", value[1]
        if field.marks:
            if type(value) is int and 0 <= value < self._players:
                yield f"{name}{place} seat+{(value - seat) % self._players}", 1.0
            else:
                yield f"{name}{place}={_symbol(value)} for {seat}", 1.0
        if value is not None or field.form != "pointed":
            yield from self._value(name, place, value, field.form not in ("size", "lead", "feature"))

    def of_move(self, parts: tuple[Any, ...], seat: int) -> Named:
        verb = f"move {verb_of(parts)}"
        yield f"move {_symbol(parts)}", 1.0
        if len(parts) > 1:
            yield verb, 1.0
        for place, part in enumerate(parts[:_MOST_PARTS]):
            if place or verb.startswith("move /"):
                inputs = self._value(f"{verb}.{place}", "", part, True)
                yield from ((name, weight / 2) for name, weight in inputs)
            if type(part) is int and 0 <= part < self._players and self._players > 1:
                yield f"{verb}.{place} seat+{(part - seat) % self._players}", 0.5
        numbers = [
            (place, part) for place, part in enumerate(parts[:4]) if type(part) is int and abs(part) < 1e18
        ]
        if numbers[1:]:
            yield from self._number(f"{verb} total", "", sum(part for _, part in numbers))
        for (one, first), (other, second) in combinations(numbers, 2):
            yield from self._number(f"{verb}.{one}-{other}", "", first - second)

    def _value(self, name: str, place: str, value: Any, may_be_card: bool) -> Named:
        if isinstance(value, int | float) and abs(value) < 1e18:
            yield from self._number(name, place, value)
            low, high = self.ranges.get(name, (0, 0))
            if may_be_card and value == int(value) and _BINS < high - low <= _IDENTITIES:
                yield f"{name}{place}={int(value)}", 0.5
            return
        if not isinstance(value, tuple) or len(value) <= _MOST_PARTS:
            yield f"{name}{place}={_symbol(value)}", 1.0
        if isinstance(value, tuple):
            for at, part in enumerate(value[:_MOST_PARTS]):
                inputs = self._value(f"{name}.{at}", place, part, False)
                yield from ((each, weight / math.sqrt(len(value))) for each, weight in inputs)
        elif isinstance(value, str):
            yield from self._text(name, place, value)

    def _text(self, name: str, place: str, text: str) -> Named:
        """Such as "Scribe", "buy Scribe", "10H" or "QH"."""
        words = list(text) if len(text) == 2 and not text.islower() else _WORDS.findall(text)
        card = self._cards.get(text) or self._cards.get(text.partition(" ")[2], {})
        if len(words) > 1 and text not in self._cards:
            for at, word in enumerate(words[:4]):
                if word.isdecimal():
                    yield from self._number(f"{name} word {at}", place, float(word[:9]))
                else:
                    yield f"{name}{place} has {word}", 0.5
        for column, cell in list(card.items())[:_MOST_PARTS]:
            if isinstance(cell, str):
                if cell not in text:
                    yield f"{name}{place} {column}={cell}", 0.5
            elif cell:
                low, high = self._range(f"column {column}", cell)
                yield f"{name}{place} {column}", cell / max(-low, high, abs(cell))

    def _number(self, name: str, place: str, number: float) -> Named:
        """Its size, and its share of the two nearest marks on a ruler, so that its effect can bend."""
        low, high = self._range(name, number)
        span = high - low or 1.0
        step = max(span / _BINS, 1.0) if low == int(low) and high == int(high) else span / _BINS
        at = min(max((number - low) / step, -_BINS), 3 * _BINS)
        if (low, high) != (0, 1):
            yield f"{name}{place}", min(max(2 * (number - low) / span - 1, -9), 9)
        yield f"{name}{place} #{math.floor(at)}", 1 - at % 1
        if at % 1:
            yield f"{name}{place} #{math.floor(at) + 1}", at % 1

    def _range(self, name: str, number: float) -> tuple[float, float]:
        if self._noting:
            low, high = self.ranges.get(name, (number, number))
            self.ranges[name] = float(min(low, number)), float(max(high, number))
        return self.ranges.get(name, (0.0, float(_BINS)))


def _symbol(value: Any) -> str:
    return f"({' '.join(map(_symbol, value))})" if isinstance(value, tuple) else str(value)
