"""`simulate report DIR`"""

from typing import Any

import click

from fairdeal.cli.options import takes
from fairdeal.cli.running import expect_report, watch


@click.command()
@click.argument("folder", metavar="DIR")
@takes("title", "author", "seconds-per-turn", "json")
def command(folder: str, **options: Any) -> None:
    """Rebuild a run's report from its saved games."""
    expect_report(options)
    from fairdeal.lifecycle import rebuild

    watch(lambda monitor: rebuild(folder, options, monitor), bool(options["json"]))
