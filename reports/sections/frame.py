"""The frame that every report shares, with the caveat and the glossary that close it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from analyses.config.advice import warnings_about
from analyses.config.writing import command_line
from analyses.registry import STUDIES
from analyses.study import Result
from reports.charts import Chart
from reports.document import Answer, Bullets, Document, Section
from reports.sections.assumptions import assumptions
from reports.sections.cautions import with_cautions
from simulator import __version__

if TYPE_CHECKING:
    from strategies.match import Match

_GLOSSARY = Section(
    "What the words mean",
    [
        Bullets(
            [
                "A range, or 95% interval, allows for luck: it holds the true figure for these players about "
                "19 times in 20. Where many are compared at once, they are widened.",
                "A percentage point is 1 game in every 100.",
                "A seat is one player's chair. A place in the turn order is when they move: where the first "
                "to move is drawn by lot, each seat takes every place in some games.",
                "A table is the players who sit down together, and a style is one competent way to play.",
                "An arm, in the saved figures, is one set of rules at one table. The baseline is the arm "
                "with nothing changed.",
                "Two arms are paired if they play the very same deals, so that the luck of the deal cancels.",
                "A placebo plays the same deals under the same rules, with other luck in the players' "
                "choices. It shows how much changes by luck alone.",
            ]
        )
    ],
)


def study_document(
    result: Result,
    matches: Sequence["Match"],
    *,
    topic: str,
    scope: str,
    answer: Answer,
    charts: Sequence[Chart] = (),
    sections: Sequence[Section],
    seating: str = "",
) -> Document:
    """The frame of every report: the `answer` and one or two `charts`, and then the `sections`, folded.

    `matches` are those played, the baseline first. `topic` follows the game's name in the default title,
    and `scope` says how much was played, such as "10,000 games with 4 players". `seating` is a sentence
    on who sat where, if the first match does not show that.
    """
    experiment = result.experiment
    answer = with_cautions(result, answer)
    # The terminal has warned already, but a report that says "changed nothing" travels alone.
    sentences = [*answer.sentences[:1], *warnings_about(experiment), *answer.sentences[1:]]
    return Document(
        title=experiment.title or f"{experiment.game.title}: {topic}",
        subtitle=f"{experiment.game.title}. {scope}." if experiment.title else f"{scope}.",
        author=experiment.author,
        answer=replace(answer, question=question_of(result, answer), sentences=sentences),
        charts=charts,
        caveat=f"{_caveat(matches)} Fairdeal {__version__} plays them again with this command:",
        command=command_line(experiment),
        sections=[*sections, assumptions(experiment, matches, seating), _GLOSSARY],
        tables=result.tables,
    )


def question_of(result: Result, answer: Answer) -> str:
    return answer.question or STUDIES[result.experiment.study].question


def _caveat(matches: Sequence["Match"]) -> str:
    stand_in = any(match.setup.deck.stand_in for match in matches)
    return "These games were played by computer models of players, not by people" + (
        ", and with a stand-in deck, not the published cards." if stand_in else "."
    )
