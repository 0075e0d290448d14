"""Games go to whichever style looks promising, and luck must not turn that into a finding."""

from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np
import pytest

from analyses.evaluation import survey as asking
from analyses.evaluation.panel import STYLES, Panel, Way
from analyses.experiment import Experiment
from simulator.games.game import Traits
from tests.analyses.synthetic import METRICS, World

SEEDS, FIRST_LOOK = 60, 250
ASKED = {name: METRICS[name] for name in ("turns", "order-spread", "first-mover-edge")}
SETUP = SimpleNamespace(metrics=lambda: ASKED, vocabularies=(), traits=Traits())


@dataclass(frozen=True)
class Table:
    world: World
    bots: tuple = (SimpleNamespace(playouts=0),)
    cost: float = 1.0
    setup = SETUP


class Runner:
    def __init__(self, seed):
        self.rng = np.random.default_rng(seed)

    def play(self, stage, arms, games, start):
        yield {arm: table.world.rows(self.rng, games - start) for arm, table in arms.items()}


@pytest.fixture(autouse=True)
def four_styles_that_play_alike(monkeypatch):
    ways = tuple(Way(name, "", "", lambda bot: bot) for name in "abcd")
    monkeypatch.setattr(asking, "panel_of", lambda experiment: Panel(STYLES, ways))


def surveys(baseline, variant):
    arms = {"baseline": Table(baseline), "variant": Table(variant)}
    return [
        asking.ask_styles(Experiment(), Runner(seed), arms, {"variant": "baseline"}, 3000)
        for seed in range(SEEDS)
    ]


def test_luck_alone_seldom_gives_any_style_a_direction():
    found = surveys(World(), World())
    assert all(max(one.games for one in survey.figures.values()) > FIRST_LOOK for survey in found)
    for of_effect in (True, False):
        wrong = sum(
            any(
                v.direction
                for one in survey.findings
                if one.of_effect == of_effect
                for v in one.verdicts.values()
            )
            for survey in found
        )
        assert wrong <= 0.05 * SEEDS + 2


def test_an_effect_that_all_share_is_found_and_is_never_said_to_depend():
    holds = [survey.effects("variant")["length"].holds for survey in surveys(World(), World(pace=0.24))]
    assert "depends" not in holds and holds.count("always") >= 0.9 * SEEDS


def test_a_settled_arm_stops_playing_and_keeps_its_verdicts_while_an_open_one_plays_on():
    arms = {
        "baseline": Table(World()),
        "plain": Table(World(pace=0.6), cost=10.0),
        "slight": Table(World(pace=0.22)),
    }
    against = {"plain": "baseline", "slight": "baseline"}
    survey = asking.ask_styles(Experiment(), Runner(0), arms, against, 3000, chiefly=["baseline"])
    style = max(survey.later, key=lambda style: survey.latest(style, "slight").games)
    assert survey.latest(style, "slight").games > survey.latest(style, "plain").games == FIRST_LOOK
    assert survey.effects("plain")["length"].holds == "always"
    later = survey.latest(style, "slight").measured
    assert (
        later.estimate("baseline", "turns").halfwidth
        < survey.figures[style].estimates["baseline"]["turns"].halfwidth
    )
