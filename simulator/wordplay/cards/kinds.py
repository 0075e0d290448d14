"""The kinds of card in a deck with points, and the names that designers give them."""

from simulator.sheets.text import heading_key

UPPERCASE, LOWERCASE, WILD = "uppercase", "lowercase", "wild"

_NAMES = {
    UPPERCASE: "uppercase, upper case, upper, capital, capitals, cap, caps, uc",
    LOWERCASE: "lowercase, lower case, lower, small, lc",
    "double-winner": "double winner, double for the winner, double for winner, double the winner",
    "double-card": "double, double points",
    WILD: "wild, wilds, wildcard, joker, blank, blanks, blanc, blanco, blanko, comodín, jolly",
    "swap": "swap",
    "minus": "minus, minus points",
}
KINDS = tuple(_NAMES)
BONUS_KINDS = KINDS[2:]
_KIND_BY_NAME = {name: kind for kind, names in _NAMES.items() for name in names.split(", ")}
_FILLER = {"card", "cards", "letter", "letters", "bonus", "tile", "tiles"}


def kind_named(text: str) -> str | None:
    """'Card Swap!' is "swap". A bare 'Double' could be either double, so it is None."""
    words = heading_key(text).split()
    if not words:
        return WILD if text and set(text) <= set("?*_ ") else None
    name = " ".join(word for word in words if word not in _FILLER)
    if name == "double" and words[:2] != ["double", "card"]:
        return None
    return WILD if not name and "??" in text else _KIND_BY_NAME.get(name)


def bonus_named(text: str) -> str | None:
    kind = kind_named(text)
    return kind if kind in BONUS_KINDS else None
