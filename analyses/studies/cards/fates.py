"""What becomes of cards: how often they are left in a hand, and how often they take effect."""

from collections.abc import Sequence

import numpy as np

from analyses.deck.subjects import Subject
from analyses.statistics.estimate import Estimate
from analyses.statistics.intervals import proportion, share_interval
from simulator.metrics import Rows


class FateTally:
    def __init__(self, subjects: Sequence[Subject]) -> None:
        self.games = 0
        self._places = {subject: place for place, subject in enumerate(subjects)}
        self._fired = np.zeros(len(subjects), np.int64)
        self._sums = np.zeros((len(subjects), 2), np.int64)  # of copies stranded, and copies dealt
        self._products = np.zeros((len(subjects), 2, 2), np.int64)

    def add(self, rows: Rows) -> None:
        dealt = rows["dealt"].T != 0
        fates, fired = np.stack([dealt & (rows["stranded"].T != 0), dealt], axis=1), rows["fired"].T != 0
        self.games += dealt.shape[1]
        for subject, place in self._places.items():
            counts = fates[list(subject.cards)].sum(axis=0)
            self._sums[place] += counts.sum(axis=1)
            self._products[place] += counts @ counts.T
            self._fired[place] += fired[list(subject.cards)].any(axis=0).sum()

    def stranded(self, subject: Subject) -> Estimate | None:
        """Of the copies dealt, the share in somebody's hand at the end. None if none was dealt."""
        place = self._places[subject]
        (stranded, dealt), products = self._sums[place].tolist(), self._products[place].astype(object)
        if not dealt:
            return None
        # Copies in one game share its luck, so the deal is the unit.
        slopes, games = np.array([dealt, -stranded], object), dealt**2 / products[1, 1]
        variance = slopes @ products @ slopes / dealt**4 * games / max(games - 1, 1)
        return share_interval(stranded / dealt, variance, games)

    def fired(self, subject: Subject) -> Estimate:
        """The share of games in which some copy's picture or bonus took effect."""
        return proportion(int(self._fired[self._places[subject]]), self.games)
