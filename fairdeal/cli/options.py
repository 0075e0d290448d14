"""The shared options as click decorators. Values arrive as typed, or as None if they were not given."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from analyses.keys import SHARED_KEYS, Key
from simulator.errors import BadInput

Command = TypeVar("Command", bound=Callable[..., Any])

# Of any other repeated option the last wins, but whoever repeats one of these means both.
_ONCE = {
    "bots": "List them in one, with commas between.",
    "words": "Join the lists in one file, or give a seat its own with --bots BOT@FILE.",
    "deck": "To compare two decks, write --deck A --rule deck=B.",
    "config": "Join the files in one.",
    "precision": "Keep the one that matters most.",
}


def takes(*names: str, hidden: bool = False) -> Callable[[Command], Command]:
    """Adds the named options. Pass what the command receives to `read_experiment` or `run_study`."""

    def decorate(function: Command) -> Command:
        for name in reversed(names):
            function = option_for(SHARED_KEYS[name], hidden)(function)
        return function

    return decorate


def option_for(key: Key, hidden: bool = False) -> Callable[[Command], Command]:
    def given(context: click.Context, parameter: click.Parameter, value: Any) -> Any:
        if not value:
            return None
        if key.repeatable or not key.takes:
            return value
        if key.name in _ONCE and len(set(value)) > 1:
            raise BadInput(f"--{key.name} is given more than once. {_ONCE[key.name]}")
        return value[-1]

    form: dict[str, Any] = {"metavar": key.takes, "multiple": True} if key.takes else {"is_flag": True}
    return click.option(f"--{key.name}", help=key.meaning, callback=given, hidden=hidden, **form)
