"""The one way to search: rounds of many candidates on a few games, then heats of the best on more.

Each step follows from the games before it, so a search that is run again asks for the same games.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Generic, TypeVar

Candidate = TypeVar("Candidate")
Trial = TypeVar("Trial")


class Search(ABC, Generic[Candidate, Trial]):
    """A study says what to try and how to score it. A trial is a candidate with its figures."""

    games: int  # for each candidate of a round
    heat_games: Sequence[int]  # for each entrant, heat by heat

    @abstractmethod
    def rounds(self, tried: list[Trial]) -> Iterator[Sequence[Candidate]]:
        """`tried` gains each round's trials before the next is asked for."""

    @abstractmethod
    def entrants(self, played: list[list[Trial]]) -> Sequence[Candidate]:
        """For the next heat, from the rounds' trials and then each heat's. With none, the search ends."""

    @abstractmethod
    def play(self, stage: str, heat: int, candidates: Sequence[Candidate], games: int) -> list[Trial]:
        """A heat must have deals of its own, since luck picked its entrants too. The rounds are heat 0."""

    def run(self) -> list[list[Trial]]:
        """The rounds' trials, and then each heat's."""
        played: list[list[Trial]] = [[]]
        for number, candidates in enumerate(self.rounds(played[0]), 1):
            played[0] += self.play(f"search-{number}", 0, candidates, self.games)
        for heat, games in enumerate(self.heat_games, 1):
            if not (entrants := self.entrants(played)):
                break
            played.append(self.play(f"shortlist-{heat}", heat, entrants, games))
        return played
