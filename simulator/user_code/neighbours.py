"""The modules beside a user's file that it imports. They travel with it, and shadow nothing else."""

import ast
import builtins
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from simulator.errors import BadInput
from simulator.sources import Source

_MOST_FILES = 200
_OURS = {"fairdeal", "reports", "analyses", "strategies", "simulator"}


def with_neighbours(source: Source, path: Path) -> Source:
    """Those that its `import` statements name, and that theirs do. Nothing is run."""
    found: dict[str, Source] = {}
    unread = [source]
    while unread:
        for name in set(_imported(unread.pop())) - _OURS - sys.stdlib_module_names - {path.stem}:
            for file in _files_of(path.parent / name):
                if (place := file.relative_to(path.parent).as_posix()) not in found:
                    found[place] = replace(Source.read(file, "Python file"), name=place)
                    unread.append(found[place])
                if len(found) > _MOST_FILES:
                    raise BadInput(
                        f"{source.name} imports over {_MOST_FILES} files from beside it. "
                        "Install them as a package, and move them out of its folder."
                    )
    return replace(source, neighbours=tuple(found[place] for place in sorted(found)))


def _imported(source: Source) -> Iterator[str]:
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):  # told when it is run
        for node in ast.walk(ast.parse(source.data)):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                yield node.module.partition(".")[0]


def _files_of(module: Path) -> Iterator[Path]:
    """As in Python, an installed package comes before a folder that has no __init__.py."""
    if (module / "__init__.py").is_file():
        yield from module.rglob("*.py")
    elif (file := module.with_suffix(".py")).is_file():
        yield file
    elif module.is_dir() and not getattr(find_spec(module.name), "origin", None):
        yield from module.rglob("*.py")


class Neighbourhood(Loader):
    """Imports a file's neighbours as modules of a private package. A finder and a loader, to Python."""

    def __init__(self, package: str, source: Source, compile_file: Callable[[Source, str], Any]) -> None:
        self._package, self._compile = package, compile_file
        self._files = {
            file.name.removesuffix(".py").removesuffix("/__init__").replace("/", "."): file
            for file in source.neighbours
        }
        self.builtins = {**vars(builtins), "__import__": self._import}
        sys.modules[package] = ModuleType(package)
        sys.modules[package].__path__ = []
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        own = name.removeprefix(f"{self._package}.")
        if own == name or not self._has(own):
            return None
        is_package = own not in self._files or self._files[own].name.endswith("/__init__.py")
        return ModuleSpec(name, self, is_package=is_package)

    def exec_module(self, module: ModuleType) -> None:
        if file := self._files.get(module.__name__.removeprefix(f"{self._package}.")):
            module.__file__ = f"{self._package}/{file.name}"
            vars(module)["__builtins__"] = self.builtins
            exec(self._compile(file, module.__file__), vars(module))

    def _has(self, name: str) -> bool:
        return any(f"{other}.".startswith(f"{name}.") for other in self._files)

    def _import(
        self,
        name: str,
        globals: Mapping | None = None,
        locals: Any = None,
        fromlist: Any = (),
        level: int = 0,
    ) -> ModuleType:
        top = name.partition(".")[0]
        if level or not self._has(top):
            return builtins.__import__(name, globals, locals, fromlist, level)
        found = builtins.__import__(f"{self._package}.{name}", fromlist=fromlist or ["__name__"])
        return found if fromlist else import_module(f"{self._package}.{top}")
