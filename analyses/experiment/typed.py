"""Several rules in one piece of text, as in `goal=50, Old Scribe.cost=5`."""

import re
from collections.abc import Callable, Iterable

# Of deck=for 2 players v3.csv
_HALF_A_PATH = re.compile(r"\s*(deck|game)\s*=(?!.*\.[a-z]{2,6}(:.*)?$).*", re.I)
_SHEET = re.compile(r"\s*deck\s*=.*\.[a-z]{2,6}:", re.I)  # of deck=all.xlsx:For 2 players
_ROLES = re.compile(r"\s*roles\s*=", re.I)


def split_rules(typed: str, names: Iterable[str], is_cell: Callable[[str], object]) -> list[str]:
    """Values, and the names of cards, may hold commas and spaces. So a rule starts only at a known name."""
    known = "|".join(map(re.escape, names))
    valued, bare = re.compile(rf"(?:deck|game|{known})\s*=", re.I), re.compile(rf"(?:{known})(?:[,\s]|$)")

    def starts_with_cell(text: str) -> bool:
        return any(is_cell(re.split(end, text, maxsplit=1)[0].strip()) for end in ("=", "[=,]"))

    parts, start = [], 0
    for gap in re.finditer(r"\s*[, ]\s*", typed):
        part, rest = typed[start : gap.start()], typed[gap.end() :]
        is_rule = "=" in part or is_cell(part.strip())
        if _HALF_A_PATH.fullmatch(part) or (not is_rule and starts_with_cell(typed[start:])):
            continue
        goes_on = _ROLES.match(part) or (_SHEET.match(part) and "," not in gap[0])
        if (
            valued.match(rest)
            or (bare.match(rest) and not goes_on)
            or (starts_with_cell(rest) and (is_rule or bare.fullmatch(part.strip())))
        ):
            parts.append(part)
            start = gap.end()
    return [*parts, typed[start:]]
