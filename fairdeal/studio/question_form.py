"""The form of any study, from its declaration."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import chain, zip_longest
from typing import Any

from werkzeug.datastructures import FileStorage, MultiDict

from analyses.config.advice import unchanged
from analyses.config.reading import read_experiment, read_request
from analyses.experiment import DEFAULT_BOT, Experiment
from analyses.keys import SET_UP, Key
from analyses.study import MAIN_STUDY, Study
from fairdeal.studio.fields import WHOLE_FORM, Field, Item, file_items, key_field, title_of
from fairdeal.studio.rewording import LABELS, is_asked
from fairdeal.studio.setup_form import HEADINGS, SetUpForm
from fairdeal.studio.uploads import Shelf, read_upload
from simulator.errors import BadInput
from simulator.limits import MAX_PLAYERS
from simulator.options import Option, Switch, Value, show
from simulator.sheets.text import counted
from simulator.wordplay.words.vocabularies import VOCABULARIES
from strategies.tables import MIXED, TABLE_NAMES, TABLES


class QuestionForm(SetUpForm):
    def __init__(self, study: Study, shelf: Shelf, typed: MultiDict[str, str], sent: bool = True) -> None:
        """Until it is `sent`, what has yet to be filled in is no mistake."""
        columns = [column for column in HEADINGS if column in study.keys]
        # A grid can try a rule both ways, so it keeps that column only for a run that used it.
        if "sweep" in columns and not any(name.startswith("rule.") for name in typed):
            columns = [column for column in columns if column != "rule"]
        super().__init__(shelf, typed, columns)
        self.study, self.sent = study, sent
        if study.entrants and (handed_on := self.typed.pop("bots", "")):
            self.typed.setdefault("seat.1", handed_on)
        keys = [key for key in study.keys.values() if is_asked(key) and key.name not in (*SET_UP, *HEADINGS)]
        fields = [self._key_field(key) for key in keys]
        self.own = [field for field in fields if field.name in (*study.first, study.argument)]
        self.more = [field for field in fields if field not in self.own]
        self.uploads = {key.name for key in keys if key.kind == "file"}
        self.who = self._who()
        self.seats = list(self._seats())

    @property
    def fields(self) -> list[Field]:
        return [*self.own, *super().fields, self.who, *chain(*self.seats), *self.more]

    def example(self) -> dict[str, list[str]]:
        """Something worth asking, as fields. There is none once the designer has a question of their own."""
        given = self.given()
        if any(name.startswith(("rule.", "sweep.")) for name in given):
            return {}
        options = {name: option for name, option in self.game.options.items() if f"set.{name}" not in given}
        if "sweep" in self.columns:
            name, _, values = self.study.keys["sweep"].example.partition("=")
            return {f"sweep.{name}": [values]} if name in options else _something_to_sweep(options)
        tweaks: list[tuple[str, Value]] = [
            (o.name, not o.default) for o in options.values() if o.kind == "optional" and o.values == Switch()
        ]
        tweaks += [(option.name, option.readings[0]) for option in options.values() if option.readings]
        return {f"rule.{name}": [show(value)] for name, value in tweaks[:1] if self.study.name == MAIN_STUDY}

    def names(self) -> dict[str, dict[str, str]]:
        """Those that a target and what varies are typed in, each with what it means."""
        setup = read_experiment(None, {"game": self.shelf.game_id, "bots": "random"}).match().setup
        return {
            "metrics": {name: metric.label for name, metric in setup.metrics().items()},
            "rules": {row.name: row.fields["set"].meaning for row in self.rows if row.kind != "sheet"},
        }

    def take_uploads(self, files: MultiDict[str, FileStorage]) -> None:
        for place, field in enumerate(self.own):
            if field.name in self.uploads and any(upload := files.getlist(f"upload.{field.name}")):
                with self.blaming(field.name):
                    source = read_upload("transcripts", upload)
                    self.typed[field.name] = self.shelf.keep("transcripts", source).as_posix()
                    self.own[place] = self._key_field(self.study.keys[field.name])

    def options(self) -> dict[str, Any]:
        typed_names = re.findall(r"[\w-]+", " ".join(self.value(field) for field in self.own).lower())
        options = self.set_up(
            self.study.name, self.shelf.sections() if "house-rules" in typed_names else typed_names
        )
        for name in options.get("sweep", {}).keys() & options.get("set", {}).keys():
            tried, as_it_stands = options["sweep"][name], options["set"].pop(name)
            options["sweep"][name] = (
                [*tried, as_it_stands] if isinstance(tried, list) else f"{tried},{as_it_stands}"
            )
        if not self.mistakes:
            with self.blaming(WHOLE_FORM):
                options |= self._players(options)
        for field in self.own + self.more:
            if values := self.changes(field):
                options[field.name] = value = values if field.kind == "lines" else values[0]
                with self.blaming(field.name):
                    read_request(self.study.name, {"game": self.shelf.game_id, field.name: value})
        return options

    def check(self, options: dict[str, Any]) -> Experiment:
        experiment = read_request(self.study.name, options)[0]
        for name in unchanged(experiment):
            self.mistakes[f"rule.{name}"] = (
                "The game already stands like that. Try something else, or nothing."
            )
        if self.sent or not self.study.argument or self.study.argument in options:
            self.study.check(experiment)
        return experiment

    def _players(self, options: dict[str, Any]) -> dict[str, Any]:
        """A seat that is left alone keeps the player that it would have had."""
        who = self.changes(self.who)
        usual = {} if not who else {"table": who[0]} if who[0] in TABLE_NAMES else {"bots": who}
        if not self.any_given(chain(*self.seats)):
            return usual
        seated: list[str] = []
        if not self.study.entrants:
            experiment = read_experiment(self.study.name, options | usual)
            seated = who * experiment.players if "bots" in usual else [s.name for s in experiment.seated()]
        bots = []
        for (bot, *known), otherwise in zip_longest(self.seats, seated):
            named, words = self.read(bot), [name for field in known for name in self.read(field)]
            if seated and not otherwise and (named or words):
                self.mistakes[(bot if named else known[0]).name] = (
                    f"There are only {counted(len(seated), 'seat')}. Raise “Players”, or leave it alone."
                )
            elif named or otherwise:
                bots.append("@".join([*(named or [otherwise]), *words]))
            elif words:
                self.mistakes.setdefault(bot.name, "Choose the bot that knows these words.")
        return {"bots": bots}

    def _key_field(self, key: Key) -> Field:
        if key.kind != "file":
            return replace(key_field(key), label=LABELS.get(key.name, title_of(key.name)))
        items = [Item("", "Choose, or bring one below"), *file_items(self.shelf.files("transcripts"))]
        return replace(key_field(key), kind="choice", items=items)

    def _who(self) -> Field:
        if self.study.entrants:
            return Field("bots", "Entrants", "choice", items=[Item("", "All the built-in bots")])
        tables = {name: table.description for name, table in TABLES.items() if self.game.has("personas")}
        if self.game.has("features"):
            tables[MIXED] = "A different style of play in each seat."
        items = [Item(name, f"{name}: {meaning}", "Tables") for name, meaning in tables.items()]
        return Field("bots", "In every seat", "choice", "", DEFAULT_BOT, [*items, *self.bot_items()])

    def _seats(self) -> Iterator[list[Field]]:
        bots = [Item("", "–" if self.study.entrants else "As above"), *self.bot_items()]
        words = [
            Item("", "As above"),
            *(Item(name, name) for name in VOCABULARIES),
            *file_items(self.shelf.files("words"), "Your word lists"),
        ]
        for seat in range(1, MAX_PLAYERS + 1):
            label = f"{'Entrant' if self.study.entrants else 'Seat'} {seat}"
            fields = [Field(f"seat.{seat}", label, "choice", items=bots)]
            if self.game.has("words"):
                fields.append(Field(f"knows.{seat}", f"{label} knows", "choice", items=words))
            yield fields


def _something_to_sweep(options: Mapping[str, Option]) -> dict[str, list[str]]:
    """Values on either side of the first number that the game declares."""
    for name, option in options.items():
        if type(option.default) is int and name != "players" and not name.endswith("-limit"):
            values = []
            for value in dict.fromkeys((max(option.default // 2, 1), option.default, option.default * 2)):
                with suppress(BadInput):
                    values.append(show(option.parse(value)))
            return {f"sweep.{name}": [",".join(values)]}
    return {}
