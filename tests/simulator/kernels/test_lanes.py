"""Arithmetic on eight numbers at once against NumPy, with special instructions and without."""

import os
import subprocess
import sys

import numba
import numpy as np
import pytest

from simulator.kernels.bits import equal_bytes, nth_bit
from simulator.kernels.compiling import usable_features
from simulator.kernels.lanes import (
    BYTE_LOOKUP,
    lanes_reaching,
    larger,
    largest,
    load_lanes,
    load_singly,
    look_up,
    set_value,
    store_lanes,
    sum_by_byte,
)
from simulator.kernels.odds import chances_of_none
from tests.support import ROOT


@numba.njit
def work_out(tables, values, words, picks, under, results):
    for place in range(len(values)):
        set_value(tables[0], place, values[place])
    heads = look_up(words, load_singly(picks, 0))
    totals = sum_by_byte(tables[0], heads | equal_bytes(heads, under))
    scores = (totals >> 3) - 7 * abs(totals & 255) + (100 - totals)
    store_lanes(results, 1, scores)
    best = largest(larger(scores, load_lanes(picks, 0)))
    return best, lanes_reaching(scores, 0), sum_by_byte(tables[0], words[0]), nth_bit(-8, 60)


@pytest.mark.parametrize(
    ("places", "least", "most", "wide"),
    [
        (32, -(2**36), 2**36, False),
        (32, 2**36 - 1, 2**36, False),
        (32, -(2**36), 1 - 2**36, False),
        (32, 2**36, 2**36 + 1, True),
        (32, -(2**55), 2**55, True),
        (64, -1000, 1000, True),
    ],
)
def test_eight_numbers_at_once(places, least, most, wide):
    rng, tables, results = np.random.default_rng(0), np.zeros(1, BYTE_LOOKUP), np.zeros(9, np.int64)
    given, values = rng.integers(least, most, places), tables[0]["values"]
    for _ in range(50):
        words = rng.choice(np.array([0, 1, 5, 15, 16, places - 1, 64], np.uint8), (20, 8))
        picks, under = rng.integers(20, size=8), rng.choice(np.array([0, 5, 63, 255], np.uint8), 8)
        found = work_out(tables, given, words.view(np.int64).ravel(), picks, under.view(np.int64)[0], results)
        totals = (values[words[picks]] * (words[picks] != under)).sum(axis=1)
        scores = (totals >> 3) - 7 * abs(totals & 255) + (100 - totals)
        assert results.tolist() == [0, *scores]
        best, reaching = max(*scores, *picks), (1 << np.flatnonzero(scores >= 0)).sum()
        assert found == (best, reaching, values[words[0]].sum(), 63)
    assert values[:places].tolist() == given.tolist()
    assert bool(tables[0]["wide"]) == wide


@numba.njit
def odds(cards, wanted, tries):
    return chances_of_none(cards, wanted, tries)


def test_chances_of_none():
    for cards, wanted, tries in [(90, (0, 7, 31), (20, 0, 9)), (900, (64, 300, 1), (4, 2, 2000))]:
        misses = np.clip(1 - np.array(tries) / (cards - (np.array(wanted) - 1) / 2), 0, 1)
        assert odds(cards, wanted, tries) == pytest.approx(misses**wanted, rel=1e-12)


def test_on_a_processor_with_no_special_instructions():
    code = "from tests.simulator.kernels.test_lanes import *; test_eight_numbers_at_once(32, -9, 9, False)"
    plain = {**os.environ, "NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, env=plain, check=True)


def test_only_the_first_processors_with_avx512_do_without_it():
    later = "+avx2,+avx512f,+avx512vpopcntdq"
    assert usable_features(later) == later
    assert usable_features("+avx2,+avx512f,-avx512vpopcntdq") == "+avx2,-avx512f,-avx512vpopcntdq"
