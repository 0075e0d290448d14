"""Reads a run's manifest, which may have come from anyone."""

import json
from pathlib import Path
from typing import Any

from simulator.errors import BadInput
from simulator.toml_files import is_shallow

FORMAT = 3
MANIFEST = "manifest.json"

_MOST_BYTES = 2**22
_NONE = type(None)
# A type or several, a list of one shape, or a dictionary of shapes in which `str` stands for any key.
_SHAPE = {
    "format": int,
    "versions": {"fairdeal": str, "rules": {str: (int, str)}},
    "copies": {str: str},
    "seed": int,
    "options": dict,
    "hashes": {"deck": str, "words": {str: str}, "bots": {str: str}},
    "origins": {"config": str, "files": {str: str}},
    "unfinished": (_NONE, {"no-report": bool, "transcripts": (_NONE, str), "signature": str}),
    "signature": str,
    "outputs": [str],
    "verdict": [str],
}


def read_manifest(folder: Path) -> dict[str, Any]:
    """A key that is there has the right type."""
    path = folder / MANIFEST
    try:
        if not path.is_file():
            raise BadInput(f"{folder} holds no run: it has no {MANIFEST}. Name the folder of a run.")
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}. Check its permissions.") from None
    try:
        manifest = json.loads(data)
    except (ValueError, RecursionError):
        raise _damaged(path) from None
    if not (isinstance(manifest, dict) and _fits(manifest.get("format"), int) and is_shallow(manifest)):
        raise _damaged(path)
    if manifest["format"] > FORMAT:
        raise BadInput(
            f"{folder} was written by a newer Fairdeal, in format {manifest['format']}, and this one reads "
            f"up to format {FORMAT}. Upgrade Fairdeal to open it."
        )
    for key, shape in _SHAPE.items():
        if (key in manifest or key == "copies") and not _fits(manifest.get(key), shape):
            raise _damaged(path, f": '{key}' is not as Fairdeal writes it")
    if manifest["format"] < 1:
        raise _damaged(path)
    return manifest


def _fits(value: Any, shape: Any) -> bool:
    if isinstance(shape, tuple):
        return any(_fits(value, each) for each in shape)
    if isinstance(shape, list):
        return isinstance(value, list) and all(_fits(item, shape[0]) for item in value)
    if isinstance(shape, dict):
        return isinstance(value, dict) and all(
            _fits(item, wanted) for key, item in value.items() if (wanted := shape.get(key, shape.get(str)))
        )
    return type(value) is shape and not (shape is str and "\0" in value)


def _damaged(path: Path, how: str = "") -> BadInput:
    return BadInput(f"{path} is damaged, or not a run's{how}. Restore it, or start a new run.")
