from importlib.resources import files
from itertools import pairwise

import pytest

from simulator.errors import BadInput
from simulator.wordplay.words.vocabularies import VOCABULARIES, vocabulary


def test_each_holds_the_one_before():
    lists = [vocabulary(name) for name in VOCABULARIES]
    assert [len(each.words) for each in lists] == [5302, 10672, 17974, 43503, 108930]
    assert all(smaller.known < larger.known for smaller, larger in pairwise(lists))
    assert list(lists[-1].words) == sorted(lists[-1].known)


def test_children_know_picture_book_words_and_nobody_knows_blocked_ones():
    assert {"pear", "zebra", "kite"} <= vocabulary("age6").known
    picks = files("simulator.wordplay.words") / "data" / "picks"
    blocked, allowed = (set((picks / name).read_text("utf-8").split()) for name in ("block.txt", "allow.txt"))
    assert not (blocked - allowed) & vocabulary("expert").known


def test_a_word_is_graded_by_when_a_child_learns_it():
    assert {"foot", "pink", "snowman", "mommy", "pudding"} <= vocabulary("age6").known
    assert {"onus", "etymology", "hexadecimal"} <= vocabulary("adult").known - vocabulary("age10").known


def test_an_inflection_follows_its_stem():
    assert {"feet", "snowmen", "jumped", "jumping", "swam", "bigger"} <= vocabulary("age6").known
    assert {"juggled", "wrestling"} <= vocabulary("age8").known - vocabulary("age6").known


def test_children_are_spared_drugs_sex_cruelty_and_slurs():
    unfit = (
        "queer heroin drugs beer whiskey cigarettes virgin abortion murdered killing tortures slaves idiot"
    )
    assert not set(unfit.split()) & vocabulary("age10").known


def test_a_mistyped_name_gets_the_nearest():
    with pytest.raises(BadInput, match="Did you mean 'adult'"):
        vocabulary("adults")
