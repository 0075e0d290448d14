"""One declaration gives a study its command, its function and its keys in a config."""

import inspect

import pytest

import fairdeal
from analyses.config.reading import read_experiment
from analyses.config.writing import command_line, config_files
from analyses.registry import STUDIES
from fairdeal.api import Shared
from tests.command import simulate
from tools import make_stub


@pytest.mark.parametrize("study", STUDIES.values(), ids=STUDIES)
def test_every_key_is_a_flag_and_a_keyword(study):
    shown = simulate(" ".join([*study.command[1:], "--help"])).out.split()
    keywords = inspect.signature(getattr(fairdeal, study.function)).parameters
    flags = [key for key in study.keys.values() if key.name != study.argument]
    assert [key.name for key in flags if f"--{key.name}" not in shown] == []
    assert [key.name for key in flags if key.keyword not in keywords] == ["json"]
    assert study.question.endswith("?") and set(study.first) <= study.keys.keys()


def test_a_studys_own_keys_survive_its_config_and_its_command(tmp_path):
    experiment = read_experiment("tune", {"trials": "1k", "target": ["turns<20", "even"], "no_styles": True})
    (tmp_path / "config.toml").write_bytes(config_files(experiment)["config.toml"])
    again = read_experiment(None, {"config": tmp_path / "config.toml"})
    assert again == experiment and again.asked == {"trials": 1000, "target": ("turns<20", "even")}
    assert all(flag in command_line(again) for flag in ("--trials 1000", "--target even", "--no-styles"))


def test_editors_are_told_of_every_function_and_keyword():
    saved = make_stub.STUB.read_text(encoding="utf-8")
    declared = [line for line in make_stub.stub().splitlines() if line.startswith(("def ", "from "))]
    assert [line for line in declared if line not in saved] == [], "Run: python tools/make_stub.py"
    for study in STUDIES.values():
        assert Shared.__annotations__.keys() <= {
            *inspect.signature(getattr(fairdeal, study.function)).parameters
        }
