"""Small games with known answers, and the ways to set them up."""

from pathlib import Path

from analyses.config.reading import read_experiment

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "examples" / "games"
PIG, CONNECT_FOUR, LIGHTHOUSE = (
    str(EXAMPLES / f"{name}.py") for name in ("pig", "connect_four", "lighthouse")
)
HARBOUR = str(ROOT / "tests/games/harbour.py")
TIC_TAC_TOE, NO_THANKS = (f"{ROOT}/benchmarks/plain_games.py:{name}" for name in ("TicTacToe", "NoThanks"))


def match_of(game, bots="random", **options):
    return read_experiment("compare", {"game": game, "bots": bots, **options}).match()


def engine_of(game, **options):
    setup = match_of(game, **options).setup
    return setup.game.engine(setup)


def share_won(game, bot, other, games, **options):
    """Of two-player games, from each seat in turn. A game that nobody wins counts as a half."""
    won = 0
    for seat, bots in enumerate(([bot, other], [other, bot])):
        winners = match_of(game, bots, **options).play(0, games // 2)["winners"]
        won += (winners == 1 << seat).sum() + ((winners == 0) | (winners == 3)).sum() / 2
    return won / games


class Nim:
    options = {"heaps": "3 4 5"}

    def __init__(self, rules, rng):
        self.heaps = [int(size) for size in rules["heaps"].split()]
        self.player, self.winners = 0, None

    def moves(self):
        return [(heap, take) for heap, size in enumerate(self.heaps) for take in range(1, size + 1)]

    def play(self, move, rng):
        self.heaps[move[0]] -= move[1]
        self.winners = None if any(self.heaps) else [self.player]
        self.player = 1 - self.player


class KuhnPoker:
    hidden = {"hands": "owner", "stock": "nobody"}

    def __init__(self, rules, rng):
        first, second, *self.stock = rng.sample([0, 1, 2], 3)
        self.hands, self.history, self.scores = [[first], [second]], "", [0, 0]
        self.player, self.winners = 0, None

    def moves(self):
        return ["p", "b"]

    def play(self, move, rng):
        self.history += move
        self.player = 1 - self.player
        if self.history in ("pp", "bb", "pbb", "bp", "pbp"):
            winner = self.player if self.history.endswith("bp") else int(self.hands[1] > self.hands[0])
            stake = 1 + self.history.endswith("bb")
            self.winners, self.scores = [winner], [-stake, stake] if winner else [stake, -stake]
