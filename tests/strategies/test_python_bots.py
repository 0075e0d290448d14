import random
import shlex
import sys
from pathlib import Path

import numpy as np
import pytest

import fairdeal
from simulator.errors import BotFailure
from simulator.games import GAME_FOLDERS
from simulator.sources import Source
from strategies import plugins
from strategies.registry import python_bot
from tests.command import refusal, save, simulate, summary
from tests.support import ROOT, make, seated

pytestmark = pytest.mark.usefixtures("scratch", "two_styles")

both_games = pytest.mark.parametrize("game", GAME_FOLDERS)

BONUSES = {"matching_bonus": True, "matching_cards": 2, "matching_discards": 2}


def bot(choose="return moves[rng.integers(len(moves))]", discard=None):
    """A bot from the one-line bodies of its methods."""
    code = f"import dataclasses, numpy, random\nclass Mine:\n def choose(self, view, moves, rng): {choose}\n"
    code += f" def discard(self, view, count, rng): {discard}\n" if discard else ""
    return python_bot(Source("mine.py", code.encode()), "Mine")


def courses(match, start=0, stop=6):
    return match.play(start, stop)["course"].tolist()


@both_games
@pytest.mark.parametrize("name", ["Longest", "VowelKeeper"])
def test_the_examples_play_beside_compiled_bots(game, name):
    example = shlex.quote(f"{ROOT / 'examples' / 'bots' / 'my_bots.py'}:{name},casual,casual")
    found = summary(f"--game {game} --bots {example}", games=5)
    assert found["arms"][0]["rules"]["players"] == 3
    assert found["arms"] != summary(f"--game {game} --players 3", games=5)["arms"]


@both_games
def test_what_a_bot_is_shown(game):
    save(
        "mine.py",
        """
        from collections.abc import Sequence
        import numpy, pytest

        class Inspector:
            def choose(self, view, moves, rng):
                assert isinstance(rng, numpy.random.Generator)
                assert isinstance(moves, Sequence) and isinstance(view.hand_sizes, Sequence)
                assert view.seat == 2 == getattr(self, "seat", 2)
                assert len(view.hand) == view.hand_sizes[1] and len(view.hand_sizes) == view.rules["players"]
                assert all(isinstance(card.letter, str) for card in view.hand)
                assert all((move.word is None) == (move.kind == "pass") for move in moves)
                assert len(set(moves)) == len(moves) and moves[-1] == list(moves)[-1] == moves[-1:][0]
                with pytest.raises(AttributeError):
                    view.hand = ()
                with pytest.raises(TypeError):
                    view.rules["turn-limit"] = 1
                return moves[rng.integers(len(moves))]
        """,
    )
    assert summary(f"--game {game} --bots casual,mine.py:Inspector,random", games=2)["games"] == 2


def test_each_seat_of_each_game_has_an_instance_of_its_own(capsys):
    counting = bot(
        "self.turns = getattr(self, 'turns', 0) + 1; print(view.seat, self.turns); return moves[0]"
    )
    save("mine.py", counting.source.data.decode())
    fairdeal.simulate(bots="mine.py:Mine", players=2, games=3, jobs=1)
    told = capsys.readouterr().err.splitlines()
    assert (told.count("1 1"), told.count("2 1")) == (3, 3) and "1 2" in told


@both_games
@pytest.mark.parametrize(
    "choice",
    ["moves[rng.integers(len(moves))]", "random.choice(moves)", "moves[numpy.random.randint(len(moves))]"],
)
def test_a_game_depends_only_on_its_seed_and_number(game, choice):
    setup, mine = make(game, players=2), bot(f"return {choice}")
    match = seated(setup, [mine, "casual"])
    assert (
        courses(match, 3, 6) == courses(match)[3:] != courses(seated(setup, [mine, "casual"], seed=1), 3, 6)
    )
    assert courses(match) != courses(seated(setup, [mine, "casual"], reseed=1))


def test_the_callers_own_random_numbers_are_left_alone():
    def draws(between):
        random.seed(1), np.random.seed(1)
        between()
        return random.random(), np.random.random()

    assert draws(lambda: courses(seated(make(), bot("return random.choice(moves)")), 0, 1)) == draws(list)


@both_games
def test_processes_play_what_one_process_plays(game):
    save("mine.py", bot().source.data.decode())
    line = f"--game {game} --bots mine.py:Mine,casual"
    assert summary(f"{line} --jobs 2") == summary(line)


@both_games
@pytest.mark.parametrize(
    ("choose", "said"),
    [
        ("return 1 / 0", r"ZeroDivisionError: division by zero \(mine.py, line 3"),
        ("raise SystemExit(0)", "choose raised SystemExit"),
        ("pass", "returned None, which is not a legal move"),
        ("return 0", "returned 0, which is not a legal move"),
        ("return numpy.zeros(3)", "not a legal move"),
        ("return __import__('unittest.mock').mock.ANY", "not a legal move"),
        ("return dataclasses.replace(moves[0], word='zzz')", "not a legal move"),
        ("return vars(self).setdefault('first', moves[0])", "not a legal move"),
    ],
)
def test_a_bot_that_raises_or_cheats_stops_the_game(game, choose, said):
    with pytest.raises(BotFailure, match=f"The bot mine.py:Mine failed in game 4: .*{said}"):
        seated(make(game, players=2), [bot(choose), "casual"]).play(4, 5)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_failure_gives_the_command_that_replays_it(jobs):
    picky = bot("assert len(view.hand) != 7 or view.hand[0].id != 2, 'not that'; return moves[0]")
    save("my bots.py", picky.source.data.decode())
    outcome = simulate(f"--bots 'my bots.py:Mine' --rule deal-size=7 --games 300 --json --jobs {jobs}")
    assert (outcome.status, outcome.out) == (1, "") and "Traceback" not in outcome.err
    error = next(line for line in outcome.err.splitlines() if line.startswith("Error: "))
    assert "my bots.py:Mine failed in game" in error and not list(Path().rglob("summary.json"))
    again = simulate(outcome.err.splitlines()[-1].strip().removeprefix("simulate "))
    assert again.status == 1 and error in again.err


def test_a_failed_game_is_told_up_to_the_failure():
    save("mine.py", bot("return moves[0] if len(view.hand) > 12 else None").source.data.decode())
    outcome = simulate("replay --number 0 --bots mine.py:Mine")
    assert outcome.status == 1 and "   1. Seat" in outcome.err and "not a legal move" in outcome.err


def test_discard_picks_the_cards_that_leave():
    game = seated(make(**BONUSES), bot(discard="return sorted(view.hand, key=lambda card: card.id)[:count]"))
    transcript = game.transcript(0)
    hands, discards = [set(hand) for hand in transcript["hands"]], 0
    for move in transcript["moves"]:
        if move["kind"] == "rebuild":
            break
        hand = hands[move["seat"] - 1]
        hand -= set(move.get("cards", ()))
        gone = move.get("discards", [])
        assert sorted(gone) == sorted(hand)[: len(gone)]
        hand -= set(gone)
        discards += len(gone)
    assert discards >= 4


def test_without_discard_the_cards_are_picked_at_random():
    moves = seated(make(**BONUSES), bot()).transcript(0)["moves"]
    assert any(move.get("discards") for move in moves)


@pytest.mark.parametrize(
    "discard",
    [
        "return []",
        "return view.hand",
        "return view.hand[:1] * count",
        "return [card.letter for card in view.hand[:count]]",
        "return [dataclasses.replace(card, id=900 + card.id) for card in view.hand[:count]]",
        "raise KeyError",
    ],
)
def test_a_wrong_discard_stops_the_game(discard):
    with pytest.raises(BotFailure, match=r"failed in game 0: discard (returned|raised)"):
        seated(make(**BONUSES), bot(discard=discard)).play(0, 1)


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("class Mine\n  pass", "syntax error on line 1"),
        ("import no_such_package", "No module named 'no_such_package'"),
        ("class Mien:\n  def choose(self, view, moves, rng): pass", "Did you mean 'Mien'?"),
        ("class Mine: pass", "no choose method"),
        ("def Mine(): pass", "not a class"),
        ("class Mine:\n  def __init__(self, x): pass\n  def choose(self, *a): pass", "without arguments"),
    ],
)
def test_a_broken_file_is_refused_before_any_game(code, said):
    save("mine.py", code)
    assert said in refusal("--bots mine.py:Mine")


@both_games
def test_an_installed_package_brings_its_bots(game, monkeypatch):
    save("site/acme_bots.py", bot().source.data.decode())
    save("site/acme-1.0.dist-info/METADATA", "Name: acme\nVersion: 1.0\n")
    save(
        "site/acme-1.0.dist-info/entry_points.txt", "[fairdeal.bots]\nacme = acme_bots:Mine\nlost = gone:Bot"
    )
    monkeypatch.syspath_prepend(Path("site").resolve())
    monkeypatch.setattr(plugins, "_classes", {})
    monkeypatch.setitem(sys.modules, "acme_bots", None)  # so that it is forgotten afterwards
    del sys.modules["acme_bots"]
    assert "from the package acme" in simulate(f"bots --game {game}").out
    played = [
        summary(f"--game {game} --bots {name},casual", 5) for name in ("acme", "site/acme_bots.py:Mine")
    ]
    assert played[0]["arms"] == played[1]["arms"]
    summary(f"--game {game} --bots acme --out run", 2)
    save("site/acme_bots.py", bot("return moves[0]").source.data.decode())
    assert simulate("resume run --games 4").status == 2, "an upgraded bot must not extend the old one's games"
    assert "reinstall its package" in refusal(f"--game {game} --bots lost")
