import copy
import json

import pytest

from analyses.config.reading import read_experiment
from simulator.games.transcript_replay import Impossible

TABLES = {
    "bonuses": {"set": ["picture-bonus", "matching-bonus"], "bots": "casual,random,six-year-old"},
    "stock": {
        "set": ["deal-size=7", "pass-trades=2", "pass-draws=1", "blanks=2", "rounds=2"],
        "bots": "greedy",
    },
    "beetles": {"game": "alphabeetles", "set": ["forget-chance=0.5"], "bots": "random,casual,six-year-old"},
    "blind": {
        "game": "alphabeetles",
        "set": ["swap-sight=blind", "hands=top-up", "refill"],
        "bots": "random",
    },
    "own": {"game": "tests/games/harbour.py", "bots": "random"},
}


@pytest.fixture(autouse=True)
def at_the_root(request, monkeypatch):
    monkeypatch.chdir(request.config.rootpath)


def recorded(table, number=0):
    match = read_experiment(None, {**TABLES[table], "seed": 7}).match()
    return read_experiment(None, TABLES[table]).match(), json.loads(json.dumps(match.transcript(number)))


def followed(match, transcript):
    """The last step's game, played to the end, and the kinds of the moves made."""
    game, made = match.setup.game, []
    for step in game.follow(game.engine(match.setup), transcript, match.dealing):
        move = step.play.moves()[step.made]
        made.append(getattr(move, "kind", move))
    return step.play, [kind for kind in made if kind != "take"]


@pytest.mark.parametrize("table", TABLES)
def test_a_game_is_followed_from_its_cards_under_another_seed(table):
    for number in range(5):
        match, transcript = recorded(table, number)
        play, made = followed(match, transcript)
        moves = [move for part in transcript.get("rounds", [transcript]) for move in part["moves"]]
        assert made == [move.get("kind", move.get("move")) for move in moves]
        if table != "stock":  # whose rounds are followed one by one
            assert play.over and play.row()["winners"][0] == sum(
                1 << seat - 1 for seat in transcript["winners"]
            )


@pytest.mark.parametrize(
    ("table", "key", "value", "said"),
    [
        ("bonuses", "word", "zzzz", "move 1, the lay to “zzzz”, is not legal"),
        ("bonuses", "seat", 9, "move 1 is by seat 9"),
        ("bonuses", "discards", [0, 1, 2, 3], "move 1 .*“discards”"),
        ("beetles", "card", 10**6, "move 1 of round 1 plays a card that seat 1 does not hold"),
        ("own", "move", "Titanic", "move 1, 'Titanic', is not legal"),
    ],
)
def test_an_impossible_move_is_named(table, key, value, said):
    match, transcript = recorded(table)
    transcript.get("rounds", [transcript])[0]["moves"][0][key] = value
    with pytest.raises(Impossible, match=said):
        followed(match, transcript)


@pytest.mark.parametrize("table", ["bonuses", "beetles"])
@pytest.mark.parametrize("card", [-1, 10**6, "e", 1.0, "twice"])
def test_no_unknown_card_reaches_the_kernels(table, card):
    match, transcript = recorded(table)
    spoilt = copy.deepcopy(transcript)
    hands = spoilt.get("rounds", [spoilt])[0]["hands"]
    hands[0][0] = hands[1][0] if card == "twice" else card
    with pytest.raises(Impossible, match="does not hold this deck's cards"):
        followed(match, spoilt)
