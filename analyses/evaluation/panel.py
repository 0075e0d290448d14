"""Whom a question is asked of: the game's styles or, if it has none, bots of different skill."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle

from analyses.experiment import Changes, Experiment, Seat
from simulator.errors import BadInput
from simulator.sources import Source
from strategies.bot import Bot
from strategies.match import Match
from strategies.styles import in_style
from strategies.tables import table_bots

STYLES, SKILL = "styles", "skill"
_SKILL_HABITS = {"random": "move at random", "casual": "think a little ahead", "careful": "think well ahead"}


@dataclass(frozen=True)
class Way:
    """One way of playing, which a whole table takes up."""

    name: str  # it works in --bots
    description: str
    habit: str  # follows "players who"
    adopt: Callable[[Bot], Bot]

    def at(self, match: Match) -> Match:
        """The same rules, deals and vocabularies, with every seat playing this way."""
        return replace(match, bots=tuple(map(self.adopt, match.bots)))


@dataclass(frozen=True)
class Panel:
    kind: str  # STYLES or SKILL
    ways: tuple[Way, ...]  # none with --no-styles


def panel_of(experiment: Experiment) -> Panel:
    if experiment.no_styles:
        return Panel(STYLES, ())
    styles = experiment.styles()
    if len(styles) > 1:
        ways = [Way(one.name, one.description, one.habit, partial(in_style, style=one)) for one in styles]
        return Panel(STYLES, tuple(ways))
    ways = [way for name in _SKILL_HABITS if (way := _rung(experiment, name))]
    return Panel(SKILL, tuple(ways) if len(ways) > 1 else ())


def _rung(experiment: Experiment, name: str) -> Way | None:
    """None for a bot that cannot play this game."""
    try:
        bot = experiment.match(bots=[name]).bots[0]
    except BadInput:
        return None
    return Way(name, bot.description, _SKILL_HABITS[name], lambda seated: bot)


def at_table(experiment: Experiment, table: str, changes: Changes) -> Match:
    """A seat that was given a file of words keeps it: the built-in ones may not suit the deck."""
    files = [seat.vocabulary if isinstance(seat.vocabulary, Source) else None for seat in experiment.seats]
    if not any(files):
        return experiment.match(changes, table=table)
    personas = table_bots(table, int(experiment.rules(changes)["players"]))
    seats = [Seat(experiment.seat(name).bot, words) for name, words in zip(personas, cycle(files))]
    return experiment.match(changes, bots=seats)


def own_words_notes(experiment: Experiment) -> list[str]:
    if experiment.words or any(isinstance(seat.vocabulary, Source) for seat in experiment.seats):
        return ["The other tables know your own words, so they differ only in how carefully they play."]
    return []


def table_arm(table: str, tweak_name: str = "") -> str:
    return f"table={table}+{tweak_name}" if tweak_name else f"table={table}"
