"""A form's fields, made from the declarations of options and keys, with what was typed and what is wrong."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, NamedTuple, Self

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

    @property
    def fields(self) -> Sequence[Field]:
        return ()

    def given(self) -> dict[str, list[str]]:
        """What differs from a blank form. As an address, it opens this one again."""
        return {
            field.name: typed for field in self.fields if (typed := self._typed(field)) != [field.default]
        }

    def _typed(self, field: Field) -> list[str]:
        return self.values(field) if field.kind == "several" else [self.value(field)]

    def values(self, field: Field) -> list[str]:
        return self.typed.getlist(field.name) or [field.default]

    def value(self, field: Field) -> str:
        """A switch sends "off", and then "on" if it is."""
        return self.values(field)[-1].strip()

    def read(self, field: Field) -> list[str]:
        """What was given, if anything. A menu takes only what it lists, so no request can name a file."""
        given = self._typed(field)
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

    def blame(self, error: BadInput, refusal: Callable[[Self], str]) -> None:
        """For a mistake of several fields together: it goes beside the one without which it would not be.

        `refusal` tries a form, and gives "" if all is well.
        """
        without = {}
        for name in self.given():
            trial = copy(self)
            trial.typed, trial.mistakes = self.typed.copy(), {}
            del trial.typed[name]
            without[name] = refusal(trial)
        cures = [name for name, left in without.items() if not left]
        suspects = cures or [name for name, left in without.items() if left != str(error)]

        def first_named(name: str) -> float:
            found = re.search(rf"\b{re.escape(name.partition('.')[2] or name)}\b", str(error), re.IGNORECASE)
            return found.start() if found else math.inf

        self.mistakes[min(reversed(suspects), key=first_named, default=WHOLE_FORM)] = str(error)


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
