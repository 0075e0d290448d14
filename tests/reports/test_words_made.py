import json
import re
from collections import Counter

import pytest

from tests.command import simulate


@pytest.mark.parametrize("game", ["spelled-out", "alphabeetles"])
def test_the_words_made_are_those_of_the_transcripts(game, scratch, quick_charts, two_styles):
    assert simulate(f"--game {game} --games 30 --no-styles --out run --transcripts games.jsonl").status == 0
    made = Counter()
    for line in (scratch / "games.jsonl").read_text(encoding="utf-8").splitlines():
        told = json.loads(line)
        made.update(each["word"].upper() for each in told.get("rounds", ()) if each["ending"] == "word")
        made.update(each["word"].upper() for each in told.get("moves", ()) if each["kind"] != "pass")
    section = (scratch / "run" / "report.md").read_text(encoding="utf-8").split("The words made")[1]
    assert f"made {made.total()} words, {len(made)} of them different" in section
    shown = [
        (word, int(times))
        for word, times in re.findall(r"\| ([A-Z]+) \| (\d+) \|", section.split("</details>")[0])
    ]
    assert shown == made.most_common(10)
