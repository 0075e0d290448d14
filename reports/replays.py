"""A game, or one deal played twice, cut to a length that people will read."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile, zip_longest

from simulator.story import Spread, Step, Story

_OPENING_ROWS, _CLOSING_ROWS = 5, 2
_MOST_PRINTED_ROWS = 120  # about eight pages

Row = tuple[Step | None, ...]  # a step for each story; None once a story has ended


@dataclass(frozen=True)
class Passage:
    rows: Sequence[Row]
    folded: bool = False

    @property
    def printed(self) -> bool:
        """Paper has no folds, and a game with a gap in it cannot be followed at a table."""
        return len(self.rows) <= _MOST_PRINTED_ROWS

    @property
    def lengths(self) -> list[int]:
        """The steps of each story."""
        return [sum(step is not None for step in column) for column in zip(*self.rows, strict=True)]


@dataclass(frozen=True)
class Replay:
    """One story, or twins: the same deal under two sets of rules, named by `names`."""

    title: str
    note: str
    stories: Sequence[Story]
    names: Sequence[str] = ()

    @property
    def twins(self) -> bool:
        return len(self.stories) > 1

    @property
    def deals(self) -> list[tuple[str, str, Sequence[Spread]]]:
        """(whose, who begins, the cards): one for both twins, unless the rules change the deal."""
        if self._same_deal:
            return [("", self.stories[0].opening, self.stories[0].deal)]
        return [
            (name, story.opening, story.deal) for name, story in zip(self.names, self.stories, strict=True)
        ]

    @property
    def shared(self) -> list[Passage]:
        """The steps before the twins part."""
        return _passages([self.stories[0].steps[: self._divergence]])

    @property
    def parted(self) -> list[Passage]:
        """The steps from where the twins part, or the whole of a single story."""
        return _passages([story.steps[self._divergence :] for story in self.stories])

    @property
    def _same_deal(self) -> bool:
        return len({(story.opening, story.deal) for story in self.stories}) == 1

    @property
    def _divergence(self) -> int:
        if not (self.twins and self._same_deal):
            return 0
        rows = zip(*(story.steps for story in self.stories), strict=False)
        return sum(1 for _ in takewhile(lambda row: len(set(row)) == 1, rows))


def _passages(columns: Sequence[Sequence[Step]]) -> list[Passage]:
    """The middle is folded away. Each column keeps its own last steps, however early they come."""
    if max(map(len, columns)) <= _OPENING_ROWS + _CLOSING_ROWS + 2:
        return [Passage(list(zip_longest(*columns)))] if any(columns) else []
    rests = [steps[_OPENING_ROWS:] for steps in columns]
    return [
        Passage(list(zip_longest(*(steps[:_OPENING_ROWS] for steps in columns)))),
        Passage(list(zip_longest(*(steps[:-_CLOSING_ROWS] for steps in rests))), folded=True),
        Passage(list(zip_longest(*(steps[-_CLOSING_ROWS:] for steps in rests)))),
    ]
