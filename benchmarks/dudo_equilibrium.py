"""Dudo with one die each, in equilibrium, as a Python bot. It is worked out by CFR+ (Tammelin, 2014)."""

from functools import cache
from typing import Any

import numpy as np

_CLAIMS = [(count, face) for count in (1, 2) for face in (2, 3, 4, 5, 6, 1)]
_DOUBT, _HISTORIES = len(_CLAIMS), 2 ** len(_CLAIMS)  # a history is the set of claims made, as bits
_PASSES = 300  # after which a perfect reply gains under a tenth of a point


class Equilibrium:
    """Cannot be beaten over both seats."""

    def choose(self, view: Any, moves: list[Any], rng: np.random.Generator) -> Any:
        history = sum(1 << _CLAIMS.index(claim) for claim in view.claims)
        return [*_CLAIMS, "doubt"][rng.choice(_DOUBT + 1, p=_strategy()[history, view.dice[view.player] - 1])]


@cache
def _strategy() -> np.ndarray:
    """By history, die and move."""
    last = np.array([history.bit_length() - 1 for history in range(_HISTORIES)])
    mover = np.array([history.bit_count() % 2 for history in range(_HISTORIES)])
    legal = (np.arange(_DOUBT + 1) > last[:, None])[:, None].repeat(6, axis=1)
    legal[0, :, _DOUBT] = False
    shown = [np.isin(np.arange(1, 7), (face, 1)).astype(int) for _, face in _CLAIMS]
    true = np.array(
        [np.add.outer(each, each) >= count for each, (count, _) in zip(shown, _CLAIMS, strict=True)]
    )
    regret, total = np.zeros(legal.shape), 1e-12 * legal
    for step in range(2 * _PASSES):
        own = mover == step % 2
        chances = np.where(regret.any(axis=2, keepdims=True), regret, legal)
        chances /= chances.sum(axis=2, keepdims=True)
        reach = np.ones((_HISTORIES, 2, 6))
        for claim in range(_DOUBT):
            before = np.arange(1 << claim)
            reach[before + (1 << claim)] = reach[before]
            reach[before + (1 << claim), mover[before]] *= chances[before, :, claim]
        theirs, value, of_moves = reach[:, 1 - step % 2], np.zeros((_HISTORIES, 6)), np.zeros(legal.shape)
        doubting = np.einsum("hij,hj->hi", ~true[last], theirs)
        doubted = np.einsum("hij,hj->hi", true[last], theirs * chances[:, :, _DOUBT])
        of_moves[1:, :, _DOUBT] = np.where(own[:, None], doubting, doubted)[1:]
        for claim in range(_DOUBT - 1, -2, -1):
            here = np.flatnonzero(last == claim)
            for higher in range(claim + 1, _DOUBT):
                of_moves[here, :, higher] = value[here + (1 << higher)]
            value[here] = (of_moves[here] * np.where(own[here, None, None], chances[here], 1)).sum(axis=2)
        regret[own] = np.maximum(regret + (of_moves - value[:, :, None]) * legal, 0)[own]
        total[own] += step * (reach[:, step % 2, :, None] * chances)[own]
    return total / total.sum(axis=2, keepdims=True)
