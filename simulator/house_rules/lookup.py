"""House rules as lookups, so that compiled code runs any of them without recompiling.

A set of rules is a bit mask. `accepts[condition, fact]` is the set that a fact satisfies, so the rules that
fire on a move are the AND of one lookup for each condition.
"""

from collections.abc import Sequence

import numpy as np

from simulator.house_rules.rule import HouseRule
from simulator.house_rules.vocabulary import HouseVocabulary
from simulator.limits import MAX_FACES, MAX_HOUSE_RULES
from simulator.wordplay.words.wordlist import WordList

NO_FACT = MAX_FACES  # the fact of a move that has none, such as the letter of a pass
_SLOTS = 12

HOUSE = np.dtype(
    [
        ("rules", np.int64),  # the set of rules in force
        ("accepts", np.int64, (_SLOTS, NO_FACT + 1)),
        ("having", np.int64, _SLOTS),  # the set that has each effect
        ("amounts", np.int64, (_SLOTS, MAX_HOUSE_RULES)),
    ],
    align=True,
)


def house_record(rules: Sequence[HouseRule], vocabulary: HouseVocabulary, faces: Sequence[str]) -> np.void:
    """The lookups for `rules`. A word list is not in them: see `listed_words`."""
    house = np.zeros(1, HOUSE)[0]
    for index, rule in enumerate(rules):
        bit = 1 << index
        house["rules"] |= bit
        for slot, condition in enumerate(vocabulary.conditions):
            test = rule.when.get(condition.name)
            if test is None:
                house["accepts"][slot] |= bit
            elif not isinstance(test.accepts, WordList):
                facts = faces if condition.takes == "letters" else range(NO_FACT)
                house["accepts"][slot, [n for n, fact in enumerate(facts) if fact in test.accepts]] |= bit
        for name, amount in rule.then.items():
            house["having"][vocabulary.effect_slot(name)] |= bit
            house["amounts"][vocabulary.effect_slot(name), index] = amount
    return house


def listed_words(rules: Sequence[HouseRule], words: Sequence[str]) -> np.ndarray:
    """For each word, the set of rules whose `word-in` list has it. OR it with that condition's NO_FACT."""
    listed = np.zeros(len(words), np.int64)
    for index, rule in enumerate(rules):
        for test in rule.when.values():
            if isinstance(test.accepts, WordList):
                known = test.accepts.known
                listed[np.fromiter((word in known for word in words), bool, len(words))] |= 1 << index
    return listed
