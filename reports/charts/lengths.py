"""How long games run."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate
from typing import TYPE_CHECKING

from reports.charts import Chart, style

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_BINS = 45
_SHOWN = 0.995  # a handful of very long games would squeeze all the others into a corner


def _quantile(counts: Mapping[int, int], level: float) -> int:
    values, wanted = sorted(counts), level * sum(counts.values())
    totals = accumulate(counts[value] for value in values)
    return next(value for value, total in zip(values, totals, strict=True) if total >= wanted)


@dataclass(frozen=True, kw_only=True)
class Lengths(Chart):
    """A histogram for each series."""

    series: Mapping[str, Mapping[int, int]]  # series -> length -> games

    @property
    def _keys(self) -> list[str]:
        return list(self.series) if len(self.series) > 1 else []

    @property
    def height(self) -> float:
        return 2.5 + style.legend_height(self._keys)

    def describe(self) -> str:
        return " ".join(
            f"{name or self.label}: half of the games end within {_quantile(counts, 0.5)} {self.unit}, "
            f"and the longest took {max(counts)}."
            for name, counts in self.series.items()
        )

    def draw(self, ax: "Axes") -> None:
        low = min(min(counts) for counts in self.series.values())
        high = max(_quantile(counts, _SHOWN) for counts in self.series.values())
        width = (high - low) // _MOST_BINS + 1
        bins = (high - low) // width + 1
        edges = [low - 0.5 + place * width for place in range(bins + 1)]
        handles, cut = [], False
        for place, counts in enumerate(self.series.values()):
            shares, games = [0.0] * (bins + 1), sum(counts.values())
            for value, count in counts.items():
                shares[min((value - low) // width, bins)] += 100 * count / games
            cut |= shares.pop() > 0
            colour, line = style.colour(place), "--" if place else "-"
            ax.stairs(shares, edges, fill=True, color=colour, alpha=0.2, linewidth=0)
            handles.append(ax.stairs(shares, edges, color=colour, linewidth=1.6, linestyle=line))
        style.frame(ax, "y")
        ax.set_xlim(max(edges[0] - 2 * width, 0), edges[-1] + 2 * width)
        ax.locator_params(axis="x", nbins=7, integer=True)
        across = style.axis_title(self.label, self.unit)
        if cut:
            across += f"; a few ran on, up to {max(max(counts) for counts in self.series.values()):,}"
        ax.set_xlabel(across, **style.AXIS_LABEL)
        ax.set_ylabel("Games (%)", **style.AXIS_LABEL)
        style.legend(ax, handles, self._keys)
