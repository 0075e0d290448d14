"""A tournament's findings as plain data, for the summary and the tables."""

from collections.abc import Sequence

from analyses.evaluation.figures import Record
from analyses.statistics.estimate import columns
from analyses.studies.tournament.field import Pairing, Standing
from analyses.studies.tournament.trials import Duel, Ladder, TipTrial

_SIDES = {1: "above", 0: "cannot tell", -1: "below"}


def records(
    standings: Sequence[Standing],
    pairings: Sequence[Pairing],
    ladders: Sequence[Ladder],
    tips: Sequence[TipTrial],
) -> dict[str, list[Record]]:
    """Intervals are plain 95% ones. A `verdict` allows for the number of comparisons."""
    return {
        "standings": [
            {
                "bot": one.bot,
                **columns(one.share),
                "verdict": _SIDES[one.side],
                **columns(one.rate, "all_games"),
            }
            for one in standings
        ],
        "head-to-head": [
            {"bot": one.bot, "rival": one.rival, **columns(one.share), "verdict": _SIDES[one.side]}
            for one in pairings
        ],
        "ladders": [
            _duel(ladder, duel) for ladder in ladders for duel in dict.fromkeys((*ladder.steps, ladder.span))
        ],
        "tips": [_tip(trial) for trial in tips],
    }


def _duel(ladder: Ladder, duel: Duel) -> Record:
    who = {"ladder": ladder.name, "bot": duel.bot, "table": duel.table, "games": duel.games}
    return {**who, **columns(duel.share), "verdict": _SIDES[duel.side]}


def _tip(trial: TipTrial) -> Record:
    return {
        "question": trial.tip.question,
        "bot": trial.bot,
        "games": trial.games,
        **columns(trial.gain),
        "verdict": _SIDES[trial.side],
        "verdict_against_habit": _SIDES[trial.side_of_habit],
        "changed": trial.changed,
        **columns(trial.following, "following"),
        **columns(trial.opposite, "opposite"),
    }
