"""What a table of learners came to: their policies, how they use them, and how well they play."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal

import numpy as np

from simulator.fingerprints import fingerprint
from simulator.games.own.chance import scrambled

if TYPE_CHECKING:
    from strategies.learning.policy import Policy

# A policy alone, a search that it guides, or a search by random games.
Manner = Literal["policy", "guided", "search"]

SURE = 2.6  # standard errors. One table in 200 that is level with its rival is taken to be behind
# What a challenger may gain, as a part of all that there is to gain. Where the right play is a mix, a reply
# that has learnt one table's habits gains on any person too. docs/performance.md has what they do gain.
MARGIN, BLUFFING_MARGIN = 0.2, 0.4
STALLING = 0.5  # of games


@dataclass(frozen=True)
class Score:
    """A bot's share of the wins, where a draw is shared. Partners score by doing better on the same deal."""

    mean: float
    error: float
    deals: int
    even: float

    @classmethod
    def of(cls, scores: np.ndarray, even: float) -> "Score":
        """One more deal is taken to go either way, so that a few that agree prove little."""
        squares = float(scores.var()) * len(scores) + even * (1 - even)
        return cls(float(scores.mean()), math.sqrt(squares) / len(scores), len(scores), even)

    @property
    def lead(self) -> float:
        """In standard errors."""
        return self.lead_beyond(0)

    def lead_beyond(self, margin: float) -> float:
        """Over an even share and that part of the rest."""
        return (self.mean - self.even - margin * (1 - self.even)) / self.error


@dataclass(frozen=True)
class Competence:
    against_random: Score
    against_search: Score | None  # None where no search can play without peeking
    challenger: Score
    margin: float
    stalls: float  # the share of their games that did not end
    partners: bool  # or one player: there is no rival to beat

    @property
    def shortfall(self) -> str:
        """Empty if they are good enough."""
        if self.against_random.lead < -SURE:
            return "random"
        if self.against_search and self.against_search.lead < -SURE:
            return "search"
        if self.challenger.lead_beyond(self.margin) > SURE:
            return "challenger"
        return "stalls" if self.stalls > STALLING else ""


@dataclass(frozen=True, eq=False)
class Learnt:
    policies: tuple["Policy", ...]
    manner: Manner = "policy"
    competence: Competence | None = None  # None for bots that began from others which were judged
    rounds: int = 0  # of further learning, after they fell short

    @cached_property
    def digest(self) -> str:
        return fingerprint(self.manner, [policy.digest for policy in self.policies])

    @property
    def learners(self) -> int:
        """How many different players the games are shared among."""
        return 1 if self.manner == "search" else len(self.policies)


def learner_of(number: int, learners: int) -> int:
    """Each has one game in every `learners`, in an order that keeps step with no cycle of seats or roles."""
    return (number + scrambled(number // learners)) % learners
