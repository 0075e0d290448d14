"""Phrases that the games' stories and rulebooks have in common."""

from simulator.sheets.text import counted


def stated_deal(size: int | str) -> str:
    if size == "all":
        return "The whole deck is shared out evenly."
    if isinstance(size, str):
        return f"Counting from seat 1, the players are dealt {size.replace('/', ', ')} cards."
    return f"Each player is dealt {counted(size, 'card')}."
