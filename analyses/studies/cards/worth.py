"""What being dealt a card does to the chance of winning.

The shuffle is a randomised experiment, so the slope of a seat's wins on the copies that it was dealt is the
effect of getting that card in place of another. Slopes are taken within each seat and then pooled. So a seat
with a larger hand or a better player cannot lend its cards a worth that they do not have.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from analyses.deck.subjects import Ids
from analyses.statistics.estimate import ALPHA, Estimate
from analyses.statistics.intervals import margin
from simulator.metrics import WHOLE_WIN, Rows, seat_wins


class Swap(NamedTuple):
    """Being dealt one of `cards` in place of one of the other cards in `among`."""

    cards: Ids
    among: Ids


class WorthTally:
    """Whole-number sums over deals, so the size of chunks cannot change a figure."""

    def __init__(self, swaps: Sequence[Swap], hand_sizes: Sequence[int], deck_size: int) -> None:
        self.games = 0
        self._places = {swap: place for place, swap in enumerate(dict.fromkeys(swaps))}
        self._seats = np.arange(len(hand_sizes))
        # How much a hand varies, as in any sample drawn without replacement.
        self._variety = sum(size * (deck_size - size) for size in hand_sizes) / (deck_size * (deck_size - 1))
        terms = 1 + len(hand_sizes)
        self._wins = np.zeros(len(hand_sizes), object)
        self._sums = np.zeros((len(self._places), terms), object)
        self._products = np.zeros((len(self._places), terms, terms), object)

    def add(self, rows: Rows) -> None:
        """Give it at most a few thousand games at a time."""
        wins = np.stack([seat_wins(rows, seat) for seat in self._seats.tolist()])
        self.games += wins.shape[1]
        self._wins += wins.sum(axis=1).astype(object)
        if not self._places:
            return
        hands = rows["dealt"].T[:, None, :] == self._seats[:, None] + 1  # card, seat, game
        held = {ids: hands[list(ids)].sum(axis=0) for ids in {ids for swap in self._places for ids in swap}}
        # A seat's copies beyond its due part of those among which they are dealt, scaled to whole numbers.
        surplus = np.stack(
            [len(among) * held[cards] - len(cards) * held[among] for cards, among in self._places]
        )
        terms = np.concatenate([(surplus * wins).sum(axis=1, keepdims=True), surplus], axis=1)
        self._sums += terms.sum(axis=2).astype(object)
        self._products += np.einsum("sig,sjg->sij", terms, terms).astype(object)

    @property
    def win_rate(self) -> float:
        """Of the average seat, in all games."""
        return self._wins.sum() / (WHOLE_WIN * self.games * len(self._seats))

    def effect(self, swap: Swap, alpha: float = ALPHA) -> Estimate | None:
        """As a share of all games. None if there is no other card to take its place."""
        copies, others = len(swap.cards), len(swap.among) - len(swap.cards)
        if not others:
            return None
        place, games = self._places[swap], self.games
        # Each seat's own win rate is taken out of its wins.
        slopes = np.array([games, *-self._wins], object)
        total, squares = slopes @ self._sums[place], slopes @ self._products[place] @ slopes
        scale = copies * others * self._variety
        value = total / (WHOLE_WIN * games * max(games - 1, 1)) / scale
        variance = (games * squares - total**2) / (WHOLE_WIN**2 * games**4 * max(games - 1, 1)) / scale**2
        step = min(len(swap.among) / scale, games)  # what one more win by a holder would add to the sum
        reach = margin(variance, max(step, 1), games, alpha)
        return Estimate(min(max(value, -1), 1), value - reach, value + reach).within(-1, 1)
