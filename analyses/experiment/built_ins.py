"""What a built-in name stands for: today's bots, words and deck, or those that a run began with."""

import io
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from importlib.resources import files
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from simulator.errors import BadInput
from simulator.games import GAME_FOLDERS, find_game
from simulator.limits import MAX_FILE_BYTES
from simulator.options import Value, show
from simulator.sources import Source
from simulator.toml_files import parse_toml
from simulator.wordplay.cards.deck import Deck
from simulator.wordplay.words.vocabularies import graded_words, vocabulary
from simulator.wordplay.words.wordlist import WordList
from strategies.bot import Bot
from strategies.registry import find_bot
from strategies.styles import Style, styles_of
from strategies.weights_file import read_weights_file

_WORDS = "words.tsv"


@dataclass(frozen=True)
class BuiltIns:
    """Whatever the archive lacks is today's, and so is everything if there is no archive."""

    archive: Source | None = None  # as `pack` makes it

    def bot(self, game_name: str, name: str | Source, depth: int = 0) -> Bot:
        """As `find_bot`. A file of weights is based on the bots that are kept here."""
        if isinstance(name, str) and (data := self._files.get(f"{game_name}/bots/{name.lower()}.toml")):
            title, source = name.lower(), Source(f"{name.lower()}.toml", data)
        elif isinstance(name, Source) and self._files:
            title, source = name.name, name
        else:
            return find_bot(game_name, name)
        if depth > len(self._files):
            raise BadInput("It is based on itself. Start a new run.")
        return read_weights_file(game_name, title, source, partial(self.bot, game_name, depth=depth + 1))

    def styles(self, game_name: str) -> tuple[Style, ...]:
        """As `styles_of`. The bots that are styles are those with a habit."""
        folder = f"{game_name}/bots/"
        kept = tuple(
            Style(self.bot(game_name, path.removeprefix(folder).removesuffix(".toml")), str(habit))
            for path, data in sorted(self._files.items())
            if path.startswith(folder) and (habit := parse_toml(data).get("habit"))
        )
        return kept or styles_of(game_name)

    def vocabulary(self, name: str) -> WordList:
        return vocabulary(name, self._files.get(_WORDS))

    def deck(self, game_name: str) -> Deck:
        """The stand-in."""
        game, data = find_game(game_name), self._files.get(f"{game_name}/deck.csv")
        today = game.read_deck(None)
        if data is None:
            return today
        return replace(game.read_deck(Source("deck.csv", data, "utf-8")), name=today.name, stand_in=True)

    def has_reading(self, game_name: str, option: str, value: Value) -> bool:
        """Whether an audit played this reading."""
        data = self._files.get(f"{game_name}/readings.txt")
        return data is None or f"{option}={show(value)}".encode() in data.splitlines()

    @cached_property
    def _files(self) -> Mapping[str, bytes]:
        if self.archive is None:
            return {}
        try:
            with ZipFile(io.BytesIO(self.archive.data)) as archive:
                members = archive.infolist()
                if len(members) > 200 or sum(member.file_size for member in members) > MAX_FILE_BYTES:
                    raise BadZipFile
                return {member.filename: archive.open(member).read(member.file_size) for member in members}
        except (BadZipFile, zlib.error, RuntimeError, EOFError, OSError):
            raise BadInput(f"{self.archive.name} is damaged. Restore it, or start a new run.") from None


TODAYS = BuiltIns()


@cache
def pack(game_name: str, with_words: bool) -> bytes:
    """Today's built-ins for one of our games, as a zip archive."""
    game, folder = find_game(game_name), GAME_FOLDERS[game_name]
    bots = sorted(Path(str(files(f"strategies.{folder}"))).rglob("*.toml"))
    readings = [
        f"{option.name}={show(value)}"
        for option in game.options.values()
        if option.kind == "reading"
        for value in (option.default, *option.readings)
    ]
    contents = {
        f"{game_name}/deck.csv": (files(f"simulator.games.{folder}") / "deck.csv").read_bytes(),
        f"{game_name}/readings.txt": "\n".join(readings).encode(),
        **{f"{game_name}/bots/{file.name}": file.read_bytes() for file in bots},
        **({_WORDS: graded_words()} if with_words else {}),
    }
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, data in contents.items():
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED, compresslevel=1)
    return packed.getvalue()
