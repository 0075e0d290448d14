"""What a weighing bot notices in a move. Chances come from the cards it cannot see and the words it knows."""

FEATURES = {
    "points": "Points that the move should bring: the round's points times the chance that its claim stands, "
    "plus any that a house rule gives at once.",
    "prize": "For a move that takes the claim, the round's points, however likely the claim is to stand.",
    "stakes": "Points that the move adds to the round, times the chance that it does not win the round.",
    "claims": "1 if the move takes the claim.",
    "safe-claim": "The chance that no opponent can disturb the claim that the move takes.",
    "replies": "For a move that takes the claim, the share of unseen cards that could disturb it.",
    "easy-finish": "The chance that an opponent can make a word of the text that the move leaves.",
    "next-finish": "The same chance for the next player alone.",
    "finishers": "Cards left in the hand, up to three, that could make a word of that text.",
    "answers": "The share of the letters that opponents could add, after which the hand could make a word.",
    "concedes": "Points that an opponent should collect because the move leaves their claim standing.",
    "concedes-leader": "The same, if no other opponent has a higher score.",
    "minus-points": "Points that a minus card takes away.",
    "minus-leader": "The same, if no other opponent has a higher score than its target.",
    "keep-letter": "Lowercase cards gained, less those spent. Cards drawn by a house rule count.",
    "keep-useful-letter": "The same, each counted by how often its letter ends a short word "
    "(1 for the best), over the copies held.",
    "keep-double-card": "Double-card cards gained, less those spent.",
    "keep-double-winner": "Double-winner cards gained, less those spent.",
    "keep-wild": "Wilds gained, less those spent.",
    "keep-swap": "Swap cards gained, less those spent.",
    "keep-minus": "Minus cards gained, less those spent.",
    "last-chance": "In a round after which the hand is not kept, the `keep-` worth of the bonus cards spent. "
    "A weight of 1 makes them free.",
    "opening": "1 if the move adds a lowercase card to the bare capital.",
    "long-opening": "For such a move, the cards in the shortest word that is still possible.",
    "impatience": "For a move that lays a letter, the laps of passes since the last one was laid.",
    "steering": "With house rules on wins: the change in the points that they are likely to add to the "
    "round, given the words that the text can become. A penalty on the move's own claim counts in full.",
    "whim": "A random number from 0 to 1, new for each move.",
}


def slots(*names: str) -> list[int]:
    """The places of these features among a compiled bot's weights."""
    return [list(FEATURES).index(name) for name in names]


# What a person would see of a player who likes more of a feature, and of one who likes less.
HABITS = {
    "points": ("go for the points that are likely to stand", "let likely points go"),
    "prize": ("claim a rich pot, however shaky the claim", "leave rich pots unclaimed"),
    "stakes": ("raise the pot for whoever wins it", "keep the pot small"),
    "claims": ("make a word at every chance", "pass up words"),
    "safe-claim": ("make words that nobody can answer", "pass up safe words"),
    "replies": ("make words that are easy to answer", "avoid words that are easy to answer"),
    "easy-finish": ("leave easy words for others", "leave letters that others cannot finish"),
    "next-finish": ("leave an easy word for the next player", "block the next player"),
    "finishers": ("steer for a word that the hand can finish", "lay letters with no finish in hand"),
    "answers": ("keep an answer ready for the next letter", "keep no answer ready"),
    "concedes": ("let other people's words stand", "fight every claim"),
    "concedes-leader": ("let the leader's words stand", "fight the leader's claims"),
    "minus-points": ("play minus cards readily", "hold minus cards back"),
    "minus-leader": ("aim minus cards at the leader", "spare the leader"),
    "keep-letter": ("build up a large hand", "spend letters freely"),
    "keep-useful-letter": ("save the letters that end words", "spend the letters that end words"),
    "keep-double-card": ("save double-cards", "spend double-cards at once"),
    "keep-double-winner": ("save double-winners", "spend double-winners at once"),
    "keep-wild": ("save wilds", "spend wilds at once"),
    "keep-swap": ("save swap cards", "swap at every chance"),
    "keep-minus": ("save minus cards", "spend minus cards at once"),
    "impatience": ("spend a card to get a stuck round moving", "wait out a stuck round"),
    "steering": ("steer the word towards what a rule rewards", "ignore what a rule rewards"),
    "opening": ("add the first letter from the hand", "avoid adding the first letter"),
    "long-opening": ("open towards a long word", "open towards a short word"),
}
