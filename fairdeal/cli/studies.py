"""The command of any study, made from its declaration."""

from collections.abc import Mapping
from typing import Any

import click

from analyses.study import MAIN_STUDY, Study
from fairdeal.cli.options import option_for
from fairdeal.cli.running import run_study
from simulator import __version__


def command_for(study: Study, others: Mapping[str, str]) -> click.Command:
    """The main study's help lists the `others`."""
    main, argument = study.name == MAIN_STUDY, study.keys.get(study.argument)

    def run(**options: Any) -> None:
        if argument:
            options[argument.keyword] = options[argument.keyword] or None
        run_study(None if main else study.name, options)

    class WithCommands(click.Command):
        def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
            with formatter.section("Commands (`simulate COMMAND --help` tells more)"):
                formatter.write_dl(list(others.items()))

    for key in reversed(study.keys.values()):
        if key is not argument:
            option_for(key)(run)
    if argument:
        several = {"nargs": -1, "metavar": f"{argument.takes}..."} if argument.repeatable else {}
        click.argument(argument.keyword, required=False, **{"metavar": argument.takes, **several})(run)  # type: ignore[arg-type]
    examples = "".join(f"\n{' '.join(study.command)} {example}" for example in study.examples)
    text = "\n\n".join(filter(None, [study.summary, study.about, examples and f"\b{examples}"]))
    if not main:
        return click.command(help=text)(run)
    click.version_option(__version__, prog_name="Fairdeal", message="%(prog)s %(version)s")(run)
    return click.command(cls=WithCommands, help=text, options_metavar="[COMMAND] [OPTIONS]")(run)
