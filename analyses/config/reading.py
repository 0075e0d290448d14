"""Flags laid over a config file, checked and made into an Experiment."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from analyses.config import values
from analyses.config.changes import ChangeReader
from analyses.config.files import Files, locate, shown
from analyses.config.games import read_game, without_stale_styles
from analyses.config.layer import Layer, flags, read_config
from analyses.config.seats import read_seats, vocabulary_name
from analyses.experiment import Change, Experiment, is_file, word_list
from analyses.keys import CONSENTS, Key
from analyses.registry import KEYS, STUDIES
from analyses.study import MAIN_STUDY
from simulator.errors import BadInput
from simulator.games import DEFAULT_GAME, GAME_FOLDERS, find_game
from simulator.games.game import Game, Part
from simulator.house_rules.reading import read_house_rule
from simulator.limits import MAX_PLAYERS
from simulator.options import PLAYERS
from simulator.sources import Source
from simulator.wordplay.words.wordlist import WordList
from strategies.tables import TABLE_NAMES

log = logging.getLogger("fairdeal")

_SHORT_FOR_SET = ("players", "deal-size", "deck")
# Each of these is the field of the same name in an Experiment, and is read from its declaration alone.
_PLAIN = (
    "games",
    "seed",
    "learners",
    "words",
    "ban",
    "fold-accents",
    "no-styles",
    "title",
    "author",
    "seconds-per-turn",
)
# For the keys that their declaration is not enough to read.
_READERS: dict[str, Callable[[Any], Any]] = {
    "table": partial(values.choice, "table", TABLE_NAMES),
    "vocabulary": vocabulary_name,
    "precision": values.precision,
}
_FOR_A_PART: dict[str, Part] = {
    "vocabulary": "words",
    "words": "words",
    "ban": "words",
    "fold-accents": "words",
    "deck": "deck",
}
_RIVALS = {"bots": "table", "table": "bots", "words": "vocabulary", "vocabulary": "words"}


@dataclass(frozen=True)
class Logistics:
    """The options that change how a run is carried out, and never what it finds."""

    jobs: int | None = None
    scheduler: str | None = None
    out: Path | None = None
    no_report: bool = False
    json: bool = False
    transcripts: Path | None = None
    overwrite: bool = False
    paced: bool = False  # nothing says how long to play, so a slow own game is first given fewer games


def read_request(study: str | None, options: Mapping[str, Any]) -> tuple[Experiment, Logistics]:
    """What a study was asked to do. With no `study`, it is the one that the config names, or a comparison."""
    reader = _Reader(study, options)
    reader.report_unused()
    return reader.experiment(), reader.logistics()


def read_experiment(study: str | None, options: Mapping[str, Any]) -> Experiment:
    """For commands that only look at part of an experiment, and so have no use for the rest of a config."""
    return _Reader(study, options).experiment()


def read_saved(config: Mapping[str, Any], path: Path, options: Mapping[str, Any]) -> Experiment:
    """From a config that is already parsed, and whose file is at `path`."""
    return _Reader(None, options, Layer(config, path)).experiment()


def read_logistics(options: Mapping[str, Any]) -> Logistics:
    return _Reader(None, options).logistics()


class _Reader:
    def __init__(self, study: str | None, options: Mapping[str, Any], config: Layer | None = None) -> None:
        self.flags = flags(options)
        self.config = config or Layer({})
        if "config" in self.flags.given:
            self.config = read_config(locate("config", self.flags.given["config"], Path()))
        with self.config.blamed():
            named = values.choice("study", STUDIES, self.config.given.get("study", MAIN_STUDY))
        self.study = STUDIES[study or named]
        self.keys = self.study.keys
        self.files = Files(within=config.base if config else None)
        self.files.config, self.files.trust = self.config.path, self._given("trust").get("trust", False)
        if key := self.study.several_players:
            self.flags, self.config = (_with_player_counts(layer, key) for layer in (self.flags, self.config))

    def report_unused(self) -> None:
        command = " ".join(self.study.command)
        for layer in (self.flags, self.config):
            for name in layer.given:
                if name not in KEYS or name in self.keys:
                    continue
                users = " and ".join(
                    f"`{' '.join(one.command)}`" for one in STUDIES.values() if name in one.keys
                )
                if not layer.path:
                    raise BadInput(f"--{name} does not apply to `{command}`, only to {users}. Leave it out.")
                log.warning(f"`{command}` does not use '{name}' in {layer.path}. It is for {users}.")

    def logistics(self) -> Logistics:
        fields = self._fields("jobs", "scheduler", "no-report", "json", "out", "transcripts", "overwrite")
        return Logistics(**fields, paced=not any(map(self._layer, ("games", "precision", "scheduler"))))

    def experiment(self) -> Experiment:
        for layer in (self.config, self.flags):
            with layer.blamed():
                self.files.name_encodings(layer.given.get("encoding", []), layer.base)
        experiment = Experiment(
            study=self.study.name,
            game_name=self._game(),
            games=self.study.games,
            encoding=self.files.encoding,
        )
        experiment = self._with_house_rules(experiment)
        experiment = self._with_seats(without_stale_styles(self._with_settings(experiment)))
        config = None if "house-rules" in self.flags.given else self.config.path
        experiment = replace(
            experiment,
            asked=self._given(*(key.name for key in self.study.own_keys if key.kind != "grid")),
            **self._fields(*_PLAIN, "table", "vocabulary", "precision"),
            **self._questions(experiment),
            config_path=shown(config) if config else "",
            paths=self.files.paths,
        )
        self.files.report_unused_encodings()
        return experiment

    def _game(self) -> str:
        """Refuses the options that are for a part which it lacks."""
        if not (layer := self._layer("game")):
            return DEFAULT_GAME
        with layer.blamed():
            game = find_game(
                read_game(layer.given["game"], self.files, layer.base, bool(self._layer("deck")))
            )
        for name, part in _FOR_A_PART.items():
            if self._layer(name):
                game.need(part, f"--{name}")
        if self.config.given.get("house-rules") or self.flags.given.get("house-rules"):
            game.need("house-rules", "[house-rules]")
        return game.name

    def _layer(self, name: str) -> Layer | None:
        """Where an option's value comes from. A flag also displaces its rival in the config."""
        if name not in self.keys:
            return None
        if name in self.flags.given:
            return self.flags
        if name in CONSENTS:  # not even from a manifest
            return None
        return (
            self.config if name in self.config.given and _RIVALS.get(name) not in self.flags.given else None
        )

    def _given(self, *names: str) -> dict[str, Any]:
        """The values of those of these keys that were given."""
        found = {}
        for name in names:
            if layer := self._layer(name):
                key, given = self.keys[name], layer.given[name]
                read = partial(self._value, key, layer)
                with layer.blamed():
                    found[name] = tuple(map(read, values.items(given))) if key.repeatable else read(given)
        return found

    def _fields(self, *names: str) -> dict[str, Any]:
        """As `_given`, by keyword."""
        return {self.keys[name].keyword: value for name, value in self._given(*names).items()}

    def _value(self, key: Key, layer: Layer, given: Any) -> Any:
        if key.kind == "file":
            return self.files.read(key.noun or key.name, given, layer.base)
        if key.kind == "path":
            return _output_path(key.name, given, layer)
        return _READERS[key.name](given) if key.name in _READERS else values.plain(key, given)

    def _questions(self, experiment: Experiment) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        if layer := self._layer("rule"):
            with layer.blamed():
                fields["tweaks"] = self._changes(experiment, layer).changes("rule", layer.given["rule"])
        if layer := self._layer("sweep"):
            with layer.blamed():
                fields["grid"] = self._changes(experiment, layer).grid(layer.given["sweep"])
        return fields

    def _changes(self, experiment: Experiment, layer: Layer) -> ChangeReader:
        return ChangeReader(experiment, self.files, layer.base)

    def _with_house_rules(self, experiment: Experiment) -> Experiment:
        """From a config and then, in Python, from a dictionary."""
        named: dict[str, Source] = {}

        def load_words(base: Path, path: str) -> WordList:
            named[path] = self.files.read("word list", path, base)
            return word_list(named[path])

        for layer in (self.config, self.flags):
            with layer.blamed():
                sections = _house_sections(layer.given.get("house-rules", {}))
                for name, section in sections.items():
                    _check_house_rule(experiment.game, name, section, partial(load_words, layer.base))
                merged = {**experiment.house_sections, **sections}
                experiment = replace(experiment, house_sections=merged, house_files=named)
                experiment.rules()  # refuses a rule that has taken an option's name
        return experiment

    def _with_settings(self, experiment: Experiment) -> Experiment:
        """Settings merge name by name, so a flag changes one and keeps the config's others."""
        settings: dict[str, Any] = {}
        if (layer := self._layer("deck")) and layer is self.config:  # a flag may name one of its cells
            with layer.blamed():
                experiment = replace(
                    experiment, deck=self.files.read("deck", layer.given["deck"], layer.base)
                )
        for layer in (self.flags, self.config):
            settings = {**self._settings(experiment, layer, settings), **settings}
            sheets = {name: value for name, value in settings.items() if is_file(value)}
            experiment = replace(experiment, **sheets)
        return replace(experiment, settings={name: settings[name] for name in settings if name not in sheets})

    def _settings(self, experiment: Experiment, layer: Layer, won: Mapping[str, Any]) -> dict[str, Change]:
        short = {
            name: layer.given[name] for name in _SHORT_FOR_SET if name in layer.given and name not in won
        }
        with layer.blamed():
            return self._changes(experiment, layer).changes(
                "set", [short, *values.items(layer.given.get("set", []))]
            )

    def _with_seats(self, experiment: Experiment) -> Experiment:
        layer = self._layer("bots")
        if not layer:
            return experiment
        with layer.blamed():
            if self._layer("table"):
                raise BadInput("bots and table both say who plays. Keep one of them.")
            seats = read_seats(experiment.game_name, layer.given["bots"], self.files, layer.base)
        if len(seats) == 1 or self.study.entrants:
            return replace(experiment, seats=seats)
        if len(seats) > MAX_PLAYERS:
            raise BadInput(
                f"There are {len(seats)} bots, but a table seats at most {MAX_PLAYERS}. Name fewer."
            )
        stated = self._settings(experiment, self.flags, {}) if layer is self.flags else experiment.settings
        if (players := stated.get(PLAYERS.name, len(seats))) != len(seats):
            with layer.blamed():
                raise BadInput(
                    f"There are {len(seats)} bots for {players} player{'' if players == 1 else 's'}. "
                    "Name one bot for all seats, or one for each seat and leave players out."
                )
        if (before := experiment.settings.get(PLAYERS.name, len(seats))) != len(seats):
            log.warning(
                f"--bots names {len(seats)} players, and so overrides players = {before} "
                f"in {self.config.path}."
            )
        return replace(experiment, seats=seats, settings={**experiment.settings, PLAYERS.name: len(seats)})


def _output_path(name: str, given: Any, layer: Layer) -> Path:
    if given == "-":  # elsewhere it means standard output
        raise BadInput(f"{name} cannot be '-': standard output is for the answer. Give a path.")
    return locate(name, given, layer.base)


def _house_sections(given: Any) -> dict[str, Any]:
    if isinstance(given, Mapping) and list(given) == ["house-rules"]:  # a whole TOML file, parsed
        given = given["house-rules"]
    if not isinstance(given, Mapping):
        raise BadInput(
            "Give each house rule a section of its own, headed [house-rules.NAME], "
            'or in Python a dictionary: {NAME: {"when": {...}, "then": {...}}}.'
        )
    return _as_in_toml(given)


def _as_in_toml(value: Any) -> Any:
    """A copy that a config file can hold."""
    if isinstance(value, Mapping):
        return {str(name): _as_in_toml(each) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_as_in_toml, value))
    return str(value) if isinstance(value, Path) else value.item() if hasattr(value, "item") else value


def _with_player_counts(layer: Layer, key: str) -> Layer:
    """`--players 2,4` or `2..6` is several counts, and no one setting."""
    given = dict(layer.given)
    players = given.get(PLAYERS.name, "")
    typed = ",".join(map(str, players)) if isinstance(players, list | tuple | range) else str(players)
    if "," in typed or ".." in typed:
        del given[PLAYERS.name]
        given[key] = typed
    return replace(layer, given=given)


def _check_house_rule(game: Game, name: str, section: Any, load_words: Callable[[str], WordList]) -> None:
    try:
        read_house_rule(name, section, game.house, load_words)
    except BadInput as refusal:
        for other in map(find_game, GAME_FOLDERS):
            try:
                read_house_rule(name, section, other.house, load_words)
            except BadInput:
                continue
            raise BadInput(f"{refusal} As it stands, it is a rule for --game {other.name}.") from None
        raise
