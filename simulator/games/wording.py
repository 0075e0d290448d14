"""Phrases that the games' stories and rulebooks have in common."""

from collections.abc import Iterable

from simulator.sheets.text import counted


def listed(items: Iterable[object]) -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} and {last}" if others else last


def stated_deal(size: int | str) -> str:
    if size == "all":
        return "The whole deck is shared out evenly."
    if isinstance(size, str):
        return f"Counting from seat 1, the players are dealt {size.replace('/', ', ')} cards."
    return f"Each player is dealt {counted(size, 'card')}."
