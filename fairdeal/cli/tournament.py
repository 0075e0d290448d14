"""`simulate tournament`"""

from typing import Any

import click

from fairdeal.cli.options import study_options
from fairdeal.cli.running import run_study


@click.command()
@study_options("tournament")
def command(**options: Any) -> None:
    """Seat every bot in every seat on the same deals, and say how far skill beats luck.

    --bots names the entrants, from 2 to 16 whatever the number of players, and --games counts the deals.
    Without --bots the built-in bots play, and the vocabularies and the rulebook's tips are tested too.
    """
    run_study("tournament", options)
