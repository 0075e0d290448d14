"""Plans for the deck-builder starter that no good player follows, and so no learner meets in self-play."""

from typing import Any


class Coins:
    """The dearest coin and an Owl or two, and then points."""

    def choose(self, view: Any, moves: list[Any], rng: Any) -> Any:
        left, own = view.market["Great Oak"], view.owned[view.player]
        points = ["Great Oak"] + ["Grove"] * (left <= 5) + ["Burrow"] * (left <= 2)
        owls = ["Owl"] * (own.count("Owl") < len(own) / 11 - 0.5)
        return _first_of([*points, "Amber", *owls, "Honey"], moves)


class Points:
    """Points from the first turn, which empties a pile early."""

    def choose(self, view: Any, moves: list[Any], rng: Any) -> Any:
        return _first_of(["Great Oak", "Grove", "Burrow", "Honey"], moves)


def _first_of(wanted: list[str], moves: list[Any]) -> Any:
    return next((("buy", name) for name in wanted if ("buy", name) in moves), ("end turn",))
