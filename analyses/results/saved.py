"""The results that a run saved, for when this version cannot work them out again from its games."""

import csv
import io
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from analyses.evaluation.figures import Record, Tables
from analyses.study import Result

SUMMARY_FILE = "summary.json"


@dataclass(frozen=True, kw_only=True)
class SavedResult(Result):
    """Its experiment says only what the manifest does in so many words, and sets up no match."""

    tables: Tables
    command: str  # starts the run afresh
    reason: str  # why the results were not worked out again
    version: str  # of the Fairdeal that found them
    verdict: tuple[str, ...]  # as that version worded it, if it kept its words


def read_tables(files: Mapping[str, bytes]) -> Tables:
    """From the CSV files that a run wrote, by name."""
    read = {name: _records(data) for name, data in files.items()}
    return Tables(
        {name: records for name, (_, records) in read.items()}, {name: read[name][0] for name in read}
    )


def _records(data: bytes) -> tuple[list[str], list[Record]]:
    reader = csv.DictReader(io.StringIO(data.decode("utf-8-sig", errors="replace"), newline=""))
    rows = list(reader)
    columns = list(reader.fieldnames or ())
    values = [_column([row[name] or "" for row in rows]) for name in columns]
    return columns, [dict(zip(columns, row, strict=True)) for row in zip(*values, strict=True)]


def _column(cells: list[str]) -> list[Any]:
    filled = set(cells) - {""}
    if filled <= {"True", "False"}:
        return [cell == "True" if cell else None for cell in cells]
    if all(re.fullmatch(r"-?\d{1,19}", cell) for cell in filled):
        return [int(cell) if cell else None for cell in cells]
    if all(re.fullmatch(r"-?(\d+(\.\d+)?(e[-+]\d+)?|inf)", cell) for cell in filled):
        return [float(cell) if cell else None for cell in cells]
    # An apostrophe kept spreadsheets from taking the text for a formula.
    return [re.sub(r"^'(?=\s*[=+\-@＝＋－＠])", "", cell) or None for cell in cells]
