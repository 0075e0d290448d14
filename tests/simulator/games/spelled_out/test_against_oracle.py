"""The engine and its bots, judged by the oracle on tables of every kind."""

from collections import Counter
from math import inf
from operator import attrgetter

import pytest
from hypothesis import given

from simulator.games import find_game
from simulator.limits import MAX_CARDS, MAX_WORD_CARDS
from strategies.registry import named_bots
from tests.oracles.bridge import Pair
from tests.oracles.spelled_out import Move
from tests.oracles.spelled_out_tweaks import TWEAKS
from tests.oracles.tables import EVERY_ALPHABET, ODD_FACES, SEEDS, SPELLED_OUT_OPTIONS, examples, tables
from tests.support import on_a_budget, picture_deck, word_list

GAME = "spelled-out"
ANY_TABLE = tables(GAME) | tables(GAME, house=True)
plain = attrgetter(*Move._fields)


def compare_view(view, position):
    assert (view.seat, view.turn) == (position.seat, position.turns + 1)
    assert sorted(card.id for card in view.hand) == sorted(position.hands[position.seat])
    assert list(view.hand_sizes) == [len(hand) for hand in position.hands.values()]
    assert (view.first, view.last_zone) == (position.first, position.last_zone)
    assert list(view.team) == position.table.team(position.seat)
    assert view.stock_size == len(position.stock) or not position.table.draws
    for zone, (seat, piles) in zip(view.zones, position.zones.items(), strict=True):
        assert (zone.word or "", zone.size) == ("".join(position.tops(seat)), sum(map(len, piles)))


def compare_moves(pair, seed, seen):
    decisions, transcript = pair.wander(seed)
    told = pair.replay(transcript)
    for (position, move, entry), (view, offered, chosen) in zip(told, decisions, strict=True):
        assert Counter(map(plain, offered)) == Counter(position.legal_moves())
        assert plain(chosen) == move
        compare_view(view, position)
        seen.update(["positions", move.kind, *move.laid, *(key for key in entry if entry[key])])
        seen[f"{move.kind} with a blank"] += bool(move.blanks)
    seen.update(told["ending"] for told in transcript.get("rounds", [transcript]))


def test_the_tables_vary_every_option():
    assert {*SPELLED_OUT_OPTIONS, *TWEAKS, "players", "deal-size"} == set(find_game(GAME).options)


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
    for event in ("traded", "drew", "lay with a blank", "edit with a blank"):
        assert seen[event], event
    assert bool(seen["given"]) == house


def test_the_legal_moves_are_the_oracles_at_the_default_table():
    compare_moves(Pair(GAME, turn_limit=15), 0, Counter())


class TestAtTheLimits:
    BOTS = ("random", "greedy", "careful")

    def check(self, pair, games=2):
        seen = Counter()
        for seed in range(games):
            compare_moves(pair, seed, seen)
        for bot in self.BOTS:
            pair.check(bot, range(games))
        return seen

    def test_more_trait_values_than_one_mask_holds(self):
        """The values that can match in a word of A, E and T come after 130 others."""
        others = [f"z::c{number // 2:03}" for number in range(260)]
        cards = [f"{letter}::x{number % 9}" for number in range(40) for letter in "aet"]
        rules = {"players": 2, "deal_size": 24, "matching_bonus": True, "matching_cards": 2, "turn_limit": 12}
        deck, words = picture_deck(" ".join(others + cards)), word_list("ate eat tea tee tat teat tate")
        assert self.check(Pair(GAME, deck=deck, words=words, **rules), games=6)["discards"]

    def test_the_largest_deck_with_hands_too_large_for_a_rules_table(self):
        deck = picture_deck(" ".join("aetsz" * (MAX_CARDS // 5)))
        house = {"crowded": {"when": {"hand-size": ">=62"}, "then": {"discard": 10, "give": 10}}}
        pair = Pair(
            GAME, deck=deck, words=word_list("sat set seat east"), house=house, players=2, turn_limit=8
        )
        assert self.check(pair)["given"]

    def test_the_longest_words(self):
        stem = "ab" * (MAX_WORD_CARDS // 2 - 1)
        words = word_list([stem, f"{stem}a", f"b{stem}", f"{stem}ab", f"{stem}bb", f"b{stem}b"])
        pair = Pair(GAME, deck=picture_deck("a b " * 150), words=words, players=2, max_added=2, turn_limit=8)
        assert self.check(pair)["edit"]

    def test_a_large_vocabulary(self):
        compare_moves(Pair(GAME, words="adult", players=2, turn_limit=3), 0, Counter())


@pytest.mark.parametrize("bot", sorted(named_bots(GAME)))
def test_every_bot_plays_by_the_rules(bot):
    """The oracle is told the bot's limits. It cannot know what chance would have it overlook."""
    bot = on_a_budget(GAME, bot).with_limit("overlooks", 0)

    def within_limits(move):
        laid = len(move.laid) if move.kind == "edit" else 0
        return len(move.spelling) <= bot.limits.get("word-limit", inf) and laid <= bot.limits.get(
            "edit-limit", inf
        )

    @examples(8)
    @given(ANY_TABLE, SEEDS)
    def check(table, seed):
        pair = Pair(GAME, **table)
        pair.table.sees = within_limits
        pair.check(bot, [0], seed)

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
            if position.goes_out(move):
                went_out.append(move)
            else:
                assert not [other for other in position.legal_moves() if position.goes_out(other)]

    check()
    assert len(went_out) > 3
