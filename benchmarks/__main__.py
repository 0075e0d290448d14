"""Prints the tables of docs/performance.md, in Markdown."""

import platform

import click
import joblib

from benchmarks.sections import SECTIONS, Size


@click.command()
@click.argument("sections", nargs=-1, type=click.Choice(list(SECTIONS)))
@click.option("--share", default=1.0, help="Play this share of the games, for a quick look.")
@click.option("--repeats", default=3, help="Speeds are the median of this many runs.")
def main(sections: tuple[str, ...], share: float, repeats: int) -> None:
    """Measures SECTIONS, or all of them. Leave the machine idle meanwhile."""
    print(f"{platform.machine()}, {joblib.cpu_count()} cores, Python {platform.python_version()}")
    for name in sections or SECTIONS:
        print(f"\n{SECTIONS[name].__doc__}\n", flush=True)
        for place, cells in enumerate(SECTIONS[name](Size(share, repeats))):
            print("| " + " | ".join(cells) + " |", flush=True)
            if place == 0:
                print("|" + " --- |" * len(cells))


if __name__ == "__main__":
    main()
