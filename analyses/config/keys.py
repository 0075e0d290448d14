"""The options, declared once for the command line, config files and the Python API."""

from dataclasses import dataclass

from analyses.study import STUDIES


@dataclass(frozen=True)
class Key:
    name: str
    takes: str  # how help shows its value; empty for a switch
    meaning: str
    repeatable: bool = False
    studies: tuple[str, ...] = STUDIES  # those that use it


_KEYS = (
    Key("game", "NAME", "The game to play. `simulate rules` names them."),
    Key("games", "N", "Games in each arm, such as 100000, 100k or 1e6. Default 10000."),
    Key(
        "rule",
        "NAME[=VALUE]",
        "The tweak to compare with the baseline on the same deals. Several make one variant.",
        repeatable=True,
        studies=("compare", "sweep", "audit"),
    ),
    Key("set", "NAME[=VALUE]", "Change a rule in every arm. Repeatable.", repeatable=True),
    Key("players", "N", "Short for --set players=N."),
    Key("deal-size", "N", "Short for --set deal-size=N."),
    Key(
        "bots",
        "A[,B...]",
        "One bot for all seats, or one a seat. Each is BOT[@VOCABULARY], where BOT is a name, "
        "a .toml file or FILE.py:Class. Default casual.",
    ),
    Key("table", "NAME", "A ready-made table of players, in place of --bots. `simulate bots` lists them."),
    Key("vocabulary", "NAME", "For seats that name none: age6, age8, age10 (default), adult or expert."),
    Key("words", "FILE", "Your own word list, for every seat that has no @VOCABULARY."),
    Key("ban", "FILE", "Words that nobody may make. Repeatable.", repeatable=True),
    Key("deck", "FILE", "Your own cards, as CSV, TSV or XLSX."),
    Key("config", "FILE.toml", "A file of these options, and of house rules. Flags win."),
    Key("seed", "N", "Which deals are played. Default 0."),
    Key(
        "precision",
        "METRIC=HALFWIDTH",
        "Stop once that interval is this narrow; --games is then the cap.",
        studies=("compare", "sweep", "audit"),
    ),
    Key("sweep", "NAME=VALUES", "A rule and the values to try.", repeatable=True, studies=("sweep",)),
    Key("target", "TARGET", "A metric and where it should lie. Repeatable.", True, ("tune",)),
    Key("vary", "WHAT", "Something that the search may change. Repeatable.", True, ("tune",)),
    Key("trials", "N", "How many candidates the search may try.", studies=("tune",)),
    Key("jobs", "N", "Cores to use. Default: all that this process may use."),
    Key("scheduler", "ADDRESS", "Play on a Dask cluster."),
    Key("out", "DIR", "The run's folder. Default: a new one under ./runs/."),
    Key("no-report", "", "Skip the report and its charts."),
    Key("json", "", "Print JSON, and nothing else, on standard output."),
    Key("transcripts", "FILE", "Write every game of the last arm, one JSON line each."),
    Key("title", "TEXT", "The report's title."),
    Key("author", "TEXT", "The name on the report."),
    Key("seconds-per-turn", "SECONDS", "Turns the length of a game into minutes. Default 15."),
)
KEYS = {key.name: key for key in _KEYS}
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
    "config",
)
DECIDE_A_GAME = (*SET_UP, "rule", "seed")


def keys_of(study: str) -> list[str]:
    return [key.name for key in _KEYS if study in key.studies]


def command_of(study: str) -> list[str]:
    """The words that start a study's command line."""
    return ["simulate"] if study == "compare" else ["simulate", study]
