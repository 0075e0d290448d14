"""A table as a CSV file that is safe to open in a spreadsheet."""

import re
from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd

from reports.text import unique_slugs

Write = Callable[[str, bytes], object]  # saves a file at a relative path

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")
_NUMBER = re.compile(r"[+-]?[0-9]+(\.[0-9]+)?")


def _as_text(value: Any) -> Any:
    """An apostrophe tells a spreadsheet that what follows is not a formula."""
    if isinstance(value, str) and _FORMULA.match(value) and not _NUMBER.fullmatch(value):
        return f"'{value}"
    return value


def to_csv(table: pd.DataFrame) -> bytes:
    """With a byte-order mark, without which Excel misreads every letter beyond ASCII."""
    safe = table.reset_index(drop=not any(table.index.names))
    for name in safe.columns:
        if not pd.api.types.is_numeric_dtype(safe[name]):
            safe[name] = pd.Series([_as_text(value) for value in safe[name]], dtype=object)
    text = safe.rename(columns=_as_text).to_csv(index=False, lineterminator="\r\n")
    return text.encode("utf-8-sig", errors="replace")


def write_tables(tables: Mapping[str, pd.DataFrame], write: Write) -> None:
    for name, table in zip(unique_slugs(list(tables)), tables.values(), strict=True):
        write(f"tables/{name}.csv", to_csv(table))
