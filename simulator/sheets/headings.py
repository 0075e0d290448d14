"""What a deck's headings mean, in the main European languages. Columns go by name, never by place."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from simulator.sheets.sheet import Row, Sheet
from simulator.sheets.text import heading_key, quoted

Ranks = tuple[frozenset[str], ...]  # a later rank counts only in a file with none of an earlier one


def ranked(*ranks: str) -> Ranks:
    return tuple(frozenset(map(heading_key, rank.split(", "))) for rank in ranks)


COUNTS = ranked(
    "count, counts, qty, quantity, copies, n, duplication, duplicates, how many, card count, "
    "number of cards, number of copies, no of cards, no of copies, num cards, num copies, number cards, "
    "number copies, cnt, cardcount, letter count, card qty, card quantity, total qty, total count, "
    "total copies, number in deck, quantity in deck, qty in deck, count in deck, copies in deck, "
    "copies per deck, qty per deck, tile count, number of tiles, pcs, "
    "anzahl, anz, stückzahl, kartenanzahl, anzahl karten, anzahl der karten, exemplare, kopien, "
    "quantité, qté, exemplaires, nombre de cartes, nombre d'exemplaires, nb de cartes, nb, nbre, "
    "cantidad, cant, copias, ejemplares, número de cartas, quantitat, quantità, qtà, copie, "
    "numero di carte, quantidade, qtd, qtde, aantal, aantal kaarten, antal, antall, fjöldi, "
    "määrä, lukumäärä, kpl, kogus, kiekis, skaits, ilość, liczba kart, sztuk, počet, množství, ks, "
    "darab, darabszám, db, mennyiség, cantitate, količina, adet, ποσότητα, πλήθος, "
    "количество, кол-во, кількість, брой",
    # These may name something else, so they count only above numbers.
    "amount, supply, in deck, per deck, pieces, menge, stück, häufigkeit, nombre, unidades, liczba, miktar",
)
_COMMENT_MARK = re.compile(r"(#+|//|[;%]) ?(?=\w)")
# Three zeros after a point or comma could be decimals or thousands, so they do not match.
_WHOLE = re.compile(r"['+x×]? ?(\d{1,18})(?:[.,](?:0{0,2}|0{4,}))? ?(?:x|×|cards?|copy|copies|pts?|points?)?")
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d+)?e\+?0?\d")


@dataclass(frozen=True)
class Columns:
    roles: dict[str, int]  # those that the reader understands, such as "count"
    traits: dict[str, int]  # the others that it keeps


def uncommented(cells: Sequence[str]) -> list[str]:
    """A header without the mark that makes it a comment, as in '# letter,count'. '# of cards' keeps it."""
    mark = _COMMENT_MARK.match(cells[0]) if cells and heading_key(cells[0]) not in COUNTS[0] else None
    return [cells[0][mark.end() :], *cells[1:]] if mark else list(cells)


def columns_called(header: Row, names: frozenset[str]) -> list[int]:
    return [at for at, cell in enumerate(header.cells) if heading_key(cell) in names]


def count_columns(header: Row, body: Sequence[Row]) -> list[int]:
    sure, likely = (columns_called(header, names) for names in COUNTS)
    return sure or [at for at in likely if holds_counts([row.cell(at) for row in body])]


def holds_counts(cells: Sequence[str]) -> bool:
    """Whether most of those that are filled are whole numbers small enough to count cards."""
    numbers = [whole(cell) for cell in cells if cell]
    return 2 * sum(number is not None and number < 1000 for number in numbers) > len(numbers)


def check_alike(sheet: Sheet, header: Row, body: Sequence[Row], columns: Sequence[int], role: str) -> None:
    """Several columns may have one meaning only if they agree."""
    for other in columns[1:]:
        if any(row.cell(columns[0]) != row.cell(other) for row in body):
            first, second = quoted(header.cell(columns[0])), quoted(header.cell(other))
            cure = " Move lists that stand side by side below each other." if first == second else ""
            raise sheet.refusal(
                header,
                f"the columns {first} and {second} could both be the {role}. Rename or delete one.{cure}",
            )


def called(header: Row, column: int) -> str:
    return f"the column {quoted(header.cell(column))}" if header.cell(column) else f"column {column + 1}"


def whole(text: str) -> int | None:
    """A count as people write it: 3, 3.0, x3, 3 cards."""
    text = text.lower()
    if _SCIENTIFIC.fullmatch(text):
        text = f"{float(text.replace(',', '.')):.15g}"
    match = _WHOLE.fullmatch(text)
    return int(match[1]) if match else None
