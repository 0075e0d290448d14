"""Bytes to text."""

import re

from simulator.errors import BadInput
from simulator.sheets.text import some
from simulator.shell import quote
from simulator.sources import Source

_BEYOND_ASCII = re.compile("[^\x00-\x7f]")
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-32")


def encoding_cure(file: str, example: str = "cp1251") -> str:
    return f"save it as CSV UTF-8, or name its encoding, as in --encoding {quote([f'{file}={example}'])}."


def decode(source: Source) -> tuple[str, tuple[str, ...], str]:
    """The text. For an old code page, a note of the letters that came out, and its name if it was guessed."""
    encoding, cure = source.encoding or _guess(source.data), encoding_cure(source.name)
    if not encoding:
        raise BadInput(f"{source.name} does not look like text or a workbook. If it is text, {cure}")
    try:
        text = source.data.decode(encoding).lstrip("\ufeff")
    except UnicodeError as error:
        line = source.data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise BadInput(f"{source.name}, row {line}: this is not {encoding} text. Mend it, {cure}") from None
    beyond = () if encoding.lower() in _UNICODE else _BEYOND_ASCII.findall(text)
    if not (letters := sorted(filter(str.isprintable, set(beyond)))):
        return text, (), ""
    gives = f"{source.name} was read as {encoding}, which gives {some(letters, most=12)}."
    return text, (f"{gives} If that is wrong, {cure}",), "" if source.encoding else encoding


def _guess(data: bytes) -> str | None:
    import chardet  # slow to import

    # The rarer code pages would win many guesses from a deck's few letters, wrongly.
    era = chardet.EncodingEra.MODERN_WEB
    return chardet.detect(data, encoding_era=era, max_bytes=len(data) + 1, prefer_superset=True)["encoding"]
