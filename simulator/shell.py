"""Commands for a user to paste."""

import os
import re
import shlex
import subprocess
from collections.abc import Iterable


def quote(words: Iterable[object], windows: bool = os.name == "nt") -> str:
    """A command line for this system's shell."""
    return " ".join(map(_for_windows if windows else shlex.quote, map(str, words)))


def _for_windows(word: str) -> str:
    if re.fullmatch(r"[\w.:=+/\\~-]+", word):
        return word
    # Python adds quotes only round a space, and cmd would take `order-spread<5%` for a redirection.
    return '"' + subprocess.list2cmdline([f" {word}"])[2:]
