"""A set-up, turned into the records that compiled code reads."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from simulator.games.alphabeetles.cards import capital_letters, face_of
from simulator.games.alphabeetles.lexicon import Lexicon, build_lexicon
from simulator.games.alphabeetles.options import BONUS_KINDS, HANDS, SIGHTS, STARTERS
from simulator.games.alphabeetles.play import Play
from simulator.games.alphabeetles.state import FACES, RULES, TALLY
from simulator.games.game import Dealing
from simulator.house_rules.lookup import house_record
from simulator.kernels.refs import ref_to
from simulator.limits import MAX_FACES
from simulator.options import FrozenRules
from simulator.setup import Setup
from simulator.wordplay.words.spelling import spell

_CHOICES = {"hands": HANDS, "next-starter": STARTERS, "swap-sight": SIGHTS}


class Engine:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.options = FrozenRules(setup.rules)
        self.lexicon = build_lexicon(setup.vocabularies, setup.deck.faces, setup.rules["min-word-length"])
        self.faces = (*self.lexicon.alphabet, *[""] * (MAX_FACES - len(self.lexicon.alphabet)), *BONUS_KINDS)
        self.trie = _with_listed_words(self.lexicon, setup)
        self.rulebooks = np.zeros(1, RULES)
        self.rules = self.rulebooks[0]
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

    def columns(self, tallies: np.ndarray) -> dict[str, np.ndarray]:
        """The rows of these TALLY records. Capitals are in the order of their letters."""
        used: dict[str, Any] = {
            "house_fired": slice(len(self.setup.house_rules)),
            "hands_after": slice(self.setup.rules["rounds"]),
            **dict.fromkeys(("capital_rounds", "capital_dead", "capital_instant"), self._capitals),
        }
        # Metrics read a 2-D column one entry at a time, so each entry's games are kept together.
        return {
            name.replace("_", "-"): np.array(
                tallies[name][:, used[name]] if name in used else tallies[name], order="F"
            )
            for name in TALLY.names or ()
        }

    def _write_words(self) -> None:
        rules, (rows, nodes) = self.rules, self.trie.shape
        rules["trie"], rules["nodes"], rules["judges"] = ref_to(self.trie), nodes, (1 << rows) - 1
        rules["vocabulary"][: self.setup.players] = self.lexicon.rows
        rules["letters"] = len(self.setup.deck.faces)

    def _write_options(self) -> None:
        setup, rules = self.setup, self.rules
        for name, value in setup.rules.items():
            if name in setup.game.options and name.replace("-", "_") in (RULES.names or ()):
                rules[name.replace("-", "_")] = _CHOICES[name].index(value) if name in _CHOICES else value
        rules["forget_chance"] *= setup.rules["one-card-rule"]
        rules["deal"][: setup.players] = setup.hand_sizes
        rules["house"] = house_record(setup.house_rules, setup.game.house, self.lexicon.alphabet)

    def _write_cards(self) -> None:
        cards, rules = self.setup.deck.cards, self.rules
        playing = [card.id for card in cards if card.kind != "uppercase"]
        capitals = [card.id for card in cards if card.kind == "uppercase"]
        rules["cards"], rules["playing_cards"], rules["capital_cards"] = (
            len(cards),
            len(playing),
            len(capitals),
        )
        rules["playing"][: len(playing)], rules["capitals"][: len(capitals)] = playing, capitals
        for card in cards:
            face = self.faces.index(face_of(card), 0 if card.letter else MAX_FACES)
            rules["face"][card.id], rules["card_points"][card.id] = face, card.points
            if card.kind == "lowercase":
                rules["letter_points"][face] = card.points
        rules["copies"] = np.bincount(rules["face"][playing], minlength=FACES)


def _with_listed_words(lexicon: Lexicon, setup: Setup) -> np.ndarray:
    """The trie, with each text marked by the house rules that list it, whether or not anyone knows it."""
    if not any("word-in" in rule.when for rule in setup.house_rules):
        return lexicon.trie
    trie = lexicon.trie.copy()
    for index, rule in enumerate(setup.house_rules):
        if "word-in" in rule.when:
            listed = spell((rule.when["word-in"].accepts,), lexicon.alphabet)
            trie["listed"][:, lexicon.nodes_of(listed.letters, listed.length)] |= 1 << index
    trie.flags.writeable = False
    return trie
