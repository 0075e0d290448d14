"""`simulate cards`"""

from typing import Any

import click

from fairdeal.cli.options import study_options
from fairdeal.cli.running import run_study


@click.command()
@study_options("cards")
def command(**options: Any) -> None:
    """Measure what being dealt each letter, picture and bonus card does, and say which cards to change.

    It also says how much of the result the deal decides, by playing deals twice with other luck.

    \b
    simulate cards --deck my-deck.csv
    simulate cards --game alphabeetles --games 100k
    """
    run_study("cards", options)
