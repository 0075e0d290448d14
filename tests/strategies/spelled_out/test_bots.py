"""How well the sensible bots play, and that each weight means what `simulate bots` says."""

from collections import Counter
from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest

from strategies.registry import find_bot
from strategies.spelled_out.features import FEATURES
from tests.oracles.bridge import Pair, looks_even
from tests.support import example_house_rules, make, picture_deck, seated, word_list

GAME = "spelled-out"


def wins(bot, others, games):
    return np.mean(seated(make(), [bot, others, others, others]).play(0, games)["winners"] == 1)


def only(**settings):
    """A bot with no taste but the weights given."""
    weights = dict.fromkeys(FEATURES, 0.0) | settings.pop("weights", {})
    return replace(find_bot(GAME, "careful"), weights=weights, **settings)


def first_move(bot, hand, words, number=0, **rules):
    setup = make(deck=picture_deck(f"{hand} z"), words=word_list(words), players=2, deal_size=1, **rules)
    engine, compiled = seated(setup, bot)._seated()
    play = engine.arrange([list(range(len(hand.split()))), [len(hand.split())]])
    play.states["luck"] = number
    compiled.step(play)
    return play.transcript()["moves"][0]


def test_casual_players_finish_their_games():
    assert np.mean(seated(make()).play(0, 2000)["ending"] == 1) >= 0.97


@pytest.mark.parametrize(("bot", "least"), [("casual", 0.62), ("careful", 0.74)])
def test_sense_beats_chance(bot, least):
    assert wins(bot, "random", 4000) >= least


def test_the_planner_beats_careful():
    assert wins("planner", "careful", 100) >= 0.3


def features_of(position, move):
    """All but hard-letters, from the oracle's account of the move."""
    letters = position.table.faces
    hand, reach = position.hands[position.seat], letters(position.reach(move.kind))
    discards, gifts = position.discards_and_gifts(move, position.best_ways_to_lay(move)[0])
    left = Counter(reach) - Counter(move.laid)
    before = len(position.tops(move.zone)) if move.kind == "edit" else position.rules["min-word-length"]
    return {
        "cards-shed": len(hand) - position.hand_after(move),
        "spare-copies": sum(reach.count(letter) > 1 for letter in move.laid),
        "vowel-gap": abs(sum(left[vowel] for vowel in "aeiou") - 0.45 * left.total()),
        "growth": len(move.spelling) - before if move.word else 0,
        "discards": discards,
        "gifts": gifts,
        "extra-turn": bool(position.table.house.amounts(position.fired(move), "extra-turn")),
        "own-zone": move.kind == "edit" and move.zone == position.seat,
        "opening": move.kind == "lay",
        "opening-length": len(move.spelling) * (move.kind == "lay"),
        "rebuild": move.kind == "rebuild",
        "pass": move.kind == "pass",
    }


@pytest.mark.parametrize("seed", range(6))
def test_a_bot_makes_the_move_that_its_weights_score_highest(seed):
    draws = np.random.default_rng(seed).integers(-9, 10, len(FEATURES)).tolist()
    weights = dict(zip(FEATURES, draws, strict=True)) | {"hard-letters": 0}
    rules = {"deal_size": 10, "turn_limit": 30, "picture_bonus": True, "matching_bonus": seed % 2}
    pair = Pair(GAME, words="age6", house=example_house_rules(GAME) if seed > 1 else None, **rules)

    def score(position, move):
        features = features_of(position, move)
        assert {*features, "hard-letters"} == set(FEATURES)
        return sum(weights[name] * value for name, value in features.items())

    choices = 0
    for position, move, _ in pair.decisions(only(weights=weights), range(6)):
        if position.hand_after(move):
            scores = [score(position, other) for other in position.legal_moves()]
            assert score(position, move) == pytest.approx(max(scores))
            choices += min(scores) < max(scores)
    assert choices > 15


@pytest.mark.parametrize(("weight", "word"), [(1, "zoo"), (-1, "too")])
def test_hard_letters_are_those_in_few_of_the_players_words(weight, word):
    bot = only(weights={"hard-letters": weight})
    assert first_move(bot, "z t o o x x", "zoo too tot toot")["word"] == word


def test_the_worst_cards_are_discarded():
    entry = first_move("careful", "c:cat a t e q z t", "cat tee eat ate tea", picture_bonus=True)
    assert (entry["word"], sorted(entry["discards"])) == ("cat", [4, 5])


@pytest.mark.parametrize(
    ("hand", "words", "word"),
    [
        ("p l a n e t s x", "pan planets", "pan"),
        ("p l a n e t s", "pan planets", "planets"),
        ("p l a n e t s x", "planets", "planets"),
    ],
    ids=["is not thought of", "goes out", "is the only move"],
)
def test_a_word_longer_than_a_bots_limit(hand, words, word):
    assert (
        first_move(only(weights={"cards-shed": 1}, limits={"longest-word": 6}), hand, words)["word"] == word
    )


def test_a_bot_with_little_attention_notices_each_word_as_often():
    bot, words = only(weights={"hard-letters": 1}, attention=1), "cat act tab bat cab"
    made = Counter(first_move(bot, "c a t b x", words, number)["word"] for number in range(300))
    assert set(made) == set(words.split()) and looks_even(made.values())


def test_it_notices_them_as_often_among_more_words_than_it_reads():
    """These fill three blocks, and it reads one."""
    words = ["".join(letters) for letters in permutations("abcdefg", 4)]
    words += ["".join(letters) for letters in permutations("uvwxyz", 4)]
    deck = picture_deck(" ".join("abcdefguvwxyz"))
    setup = make(deck=deck, words=word_list(" ".join(words)), players=2, deal_size=1, min_word_length=4)
    engine, compiled = seated(setup, only(attention=1))._seated()
    made = []
    for luck in range(1500):
        play = engine.arrange([list(range(7)), [7]])
        play.states["luck"] = luck
        compiled.step(play)
        made.append(words.index(play.transcript()["moves"][0]["word"]))
    assert max(made) < 840 and len(set(made)) > 650
    assert looks_even(np.bincount(np.array(made) // 84)) and looks_even(np.bincount(np.array(made) % 3))
