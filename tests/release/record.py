"""Records what a release saves. Run it once, with that release installed: `python tests/release/record.py`.

Never record a format again with a later version: these files stand for what users have kept.
It makes format-N.tar.xz, a designer's working folder, and writes in format-N.json what the release read
back from each run there and in folders/, which holds those of format 1 and the first of format 2.
"""

import io
import json
import random
import re
import shutil
import tarfile
import tempfile
import threading
import time
from contextlib import chdir, suppress
from pathlib import Path

import fairdeal

HERE = Path(__file__).resolve().parent
EXAMPLES = HERE.parents[1] / "examples"

# Every draw shows in a move's name, so a transcript can be followed only with the same streams of chance.
DRAWS = '''
class Draws:
    """Keep or drop whatever was drawn."""

    options = {"players": 3}

    def __init__(self, rules, rng):
        self.scores, self.player, self.winners, self.left = [0] * rules["players"], 0, None, 9
        self.draw(rng)

    def draw(self, rng):
        cards = list(range(6))
        rng.shuffle(cards)
        self.drawn = [
            *cards, *rng.sample(range(6), 4), *rng.sample(range(99), 2), rng.randint(1, 6), rng.choice(cards),
            rng.randrange(50), *rng.choices(cards, k=2), int(rng.random() * 99), round(rng.gauss(50, 9)),
        ]

    def moves(self):
        return [f"{verb} {self.drawn}" for verb in ("keep", "drop")]

    def play(self, move, rng):
        self.scores[self.player] += sum(self.drawn) if move.startswith("keep") else 0
        self.player, self.left = (self.player + 1) % len(self.scores), self.left - 1
        self.draw(rng)
        if not self.left:
            self.winners = [seat for seat, score in enumerate(self.scores) if score == max(self.scores)]
'''
NOTEBOOK = """
import fairdeal
from fairdeal import Option

class Race:
    options = {"players": 2, "goal": Option(9, (5, 20), "Steps to the line.")}

    def __init__(self, rules, rng):
        self.goal, self.scores, self.player, self.winners = rules["goal"], [0, 0], 0, None

    def moves(self):
        return ["walk", "leap"]

    def play(self, move, rng):
        self.scores[self.player] += 2 if move == "walk" else rng.randint(0, 4)
        self.winners = [self.player] if self.scores[self.player] >= self.goal else None
        self.player = 1 - self.player

class Last:
    def choose(self, view, moves, rng):
        if not len(moves):
            raise fairdeal.RunFailure
        return moves[len(moves) - 1]
"""
DECK = b"letter,picture,count\na,ant,12\ne,egg,12\nt,tent,12\ns,sun,12\nr,rat,12\nn,net,6\n"
WORDS = (
    "an as at ant are art ate ear eat era net ran rat sat sea see set tan tar tea ten ants arts earn ears "
    "east eats near neat nest nets rant rate rats rent rest sane seat seen sent star tans tart tear teas "
    "tens tent test tree start stare state tears tents treat trees"
)
OWN_FILES = {"deck": "deck.csv", "words": "words.txt", "players": 2, "deal_size": 6}
HARBOUR = {"game": "harbour.py", "bots": "random"}
TRANSCRIBED = {
    "spelled-out": {**OWN_FILES, "set": ["picture-bonus", "matching-bonus"]},
    "alphabeetles": {"game": "alphabeetles", "set": "rounds=2", "players": 2},
    "harbour": HARBOUR,
    "draws": {"game": "draws.py", "bots": "random"},
}


def studies():
    cell = {"__name__": "__main__"}
    exec(compile(NOTEBOOK, "<cell>", "exec"), cell)
    word_game = {**OWN_FILES, "no_styles": True}
    return {
        "compare": (fairdeal.simulate, {**OWN_FILES, "rule": "picture-bonus", "no_report": False}),
        "sweep": (fairdeal.sweep, {**word_game, "grid": "min-word-length=2,3"}),
        "audit": (fairdeal.audit, word_game),
        "cards": (fairdeal.cards, {**word_game, "games": 200}),
        "tune": (fairdeal.tune, {**word_game, "trials": 3}),
        "tournament": (fairdeal.tournament, {**OWN_FILES, "bots": ["random", "casual"]}),
        "exploit": (fairdeal.exploit, {**OWN_FILES, "trials": 4}),
        "styles": (fairdeal.styles, {**OWN_FILES, "trials": 4, "count": 2}),
        "fit": (fairdeal.fit, {**TRANSCRIBED["spelled-out"], "played": "spelled-out.jsonl"}),
        "python-bot": (
            fairdeal.simulate,
            {**word_game, "bots": ["my_bots.py:VowelKeeper", "casual"], "rule": "picture-bonus"},
        ),
        "own-game": (fairdeal.simulate, {**HARBOUR, "no_styles": True, "no_report": False}),
        "own-sweep": (
            fairdeal.sweep,
            {"game": "pig.py", "bots": "random", "no_styles": True, "grid": ["goal=8..11", "players=2,3"]},
        ),
        "own-styles": (fairdeal.styles, {**HARBOUR, "bots": "thrifty.toml", "trials": 8, "count": 2}),
        "notebook": (fairdeal.simulate, {"game": cell["Race"], "bots": cell["Last"], "no_styles": True}),
    }


def make_runs():
    small = {"games": 40, "seed": 3, "jobs": 1, "no_report": True}
    for name, options in TRANSCRIBED.items():
        fairdeal.simulate(**{**small, **options, "games": 4}, no_styles=True, transcripts=f"{name}.jsonl")
    for name, (study, options) in studies().items():
        print(name, flush=True)
        study(**{**small, **options}, out=f"runs/{name}")
    stop = threading.Event()
    with suppress(fairdeal.Cancelled):
        fairdeal.simulate(
            **{**small, **OWN_FILES, "games": 10**6},
            rule="picture-bonus",
            out="runs/unfinished",
            progress=lambda now: len(list(Path("runs/unfinished").glob("games/arm-*"))) > 1 and stop.set(),
            cancel=stop,
        )


def use_the_studio():
    from fairdeal.studio.app import create_app
    from fairdeal.studio.guards import Guard

    app = create_app(Guard(8123, "token"))
    app.config.update(SERVER_NAME="127.0.0.1:8123")
    client, rng = app.test_client(), random.Random(0)
    client.get("/materials?token=token")

    def send(address, fields=None):
        page = client.post(address, data=fields or {}, follow_redirects=True)
        assert page.status_code == 200, (address, page.text)
        return page

    def play(game, fields, turns):
        from fairdeal.studio import saved_games

        page = send(f"/play?game={game}", fields)
        address = page.request.full_path
        for _ in range(turns):
            sitting = next(reversed(saved_games._sittings.values()))
            if sitting.play.over:
                break
            at = re.search(r'name="at"[^>]* value="([^"]*)"', page.text)[1]
            page = send(address, {"at": at, "rank": rng.randrange(len(sitting.play.moves()))})

    send("/materials/decks", {"file": (io.BytesIO(DECK), "mine.csv")})
    send("/materials/words", {"file": (io.BytesIO(Path("words.txt").read_bytes()), "mine.txt")})
    rule = {"compare.word-length": ">=", "when.word-length": "4", "then.next-draws": "1"}
    send("/house-rules", {**rule, "name": "long-word", "save": ""})
    table = {
        "set.deck": "runs/studio/spelled-out/decks/mine.csv",
        "set.long-word": "on",
        "set.deal-size": "8",
        "seat.3": "",
        "seat.4": "",
    }
    for turns in (999, 999, 1):
        play("spelled-out", table, turns)
        play("alphabeetles", {"set.rounds": "1", "seat.3": "", "seat.4": ""}, turns)
        play("draws.py", {"seat.2": "random", "seat.3": "random"}, turns)
    [config] = Path("runs/studio/spelled-out/played").glob("*/config.toml")
    kept, before = config.read_text(), set(Path("runs").iterdir())
    config.write_text(f"games = 40\njobs = 1\nno-report = true\n{kept}")
    send(f"/play/{config.parent.name}/fit")
    while not any(json.loads(state.read_bytes()).get("finished") for state in Path().rglob("*.state")):
        time.sleep(1)
    config.write_text(kept)
    [fitted] = set(Path("runs").iterdir()) - before
    send(f"/runs/{fitted.name}/adopt")


def read_back(folder):
    try:
        run = fairdeal.load(folder)
    except fairdeal.BadInput:  # it is unfinished
        import pandas as pd

        return {"rows": _turns(pd.read_parquet(folder / "games"))}
    found = {
        "verdict": run.verdict,
        "games": run.summary["games"],
        "turns": {arm["name"]: arm["metrics"]["turns"]["value"] for arm in run.summary["arms"]},
        "tables": {name: len(table) for name, table in run.tables.items()},
    }
    with suppress(fairdeal.BadInput):
        found["rows"] = _turns(run.games())
    return found | ({"charts": run.charts} if (folder / "report.json").exists() else {})


def _turns(rows):
    return {arm: [len(own), int(own["turns"].astype("int64").sum())] for arm, own in rows.groupby("arm")}


def _anonymous(member):
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    bulky = "styles/stages"  # hundreds of files, which nothing reads once a folder is of an older version
    return None if member.name.endswith(("lock", "__pycache__", bulky)) else member


if __name__ == "__main__":
    from simulator.runs.manifest import FORMAT

    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        for name in ("games/pig.py", "bots/my_bots.py"):
            shutil.copy(EXAMPLES / name, ".")
        for name in ("harbour.py", "harbour.csv"):
            shutil.copy(HERE.parent / "games" / name, ".")
        Path("draws.py").write_text(DRAWS.lstrip())
        Path("thrifty.toml").write_text("playouts = 0\n[weights]\nsure-haul = 1\ncrew = -0.2\n")
        Path("deck.csv").write_bytes(DECK)
        Path("words.txt").write_text(WORDS.replace(" ", "\n"))
        use_the_studio()
        make_runs()
        with tarfile.open(HERE / f"format-{FORMAT}.tar.xz", "w:xz") as archive:
            archive.add(".", filter=_anonymous)
        for file in HERE.glob("folders/*.zip"):
            shutil.unpack_archive(file, f"folders/{file.stem}")
        runs = sorted(manifest.parent for manifest in Path().glob("*/*/manifest.json"))
        record = {folder.as_posix(): read_back(folder) for folder in runs}
    (HERE / f"format-{FORMAT}.json").write_text(json.dumps(record, indent=1) + "\n", encoding="utf-8")
