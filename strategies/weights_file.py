"""Reads a bot from a TOML file of weights."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import tomli_w

from simulator.errors import BadInput, unknown
from simulator.games import GAME_FOLDERS
from simulator.limits import MAX_WORD_CARDS
from simulator.options import Chance, Whole, show
from simulator.sources import Source
from simulator.toml_files import parse_toml
from simulator.wordplay.words.vocabularies import VOCABULARIES
from strategies.bot import LIMITS, Bot
from strategies.kits import kit_of

MAX_WEIGHT = 1_000_000

# Key -> what it accepts. Its word, if it has one, means no limit.
_COUNTS = {
    "attention": Whole(1, 1_000_000, "all"),
    "longest-word": Whole(2, MAX_WORD_CARDS, "any"),
    "playouts": Whole(0, 100_000),
    "edit-limit": Whole(1, MAX_WORD_CARDS, "any"),
    "word-limit": Whole(2, MAX_WORD_CARDS, "any"),
}
_KEYS = ("description", "habit", "based-on", *_COUNTS, "overlooks", "vocabulary", "weights")


def read_weights_file(game_name: str, name: str, source: Source, find_base: Callable[[str], Bot]) -> Bot:
    """`find_base` gives the bot that `based-on` names."""
    try:
        return _read(game_name, name, source, find_base)
    except BadInput as error:
        raise BadInput(f"In the bot file {source.name}: {error}") from None


def _read(game_name: str, name: str, source: Source, find_base: Callable[[str], Bot]) -> Bot:
    settings = parse_toml(source.data)
    features = kit_of(game_name).features
    _check_keys(game_name, settings)
    if "based-on" in settings:
        base = find_base(_text(settings, "based-on").strip().lower())
    elif settings.get("weights"):
        base = Bot(name, "", "weights", dict.fromkeys(features, 0.0))
    else:
        raise BadInput('There are no weights. Add a [weights] section, or based-on = "casual".')
    return replace(
        base,
        name=name,
        description=_text(settings, "description") or f"The weights in {source.name}.",
        weights={**base.weights, **_weights(game_name, settings.get("weights", {}))},
        attention=_count(settings, "attention", base.attention),
        longest_word=_count(settings, "longest-word", base.longest_word),
        playouts=_count(settings, "playouts", base.playouts),
        edit_limit=_count(settings, "edit-limit", base.edit_limit),
        word_limit=_count(settings, "word-limit", base.word_limit),
        overlooks=_chance(settings, "overlooks", base.overlooks),
        vocabulary=_vocabulary(settings) or base.vocabulary,
        source=source,
    )


def settings_of(bot: Bot) -> dict[str, Any]:
    """What a file would say for this bot, with nothing left to `based-on`."""
    counts = {"attention": bot.attention, "longest-word": bot.longest_word, "playouts": bot.playouts}
    return {
        "vocabulary": bot.vocabulary or None,
        **{key: count or _COUNTS[key].word or 0 for key, count in counts.items()},
        **{key: limit for key in LIMITS if (limit := getattr(bot, key.replace("-", "_")))},
        "weights": dict(bot.weights),
    }


def weights_file(bot: Bot, habit: str = "") -> bytes:
    """A file that reads back as this bot."""
    settings = {"description": bot.description, "habit": habit, **settings_of(bot)}
    return tomli_w.dumps({key: value for key, value in settings.items() if value}).encode()


def _check_keys(game_name: str, settings: Mapping[str, Any]) -> None:
    kit = kit_of(game_name)
    for key in settings:
        if key in LIMITS and key not in kit.limits:
            raise BadInput(f"{key} has no meaning in this game. Take that line out.")
        if key in kit.features:
            raise BadInput(f"'{key}' is a weight. Move it below a [weights] line.")
        if key not in _KEYS:
            raise unknown("setting", key, _KEYS)


def _text(settings: Mapping[str, Any], key: str) -> str:
    value = settings.get(key, "")
    if not isinstance(value, str):
        raise BadInput(f"{key} cannot be {show(value)}. Use text in quotes.")
    return value


def _count(settings: Mapping[str, Any], key: str, default: int) -> int:
    if key not in settings:
        return default
    try:
        count = _COUNTS[key].parse(show(settings[key]).strip().lower())
    except ValueError:
        raise BadInput(f"{key} cannot be '{show(settings[key])}'. Use {_COUNTS[key]}.") from None
    return count if isinstance(count, int) else 0


def _chance(settings: Mapping[str, Any], key: str, default: float) -> float:
    try:
        return Chance().parse(str(settings.get(key, default)))
    except ValueError:
        raise BadInput(f"{key} cannot be '{show(settings[key])}'. Use {Chance()}.") from None


def _vocabulary(settings: Mapping[str, Any]) -> str:
    name = _text(settings, "vocabulary").strip().lower()
    if name and name not in VOCABULARIES:
        raise unknown("vocabulary", name, VOCABULARIES)
    return name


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
    if feature in _KEYS:
        return BadInput(f"'{feature}' is a setting, not a weight. Move it above the [weights] line.")
    refusal = unknown("weight", feature, kit_of(game_name).features)
    for other in GAME_FOLDERS:
        if feature in kit_of(other).features:
            return BadInput(f"{refusal} If the file is meant for {other}, add --game {other}.")
    return refusal
