"""Real studies of a made-up game, in which a test plants the truth that the report must tell."""

from dataclasses import dataclass, fields

import numpy as np

from analyses.experiment import Experiment
from analyses.registry import STUDIES
from fairdeal.run import answer_to, document_of
from reports.forms.pages import to_markdown
from simulator.games.game import Setup
from simulator.metrics import (
    Family,
    Metric,
    fairness_metrics,
    house_metrics,
    length_metrics,
    pace_metrics,
    ratio,
)
from simulator.runs.runner import Runner
from strategies.match import Match
from tests.reports.samples import story

STRANDED = Family("stranded", "Cards left in a hand", "Most often stranded: {}")
_MOST_GAMES = 50_000


@dataclass(frozen=True)
class Truth:
    turns: float = 20  # on average
    edge: float = 0  # the share of games that go to the first player before anyone else has a chance
    lucky: int = 0  # another place in the order that gets that share instead, from 0
    stalls: float = 0
    fires: float = 0  # of games, for each house rule
    margin: float = 10
    skill: float = 0  # the share of games that go to a lone careful bot
    jams: float = 0  # the share of games that run on to the limit
    gap: int = 3  # the longest run of others' turns
    luck: int = 0  # two truths that differ in it share no deal's outcome
    rotates: bool = True  # else seat 1 always begins


class _Setup(Setup):
    def metrics(self):
        def stranded(letter, every):
            terms = lambda rows: (rows["number"] % every == 0, 1)  # noqa: E731
            return Metric(f"stranded-{letter}", letter, "share", "", terms, family=STRANDED, member=letter)

        def stalled(name, label, **more):
            return Metric(name, label, "share", "Nobody won.", lambda rows: (rows["winners"] == 0, 1), **more)

        metrics = [
            *length_metrics(),
            *pace_metrics(lambda rows: rows["endless"] == 0),
            *fairness_metrics(self.players),
            Metric(
                "finish-rate",
                "Games that finish",
                "share",
                "",
                lambda rows: (rows["winners"] != 0, 1),
                primary="finishing",
            ),
            stalled("stalemate-rate", "Stalemates", worry_above=0.02, worry="{value} of games lock up."),
            Metric("margin", "Winning margin", "points", "", ratio("margin")),
            Metric("turn-limit-rate", "Endless games", "share", "", ratio("endless")),
            *(stranded(letter, every) for letter, every in zip("AEQT", (10, 10, 2, 10), strict=True)),
            *house_metrics(self.declared, self.house_rules),
        ]
        return {metric.name: metric for metric in metrics}


@dataclass(frozen=True)
class _Match(Match):
    truth_of: object = None
    chunk_games, cost = _MOST_GAMES, 1.0

    @property
    def _rules(self):
        """With the effects of the house rules in force."""
        return dict(self.setup.rules) | {
            name: n for rule in self.setup.house_rules for name, n in rule.then.items()
        }

    def warm_up(self):
        pass

    def play(self, start, stop):
        """Two arms with the same truth play the same games."""
        truth, players = self.truth_of(self._rules, [bot.name for bot in self.bots]), self.setup.players
        stream = np.random.PCG64(
            [self.dealing.seed, self.dealing.reseed, *filter(None, [truth.luck])]
        ).advance(6 * start)
        luck = np.random.Generator(stream).random((stop - start, 6)).T
        first = (luck[0] * players).astype(int) * truth.rotates
        place = np.where(luck[1] < truth.edge, truth.lucky, (luck[2] * players).astype(int))
        seat, names = (first + place) % players, [bot.name for bot in self.bots]
        if names.count("careful") == 1:
            seat = np.where(luck[5] < truth.skill, names.index("careful"), seat)
        jammed = luck[3] < truth.jams
        winners = np.where((luck[3] < truth.stalls) | jammed, 0, 1 << seat)
        turns = np.where(jammed, 1000, np.rint(truth.turns * (0.5 + luck[4])).astype(int))
        return {
            "number": np.arange(start, stop),
            "turns": turns,
            "first": first + 1,
            "winners": winners,
            "course": turns * 1000 + winners + int(truth.margin) * 10**6,
            "margin": np.rint(truth.margin * (0.5 + luck[5])).astype(int),
            "endless": jammed.astype(int),
            "longest-gap": np.full_like(turns, truth.gap),
            "house-fired": np.tile((luck[5] < truth.fires)[:, None], len(self.setup.house_rules)).astype(int),
        }

    def story(self, number):
        turns = int(self.play(number, number + 1)["turns"][0])
        return story([f"Seat 1 lays word {turn}." for turn in range(turns - 1)] + ["Seat 1 goes out."])


def _as(kind, value, **more):
    return kind(**{each.name: getattr(value, each.name) for each in fields(value)} | more)


def study(truth_of=lambda rules, bots: Truth(), games=20_000, no_styles=True, **asked):
    """`truth_of` gets an arm's rules, and the names of its bots."""

    class Planted(Experiment):
        def match(self, *changes, **table):
            real = super().match(*changes, **table)
            return _as(_Match, real, setup=_as(_Setup, real.setup), truth_of=truth_of)

    experiment = Planted(games=games, no_styles=no_styles, **asked)
    with Runner(None, 1) as runner:
        return STUDIES[experiment.study].run(experiment, runner)


def said(result):
    answer = answer_to(result)
    return [*answer.first, *answer.sentences, *answer.holds]


def advised(result):
    return list(answer_to(result).advice)


def text_of(result):
    """The whole report as Markdown, with no chart drawn."""
    return to_markdown(document_of(result), lambda chart: "")


def blocks_of(result, kind):
    document = document_of(result)
    blocks = [*document.charts, *(block for section in document.sections for block in section.blocks)]
    return [block for block in blocks if isinstance(block, kind)]
