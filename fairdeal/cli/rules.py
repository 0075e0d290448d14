"""`simulate rules`"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import click

from fairdeal.cli import terminal
from fairdeal.cli.options import takes
from simulator.games import GAME_FOLDERS
from simulator.house_rules.vocabulary import Condition, Effect
from simulator.options import show
from simulator.sheets.text import some

if TYPE_CHECKING:
    from analyses.experiment import Experiment

_FORMS = {
    "count": 'a number, ">=6", "<6", "!=6" or "4..6"',
    "letters": "a letter, or a list of them",
    "words": "a file",
}


@click.command()
@takes("game", "config", "json")
def command(**options: Any) -> None:
    """List a game's options, the house rules in a config, and what a house rule can say."""
    from fairdeal.cli.looking import look_at

    experiment = look_at(None, options)
    listing = listing_of(experiment)
    if options["json"]:
        terminal.print_json(listing)
        return
    titles = {
        "options": f"{experiment.game.title}: test one with --rule NAME=VALUE, or fix it with --set.",
        "cells": "Any cell is a rule too, as ROW.COLUMN=VALUE.",
        "conditions": "House rules: conditions, for `when`. All of a rule's conditions must hold.",
        "effects": "House rules: effects, for `then`.",
    }
    for part, title in titles.items():
        if entries := listing[part]:
            header = [column.capitalize() for column in entries[0]]
            terminal.show_section(title, header, [list(map(show, entry.values())) for entry in entries])
    others = [name for name in GAME_FOLDERS if name != experiment.game_name]
    terminal.say(f"Other games, for --game: {', '.join(others)}, your own FILE.py, or openspiel:NAME.")


def listing_of(experiment: "Experiment") -> dict[str, Any]:
    from simulator.cells import cells_of

    house = experiment.game.house
    return {
        "game": experiment.game_name,
        "options": [
            {
                "name": o.name,
                "default": o.default,
                "range": str(o.values),
                "kind": o.kind,
                "meaning": o.meaning,
            }
            for o in experiment.options.values()
        ],
        "cells": [
            {
                "sheet": sheet.name,
                **{f"{part}s": _distinct(cells_of(sheet), part) for part in ("row", "column")},
            }
            for sheet in experiment.sheets
            if sheet.cards
        ],
        "conditions": [
            {"name": c.name, "range": _accepted(c), "meaning": c.meaning} for c in house.conditions
        ],
        "effects": [{"name": e.name, "range": _amounts(e), "meaning": e.meaning} for e in house.effects],
    }


def _distinct(cells: Mapping[str, Any], part: str) -> str:
    return some(list(dict.fromkeys(getattr(cell, part) for cell in cells.values())), most=12)


def _accepted(condition: Condition) -> str:
    default = f" (default: {', '.join(condition.default)})" if condition.default else ""
    return _FORMS.get(condition.takes) or ", ".join(condition.answers) + default


def _amounts(effect: Effect) -> str:
    amounts = "true" if effect.amounts is None else f"{effect.amounts[0]} to {effect.amounts[-1]}"
    return amounts + (f" (with move = {', '.join(effect.moves)})" if effect.moves else "")
