"""The games played here. Those of one set-up share a folder, with its config and a file of transcripts."""

import hashlib
import json
import secrets
import tomllib
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from threading import RLock
from typing import Any

import tomli_w

from analyses.config.reading import read_experiment
from analyses.config.writing import CONFIG_FILE, config_files
from analyses.experiment import Experiment, name_changes
from analyses.keys import DECIDE_A_GAME
from analyses.study import MAIN_STUDY
from fairdeal.session import Choice, Sitting
from fairdeal.studio.uploads import Shelf
from simulator.errors import BadInput
from simulator.runs.files import write_atomically

TRANSCRIPTS = "games.jsonl"

_ABOUT = "about.json"
_DEALS = 1_000_000
_KEPT_SITTINGS = 16
_sittings: OrderedDict[Path, Sitting] = OrderedDict()
# Held while a sitting is used. A second click must see what the first one did.
playing = RLock()


@dataclass(frozen=True)
class Series:
    """The games of one set-up, with people in the same seats."""

    folder: Path

    @classmethod
    def of(cls, shelf: Shelf, experiment: Experiment, people: Sequence[int]) -> "Series":
        rules = {name: value for name, value in experiment.settings.items() if name != "players"}
        files = [source.name for source in (experiment.deck, experiment.words) if source]
        about = {
            "people": list(people),
            "seats": ["" if seat in people else each.bot.name for seat, each in enumerate(experiment.seats)],
            "rules": ", ".join([*name_changes(rules).split("+"), *files]).strip(", "),
        }
        contents = {**config_files(experiment), _ABOUT: json.dumps(about).encode()}
        # Only the set-up: a study that is given this config keeps its own number of games.
        config = tomllib.loads(contents[CONFIG_FILE].decode())
        kept = {key: value for key, value in config.items() if key in (*DECIDE_A_GAME, "house-rules")}
        contents[CONFIG_FILE] = tomli_w.dumps(kept).encode()
        folder = folder_of(shelf) / hashlib.sha256(repr(contents).encode()).hexdigest()[:10]
        for name, data in contents.items():
            write_atomically(folder / name, data)
        return cls(folder)

    @cached_property
    def about(self) -> dict[str, Any]:
        return json.loads((self.folder / _ABOUT).read_bytes())

    @property
    def config(self) -> Path:
        return self.folder / CONFIG_FILE

    def games(self) -> dict[int, dict[str, Any]]:
        """By number, the latest first."""
        paths = sorted(self.folder.glob("game-*.json"), key=lambda path: -path.stat().st_mtime)
        saved = (json.loads(path.read_bytes()) | {"time": path.stat().st_mtime} for path in paths)
        return {game["transcript"]["number"]: game for game in saved}

    def deal(self) -> Sitting:
        taken = self.games()
        while (number := secrets.randbelow(_DEALS)) in taken:
            pass
        sitting = self._replayed(number, [])
        self.save(sitting)
        return sitting

    def sitting(self, number: int) -> Sitting:
        path = self.path_of(number).absolute()
        if path not in _sittings:
            saved = json.loads(path.read_bytes())
            with suppress(LookupError, ValueError):
                sitting = self._replayed(number, [Choice(**choice) for choice in saved["choices"]])
                if json.loads(json.dumps(sitting.play.transcript())) == saved["transcript"]:
                    _remember(path, sitting)
        if path not in _sittings:
            raise BadInput(
                f"This game no longer plays as it was saved: the rules or the bots have changed since. "
                f"Its transcript is in {self.path_of(number)}."
            )
        return _sittings[path]

    def save(self, sitting: Sitting) -> None:
        saved = {
            "choices": list(map(asdict, sitting.choices)),
            "ending": sitting.ending if sitting.play.over else "",
            "transcript": sitting.play.transcript(),
        }
        write_atomically(self.path_of(sitting.number), json.dumps(saved).encode())
        _remember(self.path_of(sitting.number).absolute(), sitting)
        if sitting.play.over:
            self._write_transcripts()

    def delete(self, number: int) -> None:
        self.path_of(number).unlink()
        _sittings.pop(self.path_of(number).absolute(), None)
        self._write_transcripts()

    def path_of(self, number: int) -> Path:
        return self.folder / f"game-{number}.json"

    def _replayed(self, number: int, choices: Sequence[Choice]) -> Sitting:
        match = read_experiment(MAIN_STUDY, {"config": self.config}).match()
        return Sitting(match, number, self.about["people"], choices)

    def _write_transcripts(self) -> None:
        people = {"people": [seat + 1 for seat in self.about["people"]]}
        finished = [game["transcript"] | people for game in reversed(self.games().values()) if game["ending"]]
        write_atomically(
            self.folder / TRANSCRIPTS, "".join(f"{json.dumps(game)}\n" for game in finished).encode()
        )


def folder_of(shelf: Shelf) -> Path:
    return shelf.folder / "played"


def all_series(shelf: Shelf) -> Iterator[Series]:
    found = (path.parent for path in folder_of(shelf).glob(f"*/{_ABOUT}"))
    return map(Series, sorted(found, key=lambda folder: -folder.stat().st_mtime))


def _remember(path: Path, sitting: Sitting) -> None:
    _sittings[path] = sitting
    _sittings.move_to_end(path)
    if len(_sittings) > _KEPT_SITTINGS:
        _sittings.popitem(last=False)
