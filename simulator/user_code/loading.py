"""Runs a user's file from its bytes, in whichever process needs it. `what` is "bot" or "game"."""

import inspect
import linecache
import sys
from collections.abc import Mapping
from functools import partial
from importlib.util import decode_source
from threading import RLock
from types import ModuleType
from typing import Any
from zlib import crc32

from simulator.errors import BadInput, unknown
from simulator.sources import Source
from simulator.user_code import pickled
from simulator.user_code.calling import explain, prints_to_stderr
from simulator.user_code.consent import require_consent
from simulator.user_code.neighbours import Neighbourhood
from simulator.user_code.watchdog import calls_of, time_limited

_loading = RLock()


def module_name(source: Source) -> str:
    return f"_fairdeal_user_{source.digest[:16]}_{crc32(source.name.encode()):x}"


def find_class(source: Source, target: str, what: str, methods: Mapping[str, str]) -> type:
    """The class named `target`, or without one the class that has most of `methods`: name -> parameters."""
    with _loading, prints_to_stderr:
        if source.name.lower().endswith(pickled.SUFFIX):
            return pickled.read_class(source, what)
        names = vars(_run_file(source, what))
    if target in names:
        if not isinstance(names[target], type):
            raise BadInput(f"In {source.name}: {target} is not a class. Name a class.")
        return names[target]
    # One that lacks a method is still the one that was meant, and is then told what it lacks.
    likeness = {
        thing: sum(hasattr(thing, method) for method in methods)
        for thing in names.values()
        if isinstance(thing, type) and thing.__module__ == names["__name__"]
    }
    found = [thing for thing, score in likeness.items() if score == max(likeness.values()) > 0]
    if not found:
        forms = " and ".join(f"{method}({parameters})" for method, parameters in methods.items())
        missing = f"has no class '{target}'" if target else f"holds no {what}"
        raise BadInput(f"{source.name} {missing}. Write a class with {forms}.")
    choices = [thing.__name__ for thing in found]
    if target:
        raise BadInput(f"In {source.name}: {unknown('class', target, choices)}")
    if len(found) > 1:
        raise BadInput(
            f"{source.name} holds several {what}s: {', '.join(choices)}. "
            f"Name one: --{what} {source.name}:{choices[-1]}"
        )
    return found[0]


def _run_file(source: Source, what: str) -> ModuleType:
    """Runs the file once under a private name, so that it shadows nothing whatever it is called."""
    require_consent(source)
    name = module_name(source)
    if name in sys.modules:
        return sys.modules[name]
    module = ModuleType(name)
    # The private folder keeps two files of one name apart in linecache.
    module.__file__ = f"{name}/{source.name}"
    code = _compile(source, module.__file__, what)
    sys.modules[name] = module  # dataclasses look their module up here
    if source.neighbours:
        beside = Neighbourhood(f"{name}.beside", source, partial(_compile, what=what))
        vars(module)["__builtins__"] = beside.builtins
    try:
        with time_limited(calls_of(_execute), lambda _: f"The {what} file {source.name}"):
            _execute(code, vars(module))
    except BaseException as error:
        del sys.modules[name]
        if isinstance(error, KeyboardInterrupt | BadInput):
            raise
        cure = "Mend that line."
        if isinstance(error, ImportError):
            cure = f"A {what}'s file can import installed packages, and the Python files beside it."
        raise BadInput(
            f"The {what} file {source.name} cannot be loaded: {explain(error, name)}. {cure}"
        ) from error
    return module


def _execute(code: Any, names: dict[str, Any]) -> None:
    exec(code, names)


def _compile(source: Source, filename: str, what: str) -> Any:
    try:
        text = decode_source(source.data)
        code = compile(text, filename, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        if line := getattr(error, "lineno", None):
            problem = f"has a syntax error on line {line}: {getattr(error, 'msg', error)}. Mend that line."
        else:
            problem = "is not Python text in UTF-8. Save it as UTF-8."
        raise BadInput(f"The {what} file {source.name} {problem}") from None
    linecache.cache[filename] = (len(text), None, text.splitlines(keepends=True), filename)
    return code


def accepts(function: Any, arguments: int) -> bool:
    try:
        inspect.signature(function).bind(*range(arguments))
    except TypeError:
        return False
    except ValueError:  # no signature to be had: the first call will tell
        pass
    return True
