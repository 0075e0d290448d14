"""Comparing a run with the figures of independent implementations of the rules."""

from math import hypot, sqrt
from typing import NamedTuple

import numpy as np


class Figure(NamedTuple):
    value: float
    error: float  # one standard error


def share(percent, games, step=0.1):
    """A share of `games`, printed to the nearest `step` percent. The rounding counts as error too."""
    value = percent / 100
    return Figure(value, hypot(sqrt(value * (1 - value) / games), step / 100 / sqrt(12)))


def shares(family, percents, games):
    return {f"{family}-{place}": share(percent, games) for place, percent in enumerate(percents, 1)}


def measure(match, games, names):
    rows, metrics, figures = match.play(0, games), match.setup.metrics(), {}
    for name in names:
        values = np.divide(*metrics[name].terms(rows))
        figures[name] = Figure(values.mean(), values.std() / sqrt(games))
    return figures


def disagreements(match, games, expected):
    """The metrics that are more than four standard errors of the difference from what is expected."""
    found = measure(match, games, expected)
    return {
        name: (found[name], figure)
        for name, figure in expected.items()
        if abs(found[name].value - figure.value) > 4 * hypot(found[name].error, figure.error)
    }
