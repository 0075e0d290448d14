"""A program written against the release, which uses every public name. Never change it to suit the code."""

import json
from pathlib import Path

import pytest

import fairdeal
from fairdeal import BadInput, BotFailure, FairdealError, Replay, Run, RunFailure
from tests.command import save, simulate

SMALL = {"games": 20, "seed": 1, "jobs": 1}
CARD = "id letter kind points picture traits"
SEEN = {
    "spelled-out": ("seat hand hand_sizes rules turn zones", "kind word zone added spelling laid"),
    "alphabeetles": (
        "seat hand hand_sizes rules turn text spelling pot doubled double_winners claim sealed scores round "
        "deck_size phase fresh",
        "kind word face letter under give target",
    ),
}


class First:
    def choose(self, view, moves, rng):
        return moves[int(rng.integers(1))]

    def discard(self, view, count, rng):
        return list(view.hand)[:count]


class Broken:
    def choose(self, view, moves, rng):
        return "no move"


def test_a_run_is_played_saved_extended_and_told_again(scratch, quick_charts):
    save("banned.txt", "cat\n")
    run = fairdeal.simulate(
        game="spelled-out",
        rule={"picture-bonus": True},
        set=["min-word-length=2"],
        players=3,
        deal_size=7,
        bots=[(First, "adult"), "casual", "careful@age8"],
        vocabulary="age10",
        ban=Path("banned.txt"),
        precision={"turns": 0.001},
        transcripts="games.jsonl",
        title="Mine",
        author="Me",
        seconds_per_turn=10,
        no_report=True,
        out="saved",
        **SMALL,
    )
    assert isinstance(run, Run) and (run.folder, run.report) == (Path("saved"), None)
    assert run.command.startswith("simulate ") and run.verdict[0] in repr(run)
    assert {"arm", "metric", "label", "unit", "value", "low", "high"} <= set(run.tables["metrics"])
    assert {"corrected_low", "corrected_high", "clear"} <= set(run.tables["effects"])
    assert {"format", "study", "game", "seed", "games", "seconds", "arms", "effects"} <= run.summary.keys()
    assert run.summary["format"] == 1 and fairdeal.__version__
    assert "Mine" in run.save_report("report").read_text(encoding="utf-8")

    told = fairdeal.replay("saved", number=2, arm="picture-bonus", stage=None)
    assert isinstance(told, Replay) and told.arm == "picture-bonus" and "Game 2" in str(told)
    assert told.transcript == json.loads(Path("games.jsonl").read_text(encoding="utf-8").splitlines()[2])
    assert fairdeal.load("saved").summary["arms"] == run.summary["arms"]
    assert fairdeal.resume("saved", games="25", jobs=1, no_report=True).summary["games"] == 25
    assert fairdeal.simulate(config="saved/config.toml", **SMALL).summary["arms"] == run.summary["arms"]


def test_every_study_has_a_function(scratch):
    save("deck.csv", "letter,count\nc,6\na,6\nt,6\no,6\n")
    save("words.txt", "cat\ncot\ncoat\ntaco\n")
    runs = {
        "sweep": fairdeal.sweep({"deal-size": range(6, 8)}, rule="picture-bonus", table="adults", **SMALL),
        "audit": fairdeal.audit(rule="picture-bonus", precision="turns=0.001", **SMALL),
        "cards": fairdeal.cards(deck="deck.csv", words=Path("words.txt"), **SMALL),
        "tune": fairdeal.tune(target="turns<18", vary=["deal-size"], trials=2, **SMALL),
        "tournament": fairdeal.tournament(bots=["random", "greedy"], **SMALL),
    }
    for study, run in runs.items():
        assert run.summary["study"] == study and run.verdict and run.tables
    assert fairdeal.replay(number=0, rule="picture-bonus", seed=1).transcript["number"] == 0


@pytest.mark.parametrize("game", SEEN)
def test_a_bot_is_shown_what_it_was_shown(game):
    class Looking:
        names = (*SEEN[game], CARD)

        def choose(self, view, moves, rng):
            for thing, names in zip((view, moves[0], *view.hand[:1]), self.names, strict=False):
                assert all(hasattr(thing, name) for name in names.split())
            assert all((zone.word, zone.cards, zone.size) for zone in getattr(view, "zones", ()))
            return moves[len(moves) - 1]

    assert fairdeal.simulate(game=game, bots=Looking, games=2, jobs=1).summary["games"] == 2


def test_errors_can_be_caught():
    with pytest.raises(BadInput) as refused:
        fairdeal.simulate(rule="no-such-rule")
    with pytest.raises(BotFailure) as failed:
        fairdeal.simulate(bots=Broken, **SMALL)
    assert isinstance(refused.value, ValueError) and isinstance(refused.value, FairdealError)
    assert isinstance(failed.value, RunFailure) and isinstance(failed.value, FairdealError)
    assert failed.value.bot.endswith("Broken") and failed.value.number == 0 and failed.value.problem


@pytest.mark.parametrize("command", ["", "sweep", "audit", "cards", "tune", "tournament"])
def test_a_command_has_the_flags_that_it_had(command):
    flags = (
        "game games set players deal-size bots table vocabulary words ban deck config seed jobs scheduler "
        "out no-report json transcripts title author seconds-per-turn "
    ) + {"cards": "", "tournament": "", "tune": "target vary trials"}.get(command, "rule precision")
    shown = simulate(f"{command} --help").out.split()
    assert [flag for flag in flags.split() if f"--{flag}" not in shown] == []


@pytest.mark.parametrize("command", ["rules", "bots", "deck", "replay --number 0"])
def test_a_command_that_plays_no_run_still_prints_json(command):
    assert simulate(f"{command} --json").json


@pytest.mark.parametrize("name", ["refill", "starter", "rounds"])
def test_a_house_rule_may_still_have_a_name_that_an_option_has_since_taken(name, scratch):
    def arms(rule):
        save("mine.toml", f'[house-rules.{rule}]\nwhen = {{ word-length = ">=4" }}\nthen = {{ discard = 1 }}')
        return fairdeal.simulate(config="mine.toml", rule=rule, deal_size=7, **SMALL).summary["arms"]

    named, usual = arms(name), arms("long-word")
    assert [arm["rules"][name] for arm in named] == [False, True]
    assert [arm["metrics"]["turns"] for arm in named] == [arm["metrics"]["turns"] for arm in usual]
