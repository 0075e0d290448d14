"""Decks from designers' files."""

import csv

from simulator.cards.deck import Card, Deck
from simulator.sources import Source


def _rows(source: Source) -> list[dict[str, str]]:
    rows = csv.DictReader(source.data.decode("utf-8-sig").lower().splitlines())
    return [row for row in rows for _ in range(int(row.get("count") or 1))]


def read_picture_deck(source: Source) -> Deck:
    rows = _rows(source)
    traits = tuple(name for name in rows[0] if name not in ("letter", "picture", "count"))
    cards = (
        Card(at, row["letter"], picture=row.get("picture", ""), traits={t: row[t] for t in traits if row[t]})
        for at, row in enumerate(rows)
    )
    return Deck(source.name, tuple(cards), traits)


def read_points_deck(source: Source) -> Deck:
    cards = (
        Card(at, row["letter"], row["kind"], int(row["points"] or 0)) for at, row in enumerate(_rows(source))
    )
    return Deck(source.name, tuple(cards))
