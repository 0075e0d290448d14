"""A seed keeps its games."""

import json
import shutil

import pytest

from tests.release.record import EXAMPLES, HERE, MATCHES, played
from tests.support import RELEASED

RECORD = json.loads((HERE / "record.json").read_bytes())["matches"]


@pytest.fixture(scope="module")
def released_words(tmp_path_factory):
    path = tmp_path_factory.mktemp("words") / "age10.txt"
    path.write_text("\n".join(RELEASED.vocabulary("age10").words), encoding="utf-8")
    return path


@pytest.mark.parametrize("name", MATCHES)
def test_a_bot_plays_the_games_that_it_played_in_the_release(name, released_words, scratch):
    shutil.copytree(EXAMPLES / "house-rules", "house-rules")
    assert played({**MATCHES[name], "words": released_words, "no_styles": True}) == RECORD[name]
