"""A chart as a figure, and as the bytes of a PNG or SVG file: the same bytes every time."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from typing import Literal

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from PIL import Image

from reports.charts import Chart, style
from reports.charts.fonts import OWN_FONT, fonts_for

ImageKind = Literal["png", "svg"]

_SETTINGS = {
    "svg.hashsalt": "fairdeal",  # else the ids in the file are random
    "svg.fonttype": "none",  # real text, so the viewer's fonts supply any letters that ours lacks
    "font.sans-serif": [OWN_FONT, "Helvetica Neue", "Arial"],
}
_PNG_DPI, _PNG_COLOURS = 140, 128


@contextmanager
def _own_settings(chart: Chart) -> Iterator[None]:
    """Sets aside the user's matplotlib settings, and puts them back afterwards."""
    fonts = {"font.family": ["sans-serif", *fonts_for(chart)[0]]}
    with matplotlib.style.context(["default", _SETTINGS, fonts]), warnings.catch_warnings():
        # Whoever saves the chart names those letters, once.
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not support")
        yield


def figure_of(chart: Chart) -> Figure:
    """The chart under its title, laid out."""
    title = style.wrapped(chart.title, 52, 5)
    with _own_settings(chart):
        height = chart.height + 0.15 + 0.21 * style.line_count(title)
        layout = ConstrainedLayoutEngine(h_pad=0.07, w_pad=0.05)
        figure = Figure((style.WIDTH, height), dpi=_PNG_DPI, layout=layout)
        FigureCanvasAgg(figure)
        figure.suptitle(title, x=0.01, ha="left", fontsize=11.5, fontweight="bold", color=style.INK)
        chart.draw(figure.add_subplot())
        layout.execute(figure)
        figure.set_layout_engine(None)  # laying out is most of the cost, so each kind of file shares it
    return figure


def draw_on(chart: Chart, ax: Axes | None) -> Axes:
    """On a caller's axes or a new pyplot figure, under the caller's own settings."""
    if ax is None:
        from matplotlib import pyplot  # only here, since it keeps its figures and picks a back end

        ax = pyplot.figure(figsize=(style.WIDTH + 1, chart.height + 0.7), layout="constrained").add_subplot()
    with matplotlib.rc_context({"font.family": [*matplotlib.rcParams["font.family"], *fonts_for(chart)[0]]}):
        ax.set_title(style.wrapped(chart.title, 52, 5), loc="left", fontweight="bold", color=style.INK)
        chart.draw(ax)
    return ax


def render(chart: Chart, kinds: Sequence[ImageKind]) -> dict[ImageKind, bytes]:
    figure = figure_of(chart)
    with _own_settings(chart):
        return {kind: _png(figure) if kind == "png" else _svg(figure) for kind in kinds}


def _svg(figure: Figure) -> bytes:
    file = BytesIO()
    figure.savefig(file, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    return file.getvalue()


def _png(figure: Figure) -> bytes:
    """With a palette, which makes the file a third of the size."""
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    image = Image.frombytes("RGBA", canvas.get_width_height(), bytes(canvas.buffer_rgba())).convert("RGB")
    file = BytesIO()
    image.quantize(_PNG_COLOURS, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(file, "PNG")
    return file.getvalue()
