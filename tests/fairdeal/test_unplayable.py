"""A game that cannot be played is called that, and nothing better."""

import json
import re
from pathlib import Path

import pytest

import fairdeal
from analyses.registry import STUDIES
from simulator.wordplay.cards.reading import read_picture_deck, read_points_deck
from simulator.wordplay.playable import why_no_word
from tests.command import save, simulate
from tests.files import SAMPLES, text
from tests.support import word_list

FEW = {"games": 20, "jobs": 1}
DECKS = {"spelled-out": SAMPLES / "nobody-can-move.csv", "alphabeetles": SAMPLES / "beetles-no-word.csv"}
QUESTIONS = {
    "compare": {"rule": "players=3", "no_styles": True},
    "sweep": {"grid": "deal-size=5,6", "no_styles": True},
    "audit": {"no_styles": True},
    "cards": {},
    "tournament": {},
    "tune": {"trials": 2},
}
PRAISE = re.compile(r'\b(is|are) (fair|met)\b|meets the target|"(met|fair|matters)"')


@pytest.mark.parametrize(
    ("study", "game"), [*((study, "spelled-out") for study in QUESTIONS), ("compare", "alphabeetles")]
)
def test_every_study_opens_by_saying_so_and_why(study, game, scratch, quick_charts, two_styles):
    run = getattr(fairdeal, STUDIES[study].function)(
        game=game, deck=DECKS[game], out="run", **FEW, **QUESTIONS[study]
    )
    assert re.match(
        r"This game cannot be played: the letters of .* \(q, x and z\) spell no word", run.verdict[0]
    )
    assert run.summary["unplayable"][0]["why"] in run.verdict[0]
    page = Path("run/report.md").read_text("utf-8")
    assert "This game cannot be played" in page and not PRAISE.search(page + json.dumps(run.summary))
    assert not Path("run/tuned.toml").exists()


def test_a_search_that_cannot_start_names_the_real_cause():
    with pytest.raises(fairdeal.BadInput, match="This game cannot be played: the letters"):
        fairdeal.exploit(deck=DECKS["spelled-out"], **FEW)


def test_a_variant_that_cannot_be_played_is_not_said_to_shorten_the_game():
    run = fairdeal.simulate(rule="deal-size=2", no_styles=True, **FEW)
    assert run.verdict[0] == (
        "With deal size 2, this game cannot be played: no hand has the 3 cards that the shortest word needs."
    )
    assert run.summary["verdict"] is None and run.summary["effects"]


def test_a_sweep_names_the_cells_that_cannot_be_played_and_judges_the_rest():
    run = fairdeal.sweep("deal-size=1,2,9", no_styles=True, **FEW)
    assert run.verdict[1].startswith("With deal size 1 or deal size 2, this game cannot be played")
    assert run.summary["best-deals"][0]["deal-size"] == "all"


@pytest.mark.parametrize("question", [{"grid": "deal-size=4,9"}, {"grid": "turn-limit=3,300"}])
def test_nothing_is_advised_from_one_game(question):
    run = fairdeal.sweep(**question, games=1, jobs=1, no_styles=True)
    assert run.summary["advice"][0] == "Do not decide yet: 1 game cannot settle anything."
    assert "stalls" not in " ".join(run.verdict) and not run.summary["best-deals"]


def test_one_picture_is_not_counted_as_if_it_were_many(scratch):
    save("one.csv", "letter,picture,count\nc,cat,12\na,,12\nt,,12\ns,,6\n")
    run = fairdeal.cards(deck="one.csv", set="min-word-length=4", no_styles=True, **FEW)
    assert "the only picture earned no bonus" in " ".join(run.verdict)


class Drawn:
    def __init__(self, rules, rng):
        self.player, self.winners, self.left = 0, None, 4

    def moves(self):
        return ["wait"]

    def play(self, move, rng):
        self.left -= 1
        self.winners = None if self.left else []


def test_an_own_game_that_is_always_drawn_can_be_played_but_an_endless_one_cannot():
    asked = {"game": Drawn, "bots": "random", "no_styles": True, **FEW}
    assert not fairdeal.simulate(**asked).summary["unplayable"]
    assert "reached the move-limit" in fairdeal.simulate(**asked, set="move-limit=2").verdict[0]


def test_a_game_that_nobody_ever_wins():
    said = fairdeal.simulate(game="alphabeetles", set="turn-limit=1", no_styles=True, **FEW).verdict[0]
    assert said == "This game cannot be played: in all 20 games, play ran out of turns before anybody won."
    timed = fairdeal.simulate(set=["turn-limit=4", "stalemate=fewest-cards"], no_styles=True, **FEW)
    assert not timed.summary["unplayable"]


@pytest.mark.parametrize(
    ("read", "cards", "word", "playable"),
    [
        (read_picture_deck, "t o", "too", False),
        (read_picture_deck, "t o ?", "too", True),
        (read_picture_deck, "t o ?", "top", False),
        (read_picture_deck, "th e", "the", False),
        (read_picture_deck, "th t h e", "the", True),
        (read_points_deck, "T o p", "top", True),
        (read_points_deck, "P t o p", "top", False),
        (read_points_deck, "T o ???", "top", True),
    ],
)
def test_whether_a_deck_spells_a_word(read, cards, word, playable):
    deck = read(text("letter,points\n" + "".join(f"{card},1\n" for card in cards.split())))
    assert bool(why_no_word(deck, [word_list(word)], 3)) != playable


def test_words_that_are_lost_are_warned_of_beside_the_verdict(scratch):
    line = f"--words {SAMPLES / 'words-with-accents.txt'} --games 20 --jobs 1 --no-styles --no-report"
    said = " ".join(simulate(line).out.split())
    assert "6 of 7 words in words-with-accents.txt (86%) need letters that no card has: é and ê." in said
    assert "--fold-accents plays them" in said
    assert "no card has" not in simulate(f"{line} --fold-accents --transcripts t.jsonl").out
    assert '"ecole"' in Path("t.jsonl").read_text("utf-8")
