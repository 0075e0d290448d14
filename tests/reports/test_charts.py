import math
from itertools import combinations

import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text

from analyses.statistics.estimate import Estimate
from reports.charts.curves import Curves
from reports.charts.heat_map import HeatMap
from reports.charts.rendering import figure_of
from reports.charts.rows import Bars, Dots
from tests.reports.samples import UNBROKEN, about, every_chart

LONG = "picture-bonus+matching-bonus+deal-size=12/19/19+min-word-length=4+add-where=anywhere"
NAMED = {
    "title": f"{LONG} makes games shorter and the turn order fairer",
    "label": "Games won",
    "unit": "share",
}


def names(count, stem):
    return [f"{k}{stem}" for k in range(count)]


def rows(kind, count, series, stem):
    figures = {
        name: {row: about(k / count) for k, row in enumerate(names(count, stem))}
        for name in names(series, stem)
    }
    return kind(**NAMED, series=figures, reference=0.25)


def curves(points, series, stem):
    figures = {name: {x * 100: about(x / points) for x in range(points)} for name in names(series, stem)}
    return Curves(**NAMED, across=f"deal{stem}", series=figures, reference=0.25)


def heat_map(down, across, stem):
    values = {(row, column): -0.123 for row in names(down, stem) for column in names(across, stem)}
    sides = {"rows": names(down, stem), "columns": names(across, stem)}
    return HeatMap(**NAMED, down=f"a{stem}", across=f"b{stem}", **sides, values=values)


def text_boxes(figure, monkeypatch):
    """Of the texts that are really drawn: an axis also keeps labels for ticks beyond its ends."""
    boxes, draw = {}, Text.draw

    def noting(text, renderer):
        if text.get_visible() and text.get_text():
            boxes[text] = text.get_window_extent(renderer).padded(-0.5)
        draw(text, renderer)

    monkeypatch.setattr(Text, "draw", noting)
    figure.draw_without_rendering()
    return boxes


CROWDS = {
    "2 players": rows(Bars, 2, 1, ""),
    "8 players, 2 long arms": rows(Bars, 8, 2, LONG),
    "100 arms": rows(Dots, 100, 1, ""),
    "30 long arms": rows(Dots, 30, 1, LONG),
    "wide letters": rows(Dots, 3, 4, UNBROKEN),
    "2 points": curves(2, 1, ""),
    "100 points, 8 long curves": curves(100, 8, LONG),
    "2 by 2": heat_map(2, 2, ""),
    "15 by 7": heat_map(15, 7, ""),
    "100 by 2": heat_map(100, 2, ""),
    "2 by 100": heat_map(2, 100, ""),
    "10 by 10, long": heat_map(10, 10, LONG),
    "1 by 3, wide": heat_map(1, 3, UNBROKEN),
    **{f"long {type(chart).__name__}": chart for chart in every_chart(f"{LONG} {LONG}")},
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("chart", CROWDS.values(), ids=CROWDS)
def test_no_label_overlaps_another_or_leaves_the_figure(chart, monkeypatch):
    figure = figure_of(chart)
    boxes = text_boxes(figure, monkeypatch)
    assert len(boxes) > 5
    assert [(a, b) for a, b in combinations(boxes, 2) if boxes[a].overlaps(boxes[b])] == []
    outside = [text for text, box in boxes.items() if figure.bbox.count_contains(box.corners()) < 4]
    assert outside == []


def test_bars_draw_on_any_axes_with_their_figures_unit_and_fair_share():
    ax = Figure().subplots(1, 2)[0]
    Bars(**NAMED, series={"": {"First": about(0.35), "Second": about(0.15)}}, reference=0.25).draw(ax)
    assert [bar.get_width() for bar in ax.patches] == pytest.approx([35, 15])
    assert ax.lines[0].get_xdata()[0] == 25
    assert ax.get_xlabel() == "Games won (%)"
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["Fair share: 25%"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("figure", [Estimate(0.5, -math.inf, math.inf), about(math.nan), about(0, 0)])
def test_open_missing_and_exact_figures_can_be_drawn(figure):
    for chart in (
        Bars(**NAMED, series={"": {"a": figure}}),
        Dots(**NAMED, series={"": {"a": figure}}),
        Curves(**NAMED, across="x", series={"": {1: figure, 2: figure}}),
        HeatMap(**NAMED, down="y", across="x", rows=["a"], columns=["b"], values={("a", "b"): figure.value}),
    ):
        figure_of(chart).draw_without_rendering()
        assert "nan" not in chart.alt
        assert "inf" not in chart.alt
