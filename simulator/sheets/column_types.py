"""A column's one type: truth values, numbers if nothing is lost by that, or else text as typed."""

import re
from collections.abc import Sequence
from decimal import Decimal

from simulator.cards import Cell

_FIGURE = re.compile(
    r"[-+]?([1-9]\d{0,2}( \d{3})+|0|[1-9]\d{0,29}|(?=\.\d))([.,]\d{1,30})?(e[-+]\d\d?)?", re.I
)
_PLAIN_SIGNS = str.maketrans("−－．，０１２３４５６７８９", "--.,0123456789")
# A spreadsheet saves a checkbox in its own language.
_TRUE = ("true", "yes", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar", "sant", "prawda", "истина")
_FALSE = ("false", "no", "falsch", "faux", "falso", "onwaar", "falskt", "fałsz", "ложь")


def typed_column(texts: Sequence[str]) -> list[Cell]:
    """An empty cell is False among truth values, and otherwise stays empty."""
    filled = set(texts) - {""}
    if filled and all(map(is_truth, filled)):
        return [text.lower() in _TRUE for text in texts]
    numbers = {text: number for text in filled if (number := number_in(text)) is not None}
    # 1.10 is not 1.1, nor +2 the 2 beside it. But 1.0 is 1.
    spellings = {re.sub(r"\.0+$", "", _plain(text)) for text in filled}
    if len(numbers) == len(filled) and len(set(numbers.values())) == len(spellings):
        return [numbers.get(text, "") for text in texts]
    return list(texts)


def is_truth(text: str) -> bool:
    return text.lower() in _TRUE + _FALSE


def number_in(text: str) -> int | float | None:
    """None for 007, and for more digits than a float holds."""
    if not (text and _FIGURE.fullmatch(text.translate(_PLAIN_SIGNS))):
        return None
    number = Decimal(_plain(text))
    if number == int(number):
        return int(number)
    return float(number) if len(number.normalize().as_tuple().digits) <= 17 else None


def _plain(text: str) -> str:
    return text.translate(_PLAIN_SIGNS).replace(" ", "").replace(",", ".")
