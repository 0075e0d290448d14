"""From a point of the search to the game that it stands for, and to a config that plays that game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from analyses.deck.letters import relettered
from analyses.experiment import BASELINE, Change, Changes, Experiment, name_changes
from analyses.studies.tune.knobs import DEAL, Knob, read_knobs
from analyses.studies.tune.space import Point, Space
from analyses.studies.tune.targets import Goal, player_kinds
from analyses.study import MAIN_STUDY
from simulator.errors import BadInput
from simulator.options import PLAYERS, Value
from simulator.sources import Source
from simulator.wordplay.cards.export import deck_bytes
from strategies.match import Match

CONFIG_NAME, FILES_FOLDER, DECK_NAME = "tuned.toml", "tuned", "tuned-deck.csv"


@dataclass(frozen=True)
class Candidate:
    rules: dict[str, Value]  # those that change; a handicap is a deal-size
    letters: dict[str, int]  # copies gained or lost
    size: float
    deck: Source | None  # if the letters change: the very file that is played, and that is handed over
    matches: dict[int, Match]  # by a table's `players`

    @property
    def match(self) -> Match:
        return self.matches[0]

    @property
    def name(self) -> str:
        letters = ",".join(f"{letter}{change:+}" for letter, change in self.letters.items())
        return name_changes({**self.rules, **({"letters": letters} if letters else {})}) or BASELINE

    def experiment(self, tuning: Experiment) -> Experiment:
        """The plain run that plays this candidate."""
        settings, deck = {**tuning.settings, **self.rules}, self.deck or tuning.deck
        return replace(tuning, study=MAIN_STUDY, settings=settings, deck=deck, asked={}, title="")


class CandidateBuilder:
    """Builds the candidates of one experiment, each once."""

    def __init__(self, experiment: Experiment, vary: Sequence[str], targets: Sequence[Goal]) -> None:
        self._experiment, self._baseline = experiment, experiment.match()
        self._needed: dict[int, set[str]] = {}
        for target in targets:
            self._needed.setdefault(target.table.players, set()).add(target.metric.name)
        self._warnings = {players: len(self._match({}, players).setup.warnings) for players in self._needed}
        self._built: dict[Point, Candidate | None] = {}
        self._problem = "Every value is the one that the game has already."
        knobs = list(self._awake(read_knobs(experiment, self._baseline, vary)))
        if len(self._needed) > 1 and any(knob.kind == "hand" or knob.name == PLAYERS.name for knob in knobs):
            raise BadInput(
                "A handicap, or another number of players, cannot serve several player counts. "
                "Give --players one number, or add --vary rules."
            )
        self.space = Space(knobs, self._needs(knobs), self._alike(knobs))

    def check(self) -> None:
        space = self.space
        points = (space.moved(space.start, move) for move in space.moves(space.start))
        if not any(point != space.start and self.build(point) for point in points):
            raise BadInput(f"--vary leaves nothing to try. {self._problem}")

    def build(self, point: Point) -> Candidate | None:
        """None if it cannot be played, or cannot be measured against the targets."""
        if point not in self._built:
            try:
                self._built[point] = self._candidate(point)
            except BadInput as error:
                self._built[point], self._problem = None, str(error)
        return self._built[point]

    def _candidate(self, point: Point) -> Candidate:
        chosen = list(zip(self.space.knobs, point, strict=True))
        changed = [(knob, place) for knob, place in chosen if place != knob.start]
        rules = {knob.name: knob.values[place] for knob, place in changed if knob.kind == "rule"}
        letters = {knob.name: int(knob.offsets[place]) for knob, place in changed if knob.kind == "letter"}
        if hands := {int(knob.name): knob.values[place] for knob, place in changed if knob.kind == "hand"}:
            sizes = [hands.get(seat, size) for seat, size in enumerate(self._baseline.setup.hand_sizes, 1)]
            rules[DEAL] = "/".join(map(str, sizes)) if len(set(sizes)) > 1 else sizes[0]
        changes: dict[str, Change] = dict(rules)
        deck = None
        if letters:
            deck = Source(DECK_NAME, deck_bytes(relettered(self._experiment.read_deck(), letters)))
            changes["deck"] = deck
        matches = {players: self._match(changes, players) for players in self._needed}
        for players, match in matches.items():
            if len(match.setup.warnings) > self._warnings[players]:
                raise BadInput(match.setup.warnings[0])
            if lacking := self._needed[players] - match.setup.metrics().keys():
                raise BadInput(f"The other values have no {min(lacking)} to measure.")
        return Candidate(rules, letters, self.space.size(point), deck, matches)

    def _match(self, changes: Changes, players: int) -> Match:
        return self._experiment.match({**changes, PLAYERS.name: players} if players else changes)

    def _switches(self, knob: Knob) -> tuple[str, ...]:
        option = self._experiment.option(knob.name) if knob.kind == "rule" else None
        return option.needs if option else ()

    def _awake(self, knobs: Sequence[Knob]) -> Iterator[Knob]:
        """Without those that need a switch which is off, and stays off."""
        varied, rules = {knob.name for knob in knobs}, self._baseline.setup.rules
        for knob in knobs:
            switches = self._switches(knob)
            if not switches or any(rules[name] or name in varied for name in switches):
                yield knob
            else:
                self._problem = (
                    f"{knob.name} cannot matter while {switches[0]} is off. Add --set {switches[0]}."
                )

    def _needs(self, knobs: Sequence[Knob]) -> dict[int, list[int]]:
        places = {knob.name: at for at, knob in enumerate(knobs) if knob.kind == "rule"}
        fixed_on = {name for name, on in self._baseline.setup.rules.items() if on and name not in places}
        return {
            at: [places[name] for name in switches if name in places]
            for at, knob in enumerate(knobs)
            if (switches := self._switches(knob)) and not fixed_on.intersection(switches)
        }

    def _alike(self, knobs: Sequence[Knob]) -> list[list[int]]:
        kinds, groups = player_kinds(self._baseline), dict[object, list[int]]()
        for at, knob in enumerate(knobs):
            if knob.kind == "hand":
                groups.setdefault((kinds[int(knob.name) - 1], knob.values), []).append(at)
        return [group for group in groups.values() if len(group) > 1]
