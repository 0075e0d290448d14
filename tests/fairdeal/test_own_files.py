"""Whole runs with the designer's own cards and words."""

import json
from pathlib import Path

import pytest

from simulator.games import GAME_FOLDERS
from simulator.games.spelled_out import GAME
from simulator.games.spelled_out.deck import matching_values
from simulator.setup import read_rules
from simulator.wordplay.cards.reading import read_picture_deck
from tests.command import refusal, save, simulate, summary
from tests.files import SAMPLES, text

pytestmark = pytest.mark.usefixtures("scratch", "two_styles")

# The faces, the words, and the encoding that both files are saved in.
LANGUAGES = {
    "spanish": ("ñ a o n i u p", "año niño niña uña paño piña puño pan", "cp1252"),
    "russian": ("к о т р м д с ы", "кот рот ток дом сом сыр дым крот мост", "cp1251"),
    "pairs": ("qu th i t e a n s", "quit quite the that thin this then with", "utf-16"),
}


def own_files(game, faces, words, encoding="utf-8"):
    if game == "alphabeetles":
        rows = ["letter;points;qty", *(f"{face.upper()};2;1\n{face};1;6" for face in faces.split())]
    else:
        rows = ["letter;qty", *(f"{face.upper()};6" for face in faces.split())]
    Path("deck.csv").write_text("\n".join(rows), encoding)
    Path("words.txt").write_text("\n".join(words.upper().split()), encoding)
    return f"--game {game} --deck deck.csv --words words.txt --players 2 --encoding {encoding}"


def games(line):
    summary(f"{line} --no-styles --transcripts games.jsonl --overwrite", games=20)
    return [json.loads(game) for game in Path("games.jsonl").read_text("utf-8").splitlines()]


def words_made(line):
    """In either game."""
    played = games(line)
    moves = {move.get("word") for game in played for move in game.get("moves", ())}
    rounds = {each["word"] for game in played for each in game.get("rounds", ()) if each["ending"] == "word"}
    return (moves | rounds) - {None}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAME_FOLDERS)
def test_any_alphabet_plays(game, language):
    faces, words, encoding = LANGUAGES[language]
    made = words_made(own_files(game, faces, words, encoding))
    assert made <= set(words.split())
    assert all(face in " ".join(made) for face in faces.split()[:2])


@pytest.mark.parametrize("game", GAME_FOLDERS)
def test_word_length_counts_cards(game):
    line = own_files(game, "th e n", "the then")
    assert words_made(line) == {"then"}
    assert "the" in words_made(f"{line} --set min-word-length=2")


def test_quit_is_laid_with_three_cards_or_four_and_respelling_is_no_edit():
    played = games(f"{own_files('spelled-out', 'qu q u i t', 'quit')} --bots random")
    moves = [move for game in played for move in game["moves"] if move["kind"] != "pass"]
    assert {(move["kind"], len(move["cards"])) for move in moves} == {("lay", 3), ("lay", 4)}


@pytest.mark.parametrize("game", GAME_FOLDERS)
def test_a_banned_word_is_never_made(game):
    line = own_files(game, "c a t o", "cat cot act")
    save("ban.txt", "# not in class\nCot")
    assert "cot" in words_made(line)
    assert words_made(f"{line} --ban ban.txt") == {"cat", "act"}


def test_a_file_is_one_seats_vocabulary():
    save("week3.txt", "cat\nhat\nsun\nrun\npig")
    moves = [move for game in games("--bots casual@week3.txt,casual") for move in game["moves"]]
    first, second = (
        {move["word"] for move in moves if move["seat"] == seat and move.get("word")} for seat in (1, 2)
    )
    assert first and first <= {"cat", "hat", "sun", "run", "pig"}
    assert len(second) > 20


def test_a_run_says_what_it_kept_and_left_out():
    save("words.txt", "cat\nhat\nice cream")
    said = simulate("--words words.txt --games 10 --jobs 1 --no-report").err
    assert "kept 2 words" in said and '"ice cream"' in said


@pytest.mark.parametrize("game", GAME_FOLDERS)
def test_comparing_two_decks(game, quick_charts):
    simulate(f"deck --game {game} --export same.csv")
    save("qu.csv", Path("same.csv").read_text().replace("\nq,", "\nqu,").replace(",q,", ",qu,"))
    assert "changes nothing" in refusal(f"--game {game} --rule deck=same.csv")
    changed = summary(f"--game {game} --rule deck=qu.csv")
    assert [arm["name"] for arm in changed["arms"]] == ["baseline", "deck=qu.csv"]
    assert changed["arms"][1]["metrics"] == summary(f"--game {game} --deck qu.csv")["arms"][0]["metrics"]
    assert changed["arms"][1]["metrics"] != changed["arms"][0]["metrics"]


def test_an_unknown_column_can_be_matched_on():
    save("deck.csv", "letter,Back Colour,qty\nc,Gold,6\na,gold,6\nt,GOLD,6")
    line = "--deck deck.csv --players 2 --set matching-bonus"

    def discards(line):
        return [card for game in games(line) for move in game["moves"] for card in move.get("discards", ())]

    assert discards(line)
    assert discards(f"{line} --set 'matching-traits=Back Colour'")


def test_a_deck_that_lacks_a_default_trait_is_matched_on_its_own(quick_charts):
    line = f"--deck {SAMPLES / 'own-trait-names.csv'} --set matching-bonus"
    assert games(line) == games(f"{line} --set matching-traits=border-color+theme")
    assert games(line) != games(f"{line} --set matching-traits=theme")
    simulate(f"{line} --games 20 --jobs 1 --no-styles --out run")
    assert "the matching bonus uses border-color and theme" in Path("run/report.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("headings", "traits"),
    [("Card colour,category", "card-colour category"), ("color,category,set", "color category")],
)
def test_which_traits_match_by_default(headings, traits):
    deck = read_picture_deck(text(f"letter,count,{headings}\na,3{',x' * len(headings.split(','))}"))
    assert [trait for trait, _ in matching_values(read_rules(GAME, {}), deck)] == traits.split()


def test_the_sample_of_tiles_with_blanks_plays():
    played = games(f"--deck {SAMPLES / 'tiles-with-blanks.csv'} --players 2")
    assert any({6, 7} & set(move.get("cards", ())) for game in played for move in game["moves"])


@pytest.mark.parametrize("game", GAME_FOLDERS)
def test_the_last_of_64_faces_plays(game):
    faces = "abcdefghijklmnopqrstuvwxyzäöüñçéабвгдежзийклмнопрстуфхцчшщъыьэюя"
    assert len(set(faces)) == 64 and max(faces) == "я"
    words = " ".join(f"{face}{other}я" for face in faces for other in faces[::2])
    made = words_made(own_files(game, " ".join(faces), words))
    assert made and made <= set(words.split())
