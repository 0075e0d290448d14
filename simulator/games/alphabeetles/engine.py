"""A set-up, turned into the records that compiled code reads."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from simulator.games.alphabeetles.deck import capital_letters, face_of
from simulator.games.alphabeetles.kernels.lexicon import Lexicon, build_lexicon
from simulator.games.alphabeetles.kernels.state import FACES, MOST_POINTS, ROW, SETUP
from simulator.games.alphabeetles.kernels.tally import CARD_COLUMNS
from simulator.games.alphabeetles.options import (
    BONUS_KINDS,
    FOLLOW_UP_COVERS,
    HANDS,
    SCORINGS,
    SIGHTS,
    STARTERS,
    most_rounds,
)
from simulator.games.alphabeetles.stepped.play import Play
from simulator.games.game import Dealing, Setup
from simulator.house_rules.lookup import house_record
from simulator.kernels.refs import ref_to
from simulator.limits import MAX_FACES
from simulator.options import FrozenRules
from simulator.wordplay.words.spelling import spell
from simulator.wordplay.words.wordlist import WordList

_CHOICES = {
    "hands": HANDS,
    "next-starter": STARTERS,
    "swap-sight": SIGHTS,
    "follow-up-cover": FOLLOW_UP_COVERS,
    "scoring": SCORINGS,
}


class Engine:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.options = FrozenRules(setup.rules)
        self.lexicon = build_lexicon(setup.vocabularies, setup.deck.faces, setup.rules["min-word-length"])
        self.faces = (*self.lexicon.alphabet, *[""] * (MAX_FACES - len(self.lexicon.alphabet)), *BONUS_KINDS)
        self.trie, self._listed = self.lexicon.trie, _listed_words(self.lexicon, setup)
        self.records = np.zeros(1, SETUP)
        self._record = self.records[0]
        self._write_words()
        self._write_options()
        self._write_cards()
        self._capitals = [self.faces.index(letter) for letter in capital_letters(setup.deck)]

    def deal(self, dealing: Dealing, number: int, record: bool = False) -> Play:
        return Play(self, dealing, number, record)

    def arrange(
        self, hands: Sequence[Sequence[int]], deck: Sequence[int], capital: int, first: int = 1
    ) -> Play:
        """A recorded game whose first round starts from these cards, with the deck given top first."""
        play = self.deal(Dealing(), 0, record=True)
        play.rearrange(hands, deck, capital, first)
        return play

    def columns(self, rows: np.ndarray, cards: np.ndarray | None = None) -> dict[str, np.ndarray]:
        """From ROW records, with capitals in the order of their letters. `cards` has the CARD_COLUMNS."""
        used: dict[str, Any] = {
            "house_fired": slice(len(self.setup.house_rules)),
            "hands_after": slice(most_rounds(self.setup.rules)),
            **dict.fromkeys(("capital_rounds", "capital_dead", "capital_instant"), self._capitals),
        }
        # Metrics read a 2-D column one entry at a time, so each entry's games are kept together.
        columns = {
            name.replace("_", "-"): np.array(
                rows[name][:, used[name]] if name in used else rows[name], order="F"
            )
            for name in ROW.names or ()
        }
        return columns if cards is None else columns | dict(zip(CARD_COLUMNS, cards, strict=True))

    def _write_words(self) -> None:
        record, (rows, nodes) = self._record, self.trie.shape
        record["trie"], record["nodes"], record["judges"] = ref_to(self.trie), nodes, (1 << rows) - 1
        record["listed"] = ref_to(self._listed)
        record["vocabulary"][: self.setup.players] = self.lexicon.rows
        record["known"][: self.setup.players] = [ref_to(self.trie[row]) for row in self.lexicon.rows]
        record["letters"] = len(self.setup.deck.faces)

    def _write_options(self) -> None:
        setup, record = self.setup, self._record
        for name, value in setup.rules.items():
            if name in setup.game.options and name.replace("-", "_") in (SETUP.names or ()):
                record[name.replace("-", "_")] = _CHOICES[name].index(value) if name in _CHOICES else value
        record["rounds"] = most_rounds(setup.rules)
        record["most_doublings"] = MOST_POINTS.bit_length() if setup.rules["doubles-stack"] else 1
        record["forget_chance"] *= setup.rules["one-card-rule"]
        record["deal"][: setup.players] = setup.hand_sizes
        record["house"] = house_record(setup.house_rules, setup.game.house, self.lexicon.alphabet)

    def _write_cards(self) -> None:
        cards, record = self.setup.deck.cards, self._record
        playing = [card.id for card in cards if card.kind != "uppercase"]
        capitals = [card.id for card in cards if card.kind == "uppercase"]
        record["cards"] = len(cards)
        record["playing_cards"], record["capital_cards"] = len(playing), len(capitals)
        record["playing"][: len(playing)], record["capitals"][: len(capitals)] = playing, capitals
        for card in cards:
            face = self.faces.index(face_of(card), 0 if card.letter else MAX_FACES)
            record["face"][card.id], record["card_points"][card.id] = face, card.points
            if card.kind == "lowercase":
                record["letter_points"][face] = card.points
        record["copies"] = np.bincount(record["face"][playing], minlength=FACES)


def _listed_words(lexicon: Lexicon, setup: Setup) -> np.ndarray:
    """For each text, the house rules that list it, whether or not anyone knows it."""
    listed = np.zeros(lexicon.trie.shape[1] if setup.house_rules else 0, np.int64)
    for index, rule in enumerate(setup.house_rules):
        if (test := rule.when.get("word-in")) and isinstance(test.accepts, WordList):
            words = spell((test.accepts,), lexicon.alphabet)
            listed[lexicon.nodes_of(words.letters, words.length)] |= 1 << index
    return listed
