"""A row for each game of a run, as a DataFrame."""

from collections.abc import Iterator, Mapping, Sequence
from io import BytesIO
from pathlib import Path
from typing import Any

import pandas as pd

from simulator.errors import BadInput, unknown
from simulator.runs.job import MAIN_STAGE
from simulator.runs.parquet import encode
from simulator.runs.runner import Runner
from strategies.match import Match

_KEYS = ("arm", "number")


def game_rows(
    summary: Mapping[str, Any],
    folder: Path | None,
    matches: Mapping[str, Match],
    columns: str | Sequence[str] | None,
) -> pd.DataFrame:
    """A chunk at a time, so that only `columns` are held."""
    asked = [columns] if isinstance(columns, str) else columns
    wanted = None if asked is None else list(dict.fromkeys([*_KEYS, *asked]))
    arms, games = [arm["name"] for arm in summary.get("arms", ())], summary["games"]
    saved = sorted(folder.glob("games/arm-*.parquet")) if folder else []
    frames, found = [], dict.fromkeys(_KEYS)
    for chunk in saved or _played_again({arm: matches[arm] for arm in arms if arm in matches}, games):
        frame = pd.read_parquet(chunk)
        found |= dict.fromkeys(frame.columns)
        frame = frame[frame["arm"].isin(arms) & (frame["number"] < games)]
        frames.append(frame if wanted is None else frame.filter(wanted))
    if not frames:
        raise BadInput("This run has no games to list. Its results are in `tables` and `summary`.")
    for name in wanted or ():
        if name not in found:
            raise unknown("column", name, found)
    rows = pd.concat(frames).sort_values("number", kind="stable")
    rows = rows.sort_values("arm", key=lambda names: names.map(arms.index), kind="stable", ignore_index=True)
    # The saved integers are as narrow as can be, and would overflow in a sum or a product.
    widened = dict.fromkeys(rows.select_dtypes("integer").columns, "int64")
    return rows.astype(widened)[wanted or list(found)]


def _played_again(matches: Mapping[str, Match], games: int) -> Iterator[BytesIO]:
    """A run with no folder keeps only sums, so that its memory stays flat. Its seed gives the same games."""
    with Runner() as runner:
        for chunk in runner.play(MAIN_STAGE, matches, games):
            yield from (BytesIO(encode(arm, "", 0, rows)) for arm, rows in chunk.items())
