"""Text as people type it, made fit to compare and to show."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffe\uffff]")
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f]")
# Ligatures come from text pasted out of a PDF. Greek has one sigma card for both its shapes.
_SAME_LETTERS = str.maketrans(
    {c: unicodedata.normalize("NFKC", c) for c in "ﬀﬁﬂﬃﬄａｂｃｄｅｆｇｈｉｊｋｌｍｎｏｐｑｒｓｔｕｖｗｘｙｚ"}
    | {"ς": "σ"}
)
_STRESS_MARK = re.compile("(?<=[аеиоуыэюяіїє])\u0301")  # in learners' Russian and Ukrainian
_NUMBER = re.compile(r"[-+]?\d{1,30}([.,]\d+)?")
TOTAL = (
    r"((grand|sub|deck|card|cards) ?)?(totals?|totaal|totale|totalt|sum|summe|summa|suma|somme"
    r"|gesamt|insgesamt|razem|celkem|yhteensä|összesen|toplam|σύνολο|итого|всего|разом)"
)


def tidy(text: str) -> str:
    """Without stray spaces, control characters or invisible marks, and with accents composed."""
    if text.isascii() and text.isalnum():
        return text
    visible = _CONTROLS.sub(" ", _INVISIBLE.sub("", text))
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def lowercase(text: str, turkish: bool = False) -> str:
    """Unlike `casefold` this keeps ß, and unlike `lower` it makes İ one letter."""
    if turkish:
        text = text.replace("I", "ı")
    if text.isascii():
        return text.lower()
    lower = text.replace("İ", "i").lower().translate(_SAME_LETTERS)
    return unicodedata.normalize("NFC", _STRESS_MARK.sub("", lower))


def is_turkish(texts: Iterable[str]) -> bool:
    """Whether I is the capital of ı here. One İstanbul in an English list is not enough."""
    text = "".join(texts)
    return 5 * (text.count("İ") + text.count("ı")) > text.count("I") + text.count("i")


def is_letters(text: str) -> bool:
    """True of letters in any script, with the marks that some write on them and the dot of Catalan's l·l."""
    if text.isalpha():
        return True
    return text[:1].isalpha() and all(
        unicodedata.category(c)[0] in "LM" for c in re.sub("(?i)l·l", "l", text)
    )


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))


def says_total(text: str) -> bool:
    return bool(re.match(rf"{TOTAL}\b", heading_key(text)))


def heading_key(text: str) -> str:
    """A heading as it is looked up: 'No. of Cards (draft)' is 'no of cards'."""
    bare = re.sub(r"\([^()]*\)", " ", lowercase(text)) if not text.startswith("(") else lowercase(text)
    return " ".join(re.findall(r"[^\W_]+", bare.replace("#", " number ").replace("%", " percent ")))


def quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= 40 else f'"{text[:37]}..."'


def counted(number: int, noun: str) -> str:
    """1 game, 10,000 games"""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[object], joiner: str = "and", most: int | None = None) -> str:
    """a, b and c. Past `most` items, the rest are counted."""
    names = list(map(str, items))
    if most is not None and len(names) > most + 1:
        names = [*names[:most], f"{len(names) - most} more"]
    return f"{', '.join(names[:-1])} {joiner} {names[-1]}" if len(names) > 1 else "".join(names)


def some(items: Sequence[str], total: int = 0, most: int = 8) -> str:
    """A list for a sentence, cut short aloud. Give `total` if `items` are only the first few."""
    shown, more = list(items[:most]), max(total, len(items)) - len(items[:most])
    if more:
        shown.append(f"{more:,} more")
    return listed(shown)
