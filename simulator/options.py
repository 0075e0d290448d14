"""How a game declares an option. The CLI, config files, studies, reports and docs all read this."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from simulator.errors import BadInput, unknown
from simulator.limits import MAX_CARDS, MAX_PLAYERS

Value = bool | int | float | str
Rules = Mapping[str, Any]  # option name -> Value, for every option of a game
OptionKind = Literal["optional", "reading", "setting", "house", "cell"]

_ON, _OFF = ("on", "true", "yes", "1"), ("off", "false", "no", "0")


class FrozenRules(Mapping[str, Any]):
    """The rules as a Python bot sees them. Unlike a mapping proxy, it can be copied and pickled."""

    def __init__(self, rules: Rules) -> None:
        self._rules = dict(rules)

    def __getitem__(self, name: str) -> Any:
        return self._rules[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._rules)

    def __len__(self) -> int:
        return len(self._rules)

    def __repr__(self) -> str:
        return repr(self._rules)


def show(value: Value) -> str:
    """A value as a user would type it."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value)


class Values(Protocol):
    """What an option accepts. `str()` of it is the range that users are shown."""

    def parse(self, text: str) -> Value:
        """The value that lowercase `text` names, or a ValueError."""


@dataclass(frozen=True)
class Switch:
    def parse(self, text: str) -> bool:
        if text not in _ON + _OFF:
            raise ValueError(text)
        return text in _ON

    def __str__(self) -> str:
        return "on or off"


@dataclass(frozen=True)
class Whole:
    low: int
    high: int
    word: str = ""  # a word that may stand in place of the number

    def parse(self, text: str) -> int | str:
        if self.word and text == self.word:
            return text
        number = float(text)
        if not (number.is_integer() and self.low <= number <= self.high):
            raise ValueError(text)
        return int(number)

    def __str__(self) -> str:
        return f"a whole number from {self.low} to {self.high}" + (f", or {self.word}" if self.word else "")


@dataclass(frozen=True)
class Chance:
    def parse(self, text: str) -> float:
        number = float(text)
        if not 0 <= number <= 1:  # true of nan too
            raise ValueError(text)
        return number

    def __str__(self) -> str:
        return "a number from 0 to 1"


@dataclass(frozen=True)
class Choice:
    choices: tuple[str, ...]

    def parse(self, text: str) -> str:
        if text not in self.choices:
            raise ValueError(text)
        return text

    def __str__(self) -> str:
        return f"{', '.join(self.choices[:-1])} or {self.choices[-1]}"


@dataclass(frozen=True)
class Text:
    def parse(self, text: str) -> str:
        return text

    def __str__(self) -> str:
        return "any text"


@dataclass(frozen=True)
class DealSize:
    """One number, or one a seat (`12/19/19`). Read it with `hand_sizes`."""

    word: str = ""

    def parse(self, text: str) -> int | str:
        if "/" not in text:
            return Whole(1, MAX_CARDS, self.word).parse(text)
        return "/".join(str(Whole(1, MAX_CARDS).parse(part)) for part in text.split("/"))

    def __str__(self) -> str:
        return (f"{self.word}, " if self.word else "") + "a number from 1 up, or one a seat (5/7/7)"


@dataclass(frozen=True)
class Option:
    name: str
    default: Value
    values: Values
    kind: OptionKind
    meaning: str
    unclear: str = ""  # for a reading: what the rulebook leaves open, as a question
    readings: tuple[Value, ...] = ()  # for a reading: the other honest values, which an audit plays
    cures: tuple[Value, ...] = ()  # what `tune` tries, where the values near the default would not do
    needs: tuple[str, ...] = ()  # switches of which one must be on for this option to matter
    sets_length: bool = False  # it says outright how long to play, so a longer game is no finding
    spelling: str = ""  # as its designer wrote the name, where that has capitals

    def parse(self, value: Value) -> Value:
        try:
            return self.values.parse(show(value).strip().lower())
        except ValueError:
            raise BadInput(f"{self.name} cannot be '{show(value)}'. Use {self.values}.") from None


PLAYERS = Option("players", 4, Whole(2, MAX_PLAYERS), "setting", "How many people play.")


def find_option(options: Mapping[str, Option], name: str) -> Option:
    if name not in options:
        raise unknown("rule", name, options)
    return options[name]


def hand_sizes(rules: Rules, cards: int) -> tuple[int, ...]:
    """The cards dealt to each seat from a deck of `cards`."""
    players, deal = rules["players"], rules["deal-size"]
    if deal == "all":
        sizes = (max(cards // players, 1),) * players
    elif isinstance(deal, str):
        sizes = tuple(int(part) for part in deal.split("/"))
    else:
        sizes = (deal,) * players
    if len(sizes) != players:
        raise BadInput(
            f"deal-size {deal} names {len(sizes)} seats, but there are {players} players. "
            f"Give one number, or one for each seat, or add --players {len(sizes)}."
        )
    if sum(sizes) > cards:
        raise BadInput(
            f"deal-size {deal} for {players} players needs {sum(sizes)} cards, but the deck has {cards}. "
            "Deal fewer cards, seat fewer players or use a larger deck."
        )
    return sizes
