"""Advice is written for a terminal. On a page, its flags and commands become the page's own labels."""

import re

from analyses.registry import KEYS, STUDIES
from fairdeal.studio.fields import title_of
from fairdeal.studio.setup_form import HEADINGS

_LABELS = {name: title_of(name) for name in KEYS} | HEADINGS | dict.fromkeys(("bots", "table"), "Who plays")
_PHRASES = {
    r"Raise --games": "Extend the run",
    r"give simulate resume the run's folder and --games (\d+)": r"extend the run to \1 games",
    r"add --games (\d+) (\(.*?\)), or extend this run afterwards with `.*?`": r"extend it to \1 games \2",
    r"--bots (best|fitted)\.toml, the bot in this run's folder": "“Ask questions of this bot”",
    r"run `simulate` on it, with --bots careful if you like": "ask what a rule does, with any bots",
    r"`?simulate replay`?": "“Watch a game”",
    r"`simulate(?: (?:tournament|exploit))?` needs": "This question needs",
}


def reworded(text: object) -> str:
    """An indented line is a command to copy, or the designer's own code, and is left alone."""
    return re.sub(r"(?m)^\S.*", lambda line: _reworded(line[0]), str(text))


def _reworded(line: str) -> str:
    for phrase, wording in _PHRASES.items():
        line = re.sub(phrase, wording, line)
    command = rf"(run )?`?simulate ({'|'.join(STUDIES)})\b`?"
    line = re.sub(command, lambda found: f"{'ask ' * bool(found[1])}“{STUDIES[found[2]].question}”", line)
    flag = r"(?<![\w-])--([a-z][a-z-]*)"
    return re.sub(flag, lambda found: f"“{_LABELS[found[1]]}”" if found[1] in _LABELS else found[0], line)
