"""What a weighing bot notices in a move. A bot file gives each a weight."""

FEATURES = {
    "cards-shed": "Cards that leave the hand, less any that a rebuild picks up.",
    "hard-letters": "The rarity of each letter laid, less those picked up. E is 0, Q about 4, a blank less.",
    "spare-copies": "Cards laid whose letter the hand has more than once.",
    "vowel-gap": "How many cards the hand that is left is from being 45% vowels.",
    "growth": "Cards by which the zone's word grows. A new word counts from the shortest allowed.",
    "discards": "Discards earned, by a bonus or a house rule, less cards that a house rule makes it draw.",
    "gifts": "Cards that a house rule hands over, less any to a teammate who is nearly out.",
    "extra-turn": "1 if a house rule gives another turn; a share of that if an opponent loses one.",
    "own-zone": "1 for an edit of the player's own word.",
    "opening": "1 for laying a word in the player's empty zone.",
    "opening-length": "Cards in a word laid in the player's empty zone.",
    "rebuild": "1 for a rebuild.",
    "pass": "1 for a pass.",
}

# What a person would see of a player who likes more of a feature, and of one who likes less.
HABITS = {
    "cards-shed": ("lay many cards at once", "lay few cards at a time"),
    "hard-letters": ("get rid of hard letters early", "leave hard letters for later"),
    "spare-copies": ("shed doubled letters first", "keep doubled letters"),
    "vowel-gap": ("let the hand run short of vowels or consonants", "keep vowels and consonants in balance"),
    "growth": ("let words grow longer", "keep words short"),
    "discards": ("chase the moves that earn discards", "pass up discards"),
    "gifts": ("hand cards to others at every chance", "pass up chances to hand cards on"),
    "extra-turn": ("chase extra turns", "pass up extra turns"),
    "own-zone": ("work on the word in front of them", "edit other people's words"),
    "opening": ("lay a first word early", "put off laying a first word"),
    "opening-length": ("open with a long word", "open late or with a short word"),
    "rebuild": ("pick a word up when stuck", "wait it out when stuck"),
    "pass": ("wait it out when stuck", "pick a word up when stuck"),
}
