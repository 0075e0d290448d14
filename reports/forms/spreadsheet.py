"""A table as a CSV file that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from analyses.evaluation.figures import Tables
from reports.text import unique_slugs

if TYPE_CHECKING:
    import pandas as pd

Write = Callable[[str, bytes], object]  # saves a file at a relative path

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")
_NUMBER = re.compile(r"[+-]?[0-9]+(\.[0-9]+)?")


def _as_text(value: Any) -> Any:
    """An apostrophe tells a spreadsheet that what follows is not a formula."""
    if isinstance(value, str) and _FORMULA.match(value) and not _NUMBER.fullmatch(value):
        return f"'{value}"
    return value


def _csv(header: Iterable[Any], rows: Iterable[Iterable[Any]]) -> bytes:
    """With a byte-order mark, without which Excel misreads every letter beyond ASCII."""
    file = io.StringIO()
    csv.writer(file).writerows(map(_as_text, row) for row in (header, *rows))
    return file.getvalue().encode("utf-8-sig", errors="replace")


def to_csv(table: "pd.DataFrame") -> bytes:
    flat = table.reset_index(drop=not any(table.index.names)).astype(object)
    return _csv(flat.columns, flat.where(flat.notna(), None).itertuples(index=False))


def write_tables(tables: Mapping[str, "pd.DataFrame"], write: Write) -> None:
    for name, file in zip(tables, unique_slugs(list(tables)), strict=True):
        if isinstance(tables, Tables):  # straight from its records, since pandas is slow to import
            columns = tables.columns(name)
            data = _csv(columns, (map(record.get, columns) for record in tables.records(name)))
        else:
            data = to_csv(tables[name])
        write(f"tables/{file}.csv", data)
