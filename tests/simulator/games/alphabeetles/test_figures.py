"""Figures from independent implementations of the rules, and Norvig's counts for the game of Ghost."""

import pytest

from tests.figures import Figure, disagreements, shares
from tests.support import make, public_words, seated, word_list

GAME = "alphabeetles"
FIGURES = {
    "four players": (
        {},
        {
            "turns": Figure(86.90, 0.14),
            "round-points": Figure(16.87, 0.03),
            **shares("win-rate-seat", [24.7, 23.5, 25.3, 26.5], 20_000),
        },
    ),
    "two players, fresh hands, no drawing to challenge": (
        {"players": 2, "hands": "redeal", "draw_to_challenge": False},
        {
            "turns": Figure(78.52, 0.22),
            "round-points": Figure(15.97, 0.03),
            **shares("win-rate-seat", [48.4, 51.6], 20_000),
        },
    ),
}


@pytest.mark.parametrize("table", FIGURES)
def test_random_players_match_independent_implementations(table):
    rules, expected = FIGURES[table]
    assert disagreements(seated(make(GAME, **rules), "random"), 20_000, expected) == {}


def test_the_figures_tell_another_reading_of_the_rules_apart():
    _, expected = FIGURES["four players"]
    assert disagreements(seated(make(GAME, minus_finish_collects=True), "random"), 5000, expected)


def test_the_prefix_index_has_norvigs_counts():
    setup = make(GAME, words=word_list(public_words("enable1.txt")))
    lexicon = setup.game.engine(setup).lexicon
    assert (lexicon.count_words(), lexicon.count_prefixes()) == (172_724, 387_878)
