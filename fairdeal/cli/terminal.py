"""All printing. Answers go to standard output and the rest to standard error; no text is ever markup."""

import codecs
import json
import logging
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from typing import TYPE_CHECKING, Any, Literal

from reports.text import plain

if TYPE_CHECKING:
    from rich.console import Console

_FIGURE = re.compile(r"[-+−–<>]?[0-9]|[-–]?$")
_WIDTH_OF_A_PIPE = 160
_LONGEST_NAME = 24
# Output that Windows sends to a file has no minus sign, and "?2.1" would hide which way a change went.
_STAND_INS = {
    "−": "-",
    "–": "-",
    "±": "+/-",
    "×": "x",
    "…": "...",
    "✓": "v",
    "✗": "x",
    "•": "*",
    "\u00a0": " ",
}


def say(text: str = "", style: str = "") -> None:
    """A line of the answer. It is never broken, so that it can be searched for and copied."""
    console().print(_lines(text), style=style or None, soft_wrap=True)


def tell(text: str) -> None:
    """A line on standard error."""
    with suppress(OSError):
        print(_lines(text), file=sys.stderr, flush=True)


def show_table(header: Sequence[str], rows: Iterable[Sequence[object]], caption: str = "") -> None:
    from rich import box
    from rich.table import Table
    from rich.text import Text

    cells = [[plain(str(cell)) for cell in row] for row in rows]
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for place, title in enumerate(header):
        figures = place > 0 and all(_FIGURE.match(row[place]) for row in cells)
        # A name is there to be typed, so a narrow terminal never splits it.
        names = all(" " not in row[place] and len(row[place]) <= _LONGEST_NAME for row in cells)
        justify: Literal["left", "right"] = "right" if figures else "left"
        table.add_column(Text(plain(title)), justify=justify, overflow="fold", no_wrap=names and not figures)
    for row in cells:
        table.add_row(*map(Text, row))
    console().print(table)
    if caption:
        say(caption, "dim")


def show_section(
    title: str, header: Sequence[str], rows: Sequence[Sequence[object]], caption: str = ""
) -> None:
    """A table under its title, unless it has no rows."""
    if rows:
        say(title, "bold")
        show_table(header, rows, caption)
        say()


def print_json(value: Any) -> None:
    """In ASCII, which every pipe and terminal can carry."""
    print(json.dumps(value, indent=2))


def console(stderr: bool = False) -> "Console":
    from rich.console import Console

    class Verbatim(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError

    stream = sys.stderr if stderr else sys.stdout
    width = None if stream.isatty() or "COLUMNS" in os.environ else _WIDTH_OF_A_PIPE
    return Verbatim(file=stream, width=width, markup=False, emoji=False, highlight=False)


@contextmanager
def opened() -> Iterator[None]:
    """Shows the package's notices, and lets a terminal that lacks a character print a stand-in for it."""
    codecs.register_error("stand-in", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        with suppress(AttributeError):
            stream.reconfigure(errors="stand-in")  # type: ignore[union-attr]
    log, handler = logging.getLogger("fairdeal"), _Notices()
    level = log.level
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        yield
    finally:
        log.removeHandler(handler)
        log.setLevel(level)


@contextmanager
def stdout_kept_clean() -> Iterator[None]:
    """Sends all that is printed, by C code and by child processes too, to standard error."""
    sys.stdout.flush()
    original = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        os.dup2(original, 1)
        os.close(original)


class _Notices(logging.Handler):
    """Says each thing once, however many arms it is true of."""

    def __init__(self) -> None:
        super().__init__()
        self._said: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        if message not in self._said:
            self._said.add(message)
            tell(f"Warning: {message}" if record.levelno >= logging.WARNING else message)


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    return "".join(_STAND_INS.get(character, "?") for character in lacking), error.end


def _lines(text: str) -> str:
    return "\n".join(map(plain, text.split("\n")))
