"""`simulate deck [FILE]`"""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from analyses.keys import SET_UP
from fairdeal.cli import terminal
from fairdeal.cli.options import takes
from simulator.cards import Deck
from simulator.errors import BadInput
from simulator.sheets.text import some
from simulator.sources import user_path

if TYPE_CHECKING:
    from analyses.deck.check import DeckCheck

_TRAIT_VALUES_SHOWN = 12


@click.command()
@click.argument("file", required=False)
@click.option(
    "--export", metavar="FILE", help="Write the deck as .csv, .tsv or .xlsx, as a template to edit."
)
@click.option("--overwrite", is_flag=True, help="Let --export replace a file that exists.")
@takes(*SET_UP, "json")
def command(file: str | None, export: str | None, overwrite: bool, **options: Any) -> None:
    """Show how a deck was read, and what is wrong with it. With no FILE, it is the game's stand-in.

    \b
    simulate deck --export my-deck.xlsx
    simulate deck my-deck.xlsx --vocabulary age6
    """
    from analyses.deck.check import check_deck
    from fairdeal.cli.looking import look_at

    if file is not None and options["deck"] is not None:
        raise BadInput(f"Both {file} and --deck name a deck. Keep one of them.")
    experiment = look_at("compare", options if file is None else {**options, "deck": file})
    if not experiment.game.has("roles"):
        experiment.game.need("deck", "`simulate deck`")
    if not experiment.game.has("words"):
        if export is not None:
            raise BadInput("--export is for the stand-in decks. Copy your own sheet itself.")
        sheets = zip(("cards", "roles"), experiment.edited_sheets(), strict=True)
        _show_own({key: sheet for key, sheet in sheets if sheet.cards}, options["json"])
        return
    check = check_deck(experiment)
    if export is not None:
        _export(check, user_path(export), overwrite)
    if options["json"]:
        terminal.print_json(check.summary)
        for note in check.notes:
            terminal.tell(note)
    else:
        _show(check)
    if export is not None:
        terminal.tell(f"Wrote {export}.")


def _show_own(sheets: dict[str, Deck], as_json: bool) -> None:
    """What the game's class is given."""
    for note in (note for sheet in sheets.values() for note in sheet.notes):
        terminal.tell(note)
    if as_json:
        terminal.print_json({key: sheet.rows for key, sheet in sheets.items()})
        return
    for sheet in sheets.values():
        kinds = Counter(tuple(card.values()) for card in sheet.rows)
        terminal.say(f"Read {sheet.name}: {len(sheet.cards):,} in all, and {len(kinds):,} different.", "bold")
        rows = [[*map(str, kind), count] for kind, count in kinds.items()]
        terminal.show_table([*sheet.columns, "copies"], rows)


def _export(check: "DeckCheck", path: Path, overwrite: bool) -> None:
    """An earlier export may hold a day's edits by now."""
    from simulator.wordplay.cards.export import export_deck

    if not overwrite and path.is_file() and path.stat().st_size:
        raise BadInput(f"{path} already exists. Name another file, or add --overwrite.")
    export_deck(check.deck, path)


def _show(check: "DeckCheck") -> None:
    headline, *rest = check.sentences
    terminal.say(headline, "bold")
    for sentence in (*rest, *check.notes):
        terminal.say(sentence)
    tables = check.tables
    terminal.say()
    terminal.show_table(list(tables["letters"].columns), tables["letters"].itertuples(index=False))
    terminal.say()
    for trait, rows in tables["traits"].groupby("trait", sort=False):
        values = [f"{row.value or 'blank'} ({row.cards})" for row in rows.itertuples()]
        terminal.say(f"Cards by {trait}: {some(values, most=_TRAIT_VALUES_SHOWN)}.")
    if check.deck.traits:
        terminal.say()
    terminal.say("What is wrong:" if check.problems else "The checks found nothing wrong.", "bold")
    for problem in check.problems:
        terminal.say(f"- {problem.sentence}")
