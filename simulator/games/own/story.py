"""A transcript of a designer's own game, told for people. It runs none of their code."""

from typing import Any

from simulator.games.game import Setup, Transcript
from simulator.sheets.text import listed
from simulator.story import Step, Story


def narrate(setup: Setup, transcript: Transcript) -> Story:
    entries, views, steps = transcript["moves"], transcript["views"], list[Step]()
    together = {first - 1: last for first, last in transcript.get("at-once", ())}
    turn = until = 0
    for at, (entry, view) in enumerate(zip(entries, views, strict=True)):
        if at >= until:
            turn, until = turn + 1, together.get(at, at)
        how = ", at the same time" if at < until and at not in together else ""
        steps.append(Step(turn, f"Seat {entry['seat']}{how}: {move_text(entry['move'])}", view=view))
    opening = f"Seat {transcript['first']} begins."
    if together.get(0, 0) > 1:
        opening = f"Seats {listed([entry['seat'] for entry in entries[: together[0]]])} choose at once."
    if roles := transcript.get("roles"):
        seated = listed(f"seat {seat} is {role}" for seat, role in enumerate(roles, 1))
        opening = f"S{seated[1:]}. {opening}"
    return Story(transcript["number"], opening, (), tuple(steps), _ending(setup.players, transcript))


def move_text(move: Any) -> str:
    """Of a move as a transcript holds it."""
    if not isinstance(move, list):
        return str(move)
    return " ".join(f"({move_text(part)})" if isinstance(part, list) else str(part) for part in move)


def _ending(players: int, transcript: Transcript) -> str:
    winners = transcript["winners"]
    if not winners:
        endings = {
            "playing": "The game is not over.",
            "turn-limit": "The game is abandoned at the move limit.",
        }
        result = endings.get(transcript["ending"], "Nobody wins." if players > 1 else "The game is lost.")
    elif len(winners) == players:
        result = "Everybody wins." if players > 1 else "The game is won."
    else:
        result = f"Seats {listed(winners)} win." if winners[1:] else f"Seat {winners[0]} wins."
    scores = ", ".join(f"{score:g}" for score in transcript.get("scores", ()))
    return f"{result} Score{'s' if players > 1 else ''}: {scores}." if scores else result
