"""House rules in whole games: against the oracles, switched off, at their worst, and in the bots' hands."""

from copy import copy

import numpy as np
import pytest
from hypothesis import given

from simulator.limits import MAX_HOUSE_RULES
from simulator.wordplay.words.vocabularies import vocabulary
from tests.oracles.bridge import Pair
from tests.oracles.tables import SEEDS, examples, tables
from tests.support import example_house_rules, example_rule, make, same_rows, seated

GAMES = ("spelled-out", "alphabeetles")
EXAMPLES = [(game, name) for game in GAMES for name in example_house_rules(game)]
MIXED = ["random", "casual", "careful", "random"]


@pytest.mark.parametrize(("game", "name"), EXAMPLES)
def test_each_example_fires_and_plays_as_the_oracle_says(game, name):
    pair = Pair(game, words="age8", house=example_rule(game, name))
    rows = seated(pair.setup, MIXED).play(0, 200)
    numbers = np.flatnonzero(rows["house-fired"][:, 0])[:5]
    assert len(numbers) == 5
    pair.check(MIXED, numbers.tolist())


@pytest.mark.parametrize("game", GAMES)
def test_all_the_examples_play_together(game):
    Pair(game, words="age8", house=example_house_rules(game)).check(MIXED, range(10))


@pytest.mark.parametrize(("game", "effect"), [("spelled-out", "discard"), ("alphabeetles", "score")])
def test_as_many_rules_as_are_allowed_play_together(game, effect):
    idle = {"when": {"word-length": 20}, "then": {effect: 1}}
    house = {f"rule-{number}": idle for number in range(MAX_HOUSE_RULES - 1)}
    pair = Pair(
        game,
        words="age6",
        theme=vocabulary("age6"),
        house=house | {"last": {"when": {"word-in": "theme.txt"}, "then": {effect: 1}}},
    )
    pair.check(MIXED, range(10))
    assert seated(pair.setup, MIXED).play(0, 10)["house-fired"][:, -1].any()


@pytest.mark.parametrize("bot", ["random", "casual", "careful"])
@pytest.mark.parametrize("game", GAMES)
def test_a_ban_fires_at_each_decision_from_which_it_takes_a_move(game, bot):
    rules = {"words": "age6", "turn_limit": 20}
    pair, free = Pair(game, house=example_rule(game, "no-plurals"), **rules), Pair(game, **rules)
    match, counts = seated(pair.setup, bot), []
    for number in range(10):
        counts.append(0)
        for position, *rest in pair.replay(match.transcript(number)):
            unbanned = copy(position)
            unbanned.table, unbanned.answers = free.table, {}
            taking = getattr(rest[-1], "kind", "") == "take"
            counts[-1] += not taking and not set(unbanned.legal_moves()) <= set(position.legal_moves())
    assert sum(counts) > 0
    assert match.play(0, 10)["house-fired"][:, 0].tolist() == counts


@pytest.mark.parametrize("bot", ["random", "casual", "careful"])
@pytest.mark.parametrize("game", GAMES)
class TestARuleThatDoesNothing:
    def test_when_it_is_declared_but_off(self, game, bot):
        house = example_house_rules(game)
        declared = make(game, house=house, **dict.fromkeys(house, False))
        assert same_rows(seated(declared, bot).play(0, 200), seated(make(game), bot).play(0, 200))

    def test_when_it_is_on_but_never_fires(self, game, bot):
        effect = {"spelled-out": {"discard": 1}, "alphabeetles": {"score": 5}}[game]
        never = {"when": {"word-length": 30}, "then": effect}
        house = {"never": never, "never-banned": never | {"then": {"forbid": True}}}
        ruled, plain = (dict(seated(make(game, house=each), bot).play(0, 200)) for each in (house, None))
        assert not ruled.pop("house-fired").any()
        del plain["house-fired"]
        assert same_rows(ruled, plain)


class TestNoGameIsEndless:
    @pytest.mark.parametrize("bot", ["random", "casual", "careful"])
    @pytest.mark.parametrize(
        ("game", "rule"),
        [
            ("spelled-out", {"when": {"move": ["word", "pass"]}, "then": {"extra-turn": True}}),
            ("spelled-out", {"when": {"move": "pass"}, "then": {"extra-turn": True, "give": 1}}),
            ("spelled-out", {"when": {"hand-size": ">=19", "move": ["word", "pass"]}, "then": {"give": 10}}),
            ("spelled-out", {"then": {"forbid": True}}),
            ("alphabeetles", {"then": {"draw": 10, "score": 50}}),
            ("alphabeetles", {"then": {"forbid": True}}),
        ],
    )
    def test_under_rules_made_to_go_on_for_ever(self, game, rule, bot):
        pair = Pair(game, words="age6", house={"ours": rule}, turn_limit=60)
        pair.check(bot, range(1))
        assert seated(pair.setup, bot).play(0, 50)["turns"].max() <= 60 * pair.setup.rules.get("rounds", 1)

    @pytest.mark.parametrize("game", GAMES)
    def test_under_random_rules(self, game):
        @examples(40)
        @given(tables(game, house=True), SEEDS)
        def check(table, seed):
            for bot in ("random", "casual", "careful"):
                turns = seated(make(game, **table), bot, seed).play(0, 20)["turns"]
                rounds = 100 if table.get("target-score") else table.get("rounds", 1)
                last_lap = table["players"] * len(table["deck"].cards) * table.get("equal-turns", 0)
                assert 0 < turns.min() <= turns.max() <= (table["turn-limit"] + last_lap) * rounds

        check()
