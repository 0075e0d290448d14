"""An Experiment written out again: as a config file with copies of its files, or as a command."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, Protocol

import tomli_w

from analyses.config.files import free_name, shown
from analyses.experiment import Change, Experiment, Seat
from analyses.registry import KEYS, STUDIES
from simulator.cards import Deck
from simulator.games.own.name import OwnName
from simulator.options import show
from simulator.roles import ROLES
from simulator.shell import quote
from simulator.sources import Source

CONFIG_FILE = "config.toml"
_INPUTS = "inputs"


class PlaceFile(Protocol):
    def __call__(self, source: Source, within: str = "") -> str:
        """The path to write for a file. Another version of the game has its copies `within` a folder."""


def config_files(experiment: Experiment, name: str = CONFIG_FILE, folder: str = _INPUTS) -> dict[str, bytes]:
    """A config that runs the experiment from anywhere, and the files that it names, by relative path."""
    names: dict[Source, str] = {}
    versions: dict[str, bytes] = {}
    beside: dict[str, bytes] = {}  # what Python files import

    def place(source: Source, within: str = "") -> str:
        if within:
            versions.update({within + file.name: file.data for file in (source, *source.neighbours)})
            return f"{folder}/{within}{source.name}"
        if source not in names:
            own = free_name(source.name, {taken.lower() for taken in (*names.values(), *beside)})
            taken = {path.lower(): file.data for file, path in names.items()}
            taken |= {path.lower(): data for path, data in beside.items()}
            # Two files may each import another helper.py.
            clash = any(taken.get(file.name.lower(), file.data) != file.data for file in source.neighbours)
            apart = f"{len(names) + 1}/" if clash else ""
            names[source] = apart + own
            beside.update({apart + file.name: file.data for file in source.neighbours})
        return f"{folder}/{names[source]}"

    config = {"study": experiment.study, **options_given(experiment, place)}
    copies = {place(source): source.data for source in names}
    copies |= {f"{folder}/{path}": data for path, data in (beside | versions).items()}
    affixes = {f"{place(source)[:-4]}.aff": source.affixes for source in names if source.affixes}
    return {name: tomli_w.dumps(config).encode(), **copies, **affixes}


def options_given(experiment: Experiment, place_file: PlaceFile) -> dict[str, Any]:
    """The experiment under its options' names, as a config file holds it."""
    encodings: dict[str, str] = {}

    def place(source: Source, within: str = "") -> str:
        path = place_file(source.whole, within)
        if source.encoding not in ("", experiment.encoding):
            encodings[path] = source.encoding
        return f"{path}:{source.sheet}" if source.sheet else path

    def plain(value: Change) -> Any:
        assert not isinstance(value, Deck), "a deck must be a file before it can be named"
        if isinstance(value, OwnName):
            beside = value.file == getattr(experiment.game_name, "file", None)
            return _game(value, place, "" if beside else f"version-{value.file.name.replace('.', '-')}/")
        return place(value) if isinstance(value, Source) else value

    options = {
        "game": _game(experiment.game_name, place),
        "games": experiment.games,
        "seed": experiment.seed,
        "learners": experiment.learners or None,
        "bots": [_seat(seat, place) for seat in experiment.seats],
        "table": experiment.table,
        "vocabulary": experiment.vocabulary,
        "words": experiment.words and place(experiment.words),
        "ban": [place(source) for source in experiment.ban],
        "deck": experiment.deck and place(experiment.deck),
        "fold-accents": experiment.fold_accents or None,
        "precision": experiment.precision and "{}={}".format(*experiment.precision),
        "no-styles": experiment.no_styles if "no-styles" in STUDIES[experiment.study].keys else None,
        **{
            name: list(map(plain, value)) if isinstance(value, tuple) else plain(value)
            for name, value in experiment.asked.items()
        },
        "title": experiment.title,
        "author": experiment.author,
        "seconds-per-turn": experiment.seconds_per_turn,
        "set": {**experiment.settings, **({ROLES: place(experiment.roles)} if experiment.roles else {})},
        "rule": {name: plain(value) for name, value in experiment.tweaks.items()},
        "sweep": {name: list(map(plain, listed)) for name, listed in experiment.grid.items()},
        "house-rules": _house_sections(experiment, place),
    }
    by_file = [f"{path}={encoding}" for path, encoding in encodings.items()]
    options["encoding"] = [*filter(None, [experiment.encoding]), *by_file] if by_file else experiment.encoding
    return {name: value for name, value in options.items() if value not in (None, "", [], {})}


def with_copies_in(folder: Path, experiment: Experiment) -> Experiment:
    """What Python handed over has no file of its own, so commands name the copy in the run's folder."""
    paths = dict(experiment.paths)

    def place(source: Source, within: str = "") -> str:
        return paths.setdefault(source.name, shown(folder / _INPUTS / within / source.name))

    options_given(experiment, place)
    config = shown(folder / CONFIG_FILE) if experiment.house_sections else ""
    return replace(experiment, paths=paths, config_path=experiment.config_path or config)


def command_line(experiment: Experiment) -> str:
    return quote([*STUDIES[experiment.study].command, *flags_of(experiment)])


def flags_of(experiment: Experiment, only: Iterable[str] = KEYS) -> list[str]:
    options = options_given(
        experiment, lambda source, within="": experiment.paths.get(source.name, source.name)
    )
    if experiment.seconds_per_turn == Experiment.seconds_per_turn:
        del options["seconds-per-turn"]
    if experiment.house_sections:
        options["config"] = experiment.config_path or CONFIG_FILE
    study, words = STUDIES[experiment.study], []
    for name in sorted(
        options.keys() & only, key=lambda name: (name != study.argument, list(KEYS).index(name))
    ):
        flag = [] if name == study.argument else [f"--{name}"]
        if study.keys[name].kind == "switch":
            words += flag if options[name] else []
        else:
            words += [word for item in _typed(name, options[name]) for word in (*flag, item)]
    return words


def _typed(name: str, value: Any) -> list[str]:
    if name == "sweep":
        return [f"{rule}={_values(listed)}" for rule, listed in value.items()]
    if name == "bots":
        return [",".join(value)]
    if isinstance(value, dict):
        return [rule if setting is True else f"{rule}={show(setting)}" for rule, setting in value.items()]
    return [show(item) for item in (value if isinstance(value, list) else [value])]


def _values(listed: list[Any]) -> str:
    if (
        len(listed) > 3
        and type(listed[0]) is int
        and listed == list(range(listed[0], listed[0] + len(listed)))
    ):
        return f"{listed[0]}..{listed[-1]}"
    return ",".join(map(show, listed))


def _game(name: str, place: PlaceFile, within: str = "") -> str:
    if not isinstance(name, OwnName):
        return name
    for beside in filter(None, (name.deck, name.roles, name.styles)):
        place(beside, within)  # so that a copy is kept beside the game's
    return place(name.file, within) + (f":{name.target}" if name.target else "")


def _seat(seat: Seat, place: PlaceFile) -> str:
    bot, known = seat.bot, seat.vocabulary
    name = bot.name
    if file := bot.own_file:
        name = f"{place(file)}:{bot.target}" if bot.method == "python" else place(file)
    return f"{name}@{place(known) if isinstance(known, Source) else known}" if known else name


def _house_sections(experiment: Experiment, place: PlaceFile) -> dict[str, Any]:
    takes_file = {
        condition.name for condition in experiment.game.house.conditions if condition.takes == "words"
    }

    def moved(when: dict[str, Any]) -> dict[str, Any]:
        return {
            name: place(experiment.house_files[value]) if name in takes_file else value
            for name, value in when.items()
        }

    return {
        name: {"when": moved(section.get("when", {})), "then": section["then"]}
        for name, section in experiment.house_sections.items()
    }
