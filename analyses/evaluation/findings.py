"""One question, with every style's answer to it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from analyses.evaluation.verdicts import MATTERS, NO_EFFECT, Verdict

NEVER, DEPENDS, ALWAYS, SOMETIMES = "never", "depends", "always", "sometimes"
EFFECT = "effect"
FIRST_MOVER, WORRY = "first mover", "worry"  # the topics of findings about one arm


@dataclass(frozen=True)
class Finding:
    """A worry, such as games that lock up, is judged against its limit and not against zero."""

    subject: str  # the name of the effect, or of the arm
    topic: str
    metric: str
    verdicts: Mapping[str, Verdict]  # by style, each corrected for all that the survey looked at

    @property
    def of_effect(self) -> bool:
        return self.topic not in (FIRST_MOVER, WORRY)

    @property
    def holds(self) -> str:
        if all(verdict.label == NO_EFFECT for verdict in self.verdicts.values()):
            return NEVER
        sides = {verdict.direction for verdict in self.verdicts.values()}
        if sides >= {1, -1}:
            return DEPENDS
        return SOMETIMES if 0 in sides else ALWAYS

    @property
    def noticed_by(self) -> list[str]:
        """The styles for which it surely passes the threshold, the largest first."""
        mattering = [style for style, verdict in self.verdicts.items() if verdict.label == MATTERS]
        return sorted(mattering, key=lambda style: -self.verdicts[style].size)

    def on_side(self, direction: int) -> list[str]:
        """The styles that surely lie on that side of zero, the furthest first."""
        found = [style for style, verdict in self.verdicts.items() if verdict.direction == direction]
        return sorted(found, key=lambda style: -self.verdicts[style].size)

    def as_json(self) -> dict[str, Any]:
        values = {style: verdict.effect.value for style, verdict in self.verdicts.items()}
        least, most = min(values, key=values.__getitem__), max(values, key=values.__getitem__)
        limit = next(iter(self.verdicts.values())).threshold
        return {
            **({"about": EFFECT, "arm": self.subject} if self.of_effect else {"about": self.subject}),
            "metric": self.metric,
            "holds": self.holds,
            "least": values[least],
            "most": values[most],
            "least-style": least,
            "most-style": most,
            "noticed-by": self.noticed_by,
            **({"above": limit} if self.topic == WORRY else {}),
        }
