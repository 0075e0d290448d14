"""The `simulate` command. A subcommand is a declared study, or a file here that has a `command`."""

import gc
import os
import sys
from collections.abc import Sequence

from fairdeal.import_guard import look_here_last

_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # Numba's import alone makes several times as many, and frees none

owns_process = False


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs a command line, and returns its exit status. With no `arguments`, it owns the process."""
    global owns_process
    if arguments is not None:
        return _status_of(arguments)
    owns_process = True
    _open_missing_streams()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    if status := _status_of(None):
        from simulator.runs.threads import exit_if_busy

        exit_if_busy(status)
    gc.freeze()  # spares Python a sweep of every object on its way out
    return status


def _open_missing_streams() -> None:
    """A service may start us with one closed, and the next file to be opened would take its number."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            stream = open(os.devnull, mode, encoding="utf-8")  # noqa: SIM115, PTH123 (kept until the end)
            os.set_inheritable(stream.fileno(), True)
            setattr(sys, name, stream)


def _status_of(arguments: Sequence[str] | None) -> int:
    try:
        look_here_last()
    except FileNotFoundError:
        print("Error: The working folder has been deleted. Change to another with cd.", file=sys.stderr)
        return 2
    try:
        from fairdeal.cli.dispatch import dispatch

        return dispatch(arguments)
    except KeyboardInterrupt:
        return 130
