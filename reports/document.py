"""What a report says, apart from how it looks. Every string is plain text, which each form escapes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from reports.charts import Chart
from reports.replays import Replay
from reports.text import Cell, plain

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
    header: Sequence[str]
    rows: Sequence[Sequence[str | Cell]]
    caption: str = ""

    @property
    def cells(self) -> list[list[Cell]]:
        return [[cell if isinstance(cell, Cell) else Cell(cell) for cell in row] for row in self.rows]

    @property
    def numeric(self) -> list[bool]:
        """For each column, whether it holds figures, which are set to the right."""

        def is_figure(cell: Cell) -> bool:
            return cell.text.lstrip("+-−–<>")[:1] in "0123456789" and len(cell.text) < 24

        columns = list(zip(*self.cells, strict=True)) or [()] * len(self.header)
        return [place > 0 and all(map(is_figure, column)) for place, column in enumerate(columns)]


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


class Aside(str):
    """A paragraph of an answer that the terminal leaves to the report."""


@dataclass(frozen=True)
class Answer:
    """How every report opens, and what the terminal shows. It holds only printable strings, and no markup."""

    sentences: Sequence[str]  # the first is the headline
    table: Table | None = None  # for the terminal alone
    question: str = ""  # what was asked, if that can be put more exactly than the study's own question
    rules: Sequence[str] = ()  # those under test, each stated in full
    holds: Sequence[str] = ()  # for whom the answer holds
    advice: Sequence[str] = ()  # what to do and why, from games that were played

    def __post_init__(self) -> None:
        for name in ("sentences", "rules", "holds", "advice"):
            kept = (type(text)(plain(text)) for text in getattr(self, name) if text)
            object.__setattr__(self, name, tuple(kept))
        object.__setattr__(self, "question", plain(self.question))
        if self.table:
            header = [plain(title) for title in self.table.header]
            rows = [[plain(str(cell)) for cell in row] for row in self.table.rows]
            object.__setattr__(self, "table", Table(header, rows, plain(self.table.caption)))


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
    command: str = ""  # that plays the same games again
