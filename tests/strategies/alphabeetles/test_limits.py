"""Every kind of bot plays legally at the largest table that the limits allow."""

import random
from dataclasses import replace

import pytest

from simulator.limits import MAX_CARDS, MAX_FACES, MAX_PLAYERS, MAX_WORD_CARDS
from strategies.registry import find_bot
from tests.oracles.bridge import Pair
from tests.support import points_deck, seated, word_list

GAME = "alphabeetles"
LETTERS = [*"abcdefghijklmnopqrstuvwxyzñäöüçéабвгдежзиклмнопрстуфхцчшщыэюя", "qu", "th", "яя"]
BONUSES = ["wild", "swap", "minus", "double-card", "double-winner"]


@pytest.mark.parametrize("name", ["random", "casual", "careful", "planner"])
def test_all_the_faces_cards_and_seats(name):
    rng, last = random.Random(0), sorted(LETTERS)[-3:]
    tokens = [f"{last[-1].upper()}2", "A1", *BONUSES * 20, *(f"{letter}3" for letter in LETTERS)]
    tokens += [f"{rng.choice([*last, 'a', *LETTERS[::9]])}3" for _ in range(MAX_CARDS - len(tokens))]
    words = ["a" * MAX_WORD_CARDS]
    words += [first + "".join(rng.choices([*LETTERS, *last * 9], k=3)) for first in ("a", last[-1]) * 150]
    deck = points_deck(" ".join(tokens))
    pair = Pair(GAME, deck=deck, words=word_list(words), players=MAX_PLAYERS, deal_size=40, rounds=2)
    assert (len(deck.faces), len(deck.cards)) == (MAX_FACES, MAX_CARDS)

    bot = find_bot(GAME, name)
    match = seated(pair.setup, replace(bot, playouts=min(bot.playouts, 16)))
    laid = {move.letter for number in range(4) for _, _, move in pair.replay(match.transcript(number))}
    assert last[-1] in laid
