"""Players who choose at once."""

import tomllib
from pathlib import Path

import numpy as np
import pytest

from strategies.search.evaluator import RandomRolloutEvaluator
from strategies.search.mcts import ISMCTS
from strategies.search.returns import returns_of
from tests.command import save, simulate
from tests.own_games import ROOT, match_of

RAID = str(ROOT / "tests" / "games" / "raid.py")


class Auction:
    """Two of three bid at once, and then the third takes a turn. `player` cannot be set."""

    options = {"players": 3}

    def __init__(self, rules, rng):
        self.steps, self.winners = [], None

    @property
    def player(self):
        return 1 if len(self.steps) % 2 else [2, 0]

    def moves(self, player):
        return [player, player + 10]

    def features(self, move):
        return {"own": move == self.player}

    def play(self, move, rng):
        self.steps.append(move)
        self.winners = [1] if len(self.steps) == 4 else None


class Watcher:
    def choose(self, view, moves, rng):
        assert moves == [view.player, view.player + 10] and len(view.steps) % 2 == (view.player == 1)
        return moves[1]


def test_raid_at_random():
    assert (match_of(RAID).play(0, 3000)["winners"] == 1).mean() == pytest.approx(0.4944, abs=0.03)


def test_steps_at_once_mix_with_turns():
    match = match_of(Auction, Watcher)
    told, rows = match.transcript(0), match.play(0, 1)
    assert [(entry["seat"], entry["move"]) for entry in told["moves"]] == [(1, 10), (3, 12), (2, 11)] * 2
    assert (rows["turns"][0], rows["moves"][0], told["at-once"]) == (4, 6, [[1, 2], [4, 5]])
    story = match.story(0)
    assert story.opening == "Seats 1 and 3 choose at once." and [s.turn for s in story.steps] == [
        1,
        1,
        2,
        3,
        3,
        4,
    ]


def test_features_are_asked_for_the_one_who_is_choosing(tmp_path):
    (bot := tmp_path / "own.toml").write_text("[weights]\nown = 1\n")
    assert [entry["move"] for entry in match_of(Auction, str(bot)).transcript(0)["moves"]] == [0, 2, 1] * 2


def test_a_bot_is_fitted_to_choices_at_once(scratch):
    features = '    def features(self, move):\n        return {"loot": move * (1 - 2 * self.player)}\n'
    save("raid.py", f"{Path(RAID).read_text()}\n{features}")
    save("greedy.toml", "[weights]\nloot = 1\n")
    quietly = "--game raid.py --jobs 1 --no-report"
    simulate(f"{quietly} --bots greedy.toml --games 10 --no-styles --transcripts games.jsonl")
    outcome = simulate(f"fit games.jsonl {quietly} --games 4 --out fitted")
    assert outcome.status == 0, outcome.err
    (bot,) = (path for path in Path("fitted").glob("*.toml") if path.name != "config.toml")
    assert tomllib.loads(bot.read_text())["weights"]["loot"] > 0


def test_the_move_limit_counts_steps():
    rows = match_of(RAID, set={"move-limit": 2, "goal": 50}).play(0, 3)
    assert rows["turns"].tolist() == [2] * 3 and not rows["winners"].any()


def test_a_transcript_is_followed_to_the_same_row():
    match = match_of(str(ROOT / "fairdeal/starters/draft.py"))
    setup = match.setup
    *_, last = setup.game.follow(setup.game.engine(setup), match.transcript(2), match.dealing, False)
    assert all(np.array_equal(column, last.play.row()[name]) for name, column in match.play(2, 3).items())


def test_a_search_mixes_its_moves_and_owes_nothing_to_the_other_seats_thoughts():
    def search(play, moves):
        rng = play.thinking()
        return ISMCTS(play, RandomRolloutEvaluator(returns_of(play.engine), 300, rng), 300, rng).best(moves)

    plays = [match_of(RAID, set={"nights": 1, "goal": 3}).deal(number) for number in range(60)]
    for play in plays:
        play.run([search] * 2)
    raids = [play.made[0] for play in plays]
    assert {raid for raid, _ in raids} == {3, 6} and 18 < sum(raid == guard for raid, guard in raids) < 42
