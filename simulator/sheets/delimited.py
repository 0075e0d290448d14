"""Sheets from text files: CSV, TSV and plain lists."""

import csv
import io
import re
from collections.abc import Iterator
from functools import partial
from itertools import islice

from simulator.errors import BadInput
from simulator.limits import MAX_COLUMNS, MAX_LINE_CHARACTERS, MAX_ROWS
from simulator.sheets.encodings import find_encoding
from simulator.sheets.sheet import Row, Sheet, Weigh, row_refusal, too_many_columns, too_many_rows
from simulator.sheets.text import tidy
from simulator.sources import Source

_SEPARATORS = "\t,;|"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\s]*', re.IGNORECASE)  # Excel's own hint
_FORMULA_START = re.compile(r"'*[=+\-@]")


def as_text(cell: str) -> str:
    """A CSV cell that no spreadsheet program takes for a formula. Reading drops the apostrophe again."""
    return f"'{cell}" if _FORMULA_START.match(cell) else cell


def read_delimited(source: Source, weigh: Weigh) -> Sheet:
    """The separator is the one that reveals a header, or else the one that most lines hold."""
    encoding, notes = find_encoding(source)
    if max(source.data.count(b"\n"), source.data.count(b"\r")) > MAX_ROWS:
        raise too_many_rows(source.name)

    def split_by(separator: str) -> Sheet:
        return Sheet(source.name, partial(_rows, source, encoding, separator), notes)

    lines = list(islice(filter(str.strip, _lines(source, encoding)), 50))
    if lines and (hint := _SEPARATOR_LINE.fullmatch(lines[0])) and hint[1] != '"':
        return split_by(hint[1])
    commonest = sorted(_SEPARATORS, key=lambda separator: -sum(separator in line for line in lines))
    weights = {separator: _header_weight(lines, separator, weigh) for separator in commonest}
    best = max(weights, key=weights.__getitem__)
    if weights[best]:
        return split_by(best)
    if any(
        weigh([word]) and weigh(line.split()) > weigh([word]) for line in lines for word in line.split()[:1]
    ):
        return split_by(" ")
    return split_by(best if 2 * sum(best in line for line in lines) > len(lines) else "\t")


def _header_weight(lines: list[str], separator: str, weigh: Weigh) -> int:
    rows = (next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines)
    return max((weigh([tidy(cell) for cell in row[:MAX_COLUMNS]]) for row in rows), default=0)


def _lines(source: Source, encoding: str) -> Iterator[str]:
    text = io.TextIOWrapper(io.BytesIO(source.data), encoding)
    for number, line in enumerate(iter(partial(text.readline, MAX_LINE_CHARACTERS + 1), ""), 1):
        if len(line) > MAX_LINE_CHARACTERS:
            problem = (
                f"it is over {MAX_LINE_CHARACTERS:,} characters long. Put one card or word on each line."
            )
            raise row_refusal(source.name, number, problem)
        yield line.lstrip("\ufeff")


def _rows(source: Source, encoding: str, separator: str) -> Iterator[Row]:
    lines = _lines(source, encoding)
    number = 0
    for line in lines:
        number += 1
        if (word := line.rstrip()).isascii() and word.isalpha():  # most of a long word list
            yield Row(number, [word], 1 + line.count(separator))
            continue
        if number <= 2 and _SEPARATOR_LINE.fullmatch(line):
            continue
        if '"' in line and not line.startswith("# "):
            cells = _quoted_cells(line, lines, separator, source.name, number)
        else:
            cells = line.split(None if separator == " " else separator)
        width = len(cells)
        while cells and (not cells[-1] or cells[-1].isspace()):
            cells.pop()
        if len(cells) > MAX_COLUMNS:
            raise too_many_columns(source.name, number)
        cells = [_unmarked(tidy(cell)) for cell in cells]
        if any(cells):
            yield Row(number, cells, width)


def _quoted_cells(line: str, later: Iterator[str], separator: str, place: str, number: int) -> list[str]:
    """The cells of a row that may run on over later lines."""
    taken = [line]

    def feed() -> Iterator[str]:
        yield line
        for each in islice(later, 1000):
            taken.append(each)
            yield each
        raise _open_quote(place, number)

    try:
        cells = next(csv.reader(feed(), delimiter=separator, skipinitialspace=True))
        if len(taken) > 1:  # only the strict reader notices a stray quote that has swallowed other rows
            next(csv.reader(taken, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        raise _open_quote(place, number) from None
    return cells


def _open_quote(place: str, number: int) -> BadInput:
    return row_refusal(place, number, 'a quotation mark (") is opened and not closed. Close it or remove it.')


def _unmarked(cell: str) -> str:
    """Without the marks that keep a cell from being taken for a formula or a number."""
    return cell[1:] if cell[:1] == "'" and _FORMULA_START.match(cell) else cell
