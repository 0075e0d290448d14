"""Decks from designers' files, in two forms: letters with pictures, and letters with points."""

import codecs
import re
from collections.abc import Sequence
from dataclasses import replace

from simulator.limits import MAX_FACE_LETTERS, MAX_FACES, MAX_POINTS
from simulator.sheets.sheet import Row
from simulator.sheets.text import counted, heading_key, is_letters, is_number, quoted, some
from simulator.sources import Source
from simulator.wordplay.cards.columns import HEADINGS, IMAGE_FILE
from simulator.wordplay.cards.deck import BLANK, BLANK_FACE, LetterCard, LetterDeck
from simulator.wordplay.cards.entries import Entry, LetterSheet, in_both_cases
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
STAND_IN_MARK = b"# Edited from the stand-in deck"  # so that a copy does not pass for the real deck
_OTHER_CASE = {UPPERCASE: LOWERCASE, LOWERCASE: UPPERCASE}
_YES, _NO = {"yes", "y", "true", "x", "1"}, {"no", "n", "false", "0", ""}


def read_picture_deck(source: Source) -> LetterDeck:
    """Letter cards that may have a picture and traits. Number cards are removed."""
    sheet = LetterSheet(source, ("letter", "count", "picture"))
    _refuse_points_deck(sheet)
    designs = []
    numbers = 0
    for entry in sheet.entries():
        letter = sheet.cell(entry.row, "letter")
        if _is_number_card(sheet, entry.row):
            numbers += entry.count
        elif bonus_named(letter) == WILD:
            designs.append((entry, LetterCard(0, BLANK_FACE, BLANK)))
        elif not letter:
            raise sheet.refusal(
                entry.row, "this card has no letter. Give it one, write ? for a blank, or delete the row."
            )
        else:
            face, picture = _face(sheet, entry.row), _picture(sheet, entry.row)
            designs.append((entry, LetterCard(0, face, picture=picture, traits=sheet.traits(entry.row))))
    if any(IMAGE_FILE.fullmatch(sheet.cell(entry.row, "picture")) for entry, _ in designs):
        sheet.note('pictures were named after their image files, so "art/ant.png" is "ant".')
    if numbers:
        were = "was" if numbers == 1 else "were"
        sheet.note(f"{counted(numbers, 'number card')} {were} removed, as the rulebook says.")
    return _deck(source, sheet, designs)


def read_points_deck(source: Source) -> LetterDeck:
    """Capitals and lowercase letters with points, and bonus cards."""
    sheet = LetterSheet(source, ("letter", "count", "points", "kind"))
    if "points" not in sheet.columns.roles:
        pictured = "picture" in sheet.columns.traits
        hint = " If this is a Spelled Out deck, use --game spelled-out." if pictured else ""
        raise sheet.refusal(sheet.header, f'there is no column of points. Add one called "points".{hint}')
    designs = [(entry, _points_card(sheet, entry)) for entry in sheet.entries()]
    _check_one_value_a_letter(sheet, designs)
    if priced := [entry.row for entry, card in designs if not card.letter and _has_points(sheet, entry.row)]:
        sheet.note(f"bonus cards have no points, so those from row {priced[0].number} on were left out.")
    return _deck(source, sheet, designs)


def _refuse_points_deck(sheet: LetterSheet) -> None:
    keys = [heading_key(cell) for cell in sheet.header.cells]
    if not any(names.intersection(keys) for names in HEADINGS["points"]):
        return
    kinds = [at for at, key in enumerate(keys) if any(key in names for names in HEADINGS["kind"])]
    for row in sheet.body:
        named = {bonus_named(sheet.cell(row, "letter")), *(kind_named(row.cell(at)) for at in kinds)}
        if named - {None, WILD}:
            raise sheet.refusal(
                row, "this is a card of AlphaBeetles, not of Spelled Out. Add --game alphabeetles."
            )


def _is_number_card(sheet: LetterSheet, row: Row) -> bool:
    """It has a number for its letter, or else no letter and a cell that says what it is."""
    if letter := sheet.cell(row, "letter").lower():
        return is_number(letter) or bool(_NUMBER_CARDS.fullmatch(letter))
    return is_number(row.cell(sheet.numeral_column)) or any(
        _NUMBER_CARDS.fullmatch(cell.lower()) for cell in row.cells
    )


def _picture(sheet: LetterSheet, row: Row) -> str:
    text = sheet.cell(row, "picture")
    while file := IMAGE_FILE.fullmatch(text):
        text = file[1].strip()
    return sheet.described(text)


def _face(sheet: LetterSheet, row: Row) -> str:
    text = sheet.cell(row, "letter")
    face = sheet.lower(text[0] if sheet.prints_both_cases and in_both_cases(text) else text)
    if not is_letters(face) or len(face) > MAX_FACE_LETTERS:
        raise sheet.refusal(
            row,
            f"{quoted(text)} is not a card that this game has. "
            f"Write one letter, or up to {MAX_FACE_LETTERS} that share a card, such as QU.",
        )
    return face


def _points_card(sheet: LetterSheet, entry: Entry) -> LetterCard:
    row, kind = entry.row, _kind(sheet, entry)
    if kind in BONUS_KINDS:
        return LetterCard(0, "", kind, traits=sheet.traits(row))
    face = _face(sheet, row)
    if not sheet.cell(row, "points"):
        raise sheet.refusal(row, f"{quoted(face)} has no points. Give it some, or write 0.")
    points = sheet.whole_number(row, "points")
    if points > MAX_POINTS:
        raise sheet.refusal(row, f"{points} points are too many. Use at most {MAX_POINTS:,}.")
    return LetterCard(0, face, kind, points, traits=sheet.traits(row))


def _kind(sheet: LetterSheet, entry: Entry) -> str:
    """From the kind column, a printed name, a ticked column, a heading or else the letter's case."""
    row = entry.row
    stated, letter = sheet.cell(row, "kind"), sheet.cell(row, "letter")
    kind, printed = kind_named(stated), bonus_named(letter)
    if kind and (
        (printed and printed != kind) or (kind in BONUS_KINDS and len(letter) == 1 and letter.isalpha())
    ):
        raise sheet.refusal(row, f"{quoted(letter)} cannot be of the kind {quoted(stated)}. Change one.")
    if named := kind or printed:
        return named
    if not letter and (elsewhere := {bonus for cell in row.cells if (bonus := bonus_named(cell))}):
        return min(elsewhere)
    by_case = _ANY_KIND.fullmatch(heading_key(stated)) if stated else not sheet.states_case
    if by_case and is_letters(letter) and len(letter) <= MAX_FACE_LETTERS:
        return _ticked_case(sheet, row) or entry.case or (UPPERCASE if letter[0].isupper() else LOWERCASE)
    raise sheet.refusal(
        row,
        f"cannot tell what kind of card {quoted(', '.join(row.filled))} is. "
        f'In a column called "kind", write one of: {", ".join(KINDS)}.',
    )


def _ticked_case(sheet: LetterSheet, row: Row) -> str | None:
    """From a yes-or-no column such as "Capital?". Columns that count each case are not guessed at."""
    named = {
        name: kind for name in sheet.columns.traits if (kind := kind_named(name)) in (UPPERCASE, LOWERCASE)
    }
    if not named:
        return None
    answers = {kind: sheet.traits(row).get(name, "") for name, kind in named.items()}
    cases = {kind if answer in _YES else _OTHER_CASE[kind] for kind, answer in answers.items()}
    if len(cases) > 1 or not set(answers.values()) <= _YES | _NO:
        raise sheet.refusal(
            row,
            f"cannot tell the card's case from {some([*map(quoted, named)])}. Give capitals and lowercase "
            f'letters rows of their own, and write {UPPERCASE} or {LOWERCASE} in a column called "kind".',
        )
    return cases.pop()


def _has_points(sheet: LetterSheet, row: Row) -> bool:
    return bool(re.search("[1-9]", sheet.cell(row, "points")))


def _check_one_value_a_letter(sheet: LetterSheet, designs: Sequence[tuple[Entry, LetterCard]]) -> None:
    firsts: dict[str, tuple[Entry, LetterCard]] = {}
    for entry, card in designs:
        if card.kind == LOWERCASE:
            first_entry, first = firsts.setdefault(card.letter, (entry, card))
            if first.points != card.points:
                raise sheet.refusal(
                    entry.row,
                    f"lowercase {quoted(card.letter)} has {counted(card.points, 'point')} here, and "
                    f"{first.points} in row {first_entry.row.number}. Give each lowercase letter one value.",
                )


def _deck(source: Source, sheet: LetterSheet, designs: Sequence[tuple[Entry, LetterCard]]) -> LetterDeck:
    cards: list[LetterCard] = []
    faces: set[str] = set()
    for entry, card in designs:
        faces |= {card.letter} - {"", BLANK_FACE}
        sheet.check_size(entry.row, len(cards) + entry.count)
        if len(faces) > MAX_FACES:
            raise sheet.refusal(entry.row, f"the deck passes {MAX_FACES} different letters here. Use fewer.")
        cards += [replace(card, id=len(cards) + copy) for copy in range(entry.count)]
    if not cards:
        raise sheet.no_cards()
    if long_faces := sorted(face for face in faces if len(face) > 2):
        sheet.note(f"read as letters that share one card: {some([*map(quoted, long_faces)])}.")
    stand_in = source.data.removeprefix(codecs.BOM_UTF8).startswith(STAND_IN_MARK)
    traits, guess = tuple(sheet.columns.traits), sheet.sheet.guess
    return LetterDeck(source.name, tuple(cards), tuple(sheet.notes), stand_in, traits=traits, guess=guess)
