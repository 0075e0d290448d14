"""A study says what it will play, and stated times rest on that."""

import pytest

import fairdeal
from analyses.config.reading import read_experiment
from analyses.evaluation.budget import Batch, one_off_cost, playing_cost
from analyses.registry import STUDIES
from fairdeal.pacing import sized
from strategies.match import Match


@pytest.mark.parametrize(
    ("study", "options"),
    [
        ("compare", {"rule": "picture-bonus", "games": 600}),
        ("tournament", {"bots": "random,casual,greedy", "games": 100}),
        ("exploit", {"games": 50, "trials": 3}),
    ],
)
def test_a_plan_is_right_within_half(study, options, monkeypatch):
    monkeypatch.setattr("analyses.studies.exploit.search.games_a_candidate", lambda table: 40)
    monkeypatch.setattr("analyses.evaluation.positions._DECISIONS", 100)
    costs, play = [], Match.play

    def counted(match, start, stop):
        costs.append((stop - start) * match.cost)
        return play(match, start, stop)

    monkeypatch.setattr(Match, "play", counted)
    planned = playing_cost(STUDIES[study].plan(sized(read_experiment(study, options))))
    assert not costs
    getattr(fairdeal, STUDIES[study].function)(**options, jobs=1)
    assert 0.5 < sum(costs) / planned < 1.5


def test_few_games_mean_a_short_search_unless_trials_are_given():
    assert sized(read_experiment("styles", {"games": 100})).asked["trials"] == 50
    assert sized(read_experiment("styles", {"games": 100, "trials": 300})).asked["trials"] == 300
    assert "trials" not in sized(read_experiment("styles", {})).asked


def test_what_is_done_once_is_counted_once(monkeypatch):
    monkeypatch.setattr(Match, "one_off_costs", property(lambda match: {match.setup.digest: 7.0}))
    arms = read_experiment("compare", {"rule": "picture-bonus"}).arms()
    assert one_off_cost([Batch("main", arms, 10), Batch("again", arms, 10)]) == 14
