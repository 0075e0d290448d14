"""Loads a Python bot's class from plain data, in whichever process is to play it."""

import ast
import inspect
import pkgutil
from contextlib import suppress
from dataclasses import replace
from typing import Any

from simulator.errors import BadInput
from simulator.sources import Source
from simulator.user_code.calling import explain, prints_to_stderr
from simulator.user_code.consent import may_run_code
from simulator.user_code.loading import accepts, find_class, module_name
from strategies.bot import Bot

_METHODS = {"choose": "self, view, moves, rng"}
_classes: dict[tuple[str, str], type] = {}


def checked(bot: Bot) -> Bot:
    """The bot with its class's own description. Raises BadInput if it cannot be loaded."""
    unread = bot.source and not may_run_code()
    docstring = _written_docstring(bot) if unread else load_class(bot).__doc__
    return replace(bot, description=inspect.cleandoc(docstring or "").partition("\n")[0] or bot.description)


def _written_docstring(bot: Bot) -> str | None:
    assert bot.source
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        for node in ast.parse(bot.source.data).body:
            if isinstance(node, ast.ClassDef) and node.name == bot.target:
                return ast.get_docstring(node)
    return None


def code_digest(bot: Bot) -> str:
    """Changes with a Python bot's code: its own file, or the installed module that defines it."""
    if bot.source:
        return bot.source.digest
    try:
        return Source.read(inspect.getfile(load_class(bot))).digest
    except (TypeError, BadInput):  # built in, or inside an archive
        return ""


def load_class(bot: Bot) -> type:
    key = (module_name(bot.source) if bot.source else "", bot.target)
    if key not in _classes:
        found = find_class(bot.source, bot.target, "bot", _METHODS) if bot.source else _import_installed(bot)
        _classes[key] = _playable(bot, found)
    return _classes[key]


def _import_installed(bot: Bot) -> Any:
    try:
        with prints_to_stderr:
            return pkgutil.resolve_name(bot.target.partition("[")[0].replace(" ", ""))
    except (Exception, SystemExit) as error:
        raise BadInput(
            f"The installed bot {bot.name} ({bot.target}) cannot be loaded: "
            f"{explain(error, bot.target.partition(':')[0])}. Repair or reinstall its package."
        ) from error


def _playable(bot: Bot, found: Any) -> type:
    if not isinstance(found, type):
        raise BadInput(
            f"The bot {bot.name} is not a class. Name a class with a choose(self, view, moves, rng)."
        )
    if not callable(getattr(found, "choose", None)):
        raise BadInput(f"The bot {bot.name} has no choose method. Add choose(self, view, moves, rng).")
    if not accepts(found, 0):
        raise BadInput(f"The bot {bot.name} is made without arguments. Give its __init__ defaults for them.")
    return found
