"""The commands as functions. Their keywords are the flags' names, with underscores for hyphens."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from inspect import Parameter, Signature
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from analyses.config.reading import read_request
from analyses.keys import Key
from analyses.registry import STUDIES
from analyses.study import MAIN_STUDY, Study
from fairdeal import lifecycle, replaying
from fairdeal.replaying import Replay
from fairdeal.run import Run
from simulator.errors import unknown
from simulator.options import Value
from simulator.runs.progress import Flag, Monitor, Progress

if TYPE_CHECKING:
    from pandas import DataFrame

File = str | PathLike[str]
Changes = str | Sequence[str] | Mapping[str, Value | File]
Player = File | type | tuple[File | type, File]  # a bot, or a bot and its vocabulary
OnProgress = Callable[[Progress], object] | None

_HOUSE_RULES = Key("house-rules", "changes", "", "A dictionary shaped like the [house-rules] of a config.")
_NO_FOLDER = (
    "Without `out`, no folder is made. `progress` is called with the study's `share` and `seconds_left`. "
    "Setting the event `cancel` raises Cancelled."
)


class SetUp(TypedDict, total=False):
    """What decides how a game is played."""

    game: File | type
    seed: int
    learners: int
    set: Changes
    players: int
    deal_size: int | str
    bots: File | type | Sequence[Player]
    table: str
    vocabulary: str
    words: File
    ban: File | Sequence[File]
    deck: "File | DataFrame"
    encoding: str | Sequence[str] | Mapping[File, str]
    fold_accents: bool
    house_rules: Mapping[str, Any]
    config: File


class Resuming(TypedDict, total=False):
    """What may change when a run goes on."""

    games: int | str
    jobs: int
    scheduler: str
    no_report: bool
    transcripts: File
    overwrite: bool
    trust: bool
    title: str
    author: str
    seconds_per_turn: float


class Shared(SetUp, Resuming, total=False):
    """What every study takes."""

    out: File
    progress: OnProgress
    cancel: Flag


def keywords_of(study: Study) -> dict[str, Key]:
    keys = {key.keyword: key for key in study.keys.values() if key.name != "json"}
    keys[_HOUSE_RULES.keyword] = _HOUSE_RULES
    if argument := study.keys.get(study.argument):
        # The word `sweep` is taken by the function, so its argument goes by its kind.
        keys = {"grid" if argument.kind == "grid" else argument.keyword: keys.pop(argument.keyword), **keys}
    return keys


def study_function(study: Study) -> Callable[..., Run]:
    """`fairdeal.simulate`, `fairdeal.sweep` and the rest, each made from its study's declaration."""
    keys = keywords_of(study)
    names = [*keys, "progress", "cancel"]
    parameters = [Parameter(name, Parameter.KEYWORD_ONLY, default=None) for name in names]
    if study.argument in study.keys:
        parameters[0] = parameters[0].replace(kind=Parameter.POSITIONAL_OR_KEYWORD)
    signature = Signature(parameters, return_annotation=Run)

    def function(
        *arguments: Any, progress: OnProgress = None, cancel: Flag | None = None, **options: Any
    ) -> Run:
        _check_keywords(options, keys)
        given = signature.bind(*arguments, **options).arguments
        named = {keys[name].name: value for name, value in given.items()}
        experiment, logistics = read_request(None if study.name == MAIN_STUDY else study.name, named)
        return lifecycle.start(experiment, logistics, Monitor(progress, cancel))

    meanings = "\n".join(f"{name}: {key.meaning}" for name, key in keys.items())
    function.__doc__ = "\n\n".join(filter(None, [study.summary, study.about, meanings, _NO_FOLDER]))
    function.__name__ = function.__qualname__ = study.function
    function.__signature__ = signature  # type: ignore[attr-defined]
    return function


globals().update({study.function: study_function(study) for study in STUDIES.values()})


def replay(
    folder: File | None = None,
    *,
    number: int,
    arm: str | None = None,
    stage: str | None = None,
    rule: Changes | None = None,
    trust: bool = False,
    **options: Unpack[SetUp],
) -> Replay:
    """One game, from a run's folder or from the options that played it."""
    _check_keywords(options, [*SetUp.__annotations__, "games"])
    given = {**options, "rule": rule}
    return replaying.replay(number, Path(folder) if folder else None, arm, stage, given, trust)


def resume(
    folder: File, *, progress: OnProgress = None, cancel: Flag | None = None, **options: Unpack[Resuming]
) -> Run:
    """Finishes the run in a folder, or extends it to `games` in all."""
    _check_keywords(options, Resuming.__annotations__)
    return lifecycle.resume(Path(folder), options, Monitor(progress, cancel))


def load(folder: File) -> Run:
    """The results of a finished run. Nothing is played, and the folder is not changed."""
    return lifecycle.load(Path(folder))


def _check_keywords(options: Mapping[str, Any], allowed: Iterable[str]) -> None:
    for name in options:
        if name not in allowed:
            raise unknown("keyword", name, allowed)
