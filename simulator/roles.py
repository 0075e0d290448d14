"""Roles, such as factions or characters: who gets which in each game, and what is measured of them."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, permutations
from random import Random

from simulator.cards import Deck
from simulator.errors import BadInput, unknown
from simulator.options import Rules
from simulator.sheets.text import counted, lowercase

ROLES = "roles"  # the option that fixes who sits where, and the key in a game's rules
DEALT = "dealt"  # that option's default
MAX_ROLES = 64
_MOST_IN_A_CYCLE = 20_000

LineUp = tuple[int, ...]  # for each seat, a place in the list of roles


def role_names(roles: Deck) -> list[str]:
    """One for each of its cards. Copies share a name, and so do rows that differ only in capitals."""
    spelt: dict[str, str] = {}
    return [spelt.setdefault(card.name.lower(), card.name) for card in roles.cards]


def fixed_line_up(rules: Rules, roles: Deck) -> LineUp:
    """The one that `roles=A,B` names. Empty if the roles are dealt, or there are none."""
    if not roles.cards or (typed := rules[ROLES]) == DEALT:
        return ()
    names, players = role_names(roles), rules["players"]
    places = {lowercase(name): names.index(name) for name in names}
    readings = ([part.strip() for part in typed.split(mark)] for mark in ",/")
    named = max(readings, key=lambda parts: (sum(lowercase(part) in places for part in parts), len(parts)))
    for name in named:
        if lowercase(name) not in places:
            raise unknown("role", name, dict.fromkeys(names))
    if len(named) != players:
        raise BadInput(
            f"roles={typed} names {counted(len(named), 'role')} for {counted(players, 'player')}. "
            f"Name one for each seat, or add --players {len(named)}."
        )
    return tuple(places[lowercase(name)] for name in named)


def dealt_line_up(roles: int, players: int, seed: int, number: int) -> LineUp:
    """Games go through every line-up in every order of seats, and then again, each time in a new order.

    Where there are too many to go through, one is drawn and taken round the seats.
    """
    if not (count := len(_line_ups(roles, players))):
        drawn, turned = divmod(number, players)
        chance = Random(f"roles {seed} {drawn}")
        seats = [*range(roles)] * (players // roles) + chance.sample(range(roles), players % roles)
        chance.shuffle(seats)
        return (*seats[turned:], *seats[:turned])
    cycle, place = divmod(number, count)
    return _cycle(roles, players, seed, cycle)[place]


@lru_cache(maxsize=32)
def _line_ups(roles: int, players: int) -> Sequence[LineUp]:
    """Too few roles are each used as often, give or take one. Empty if there are too many to list."""
    rounds, more = divmod(players, roles)
    alike = math.factorial(rounds + 1) ** more * math.factorial(rounds) ** (roles - more)
    if math.comb(roles, more) * math.factorial(players) // alike > _MOST_IN_A_CYCLE:
        return ()
    chosen = ((*range(roles),) * rounds + extra for extra in combinations(range(roles), more))
    return sorted({line_up for seats in chosen for line_up in permutations(seats)})


@lru_cache(maxsize=8)
def _cycle(roles: int, players: int, seed: int, cycle: int) -> Sequence[LineUp]:
    line_ups = _line_ups(roles, players)
    return Random(f"roles {seed} {cycle}").sample(line_ups, len(line_ups))


def seats_held(rules: Rules, roles: Deck) -> dict[str, float]:
    """For each role that is played, the seats that it has in a game, on average."""
    names, fixed = role_names(roles), fixed_line_up(rules, roles)
    held = Counter(names[place] for place in sorted(fixed)) if fixed else Counter(names)
    return {name: rules["players"] * times / held.total() for name, times in held.items()}
