"""`simulate resume DIR`"""

from typing import Any

import click

from fairdeal.cli.options import takes
from fairdeal.cli.running import expect_report, watch


@click.command()
@click.argument("folder", metavar="DIR")
@click.option("--games", metavar="N", help="Extend the run to this many games in all.")
@takes("jobs", "scheduler", "no-report", "json", "transcripts", "overwrite", "trust")
@takes("title", "author", "seconds-per-turn")
def command(folder: str, **options: Any) -> None:
    """Finish a run that was cut short, or extend one. Games that are already saved are not played again."""
    expect_report(options)
    from fairdeal.lifecycle import resume

    watch(lambda monitor: resume(folder, options, monitor), bool(options["json"]))
