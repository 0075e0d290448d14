"""TOML files as people save them: config files, and bots' weights."""

import codecs
import re
import tomllib
from typing import Any

from simulator.errors import BadInput

_SHOWN_CHARACTERS = 80


def toml_text(data: bytes) -> str:
    """Whatever Notepad and PowerShell save, with any line ends."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        text = data.decode("utf-32", errors="replace")
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def parse_toml(data: bytes) -> dict[str, Any]:
    """A refusal quotes the line at fault. The caller adds the file's name."""
    text = toml_text(data)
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
