"""What a reader must know beside any study's answer."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from analyses.experiment import BASELINE
from analyses.results.playability import Unplayable
from analyses.study import Result
from reports.wording import amount, capital, listed, ordinal
from simulator.metrics import DECIDED_ORDER, SEATS

if TYPE_CHECKING:
    from strategies.match import Match

_VAGUE = 0.4  # the width of an interval that makes its figure a rough guess
_NEARLY_ALWAYS, _SURELY_MOST = 0.9, 0.7
_SHORTFALLS = {
    "random": "they do worse than random play",
    "search": "they do worse than a search",
    "challenger": "a fresh bot soon learnt to beat them",
    "stalls": "too many of their games never end",
}


def cannot_be_played(result: Result) -> list[str]:
    """A sentence for each reason."""
    obstacles = {each["arm"]: each["why"] for each in result.summary.get("unplayable", ())}
    if isinstance(result, Unplayable) and len(obstacles) == len(result.matches):
        return [f"This game cannot be played: {next(iter(obstacles.values()))}."]
    sentences = []
    for why in list(dict.fromkeys(obstacles.values()))[:3]:
        arms = [
            re.sub(r"=|(?<=[a-z])-", " ", name).replace("+", " and ")
            for name, own in obstacles.items()
            if own == why
        ]
        where = "As it stands" if BASELINE in arms else f"With {listed(arms, 'or', most=4)}"
        sentences.append(f"{where}, this game cannot be played: {why}.")
    return sentences


def alarms(result: Result, matches: Mapping[str, "Match"]) -> list[str]:
    """Reasons to distrust the whole answer. They are said first, and no advice is given beside them."""
    found = _lopsided(result, matches)
    if (competence := result.summary.get("competence")) and not competence["enough"]:
        why = _SHORTFALLS.get(competence.get("shortfall"), "they fell short")
        found.append(f"The bots do not play this game well enough to judge it, so no advice is given: {why}.")
    return found


def _lopsided(result: Result, matches: Mapping[str, "Match"]) -> list[str]:
    """A secret that the bots can see looks just like a place that cannot lose."""
    found = {}
    for arm in result.summary.get("arms", ()):
        match = matches.get(arm["name"])
        if not match or arm["name"] not in (next(iter(matches)), result.experiment.tweak_name):
            continue
        if match.setup.game.compiled or len({bot.name for bot in match.bots}) > 1:
            continue
        if match.setup.traits.order_by_role:
            continue
        for name, metric in match.setup.metrics().items() if match.setup.players > 1 else ():
            share = arm["metrics"].get(name) if metric.family in (DECIDED_ORDER, SEATS) else None
            if share and share["value"] >= _NEARLY_ALWAYS and (share["low"] or 0) > _SURELY_MOST:
                who = f"seat {metric.member}"
                if metric.family == DECIDED_ORDER:
                    who = f"whoever moves {ordinal(int(metric.member))}"
                found[metric.family] = capital(
                    f"{'' if arm['name'] == next(iter(matches)) else 'with the change, '}{who} wins "
                    f"{amount(share['value'], 'share')} of the time, so no advice is given. "
                    f"{match.setup.sight.rests_on or match.setup.sight.told}"
                )
        if found:
            return [found.get(DECIDED_ORDER) or found[SEATS]]
    return []


def decisions(summary: Mapping[str, Any]) -> str:
    shares = [f"{share['value']:.0%} are {kind}" for kind, share in summary.get("decisions", {}).items()]
    return f"Of the decisions, {listed(shares)}." if shares else ""


def competence(summary: Mapping[str, Any]) -> str:
    """How the bots did, where they learnt the game."""
    found = summary.get("competence") or {}
    if not found.get("challenger"):
        return ""

    def share(name: str, among: str = "") -> str:
        low, high = found[name].get("low") or 0, found[name].get("high") or 0
        return f"{found[name]['value']:.0%}{among}{' (in few games)' * (high - low > _VAGUE)}"

    rivals = {"against-random": "random play", "against-search": "a search"}
    told = listed(share(name, f" against {rival}") for name, rival in rivals.items() if found.get(name))
    even = f", where {found['even']:.0%} is even" if "even" in found else ""
    if found.get("partners"):
        return (
            f"Of deals that both played, the bots did better in {told}. "
            f"A challenger that learnt on did better than they in {share('challenger')}{even}."
        )
    return f"The bots win {told}. A challenger that learnt to beat them wins {share('challenger')}{even}."
