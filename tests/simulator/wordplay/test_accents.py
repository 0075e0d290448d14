import pytest

from simulator.wordplay.accents import folded_words
from simulator.wordplay.words.reading import read_words
from tests.files import text


@pytest.mark.parametrize(
    ("cards", "written", "played"),
    [
        ("e c o l u r", "École cœur", "ecole coeur"),
        ("a n ñ o", "año ánó", "año ano"),
        ("α ι σ μ", "Άμα μαΐς", "αμα μαισ"),
        ("מ ל כ", "מלך מֶלֶךְ", "מלכ"),
        ("i j s c e l a", "ĳs cel·la ceŀla", "ijs cella"),
        ("c e l l·l a", "cel·la", "cel·la"),
        ("l o d z s", "łódź sß", "lodz sss"),
        ("l u ü", "lǘ", "lü"),
        ("t h", "thé", "thé"),
    ],
)
def test_a_letter_is_folded_only_if_no_card_has_it_and_one_has_its_plain_form(cards, written, played):
    words = read_words(text(written.replace(" ", "\n")))
    assert folded_words(words, tuple(cards.split())).known == set(played.split())
