"""The part of a form that says what is played: the rules, the cards and the words."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from werkzeug.datastructures import MultiDict

from analyses.config.reading import read_experiment
from analyses.experiment import Experiment
from analyses.keys import SET_UP, SHARED_KEYS
from fairdeal.studio.fields import (
    WHOLE_FORM,
    Field,
    Form,
    Item,
    file_items,
    key_field,
    option_field,
    title_of,
)
from fairdeal.studio.sheet_versions import sheets_of
from fairdeal.studio.uploads import Shelf
from fairdeal.studio.workspace import python_bots
from simulator.errors import BadInput
from simulator.roles import ROLES
from simulator.setup import options_of
from simulator.wordplay.words.vocabularies import DEFAULT_VOCABULARY, VOCABULARIES
from strategies.registry import named_bots

HEADINGS = {"set": "As it stands", "sweep": "Values to try", "rule": "Try instead"}

LINE_UP = "line-up"  # the field for roles=A,B, since the sheet has that name too

_FIRST_NAMES = ("players", "deal-size")
_FOLDS = {"reading": "Readings of the rulebook", "setting": "Other settings"}
_FEW = 8  # rules that need no folding away


@dataclass(frozen=True)
class Row:
    """One rule, with a field for each of the form's columns."""

    name: str
    kind: str
    fields: dict[str, Field]


class SetUpForm(Form, ABC):
    def __init__(
        self, shelf: Shelf, typed: MultiDict[str, str], columns: Sequence[str], without: Sequence[str] = ()
    ) -> None:
        super().__init__(typed)
        self.shelf, self.game, self.columns = shelf, shelf.game, columns
        self.rows = [row for row in self._rows() if row.name not in without]
        self.cell_menus = self._add_cells()
        self.word_fields = self._word_fields() if self.game.has("words") else []
        self.experiment: Experiment | None = None  # once the form has passed

    @property
    def fields(self) -> list[Field]:
        return [*(field for row in self.rows for field in row.fields.values()), *self.word_fields]

    @abstractmethod
    def options(self) -> dict[str, Any]:
        """For `read_request`. Each field is checked alone, so that each can show its mistake."""

    @abstractmethod
    def check(self, options: dict[str, Any]) -> Experiment:
        """Raises BadInput if the fields do not go together."""

    def request(self) -> dict[str, Any] | None:
        """The options, or None if there are mistakes."""
        self._note_lost_rules()
        options = self.options()
        if not self.mistakes:
            try:
                self.experiment = self.check(options)
            except BadInput as error:
                self.blame(error, SetUpForm._refusal)
        return None if self.mistakes else options

    def _refusal(self) -> str:
        try:
            self.check(self.options())
        except BadInput as error:
            return str(error)
        return ""

    def _note_lost_rules(self) -> None:
        """The page may be older than the game, as when another tab has deleted a house rule."""
        known = {row.name for row in self.rows} | {"players"}
        for name, values in self.typed.lists():
            column, _, rule = name.partition(".")
            idle = ("", "off") if column == "set" else ("",)
            if column in HEADINGS and rule and rule not in known and values[-1] not in idle:
                self.mistakes[WHOLE_FORM] = (
                    f"This asked for the rule {rule}, which {self.game.title} no longer has. "
                    "Bring it back, or press the button once more to go on without it."
                )

    def folds(self) -> dict[str, list[Row]]:
        """By heading. The first has none, and holds the rules that matter most or have been touched."""
        folds: dict[str, list[Row]] = {"": []} | {heading: [] for heading in _FOLDS.values()}
        for row in self.rows:
            touched = self.any_given(row.fields.values())
            first = touched or row.name in _FIRST_NAMES or len(self.rows) <= _FEW
            folds["" if first else _FOLDS.get(row.kind, "")].append(row)
        return folds

    def bot_items(self) -> list[Item]:
        bots = named_bots(self.game.name)
        return [
            *(Item(name, f"{name}: {bot.description}", "Bots") for name, bot in bots.items()),
            *file_items(self.shelf.files("bots"), "Your bots"),
            *(Item(name, name, "Your bots") for name in python_bots()),
        ]

    def set_up(self, study: str, also_named: Iterable[str] = ()) -> dict[str, Any]:
        """The rules and the words, as options. Only the house rules that are named are declared."""
        given = {
            (column, row.name): (field, values)
            for row in self.rows
            for column, field in row.fields.items()
            if (values := self.changes(field))
        }
        config = self.shelf.config_with({*also_named, *(name for _, name in given)})
        base: dict[str, Any] = {"game": self.shelf.game_id, "config": config}
        options = dict(base)
        for (column, name), (field, values) in given.items():
            value = values if field.kind == "several" else values[0]
            rule = ROLES if name == LINE_UP and self.game.has("roles") else name
            if rule in options.setdefault(column, {}):
                self.mistakes[field.name] = "Choose another sheet or who sits where, and not both."
            options[column][rule] = value
            alone: dict[str, dict[str, Any]] = {"set": self._chosen_sheets() if "." in name else {}}
            alone.setdefault(column, {})[rule] = value
            with self.blaming(field.name):
                read_experiment(study, base | alone)
        for field in self.word_fields:
            if values := self.changes(field):
                given_words = {field.name: values if field.kind == "several" else values[0]}
                options |= words_option(values) if field.name == "vocabulary" else given_words
        return options

    def _rows(self) -> Iterator[Row]:
        options = options_of(self.game, self.shelf.house_rules())
        for option in sorted(options.values(), key=lambda option: option.kind not in ("optional", "house")):
            line_up = option.name == ROLES and self.game.has("roles")
            yield self._row(option.kind, option_field(replace(option, name=LINE_UP) if line_up else option))
        for sheets in sheets_of(self.shelf):
            items = [Item("", sheets.own_name), *file_items(self.shelf.files(sheets.kind))]
            meaning = "Bring your own, or edit one, under Cards and words."
            yield self._row(
                "sheet", Field(sheets.rule, title_of(sheets.rule), "choice", meaning, items=items)
            )

    def _add_cells(self) -> list[Field]:
        """Adds a row for each cell that is named, and returns the two menus that name another."""
        try:
            sheets = {"game": self.shelf.game_id, "set": self._chosen_sheets()}
            cells = read_experiment(None, sheets).cells()
        except BadInput:  # its own field will say why
            cells = {}
        named = [name.partition(".")[2] for name in self.typed if name.partition(".")[0] in HEADINGS]
        if "add-cell" in self.typed:
            named.append(f"{self.typed.get('cell-row')}.{self.typed.get('cell-column')}")
            if named[-1] not in cells:
                self.mistakes["cell-column"] = "That row has no such column."
        for name in filter(cells.__contains__, dict.fromkeys(named)):
            self.rows.append(self._row("cell", replace(option_field(cells[name]), label=name)))
        rows, columns = ({getattr(cell, part): "" for cell in cells.values()} for part in ("row", "column"))
        menus = [
            Field("cell-row", "One cell of", "choice", items=[Item(row, row) for row in rows]),
            Field("cell-column", "Column", "choice", items=[Item(column, column) for column in columns]),
        ]
        return menus if cells else []

    def _chosen_sheets(self) -> dict[str, str]:
        rows = (row for row in self.rows if row.kind == "sheet")
        return {row.name: path for row in rows for path in self.changes(row.fields["set"])}

    def _row(self, kind: str, field: Field) -> Row:
        items = [item for item in field.items if item.value]
        blank = replace(field, default="")
        fields = {
            "set": field,
            "sweep": replace(blank, kind="several", items=items) if field.items else blank,
            "rule": replace(blank, kind="choice", items=[Item("", "–"), *items]) if field.items else blank,
        }
        named = {column: replace(fields[column], name=f"{column}.{field.name}") for column in self.columns}
        return Row(field.name, kind, named)

    def _word_fields(self) -> list[Field]:
        own = file_items(self.shelf.files("words"), "Your word lists")
        fields = [vocabulary_field(self.shelf)]
        fields += [key_field(SHARED_KEYS[name]) for name in SET_UP if SHARED_KEYS[name].kind == "switch"]
        if own:
            fields.append(Field("ban", "Words that nobody may make", "several", items=own))
        return fields


def vocabulary_field(shelf: Shelf) -> Field:
    own = file_items(shelf.files("words"), "Your word lists")
    known = [*(Item(name, f"{name}: {meaning}") for name, meaning in VOCABULARIES.items()), *own]
    meaning = "Children and parents keep their own, unless you choose a list of yours."
    return Field("vocabulary", "Words that the bots know", "choice", meaning, DEFAULT_VOCABULARY, known)


def words_option(chosen: Sequence[str]) -> dict[str, str]:
    """From what that field gave, if anything."""
    return {"vocabulary" if name in VOCABULARIES else "words": name for name in chosen}
