"""The words that a seat knows."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property


@dataclass(frozen=True)
class WordList:
    name: str
    words: tuple[str, ...] = field(repr=False, compare=False)  # lowercase, NFC, sorted, no repeats
    notes: tuple[str, ...] = ()  # how many were kept, and why others were left out
    guess: str = ""  # the old code page that its file was read as, if nobody named one
    digest: str = field(init=False, repr=False)  # stands for the words, so comparing is cheap

    def __post_init__(self) -> None:
        object.__setattr__(self, "digest", hashlib.sha256("\n".join(self.words).encode()).hexdigest())

    @cached_property
    def known(self) -> frozenset[str]:
        return frozenset(self.words)

    @cached_property
    def letters(self) -> frozenset[str]:
        return frozenset("".join(self.words))
