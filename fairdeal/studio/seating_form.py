"""The form that starts a game: who sits where, and under which rules."""

from werkzeug.datastructures import MultiDict

from analyses.config.reading import read_experiment
from analyses.experiment import DEFAULT_BOT, Experiment
from analyses.study import MAIN_STUDY
from fairdeal.studio.fields import Field, Item
from fairdeal.studio.setup_form import SetUpForm
from fairdeal.studio.uploads import Shelf
from simulator.errors import BadInput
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
        usual = [PERSON, *[DEFAULT_BOT] * (int(players.default) - 1), *[""] * most]
        self.seats = [
            Field(f"seat.{seat + 1}", f"Seat {seat + 1}", "choice", default=usual[seat], items=items)
            for seat in range(min(most, MAX_PLAYERS))
        ]

    def request(self) -> tuple[Experiment, list[int]] | None:
        """The set-up and the people's seats, from 0, or None if there are mistakes."""
        options = self.set_up(MAIN_STUDY)
        seated = [name for field in self.seats for name in self.read(field)]
        people = [seat for seat, name in enumerate(seated) if name == PERSON]
        if not people:
            self.mistakes.setdefault(self.seats[0].name, "Give at least one seat to a person.")
        if self.mistakes:
            return None
        # A stand-in holds each person's seat. The designer's own list takes the place of every vocabulary.
        largest = f"@{list(VOCABULARIES)[-1]}" if self.game.has("words") and "words" not in options else ""
        options["bots"] = [DEFAULT_BOT + largest if name == PERSON else name for name in seated]
        try:
            experiment = read_experiment(MAIN_STUDY, {**options, "players": len(seated)})
            experiment.match()
        except BadInput as error:
            self.blame_by_name(error, self.changed_names())
            return None
        return experiment, people
