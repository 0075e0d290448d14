"""Named things, by two figures."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from typing import TYPE_CHECKING, Any

from analyses.statistics.estimate import Estimate
from reports.charts import Chart, style
from reports.wording import amount, listed, scale

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_NAMED = 24
_PLOT = (style.WIDTH - 1.0, 3.0)  # inches, about


@dataclass(frozen=True, kw_only=True)
class Points(Chart):
    """Names are set in the order given, each where it covers nothing, so the weightiest should come first."""

    across: str  # a share
    series: Mapping[str, Mapping[str, tuple[float, Estimate]]]  # series -> name -> across, and up
    key = "Lines show how far luck could have moved each figure."

    @property
    def _points(self) -> dict[str, tuple[float, Estimate]]:
        return {name: point for points in self.series.values() for name, point in points.items()}

    @property
    def height(self) -> float:
        return _PLOT[1] + 0.6 + style.legend_height([name for name in self.series if self.series[name]])

    def describe(self) -> str:
        told = (f"{name}: {x:.0%}, {amount(y.value, self.unit)}" for name, (x, y) in self._points.items())
        return f"{self.across}, and {self.label}. {listed(told, most=_NAMED)}."

    def draw(self, ax: "Axes") -> None:
        times, handles = scale(self.unit), {}
        for at, (series, points) in enumerate(self.series.items()):
            colour, shape = [(5, "^"), (1, "v"), (0, "o"), (7, "s")][at % 4]
            looks: dict[str, Any] = {"color": style.colour(colour), "marker": shape, "zorder": 9 - at}
            for x, y in points.values():
                ax.plot([100 * x] * 2, [y.low * times, y.high * times], color=looks["color"], alpha=0.35)
                (handles[series],) = ax.plot(100 * x, y.value * times, linestyle="", markersize=7, **looks)
        ax.axhline(0, color=style.INK, linewidth=0.8)
        ax.set_xlim(-4, 104)
        ax.margins(y=0.08)
        style.frame(ax, "y")
        ax.set_xlabel(style.axis_title(self.across, "share"), **style.AXIS_LABEL)
        ax.set_ylabel(style.axis_title(self.label, self.unit, 30), **style.AXIS_LABEL)
        style.legend(ax, list(handles.values()), list(handles))
        self._name(ax, {name: (100 * x, y.value * times) for name, (x, y) in self._points.items()})

    def _name(self, ax: "Axes", points: Mapping[str, tuple[float, float]]) -> None:
        (left, right), (low, high) = ax.get_xlim(), ax.get_ylim()
        inches = {
            name: ((x - left) / (right - left) * _PLOT[0], (y - low) / (high - low) * _PLOT[1])
            for name, (x, y) in points.items()
        }
        boxes = [(x - 0.04, y, 0.08) for x, y in inches.values()]  # left, middle and width
        for name, (x, y) in list(inches.items())[:_NAMED]:
            width = style.widest([text := style.wrapped(name, 18, 1)]) * 0.9
            for up, side in product(sorted((0.07 * step for step in range(-10, 11)), key=abs), (1, -1)):
                gap = 0.25 + abs(up) if up else 0.09
                start = x + gap if side > 0 else x - gap - width
                if 0 < start < _PLOT[0] - width and not any(
                    abs(y + up - middle) < 0.13 and -wide < other - start < width
                    for other, middle, wide in boxes
                ):
                    boxes.append((start, y + up, width))
                    line = {
                        "arrowstyle": "-",
                        "color": style.MUTED,
                        "linewidth": 0.5,
                        "shrinkB": 0,
                        "relpos": (side < 0, 0.5),
                    }
                    ax.annotate(
                        text,
                        points[name],
                        (72 * side * gap, 72 * up),
                        textcoords="offset points",
                        ha="left" if side > 0 else "right",
                        va="center",
                        fontsize=9,
                        color=style.INK,
                        arrowprops=line if up else None,
                    )
                    break
