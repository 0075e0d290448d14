"""Loads a Python bot's class from plain data, in whichever process is to play it."""

import ast
import inspect
import pkgutil
from contextlib import suppress
from dataclasses import replace
from threading import RLock
from typing import Any

from simulator.errors import BadInput, unknown
from simulator.sources import Source
from simulator.user_code import pickled
from simulator.user_code.calling import explain, prints_to_stderr
from simulator.user_code.consent import may_run_code
from simulator.user_code.loading import accepts, module_name, run_file
from strategies.bot import Bot

_loading = RLock()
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
        with _loading, prints_to_stderr:
            _classes[key] = _playable(bot, _find(bot))
    return _classes[key]


def _find(bot: Bot) -> Any:
    if bot.source is None:
        return _import_installed(bot)
    if bot.source.name.endswith(pickled.SUFFIX):
        return pickled.read_class(bot.source)
    module = run_file(bot.source, "bot")
    if bot.target in vars(module):
        return vars(module)[bot.target]
    classes = [
        name for name, thing in vars(module).items() if isinstance(thing, type) and hasattr(thing, "choose")
    ]
    if not classes:
        raise BadInput(
            f"{bot.source.name} has no class '{bot.target}'. Define one with choose(self, view, moves, rng)."
        )
    raise BadInput(f"In {bot.source.name}: {unknown('class', bot.target, classes)}")


def _import_installed(bot: Bot) -> Any:
    try:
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
