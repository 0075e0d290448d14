"""The engine and its bots, judged by the oracle on tables of every kind."""

from collections import Counter
from operator import attrgetter

import pytest
from hypothesis import given

from simulator.games import find_game
from strategies.registry import named_bots
from tests.oracles.bridge import Pair
from tests.oracles.spelled_out import Move
from tests.oracles.tables import EVERY_ALPHABET, ODD_FACES, SEEDS, SPELLED_OUT_OPTIONS, examples, tables

GAME = "spelled-out"
ANY_TABLE = tables(GAME) | tables(GAME, house=True)
plain = attrgetter(*Move._fields)


def compare_view(view, position):
    assert (view.seat, view.turn) == (position.seat, position.turns + 1)
    assert sorted(card.id for card in view.hand) == sorted(position.hands[position.seat])
    assert list(view.hand_sizes) == [len(hand) for hand in position.hands.values()]
    for zone, (seat, piles) in zip(view.zones, position.zones.items(), strict=True):
        assert (zone.word or "", zone.size) == ("".join(position.tops(seat)), sum(map(len, piles)))


def compare_moves(pair, seed, seen):
    decisions, transcript = pair.wander(seed)
    told = pair.replay(transcript)
    for (position, move, entry), (view, offered, chosen) in zip(told, decisions, strict=True):
        assert Counter(map(plain, offered)) == Counter(position.legal_moves())
        assert plain(chosen) == move
        compare_view(view, position)
        seen.update(
            ["positions", move.kind, *move.laid, *(key for key in ("discards", "given") if entry.get(key))]
        )
    seen[transcript["ending"]] += 1


def test_the_tables_vary_every_option():
    assert {*SPELLED_OUT_OPTIONS, "players", "deal-size"} == set(find_game(GAME).options)


@pytest.mark.parametrize("house", [False, True], ids=["printed rules", "house rules"])
def test_the_legal_moves_are_the_oracles(house):
    seen = Counter()

    def compare(table, seed):
        pair = Pair(GAME, **table)
        for game in range(3):
            compare_moves(pair, seed + game, seen)

    for alphabet in EVERY_ALPHABET:
        examples(14)(given(tables(GAME, house, [alphabet]), SEEDS)(compare))()
    assert seen["positions"] > 1200
    for event in ("lay", "edit", "rebuild", "pass", "discards", "win", "stalemate", "turn-limit", *ODD_FACES):
        assert seen[event], event
    assert bool(seen["given"]) == house


def test_the_legal_moves_are_the_oracles_at_the_default_table():
    compare_moves(Pair(GAME, turn_limit=15), 0, Counter())


@pytest.mark.parametrize("bot", sorted(named_bots(GAME)))
def test_every_bot_plays_by_the_rules(bot):
    @examples(8)
    @given(ANY_TABLE, SEEDS)
    def check(table, seed):
        Pair(GAME, **table).check(bot, [0], seed)

    check()


def test_a_mixed_table_plays_by_the_rules_with_the_shipped_cards_and_words():
    pair = Pair(GAME, words=["age6", "age8", "age10", "age8"], picture_bonus=True, matching_bonus=True)
    pair.check(["random", "greedy", "casual", "careful"], range(8))


@examples(40)
@given(ANY_TABLE, SEEDS)
def test_greedy_shrinks_its_hand_as_far_as_it_can(table, seed):
    for position, move, _ in Pair(GAME, **table).decisions("greedy", [0], seed):
        assert position.hand_after(move) == min(map(position.hand_after, position.legal_moves()))


@pytest.mark.parametrize("bot", ["casual", "careful"])
def test_sensible_bots_go_out_whenever_they_can(bot):
    went_out = []

    @examples(40)
    @given(ANY_TABLE, SEEDS)
    def check(table, seed):
        for position, move, _ in Pair(GAME, **table).decisions(bot, [0], seed):
            if position.hand_after(move) == 0:
                went_out.append(move)
            else:
                assert not [other for other in position.legal_moves() if position.hand_after(other) == 0]

    check()
    assert len(went_out) > 3
