"""Which cards a designer should look at, and why."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from analyses.deck.problems import find_problems
from analyses.studies.cards.examination import CardFinding
from simulator.games.game import Setup

RARE = 0.001  # of games: a table that played every week would not see it in years

Fault = Literal["too strong", "too weak", "never fires", "hardly fires"]

_CAUSES = {
    "picture-unspellable": "the deck cannot spell them",
    "picture-too-short": "they are too short to lay",
    "picture-unknown": "the players do not know the words",
}


@dataclass(frozen=True)
class Advice:
    finding: CardFinding
    fault: Fault
    cause: str = ""  # why a picture cannot fire, where the deck and the words show it

    @property
    def lopsided(self) -> bool:
        return self.fault in ("too strong", "too weak")

    def as_json(self) -> dict[str, Any]:
        subject = self.finding.subject
        names = {"kind": subject.kind, "name": subject.name, "letter": subject.letter}
        return names | {"fault": self.fault, "cause": self.cause}


def advise(findings: Sequence[CardFinding], setup: Setup) -> list[Advice]:
    """Lopsided cards, the largest effect first, and then idle ones."""
    lopsided = [finding for finding in findings if finding.matters]
    lopsided.sort(key=lambda finding: -finding.size)
    return [
        *(Advice(finding, "too strong" if finding.direction > 0 else "too weak") for finding in lopsided),
        *_idle(findings, setup),
    ]


def _idle(findings: Sequence[CardFinding], setup: Setup) -> Iterator[Advice]:
    """Where no picture fires at all, the rules are the cause and no one card is to blame."""
    if not any(one.fired and one.fired.value for one in findings if one.subject.kind == "picture"):
        findings = [finding for finding in findings if finding.subject.kind != "picture"]
    causes = _causes(setup)
    for finding in findings:
        cause = causes.get(finding.subject.name, "") if finding.subject.kind == "picture" else ""
        if finding.fired and not finding.fired.value and cause:
            yield Advice(finding, "never fires", cause)
        elif finding.fired and finding.fired.high < RARE:
            yield Advice(finding, "hardly fires" if finding.fired.value else "never fires")


def _causes(setup: Setup) -> dict[str, str]:
    if not any(card.picture for card in setup.deck.cards):
        return {}
    known = frozenset().union(*(words.known for words in setup.vocabularies))
    problems = find_problems(setup.deck, setup.vocabularies[:1], setup.rules["min-word-length"])
    causes: dict[str, str] = {}
    for problem in problems:
        for picture in problem.subjects if problem.name in _CAUSES else ():
            if problem.name != "picture-unknown" or picture not in known:
                causes.setdefault(picture, _CAUSES[problem.name])
    return causes
