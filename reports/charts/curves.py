"""A figure against a setting."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from analyses.statistics.estimate import Estimate
from reports.charts import Chart, style
from reports.wording import amount, figure, scale

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MARKED_POINTS = 25


@dataclass(frozen=True, kw_only=True)
class Curves(Chart):
    """A line for each series, in the band of its interval. Past eight series the colours repeat."""

    across: str  # the name of the setting
    series: Mapping[str, Mapping[float, Estimate]]  # series -> setting -> figure
    reference: float | None = None
    reference_name: str = "Fair share"
    key = "Bands show how far luck could have moved each figure."

    @property
    def _keys(self) -> list[str]:
        names = list(self.series) if len(self.series) > 1 else []
        return names + ([] if self.reference is None else [self.reference_name])

    @property
    def height(self) -> float:
        return 2.9 + style.legend_height(self._keys)

    def describe(self) -> str:
        def course(name: str, points: Mapping[float, Estimate]) -> str:
            first, last = min(points), max(points)
            return (
                f"{name or self.label}: {amount(points[first].value, self.unit)} at {first:g}, "
                f"{figure(points[last].value, self.unit)} at {last:g}."
            )

        courses = [course(name, points) for name, points in self.series.items() if points]
        return " ".join([f"{self.label} against {self.across}.", *courses])

    def draw(self, ax: "Axes") -> None:
        handles = [self._curve(ax, place, points) for place, points in enumerate(self.series.values())]
        handles = handles if len(handles) > 1 else []
        if self.reference is not None:
            level = self.reference * scale(self.unit)
            handles.append(ax.axhline(level, color=style.INK, linewidth=1.1, linestyle="--"))
        style.frame(ax, "y")
        settings = sorted({setting for points in self.series.values() for setting in points})
        ax.locator_params(axis="x", nbins=7, integer=all(float(each).is_integer() for each in settings))
        ax.xaxis.set_major_formatter(lambda value, _: style.tick(value))
        # An axis cut short would make a small change look large.
        if not any(point.value < 0 for points in self.series.values() for point in points.values()):
            ax.set_ylim(0, ax.get_ylim()[1] * 1.05)
        ax.set_xlabel(style.wrapped(self.across, 50, 2), **style.AXIS_LABEL)
        ax.set_ylabel(style.axis_title(self.label, self.unit, 26), **style.AXIS_LABEL)
        style.legend(ax, handles, self._keys)

    def _curve(self, ax: "Axes", place: int, points: Mapping[float, Estimate]) -> Any:
        settings = sorted(setting for setting in points if math.isfinite(points[setting].value))
        values, lows, highs = (
            [getattr(points[setting], part) * scale(self.unit) for setting in settings]
            for part in ("value", "low", "high")
        )
        colour = style.colour(place)
        ax.fill_between(settings, lows, highs, color=colour, alpha=0.18, linewidth=0)
        every = math.ceil(max(len(settings), 1) / _MARKED_POINTS)
        looks: dict[str, Any] = {"color": colour, "linewidth": 1.8, "markersize": 4, "markevery": every}
        return ax.plot(settings, values, marker=style.marker(place), **looks)[0]
