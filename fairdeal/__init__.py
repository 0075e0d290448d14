"""Fairdeal: a rules-balancing simulator for game designers.

>>> import fairdeal
>>> run = fairdeal.simulate(rule="picture-bonus", games=1000)
>>> effects = run.tables["effects"]
"""

from typing import Any

# Where each name lives, beside a function for each study. Nothing is imported until it is asked for.
_HOMES = {
    "Column": "simulator.games.own.columns",
    "Option": "simulator.games.own.options",
    "Replay": "fairdeal.replaying",
    "Run": "fairdeal.run",
    "new": "fairdeal.starting",
    **dict.fromkeys(("load", "replay", "resume"), "fairdeal.api"),
    **dict.fromkeys(
        ("BadInput", "BotFailure", "Cancelled", "FairdealError", "RunFailure"), "simulator.errors"
    ),
}


def __getattr__(name: str) -> Any:
    from importlib import import_module

    if name == "__all__":
        return sorted(_homes())
    # Python asks for a submodule here before it imports one, and that must not load the studies.
    if not (name.startswith("_") and name != "__version__") and not _is_submodule(name):
        homes = {"__version__": "simulator", **_homes()}
        if name in homes:
            return getattr(import_module(homes[name]), name)
    raise AttributeError(f"module 'fairdeal' has no attribute '{name}'")


def __dir__() -> list[str]:
    return [*_homes(), "__version__"]


def _is_submodule(name: str) -> bool:
    from importlib.util import find_spec

    return name.isidentifier() and find_spec(f"{__name__}.{name}") is not None


def _homes() -> dict[str, str]:
    from fairdeal.import_guard import refuse_shadows

    refuse_shadows()
    from analyses.registry import STUDIES

    return _HOMES | {study.function: "fairdeal.api" for study in STUDIES.values()}
