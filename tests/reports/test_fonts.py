from io import BytesIO

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib import font_manager
from PIL import Image

from reports.charts.fonts import OWN_FONT, fonts_for
from reports.charts.lengths import Lengths
from reports.charts.rendering import render
from reports.document import Answer, Document
from reports.writing import write_report

CHART = Lengths(title="猫とé", label="Turns", unit="turns", series={"": {3: 1, 4: 2}})


@pytest.fixture
def only_the_own_font(monkeypatch):
    kept = [font for font in font_manager.fontManager.ttflist if font.name.startswith((OWN_FONT, "Last"))]
    monkeypatch.setattr(font_manager.fontManager, "ttflist", kept)


def font_of_black_squares(path, letters):
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    for corner in ((0, 900), (900, 900), (900, 0)):
        pen.lineTo(corner)
    pen.closePath()
    font, glyphs = FontBuilder(1000), {".notdef": TTGlyphPen(None).glyph(), "square": pen.glyph()}
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap(dict.fromkeys(map(ord, letters), "square"))
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 0)))
    font.setupHorizontalHeader(ascent=900, descent=-100)
    font.setupNameTable({"familyName": "Squares", "styleName": "Regular", "psName": "Squares"})
    font.setupOS2()
    font.setupPost()
    font.save(path)
    return path


def ink_of_the_title():
    image = Image.open(BytesIO(render(CHART, ["png"])["png"])).convert("L")
    return sum(image.crop((0, 0, 120, 40)).histogram()[:100])


def test_letters_are_drawn_if_any_font_has_them(only_the_own_font, tmp_path):
    boxes = ink_of_the_title()
    font_manager.fontManager.addfont(font_of_black_squares(tmp_path / "squares.ttf", "猫と"))
    assert fonts_for(CHART) == (["Squares"], "")
    assert ink_of_the_title() > 1.5 * boxes


def test_letters_that_no_font_has_are_named(only_the_own_font, quick_charts, caplog):
    files = {}
    write_report(Document("Cats", Answer(["Yes."]), [], charts=[CHART]), files.__setitem__)
    for said in (caplog.text, files["report.md"].decode()):
        assert "No font on this computer has と and 猫" in said
