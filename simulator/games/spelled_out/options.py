"""Spelled Out's options."""

from dataclasses import dataclass

from simulator.options import PLAYERS, Choice, DealSize, Option, Switch, Whole

DEFAULT_TRAITS = "color+category"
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
    Option(
        "bonus-cards",
        "visible",
        Choice(("visible", "laid")),
        "reading",
        "Which cards count for a bonus: all that show in the word, or only those just laid.",
        unclear="Do cards already on the table count towards a bonus?",
        readings=("laid",),
        needs=_BONUSES,
    ),
    Option(
        "bonuses-stack",
        True,
        Switch(),
        "reading",
        "One word can earn both bonuses. Off: only the larger counts.",
        unclear="Can one word earn both bonuses?",
        readings=(False,),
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
    Option(
        "add-where",
        "ends",
        Choice(("end", "ends", "anywhere")),
        "reading",
        "Where an edit may add letters: at the end, at either end, or anywhere.",
        unclear="Where in a word may a letter be added?",
        readings=("end", "anywhere"),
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
    Option(
        "repeat-words",
        True,
        Switch(),
        "reading",
        "A word may be made again later in the game.",
        unclear="May a word be made twice in a game?",
        readings=(False,),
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
    Option(
        "rebuild-length",
        "any",
        Choice(("any", "same-or-longer")),
        "reading",
        "How long a rebuilt word must be, beside the one picked up.",
        unclear="May a rebuilt word be shorter than the one picked up?",
        readings=("same-or-longer",),
        needs=("rebuild",),
    ),
    Option(
        "stalemate",
        "no-winner",
        Choice(("no-winner", "fewest-cards")),
        "reading",
        "Who wins when nobody goes out.",
        unclear="Who wins when nobody can move?",
        readings=("fewest-cards",),
    ),
    Option("turn-limit", 300, Whole(1, 10_000), "setting", "Turns after which a game is abandoned."),
)
OPTIONS = {option.name: option for option in _OPTIONS}
