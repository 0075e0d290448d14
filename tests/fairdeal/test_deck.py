"""`simulate deck`"""

from pathlib import Path

import pytest

from simulator.games import GAME_FOLDERS
from tests.command import refusal, save, simulate
from tests.files import SAMPLES

pytestmark = pytest.mark.usefixtures("scratch")


def problems(line):
    return {each["problem"]: each["subjects"] for each in simulate(f"deck --json {line}").json["problems"]}


def test_json_has_an_entry_for_each_card_in_id_order():
    outcome = simulate(f"deck '{SAMPLES}/excel-europe.csv' --json")
    cards = outcome.json["cards"]
    assert [(card["id"], card["letter"]) for card in cards] == list(enumerate("ccaaat"))
    assert cards[0] == {"id": 0, "letter": "c", "picture": "café", "color": "red", "category": "food"}
    assert outcome.json["vowel-share"] == 0.5
    assert "Windows-1252" in outcome.err


def test_json_of_a_deck_with_points():
    cards = simulate(f"deck '{SAMPLES}/beetles-printed-names.csv' --game alphabeetles --json").json["cards"]
    assert len(cards) == 15
    assert cards[0] == {"id": 0, "kind": "uppercase", "letter": "b", "points": 3}


def test_what_was_read_is_shown():
    save("deck.csv", "letter,picture,colour,qty\nc,cat,[red],2\na,ant,Blue,3\nt,tree,blue,1\n7,,,4")
    shown = simulate("deck deck.csv").out
    for sentence in (
        "6 cards, 3 different letters",
        "50% of the cards are vowels",
        "4 number cards were removed",
        "Cards by color: blue (4) and [red] (2).",
        "Pictures that the deck cannot spell: ant, tree.",
    ):
        assert sentence in shown


@pytest.mark.parametrize("game", GAME_FOLDERS)
def test_nothing_is_wrong_with_the_stand_ins(game):
    shown = simulate(f"deck --game {game}").out
    assert "not the published deck" in shown and "found nothing wrong" in shown


def test_problems_with_pictures_and_letters():
    save("deck.csv", "letter,picture,n\nc,cat,2\na,act,2\nt,tatt,2\nx,tax,1\nz,,1\nqu,,1\no,ox,1")
    save("words.txt", "cat\ntax\ntatt\nox\nquote")
    assert problems("deck.csv --words words.txt --players 2") == {
        "picture-unspellable": ["tatt"],
        "picture-too-short": ["ox"],
        "picture-unknown": ["act"],
        "picture-wrong-letter": ["tax (on x)"],
        "letter-in-no-word": ["z"],
        "letter-unplayable": ["o", "qu"],
        "letter-without-card": ["e"],
    }


def test_problems_with_capitals():
    save("deck.csv", "letter,points,n\nC,1,1\nX,1,1\nTh,1,1\na,1,9\nt,1,9\nc,1,1\nh,1,1")
    save("words.txt", "cat\nthat")
    assert problems("deck.csv --game alphabeetles --words words.txt --players 2") == {
        "capital-starts-no-word": ["X"],
        "letter-in-no-word": ["c"],
    }


def test_each_seats_words_and_the_ban_are_used():
    save("week3.txt", "cat")
    save("ban.txt", "Apple")
    found = simulate("deck --json --bots casual,casual@week3.txt --ban ban.txt").json["problems"]
    by_age10, by_week3 = (each["subjects"] for each in found if each["problem"] == "picture-unknown")
    assert by_age10 == ["apple"]
    assert len(by_week3) == 77 and "cat" not in by_week3


def test_a_deck_that_cannot_be_played_is_still_shown():
    save("deck.csv", "letter\nж")
    assert {"unplayable", "no-words"} <= set(problems("deck.csv"))


def test_a_deck_that_cannot_be_read_is_refused():
    assert "no-header.csv, row 1" in refusal(f"deck '{SAMPLES}/no-header.csv'")
    assert "does not exist" in refusal("deck missing.csv")


@pytest.mark.parametrize("name", ["out/deck.csv", "Deck.XLSX"])
@pytest.mark.parametrize("game", GAME_FOLDERS)
def test_an_export_reads_back(game, name):
    cards = simulate(f"deck --game {game} --export {name} --json").json["cards"]
    assert simulate(f"deck {name} --game {game} --json").json["cards"] == cards


def test_an_export_replaces_a_file_only_when_told_to():
    save("deck.csv", "a day's edits")
    assert "--overwrite" in refusal("deck --export deck.csv")
    assert Path("deck.csv").read_text() == "a day's edits"
    assert simulate("deck --export deck.csv --overwrite").status == 0
    assert Path("deck.csv").read_text().startswith("letter,picture,color,category,count")


def test_blanks_are_counted_and_lack_no_trait():
    said = simulate(f"deck {SAMPLES / 'tiles-with-blanks.csv'}").out
    assert "It has 2 blanks" in said and "leave blank" not in said


def test_a_points_deck_that_spells_no_word():
    found = simulate(f"deck {SAMPLES / 'beetles-no-word.csv'} --game alphabeetles --json").json
    assert "no-words" in [problem["problem"] for problem in found["problems"]]


def test_the_cure_for_accented_words_is_offered():
    line = f"deck --words {SAMPLES / 'words-with-accents.txt'} --json"
    assert "--fold-accents plays them" in simulate(line).out
    assert "letter-without-card" not in simulate(f"{line} --fold-accents").out
