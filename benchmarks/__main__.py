"""Prints the tables of docs/performance.md, in Markdown."""

import platform
from pathlib import Path

import click
import joblib

from benchmarks.against import against
from benchmarks.sections import SECTIONS, Size, Table


@click.command()
@click.argument("sections", nargs=-1, type=click.Choice(list(SECTIONS)))
@click.option(
    "--against",
    "other",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="Compare with this checkout of another version, side by side.",
)
@click.option("--share", default=1.0, help="Play this share of the games, for a quick look.")
@click.option("--repeats", default=3, help="Speeds are the median of this many runs.")
def main(sections: tuple[str, ...], other: Path | None, share: float, repeats: int) -> None:
    """Measures SECTIONS, or all of them. Leave the machine idle meanwhile."""
    print(f"{platform.machine()}, {joblib.cpu_count()} cores, Python {platform.python_version()}")
    size = Size(share, repeats)
    if other:
        _print(against.__doc__, against(size, other))
    for name in sections or (() if other else SECTIONS):
        _print(SECTIONS[name].__doc__, SECTIONS[name](size))


def _print(title: str | None, table: Table) -> None:
    print(f"\n{title}\n", flush=True)
    for place, cells in enumerate(table):
        print("| " + " | ".join(cells) + " |", flush=True)
        if place == 0:
            print("|" + " --- |" * len(cells))


if __name__ == "__main__":
    main()
