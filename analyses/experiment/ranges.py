"""Several values of one rule, as a sweep or a search lists them: `2,4,6`, `5..19` or `0..1:0.25`."""

import re
from decimal import Decimal
from typing import Any

from simulator.errors import BadInput

_LONGEST_RANGE = 1000
_NUMBER = r"\s*(-?[0-9]{1,9}(?:\.[0-9]{1,9})?)\s*"
_RANGE = re.compile(rf"{_NUMBER}\.\.{_NUMBER}(?::{_NUMBER})?")


def expand_range(name: str, part: Any) -> list[Any]:
    """The values of `5..19` or `0..1:0.25`. Anything else is one value."""
    found = _RANGE.fullmatch(part) if isinstance(part, str) else None
    if not found:
        return [part]
    first, last, step = (Decimal(number or 1) for number in found.groups())
    if step <= 0 or not 0 <= (last - first) / step < _LONGEST_RANGE or (not found[3] and (last - first) % 1):
        raise BadInput(
            f"{name} cannot be swept over '{part}'. Write LOW..HIGH, or LOW..HIGH:STEP for steps other "
            f"than 1, with at most {_LONGEST_RANGE} values."
        )
    return [str(first + step * n) for n in range(int((last - first) / step) + 1)]
