"""A class object as a file, so that it can go where its script or notebook cannot."""

import io
import pickle
import pickletools
import re
import sys
import sysconfig
from pathlib import Path
from types import ModuleType
from typing import Any

from simulator.errors import BadInput
from simulator.sources import Source
from simulator.user_code.calling import explain
from simulator.user_code.consent import require_consent

SUFFIX = ".pickle"

_STAMP = b"\nsaved by Python "  # follows the pickle; the first release wrote none
_PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"
# A class's tracking id, and the made-up name of a notebook's cell.
_OF_A_SESSION = re.compile(r"'([0-9a-f]{32}|.*(ipykernel_|ipython-input).*)'")
_MOVED = {"simulator.games.plain.options": "simulator.games.own.options"}  # `Option`, in folders of format 2


def class_source(user_class: type, what: str = "bot") -> Source:
    """The class as it is now, with the globals that its methods use."""
    import cloudpickle  # type: ignore[import-untyped]

    # Left alone, cloudpickle saves only the name of a class that can be imported.
    modules = _users_modules(user_class) - {
        sys.modules[name] for name in cloudpickle.list_registry_pickle_by_value()
    }
    for module in modules:
        cloudpickle.register_pickle_by_value(module)
    try:
        return Source(user_class.__name__ + SUFFIX, cloudpickle.dumps(user_class) + _STAMP + _PYTHON.encode())
    except Exception as error:
        raise BadInput(
            f"The {what} {user_class.__name__} cannot be sent to workers: {explain(error)}. "
            "Make open files, locks and the like in its __init__."
        ) from error
    finally:
        for module in modules:
            cloudpickle.unregister_pickle_by_value(module)


def code_of(source: Source) -> list[str]:
    """The same for the same code, whatever system saved its lines and whichever session pickled it."""
    if source.name.endswith(SUFFIX):
        values = (repr(value) for step, value, _ in pickletools.genops(source.data) if step.name != "FRAME")
        return [value for value in values if not _OF_A_SESSION.fullmatch(value)]
    return [repr(file.data.splitlines()) for file in (source, *source.neighbours)]


def _users_modules(user_class: type) -> set[ModuleType]:
    """Those that define the class and its bases, unless they are installed."""
    installed = [sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")]
    modules = [sys.modules[base.__module__] for base in user_class.__mro__ if base.__module__ in sys.modules]
    return {
        module
        for module in modules
        if (file := getattr(module, "__file__", None)) and not any(map(Path(file).is_relative_to, installed))
    }


def read_class(source: Source, what: str = "bot") -> Any:
    require_consent(source)
    _, stamped, python = source.data[-32:].rpartition(_STAMP)
    if stamped and python != _PYTHON.encode():
        raise BadInput(
            f"The {what} {source.name} was saved by Python {python.decode(errors='replace')}, and this is "
            f"Python {_PYTHON}, which cannot run it. Use that Python, or start a new run from the class."
        )
    try:
        return _FreshClasses(io.BytesIO(source.data)).load()
    except Exception as error:
        raise BadInput(
            f"The saved {what} {source.name} cannot be loaded: {explain(error)}. "
            "It needs the Python and the packages that it was saved with."
        ) from error


class _FreshClasses(pickle.Unpickler):
    """Left alone, cloudpickle overwrites a class that it has seen before.

    The user's own class would then stop seeing their globals, and two versions of it would become one.
    """

    def find_class(self, module: str, name: str) -> Any:
        found = super().find_class(_MOVED.get(module, module), name)
        if module.startswith("cloudpickle") and name.startswith("_make_skeleton_"):
            return lambda *parts: found(*parts[:-2], None, parts[-1])  # without the class's tracking id
        return found
