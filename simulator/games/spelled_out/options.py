"""Spelled Out's options."""

from dataclasses import dataclass

from simulator.errors import BadInput
from simulator.games.readings import chosen_reading, switched_reading
from simulator.limits import MAX_PLAYERS
from simulator.options import PLAYERS, DealSize, Option, Rules, Switch, Whole

DEFAULT_TRAITS = "color+category"
AS_IN_DECK = "deck"
STOCK_OPTIONS = ("pass-trades", "pass-draws", "refill")  # those that draw from the stock
ADD_WHERE = ("end", "ends", "anywhere")
_BONUSES = ("picture-bonus", "matching-bonus")


@dataclass(frozen=True)
class TraitNames:
    def parse(self, text: str) -> str:
        names = [name.strip() for name in text.split("+")]
        if not all(names):
            raise ValueError(text)
        return "+".join(dict.fromkeys(names))

    def __str__(self) -> str:
        return "the deck's trait columns, joined by +"


@dataclass(frozen=True)
class ByPlace:
    """A number for each place in the turn order (`1/0/0/0`). Read it with `extra_cards`."""

    each: Whole

    def parse(self, text: str) -> int | str:
        numbers = [self.each.parse(part) for part in text.split("/")]
        if len(numbers) > MAX_PLAYERS:
            raise ValueError(text)
        return "/".join(map(str, numbers)) if numbers[1:] else numbers[0]

    def __str__(self) -> str:
        return f"{self.each} for the first mover, or one for each place in the turn order (1/0/0/0)"


@dataclass(frozen=True)
class TeamCount(Whole):
    def parse(self, text: str) -> int | str:
        if (teams := super().parse(text)) == 1:
            raise ValueError(text)
        return teams

    def __str__(self) -> str:
        return f"0, or a whole number from 2 to {self.high}"


def extra_cards(rules: Rules) -> list[int]:
    """For each place in the turn order."""
    players, listed = rules["players"], [int(part) for part in str(rules["extra-cards"]).split("/")]
    if any(listed[players:]):
        raise BadInput(
            f"extra-cards {rules['extra-cards']} names more places than the {players} players have. "
            f"List at most {players} places, or add --players {len(listed)}."
        )
    return (listed + [0] * players)[:players]


_OPTIONS = (
    PLAYERS,
    Option(
        "picture-bonus",
        False,
        Switch(),
        "optional",
        "A word that one of its own cards pictures earns discards.",
    ),
    Option("matching-bonus", False, Switch(), "optional", "A word whose cards share a trait earns discards."),
    Option(
        "picture-discards",
        2,
        Whole(0, 10),
        "setting",
        "Discards that the picture bonus earns.",
        needs=("picture-bonus",),
    ),
    Option(
        "matching-discards",
        1,
        Whole(0, 10),
        "setting",
        "Discards that the matching bonus earns.",
        needs=("matching-bonus",),
    ),
    Option(
        "matching-cards",
        3,
        Whole(2, 10),
        "setting",
        "Cards that must share a trait to match.",
        needs=("matching-bonus",),
    ),
    Option(
        "matching-traits",
        DEFAULT_TRAITS,
        TraitNames(),
        "reading",
        "The traits in which cards can match.",
        unclear="Which traits make cards match?",
        readings=("color", "category"),
        needs=("matching-bonus",),
    ),
    chosen_reading(
        "bonus-cards",
        "visible",
        ("visible", "laid"),
        "Which cards count for a bonus: all that show in the word, or only those just laid.",
        "Do cards already on the table count towards a bonus?",
        needs=_BONUSES,
    ),
    switched_reading(
        "bonuses-stack",
        True,
        "One word can earn both bonuses. Off: only the larger counts.",
        "Can one word earn both bonuses?",
        needs=_BONUSES,
    ),
    Option(
        "deal-size", "all", DealSize("all"), "setting", "Cards dealt to each player. all shares out the deck."
    ),
    Option("min-word-length", 3, Whole(2, 10), "setting", "The fewest cards in a word."),
    Option(
        "max-added",
        1,
        Whole(0, 3),
        "reading",
        "The most letters by which an edit can lengthen a word.",
        unclear="How many letters may an edit add?",
        readings=(0, 2, 3),
    ),
    chosen_reading(
        "add-where",
        "ends",
        ADD_WHERE,
        "Where an edit may add letters: at the end, at either end, or anywhere.",
        "Where in a word may a letter be added?",
    ),
    Option(
        "must-keep",
        1,
        Whole(0, 3),
        "reading",
        "Old letters that an edit must leave showing. At 0, CAT to DOG is an edit.",
        unclear="How much of a word may an edit cover?",
        readings=(0, 2, 3),
    ),
    switched_reading(
        "repeat-words",
        True,
        "A word may be made again later in the game.",
        "May a word be made twice in a game?",
    ),
    Option(
        "edit-others", True, Switch(), "setting", "Players may edit each other's words. Off: only their own."
    ),
    Option(
        "rebuild",
        True,
        Switch(),
        "setting",
        "A player with no other move may pick up their zone and lay a new word.",
    ),
    chosen_reading(
        "rebuild-length",
        "any",
        ("any", "same-or-longer"),
        "How long a rebuilt word must be, beside the one picked up.",
        "May a rebuilt word be shorter than the one picked up?",
        needs=("rebuild",),
    ),
    chosen_reading(
        "stalemate",
        "no-winner",
        ("no-winner", "fewest-cards"),
        "Who wins when nobody goes out.",
        "Who wins when nobody can move?",
    ),
    Option("turn-limit", 300, Whole(1, 10_000), "setting", "Turns after which a game is abandoned."),
    Option("starter", "random", Whole(1, MAX_PLAYERS, "random"), "setting", "The seat that moves first."),
    Option(
        "extra-cards",
        0,
        ByPlace(Whole(0, 10)),
        "setting",
        "More cards dealt, by place in the turn order. 1 is one more for whoever starts.",
        cures=(0, 1, 2, "2/1", "1/1", "0/1"),
    ),
    Option(
        "mulligan-vowels",
        0,
        Whole(0, 10),
        "setting",
        "The cards are dealt again until every hand has this many vowels.",
    ),
    Option(
        "blanks",
        AS_IN_DECK,
        Whole(0, 8, AS_IN_DECK),
        "setting",
        "Blank cards in the deck. Each can stand for any letter that the hand lacks.",
    ),
    Option(
        "pass-trades",
        0,
        Whole(0, 10),
        "setting",
        "Cards that a player who passes trades for new ones from the undealt stock.",
    ),
    Option(
        "pass-draws",
        0,
        Whole(0, 10),
        "setting",
        "Cards that a player who passes draws from the undealt stock.",
    ),
    Option(
        "refill",
        False,
        Switch(),
        "setting",
        "Each turn ends by drawing back up to the hand's first size, while the undealt stock lasts.",
    ),
    Option(
        "equal-turns",
        False,
        Switch(),
        "setting",
        "When somebody goes out, the lap is finished, and all who are out by then share the win.",
    ),
    Option(
        "teams",
        0,
        TeamCount(0, 4),
        "setting",
        "Teams, seated alternately. When one player wins, their whole team does. 0 is no teams.",
    ),
    Option(
        "rounds",
        1,
        Whole(1, 20),
        "setting",
        "Deals in a match, each started by the next seat. The fewest cards left over all of them wins.",
        sets_length=True,
    ),
)
OPTIONS = {option.name: option for option in _OPTIONS}
