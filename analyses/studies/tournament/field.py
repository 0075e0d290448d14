"""The entrants at shared tables: their standings, and how each fares against each."""

from dataclasses import dataclass
from itertools import permutations
from math import comb

from analyses.statistics.estimate import ALPHA, Estimate
from analyses.studies.tournament.scores import Scores, side_of


@dataclass(frozen=True)
class Standing:
    """A figure is None if no game had a winner."""

    bot: str
    share: Estimate | None  # of decided games, for each seat that it held
    rate: Estimate | None  # of all games
    side: int  # 1 or -1 if it is surely above or below an even share, allowing for the number of bots


@dataclass(frozen=True)
class Pairing:
    bot: str
    rival: str
    share: Estimate | None  # when one of the two won, how often it was `bot`
    side: int  # 1 or -1 if it is surely above or below a half, allowing for the number of pairs


def standings(scores: Scores, players: int) -> list[Standing]:
    """The best first."""
    strict = ALPHA / len(scores.names)
    found = [
        Standing(bot, scores.share(bot), scores.rate(bot), side_of(scores.share(bot, strict), 1 / players))
        for bot in scores.names
    ]
    return sorted(found, key=lambda standing: -standing.share.value if standing.share else 0)


def pairings(scores: Scores, bots: list[str]) -> list[Pairing]:
    strict = ALPHA / comb(len(bots), 2)
    return [
        Pairing(bot, rival, scores.against(bot, rival), side_of(scores.against(bot, rival, strict), 1 / 2))
        for bot, rival in permutations(bots, 2)
    ]
