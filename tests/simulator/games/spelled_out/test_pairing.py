"""Two runs differ only where their rules do."""

import pytest

from tests.command import summary
from tests.support import make, same_rows, seated


@pytest.mark.parametrize("bot", ["random", "greedy", "casual", "careful"])
@pytest.mark.parametrize("bonus", ["picture", "matching"])
def test_a_bonus_of_no_discards_changes_no_game(bonus, bot):
    off, on = (make(**{f"{bonus}-discards": 0, f"{bonus}-bonus": switch}) for switch in (False, True))
    assert same_rows(seated(on, bot).play(0, 200), seated(off, bot).play(0, 200))


def test_its_reported_effects_are_exactly_zero(scratch):
    effects = summary("--set picture-discards=0 --rule picture-bonus", games=300)["effects"]
    assert {(effect["value"], effect["low"], effect["high"]) for effect in effects} == {(0, 0, 0)}


def test_one_seed_gives_one_summary_on_any_number_of_cores(scratch, two_styles):
    assert summary("--rule picture-bonus --jobs 1", games=3000) == summary(
        "--rule picture-bonus --jobs 2", games=3000
    )


def test_a_rule_that_has_every_word_looked_at_changes_no_game_in_which_it_never_fires():
    """`casual` otherwise reads only part of a group."""
    odd = {"odd": {"when": {"word-length": 6, "hand-size": 6}, "then": {"forbid": True}}}
    plain, ruled = (seated(make(house=house)).play(0, 300) for house in (None, odd))
    idle = ruled["house-fired"][:, 0] == 0
    assert idle.sum() > 100 and (plain["course"] == ruled["course"])[idle].all()
