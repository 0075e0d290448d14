"""Sets out a saved summary and its tables, whichever study and version wrote them."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from analyses.figures import Record
from analyses.saved import SavedResult
from analyses.statistics.estimate import Estimate
from reports.charts.rows import Dots
from reports.document import (
    Answer,
    Block,
    Bullets,
    Cell,
    Command,
    Document,
    Folded,
    Paragraph,
    Section,
    Table,
)
from reports.wording import MISSING, capital, cell, counted, listed, number
from simulator.options import show

_LONGEST_OPEN_TABLE = 30
_TOLD_ELSEWHERE = ("format", "study", "game", "seed", "games", "seconds", "arms", "effects")
_CARD_TABLES = ("letters", "pictures", "cards")


def answer(result: SavedResult) -> Answer:
    return Answer([*(result.verdict or _findings(result.summary)), _provenance(result)])


def document(result: SavedResult) -> Document:
    experiment, summary = result.experiment, result.summary
    others = {
        name: value for name, value in summary.items() if name not in (*_TOLD_ELSEWHERE, *result.tables)
    }
    tables = sorted(result.tables, key=lambda name: name in ("metrics", "effects"))
    rules = [f"{arm['name']}: {_told(arm['rules'])}" for arm in summary["arms"]]
    afresh = [Paragraph(result.reason), Paragraph("This command asks the question afresh:")]
    return Document(
        title=experiment.title or f"{summary['game']}: {summary['study']}",
        subtitle=f"{counted(summary['games'], 'game')} in each arm, with seed {summary['seed']}.",
        author=experiment.author,
        verdict=answer(result).sentences,
        caveat="These games were played by computer models of players, not by people.",
        sections=[
            *(Section(_heading(name), list(_blocks(name, result.tables.records(name)))) for name in tables),
            Section("Other findings", [Bullets(told)] if (told := list(_lines(others))) else []),
            Section("The rules that were played", [Bullets(rules)]),
            Section("How to check this report", [*afresh, Command(result.command)]),
        ],
        tables=result.tables,
    )


def _provenance(result: SavedResult) -> str:
    return f"These are the results that Fairdeal {result.version} saved. They were not worked out again."


def _findings(summary: Mapping[str, Any]) -> Iterator[str]:
    """For a run of format 1, which did not keep its sentences."""
    if pick := summary.get("pick"):
        found = "no change to the game" if pick["arm"] == "baseline" else pick["arm"]
        yield f"The search picked {found}."
        for target in summary["targets"]:
            yield f"The target {target['target']}: {target['status']}."
    elif summary["study"] == "cards":
        faults = [f"{card['name']} ({card['fault']})" for card in summary["advice"]]
        yield (
            f"Cards to look at: {listed(faults, most=12)}."
            if faults
            else "No card was shown to need changing."
        )
    elif summary.get("verdict"):
        yield f"The verdict on the change: {summary['verdict']}."


def _heading(name: str) -> str:
    return capital(name.replace("-", " ").replace("_", " "))


def _blocks(name: str, records: Sequence[Record]) -> Iterator[Block]:
    if not records:
        return
    if name in _CARD_TABLES and len(records) <= _LONGEST_OPEN_TABLE and "effect" in records[0]:
        effects = {str(one["name"]): found for one in records if (found := _estimate(one, "effect"))}
        title = "What each card does to its holder's chance of winning"
        yield Dots(title=title, label="Change in wins", unit="edge", name=name, series={"": effects})
    ends = {end for column in records[0] for end in _ends(column)}
    columns = [column for column in records[0] if column not in ends and column != "unit"]
    rows = [[_cell(record, column) for column in columns] for record in records]
    table = Table(list(map(_heading, columns)), rows, "Under a figure is its 95% interval.")
    yield table if len(rows) <= _LONGEST_OPEN_TABLE else Folded(counted(len(rows), "row"), [table])


def _ends(column: str) -> tuple[str, str]:
    return ("low", "high") if column == "value" else (f"{column}_low", f"{column}_high")


def _estimate(record: Record, column: str) -> Estimate | None:
    parts = [record.get(name) for name in (column, *_ends(column))]
    return Estimate(*parts) if all(isinstance(part, int | float) for part in parts) else None  # type: ignore[arg-type]


def _cell(record: Record, column: str) -> Cell:
    found = _estimate(record, column)
    if found and (unit := record.get("unit")):
        return cell(found, unit)
    return Cell(_told(record[column]), f"{_told(found.low)} to {_told(found.high)}" if found else "")


def _lines(fields: Mapping[str, Any]) -> Iterator[str]:
    for name, value in fields.items():
        if isinstance(value, list) and len(value) > _LONGEST_OPEN_TABLE:
            yield f"{_heading(name)}: {len(value):,} entries, in summary.json"
        elif value not in (None, [], {}):
            yield f"{_heading(name)}: {_told(value)}"


def _told(value: Any) -> str:
    if isinstance(value, dict) and value.keys() == {"value", "low", "high"}:
        return f"{_told(value['value'])} ({_told(value['low'])} to {_told(value['high'])})"
    if isinstance(value, dict):
        return ", ".join(f"{name} {_told(item)}" for name, item in value.items() if item not in (None, {}))
    if isinstance(value, list):
        return "; ".join(map(_told, value))
    if isinstance(value, float):
        return number(value, 3 if abs(value) < 1 else None) if math.isfinite(value) else MISSING
    return MISSING if value is None else show(value)
