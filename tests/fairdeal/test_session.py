import json
import random
import re
from collections import Counter

import pytest

from analyses.config.reading import read_experiment
from fairdeal.session import Recording, Sitting, as_heard
from simulator.errors import BadInput, BotFailure
from simulator.games.hosts import host_of
from tests.support import ROOT


def match_of(game="spelled-out", **rules):
    return read_experiment("compare", {"game": game, "set": rules}).match()


def dealt(hands, *words, **rules):
    """A host, once the first seats have made these words from these letters."""
    match = match_of(players=2, **rules)
    unused = list(match.setup.deck.cards)

    def take(letter):
        return unused.pop(next(place for place, card in enumerate(unused) if card.letter == letter)).id

    play = match.setup.game.engine(match.setup).arrange([list(map(take, hand)) for hand in hands])
    for word in words:
        play.apply(next(move for move in play.moves() if move.word == word))
    host = host_of(match.setup, play)
    host.offers()
    return host


def objection(host, typed):
    with pytest.raises(BadInput) as refusal:
        host.find(typed)
    return str(refusal.value)


@pytest.mark.parametrize("game", ["spelled-out", "alphabeetles"])
def test_with_nobody_seated_it_is_the_game_that_a_run_plays(game):
    match = match_of(game)
    assert Sitting(match, 7).play.transcript() == match.transcript(7)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("at", "too short"),
        ("cart", "seat 1's CART: the word must change"),
        ("art", "cannot shorten a word"),
        ("carpet", "can add at most 1 letter"),
        ("desk", "at least 1 letter must stay showing"),
        ("part", "seat 1's CART: you would need P"),
        ("dog", "your empty zone: you would need O and G"),
    ],
)
def test_spelled_out_says_why_a_word_cannot_be_made(typed, reason):
    assert reason in objection(dealt(["cartz", "dsw"], "cart"), typed)


def test_every_refusal_in_spelled_out_has_its_real_reason():
    """With no house rule, the reason of last resort means that the explanation has parted from the rules."""
    match, rng = match_of(**{"max-added": 2, "players": 2, "blanks": 4, "must-keep": 2}), random.Random(1)
    sitting, words = (
        Sitting(match, 2, [0]),
        [word for word in match.setup.vocabularies[0].words if len(word) < 6],
    )
    for _ in range(3):
        legal = {move.word for move in sitting.play.moves()}
        for word in rng.sample(words, 100):
            if word not in legal:
                assert "forbids" not in objection(sitting.host, word)
        sitting.choose(next(rank for rank, move in enumerate(sitting.play.moves()) if move.word))


def test_a_rebuild_counts_the_cards_that_it_picks_up():
    host = dealt(["catzs", "dogw"], "cat", "dog")
    assert "By rebuilding: you would need R too." in objection(host, "star")
    assert [(offer.label, offer.doubtful) for offer in host.find("act")] == [
        ("Pick up your CAT, and rebuild", True)
    ]


def test_a_word_that_can_be_made_in_two_ways_offers_both():
    offers = dealt(["illz", "fillx"], "ill").find(" Fill ")
    assert {"Lay it in your zone", "Lay F on seat 1's ILL"} <= {offer.label for offer in offers}


def test_a_person_may_pass_up_a_move():
    assert [offer.label for offer in dealt(["catz", "dog"]).offers()] == ["Pass"]
    sitting = Sitting(match_of("alphabeetles"), 0, [0])
    assert "add" in {move.kind for move in sitting.play.moves()}
    assert [offer.label for offer in sitting.offers] == ["Draw a card"]


def test_a_person_picks_the_cards_that_they_part_with_and_nobody_is_told_which():
    sitting = Sitting(match_of(**{"pass-trades": 2, "deal-size": 8, "starter": 1}), 0, [0])
    sitting.choose(sitting.offers[0].rank)
    assert (sitting.owed.count, sitting.owed.purpose, sitting.choices) == (2, "trade", [])
    picked = [card.id for card in sitting.owed.scene.hand[-2:]]
    with pytest.raises(BadInput, match="exactly 2 cards"):
        sitting.part_with([picked[0], picked[0]])
    sitting.part_with(picked)
    assert sitting.play.transcript()["moves"][0]["traded"] == picked
    assert sitting.news[0] == "Seat 1 passes, trades in 2 cards and draws 2 cards."


def test_every_mix_of_tweaks_can_be_sat_through():
    rules = {"blanks": 4, "teams": 2, "rounds": 2, "pass-draws": 1, "deal-size": 7, "equal-turns": True}
    sitting = Sitting(match_of(**rules), 0)
    scenes = [moment.scene for moment in sitting.moments]
    blanks = [
        card for scene in scenes for place in scene.places for card in place.zone if card.note == "blank"
    ]
    assert blanks and all(card.text.isalpha() for card in blanks)
    assert any(fact.startswith("covered: ") for scene in scenes for fact in scene.places[0].facts)
    assert "Round 2 of 2" in scenes[-2].facts and "team 2" in scenes[0].places[3].facts
    assert sum(line.startswith("Round 1 ") for line in sitting.news) == 1


def test_alphabeetles_follows_the_text_explains_every_card_and_keeps_draws_secret():
    sitting, rng = Sitting(match_of("alphabeetles", rounds=2), 1, [0]), random.Random(0)
    refused = set()
    while not sitting.play.over:
        scene = sitting.now.scene
        assert "".join(card.text for card in scene.middle).lower() == sitting.play.view().text
        for card in scene.hand[:2]:
            try:
                assert sitting.host.find(card.types)
            except BadInput as refusal:
                refused.add(str(refusal)[:12])
                assert "cannot be played with this deck" not in str(refusal)
        sitting.choose(rng.randrange(len(sitting.play.moves())))
    assert {"No word of 3", "Now you may "} <= refused
    draws = [line for line in sitting.news if " draws " in line]
    assert draws and all(line.endswith("draws a card.") for line in draws)


def test_alphabeetles_tells_a_minus_cards_points_and_confides_a_swap():
    rules = {"game": "alphabeetles", "set": ["minus-cards=8", "swap-cards=8"], "bots": "random"}
    sitting = Sitting(read_experiment("compare", rules).match(), 0)
    minuses = [at for at, line in enumerate(sitting.news) if "minus card" in line]
    for at in minuses:
        target, points = re.search(r"on seat (\d), taking away (\d+) point", sitting.news[at]).groups()
        after = next(step for step, moment in enumerate(sitting.moments) if moment.told > at)
        scores = [sitting.moments[step].scene.places[int(target) - 1].facts[1] for step in (after - 1, after)]
        was, now = (int(score.split()[0].replace("−", "-")) for score in scores)
        assert was - now == int(points) or " wins round " in sitting.news[at + 1]
    swap = next(line for line in sitting.news if "swaps a card with seat" in line)
    knowing = {seat + 1 for seat in range(4) if " taking " in as_heard([swap], seat)[0]}
    assert minuses and knowing == set(map(int, re.findall(r"\d", swap))) and as_heard([swap], None) == [swap]


@pytest.mark.parametrize(("chance", "shouts"), [(1, True), (0, False)])
def test_a_person_forgets_to_shout_only_by_not_shouting(chance, shouts):
    sitting = Sitting(match_of("alphabeetles", **{"forget-chance": chance, "deal-size": 2}), 0, range(4))
    while not sitting.play.over:
        sitting.choose(0, shouts)
    news = " ".join(sitting.news)
    assert ("They shout" in news, "forget to shout" in news) == (shouts, not shouts)
    followed = Recording(sitting.match, sitting.play.transcript())
    assert followed.play.transcript() == sitting.play.transcript()


class Draft:
    """Each player passes a card to the other, and then shows one."""

    hidden = {"hands": "owner"}

    def __init__(self, rules, rng):
        self.hands, self.player, self.made, self.winners = [["ace", "two"], ["six", "ten"]], 0, 0, None

    def moves(self):
        return [("pass" if self.made < 2 else "show", card) for card in self.hands[self.player]]

    def play(self, move, rng):
        self.hands[self.player].remove(move[1])
        self.player, self.made = 1 - self.player, self.made + 1
        self.hands[self.player] += [move[1]] * (move[0] == "pass")
        self.winners = [0] if self.made == 4 else None


def test_an_own_games_card_that_changes_hands_unseen_is_not_named():
    sitting = Sitting(read_experiment("compare", {"game": Draft}).match(), 0, [0, 1])
    while not sitting.play.over:
        sitting.choose(0)
    assert sitting.news == [
        "Seat 1: a move in secret",
        "Seat 2: a move in secret",
        "Seat 1: show two",
        "Seat 2: show ten",
    ]


class SealedBid:
    """One player hides a number of coins, and the other guesses aloud."""

    def __init__(self, rules, rng):
        self.fist, self.guess, self.player, self.winners = None, None, 0, None

    def moves(self):
        return [1, 2, 3]

    def play(self, move, rng):
        if self.player:
            self.guess, self.winners = move, [int(move == self.fist)]
        else:
            self.fist, self.player = move, 1

    def redeal(self, player, rng):
        if player and self.fist and not self.guess:
            self.fist = rng.randint(1, 3)


def test_nor_is_a_secret_that_only_redeal_keeps():
    sitting = Sitting(read_experiment("compare", {"game": SealedBid}).match(), 0, [0, 1])
    sitting.choose(2)
    assert "fist: unseen" in sitting.now.scene.facts
    sitting.choose(1)
    assert sitting.news == ["Seat 1: a move in secret", "Seat 2: 2"]


class RedealtDraft(Draft):
    hidden = {}

    def redeal(self, player, rng):
        self.hands[1 - player] = rng.sample(["six", "ten", "jack"], 2)


def test_a_player_sees_their_own_hand_among_those_that_redeal_hides():
    scene = Sitting(read_experiment("compare", {"game": RedealtDraft}).match(), 0, [0, 1]).now.scene
    assert [[card.note for card in pile.cards] for pile in scene.held] == [["ace", "two"]]
    assert "six" not in repr(scene) and "made: 0" in scene.facts


class Sulky:
    def choose(self, view, moves, rng):
        raise KeyError("no")


def test_a_bot_that_fails_leaves_the_game_at_the_persons_decision():
    match = read_experiment("compare", {"bots": ["casual", Sulky], "set": "starter=1"}).match()
    sitting = Sitting(match, 0, [0])
    with pytest.raises(BotFailure):
        sitting.choose(0)
    assert (sitting.now.seat, sitting.choices, sitting.news) == (0, [], [])


@pytest.mark.parametrize("game", ["spelled-out", "alphabeetles", Draft])
def test_a_transcript_is_shown_as_its_game_was(game):
    match = read_experiment(
        "compare", {"game": game, "bots": "random" if game is Draft else "casual"}
    ).match()
    played = Sitting(match, 3)
    recorded = Recording(match, json.loads(json.dumps(played.play.transcript())))
    assert (recorded.news, recorded.ending) == (played.news, played.ending)
    assert [each.scene.hand for each in recorded.moments[:-1]] == [
        each.scene.hand for each in played.moments[:-1]
    ]


GAMES = ROOT / "tests/games"


def seated(game, people, **options):
    return Sitting(read_experiment("compare", {"game": game, "bots": "random", **options}).match(), 0, people)


def test_an_own_games_cards_are_drawn_from_its_sheet_and_its_log_says_what_a_move_did():
    sitting = seated(GAMES / "guild.py", [0, 1])
    (supply,), (hand,) = sitting.now.scene.piles, sitting.now.scene.held
    assert (supply.cards[2].note, supply.cards[2].corner) == ("Crown", "×30")
    assert supply.cards[2].traits[:2] == ("cost 6", "coins 3")
    assert {card.note: int(card.corner[1:] or 1) for card in hand.cards} == Counter(
        sitting.play.game.hands[0]
    )
    assert not [pile for place in sitting.now.scene.places for pile in place.piles if pile.label == "hand"]
    sitting.choose(next(offer.rank for offer in sitting.offers if offer.card.note == "Cottage"))
    (own,), (others,) = as_heard(sitting.news, 0), as_heard(sitting.news, 1)
    assert others.startswith("Seat 1: buy Cottage\nseat 1's score 3 → 4") and "supply −Cottage" in others
    assert "seat 1's hand" in own and "seat 1's hand" not in others


@pytest.mark.parametrize("name", ["Cups", "FaceDown", "Traitor", "Objects", "Tricks", "OwnAndShared"])
def test_a_seat_is_shown_the_same_whatever_it_cannot_see(name):
    sitting = seated(f"{GAMES / 'hiding.py'}:{name}", [0, 1])
    while not sitting.play.over:
        twin = Sitting(sitting.match, 0, sitting.people, sitting.choices)
        twin.play.redraw_hidden(1)
        assert host_of(twin.match.setup, twin.play).scene() == host_of(twin.match.setup, sitting.play).scene()
        sitting.choose(0)


class Auction:
    """The bid is kept in another form than its move, and the first is never shown."""

    hidden = {"bids": "owner"}

    def __init__(self, rules, rng):
        self.bids, self.player, self.winners = [0, 0], 0, None

    def moves(self):
        return ["high", "low"]

    def play(self, move, rng):
        self.bids[self.player] = 9 if move == "high" else 1
        self.winners, self.player = [int(self.bids[1] > self.bids[0])] if self.player else None, 1


def test_a_move_that_sets_a_secret_is_told_only_to_its_maker():
    sitting = seated(Auction, [0, 1])
    sitting.choose(0)
    assert as_heard(sitting.news, 1) == as_heard(sitting.news, None) == ["Seat 1: a move in secret"]
    assert as_heard(sitting.news, 0) == ["Seat 1: high\nseat 1's bids 0 → 9"]


def test_those_who_choose_at_once_hear_nothing_until_the_last_has_chosen():
    one, other = seated(GAMES / "raid.py", [0, 1]), seated(GAMES / "raid.py", [0, 1])
    one.choose(0)
    other.choose(3)
    assert one.news == [] and one.now == other.now and one.now.seat == 1
    other.choose(1)
    assert as_heard(other.news, None) == ["Seat 1: 6", "Seat 2: 2\nAll together:\nnights 3 → 2\nwanted 7 → 1"]
