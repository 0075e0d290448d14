"""Says that the game cannot be played and why, and judges nothing."""

from analyses.results.playability import Unplayable
from analyses.study import MAIN_STUDY
from reports.document import Answer, Document
from reports.sections.cautions import cannot_be_played
from reports.sections.frame import study_document
from reports.sections.rules import in_full
from reports.wording import counted


def answer(result: Unplayable) -> Answer:
    experiment = result.experiment
    return Answer(
        [*cannot_be_played(result), "These games say nothing about length, fairness or any target."],
        question="" if experiment.tweaks or experiment.study != MAIN_STUDY else "How does the game play?",
        rules=in_full(experiment, experiment.tweaks),
        advice=["Mend that, and ask again."],
        hints=[
            "simulate deck shows how the cards and words were read." if experiment.game.has("words") else "",
            "simulate replay --number 0 tells one of these games.",
        ],
    )


def document(result: Unplayable) -> Document:
    return study_document(
        result,
        list(result.matches.values()),
        topic="a game that cannot be played",
        scope=counted(result.summary["games"], "game"),
        answer=answer(result),
        sections=[],
    )
