import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from analyses.statistics.tally import Tally
from fairdeal.cli.dispatch import COMMANDS
from simulator import __version__
from simulator.games import GAME_FOLDERS, find_game
from tests.command import python, save, simulate, summary

pytestmark = pytest.mark.usefixtures("scratch")

TWEAKS = {"spelled-out": "picture-bonus", "alphabeetles": "hands=redeal"}
ALWAYS = {"turns", "first-mover-edge", "order-spread", "stalemate-rate", "turn-limit-rate"} | {
    f"win-rate-{by}-{k}" for by in ("seat", "order") for k in range(1, 5)
}


def loaded_by(*lines):
    """The packages that a new process has imported after these command lines."""
    script = (
        "import sys; from fairdeal.cli import main\n"
        f"assert not any(main(line.split()) for line in {lines!r})\n"
        "print(*sys.modules)"
    )
    outcome = python("-c", script)
    assert outcome.status == 0, outcome.err
    return set(outcome.out.splitlines()[-1].split())


def test_help_and_the_listings_load_no_compiler():
    lines = ["--help", *(f"{name} --help" for name in COMMANDS)]
    assert not {"numba", "numpy", "pandas"} & loaded_by(*lines)
    assert "numba" not in loaded_by("rules", "bots", "bots --game alphabeetles")


def test_a_run_without_a_report_loads_nothing_heavy():
    loaded = loaded_by("--games 20 --rule picture-bonus --no-report")
    assert "numba" in loaded
    assert not {"pandas", "matplotlib", "scipy.stats"} & loaded


def test_help_names_every_command():
    outcome = simulate("--help")
    assert outcome.status == 0 and all(name in outcome.out for name in COMMANDS)
    assert __version__ in simulate("--version").out


@pytest.mark.parametrize("game", GAME_FOLDERS)
def test_the_summary_keeps_its_contract(game):
    found = simulate(
        f"--game {game} --games 60 --seed 3 --rule {TWEAKS[game]} --no-report --json --out run"
    ).json
    assert found == json.loads(Path("run/summary.json").read_text())
    assert (found["format"], found["game"], found["seed"], found["games"]) == (1, game, 3, 60)
    assert found["seconds"]["playing"] > 0
    baseline, variant = found["arms"]
    assert (baseline["name"], variant["name"]) == ("baseline", TWEAKS[game])
    assert baseline["rules"] == {name: option.default for name, option in find_game(game).options.items()}
    assert ALWAYS | ({"round-points"} if game == "alphabeetles" else set()) <= baseline["metrics"].keys()
    assert all(figure["low"] <= figure["value"] <= figure["high"] for figure in baseline["metrics"].values())
    effects = {effect["metric"]: effect for effect in found["effects"]}
    assert effects.keys() >= ALWAYS and {effect["arm"] for effect in found["effects"]} == {TWEAKS[game]}
    turns = [arm["metrics"]["turns"]["value"] for arm in found["arms"]]
    assert effects["turns"]["value"] == pytest.approx(turns[1] - turns[0])


def test_set_changes_every_arm_and_rule_only_the_variant():
    found = summary("--set max-added=2 --players 3 --rule picture-bonus --rule deal-size=7")
    rules = [[arm["rules"][name] for name in ("max-added", "players", "deal-size")] for arm in found["arms"]]
    assert rules == [[2, 3, "all"], [2, 3, 7]]


def test_arms_with_other_players_have_no_effect_for_a_seat_that_one_lacks():
    found = summary("--rule players=3")
    assert {"turns", "win-rate-seat-3"} <= (effects := {effect["metric"] for effect in found["effects"]})
    assert "win-rate-seat-4" in found["arms"][0]["metrics"].keys() - effects


def test_a_seed_gives_one_answer_for_any_jobs():
    assert summary("--jobs 1") == summary("--jobs 2") != summary("--seed 1")


def test_a_bonus_worth_nothing_has_an_effect_of_exactly_zero():
    found = summary("--set picture-discards=0 --rule picture-bonus")
    ends = {
        effect[end] for effect in found["effects"] if effect["metric"] in ALWAYS for end in ("low", "high")
    }
    assert ends == {0}


@pytest.mark.parametrize("game", GAME_FOLDERS)
def test_one_game_is_still_strict_json(game):
    outcome = simulate(f"--game {game} --games 1 --rule {TWEAKS[game]} --no-report --json")
    assert json.loads(outcome.out, parse_constant=pytest.fail)["games"] == 1


def test_the_main_job_answers_in_words_and_leaves_a_report():
    outcome = simulate("--games 50 --rule picture-bonus --title 'My <test>'")
    (folder,) = Path("runs").iterdir()
    assert outcome.status == 0 and "shortens the game by" in outcome.out
    assert outcome.out.splitlines()[-1] == f"Report: {folder / 'report.html'}"
    assert "My &lt;test&gt;" in (folder / "report.html").read_text(encoding="utf-8")


def test_each_run_gets_a_folder_of_its_own_and_no_report_skips_the_charts():
    summary("", games=2), summary("", games=2)
    assert len(list(Path("runs").glob("*/summary.json"))) == 2
    assert not [path for path in Path("runs").rglob("*") if path.suffix in (".html", ".png", ".svg")]


def test_the_manifest_tells_built_in_cards_words_and_bots_apart():
    def hashes(name, line):
        summary(f"--out {name} {line}", games=1)
        return json.loads(Path(name, "manifest.json").read_text())["hashes"]

    usual, other = hashes("a", ""), hashes("b", "--game alphabeetles --vocabulary age6")
    assert usual == hashes("c", "--seed 1")
    assert usual["deck"] != other["deck"] and usual["bots"]["casual"] != other["bots"]["casual"]
    assert usual["words"]["age10"] != other["words"]["age6"]


def test_json_is_alone_on_standard_output_whatever_a_bot_prints():
    save(
        "strategies.py",
        """
        import os
        print("loading")

        class Chatty:
            def choose(self, view, moves, rng):
                print("thinking")
                os.write(1, b"below Python")
                return moves[rng.integers(len(moves))]
        """,
    )
    line = "--bots strategies.py:Chatty,casual --games 40 --no-styles --no-report --json"
    outcome = python("-m", "fairdeal", *line.split(), "--jobs", "2")
    assert all(text in outcome.err for text in ("loading", "thinking", "below Python"))
    assert outcome.json["arms"] == summary(line)["arms"]


@pytest.mark.parametrize(("stop", "status"), [(KeyboardInterrupt, 130), (MemoryError, 1)])
def test_a_run_that_is_stopped_says_how_to_go_on(stop, status, monkeypatch):
    def stopped(*_):
        raise stop

    with monkeypatch.context() as patch:
        patch.setattr(Tally, "add", stopped)
        outcome = simulate("--games 20 --jobs 1 --no-report --json --out run")
    assert (outcome.status, outcome.out) == (status, "")
    assert "simulate resume run" in outcome.err and "Traceback" not in outcome.err
    assert simulate("resume run --json").json["arms"] == summary("", games=20)["arms"]


@pytest.mark.parametrize("game", GAME_FOLDERS)
def test_rules_lists_every_option(game, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    listed, shown = simulate(f"rules --game {game} --json").json, simulate(f"--game {game} rules").out
    assert [option["name"] for option in listed["options"]] == list(find_game(game).options)
    assert all(option["name"] in shown and option["kind"] in shown for option in listed["options"])


def test_rules_lists_a_configs_house_rules():
    save("mine.toml", '[house-rules.long-word]\nwhen = { word-length = ">=6" }\nthen = { discard = 1 }')
    last = simulate("rules --config mine.toml --json").json["options"][-1]
    assert (last["name"], last["default"], last["kind"]) == ("long-word", False, "house")


def test_a_fall_keeps_its_sign_where_the_output_has_no_minus(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    line = "--games 200 --rule matching-bonus --precision turns=0.001 --no-styles --no-report"
    shown = python("-m", "fairdeal", *line.split()).out
    assert re.search(r" -\d+% ", shown) and "+/-0.001" in shown and not re.search(r"\?\d", shown)


@pytest.mark.skipif(os.name != "posix", reason="only a POSIX shell closes streams")
@pytest.mark.parametrize("closed", ["<&- >&-", "2>&-"])
def test_a_closed_stream_does_not_stop_a_run(closed):
    line = f'"$0" -m fairdeal --games 20 --no-styles --no-report --json --out run {closed}'
    done = subprocess.run(["sh", "-c", line, sys.executable], capture_output=True, timeout=600)
    assert done.returncode == 0, done.stderr
    assert done.stdout == (Path("run/summary.json").read_bytes() if closed == "2>&-" else b"")
