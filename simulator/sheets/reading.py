"""From a file to the one sheet in it that is wanted."""

from dataclasses import replace

from simulator.errors import BadInput
from simulator.sheets.delimited import read_delimited
from simulator.sheets.sheet import Sheet, Weigh
from simulator.sheets.text import heading_key, quoted, some, tidy
from simulator.sheets.workbook import read_workbook
from simulator.sources import Source

_ASIDES = ("read me", "readme", "notes", "instructions", "about", "changelog", "summary", "totals")
_OTHER_FORMATS = {
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text (RTF)",
    b"\x1f\x8b": "compressed with gzip",
    b"<?xml": "XML",
    b"<!doctype": "a web page",
    b"<html": "a web page",
}


def read_sheet(
    source: Source, weigh: Weigh, title: str, most_bytes: int, separator: str = "", by_header: bool = True
) -> Sheet:
    """Of several sheets: the one that `source` names, one called `title`, or the only one with a header."""
    for start, kind in _OTHER_FORMATS.items():
        if source.data[: len(start)].lower() == start.lower():
            raise BadInput(f"{source.name} is {kind}. Save it as plain XLSX, CSV or text.")
    if source.data.startswith((b"PK\x03\x04", b"PK\x05\x06", b"\xd0\xcf\x11\xe0")):
        sheets = read_workbook(source, most_bytes)
    elif len(source.data) > most_bytes:
        raise BadInput(f"{source.name} is over {most_bytes // 2**20} MB. Use a smaller file.")
    else:
        sheets = {title: read_delimited(source, weigh, separator)}
    filled = {name: sheet for name, sheet in sheets.items() if sheet.top}
    if source.sheet:
        named = [name for name in sheets if name.lower() == tidy(source.sheet).lower()]
        if not named:
            titles = some([*map(quoted, sheets)], most=20)
            raise BadInput(
                f"{source.whole.name} has no sheet called {quoted(source.sheet)}. It has {titles}."
            )
        filled = {name: filled[name] for name in named[:1] if name in filled}
    if not filled:
        raise BadInput(f"{source.name} is empty. Check that it is the right file, and that it was saved.")
    if len(filled) == 1:
        return next(iter(filled.values()))
    return _choose(source, filled, weigh if by_header else lambda cells: 0, title)


def _choose(source: Source, sheets: dict[str, Sheet], weigh: Weigh, title: str) -> Sheet:
    weights = {name: min(max(weigh(row.cells) for row in sheet.top), 2) for name, sheet in sheets.items()}
    likeliest = [name for name in sheets if weights[name] == max(weights.values())]
    likeliest = [name for name in likeliest if heading_key(name) not in _ASIDES] or likeliest
    chosen = [name for name in sheets if name.lower() == title.lower()] or likeliest
    if len(chosen) > 1:
        raise BadInput(
            f"{source.name} has several sheets that could be the one: {some([*map(quoted, chosen)])}. "
            f'Name the right one, as in {source.name}:{chosen[0]}, or rename it "{title}".'
        )
    others = some([quoted(name) for name in sheets if name != chosen[0]])
    note = f"{source.name}: the sheet {quoted(chosen[0])} was read, and not {others}."
    return replace(sheets[chosen[0]], notes=(note,))
