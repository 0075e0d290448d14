import shlex
import shutil
from pathlib import Path

import pytest

from analyses.config.reading import read_request
from analyses.config.writing import command_line, config_files
from simulator.errors import BadInput
from tests.command import refusal, save, simulate, summary
from tests.support import ROOT

pytestmark = pytest.mark.usefixtures("scratch", "two_styles")

CONFIG = 'title = "Zoë’s test"\ngames = 50\n\n[set]\nplayers = 3\n'


def read(config, **flags):
    return read_request(None, {"config": config, **flags})[0]


@pytest.fixture
def project(scratch):
    """A config that names a file of every kind, away from the working folder."""
    shutil.copytree(ROOT / "examples", "project/files")
    save("project/files/ban.txt", "cat\nthe\n")
    save("project/files/quick.toml", 'based-on = "casual"\nattention = 1\n')
    return save(
        "project/mine.toml",
        """
        games = 30
        seed = 9
        deck = "files/my-deck.csv"
        ban = ["files/ban.txt"]
        bots = ["files/quick.toml", "files/bots/my_bots.py:VowelKeeper@age6", "casual@files/week3.txt"]
        rule = ["theme", "must-keep=0"]
        set = { deal-size = 9 }

        [house-rules.theme]
        when = { word-in = "files/house-rules/animals.txt" }
        then = { discard = 2 }
        """,
    )


def test_a_config_plays_what_the_same_flags_play():
    save(
        "mine.toml",
        'seed = 4\nplayers = 3\nvocabulary = "age8"\nrule = "picture-bonus"\n[set]\nmax-added = 2',
    )
    flags = "--seed 4 --players 3 --vocabulary age8 --rule picture-bonus --set max-added=2"
    assert summary("--config mine.toml") == summary(flags) != summary("--rule picture-bonus")


def test_flags_win_and_leave_the_other_settings():
    save("mine.toml", 'seed = 4\ntable = "family"\nrule = "rebuild=off"\n[set]\nplayers = 3\nmax-added = 2')
    experiment = read("mine.toml", seed="5", players="6", bots="random", rule="picture-bonus")
    assert (experiment.seed, experiment.table) == (5, None)
    assert experiment.settings == {"players": 6, "max-added": 2}
    assert experiment.tweaks == {"picture-bonus": True}


def test_a_flags_bots_win_over_the_configs_players():
    save("mine.toml", "players = 6")
    assert read("mine.toml", bots="random,casual").match().setup.players == 2


def test_outputs_are_relative_to_the_config_too():
    save(
        "project/mine.toml",
        'games = 5\nout = "run"\ntranscripts = "games.jsonl"\nno-report = true\njson = true',
    )
    assert simulate("--config project/mine.toml").json["games"] == 5
    assert Path("project/run/summary.json").exists() and Path("project/games.jsonl").exists()
    assert not Path("project/run/report.html").exists()


def test_the_saved_config_reproduces_the_run_without_the_original_files(project):
    first = summary(f"--config {project} --out first")
    shutil.rmtree("project")
    Path("first").rename("moved")
    again = simulate("--config moved/config.toml --jobs 1 --no-report --json").json
    del again["seconds"]
    assert again == first
    assert first["arms"][1]["name"] == "theme+must-keep=0"


def test_the_printed_command_reproduces_the_run(project):
    line = command_line(read(project, seed="3")).removeprefix("simulate ")
    assert summary(line) == summary(f"--config {project} --seed 3", games=30)


@pytest.mark.parametrize(
    ("study", "options"),
    [
        ("sweep", {"sweep": ["deal-size=5..9", "picture-bonus"], "table": "family", "title": 'A "B" \\ C'}),
        ("tune", {"target": ["turns=20..30"], "vary": ["deal-size"], "trials": 7}),
        ("compare", {"game": "alphabeetles", "precision": "turns=0.5", "rule": "forget-chance=0.25"}),
        ("tournament", {"bots": "random,casual@age6,careful", "players": 2}),
    ],
)
def test_every_study_survives_being_saved(study, options):
    experiment = read_request(study, options)[0]
    Path("saved.toml").write_bytes(config_files(experiment)["config.toml"])
    assert read("saved.toml") == experiment


def test_a_built_in_bot_is_saved_and_printed_by_its_name():
    experiment = read_request(None, {"bots": "six-year-old,careful@adult"})[0]
    assert list(config_files(experiment)) == ["config.toml"]
    assert "--bots six-year-old,careful@adult" in command_line(experiment)


def test_two_decks_of_one_name_are_kept_apart():
    save("old/deck.csv", "letter,count\na,9\nt,9\ne,9\n")
    save("new/deck.csv", "letter,count\na,9\nt,9\nc,9\n")
    first = summary("--deck old/deck.csv --rule deck=new/deck.csv --out first")
    assert first["arms"][0]["metrics"] != first["arms"][1]["metrics"]
    assert summary("--config first/config.toml") == first


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_config_in_any_editors_encoding(encoding, line_end):
    Path("mine.toml").write_bytes(CONFIG.replace("\n", line_end).encode(encoding))
    experiment = read("mine.toml")
    assert (experiment.title, experiment.games, experiment.settings) == ("Zoë’s test", 50, {"players": 3})


def test_a_path_written_on_windows():
    save("lists/week.txt", "cat\ndog\n")
    assert read(save("mine.toml", r"words = 'lists\week.txt'")).words.name == "week.txt"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("gmaes = 5", "Did you mean 'games'?"),
        ("deal_size = 5", "Did you mean 'deal-size'?"),
        ("[rules]\npicture-bonus = true", "Did you mean 'rule'?"),
        ("picture-bonus = true", "Put it under [set]"),
        ("[set]\npicture-bonsu = true", "Did you mean 'picture-bonus'?"),
        ("[set]\nplayers = 3\ngames = 5", "Move it above"),
        ('config = "other.toml"', "Unknown key 'config'"),
        ("[house-rules.x]\nwehn = {}\nthen = { discard = 1 }", "Did you mean 'when'?"),
        ("[house-rules.players]\nthen = { discard = 1 }", "Rename it"),
        ("house-rules = 3", "[house-rules.NAME]"),
        ('seed = "soon"', "seed cannot be 'soon'"),
        ("seed = 2020-01-01", "seed cannot be"),
        ('deck = "gone.csv"', "gone.csv does not exist"),
        ('bots = ["random", "casual"]\nplayers = 3', "2 bots for 3 players"),
        ("seed = 1\ngame = “spelled-out”", "Line 2"),
        ("games = 10,000", "without commas"),
        ('rule = "rebuild=off"\nrule = "picture-bonus"\n', "go in a list"),
        (r'deck = "C:\Users\deck.csv"', "single quotes"),
        (r'deck = "cards\new.csv"', "single quotes"),
    ],
)
def test_a_mistake_is_refused_with_the_files_name(text, said):
    save("mine.toml", text)
    message = refusal("--config mine.toml")
    assert "mine.toml" in message and said in message


def test_a_workbook_is_not_a_config():
    Path("mine.toml").write_bytes(b"PK\x03\x04\0\0\x81\xff")
    with pytest.raises(BadInput, match="not TOML"):
        read("mine.toml")


def test_a_key_that_the_command_cannot_use_is_not_ignored_in_silence(caplog):
    read_request("tournament", {"config": save("mine.toml", 'rule = "picture-bonus"')})
    assert "does not use 'rule'" in caplog.text


def test_the_example_experiment():
    found = summary(f"--config {shlex.quote(str(ROOT / 'examples' / 'experiment.toml'))}")
    baseline, variant = found["arms"]
    assert (baseline["rules"]["players"], baseline["rules"]["deal-size"]) == (3, 12)
    assert (
        baseline["metrics"]["fired-long-word"]["value"] == 0 < variant["metrics"]["fired-long-word"]["value"]
    )
