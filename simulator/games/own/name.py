"""The name of a designer's own game."""

from pathlib import PurePath
from typing import Any

from simulator.sources import Source

FOUND_FOR = "found-for"  # the key in a file of styles that ties them to their game


class OwnName(str):
    """Reads as `pig.py` or `pig.py:Pig`, and carries the file, so that any process can find the game by it.

    Two are equal only if their files' bytes are: a game that was edited is another game.
    """

    file: Source
    target: str  # the class, if the file has several
    deck: Source | None  # the spreadsheet that the class names
    styles: Source | None  # those that `simulate styles` saved beside the file
    roles: Source | None  # the spreadsheet that the class names

    def __new__(
        cls,
        file: Source,
        target: str = "",
        deck: Source | None = None,
        styles: Source | None = None,
        roles: Source | None = None,
    ) -> "OwnName":
        name = super().__new__(cls, f"{file.name}:{target}" if target else file.name)
        name.file, name.target, name.deck, name.styles, name.roles = file, target, deck, styles, roles
        return name

    def __reduce__(self) -> tuple[Any, ...]:
        return OwnName, (self.file, self.target, self.deck, self.styles, self.roles)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, OwnName):
            return self.__reduce__() == other.__reduce__()
        return str(self) == other

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__


def styles_file_name(file: Source, target: str) -> str:
    return ".".join(filter(None, [PurePath(file.name).stem, target, "styles.toml"]))
