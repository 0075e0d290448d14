"""Which game is played, as --game names it: one of ours, OpenSpiel's, a file, or from Python a class."""

import inspect
import re
import sys
from pathlib import Path
from typing import Any

from analyses.config import values
from analyses.config.files import Files, locate
from simulator.errors import BadInput
from simulator.games import find_game
from simulator.games.own.name import OwnName, styles_file_name
from simulator.sources import Source
from simulator.user_code.consent import require_consent
from simulator.user_code.pickled import class_source

_FROM_FILE = re.compile(r"(?P<file>.+\.(?:py|pickle))(?::(?P<target>\w*))?", re.I)


def read_game(given: Any, files: Files, base: Path, other_deck: bool) -> str:
    """The game's name. With `other_deck`, the spreadsheet that a class names need not be there."""
    if inspect.isclass(given):
        home = getattr(sys.modules.get(given.__module__), "__file__", None)
        file, target, folder = class_source(given, "game"), "", Path(home).parent if home else Path()
    elif hasattr(given, "play"):
        raise BadInput(
            f"game must be a name or a class. Pass {type(given).__name__} itself, without brackets."
        )
    elif found := _FROM_FILE.fullmatch(typed := values.text("game", given)):
        file, target = files.read("game file", found["file"], base), found["target"] or ""
        folder = locate("game", found["file"], base).parent
    else:
        return find_game(typed.lower()).name
    require_consent(file)  # even if this process has loaded it before
    deck = _deck(file, target, files, folder, other_deck)
    # A class has no file of its own for them to lie beside.
    saved = (Path() if inspect.isclass(given) else folder) / styles_file_name(file, target)
    styles = files.read("file of styles", saved, Path()) if saved.is_file() else None
    return find_game(OwnName(file, target, deck, styles)).name


def _deck(file: Source, target: str, files: Files, folder: Path, optional: bool) -> Source | None:
    from simulator.games.own.rulebook import deck_named_by, game_class

    if not (name := deck_named_by(game_class(file, target))):
        return None
    # A run's folder keeps its copies side by side.
    there = [each for each in (name, Path(name).name) if locate("deck", each, folder).is_file()]
    return files.read("deck", (there or [name])[0], folder) if there or not optional else None
