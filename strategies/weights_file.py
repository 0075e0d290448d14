"""Reads a bot from a TOML file of weights."""

from base64 import b64decode, b64encode
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import tomli_w

from simulator.errors import BadInput, unknown
from simulator.games import GAME_FOLDERS
from simulator.options import Values, Whole, show
from simulator.sources import Source
from simulator.toml_files import parse_toml
from strategies.bot import Bot
from strategies.kits import kit_of
from strategies.learning.recipe import Training

MAX_WEIGHT = 1_000_000

_ATTENTION, _PLAYOUTS = Whole(1, 1_000_000, "all"), Whole(0, 100_000)
_KEYS = ("description", "habit", "based-on", "attention", "playouts", "weights", "learnt")
# Summaries give these for every bot, and saved files hold them even in games where they mean nothing.
_UNLIMITED = {"vocabulary": None, "longest-word": "any"}


def read_weights_file(game_name: str, name: str, source: Source, find_base: Callable[[str], Bot]) -> Bot:
    """`find_base` gives the bot that `based-on` names."""
    try:
        return _read(game_name, name, source, find_base)
    except BadInput as error:
        raise BadInput(f"In the bot file {source.name}: {error}") from None


def _read(game_name: str, name: str, source: Source, find_base: Callable[[str], Bot]) -> Bot:
    settings = parse_toml(source.data, source.encoding == "utf-8")
    features = kit_of(game_name).features
    _check_keys(game_name, settings)
    if "learnt" in settings:
        return _saved_learner(game_name, name, source, settings)
    if "based-on" in settings:
        base = find_base(_text(settings, "based-on").strip().lower())
    elif settings.get("weights"):
        base = Bot(name, "", "weights", dict.fromkeys(features, 0.0))
    else:
        raise BadInput('There are no weights. Add a [weights] section, or based-on = "casual".')
    limits = {
        limit.name: _value(settings, limit.name, limit.values, base.limits.get(limit.name))
        for limit in kit_of(game_name).limits
    }
    return replace(
        base,
        name=name,
        description=_text(settings, "description") or f"The weights in {source.name}.",
        weights={**base.weights, **_weights(game_name, settings.get("weights", {}))},
        attention=_value(settings, "attention", _ATTENTION, base.attention),
        playouts=_value(settings, "playouts", _PLAYOUTS, base.playouts),
        limits={key: limit for key, limit in limits.items() if limit},
        source=source,
    )


def _saved_learner(game_name: str, name: str, source: Source, settings: Mapping[str, Any]) -> Bot:
    if not kit_of(game_name).teach:
        raise BadInput("It has learnt another game. Name that game with --game.")
    if others := settings.keys() - {"description", "habit", "learnt"}:
        raise BadInput(f"A bot that has learnt takes no {min(others)}. Take that line out.")
    try:
        saved = Source(source.name, b64decode(_text(settings, "learnt")))
    except ValueError:
        raise BadInput("`learnt` is damaged. Copy the file again.") from None
    return Bot(name, _text(settings, "description"), "learner", source=source, training=Training(saved=saved))


def settings_of(bot: Bot) -> dict[str, Any]:
    """What a file would say for this bot, with nothing left to `based-on`."""
    counts = {"attention": bot.attention or "all", "playouts": bot.playouts}
    return {**_UNLIMITED, **bot.limits, **counts, "weights": dict(bot.weights)}


def weights_file(bot: Bot, habit: str = "") -> bytes:
    """A file that reads back as this bot."""
    saved = bot.training and bot.training.saved
    rest = {"learnt": b64encode(saved.data).decode()} if saved else settings_of(bot)
    settings = {"description": bot.description, "habit": habit, **rest}
    said = {key: value for key, value in settings.items() if value and value != _UNLIMITED.get(key)}
    return tomli_w.dumps(said).encode()


def _keys(game_name: str) -> list[str]:
    return [*_KEYS, *(limit.name for limit in kit_of(game_name).limits)]


def _check_keys(game_name: str, settings: Mapping[str, Any]) -> None:
    for key in settings:
        if key in kit_of(game_name).features:
            raise BadInput(f"'{key}' is a weight. Move it below a [weights] line.")
        if key not in (*_keys(game_name), *_UNLIMITED):
            if any(key in _keys(other) for other in GAME_FOLDERS):
                raise BadInput(f"{key} has no meaning in this game. Take that line out.")
            raise unknown("setting", key, _keys(game_name))


def _text(settings: Mapping[str, Any], key: str) -> str:
    value = settings.get(key, "")
    if not isinstance(value, str):
        raise BadInput(f"{key} cannot be {show(value)}. Use text in quotes.")
    return value


def _value(settings: Mapping[str, Any], key: str, values: Values, default: Any) -> Any:
    """0 for no limit."""
    if settings.get(key, "") == "":
        return default
    given = settings[key]
    try:
        value = values.parse(str(given).strip().lower())
    except ValueError:
        raise BadInput(f"{key} cannot be '{show(given)}'. Use {values}.") from None
    return 0 if value in ("all", "any") else value


def _weights(game_name: str, section: Any) -> dict[str, float]:
    if not isinstance(section, dict):
        raise BadInput("weights must be a section. Write [weights], and below it a `name = number` a line.")
    for feature, weight in section.items():
        if feature not in kit_of(game_name).features:
            raise _unknown_weight(game_name, feature)
        # NaN fails the comparison too.
        if type(weight) not in (int, float) or not abs(weight) <= MAX_WEIGHT:
            raise BadInput(
                f"The weight {feature} cannot be {weight!r}. "
                f"Use a number from -{MAX_WEIGHT:,} to {MAX_WEIGHT:,}, without quotes."
            )
    return {feature: float(weight) for feature, weight in section.items()}


def _unknown_weight(game_name: str, feature: str) -> BadInput:
    if feature in _keys(game_name):
        return BadInput(f"'{feature}' is a setting, not a weight. Move it above the [weights] line.")
    refusal = unknown("weight", feature, kit_of(game_name).features)
    for other in GAME_FOLDERS:
        if feature in kit_of(other).features:
            return BadInput(f"{refusal} If the file is meant for {other}, add --game {other}.")
    return refusal
