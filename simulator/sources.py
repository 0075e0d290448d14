"""A user's file, read once, so that it can be hashed, copied to a run folder and sent to workers."""

import hashlib
import os
import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from simulator.errors import BadInput
from simulator.limits import MAX_FILE_BYTES


def user_path(typed: str | os.PathLike[str]) -> Path:
    """With ~ for the home folder. `Path.expanduser` would raise for a file called ~deck.csv."""
    text = os.fspath(typed)
    at_home = text[:1] == "~" and text[1:2] in ("", "/", os.sep)
    return Path(os.path.expanduser(text) if at_home else text)  # noqa: PTH111


def split_sheet(path: Path) -> tuple[Path, str]:
    """The file and the sheet that FILE.xlsx:SHEET names. The sheet may be empty."""
    found = re.fullmatch(r"(.+\.(?:xls[xmb]?|ods)):(.*)", path.name, re.IGNORECASE)
    return (path.with_name(found[1]), found[2]) if found else (path, "")


@dataclass(frozen=True)
class Source:
    name: str  # the file's name without its folder, and any :SHEET, for messages and reports
    data: bytes = field(repr=False)
    encoding: str = ""  # of a text file, in place of a guess
    affixes: bytes = field(default=b"", repr=False)  # the .aff file beside a Hunspell .dic
    neighbours: tuple["Source", ...] = field(default=(), repr=False)  # what a Python file imports beside it

    @cached_property
    def digest(self) -> str:
        beside = self.sheet + "".join(f"\0{file.name}\0{file.digest}" for file in self.neighbours)
        return hashlib.sha256(self.data + beside.encode(errors="replace")).hexdigest()

    @property
    def sheet(self) -> str:
        return split_sheet(Path(self.name))[1]

    @property
    def whole(self) -> "Source":
        """The file, whichever sheet of it is meant."""
        return replace(self, name=self.name.removesuffix(f":{self.sheet}"))

    def at(self, sheet: str) -> "Source":
        """That sheet, if this is a workbook."""
        named = replace(self, name=f"{self.name}:{sheet}")
        return named if named.sheet else self

    @classmethod
    def read(cls, path: str | Path, what: str = "file") -> "Source":
        path, sheet = split_sheet(user_path(path))
        try:
            with path.open("rb") as file:
                too_large = path.stat().st_size > MAX_FILE_BYTES
                # A pipe reports no size, so the read is capped as well.
                data = b"" if too_large else file.read(MAX_FILE_BYTES + 1)
        except FileNotFoundError:
            raise BadInput(f"The {what} {path} does not exist. Check its name and folder.") from None
        except OSError as error:
            raise BadInput(
                f"Cannot read the {what} {path}: {error.strerror}. Name a readable file."
            ) from None
        if too_large or len(data) > MAX_FILE_BYTES:
            raise BadInput(f"The {what} {path} is over {MAX_FILE_BYTES // 2**20} MB. Use a smaller file.")
        if path.suffix.lower() == ".dic" and (affixes := path.with_suffix(".aff")).is_file():
            return cls(path.name, data, affixes=cls.read(affixes, "affix file").data)
        return cls(path.name, data).at(sheet)
