"""The options of AlphaBeetles."""

from simulator.games.readings import chosen_reading, switched_reading
from simulator.options import PLAYERS, Chance, Choice, DealSize, Option, Rules, Switch, Whole

BONUS_KINDS = ("double-card", "double-winner", "wild", "swap", "minus")
AS_IN_DECK = "deck"
MAX_ROUNDS = 100
LONG_WORD = 12  # winning words of this many cards or more are counted together
COUNTED_ROUNDS = 10  # rounds after which the hands are counted one by one

HANDS = ("keep", "top-up", "redeal")
STARTERS = ("youngest", "rotate", "winner", "loser")
FOLLOW_UP_COVERS = ("stuck", "always")
SCORINGS = ("pot", "own-cards")
SIGHTS = ("blind", "deck-open", "open")

_OPTIONS = (
    PLAYERS,
    Option("deal-size", 7, DealSize(), "setting", "Cards dealt to each player."),
    Option(
        "rounds",
        5,
        Whole(1, MAX_ROUNDS),
        "reading",
        "Rounds in a game.",
        "How many rounds make a game, when the rulebook says to play until the children have had enough?",
        (3, 10),
        sets_length=True,
    ),
    Option(
        "min-word-length",
        3,
        Whole(2, 10),
        "reading",
        "Cards in the shortest word that can win a round.",
        "How short may a winning word be?",
        (2, 4),
    ),
    chosen_reading(
        "hands",
        "keep",
        HANDS,
        "Between rounds, hands are kept, topped up to the deal size, or dealt afresh.",
        "What happens to the players' hands between rounds?",
    ),
    chosen_reading(
        "next-starter",
        "youngest",
        STARTERS,
        "Who starts a later round: seat 1, the next seat, the last round's winner, or the lowest score.",
        "Who starts the second and later rounds?",
    ),
    switched_reading(
        "follow-up-bonus",
        False,
        "A minus just drawn or swapped for may be played at once, and so may a double-winner to finish.",
        "May a bonus card that was just drawn or swapped for be played in the same turn?",
    ),
    chosen_reading(
        "follow-up-cover",
        "stuck",
        FOLLOW_UP_COVERS,
        "A card just drawn or swapped for may cover only if the player is still stuck, or always.",
        "May a card that was just drawn or swapped for cover a letter, when the player could now add one?",
    ),
    switched_reading(
        "draw-to-challenge",
        True,
        "A stuck player may draw while someone claims a word.",
        "Once a word is complete, may a stuck player still draw in the hope of changing it?",
    ),
    chosen_reading(
        "swap-sight",
        "deck-open",
        SIGHTS,
        "A swap takes a random card, a chosen card of the deck only, or a chosen card of anyone.",
        "Does a player who swaps get to look at the cards before taking one?",
    ),
    switched_reading(
        "doubles-stack",
        False,
        "Each double-winner card in a round doubles the points again.",
        "Do two Double for the Winner cards in one round double the points twice?",
    ),
    switched_reading(
        "minus-finish-collects",
        False,
        "A player who wins a round with a minus card collects the pot too.",
        "Does a player who finishes a word with Minus Points also collect its points?",
    ),
    switched_reading(
        "negative-scores", True, "A score can fall below zero.", "Can Minus Points take a score below zero?"
    ),
    Option(
        "finishing-move",
        True,
        Switch(),
        "setting",
        "A stuck player may take a claim with a double-winner or a minus card alone.",
    ),
    Option("one-card-rule", True, Switch(), "setting", "A player left with one card must shout, or draw."),
    Option(
        "forget-chance",
        0.1,
        Chance(),
        "setting",
        "How often a player left with one card forgets to shout.",
        needs=("one-card-rule",),
    ),
    *(
        Option(
            f"{kind}-cards",
            AS_IN_DECK,
            Whole(0, 20, AS_IN_DECK),
            "setting",
            f"How many {kind} cards there are, if not as many as the deck lists.",
        )
        for kind in BONUS_KINDS
    ),
    Option("turn-limit", 300, Whole(1, 10_000), "setting", "Turns after which a round ends with no winner."),
    Option(
        "target-score",
        0,
        Whole(0, 1000),
        "setting",
        f"Above 0, it replaces rounds: play until a round leaves a score this high, or {MAX_ROUNDS} rounds.",
        sets_length=True,
    ),
    Option(
        "scoring",
        "pot",
        Choice(SCORINGS),
        "setting",
        "A round's winner collects the whole pot, or everyone collects the letters that they laid.",
    ),
    Option("minus-cap", 0, Whole(0, 200), "setting", "Above 0, the most that a minus card takes."),
    Option("minus-steals", False, Switch(), "setting", "Whoever plays a minus gains what its target lost."),
    Option("refill", False, Switch(), "setting", "A turn ends by drawing up to the deal size."),
)
OPTIONS = {option.name: option for option in _OPTIONS}


def most_rounds(rules: Rules) -> int:
    return MAX_ROUNDS if rules["target-score"] else rules["rounds"]
