"""The compiled helpers against plain Python, and the cache against an edit in another file."""

import os
import re
import subprocess
import sys

import numba
import numpy as np
import pytest

from simulator.kernels.bits import has_bit, nth_bit
from simulator.kernels.blocks import LANES, count_on, lane_of_rank, load_block
from tests.support import ROOT


@numba.njit
def member_of_rank(lanes, rank):
    totals = np.zeros(LANES + 1, np.int32)
    count = count_on(totals, 0, load_block(lanes, 0), 0)
    lane = lane_of_rank(totals, 0, rank)
    return 64 * lane + nth_bit(lanes[lane], rank - totals[lane]), count


@pytest.mark.parametrize("density", [0.01, 0.5, 1.0])
def test_a_block_finds_each_member_by_its_rank(density):
    bits = np.random.default_rng(0).random(64 * LANES) < density
    lanes, members = np.packbits(bits, bitorder="little").view(np.int64), np.flatnonzero(bits).tolist()
    assert [member_of_rank(lanes, rank) for rank in range(len(members))] == [
        (m, len(members)) for m in members
    ]


def test_python_cannot_call_an_inner_kernel():
    with pytest.raises(TypeError, match="@entry"):
        has_bit(1, 0)


def test_other_peoples_numba_code_still_counts_from_the_end():
    assert numba.njit(lambda values, place: values[place])(np.arange(3), -1) == 2


def test_an_entry_is_cached_until_a_kernel_that_it_calls_is_edited_or_the_cache_is_damaged(tmp_path):
    package = tmp_path / "toy"
    package.mkdir()
    header = "from simulator.kernels.compiling import entry, kernel\n"
    (package / "outer.py").write_text(
        f"{header}from toy.inner import rule\n@entry\ndef play(): return rule()\n"
    )
    environment = {**os.environ, "FAIRDEAL_CACHE": str(tmp_path / "cache"), "PYTHONPATH": str(ROOT)}

    def run(value):
        (package / "inner.py").write_text(f"{header}@kernel\ndef rule(): return {value}\n")
        code = "from toy.outer import play; print(play(), len(play.stats.cache_hits))"
        command = [sys.executable, "-B", "-c", code]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True).split()

    assert [run(1), run(1), run(2)] == [["1", "0"], ["1", "1"], ["2", "0"]]

    for file in (tmp_path / "cache").rglob("*.nbc"):
        data = file.read_bytes()
        code = re.search(b"\x7fELF|\xcf\xfa\xed\xfe|\\.text", data).start() + 64
        file.write_bytes(data[:code] + bytes(256) + data[code + 256 :])
    assert [run(2), run(2)] == [["2", "0"], ["2", "1"]]
