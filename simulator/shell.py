"""Commands for a user to paste."""

import os
import re
import shlex
import subprocess
from collections.abc import Iterable


def quote(words: Iterable[object], windows: bool = os.name == "nt") -> str:
    """A command line for this system's shell and, since reports travel, for any other where that can be."""
    return " ".join(map(_for_windows if windows else _for_posix, map(str, words)))


def _for_posix(word: str) -> str:
    if re.fullmatch(r"[\w.:=+/-][\w.:=+/,@-]*", word):
        return word
    # cmd.exe knows only double quotes, inside which a POSIX shell still acts on these.
    return shlex.quote(word) if re.search(r'[$`\\"!\n]', word) else f'"{word}"'


def _for_windows(word: str) -> str:
    if re.fullmatch(r"[\w.:=+/\\~-]+", word):
        return word
    # Python adds quotes only round a space, and cmd would take `order-spread<5%` for a redirection.
    return '"' + subprocess.list2cmdline([f" {word}"])[2:]
