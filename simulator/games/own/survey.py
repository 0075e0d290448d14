"""What a class does not declare, learnt from a few random games. They are seeded, so every process agrees."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from statistics import fmean, pstdev
from typing import Any

import numpy as np

from simulator.games.game import Dealing
from simulator.games.own.mistakes import GameFailure, has_scores, measures_of, scores_of, winners_mask
from simulator.games.own.play import Chooser, Dealer, Play
from simulator.roles import role_names
from simulator.user_code.calling import prints_to_stderr

_DEALING = Dealing(seed=2**64)  # no run's own
_MOST_MOVES, _ROLE_DEALS = 8000, 40


@dataclass(frozen=True)
class Survey:
    moves: float  # in a game
    measures: Mapping[str, bool]  # name -> whether it is True or False, and so a share of games
    scored: bool
    race: bool  # the players' scores can differ
    low_wins: bool | None  # None if it is not declared, and these games did not show it
    rivals: bool  # a game was seen in which some won and some did not
    together: bool  # it is plain that the players win or lose as one
    spread: float  # the standard deviation of a final score
    lead_tells: bool  # the leader at halfway wins clearly more than their share
    nobody_first: bool  # every game opens with players choosing at once
    at_once: bool  # players were seen to, at some point
    draws: bool  # a game was seen that nobody won
    order_by_role: bool  # who moves first goes by the roles, so its effect cannot be told from theirs


def sample(engine: Dealer, chooser: Chooser = None, moves: int = _MOST_MOVES) -> Iterator[Play]:
    """A game that fails is passed over: the check, or the run, will tell of it with its own number."""
    for number in range(engine.book.surveyed_games):
        if moves <= 0:
            return
        with suppress(GameFailure), prints_to_stderr:
            play = Play(engine, _DEALING, number)
            play.run([chooser] * engine.players, 10 * _MOST_MOVES)
            moves -= len(play.made)
            yield play


def survey(engine: Dealer) -> Survey:
    lengths, scored, at_once, openings = [], False, False, set()
    measures: dict[str, set[bool]] = {}
    results: list[tuple[int, Sequence[float], Sequence[float]]] = []  # winners, last and halfway scores
    for play in sample(engine):
        game = play.game
        lengths.append(play.decisions)
        if play.made:
            openings.add(any(place == 0 and seats[1:] for place, seats in play.steps_at_once[:1]))
        at_once |= bool(play.steps_at_once)
        scored |= has_scores(game)
        with suppress(GameFailure), play.guarded():
            for name, value in (measures_of(game) if engine.book.offers("measure") else {}).items():
                kinds = measures.setdefault(name, set())
                kinds.update(() if value is None else [isinstance(value, bool | np.bool_)])
            winners = 0 if game.winners is None else winners_mask(game.winners, engine.players)
            scores = scores_of(game, engine.players) if scored else ()
            results.append((winners, scores, play.laps[len(play.laps) // 2] if play.laps[1:] else ()))
    split = [result for result in results if 0 < result[0] < 2**engine.players - 1]
    low_wins = getattr(engine.book.game_class, "low_wins", None)
    if low_wins is None and scored:
        low_wins = _wins(min, split, 1) > _wins(max, split, 1) if split else _lower_when_won(results)
    leads, share = _wins(min if low_wins else max, split, 2), 1 / engine.players
    finals = [float(score) for _, scores, _ in results for score in scores]
    race = scored and (bool(split) or any(len(set(scores)) > 1 for _, scores, _ in results))
    return Survey(
        moves=fmean(lengths or [1]),
        measures={name: kinds == {True} for name, kinds in measures.items()},
        scored=scored,
        race=race,
        low_wins=low_wins,
        rivals=bool(split),
        together=not split and (any(winners for winners, _, _ in results) or (scored and not race)),
        spread=pstdev(finals or [0]) or 1.0,
        lead_tells=leads > (share + 0.25 * (1 - share)) * len(split),
        nobody_first=openings == {True},
        at_once=at_once,
        draws=not all(winners for winners, _, _ in results),
        order_by_role=_order_by_role(engine),
    )


def _order_by_role(engine: Dealer) -> bool:
    """The roles keep their seats, or the same deal begins elsewhere once they have moved up one."""
    line_ups = [engine.line_up(_DEALING.seed, number) for number in range(_ROLE_DEALS)]
    if len(set(line_ups)) == 1:
        names = role_names(engine.roles)
        return len({names[place] for place in line_ups[0]}) > 1
    for number, roles in enumerate(line_ups):
        with suppress(GameFailure), prints_to_stderr:
            moved = Play(engine, _DEALING, number, roles=(*roles[1:], roles[0]))
            if moved.first != Play(engine, _DEALING, number).first:
                return True
    return False


def _lower_when_won(results: Sequence[tuple[Any, ...]]) -> bool | None:
    """Of one player or of partners, who have no rival's score to be held against."""
    won, lost = ([sum(scores) for winners, scores, _ in results if bool(winners) == it] for it in (1, 0))
    return fmean(won) < fmean(lost) if won and lost else None


def _wins(best: Any, results: Sequence[tuple[Any, ...]], when: int) -> float:
    """The games won by whoever had the best score then. Those who tied for it share the game."""
    return sum(
        fmean([result[0] >> seat & 1 for seat, score in enumerate(scores) if score == best(scores)])
        for result in results
        if (scores := result[when])
    )
