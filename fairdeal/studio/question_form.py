"""The form of any study, from its declaration."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from werkzeug.datastructures import FileStorage, MultiDict

from analyses.config.reading import read_experiment, read_request
from analyses.experiment import DEFAULT_BOT
from analyses.keys import SET_UP, Key
from analyses.study import MAIN_STUDY, Study
from fairdeal.studio.fields import Field, Item, file_items, key_field
from fairdeal.studio.setup_form import HEADINGS, SetUpForm
from fairdeal.studio.uploads import Shelf, read_upload
from simulator.errors import BadInput
from simulator.limits import MAX_PLAYERS
from simulator.options import Switch, Value, show
from simulator.wordplay.words.vocabularies import VOCABULARIES
from strategies.tables import MIXED, TABLE_NAMES, TABLES

# The studio chooses the folder, always makes the report, and sends nothing off the machine.
_NOT_ASKED = ("out", "json", "no-report", "transcripts", "scheduler", "overwrite", "trust")


class QuestionForm(SetUpForm):
    def __init__(self, study: Study, shelf: Shelf, typed: MultiDict[str, str]) -> None:
        columns = [column for column in HEADINGS if column in study.keys]
        # A grid can try a rule both ways, so it keeps that column only for a run that used it.
        if "sweep" in columns and not any(name.startswith("rule.") for name in typed):
            columns = [column for column in columns if column != "rule"]
        super().__init__(shelf, typed, columns)
        self.study = study
        keys = [
            key
            for key in study.keys.values()
            if key.name not in (*SET_UP, *HEADINGS, *_NOT_ASKED) and key.kind != "path"
        ]
        fields = [self._key_field(key) for key in keys]
        self.own = [field for field in fields if field.name in (*study.first, study.argument)]
        self.more = [field for field in fields if field not in self.own]
        self.uploads = {key.name for key in keys if key.kind == "file"}
        self.who = self._who()
        self.seats = list(self._seats())

    def suggest(self) -> None:
        """Fills in something worth asking, so that the form can be sent as it opens."""
        options = self.game.options
        if "sweep" in self.columns:
            name, _, values = self.study.keys["sweep"].example.partition("=")
            name, values = (name, values) if name in options else self._something_to_sweep()
            self.typed.setlist(f"sweep.{name}", values.split(",") if self._is_listed(name) else [values])
        elif self.study.name == MAIN_STUDY:
            tweaks: list[tuple[str, Value]] = [
                (o.name, not o.default)
                for o in options.values()
                if o.kind == "optional" and o.values == Switch()
            ]
            tweaks += [(option.name, option.readings[0]) for option in options.values() if option.readings]
            for name, value in tweaks[:1]:
                self.typed[f"rule.{name}"] = show(value)

    def names(self) -> dict[str, dict[str, str]]:
        """Those that a target and what varies are typed in, each with what it means."""
        setup = read_experiment(None, {"game": self.shelf.game_id, "bots": "random"}).match().setup
        return {
            "metrics": {name: metric.label for name, metric in setup.metrics().items()},
            "rules": {row.name: row.fields["set"].meaning for row in self.rows},
        }

    def take_uploads(self, files: MultiDict[str, FileStorage]) -> None:
        for place, field in enumerate(self.own):
            if field.name in self.uploads and any(upload := files.getlist(f"upload.{field.name}")):
                with self.blaming(field.name):
                    source = read_upload("transcripts", upload)
                    self.typed[field.name] = self.shelf.keep("transcripts", source).as_posix()
                    self.own[place] = self._key_field(self.study.keys[field.name])

    def request(self) -> dict[str, Any] | None:
        """The options for `read_request`, or None if there are mistakes."""
        options = self.set_up(self.study.name) | self._players()
        fields = self.own + self.more
        for field in fields:
            if values := self.changes(field):
                options[field.name] = value = values if field.kind == "lines" else values[0]
                with self.blaming(field.name):
                    read_request(self.study.name, {"game": self.shelf.game_id, field.name: value})
        if self.mistakes:
            return None
        try:
            self.study.check(read_request(self.study.name, options)[0])
        except BadInput as error:
            asked = [field.name for field in fields if field.name in options or field in self.own]
            self.blame_by_name(error, [*self.changed_names(), *asked, self.who.name])
            return None
        return options

    def _players(self) -> dict[str, Any]:
        seats = []
        for bot, *known in self.seats:
            words = [name for field in known for name in self.read(field)]
            if names := self.read(bot):
                seats.append("@".join([*names, *words]))
            elif words:
                self.mistakes.setdefault(bot.name, "Choose the bot that knows these words.")
        who = self.changes(self.who)
        if seats or not who:
            return {"bots": seats} if seats else {}
        return {"table": who[0]} if who[0] in TABLE_NAMES else {"bots": who}

    def _key_field(self, key: Key) -> Field:
        if key.kind != "file":
            return key_field(key)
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
        bots = [Item("", "–"), *self.bot_items()]
        words = [
            Item("", "As above"),
            *(Item(name, name) for name in VOCABULARIES),
            *file_items(self.shelf.files("words"), "Your word lists"),
        ]
        for seat in range(1, MAX_PLAYERS + 1):
            label = f"{'Entrant' if self.study.entrants else 'Seat'} {seat}"
            known = Field(f"knows.{seat}", f"{label} knows", "choice", items=words)
            yield [Field(f"seat.{seat}", label, "choice", items=bots), *[known] * self.game.has("words")]

    def _is_listed(self, name: str) -> bool:
        return any(row.name == name and row.fields["sweep"].items for row in self.rows)

    def _something_to_sweep(self) -> tuple[str, str]:
        """Values on either side of the first number that the game declares, or else another player."""
        for name, option in self.game.options.items():
            if type(option.default) is int and name != "players" and not name.endswith("-limit"):
                values = []
                for value in dict.fromkeys((max(option.default // 2, 1), option.default, option.default * 2)):
                    with suppress(BadInput):
                        values.append(show(option.parse(value)))
                return name, ",".join(values)
        players = int(self.game.options["players"].default)
        return "players", f"{players},{players + 1}"
