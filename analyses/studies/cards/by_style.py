"""Whether a card helps or hurts its holder in every style of play."""

from collections.abc import Sequence

from analyses.deck.subjects import Subject
from analyses.evaluation.findings import Finding
from analyses.evaluation.panel import Way
from analyses.studies.cards.examination import Examination
from simulator.runs.runner import Runner
from strategies.match import Match

STAGE = "styles"
_MOST_GAMES = 25_000


def worth_by_style(
    runner: Runner, match: Match, ways: Sequence[Way], subjects: Sequence[Subject], games: int
) -> dict[Subject, Finding]:
    """`match` tracks its cards. Each style plays half the games of the main table."""
    if not ways:
        return {}
    examinations = {way.name: Examination(match.setup, subjects) for way in ways}
    arms = {way.name: way.at(match) for way in ways}
    for chunk in runner.play(STAGE, arms, min((games + 1) // 2, _MOST_GAMES)):
        for style, examination in examinations.items():
            examination.add(chunk[style])
    found = {style: each.findings(len(subjects) * len(ways)) for style, each in examinations.items()}
    return {
        subject: Finding(subject.name, "card", "card-effect", verdicts)
        for at, subject in enumerate(subjects)
        if (verdicts := {style: one for style in found if (one := found[style][at].verdict)})
    }
