"""What designers write among their cards that is not a card: totals, section headings and remarks."""

import re

from simulator.sheets.sheet import Row
from simulator.sheets.text import heading_key, is_number, says_total
from simulator.wordplay.cards.kinds import LOWERCASE, UPPERCASE, bonus_named, kind_named

_SUMMARY = re.compile(r"(number (of )?|percent )?(vowels|consonants|average|avg|mean)\b")
_SECTION = re.compile(r"(letter|picture|bonus|special|action|number) cards|letters|bonuses|numbers|notes?")
_PERHAPS_BONUS = re.compile(r"\b(double|winner|wild|swap|minus|2x|x2)\b")


def is_summary(label: str) -> bool:
    """Whether this heads figures that were worked out from the cards, or a section of them."""
    return bool(_SUMMARY.match(heading_key(label)))


def is_section(row: Row) -> bool:
    """A heading alone on its row, such as 'Bonus cards' or 'To do:'."""
    if len(row.filled) > 1:
        return False
    label = row.filled[0]
    colon = label.endswith(":") and len(label) > 3 and not bonus_named(label)
    return colon or bool(_SECTION.fullmatch(heading_key(label)) or case_named(row))


def case_named(row: Row) -> str | None:
    """UPPERCASE or LOWERCASE, if the row is the heading of those cards."""
    kind = kind_named(row.filled[0]) if len(row.filled) == 1 and len(row.filled[0]) > 4 else None
    return kind if kind in (UPPERCASE, LOWERCASE) else None


def is_prose(row: Row) -> bool:
    """A sentence alone in the first column, and not a bonus card under a name that is not known."""
    text = row.cells[0]
    short_bonus = text.count(" ") < 4 and _PERHAPS_BONUS.search(text.lower())
    return len(row.cells) == 1 and " " in text and len(text) > 8 and not (short_bonus or bonus_named(text))


def is_labelled_total(row: Row, letter: str) -> bool:
    """`letter` is what the row has in the letter column. 'a, Total recall' is a card."""
    if letter and not is_number(letter) and letter != "=":
        return says_total(letter)
    return says_total(row.filled[0])
