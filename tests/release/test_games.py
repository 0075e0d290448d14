"""A seed keeps its games."""

import json
import shutil

import pytest

from tests.release.record import EXAMPLES, HERE, MATCHES, played

RECORD = json.loads((HERE / "record.json").read_bytes())["matches"]


@pytest.mark.parametrize("name", MATCHES)
def test_a_bot_plays_the_games_that_it_played_in_the_release(name, scratch):
    shutil.copytree(EXAMPLES / "house-rules", "house-rules")
    assert played(MATCHES[name]) == RECORD[name]
