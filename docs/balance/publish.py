"""Plays the studies behind the two published balance reports, and writes them as Markdown."""

import re
import tempfile
from pathlib import Path

import click
from answers import QUESTIONS
from inquiry import PLANS, Inquiry

from reports.document import Command, Document, Paragraph, Section
from reports.sections.closing import assumptions, caveat, reproduction
from reports.wording import counted
from reports.writing import write_report
from simulator.runs.files import write_atomically

FULL_SIZE = 50_000


def document(inquiry: Inquiry) -> Document:
    answers = [question(inquiry) for question in QUESTIONS]
    experiment = inquiry.experiment
    standard = [experiment.match()]
    ranges, made, _ = reproduction(experiment).blocks
    command = f"python docs/balance/publish.py --game {experiment.game_name} --games {inquiry.games}"
    return Document(
        title=f"{experiment.game.title}: a balance report",
        subtitle=f"From at least {counted(inquiry.played, 'simulated game')}.",
        verdict=[sentence for answer in answers for sentence in answer.verdict],
        caveat=f"{caveat(standard)} Each section says how far its answer depends on them.",
        sections=[
            *(answer.section for answer in answers),
            Section("How the answers were cross-checked", [Paragraph(inquiry.cross_checks)]),
            assumptions(experiment, standard),
            Section("How to check this report", [ranges, made, Command(command)]),
        ],
    )


def save(report: Document, name: str, out: Path) -> Path:
    """Charts that an earlier edition left are removed only once the new one is whole."""
    files: dict[str, bytes] = {}
    write_report(report, files.__setitem__, markdown_only=f"{name}.md", charts=name)
    page = out / f"{name}.md"
    earlier = re.findall(rf"\]\(({name}/[\w-]+\.png)\)", page.read_text("utf-8")) if page.exists() else []
    for path, data in files.items():
        write_atomically(out / path, data)
    for path in set(earlier) - files.keys():
        (out / path).unlink(missing_ok=True)
    return page


@click.command(help=__doc__)
@click.option(
    "--games",
    type=click.IntRange(8),
    default=FULL_SIZE,
    show_default=True,
    help="Games in each arm of a sweep or an audit. The other studies scale with it.",
)
@click.option("--game", type=click.Choice(list(PLANS)), help="Only this game's report.")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default=Path(__file__).parent,
    help="The folder to write to; by default this script's own.",
)
@click.option("--jobs", type=click.IntRange(1), help="Cores to use; by default all.")
def main(games: int, game: str | None, out: Path, jobs: int | None) -> None:
    for name in [game] if game else PLANS:
        with tempfile.TemporaryDirectory() as scratch:
            inquiry = Inquiry(name, games, jobs, Path(scratch))
            page = save(document(inquiry), name, out)
        click.echo(f"{page}: {counted(inquiry.played, 'game')}")


if __name__ == "__main__":
    main()
