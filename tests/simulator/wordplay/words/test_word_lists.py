import pytest

from simulator.errors import BadInput
from simulator.sources import Source
from simulator.wordplay.words.reading import read_words, without
from tests.files import notes, sample, text, workbook


def read(content):
    return read_words(text(content, name="mine.txt"))


def test_comments_definitions_and_phrases():
    words = read_words(sample("words-with-notes.txt"))
    assert words.words == ("act", "cat", "tact")
    assert "kept 3 words, and dropped 1 repeat" in notes(words)
    assert 'left out 2 rows with spaces, digits or punctuation: "can\'t" and "ice cream"' in notes(words)


def test_hunspell():
    words = read_words(sample("words-hunspell.dic"))
    assert words.words == ("act", "cat", "tact")
    assert "affix flags were ignored" in notes(words)
    assert '1 row with a proper noun: "Paris"' in notes(words)


def test_hunspell_words_that_the_affix_file_bars():
    words = read_words(sample("words-flagged.dic"))
    assert words.words == ("act", "cat")
    assert 'a forbidden word: "catt"' in notes(words) and 'suggested: "tact"' in notes(words)
    assert "plurals and other forms count only if they are listed" in notes(words)
    assert "put its .aff file beside it" in notes(read_words(sample("words-hunspell.dic")))


@pytest.mark.parametrize(
    ("affixes", "kept", "barred"),
    [
        ("FLAG long\nFORBIDDENWORD {}", "S{}x", "Sx{}"),
        ("FLAG num\nNOSUGGEST 12", "1,2,120", "3,12"),
        ("AF 2\nAF S\nAF S!\nNOSUGGEST !", "1", "2"),
        ("NEEDAFFIX é", "S", "Sé"),
    ],
)
def test_hunspells_kinds_of_flag_and_its_declared_encoding(affixes, kept, barred):
    words, rules = f"2\nżal/{kept}\nkot/{barred}\n", f"SET ISO8859-2\n{affixes}\n"
    assert read_words(Source("pl.dic", words.encode("l2"), affixes=rules.encode("l2"))).words == ("żal",)


def test_a_byte_order_mark_does_not_hide_the_first_line_of_an_affix_file():
    affixes = "FORBIDDENWORD X\n".encode("utf-8-sig")
    assert read_words(Source("en.dic", b"2\ncat\ndog/X\n", affixes=affixes)).words == ("cat",)


def test_the_samples_in_columns():
    assert read_words(sample("words-by-category.csv")).words == ("cat", "dog", "egg")
    with pytest.raises(BadInput, match='write "word" above it, or above each'):
        read_words(sample("words-in-a-grid.csv"))


def test_a_german_dictionary_keeps_its_nouns():
    nouns, others = ["Haus", "Zeitung", "Freiheit", "Übung"], ["gehen", "laufen", "rot", "und", "süß"]
    words = read("9\n\tLizenz\n" + "".join(f"{word}/S\n" for word in nouns + others))
    assert words.known == {word.lower() for word in nouns + others}


ORDINARY = {
    "any case": "CAT\r\nDog\r\n hen \r\n",
    "a header": "word\ncat\ndog\nhen\n",
    "a heading": "Spellings\ncat\ndog\nhen\n",
    "a title": "Week 3\n\ncat\ndog\nhen\n",
    "sections": "Pets:\ncat\ndog\n\nFarm:\nhen\n",
    "numbered": "1. cat\n2) dog\n3 hen\n",
    "bullets": "- cat\n• dog\nc) hen*\n",
    "full stops": "Cat.\nDog.\nHen.\n",
    "quotes and commas": "'cat',\n'dog',\n'hen'\n",
    "frequencies": "cat 1200\ndog 34\nhen 2\n",
    "marked definitions": "cat: a pet\ndog - it barks, loudly\nhen (n.) a bird\n",
    "unmarked definitions": "cat small furry animal\ndog loyal pet\nhen bird that lays eggs\n",
    "parts of speech": "cat n\ndog v\nhen noun\n",
    "comments": "// mine\ncat # pet\n; old\ndog\nhen\n",
    "a word column": 'Level;Word;Definition\n1;cat;a pet\n1;dog;"barks; bites"\n2;hen;bird\n',
    "numbered rows": "1,cat\n2,dog\n3,hen\n",
    "unknown headings": "animal,legs\ncat,4\ndog,4\nhen,2\n",
    "a translation beside the word": "Word,Spanish\ncat,gato\ndog,perro\nhen,gallina\n",
    "two columns called word": "Word 1,Word 2\ncat,dog\nhen,\n",
    "categories first": "category,item\npet,cat\npet,dog\nfarm,hen\n",
    "a column of parts of speech": "cat,noun\ndog,verb\nhen,noun\n",
    "a total": "word,count\ncat,1\ndog,2\nhen,3\nTotal,6\n",
}


@pytest.mark.parametrize("form", ORDINARY)
def test_ordinary_forms(form):
    assert read(ORDINARY[form]).words == ("cat", "dog", "hen")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("NA\nnull\nTrue\nNone\nnan\n", "na null true none nan"),
        ("word\nwork\nworm\n", "word work worm"),
        ("cat\nword\ndog\n", "cat word dog"),
        ("Apple\npear\n", "apple pear"),
        ("word,count\nthe,9\ntotal,9\n", "the total"),
        ("cat\netc.\ndog\n", "cat dog"),
        ("cafe\u0301\nCAFÉ\nﬁsh\n", "café fish"),
        ("Straße\nÄPFEL\n", "straße äpfel"),
        ("IRMAK\nİNEK\nKIRMIZI\n", "ırmak inek kırmızı"),
        ("ко\u0301шка\nЁЖ\n", "кошка ёж"),
        ("किताब\n", "किताब"),
    ],
)
def test_words_that_are_easily_lost(content, words):
    assert read(content).known == set(words.split())


def test_a_sheet_with_a_word_column():
    rows = [["Week 3"], [], ["No.", "Spelling word", "Notes"], [1, "cat", "easy"], [2, "dog"]]
    assert read_words(workbook(Read_me=[["For class 2"]], List=rows)).words == ("cat", "dog")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("cat, dog, hen\n", "row 1: there are several words"),
        ("Week 1,Week 2\ncat,dog\n", "row 2: there are several words"),
        ("cat,dog\nhen,fox\nowl\n", 'row 1: .*"cat" and "dog".*Which column'),
        ("cat\tdog\nhen\tfox\nowl\npig\nbee\n", "Which column"),
        ("English,Spanish\ncat,gato\ndog,perro\n", "Which column"),
        ("cat dog hen\nfox owl pig\n", "no words.*Left out 2 rows"),
        ("# nothing yet\n", "no words"),
    ],
)
def test_what_is_unclear_is_refused(content, cause):
    with pytest.raises(BadInput, match=cause):
        read(content)


def test_banning():
    left = without(read("cat\ndog\nhen\n"), [read("DOG\nowl\n"), read("hen\nice cream\n")])
    assert left.words == ("cat",)
    assert "2 words banned" in notes(left) and '"ice cream"' in notes(left)
    with pytest.raises(BadInput, match=r"Every word of mine\.txt is banned"):
        without(left, [left])
