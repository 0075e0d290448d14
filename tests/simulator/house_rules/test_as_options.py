"""A house rule is an option like any other, in every command."""

import json
import re
import shutil
from pathlib import Path

import pytest

from tests.command import refusal, save, simulate, summary
from tests.support import HOUSE_EXAMPLES, entries_of

SPELLED_OUT = "--config house-rules/spelled-out.toml --vocabulary age8"
ALPHABEETLES = "--config house-rules/alphabeetles.toml --vocabulary age8"
SMALL = "--games 100 --jobs 1 --no-report --json"


@pytest.fixture(autouse=True)
def _examples(scratch, two_styles, quick_charts):
    shutil.copytree(HOUSE_EXAMPLES, scratch / "house-rules")


def fires(found, name):
    return [arm["metrics"][f"fired-{name}"]["value"] > 0 for arm in found["arms"]]


def flowing(text):
    return " ".join(text.split())


def test_it_is_off_until_it_is_named():
    declared, plain = (summary(line)["arms"][0] for line in (SPELLED_OUT, "--vocabulary age8"))
    assert declared["rules"]["long-word"] is False
    assert plain["metrics"].items() <= declared["metrics"].items()


@pytest.mark.parametrize(("config", "name"), [(SPELLED_OUT, "theme-word"), (ALPHABEETLES, "long-win")])
def test_it_is_the_tweak_under_test(config, name):
    assert fires(summary(f"{config} --rule {name}"), name) == [False, True]


def test_it_is_set_in_every_arm():
    assert fires(summary(f"{SPELLED_OUT} --set catch-up --rule picture-bonus"), "catch-up") == [True, True]


def test_it_is_swept():
    assert fires(simulate(f"sweep catch-up=off,on {SPELLED_OUT} {SMALL}").json, "catch-up") == [False, True]


def test_it_is_audited():
    assert any(fires(simulate(f"audit {SPELLED_OUT} --rule catch-up {SMALL} --games 10").json, "catch-up"))


def test_it_is_tuned():
    search = "--vary catch-up --target fired-rate-catch-up=0.5..1 --trials 4"
    assert simulate(f"tune {SPELLED_OUT} {search} {SMALL}").json["arms"][-1]["rules"]["catch-up"] is True


def test_it_is_in_transcripts_and_replays():
    summary(f"{SPELLED_OUT} --rule catch-up --transcripts games.jsonl")
    game = json.loads(Path("games.jsonl").read_text(encoding="utf-8").splitlines()[3])
    fired = sum(entry.get("fired") == ["catch-up"] for entry in entries_of(game))
    told = simulate(f"replay {SPELLED_OUT} --set catch-up --number 3").out
    assert told.count("catch-up") >= fired > 1


def test_it_is_listed_with_the_rules():
    assert "theme-word" in simulate("rules --config house-rules/spelled-out.toml").out


def test_a_report_states_it_and_flags_one_that_never_fired():
    save(
        "mine.toml",
        """
        [house-rules.long-word]
        when = { word-length = ">=6" }
        then = { discard = 1 }

        [house-rules.giant]
        when = { word-length = 30 }
        then = { discard = 1 }
        """,
    )
    printed = simulate("--config mine.toml --games 200 --jobs 1 --rule long-word --rule giant --out run").out
    page = Path("run/report.html").read_text(encoding="utf-8")
    assert "When a player makes a word and the word has 6 or more cards, they discard 1 card." in flowing(
        page
    )
    for text in (page, printed):
        flags = [part for part in re.split(r"[.<]", flowing(text)) if "never fired" in part]
        assert flags and all("giant" in flag and "long-word" not in flag for flag in flags)


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("when = { colour = 'red' }\nthen = { discard = 1 }", ["mine.toml", "'ours'", "word-length"]),
        ("when = { word-in = 'absent.txt' }\nthen = { discard = 1 }", ["mine.toml", "absent.txt"]),
        ("when = { word-length >= 6 }", ["mine.toml", "Line 2"]),
    ],
)
def test_a_bad_one_is_refused_before_any_game(rule, words):
    save("mine.toml", f"[house-rules.ours]\n{rule}\n")
    message = flowing(refusal("--config mine.toml"))
    assert [word for word in words if word not in message] == []


def test_a_rule_for_the_other_game_is_called_so():
    save("mine.toml", '[house-rules.long-win]\nwhen = { move = "win" }\nthen = { score = 5 }')
    assert "--game alphabeetles" in refusal("--config mine.toml")
    save("mine.toml", "[house-rules.long-win]\nthen = { scor = 5 }")
    assert "--game" not in refusal("--config mine.toml")


def test_a_letter_that_no_card_has_gets_a_warning():
    save("mine.toml", '[house-rules.hard]\nwhen = { lays-letter = "qxz" }\nthen = { discard = 1 }')
    assert "lays-letter = ['q', 'x', 'z']" in simulate(f"--config mine.toml --rule hard {SMALL}").err
    assert "Warning" not in simulate(f"--config mine.toml {SMALL}").err
    assert "Warning" not in simulate(f"{SPELLED_OUT} --rule hard-letter {SMALL}").err


def test_two_rules_never_share_a_metric():
    save("mine.toml", "".join(f"[house-rules.{name}]\nthen.discard = 1\n" for name in ("rate-x", "x")))
    assert "fired-rate-x" in refusal("--config mine.toml")
