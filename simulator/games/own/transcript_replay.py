"""Follows a transcript of a designer's own game. It records no chance, so its seed and number give that."""

import json
from collections.abc import Iterator
from dataclasses import replace

from simulator.games.game import Dealing, Transcript
from simulator.games.own.engine import Engine
from simulator.games.transcript_replay import Impossible, Step, require_turn
from simulator.roles import ROLES, role_names


def follow(engine: Engine, transcript: Transcript, dealing: Dealing, record: bool = False) -> Iterator[Step]:
    dealing = replace(dealing, seed=int(transcript.get("seed", dealing.seed)))
    play = engine.deal(dealing, number := int(transcript["number"]), record)
    if (named := transcript.get(ROLES, play.role_names)) != play.role_names:
        names = role_names(engine.roles)
        if len(named) != engine.players or not all(name in names for name in named):
            raise Impossible(f"its roles, {named}, are not this game's")
        play = engine.deal(dealing, number, record, tuple(map(names.index, named)))
    for count, entry in enumerate(transcript["moves"], 1):
        require_turn(play, entry, f"move {count}")
        moves = play.moves()
        printed = json.loads(json.dumps([play.printed(move) for move in moves]))
        if entry["move"] not in printed:
            raise Impossible(f"move {count}, {entry['move']!r}, is not legal")
        made = printed.index(entry["move"])
        yield Step(play, made)
        play.apply(moves[made])
