"""Sets out a saved summary and its tables, whichever study and version wrote them."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from analyses.evaluation.figures import Record
from analyses.registry import STUDIES
from analyses.results.saved import SavedResult
from analyses.statistics.estimate import Estimate
from reports.charts.rows import Dots
from reports.document import Answer, Block, Bullets, Cell, Document, Paragraph, Section, Table
from reports.wording import MISSING, capital, cell, counted, listed, number
from simulator.games import GAME_FOLDERS, find_game
from simulator.options import show

_MOST_LISTED = 30
_TOLD_ELSEWHERE = ("format", "study", "game", "seed", "games", "seconds", "arms", "effects")


def answer(result: SavedResult) -> Answer:
    summary = result.summary
    with suppress(TypeError, LookupError):
        if summary.get("answer"):
            return Answer.from_summary(summary)
    return Answer(
        result.verdict or [*_findings(summary), _provenance(result)],
        question=STUDIES[summary["study"]].question if summary["study"] in STUDIES else "",
        advice=[each for each in summary.get("advice", ()) if isinstance(each, str)],
    )


def document(result: SavedResult) -> Document:
    experiment, summary = result.experiment, result.summary
    others = {
        name: value for name, value in summary.items() if name not in (*_TOLD_ELSEWHERE, *result.tables)
    }
    tables = sorted(result.tables, key=lambda name: name in ("metrics", "effects"))
    rules = [f"{arm['name']}: {_told(arm['rules'])}" for arm in summary["arms"]]
    return Document(
        title=experiment.title or f"{_title(summary['game'])}: {summary['study']}",
        subtitle=f"{counted(summary['games'], 'game')} in each arm, with seed {summary['seed']}.",
        author=experiment.author,
        answer=answer(result),
        charts=list(_charts(result)),
        command=result.command,
        caveat="These games were played by computer models of players, not by people. This command "
        "asks the question afresh:",
        sections=[
            *(Section(_heading(name), list(_blocks(result.tables.records(name)))) for name in tables),
            Section("Other findings", [Bullets(list(_lines(others)))]),
            Section("The rules that were played", [Bullets(rules)]),
            Section(
                "Why the results are shown as they were saved",
                [Paragraph(f"{_provenance(result)} {result.reason}")],
            ),
        ],
        tables=result.tables,
    )


def _title(game: str) -> str:
    return find_game(game).title if game in GAME_FOLDERS else game


def _charts(result: SavedResult) -> Iterator[Dots]:
    tables = result.tables
    letters = tables.records("letters") if "letters" in tables else ()
    if effects := {str(one.get("name")): found for one in letters if (found := _estimate(one, "effect"))}:
        title = "What being dealt each letter does to a player's chance of winning"
        yield Dots(title=title, label="Change in wins", unit="edge", series={"": effects})
    for metric in ("turns", "order-spread") if "metrics" in tables and not effects else ():
        records = [one for one in tables.records("metrics") if one.get("metric") == metric]
        figures = {str(one.get("arm")): found for one in records if (found := _estimate(one, "value"))}
        if 0 < len(figures) <= _MOST_LISTED:
            label, unit = str(records[0].get("label")), str(records[0].get("unit"))
            yield Dots(title=f"{label} in each arm", label=label, unit=unit, series={"": figures})


def _provenance(result: SavedResult) -> str:
    return f"These are the results that Fairdeal {result.version} saved. They were not worked out again."


def _findings(summary: Mapping[str, Any]) -> Iterator[str]:
    """For a run of format 1, which kept its sentences only in its report."""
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
    if standings := summary.get("standings"):
        yield f"The bots, from the most wins to the fewest: {listed([each['bot'] for each in standings])}."
    for deal in summary.get("best-deals", ()):
        yield f"The best deal for {counted(deal['players'], 'player')}: {deal['arm']}."
    if ranking := summary.get("ranking"):
        yield f"What changed the game most: {listed([each['arm'] for each in ranking[:3]])}."
    for arm in summary["arms"][:2]:
        if turns := arm.get("metrics", {}).get("turns"):
            yield f"Turns in a game, in the arm {arm['name']}: {_told(turns)}."


def _heading(name: str) -> str:
    return capital(name.replace("-", " ").replace("_", " "))


def _blocks(records: Sequence[Record]) -> Iterator[Block]:
    if not records:
        return
    ends = {end for column in records[0] for end in _ends(column)}
    columns = [column for column in records[0] if column not in ends and column != "unit"]
    rows = [[_cell(record, column) for column in columns] for record in records]
    yield Table(list(map(_heading, columns)), rows, "Under a figure is its 95% interval.")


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
        if isinstance(value, list) and len(value) > _MOST_LISTED:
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
