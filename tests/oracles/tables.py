"""Hypothesis strategies for whole tables: cards, words, options and house rules, as keywords of `Pair`."""

import os
import random
from dataclasses import replace
from string import ascii_lowercase

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st

from simulator.wordplay.words.vocabularies import vocabulary
from tests.oracles.spelled_out_tweaks import tweaks
from tests.support import picture_deck, points_deck, stand_in, word_list

BONUS_KINDS = ("double-winner", "double-card", "wild", "swap", "minus")
SIXTY_FOUR = (*ascii_lowercase, *"äéñöüß", *map(chr, range(ord("а"), ord("я") + 1)))

# Invented words use few faces, so that most are an edit apart and every rule comes into play.
ALPHABETS = {
    "plain": ("a", "e", "s", "t", "z"),
    "several-letters": ("a", "h", "q", "qu", "s", "t", "th", "u", "ñ"),
    "overlapping": ("a", "ab", "b", "ba", "s"),
    "sixty-four": ("a", "s", "z", "ü", "ю", "я"),  # the rest of the 64 are in the deck, and in a few words
}
EVERY_ALPHABET = (*ALPHABETS, "english", "english-qu")
ODD_FACES = ("qu", "ab", "ñ", "я")  # the last is the 64th face, whose bit is a mask's sign

SEEDS = st.integers(0, 2**31)
SWITCH = st.booleans()


def examples(count):
    """Seeded settings. PROOF_EFFORT=20 in the environment tries twenty times as many tables."""
    return settings(
        max_examples=count * int(os.environ.get("PROOF_EFFORT", "1")),
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],  # a table is too costly to shrink, and is printed when it fails
        suppress_health_check=list(HealthCheck),
    )


def one_of(*values):
    return st.sampled_from(values)


SPELLED_OUT_OPTIONS = {
    "picture-bonus": SWITCH,
    "matching-bonus": SWITCH,
    "picture-discards": one_of(2, 0, 1, 10),
    "matching-discards": one_of(1, 0, 2, 3),
    "matching-cards": one_of(3, 2, 4),
    "matching-traits": one_of("color+category", "color", "category"),
    "bonus-cards": one_of("visible", "laid"),
    "bonuses-stack": SWITCH,
    "min-word-length": one_of(3, 2, 4),
    "max-added": one_of(1, 0, 2, 3),
    "add-where": one_of("ends", "end", "anywhere"),
    "must-keep": one_of(1, 0, 2, 3),
    "repeat-words": SWITCH,
    "edit-others": SWITCH,
    "rebuild": one_of(True, True, False),
    "rebuild-length": one_of("any", "same-or-longer"),
    "stalemate": one_of("no-winner", "fewest-cards"),
    "turn-limit": one_of(40, 25, 6),
}
ALPHABEETLES_OPTIONS = {
    "rounds": one_of(3, 1, 2, 4),
    "min-word-length": one_of(3, 2, 4),
    "hands": one_of("keep", "top-up", "redeal"),
    "next-starter": one_of("youngest", "rotate", "winner", "loser"),
    "follow-up-bonus": SWITCH,
    "follow-up-cover": one_of("stuck", "always"),
    "target-score": one_of(0, 0, 0, 1, 12),
    "scoring": one_of("pot", "own-cards"),
    "minus-cap": one_of(0, 3, 8),
    "minus-steals": SWITCH,
    "refill": one_of(False, False, True),
    "draw-to-challenge": SWITCH,
    "swap-sight": one_of("deck-open", "blind", "open"),
    "doubles-stack": SWITCH,
    "minus-finish-collects": SWITCH,
    "negative-scores": SWITCH,
    "finishing-move": one_of(True, True, False),
    "one-card-rule": one_of(True, True, False),
    "forget-chance": one_of(0.5, 0, 1),
    **{f"{kind}-cards": one_of(3, 0, 1, 6) for kind in BONUS_KINDS},
    "turn-limit": one_of(150, 25, 5),
}

_COUNTS = one_of(">=4", "<=3", ">2", "<5", "!=3", "2..4", 1, 3, ">=6", "<=0")
_LETTERS = one_of("s", ["a", "z"], ["th", "qu", "ab", "я"], ["t", "ñ", "b", "e"])
_CONDITIONS = {
    "word-length": _COUNTS,
    "hand-size": _COUNTS,
    "lays-letter": _LETTERS,
    "just-adds": _LETTERS,
    "word-in": st.just("theme.txt"),
}
CONDITIONS = {
    "spelled-out": {
        **_CONDITIONS,
        "cards-laid": _COUNTS,
        "zone": one_of("own", "opponent"),
        "same-zone": SWITCH,
        "bonus": one_of("picture", "matching", "any", "none"),
        "standing": one_of("most-cards", "fewest-cards"),
    },
    "alphabeetles": {**_CONDITIONS, "standing": one_of("last", "first")},
}
_FORBID = {"forbid": st.just(True)}
_FEW, _POINTS = one_of(1, 2, 10), one_of(5, -3, 50, -50)
EFFECTS = {  # (the moves that they go with, effects)
    "spelled-out": [
        (
            ("word", "lay", "edit", "rebuild", "forced-pass", "pass"),
            dict.fromkeys(("discard", "give"), _FEW)
            | dict.fromkeys(("draw", "next-draws"), one_of(1, 2, 3))
            | dict.fromkeys(("extra-turn", "skip-next"), st.just(True)),
        ),
        (("lay", "edit", "rebuild"), _FORBID),
    ],
    "alphabeetles": [
        (("add", "cover"), {"score": _POINTS, "draw": _FEW}),
        (("win",), {"score": _POINTS, "multiply": one_of(2, 3, 10)}),
        (("add", "cover", "win"), {"score": _POINTS}),
        (("add", "cover"), _FORBID),
    ],
}


def _some(draw, strategies, least):
    names = draw(st.lists(one_of(*strategies), min_size=least, max_size=2, unique=True))
    return {name: draw(strategies[name]) for name in names}


@st.composite
def house_rules(draw, game):
    moves, effects = draw(one_of(*EFFECTS[game]))
    when = _some(draw, CONDITIONS[game], least=int(effects is _FORBID))
    if moves == ("win",) or draw(SWITCH):
        when["move"] = draw(st.lists(one_of(*moves), min_size=1, unique=True))
    return {"when": when, "then": _some(draw, effects, least=1)}


def _invented_words(alphabet, rng):
    faces = ALPHABETS[alphabet]
    words = {"".join(rng.choices(faces, k=rng.randint(2, 6))) for _ in range(rng.choice((40, 150, 400)))}
    if alphabet == "sixty-four":
        words |= {face + "".join(rng.choices(faces, k=2)) for face in SIXTY_FOUR}
        words |= {"".join(rng.choices(faces, k=2)) + face for face in SIXTY_FOUR}
    return sorted(words)


def _invented_deck(game, alphabet, words, rng):
    faces = [*ALPHABETS[alphabet], *rng.choices(ALPHABETS[alphabet], k=rng.choice((10, 10, 30, 60)))]
    faces += SIXTY_FOUR if alphabet == "sixty-four" else ()
    rng.shuffle(faces)
    if game == "spelled-out":
        short = [word for word in words if len(word) <= 4]
        colors, categories = ("red", "blue", "green", "toy", ""), ("food", "toy", "home", "")
        pictures = {face: ["", *(word for word in short if face in word)] for face in faces}
        cards = [
            (face, rng.choice(pictures[face]), rng.choice(colors), rng.choice(categories)) for face in faces
        ]
        return picture_deck(" ".join(map(":".join, cards)))
    points = {face: rng.randint(0, 5) for face in faces}
    only_wild = rng.choice(("z", "t", "-"))  # a letter of the words that has no lowercase card
    capitals = [f"{face.upper()}{rng.randint(1, 5)}" for face in ALPHABETS[alphabet]]
    return points_deck(
        " ".join([*capitals, *(f"{face}{points[face]}" for face in faces if face != only_wild)])
    )


def _cards_and_words(game, alphabet, rng):
    if alphabet in ALPHABETS:
        words = _invented_words(alphabet, rng)
        return _invented_deck(game, alphabet, words, rng), words
    deck, spelled_as = stand_in(game), {"q": "qu", "x": "th", "j": "ñ"} if alphabet == "english-qu" else {}
    cards = tuple(replace(card, letter=spelled_as.get(card.letter, card.letter)) for card in deck.cards)
    return replace(deck, cards=cards), vocabulary("age6").words


def _slant(largest_deal, rng):
    """Dead rounds and forgotten shouts need several options to line up, so some tables are made for them."""
    no_deck = {
        "target-score": 0,
        "swap-cards": 0,
        "minus-cards": 0,
        "turn-limit": 150,
        "min-word-length": 6,
        "deal-size": largest_deal,
    }
    small_hands = {
        "deal-size": min(2, largest_deal),
        "hands": "redeal",
        "one-card-rule": True,
        "refill": False,
    }
    return rng.choice(({}, {}, {}, no_deck, small_hands))


@st.composite
def tables(draw, game, house=False, alphabets=EVERY_ALPHABET):
    options = SPELLED_OUT_OPTIONS if game == "spelled-out" else ALPHABEETLES_OPTIONS
    chosen, alphabet = draw(st.fixed_dictionaries(options)), draw(one_of(*alphabets))
    rng = random.Random(f"{draw(SEEDS)} {chosen} {alphabet}")  # Hypothesis repeats a few favourite numbers
    deck, words = _cards_and_words(game, alphabet, rng)
    players = draw(one_of(2, 3, 4, 2, 3, 5, 6, 7, 8))

    def some_words(share):
        return word_list(rng.sample(words, int(len(words) * share)))

    dealt = sum(card.kind in ("letter", "lowercase") for card in deck.cards)
    largest = max(min(dealt // players, 16), 1)
    sizes = [str(rng.randint(min(3, largest), largest)) for _ in range(players)]
    deals = [largest, "/".join(sizes), "/".join(["1", *sizes[1:]])]
    deals += ["all"] if game == "spelled-out" and dealt // players <= 20 else []
    rules = draw(st.lists(house_rules(game), min_size=1, max_size=4)) if house else []
    return {
        "deck": deck,
        "words": [some_words(0.6) for _ in range(players)] if draw(SWITCH) else word_list(words),
        "house": {f"rule-{number}": rule for number, rule in enumerate(rules)},
        "theme": some_words(0.4),
        "players": players,
        "deal-size": draw(one_of(*deals)),
        **chosen,
        **(_slant(largest, rng) if game == "alphabeetles" else tweaks(deck, players, largest, rules, rng)),
    }
