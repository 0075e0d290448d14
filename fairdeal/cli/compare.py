"""`simulate [OPTIONS]`: the main job."""

from typing import Any

import click

from fairdeal.cli.dispatch import COMMANDS
from fairdeal.cli.options import study_options
from fairdeal.cli.running import run_study
from simulator import __version__


class _WithCommands(click.Command):
    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands (`simulate COMMAND --help` tells more)"):
            formatter.write_dl(list(COMMANDS.items()))


@click.command(cls=_WithCommands, options_metavar="[COMMAND] [OPTIONS]")
@study_options("compare")
@click.version_option(__version__, prog_name="Fairdeal", message="%(prog)s %(version)s")
def command(**options: Any) -> None:
    """Play a game many times, and say what a rule does to it.

    \b
    simulate --games 100000 --rule picture-bonus
    simulate --game alphabeetles --rule next-starter=rotate --table family
    """
    run_study(None, options)
