"""The manual describes the columns that a folder has, and no others."""

import re

import pytest

from simulator.games import GAME_FOLDERS, find_game
from tests.support import ROOT, example_house_rules, make, seated

PAGE = (ROOT / "docs" / "long-runs.md").read_text("utf-8")


def described(heading):
    section = PAGE.partition(f"### {heading}\n")[2].partition("\n#")[0]
    cells = re.findall(r"^- (`.*?`):", section, re.MULTILINE)
    return set(re.findall(r"`(.*?)`", " ".join(cells)))


@pytest.mark.parametrize("game", GAME_FOLDERS)
def test_every_column_is_described(game):
    house = dict([next(iter(example_house_rules(game).items()))])
    rows = seated(make(game, house=house, rounds=2), track_cards=True).play(0, 1)
    columns = {name + "-K" * (values.ndim == 2) for name, values in rows.items()}
    assert columns | {"arm"} == described("Both word games") | described(find_game(game).title)
