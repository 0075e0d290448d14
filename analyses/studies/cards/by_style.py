"""Whether a card helps or hurts its holder in every style of play."""

from collections.abc import Sequence

from analyses.deck.subjects import Subject
from analyses.evaluation.budget import Batch
from analyses.evaluation.findings import Finding
from analyses.evaluation.panel import Sample, Way, play_samples
from analyses.experiment import BASELINE
from analyses.statistics.tally import Chunk
from analyses.studies.cards.examination import Examination
from simulator.runs.runner import Runner
from strategies.match import Match

STAGE = "styles"
_MOST_GAMES = 25_000


class _Examined(Sample):
    def __init__(self, way: Way, match: Match, subjects: Sequence[Subject]) -> None:
        super().__init__(way.name, {BASELINE: way.at(match)})
        self.examination = Examination(match.setup, subjects)

    def add(self, chunk: Chunk) -> None:
        self.examination.add(chunk[BASELINE])


def plan_by_style(match: Match, ways: Sequence[Way], games: int) -> Batch:
    """Each style plays half the games of the main table."""
    return Batch(STAGE, {way.name: way.at(match) for way in ways}, min((games + 1) // 2, _MOST_GAMES))


def worth_by_style(
    runner: Runner, match: Match, ways: Sequence[Way], subjects: Sequence[Subject], games: int
) -> dict[Subject, Finding]:
    """`match` tracks its cards."""
    samples = [_Examined(way, match, subjects) for way in ways]
    play_samples(runner, STAGE, samples, int(plan_by_style(match, ways, games).games))
    found = {each.table: each.examination.findings(len(subjects) * len(ways)) for each in samples}
    return {
        subject: Finding(subject.name, "card", "card-effect", verdicts)
        for at, subject in enumerate(subjects)
        if (verdicts := {style: one for style in found if (one := found[style][at].verdict)})
    }
