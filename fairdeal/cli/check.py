"""`simulate check`"""

from typing import Any

import click

from fairdeal.cli import terminal
from fairdeal.cli.options import takes


@click.command()
@click.argument("file", required=False)
@takes("game", "rule", "set", "players", "deck", "config", "seed", "json", "trust")
@takes("games", "jobs", "out", "no-report", "bots", hidden=True)  # so that a study's line works
def command(file: str | None, **options: Any) -> None:
    """Test your own game for mistakes, by playing random games of it slowly. Status 2 if it has one.

    \b
    simulate check --game pig.py
    """
    from analyses.config.reading import read_experiment
    from fairdeal.checking import check_fully

    if file and options["game"]:
        raise click.UsageError("The game is given twice. Leave out --game.")
    with terminal.stdout_kept_clean():
        experiment = read_experiment("compare", {**options, "game": file or options["game"]})
        passed = check_fully(experiment)
    for warning in passed.warnings:
        terminal.tell(f"Warning: {warning}")
    if options["json"]:
        terminal.print_json(
            {
                "game": experiment.game_name,
                "games": passed.games,
                "warnings": passed.warnings,
                "seen": passed.seen,
            }
        )
        return
    others = f", with {', '.join(passed.set_ups[1:])} too" if passed.set_ups[1:] else ""
    terminal.say(
        f"{experiment.game.title}: no mistake found in {passed.games:,} random games{others}.", "bold"
    )
    terminal.say(passed.seen)
    terminal.say(
        "That cannot tell whether these are the rules that you meant. Read a game: `simulate replay`."
    )
