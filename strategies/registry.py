"""Finds a bot by its name or its file."""

import logging
import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, partial
from importlib.resources import files
from typing import TYPE_CHECKING

import tomli_w

from simulator.errors import BadInput, unknown
from simulator.games import GAME_FOLDERS, find_game
from simulator.games.own.name import FOUND_FOR
from simulator.sources import Source
from simulator.toml_files import parse_toml
from simulator.user_code.pickled import class_source
from strategies.bot import Bot
from strategies.kits import kit_of
from strategies.learning.recipe import Training
from strategies.plugins import checked
from strategies.tables import PERSONAS
from strategies.weights_file import read_weights_file

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

ENTRY_POINT_GROUP = "fairdeal.bots"


def find_bot(game_name: str, name: str | Source) -> Bot:
    """A built-in bot, an installed one, or the one in a file of weights."""
    if isinstance(name, Source):
        return read_weights_file(game_name, name.name, name, partial(_base, game_name))
    if name.lower() in _names(game_name):
        return _built_in(game_name, name.lower())
    if kit_of(game_name).teach and (numbered := re.fullmatch(r"learner-([1-9][0-9]?)", name.lower())):
        return replace(
            _built_in(game_name, "casual"), name=numbered[0], training=Training(only=int(numbered[1]))
        )
    if why := kit_of(game_name).refused.get(name.lower()):
        raise BadInput(f"The bot {name} cannot play {find_game(game_name).title}: {why}")
    installed = installed_bots()
    if name in installed:
        return checked(installed[name])
    for other in GAME_FOLDERS:
        if name in _names(other) and game_name in GAME_FOLDERS:
            raise BadInput(
                f"The bot '{name}' plays {find_game(other).title}, not {find_game(game_name).title}. "
                f"Add --game {other}, or choose from: {', '.join(_built_in_names(game_name))}."
            )
    raise unknown("bot", name, [*_names(game_name), *installed])


def python_bot(source: Source, class_name: str) -> Bot:
    """The class in a user's file, loaded now so that a broken one is refused before any game."""
    bot = Bot(f"{source.name}:{class_name}", "A Python bot.", "python", source=source, target=class_name)
    return checked(bot)


def class_bot(bot_class: type) -> Bot:
    """A class object, from a module, a script or a notebook."""
    if not isinstance(bot_class, type):
        raise BadInput(
            f"A bot must be a name or a class, not an instance of {type(bot_class).__name__}. "
            "Pass the class itself, without brackets."
        )
    return python_bot(class_source(bot_class), bot_class.__name__)


def named_bots(game_name: str) -> dict[str, Bot]:
    """Built-in bots but for the styles, then installed ones. No installed package is imported."""
    bots = {name: _built_in(game_name, name) for name in _built_in_names(game_name)}
    for name, bot in installed_bots().items():
        if bots.setdefault(name, bot) is not bot:
            logging.getLogger("fairdeal").warning(
                "The installed bot %s (%s) is hidden by the built-in bot of that name.", name, bot.target
            )
    return bots


def installed_bots() -> dict[str, Bot]:
    from importlib.metadata import entry_points  # slow to import, and seldom needed

    return {entry.name: _installed(entry) for entry in entry_points(group=ENTRY_POINT_GROUP)}


def _installed(entry: "EntryPoint") -> Bot:
    package = f"the package {entry.dist.name}" if entry.dist else "a package"
    return Bot(entry.name, f"A Python bot from {package}.", "python", target=entry.value)


def style_files(game_name: str) -> Mapping[str, Source]:
    return _saved_styles(find_game(game_name).saved_styles) or _files(game_name, "styles")


@cache
def _saved_styles(file: Source | None) -> Mapping[str, Source]:
    """A designer's game has them in one file, where each is a section that reads as a bot file."""
    if file is None:
        return {}
    try:
        sections = {name: each for name, each in parse_toml(file.data).items() if name != FOUND_FOR}
        for name, section in sections.items():
            if not (re.fullmatch(r"[\w-]+", name) and isinstance(section, dict) and section.get("habit")):
                raise BadInput(f"[{name}] must be a section with a habit, and a name of letters and hyphens.")
    except BadInput as error:
        raise BadInput(
            f"In {file.name}: {error} Mend it, or delete it and run `simulate styles` again."
        ) from None
    return {name.lower(): Source(file.name, tomli_w.dumps(each).encode()) for name, each in sections.items()}


def _names(game_name: str) -> list[str]:
    return [*_built_in_names(game_name), *style_files(game_name)]


def _all_files(game_name: str) -> dict[str, Source]:
    return {**_files(game_name), **style_files(game_name)}


@cache
def _files(game_name: str, *subfolder: str) -> Mapping[str, Source]:
    if game_name not in GAME_FOLDERS:
        return {}
    folder = files(f"strategies.{GAME_FOLDERS[game_name]}").joinpath(*subfolder)
    return {
        file.name.removesuffix(".toml"): Source(file.name, file.read_bytes(), "utf-8")
        for file in sorted(folder.iterdir(), key=lambda file: file.name)
        if file.name.endswith(".toml")
    }


def _built_in_names(game_name: str) -> list[str]:
    """The personas come last, from the youngest up."""
    names = [*kit_of(game_name).fixed, *kit_of(game_name).ready, *_files(game_name)]
    return sorted(names, key=lambda name: PERSONAS.index(name) if name in PERSONAS else -1)


@cache
def _built_in(game_name: str, name: str) -> Bot:
    kit = kit_of(game_name)
    if name in kit.ready:
        return replace(kit.ready[name], weights=dict.fromkeys(kit.features, 0.0))
    for method, description in kit.fixed.items():
        if method == name:
            return Bot(name, description, method, dict.fromkeys(kit.features, 0.0))
    return read_weights_file(game_name, name, _all_files(game_name)[name], partial(_base, game_name))


def _base(game_name: str, name: str) -> Bot:
    bases = [*kit_of(game_name).ready, *_all_files(game_name)]
    if name not in bases:
        raise unknown("based-on bot", name, bases)
    base = _built_in(game_name, name)
    return replace(base, method="search", training=None) if base.training else base  # weights take its place
