"""The engine and its bots, judged by the oracle on tables of every kind."""

from collections import Counter

import pytest
from hypothesis import given

from simulator.games import find_game
from simulator.limits import MAX_CARDS, MAX_WORD_CARDS
from strategies.registry import named_bots
from tests.oracles.alphabeetles import Move
from tests.oracles.bridge import Pair
from tests.oracles.tables import ALPHABEETLES_OPTIONS, EVERY_ALPHABET, ODD_FACES, SEEDS, examples, tables
from tests.support import figures_words, on_a_budget, points_deck, word_list

GAME = "alphabeetles"
ANY_TABLE = tables(GAME) | tables(GAME, house=True)


def plain(move):
    return Move(*(getattr(move, field) for field in Move._fields))


def word_after(round_, move):
    if move.kind == "pass":
        return None
    return "".join(round_.text_after(move.kind, move.letter) if move.letter else round_.text)


def compare_view(view, round_):
    assert (view.seat, view.turn) == (round_.seat, round_.turns + 1)
    assert sorted(card.id for card in view.hand) == sorted(round_.hand)
    assert list(view.hand_sizes) == [len(hand) for hand in round_.hands.values()]
    assert (list(view.scores), view.deck_size) == (round_.scores, len(round_.deck))
    assert (list(view.spelling), view.claim, view.sealed) == (round_.text, round_.claim, round_.finished)
    assert (view.pot, view.doubled) == (round_.pot, round_.doubled_points)
    assert list(view.own_points) == [round_.own_points(seat) for seat in round_.hands]
    assert view.double_winners == round_.double_winners
    assert (view.fresh and view.fresh.id) == round_.new_card


def compare_moves(pair, seed, seen):
    decisions, transcript = pair.wander(seed)
    told = pair.replay(transcript)
    for (round_, legal, move), (view, offered, chosen) in zip(told, decisions, strict=True):
        assert Counter(map(plain, offered)) == Counter(legal)
        assert [each.word for each in offered] == [word_after(round_, each) for each in offered]
        assert plain(chosen) == move
        compare_view(view, round_)
        seen[f"{view.phase} {move.kind}"] += 1
        seen.update(["positions", move.kind, move.face, *move.under])
    for told in transcript["rounds"]:
        seen[told["ending"]] += 1
        marks = ("forgot", "fired", "refilled", "lost", "collected")
        seen.update(key for entry in (told, *told["moves"]) for key in marks if entry.get(key))


def test_the_tables_vary_every_option():
    assert {*ALPHABEETLES_OPTIONS, "players", "deal-size"} == set(find_game(GAME).options)


@pytest.mark.parametrize("house", [False, True], ids=["printed rules", "house rules"])
def test_the_legal_moves_are_the_oracles(house):
    seen = Counter()

    def compare(table, seed):
        compare_moves(Pair(GAME, **table), seed, seen)

    for alphabet in EVERY_ALPHABET:
        examples(16)(given(tables(GAME, house, [alphabet]), SEEDS)(compare))()
    assert seen["positions"] > 1500
    moves = (
        "add",
        "cover",
        "draw",
        "pass",
        "swap",
        "take",
        "minus",
        "finish",
        "wild",
        "double-card",
        "forgot",
    )
    tweaks = ("refilled", "lost", "collected")
    for event in (*moves, *tweaks, "word", "turn-limit", *ODD_FACES):
        assert seen[event], event
    assert bool(seen["fired"]) == house


def test_the_legal_moves_are_the_oracles_at_the_default_table():
    pair = Pair(GAME)
    for seed in range(10):
        compare_moves(pair, seed, Counter())


def test_the_legal_moves_are_the_oracles_when_a_follow_up_may_play_a_bonus_card():
    pair, seen = (
        Pair(GAME, words="age6", follow_up_bonus=True, double_winner_cards=20, minus_cards=10),
        Counter(),
    )
    for seed in range(5):
        compare_moves(pair, seed, seen)
    assert seen["follow-up minus"] and seen["follow-up finish"]


def test_the_legal_moves_are_the_oracles_when_the_deck_runs_out():
    rules = {"players": 8, "deal_size": 10, "swap_cards": 0, "minus_cards": 0, "min_word_length": 8}
    pair, seen = Pair(GAME, words=figures_words("age6"), **rules), Counter()
    for seed in range(3):
        compare_moves(pair, seed, seen)
    assert seen["dead"]


def test_the_legal_moves_are_the_oracles_with_the_largest_deck_and_the_longest_words():
    deck = points_deck(
        "A1 " + "a1 b2 " * (MAX_CARDS // 2 - 6) + "wild swap minus double-card double-winner " * 2
    )
    words = word_list(["ab" * (MAX_WORD_CARDS // 2), "ab" * 8])
    house = {"crowded": {"when": {"hand-size": ">=62"}, "then": {"draw": 10, "score": 1}}}
    pair = Pair(GAME, deck=deck, words=words, house=house, players=2, deal_size=70, rounds=1)
    compare_moves(pair, 0, Counter())
    assert MAX_WORD_CARDS in {len(round_.text) for round_, _, _ in pair.decisions("careful", [0])}


@pytest.mark.parametrize("bot", sorted(named_bots(GAME)))
def test_every_bot_plays_by_the_rules(bot):
    @examples(8)
    @given(ANY_TABLE, SEEDS)
    def check(table, seed):
        Pair(GAME, **table).check(on_a_budget(GAME, bot), [0], seed)

    check()


def test_a_mixed_table_plays_by_the_rules_with_the_shipped_cards_and_words():
    pair = Pair(GAME, words=["age6", "age8", "age10", "age8"])
    pair.check(["random", "casual", "careful", "random"], range(10))
