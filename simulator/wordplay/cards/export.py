"""A deck as a spreadsheet that reads back to the same cards, with the same ids."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from simulator.cards import Cell, Deck
from simulator.errors import BadInput
from simulator.sheets.delimited import as_text
from simulator.sources import user_path
from simulator.wordplay.cards.deck import LetterDeck
from simulator.wordplay.cards.kinds import KINDS

_Rows = list[list[Cell]]


def card_fields(deck: LetterDeck) -> tuple[str, ...]:
    """The fields of Card that this form of deck uses."""
    with_points = any(card.kind in KINDS for card in deck.cards)
    return ("kind", "letter", "points") if with_points else ("letter", "picture")


def export_deck(deck: Deck, path: str | Path) -> None:
    path = user_path(path)
    data = deck_bytes(deck, path.suffix)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}. Close it, or name another file.") from None


def deck_bytes(deck: Deck, suffix: str = ".csv") -> bytes:
    match suffix.lower():
        case ".csv":
            return delimited(sheet_rows(deck), ",")
        case ".tsv":
            return delimited(sheet_rows(deck), "\t")
        case ".xlsx":
            return _workbook(sheet_rows(deck))
    raise BadInput(f"Cannot write a deck as '{suffix}'. End the file's name with .csv, .tsv or .xlsx.")


def sheet_rows(deck: Deck) -> _Rows:
    """Only neighbours share a row, because a card's id is its place in the file."""
    columns = (*card_fields(deck), *deck.traits) if isinstance(deck, LetterDeck) else deck.columns
    rows: _Rows = [[*columns, "count"]]
    for card, copies in groupby(replace(card, id=0) for card in deck.cards):
        rows.append([*(card.fields.get(name, "") for name in columns), len(list(copies))])
    rows += [[*(card.fields.get(name, "") for name in columns), 0] for card in deck.absent]
    return rows


def delimited(rows: Iterable[Sequence[Cell]], separator: str) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([as_text(str(cell)) for cell in row] for row in rows)
    # Excel takes a file for UTF-8 only if it has the mark, and other programs are better off without it.
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def _workbook(rows: _Rows) -> bytes:
    from openpyxl import Workbook  # slow to import
    from openpyxl.styles import Font

    book = Workbook()
    sheet = book.active
    sheet.title, sheet.freeze_panes = "Deck", "A2"
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            cell = sheet.cell(number, column, None if value == "" else value)
            if value and isinstance(value, str):
                cell.data_type, cell.number_format = "s", "@"  # or "=1+1" would be a formula
    for cell in sheet[1]:
        cell.font = Font(bold=True)
        sheet.column_dimensions[cell.column_letter].width = 16
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()
