"""Writes fairdeal/__init__.pyi, from which editors learn the functions that are made from the studies.

python tools/make_stub.py
"""

from collections.abc import Iterator
from pathlib import Path

from analyses.keys import Key
from analyses.registry import STUDIES
from analyses.study import Study
from fairdeal import _HOMES  # type: ignore[attr-defined]
from fairdeal.api import Shared, keywords_of

STUB = Path(__file__).resolve().parents[1] / "fairdeal" / "__init__.pyi"

_HEAD = """# Written by tools/make_stub.py.
# ruff: noqa: I001, E501
# fmt: off
from collections.abc import Mapping, Sequence
from typing import Any, Unpack

from fairdeal.api import Changes, File, Shared
from simulator import __version__ as __version__
"""
_TYPES = {
    "switch": "bool",
    "whole": "int | str",
    "number": "float",
    "choice": "str",
    "text": "str",
    "file": "File",
    "changes": "Changes",
    "grid": "str | Sequence[str] | Mapping[str, Any]",
    "precision": "str",
}


def _type(key: Key) -> str:
    one = _TYPES[key.kind]
    return f"{one} | Sequence[{one}]" if key.repeatable and key.kind in ("text", "file") else one


def _function(study: Study) -> Iterator[str]:
    own = [
        f"{name}: {_type(key)} = ..."
        for name, key in keywords_of(study).items()
        if name not in Shared.__annotations__
    ]
    positional = bool(study.argument)
    named = ["*", *own[positional:]] if own[positional:] else []
    parameters = ", ".join([*own[:positional], *named, "**options: Unpack[Shared]"])
    yield f"def {study.function}({parameters}) -> Run:"
    yield f'    """{study.summary}"""'


def stub() -> str:
    imports = [f"from {home} import {name} as {name}\n" for name, home in _HOMES.items()]
    functions = ["\n" + "\n".join(_function(study)) + "\n" for study in STUDIES.values()]
    return "".join([_HEAD, *imports, *functions])


if __name__ == "__main__":
    STUB.write_text(stub(), encoding="utf-8")
