"""The benchmarks still run. Nothing here judges a speed."""

import pytest

from benchmarks import own_games, peers
from benchmarks.product import simulate
from benchmarks.sections import PYTHON_BOT
from tests.support import ROOT


@pytest.fixture(autouse=True)
def at_the_root(monkeypatch):
    monkeypatch.chdir(ROOT)


def test_a_rate_counts_the_games_of_every_arm():
    run = simulate(f"{PYTHON_BOT} --rule picture-bonus --jobs 1", 4)
    assert run.rate * run.summary["seconds"]["playing"] == pytest.approx(8)
    assert 20 < run.megabytes < 2000


def test_a_failed_run_is_not_a_measurement():
    with pytest.raises(RuntimeError, match="picture-bonus"):
        simulate("--rule picture-bonsu", 4)


@pytest.mark.parametrize("game", ["spelled-out", "alphabeetles"])
def test_each_oracle_can_be_timed(game):
    assert peers.rate(game, 0) > 0


def test_an_own_game_can_be_timed_beside_its_peers():
    game = own_games.GAMES["Tic-tac-toe"]
    assert (
        min(own_games.random_games(game, 50), own_games.bare_loop(game, 50), own_games.our_search(game, 1))
        > 0
    )
