"""Why a word cannot be made. The move generator has already said that it cannot: this only explains."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from simulator.games.game import Setup
from simulator.games.spelled_out.views import View, Zone
from simulator.options import Rules
from simulator.sheets.text import counted, some
from simulator.wordplay.cards.deck import BLANK_FACE
from simulator.wordplay.words.spelling import spell
from simulator.wordplay.words.wordlist import WordList

_FORBIDDEN = "a house rule forbids it"


def objections(setup: Setup, view: View, word: str, covered: Sequence[str]) -> list[str]:
    """One sentence, or a heading and then a line for each way. `covered` are in the seat's own zone."""
    shown, known, rules = word.upper(), setup.vocabularies[view.seat - 1], view.rules
    if word not in known.known:
        return [f"{shown} is not in the word list ({known.name})."]
    spellings = _spellings(word, setup.deck.faces)
    if not spellings:
        return [f"{shown} cannot be spelled with the letters of this deck."]
    if max(map(len, spellings)) < rules["min-word-length"]:
        return [f"{shown} is too short: a word needs {rules['min-word-length']} cards."]
    lines = [f"You cannot make {shown}."]
    for seat, zone in enumerate(view.zones, 1):
        own = seat == view.seat
        if zone.cards and (own or rules["edit-others"]):
            reason = max(_against_edit(view, zone, spelling) for spelling in spellings)[1]
            whose = "your" if own else f"seat {seat}'s"
            lines.append(f"From {whose} {zone.word.upper()}: {reason}.")
        elif own:
            lacking = min((_lacking(view, spelling) for spelling in spellings), key=len)
            lines.append(f"In your empty zone: {_lack(lacking) if lacking else _last_reason(rules)}.")
    if view.zones[view.seat - 1].cards and rules["rebuild"]:
        lines.append(f"By rebuilding: {_against_rebuild(view, spellings, covered)}.")
    return lines


def _spellings(word: str, faces: Sequence[str]) -> list[list[str]]:
    found = spell((WordList(word, (word,)),), tuple(faces))
    return [
        [faces[letter] for letter in letters[:length]]
        for letters, length in zip(found.letters, found.length, strict=True)
    ]


def _against_edit(view: View, zone: Zone, spelling: list[str]) -> tuple[int, str]:
    """How near the edit comes to being legal, and what stops it."""
    rules, old = view.rules, list(zone.spelling)
    growth = len(spelling) - len(old)
    if spelling == old:
        return 0, "the word must change"
    if growth < 0:
        return 0, "an edit cannot shorten a word"
    if growth > rules["max-added"]:
        return 0, f"an edit can add at most {counted(rules['max-added'], 'letter')}"
    needs = [
        laid
        for laid in _cards_to_lay(rules, old, spelling)
        if len(spelling) - len(laid) >= rules["must-keep"]
    ]
    if not needs:
        return 1, f"at least {counted(rules['must-keep'], 'letter')} must stay showing, in place"
    lacking = min((_lacking(view, laid) for laid in needs), key=len)
    return (2, _lack(lacking)) if lacking else (3, _last_reason(rules))


def _against_rebuild(view: View, spellings: list[list[str]], covered: Sequence[str]) -> str:
    zone = view.zones[view.seat - 1]
    if "".join(spellings[0]) == zone.word:
        return "the word must change"
    if view.rules["rebuild-length"] == "same-or-longer" and max(map(len, spellings)) < len(zone.cards):
        return "the new word may not be shorter"
    picked_up = [*covered, *(card.letter for card in zone.cards)]
    lacking = min((_lacking(view, spelling, picked_up) for spelling in spellings), key=len)
    return _lack(lacking) if lacking else _last_reason(view.rules)


def _cards_to_lay(rules: Rules, old: list[str], spelling: list[str]) -> Iterator[list[str]]:
    """For each way of lining the old piles up under the new word."""
    for kept in combinations(range(len(spelling)), len(old)):
        together = kept[-1] - kept[0] == len(old) - 1
        if {"end": together and kept[0] == 0, "ends": together, "anywhere": True}[rules["add-where"]]:
            under = dict(zip(kept, old, strict=True))
            yield [letter for place, letter in enumerate(spelling) if under.get(place) != letter]


def _lacking(view: View, needed: list[str], picked_up: Sequence[str] = ()) -> list[str]:
    held = Counter([*(card.letter for card in view.hand), *picked_up])
    return list((Counter(needed) - held).elements())[held[BLANK_FACE] :]


def _lack(letters: list[str]) -> str:
    return f"you would need {some([letter.upper() for letter in letters])} too"


def _last_reason(rules: Rules) -> str:
    return _FORBIDDEN if rules["repeat-words"] else f"it has been made before, or {_FORBIDDEN}"
