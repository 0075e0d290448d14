"""Which game is played, as --game names it: one of ours, OpenSpiel's, a file, or from Python a class."""

import inspect
import logging
import os
import re
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from analyses.config import values
from analyses.config.files import Files, locate
from analyses.experiment import Experiment
from simulator.errors import BadInput
from simulator.games import find_game
from simulator.games.own.name import FOUND_FOR, OwnName, styles_file_name
from simulator.sources import Source, split_sheet
from simulator.toml_files import parse_toml
from simulator.user_code.consent import require_consent
from simulator.user_code.pickled import class_source

_FROM_FILE = re.compile(r"(?P<file>.+\.(?:py|pickle))(?::(?P<target>\w*))?", re.I)


def read_game(given: Any, files: Files, base: Path, other_deck: bool, apart: bool = False) -> str:
    """The game's name. With `other_deck`, the spreadsheet that a class names need not be there.

    The sheets of a game that is kept `apart` keep their names, though another game's have the same.
    """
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
    from simulator.games.own.rulebook import game_class, sheet_named_by

    def sheet(attribute: str, optional: bool) -> Source | None:
        name = sheet_named_by(game_class(file, target), attribute)
        found = _sheet(attribute, name, files, folder, optional) if name.strip() else None
        return replace(found, name=values.printable(Path(name).name)) if found and apart else found

    # Whether the roles are the game's own affair is not known yet.
    deck, roles = sheet("deck", other_deck), sheet("roles", optional=True)
    # A class has no file of its own for them to lie beside.
    saved = (Path() if inspect.isclass(given) else folder) / styles_file_name(file, target)
    styles = files.read("file of styles", saved, Path()) if saved.is_file() else None
    return find_game(OwnName(file, target, deck, None if apart else styles, roles)).name


def without_stale_styles(experiment: Experiment) -> Experiment:
    """Styles that were found for other rules or cards may play these badly, or never finish a game."""
    name = experiment.game_name
    if not (isinstance(name, OwnName) and name.styles):
        return experiment
    found_for = None
    with suppress(BadInput):  # told when the styles are read
        found_for = parse_toml(name.styles.data).get(FOUND_FOR)
    if found_for in (None, experiment.game_digest):  # Fairdeal 0.2 did not say, and a person need not
        return experiment
    logging.getLogger("fairdeal").warning(
        f"The styles in {name.styles.name} are left out: {name} or its sheets have changed since they were "
        "found. To find some for the game as it is now, run `simulate styles` again."
    )
    return replace(
        experiment, game_name=find_game(OwnName(name.file, name.target, name.deck, None, name.roles)).name
    )


def read_version(experiment: Experiment, given: Any, files: Files, base: Path) -> str:
    """The game that `game=FILE.py` names, to be played beside the experiment's own."""
    name = read_game(given, files, base, bool(experiment.deck), apart=True)
    if not (isinstance(name, OwnName) and isinstance(experiment.game_name, OwnName)):
        raise BadInput(
            "game= compares two versions of a game of your own. Write --game FIRST.py --rule game=SECOND.py."
        )
    return name


def _sheet(what: str, name: str, files: Files, folder: Path, optional: bool) -> Source | None:
    # A run's folder keeps its copies side by side.
    paths = {each: split_sheet(folder / each.replace("\\", "/"))[0] for each in (name, Path(name).name)}
    there = [each for each, path in paths.items() if os.path.isfile(path)]  # noqa: PTH113 (never raises)
    return files.read(what, (there or [name])[0], folder) if there or not optional else None
