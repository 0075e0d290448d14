"""Far points, from Optuna's tree-structured Parzen sampler. They find changes that only work together."""

from collections.abc import Iterator, Sequence

import optuna
from optuna.distributions import BaseDistribution, CategoricalDistribution, IntDistribution

from analyses.studies.tune.space import Point, Space
from analyses.studies.tune.trials import Trial

_ATTEMPTS = 30  # before a round gives up on finding a new point that can be played
_REMEMBERED = 500  # trials, so that a long search spends its time on games


def far_points(space: Space, trials: Sequence[Trial], seed: int) -> Iterator[Point]:
    """A function of its arguments alone. The letters, whose counts must add up, stay as in the best trial."""
    distributions: dict[str, BaseDistribution] = {
        str(at): IntDistribution(0, len(knob.values) - 1)
        if knob.offsets
        else CategoricalDistribution(range(len(knob.values)))
        for at, knob in enumerate(space.knobs)
        if knob.kind != "letter"
    }
    if not distributions:
        return
    study, best = _study(seed), min(trials, key=lambda trial: trial.score)
    for trial in sorted(trials, key=lambda trial: trial.score)[:_REMEMBERED]:
        places = {name: trial.point[int(name)] for name in distributions}
        study.add_trial(
            optuna.trial.create_trial(params=places, distributions=distributions, value=trial.score)
        )
    for _ in range(_ATTEMPTS):
        asked = study.ask(distributions).params
        yield space.moved(best.point, {int(name): place for name, place in asked.items()})


def _study(seed: int) -> optuna.Study:
    verbosity = optuna.logging.get_verbosity()
    optuna.logging.set_verbosity(optuna.logging.WARNING)  # or it announces every study
    try:
        return optuna.create_study(sampler=optuna.samplers.TPESampler(seed=seed % 2**32, n_startup_trials=5))
    finally:
        optuna.logging.set_verbosity(verbosity)
