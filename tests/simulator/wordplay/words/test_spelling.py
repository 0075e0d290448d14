from hypothesis import given, settings
from hypothesis import strategies as st

from simulator.wordplay.words.spelling import spell
from simulator.wordplay.words.wordlist import WordList


def listed(words):
    return WordList("words", tuple(sorted(words)))


def rows(spellings, faces):
    return [
        (spellings.words[word], tuple(faces[index] for index in letters[:length]))
        for word, length, letters in zip(spellings.word, spellings.length, spellings.letters, strict=True)
    ]


def splits(word, faces):
    if not word:
        return [()]
    return [
        (face, *rest) for face in faces if word.startswith(face) for rest in splits(word[len(face) :], faces)
    ]


def test_quit_takes_three_cards_or_four():
    faces = ("i", "q", "qu", "t", "u", "ñ")
    assert rows(spell((listed(["quit", "zoo"]),), faces), faces) == [
        ("quit", ("q", "u", "i", "t")),
        ("quit", ("qu", "i", "t")),
    ]


def test_each_spelling_says_which_seats_know_it():
    child, adult = listed(["at"]), listed(["at", "tat"])
    assert spell((child, adult, child), ("a", "at", "t")).known_by.tolist() == [0b111, 0b111, 0b010, 0b010]


@settings(deadline=None, derandomize=True, database=None)
@given(
    st.sets(st.text("abñ", min_size=1, max_size=9), max_size=8),
    st.lists(st.text("abñ", min_size=1, max_size=4), unique=True, max_size=10).map(tuple),
)
def test_every_spelling_is_listed_once(words, faces):
    spellings = spell((listed(words),), faces)
    assert sorted(rows(spellings, faces)) == sorted(
        (word, row) for word in words for row in splits(word, faces)
    )
    assert spellings.word.tolist() == sorted(spellings.word)
