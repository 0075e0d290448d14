"""`simulate replay --number K`"""

import json
from typing import Any

import click

from fairdeal.cli import terminal
from fairdeal.cli.options import SET_UP, takes


@click.command()
@click.argument("folder", metavar="[DIR]", required=False)
@click.option("--number", metavar="K", required=True, help="Which game, counting from 0.")
@click.option("--arm", metavar="NAME", help="Which arm, such as baseline. Default: the last.")
@click.option("--stage", metavar="NAME", help="A part of the run other than its main games.")
@click.option("--out", metavar="DIR", help="The run's folder, as another way to give DIR.")
@takes(*SET_UP, "rule", "seed", "games", "json")
def command(
    folder: str | None, number: str, arm: str | None, stage: str | None, out: str | None, **options: Any
) -> None:
    """Tell one game move by move, from a run's folder or from the options that played it.

    With --json, print its transcript.
    """
    from fairdeal.replaying import replay

    if folder and out:
        raise click.UsageError("The run's folder is given twice. Leave out --out.")
    as_json = options.pop("json")
    with terminal.stdout_kept_clean():
        game = replay(number, folder or out, arm, stage, options)
    terminal.say(json.dumps(game.transcript) if as_json else str(game))
