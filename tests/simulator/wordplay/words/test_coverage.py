from simulator.wordplay.words.coverage import coverage_warnings
from tests.support import picture_deck, word_list


def test_letters_that_no_seat_can_use_are_named():
    deck, english = picture_deck("a ñ o qu"), word_list("oak", "english")
    (warning,) = coverage_warnings(deck, [english, english])
    assert "No word in english uses these letters of tiny: qu and ñ." in warning
    assert not coverage_warnings(deck, [english, word_list("año que")])
