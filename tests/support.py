"""Set-ups and matches from keyword rules, tiny decks and a few words."""

import gzip
import re
import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from analyses.experiment import Experiment
from simulator.games import find_game
from simulator.games.game import Dealing
from simulator.house_rules.reading import read_house_rule
from simulator.setup import make_setup
from simulator.sources import Source
from simulator.wordplay.cards.deck import LetterCard, LetterDeck
from simulator.wordplay.words.reading import read_words
from simulator.wordplay.words.vocabularies import DEFAULT_VOCABULARY, VOCABULARIES, vocabulary
from simulator.wordplay.words.wordlist import WordList
from strategies.match import Match
from strategies.registry import find_bot

ROOT = Path(__file__).resolve().parents[1]
HOUSE_EXAMPLES = ROOT / "examples" / "house-rules"
TRAITS = ("color", "category")


@cache
def figures_words(name):
    """`age6`, `age8` or `age10` as it was in Fairdeal 0.1, when the independent figures were taken."""
    cells = gzip.decompress((ROOT / "tests/samples/graded-words-0.1.tsv.gz").read_bytes()).decode().split()
    top = str(list(VOCABULARIES).index(name) + 1)
    return WordList(
        name, tuple(word for word, grade in zip(cells[::2], cells[1::2], strict=True) if grade <= top)
    )


def word_list(words, name="words"):
    """From "cat cot dog", or from any collection of words."""
    return WordList(name, tuple(sorted(set(words.split() if isinstance(words, str) else words))))


def picture_deck(text):
    """Spelled Out cards, each `letter[:picture[:color[:category]]]`: "p:pear:green e::red a r qu"."""
    cards = []
    for number, token in enumerate(text.split()):
        letter, picture, *values = [*token.split(":"), ""]
        traits = {trait: value for trait, value in zip(TRAITS, values, strict=False) if value}
        cards.append(
            LetterCard(number, letter, "blank" if letter == "?" else "letter", picture=picture, traits=traits)
        )
    return LetterDeck("tiny", tuple(cards), traits=TRAITS)


def points_deck(text):
    """AlphaBeetles cards, each a letter with its points or a bonus kind: "B3 o1 qu5 wild double-card"."""
    cards = []
    for number, token in enumerate(text.split()):
        if scored := re.fullmatch(r"(\D+)(\d+)", token):
            kind = "uppercase" if scored[1].isupper() else "lowercase"
            cards.append(LetterCard(number, scored[1].lower(), kind, int(scored[2])))
        else:
            cards.append(LetterCard(number, "", token))
    return LetterDeck("tiny", tuple(cards))


@cache
def stand_in(game):
    return find_game(game).read_deck(None)


def example_house_rules(game):
    """The `when` and `then` tables of the shipped examples, by name."""
    return tomllib.loads((HOUSE_EXAMPLES / f"{game}.toml").read_text(encoding="utf-8"))["house-rules"]


def example_rule(game, name):
    """One of them, as the `house` of `make`."""
    return {name: example_house_rules(game)[name]}


def example_words(name):
    return read_words(Source.read(HOUSE_EXAMPLES / name))


def make(game="spelled-out", *, deck=None, words=None, house=None, theme=None, **rules):
    """A Setup, such as `make(players=2, picture_bonus=True, words="age6")`.

    `words` is a vocabulary's name, a WordList, or a list of those with one a seat. Without it they are
    those with which the independent figures were taken. `house` maps names to
    tables of `when` and `then`; each such rule is on, unless a keyword turns it off. `word-in` means
    the WordList `theme` if there is one, and else a file among the examples.
    """
    declaration, house = find_game(game), house or {}
    words = words or figures_words(DEFAULT_VOCABULARY)
    seats = [vocabulary(each) if isinstance(each, str) else each for each in _listed(words)]
    load_words = (lambda _: theme) if theme else example_words
    declared = [read_house_rule(name, table, declaration.house, load_words) for name, table in house.items()]
    changes = dict.fromkeys(house, True) | {name.replace("_", "-"): value for name, value in rules.items()}
    return make_setup(declaration, changes, deck or stand_in(game), seats, declared)


def seated(setup, bots="casual", seed=0, **dealing):
    """A Match, such as `seated(make(), "random")`. `bots` is a name, a Bot, or a list with one a seat."""
    found = [find_bot(setup.game_name, bot) if isinstance(bot, str) else bot for bot in _listed(bots)]
    return Match(setup, tuple(found) * (setup.players // len(found)), Dealing(seed, **dealing))


def on_a_budget(game, name):
    """A named bot, with fewer playouts if it plans: for what must hold however long it thinks."""
    bot = find_bot(game, name)
    return replace(bot, playouts=min(bot.playouts, 64))


def first_two_styles(experiment, every=Experiment.styles):
    return every(experiment)[:2]


def entries_of(transcript):
    """Every move of a game, through all its rounds if it has any."""
    return [entry for told in transcript.get("rounds", [transcript]) for entry in told["moves"]]


def same_rows(first, second):
    return first.keys() == second.keys() and all(np.array_equal(first[name], second[name]) for name in first)


def public_words(name):
    """A published list that may not be shipped. The test is skipped where it is absent."""
    path = ROOT.parent / "shared" / "public" / name
    if not path.exists():
        pytest.skip(f"{name} is not beside the repository")
    return path.read_text(encoding="utf-8").split()


def _listed(value):
    return value if isinstance(value, list) else [value]
