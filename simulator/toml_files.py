"""TOML files as people save them: config files, and bots' weights."""

import re
import tomllib
from functools import lru_cache
from typing import Any

from simulator.errors import BadInput

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252")
_SHOWN_CHARACTERS = 80
_MOST_BYTES = 2**20
_DEEPEST = 16
# The parser takes memory by the square of a key's parts.
_LONG_KEY = re.compile(
    rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{_DEEPEST}}}""", re.ASCII
)
_TOO_DEEP = f"nests more than {_DEEPEST} levels deep, which no setting does. Write name = value."


@lru_cache(maxsize=64)  # a study reads each bot's file many times
def toml_text(data: bytes) -> str:
    """Whatever Notepad and PowerShell save, with any line ends."""
    import chardet  # slow to import

    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=_MOST_BYTES)["encoding"]
    text = data.decode(encoding or "utf-8", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def parse_toml(data: bytes, utf8: bool = False) -> dict[str, Any]:
    """A refusal quotes the line at fault. The caller adds the file's name. A guess is slow, so say `utf8`."""
    if len(data) > _MOST_BYTES:
        raise BadInput("This is over 1 MB, which no settings need. Check that it is the right file.")
    text = data.decode(errors="replace") if utf8 else toml_text(data)
    if long_key := _LONG_KEY.search(text):
        number = text.count("\n", 0, long_key.start()) + 1
        raise BadInput(f"The key on line {number} {_TOO_DEEP}")
    settings = _parsed(text)
    if not is_shallow(settings):
        raise BadInput(f"A value {_TOO_DEEP}")
    return settings


def is_shallow(value: Any, levels: int = _DEEPEST) -> bool:
    if not isinstance(value, dict | list):
        return True
    items = value.values() if isinstance(value, dict) else value
    return levels > 0 and all(is_shallow(item, levels - 1) for item in items)


def _parsed(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        found = re.fullmatch(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", str(error))
        if not found or "\0" in text:
            raise BadInput("This is not TOML. Save it as plain text, with a name = value a line.") from None
        lines = text.split("\n") if found[2] else text.rstrip().split("\n")
        number = int(found[2] or len(lines))
        line = lines[number - 1].strip()
        problem = f"Line {number} is not valid TOML ({found[1]}): {line[:_SHOWN_CHARACTERS]}"
        raise BadInput(f"{problem}\n{_cure(line, found[1])}") from None


def _cure(line: str, problem: str) -> str:
    if re.search("overwrite|twice|duplicate", problem, re.IGNORECASE):
        return 'Give each name once. Several values go in a list: name = ["a", "b"].'
    if "\\" in line:
        return "Put a Windows path in single quotes: 'C:\\like\\this'."
    if re.search(r"=\s*-?\d+,\d", line):
        return "Write numbers without commas: 10000, or 0.5."
    if "\xa0" in line:
        return "It holds a no-break space, as text copied from a page can. Type its spaces again."
    return 'Write name = value, with text in straight quotes ("like this") and switches as true or false.'
