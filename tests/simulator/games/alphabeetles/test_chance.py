"""Whatever the rules leave to chance is even."""

from collections import Counter

import pytest
from scipy.stats import binomtest

from tests.oracles.bridge import Pair, looks_even, looks_uniform
from tests.support import entries_of, make, seated

GAME = "alphabeetles"


def positions(pair, games):
    """The round as it stands before each entry of the games' transcripts, and that entry."""
    match = seated(pair.setup, "random")
    for transcript in map(match.transcript, range(games)):
        entries = iter(entries_of(transcript))
        for round_, _, move in pair.replay(transcript):
            if move.kind != "take":
                yield round_, next(entries)


@pytest.fixture(scope="module")
def rounds():
    match = seated(make(GAME, words="age6", hands="redeal", turn_limit=1, rounds=20), "random")
    return [told for number in range(150) for told in match.transcript(number)["rounds"]]


def test_random_picks_evenly_among_the_distinct_legal_moves():
    decisions = Pair(GAME, words="age6", wild_cards=8, swap_cards=20, double_card_cards=8).decisions(
        "random", range(50)
    )
    picks = [(move, sorted(legal, key=repr)) for _, legal, move in decisions]
    assert looks_uniform(picks)
    assert looks_uniform((pick for pick in picks if pick[0].kind == "take"), at_least=100)


def test_any_capital_may_come_up_even_twice_running(rounds):
    capitals = [told["capital"] for told in rounds]
    counts = Counter(capitals)
    assert looks_even(counts.values())
    repeats = sum(first == second for first, second in zip(capitals[::2], capitals[1::2], strict=True))
    assert binomtest(repeats, len(capitals) // 2, 1 / len(counts)).pvalue > 1e-4


@pytest.mark.parametrize("place", [0, 1, -1])
def test_any_card_may_lie_anywhere_in_the_deck(rounds, place):
    pack = sorted(set(rounds[0]["deck"]).union(*rounds[0]["hands"]))
    counts = Counter(told["deck"][place] for told in rounds)
    assert looks_even(counts[card] for card in pack)


@pytest.mark.parametrize("seat", [1, 4])
def test_any_card_may_be_dealt_to_any_seat(rounds, seat):
    pack = sorted(set(rounds[0]["deck"]).union(*rounds[0]["hands"]))
    counts = Counter(card for told in rounds for card in told["hands"][seat - 1])
    assert looks_even(counts[card] for card in pack)


def test_the_deck_is_shuffled_afresh_when_hands_are_kept():
    match = seated(make(GAME, words="age6", turn_limit=2, rounds=20), "random")
    decks = [[told["deck"] for told in match.transcript(number)["rounds"]] for number in range(80)]
    pairs = [(game[place], game[place + 1]) for game in decks for place in range(19)]
    assert looks_uniform((old[10], new) for old, new in pairs if old[10] in new)


def test_a_blind_swap_takes_any_card():
    pair, picks = Pair(GAME, words="age6", swap_sight="blind", swap_cards=20), {True: [], False: []}
    for round_, entry in positions(pair, 70):
        if entry["kind"] == "swap":
            # Copies of one face in a hand are alike, so only the face that is taken tells.
            pile, face = round_.pile(entry["target"]), round_.table.face
            from_deck = entry["target"] == "deck"
            picks[from_deck].append(
                (entry["got"], list(pile)) if from_deck else (face(entry["got"]), sorted(map(face, pile)))
            )
    assert looks_uniform(picks[True], at_least=200)
    assert looks_uniform(picks[False], at_least=600)


def test_players_forget_to_shout_as_often_as_the_rule_says():
    pair, forgot = Pair(GAME, words="age6", deal_size=2, hands="redeal", forget_chance=0.3, rounds=20), []
    for round_, entry in positions(pair, 15):
        lays_one = entry["kind"] in ("add", "cover") and not entry["under"]
        if lays_one and round_.began_with == len(round_.hand) == 2 and round_.deck:
            forgot.append(entry["forgot"])
    assert len(forgot) > 300
    assert binomtest(sum(forgot), len(forgot), 0.3).pvalue > 1e-4
