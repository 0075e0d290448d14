"""Figures from two independent implementations of the rules, and Knuth's graph of five-letter words."""

from string import ascii_lowercase

import numpy as np
import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from simulator.games.spelled_out.views import Move
from tests.figures import Figure, disagreements, share, shares
from tests.support import make, picture_deck, public_words, seated, word_list

FIGURES = {
    "random": (
        "random",
        {},
        {
            "turns": Figure(62.43, 0.16),
            "stalemate-rate": share(0.0, 100_000),
            "turn-limit-rate": share(0.81, 100_000, step=0.01),
            **shares("win-rate-order", [24.0, 24.8, 25.2, 25.2], 100_000),
        },
    ),
    "greedy": (
        "greedy",
        {},
        {
            "turns": Figure(16.89, 0.02),
            "stalemate-rate": share(97.65, 100_000, step=0.01),
            "turn-limit-rate": share(0.0, 100_000),
            **shares("win-rate-order", [0.6, 0.6, 0.6, 0.6], 100_000),
        },
    ),
    "greedy, deal 7, both bonuses": (
        "greedy",
        {"deal_size": 7, "picture_bonus": True, "matching_bonus": True},
        {
            "turns": Figure(5.83, 0.03),
            "stalemate-rate": share(13.0, 12_000),
            "turn-limit-rate": share(0.0, 12_000),
            **shares("win-rate-order", [30.5, 23.8, 18.4, 14.3], 12_000),
        },
    ),
}


@pytest.mark.parametrize("table", FIGURES)
def test_the_fixed_bots_match_independent_implementations(table):
    bot, rules, expected = FIGURES[table]
    assert disagreements(seated(make(**rules), bot), 10_000, expected) == {}


def test_the_figures_tell_another_reading_of_the_rules_apart():
    bot, rules, expected = FIGURES["greedy"]
    assert disagreements(seated(make(**rules, must_keep=0), bot), 2000, expected)


def test_single_card_edits_make_knuths_word_graph():
    words = public_words("sgb-words.txt")
    copies = 5  # enough for any word, with one of each letter left to edit it
    deck = picture_deck(" ".join(ascii_lowercase * copies) + " z")
    seats = [word_list(words), word_list("zzzzz")]  # the second seat can only pass
    setup = make(deck=deck, words=seats, players=2, max_added=0, must_keep=3)
    engine, place = setup.game.engine(setup), {word: number for number, word in enumerate(words)}

    edges = set()
    for word in words:
        play = engine.arrange([list(range(26 * copies)), [26 * copies]], 1)
        play.apply(Move("lay", word, 1, (), tuple(word), tuple(word)))
        play.apply(play.moves()[0])
        edges |= {(place[word], place[move.word]) for move in single_card_edits(play)}

    graph = coo_array((np.ones(len(edges)), tuple(zip(*edges, strict=True))), shape=(len(words), len(words)))
    assert len(words) == 5757
    assert edges == {(second, first) for first, second in edges}
    assert len(edges) == 2 * 14_135
    assert connected_components(graph, directed=False)[0] == 853


def single_card_edits(play):
    moves = play.moves()
    # A word without neighbours leaves thousands of rebuilds, which are never offered beside an edit.
    return [move for move in moves if len(move.laid) == 1] if moves[0].kind == "edit" else []
