"""What is measured. Each section yields a table's headings, and then its rows."""

import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import median

from benchmarks import learning, own_games, peers
from benchmarks.product import simulate

Table = Iterator[Sequence[str]]

MAIN_JOB = "--rule picture-bonus"
BEETLES = "--game alphabeetles"
PYTHON_BOT = "--bots benchmarks/random_bot.py:Random"
GAMES = {"Spelled Out": "", "AlphaBeetles": BEETLES}
SPELLED_OUT_ORACLE, BEETLES_ORACLE, OPEN_SPIEL = "Spelled Out oracle", "AlphaBeetles oracle", "OpenSpiel"


@dataclass(frozen=True)
class Size:
    share: float  # of the full number of games
    repeats: int

    def games(self, full: int) -> int:
        return max(round(full * self.share), 4)

    def rate(self, options: str, games: int, jobs: int = 1) -> Callable[[], float]:
        return lambda: simulate(f"{options} --jobs {jobs} --no-styles", self.games(games)).rate

    def medians(self, measures: Mapping[str, Callable[[], float]]) -> dict[str, float]:
        """The measures take turns, so that a slow spell of the machine falls on all of them."""
        rounds = [{name: measure() for name, measure in measures.items()} for _ in range(self.repeats)]
        return {name: median(each[name] for each in rounds) for name in measures}


def speed(size: Size) -> Table:
    """Games a second on one core."""
    casual = "Spelled Out, casual"
    tables = {
        casual: ("", 40_000, SPELLED_OUT_ORACLE),
        "Spelled Out, careful": ("--bots careful", 20_000, SPELLED_OUT_ORACLE),
        "Spelled Out, greedy": ("--bots greedy", 40_000, SPELLED_OUT_ORACLE),
        "Spelled Out, random": ("--bots random", 20_000, SPELLED_OUT_ORACLE),
        "Spelled Out, random in Python": (PYTHON_BOT, 1000, SPELLED_OUT_ORACLE),
        f"{casual}, both bonuses": ("--set picture-bonus --set matching-bonus", 40_000, casual),
        "Spelled Out, children": ("--table children", 20_000, casual),
        f"{casual}, expert words": ("--vocabulary expert", 20_000, casual),
        "AlphaBeetles, casual": (BEETLES, 60_000, BEETLES_ORACLE),
        "AlphaBeetles, careful": (f"{BEETLES} --bots careful", 40_000, BEETLES_ORACLE),
        "AlphaBeetles, random": (
            f"{BEETLES} --bots random",
            200_000,
            OPEN_SPIEL if peers.has_open_spiel() else BEETLES_ORACLE,
        ),
    }
    others = {SPELLED_OUT_ORACLE: "spelled-out", BEETLES_ORACLE: "alphabeetles"}
    others |= {OPEN_SPIEL: peers.OPEN_SPIEL} if peers.has_open_spiel() else {}
    rates = size.medians(
        {name: size.rate(options, games) for name, (options, games, _) in tables.items()}
        | {name: partial(peers.rate, peer, 3 * size.share) for name, peer in others.items()}
    )
    yield "Table", "Games a second", "Ratio", "Against"
    for name, (_, _, peer) in tables.items():
        yield name, number(rates[name]), f"{number(rates[name] / rates[peer])}×", peer
    for name in others:
        yield f"{name}, random", number(rates[name]), "", ""


def cores(size: Size) -> Table:
    """Two cores against one."""
    yield "Default table", "One core", "Two cores", "Ratio"
    for game, options in GAMES.items():
        rates = size.medians({"one": size.rate(options, 150_000), "two": size.rate(options, 300_000, jobs=2)})
        yield game, number(rates["one"]), number(rates["two"]), f"{rates['two'] / rates['one']:.2f}×"


def waiting(size: Size) -> Table:
    """Seconds from command to answer, on every core."""
    yield "Game", "First run of 1,000 games", "1,000 games", "With the report"
    for game, options in GAMES.items():
        with tempfile.TemporaryDirectory() as cache:
            run = partial(simulate, options, size.games(1000), environment={"FAIRDEAL_CACHE": cache})
            first = run().seconds
            warm = [median(run(report).seconds for _ in range(size.repeats)) for report in (False, True)]
        yield game, *(f"{seconds:.1f}" for seconds in (first, *warm))


def games(size: Size) -> Table:
    """Time and memory as a run of Spelled Out grows, on every core, with the report."""
    yield "Run", "Seconds", "Peak memory, MB"
    for options, full in ((MAIN_JOB, 10**5), ("", 10**5), ("", 10**6)):
        run = simulate(options, size.games(full), report=True)
        yield f"--games {size.games(full):,} {options}".strip(), f"{run.seconds:.1f}", f"{run.megabytes:.0f}"


def growth(size: Size) -> Table:
    """Games a second on one core, as the default table changes."""
    changes = [
        *(f"--players {players}" for players in (2, 4, 8)),
        *(f"--deal-size {cards}" for cards in (5, 10, 15)),
        *(f"--vocabulary {words}" for words in ("age6", "age8", "adult", "expert")),
    ]
    yield "Change", *GAMES
    for change in changes:
        yield change, *(number(size.rate(f"{options} {change}", 20_000)()) for options in GAMES.values())


def strength(size: Size) -> Table:
    """Percent of games won by a bot in seat 2 against three others, with a 95% interval."""
    contests = [("casual", "random"), ("careful", "random"), ("careful", "casual"), ("planner", "careful")]
    yield "Bot", "Against three", "Games", *GAMES
    for bot, other in contests:
        count = size.games(1000 if bot == "planner" else 20_000)
        runs = [
            simulate(f"{options} --bots {other},{bot},{other},{other} --no-styles", count)
            for options in GAMES.values()
        ]
        wins = [{name: 100 * share for name, share in run.metric("win-rate-seat-2").items()} for run in runs]
        yield (
            bot,
            other,
            f"{count:,}",
            *("{value:.1f} ({low:.1f} to {high:.1f})".format(**each) for each in wins),
        )


def own(size: Size) -> Table:
    """A designer's own game on one core: random games, and simulations of a search, a second."""
    yield "Game", "Fairdeal", "Peer", "Ratio", "The peer"
    games, decisions = size.games(10_000), size.games(40)
    rows = [
        (
            name,
            partial(own_games.random_games, game, games),
            partial(own_games.bare_loop, game, games),
            "a bare loop",
        )
        for name, game in own_games.GAMES.items()
    ]
    searches = {
        "Search, tic-tac-toe in Python": (own_games.GAMES["Tic-tac-toe"], "python_tic_tac_toe"),
        "Search, tic-tac-toe in C++": ("openspiel:tic_tac_toe", "tic_tac_toe"),
    }
    for name, (game, spiel) in searches.items() if peers.has_open_spiel() else ():
        theirs = partial(own_games.open_spiel_search, spiel, decisions)
        rows.append((name, partial(own_games.our_search, game, decisions), theirs, "OpenSpiel's MCTSBot"))
    for name, ours, theirs, peer in rows:
        rates = size.medians({"ours": ours, "theirs": theirs})
        yield name, *map(number, rates.values()), f"{rates['ours'] / rates['theirs']:.2f}×", peer


def lessons(size: Size) -> Table:
    """Seconds that an own game's default bots take to learn it, on every core."""
    yield "Game", "Learning", "Peak memory, MB"
    for game in ("examples/games/pig.py", "tests/games/dudo.py", "tests/games/guild.py"):
        with tempfile.TemporaryDirectory() as cache:
            run = simulate(f"--game {game}", size.games(100), environment={"FAIRDEAL_CACHE": cache})
        yield game, f"{run.summary['seconds']['learning']:.0f}", f"{run.megabytes:.0f}"


def number(value: float) -> str:
    """To three figures, which is more than a timing deserves."""
    return f"{float(f'{value:.3g}'):,g}" if value < 1000 else f"{float(f'{value:.3g}'):,.0f}"


def false_advice(size: Size) -> Table:
    """Runs that advise a change, in a made-up game where nothing differs."""
    from tests.reports.nulls import STUDIES, advises_a_change

    def count(name: str, runs: int, games: int, styles: bool) -> str:
        return f"{sum(advises_a_change(name, seed, games, styles) for seed in range(runs))} of {runs}"

    yield "Study", "2,000 games, one table", "2,000 games, every style"
    for name in STUDIES:
        yield name, count(name, size.games(200), 2000, False), count(name, size.games(40), 2000, True)


def false_faults(size: Size) -> Table:
    """Runs that find a fault with an own game whose cards, roles and moves are all alike."""
    from tests.reports.nulls import OWN_STUDIES, finds_a_fault

    yield "Study", "2,000 games, with the default bots"
    for name in OWN_STUDIES:
        runs = size.games(20)
        yield name, f"{sum(finds_a_fault(name, seed, 2000) for seed in range(runs))} of {runs}"


SECTIONS = {
    each.__name__: each
    for each in (speed, cores, waiting, games, growth, strength, own, lessons, false_advice, false_faults)
} | {
    each.__name__: each
    for each in (learning.learning, learning.ladder, learning.challengers, learning.false_effects)
}
