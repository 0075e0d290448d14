"""What a search says, when the truth is planted."""

import pytest

from tests.reports.planted import Truth, said, study

NEEDLESS = "The change may be needless"


def tuned(edge, cure, games, seed=0):
    def truth(rules, bots):
        return Truth(edge=cure if rules["picture-bonus"] else edge)

    return study(truth, study="tune", asked={"vary": ("picture-bonus",)}, games=games, seed=seed)


@pytest.mark.parametrize("seed", range(8))
def test_no_change_is_advised_where_the_confirming_deals_clear_the_unchanged_game(seed):
    result = tuned(0.02, 0, 2000, seed)
    (gap, *_) = result.checks
    assert (gap.target.judge(gap.before) == "met") == said(result)[0].startswith("The game already meets")


def test_a_change_is_called_perhaps_needless_only_if_the_game_may_do_without_it():
    assert any(NEEDLESS in sentence for sentence in said(tuned(0.05, 0, 10_000)))
    assert not any(NEEDLESS in sentence for sentence in said(tuned(0.2, 0, 10_000)))
