"""A report states the rule under test as a rulebook would."""

import pytest

from analyses.experiment import Experiment
from reports.sections.rules import in_full
from simulator.games import GAME_FOLDERS


@pytest.mark.parametrize(
    ("game", "settings", "changes", "told"),
    [
        (
            "spelled-out",
            {},
            {"picture-bonus": True},
            "A player whose word is pictured on one of its cards discards 2 cards.",
        ),
        (
            "spelled-out",
            {"picture-bonus": True},
            {"picture-discards": 1},
            "discards 1 card. It is 1, in place of 2.",
        ),
        (
            "spelled-out",
            {},
            {"matching-bonus": True},
            "3 of its cards share a color or a category discards 1 card.",
        ),
        ("spelled-out", {}, {"deal-size": 9}, "Each player is dealt 9 cards."),
        (
            "spelled-out",
            {},
            {"add-where": "end"},
            "at the end, at either end, or anywhere. It is end, in place of ends.",
        ),
        ("alphabeetles", {}, {"double-winner-cards": 0}, "The double-winner cards are taken out."),
        (
            "alphabeetles",
            {},
            {"one-card-rule": False},
            "This rule is dropped: a player left with one card must shout",
        ),
    ],
)
def test_a_rule_is_stated_with_the_settings_that_give_it_its_strength(game, settings, changes, told):
    (rule,) = in_full(Experiment(game_name=game, settings=settings), changes)
    assert told in rule


@pytest.mark.parametrize("game", GAME_FOLDERS)
def test_every_option_can_be_stated(game):
    experiment = Experiment(game_name=game)
    for name, option in experiment.options.items():
        for value in (option.default, *option.readings):
            (rule,) = in_full(experiment, {name: value})
            assert rule[0].isupper() or rule[0].isdigit()
            assert "=" not in rule
