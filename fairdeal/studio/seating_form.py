"""The form that starts a game: who sits where, and under which rules."""

from typing import Any

from werkzeug.datastructures import MultiDict

from analyses.config.reading import read_experiment
from analyses.experiment import DEFAULT_BOT, Experiment
from analyses.study import MAIN_STUDY
from fairdeal.studio.fields import Field, Item
from fairdeal.studio.setup_form import SetUpForm
from fairdeal.studio.uploads import Shelf
from simulator.limits import MAX_PLAYERS
from simulator.options import Whole
from simulator.wordplay.words.vocabularies import VOCABULARIES

PERSON = "person"


class SeatingForm(SetUpForm):
    def __init__(self, shelf: Shelf, typed: MultiDict[str, str]) -> None:
        super().__init__(shelf, typed, ["set"], without=["players"])
        players = self.game.options["players"]
        most = players.values.high if isinstance(players.values, Whole) else MAX_PLAYERS
        items = [Item("", "Empty"), Item(PERSON, "A person"), *self.bot_items()]
        self.seats = [
            Field(f"seat.{seat + 1}", f"Seat {seat + 1}", "choice", default=usual, items=items)
            for seat, usual in enumerate(_seated(DEFAULT_BOT, int(players.default), most))
        ]
        # An answer hands on its bot and its number of players.
        bot, count = self.typed.get("bots", DEFAULT_BOT), self.typed.get("set.players", players.default, int)
        for field, name in zip(self.seats, _seated(bot, int(count), most), strict=True):
            self.typed.setdefault(field.name, name)

    @property
    def fields(self) -> list[Field]:
        return [*self.seats, *super().fields]

    @property
    def people(self) -> list[int]:
        """Their seats, from 0."""
        return [seat for seat, name in enumerate(self._names()) if name == PERSON]

    def options(self) -> dict[str, Any]:
        options, names = self.set_up(MAIN_STUDY), self._names()
        if PERSON not in names:
            self.mistakes.setdefault(self.seats[0].name, "Give at least one seat to a person.")
        # A stand-in holds each person's seat. The designer's own list takes the place of every vocabulary.
        largest = f"@{list(VOCABULARIES)[-1]}" if self.game.has("words") and "words" not in options else ""
        bots = [DEFAULT_BOT + largest if name == PERSON else name for name in names]
        return options | {"bots": bots, "players": len(names)}

    def check(self, options: dict[str, Any]) -> Experiment:
        experiment = read_experiment(MAIN_STUDY, options)
        experiment.match()
        return experiment

    def _names(self) -> list[str]:
        return [name for field in self.seats for name in self.read(field)]


def _seated(bot: str, players: int, seats: int) -> list[str]:
    return [PERSON, *(bot if seat < players else "" for seat in range(1, min(seats, MAX_PLAYERS)))]
