"""Sheets from workbooks: XLSX, XLS and ODS."""

import io
import re
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from python_calamine import CalamineSheet, PasswordError, SheetTypeEnum, SheetVisibleEnum, load_workbook

from simulator.errors import BadInput
from simulator.limits import MAX_COLUMNS, MAX_FILE_BYTES
from simulator.sheets.sheet import PICTURE, Row, Sheet, too_many_columns
from simulator.sheets.text import quoted, tidy
from simulator.sources import Source

_OTHER_ARCHIVES = {
    "Index/Document.iwa": "an Apple Numbers file",
    "Index.zip": "an Apple Numbers file",
    "word/document.xml": "a Word document",
}
_UNCALCULATED = "it holds a formula that was never calculated. Open the file, recalculate it and save it."

_Faults = dict[int, dict[int, str]]  # row number -> column -> why the cell has no value


def read_workbook(source: Source, most_bytes: int) -> dict[str, Sheet]:
    """The visible sheets, by title."""
    try:
        faults = _xlsx_faults(source) if "xl/workbook.xml" in _parts(source, most_bytes) else {}
        book = load_workbook(io.BytesIO(source.data))
        titles = [
            each.name
            for each in book.sheets_metadata
            if (each.typ, each.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
        ]
        sheets = {}
        for title in titles:
            place = f"{source.name}, sheet {quoted(tidy(title))}" if len(titles) > 1 else source.name
            rows = list(_rows(book.get_sheet_by_name(title), faults.get(title, {}), place))
            sheets[tidy(title)] = Sheet(place, rows.__iter__)
        return sheets
    except BadInput:
        raise
    except PasswordError:
        raise BadInput(f"{source.name} has a password. Save it again without one.") from None
    except Exception as error:  # a damaged archive can raise nearly anything
        raise BadInput(
            f"{source.name} is damaged, or is not a workbook. Save it again as XLSX or CSV."
        ) from error


def _parts(source: Source, most_bytes: int) -> list[str]:
    """The names in the archive, once its size has passed. An XLS file is no archive."""
    if not source.data.startswith(b"PK"):
        return []
    sizes = {part.filename: part.file_size for part in zipfile.ZipFile(io.BytesIO(source.data)).infolist()}
    for name in sizes.keys() & _OTHER_ARCHIVES:
        raise BadInput(f"{source.name} is {_OTHER_ARCHIVES[name]}. Save it as XLSX or CSV.")
    unpictured = sum(size for name, size in sizes.items() if not name.startswith(("xl/media/", "Pictures/")))
    for size, limit in ((unpictured, most_bytes), (sum(sizes.values()), MAX_FILE_BYTES)):
        if size > limit:
            raise BadInput(
                f"{source.name} unpacks to over {limit // 2**20} MB. Save just the one sheet, as CSV."
            )
    return list(sizes)


def _xlsx_faults(source: Source) -> dict[str, _Faults]:
    """Calamine sees neither formulas nor errors, and would give 0 or nothing for them."""
    archive = zipfile.ZipFile(io.BytesIO(source.data))
    # A program that cannot calculate writes 0 for each result, and asks the spreadsheet to put it right.
    stubs = (
        (None, 0) if re.search(rb'fullCalcOnLoad="(1|true)"', archive.read("xl/workbook.xml")) else (None,)
    )
    has_pictures = any(name.startswith("xl/richData/") for name in archive.namelist())
    typed = {at: str(cell.value) for at, cell in _cells(source, False) if cell.data_type in "fe"}
    faults: dict[str, _Faults] = defaultdict(lambda: defaultdict(dict))
    for at, cell in _cells(source, True) if typed else ():
        if at in typed:
            row = faults[at[0]][cell.row]
            if re.search(r"(IMAGE|DISPIMG)\(", typed[at]) or (has_pictures and typed[at] == "#VALUE!"):
                row[cell.column - 1] = PICTURE
            elif cell.data_type == "e":
                row[cell.column - 1] = f"a cell shows the error {quoted(tidy(str(cell.value)))}. Mend it."
            elif cell.value in stubs and cell.data_type != "str":  # "str" is a result of empty text
                row[cell.column - 1] = _UNCALCULATED
    return faults


def _cells(source: Source, calculated: bool) -> Iterator[tuple[tuple[str, int, int], Any]]:
    import openpyxl  # slow to import

    warnings.filterwarnings("ignore", module="openpyxl")  # of what it would lose on saving
    book = openpyxl.load_workbook(io.BytesIO(source.data), True, data_only=calculated, keep_links=False)
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # some programs declare a size that would hide rows
        for cell in (cell for row in sheet.iter_rows() for cell in row if hasattr(cell, "row")):
            if cell.column > MAX_COLUMNS and cell.value is not None:  # calamine would hold the whole oblong
                raise too_many_columns(source.name, cell.row)
            yield (sheet.title, cell.row, cell.column), cell


def _rows(sheet: CalamineSheet, faults: _Faults, place: str) -> Iterator[Row]:
    grid = sheet.to_python(skip_empty_area=False)
    merged = defaultdict(set)
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
        for at in range(top + 1, min(bottom + 1, len(grid))):
            if column < len(grid[at]) and any(value != "" for value in grid[at]):
                grid[at][column] = grid[top][column]
                merged[at + 1].add(column)
    for number in range(1, max(len(grid), *faults, 0) + 1):
        cells = [_text(value) for value in grid[number - 1]] if number <= len(grid) else []
        for column, fault in faults.get(number, {}).items():
            cells += [""] * (column + 1 - len(cells))
            cells[column] = "" if fault == PICTURE else "="
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MAX_COLUMNS:
            raise too_many_columns(place, number)
        if cells:
            yield Row(number, cells, MAX_COLUMNS, faults.get(number, {}), frozenset(merged.get(number, ())))


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # what a spreadsheet shows: 3.0000000000000004 is 3
    return str(value).lower() if isinstance(value, bool) else tidy(str(value))
