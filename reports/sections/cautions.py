"""What a reader must know beside any study's verdict."""

from dataclasses import replace

from analyses.experiment import BASELINE
from analyses.results.playability import ENOUGH_GAMES, Unplayable
from analyses.results.saved import SavedResult
from analyses.study import Result
from reports.document import Answer
from reports.wording import counted, listed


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
    if type(result) not in (Unplayable, SavedResult) and result.summary.get("arms"):
        answer = _unadvised(answer, result.summary["games"])
    headline, rest = answer.sentences[:1], answer.sentences[1:]
    if any(arm["rules"].get("teams") for arm in result.summary.get("arms", ())):
        rest = [
            *rest,
            "A team's win is split between its players, so a seat's wins are a part of its team's.",
        ]
    opening = [*blocked, *headline] if BASELINE in _obstacles(result) else [*headline, *blocked]
    return replace(
        answer, sentences=list(dict.fromkeys([*opening, *result.summary.get("warnings", ()), *rest]))
    )


def _unadvised(answer: Answer, games: int) -> Answer:
    """A handful of games shows no fault in anything, and that must not pass for a clean bill of health."""
    if games >= ENOUGH_GAMES:
        return answer
    advice = f"Do not decide yet: {counted(games, 'game')} cannot settle anything. Raise --games."
    return replace(answer, holds=(), advice=[advice])


def _obstacles(result: Result) -> dict[str, str]:
    return {each["arm"]: each["why"] for each in result.summary.get("unplayable", ())}
