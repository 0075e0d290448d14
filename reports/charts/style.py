"""The one look of every chart."""

import math
import textwrap
import unicodedata
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal

from reports.text import plain
from reports.wording import number, unit_name

if TYPE_CHECKING:
    from matplotlib.axes import Axes

WIDTH = 5.6  # inches: narrow, so that the text can still be read on a phone
FONT = 10
LINE = 0.17  # inches that a line of text needs
INK, MUTED, GRID, BAND = "#1f2933", "#52606d", "#e1e5ea", "#eceff2"
# Okabe and Ito's colours, which colour-blind readers can tell apart. Markers repeat the distinction in print.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#000000", "#999999")
MARKERS = "osD^vPX*"
AXIS_LABEL: dict[str, Any] = {"fontsize": FONT, "color": MUTED}
_LEGEND_WIDTH = 44


def _width(text: str) -> float:
    """In ordinary lowercase letters."""

    def of(letter: str) -> float:
        if unicodedata.east_asian_width(letter) in "WF" or letter in "WMmw@%":
            return 1.8
        return 0.6 if letter in " iljtfr.,:;'-" else 1.3 if letter.isupper() else 1.1

    return sum(map(of, text))


def wrapped(text: str, width: int, lines: int = 3) -> str:
    """Text for matplotlib: wrapped, cut short past `lines`, and with its dollars kept from starting maths."""
    text = plain(text)
    long_word = any(_width(word) > width for word in text.split())  # else a rule's name is kept whole
    for letters in range(int(width * 1.2), 3, -1):
        rows = textwrap.wrap(text, letters, max_lines=lines, placeholder="…", break_on_hyphens=long_word)
        if all(_width(row) <= width for row in rows):
            break
    return "\n".join(rows).replace("$", r"\$")


def line_count(text: str) -> int:
    return text.count("\n") + 1


def widest(texts: Sequence[str]) -> float:
    """Roughly the inches that the longest line takes."""
    return max((_width(row) for text in texts for row in text.split("\n")), default=0) * FONT * 0.56 / 72


def axis_title(label: str, unit: str, width: int = 44) -> str:
    name = unit_name(unit)
    return wrapped(label if not name or name in label.lower() else f"{label} ({name})", width)


def frame(ax: "Axes", measured: Literal["x", "y"]) -> None:
    """No box, and light grid lines across the measured axis only."""
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0, labelsize=FONT, labelcolor=INK)
    ax.tick_params(axis=measured, labelcolor=MUTED)
    ax.grid(axis=measured, color=GRID, linewidth=0.8)
    ax.set_axisbelow(True)
    ax.locator_params(axis=measured, nbins=5)
    getattr(ax, f"{measured}axis").set_major_formatter(lambda value, _: tick(value))


def tick(value: float) -> str:
    text = number(round(value, 6), 6)
    return text.rstrip("0").rstrip(".") if "." in text else text


def _legend_layout(names: Sequence[str]) -> tuple[list[str], int]:
    labels = [wrapped(name, _LEGEND_WIDTH, 2) for name in names]
    return labels, max(1, min(len(names), int((WIDTH - 0.4) / (widest(labels) + 0.55))))


def legend_height(names: Sequence[str]) -> float:
    labels, columns = _legend_layout(names)
    return math.ceil(len(labels) / columns) * (max(map(line_count, labels), default=0) * LINE + 0.06)


def legend(ax: "Axes", handles: Sequence[Any], names: Sequence[str]) -> None:
    """Under the chart, where it can cover nothing."""
    if not names:
        return
    labels, columns = _legend_layout(names)
    looks = {"ncols": columns, "frameon": False, "fontsize": FONT, "labelcolor": INK, "columnspacing": 1.2}
    if len(ax.figure.axes) == 1 and ax.figure.get_layout_engine():
        ax.figure.legend(handles, labels, loc="outside lower center", handlelength=1.6, **looks)
    else:
        ax.legend(handles, labels, loc="upper center", bbox_to_anchor=(0.5, -0.2), **looks)


def colour(place: int) -> str:
    return COLOURS[place % len(COLOURS)]


def marker(place: int) -> str:
    return MARKERS[place % len(MARKERS)]
