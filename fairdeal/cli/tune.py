"""`simulate tune`"""

from typing import Any

import click

from fairdeal.cli.options import study_options
from fairdeal.cli.running import run_study


@click.command()
@study_options("tune")
def command(**options: Any) -> None:
    """Search for the smallest change that meets your targets, and confirm it on fresh deals.

    A TARGET is turns=20..30, minutes=10..15, 'order-spread<5%' (in quotes), or even: every seat wins about
    equally often. WHAT is rules, house-rules, letters, handicap, a rule's name, or NAME=VALUES as in a sweep.

    With neither, it looks for rules that make the turn order fair or, if the players differ, for a handicap
    that makes the game even. The pick is saved as tuned.toml.

    \b
    simulate tune
    simulate tune --bots six-year-old,parent,parent
    simulate tune --target turns=20..30 --target 'stalemate-rate<1%' --vary deal-size --vary letters
    """
    run_study("tune", options)
