"""Runs what the README and the docs tell a reader to type: page by page, in order, and small.

`simulate` lines in sh blocks and whole python blocks are run. A block whose first line is a comment that
holds only a file's name (`# my_bots.py`) is saved under that name instead.
"""

import re
import shlex
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from analyses.config.reading import _Reader
from tests.command import simulate
from tests.support import ROOT
from tools.make_tables import pages

GAMES, PLANNER_GAMES, TRIALS = 10, 1, 3

_FILE_NAME = re.compile(r"# ([\w./-]+\.\w+)\n")
_COMMAND = re.compile(r"(?:\./run )?simulate\b(.*)")


def steps_of(page):
    """(kind, file name, text) for each thing that a reader would save, type or run."""
    for block in MarkdownIt().parse(page.read_text(encoding="utf-8")):
        if block.type != "fence":
            continue
        if block.info != "sh" and (name := _FILE_NAME.match(block.content)):
            yield "file", name[1], block.content
        elif block.info == "python":
            yield "python", f"{page.name}:{block.map[0] + 1}", block.content
        elif block.info == "sh":
            lines = block.content.replace("\\\n", " ").splitlines()
            yield from (("command", "", found[1]) for found in map(_COMMAND.match, lines) if found)


@pytest.fixture
def small(monkeypatch, quick_charts, two_styles):
    """Caps the size of every experiment, whether flags, a config file or Python asked for it."""
    read = _Reader.experiment

    def capped(reader):
        experiment = read(reader)
        slow = any(seat.bot.playouts for seat in experiment.seats)
        asked = {**experiment.asked, **({"trials": TRIALS} if "trials" in reader.keys else {})}
        grid = {name: values[:1] + values[1:][-1:] for name, values in experiment.grid.items()}
        games = min(experiment.games, PLANNER_GAMES if slow else GAMES)
        return replace(experiment, games=games, asked=asked, grid=grid)

    monkeypatch.setattr(_Reader, "experiment", capped)
    monkeypatch.setattr("analyses.studies.exploit.search.games_a_candidate", lambda table: GAMES)
    monkeypatch.setattr("analyses.evaluation.survey._FEWEST_GAMES", 1)
    monkeypatch.setattr("analyses.studies.tune.study._FEWEST_TRIAL_GAMES", GAMES // 2)
    monkeypatch.setattr("analyses.evaluation.positions._DECISIONS", 100)


def type_in(line):
    words = shlex.split(line, comments=True)
    assert "--scheduler" not in words, "An example that needs a cluster belongs in a text block."
    end = next((at for at, word in enumerate(words) if word in (">", "|")), len(words))
    words, after = words[:end], words[end:]
    if "--number" in words:
        at = words.index("--number") + 1
        words[at] = str(int(words[at]) % GAMES)
    outcome = simulate(shlex.join(words))
    assert outcome.status == 0, f"simulate{line}\n{outcome.err}"
    if after[:1] == [">"]:
        Path(after[1]).write_text(outcome.out, encoding="utf-8")


@pytest.mark.parametrize(
    "page",
    [page for page in pages() if any(steps_of(page))],
    ids=lambda page: page.relative_to(ROOT).as_posix(),
)
def test_a_pages_examples_run(page, small, scratch):
    shutil.copytree(ROOT / "examples", scratch / "examples")
    names = {"__name__": "__main__"}
    for kind, name, text in steps_of(page):
        if kind == "file":
            Path(name).write_text(text, encoding="utf-8")
        elif kind == "python":
            exec(compile(text, name, "exec"), names)
        else:
            type_in(text)
