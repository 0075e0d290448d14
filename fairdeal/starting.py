"""The starters: small games, driven by their sheets, that a designer copies and makes their own."""

import ast
from pathlib import Path
from typing import overload

from simulator.errors import BadInput, unknown
from simulator.sheets.text import listed
from simulator.sources import user_path

STARTERS = Path(__file__).with_name("starters")


def starters() -> dict[str, str]:
    """Each one's name, and the first line of its rulebook."""
    return {
        path.stem: (ast.get_docstring(node) or "").partition("\n")[0]
        for path in sorted(STARTERS.glob("*.py"))
        for node in ast.parse(path.read_bytes()).body
        if isinstance(node, ast.ClassDef)
    }


@overload
def new(name: None = None) -> dict[str, str]: ...
@overload
def new(name: str, folder: str | Path = ".") -> list[Path]: ...
def new(name: str | None = None, folder: str | Path = ".") -> list[Path] | dict[str, str]:
    """Copies a starter, never over a file. Returns its files, the game first; with no name, the starters."""
    if name is None:
        return starters()
    if (kind := name.strip().lower().replace("_", "-").replace(" ", "-")) not in starters():
        raise unknown("starter", name, starters())
    originals = [STARTERS / f"{kind}.py", *sorted(STARTERS.glob(f"{kind}*.csv"), reverse=True)]
    copies = [user_path(folder) / original.name for original in originals]
    if taken := [str(copy) for copy in copies if copy.exists() or copy.is_symlink()]:
        raise BadInput(
            f"This folder already has {listed(taken)}, so nothing was copied. "
            "Move or rename what is there, or start in another folder."
        )
    copies[0].parent.mkdir(parents=True, exist_ok=True)
    for original, copy in zip(originals, copies, strict=True):
        with copy.open("xb") as file:
            file.write(original.read_bytes())
    return copies
