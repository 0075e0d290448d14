"""Watches one arm's games, and says what each of some subjects does."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from analyses.deck.subjects import Subject, dealable, faces
from analyses.evaluation.verdicts import MATTERS, Verdict, verdict_on
from analyses.statistics.estimate import ALPHA, Estimate
from analyses.studies.cards.fates import FateTally
from analyses.studies.cards.worth import Swap, WorthTally
from simulator.games.game import Setup
from simulator.metrics import Rows

NOTICEABLE = 0.2  # of the average seat's chance: 5 points, when four players finish every game
_BLOCK_CELLS = 500_000  # games times seats times subjects held at once, whatever the deck


@dataclass(frozen=True)
class CardFinding:
    """A letter or bonus card is judged by its `effect`, and a picture by what it adds to its letter."""

    subject: Subject
    effect: Estimate | None  # on the chance of winning, of being dealt it in place of another card
    beyond_letter: Estimate | None  # for a picture: in place of another card of the same letter
    verdict: Verdict | None  # corrected for the number of subjects; None if it has nothing to be set beside
    stranded: Estimate | None
    fired: Estimate | None  # None for a letter

    @property
    def direction(self) -> int:
        """1 if it surely helps whoever is dealt it, -1 if it surely hurts, else 0."""
        return self.verdict.direction if self.verdict else 0

    @property
    def size(self) -> float:
        return self.verdict.size if self.verdict else 0.0

    @property
    def matters(self) -> bool:
        return self.verdict is not None and self.verdict.label == MATTERS

    def as_json(self) -> dict[str, Any]:
        subject, verdict = self.subject, self.verdict
        figures = {
            "effect": self.effect,
            "beyond-letter": self.beyond_letter,
            "corrected": verdict and verdict.effect,
            "stranded": self.stranded,
            "fired": self.fired,
        }
        return {
            "kind": subject.kind,
            "name": subject.name,
            "letter": subject.letter,
            "copies": len(subject.cards),
            "verdict": verdict and verdict.label,
            "direction": self.direction,
            **{name: figure and figure.as_json() for name, figure in figures.items()},
        }


class Examination:
    def __init__(self, setup: Setup, subjects: Sequence[Subject]) -> None:
        self._subjects, self._deck = subjects, dealable(setup.deck)
        self._letters = {face.letter: face.cards for face in faces(setup.deck)}
        swaps = [swap for subject in subjects for swap in (self._any_card(subject), self._judged(subject))]
        self._worth, self._fates = WorthTally(swaps, setup.hand_sizes, len(self._deck)), FateTally(subjects)
        self._block = min(_BLOCK_CELLS // (setup.players * max(len(swaps), len(self._deck))), 2000)

    def add(self, rows: Rows) -> None:
        for start in range(0, len(rows["winners"]), self._block):
            block = {name: column[start : start + self._block] for name, column in rows.items()}
            self._worth.add(block)
            self._fates.add(block)

    @property
    def win_rate(self) -> float:
        return self._worth.win_rate

    @property
    def threshold(self) -> float:
        """The smallest effect that players would notice."""
        return NOTICEABLE * self.win_rate

    def findings(self, comparisons: int) -> list[CardFinding]:
        """Verdicts allow for being among `comparisons`."""
        return [self._finding(subject, ALPHA / comparisons) for subject in self._subjects]

    def _finding(self, subject: Subject, alpha: float) -> CardFinding:
        judged = self._judged(subject)
        sure = self._worth.effect(judged, alpha) if self.win_rate else None
        return CardFinding(
            subject,
            self._worth.effect(self._any_card(subject)),
            self._worth.effect(judged) if subject.kind == "picture" else None,
            verdict_on("fairness", subject.name, sure, self.threshold, sure.sign) if sure else None,
            self._fates.stranded(subject),
            None if subject.kind == "letter" else self._fates.fired(subject),
        )

    def _any_card(self, subject: Subject) -> Swap:
        return Swap(subject.cards, self._deck)

    def _judged(self, subject: Subject) -> Swap:
        return Swap(subject.cards, self._letters[subject.letter] if subject.kind == "picture" else self._deck)
