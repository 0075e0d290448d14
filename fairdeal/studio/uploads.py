"""The decks, word lists, bots and house rules that a designer has brought to one game.

A file is never changed once it is here, so a command that names it goes on repeating its run.
"""

import codecs
import csv
import hashlib
import io
import os
import re
import shutil
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import count
from pathlib import Path, PurePath
from typing import Any, Literal

import tomli_w
from werkzeug.datastructures import FileStorage
from werkzeug.exceptions import NotFound

from analyses.config.files import encoding_name
from analyses.config.reading import read_experiment
from analyses.experiment import word_list
from fairdeal.studio.workspace import HOME
from reports.text import plain, slug
from simulator.errors import BadInput
from simulator.games.game import Game
from simulator.house_rules.reading import read_house_rule
from simulator.house_rules.rule import HouseRule
from simulator.limits import MAX_FILE_BYTES
from simulator.runs.files import write_atomically
from simulator.sheets.delimited import as_text
from simulator.sheets.encodings import decode
from simulator.sheets.reading import read_sheet
from simulator.sheets.sheet import Row
from simulator.sheets.text import listed
from simulator.sources import Source
from simulator.wordplay.words.hunspell import AffixFile
from simulator.wordplay.words.wordlist import WordList

Kind = Literal["decks", "roles", "words", "bots", "transcripts"]

_WORKBOOKS = (".xlsx", ".xls", ".ods")
_SHEETS = (".csv", ".tsv", ".txt", *_WORKBOOKS)
# Nothing that can be run is ever taken by upload.
UPLOADS: dict[Kind, tuple[str, ...]] = {
    "decks": _SHEETS,
    "roles": _SHEETS,
    "words": (*_SHEETS, ".dic", ".aff"),
    "transcripts": (".jsonl",),
}
_AFFIXES = ".aff"  # goes with the .dic file of the same name
_LONGEST_STEM = 60


class Shelf:
    def __init__(self, game_id: str) -> None:
        self.game_id = game_id  # as --game names it
        self.folder = HOME / slug(game_id)
        self._rules_file = self.folder / "house-rules.toml"

    @cached_property
    def game(self) -> Game:
        return read_experiment(None, {"game": self.game_id}).game

    def files(self, kind: Kind) -> list[Path]:
        found = self._folder_of(kind).glob("[!.]*")
        found = (path for path in found if path.suffix != _AFFIXES)
        return sorted(path for path in found if path.is_file() and not path.is_symlink())

    def find(self, kind: Kind, name: str) -> Path:
        for path in self.files(kind):
            if path.name == name:
                return path
        raise NotFound(f"{name} is not under Cards and words. It may have been deleted.")

    def origin_folder(self, path: Path) -> Path:
        """For a copy of what a file was made from."""
        return path.parent / ".made-from" / path.name

    def keep(self, kind: Kind, source: Source) -> Path:
        """Under its own name, or a numbered one if another file has that."""
        source = _sheet_as_csv(source) if source.sheet else source
        given = PurePath(file_name(source.name))
        stem, suffix = given.stem, given.suffix
        for number in count(1):
            path = self._folder_of(kind) / (f"{stem}-{number}{suffix}" if number > 1 else f"{stem}{suffix}")
            if not path.exists():
                write_atomically(path, source.data)
                if source.affixes:
                    write_atomically(path.with_suffix(_AFFIXES), source.affixes)
            if Source.read(path) == replace(source, name=path.name, encoding=""):
                break
        return path

    def discard(self, path: Path) -> None:
        path.unlink()
        shutil.rmtree(self.origin_folder(path), ignore_errors=True)
        if path.suffix == ".dic":
            path.with_suffix(_AFFIXES).unlink(missing_ok=True)

    def sections(self) -> dict[str, Any]:
        """The house rules, as a config holds them."""
        if not self._rules_file.exists():
            return {}
        return dict(read_experiment(None, {"game": self.game_id, "config": self._rules_file}).house_sections)

    def house_rules(self) -> list[HouseRule]:
        return [self.read_rule(name, section) for name, section in self.sections().items()]

    def read_rule(self, name: str, section: Mapping[str, Any]) -> HouseRule:
        def load(file: str) -> WordList:
            return word_list(Source.read(os.path.normpath(self.folder / file)))

        return read_house_rule(name, section, self.game.house, load)

    def needed_by(self, rule: HouseRule) -> dict[str, str]:
        """As fields, the switch without which the rule could never fire, if there is one."""
        game, deck = self.game, self.game.read_deck(None)
        usual = {name: option.default for name, option in game.options.items()}

        def doubts(changes: Mapping[str, bool]) -> int:
            return len([*game.house_doubts(rule, {**usual, **changes}, deck, game.hand_sizes(usual, deck))])

        helps = [
            name for name, value in usual.items() if value is False and doubts({name: True}) < doubts({})
        ]
        return {f"set.{name}": "on" for name in helps[:1]}

    def save_sections(self, sections: Mapping[str, Any]) -> None:
        write_atomically(self._rules_file, _config(sections))

    def config_with(self, names: Iterable[str]) -> Path | None:
        """A config that declares those of the house rules that are named, if any is."""
        used = {name: section for name, section in self.sections().items() if name in names}
        if not used:
            return None
        path = self.folder / f"rules-{hashlib.sha256(_config(used)).hexdigest()[:8]}.toml"
        write_atomically(path, _config(used))
        return path

    def as_in_config(self, path: str | Path) -> str:
        return Path(os.path.relpath(path, self.folder)).as_posix()

    def _folder_of(self, kind: Kind) -> Path:
        return (HOME if kind == "words" else self.folder) / kind  # a word list suits any word game


def file_name(name: str) -> str:
    """One that any system, and any command line, can hold."""
    given = PurePath(re.sub(r'[\\/:*?"<>|,@=]', "-", plain(name)))
    return (given.stem.strip(". -")[:_LONGEST_STEM] or "file") + given.suffix.lower()


def read_upload(kind: Kind, uploads: Iterable[FileStorage]) -> Source:
    """One file, or a Hunspell dictionary with its affixes."""
    sources = [_read(kind, upload) for upload in uploads if upload.filename]
    main = [source for source in sources if not source.name.lower().endswith(_AFFIXES)]
    if len(main) != 1:
        hint = "" if main == sources else " An .aff file goes with its .dic: choose both."
        raise BadInput(f"Choose one file.{hint}")
    affixes = [source.data for source in sources if source not in main]
    return (
        replace(main[0], affixes=affixes[0]) if affixes and main[0].name.lower().endswith(".dic") else main[0]
    )


def in_utf8(source: Source, encoding: str) -> Source:
    """So that no later command need be told a file's encoding."""
    if not encoding or source.name.lower().endswith(_WORKBOOKS) or source.data.startswith(codecs.BOM_UTF8):
        return source
    if AffixFile(source.affixes).encoding:  # a dictionary that names its own is read by that
        return source
    text, *_ = decode(replace(source, encoding=encoding_name(encoding)))
    affixes = source.affixes
    if affixes:
        affixes = f"SET UTF-8\n{decode(Source(source.name, affixes, encoding))[0]}".encode()
    return replace(source, data=text.encode("utf-8-sig"), affixes=affixes)


def _sheet_as_csv(source: Source) -> Source:
    """The one sheet that it names, so that no later command need be told which."""
    rows = {row.number: row for row in read_sheet(source, lambda cells: 0, "", MAX_FILE_BYTES).rows()}
    text, width = io.StringIO(), max(len(row.cells) for row in rows.values())
    for row in (rows.get(number, Row(number, [], 0)) for number in range(1, max(rows) + 1)):
        cells = [as_text(row.several_lines.get(at, cell)) for at, cell in enumerate(row.cells)]
        csv.writer(text).writerow(cells + [""] * (width - len(cells)))
    name = f"{PurePath(source.whole.name).stem}-{source.sheet}.csv"
    return Source(name, text.getvalue().encode("utf-8-sig"))


def _read(kind: Kind, upload: FileStorage) -> Source:
    name = plain(re.split(r"[\\/]", upload.filename or "")[-1])
    if PurePath(name).suffix.lower() not in UPLOADS[kind]:
        suffixes = listed(UPLOADS[kind], "or")
        raise BadInput(f"{name} is not a kind of file that goes here. Save it as {suffixes}.")
    data = upload.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise BadInput(f"{name} is over {MAX_FILE_BYTES // 2**20} MB. Use a smaller file.")
    return Source(name, data)


def _config(sections: Mapping[str, Any]) -> bytes:
    return tomli_w.dumps({"house-rules": sections}).encode()
