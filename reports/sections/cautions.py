"""What a reader must know beside any study's verdict."""

from dataclasses import replace

from analyses.experiment import BASELINE
from analyses.playability import Unplayable
from analyses.study import Result
from reports.document import Answer
from reports.wording import listed


def cannot_be_played(result: Result) -> list[str]:
    """A sentence for each reason."""
    obstacles = _obstacles(result)
    if isinstance(result, Unplayable) and len(obstacles) == len(result.matches):
        return [f"This game cannot be played: {next(iter(obstacles.values()))}."]
    sentences = []
    for why in list(dict.fromkeys(obstacles.values()))[:3]:
        arms = [name for name, own in obstacles.items() if own == why]
        where = "As it stands" if BASELINE in arms else f"With {listed(arms, 'or', most=4)}"
        sentences.append(f"{where}, this game cannot be played: {why}.")
    return sentences


def with_cautions(result: Result, answer: Answer) -> Answer:
    """Beside the headline: any arm that is no game, and the doubts about the cards and words."""
    blocked = [] if isinstance(result, Unplayable) else cannot_be_played(result)
    if blocked:
        blocked[-1] += " Pay no heed to its figures."
    headline, rest = answer.sentences[:1], answer.sentences[1:]
    opening = [*blocked, *headline] if BASELINE in _obstacles(result) else [*headline, *blocked]
    return replace(
        answer, sentences=list(dict.fromkeys([*opening, *result.summary.get("warnings", ()), *rest]))
    )


def _obstacles(result: Result) -> dict[str, str]:
    return {each["arm"]: each["why"] for each in result.summary.get("unplayable", ())}
