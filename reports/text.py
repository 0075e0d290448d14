"""Users' text, made safe to show."""

import re
from dataclasses import dataclass

# Control codes could repaint a terminal or break an SVG, and direction overrides reorder their neighbours.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_BREAKS = re.compile(r"[\t\n\r\u2028\u2029]+")

# What a cell can be marked as, with its sign and its colour. The most newsworthy come first.
MARKS = {
    "worse": ("✗", "red"),
    "a fault": ("✗", "red"),
    "better": ("✓", "green"),
    "a matter of taste": ("•", "blue"),
    "open": ("?", "yellow"),
    "sound": ("✓", "green"),
    "unnoticeable": ("=", "dim"),
}


@dataclass(frozen=True)
class Cell:
    """A table's cell with small print under it, such as a figure and its interval."""

    text: str
    note: str = ""
    strong: bool = False
    mark: str = ""  # one of MARKS

    @property
    def sign(self) -> str:
        return MARKS.get(self.mark, ("", ""))[0]

    def __str__(self) -> str:
        return f"{self.text} ({self.note})" if self.note else self.text


def plain(text: str) -> str:
    """One line of printable characters."""
    return _UNPRINTABLE.sub("\ufffd", _BREAKS.sub(" ", text))


def slug(text: str) -> str:
    """A name that is safe as a file's name or a link's target on any system."""
    return re.sub(r"[^a-z0-9]+", "-", text.lower())[:60].strip("-") or "item"


def unique_slugs(texts: list[str]) -> list[str]:
    slugs: list[str] = []
    for text in texts:
        candidate, count = slug(text), 1
        while candidate in slugs:
            count += 1
            candidate = f"{slug(text)}-{count}"
        slugs.append(candidate)
    return slugs
