"""Games that cannot be played. Their figures look fair, so every study's result passes through here."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from analyses.evaluation.figures import Record, Tables
from analyses.experiment import BASELINE
from analyses.study import Result
from simulator.games.game import Setup
from simulator.wordplay.playable import why_no_word
from strategies.match import Match

ENOUGH_GAMES = 20  # to judge anything from play alone, even that no game ends
# What was played and measured. All else in a summary, and every other table, is a judgement.
_FACTS = (
    "format",
    "study",
    "game",
    "seed",
    "games",
    "seconds",
    "arms",
    "effects",
    "axes",
    "worries",
    "notes",
)
_WORDED = ("question", "answer", "advice")  # the report fills these in again
_PLAIN_TABLES = ("metrics", "lengths", "cells")


@dataclass(frozen=True, kw_only=True)
class Unplayable(Result):
    """Takes the place of a study's result where that has no question left to answer."""

    matches: Mapping[str, Match]  # by arm


def with_playability(result: Result, played: Mapping[str, Match]) -> Result:
    """Adds the summary's `warnings`, about the set-ups that the designer named, and its `unplayable`."""
    experiment, summary = result.experiment, result.summary
    metrics = {arm["name"]: arm["metrics"] for arm in summary.get("arms", ())}
    played = {name: played[name] for name in metrics if name in played} or dict(islice(played.items(), 1))
    named = [played[name] for name in (*islice(played, 1), experiment.tweak_name) if name in played]
    found = {
        name: obstacle(match.setup, metrics.get(name), summary.get("games", 0))
        for name, match in played.items()
    }
    blocked = {name for name in found if found[name]}
    added = {
        "warnings": list(dict.fromkeys(text for match in named for text in match.setup.warnings)),
        "unplayable": [{"arm": name, "why": why} for name, why in found.items() if why],
    }
    sides = {BASELINE, experiment.tweak_name} if experiment.tweaks and not experiment.grid else set()
    if not blocked or (blocked != played.keys() and not blocked & sides):
        return replace(result, summary=summary | added)
    tables = result.tables
    summary = {name: value if name in _FACTS else _emptied(value) for name, value in summary.items()}
    kept: dict[str, list[Record]] = {
        name: tables[name].to_dict("records") if name in _PLAIN_TABLES else [] for name in tables
    }
    tables = Tables(kept, {name: list(tables[name].columns) for name in tables})
    summary = {name: value for name, value in summary.items() if name not in _WORDED}
    return Unplayable(experiment=experiment, summary=summary | added, tables=tables, matches=played)


def _emptied(value: Any) -> Any:
    return [] if isinstance(value, list) else None


def obstacle(setup: Setup, metrics: Mapping[str, Any] | None = None, games: int = 0) -> str:
    """Why a set-up cannot be played, if its cards or the `metrics` of its games show that."""
    metrics = metrics or {}

    def value(name: str) -> float:
        return metrics.get(name, {}).get("value") or 0.0

    shortest = setup.rules.get("min-word-length", 1)
    if setup.game.has("words") and (why := why_no_word(setup.deck, setup.vocabularies, shortest)):
        return why
    stalled, cut_off = value("stalemate-rate"), value("turn-limit-rate")
    if not setup.game.has("hands"):  # with no hand to go out of, a game that nobody wins has not stalled
        endless = games >= ENOUGH_GAMES and cut_off == 1
        return f"in all {games:,} games, play reached the move-limit before it ended" if endless else ""
    nobody_moved = stalled == 1 and value("turns") == setup.players
    if nobody_moved and max(setup.hand_sizes, default=shortest) < shortest:
        return f"no hand has the {shortest} cards that the shortest word needs"
    if games < ENOUGH_GAMES or stalled + cut_off < 1 - 1e-9:
        return ""
    if nobody_moved:
        return f"in all {games:,} games, nobody had a first move"
    # Where nobody scores, all tie for the win.
    won = value("round-points") if "round-points" in metrics else _share_won(metrics)
    how = "stalled" if not cut_off else "ran out of turns" if not stalled else "stalled or ran out of turns"
    return "" if won else f"in all {games:,} games, play {how} before anybody won"


def _share_won(metrics: Mapping[str, Any]) -> float:
    return sum(each["value"] or 0 for name, each in metrics.items() if name.startswith("win-rate-seat-"))
