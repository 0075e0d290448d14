"""Lists with commas between their items, where a file's name may hold commas too."""

import os
import re
from pathlib import Path

from simulator.sources import user_path

_MOST_IN_A_NAME = 8


def split_at_commas(typed: str, base: Path) -> list[str]:
    """A comma is kept where the text round it names a file, whole or before a :Class, a :Sheet or an @."""
    parts, items = typed.split(","), []
    while parts:
        lengths = range(min(len(parts), _MOST_IN_A_NAME + 1), 1, -1)
        length = next((n for n in lengths if _names_files(",".join(parts[:n]), base)), 1)
        items.append(",".join(parts[:length]))
        del parts[:length]
    return items


def _names_files(item: str, base: Path) -> bool:
    def is_sound(text: str) -> bool:
        names = (text.strip(), re.sub(r":[^:,/\\]+$", "", text.strip()))
        return "," not in text or any(os.path.isfile(base / user_path(name)) for name in names)  # noqa: PTH113 (never raises)

    return is_sound(item) or ("@" in item and all(map(is_sound, item.rsplit("@", 1))))
