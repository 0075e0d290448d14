"""This checkout against another, such as the last release. The two take turns."""

import shlex
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.product import ROOT, simulate
from benchmarks.sections import MAIN_JOB, Size, Table, number

# Options, and the games of each side. A version whose bots search can afford few games of an own game.
_ONE_CORE = {
    "Spelled Out, casual": ("", (30_000, 30_000)),
    "Spelled Out, children": ("--table children", (15_000, 15_000)),
    "Guild, casual": (f"--game {shlex.quote(str(ROOT / 'tests/games/guild.py'))}", (8, 3000)),
    "Pig, casual": (f"--game {shlex.quote(str(ROOT / 'examples/games/pig.py'))}", (60, 8000)),
}
_FRESH_SEED, _FRESH_GAMES = 20_261, 8000


def against(size: Size, other: Path) -> Table:
    """Games a second, then seconds from command to report on two cores. The long waits are timed once."""
    yield "Run", "Other", "This", "Speed-up"
    checkouts = (other, ROOT)
    for each in checkouts:
        simulate("--no-styles", 50, True, checkout=each)  # compiles
    for name, (options, games) in _ONE_CORE.items():
        sides = list(zip(games, checkouts, strict=True))
        turns = [
            [_rate(options, size.games(count), 1, each) for count, each in sides] for _ in range(size.repeats)
        ]
        rates = list(map(median, zip(*turns, strict=True)))
        yield name, *map(number, rates), f"{median(ours / theirs for theirs, ours in turns):.2f}×"
    one, two = (_rate("", size.games(50_000 * jobs), jobs, ROOT) for jobs in (1, 2))
    yield "Two cores against one", "", number(two), f"{two / one:.2f}×"

    def wait(command: str, games: int | None, repeats: int = 1, outs: Path | None = None) -> list[str]:
        turns = [
            [
                simulate(f"{command} --jobs 2", games, True, checkout=each, out=outs and outs / side).seconds
                for side, each in zip(("other", "this"), checkouts, strict=True)
            ]
            for _ in range(repeats)
        ]
        theirs, ours = map(median, zip(*turns, strict=True))
        name = f"{command} --games {games:,}" if games else command
        return [f"`{name}`", f"{theirs:.1f} s", f"{ours:.1f} s", f"{theirs / ours:.2f}×"]

    yield wait(MAIN_JOB, size.games(1000), size.repeats)
    yield wait(MAIN_JOB, size.games(100_000))
    games_of_a_study = None if size.share == 1 else size.games(10_000)
    yield wait("audit", games_of_a_study)
    with tempfile.TemporaryDirectory() as folder:
        yield wait("tune", games_of_a_study, outs=Path(folder))
        picks = [_pick(Path(folder, side, "tuned.toml"), size) for side in ("other", "this")]
        yield "Its pick's largest turn-order gap and longest game, over the styles", *picks, ""


def _rate(options: str, games: int, jobs: int, checkout: Path) -> float:
    return simulate(f"{options} --jobs {jobs} --no-styles", games, checkout=checkout).rate


def _pick(config: Path, size: Size) -> str:
    """Both picks are played by this checkout, on the same fresh deals."""
    run = simulate(f"--config {shlex.quote(str(config))} --seed {_FRESH_SEED}", size.games(_FRESH_GAMES))
    tables = [each["arms"][0]["metrics"] for each in (run.summary, *run.summary["styles"])]
    gap, turns = (max(table[name]["value"] for table in tables) for name in ("order-spread", "turns"))
    return f"{100 * gap:.1f} points, {turns:.0f} turns"
