"""What both oracles share. All are written from the rules alone, and import nothing of the engine."""

import operator
import re
from functools import cache
from itertools import groupby

_COMPARE = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "!=": operator.ne,
    "=": operator.eq,
    "": operator.eq,
}


class Foul(AssertionError):
    """A transcript shows something that the rules do not allow."""


def require(holds, problem):
    if not holds:
        raise Foul(problem)


def require_equal(found, expected, what):
    require(found == expected, f"{what}: the transcript has {found!r}, the rules give {expected!r}")


def deal_sizes(rules, cards):
    players, deal = rules["players"], rules["deal-size"]
    if deal == "all":
        return [cards // players] * players
    sizes = [int(part) for part in str(deal).split("/")]
    return sizes if len(sizes) > 1 else sizes * players


def seats_with(best, numbers):
    """The seats, from 1, whose number is `best` (min or max) of all."""
    return [seat for seat, number in enumerate(numbers, 1) if number == best(numbers)]


def standing(numbers, seat, lowest, highest):
    """The names that apply to a seat whose number is strictly the lowest or the highest."""
    return {name for name, best in ((lowest, min), (highest, max)) if seats_with(best, numbers) == [seat]}


class House:
    """House rules, as the raw tables of a config file. `word_files` maps a file's name to its words.

    A move is described by facts: a number for each count, the word for `word-in`, and else a set of names.
    """

    def __init__(self, tables, word_files, default_moves):
        self.when = {name: {"move": default_moves, **table.get("when", {})} for name, table in tables.items()}
        self.then = {name: table["then"] for name, table in tables.items()}
        self.bans = [name for name in tables if "forbid" in self.then[name]]
        self.word_files = word_files

    def forbids(self, facts):
        return any(self._holds(name, facts) for name in self.bans)

    def fired(self, facts):
        return [name for name in self.when if name not in self.bans and self._holds(name, facts)]

    def amounts(self, fired, effect):
        return [self.then[name][effect] for name in fired if effect in self.then[name]]

    def _holds(self, name, facts):
        return all(self._accepts(key, wanted, facts[key]) for key, wanted in self.when[name].items())

    def _accepts(self, condition, wanted, fact):
        if condition == "word-in":
            return fact in self.word_files[wanted]
        if isinstance(wanted, bool):
            return str(wanted).lower() in fact
        if isinstance(fact, int):
            return _count_is(fact, str(wanted))
        return any(name.lower() in fact for name in ([wanted] if isinstance(wanted, str) else wanted))


@cache
def _count_is(count, wanted):
    if ".." in wanted:
        low, high = wanted.split("..")
        return int(low) <= count <= int(high)
    sign, number = re.fullmatch(r"(\D*)(\d+)", wanted).groups()
    return _COMPARE[sign.strip()](count, int(number))


def longest_gap(movers, players):
    """The most turns in a row that any seat sat through, from the seat that took each turn."""
    runs = (groupby(mover != seat for mover in movers) for seat in range(1, players + 1))
    return max((len(list(run)) for each in runs for waiting, run in each if waiting), default=0)
