"""The part of a form that says what is played: the rules, the cards and the words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from werkzeug.datastructures import MultiDict

from analyses.config.reading import read_experiment
from analyses.keys import SET_UP, SHARED_KEYS
from fairdeal.studio.fields import Field, Form, Item, file_items, key_field, option_field
from fairdeal.studio.uploads import Shelf
from fairdeal.studio.workspace import python_bots
from simulator.setup import options_of
from simulator.wordplay.words.vocabularies import DEFAULT_VOCABULARY, VOCABULARIES
from strategies.registry import named_bots

HEADINGS = {"set": "As it stands", "sweep": "Values to try", "rule": "Try instead"}

_FIRST_NAMES = ("players", "deal-size", "deck")
_FOLDS = {"reading": "Readings of the rulebook", "setting": "Other settings"}
_FEW = 8  # rules that need no folding away


@dataclass(frozen=True)
class Row:
    """One rule, with a field for each of the form's columns."""

    name: str
    kind: str
    fields: dict[str, Field]


class SetUpForm(Form):
    def __init__(
        self, shelf: Shelf, typed: MultiDict[str, str], columns: Sequence[str], without: Sequence[str] = ()
    ) -> None:
        super().__init__(typed)
        self.shelf, self.game, self.columns = shelf, shelf.game, columns
        self.rows = [row for row in self._rows() if row.name not in without]
        self.word_fields = self._word_fields() if self.game.has("words") else []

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

    def set_up(self, study: str) -> dict[str, Any]:
        """As options for `read_request`. Each field is checked alone, so that each can show its mistake."""
        given = {
            (column, row.name): (field, values)
            for row in self.rows
            for column, field in row.fields.items()
            if (values := self.changes(field))
        }
        config = self.shelf.config_with({name for _, name in given})
        base: dict[str, Any] = {"game": self.shelf.game_id, "config": config}
        options = dict(base)
        for (column, name), (field, values) in given.items():
            value = values if field.kind == "several" else values[0]
            options.setdefault(column, {})[name] = value
            with self.blaming(field.name):
                read_experiment(study, {**base, column: {name: value}})
        for field in self.word_fields:
            if values := self.changes(field):
                own = field.name == "vocabulary" and values[0] not in VOCABULARIES
                options["words" if own else field.name] = values if field.kind == "several" else values[0]
        return options

    def changed_names(self) -> list[str]:
        """The fields that a mistake in the whole set-up may be about, the likeliest first."""
        fields = [field for row in self.rows for field in row.fields.values()]
        changed = [field.name for field in reversed(fields) if self.value(field) != field.default]
        return changed or [field.name for field in fields if field.name.startswith("set.")]

    def _rows(self) -> Iterator[Row]:
        options = options_of(self.game, self.shelf.house_rules())
        for option in sorted(options.values(), key=lambda option: option.kind not in ("optional", "house")):
            yield self._row(option.kind, option_field(option))
        if self.game.has("deck"):
            items = [Item("", self.shelf.own_deck), *file_items(self.shelf.files("decks"))]
            meaning = "The cards. Bring yours under Cards and words."
            yield self._row("setting", Field("deck", "Deck", "choice", meaning, items=items))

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
        known = [*(Item(name, f"{name}: {meaning}") for name, meaning in VOCABULARIES.items()), *own]
        meaning = "Children and parents keep their own, unless you choose a list of yours."
        fields = [
            Field("vocabulary", "Words that the bots know", "choice", meaning, DEFAULT_VOCABULARY, known)
        ]
        fields += [key_field(SHARED_KEYS[name]) for name in SET_UP if SHARED_KEYS[name].kind == "switch"]
        return fields + [Field("ban", "Words that nobody may make", "several", items=own)] * bool(own)
