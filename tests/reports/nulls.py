"""Studies of made-up games in which every set of rules has its own luck, and nothing else differs."""

from pathlib import Path
from zlib import crc32

import fairdeal
from tests.reports.planted import Truth, advised, study

BONUS = {"picture-bonus": True}
STUDIES = {
    "compare": {"tweaks": BONUS},
    "sweep of a rule": {"study": "sweep", "grid": {"max-added": (0, 2, 3)}},
    "sweep of the deal": {"study": "sweep", "grid": {"deal-size": (7, 8, 9, 10)}},
    "audit": {"study": "audit", "tweaks": BONUS},
    "tune": {"study": "tune", "asked": {"vary": ("picture-bonus", "matching-bonus")}},
}
_CHANGING = ("Keep it", "Keep this", "Try", "Print", "Playtest", "Make the rulebook", "If you want")


def advises_a_change(name, seed, games, styles=False):
    """The turn-order gap lies on its threshold, where a search is most easily fooled."""

    def truth(rules, bots):
        return Truth(edge=0.05, stalls=0.05, luck=crc32(repr((sorted(rules.items()), bots)).encode()))

    result = study(truth, games, no_styles=not styles, seed=seed, **STUDIES[name])
    return any(text.startswith(_CHANGING) for text in advised(result))


_ALIKE = Path(__file__).parents[1] / "games/alike.py"
# The study, its options, and the openings of advice that would be false.
OWN_STUDIES = {
    "cards, bought": ("cards", {"game": f"{_ALIKE}:Bought"}, ("Set", "Redesign", "Look for")),
    "cards, dealt": ("cards", {"game": f"{_ALIKE}:Dealt"}, ("Set", "Redesign", "Look for")),
    "matchups": ("matchups", {"game": f"{_ALIKE}:Roles"}, ("Look for", "Playtest")),
    "exploit": ("exploit", {"game": f"{_ALIKE}:Bought"}, ("In a playtest", "Trust no")),
    "tournament": ("tournament", {"game": f"{_ALIKE}:Bought", "bots": "random,novice,casual"}, ("You can",)),
}


def finds_a_fault(name, seed, games, **more):
    """In a designer's game whose cards, roles and moves are all alike."""
    question, options, false = OWN_STUDIES[name]
    run = getattr(fairdeal, question)(games=games, seed=seed, **options, **more)
    named = question == "cards" and run.summary["advice"]
    return bool(named) or any(text.startswith(false) for text in advised(run.result))
