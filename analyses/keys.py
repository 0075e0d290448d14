"""The options that studies share, declared once for the command line, config files, the API and forms."""

from dataclasses import dataclass
from typing import Any, Literal

MOST_GAMES = 10**10

# The plain kinds are read from their declaration alone. The others need the game, and have readers.
PlainKind = Literal["switch", "whole", "number", "choice", "text", "file"]
Kind = PlainKind | Literal["path", "game", "changes", "grid", "bots", "precision"]


@dataclass(frozen=True)
class Key:
    name: str
    kind: Kind
    takes: str  # how help shows its value; empty for a switch
    meaning: str
    repeatable: bool = False
    low: int = 0  # of a whole number; any other number is above 0
    high: int = 0
    choices: tuple[str, ...] = ()
    default: Any = None  # for a form to show
    example: str = ""  # for a form to suggest
    noun: str = ""  # what a message calls its file

    @property
    def keyword(self) -> str:
        return self.name.replace("-", "_")


_KEYS = (
    Key("game", "game", "NAME", "The game to play. `simulate rules` names them."),
    Key(
        "games",
        "whole",
        "N",
        "Games with each set of rules, such as 100000, 100k or 1e6. Default 10000.",
        low=1,
        high=MOST_GAMES,
        default=10_000,
    ),
    Key(
        "rule",
        "changes",
        "NAME[=VALUE]",
        "The tweak to compare with the baseline on the same deals. Several make one variant. "
        "NAME may be a cell, as in Scribe.cost=5, or game=FILE.py.",
        repeatable=True,
    ),
    Key(
        "set",
        "changes",
        "NAME[=VALUE]",
        "Change a rule or a cell in every game. Repeatable.",
        repeatable=True,
    ),
    Key("players", "changes", "N", "Short for --set players=N."),
    Key("deal-size", "changes", "N", "Short for --set deal-size=N."),
    Key(
        "bots",
        "bots",
        "A[,B...]",
        "One bot for all seats, or one a seat. Each is BOT[@VOCABULARY], where BOT is a name, "
        "a .toml file or FILE.py:Class. Default casual.",
    ),
    Key(
        "table",
        "bots",
        "NAME",
        "A ready-made table of players, in place of --bots. `simulate bots` lists them.",
    ),
    Key(
        "vocabulary",
        "bots",
        "NAME",
        "For seats that name none: age6, age8, age10 (default), adult or expert.",
    ),
    Key(
        "words",
        "file",
        "FILE",
        "Your own word list, for every seat that has no @VOCABULARY.",
        noun="word list",
    ),
    Key("ban", "file", "FILE", "Words that nobody may make. Repeatable.", True, noun="list of banned words"),
    Key(
        "deck",
        "file",
        "FILE",
        "Your own cards, as CSV, TSV, XLSX, XLS or ODS. FILE:SHEET names a sheet.",
        noun="deck",
    ),
    Key(
        "encoding",
        "text",
        "[FILE=]NAME",
        "The encoding of one text file, or of all, in place of a guess. Repeatable.",
        repeatable=True,
        example="cp1251",
    ),
    Key("fold-accents", "switch", "", "Play a letter that no card has with its plain form: É as E."),
    Key("config", "path", "FILE.toml", "A file of these options, and of house rules. Flags win."),
    Key("seed", "whole", "N", "Which deals are played. Default 0.", high=2**63 - 1, default=0),
    Key(
        "precision",
        "precision",
        "METRIC=HALFWIDTH",
        "Stop once that interval is this narrow; --games is then the cap.",
    ),
    Key("no-styles", "switch", "", "Skip asking the question of every style of play."),
    Key(
        "learners",
        "whole",
        "N",
        "How many bots learn your own game apart, for each set of rules. More of them narrow the "
        "intervals. Default 4 to 8.",
        low=2,
        high=64,
    ),
    Key("jobs", "whole", "N", "Cores to use. Default: all that this process may use.", low=1, high=1024),
    Key("scheduler", "text", "ADDRESS", "Play on a Dask cluster."),
    Key("out", "path", "DIR", "The run's folder. Default: a new one under ./runs/."),
    Key("no-report", "switch", "", "Skip the report and its charts."),
    Key("json", "switch", "", "Print JSON, and nothing else, on standard output."),
    Key("transcripts", "path", "FILE", "Write every game of the last arm, one JSON line each."),
    Key("overwrite", "switch", "", "Let --transcripts replace a file that holds something."),
    Key("trust", "switch", "", "Run the Python in a run's folder, though you did not make that folder."),
    Key("title", "text", "TEXT", "The report's title."),
    Key("author", "text", "TEXT", "The name on the report."),
    Key(
        "seconds-per-turn",
        "number",
        "SECONDS",
        "Turns the length of a game into minutes. Default 15.",
        high=86_400,
        default=15,
    ),
)
SHARED_KEYS = {key.name: key for key in _KEYS}
TRIALS = Key(
    "trials",
    "whole",
    "N",
    "How many candidates the search may try. Default 500, or fewer for few features or under 1,000 --games.",
    low=1,
    high=100_000,
)
CONSENTS = ("overwrite", "trust")  # a config may come from anyone, and so cannot give these
OPTIONAL = ("rule", "precision", "no-styles")  # a study has these only if it says so
# What is played, and by whom.
SET_UP = (
    "game",
    "set",
    "players",
    "deal-size",
    "bots",
    "table",
    "vocabulary",
    "words",
    "ban",
    "deck",
    "encoding",
    "fold-accents",
    "config",
)
DECIDE_A_GAME = (*SET_UP, "rule", "seed", "learners")
