"""`simulate sweep NAME=VALUES...`"""

from typing import Any

import click

from fairdeal.cli.options import study_options
from fairdeal.cli.running import run_study


@click.command()
@click.argument("grid", nargs=-1, metavar="NAME=VALUES...")
@study_options("sweep")
def command(grid: tuple[str, ...], **options: Any) -> None:
    """Play every combination of the values listed, on the same deals.

    VALUES is a list (2,4,6), a range (5..19), or a range with a step (0..1:0.25).
    The bare name of a switch or a choice stands for all its values.

    \b
    simulate sweep deal-size=5..19 players=2,4,6
    simulate sweep picture-bonus=off,on deck=old.csv,new.csv
    """
    run_study("sweep", {**options, "sweep": grid or None})
