"""Fairdeal: a rules-balancing simulator for game designers.

>>> import fairdeal
>>> run = fairdeal.simulate(rule="picture-bonus", games=1000)
>>> effects = run.tables["effects"]
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from fairdeal.api import audit, cards, load, replay, resume, simulate, sweep, tournament, tune
    from fairdeal.replaying import Replay
    from fairdeal.run import Run
    from simulator.errors import BadInput, BotFailure, FairdealError, RunFailure

__all__ = [
    "BadInput",
    "BotFailure",
    "FairdealError",
    "Replay",
    "Run",
    "RunFailure",
    "audit",
    "cards",
    "load",
    "replay",
    "resume",
    "simulate",
    "sweep",
    "tournament",
    "tune",
]

# Where each name lives, if not in fairdeal.api. Nothing is imported until it is asked for.
_HOMES = {
    "__version__": "simulator",
    "Replay": "fairdeal.replaying",
    "Run": "fairdeal.run",
    **dict.fromkeys(("BadInput", "BotFailure", "FairdealError", "RunFailure"), "simulator.errors"),
}


def __getattr__(name: str) -> Any:
    if name not in __all__ and name not in _HOMES:
        raise AttributeError(f"module 'fairdeal' has no attribute '{name}'")
    from importlib import import_module

    from fairdeal.shadows import refuse_shadows

    refuse_shadows()
    return getattr(import_module(_HOMES.get(name, "fairdeal.api")), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
