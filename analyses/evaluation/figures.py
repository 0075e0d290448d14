"""The figures of a study's main stage, and their plain forms: the summary and the tables."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from analyses.evaluation.measure import Contrast, Measured, Precision, change, measure
from analyses.evaluation.roles import judge_roles, role_balance
from analyses.evaluation.skill import with_skill
from analyses.evaluation.targets import judge_targets, targets_of
from analyses.evaluation.verdicts import UNSURE, Verdict, judge, judge_order, labels_by_metric, with_topics
from analyses.experiment import Experiment
from analyses.statistics.estimate import ALPHA, Estimate
from analyses.statistics.tally import Chunk
from simulator.metrics import ORDER, SEATS, Metric
from simulator.roles import fixed_line_up
from simulator.runs.job import MAIN_STAGE
from simulator.runs.runner import Runner
from strategies.bot import bot_digest
from strategies.match import Match

if TYPE_CHECKING:
    import pandas as pd

SUMMARY_FORMAT = 1

Record = Mapping[str, Any]
_METRIC_COLUMNS = ("arm", "metric", "label", "unit", "value", "low", "high")
_EFFECT_COLUMNS = (
    "arm",
    "against",
    *_METRIC_COLUMNS[1:],
    "corrected_low",
    "corrected_high",
    "clear",
    "verdict",
)


@dataclass(frozen=True)
class Effect(Estimate):
    """An unadjusted paired interval, and beside it one that is corrected for how many were looked at."""

    corrected: Estimate

    @property
    def clear(self) -> bool:
        return self.corrected.sign != 0


@dataclass(frozen=True)
class Stop:
    """How --precision ended. If it was not `met`, the cap came first."""

    metric: str
    halfwidth: float  # asked for
    reached: float | None  # None if the games cannot bound it
    met: bool
    games: int
    cap: int


@dataclass(frozen=True)
class Figures:
    """Every arm's estimates, and its effects against the arm that it is compared with.

    A metric is missing where an arm lacks it, or the games give it no value or no bounds.
    """

    experiment: Experiment
    arms: Mapping[str, Match]
    against: Mapping[str, str]  # arm -> its baseline; the first arm has none
    measured: Measured
    seconds: float = 0.0
    stop: Stop | None = None

    @property
    def games(self) -> int:
        """In each arm. With --precision it may be fewer than the experiment's."""
        return self.measured.games

    @property
    def metrics(self) -> Mapping[str, Mapping[str, Metric]]:
        return self.measured.metrics

    @cached_property
    def estimates(self) -> dict[str, dict[str, Estimate]]:
        return {arm: self.measured.estimates(arm) for arm in self.arms}

    @cached_property
    def _uncorrected(self) -> dict[str, dict[str, Estimate]]:
        """All that a summary needs, and so all that is worked out for most styles."""
        return {arm: self.measured.effects(change(baseline, arm)) for arm, baseline in self.against.items()}

    @cached_property
    def effects(self) -> dict[str, dict[str, Effect]]:
        return {
            arm: corrected_effects(
                self.measured, change(baseline, arm), len(self.against), self._uncorrected[arm]
            )
            for arm, baseline in self.against.items()
        }

    @cached_property
    def verdicts(self) -> dict[str, tuple[Verdict, ...]]:
        """On each arm's effect, corrected for the number of arms."""
        return {
            arm: judge(self.measured, change(baseline, arm), len(self.against))
            for arm, baseline in self.against.items()
        }

    @property
    def wants_learners(self) -> bool:
        """Whether some open verdict is open mostly because the learners differ."""
        asked = [(change(self.against[arm], arm), one) for arm, own in self.verdicts.items() for one in own]
        asked = asked or [({arm: 1}, judge_order(self.measured, arm)) for arm in self.arms]
        return any(one.label == UNSURE and self.measured.wants_learners(of, one.metric) for of, one in asked)

    def fixed_order(self, arm: str) -> bool:
        """Whether each seat always had the same place in the turn order."""
        seats, places = (
            [
                figure
                for name, figure in self.estimates[arm].items()
                if self.metrics[arm][name].family == family
            ]
            for family in (SEATS, ORDER)
        )
        return any(share.value for share in seats) and seats == places

    def unequal_in_fixed_seats(self, arm: str) -> bool:
        """Then a gap between places is one between players or roles, and not the turn order's doing."""
        match = self.arms[arm]
        if match.setup.traits.order_by_role:
            return True
        bots = {(bot.name, bot_digest(bot)) for bot in match.bots}  # in one style, they keep their own limits
        known = {words.digest for words in match.setup.vocabularies}
        return max(len(bots), len(known)) > 1 and self.fixed_order(arm)

    def with_skill(self, runner: Runner, contrasts: Iterable[Contrast] | None = None) -> "Figures":
        """Plays the games that judge how much skill counts: by default, in each arm against its baseline."""
        pairs = (change(old, new) for new, old in self.against.items()) if contrasts is None else contrasts
        return replace(self, measured=with_skill(self.measured, self.experiment, runner, self.arms, pairs))

    def summary(self) -> dict[str, Any]:
        """The fields that every summary has. An effect names its baseline unless that is the first arm."""
        first = next(iter(self.arms))
        return {
            "format": SUMMARY_FORMAT,
            "study": self.experiment.study,
            "game": self.experiment.game.name,
            "seed": self.experiment.seed,
            "games": self.games,
            "seconds": {"playing": self.seconds},
            "arms": [
                {
                    "name": arm,
                    "rules": {
                        **match.setup.rules,
                        **{rule.name: rule in match.setup.house_rules for rule in match.setup.declared},
                    },
                    "metrics": {name: figure.as_json() for name, figure in self.estimates[arm].items()},
                }
                for arm, match in self.arms.items()
            ],
            "effects": [
                {"arm": arm, "metric": name, **effect.as_json()}
                | ({} if baseline == first else {"against": baseline})
                for arm, baseline in self.against.items()
                for name, effect in self._uncorrected[arm].items()
            ],
            **({"precision": asdict(self.stop)} if self.stop else {}),
            **{name: records for name, records in self._designers_own().items() if records},
        }

    def _designers_own(self) -> dict[str, list[Record]]:
        """How each arm stands with the game's own targets, and with its roles."""
        targets: list[Record] = [
            {"arm": arm, **result.as_json()}
            for arm, match in self.arms.items()
            for result in judge_targets(targets_of(self.experiment, match.setup), self.measured, arm)
        ]
        roles = {
            arm: judge_roles(self.measured, arm)
            for arm, match in self.arms.items()
            # A role that one bot keeps wins as that bot does.
            if len({bot.name for bot in match.bots}) == 1
            or not fixed_line_up(match.setup.rules, match.setup.roles)
        }
        return {
            "targets": targets,
            "role-balance": [{"arm": arm, **role_balance(found)} for arm, found in roles.items() if found],
        }

    def corrected(self) -> list[Record]:
        """For the summary: the effects that are still clear of zero once their number is allowed for."""
        return [
            {"arm": arm, "metric": name, **effect.corrected.as_json()}
            for arm, effects in self.effects.items()
            for name, effect in effects.items()
            if effect.clear
        ]

    def tables(self, **others: Sequence[Record]) -> "Tables":
        """`metrics`, `effects` and the `others` that have rows."""
        metrics = [
            {**self._names(arm, name), **figure.as_json()}
            for arm, figures in self.estimates.items()
            for name, figure in figures.items()
        ]
        records: dict[str, Sequence[Record]] = {"metrics": metrics, "effects": list(self._effect_records())}
        filled = {name: rows for name, rows in others.items() if rows}
        return Tables(records | filled, {"metrics": _METRIC_COLUMNS, "effects": _EFFECT_COLUMNS})

    def _names(self, arm: str, name: str) -> Record:
        metric = self.metrics[arm][name]
        return {"arm": arm, "metric": name, "label": metric.label, "unit": metric.unit}

    def _effect_records(self) -> Iterator[Record]:
        for arm, baseline in self.against.items():
            labels = labels_by_metric(self.verdicts[arm])
            for name, effect in self.effects[arm].items():
                yield {
                    **self._names(arm, name),
                    "against": baseline,
                    **effect_record(effect),
                    "verdict": labels.get(name, ""),
                }


class Tables(Mapping[str, "pd.DataFrame"]):
    """Each is built when it is first asked for, since importing pandas would slow a quick answer."""

    def __init__(
        self, records: Mapping[str, Sequence[Record]], columns: Mapping[str, Sequence[str]] | None = None
    ) -> None:
        self._records, self._columns = records, columns or {}
        self._built: dict[str, pd.DataFrame] = {}

    def __getitem__(self, name: str) -> "pd.DataFrame":
        import pandas as pd

        if name not in self._built:
            self._built[name] = pd.DataFrame(self.records(name), columns=self.columns(name))
        return self._built[name]

    def records(self, name: str) -> Sequence[Record]:
        """A table's rows, without pandas. A row may lack a column, or hold None."""
        return self._records[name]

    def columns(self, name: str) -> list[str]:
        found = dict.fromkeys(column for record in self._records[name] for column in record)
        return list(self._columns.get(name, found))

    def __contains__(self, name: object) -> bool:
        return name in self._records

    def __iter__(self) -> Iterator[str]:
        return iter(self._records)

    def __len__(self) -> int:
        return len(self._records)

    def __repr__(self) -> str:
        return f"Tables({', '.join(self)})"


def effect_record(effect: Effect) -> Record:
    corrected = effect.corrected.as_json()
    return {
        **effect.as_json(),
        "corrected_low": corrected["low"],
        "corrected_high": corrected["high"],
        "clear": effect.clear,
    }


def corrected_effects(
    measured: Measured, contrast: Contrast, comparisons: int = 1, found: Mapping[str, Estimate] | None = None
) -> dict[str, Effect]:
    """Bonferroni's correction, over the primary metrics and over the rest, in all the `comparisons`."""
    found, metrics = found or measured.effects(contrast), measured.metrics[next(iter(contrast))]
    primaries = sum(bool(metrics[name].primary) for name in found)

    def corrected(name: str, effect: Estimate) -> Effect:
        peers = primaries if metrics[name].primary else len(found) - primaries
        wider = measured.contrast(contrast, name, ALPHA / (peers * comparisons))
        return Effect(effect.value, effect.low, effect.high, wider or effect)

    return {name: corrected(name, effect) for name, effect in found.items()}


def precision_of(
    experiment: Experiment, arms: Mapping[str, Match], tweaked: Sequence[Contrast]
) -> Precision | None:
    """It watches the tweak's effects, or without one every arm. Raises BadInput for a wrong metric."""
    if experiment.precision is None:
        return None
    precision = Precision(*experiment.precision, tweaked or [{arm: 1} for arm in arms])
    precision.check(arms)
    return precision


def play_arms(
    experiment: Experiment,
    runner: Runner,
    arms: Mapping[str, Match],
    against: Mapping[str, str],
    precision: Precision | None = None,
    contrasts: Iterable[Contrast] = (),
    watch: Callable[[Chunk], None] | None = None,
) -> Figures:
    """Plays the main stage. `contrasts` are those needed beyond each arm against its baseline."""
    every = [*(change(baseline, arm) for arm, baseline in against.items()), *contrasts]
    measured = measure(runner, arms, experiment.games, every, precision=precision, watch=watch)
    stop = _stop(precision, measured, experiment.games) if precision else None
    measured = with_topics(measured, arms)
    return Figures(experiment, arms, against, measured, runner.seconds(MAIN_STAGE), stop)


def _stop(precision: Precision, measured: Measured, cap: int) -> Stop:
    reached = precision.reached(measured)
    stated = reached if math.isfinite(reached) else None
    return Stop(precision.metric, precision.halfwidth, stated, precision.met(measured), measured.games, cap)
