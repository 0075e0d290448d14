from importlib.resources import files
from itertools import pairwise

import pytest

from simulator.errors import BadInput
from simulator.wordplay.words.vocabularies import VOCABULARIES, vocabulary


def test_each_holds_the_one_before():
    lists = [vocabulary(name) for name in VOCABULARIES]
    assert [len(each.words) for each in lists] == [2089, 5966, 12866, 43404, 108884]
    assert all(smaller.known < larger.known for smaller, larger in pairwise(lists))
    assert list(lists[-1].words) == sorted(lists[-1].known)


def test_children_know_picture_book_words_and_nobody_knows_blocked_ones():
    assert {"pear", "zebra", "kite"} <= vocabulary("age6").known
    picks = files("simulator.wordplay.words") / "data" / "picks"
    blocked, allowed = (set((picks / name).read_text("utf-8").split()) for name in ("block.txt", "allow.txt"))
    assert not (blocked - allowed) & vocabulary("expert").known


def test_a_mistyped_name_gets_the_nearest():
    with pytest.raises(BadInput, match="Did you mean 'adult'"):
        vocabulary("adults")
