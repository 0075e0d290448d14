"""Where the studio keeps things, and what it finds in the folder where it was started."""

import ast
import re
from collections import Counter
from contextlib import suppress
from pathlib import Path

from werkzeug.exceptions import NotFound

from simulator.games import GAME_FOLDERS, find_game

RUNS = Path("runs")
HOME = RUNS / "studio"


def inside(folder: Path, name: str) -> Path:
    """The path that a request names. No link and no `..` may lead out of `folder`, or of the runs'."""
    path = folder / name
    with suppress(OSError, ValueError):
        if {folder.resolve(), RUNS.resolve()} <= set(path.resolve(strict=True).parents):
            return path
    raise NotFound


def games() -> dict[str, str]:
    """Each as --game names it, with its title."""
    found = [name.rpartition(":") for name in _classes_with("moves", "play")]
    classes_in = Counter(file for file, _, _ in found)
    own = {
        file if classes_in[file] == 1 else f"{file}:{name}": re.sub("(?<=[a-z])(?=[A-Z])", " ", name)
        for file, _, name in found
    }
    return {name: find_game(name).title for name in GAME_FOLDERS} | own


def python_bots() -> list[str]:
    return _classes_with("choose")


def _classes_with(*methods: str) -> list[str]:
    """As FILE.py:Class. The files are only parsed: none is run until the designer picks it."""
    found = []
    for path in sorted(Path().glob("*.py")):
        with suppress(OSError, SyntaxError, ValueError):
            known: dict[str, set[str]] = {}
            for node in ast.parse(path.read_bytes()).body:
                if isinstance(node, ast.ClassDef):
                    own = {each.name for each in node.body if isinstance(each, ast.FunctionDef)}
                    known[node.name] = own.union(*(known.get(ast.unparse(base), ()) for base in node.bases))
            found += [f"{path.name}:{name}" for name, has in known.items() if has.issuperset(methods)]
    return found
