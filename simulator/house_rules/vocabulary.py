"""How a game declares the conditions and effects that its house rules may use."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

LARGEST_COUNT = 63  # a larger count is looked up as this one, so rules compare with less


@dataclass(frozen=True)
class Answer:
    """One value of a `choice` condition."""

    phrase: str
    facts: tuple[int, ...]  # the engine's codes that it accepts


@dataclass(frozen=True)
class Condition:
    name: str
    takes: Literal["count", "letters", "choice", "words"]
    meaning: str
    phrase: str = "{}"  # completes "When a player edits a word and ...", with the value at {}
    answers: Mapping[str, Answer] = field(default_factory=dict)
    default: tuple[str, ...] = ()  # the answers assumed when a rule does not ask


@dataclass(frozen=True)
class Effect:
    name: str
    meaning: str
    phrase: str  # a clause such as "they discard {n} card{s}": {n} is the amount and {s} its plural ending
    amounts: range | None = None  # None for an effect that is just `true`
    moves: tuple[str, ...] = ()  # if any, the only answers to `move` that it can go with


@dataclass(frozen=True)
class HouseVocabulary:
    """The first condition is `move`. A kernel refers to a condition or effect by its place here."""

    conditions: tuple[Condition, ...]
    effects: tuple[Effect, ...]

    def condition_slot(self, name: str) -> int:
        return [condition.name for condition in self.conditions].index(name)

    def effect_slot(self, name: str) -> int:
        return [effect.name for effect in self.effects].index(name)
