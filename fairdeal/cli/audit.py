"""`simulate audit`"""

from typing import Any

import click

from fairdeal.cli.options import study_options
from fairdeal.cli.running import run_study


@click.command()
@study_options("audit")
def command(**options: Any) -> None:
    """Rank the rulebook's unclear sentences, and the kinds of player, by how much they change the game.

    With --rule, say whether that rule's verdict holds under every reading and at every table.
    """
    run_study("audit", options)
