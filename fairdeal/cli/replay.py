"""`simulate replay --number K`"""

import json
from typing import Any

import click

from analyses.keys import DECIDE_A_GAME, SHARED_KEYS
from fairdeal.cli import terminal
from fairdeal.cli.options import takes

# Accepted so that a run's whole command line can be reused. None of them changes a game.
_IGNORED = [name for name in SHARED_KEYS if name not in (*DECIDE_A_GAME, "out", "json", "trust")]


@click.command()
@click.argument("folder", metavar="[DIR]", required=False)
@click.option("--number", metavar="K", required=True, help="Which game, counting from 0.")
@click.option("--arm", metavar="NAME", help="Which arm, such as baseline. Default: the last.")
@click.option("--stage", metavar="NAME", help="A part of the run other than its main games.")
@click.option("--out", metavar="DIR", help="The run's folder, as another way to give DIR.")
@takes(*DECIDE_A_GAME, "json", "trust")
@takes(*_IGNORED, hidden=True)
def command(
    folder: str | None, number: str, arm: str | None, stage: str | None, out: str | None, **options: Any
) -> None:
    """Tell one game move by move, from a run's folder or from the options that played it.

    With --json, print its transcript.
    """
    from fairdeal.replaying import replay

    if folder and out:
        raise click.UsageError("The run's folder is given twice. Leave out --out.")
    given = {
        name: value
        for name, value in options.items()
        if value is not None and name.replace("_", "-") in DECIDE_A_GAME
    }
    with terminal.stdout_kept_clean():
        game = replay(number, folder or (None if given else out), arm, stage, given, bool(options["trust"]))
    terminal.say(json.dumps(game.transcript) if options["json"] else str(game))
