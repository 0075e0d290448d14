"""Sheets from XLSX workbooks."""

import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils import column_index_from_string

from simulator.errors import BadInput
from simulator.limits import MAX_COLUMNS, MAX_FILE_BYTES, MAX_ROWS
from simulator.sheets.sheet import Row, Sheet, too_many_columns, too_many_rows
from simulator.sheets.text import quoted, tidy
from simulator.sources import Source

_OTHER_ARCHIVES = {
    "content.xml": "an OpenDocument file",
    "Index/Document.iwa": "an Apple Numbers file",
    "Index.zip": "an Apple Numbers file",
    "word/document.xml": "a Word document",
    "xl/workbook.bin": "a binary Excel workbook",
}
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')
_ESCAPED_CONTROL = re.compile("_x00[01][0-9A-F]_")


def read_workbook(source: Source, most_bytes: int) -> dict[str, Sheet]:
    """The visible sheets, by title."""
    # openpyxl warns of styles and extensions that it would lose on saving, and nothing is saved here.
    warnings.filterwarnings("ignore", module="openpyxl")

    @cache
    def book(values: bool) -> Any:
        return load_workbook(io.BytesIO(source.data), read_only=True, data_only=values, keep_links=False)

    with _refusing_damage(source.name):
        _check_archive(source, most_bytes)
        titles = [sheet.title for sheet in book(False).worksheets if sheet.sheet_state == "visible"]
    places = {
        title: f"{source.name}, sheet {quoted(tidy(title))}" if len(titles) > 1 else source.name
        for title in titles
    }
    return {tidy(title): Sheet(place, partial(_rows, book, title, place)) for title, place in places.items()}


@contextmanager
def _refusing_damage(place: str) -> Iterator[None]:
    try:
        yield
    except BadInput:
        raise
    except Exception as error:  # a damaged archive can raise nearly anything from zipfile, XML or openpyxl
        raise BadInput(
            f"{place} is damaged, or is not an XLSX workbook. Open it, and save it again as XLSX or CSV."
        ) from error


def _check_archive(source: Source, most_bytes: int) -> None:
    """zipfile never unpacks more than a part's declared size, so the declared sizes can be trusted."""
    with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
        parts = archive.infolist()
    for part in parts:
        if part.filename in _OTHER_ARCHIVES:
            raise BadInput(f"{source.name} is {_OTHER_ARCHIVES[part.filename]}. Save it as XLSX or CSV.")
    whole = sum(part.file_size for part in parts)
    pictures = sum(part.file_size for part in parts if part.filename.startswith("xl/media/"))
    for size, limit in ((whole - pictures, most_bytes), (whole, MAX_FILE_BYTES)):
        if size > limit:
            raise BadInput(
                f"{source.name} unpacks to over {limit // 2**20} MB. Save just the one sheet, as CSV."
            )


def _rows(book: Callable[[bool], Any], title: str, place: str) -> Iterator[Row]:
    with _refusing_damage(place):
        merged = _merged_down(book(False)[title])
        spreading: dict[int, tuple[int, str]] = {}  # column -> a merged cell's last row, and its text
        for number, written, saved in _written_and_saved(book, title, place):
            cells = [_text(cell.value) for cell in saved[:MAX_COLUMNS]]
            unsaved = frozenset(at for at, cell in enumerate(saved) if _lacks_value(written[at], cell))
            cells = ["=" if at in unsaved else cell for at, cell in enumerate(cells)]
            if not any(cells):
                continue
            spreading = {column: each for column, each in spreading.items() if number <= each[0]}
            filled_from_above = frozenset(spreading)
            for column, (_, text) in spreading.items():
                cells += [""] * (column + 1 - len(cells))
                cells[column] = text
            for column, last in merged.get(number, ()):
                if column < len(cells):
                    spreading[column] = (last, cells[column])
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield Row(number, cells, MAX_COLUMNS, unsaved, filled_from_above)


def _written_and_saved(book: Callable[[bool], Any], title: str, place: str) -> Iterator[tuple[int, Any, Any]]:
    """Each row as typed and as last calculated. Only a sheet with formulas is read twice."""
    values = None
    for number, written in _numbered(book(False)[title]):
        if number > MAX_ROWS:
            raise too_many_rows(place)
        if any(cell.value is not None for cell in written[MAX_COLUMNS:]):
            raise too_many_columns(place, number)
        saved = written = written[:MAX_COLUMNS]
        if any(cell.data_type == "f" for cell in written):
            values = values or _numbered(book(True)[title])
            saved = next(row for at, row in values if at == number)[:MAX_COLUMNS]
        if written:
            yield number, written, saved


def _numbered(sheet: Any) -> Iterator[tuple[int, Any]]:
    sheet.reset_dimensions()  # some programs declare a size that would hide rows
    return enumerate(sheet.iter_rows(), 1)


def _merged_down(sheet: Any) -> dict[int, list[tuple[int, int]]]:
    """First row -> (column, last row) of cells merged downwards, which streaming openpyxl omits."""
    merged: dict[int, list[tuple[int, int]]] = {}
    with sheet._get_source() as xml:
        for column, first, last in _MERGED.findall(xml.read()):
            if first != last:
                at = column_index_from_string(column.decode()) - 1
                merged.setdefault(int(first), []).append((at, int(last)))
    return merged


def _lacks_value(written: Any, saved: Any) -> bool:
    # A formula whose result is empty text has the type "str".
    never_calculated = written.data_type == "f" and saved.value is None and saved.data_type != "str"
    return never_calculated or saved.data_type == "e"


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # what a spreadsheet shows: 3.0000000000000004 is 3
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else tidy(_ESCAPED_CONTROL.sub(" ", str(value)))
