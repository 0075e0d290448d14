"""The games played here. Those of one set-up share a folder, with its config and a file of transcripts."""

import hashlib
import json
import secrets
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from threading import RLock, Thread
from typing import Any

import tomli_w
from cachetools import LRUCache

from analyses.config.reading import read_experiment
from analyses.config.writing import CONFIG_FILE, config_files
from analyses.experiment import Experiment
from analyses.keys import DECIDE_A_GAME
from analyses.study import MAIN_STUDY
from fairdeal.session import ChosenMove, Recording, Sitting
from fairdeal.studio.labels import options_label
from fairdeal.studio.uploads import Shelf
from simulator.errors import BadInput, FairdealError
from simulator.games.transcript_replay import Impossible
from simulator.runs.files import write_atomically
from simulator.runs.runner import Runner
from simulator.sources import Source
from simulator.toml_files import parse_toml
from strategies.match import Match

TRANSCRIPTS = "games.jsonl"

_ABOUT = "about.json"
_DEALS = 1_000_000
_PATIENCE = 5  # seconds that a request waits for bots to learn
_lessons: dict[Path, Thread] = {}
_MISFITS = (
    LookupError,
    TypeError,
    ValueError,
    Impossible,
    BadInput,
)  # of a saved game that these rules would not play
_sittings: LRUCache[Path, Sitting | Recording] = LRUCache(16)
# Held while a sitting is used. A second click must see what the first one did.
playing = RLock()


@dataclass(frozen=True)
class Series:
    """The games of one set-up, with people in the same seats."""

    folder: Path

    @classmethod
    def of(cls, shelf: Shelf, experiment: Experiment, people: Sequence[int]) -> "Series":
        about = {
            "people": list(people),
            "seats": ["" if seat in people else each.bot.name for seat, each in enumerate(experiment.seats)],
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
        """Empty if its file is damaged."""
        return _read(self.folder / _ABOUT, people=list, seats=list)

    @property
    def config(self) -> Path:
        return self.folder / CONFIG_FILE

    @property
    def label(self) -> str:
        with suppress(OSError, BadInput):
            options = parse_toml(self.config.read_bytes())
            options.get("set", {}).pop("players", None)
            return ", ".join(options_label({**options, "bots": None}))
        return ""

    @property
    def inputs(self) -> dict[str, str]:
        return {path.name: Source.read(path).digest for path in self.folder.glob("inputs/*.*")}

    @cached_property
    def match(self) -> Match:
        if not self.about:
            raise BadInput(
                f"{self.folder / _ABOUT} is damaged. Deal again with the same seats and rules to mend it."
            )
        experiment = read_experiment(MAIN_STUDY, {"config": self.config})
        if experiment.game.has("words"):
            return experiment.match()
        # A bot that only holds a person's seat need not learn.
        seats = enumerate(experiment.seated())
        return experiment.match(bots=["random" if at in self.about["people"] else seat for at, seat in seats])

    def games(self) -> dict[int, dict[str, Any]]:
        """By number, the latest first. One whose file is damaged has only its time."""
        numbers = (path.stem.removeprefix("game-") for path in self.folder.glob("game-*.json"))
        times = {int(each): self.path_of(int(each)).stat().st_mtime for each in numbers if each.isdecimal()}
        return {n: self._saved(n) | {"time": times[n]} for n in sorted(times, key=lambda n: -times[n])}

    def is_ready(self, number: int | None = None) -> bool:
        """Bots compile here, where other tables need not wait for them. They learn in the background."""
        if number is not None and (self.path_of(number).absolute() in _sittings or self._only_shown(number)):
            return True
        if self.match.learns:
            fresh = Thread(target=_learn, args=[self.match], daemon=True)
            if (lesson := _lessons.setdefault(self.folder.absolute(), fresh)) is fresh:
                lesson.start()
            lesson.join(_PATIENCE)
            if lesson.is_alive():
                return False
        with suppress(BadInput):  # a game that is now refused can still be shown
            self.match.warm_up()
        return True

    def _only_shown(self, number: int) -> bool:
        """Nobody should wait for bots to learn a game that is over."""
        return self.match.learns and bool(self._saved(number).get("ending"))

    def deal(self) -> Sitting:
        taken = self.games()
        while (number := secrets.randbelow(_DEALS)) in taken:
            pass
        sitting = Sitting(self.match, number, self.about["people"])
        self.save(sitting)
        return sitting

    def sitting(self, number: int) -> Sitting | Recording:
        """A recording, if the game can be shown and cannot go on."""
        path = self.path_of(number).absolute()
        if path not in _sittings:
            _sittings[path] = self._reopened(number)
        return _sittings[path]

    def save(self, sitting: Sitting) -> None:
        was_over = self._saved(sitting.number).get("ending")
        saved = {
            "choices": list(map(asdict, sitting.choices)),
            "ending": sitting.ending if sitting.play.over else "",
            "transcript": _transcript(sitting),
            "start": sitting.start,
        }
        write_atomically(self.path_of(sitting.number), json.dumps(saved).encode())
        _sittings[self.path_of(sitting.number).absolute()] = sitting
        if was_over or sitting.play.over:
            self._write_transcripts()

    def delete(self, number: int) -> None:
        self.path_of(number).unlink()
        _sittings.pop(self.path_of(number).absolute(), None)
        self._write_transcripts()

    def path_of(self, number: int) -> Path:
        return self.folder / f"game-{number}.json"

    def _saved(self, number: int) -> dict[str, Any]:
        return _read(self.path_of(number), choices=list, ending=str, transcript=dict)

    def _reopened(self, number: int) -> Sitting | Recording:
        """From its choices or, where another version's bots played it, from its transcript."""
        if not (saved := self._saved(number)):
            raise BadInput(
                f"{self.path_of(number)} is damaged, so this game cannot be opened. Delete it under Play."
            )
        match, people, transcript = self.match, self.about["people"], saved["transcript"]
        if not self._only_shown(number):
            with suppress(*_MISFITS):
                choices = [ChosenMove(**each) for each in saved["choices"]]
                sitting = Sitting(match, number, people, choices, saved.get("start"))
                if _transcript(sitting) == transcript:
                    return sitting
            begun = any(played.get("moves") for played in transcript.get("rounds", [transcript]))
            with suppress(*_MISFITS):
                return Sitting(match, number, people, start=transcript if begun else None)
        with suppress(*_MISFITS):
            return Recording(match, transcript)
        raise BadInput(
            f"This game no longer plays as it was saved: the rules have changed since. "
            f"Its transcript is in {self.path_of(number)}."
        )

    def _write_transcripts(self) -> None:
        """A game whose own file is damaged keeps the line that it had."""
        path, people = (
            self.folder / TRANSCRIPTS,
            {"people": [seat + 1 for seat in self.about.get("people", ())]},
        )
        earlier = path.read_text("utf-8", "replace").splitlines() if path.exists() else []
        lines = []
        for number, game in reversed(self.games().items()):
            if "ending" not in game:
                lines += [line for line in earlier if line.startswith(f'{{"number": {number},')]
            elif game["ending"]:
                lines.append(json.dumps(game["transcript"] | people))
        write_atomically(path, "".join(f"{line}\n" for line in lines).encode())


def _learn(match: Match) -> None:
    """Not through `match.taught`, whose lock every match shares in Python 3.11."""
    with suppress(FairdealError):  # the request that waits for it meets the same, and shows it
        Runner().prepare([match])


def _transcript(sitting: Sitting) -> dict[str, Any]:
    return json.loads(json.dumps(sitting.play.transcript() | {"number": sitting.number}))


def _read(path: Path, **shape: type) -> dict[str, Any]:
    with suppress(OSError, ValueError, RecursionError):
        found = json.loads(path.read_bytes())
        if isinstance(found, dict) and all(isinstance(found.get(key), kind) for key, kind in shape.items()):
            return found
    return {}


def folder_of(shelf: Shelf) -> Path:
    return shelf.folder / "played"


def all_series(shelf: Shelf) -> Iterator[Series]:
    found = (path.parent for path in folder_of(shelf).glob(f"*/{_ABOUT}"))
    return map(Series, sorted(found, key=lambda folder: -folder.stat().st_mtime))
