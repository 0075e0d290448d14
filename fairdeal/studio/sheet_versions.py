"""A game's decks, or its sheets of roles. A version keeps a copy of the sheet that it was made from."""

import codecs
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path, PurePath
from typing import Literal

from fairdeal.studio.uploads import Shelf, file_name
from simulator.cards import Cell, Deck
from simulator.errors import BadInput
from simulator.runs.files import write_atomically
from simulator.sources import Source
from simulator.wordplay.cards.export import delimited, sheet_rows
from simulator.wordplay.cards.reading import STAND_IN_MARK

SheetKind = Literal["decks", "roles"]
RULES: dict[SheetKind, Literal["deck", "roles"]] = {"decks": "deck", "roles": "roles"}  # that choose one


@dataclass(frozen=True)
class Sheets:
    shelf: Shelf
    kind: SheetKind

    @property
    def rule(self) -> str:
        return RULES[self.kind]

    @property
    def own_name(self) -> str:
        """Of the sheet that is played when none is chosen."""
        sheet = self.read(None)
        return "The stand-in deck" if sheet.stand_in else sheet.name

    def read(self, file: Path | Source | None) -> Deck:
        """None is the game's own."""
        game = self.shelf.game
        game.need(RULES[self.kind], "That page")
        source = Source.read(file) if isinstance(file, Path) else file
        return game.read_deck(source) if self.kind == "decks" else game.read_roles(source)

    def next_name(self, sheet: Deck) -> str:
        own_stand_in = sheet.stand_in and not PurePath(sheet.name).suffix
        stem = "stand-in" if own_stand_in else re.sub(r"-v\d+$", "", PurePath(sheet.name).stem)
        taken = {path.stem.lower() for path in self.shelf.files(self.kind)}
        return next(name for number in count(2) if (name := f"{stem}-v{number}").lower() not in taken)

    def keep_version(self, name: str, source: Source, origin: Deck) -> Path:
        if not name:
            raise BadInput("Give this version a name.")
        wanted = file_name(name.removesuffix(".csv") + ".csv")
        for other in self.shelf.files(self.kind):
            if other.name.lower() == wanted.lower() and other.read_bytes() != source.data:
                raise BadInput(f"There is already a sheet called {other.name}. Choose another name.")
        path = self.shelf.keep(self.kind, replace(source, name=wanted))
        copy = as_file(f"{file_name(origin.name)}.csv", sheet_rows(origin), origin.stand_in)
        if not self.origin(path):
            write_atomically(self.shelf.origin_folder(path) / copy.name, copy.data)
        return path

    def origin(self, path: Path) -> Deck | None:
        """As it was when this version was made of it, though it has been edited or deleted since."""
        for copy in self.shelf.origin_folder(path).glob("*.csv"):
            with suppress(BadInput):
                return replace(self.read(copy), name=copy.stem)
        return None

    def holding(self, sheet: Deck) -> Path | None:
        """A file on the shelf with just these cards."""
        for path in self.shelf.files(self.kind):
            with suppress(BadInput):
                if self.read(path).cards == sheet.cards:
                    return path
        return None

    def choice_of(self, sheet: Deck) -> str:
        """What a form's menu calls these cards. They are put on the shelf if nothing there holds them."""
        if self.read(None).cards == sheet.cards:
            return ""
        copy = as_file(f"{PurePath(sheet.name).stem}-as-it-was.csv", sheet_rows(sheet), sheet.stand_in)
        return (self.holding(sheet) or self.shelf.keep(self.kind, copy)).as_posix()


def sheets_of(shelf: Shelf) -> Iterator[Sheets]:
    for kind, part in RULES.items():
        if shelf.game.has(part):
            yield Sheets(shelf, kind)


def as_file(name: str, rows: Sequence[Sequence[Cell]], stand_in: bool) -> Source:
    data = delimited(rows, ",").removeprefix(codecs.BOM_UTF8)
    return Source(name, codecs.BOM_UTF8 + (STAND_IN_MARK + b"\r\n" if stand_in else b"") + data)
