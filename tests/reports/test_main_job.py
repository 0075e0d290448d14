"""The main job on the real games: what it finds, and how much a designer has to read."""

import re

import pytest

import fairdeal
from fairdeal.cli.running import watch
from tests.command import simulate


@pytest.fixture(scope="module")
def bonus():
    return fairdeal.simulate(rule="picture-bonus", games=12_000, jobs=1)


def holds(run):
    return {(finding["about"], finding["metric"]): finding["holds"] for finding in run.summary["findings"]}


def test_the_picture_bonus_always_shortens_the_game_and_the_first_movers_edge_depends(bonus):
    assert holds(bonus)["effect", "turns"] == "always"
    assert holds(bonus)["baseline", "first-mover-edge"] == "depends"
    assert bonus.verdict[0].startswith("For every style of play, adding the picture bonus shortens the game")


def test_a_style_is_the_run_that_its_name_gives(bonus):
    style = min(bonus.summary["styles"], key=lambda style: style["games"])
    alone = fairdeal.simulate(
        rule="picture-bonus", bots=style["name"], games=style["games"], no_styles=True, jobs=1
    )
    assert style["effects"] and all(effect in alone.summary["effects"] for effect in style["effects"])


def test_its_report_has_at_most_300_open_words_and_prints_on_one_page(bonus, browser, tmp_path):
    page = browser.new_page()
    page.goto(bonus.save_report(tmp_path).as_uri())
    shown = page.inner_text("body")
    assert len(shown.split()) - len(page.inner_text(".scorecard").split()) <= 300
    assert not re.search(r"--[a-z]|\w=\w|picture-bonus", shown)
    assert "discards 2 cards" in shown and bonus.summary["advice"][0] in shown
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1
    page.close()


def test_the_terminal_shows_a_screenful(bonus, capsys):
    watch(lambda monitor: bonus, as_json=False)
    shown = capsys.readouterr().out
    assert sum(len(line) // 80 + 1 for line in shown.splitlines()) <= 24
    assert shown.index("shortens the game") < shown.index("Advice: ") < shown.index("Comebacks")


def test_taking_out_the_double_winners_matters_and_the_terminal_gives_the_advice(scratch):
    line = "--game alphabeetles --rule double-winner-cards=0 --games 500 --jobs 1 --no-report --no-styles"
    shown, summary = simulate(f"{line} --out run").out, fairdeal.load("run").summary
    assert summary["verdict"] == "matters" and "narrows the winning margin" in shown.splitlines()[0]
    assert f"Advice: {summary['advice'][0]}" in shown
    assert (summary["styles"], summary["findings"]) == ([], [])
