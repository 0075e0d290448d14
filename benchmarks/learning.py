"""How well an own game's bots learn, and how often their luck is called an effect. Nothing here is timed."""

import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import fairdeal
from benchmarks.product import ROOT

if TYPE_CHECKING:
    from benchmarks.sections import Size

Table = Iterator[Sequence[str]]

_GAMES = ROOT / "tests/games"
_FILES = {
    "Guild": _GAMES / "guild.py",
    "Pig": ROOT / "examples/games/pig.py",
    "Dudo": _GAMES / "dudo.py",
    "Raid": _GAMES / "raid.py",
    "The deck-builder": ROOT / "fairdeal/starters/deck-builder.py",
    "Connect Four": ROOT / "examples/games/connect_four.py",
}
_SCRIPTS, _PLANS = f"{_GAMES}/scripts.py", f"{ROOT}/benchmarks/deck_builder_plans.py"
# Burns a roll at each move, so that every later card and die is another.
_SPARE_LUCK = """
class Spare({game}):
    options = {{**getattr({game}, "options", {{}}), "spare": False}}

    def __init__(self, rules, rng):
        self.spare = rules["spare"] and rng.random() < 2
        super().__init__(rules, rng)

    def play(self, move, rng):
        if self.spare:
            rng.random()
        super().play(move, rng)
"""


def learning(size: "Size") -> Table:
    """What `casual` wins over both seats, or what the first seat wins among its like."""
    yield "Game", "Against", "Wins", "Exact"
    for game, rival, bot, exact in (
        ("Guild", "`Money`", f"{_SCRIPTS}:Money", ""),
        ("Guild", "`Scribes`", f"{_SCRIPTS}:Scribes", ""),
        ("The deck-builder", "`Coins`", f"{_PLANS}:Coins", ""),
        ("The deck-builder", "`Points`", f"{_PLANS}:Points", ""),
        ("Pig", "`Hold20`", f"{_SCRIPTS}:Hold20", ""),
        ("Dudo", "its equilibrium", f"{ROOT}/benchmarks/dudo_equilibrium.py:Equilibrium", "at most 50%"),
    ):
        games = size.games(500 if bot.startswith(_PLANS) else 5000)  # fewer show so wide a gap
        yield game, rival, f"{_wins(game, 'casual', bot, games):.1%}", exact
    for game, settings, exact in (
        ("Dudo", {}, "48.6%"),
        ("Raid", {}, "38.2%"),
        ("Raid", {"goal": 9}, "23.1%"),
    ):
        first = _summary(game, games=size.games(20_000), set=settings)["arms"][0]["metrics"][
            "win-rate-seat-1"
        ]
        yield (
            ", ".join([game, *(f"{k} {v}" for k, v in settings.items())]),
            "itself",
            f"{first['value']:.1%}",
            exact,
        )


def ladder(size: "Size") -> Table:
    """What each rung wins against the one below, over both seats."""
    yield "Game", "`casual` against `search`", "`careful` against `casual`", "`planner` against `careful`"
    for game in _FILES:
        searches = _summary(game, games=2)["competence"]["manner"] != "policy"
        rungs = (
            ("casual", "search", 100),
            ("careful", "casual", 20 if searches else 5000),
            ("planner", "careful", 20),
        )
        yield (
            game,
            *(
                f"{_wins(game, *rung[:2], size.games(rung[2])):.0%} of {2 * size.games(rung[2]):,}"
                for rung in rungs
            ),
        )


def challengers(size: "Size") -> Table:
    """What a challenger that has learnt to beat a table wins there, for each of three seeds."""
    yield "Game", "Among `casual`"
    for game in _FILES:
        found = [_summary(game, games=2, seed=seed)["competence"]["challenger"]["value"] for seed in range(3)]
        yield game, ", ".join(f"{share:.0%}" for share in found)


def false_effects(size: "Size") -> Table:
    """Runs in which a rule that changes only the luck is found to have an effect."""
    yield "Game", "Any sure direction", "Said to matter, or advised"
    for game, runs in (("Dudo", size.games(20)), ("Guild", size.games(10))):
        with tempfile.TemporaryDirectory() as folder:
            for sheet in _GAMES.glob("*.csv"):
                Path(folder, sheet.name).write_bytes(sheet.read_bytes())
            file = Path(folder, "spare.py")
            file.write_text(_FILES[game].read_text("utf-8") + _SPARE_LUCK.format(game=game), "utf-8")
            found = [
                fairdeal.simulate(game=f"{file}:Spare", rule="spare", games=4000, seed=seed)
                for seed in range(runs)
            ]
        sure = sum(any(verdict["direction"] for verdict in run.summary["verdicts"]) for run in found)
        yield (
            game,
            f"{sure} of {runs}",
            f"{sum(run.summary['verdict'] == 'matters' for run in found)} of {runs}",
        )


def _summary(game: str, **options: Any) -> dict[str, Any]:
    return fairdeal.simulate(game=_FILES[game], no_styles=True, **options).summary


def _wins(game: str, bot: str, rival: str, games: int) -> float:
    """A game that nobody wins counts as a half."""
    won = 0.0
    for seat, bots in enumerate(([bot, rival], [rival, bot]), 1):
        metrics = _summary(game, bots=bots, games=games)["arms"][0]["metrics"]
        won += (
            metrics[f"win-rate-seat-{seat}"]["value"]
            + sum(metrics[name]["value"] for name in ("stalemate-rate", "turn-limit-rate")) / 2
        )
    return won / 2
