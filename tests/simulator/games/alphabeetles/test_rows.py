"""Every column of a game's row, counted again from its transcript."""

from collections import Counter
from copy import copy
from itertools import groupby, pairwise
from typing import NamedTuple

import pytest
from hypothesis import given

from simulator.games.alphabeetles.options import BONUS_KINDS, COUNTED_ROUNDS, LONG_WORD, most_rounds
from tests.oracles.alphabeetles import Round
from tests.oracles.bridge import Pair, row_of
from tests.oracles.common import longest_gap, seats_with
from tests.oracles.tables import SEEDS, examples, tables
from tests.support import entries_of, seated

GAME = "alphabeetles"
CHECKED_ELSEWHERE = {"course", "house-fired", "winners", "first"}  # by `Pair` and the contract


class Turn(NamedTuple):
    seat: int
    kinds: list  # of its one or two entries
    face: str | None  # of the card that it ended by playing
    claims: bool
    steals: bool  # it took a claim that somebody held
    subtracted: int
    playable: bool  # at either of its decisions, some card could have been played


class Played(NamedTuple):
    told: dict
    turns: list
    end: Round
    scores: list


def played_rounds(table, transcript):
    scores = [0] * len(table.seats)
    for told in transcript["rounds"]:
        round_ = Round(table, scores, told["capital"], told["hands"], told["deck"], told["first"])
        turns, kinds, offered = [], [], set()
        for entry in told["moves"]:
            holder = round_.claim
            offered |= {move.kind for move in round_.legal_moves()}
            round_.apply(entry)
            kinds.append(entry["kind"])
            if round_.new_card is None:
                claims = round_.claim == round_.seat
                face = table.face(entry["card"]) if "card" in entry else None
                subtracted = round_.lost if face == "minus" else 0
                steals, playable = claims and holder is not None, bool(offered - {"draw", "pass"})
                turns.append(Turn(round_.seat, kinds, face, claims, steals, subtracted, playable))
                kinds, offered = [], set()
                round_.refill()
                round_.end_turn(entry.get("forgot", False))
        yield Played(told, turns, round_, list(scores))


def points_without(end, **cards):
    """What the round would have paid without some of its doubles."""
    other = copy(end)
    vars(other).update(cards)
    return other.winnings(end.fired_on_win)


def swings(rounds):
    swing = Counter(minus=sum(turn.subtracted for each in rounds for turn in each.turns))
    for told, turns, end, _ in rounds:
        if told["winner"]:
            plain = [(seat, points, False) for seat, points, _ in end.letters_laid]
            winning = turns[-len(end.hands)]
            swing["double-card"] += end.points - points_without(end, letters_laid=plain)
            swing["double-winner"] += end.points - points_without(end, double_winners=0)
            swing["wild"] += end.points * (winning.face == "wild")
            swing["swap"] += end.points * ("swap" in winning.kinds)
    return [swing[kind] for kind in BONUS_KINDS]


def turn_counts(turns):
    def blank(turn):
        return turn.kinds in (["pass"], ["draw", "pass"])

    waits = (
        groupby(blank(turn) for turn in turns if turn.seat == seat) for seat in {turn.seat for turn in turns}
    )
    return {
        "turns": len(turns),
        "blank-turns": sum(map(blank, turns)),
        "unplayable-turns": sum(not turn.playable for turn in turns),
        "longest-wait": max((len(list(run)) for each in waits for idle, run in each if idle), default=0),
        "covers": sum("cover" in turn.kinds for turn in turns),
        "steals": sum(turn.steals for turn in turns),
        "finishes": sum(turn.claims and turn.kinds[-1] in ("finish", "minus") for turn in turns),
    }


def longest_stall(played):
    kinds = [entry["kind"] for entry in played.told["moves"]]
    return max(list(run).count("pass") for _, run in groupby(kinds, lambda kind: kind in ("add", "cover")))


def round_counts(table, rounds):
    won = [each for each in rounds if each.told["winner"]]
    dead = [each for each in rounds if each.told["ending"] == "dead"]
    # The winning move is a lap before the end. In an instant round it was the winner's first turn.
    instant = [each for each in won if len(each.turns) - len(table.seats) < len(table.seats)]
    lengths = [len(each.end.text) for each in won]
    sizes = [[len(hand) for hand in each.end.hands.values()] for each in rounds]

    def by_capital(some):
        letters = sorted({table.face(card) for card in table.capitals})
        return [sum(each.end.text[0] == letter for each in some) for letter in letters]

    return {
        "longest-stall": max(map(longest_stall, rounds)),
        "longest-gap": max(
            longest_gap([turn.seat for turn in each.turns], len(table.seats)) for each in rounds
        ),
        "points": sum(each.told["points"] for each in rounds),
        "won-rounds": len(won),
        "dead-rounds": len(dead),
        "limit-rounds": len(rounds) - len(won) - len(dead),
        "instant-rounds": len(instant),
        "starter-rounds": sum(each.told["winner"] == each.told["first"] for each in won),
        "empty-deck-rounds": sum(not each.end.deck for each in rounds),
        "extended-rounds": sum(table.complete(each.end.text[:-1]) for each in won),
        "word-cards": sum(lengths),
        "word-lengths": [
            sum(min(each, LONG_WORD) == length for each in lengths) for length in range(LONG_WORD + 1)
        ],
        "capital-rounds": by_capital(rounds),
        "capital-dead": by_capital(dead),
        "capital-instant": by_capital(instant),
        "hands-after": [*map(sum, sizes), *[0] * COUNTED_ROUNDS][
            : min(most_rounds(table.rules), COUNTED_ROUNDS)
        ],
        "final-hands": sum(sizes[-1]),
        "largest-hand": max(map(max, sizes)),
    }


def standings(rounds):
    ahead = [seats_with(max, each.scores) for each in rounds]
    second, best = sorted(rounds[-1].scores)[-2:]
    return {
        "top-score": best,
        "margin": best - second,
        "lead-changes": sum(old != new for old, new in pairwise(seats for seats in ahead if len(seats) == 1)),
        "comeback": len(rounds) > 1 and set(ahead[-1]).isdisjoint(ahead[len(rounds) // 2 - 1]),
    }


def recount(table, transcript):
    rounds, entries, ids = (
        list(played_rounds(table, transcript)),
        entries_of(transcript),
        range(len(table.cards)),
    )
    used = Counter(
        card for entry in entries if "card" in entry for card in (entry["card"], *entry.get("under", ()))
    )
    dealt = {card: seat for seat, hand in enumerate(rounds[0].told["hands"], 1) for card in hand}
    left = set().union(*rounds[-1].end.hands.values())
    return {
        **turn_counts([turn for each in rounds for turn in each.turns]),
        **round_counts(table, rounds),
        **standings(rounds),
        "number": transcript["number"],
        "forgotten": sum(entry.get("forgot", False) for entry in entries),
        "bonus-played": [
            sum(used[card] for card in used if table.face(card) == kind) for kind in BONUS_KINDS
        ],
        "bonus-swing": swings(rounds),
        "dealt": [dealt.get(card, 0) for card in ids],
        "stranded": [card in left for card in ids],
        "fired": [min(used[card], 255) * (table.face(card) in BONUS_KINDS) for card in ids],
    }


def compare(pair, bots, numbers, seed=0):
    """Returns the columns that were ever other than 0, and all of them."""
    match, used = seated(pair.setup, bots, seed, track_cards=True), set()
    for number in numbers:
        row = {name: value for name, value in row_of(match, number).items() if name not in CHECKED_ELSEWHERE}
        assert row == recount(pair.table, match.transcript(number))
        used |= {name for name, value in row.items() if (any(value) if isinstance(value, list) else value)}
    return used, set(row)


def test_with_the_shipped_cards_and_words():
    bots = ["random", "casual", "careful", "random"]
    used, columns = compare(Pair(GAME, words="age6", rounds=12, turn_limit=40), bots, range(6))
    lean = Pair(GAME, words="age6", deal_size=2, forget_chance=1, draw_to_challenge=False)
    no_deck = Pair(
        GAME, words="age6", players=8, deal_size=10, swap_cards=0, minus_cards=0, min_word_length=10
    )
    assert used | compare(lean, bots, range(3))[0] | compare(no_deck, "casual", range(3))[0] == columns


@pytest.mark.parametrize("house", [False, True], ids=["printed rules", "house rules"])
def test_on_tables_of_every_kind(house):
    @examples(40)
    @given(tables(GAME, house), SEEDS)
    def check(table, seed):
        compare(Pair(GAME, **table), "random", range(2), seed)

    check()
