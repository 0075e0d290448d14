"""Advice is written for a terminal. On a page, its flags and commands become the page's own labels."""

import re

from analyses.keys import Key
from analyses.registry import KEYS, STUDIES
from fairdeal.studio.fields import title_of
from fairdeal.studio.setup_form import HEADINGS
from simulator.games import GAME_FOLDERS, find_game


def is_asked(key: Key) -> bool:
    """The studio chooses the folder, always makes the report, and sends nothing off the machine."""
    return key.kind != "path" and key.name not in (
        "game",
        "json",
        "no-report",
        "scheduler",
        "overwrite",
        "trust",
        "encoding",
    )


LABELS = (
    {name: title_of(name) for name, key in KEYS.items() if is_asked(key)}
    | HEADINGS
    | dict.fromkeys(("bots", "table"), "Who plays")
    | dict.fromkeys(("words", "vocabulary"), "Words that the bots know")
    | {"ban": "Words that nobody may make", "games": "Games that the bots play", "jobs": "Cores"}
)
_GAMES = "|".join(GAME_FOLDERS)
_RULE = r"(?P<name>\w[\w.-]*\w)(?:[= ](?P<value>(?<==)[^\s,]*[^\s,.]|\d+))?"
_PHRASES = {
    r"Raise --games": "Extend the run",
    r"give simulate resume the run's folder and --games (\d+)": r"extend the run to \1 games",
    r"add --games (\d+) (\(.*?\)), or extend this run afterwards with `.*?`": r"extend it to \1 games \2",
    r"give --bots fitted": "press --bots fitted",
    r"--bots (best|fitted)\.toml, the bot in this run's folder": "“Ask questions of this bot”",
    r"run `simulate` on it, with --bots careful if you like": "ask what a rule does, with any bots",
    r"`?simulate replay(?: --number(?: \d+)?)?`?": "“Watch a game”",
    r"simulate deck shows": "“Cards and words” shows",
    r"`simulate(?: [a-z]+)?` needs": "This question needs",
    r"In the run's folder, simulate --config \S+ plays the changed game\.": "",
    r"with `simulate --set teams=2 --bots A,B,A,B`": "under “Choose each seat's player”, in another question",
    r"^To play it: '?--set .*": "",
    r"not --rule players": "and not what is tried instead",
    r", or write some with --transcripts": "",
    r"--transcripts and the studio write": "the studio writes",
    r"(?i)name (?:its|that game with) --game": "choose its game at the top of the page",
    r"Write: simulate fit \S+": "Choose their file, or bring one.",
    r"Declare some in a file, and name it with --config": "Build one under “Cards and words”",
    r"write --bots BOT@VOCABULARY": "open “Choose each seat's player”",
    r"names its own @VOCABULARY": "has been given its own",
    r", with --bots FILE\.py:Class": " to the folder where the studio was started",
    r"as in --encoding .*?=[\w-]+'?": "under “Did its letters come out wrong?”",
    r"(?:features\. Add )?features\(self, move\)[^.]*": "a programmer to describe its moves in numbers",
}


def reworded(text: object) -> str:
    """An indented line is a command to copy, or the designer's own code, and is left alone."""
    return re.sub(r"(?m)^\S.*", lambda line: _line(line[0]), str(text))


def question_in(hint: str) -> tuple[str, dict[str, str]] | None:
    """The study that a hint sends its reader to, and the fields that it fills in."""
    if not (found := re.search(rf"simulate ({'|'.join(STUDIES)})\b(.*)", hint)):
        return None
    fields: dict[str, list[str]] = {}
    for name, value in re.findall(r"--([a-z-]+) ('[^']*'|[^\s`]*[^\s`.,])", found[2]):
        fields.setdefault(name, []).append(value.strip("'"))
    return found[1], {name: "\n".join(values) for name, values in fields.items() if name in LABELS}


def _line(line: str) -> str:
    for phrase, wording in _PHRASES.items():
        line = re.sub(phrase, wording, line)
    return " ".join(map(_sentence, re.split(r"(?<=[.?]) (?=[A-Z])", line)))


def _sentence(given: str) -> str:
    """What no page can do is said to be for a terminal, and keeps its flags."""
    text = re.sub(rf"(?:([Aa]dd|use) )?--game ({_GAMES})", _game, given)
    text = re.sub(
        rf"(?:([Aa]dd|write) )?--(?:(?P<column>set|rule) |(?=(?:players|deal-size) \d)){_RULE}", _rule, text
    )
    text = re.sub(rf"(run )?`?simulate ({'|'.join(STUDIES)})\b`?", _question, text)
    flag = r"(?<![\w-])--([a-z][a-z-]*)"
    text = re.sub(flag, lambda found: f"“{LABELS[found[1]]}”" if found[1] in LABELS else found[0], text)
    lacking = set(re.findall(flag, text)) & KEYS.keys() or re.search(
        r"`simulate\b|\bsimulate (re|check|deck)", text
    )
    return f"At a terminal: {given}" if lacking else text


def _game(found: re.Match[str]) -> str:
    title = find_game(found[2]).title
    return _verb(found[1], "choose") + f"{title} at the top of the page" if found[1] else title


def _rule(found: re.Match[str]) -> str:
    label, value = title_of(found["name"]), found["value"] or "on"
    where = f" under “{HEADINGS['rule']}”" if found["column"] == "rule" else ""
    return f"{_verb(found[1], 'set')}“{label}” {'to' if found[1] else 'at'} {value}{where}"


def _question(found: re.Match[str]) -> str:
    return f"{_verb(found[1], 'ask')}“{STUDIES[found[2]].question}”"


def _verb(replaced: str | None, verb: str) -> str:
    return "" if not replaced else f"{verb.capitalize() if replaced.istitle() else verb} "
