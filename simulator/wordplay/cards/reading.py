"""Decks from designers' files, in two forms: letters with pictures, and letters with points."""

import re
from collections.abc import Sequence
from dataclasses import replace

from simulator.errors import BadInput
from simulator.limits import MAX_CARDS, MAX_FACE_LETTERS, MAX_FACES, MAX_POINTS
from simulator.sheets.sheet import Row
from simulator.sheets.text import counted, heading_key, is_letters, is_number, quoted, some
from simulator.sources import Source
from simulator.wordplay.cards.columns import HEADINGS, IMAGE_FILE
from simulator.wordplay.cards.deck import Card, Deck
from simulator.wordplay.cards.entries import DeckSheet, Entry, in_both_cases
from simulator.wordplay.cards.kinds import (
    BONUS_KINDS,
    KINDS,
    LOWERCASE,
    UPPERCASE,
    WILD,
    bonus_named,
    kind_named,
)

_ANY_KIND = re.compile(r"(letter|vowel|consonant|bonus|special|action)s?( cards?)?")
_NUMBER_CARDS = re.compile(r"\d+ ?[-–] ?\d+|numbers?( cards?| \d+)?")
_OTHER_CASE = {UPPERCASE: LOWERCASE, LOWERCASE: UPPERCASE}
_YES, _NO = {"yes", "y", "true", "x", "1"}, {"no", "n", "false", "0", ""}


def read_picture_deck(source: Source) -> Deck:
    """Letter cards that may have a picture and traits. Number cards are removed."""
    table = DeckSheet(source, ("letter", "count", "picture"), "letter,count,points")
    _refuse_points_deck(table)
    designs = []
    numbers = 0
    for entry in table.entries():
        letter = table.cell(entry.row, "letter")
        if _is_number_card(table, entry.row):
            numbers += entry.count
        elif not letter or bonus_named(letter) == WILD:
            raise table.sheet.refusal(
                entry.row,
                "this card is a blank (it has no letter), and the rules have no blanks. "
                "Give it a letter, or delete the row.",
            )
        else:
            face, picture = _face(table, entry.row), _picture(table, entry.row)
            designs.append((entry, Card(0, face, picture=picture, traits=table.traits(entry.row))))
    if any(IMAGE_FILE.fullmatch(table.cell(entry.row, "picture")) for entry, _ in designs):
        table.note('pictures were named after their image files, so "art/ant.png" is "ant".')
    if numbers:
        were = "was" if numbers == 1 else "were"
        table.note(f"{counted(numbers, 'number card')} {were} removed, as the rulebook says.")
    return _deck(source, table, designs)


def read_points_deck(source: Source) -> Deck:
    """Capitals and lowercase letters with points, and bonus cards."""
    table = DeckSheet(source, ("letter", "count", "points", "kind"), "letter,points,count")
    if "points" not in table.columns.roles:
        pictured = "picture" in table.columns.traits
        hint = " If this is a Spelled Out deck, use --game spelled-out." if pictured else ""
        raise table.sheet.refusal(
            table.header, f'there is no column of points. Add one called "points".{hint}'
        )
    designs = [(entry, _points_card(table, entry)) for entry in table.entries()]
    _check_one_value_a_letter(table, designs)
    if priced := [entry.row for entry, card in designs if not card.letter and _has_points(table, entry.row)]:
        table.note(f"bonus cards have no points, so those from row {priced[0].number} on were left out.")
    return _deck(source, table, designs)


def _refuse_points_deck(table: DeckSheet) -> None:
    keys = [heading_key(cell) for cell in table.header.cells]
    if not any(names.intersection(keys) for names in HEADINGS["points"]):
        return
    kinds = [at for at, key in enumerate(keys) if any(key in names for names in HEADINGS["kind"])]
    for row in table.body:
        named = {bonus_named(table.cell(row, "letter")), *(kind_named(row.cell(at)) for at in kinds)}
        if named - {None, WILD}:
            raise table.sheet.refusal(
                row, "this is a card of AlphaBeetles, not of Spelled Out. Add --game alphabeetles."
            )


def _is_number_card(table: DeckSheet, row: Row) -> bool:
    """It has a number for its letter, or else no letter and a cell that says what it is."""
    if letter := table.cell(row, "letter").lower():
        return is_number(letter) or bool(_NUMBER_CARDS.fullmatch(letter))
    return is_number(row.cell(table.numeral_column)) or any(
        _NUMBER_CARDS.fullmatch(cell.lower()) for cell in row.cells
    )


def _picture(table: DeckSheet, row: Row) -> str:
    text = table.cell(row, "picture")
    while file := IMAGE_FILE.fullmatch(text):
        text = file[1].strip()
    return table.described(text)


def _face(table: DeckSheet, row: Row) -> str:
    text = table.cell(row, "letter")
    face = table.lower(text[0] if table.prints_both_cases and in_both_cases(text) else text)
    if not is_letters(face) or len(face) > MAX_FACE_LETTERS:
        raise table.sheet.refusal(
            row,
            f"{quoted(text)} is not a card that this game has. "
            f"Write one letter, or up to {MAX_FACE_LETTERS} that share a card, such as QU.",
        )
    return face


def _points_card(table: DeckSheet, entry: Entry) -> Card:
    row, kind = entry.row, _kind(table, entry)
    if kind in BONUS_KINDS:
        return Card(0, "", kind, traits=table.traits(row))
    face = _face(table, row)
    if not table.cell(row, "points"):
        raise table.sheet.refusal(row, f"{quoted(face)} has no points. Give it some, or write 0.")
    points = table.whole_number(row, "points")
    if points > MAX_POINTS:
        raise table.sheet.refusal(row, f"{points} points are too many. Use at most {MAX_POINTS:,}.")
    return Card(0, face, kind, points, traits=table.traits(row))


def _kind(table: DeckSheet, entry: Entry) -> str:
    """From the kind column, a printed name, a ticked column, a heading or else the letter's case."""
    row = entry.row
    stated, letter = table.cell(row, "kind"), table.cell(row, "letter")
    kind, printed = kind_named(stated), bonus_named(letter)
    if kind and (
        (printed and printed != kind) or (kind in BONUS_KINDS and len(letter) == 1 and letter.isalpha())
    ):
        raise table.sheet.refusal(
            row, f"{quoted(letter)} cannot be of the kind {quoted(stated)}. Change one."
        )
    if named := kind or printed:
        return named
    if not letter and (elsewhere := {bonus for cell in row.cells if (bonus := bonus_named(cell))}):
        return min(elsewhere)
    by_case = _ANY_KIND.fullmatch(heading_key(stated)) if stated else not table.states_case
    if by_case and is_letters(letter) and len(letter) <= MAX_FACE_LETTERS:
        return _ticked_case(table, row) or entry.case or (UPPERCASE if letter[0].isupper() else LOWERCASE)
    raise table.sheet.refusal(
        row,
        f"cannot tell what kind of card {quoted(', '.join(row.filled))} is. "
        f'In a column called "kind", write one of: {", ".join(KINDS)}.',
    )


def _ticked_case(table: DeckSheet, row: Row) -> str | None:
    """From a yes-or-no column such as "Capital?". Columns that count each case are not guessed at."""
    named = {
        name: kind for name in table.columns.traits if (kind := kind_named(name)) in (UPPERCASE, LOWERCASE)
    }
    if not named:
        return None
    answers = {kind: table.traits(row).get(name, "") for name, kind in named.items()}
    cases = {kind if answer in _YES else _OTHER_CASE[kind] for kind, answer in answers.items()}
    if len(cases) > 1 or not set(answers.values()) <= _YES | _NO:
        raise table.sheet.refusal(
            row,
            f"cannot tell the card's case from {some([*map(quoted, named)])}. Give capitals and lowercase "
            f'letters rows of their own, and write {UPPERCASE} or {LOWERCASE} in a column called "kind".',
        )
    return cases.pop()


def _has_points(table: DeckSheet, row: Row) -> bool:
    return bool(re.search("[1-9]", table.cell(row, "points")))


def _check_one_value_a_letter(table: DeckSheet, designs: Sequence[tuple[Entry, Card]]) -> None:
    firsts: dict[str, tuple[Entry, Card]] = {}
    for entry, card in designs:
        if card.kind == LOWERCASE:
            first_entry, first = firsts.setdefault(card.letter, (entry, card))
            if first.points != card.points:
                raise table.sheet.refusal(
                    entry.row,
                    f"lowercase {quoted(card.letter)} has {counted(card.points, 'point')} here, and "
                    f"{first.points} in row {first_entry.row.number}. Give each lowercase letter one value.",
                )


def _deck(source: Source, table: DeckSheet, designs: Sequence[tuple[Entry, Card]]) -> Deck:
    cards: list[Card] = []
    faces: set[str] = set()
    for entry, card in designs:
        faces |= {card.letter} - {""}
        if len(cards) + entry.count > MAX_CARDS:
            raise table.sheet.refusal(entry.row, f"the deck passes {MAX_CARDS:,} cards here. Use fewer.")
        if len(faces) > MAX_FACES:
            raise table.sheet.refusal(
                entry.row, f"the deck passes {MAX_FACES} different letters here. Use fewer."
            )
        cards += [replace(card, id=len(cards) + copy) for copy in range(entry.count)]
    if not cards:
        raise BadInput(f"{table.sheet.place} has no cards to play with. Add a row for each below the header.")
    if long_faces := sorted(face for face in faces if len(face) > 2):
        table.note(f"read as letters that share one card: {some([*map(quoted, long_faces)])}.")
    return Deck(source.name, tuple(cards), tuple(table.columns.traits), tuple(table.notes))
