"""Options as a rulebook would state them, for a report to open with."""

from simulator.games.wording import stated_deal
from simulator.options import Rules
from simulator.sheets.text import counted


def stated(name: str, rules: Rules) -> str:
    """Empty where the option's meaning and its value say it well enough."""
    value = rules[name]
    bonus = name.partition("-")[0]
    if bonus in ("picture", "matching"):
        return _bonus(bonus, rules) if rules[f"{bonus}-bonus"] else f"There is no {bonus} bonus."
    cards = counted(value, "card") if type(value) is int else value
    each = str(value).replace("/", ", ")
    return {
        "players": f"{value} people play.",
        "deal-size": stated_deal(value),
        "min-word-length": f"Every word must be at least {cards} long.",
        "max-added": f"An edit may make a word up to {cards} longer."
        if value
        else "No edit may lengthen a word.",
        "must-keep": f"An edit must leave at least {cards} of the old word showing."
        if value
        else "An edit may cover the whole of the old word.",
        "repeat-words": "A word may be made again later in the game."
        if value
        else "No word may be made twice.",
        "edit-others": f"A player may edit {'the word in any zone' if value else 'only their own word'}.",
        "rebuild": "A player with no other move may pick up their zone and lay a new word."
        if value
        else "A player who can neither lay nor edit a word must pass.",
        "turn-limit": f"A game that nobody has won after {value} turns is abandoned.",
        "starter": "Who moves first is drawn by lot." if value == "random" else f"Seat {value} moves first.",
        "extra-cards": f"Whoever moves first is dealt {cards} more."
        if type(value) is int
        else f"Counting from whoever moves first, the players are dealt {each} more cards.",
        "pass-trades": f"A player who passes trades {cards} for new ones from the undealt stock.",
        "pass-draws": f"A player who passes draws {cards} from the undealt stock.",
        "mulligan-vowels": f"The cards are dealt again until every hand has {value} or more vowels.",
        "blanks": f"The deck has {counted(value, 'blank')}, for any letter that a hand has run out of."
        if type(value) is int
        else "",
        "teams": f"Players sit alternately in {value} teams, and a winner's whole team wins."
        if value
        else "Everybody plays alone.",
        "rounds": f"A match is {value} deals, each started by the next seat. Fewest cards left in all wins."
        if value != 1
        else "A game is one deal.",
    }.get(name, "")


def _bonus(bonus: str, rules: Rules) -> str:
    discards = counted(rules[f"{bonus}-discards"], "card")
    among = "of its cards" if rules["bonus-cards"] == "visible" else "of the cards just laid"
    if bonus == "picture":
        return f"A player whose word is pictured on one {among} discards {discards}."
    traits = rules["matching-traits"].replace("+", " or a ")
    return (
        f"A player who makes a word in which {rules['matching-cards']} {among} share a {traits} "
        f"discards {discards}."
    )
