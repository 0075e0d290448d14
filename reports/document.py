"""What a report says, apart from how it looks. Every string is plain text, which each form escapes."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from reports.charts import Chart
from reports.replays import Replay
from reports.text import MARKS, Cell, plain

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Paragraph:
    text: str
    style: Literal["body", "note", "warning"] = "body"  # a note is small print


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]


@dataclass(frozen=True)
class Command:
    text: str


@dataclass(frozen=True)
class Table:
    header: Sequence[str | Cell]
    rows: Sequence[Sequence[str | Cell]]
    caption: str = ""

    @property
    def cells(self) -> list[list[Cell]]:
        return [list(map(_as_cell, row)) for row in self.rows]

    @property
    def titles(self) -> list[Cell]:
        return list(map(_as_cell, self.header))

    @property
    def key(self) -> str:
        """To the marks that it uses."""
        used = {cell.mark for row in self.cells for cell in row}
        return "  ".join(f"{sign}\u00a0{mark}" for mark, (sign, _) in MARKS.items() if mark in used)

    @property
    def numeric(self) -> list[bool]:
        """For each column, whether it holds figures, which are set to the right."""

        def is_figure(cell: Cell) -> bool:
            return cell.text.lstrip("+-−–<>")[:1] in "0123456789" and len(cell.text) < 24

        columns = list(zip(*self.cells, strict=True)) or [()] * len(self.header)
        return [place > 0 and all(map(is_figure, column)) for place, column in enumerate(columns)]


def _as_cell(cell: str | Cell) -> Cell:
    return cell if isinstance(cell, Cell) else Cell(cell)


@dataclass(frozen=True)
class Folded:
    """Detail that most readers skip. On screen it opens with a click."""

    summary: str
    blocks: Sequence["Block"]


Block = Heading | Paragraph | Bullets | Command | Table | Folded | Chart | Replay


@dataclass(frozen=True)
class Section:
    """One fold of a report's details. A section without blocks is left out."""

    title: str
    blocks: Sequence[Block] = ()

    def __post_init__(self) -> None:
        said = [block for block in self.blocks if not isinstance(block, Bullets) or block.items]
        object.__setattr__(self, "blocks", said)


@dataclass(frozen=True)
class Answer:
    """What any study found, for every form to show. It holds only printable strings, and no markup.

    Each form keeps to its length by dropping `sentences` from the end, so the weightiest come first.
    """

    sentences: Sequence[str]  # the first is the headline
    table: Table | None = None  # the scorecard, or whatever else shows the answer at a glance
    question: str = ""  # what was asked, if that can be put more exactly than the study's own question
    rules: Sequence[str] = ()  # those under test, each stated in full
    holds: Sequence[str] = ()  # for whom it holds and what it rests on: short, since none is ever dropped
    advice: Sequence[str] = ()  # what to do, and then why
    games_needed: int = 0  # in all, where these were too few. It is the page's one such suggestion
    hints: Sequence[str] = ()  # for whoever ran it: the only place for flags, commands and config syntax
    # The frame fills in the rest.
    first: Sequence[str] = ()  # said before the headline: reasons to distrust it, and the designer's targets
    measures: Mapping[str, str] = field(default_factory=dict)  # the game's own, by label

    def __post_init__(self) -> None:
        for name in ("sentences", "rules", "holds", "advice", "hints", "first"):
            kept = dict.fromkeys(plain(text) for text in getattr(self, name) if text)
            object.__setattr__(self, name, tuple(kept))
        object.__setattr__(self, "question", plain(self.question))

    def as_summary(self) -> dict[str, Any]:
        card = self.table and {
            "header": list(map(asdict, self.table.titles)),
            "rows": [list(map(asdict, row)) for row in self.table.cells],
            "caption": self.table.caption,
        }
        return {
            "question": self.question,
            "answer": [*self.first, *self.sentences, *self.holds],
            "headline": self.sentences[0],
            "advice": list(self.advice),
            "scorecard": card,
            "games-needed": self.games_needed,
            "hints": list(self.hints),
        }

    @classmethod
    def from_summary(cls, summary: Mapping[str, Any]) -> "Answer":
        """Of any version. Raises TypeError or LookupError if it is damaged."""
        said, card, table = list(summary.get("answer", ())), summary.get("scorecard"), None
        if card:
            header, *rows = ([Cell(**cell) for cell in row] for row in (card["header"], *card["rows"]))
            table = Table(header, rows, card["caption"])
        start = said.index(summary["headline"]) if summary.get("headline") in said else 0
        advice = summary.get("advice-sentences", summary.get("advice", ()))
        return cls(
            said[start:],
            table,
            summary.get("question", ""),
            advice=[each for each in advice if isinstance(each, str)],
            games_needed=summary.get("games-needed", 0),
            hints=summary.get("hints", ()),
            first=said[:start],
        )


@dataclass(frozen=True)
class Document:
    """The answer and its charts are open, and are all that prints. The sections are folded."""

    title: str
    answer: Answer
    sections: Sequence[Section]
    subtitle: str = ""
    author: str = ""
    caveat: str = ""  # what a reader must know before quoting the answer
    tables: Mapping[str, "DataFrame"] = field(default_factory=dict)  # saved as tables/NAME.csv
    charts: Sequence[Chart] = ()  # one or two
    command: str = ""  # only in the reports of earlier versions, whose caveat leads up to it
