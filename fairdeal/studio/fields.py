"""A form's fields, made from the declarations of options and keys, with what was typed and what is wrong."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, NamedTuple

from werkzeug.datastructures import MultiDict

from analyses.keys import Key
from simulator.errors import BadInput
from simulator.options import Choice, Option, Switch, show

WHOLE_FORM = ""  # where a mistake goes that is no one field's


class Item(NamedTuple):
    value: str
    label: str
    group: str = ""


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    # Numbers are text too: a browser's number box would drop a mistyped one without a word.
    kind: Literal["switch", "choice", "several", "text", "lines"]
    meaning: str = ""
    default: str = ""
    items: Sequence[Item] = ()
    placeholder: str = ""


class Form:
    def __init__(self, typed: Mapping[str, str] | None = None) -> None:
        self.typed = MultiDict(typed)  # a copy, since a request's own cannot be changed
        self.mistakes: dict[str, str] = {}

    def values(self, field: Field) -> list[str]:
        return self.typed.getlist(field.name) or [field.default]

    def value(self, field: Field) -> str:
        """A switch sends "off", and then "on" if it is."""
        return self.values(field)[-1].strip()

    def read(self, field: Field) -> list[str]:
        """What was given, if anything. A menu takes only what it lists, so no request can name a file."""
        given = self.values(field) if field.kind == "several" else [self.value(field)]
        if field.kind == "lines":
            given = [line.strip(" '\"") for line in given[0].splitlines()]
        given = [value for value in given if value]
        if field.items and not set(given) <= {item.value for item in field.items}:
            self.mistakes[field.name] = f"'{given[0]}' is not on the list. Choose again."
            return []
        return given

    def changes(self, field: Field) -> list[str]:
        """What was given, unless it is the default."""
        given = self.read(field)
        return [] if given == [field.default] else given

    def any_given(self, fields: Iterable[Field]) -> bool:
        return any(self.value(field) != field.default or field.name in self.mistakes for field in fields)

    @contextmanager
    def blaming(self, name: str) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            self.mistakes.setdefault(name, str(error))

    def blame_by_name(self, error: BadInput, names: Iterable[str]) -> None:
        """For a mistake of several fields together: it goes beside the first that its message names."""
        places = {}
        for name in names:
            bare = name.partition(".")[2] or name
            if found := re.search(rf"(?<![\w-])(--)?{re.escape(bare)}\b", str(error)):
                places[name] = found.start()
        self.mistakes[min(places, key=places.__getitem__, default=WHOLE_FORM)] = str(error)


def title_of(name: str) -> str:
    return name.replace("-", " ").capitalize()


def file_items(paths: Iterable[Path], group: str = "") -> list[Item]:
    return [Item(path.as_posix(), path.name, group) for path in paths]


def option_field(option: Option) -> Field:
    field = Field(option.name, title_of(option.name), "text", option.meaning, show(option.default))
    if isinstance(option.values, Switch):
        return replace(field, kind="switch", items=[Item("off", "off"), Item("on", "on")])
    if isinstance(option.values, Choice):
        return replace(field, kind="choice", items=[Item(each, each) for each in option.values.choices])
    return replace(field, meaning=f"{option.meaning} Use {option.values}.".strip())


def key_field(key: Key) -> Field:
    meaning = key.meaning.replace("Repeatable.", "One a line.")
    example = f"such as {key.example}" if key.example else "" if key.default is None else str(key.default)
    field = Field(key.name, title_of(key.name), "text", meaning, placeholder=example)
    if key.kind == "switch":
        return replace(field, kind="switch", default="off")
    if key.kind == "choice":
        return replace(field, kind="choice", items=[Item("", "Default"), *(Item(c, c) for c in key.choices)])
    if key.kind == "whole" and key.high < 10**6:
        return replace(field, meaning=f"{meaning} From {key.low} to {key.high:,}.")
    return replace(field, kind="lines") if key.repeatable else field
