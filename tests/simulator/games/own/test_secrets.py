"""Secrets that are not declared are refused, and those that are declared are kept."""

import re
from collections import Counter
from pathlib import Path
from random import Random

import numpy as np
import pytest

from fairdeal import BadInput
from simulator.games.own.checking import Depth, check
from simulator.games.own.copying import Snapshot
from simulator.games.own.hidden.values import frozen
from strategies.search.evaluator import RandomRolloutEvaluator
from strategies.search.mcts import ISMCTS
from strategies.search.returns import returns_of
from tests.command import refusal, save, simulate
from tests.own_games import ROOT, match_of

GAMES = ROOT / "tests" / "games"
pytestmark = pytest.mark.usefixtures("scratch")


def searched(game, games, steps=60):
    """Rows of games between searches, which win by any leak at once."""
    match = match_of(f"{GAMES}/traps/{game}.py")

    def search(play, moves):
        rng = play.thinking()
        return ISMCTS(play, RandomRolloutEvaluator(returns_of(play.engine), steps, rng), steps, rng).best(
            moves
        )

    plays = [match.deal(number) for number in range(games)]
    for play in plays:
        play.run([search] * 2)
    return plays[0].engine.rows(plays)


def without_redeal(name, hidden):
    text = re.sub(r"    def redeal.*?\n(?=    def |\Z)", "", (GAMES / f"{name}.py").read_text(), flags=re.S)
    save("guild.csv", (GAMES / "guild.csv").read_text())
    Path("game.py").write_text(text.replace("    def __init__", f"    {hidden}\n    def __init__", 1))
    return "game.py"


def imagined(play, count, seat=None):
    imagine = play.engine.imaginer(play.game, play.seat if seat is None else seat)
    return [imagine(Random(seed)) for seed in range(count)]


def stepped(game, moves, number=1):
    play = match_of(game).deal(number)
    for _ in range(moves):
        play.run([None] * play.engine.players, 1)
    return play


def test_a_hand_that_is_not_declared_is_refused_with_its_line():
    message = refusal(f"--game {GAMES}/traps/undeclared_hand.py --bots random")
    assert 'hidden = {"stock": "nobody", "hands": "owner"}' in message


def test_a_kept_generator_is_refused():
    assert "keeps a random generator" in refusal(f"check {GAMES}/traps/kept_generator.py")


def test_nobody_knows_the_order_of_their_own_pile():
    assert 2.7 < searched("own_piles", 40)["scores"].mean() < 3.7


def test_piles_of_two_kinds_never_mix():
    assert (searched("two_kinds", 20, steps=150)["winners"] == 1).all()


def test_a_copys_lambda_reads_the_copy():
    assert (match_of(f"{GAMES}/traps/closure.py", "careful").play(0, 5)["winners"] == 2).all()


def test_a_copys_inner_functions_share_what_the_originals_share():
    def game():
        count, pile = 0, [1, 2]

        def draw(again=pile):
            nonlocal count
            count += 1
            return again.pop()

        return {"draw": draw, "count": lambda: count, "pile": pile}

    twin = Snapshot(real := game()).copy()
    assert (twin["draw"](), twin["count"](), twin["pile"]) == (2, 1, [1])
    assert (real["count"](), real["pile"]) == (0, [1, 2])


def test_a_game_won_at_set_up_credits_whoever_would_have_begun():
    rows = match_of(f"{GAMES}/traps/won_at_set_up.py").play(0, 100)
    assert (rows["winners"] == 1 << (rows["first"] - 1)).all() and set(rows["first"]) == {1, 2}


def test_a_verdict_that_rests_on_a_sight_says_so():
    line = f"--game {GAMES}/traps/sealed_bid.py --bots careful --games 40 --jobs 1 --no-styles --no-report"
    opening = " ".join(simulate(line).out.split())[:400]
    assert "rests on 'laid' being seen" in opening and "choose at once" in opening


def test_check_says_what_a_player_sees(monkeypatch):
    monkeypatch.setattr("fairdeal.checking.FULL", Depth(3, 10, 3, True))
    assert "the other players' 'dice'" in simulate(f"check {GAMES}/dudo.py").out


SLIP = """
    class Slip:
        hidden = {{"stock": "nobody"}}

        def __init__(self, rules, rng):
            self.stock, self.kept, self.seats = rng.sample(range(9), 9), [], [Seat(), Seat()]
            self.player, self.winners, self.turns, self.pot = 0, None, 0, 0
            {}

        def moves(self):
            return ["left", "right"]

        def play(self, move, rng):
            self.turns += 1
            {}
            self.winners = [0] if self.turns == 6 else None

    class Seat:
        def __init__(self):
            self.hand, self.coins = [], 0
"""


@pytest.mark.parametrize(
    ("set_up", "move", "path"),
    [
        ("self.events = rng.sample('abc', 3)", "pass", "events"),
        ("self.cup = rng.randint(1, 6)", "pass", "cup"),
        ("self._cursed = rng.random() < 0.002", "pass", "_cursed"),
        ("self.seats[0].hand.append(self.stock.pop())", "pass", "seats.hand"),
        ("pass", "self.kept.append(self.stock.pop())", "kept"),
        ("pass", "self.pot = self.stock[-1]", "pot"),
        ("self.call = lambda guess, die=rng.randrange(6): guess == die", "pass", "call"),
        ("self.draw = rng.sample(range(6), 6).pop", "pass", "draw"),
        (
            "self.stock, self.kept = rng.sample(['ox', 'ore'] * 4, 8), [dict(ox=0, ore=0) for _ in 'ab']",
            "self.kept[0][self.stock.pop()] += 1",
            "kept",
        ),
        ("pass", "self.seats[1].hand += [self.stock.pop()] if self.turns == 4 else []", "seats.hand"),
        ("pass", "self.kept.append(f'drew {self.stock.pop()}')", "kept"),
        ("self.kept = [1, 2, 3]", "self.turns == 5 and rng.shuffle(self.kept)", "kept"),
    ],
)
def test_a_slip_is_refused_with_its_attribute(set_up, move, path):
    save("slip.py", SLIP.format(set_up, move))
    with pytest.raises(BadInput, match=f'hidden = {{"stock": "nobody", "{path}": '):
        match_of("slip.py").deal(0).engine.secrets  # noqa: B018


@pytest.mark.parametrize(
    ("set_up", "move"),
    [
        ("self.leader = self.player = rng.randrange(2)", "self.pot += self.stock.pop()"),
        ("pass", "self.kept.append(self.stock.pop() % 2)"),
        ("pass", "self.pot = self.pot + self.stock.pop() if move == 'left' else 0"),
    ],
)
def test_what_is_no_secret_is_not_refused(set_up, move):
    save("slip.py", SLIP.format(set_up, move))
    assert match_of("slip.py").deal(0).engine.secrets


def test_a_secret_that_is_worked_out_from_hidden_cards_needs_redeal():
    text = SLIP.format("self.top = sum(self.stock[:3])", "self.pot += self.stock.pop()")
    save("slip.py", text.replace('"nobody"', '"nobody", "top": "nobody"'))
    with pytest.raises(BadInput, match="Write redeal"):
        match_of("slip.py").deal(0).engine.secrets  # noqa: B018


def test_a_card_that_is_burnt_unseen_may_still_be_imagined():
    save("slip.py", SLIP.format("pass", "self.stock.pop()"))
    play = stepped("slip.py", 5)
    assert {card for game in imagined(play, 30) for card in game.stock} == set(range(9))


def test_guild_needs_only_hidden():
    face_up = '"coins": "everyone", "played": "everyone", "discards": "everyone"'
    play = stepped(
        without_redeal("guild", f'hidden = {{"piles": "nobody", "hands": "owner", {face_up}}}'), 24
    )
    real, twins = play.game, imagined(play, 10)
    for twin in twins:
        assert twin.hands[0] == real.hands[0] and sorted(twin.piles[0]) == sorted(real.piles[0])
        assert sorted(twin.hands[1] + twin.piles[1]) == sorted(real.hands[1] + real.piles[1])
    assert len({frozen([twin.piles, twin.hands]) for twin in twins}) > 5


def test_a_die_under_a_cup_is_rolled_afresh():
    play = stepped(without_redeal("dudo", 'hidden = {"dice": "owner"}'), 0)
    own, theirs = zip(*(game.dice for game in imagined(play, 600)), strict=True)
    assert set(own) == {play.game.dice[0]}
    assert [theirs.count(face) for face in range(1, 7)] == pytest.approx([100] * 6, abs=30)


def test_a_move_that_is_laid_face_down_is_imagined_as_any():
    text = (GAMES / "traps" / "sealed_bid.py").read_text()
    Path("game.py").write_text(
        text.replace("    def __init__", '    hidden = {"laid": "nobody"}\n    def __init__')
    )
    laid = [game.laid[0] for game in imagined(stepped("game.py", 1), 600)]
    assert [laid.count(move) for move in range(3)] == pytest.approx([200] * 3, abs=45)


def pile(cards):
    return Counter(map(frozen, cards))


def all_cards(game):
    return pile(card for name in ("stock", "hands") for card in np.ravel(getattr(game, name)))


# What is true of every imagined game, after three moves.
HOLDS = {
    "Tricks": lambda real, twin: max(pile([*sum(twin.hands, twin.gone), twin.trump]).values()) == 1,
    "Objects": lambda real, twin: (
        pile([*twin.stock, *twin.seats[0].hand]) == pile([*real.stock, *real.seats[0].hand])
        and twin.current is twin.seats[1]
    ),
    "Market": lambda real, twin: (
        pile(twin.stock + twin.hands["east"]) == pile(real.stock + real.hands["east"])
    ),
    "Arrays": lambda real, twin: all_cards(real) == all_cards(twin),
    "TwoDecks": lambda real, twin: {kind for kind, _ in twin.tools} == {"tool"},
    "OwnAndShared": lambda real, twin: sorted(twin.piles[1]) == sorted(real.piles[1]),
    "Bags": lambda real, twin: (
        twin.bags[0] + twin.hands[0] == real.bags[0] + real.hands[0] and twin.bags[1] == real.bags[1]
    ),
    "Traitor": lambda real, twin: twin.sides[twin.traitor] == "traitor" and twin.sides.count("traitor") == 1,
    "Cups": lambda real, twin: twin.bids[0] and len(twin.dice[0]) == len(real.dice[0]),
    "FaceDown": lambda real, twin: (
        twin.seats[0].laid not in (None, *twin.seats[0].cards, *twin.seats[1].cards)
    ),
}


@pytest.mark.parametrize("name", HOLDS)
def test_an_honest_game_is_accepted_and_imagined_as_it_could_be(name):
    play = stepped(f"{GAMES}/hiding.py:{name}", 3)
    assert not check(play.engine, play.dealing, Depth(3, 10, 12, False)).warnings
    twins, slots = imagined(play, 20), play.engine.layout.slots
    assert all(HOLDS[name](play.game, twin) for twin in twins)
    for places in zip(slots(play.game), *map(slots, twins), strict=True):
        kinds = {frozen(place.value) for place in places}
        orderless = isinstance(places[0].value, Counter) and places[0].seat == play.seat
        seen = places[0].seen_by(play.seat) or orderless
        assert (len(kinds) == 1) == seen or len(kinds) == 1 >= len(places[0].cards)
    assert len({frozen([slot.value for slot in slots(twin)]) for twin in twins}) > 2
