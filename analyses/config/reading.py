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
from analyses.config.keys import KEYS, command_of
from analyses.config.layer import Layer, flags, read_config
from analyses.config.seats import read_seats, vocabulary_name
from analyses.experiment import Change, Experiment, word_list
from analyses.study import STUDIES
from simulator.errors import BadInput, unknown
from simulator.games import GAME_FOLDERS, find_game
from simulator.games.game import Game
from simulator.house_rules.rule import read_house_rule
from simulator.limits import MAX_PLAYERS
from simulator.options import PLAYERS
from simulator.sources import Source
from simulator.wordplay.words.wordlist import WordList
from strategies.tables import TABLE_NAMES

log = logging.getLogger("fairdeal")

_SHORT_FOR_SET = ("players", "deal-size", "deck")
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
        self.files = Files()
        self.flags = flags(options)
        self.config = config or Layer({})
        if "config" in self.flags.given:
            self.config = read_config(locate("config", self.flags.given["config"], Path()))
        with self.config.blamed():
            named = _choice("study", STUDIES, self.config.given.get("study", "compare"))
        self.study = study or named

    def report_unused(self) -> None:
        command = " ".join(command_of(self.study))
        for layer in (self.flags, self.config):
            for name in layer.given:
                if name not in KEYS or self.study in KEYS[name].studies:
                    continue
                users = " and ".join(f"`{' '.join(command_of(study))}`" for study in KEYS[name].studies)
                if not layer.path:
                    raise BadInput(f"--{name} does not apply to `{command}`, only to {users}. Leave it out.")
                log.warning(f"`{command}` does not use '{name}' in {layer.path}. It is for {users}.")

    def logistics(self) -> Logistics:
        fields = self._fields(
            jobs=lambda value: values.whole("jobs", value, 1, 1024),
            scheduler=partial(values.text, "scheduler"),
            no_report=partial(values.switch, "no-report"),
            json=partial(values.switch, "json"),
        )
        for name in ("out", "transcripts"):
            if layer := self._layer(name):
                with layer.blamed():
                    if layer.given[name] == "-":  # elsewhere it means standard output
                        raise BadInput(
                            f"{name} cannot be '-': standard output is for the answer. Give a path."
                        )
                    fields[name] = locate(name, layer.given[name], layer.base)
        return Logistics(**fields)

    def experiment(self) -> Experiment:
        game = self._fields(game=lambda value: find_game(values.text("game", value).lower()).name)
        experiment = Experiment(study=self.study, **({"game_name": game["game"]} if game else {}))
        experiment = self._with_house_rules(experiment)
        experiment = self._with_seats(self._with_settings(experiment))
        return replace(
            experiment,
            **self._plain_fields(),
            **self._word_files(),
            **self._questions(experiment),
            config_path=shown(self.config.path) if self.config.path else "",
            paths=self.files.paths,
        )

    def _layer(self, name: str) -> Layer | None:
        """Where an option's value comes from. A flag also displaces its rival in the config."""
        if self.study not in KEYS[name].studies:
            return None
        if name in self.flags.given:
            return self.flags
        return (
            self.config if name in self.config.given and _RIVALS.get(name) not in self.flags.given else None
        )

    def _fields(self, **parsers: Callable[[Any], Any]) -> dict[str, Any]:
        fields = {}
        for field, parse in parsers.items():
            name = field.replace("_", "-")
            if layer := self._layer(name):
                with layer.blamed():
                    fields[field] = parse(layer.given[name])
        return fields

    def _plain_fields(self) -> dict[str, Any]:
        def texts(name: str) -> Callable[[Any], tuple[str, ...]]:
            return lambda given: tuple(
                values.printable(values.text(name, item)) for item in values.items(given)
            )

        fields = self._fields(
            games=lambda value: values.whole("games", value, 1, values.MOST_GAMES),
            seed=lambda value: values.whole("seed", value, 0, values.LARGEST_SEED),
            trials=lambda value: values.whole("trials", value, 1, 100_000),
            table=partial(_choice, "table", TABLE_NAMES),
            vocabulary=vocabulary_name,
            precision=values.precision,
            target=texts("target"),
            vary=texts("vary"),
            title=lambda value: values.printable(values.text("title", value)),
            author=lambda value: values.printable(values.text("author", value)),
            seconds_per_turn=partial(values.positive, "seconds-per-turn", most=values.LONGEST_TURN),
        )
        fields["targets"] = fields.pop("target", ())
        return fields

    def _word_files(self) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        if layer := self._layer("words"):
            with layer.blamed():
                fields["words"] = self.files.read("word list", layer.given["words"], layer.base)
        if layer := self._layer("ban"):
            with layer.blamed():
                paths = values.items(layer.given["ban"])
                fields["ban"] = tuple(self.files.read("list of banned words", p, layer.base) for p in paths)
        return fields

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
        tables = self.config.given.get("house-rules", {})
        named: dict[str, Source] = {}

        def load_words(path: str) -> WordList:
            named[path] = self.files.read("word list", path, self.config.base)
            return word_list(named[path])

        with self.config.blamed():
            if not isinstance(tables, dict):
                raise BadInput("Give each house rule a table of its own, headed [house-rules.NAME].")
            for name, table in tables.items():
                _check_house_rule(experiment.game, name, table, load_words)
            experiment = replace(experiment, house_tables=tables, house_files=named)
            experiment.rules()  # refuses a rule that has taken an option's name
        return experiment

    def _with_settings(self, experiment: Experiment) -> Experiment:
        """Settings merge name by name, so a flag changes one and keeps the config's others."""
        settings: dict[str, Any] = {}
        for layer in (self.flags, self.config):
            settings = {**self._settings(experiment, layer, settings), **settings}
        return replace(experiment, deck=settings.pop("deck", None), settings=settings)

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
        if len(seats) == 1 or self.study == "tournament":
            return replace(experiment, seats=seats)
        if len(seats) > MAX_PLAYERS:
            raise BadInput(
                f"There are {len(seats)} bots, but a table seats at most {MAX_PLAYERS}. Name fewer."
            )
        stated = self._settings(experiment, self.flags, {}) if layer is self.flags else experiment.settings
        if (players := stated.get(PLAYERS.name, len(seats))) != len(seats):
            with layer.blamed():
                raise BadInput(
                    f"There are {len(seats)} bots for {players} players. Name one bot for all seats, "
                    "or one for each seat and leave players out."
                )
        return replace(experiment, seats=seats, settings={**experiment.settings, PLAYERS.name: len(seats)})


def _check_house_rule(game: Game, name: str, table: Any, load_words: Callable[[str], WordList]) -> None:
    try:
        read_house_rule(name, table, game.house, load_words)
    except BadInput as refusal:
        for other in map(find_game, GAME_FOLDERS):
            try:
                read_house_rule(name, table, other.house, load_words)
            except BadInput:
                continue
            raise BadInput(f"{refusal} As it stands, it is a rule for --game {other.name}.") from None
        raise


def _choice(what: str, choices: Any, value: Any) -> str:
    name = values.text(what, value)
    if name.lower() not in choices:
        raise unknown(what, name, choices)
    return name.lower()
