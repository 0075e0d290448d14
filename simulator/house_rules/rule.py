"""A house rule, as plain data."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from simulator.options import Option, Switch


@dataclass(frozen=True)
class Test:
    """What one condition of a rule accepts: a tuple of values, or what a file lists."""

    accepts: Any
    phrase: str


@dataclass(frozen=True)
class HouseRule:
    name: str
    when: Mapping[str, Test]
    then: Mapping[str, int]
    sentence: str

    @property
    def option(self) -> Option:
        return Option(self.name, False, Switch(), "house", self.sentence)
