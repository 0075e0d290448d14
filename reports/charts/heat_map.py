"""A figure for each pair of two things."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from reports.charts import Chart, style
from reports.wording import amount, figure, number, scale

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_TALLEST = 7.0  # inches of rows


@dataclass(frozen=True, kw_only=True)
class HeatMap(Chart):
    """Cells show their figures where those fit. Where names would collide, only some are shown."""

    down: str  # what the rows are
    across: str  # what the columns are
    rows: Sequence[str]
    columns: Sequence[str]
    values: Mapping[tuple[str, str], float]  # (row, column) -> figure; other cells stay blank
    centre: float | None = None  # a neutral value, in mid-grey; lightness alone tells the sides apart
    least_reach: float = 0.0  # of the scale, on each side of the centre, so that noise stays grey
    key = "A blank has no figure."

    @cached_property
    def _row_names(self) -> list[str]:
        return [style.wrapped(row, 18, 2) for row in self.rows]

    @cached_property
    def _column_names(self) -> list[str]:
        return [style.wrapped(column, 18, 2) for column in self.columns]

    @property
    def _cell_width(self) -> float:
        return (style.WIDTH - 0.7 - style.widest(self._row_names)) / len(self.columns)

    @property
    def _row_need(self) -> float:
        return max(map(style.line_count, self._row_names)) * style.LINE + 0.04

    @property
    def _cell_height(self) -> float:
        roomy = self._row_need + (0.12 if len(self.rows) < 10 else 0.02)
        return min(max(roomy, 1.3 / len(self.rows)), _TALLEST / len(self.rows))

    @property
    def _upright(self) -> bool:
        """Whether the columns' names are turned on end."""
        return style.widest(self._column_names) > max(self._cell_width - 0.08, 0.35)

    @property
    def height(self) -> float:
        names = style.widest(self._column_names) if self._upright else 2 * style.LINE
        return len(self.rows) * self._cell_height + names + 1.1

    @property
    def _known(self) -> dict[tuple[str, str], float]:
        return {where: value for where, value in self.values.items() if math.isfinite(value)}

    def describe(self) -> str:
        known = self._known
        sentences = [f"{self.label}, by {self.down} and {self.across}."]
        for word, pick in (("Lowest", min), ("Highest", max)) if known else ():
            row, column = pick(known, key=known.__getitem__)
            where = f"{self.down} {row} and {self.across} {column}"
            sentences.append(f"{word}: {amount(known[row, column], self.unit)}, at {where}.")
        return " ".join(sentences)

    def draw(self, ax: "Axes") -> None:
        times, known = scale(self.unit), self._known
        grid = [[known.get((row, column), math.nan) * times for column in self.columns] for row in self.rows]
        low, high = min(known.values(), default=0) * times, max(known.values(), default=1) * times
        if self.centre is not None:
            reach = max(high - self.centre * times, self.centre * times - low, self.least_reach * times)
            low, high = self.centre * times - reach, self.centre * times + reach
        if low == high:
            low, high = low - (self.centre is not None), high + 1
        colours = "Blues" if self.centre is None else "cividis_r"
        mesh = ax.pcolormesh(grid, cmap=colours, vmin=low, vmax=high, edgecolors="white", linewidth=0.5)
        ax.set_ylim(len(self.rows), 0)
        self._name_cells(ax)
        self._write_figures(ax, low, high)
        bar = ax.figure.colorbar(mesh, ax=ax, location="bottom", aspect=35, pad=0.03, fraction=0.2)
        bar.ax.set_xlabel(style.axis_title(self.label, self.unit), **style.AXIS_LABEL)
        style.frame(bar.ax, "x")
        bar.ax.grid(False)

    def _name_cells(self, ax: "Axes") -> None:
        lines = max(map(style.line_count, self._column_names))
        need = lines * style.LINE + 0.04 if self._upright else style.widest(self._column_names) + 0.08
        for axis, names, step in (
            (ax.xaxis, self._column_names, math.ceil(need / self._cell_width)),
            (ax.yaxis, self._row_names, math.ceil(self._row_need / self._cell_height)),
        ):
            axis.set_ticks([place + 0.5 for place in range(0, len(names), step)], names[::step])
        ax.tick_params(length=0, labelsize=style.FONT, labelcolor=style.INK)
        ax.tick_params(axis="x", labelrotation=90 * self._upright)
        ax.set_xlabel(style.wrapped(self.across, 40, 1), **style.AXIS_LABEL)
        ax.set_ylabel(style.wrapped(self.down, 18, 2), **style.AXIS_LABEL)
        ax.spines[:].set_visible(False)

    def _write_figures(self, ax: "Axes", low: float, high: float) -> None:
        texts = {where: figure(value, self.unit) for where, value in self._known.items()}
        if self.centre == 0:  # whole numbers with their signs, which stand even in a crowded grid
            times = scale(self.unit)
            texts = {where: number(round(value * times), signed=True) for where, value in self._known.items()}
        if style.widest(list(texts.values())) > self._cell_width or self._cell_height < style.LINE:
            return
        for (row, column), text in texts.items():
            depth = (self.values[row, column] * scale(self.unit) - low) / (high - low)
            dark = depth > (0.62 if self.centre is None else 0.48)
            x, y = self.columns.index(column) + 0.5, self.rows.index(row) + 0.5
            colour = "white" if dark else style.INK
            ax.text(x, y, text, ha="center", va="center", fontsize=9, color=colour, in_layout=False)
