"""The `simulate` command. Each subcommand is a file here that declares `command`."""

from collections.abc import Sequence

from fairdeal.shadows import look_here_last


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs a command line, and returns its exit status. With no `arguments`, it owns the process."""
    try:
        look_here_last()
        from fairdeal.cli.dispatch import dispatch

        status = dispatch(arguments)
    except KeyboardInterrupt:
        status = 130
    if status and arguments is None:
        from simulator.runs.threads import exit_if_busy

        exit_if_busy(status)
    return status
