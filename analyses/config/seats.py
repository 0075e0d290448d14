"""Who plays, as --bots names them: BOT[@VOCABULARY], once or for each seat."""

import re
from pathlib import Path
from typing import Any

from analyses.config import values
from analyses.config.commas import split_at_commas
from analyses.config.files import Files, locate
from analyses.experiment import Seat
from simulator.errors import BadInput, unknown
from simulator.sources import Source
from simulator.wordplay.words.vocabularies import VOCABULARIES
from strategies.registry import class_bot, find_bot, python_bot
from strategies.tables import TABLE_NAMES

# Paths may hold @ and colons, so a bot's file is told by how it ends.
_FROM_FILE = re.compile(
    r"(?:(?P<toml>.+?\.toml)|(?P<py>.+?\.(?:py|pickle)):(?P<target>[\w.]+))(?:@(?P<known>.*))?", re.I
)


def read_seats(game_name: str, given: Any, files: Files, base: Path) -> tuple[Seat, ...]:
    """From one string with commas, or a list of strings, classes and (bot, vocabulary) pairs."""
    listed = split_at_commas(given, base) if isinstance(given, str) else values.items(given)
    if not listed:
        raise BadInput("bots is empty. Name one bot, or one for each seat.")
    return tuple(_seat(game_name, item, files, base) for item in listed)


def vocabulary_name(value: Any) -> str:
    name = values.text("vocabulary", value)
    if name.lower() in VOCABULARIES:
        return name.lower()
    if _looks_like_path(name):
        raise BadInput(
            f"vocabulary takes a name ({', '.join(VOCABULARIES)}). For a file, use --words {name}."
        )
    raise unknown("vocabulary", name, VOCABULARIES)


def _seat(game_name: str, item: Any, files: Files, base: Path) -> Seat:
    if isinstance(item, tuple) and len(item) == 2:
        return Seat(_seat(game_name, item[0], files, base).bot, _known(item[1], files, base))
    if isinstance(item, type) or hasattr(item, "choose"):
        return Seat(class_bot(item))
    typed = values.text("bots", item)
    found = _FROM_FILE.fullmatch(typed)
    if found and found["toml"]:
        bot, known = find_bot(game_name, files.read("bot file", found["toml"], base)), found["known"]
    elif found:
        bot, known = python_bot(files.read("bot file", found["py"], base), found["target"]), found["known"]
    else:
        name, at, after = typed.partition("@")
        bot, known = find_bot(game_name, _bot_name(name.strip(), typed)), after if at else None
    return Seat(bot, None if known is None else _known(known, files, base))


def _bot_name(name: str, typed: str) -> str:
    if not name:
        raise BadInput("A seat in bots has no bot. Write BOT[@VOCABULARY] for each, with commas between.")
    if re.search(r"\.py:?(@|$)", typed, re.I):
        raise BadInput(f"The bot {typed} names no class. Write FILE.py:Class.")
    if name in TABLE_NAMES:
        raise BadInput(f"'{name}' is a table of players, not a bot. Write --table {name}.")
    return name


def _known(value: Any, files: Files, base: Path) -> str | Source:
    typed = values.text("vocabulary", value)
    if typed.lower() in VOCABULARIES:
        return typed.lower()
    if typed and (_looks_like_path(typed) or locate("vocabulary", typed, base).is_file()):
        return files.read("word list", typed, base)
    raise unknown("vocabulary", typed, VOCABULARIES)


def _looks_like_path(typed: str) -> bool:
    return any(mark in typed for mark in "./\\")
