"""The command behind the published balance reports, at a trial size."""

import re

import pytest

from tests.command import python
from tests.support import ROOT

GAMES = 16
QUESTIONS = (
    "turn order fair",
    "do?",
    "deal size",
    "unclear sentences",
    "cards should change",
    "six-year-old",
)


@pytest.mark.parametrize("game", ["spelled-out", "alphabeetles"])
def test_a_trial_run_answers_every_question_and_says_what_it_depends_on(game, tmp_path):
    stale, own = tmp_path / game / "old.png", tmp_path / game / "mine.png"
    stale.parent.mkdir()
    for path in (stale, own):
        path.touch()
    page = tmp_path / f"{game}.md"
    page.write_text(f"![]({game}/old.png)")

    script = ROOT / "docs" / "balance" / "publish.py"
    outcome = python(script, *f"--game {game} --games {GAMES} --jobs 1 --out".split(), tmp_path)
    assert outcome.status == 0, outcome.err

    text = page.read_text(encoding="utf-8")
    answers = text.split("\n## ")[2:8]
    for question, answer in zip(QUESTIONS, answers, strict=True):
        assert question in answer.splitlines()[0]
        assert "Does it depend on the players or the deck?" in answer and "fewer vowels" in answer
    assert "\n## Does it matter who plays?" in text and "Settle this one first: How many rounds" not in text
    charts = re.findall(r"\]\((.+\.png)\)", text)
    assert charts and all((tmp_path / chart).stat().st_size for chart in charts)
    assert own.exists() and not stale.exists()
    assert str(tmp_path.parent) not in text and "tuned.toml" not in text
