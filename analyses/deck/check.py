"""How a deck was read, and what is wrong with it. No game is played."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from analyses.deck.problems import Problem, find_problems
from analyses.experiment import Experiment
from simulator.errors import BadInput
from simulator.sheets.text import counted, some
from simulator.wordplay.cards.deck import BLANK, LetterDeck
from simulator.wordplay.cards.export import card_fields
from simulator.wordplay.cards.kinds import KINDS, LOWERCASE, UPPERCASE
from simulator.wordplay.words.vowels import is_vowel
from simulator.wordplay.words.wordlist import WordList

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True)
class DeckCheck:
    deck: LetterDeck  # with the ids that games give its cards
    vocabularies: tuple[WordList, ...]  # the players', without repeats
    problems: tuple[Problem, ...]

    @property
    def notes(self) -> list[str]:
        """What the readers left out or assumed."""
        about_words = dict.fromkeys(note for words in self.vocabularies for note in words.notes)
        return [*self.deck.notes, *about_words]

    @property
    def vowel_share(self) -> float | None:
        """Of the letter cards that are dealt, which capitals are not."""
        dealt = [card.letter for card in self.deck.cards if card.letter and card.kind != UPPERCASE]
        return sum(map(is_vowel, dealt)) / len(dealt) if dealt else None

    @property
    def sentences(self) -> list[str]:
        return list(_describe(self))

    @property
    def summary(self) -> dict[str, Any]:
        """Plain data, with one entry of `cards` a physical card."""
        fields = ("id", *card_fields(self.deck))
        return {
            "deck": self.deck.name,
            "stand-in": self.deck.stand_in,
            "vowel-share": self.vowel_share,
            "traits": list(self.deck.traits),
            "notes": self.notes,
            "problems": [problem.record for problem in self.problems],
            "cards": [
                {trait: card.traits.get(trait, "") for trait in self.deck.traits}
                | {name: getattr(card, name) for name in fields}
                for card in self.deck.cards
            ],
        }

    @property
    def tables(self) -> dict[str, "DataFrame"]:
        from pandas import DataFrame

        traits = [
            (trait, value, cards)
            for trait in self.deck.traits
            for value, cards in Counter(card.traits.get(trait, "") for card in self.deck.cards).most_common()
        ]
        return {
            "cards": DataFrame(self.summary["cards"]),
            "letters": DataFrame(list(_letter_rows(self.deck)), dtype=object),
            "traits": DataFrame(traits, columns=["trait", "value", "cards"]),
            "problems": DataFrame(self.summary["problems"], columns=["problem", "subjects", "sentence"]),
        }


def check_deck(experiment: Experiment) -> DeckCheck:
    """Raises BadInput only if a file cannot be read. A deck that cannot be played has that as a problem."""
    deck, rules = experiment.deck_as_played(), experiment.rules()
    vocabularies = tuple(dict.fromkeys(map(experiment.words_of, experiment.seats_of(experiment.players))))
    problems = []
    try:
        deck, warnings = experiment.game.prepare(rules, deck)
        problems += [Problem("warning", (), warning) for warning in warnings]
    except BadInput as refusal:
        problems.append(Problem("unplayable", (), f"It cannot be played with these rules. {refusal}"))
    try:
        problems += find_problems(deck, vocabularies, int(rules.get("min-word-length", 1)))
    except BadInput as refusal:
        problems.append(Problem("unplayable", (), str(refusal)))
    return DeckCheck(deck, vocabularies, tuple(problems))


def _describe(check: DeckCheck) -> Iterator[str]:
    deck = check.deck
    letters = counted(len(deck.faces), "different letter")
    yield f"Read {deck.name}: {counted(len(deck.cards), 'card')}, {letters}."
    kinds = Counter(card.kind for card in deck.cards)
    if named := [f"{kinds[kind]} {kind}" for kind in KINDS if kinds[kind]]:
        yield f"There are {some(named)} cards."
    if kinds[BLANK]:
        yield f"It has {counted(kinds[BLANK], 'blank')}, which can stand for any of those letters."
    if check.vowel_share is not None:
        cards = "lowercase cards" if kinds[LOWERCASE] else "cards"
        yield f"{check.vowel_share:.0%} of the {cards} are vowels, not counting y."
    if deck.stand_in:
        yield "This is not the published deck. To use yours, export this one as a template and edit it."
    lists = [f"{words.name} ({counted(len(words.words), 'word')})" for words in check.vocabularies]
    yield f"It was checked against {some(lists)}."


def _letter_rows(deck: LetterDeck) -> Iterator[dict[str, Any]]:
    for face in deck.faces:
        cards = [card for card in deck.cards if card.letter == face]
        row: dict[str, Any] = {"letter": face}
        if "points" in card_fields(deck):
            for kind in (UPPERCASE, LOWERCASE):
                points = [card.points for card in cards if card.kind == kind]
                row |= {f"{kind} cards": len(points), f"{kind} points": _joined(sorted(points))}
        else:
            row["cards"] = len(cards)
            if any(card.picture for card in deck.cards):
                row["pictures"] = _joined([card.picture for card in cards if card.picture])
        yield row


def _joined(values: Sequence[object]) -> str:
    return ", ".join(map(str, dict.fromkeys(values)))
