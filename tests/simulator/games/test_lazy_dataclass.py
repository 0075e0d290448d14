"""A promised dataclass cannot be told from a plain one, and is not built until it is read."""

import copy
import pickle
from dataclasses import FrozenInstanceError, asdict, replace

import pytest

from simulator.games.lazy_dataclass import promiser_of
from simulator.games.spelled_out.views import Move

promise = promiser_of(Move)
PASS = Move("pass")


@pytest.mark.parametrize(
    "use",
    [
        repr,
        hash,
        asdict,
        replace,
        copy.copy,
        copy.deepcopy,
        lambda move: pickle.loads(pickle.dumps(move)),
        lambda move: (move == PASS, move != PASS),
        lambda move: move in (PASS,),
        lambda move: move.kind,
    ],
)
def test_its_first_use_may_be_any(use):
    assert use(promise(Move, "pass")) == use(PASS)


def test_it_is_built_once_and_only_when_read():
    built = []
    move = promise(lambda kind: built.append(kind) or Move(kind), "lay")
    assert isinstance(move, Move) and not built
    assert (move.kind, move.word, built) == ("lay", None, ["lay"])


def test_it_is_frozen_before_it_is_read():
    with pytest.raises(FrozenInstanceError):
        promise(Move, "pass").kind = "lay"
