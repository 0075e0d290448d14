"""Options as a rulebook would state them, for a report to open with."""

from simulator.games.wording import stated_deal
from simulator.options import Rules
from simulator.sheets.text import counted

_STARTERS = {
    "youngest": "The youngest player starts every round.",
    "rotate": "Each round is started by the next seat.",
    "winner": "The winner of a round starts the next.",
    "loser": "Each later round is started by the player with the lowest score.",
}
_HANDS = {
    "keep": "Players keep their hands from round to round.",
    "top-up": "Between rounds, each hand is topped up to the size of the deal.",
    "redeal": "Every round has a fresh deal.",
}
_SCORING = {
    "pot": "The winner of a round collects the whole pot.",
    "own-cards": "When a round is won, every player collects the letters that they laid.",
}


def stated(name: str, rules: Rules) -> str:
    """Empty where the option's meaning and its value say it well enough."""
    value = rules[name]
    if name.endswith("-cards") and type(value) is int:
        kind = name.removesuffix("-cards")
        return (
            f"The deck has {counted(value, f'{kind} card')}." if value else f"The {kind} cards are taken out."
        )
    if choices := {"next-starter": _STARTERS, "hands": _HANDS, "scoring": _SCORING}.get(name):
        return choices.get(value, "")
    cards = counted(value, "card") if type(value) is int else value
    return {
        "players": f"{value} people play.",
        "deal-size": stated_deal(value),
        "rounds": "A game is one round." if value == 1 else f"A game is {value} rounds.",
        "min-word-length": f"A word must be at least {cards} long to win a round.",
        "turn-limit": f"A round that nobody has won after {value} turns ends with no winner.",
        "target-score": f"Rounds are played until somebody has {value} points or more." if value else "",
        "minus-cap": f"A minus card takes at most {value} points." if value else "",
    }.get(name, "")
