"""Styles: the ways in which competent people play a game, so that no verdict rests on one of them."""

from dataclasses import dataclass, replace
from itertools import cycle, islice

from simulator.errors import BadInput
from simulator.toml_files import parse_toml
from strategies.bot import WHIM, Bot
from strategies.registry import find_bot, style_files


@dataclass(frozen=True)
class Style:
    bot: Bot  # `casual`, with other weights
    habit: str  # what to watch for in a playtest. It follows "players who": "wait before laying a word"

    @property
    def name(self) -> str:
        """It works in --bots."""
        return self.bot.name

    @property
    def description(self) -> str:
        """What a person would see it do."""
        return self.bot.description


def styles_of(game_name: str) -> tuple[Style, ...]:
    """A designer's own game has none until a search has saved some."""
    files = style_files(game_name)
    try:
        return tuple(
            Style(find_bot(game_name, name), str(parse_toml(file.data, file.encoding == "utf-8")["habit"]))
            for name, file in files.items()
        )
    except BadInput as error:
        raise BadInput(f"{error} If the game's features have changed, run `simulate styles` again.") from None


def in_style(bot: Bot, style: Style) -> Bot:
    """The player in that seat, if they had this style's tastes.

    A bot of weights keeps its vocabulary, attention and limits. A planner stops playing games out, which
    would overrule the style. `random`, `greedy` and Python bots have no attention or limits to keep, so
    the style's own bot takes the seat.
    """
    if bot.method != "weights":
        return style.bot.with_limit("vocabulary", bot.limits.get("vocabulary"))
    kept = {WHIM: bot.weights[WHIM]} if WHIM in bot.weights else {}
    return replace(
        bot,
        name=style.name,
        description=style.description,
        weights={**style.bot.weights, **kept},
        playouts=0,
        source=None,
    )


def mixed_table(game_name: str, players: int) -> list[str]:
    """A different style in each seat, for as long as they last. A game without any has its learners."""
    names = [style.name for style in styles_of(game_name)]
    return list(islice(cycle(names or [f"learner-{seat + 1}" for seat in range(players)]), players))
