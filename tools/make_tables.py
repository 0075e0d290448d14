"""Fills the reference tables in the docs from the code's own declarations.

    python tools/make_tables.py [PAGE...]

A table goes between the lines `<!-- table: NAME -->` and `<!-- end -->`, where NAME is a key of TABLES,
followed by a game's name if that table takes one.
"""

import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from analyses.experiment import Experiment
from fairdeal.cli import rules
from simulator.house_rules.rule import HouseRule
from simulator.metrics import Metric, house_metrics
from simulator.options import show

ROOT = Path(__file__).resolve().parents[1]

Table = list[Sequence[str]]  # the header, then the rows

_MARKED = re.compile(r"^(<!-- table: ([^>\n]+?) -->\n).*?^(<!-- end -->)", re.MULTILINE | re.DOTALL)


def _table(entries: Iterable[Mapping[str, Any]], title: str, *columns: str) -> Table:
    header = [title, *(column.replace("-", " ").capitalize() for column in columns)]
    rows = [[f"`{entry['name']}`", *(_cell(entry.get(key)) for key in columns)] for entry in entries]
    return [header, *rows]


def _cell(value: Any) -> str:
    return "" if value is None else show(value)


def _options(game: str) -> Table:
    options = rules.listing_of(Experiment(game_name=game))["options"]
    return _table(options, "Option", "default", "range", "kind", "meaning")


def _conditions(game: str) -> Table:
    conditions = rules.listing_of(Experiment(game_name=game))["conditions"]
    return _table(conditions, "Condition", "range", "meaning")


def _effects(game: str) -> Table:
    return _table(rules.listing_of(Experiment(game_name=game))["effects"], "Effect", "range", "meaning")


def _metrics(game: str) -> Table:
    """With every optional rule on, and one row for a family such as the win rates of the seats."""
    experiment = Experiment(game_name=game)
    optional = {name: True for name, option in experiment.options.items() if option.kind == "optional"}
    declared = [
        *experiment.match(optional).setup.metrics().values(),
        *house_metrics([HouseRule("RULE", {}, {}, "")], []),
    ]
    entries: dict[str, dict[str, str]] = {}
    for metric in declared:
        name = _pattern(metric)
        entries.setdefault(name, {"name": name, "unit": metric.unit, "meaning": metric.meaning})
    return _table(entries.values(), "Metric", "unit", "meaning")


def _pattern(metric: Metric) -> str:
    if not (metric.member.isdigit() or (len(metric.member) == 1 and metric.member.isalpha())):
        return metric.name
    stem, _, member = metric.name.rpartition("-")
    if member != metric.member.lower():
        return metric.name
    return f"{stem}-{'K' if member.isdigit() else 'LETTER'}"


TABLES: dict[str, Callable[..., Table]] = {
    "options": _options,
    "metrics": _metrics,
    "conditions": _conditions,
    "effects": _effects,
}


def markdown(name: str) -> str:
    kind, *game = name.split()
    header, *rows = TABLES[kind](*game)
    lines = [header, ["---"] * len(header), *rows]
    return "".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |\n" for line in lines)


def filled(page: str) -> str:
    """The page with every marked table up to date."""
    return _MARKED.sub(lambda found: f"{found[1]}\n{markdown(found[2])}\n{found[3]}", page)


def pages() -> list[Path]:
    return [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def main(names: Sequence[str]) -> None:
    for path in [Path(name) for name in names] or pages():
        before = path.read_text(encoding="utf-8")
        if (after := filled(before)) != before:
            path.write_text(after, encoding="utf-8")
            print(f"Updated {path}")


if __name__ == "__main__":
    main(sys.argv[1:])
