"""Charts with a row for each thing compared. They grow downwards, so labels cannot collide."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from analyses.statistics.estimate import Estimate
from reports.charts import Chart, style
from reports.wording import amount, figure, listed, scale, with_span

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_NAME_WIDTH = 24
_DESCRIBED = 16


@dataclass(frozen=True, kw_only=True)
class _RowChart(Chart):
    series: Mapping[str, Mapping[str, Estimate]]  # series -> row -> figure; a lone series may be named ""
    reference: float | None = None  # a dashed line
    reference_name: str = "Fair share"
    key = "Lines show how far luck could have moved each figure."

    @cached_property
    def _names(self) -> dict[str, str]:
        return {row: style.wrapped(row, _NAME_WIDTH) for rows in self.series.values() for row in rows}

    @property
    def _keys(self) -> list[str]:
        """What the legend explains."""
        names = list(self.series) if len(self.series) > 1 else []
        return names + ([self._reference_key] if self._reference_key else [])

    @property
    def _reference_key(self) -> str:
        if self.reference is None or not self.reference_name:
            return ""
        return f"{self.reference_name}: {amount(self.reference, self.unit)}".replace(".0%", "%")

    @property
    def height(self) -> float:
        lines = max(map(style.line_count, self._names.values()), default=1)
        row = max(lines * style.LINE, len(self.series) * 0.2) + (0.14 if len(self._names) < 12 else 0.04)
        axis = 0.35 + style.LINE * style.line_count(style.axis_title(self.label, self.unit, 36))
        return max(len(self._names) * row, 0.6) + axis + style.legend_height(self._keys)

    def describe(self) -> str:
        figures = [
            f"{row}{f', {name}' if len(self.series) > 1 else ''}: {with_span(interval, self.unit)}"
            for name, rows in self.series.items()
            for row, interval in rows.items()
        ]
        return f"{self.label}. {listed(figures, most=_DESCRIBED)}."

    @property
    def _thickness(self) -> float:
        return (0.8 if len(self._names) < 12 else 0.9) / len(self.series)

    def _marks(self, place: int, rows: Mapping[str, Estimate]) -> dict[float, Estimate]:
        """The figures of one series, by their height."""
        shift = (place - (len(self.series) - 1) / 2) * self._thickness
        return {
            height + shift: rows[row]
            for height, row in enumerate(self._names)
            if row in rows and math.isfinite(rows[row].value)
        }

    def _whiskers(self, ax: "Axes", marks: Mapping[float, Estimate], **looks: Any) -> None:
        times = scale(self.unit)
        bounded = {height: mark for height, mark in marks.items() if mark.bounded}
        lows = [mark.low * times for mark in bounded.values()]
        highs = [mark.high * times for mark in bounded.values()]
        ax.hlines(list(bounded), lows, highs, **looks)

    def _finish(self, ax: "Axes", handles: list[Any], signed: bool) -> None:
        """The names on the left and the figures in a column on the right, clear of every line."""
        style.frame(ax, "x")
        ax.set_yticks(range(len(self._names)), list(self._names.values()))
        ax.set_ylim(max(len(self._names), 1) - 0.5, -0.5)
        ax.set_xlabel(style.axis_title(self.label, self.unit, 36), **style.AXIS_LABEL)
        for place, rows in enumerate(self.series.values()):
            for height, mark in self._marks(place, rows).items():
                text = figure(mark.value, self.unit, signed)
                where: dict[str, Any] = {"transform": ax.get_yaxis_transform(), "va": "center"}
                ax.text(1.02, height, text, fontsize=style.FONT, color=style.INK, **where)
        style.legend(ax, handles, self._keys)

    def _reference_line(self, ax: "Axes") -> list[Any]:
        if self.reference is None:
            return []
        line = ax.axvline(self.reference * scale(self.unit), color=style.INK, linewidth=1.1, linestyle="--")
        return [line] if self._reference_key else []


@dataclass(frozen=True, kw_only=True)
class Bars(_RowChart):
    """Amounts from zero, each with its interval."""

    def draw(self, ax: "Axes") -> None:
        handles: list[Any] = []
        for place, rows in enumerate(self.series.values()):
            marks = self._marks(place, rows)
            lengths = [mark.value * scale(self.unit) for mark in marks.values()]
            handles.append(ax.barh(list(marks), lengths, self._thickness * 0.88, color=style.colour(place)))
            self._whiskers(ax, marks, color=style.INK, linewidth=1.2)
        handles = handles if len(handles) > 1 else []
        self._finish(ax, handles + self._reference_line(ax), signed=False)
        if all(mark.value >= 0 for rows in self.series.values() for mark in rows.values()):
            ax.set_xlim(left=0)


@dataclass(frozen=True, kw_only=True)
class Dots(_RowChart):
    """Effects on either side of zero, each with its interval. For plain amounts, give another `reference`."""

    reference: float | None = 0.0
    reference_name: str = ""
    negligible: float = 0.0  # changes smaller than this are shaded

    @property
    def _keys(self) -> list[str]:
        return super()._keys + (["Too small to notice"] if self.negligible else [])

    def draw(self, ax: "Axes") -> None:
        handles: list[Any] = []
        for place, rows in enumerate(self.series.values()):
            marks, colour = self._marks(place, rows), style.colour(place)
            self._whiskers(ax, marks, color=colour, linewidth=2)
            values = [mark.value * scale(self.unit) for mark in marks.values()]
            handles += ax.plot(values, list(marks), style.marker(place), color=colour, markersize=6)
        handles = (handles if len(handles) > 1 else []) + self._reference_line(ax)
        if self.negligible:
            edge = self.negligible * scale(self.unit)
            handles.append(ax.axvspan(-edge, edge, color=style.BAND, zorder=0))
        ax.use_sticky_edges = False
        self._finish(ax, handles, signed=self.reference == 0)
