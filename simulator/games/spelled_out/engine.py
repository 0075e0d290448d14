"""A set-up, turned into the records that compiled code reads."""

from collections.abc import Sequence

import numpy as np

from simulator.games.game import Dealing, Setup
from simulator.games.spelled_out.deck import matching_values
from simulator.games.spelled_out.house import MATCHING, PICTURE
from simulator.games.spelled_out.kernels.house_facts import DISCARD, DRAW, FORBID, GIVE, NEXT_DRAWS
from simulator.games.spelled_out.kernels.lexicon import build_lexicon
from simulator.games.spelled_out.kernels.state import ROW, SETUP, STATE, Workspace
from simulator.games.spelled_out.options import ADD_WHERE, STOCK_OPTIONS, extra_cards
from simulator.games.spelled_out.stepped.play import Play
from simulator.house_rules.lookup import house_record, listed_words
from simulator.kernels.blocks import BLOCK_BITS, LANES, empty_blocks
from simulator.kernels.refs import ref_to
from simulator.options import FrozenRules, Rules
from simulator.wordplay.cards.deck import BLANK, BLANK_FACE
from simulator.wordplay.words.vowels import is_vowel

_PLAIN_OPTIONS = (
    "players",
    "min-word-length",
    "max-added",
    "must-keep",
    "repeat-words",
    "edit-others",
    "rebuild",
    "turn-limit",
    "matching-cards",
    "mulligan-vowels",
    "equal-turns",
    "rounds",
    *STOCK_OPTIONS,
)
_SMALL_IN_ONE_ROUND = ("picture_bonuses", "matching_bonuses", "house_fired")


class Engine:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.options: Rules = FrozenRules(setup.rules)
        self.lexicon = build_lexicon(setup.vocabularies, setup.deck.faces)
        entries = len(self.lexicon.word_of)
        self._pictures, self._listed = np.zeros(entries, np.int16), np.zeros(entries, np.int64)
        self.records = np.zeros(1, SETUP)
        self._record = self.records[0]
        self._record["lexicon"] = self.lexicon.record
        self._record["pictures"], self._record["listed"] = ref_to(self._pictures), ref_to(self._listed)
        self._write_options()
        self._write_cards()
        self._write_bonuses()
        self._write_house_rules()

    def deal(self, dealing: Dealing, number: int, record: bool = False) -> Play:
        return Play(self, dealing, number, record)

    def arrange(self, hands: Sequence[Sequence[int]], first: int = 1) -> Play:
        """A recorded game that starts from these hands of card ids. The rest are the stock, in order."""
        play = self.deal(Dealing(), 0, record=True)
        play.rearrange(hands, first)
        return play

    def new_workspace(self) -> Workspace:
        states, blocks = np.zeros(1, STATE), max(self.lexicon.most_blocks, 1)
        search = {
            "affordable": empty_blocks(blocks),
            "block_list": np.zeros(blocks, np.int64),
            "members": empty_blocks(blocks),
            "counted": np.zeros(blocks * LANES + 1, np.int32),
            "picks": np.zeros(blocks * BLOCK_BITS + LANES, np.int64),
        }
        for name, array in search.items():
            states[0]["search"][name] = ref_to(array)
        rules = self.setup.rules
        last_lap = rules["equal-turns"] * rules["players"] * len(self.setup.deck.cards)  # with extra turns
        made = np.empty(rules["turn-limit"] + last_lap, np.int32)
        states[0]["board"]["made"] = ref_to(made)
        return Workspace(states, (*search.values(), made))

    def columns(self, rows: np.ndarray, cards: np.ndarray | None = None) -> dict[str, np.ndarray]:
        """From ROW records. `cards` has each card's first and last holder in round 1, and its bonuses."""
        faces = slice(len(self.setup.deck.faces))
        used = {
            "letter_dealt": faces,
            "letter_left": faces,
            "house_fired": slice(len(self.setup.house_rules)),
        }
        columns = {
            name: rows[name][:, used[name]] if name in used else rows[name] for name in ROW.names or ()
        }
        if self.setup.rules["rounds"] == 1:
            del columns["round_endings"]
            columns |= {name: columns[name].astype(np.int16) for name in _SMALL_IN_ONE_ROUND}
        if cards is not None:
            stranded = (cards[:, 1] > 0).astype(np.uint8)
            columns |= {"dealt": cards[:, 0].astype(np.uint8), "stranded": stranded, "fired": cards[:, 2]}
        # Metrics read a 2-D column one entry at a time, so each entry's games are kept together.
        return {name.replace("_", "-"): np.array(values, order="F") for name, values in columns.items()}

    def _write_options(self) -> None:
        rules, record = self.setup.rules, self._record
        for name in _PLAIN_OPTIONS:
            record[name.replace("-", "_")] = rules[name]
        record["add_where"] = ADD_WHERE.index(rules["add-where"])
        record["rebuild_no_shorter"] = rules["rebuild-length"] == "same-or-longer"
        record["fewest_cards_win"] = rules["stalemate"] == "fewest-cards"
        record["kept_cards_count"] = rules["bonus-cards"] == "visible"
        players, sides = rules["players"], rules["teams"] or rules["players"]
        record["starter"] = 0 if rules["starter"] == "random" else rules["starter"]
        record["deal_sizes"][:players] = self.setup.hand_sizes
        record["extra_cards"][:players] = extra_cards(rules)
        for seat in range(players):
            record["sides"][seat] = sum(1 << mate for mate in range(seat % sides, players, sides))

    def _write_cards(self) -> None:
        deck, record = self.setup.deck, self._record
        record["blanks"] = any(card.kind == BLANK for card in deck.cards)
        faces = (*deck.faces, BLANK_FACE) if record["blanks"] else deck.faces
        record["faces"], record["blank"] = len(faces), faces.index(BLANK_FACE) if record["blanks"] else 0
        record["vowels"] = np.bitwise_or.reduce(
            np.array([*map(is_vowel, faces)], np.int64) << np.arange(len(faces))
        )
        letters = [faces.index(card.letter) for card in deck.cards]
        copies = np.bincount(letters)
        record["cards"], record["letter"][: len(letters)] = len(letters), letters
        record["first_slot"][: len(copies)] = np.cumsum(copies) - copies

    def _write_bonuses(self) -> None:
        rules, record = self.setup.rules, self._record
        picture = rules["picture-discards"] if rules["picture-bonus"] else 0
        matching = rules["matching-discards"] if rules["matching-bonus"] else 0
        both = picture + matching if rules["bonuses-stack"] else max(picture, matching)
        record["discards_for"][[PICTURE, MATCHING, PICTURE | MATCHING]] = picture, matching, both
        record["most_owed"] = both
        record["bonus_rules"] = sum(
            1 << n for n, rule in enumerate(self.setup.house_rules) if "bonus" in rule.when
        )
        if record["bonus_rules"]:  # a bonus then matters even if it earns no discards; the picture wins a tie
            picture = 4 * picture + 2 * rules["picture-bonus"]
            matching = 4 * matching + rules["matching-bonus"]
            both = picture + matching if rules["bonuses-stack"] else max(picture, matching)
        record["bonus_rank"][[PICTURE, MATCHING, PICTURE | MATCHING]] = picture, matching, both
        record["bonuses"] = both > 0
        if picture:
            self._write_pictures()
        if matching:
            self._write_traits()

    def _write_pictures(self) -> None:
        numbers: dict[str, int] = {}
        for card in self.setup.deck.cards:
            if card.picture:
                number = numbers.setdefault(card.picture, len(numbers) + 1)
                self._record["picture"][card.id] = number
                self._pictures[self.lexicon.entries_of(card.picture)] = number

    def _write_traits(self) -> None:
        bits = {value: bit for bit, value in enumerate(matching_values(self.setup.rules, self.setup.deck))}
        self._record["trait_lanes"] = -(-len(bits) // 64)
        traits = self._record["traits"].view(np.uint64)
        for card in self.setup.deck.cards:
            for bit in (bits[value] for value in card.traits.items() if value in bits):
                traits[bit // 64, card.id] |= np.uint64(1 << bit % 64)

    def _write_house_rules(self) -> None:
        setup, record = self.setup, self._record
        record["house"] = house_record(setup.house_rules, setup.game.house, setup.deck.faces)
        record["most_owed"] += record["house"]["amounts"][[DISCARD, GIVE]].sum()
        drawing_rules = record["house"]["having"][[DRAW, NEXT_DRAWS]]
        record["draws"] = drawing_rules.any() or any(setup.rules[name] for name in STOCK_OPTIONS)
        bans = record["house"]["having"][FORBID] or not setup.rules["repeat-words"]
        record["sifts"] = bool(bans or self.lexicon.record["has_twins"])
        if setup.house_rules and len(self._listed):
            listed = listed_words(setup.house_rules, self.lexicon.spellings.words)
            self._listed[:] = listed[self.lexicon.word_of]
