"""Draws a report's charts, in other processes where it can. Matplotlib then loads while games are played."""

import gc
import multiprocessing
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from multiprocessing.connection import Connection

from reports.charts import Chart
from simulator.runs.threads import children_deaf_to_ctrl_c

_PRELOADED = ["reports.charts.rendering", "reports.charts.rows", "matplotlib.backends.backend_svg"]

_processes = 0


@dataclass(frozen=True)
class Drawn:
    png: bytes
    svg: bytes
    missing_letters: str  # that no font has


def prepare_to_draw(jobs: int | None) -> None:
    """Not for a user's script, which each process would run again."""
    global _processes
    cores = jobs or os.cpu_count() or 1
    if cores < 2 or "forkserver" not in multiprocessing.get_all_start_methods():
        return
    from multiprocessing import forkserver

    forkserver.set_forkserver_preload(_PRELOADED)
    usual = dict(os.environ)
    # It must import what this process would, and nothing from the working folder first.
    os.environ.update(PYTHONPATH=os.pathsep.join(sys.path), PYTHONSAFEPATH="1")
    with suppress(OSError), children_deaf_to_ctrl_c(True):
        forkserver.ensure_running()
        _processes = cores
    os.environ.clear()
    os.environ.update(usual)


def draw(charts: Iterable[Chart], meanwhile: Callable[[], object] = lambda: None) -> dict[int, Drawn]:
    """By the charts' `id`. `meanwhile` is called if others draw them."""
    by_size = sorted(charts, key=lambda chart: chart.height)  # so that the shares take about as long
    if _processes:
        with suppress(OSError, EOFError):  # whatever went wrong there is tried again here
            shares = [by_size[first::_processes] for first in range(min(_processes, len(by_size)))]
            pipes = list(map(_start, shares))
            meanwhile()
            drawn = [one for pipe in pipes for one in pipe.recv()]
            return dict(zip(map(id, chain(*shares)), drawn, strict=True))
    return {id(chart): _drawn(chart) for chart in by_size}


def _start(charts: Sequence[Chart]) -> Connection:
    context = multiprocessing.get_context("forkserver")
    ours, theirs = context.Pipe(duplex=False)
    with theirs:
        context.Process(target=_send, args=(charts, theirs), daemon=True).start()
    return ours


def _send(charts: Sequence[Chart], pipe: Connection) -> None:
    gc.disable()  # the process is about to end
    with suppress(Exception):
        pipe.send(list(map(_drawn, charts)))


def _drawn(chart: Chart) -> Drawn:
    from reports.charts.fonts import fonts_for
    from reports.charts.rendering import render

    return Drawn(**render(chart, ("png", "svg")), missing_letters=fonts_for(chart)[1])
