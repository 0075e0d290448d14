"""One set of options: the flags, or a config file."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from analyses.keys import CONSENTS
from analyses.registry import KEYS
from simulator.errors import BadInput, unknown
from simulator.games import GAME_FOLDERS, find_game
from simulator.sources import Source
from simulator.toml_files import parse_toml
from simulator.user_code.consent import CodeNotRun

CONFIG_KEYS = (*(name for name in KEYS if name not in ("config", *CONSENTS)), "study", "house-rules")


@dataclass(frozen=True)
class Layer:
    given: Mapping[str, Any]
    path: Path | None = None  # the config file; None for flags

    @property
    def base(self) -> Path:
        """Where its relative paths start."""
        return self.path.parent if self.path else Path()

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Adds the config file's name to a refusal."""
        try:
            yield
        except CodeNotRun:
            raise
        except BadInput as error:
            raise BadInput(f"In {self.path}: {error}" if self.path else str(error)) from None


def flags(options: Mapping[str, Any]) -> Layer:
    """From keyword names (`deal_size`) or flag names. None stands for an option that was not given."""
    given = {name.replace("_", "-"): value for name, value in options.items()}
    return Layer({name: value for name, value in given.items() if value is not None})


def read_config(path: Path) -> Layer:
    data = Source.read(path, "config file").data
    with Layer({}, path).blamed():
        given = parse_toml(data)
        for key in given:
            _check_key(key)
    return Layer(given, path)


def _check_key(key: str) -> None:
    if key in CONFIG_KEYS:
        return
    if key in CONSENTS:
        raise BadInput(f"A config cannot say '{key}', since it may come from anyone. Give --{key} yourself.")
    if any(key in find_game(name).options for name in GAME_FOLDERS):
        raise BadInput(
            f"'{key}' is a rule of the game. Put it under [set] to change it in every arm, "
            "or under [rule] to test it."
        )
    raise unknown("key", key, CONFIG_KEYS)
