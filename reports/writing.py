"""Saves a Document in each of its forms."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import replace
from urllib.parse import quote

from reports.charts import Chart
from reports.charts.drawing import draw
from reports.document import Block, Document, Folded
from reports.forms.pages import load_templates, to_html, to_markdown
from reports.forms.spreadsheet import Write, write_tables
from reports.text import unique_slugs
from reports.wording import listed

log = logging.getLogger("fairdeal")

_FORGET_FONTS = "delete the fontlist file in matplotlib's cache folder"


def write_report(document: Document, write: Write) -> None:
    """Writes report.html, report.md, PNG and SVG files in charts/, and tables/*.csv."""
    named = charts_of(document)
    paths = {id(chart): f"charts/{name}" for name, chart in named.items()}
    images = draw(named.values(), load_templates)
    for key, path in paths.items():
        write(f"{path}.png", images[key].png)
        write(f"{path}.svg", images[key].svg)
    with_pngs = document
    if missing := sorted({letter for drawn in images.values() for letter in drawn.missing_letters}):
        warning = (
            f"No font on this computer has {listed(missing, most=8)}, so the PNG charts show boxes for "
            "those letters. report.html and the SVG charts use the fonts of whoever reads them."
        )
        log.warning(f"{warning} To mend that, install a font such as Noto Sans CJK, and {_FORGET_FONTS}.")
        with_pngs = replace(document, caveat=f"{warning} {document.caveat}")
    markdown = to_markdown(with_pngs, lambda chart: quote(f"{paths[id(chart)]}.png"))
    write("report.md", markdown.encode())
    write_tables(document.tables, write)
    write("report.html", to_html(document, lambda chart: images[id(chart)].svg).encode())


def charts_of(document: Document) -> dict[str, Chart]:
    """By the names of their files, the open ones first."""
    drawn = [*document.charts, *_charts(block for section in document.sections for block in section.blocks)]
    return dict(zip(unique_slugs([chart.name or chart.label for chart in drawn]), drawn, strict=True))


def _charts(blocks: Iterable[Block]) -> Iterator[Chart]:
    for block in blocks:
        if isinstance(block, Chart):
            yield block
        elif isinstance(block, Folded):
            yield from _charts(block.blocks)
