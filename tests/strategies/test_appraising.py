import numpy as np
import pytest

from analyses.config.reading import read_experiment
from strategies.kits import kit_of
from strategies.registry import find_bot

RULES = {
    "spelled-out": ["picture-bonus", "matching-bonus"],
    "alphabeetles": ["doubles-stack"],
}


@pytest.mark.parametrize("game", RULES)
def test_a_bot_that_weighs_every_move_makes_one_whose_features_score_highest(game):
    bot = find_bot(game, "careful")
    match = read_experiment(None, {"game": game, "set": RULES[game], "bots": "careful"}).match()
    kit, engine = kit_of(game), match.setup.game.engine(match.setup)
    appraise, seats = kit.appraiser(engine, bot), kit.seat(engine, match.bots)
    weights, varied = np.array([bot.weights[name] for name in kit.features]), 0
    for number in range(4):
        play = engine.deal(match.dealing, number, record=True)
        made = []
        while not play.over:
            seen = appraise(play)
            scores = np.where(seen.winning, np.inf, seen.features @ weights)
            varied |= np.ptp(seen.features, axis=0) > 0
            made.append([play.moves()[at] for at in np.flatnonzero(scores >= scores.max() - 0.01)])
            seats.step(play)
        assert_made_one_of(made, play.transcript())
    assert varied.sum() > len(weights) / 2


def assert_made_one_of(best, transcript):
    entries = [move for part in transcript.get("rounds", [transcript]) for move in part["moves"]]
    best = [moves for moves in best if moves[0].kind != "take"]
    for moves, entry in zip(best, entries, strict=True):
        told = [key for key in ("kind", "word", "letter", "target") if key in entry]
        assert any(all(getattr(move, key) == entry[key] for key in told) for move in moves)
