"""`simulate bots`"""

from typing import TYPE_CHECKING, Any

import click

from fairdeal.cli import terminal
from fairdeal.cli.options import takes

if TYPE_CHECKING:
    from analyses.experiment import Experiment
    from strategies.bot import Bot

Entry = dict[str, Any]

SETTINGS = ("vocabulary", "attention", "longest-word", "playouts", "edit-limit", "word-limit", "overlooks")


@click.command()
@click.argument("name", required=False)
@takes("game", "players", "config", "json")
def command(name: str | None, **options: Any) -> None:
    """List a game's bots, the features that they weigh, the named tables and the vocabularies.

    With a NAME or a file, check that bot and show it. To start your own: simulate bots careful > mine.toml
    """
    from fairdeal.cli.looking import look_at

    # As a tournament's, since its bots need not fill the table.
    experiment = look_at("tournament", {**options, "bots": None if name is None else [name]})
    if name is not None:
        _show_bot(experiment.seats[0].bot, options["json"])
    elif options["json"]:
        terminal.print_json(listing_of(experiment))
    else:
        _show_listing(experiment, listing_of(experiment))


def _show_bot(bot: "Bot", as_json: bool) -> None:
    from simulator.toml_files import toml_text

    file = toml_text(bot.source.data) if bot.source and bot.method == "weights" else None
    if as_json:
        terminal.print_json({**_entry(bot), "file": file})
    elif file:
        terminal.say("\n".join(file.splitlines()))
    else:
        terminal.say(f"{bot.name}: {bot.description}")
        other = "" if bot.method == "search" else " For one that has, run `simulate bots careful`."
        terminal.tell(f"It has no file of weights to copy.{other}")


def listing_of(experiment: "Experiment") -> Entry:
    from simulator.wordplay.words.vocabularies import VOCABULARIES
    from strategies.kits import kit_of
    from strategies.registry import named_bots
    from strategies.styles import mixed_table, styles_of
    from strategies.tables import CAVEAT, MIXED, TABLES, table_bots

    players, features = experiment.players, kit_of(experiment.game_name).features
    game, styles = experiment.game, styles_of(experiment.game_name)
    tables = [
        {"name": name, "description": table.description, "seats": table_bots(name, players)}
        for name, table in TABLES.items()
        if game.has("personas")
    ]
    if styles:
        seats = mixed_table(experiment.game_name, players)
        tables.append({"name": MIXED, "description": "A different style in each seat.", "seats": seats})
    return {
        "game": experiment.game_name,
        "bots": [_entry(bot) for bot in named_bots(experiment.game_name).values()],
        "styles": [_entry(style.bot) | {"habit": style.habit} for style in styles],
        "features": [{"name": name, "meaning": meaning} for name, meaning in features.items()],
        "tables": tables,
        "vocabularies": [
            {"name": name, "description": text} for name, text in VOCABULARIES.items() if game.has("words")
        ],
        "caveat": CAVEAT if game.has("personas") else "",
    }


def _entry(bot: "Bot") -> Entry:
    from strategies.tables import PERSONAS
    from strategies.weights_file import settings_of

    entry = {"name": bot.name, "description": bot.description, "method": bot.method}
    if bot.method == "search":
        return entry | {"persona": False, "playouts": bot.playouts}
    return entry | {"persona": bot.name in PERSONAS} | (settings_of(bot) if bot.method == "weights" else {})


def _show_listing(experiment: "Experiment", listing: Entry) -> None:
    bots = listing["bots"]
    _show_bots(f"{experiment.game.title}: bots, for --bots.", [bot for bot in bots if not bot["persona"]])
    _show_bots("Personas, for --bots too.", [bot for bot in bots if bot["persona"]])
    terminal.show_section(
        "Styles, for --bots too. Every verdict is asked of each.",
        ["Name", "Description"],
        [[style["name"], style["description"]] for style in listing["styles"]],
    )
    terminal.show_section(
        "Tables, for --table.",
        ["Name", "Seats", "Description"],
        [[table["name"], ", ".join(table["seats"]), table["description"]] for table in listing["tables"]],
        listing["caveat"],
    )
    terminal.show_section(
        "Vocabularies, for --vocabulary or BOT@VOCABULARY.",
        ["Name", "Description"],
        [list(vocabulary.values()) for vocabulary in listing["vocabularies"]],
    )
    features = [(feature["name"], feature["meaning"]) for feature in listing["features"]]
    # One column for each way of weighing: most personas share theirs with a plain bot.
    weighing = [bot for bot in bots if "weights" in bot and not bot["persona"] and not bot["playouts"]]
    terminal.show_section(
        "Features, and their weights. A bot makes the move with the highest sum of weight times feature.",
        ["Feature", *(bot["name"] for bot in weighing), "Meaning"],
        [[name, *(f"{bot['weights'][name]:g}" for bot in weighing), meaning] for name, meaning in features],
    )
    if not weighing:
        if features:
            name, _ = features[0]
            terminal.say(f"To weigh them, write [weights] and lines such as {name} = 1 in mine.toml.")
        terminal.say(
            f"To play your own: {'--bots mine.toml, or ' if features else ''}--bots my_bots.py:Class"
        )
        return
    terminal.say(f"To copy a bot's file: simulate bots careful --game {listing['game']} > mine.toml")
    terminal.say("To play it, or a Python class: --bots mine.toml, or --bots my_bots.py:Class")


def _show_bots(title: str, bots: list[Entry]) -> None:
    keys = [key for key in SETTINGS if any(bot.get(key) for bot in bots)]
    header = ["Name", *(key.replace("-", " ").capitalize() for key in keys), "Description"]
    rows = [[bot["name"], *(bot.get(key) or "-" for key in keys), bot["description"]] for bot in bots]
    terminal.show_section(title, header, rows)
