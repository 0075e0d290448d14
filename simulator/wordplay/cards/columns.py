"""A deck's header: where it is, and what each column means. Columns go by name, never by place."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from simulator.errors import BadInput
from simulator.sheets.sheet import Row, Sheet
from simulator.sheets.text import heading_key, is_number, lowercase, quoted, tidy
from simulator.wordplay.cards.kinds import LOWERCASE, UPPERCASE, kind_named


def _names(*ranks: str) -> tuple[frozenset[str], ...]:
    return tuple(frozenset(rank.split(", ")) for rank in ranks)


# Each role's headings, in ranks. A later rank counts only in a file with none of an earlier one.
HEADINGS = {
    "letter": _names(
        "letter, letters, card letter, letra, lettre, lettera, buchstabe, буква",
        "face, character, char, tile, symbol, grapheme",
        "card, card name, name",
    ),
    "count": _names(
        "count, counts, qty, quantity, copies, n, duplication, duplicates, amount, how many, card count, "
        "number of cards, number of copies, no of cards, no of copies, num cards, num copies, number cards, "
        "number copies, cnt, cardcount, letter count, card qty, card quantity, total qty, total count, "
        "total copies, number in deck, quantity in deck, qty in deck, count in deck, copies in deck, "
        "copies per deck, qty per deck, anzahl, cantidad, quantité, quantità, quantidade, aantal, количество"
    ),
    "picture": _names(
        "picture, pictures, pic, picture word, picture name",
        "image, illustration, bild, imagen, dibujo, картинка",
        "word, drawing, art",
    ),
    "points": _names("points, point, pts, point value, points value", "value, score, worth, punkte, puntos"),
    "kind": _names("kind, card kind", "type, card type", "case"),
}
_IDS = {"id", "card id", "index", "row", "serial", "sku", "unnamed 0"}
_ID_OR_COUNT = {"number", "no", "num", "nr", "nº", "card number", "card no"}
_PERHAPS_COUNT = {"total", "cards", "frequency", "freq", "distribution", "tiles"}
_TRAIT_NAMES = {
    **dict.fromkeys(("colour", "colours", "colors", "farbe", "couleur", "colore", "цвет"), "color"),
    **dict.fromkeys(
        ("categories", "kategorie", "catégorie", "categoría", "categoria", "категория"), "category"
    ),
}
IMAGE_FILE = re.compile(r"(?:.*[/\\])?(.*)\.(?:png|jpe?g|gif|svg|webp|tiff?|bmp|psd|ai|pdf)", re.IGNORECASE)


@dataclass(frozen=True)
class Columns:
    roles: dict[str, int]
    traits: dict[str, int]
    notes: tuple[str, ...]


def trait_name(heading: str) -> str:
    """The name by which options know a column: 'Back Colour' is 'back-colour', and 'Colour' is 'color'."""
    name = "-".join(lowercase(tidy(heading)).replace("+", " ").split()) or "plus"
    return _TRAIT_NAMES.get(heading_key(heading), name)


def weigh_header(cells: Sequence[str]) -> int:
    """A header names a letter column. 'n' alone does not make one: it is also a card."""
    keys = {heading_key(cell) for cell in cells}
    ranks = [rank for rank, names in enumerate(HEADINGS["letter"]) if keys & names]
    if not ranks:
        return 0
    known = sum(any(keys & names for names in role) for role in HEADINGS.values())
    return known + (ranks[0] == 0) + len(keys & {"color", "colour", "category", "id"})


def find_header(sheet: Sheet, example: str) -> Row:
    header = max(sheet.top, key=lambda row: weigh_header(row.cells))
    # In a file without a header, the card "l, letter" would pass for one.
    rows_of_cards = (
        row
        for row in sheet.top
        if row.number < header.number and len(row.filled) >= len(header.filled) and _has_lone_letter(row)
    )
    if not weigh_header(header.cells) or (_has_lone_letter(header) and any(rows_of_cards)):
        raise sheet.refusal(
            sheet.top[0],
            "there is no header with a column called letter, so nothing says what each column holds. "
            f"Add a first row that names your columns in their order, such as: {example}",
        )
    if sum(len(cell) == 1 and cell.isalpha() for cell in header.cells) > 4:
        raise sheet.refusal(
            header, "the letters run across the sheet. Give each card a row, by pasting the table transposed."
        )
    return header


def _has_lone_letter(row: Row) -> bool:
    return any(len(cell) == 1 and cell.isalpha() for cell in row.cells)


def match_columns(sheet: Sheet, header: Row, body: Sequence[Row], roles: Sequence[str]) -> Columns:
    found = {role: _columns_for(role, sheet, header, body) for role in roles}
    taken = {column for columns in found.values() for column in columns}
    # A column that was passed over must not come back as a trait called "picture" or "kind".
    taken |= {
        at for at, cell in enumerate(header.cells) for role in roles if heading_key(cell) in HEADINGS[role][0]
    }
    traits: dict[str, int] = {}
    notes = []
    for column in sorted(set(range(max(len(row.cells) for row in (header, *body)))) - taken):
        heading, key = header.cell(column), heading_key(header.cell(column))
        values = [row.cell(column) for row in body if row.cell(column) and row.cell(found["letter"][0])]
        if key in _IDS or not (heading or values):
            continue
        if (not heading or key in _ID_OR_COUNT) and _are_serial(values):
            notes.append(f"{_called(header, column)} numbers the rows, so it was not read as a count.")
            continue
        if not found["count"] and values and all(map(is_number, values)):
            if not heading or key in _ID_OR_COUNT | _PERHAPS_COUNT:
                raise _doubtful_count(sheet, header, column)
            notes.append(f'each row is one card. If {_called(header, column)} is a count, call it "count".')
        if not heading:
            notes.append(f"{_called(header, column)} has no heading, so it was left out.")
        elif (first := traits.setdefault(trait_name(heading), column)) != column:
            _check_alike(sheet, header, body, (first, column), trait_name(heading))
    return Columns({role: columns[0] for role, columns in found.items() if columns}, traits, tuple(notes))


def _columns_for(role: str, sheet: Sheet, header: Row, body: Sequence[Row]) -> list[int]:
    """Those of the first rank that the file has, unless a later rank holds more of what is wanted."""
    ranks = [
        [at for at, cell in enumerate(header.cells) if heading_key(cell) in names] for names in HEADINGS[role]
    ]
    columns = max(
        filter(None, ranks), key=lambda rank: _suits(role, [row.cell(rank[0]) for row in body]), default=[]
    )
    for other in columns[1:]:
        _check_alike(sheet, header, body, (columns[0], other), role)
    return columns


def _suits(role: str, cells: Sequence[str]) -> bool:
    if role == "kind":  # "type" may say vowel or consonant, beside a "case"
        return any(kind_named(cell) in (UPPERCASE, LOWERCASE) for cell in cells)
    return role != "picture" or not any(map(IMAGE_FILE.fullmatch, cells))


def _check_alike(sheet: Sheet, header: Row, body: Sequence[Row], pair: tuple[int, int], role: str) -> None:
    """Two columns may have one meaning only if they agree."""
    if any(row.cell(pair[0]) != row.cell(pair[1]) for row in body):
        first, second = (quoted(header.cell(column)) for column in pair)
        side_by_side = role == "letter" and first == second
        cure = (
            "Move tables that stand side by side below each other."
            if side_by_side
            else "Rename or delete one."
        )
        raise sheet.refusal(header, f"the columns {first} and {second} could both be the {role}. {cure}")


def _are_serial(values: Sequence[str]) -> bool:
    """Whether these count up in ones, in any order, for too long to be a coincidence."""
    numbers = [int(value) for value in values if value.isdecimal() and len(value) < 10]
    if len(numbers) < max(len(values), 3):
        return False
    return all(b == a + 1 for a, b in pairwise(sorted(numbers) if len(numbers) >= 10 else numbers))


def _called(header: Row, column: int) -> str:
    return f"the column {quoted(header.cell(column))}" if header.cell(column) else f"column {column + 1}"


def _doubtful_count(sheet: Sheet, header: Row, column: int) -> BadInput:
    return sheet.refusal(
        header,
        f"{_called(header, column)} holds numbers that may or may not be counts. "
        'Call it "count" if it says how many of each card there are, and "id" if it does not.',
    )
