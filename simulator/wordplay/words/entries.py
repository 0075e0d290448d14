"""Where the words are in a word list, among its titles, headers, numbering and definitions."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from simulator.errors import BadInput
from simulator.sheets.sheet import Row, Sheet
from simulator.sheets.text import heading_key, is_letters, is_number, quoted, says_total, some

_WORD_HEADINGS = {
    *("word", "words", "word list", "wordlist", "spelling word", "spelling words", "headword"),
    *("palabra", "palabras", "wort", "wörter", "слово", "слова", "parola", "parole", "palavra", "palavras"),
    *("woord", "woorden", "słowo", "słowa", "λέξη", "λέξεις"),
}
# These are headings only beside other headings, since a list may well begin with one.
_WEAK_HEADING = re.compile(r"spellings?|terms?|vocab(ulary)?|lemma|entry|mots?|\w{3,} words?")
_OTHER_HEADINGS = {
    *("definition", "meaning", "notes", "note", "frequency", "count", "rank", "id", "number", "no"),
    *("level", "grade", "week", "length", "category", "example", "part of speech", "pos"),
    *("theme", "topic", "group", "type", "kind", "unit", "difficulty", "kategorie", "catégorie", "categoría"),
}
_PART_OF_SPEECH = re.compile(r"n|v|a|adj|adv|prep|conj|pron|det|noun|verb|adjective|adverb|preposition", re.I)
_COMMENT_STARTS = ("#", "//", ";", "%")
_BULLET = re.compile(r"^(?:\d+[.):]? |\d+[.)]|[a-z]\) |[-*•·–] |•)")
_AFTER_WORD = re.compile(r"[,;:=|(\[#]| [-–—/]|[–—]")
_DEFINITION_START = re.compile(r"(?:an?|the|to) \S+ |(?:n|v|adj|adv|noun|verb|adjective|adverb)(?:\.| ?$)")
_LAST_NUMBER = re.compile(r" \d+(?:\.\d+)?$")
_QUOTES = ("''", "‘’", "«»")


@dataclass(frozen=True)
class ListFormat:
    header: Row | None = None
    columns: tuple[int, ...] = ()  # with none, the first cell of each row that is not a number
    hunspell: bool = False
    has_definitions: bool = False  # most lines go on after their word with no punctuation between
    ends_in_numbers: bool = False  # most lines end in a number, such as a frequency
    ends_in_stops: bool = False  # most lines end in a full stop, so it does not mark an abbreviation


class Entry(NamedTuple):
    text: str  # what stands for the word, in its own case
    rest: str = ""  # the whole row, if more came after the word
    flags: str = ""  # Hunspell's


def weigh_header(cells: Sequence[str]) -> int:
    keys = {_key(cell) for cell in cells if len(cell) < 40 and not is_comment(cell)}
    others = len(keys & _OTHER_HEADINGS)
    weak = any(map(_WEAK_HEADING.fullmatch, keys))
    return 2 + others if keys & _WORD_HEADINGS or (weak and others) else 0


def _key(heading: str) -> str:
    """'Word 2' is 'word'."""
    return _LAST_NUMBER.sub("", heading_key(heading))


def is_comment(cell: str) -> bool:
    return cell.startswith(_COMMENT_STARTS) and cell != "#"


def find_layout(sheet: Sheet) -> ListFormat:
    top = [row for row in sheet.top if not is_comment(row.filled[0]) and row.filled != ["#"]]
    if header := _find_header(top):
        body = [row for row in top if row.number > header.number]
        return ListFormat(header, _word_columns(sheet, header, body))
    if len(top) > 1 and _looks_like_header(top[0], top[1:]):
        return ListFormat(top[0], _only_column(sheet, top[0], top[1:]) or (_first_text(top[1].cells),))
    _only_column(sheet, None, top)
    firsts = [row.filled[0] for row in top]
    flagged = sum(bool(re.match(r"[^\s/]+/[A-Z\d]", first)) for first in firsts)
    counted_first = bool(firsts) and firsts[0].isdecimal() and len(top[0].filled) == 1
    named = sheet.place.lower().endswith(".dic")
    hunspell = 2 * flagged > len(top) or (counted_first and (named or any("/" in first for first in firsts)))
    return ListFormat(
        hunspell=hunspell,
        has_definitions=_has_definitions(firsts),
        ends_in_numbers=2 * sum(bool(_LAST_NUMBER.search(first)) for first in firsts) > len(top),
        ends_in_stops=2 * sum(first.endswith(".") for first in firsts) > len(top),
    )


def _has_definitions(lines: Sequence[str]) -> bool:
    """Long lines of uneven length are sentences. Those of one length may be a grid of words."""
    sentences = sum(bool(_DEFINITION_START.match(line.partition(" ")[2])) for line in lines)
    spaces = [line.count(" ") for line in lines]
    uneven = len(set(spaces[:-1])) > 1 and 3 * sum(count >= 2 for count in spaces) > 2 * len(lines)
    return uneven or 3 * sentences > len(lines)


def _looks_like_header(first: Row, below: Sequence[Row]) -> bool:
    """For headings that are not known by name, such as 'Animal, Legs' above 'cat, 4'."""
    second = below[0]
    stands_out = (
        all(cell[0].isupper() for cell in first.filled) and second.cell(_first_text(second.cells)).islower()
    )
    if len(first.filled) == 1:
        return stands_out and bool(_WEAK_HEADING.fullmatch(heading_key(first.filled[0])))
    above_numbers = any(
        is_letters(a) and is_number(b) for a, b in zip(first.cells, second.cells, strict=False)
    )
    return stands_out or above_numbers or any(_groups(first, below, at) for at in range(len(first.cells)))


def _find_header(top: Sequence[Row]) -> Row | None:
    """'word' is also a word, so it is a header only with nothing but titles above it."""
    for at, row in enumerate(top[:-1]):
        below = top[at + 1]
        if weigh_header(row.cells) and not weigh_header(below.cells) > weigh_header(row.cells):
            lone = len(row.filled) == 1 and row.filled[0].islower() and is_letters(row.filled[0])
            neighbours = lone and below.filled[0][:3] == row.filled[0][:3]  # word, work, worm
            if not neighbours and all(_is_title(above, row, below) for above in top[:at]):
                return row
    return top[0] if len(top) == 1 and weigh_header(top[0].cells) > 2 else None


def _is_title(row: Row, header: Row, below: Row) -> bool:
    set_apart = header.number > row.number + 1 and below.number == header.number + 1 and row.number == 1
    narrower = len(row.filled) < min(len(header.filled), len(below.filled))
    return set_apart or narrower or weigh_header(header.cells) > 2 or not is_letters(row.filled[0])


def _word_columns(sheet: Sheet, header: Row, body: Sequence[Row]) -> tuple[int, ...]:
    """Those that the header calls words. Under a heading that stands alone, a grid is a doubt."""
    keys = [_key(cell) for cell in header.cells]
    named = [at for at, key in enumerate(keys) if key in _WORD_HEADINGS]
    named = named or [next(at for at, key in enumerate(keys) if _WEAK_HEADING.fullmatch(key))]
    if unheaded := [at for at in _columns_of_words(body) if not header.cell(at)]:
        raise _which_column(sheet, body, sorted([*named, *unheaded]))
    return tuple(named)


def _only_column(sheet: Sheet, header: Row | None, body: Sequence[Row]) -> tuple[int, ...]:
    """Where no heading says "word", no more than one column may be full of them."""
    columns = [at for at in _columns_of_words(body) if not (header and _groups(header, body, at))]
    if len(columns) > 1 and any(sum(is_letters(row.cell(at)) for at in columns) > 1 for row in body):
        raise _which_column(sheet, body, columns)
    return tuple(columns)


def _columns_of_words(body: Sequence[Row]) -> list[int]:
    def holds_words(cells: Sequence[str]) -> bool:
        words = sum(is_letters(cell) and not _PART_OF_SPEECH.fullmatch(cell) for cell in cells)
        return 2 * words > len(cells) and (words > 1 or len(body) < 4)

    width = max((len(row.cells) for row in body), default=0)
    return [at for at in range(width) if holds_words([row.cell(at) for row in body if row.cell(at)])]


def _groups(header: Row, body: Sequence[Row], column: int) -> bool:
    """Whether the column sorts the words into groups, as "Category" does."""
    cells = [row.cell(column) for row in body]
    return _key(header.cell(column)) in _OTHER_HEADINGS and len(set(cells)) < len(cells)


def _which_column(sheet: Sheet, body: Sequence[Row], columns: Sequence[int]) -> BadInput:
    row = max(body, key=lambda row: sum(bool(row.cell(at)) for at in columns))
    return sheet.refusal(
        row,
        f"there are several words on the row ({some([quoted(row.cell(at)) for at in columns])}). "
        'Which column is to be played? In a first row, write "word" above it, or above each of them.',
    )


def entries(sheet: Sheet, layout: ListFormat) -> Iterator[Entry]:
    start = layout.header.number if layout.header else 0
    for row in _without_total(sheet.rows()):
        cells = row.cells
        if row.number <= start or (layout.header and cells == layout.header.cells and len(cells) > 1):
            continue
        for column in layout.columns or (0 if cells[0].isalpha() else _first_text(cells),):
            sheet.check_value(row, column)
            cell = row.cell(column)
            more = not layout.columns and len(cells) > column + 1
            if layout.hunspell:
                # Not the number of entries, nor a comment, which Hunspell begins with a tab.
                if cells[0] and not (cell.isdecimal() or is_comment(cell)):
                    word, _, flags = re.split(r" \w\w:", cell, maxsplit=1)[0].partition("/")
                    yield Entry(word, flags=flags.partition(" ")[0])
            elif cell and cell != "#" and not is_comment(cell):
                word, cut = (cell, False) if cell.isalpha() else _head(cell, layout)
                yield Entry(word, ", ".join(row.filled) if more or cut else "")


def _without_total(rows: Iterator[Row]) -> Iterator[Row]:
    """'total' is also a word. It is a label only on the last row, beside figures, in a case of its own."""
    before = last = None
    for row in rows:
        if last:
            yield last
        before, last = last, row
    if last:
        label, *figures = last.filled
        above = before.cell(_first_text(before.cells)) if before else label
        odd_case = label[0].isupper() and (above.islower() or label.isupper() != above.isupper())
        if not (says_total(label) and figures and all(map(is_number, figures)) and odd_case):
            yield last


def _first_text(cells: Sequence[str]) -> int:
    filled = [at for at, cell in enumerate(cells) if cell]
    return next((at for at in filled if not cells[at].rstrip(".)").isdecimal()), filled[0])


def _head(cell: str, layout: ListFormat) -> tuple[str, bool]:
    if cell.endswith(":"):  # "Animals:" heads a section
        return cell, False
    bare = _LAST_NUMBER.sub("", cell) if layout.ends_in_numbers else cell
    head, *after = _AFTER_WORD.split(_BULLET.sub("", bare), maxsplit=1)
    head = head.strip(' "“”').rstrip("*+!?." if layout.ends_in_stops else "*+!?")
    head = head[1:-1] if head[:1] + head[-1:] in _QUOTES else head
    first, _, rest = head.partition(" ")
    # "CAT a small animal" is a word and its definition, but "ice cream" is a phrase.
    capitals = len(first) > 1 and first.isupper() and any(map(str.islower, rest))
    if rest and (capitals or _DEFINITION_START.match(rest) or (layout.has_definitions and " " in rest)):
        return first, True
    return head or cell, any(after)
