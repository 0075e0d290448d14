"""What calamine does not see in a workbook, and would give as 0 or as nothing: errors and bare formulas."""

import io
import re
import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Any
from xml.etree import ElementTree
from zipfile import ZipFile

from python_calamine import CellError, load_workbook

from simulator.limits import MAX_COLUMNS, MAX_DECK_ROWS
from simulator.sheets.sheet import PICTURE, too_many_columns
from simulator.sheets.text import quoted, tidy
from simulator.sources import Source

_UNCALCULATED = "it holds a formula that was never calculated. Open the file, recalculate it and save it."
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)")

Span = tuple[tuple[int, int], tuple[int, int]]  # its first and last cell


@dataclass
class CellFaults:
    """Of one sheet. Rows and columns count from 0."""

    faults: dict[int, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))  # by row and column
    merged: list[Span] = field(default_factory=list)


def faults_in(source: Source, parts: list[str]) -> dict[str, CellFaults]:
    """By the sheet's title. `parts` are the names in the archive, which an XLS file is not."""
    found: dict[str, CellFaults] = defaultdict(CellFaults)
    if not parts:
        _look_in_xls(source.data, found)
    elif "xl/workbook.xml" in parts:
        _look_in_xlsx(source.name, _without_strictness(source.data), found)
    elif "content.xml" in parts:
        _look_in_ods(source.data, found)
    return found


def _error(shown: object) -> str:
    return f"a cell shows the error {quoted(tidy(str(shown)))}. Mend it."


def _look_in_xls(data: bytes, found: dict[str, CellFaults]) -> None:
    book = load_workbook(io.BytesIO(data))
    for title in book.sheet_names:
        sheet = book.get_sheet_by_name(title, load_merged_cells=False)
        grid: Sequence[Sequence[object]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        for row, cells in enumerate(grid):
            for column, cell in enumerate(cells):
                if isinstance(cell, CellError):
                    found[title].faults[row][column] = _error(cell.value)


def _look_in_ods(data: bytes, found: dict[str, CellFaults]) -> None:
    def spread(elements: list[Any], way: str, most: int) -> Iterator[tuple[Any, range]]:
        start = 0
        for element in elements:
            stop = start + int(_attributes(element).get(f"number-{way}-repeated", 1))
            yield element, range(start, min(stop, start + most))
            start = stop

    content = ElementTree.fromstring(ZipFile(io.BytesIO(data)).read("content.xml"))
    for table in content.iterfind(".//{*}table"):
        sheet = found[_attributes(table).get("name", "")]
        for line, rows in spread(table.findall(".//{*}table-row"), "rows", MAX_DECK_ROWS):
            for cell, columns in spread(list(line), "columns", MAX_COLUMNS):
                said, fault = _attributes(cell), ""
                if any(name.endswith("value-type") and kind == "error" for name, kind in cell.items()):
                    fault = _error("".join(cell.itertext()))
                elif "formula" in said and "value-type" not in said and not len(cell):
                    fault = _UNCALCULATED
                for row, column in product(rows, columns) if fault else ():
                    sheet.faults[row][column] = fault
                if (below := int(said.get("number-rows-spanned", 1)) - 1) > 0:
                    sheet.merged.append(((rows[0], columns[0]), (rows[0] + below, columns[0])))


def _attributes(element: Any) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in element.items()}


def _without_strictness(data: bytes) -> bytes:
    """Strict XLSX differs in its namespaces, under which openpyxl finds no sheets."""
    old, usual = ZipFile(io.BytesIO(data)), io.BytesIO()
    if not _STRICT.search(old.read("xl/workbook.xml")):
        return data
    with ZipFile(usual, "w") as new:
        for name in old.namelist():
            new.writestr(name, _STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006", old.read(name)))
    return usual.getvalue()


def _look_in_xlsx(name: str, data: bytes, found: dict[str, CellFaults]) -> None:
    archive = ZipFile(io.BytesIO(data))
    # A program that cannot calculate writes 0 for each result, and asks the spreadsheet to put it right.
    stale = re.search(rb'fullCalcOnLoad="(1|true)"', archive.read("xl/workbook.xml"))
    has_pictures = any(part.startswith("xl/richData/") for part in archive.namelist())
    typed = {at: str(cell.value) for at, cell in _cells(name, data, False) if cell.data_type in "fe"}
    for at, cell in _cells(name, data, True) if typed else ():
        if at in typed:
            row = found[at[0]].faults[cell.row - 1]
            if re.search(r"(IMAGE|DISPIMG)\(", typed[at]) or (has_pictures and typed[at] == "#VALUE!"):
                row[cell.column - 1] = PICTURE
            elif cell.data_type == "e":
                row[cell.column - 1] = _error(cell.value)
            elif cell.value in (None, 0 if stale else None) and cell.data_type != "str":  # that is empty text
                row[cell.column - 1] = _UNCALCULATED


def _cells(name: str, data: bytes, calculated: bool) -> Iterator[tuple[tuple[str, int, int], Any]]:
    import openpyxl  # slow to import

    warnings.filterwarnings("ignore", module="openpyxl")  # of what it would lose on saving
    book = openpyxl.load_workbook(io.BytesIO(data), True, data_only=calculated, keep_links=False)
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # some programs declare a size that would hide rows
        for cell in (cell for row in sheet.iter_rows() for cell in row if hasattr(cell, "row")):
            if cell.column > MAX_COLUMNS and cell.value is not None:  # calamine would hold the whole oblong
                raise too_many_columns(name, cell.row)
            yield (sheet.title, cell.row, cell.column), cell
