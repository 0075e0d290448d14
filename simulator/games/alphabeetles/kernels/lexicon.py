"""Every text that can lie on the board, as a flat trie with a row for each vocabulary.

A node is a text. Its children are neighbours, in the order of their letters, so one set of letters and one
index find them all. Rows share their numbering, and differ in what their vocabulary knows.
"""

import logging
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from simulator.kernels.bits import count_bits
from simulator.kernels.blocks import empty_blocks
from simulator.kernels.compiling import Record, inlined
from simulator.kernels.records import prefetch, record_type
from simulator.kernels.refs import follower
from simulator.limits import MAX_FACES, MAX_WORD_CARDS
from simulator.wordplay.words.spelling import Spellings, spell
from simulator.wordplay.words.wordlist import WordList

NODE = record_type(
    "children",  # the letters that lead on for anyone at the table
    "fits",  # those that lead to a word of this vocabulary
    "ends",  # those that make such a word at once
    first_child=np.uint32,
    known_by=np.uint8,  # the rows to which it is a word
    shortest=np.uint8,  # cards in the shortest word of this vocabulary that begins so
)
NOWHERE, ROOT = 0, 1  # a capital that starts no word, and the empty text


@dataclass(frozen=True)
class Lexicon:
    alphabet: tuple[str, ...]  # the deck's faces, then the letters that only a wild can be
    trie: np.ndarray  # (vocabularies, nodes) of NODE
    rows: tuple[int, ...]  # each seat's row of the trie

    def count_words(self) -> int:
        """Each way to spell a word counts."""
        return int(np.count_nonzero(self.trie[0]["known_by"]))

    def count_prefixes(self) -> int:
        """The empty text and whole words count too."""
        return 1 + int(np.bitwise_count(self.trie[0]["children"].view(np.uint64)).sum())

    def nodes_of(self, letters: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        """The node of each row of `letters`, or NOWHERE."""
        children, first_child = self.trie[0]["children"].view(np.uint64), self.trie[0]["first_child"]
        nodes = np.full(len(letters), ROOT, np.int64)
        for place in range(letters.shape[1]):
            bit = np.uint64(1) << letters[:, place].astype(np.uint64)
            onward = first_child[nodes] + np.bitwise_count(children[nodes] & (bit - np.uint64(1)))
            nodes = np.where(place >= lengths, nodes, np.where(children[nodes] & bit, onward, NOWHERE))
        return nodes


_nodes = follower(NODE)


@inlined
def node_at(setup: Record, node: int) -> Record:
    """For what all rows have in common."""
    return _nodes(setup.trie)[node]


@inlined
def known_to(setup: Record, seat: int, node: int) -> Record:
    return _nodes(setup.known[seat])[node]


@inlined
def expect_children(setup: Record, seat: int, text: Record) -> None:
    """Starts to fetch the first few, since waiting for a node is the largest cost of weighing a letter."""
    prefetch(_nodes(setup.known[seat]), text.first_child)
    prefetch(_nodes(setup.known[seat]), text.first_child + 2)


@inlined
def is_complete(setup: Record, node: int) -> bool:
    return node_at(setup, node).known_by & setup.judges != 0


@inlined
def child_of(node: Record, letter: int) -> int:
    return node.first_child + count_bits(node.children & ~(-1 << letter))


@lru_cache(maxsize=8)
def build_lexicon(vocabularies: tuple[WordList, ...], faces: tuple[str, ...], min_length: int) -> Lexicon:
    lists = list(dict.fromkeys(vocabularies))
    alphabet = _alphabet(lists, faces)
    spellings = spell(tuple(lists), alphabet)
    trie = _trie(spellings, len(lists), min_length)
    trie.flags.writeable = False
    return Lexicon(alphabet, trie, tuple(map(lists.index, vocabularies)))


def _alphabet(lists: list[WordList], faces: tuple[str, ...]) -> tuple[str, ...]:
    text = "".join(word for each in lists for word in each.words)
    cardless, room = sorted(set(text).difference(faces)), MAX_FACES - len(faces)
    if len(cardless) > room:
        uses = Counter(text)
        cardless.sort(key=lambda letter: -uses[letter])
        logging.getLogger("fairdeal").warning(
            f"The cards and the word list use more than {MAX_FACES} letters between them. Words with the "
            f"rarest letters that have no card are left out: {' '.join(cardless[room:][:20])}"
            f"{' ...' if len(cardless) > room + 20 else ''}"
        )
    return (*faces, *sorted(cardless[:room]))


def _trie(spellings: Spellings, vocabularies: int, min_length: int) -> np.ndarray:
    """Grows a level at a time. `going` is the spellings that reach it, and `at` their nodes on the last."""
    going = np.flatnonzero(spellings.length >= min_length)
    at = np.zeros(len(going), np.int64)
    levels = [_level(vocabularies, 1), _level(vocabularies, 1)]
    made = len(levels)
    while len(going):
        depth, parents = len(levels) - 1, levels[-1]
        letter, length = spellings.letters[going, depth - 1].astype(np.int64), spellings.length[going]
        edges, child = np.unique(at * MAX_FACES + letter, return_inverse=True)
        level, bit, whole = _level(vocabularies, len(edges)), 1 << letter, length == depth
        parents["first_child"] = made + np.searchsorted(edges, np.arange(parents.shape[1]) * MAX_FACES)
        parents["children"] = _letter_sets(parents.shape[1], at, bit)
        for row in range(vocabularies):
            known = spellings.known_by[going] >> row & 1 == 1
            level["known_by"][:, child[known & whole]] |= 1 << row
            parents["fits"][row] = _letter_sets(parents.shape[1], at[known], bit[known])
            parents["ends"][row] = _letter_sets(parents.shape[1], at[known & whole], bit[known & whole])
            np.minimum.at(level["shortest"][row], child[known], length[known].astype(np.uint8))
        levels.append(level)
        going, at, made = going[~whole], child[~whole], made + len(edges)
    # Joined field by field, the levels would lose NODE's padding. No node straddles two cache lines.
    size = vocabularies * made * NODE.itemsize
    trie = empty_blocks(size // 64 + 1).view(np.uint8)[:size].reshape(vocabularies, -1)
    return np.concatenate([level.view(np.uint8) for level in levels], axis=1, out=trie).view(NODE)


def _level(vocabularies: int, nodes: int) -> np.ndarray:
    level = np.zeros((vocabularies, nodes), NODE)
    level["shortest"] = MAX_WORD_CARDS
    return level


def _letter_sets(nodes: int, at: np.ndarray, bits: np.ndarray) -> np.ndarray:
    sets = np.zeros(nodes, np.int64)
    np.bitwise_or.at(sets, at, bits)
    return sets
