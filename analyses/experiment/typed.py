"""Several rules in one piece of text, as in `goal=50, Old Scribe.cost=5`."""

import re
from collections.abc import Callable, Iterable

_HALF_A_PATH = re.compile(
    r"\s*(deck|game)\s*=(?!.*\.[a-z]{2,6}(:.*)?$).*", re.I
)  # of deck=for 2 players v3.csv
_SHEET = re.compile(r"\.(xls[xmb]?|ods):", re.I)


def split_rules(typed: str, names: Iterable[str], is_cell: Callable[[str], object]) -> list[str]:
    """Values, and the names of cards, may hold commas and spaces. So a rule starts only at a known name."""
    known = "|".join(map(re.escape, names))
    named = re.compile(rf"(?:deck|game)\s*=|(?:{known})(?:\s*[=,]|\s|$)", re.I)

    def starts_with_cell(text: str) -> bool:
        return any(is_cell(re.split(end, text, maxsplit=1)[0].strip()) for end in ("=", "[=,]"))

    parts, start = [], 0
    for gap in re.finditer(r"\s*[, ]\s*", typed):
        part, rest = typed[start : gap.start()], typed[gap.end() :]
        complete = "=" in part or is_cell(part.strip()) or not starts_with_cell(typed[start:])
        in_a_sheets_name = (
            "," not in gap[0] and _SHEET.search(part) and "=" not in rest
        )  # as in :for 2 players
        if not complete or in_a_sheets_name or _HALF_A_PATH.fullmatch(part):
            continue
        after_a_rule = "=" in part or named.fullmatch(part.strip()) or is_cell(part.strip())
        if named.match(rest) or (after_a_rule and starts_with_cell(rest)):
            parts.append(part)
            start = gap.end()
    return [*parts, typed[start:]]
