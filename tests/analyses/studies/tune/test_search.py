"""The search, on made-up games with a planted optimum and noisy figures."""

import numpy as np
import pytest

from analyses.statistics.estimate import Estimate
from analyses.studies.tune.knobs import Knob
from analyses.studies.tune.search import ChangeSearch, choose
from analyses.studies.tune.space import Space
from analyses.studies.tune.tables import MAIN_TABLE, TableKey
from analyses.studies.tune.targets import Goal
from analyses.studies.tune.trials import Trial
from simulator.metrics import length_metrics

TURNS = length_metrics()[0]


def switch(name):
    return Knob("rule", name, (False, True), 0)


def amount(name, most, start, kind="rule"):
    return Knob(kind, name, tuple(range(most + 1)), start, tuple(n - start for n in range(most + 1)))


def search(space, truth, ranges, seed, trials=150, noise=10, tables=None):
    """The outcome, and what its pick changes. `truth` turns the knobs' values into a figure a range."""
    at = tables or [MAIN_TABLE] * len(ranges)
    targets = [Goal("", TURNS, *ends, table=table) for ends, table in zip(ranges, at, strict=True)]
    every = list(dict.fromkeys(at))

    def values(point):
        return {knob.name: knob.values[place] for knob, place in zip(space.knobs, point, strict=True)}

    def play(stage, deals, asked, games):
        error = noise / games**0.5

        def trial(point, played):
            rng = np.random.default_rng([seed, deals, *point])
            seen = np.array(truth(values(point))) + rng.normal(0, error, len(targets))
            own = [(one, value) for one, value in zip(targets, seen, strict=True) if one.table in played]
            figures = [Estimate(value, value - 2 * error, value + 2 * error) for _, value in own]
            whole = len(played) == len(every)
            return Trial(point, space.size(point), games, [one for one, _ in own], figures, whole=whole)

        return [trial(*each) for each in asked.items()]

    outcome = ChangeSearch(space, play, lambda point: True, every, trials, 1000, seed).outcome()
    return outcome, dict(values(outcome.pick).items() - values(space.start).items())


RULES = Space(
    [*map(switch, "abcdefghij"), amount("deal", 30, 19), amount("keep", 3, 1), amount("length", 8, 3)]
)


@pytest.mark.parametrize("seed", range(3))
def test_two_rules_that_are_both_needed_are_found_among_idle_and_harmful_ones(seed):
    def truth(rules):
        gap = 30 - 8 * rules["c"] - 2 * min(19 - rules["deal"], 6) + 3 * rules["a"] - rules["e"] - rules["f"]
        return gap - 25 * rules["j"], 20 + 30 * rules["j"] + (rules["length"] - 3) ** 2

    _, changes = search(RULES, truth, [(-np.inf, 11), (15, 25)], seed)
    assert changes == {"c": True, "deal": 13}


@pytest.mark.parametrize("seed", range(2))
def test_hopeless_candidates_play_few_tables_and_a_cure_for_the_hardest_alone_is_not_picked(seed):
    def truth(rules):
        gap = 20 - 6 * rules["c"] - min(19 - rules["deal"], 5)
        return [gap, gap - 9 * rules["a"] + 1, gap - 5, gap - 3, gap - 4 + 30 * rules["a"], gap - 2]

    tables = [TableKey(style) for style in ("", *"vwxyz")]
    outcome, changes = search(RULES, truth, [(-np.inf, 10.5)] * 6, seed, tables=tables)
    assert changes == {"c": True, "deal": 14}
    assert np.mean([len(trial.tables) for trial in outcome.tried]) < 3
    assert all(trial.whole for trials in outcome.stages.values() for trial in trials if trial.status == "met")


def test_a_setting_is_tried_with_the_switch_that_it_needs():
    space = Space([switch("bonus"), amount("discards", 10, 2), *RULES.knobs], needs={1: [0]})
    outcome, changes = search(
        space, lambda rules: [30 - 2 * rules["bonus"] * rules["discards"]], [(0, 17)], 0
    )
    assert changes == {"bonus": True, "discards": 7}
    assert all(trial.point[0] or trial.point[1] == 2 for trial in outcome.tried)


@pytest.mark.parametrize("seed", range(3))
def test_a_handicap_is_found_for_every_seat_at_once(seed):
    def truth(hands):
        odds = np.exp(-0.25 * np.array([hands["1"] + 11, hands["2"], hands["3"] + 3]))
        return 100 * odds / odds.sum()

    space = Space([amount(seat, 40, 20, "hand") for seat in "123"])
    _, changes = search(space, truth, [(31, 36)] * 3, seed, noise=45)
    assert truth(dict.fromkeys("123", 20) | changes) == pytest.approx([100 / 3] * 3)
    # The least that will do is 11 cards: 12, 23 and 20.
    assert sum(abs(hand - 20) for hand in changes.values()) <= 12


@pytest.mark.parametrize("seed", range(2))
def test_the_letters_that_matter_are_swapped_and_the_deck_keeps_its_size(seed):
    space = Space([amount(letter, 8, 4, "letter") for letter in "abcdefghijkl"])
    outcome, changes = search(
        space, lambda deck: [20 + deck["c"] - deck["h"]], [(0, 14.6)], seed, 100, noise=5
    )
    assert changes == {"c": 1, "h": 7}
    assert {sum(trial.point) for trial in outcome.tried} == {48}


def test_of_two_cures_the_one_that_keeps_the_length_of_the_game_is_chosen():
    def finalist(point, size, stretch):
        return Trial(point, size, 1000, [Goal("", TURNS, 0, 5)], [Estimate(2, 1, 3)], stretch=stretch)

    assert choose([finalist((1, 0), 1, 1.5), finalist((0, 1), 1.3, -0.2)]).point == (0, 1)


def test_where_nothing_helps_nothing_is_changed():
    outcome, changes = search(RULES, lambda rules: [30], [(0, 20)], 0, trials=40)
    assert changes == {} and len(outcome.tried) == 41 and not outcome.complete


def test_a_change_that_adds_next_to_nothing_is_left_out():
    def truth(rules):
        return [30 - 5 * rules["c"] - 0.25 * rules["e"]]

    assert search(RULES, truth, [(0, 20)], 0, trials=60, noise=1)[1] == {"c": True}


def test_a_small_space_is_tried_whole():
    outcome, changes = search(Space([amount("deal", 30, 19)]), lambda rules: [rules["deal"]], [(5.5, 9.5)], 0)
    assert changes == {"deal": 9} and outcome.complete and len(outcome.tried) == 31


def test_the_same_seed_asks_for_the_same_games():
    one, other = (
        search(RULES, lambda rules: [rules["deal"] + rules["a"]], [(0, 3)], 5, 60)[0] for _ in range(2)
    )
    assert [trial.point for trial in one.tried] == [trial.point for trial in other.tried]
