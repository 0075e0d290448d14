"""Designers' files made in memory, and decks in a form that is short to compare."""

import io
import zipfile
from itertools import groupby
from pathlib import Path

from openpyxl import Workbook

from simulator.sources import Source

SAMPLES = Path(__file__).with_name("samples")


def sample(name):
    return Source.read(SAMPLES / name)


def text(content, encoding="utf-8", name="mine.csv"):
    return Source(name, content.encode(encoding))


def workbook(rows=None, *, merge=(), hide=(), **sheets):
    """One sheet of `rows`, or a sheet for each keyword."""
    book = Workbook()
    book.remove(book.active)
    for title, content in (sheets or {"Sheet1": rows}).items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hide else "visible"
        for row in content:
            sheet.append(row)
        for cells in merge:
            sheet.merge_cells(cells)
    data = io.BytesIO()
    book.save(data)
    return Source("mine.xlsx", data.getvalue())


def repacked(source, change, part="xl/worksheets/sheet1.xml"):
    """The workbook with `change` applied to the bytes of one part, which need not exist yet."""
    data = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(source.data)) as old,
        zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        parts = {name: old.read(name) for name in old.namelist()}
        for name, content in (parts | {part: change(parts.get(part, b""))}).items():
            new.writestr(name, content)
    return Source(source.name, data.getvalue())


def listing(deck):
    """Such as "c*2 a", or with points "B3 o1*4 wild*2"."""

    def token(card):
        if card.kind == "letter":
            return card.letter
        face = card.letter.upper() if card.kind == "uppercase" else card.letter
        return f"{face}{card.points}" if face else card.kind

    runs = [(name, len(list(cards))) for name, cards in groupby(map(token, deck.cards))]
    return " ".join(name if count == 1 else f"{name}*{count}" for name, count in runs)


def notes(read):
    return "\n".join(read.notes)
