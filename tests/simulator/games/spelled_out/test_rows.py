"""Every column of a game's row, counted again from its transcript."""

from collections import Counter
from itertools import groupby, pairwise

import numpy as np
import pytest
from hypothesis import given

from simulator.games.spelled_out.endings import ENDINGS
from tests.oracles.bridge import Pair, row_of
from tests.oracles.common import longest_gap, seats_with
from tests.oracles.spelled_out import PASS
from tests.oracles.tables import SEEDS, examples, tables
from tests.support import entries_of, seated

GAME = "spelled-out"
CHECKED_ELSEWHERE = {"course", "house-fired", "winners", "first"}  # by `Pair` and the contract


def longest_wait(moves):
    seats = {entry["seat"] for entry in moves}
    runs = (groupby(entry["kind"] == "pass" for entry in moves if entry["seat"] == seat) for seat in seats)
    return max((len(list(run)) for each in runs for passing, run in each if passing), default=0)


def race(table, looks, halfway, winners):
    """From the cards that counted against each seat: at each look, and at halfway if the game had one."""

    def sides(best, cards):
        return set(table.with_teammates(seats_with(best, cards)))

    leaders = [seats for seats in (sides(min, each) for each in looks) if len(seats) == len(table.team(1))]
    behind = sides(max, halfway) - sides(min, halfway) if halfway else set()
    losers = [cards for seat, cards in enumerate(looks[-1], 1) if seat not in winners] if winners else []
    return {
        "lead-changes": sum(before != after for before, after in pairwise(leaders)),
        "comeback": not behind.isdisjoint(winners),
        "margin": min(losers) - min(looks[-1]) if losers else 0,
    }


def standings(table, sizes, transcript):
    """From the hand sizes before each turn and at the end. Hands are compared after whole laps."""
    players, turns, winners = len(sizes[0]), len(sizes) - 1, transcript["winners"]
    looks = [*sizes[players::players], *([sizes[-1]] if winners else [])]
    halfway = max(turns // players // 2, 1) * players
    return race(table, looks, halfway < turns and sizes[halfway], winners)


def match_standings(table, ends, transcript):
    """From the position at the end of each round."""
    left = [[sum(len(end.hands[mate]) for mate in table.team(seat)) for seat in table.seats] for end in ends]
    totals = np.cumsum(left, axis=0).tolist()
    endings = Counter(end.ending for end in ends)
    return {
        **race(table, totals, totals[len(totals) // 2 - 1], transcript["winners"]),
        "round-endings": [endings[ending] for ending in ENDINGS[1:]],
    }


def recount(pair, transcript):
    counts, sizes, pictured, ends = Counter(), [], Counter(), []
    deck, rounds, moves = pair.setup.deck, transcript.get("rounds", [transcript]), entries_of(transcript)
    for position, move, entry in pair.replay(transcript):
        ends += [position] if position not in ends else []
        sizes.append([len(hand) for hand in position.hands.values()])
        if move == PASS:
            continue
        bonuses = position.bonuses(move, entry["cards"])
        assert entry.get("bonuses", []) == list(bonuses)
        counts.update(f"{name}-bonuses" for name in bonuses)
        counts.update({"words": 1, "word-cards": len(move.spelling), "rebuilds": move.kind == "rebuild"})
        counts.update({"openings": 1, "opening-cards": len(move.spelling)} if move.kind == "lay" else {})
        if "picture" in bonuses:
            counted = position.counted(move, entry["cards"])
            pictured.update(card for card in counted if deck.cards[card].picture == move.word)
    sizes.append([len(hand) for hand in position.hands.values()])
    dealt = {card: seat for seat, hand in enumerate(rounds[0]["hands"], 1) for card in hand}
    left = [set().union(*end.hands.values()) for end in ends]

    def by_letter(sets):
        return [sum(deck.cards[card].letter == face for ids in sets for card in ids) for face in deck.faces]

    def ever_held(told):
        drawn = (entry.get(key, ()) for entry in told["moves"] for key in ("drew", "next-drew"))
        return set().union(*told["hands"], *drawn)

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
        **(
            match_standings(pair.table, ends, transcript)
            if rounds[1:]
            else standings(pair.table, sizes, transcript)
        ),
        "number": transcript["number"],
        "turns": len(moves),
        "ending": ENDINGS.index(rounds[-1]["ending"]),
        "passes": len(moves) - counts["words"],
        "longest-wait": max(longest_wait(told["moves"]) for told in rounds),
        "longest-gap": max(
            longest_gap([entry["seat"] for entry in told["moves"]], pair.setup.players) for told in rounds
        ),
        "cards-left": sum(map(len, left)),
        "letter-dealt": by_letter([ever_held(told) for told in rounds]),
        "letter-left": by_letter(left),
        "dealt": [dealt.get(card.id, 0) for card in deck.cards],
        "stranded": [card.id in left[0] for card in deck.cards],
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
