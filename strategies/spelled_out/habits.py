"""What a person would see of a player who likes more of a feature, and of one who likes less."""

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
