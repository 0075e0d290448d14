"""The `simulate` command. Each subcommand is a file here that declares `command`."""

from collections.abc import Sequence

from fairdeal.shadows import look_here_last


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs a command line, and returns its exit status."""
    try:
        look_here_last()
        from fairdeal.cli.dispatch import dispatch

        return dispatch(arguments)
    except KeyboardInterrupt:
        return 130
