"""Asking other players: who they are, and the one way to play a study's arms at their tables."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle

from analyses.evaluation.competence import learning_tables, learnt_at
from analyses.evaluation.measure import Contrast, Measured, metrics_of
from analyses.evaluation.verdicts import is_judged, with_topics
from analyses.experiment import Changes, Experiment, Seat
from analyses.statistics.tally import Chunk, Tally
from simulator.errors import BadInput
from simulator.metrics import Metric
from simulator.runs.runner import Runner
from simulator.sources import Source
from strategies.bot import Bot
from strategies.learning.habits import habit
from strategies.learning.learnt import Learnt
from strategies.match import Match
from strategies.styles import in_style
from strategies.tables import table_bots

STYLES, LEARNERS, SKILL = "styles", "learners", "skill"
_ARMS_AT_ONCE = 48  # a process keeps only so many matches ready
_SKILL_HABITS = {"random": "move at random", "search": "think a little ahead", "careful": "think well ahead"}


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
    kind: str  # STYLES, LEARNERS or SKILL
    ways: tuple[Way, ...]  # none with --no-styles


class Sample:
    """The games so far of some arms at one table. The designer's own table has no name."""

    def __init__(
        self,
        table: str,
        arms: Mapping[str, Match],
        contrasts: Iterable[Contrast] = (),
        wanted: Callable[[Metric], bool] = is_judged,
    ) -> None:
        self.table, self.arms = table, arms
        self.measured = with_topics(Measured(Tally(metrics_of(arms, wanted), contrasts)), arms)

    @property
    def games(self) -> int:
        return self.measured.games

    @property
    def arm(self) -> str:
        """The first."""
        return next(iter(self.arms))

    def label(self, arm: str) -> str:
        return f"{self.table}:{arm}" if self.table else arm

    def add(self, chunk: Chunk) -> None:
        self.measured.tally.add(chunk)


def play_samples(runner: Runner, stage: str, samples: Sequence[Sample], games: int) -> None:
    """Brings samples that have played as many games as each other up to `games`."""
    together = max(_ARMS_AT_ONCE // max((len(sample.arms) for sample in samples), default=1), 1)
    for at in range(0, len(samples), together):
        batch = samples[at : at + together]
        arms = {sample.label(arm): match for sample in batch for arm, match in sample.arms.items()}
        for chunk in runner.play(stage, arms, games, batch[0].games):
            for sample in batch:
                sample.add({arm: chunk[sample.label(arm)] for arm in sample.arms})


def panel_of(experiment: Experiment) -> Panel:
    """The game's styles or, if it has none, its independent learners or else bots of different skill."""
    if experiment.no_styles:
        return Panel(STYLES, ())
    styles = experiment.styles()
    if len(styles) > 1:
        ways = [Way(one.name, one.description, one.habit, partial(in_style, style=one)) for one in styles]
        return Panel(STYLES, tuple(ways))
    if (tables := learning_tables(experiment)) and not experiment.manner:
        return Panel(LEARNERS, ())  # they are yet to learn
    if tables and (learnt := learnt_at(tables[0])).learners > 1:
        return Panel(LEARNERS, tuple(_learner(number, learnt) for number in range(1, learnt.learners + 1)))
    # Nobody is made to learn for a side check.
    names = list(_SKILL_HABITS)[: 3 if experiment.manner == "search" else 2]
    ways = [way for name in names if (way := _rung(experiment, name))]
    return Panel(SKILL, tuple(ways) if len(ways) > 1 else ())


def _learner(number: int, learnt: Learnt) -> Way:
    others = [policy.moves for policy in learnt.policies]
    told = habit(others.pop(number - 1), others)

    def adopt(bot: Bot) -> Bot:
        return (
            replace(bot, training=replace(bot.training, only=number)) if bot.training and bot.learns else bot
        )

    return Way(f"learner-{number}", f"Learnt the game by itself, and came to {told}.", told, adopt)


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
