"""`simulate new [NAME]`"""

import click

from fairdeal.cli import terminal
from fairdeal.cli.options import takes
from fairdeal.starting import new, starters
from simulator.sheets.text import listed


@click.command()
@click.argument("name", required=False)
@takes("json")
def command(name: str | None, json: bool) -> None:
    """Copy a starter game and its sheets into this folder, never over a file. With no NAME, list them.

    \b
    simulate new deck-builder
    """
    files = [] if name is None else list(map(str, new(name)))
    if json:
        terminal.print_json({"files": files} if files else {"starters": starters()})
    elif not files:
        terminal.show_table(["starter", "game"], starters().items())
        terminal.say("Copy one into this folder, as in `simulate new deck-builder`.")
    else:
        game, *sheets = files
        terminal.say(f"Wrote {listed(files)}.", "bold")
        terminal.say(f"Make it yours: edit {listed(sheets)} in a spreadsheet.")
        terminal.say(f"The rules, and what each column does, are at the top of {game}. Then:")
        steps = {"studio": "edit, ask and play in a browser", f"--game {game}": "how does it play?"}
        steps[f"cards --game {game}"] = "which card is too strong, or too weak?"
        if sheets[1:]:
            steps[f"matchups --game {game}"] = "which role wins?"
        for words, why in steps.items():
            terminal.say(f"  simulate {words:<{max(map(len, steps))}}  # {why}")
