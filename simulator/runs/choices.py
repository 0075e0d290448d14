"""Choices that a library made for a study. They are saved, since its next release may choose otherwise."""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from simulator.errors import BadInput
from simulator.runs.folder import RunFolder

_FILE = "choices.json"


class Choices:
    def __init__(self, folder: RunFolder | None) -> None:
        self._folder, self._saved = folder, {}
        # A lost or damaged file only means choosing again.
        with suppress(BadInput, ValueError, TypeError, RecursionError):
            self._saved = dict(json.loads(folder.read(_FILE))) if folder else {}

    def recall(self, question: str, choose: Callable[[], Any]) -> Any:
        """The saved answer, or else that of `choose`, which must be plain JSON."""
        key = hashlib.sha256(question.encode()).hexdigest()[:16]
        if key not in self._saved:
            self._saved[key] = choose()
            if self._folder and self._folder.writable:
                self._folder.write(_FILE, json.dumps(self._saved).encode())
        return self._saved[key]
