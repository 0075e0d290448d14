"""Arithmetic on eight numbers at once against NumPy, with special instructions and without."""

import os
import subprocess
import sys

import numba
import numpy as np

from simulator.kernels.bits import equal_bytes, nth_bit
from simulator.kernels.lanes import (
    BYTE_TABLE,
    finish_table,
    lanes_reaching,
    largest,
    load_lanes,
    look_up,
    store_lanes,
    sum_by_byte,
)
from tests.support import ROOT


@numba.njit
def work_out(tables, words, picks, under, results):
    finish_table(tables[0])
    heads = look_up(words, load_lanes(picks, 0))
    totals = sum_by_byte(tables[0], heads | equal_bytes(heads, under))
    scores = (totals >> 3) - 7 * abs(totals & 255) + (100 - totals)
    store_lanes(results, 1, scores)
    return largest(scores), lanes_reaching(scores, 0), sum_by_byte(tables[0], words[0]), nth_bit(-8, 60)


def test_eight_numbers_at_once():
    rng, tables, results = np.random.default_rng(0), np.zeros(1, BYTE_TABLE), np.zeros(9, np.int64)
    values = tables[0]["values"]
    values[:64] = rng.integers(-(2**55), 2**55, 64)
    for _ in range(50):
        words = rng.choice(np.array([0, 1, 5, 40, 63, 64], np.uint8), (20, 8))
        picks, under = rng.integers(20, size=8), rng.choice(np.array([0, 5, 63, 255], np.uint8), 8)
        found = work_out(tables, words.view(np.int64).ravel(), picks, under.view(np.int64)[0], results)
        totals = (values[words[picks]] * (words[picks] != under)).sum(axis=1)
        scores = (totals >> 3) - 7 * abs(totals & 255) + (100 - totals)
        assert results.tolist() == [0, *scores]
        assert found == (scores.max(), (1 << np.flatnonzero(scores >= 0)).sum(), values[words[0]].sum(), 63)


def test_on_a_processor_with_no_special_instructions():
    code = "from tests.simulator.kernels.test_lanes import test_eight_numbers_at_once as check; check()"
    plain = {**os.environ, "NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, env=plain, check=True)
