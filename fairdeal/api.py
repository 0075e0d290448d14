"""The commands as functions. Their keywords are the flags' names, with underscores for hyphens."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, TypedDict, Unpack

from analyses.config.keys import keys_of
from analyses.config.reading import read_request
from fairdeal import conduct, replaying
from fairdeal.replaying import Replay
from fairdeal.run import Run
from simulator.errors import unknown
from simulator.options import Value

File = str | PathLike[str]
Changes = str | Sequence[str] | Mapping[str, Value | File]
Precision = str | Mapping[str, float]
Player = File | type | tuple[File | type, File]  # a bot, or a bot and its vocabulary


class SetUp(TypedDict, total=False):
    """What decides how a game is played."""

    game: str
    seed: int
    set: Changes
    players: int
    deal_size: int | str
    bots: File | type | Sequence[Player]
    table: str
    vocabulary: str
    words: File
    ban: File | Sequence[File]
    deck: File
    config: File


class Resuming(TypedDict, total=False):
    """What may change when a run goes on."""

    games: int | str
    jobs: int
    scheduler: str
    no_report: bool
    transcripts: File
    title: str
    author: str
    seconds_per_turn: float


class Options(SetUp, Resuming, total=False):
    out: File  # without it, no folder is made


def simulate(
    *,
    rule: Changes | None = None,
    precision: Precision | None = None,
    **options: Unpack[Options],
) -> Run:
    """Plays the baseline and, with `rule`, a variant on the same deals."""
    return _study(None, {**options, "rule": rule, "precision": precision})


def sweep(
    grid: str | Sequence[str] | Mapping[str, str | Iterable[Value | File]] | None = None,
    *,
    rule: Changes | None = None,
    precision: Precision | None = None,
    **options: Unpack[Options],
) -> Run:
    """Plays every combination in a grid such as `{"deal-size": range(5, 20), "players": [2, 4]}`."""
    return _study("sweep", {**options, "sweep": grid, "rule": rule, "precision": precision})


def audit(
    *, rule: Changes | None = None, precision: Precision | None = None, **options: Unpack[Options]
) -> Run:
    """Finds which readings of the rulebook, and which players, change the game or the verdict on `rule`."""
    return _study("audit", {**options, "rule": rule, "precision": precision})


def cards(**options: Unpack[Options]) -> Run:
    """Measures what being dealt each card does."""
    return _study("cards", options)


def tune(
    *,
    target: str | Sequence[str] | None = None,
    vary: str | Sequence[str] | None = None,
    trials: int | None = None,
    **options: Unpack[Options],
) -> Run:
    """Searches what `vary` allows for the smallest change that meets every `target`."""
    return _study("tune", {**options, "target": target, "vary": vary, "trials": trials})


def tournament(**options: Unpack[Options]) -> Run:
    """Plays `bots` against each other in every seat."""
    return _study("tournament", options)


def replay(
    folder: File | None = None,
    *,
    number: int,
    arm: str | None = None,
    stage: str | None = None,
    rule: Changes | None = None,
    **options: Unpack[SetUp],
) -> Replay:
    """One game, from a run's folder or from the options that played it."""
    _check_keywords(options, [*SetUp.__annotations__, "games"])
    return replaying.replay(number, Path(folder) if folder else None, arm, stage, {**options, "rule": rule})


def resume(folder: File, **options: Unpack[Resuming]) -> Run:
    """Finishes the run in a folder, or extends it to `games` in all."""
    _check_keywords(options, Resuming.__annotations__)
    return conduct.resume(Path(folder), options)


def load(folder: File) -> Run:
    """The results of a finished run. Nothing is played, and the folder is not changed."""
    return conduct.load(Path(folder))


def _study(study: str | None, options: Mapping[str, Any]) -> Run:
    _check_keywords(
        options, [name.replace("-", "_") for name in keys_of(study or "compare") if name != "json"]
    )
    return conduct.conduct(*read_request(study, options))


def _check_keywords(options: Mapping[str, Any], allowed: Iterable[str]) -> None:
    for name in options:
        if name not in allowed:
            raise unknown("keyword", name, allowed)
