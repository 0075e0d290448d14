"""A letter deck's header: what each column means."""

import re
from collections.abc import Sequence
from itertools import pairwise

from simulator.errors import BadInput
from simulator.sheets import headings
from simulator.sheets.deck_sheet import DeckSheet
from simulator.sheets.headings import COUNTS, Columns, called, ranked, whole
from simulator.sheets.sheet import Row
from simulator.sheets.text import counted, heading_key, is_letters, lowercase, tidy
from simulator.wordplay.cards.kinds import LOWERCASE, UPPERCASE, kind_named
from simulator.wordplay.words.vowels import is_vowel

HEADINGS = {
    "letter": ranked(
        "letter, letters, card letter, letra, letras, lettre, lettres, lettera, lettere, lletra, buchstabe, "
        "buchstaben, bokstav, bogstav, stafur, kirjain, täht, raidė, burts, litera, literă, písmeno, betű, "
        "slovo, črka, harf, γράμμα, буква, літера",
        "face, character, char, tile, symbol, grapheme",
        "card, card name, name, karte, carte, carta, kaart, karta",
    ),
    "count": COUNTS,
    "picture": ranked(
        "picture, pictures, pic, picture word, picture name",
        "image, illustration, bild, imagen, dibujo, dessin, immagine, imagem, afbeelding, plaatje, billede, "
        "bilde, kuva, obrazek, obrázek, kép, εικόνα, картинка",
        "word, drawing, art",
    ),
    "points": ranked(
        "points, point, pts, point value, points value",
        "value, score, worth, punkte, wert, puntos, valor, valeur, punti, valore, pontos, punts, punten, "
        "waarde, poäng, poeng, pisteet, punkty, wartość, body, pont, puncte, puan, πόντοι, очки, баллы, бали",
    ),
    "kind": ranked("kind, card kind", "type, card type, typ, tipo", "case"),
}
_IDS = {"id", "card id", "index", "row", "serial", "sku", "unnamed 0"}
_ID_OR_COUNT = {"number", "no", "num", "nr", "nº", "card number", "card no", "nummer", "numéro", "número", ""}
_TRAIT_NAMES = {
    **dict.fromkeys(
        ranked("colour, colours, colors, farbe, couleur, colore, cor, kleur, kolor, цвет")[0], "color"
    ),
    **dict.fromkeys(
        ranked("categories, kategorie, catégorie, categorie, categoría, categoria, kategoria, категория")[0],
        "category",
    ),
}
IMAGE_FILE = re.compile(r"(?:.*[/\\])?(.*)\.(?:png|jpe?g|gif|svg|webp|tiff?|bmp|psd|ai|pdf)", re.IGNORECASE)


def trait_name(heading: str) -> str:
    """'Back Colour' is 'back-colour', and 'Colour' is 'color'."""
    name = "-".join(lowercase(tidy(heading)).replace("+", " ").split()) or "plus"
    return _TRAIT_NAMES.get(heading_key(heading), name)


def option_name(trait: str) -> str:
    """As matching-traits knows a trait, however it spells "color"."""
    return trait_name(trait).replace("colour", "color")


def match_columns(deck: DeckSheet, body: Sequence[Row], roles: Sequence[str]) -> Columns:
    header = deck.header
    found = {role: _columns_for(role, deck, body) for role in roles}
    taken = {column for columns in found.values() for column in columns}
    # A column that was passed over must not come back as a trait called "picture" or "kind".
    taken |= {at for role in roles for at in headings.columns_called(header, HEADINGS[role][0])}
    cards = [row for row in body if row.cell(found["letter"][0])]
    traits: dict[str, int] = {}
    doubtful = []
    for column in sorted(set(range(max(len(row.cells) for row in (header, *body)))) - taken):
        heading, key = header.cell(column), heading_key(header.cell(column))
        values = [row.cell(column) for row in cards if row.cell(column)]
        if key in _IDS or not (heading or values):
            continue
        if key in _ID_OR_COUNT and _are_serial(values):
            deck.note(f"{called(header, column)} numbers the rows, so it was not read as a count.")
            continue
        if not found["count"] and headings.holds_counts(values) and set(values) != {"1"}:
            if any(key in names for names in HEADINGS["points"]):
                deck.note(f'each row is one card. If {called(header, column)} is a count, call it "count".')
            elif kind_named(heading) not in (UPPERCASE, LOWERCASE):
                doubtful.append(column)
        if heading:
            first = traits.setdefault(trait_name(heading), column)
            headings.check_alike(deck.sheet, header, body, (first, column), trait_name(heading))
        else:
            deck.note(f"{called(header, column)} has no heading, so it was left out.")
    if doubtful:
        raise _doubtful_count(deck, cards, found["letter"][0], doubtful)
    return Columns({role: columns[0] for role, columns in found.items() if columns}, traits)


def _columns_for(role: str, deck: DeckSheet, body: Sequence[Row]) -> list[int]:
    """Those of the first rank that the file has, unless a later rank holds more of what is wanted."""
    if role == "count":
        columns = headings.count_columns(deck.header, body)
    else:
        ranks = filter(None, (headings.columns_called(deck.header, names) for names in HEADINGS[role]))
        columns = max(ranks, key=lambda rank: _suits(role, [row.cell(rank[0]) for row in body]), default=[])
    headings.check_alike(deck.sheet, deck.header, body, columns, role)
    return columns


def _suits(role: str, cells: Sequence[str]) -> bool:
    if role == "kind":  # "type" may say vowel or consonant, beside a "case"
        return any(kind_named(cell) in (UPPERCASE, LOWERCASE) for cell in cells)
    return role != "picture" or (any(cells) and not any(map(IMAGE_FILE.fullmatch, cells)))


def _are_serial(values: Sequence[str]) -> bool:
    """Whether these count up in ones, in any order, for too long to be a coincidence."""
    numbers = [int(value) for value in values if value.isdecimal() and len(value) < 10]
    if len(numbers) < max(len(values), 3):
        return False
    return all(b == a + 1 for a, b in pairwise(sorted(numbers) if len(numbers) >= 10 else numbers))


def deck_made(rows: Sequence[Row], letter: int, count: int | None) -> str:
    """Such as '98 cards, 43% vowels', by which a designer can tell which column holds the counts."""
    counts = [(row.cell(letter), whole(row.cell(count) or "1") or 0) for row in rows]
    letters = sum(number for face, number in counts if is_letters(face))
    vowels = sum(number for face, number in counts if is_vowel(face))
    return f"{counted(sum(number for _, number in counts), 'card')}, {vowels / max(letters, 1):.0%} vowels"


def _doubtful_count(deck: DeckSheet, cards: Sequence[Row], letter: int, columns: Sequence[int]) -> BadInput:
    choices = [f"{called(deck.header, at)} gives {deck_made(cards, letter, at)}" for at in columns[:4]]
    return deck.refusal(
        deck.header,
        f"there are numbers that may or may not be counts. As the count, {'; '.join(choices)}. "
        f"One card a row gives {deck_made(cards, letter, None)}. "
        'Call the right column "count", or add a column of that name that holds 1s.',
    )
