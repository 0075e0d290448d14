"""Documents, charts and stories made by hand."""

import pandas as pd

from analyses.statistics.estimate import Estimate
from reports.charts.curves import Curves
from reports.charts.heat_map import HeatMap
from reports.charts.rows import Bars, Dots
from reports.document import (
    Answer,
    Bullets,
    Cell,
    Command,
    Document,
    Folded,
    Heading,
    Paragraph,
    Section,
    Table,
)
from reports.replays import Replay
from reports.writing import write_report
from simulator.story import Face, Spread, Step, Story

AWKWARD = r"<img src=x> & *a* _b_ [c](d) `e` | ~~f~~ $x^2$ \$ {{ 7 * 7 }} &amp; # Ñ 漢字"
UNBROKEN = "Wm" * 45


def about(value, halfwidth=0.01):
    return Estimate(value, value - halfwidth, value + halfwidth)


def story(texts, hand="CAT", ending="Seat 1 wins."):
    def cards(label, letters):
        return Spread(label, tuple(Face(letter, "note") for letter in letters))

    steps = tuple(Step(turn, text, (cards("Zone 1", "CAT"),)) for turn, text in enumerate(texts, 1))
    return Story(7, "Seat 1 begins.", (cards("Seat 1", hand),), steps, ending)


def every_chart(text):
    named = {"title": text, "label": text, "unit": "share", "caption": text}
    series = {f"{text} {k}": {text: about(0.3), "b": about(0.2)} for k in (1, 2)}
    return [
        Bars(**named, series=series, reference=0.25),
        Dots(**named, series=series, negligible=0.05),
        Curves(**named, across=text, series={f"_{text}{k}": {1: about(0.1), 2: about(0.2)} for k in (1, 2)}),
        HeatMap(**named, down=text, across=text, rows=[text], columns=[text], values={(text, text): 0.5}),
    ]


def document_of(text):
    """Every kind of block, with `text` wherever text can go."""
    cards = (Spread(text, (Face(text, text), Face(text, text, fresh=True))),)
    twins = [Story(0, text, cards, (Step(1, text, cards), Step(2, text + end)), text) for end in "ab"]
    blocks = [
        Heading(text),
        Paragraph(text),
        Paragraph(text, "warning"),
        Bullets([text]),
        Command(text),
        Table([text, text], [[text, Cell(text, text, strong=True)]], text),
        Folded(text, [Paragraph(text)]),
        Replay(text, text, twins, [text, text]),
        *every_chart(text),
    ]
    tables = {text: pd.DataFrame({text: [text]})}
    answer = Answer([text, text], None, text, [text], [text], [text])
    return Document(text, answer, [Section(text, blocks)], text, text, text, tables, command=text)


def files_of(document):
    files = {}
    write_report(document, files.__setitem__)
    return files
