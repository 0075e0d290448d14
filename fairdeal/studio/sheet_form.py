"""A deck or a sheet of roles, with every cell open to editing."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import chain
from pathlib import Path

from werkzeug.datastructures import MultiDict

from analyses.config import values
from analyses.experiment import word_list
from fairdeal.studio.fields import Field, Form
from fairdeal.studio.setup_form import vocabulary_field
from fairdeal.studio.sheet_versions import Sheets, as_file
from simulator.cards import Cell
from simulator.errors import BadInput
from simulator.limits import MAX_CARDS
from simulator.sheets.text import is_number
from simulator.sources import Source
from simulator.wordplay.cards.export import sheet_rows
from simulator.wordplay.words.vocabularies import DEFAULT_VOCABULARY

_SPARE_ROWS = 2


class SheetForm(Form):
    def __init__(self, sheets: Sheets, path: Path | None, typed: MultiDict[str, str]) -> None:
        """With no `path`, it is the game's own sheet."""
        super().__init__(typed)
        self.sheets, self.path, self.sheet = sheets, path, sheets.read(path)
        header, *self._saved = sheet_rows(self.sheet)
        self.columns = list(map(str, header))
        typed_in = (
            name.split(".")[1]
            for name, cell in typed.items()
            if name.startswith(("cell.", "count.")) and cell
        )
        last = max([len(self._saved), *(int(row) + 1 for row in typed_in if row.isdecimal())])
        self.rows = [self._row(row) for row in range(min(last, MAX_CARDS) + _SPARE_ROWS)]
        self.name = Field("version", "Name", "text", default=sheets.next_name(self.sheet))
        self.words = [self._words_field()] if sheets.shelf.game.has("words") else []

    @property
    def fields(self) -> list[Field]:
        return [*chain(*self.rows), self.name, *self.words]

    @property
    def changed(self) -> bool:
        return self.any_given(chain(*self.rows))

    def edited(self) -> Source | None:
        """The sheet as it is shown, or None if there are mistakes."""
        source = self._source()
        if not self.mistakes and (refusal := self._refusal()):
            self.blame(BadInput(refusal), SheetForm._refusal)
        return None if self.mistakes else source

    def save(self, source: Source) -> Path | None:
        with self.blaming(self.name.name):
            return self.sheets.keep_version(self.value(self.name), source, self.sheet)
        return None

    def _refusal(self) -> str:
        """Without the row's number in the file, which the page does not show."""
        source = self._source()
        try:
            self.sheets.read(source)
        except BadInput as error:
            return re.sub(rf"^{re.escape(source.name)}, row \d+: ", "", str(error))
        return ""

    def _source(self) -> Source:
        rows = [list(map(self._cell, row)) for row in self.rows if any(map(self.value, row))]
        name = self.path.stem if self.path and not self.changed else self.value(self.name)
        return as_file(f"{name}.csv", [self.columns, *rows], self.sheet.stand_in)

    def _cell(self, field: Field) -> Cell:
        text = self.value(field) or field.placeholder
        with self.blaming(field.name):
            if field.name.startswith("count."):
                return values.whole("The count", text, 0, MAX_CARDS)
            # One word among its numbers would make the whole column text.
            if (
                text
                and self.columns[int(field.name.rpartition(".")[2])] in self._numbers
                and not is_number(text)
            ):
                raise BadInput(f"“{text}” is not a number, as the rest of its column is.")
        return text

    @cached_property
    def _numbers(self) -> dict[str, str]:
        """The columns of numbers, each with what an empty cell stands for."""
        cells = dict(zip(self.columns, zip(*self._saved, strict=True), strict=True))
        kinds = {column: {type(cell) for cell in cells[column] if cell != ""} for column in cells}
        numbers = [column for column in cells if kinds[column] and kinds[column] <= {int, float}]
        return {column: "" if "" in cells[column] else "0" for column in numbers} | {self.columns[-1]: "1"}

    def _row(self, row: int) -> list[Field]:
        cells = map(str, self._saved[row]) if row < len(self._saved) else [""] * len(self.columns)
        names = [*(f"cell.{row}.{column}" for column in range(len(self.columns) - 1)), f"count.{row}"]
        return [
            Field(
                name,
                f"Row {row + 1}, {column}",
                "text",
                default=cell,
                placeholder=self._numbers.get(column, ""),
            )
            for name, column, cell in zip(names, self.columns, cells, strict=True)
        ]

    def _words_field(self) -> Field:
        """It opens on the list that has most of the deck's letters."""
        field, letters = (
            vocabulary_field(self.sheets.shelf),
            {card.fields["letter"] for card in self.sheet.cards},
        )
        found = {}
        for name in (DEFAULT_VOCABULARY, *(item.value for item in field.items if item.group)):
            with suppress(BadInput):
                words = word_list(name if name == DEFAULT_VOCABULARY else Source.read(name)).words
                found[name] = len(letters & set("".join(words)))
        return replace(
            field, label="Check it with these words", meaning="", default=max(found, key=found.__getitem__)
        )
