"""Whatever the rules leave to chance is even."""

from collections import Counter

from tests.oracles.bridge import Pair, looks_even, looks_uniform
from tests.oracles.spelled_out import PASS
from tests.support import make, picture_deck, seated, word_list

GAME = "spelled-out"


def in_order(moves):
    return sorted(moves, key=lambda move: (move.kind, len(move.spelling), move.added, move.zone, move.word))


def test_random_picks_evenly_among_the_legal_moves():
    decisions = Pair(GAME, words="age6", turn_limit=30).decisions("random", range(30))
    assert looks_uniform(
        ((move, in_order(position.legal_moves())) for position, move, _ in decisions), at_least=700
    )


def test_greedy_picks_evenly_among_its_best_moves():
    def best(position, move):
        fewest = position.hand_after(move)
        return in_order(other for other in position.legal_moves() if position.hand_after(other) == fewest)

    decisions = Pair(GAME, words="age6", turn_limit=8).decisions("greedy", range(70))
    assert looks_uniform(((move, best(position, move)) for position, move, _ in decisions), at_least=200)


def test_random_and_greedy_discard_evenly():
    def discards(bot):
        pair = Pair(GAME, words="age6", house={"always": {"then": {"discard": 1}}}, turn_limit=8)
        for position, move, entry in pair.decisions(bot, range(60)):
            if entry.get("discards"):
                left = set(position.reach(move.kind)) - set(entry["cards"])
                yield entry["discards"][0], sorted(left)

    assert looks_uniform(discards("random"), at_least=400)
    assert looks_uniform(discards("greedy"), at_least=400)


def test_the_copy_of_a_letter_that_is_laid_is_any_of_those_held():
    decisions = Pair(GAME, words="age6").decisions("casual", range(80))
    assert looks_uniform(
        (sorted(entry["cards"]), sorted(map(sorted, position.ways_to_lay(move))))
        for position, move, entry in decisions
        if move != PASS
    )


def test_no_picture_or_trait_is_favoured_among_sets_that_earn_the_same():
    suits = ["cow:red", "cup:blue", "car::food", "cap::toy"]
    deck = picture_deck(" ".join(f"{letter}:{suit}" for suit in suits for letter in "cat") + " z z z z")
    rules = {
        "players": 2,
        "deal_size": "15/1",
        "turn_limit": 2,
        "picture_bonus": True,
        "matching_bonus": True,
    }
    match = seated(make(deck=deck, words=word_list("cat"), **rules), "random")
    entries = [entry for number in range(1200) for entry in match.transcript(number)["moves"]]
    suits_laid = Counter(entry["cards"][0] // 3 for entry in entries if entry["kind"] == "lay")
    assert len(suits_laid) == 4
    assert looks_even(suits_laid.values())


def test_the_deal_and_the_starting_seat_are_even():
    rows = seated(make(words="age6", turn_limit=1), "random", track_cards=True).play(0, 4000)
    assert looks_even(Counter(rows["first"].tolist())[seat] for seat in (1, 2, 3, 4))
    assert looks_even((rows["dealt"] == 0).sum(axis=0))
    assert looks_even((rows["dealt"] == 1).sum(axis=0))
