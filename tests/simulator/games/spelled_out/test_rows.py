"""Every column of a game's row, counted again from its transcript."""

from collections import Counter
from itertools import groupby, pairwise

import pytest
from hypothesis import given

from simulator.games.spelled_out.endings import ENDINGS
from tests.oracles.bridge import Pair, row_of
from tests.oracles.common import seats_with
from tests.oracles.spelled_out import PASS
from tests.oracles.tables import SEEDS, examples, tables
from tests.support import seated

GAME = "spelled-out"
CHECKED_ELSEWHERE = {"course", "house-fired", "winners", "first"}  # by `Pair` and the contract


def bonuses_paid(position, move, cards):
    """Whether the picture bonus and the matching bonus each took effect."""
    picture, matching = position.bonuses(move, cards)
    if position.rules["bonuses-stack"]:
        return picture > 0, matching > 0
    return picture > 0 and picture >= matching, matching > picture


def longest_wait(moves):
    seats = {entry["seat"] for entry in moves}
    runs = (groupby(entry["kind"] == "pass" for entry in moves if entry["seat"] == seat) for seat in seats)
    return max((len(list(run)) for each in runs for passing, run in each if passing), default=0)


def standings(sizes, transcript):
    """From the hand sizes before each turn and at the end. Hands are compared after whole laps."""
    players, turns, winners = len(sizes[0]), len(sizes) - 1, transcript["winners"]
    looks = [*sizes[players::players], *([sizes[-1]] if winners else [])]
    leaders = [seats for seats in (seats_with(min, each) for each in looks) if len(seats) == 1]
    halfway = max(turns // players // 2, 1) * players
    behind = (
        set(seats_with(max, sizes[halfway])) - set(seats_with(min, sizes[halfway]))
        if halfway < turns
        else set()
    )
    return {
        "lead-changes": sum(before != after for before, after in pairwise(leaders)),
        "comeback": not behind.isdisjoint(winners),
    }


def recount(pair, transcript):
    counts, sizes, pictured = Counter(), [], Counter()
    deck, moves = pair.setup.deck, transcript["moves"]
    for position, move, entry in pair.replay(transcript):
        sizes.append([len(hand) for hand in position.hands.values()])
        if move == PASS:
            continue
        picture, matching = bonuses_paid(position, move, entry["cards"])
        counts.update({"picture-bonuses": picture, "matching-bonuses": matching})
        counts.update({"words": 1, "word-cards": len(move.spelling), "rebuilds": move.kind == "rebuild"})
        counts.update({"openings": 1, "opening-cards": len(move.spelling)} if move.kind == "lay" else {})
        if picture:
            counted = position.counted(move, entry["cards"])
            pictured.update(card for card in counted if deck.cards[card].picture == move.word)
    sizes.append([len(hand) for hand in position.hands.values()])
    dealt = {card: seat for seat, hand in enumerate(transcript["hands"], 1) for card in hand}
    left = set().union(*position.hands.values())

    def by_letter(ids):
        return [sum(deck.cards[card].letter == face for card in ids) for face in deck.faces]

    totals = (
        "words",
        "word-cards",
        "rebuilds",
        "openings",
        "opening-cards",
        "picture-bonuses",
        "matching-bonuses",
    )
    return {
        **{name: counts[name] for name in totals},
        **standings(sizes, transcript),
        "number": transcript["number"],
        "turns": len(moves),
        "ending": ENDINGS.index(transcript["ending"]),
        "passes": len(moves) - counts["words"],
        "longest-wait": longest_wait(moves),
        "cards-left": len(left),
        "letter-dealt": by_letter(dealt),
        "letter-left": by_letter(left),
        "dealt": [dealt.get(card.id, 0) for card in deck.cards],
        "stranded": [card.id in left for card in deck.cards],
        "fired": [pictured[card.id] for card in deck.cards],
    }


def compare(pair, bots, numbers, seed=0):
    """Returns the columns that were ever more than 0."""
    match, used = seated(pair.setup, bots, seed, track_cards=True), set()
    for number in numbers:
        row = {name: value for name, value in row_of(match, number).items() if name not in CHECKED_ELSEWHERE}
        assert row == recount(pair, match.transcript(number))
        used |= {name for name, value in row.items() if (any(value) if isinstance(value, list) else value)}
    return used, set(row)


def test_with_the_shipped_cards_and_words():
    pair = Pair(GAME, words="age6", picture_bonus=True, matching_bonus=True)
    used, columns = compare(pair, ["random", "greedy", "casual", "careful"], range(30))
    assert used == columns


def test_in_games_that_end_within_two_laps():
    used, _ = compare(Pair(GAME, words="age8", deal_size=6, stalemate="fewest-cards"), "greedy", range(40))
    assert "comeback" in used


@pytest.mark.parametrize("house", [False, True], ids=["printed rules", "house rules"])
def test_on_tables_of_every_kind(house):
    @examples(40)
    @given(tables(GAME, house), SEEDS)
    def check(table, seed):
        compare(Pair(GAME, **table), "random", range(2), seed)

    check()
