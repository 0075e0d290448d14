"""The main job's side checks: other tables, and what they may cost."""

import pytest

import fairdeal
from analyses.config.reading import read_experiment
from analyses.evaluation.budget import playing_cost
from analyses.evaluation.verdicts import FLIPS, HOLDS
from analyses.registry import STUDIES
from analyses.studies.compare.other_tables import plan_tables
from simulator.wordplay.words.vocabularies import vocabulary

FIRST_MOVE = "class First:\n    def choose(self, view, moves, rng):\n        return moves[0]\n"


def agreements(run):
    return {check["table"]: check["agreement"] for check in run.summary["other-tables"]}


@pytest.fixture
def python_bot(tmp_path):
    (tmp_path / "mine.py").write_text(FIRST_MOVE)
    return f"{tmp_path / 'mine.py'}:First"


def test_a_verdict_that_holds_for_children_and_experts_stays_out_of_the_arms():
    run = fairdeal.simulate(
        game="alphabeetles", set="rounds=1", rule="rounds=2", games=5000, jobs=1, no_styles=True
    )
    assert agreements(run) == {"children": HOLDS, "experts": HOLDS}
    assert len(run.summary["arms"]) == 2 and {each["arm"] for each in run.summary["effects"]} == {"rounds=2"}
    assert all(check["games"] < 500 for check in run.summary["other-tables"])


def test_a_bonus_that_children_never_earn_does_not_hold_for_them(tmp_path):
    hard = set(vocabulary("expert").words) - set(vocabulary("age10").words)
    (tmp_path / "hard.txt").write_text("\n".join(sorted(word for word in hard if len(word) < 6)))
    config = tmp_path / "mine.toml"
    config.write_text('[house-rules.hard]\nwhen = { word-in = "hard.txt" }\nthen = { discard = 2 }\n')
    run = fairdeal.simulate(config=config, rule="hard", table="experts", games=500, jobs=1, no_styles=True)
    assert agreements(run)["children"] == FLIPS
    assert list(agreements(run)) == ["children", "adults"]


def test_a_small_run_says_that_it_was_not_checked():
    run = fairdeal.simulate(games=100, jobs=1, no_styles=True)
    assert agreements(run) == {} and "too small to check" in run.summary["notes"][0]


def test_a_python_bots_few_games_are_worth_checking(python_bot):
    options = {"game": "alphabeetles", "set": "rounds=1", "rule": "deal-size=6"}
    run = fairdeal.simulate(**options, bots=python_bot, players=2, games=100, jobs=1, no_styles=True)
    assert [check["games"] for check in run.summary["other-tables"]] == [50, 50]
    assert run.summary["placebo"]["games"] == 25


def test_a_table_that_cannot_be_set_is_noted(tmp_path):
    ban = tmp_path / "ban.txt"
    ban.write_text("\n".join(vocabulary("age6").words))
    experiment = read_experiment("compare", {"ban": [ban]})
    tables, notes = plan_tables(experiment, [experiment.match()], 10_000, 0)
    assert [batch.stage for batch in tables] == ["experts"]
    assert notes[0].startswith("The verdict was not checked with children")


@pytest.mark.parametrize("game", ["spelled-out", "alphabeetles"])
@pytest.mark.parametrize("bots", ["casual", "careful", "casual@expert", "planner", "python"])
def test_the_side_checks_take_under_a_quarter_of_the_effort(game, bots, python_bot):
    asked = {"game": game, "bots": python_bot if bots == "python" else bots, "rule": "deal-size=6"}
    for games in (5000, 10**6):
        plan = STUDIES["compare"].plan(
            read_experiment("compare", asked | {"games": games, "no_styles": True})
        )
        main, _, *tables = plan
        assert playing_cost(plan[1:]) <= 0.25 * playing_cost([main])
        assert len(tables) == 2 and all(25 <= batch.games <= games / 2 for batch in tables)
