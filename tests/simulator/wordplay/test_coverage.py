from simulator.wordplay.coverage import coverage_warnings
from tests.support import picture_deck, word_list


def test_letters_that_no_seat_can_use_are_named():
    deck, english = picture_deck("a ñ o qu"), word_list("oak", "english")
    _, warning = coverage_warnings(deck, [english, english])
    assert "No word in english uses these letters of tiny: qu and ñ." in warning
    assert not coverage_warnings(deck, [word_list("año"), word_list("quo")])


def test_words_that_need_a_letter_which_no_card_has():
    deck = picture_deck("c a t e")
    (warning,) = coverage_warnings(deck, [word_list("cat été tête dé", "mine")])
    assert "3 of 4 words in mine (75%) need letters that no card has: é, d and ê." in warning
    assert "--fold-accents plays 2 of them" in warning
    assert "--fold-accents" not in coverage_warnings(deck, [word_list("cate dog")])[0]
