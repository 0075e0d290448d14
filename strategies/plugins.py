"""Loads a Python bot's class from plain data, in whichever process is to play it."""

import inspect
import linecache
import pkgutil
import sys
from dataclasses import replace
from importlib.util import decode_source
from threading import RLock
from types import ModuleType
from typing import Any
from zlib import crc32

from simulator.errors import BadInput, unknown
from simulator.sources import Source
from strategies import pickled
from strategies.bot import Bot
from strategies.user_code import explain, prints_to_stderr

_loading = RLock()
_classes: dict[tuple[str, str], type] = {}


def checked(bot: Bot) -> Bot:
    """The bot with its class's own description. Raises BadInput if it cannot be loaded."""
    summary = inspect.cleandoc(load_class(bot).__doc__ or "").partition("\n")[0]
    return replace(bot, description=summary or bot.description)


def code_digest(bot: Bot) -> str:
    """Changes with a Python bot's code: its own file, or the installed module that defines it."""
    if bot.source:
        return bot.source.digest
    try:
        return Source.read(inspect.getfile(load_class(bot))).digest
    except (TypeError, BadInput):  # built in, or inside an archive
        return ""


def load_class(bot: Bot) -> type:
    key = (_module_name(bot.source) if bot.source else "", bot.target)
    if key not in _classes:
        with _loading, prints_to_stderr:
            _classes[key] = _playable(bot, _find(bot))
    return _classes[key]


def _find(bot: Bot) -> Any:
    if bot.source is None:
        return _import_installed(bot)
    if bot.source.name.endswith(pickled.SUFFIX):
        return pickled.read_class(bot.source)
    module = _run_file(bot.source)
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


def _module_name(source: Source) -> str:
    return f"_fairdeal_bot_{source.digest[:16]}_{crc32(source.name.encode()):x}"


def _run_file(source: Source) -> ModuleType:
    """Runs the file once under a private name, so that it shadows nothing whatever it is called."""
    name = _module_name(source)
    if name in sys.modules:
        return sys.modules[name]
    module = ModuleType(name)
    # The private folder keeps two files of one name apart in linecache.
    module.__file__ = f"{name}/{source.name}"
    code = _compile(source, module.__file__)
    sys.modules[name] = module  # dataclasses look their module up here
    try:
        exec(code, vars(module))
    except BaseException as error:
        del sys.modules[name]
        if isinstance(error, KeyboardInterrupt):
            raise
        cure = "Mend that line."
        if isinstance(error, ImportError):
            cure = "A bot's file can import installed packages, but not the files beside it."
        raise BadInput(
            f"The bot file {source.name} cannot be loaded: {explain(error, name)}. {cure}"
        ) from error
    return module


def _compile(source: Source, filename: str) -> Any:
    try:
        text = decode_source(source.data)
        code = compile(text, filename, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        if line := getattr(error, "lineno", None):
            problem = f"has a syntax error on line {line}: {getattr(error, 'msg', error)}. Mend that line."
        else:
            problem = "is not Python text in UTF-8. Save it as UTF-8."
        raise BadInput(f"The bot file {source.name} {problem}") from None
    linecache.cache[filename] = (len(text), None, text.splitlines(keepends=True), filename)
    return code


def _playable(bot: Bot, found: Any) -> type:
    if not isinstance(found, type):
        raise BadInput(
            f"The bot {bot.name} is not a class. Name a class with a choose(self, view, moves, rng)."
        )
    if not callable(getattr(found, "choose", None)):
        raise BadInput(f"The bot {bot.name} has no choose method. Add choose(self, view, moves, rng).")
    if not _accepts(found, 0):
        raise BadInput(f"The bot {bot.name} is made without arguments. Give its __init__ defaults for them.")
    return found


def _accepts(function: Any, arguments: int) -> bool:
    try:
        inspect.signature(function).bind(*range(arguments))
    except TypeError:
        return False
    except ValueError:  # no signature to be had: the first call will tell
        pass
    return True
