"""Reading a house rule from a config's tables: what is accepted, how it is worded, and what is refused."""

import pytest

from simulator.errors import BadInput
from simulator.games import GAME_FOLDERS, find_game
from simulator.limits import MAX_HOUSE_RULES
from tests.oracles.tables import CONDITIONS, EFFECTS
from tests.support import example_house_rules, make

DISCARD = {"discard": 1}


def read(when, then=DISCARD, game="spelled-out"):
    return make(game, words="age6", house={"ours": {"when": when, "then": then}}).declared[0]


def refusal(house, game="spelled-out"):
    with pytest.raises(BadInput) as refused:
        make(game, words="age6", house=house)
    return str(refused.value)


@pytest.mark.parametrize(
    ("text", "accepted"),
    [
        (6, [6]),
        ("6", [6]),
        ("=6", [6]),
        ("==6", [6]),
        (">= 6", [6, 7, 8]),
        (">6", [7, 8]),
        ("<=2", [0, 1, 2]),
        ("<2", [0, 1]),
        ("!=1", [0, 2, 3, 4, 5, 6, 7, 8]),
        ("4..6", [4, 5, 6]),
    ],
)
def test_a_count_is_a_number_a_comparison_or_a_range(text, accepted):
    assert [count for count in read({"hand-size": text}).when["hand-size"].accepts if count < 9] == accepted


def test_letters_and_choices_are_read_in_any_case():
    shouted = read({"move": "EDIT", "lays-letter": ["Q", " N\u0303"]})
    assert shouted == read({"move": ["edit"], "lays-letter": ["q", "ñ"]})


@pytest.mark.parametrize(
    ("game", "name", "words"),
    [
        ("spelled-out", "long-word", ["makes a word", "6 or more cards", "discard 1 card."]),
        ("spelled-out", "hard-letter", ["Q, X or Z", "another turn"]),
        ("spelled-out", "parting-gift", ["edits a word", "an opponent's zone", "hand 1 card"]),
        ("spelled-out", "theme-word", ["animals", "discard 2 cards"]),
        ("spelled-out", "no-plurals", ["just add S", "forbidden"]),
        ("spelled-out", "mercy", ["must pass", "discard 1 card"]),
        ("spelled-out", "catch-up", ["the most cards", "discard 1 card"]),
        ("alphabeetles", "long-win", ["wins a round", "6 or more cards", "5 points"]),
        ("alphabeetles", "no-plurals", ["just add S", "forbidden"]),
        ("alphabeetles", "costly-cover", ["covers a letter", "draw 1 card"]),
        ("alphabeetles", "underdog", ["wins a round", "last place", "multiplied by 2"]),
    ],
)
def test_each_example_is_an_option_that_is_off_and_states_itself_in_english(game, name, words):
    rules = make(game, words="age6", house=example_house_rules(game)).declared
    option = {rule.name: rule.option for rule in rules}[name]
    assert option.default is False
    assert option.meaning.startswith("When a player ")
    assert [word for word in words if word not in option.meaning] == []


@pytest.mark.parametrize("game", GAME_FOLDERS)
class TestTheValidChoicesAreNamed:
    def test_for_an_unknown_condition(self, game):
        message = refusal({"ours": {"when": {"word-lenght": 6}, "then": {"forbid": True}}}, game)
        assert "'ours'" in message and "Did you mean 'word-length'?" in message
        assert all(condition.name in message for condition in find_game(game).house.conditions)

    def test_for_an_unknown_effect(self, game):
        message = refusal({"ours": {"then": {"explode": 1}}}, game)
        assert "'explode'" in message
        assert all(effect.name in message for effect in find_game(game).house.effects)

    def test_for_an_unknown_answer(self, game):
        for condition in find_game(game).house.conditions:
            wrong = ("sideways", 3, []) if "true" in condition.answers else ("sideways", 3, True, [])
            for value in wrong if condition.answers else ():
                message = refusal({"ours": {"when": {condition.name: value}, "then": {"forbid": True}}}, game)
                assert all(answer in message for answer in condition.answers)

    def test_for_an_amount_of_the_wrong_kind(self, game):
        for effect in find_game(game).house.effects:
            wrong = (1.5, "2", True, [1], effect.amounts[-1] + 1) if effect.amounts else (False, 1, "yes")
            cure = f"from {effect.amounts[0]} to {effect.amounts[-1]}" if effect.amounts else "= true"
            for value in wrong:
                assert cure in refusal({"ours": {"then": {effect.name: value}}}, game)


@pytest.mark.parametrize(
    "value", ["six", "=>6", ">=", "6..4", "<0", -1, 6.5, True, [6], {"min": 6}, ">=100", "", "٦"]
)
def test_a_bad_count_is_refused_with_the_forms_that_work(value):
    message = refusal({"ours": {"when": {"word-length": value}, "then": DISCARD}})
    assert '">=6"' in message and '"4..6"' in message


@pytest.mark.parametrize(
    ("table", "cure"),
    [
        ("discard", "when = {"),
        ({}, "then = {"),
        ({"when": {"word-length": 6}}, "then = {"),
        ({"when": "word-length >= 6", "then": DISCARD}, "when = {"),
        ({"if": {}, "then": DISCARD}, "when, then"),
        ({"when": {"lays-letter": 5}, "then": DISCARD}, '["q", "x", "z"]'),
        ({"when": {"lays-letter": "q, x"}, "then": DISCARD}, '["q", "x", "z"]'),
        ({"when": {"lays-letter": []}, "then": DISCARD}, '["q", "x", "z"]'),
        ({"when": {"word-in": ["cat"]}, "then": DISCARD}, "the name of a file"),
        ({"when": {"move": "pass"}, "then": {"forbid": True}}, '"lay", "edit" or "rebuild"'),
        ({"then": {"forbid": True, "discard": 1}}, "Keep only forbid"),
    ],
)
def test_a_misshapen_rule_is_refused_with_the_cure(table, cure):
    assert cure in refusal({"ours": table})


@pytest.mark.parametrize(
    ("table", "cure"),
    [
        ({"then": {"multiply": 2}}, 'move = "win"'),
        ({"when": {"move": "win"}, "then": {"draw": 1}}, 'move = "add" or "cover"'),
    ],
)
def test_an_effect_is_refused_with_a_move_that_it_cannot_follow(table, cure):
    assert cure in refusal({"ours": table}, "alphabeetles")


@pytest.mark.parametrize("name", ["Long Word", "a=b", "a+b", "-x", "", "deal-size", "players", "deck"])
def test_a_name_that_could_not_be_typed_as_a_rule_is_refused(name):
    assert f"House rule '{name}'" in refusal({name: {"then": DISCARD}})


def test_too_many_rules_are_refused():
    house = {f"rule-{number}": {"then": DISCARD} for number in range(MAX_HOUSE_RULES + 1)}
    assert f"at most {MAX_HOUSE_RULES}" in refusal(house)


def test_nothing_is_evaluated_as_code(tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')"
    for table in (
        {"when": {"word-length": code}, "then": DISCARD},
        {"then": {"discard": code}},
        {"then": {code: 1}},
    ):
        refusal({"ours": table})
    assert "{N}" in read({"lays-letter": "{n}"}).sentence
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("game", EFFECTS)
def test_the_random_rules_of_the_oracle_checks_use_the_whole_vocabulary(game):
    vocabulary = find_game(game).house
    assert {"move", *CONDITIONS[game]} == {condition.name for condition in vocabulary.conditions}
    assert {name for _, names in EFFECTS[game] for name in names} == {
        each.name for each in vocabulary.effects
    }
