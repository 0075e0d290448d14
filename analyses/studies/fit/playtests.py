"""A file of transcripts, followed through the rules."""

import json
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from analyses.experiment import Experiment
from simulator.errors import BadInput
from simulator.games.transcript_replay import Impossible, Step
from simulator.sources import Source
from simulator.wordplay.words.vocabularies import VOCABULARIES
from strategies.match import Match


@dataclass(frozen=True)
class Playtest:
    file: str
    line: int
    transcript: dict[str, Any]
    seats: Sequence[int]  # from 0: those to learn from


def read_playtests(source: Source, players: int) -> list[Playtest]:
    playtests = []
    for line, text in enumerate(source.data.splitlines(), 1):
        if not text.strip():
            continue
        try:
            transcript = json.loads(text)
            seats = [int(seat) - 1 for seat in transcript.get("people", range(1, players + 1))]
        except (ValueError, TypeError, AttributeError, RecursionError, OverflowError):
            raise BadInput(
                f"Line {line} of {source.name} is not a transcript. "
                "Give one game a line, in JSON, as --transcripts and the studio write them."
            ) from None
        playtests.append(Playtest(source.name, line, transcript, seats))
    if not playtests:
        raise BadInput(
            f"{source.name} holds no games. Play some in the studio, or write some with --transcripts."
        )
    return playtests


def steps_of(playtest: Playtest, table: Match, engine: Any) -> Iterator[Step]:
    """The decisions of the seats to learn from. Everybody's moves are checked."""
    game, where = table.setup.game, f"line {playtest.line} of {playtest.file}"
    try:
        for step in game.follow(engine, playtest.transcript, table.dealing, False):
            if step.play.seat in playtest.seats:
                yield step
    except Impossible as problem:
        words = ", and a --vocabulary that has all of their words" if game.has("words") else ""
        raise BadInput(
            f"On {where}, {problem}. "
            f"Mend that line, or give the options that the games were played under{words}."
        ) from None
    except (KeyError, TypeError, ValueError, AttributeError, IndexError, OverflowError) as error:
        lack = f": it has no {error}" if isinstance(error, KeyError) else ""
        raise BadInput(
            f"The game on {where} is not a transcript of {game.title}{lack}. "
            "Mend that line, or name its --game."
        ) from None


def follow_all(playtests: Sequence[Playtest], table: Match) -> None:
    """Raises BadInput at the first impossible move."""
    engine = table.setup.game.engine(table.setup)
    for playtest in playtests:
        deque(steps_of(playtest, table, engine), maxlen=0)


def smallest_vocabulary(experiment: Experiment, playtests: Sequence[Playtest]) -> tuple[str, Match]:
    """The least that the players must know, and the table at which they know just that.

    With a larger one they would seem to overlook most moves. It is "" for a designer's own word list.
    """
    table = experiment.match()
    if not experiment.game.has("words"):
        return "", table
    seats, people = experiment.seated(), {seat for playtest in playtests for seat in playtest.seats}
    known = {words.name for at, words in enumerate(table.setup.vocabularies) if at in people}
    if not known or not known <= VOCABULARIES.keys():
        return "", table
    names = list(VOCABULARIES)
    largest = max(known, key=names.index)
    for name in names[: names.index(largest)]:
        fewer = [replace(seat, vocabulary=name) if at in people else seat for at, seat in enumerate(seats)]
        try:
            follow_all(playtests, smaller := experiment.match(bots=fewer))
        except BadInput:
            continue
        return name, smaller
    return largest, table
