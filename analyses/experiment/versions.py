"""What differs between two versions of a game, as far as that can be read without playing."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from analyses.experiment import Experiment
from simulator.cards import Cell, Deck
from simulator.cells import COUNT, columns_of, row_name
from simulator.options import show

Row = dict[str, Cell]  # with its count


def differences_between(old: Experiment, new: Experiment) -> list[str]:
    """A sentence for each option, and each row of a sheet, that is new, gone or changed."""
    before, after = ({name: each.rules()[name] for name in each.game.options} for each in (old, new))
    said = []
    for name, value in after.items():
        if name not in before:
            said.append(f"The option {name} is new, and is {show(value)}.")
        elif value != before[name]:
            said.append(f"The option {name} is {show(value)}, in place of {show(before[name])}.")
    said += [f"The option {name} is gone." for name in before if name not in after]
    for one, other in zip(old.edited_sheets(), new.edited_sheets(), strict=True):
        said += sheet_differences(one, other)
    return said


def sheet_differences(old: Deck, new: Deck) -> list[str]:
    """A sentence for each column and row that is new, gone or changed. The order of the rows is ignored."""
    were, are = columns_of(old), columns_of(new)
    said = [f"The column {column} is new." for column in are if column not in were and old.cards]
    said += [f"The column {column} is gone." for column in were if column not in are and new.cards]
    before, after = (_rows_by_name(deck, [each for each in are if each in were]) for deck in (old, new))
    for name in {**after, **before}:
        said += _row_differences(name, before.get(name, []), after.get(name, []))
    return said


def _rows_by_name(deck: Deck, columns: Sequence[str]) -> dict[str, list[Row]]:
    rows: dict[str, list[Row]] = {}
    copies = Counter((row_name(card), *(card.fields.get(at, "") for at in columns)) for card in deck.cards)
    for (name, *cells), count in copies.items():
        row = dict(zip(columns, cells, strict=True)) | {COUNT: count}
        rows.setdefault(str(name) or "A blank", []).append(row)
    return rows


def _row_differences(name: str, before: list[Row], after: list[Row]) -> Iterator[str]:
    """Of the rows that share a name, each new one is taken for the old one that it is most like."""

    def cells(row: Iterable[tuple[str, Cell]]) -> str:
        return ", ".join(f"{column} {value}" for column, value in row if value not in ("", name))

    def label(row: Iterable[tuple[str, Cell]]) -> str:
        return f"{name} ({told})" if (before[1:] or after[1:]) and (told := cells(row)) else name

    gone = [row for row in before if row not in after]
    for row in (row for row in after if row not in before):
        if not gone:
            yield f"{name} is new: {cells(row.items())}."
            continue
        gone.remove(was := min(gone, key=lambda other: len(other.items() - row.items())))
        changed = [
            f"{at} {_shown(row[at])}, in place of {_shown(was[at])}" for at in row if row[at] != was[at]
        ]
        yield f"{label(item for item in row.items() if item in was.items())}: {'; '.join(changed)}."
    yield from (f"{label(row.items())} is gone." for row in gone)


def _shown(cell: Cell) -> str:
    return str(cell) if cell != "" else "empty"
