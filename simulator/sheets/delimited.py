"""Sheets from text files: CSV, TSV and plain lists."""

import csv
import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from simulator.errors import BadInput
from simulator.limits import MAX_COLUMNS, MAX_ROWS
from simulator.sheets.encodings import decode
from simulator.sheets.sheet import Row, Sheet, Weigh, row_refusal, too_many_columns, with_line_breaks
from simulator.sheets.text import tidy
from simulator.sources import Source

_SEPARATOR_LINE = re.compile(r'"?sep=([^"\n])"?[,;\s]*', re.IGNORECASE)  # Excel's own hint
_FORMULA_START = re.compile(r"'*[=+\-@]")
_OPEN_QUOTE = 'a quotation mark (") is opened and not closed. Close it or remove it.'


def as_text(cell: str) -> str:
    """A CSV cell that no spreadsheet program takes for a formula. Reading drops the apostrophe again."""
    return f"'{cell}" if _FORMULA_START.match(cell) else cell


def read_delimited(source: Source, weigh: Weigh, separator: str = "") -> Sheet:
    text, notes, guess = decode(source)
    if max(text.count("\n"), text.count("\r")) > MAX_ROWS:
        raise BadInput(f"{source.name} has more than {MAX_ROWS:,} rows. Use a shorter file.")
    lines = [*re.split("\r\n?|\n", text), ""]
    if hint := _SEPARATOR_LINE.fullmatch(lines[0]):
        lines[0] = ""
    separator = hint[1] if hint else separator or _separator(lines, weigh)
    rows = partial(_rows, source.name, lines, separator)
    return Sheet(source.name, rows, notes, separator.replace("\t", ", "), guess)


def _separator(lines: Sequence[str], weigh: Weigh) -> str:
    """The one that reveals a header, or else the one that most lines hold. Titles mislead `csv.Sniffer`."""
    top = [line[:10_000] for line in islice(filter(str.strip, lines), 50)]

    def merit(separator: str) -> tuple[int, int]:
        rows = (next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in top)
        weights = (weigh([tidy(cell) for cell in row[:MAX_COLUMNS]]) for row in rows)
        return max(weights, default=0), sum(separator in line for line in top)

    best = max("\t,;|", key=merit)
    weight, holding = merit(best)
    if not weight and any(0 < weigh(words[:1]) < weigh(words) for words in map(str.split, top)):
        return " "
    return best if weight or 2 * holding > len(top) else "\t"


def _rows(place: str, lines: Sequence[str], separator: str) -> Iterator[Row]:
    reader = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    rows, number, start = reader(f"{line}\n" for line in lines), 0, 0
    try:
        for number, written in enumerate(rows, 1):
            if broken := rows.line_num > start + 1:  # a cell of several lines, or a stray quote
                strict = next(reader((f"{line}\n" for line in lines[start : rows.line_num]), strict=True))
                if any(cell[:1] in ("\n", separator) and cell[-1:] == separator for cell in strict):
                    raise row_refusal(place, number, "a lone \" is not CSV. For a ditto mark, write ''.")
            start = rows.line_num
            cells = [cell if cell.isalpha() and cell.isascii() else _unmarked(tidy(cell)) for cell in written]
            while cells and not cells[-1]:
                cells.pop()
            if len(cells) > MAX_COLUMNS:
                raise too_many_columns(place, number)
            if cells:
                row = Row(number, cells, len(written))
                yield row._replace(several_lines=with_line_breaks(written)) if broken else row
    except csv.Error as error:
        too_long = "field limit" in str(error)
        problem = "a cell is too long. Put one card or word on each line." if too_long else _OPEN_QUOTE
        raise row_refusal(place, number + too_long, problem) from None


def _unmarked(cell: str) -> str:
    """Without the marks that keep a cell from being taken for a formula or a number."""
    return cell[1:] if cell[:1] == "'" and _FORMULA_START.match(cell) else cell
