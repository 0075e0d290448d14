"""What a sheet says of its cards: their prices, and which are the plain money and the goal."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator

from simulator.cards import Cell, Deck

_PRICE = re.compile(r"\b(costs?|price|mana|co[uû]t|prix|kosten|preis|cost[eo]|precio|custo)\b")
_SUPPLY = re.compile(r"\b(piles?|supply|stock|id|tier|level|start\w*)\b")
_STAPLE = re.compile(r"\b(coins?|money|gold|income|points?|vps?|victory|score)\b")
_BARGAIN = 2  # times what any other of its sort gives for the price


class Sheet:
    def __init__(self, deck: Deck) -> None:
        rows = {card.name: card.fields for card in deck.cards}
        self.names, self.rows = list(rows), list(rows.values())
        named = "name" if "name" in deck.columns else deck.columns[0]
        columns = [one for one in deck.columns if one != named and not _is(_SUPPLY, one)]
        self.numbers = [
            one for one in columns if {type(cell) for cell in self._cells(one) if cell} <= {int, float}
        ]
        self.price = next(
            (one for one in self.numbers if _is(_PRICE, one) and len(set(self._cells(one))) > 1), ""
        )
        self.prices = tuple(self.amounts(self.price)) if self.price else ()
        self._effects = [one for one in columns if one != self.price and len(set(self._cells(one))) > 1]

    def _cells(self, column: str) -> list[Cell]:
        return [row[column] for row in self.rows]

    def amounts(self, column: str) -> list[float]:
        return [cell or 0 for cell in self._cells(column)]  # type: ignore[misc]

    def staples(self, starting: Collection[int]) -> set[int]:
        """The plain money and the goal: ladders of cards that do one thing, and more of it for more."""
        if not self.prices:
            return set()
        sparse = [one for one in self._effects if not all(self._cells(one))]
        # A column such as "type" sorts the cards. One of flavour text does not.
        sorting = [
            one
            for one in self._effects
            if one not in (*self.numbers, *sparse) and len(set(self._cells(one))) < 0.7 * len(self.rows)
        ]
        sorts: dict[tuple[tuple[str, ...], tuple[Cell, ...]], list[int]] = defaultdict(list)
        for kind, row in enumerate(self.rows):
            does = [one for one in sparse if row[one]] if sparse else self._effects
            numbers = tuple(one for one in does if one in self.numbers)
            texts = tuple(row[one] for one in sorting) or tuple(
                one for one in does if one not in self.numbers
            )
            sorts[numbers, texts].append(kind)
        return {
            kind
            for (does, texts), kinds in sorts.items()
            if len(does) == 1
            and (set(kinds) & set(starting) or _is(_STAPLE, " ".join(map(str, does + texts))))
            for kind in self._ladder(kinds, self.amounts(does[0]))
        }

    def _ladder(self, kinds: list[int], gives: list[float]) -> Iterator[int]:
        """Without those that are out of line: that give more for no more, or less for no less."""
        price = self.prices

        def clashes(one: int) -> int:
            apart = [(price[one] - price[other], gives[one] - gives[other]) for other in kinds]
            return sum(dearer * better <= 0 and (dearer, better) != (0, 0) for dearer, better in apart)

        while most := max(map(clashes, kinds), default=0):
            kinds = [kind for kind in kinds if clashes(kind) < most]
        for kind in kinds:
            rates = [gives[other] / price[other] for other in kinds if other != kind and price[other] > 0]
            if not rates[1:] or price[kind] <= 0 or gives[kind] / price[kind] <= _BARGAIN * max(rates):
                yield kind


def _is(sort: re.Pattern[str], column: str) -> bool:
    return bool(sort.search(column.lower().replace("_", " ")))
