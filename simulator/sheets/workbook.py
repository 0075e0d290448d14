"""Sheets from workbooks: XLSX, XLS and ODS."""

import io
import zipfile
from collections import defaultdict
from collections.abc import Iterator

from python_calamine import CalamineSheet, PasswordError, SheetTypeEnum, SheetVisibleEnum, load_workbook

from simulator.errors import BadInput
from simulator.limits import MAX_COLUMNS, MAX_FILE_BYTES
from simulator.sheets.cell_faults import CellFaults, Span, faults_in
from simulator.sheets.sheet import PICTURE, Row, Sheet, too_many_columns, with_line_breaks
from simulator.sheets.text import quoted, tidy
from simulator.sources import Source

_OTHER_ARCHIVES = {
    "Index/Document.iwa": "an Apple Numbers file",
    "Index.zip": "an Apple Numbers file",
    "word/document.xml": "a Word document",
}


def read_workbook(source: Source, most_bytes: int) -> dict[str, Sheet]:
    """The visible sheets, by title. A hidden one is read if it is asked for."""
    try:
        unseen = faults_in(source, parts := _parts(source, most_bytes))
        book = load_workbook(io.BytesIO(source.data))
        titles = [
            each.name
            for each in book.sheets_metadata
            if each.typ == SheetTypeEnum.WorkSheet
            if each.visible == SheetVisibleEnum.Visible or each.name.lower() == source.sheet.lower()
        ]
        sheets, ods = {}, "content.xml" in parts  # whose merged cells calamine cannot give
        for title in titles:
            place = f"{source.whole.name}, sheet {quoted(tidy(title))}" if len(titles) > 1 else source.name
            sheet = book.get_sheet_by_name(title, load_merged_cells=not ods)
            spans = unseen[title].merged if ods else sheet.merged_cell_ranges
            rows = list(_rows(sheet, unseen[title], spans, place))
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


def _rows(sheet: CalamineSheet, unseen: CellFaults, spans: list[Span], place: str) -> Iterator[Row]:
    grid = sheet.to_python(skip_empty_area=False)
    merged = defaultdict(set)
    for (top, column), (bottom, _) in spans:
        for at in range(top + 1, min(bottom + 1, len(grid))):
            if column < len(grid[at]) and any(value != "" for value in grid[at]):
                grid[at][column] = grid[top][column]
                merged[at + 1].add(column)
    for number in range(1, max(len(grid) - 1, *unseen.faults, 0) + 2):
        faults = unseen.faults.get(number - 1, {})
        written = grid[number - 1] if number <= len(grid) else []
        cells = list(map(_text, written))
        for column, fault in faults.items():
            cells += [""] * (column + 1 - len(cells))
            cells[column] = "" if fault == PICTURE else "="
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MAX_COLUMNS:
            raise too_many_columns(place, number)
        if cells:
            yield Row(
                number,
                cells,
                MAX_COLUMNS,
                faults,
                frozenset(merged.get(number, ())),
                with_line_breaks(written),
            )


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # what a spreadsheet shows: 3.0000000000000004 is 3
    return str(value).lower() if isinstance(value, bool) else tidy(str(value))
