"""What every study says of a game's roles."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from analyses.evaluation.roles import OPEN, UNEVEN
from reports.document import Answer
from reports.wording import amount, capital

_KEEPING = ("Keep the rules as they are", "Keep the deck as it is")
_CURE = "Look for a change that evens out the roles."
_HINT = "To see which role beats which, run simulate matchups."


def balance_clause(balance: Mapping[str, Any]) -> str:
    """Of one of a summary's `role-balance`."""
    best, worst = balance["strongest"], balance["weakest"]
    most, least = (amount(each["value"], "share") for each in (best, worst))
    if balance["verdict"] == UNEVEN:
        return f"the roles are uneven: {best['name']} wins {most} of its games, and {worst['name']} {least}"
    how = "not surely uneven" if balance["verdict"] == OPEN else "even"
    return f"the roles are {how}, and win from {least} to {most} of their games"


def with_roles(answer: Answer, balances: Sequence[Mapping[str, Any]], leads: bool, rivals: bool) -> Answer:
    """`balances` are of the game as it stands, and of any change. If it `leads`, a fault is the headline."""
    if not balances:
        return answer
    last = balances[-1]
    uneven = last["verdict"] == UNEVEN
    said = balance_clause(last)
    if balances[1:]:
        alike = uneven and balances[0]["verdict"] == UNEVEN
        said = f"{'even with' if alike else 'with'} the change, {said}"
    at = (0 if leads else 1) if uneven else 2
    sentences = [*answer.sentences[:at], capital(f"{said}."), *answer.sentences[at:]]
    advice, games = list(answer.advice), answer.games_needed
    keeping = any(text.startswith(_KEEPING) for text in advice[:1])
    if uneven and (keeping or (leads and games)):  # a sure fault outweighs a doubt about anything else
        advice, games = [_CURE], 0
    elif uneven and leads:
        advice.insert(0, _CURE)
    elif uneven and advice:
        advice.append("The roles need evening out too.")
    elif last["verdict"] == OPEN and keeping:
        advice = ["Change nothing yet.", "These games leave open whether the roles are even."]
    hints = [_HINT, *answer.hints] if uneven and rivals else answer.hints
    return replace(answer, sentences=sentences, advice=advice, games_needed=games, hints=hints)


def with_roles_swept(answer: Answer, balances: Sequence[Mapping[str, Any]]) -> Answer:
    """Where they are uneven in every set-up, it tells of the nearest to even."""
    uneven = sum(one["verdict"] == UNEVEN for one in balances)
    if not uneven:
        return answer
    said = f"The roles are surely uneven in {uneven} of the {len(balances)} set-ups played."
    if uneven == len(balances):
        best = min(balances, key=lambda one: one["strongest"]["value"] - one["weakest"]["value"])
        said = f"Even at best, {balance_clause(best)}."
    return replace(answer, sentences=[*answer.sentences[:1], said, *answer.sentences[1:]])
