"""This checkout against another, such as the last release, on the very same games."""

import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.product import ROOT, Measurement, simulate
from benchmarks.sections import BEETLES, PYTHON_BOT, Size, Table, number

_TABLES = {  # options, words, games
    "Spelled Out, casual": ("", "age10", 30_000),
    "Spelled Out, careful": ("--bots careful", "age10", 15_000),
    "Spelled Out, careful, expert words": ("--bots careful", "expert", 5000),
    "Spelled Out, planner and three casual": ("--bots planner,casual,casual,casual", "age10", 40),
    "Spelled Out, random in Python": (PYTHON_BOT, "age10", 700),
    "AlphaBeetles, casual": (BEETLES, "age10", 50_000),
}
_PRINT_WORDS = "from {}.vocabularies import vocabulary; print(*vocabulary({!r}).words, sep='\\n')"


def against(size: Size, other: Path) -> Table:
    """Games a second on one core, with the other checkout's words; then seconds from command to report."""
    yield "Table", "Other", "This", "Speed-up"
    with tempfile.TemporaryDirectory() as folder:
        files = {name: _write_words(other, name, Path(folder)) for name in ("age10", "expert")}
        for name, (options, words, games) in _TABLES.items():
            options += f" --words {shlex.quote(str(files[words]))} --jobs 1"
            pairs = [_side_by_side(options, size.games(games), other) for _ in range(size.repeats)]
            rates = [median(run.rate for run in runs) for runs in zip(*pairs, strict=True)]
            yield (
                name,
                *map(number, rates),
                f"{median(ours.rate / theirs.rate for theirs, ours in pairs):.2f}×",
            )
    games = size.games(100_000)
    turns = [
        [simulate("--rule picture-bonus", games, True, checkout=each).seconds for each in (other, ROOT)]
        for _ in range(size.repeats)
    ]
    theirs, ours = map(median, zip(*turns, strict=True))
    yield (
        f"--games {games:,} --rule picture-bonus",
        f"{theirs:.1f} s",
        f"{ours:.1f} s",
        f"{theirs / ours:.2f}×",
    )


def _write_words(checkout: Path, vocabulary: str, folder: Path) -> Path:
    package = "simulator.wordplay.words" if (checkout / "simulator/wordplay").is_dir() else "simulator.words"
    command = [sys.executable, "-c", _PRINT_WORDS.format(package, vocabulary)]
    file = folder / f"{vocabulary}.txt"
    file.write_bytes(subprocess.check_output(command, cwd=checkout))
    return file


def _side_by_side(options: str, games: int, other: Path) -> tuple[Measurement, Measurement]:
    has_styles = (other / "analyses/survey").exists()
    theirs = simulate(f"{options} {'--no-styles' * has_styles}", games, checkout=other)
    ours = simulate(f"{options} --no-styles", games)
    for metric in ("turns", "win-rate-seat-1"):
        if theirs.metric(metric)["value"] != ours.metric(metric)["value"]:
            raise RuntimeError(f"The two checkouts play different games with {options}: {metric} differs.")
    return theirs, ours
