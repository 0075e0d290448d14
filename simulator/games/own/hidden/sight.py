"""Says what a player is taken to see, since a secret roll in mid-game looks just like an open one."""

from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from random import Random
from typing import Any

from simulator.games.own.hidden.slots import Layout
from simulator.games.own.hidden.watching import SetUp, random_steps
from simulator.games.own.state import acting
from simulator.sheets.text import listed

_GAMES, _STEPS, _REDEAL_EVERY = 30, 400, 4
_NAMED = 5


def what_is_seen(hidden: Mapping[str, str], redealer: Any, players: int, set_up: SetUp) -> tuple[str, str]:
    """A sentence or two; and what to say first if one seat nearly always wins, which may be nothing.

    `redealer` is the rulebook's `imaginer`, if the game has a `redeal`.
    """
    layout = Layout({} if redealer else hidden, players)
    secrets = {path: who for path, who in layout.hidden.items() if who != "everyone"}
    changes, by_chance, steps = Counter[str](), Counter[str](), 0
    for number in range(_GAMES):
        before, last = None, None
        for game, _, tape in random_steps(set_up, number):
            if game.winners is not None or (steps := steps + 1) > _STEPS:
                break
            if steps == 1:
                layout.open_up(game)
            now = layout.visible(game, layout.slots(game))
            changed = [path for path in now if before and now[path] != before.get(path)]
            changes.update(changed)
            by_chance.update(changed if last and last.drawn else ())
            if redealer and (steps < _GAMES or not steps % _REDEAL_EVERY):
                with suppress(Exception):
                    _note_redeal(
                        redealer(game, acting(game)[0]), layout, now, acting(game)[0], secrets, steps
                    )
            before, last = now, tape
    dealt = [path for path, who in hidden.items() if who == "everyone"]
    changing = sorted(changes, key=lambda path: (path == "scores", -by_chance[path] / changes[path]))
    seen = [
        p for p in dict.fromkeys([*changing, *dealt]) if p not in (*secrets, "player", "winners", "turns")
    ]
    return _sentence(secrets, seen, players), _rests_on(seen) if seen and players > 1 else ""


def _note_redeal(
    imagine: Callable[[Random], Any],
    layout: Layout,
    real: dict[str, Any],
    seat: int,
    secrets: dict[str, str],
    seed: int,
) -> None:
    for path, value in layout.visible(imagine(Random(seed)), []).items():
        if value != (true := real.get(path, ())):
            each = type(value) is type(true) is tuple and len(value) == len(true) == layout.players
            if not each or value[seat] != true[seat]:
                secrets[path] = "nobody"
            secrets.setdefault(path, "owner")


def _sentence(secrets: dict[str, str], seen: list[str], players: int) -> str:
    including = f", including {_names(seen)}" if seen else ""
    if not secrets:
        return f"Nothing is hidden: a player is taken to see everything{including}."
    unseen = [f"'{path}'" for path, who in secrets.items() if who == "nobody"]
    if players > 1 and (own := [path for path, who in secrets.items() if who == "owner"]):
        unseen.append(f"the other players' {_names(own)}")
    hidden = f"Hidden from a player: {listed(unseen)}. " if unseen else ""
    return f"{hidden}A player is taken to see everything{' else' if unseen else ''}{including}."


def _rests_on(seen: list[str]) -> str:
    return (
        f"This rests on {_names(seen)} being seen by every player. If that is meant to be secret, let the "
        "players choose at once, by making 'player' a list, or name it in 'hidden'."
    )


def _names(paths: list[str]) -> str:
    names = [f"'{path}'" for path in paths]
    return listed(names if len(names) <= _NAMED + 1 else [*names[:_NAMED], f"{len(names) - _NAMED} more"])
