"""What the first release played and saved. With that release installed: `python tests/release/record.py`.

Never record again with a later version: these files stand for what users have kept. A later format gets
one folder beside them, made once with `python tests/release/record.py FORMAT`.
"""

import hashlib
import json
import shutil
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

import pandas as pd

import fairdeal

HERE = Path(__file__).resolve().parent
EXAMPLES = HERE.parents[1] / "examples"

BONUSES = ["picture-bonus", "matching-bonus"]
SPELLED_OUT_HOUSE = [
    "long-word",
    "hard-letter",
    "parting-gift",
    "theme-word",
    "no-plurals",
    "mercy",
    "catch-up",
]
SPELLED_OUT_RULES = {
    "printed": {},
    "bonuses": {"set": BONUSES},
    "house-rules": {"config": "house-rules/spelled-out.toml", "set": SPELLED_OUT_HOUSE},
    "readings": {
        "players": 3,
        "deal_size": "9/12/15",
        "set": [*BONUSES, "max-added=2", "add-where=anywhere", "repeat-words=off", "bonus-cards=laid"],
    },
}
ALPHABEETLES_RULES = {
    "printed": {},
    # Bots have since learnt to steer for rules on wins, so those rules are held by a saved folder.
    "house-rules": {"config": "house-rules/alphabeetles.toml", "set": ["no-plurals", "costly-cover"]},
    "readings": {
        "players": 3,
        "set": ["hands=top-up", "next-starter=winner", "swap-sight=open", "doubles-stack", "rounds=3"],
    },
}
GAMES = {"random": 40, "greedy": 40, "casual": 40, "careful": 40, "planner": 2}
MATCHES = {
    f"{game} {bot} {name}": {"game": game, "bots": bot, "games": games, "seed": 7, **rules}
    for game, all_rules in (("spelled-out", SPELLED_OUT_RULES), ("alphabeetles", ALPHABEETLES_RULES))
    for bot, games in GAMES.items()
    for name, rules in all_rules.items()
    if (game, bot) != ("alphabeetles", "greedy")
}

PERSONAS = ["six-year-old", "eight-year-old", "ten-year-old", "parent", "expert"]
LETTERS = "оооооеееееаааааиииинннтттсссррвввлллккммддппууяыьгзбч"
WORDS = (
    "кот кит рот род сон нос сом дом том тон вол лес вес сад сок рак мак лак бак дар пар вор сор рост мост"
)
FOLDERS = {
    "compare": (fairdeal.simulate, {"rule": "picture-bonus", "games": 120}),
    "side-checks": (fairdeal.simulate, {"rule": "matching-bonus", "deal_size": 7, "games": 5000}),
    "personas": (fairdeal.simulate, {"bots": PERSONAS, "set": BONUSES}),
    "beetle-personas": (fairdeal.simulate, {"game": "alphabeetles", "bots": PERSONAS}),
    "rules-on-wins": (
        fairdeal.simulate,
        {"config": "house-rules/alphabeetles.toml", "rule": ["long-win", "underdog"]},
    ),
    "python-bot": (fairdeal.simulate, {"bots": ["bots/my_bots.py:VowelKeeper", "bots/spelled-out.toml"]}),
    "code-page": (fairdeal.simulate, {"deck": "колода.csv", "words": "слова.txt", "players": 2}),
    "sweep": (fairdeal.sweep, {"grid": ["deal-size=7,9", "picture-bonus=off,on"], "table": "children"}),
    "audit": (fairdeal.audit, {"game": "alphabeetles", "set": "rounds=2"}),
    "cards": (fairdeal.cards, {"games": 200}),
    "tune": (fairdeal.tune, {"trials": 4}),
    "tournament": (fairdeal.tournament, {"bots": ["random", "greedy", "casual"], "players": 2}),
}
LATER_FOLDER = (
    fairdeal.simulate,
    {"bots": ["six-year-old", "parent", "bots/spelled-out.toml"], "rule": "picture-bonus", "no_styles": True},
)
MORE_GAMES = 10
REPLAYED = 3


def digest(thing):
    return hashlib.sha256(json.dumps(thing, sort_keys=True).encode()).hexdigest()[:16]


def played(options):
    """The moves of games stepped one by one, and the length of the same games played in bulk."""
    run = fairdeal.simulate(**options, jobs=1, transcripts="games.jsonl")
    lines = Path("games.jsonl").read_text(encoding="utf-8").splitlines()
    turns = run.summary["arms"][0]["metrics"]["turns"]["value"]
    return {"moves": digest([json.loads(line) for line in lines]), "turns": turns}


def replayed(folder):
    return digest(fairdeal.replay(folder, number=REPLAYED).transcript)


def resumed(folder):
    """The games of the main stage, once there are a few more."""
    games = json.loads(Path(folder, "summary.json").read_bytes())["games"]
    fairdeal.resume(folder, games=games + MORE_GAMES, jobs=1, no_report=True)
    rows = pd.read_parquet(Path(folder, "games"), columns=["arm", "number", "turns", "winners", "course"])
    return digest(sorted(rows.astype(str).to_numpy().tolist()))


def saved(name):
    study, options = FOLDERS.get(name, LATER_FOLDER)
    study(**{"games": 30, "seed": 3, **options}, jobs=1, no_report=True, out=name)
    Path(name, ".lock").unlink(missing_ok=True)
    shutil.make_archive(HERE / "folders" / name, "zip", name)
    return {"replayed": replayed(name), "resumed": resumed(name)}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        shutil.copytree(EXAMPLES, ".", dirs_exist_ok=True)
        cards = "".join(f"{letter};{LETTERS.count(letter)}\r\n" for letter in dict.fromkeys(LETTERS))
        Path("колода.csv").write_bytes(f"letter;count\r\n{cards}".encode("cp1251"))
        Path("слова.txt").write_bytes(WORDS.replace(" ", "\r\n").encode("cp1251"))
        if sys.argv[1:]:
            file = name = f"format-{int(sys.argv[1])}"
            record = {"folders": {name: saved(name)}}
        else:
            file = "record"
            record = {
                "matches": {name: played(options) for name, options in MATCHES.items()},
                "folders": {name: saved(name) for name in FOLDERS},
            }
    (HERE / f"{file}.json").write_text(json.dumps(record, indent=1) + "\n", encoding="utf-8")
