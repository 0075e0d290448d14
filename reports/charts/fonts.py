"""Fonts for the letters that the charts' own font lacks, such as Chinese and Japanese ones."""

from functools import cache

from matplotlib import font_manager

from reports.charts import Chart

OWN_FONT = "DejaVu Sans"  # comes with matplotlib


def fonts_for(chart: Chart) -> tuple[list[str], str]:
    """The installed families that supply its other letters, and the letters that none has."""
    own = _letters_of(font_manager.findfont(OWN_FONT))
    missing = {ord(letter) for letter in repr(chart) if not letter.isascii()} - own
    families = []
    for font in sorted(font_manager.fontManager.ttflist, key=_preference):
        if not missing:
            break
        # A "last resort" font has a box for every letter.
        if "lastresort" in font.name.lower().replace(" ", "") or font.name in families:
            continue
        if supplied := missing & _letters_of(font.fname):
            families.append(font.name)
            missing -= supplied
    return families, "".join(map(chr, sorted(missing)))


def _preference(font: font_manager.FontEntry) -> tuple[bool, bool, str]:
    return "Serif" in font.name or "Mono" in font.name, font.style != "normal", font.name


@cache
def _letters_of(path: str) -> frozenset[int]:
    try:
        return frozenset(font_manager.get_font(path).get_charmap())
    except (OSError, RuntimeError):  # matplotlib's list of fonts outlives the fonts
        return frozenset()
