"""Information-set Monte Carlo tree search, with its budget counted in steps.

Every simulation is played on a private copy, with the unseen cards dealt afresh and chance of its own. The
moves in question race by sequential halving, and in each pass all meet the same cards and rolls, so that luck
cancels. Below them is a UCB tree, in which a line that met no chance and no hidden card can be proved.
"""

import math
from collections.abc import Sequence
from random import Random
from typing import Any

from simulator.games.own.chance import Stream, used
from simulator.games.own.mistakes import check_decision
from simulator.games.own.play import Play
from strategies.search.returns import WIN, Judge, Worths

_COPY_STEPS = 4  # what a simulation costs beyond its moves
_EXPLORING = 1.5  # in standard deviations of what simulations are worth
_MOST_OVERSPENT = 4  # budgets, to try each of very many moves once


class Node:
    """A move in the tree. Its `total` is the worth of its simulations to the player who makes it."""

    __slots__ = ("children", "offered", "proven", "total", "visits")

    def __init__(self) -> None:
        self.visits, self.offered, self.total = 0, 1, 0.0
        self.children: dict[int, dict[Any, Node]] = {}  # by whose turn it turned out to be
        self.proven: Worths | None = None


class Search:
    """One decision."""

    def __init__(self, play: Play, judge: Judge, steps: int, rng: Random) -> None:
        engine = play.engine
        self._steps, self._spent, self._rng = steps, 0, rng
        self._imagine = engine.book.imaginer(play.game, play.seat)
        self._player, self._players, self._judge = play.seat, engine.players, judge
        self._hides = engine.book.hides
        rng.random()  # wakes it, so that the method kept is the quick one
        self._random = rng.random
        # Where the score tells who will win, many short looks say more than a few random games.
        horizon = engine.players * round(math.log2(steps) - 6) if judge.trusts_lead else steps // 3
        self._horizon, self._moves_left = max(horizon, 1), engine.move_limit - len(play.made)
        self.simulations, self._sum, self._squares = 0, 0.0, 0.0

    def best(self, moves: Sequence[Any]) -> Any:
        racing = [(move, Node()) for move in self._rng.sample(moves, len(moves))]
        everyone = racing[:]
        for heats_left in range(math.ceil(math.log2(len(racing))), 0, -1):
            until = self._spent + (self._steps - self._spent) / heats_left
            while unproven := [entry for entry in racing if not entry[1].proven]:
                luck = self._rng.getrandbits(60)
                for move, node in unproven:
                    self._simulate(move, node, Stream(luck))
                    if node.proven and node.proven[self._player] >= WIN:
                        return move
                    if self._spent > _MOST_OVERSPENT * self._steps:
                        return max(racing, key=self._worth)[0]
                if self._spent >= until:
                    break
            racing = sorted(racing, key=self._worth, reverse=True)[: (len(racing) + 1) // 2]
        # Those that were cut are wanted again if the last that was kept has proved to lose.
        return max(racing + everyone, key=self._worth)[0] if racing[0][1].proven else racing[0][0]

    def _worth(self, entry: tuple[Any, Node]) -> float:
        node = entry[1]
        return node.proven[self._player] if node.proven else node.total / node.visits if node.visits else -1.0

    def _simulate(self, move: Any, node: Node, luck: Random) -> None:
        game = self._imagine(luck)
        try:
            self._descend(game, move, node, luck)
        except (IndexError, TypeError, ValueError):
            check_decision(game, self._players)  # the fault may be in what the game told us
            raise

    def _descend(self, game: Any, move: Any, node: Node, luck: Random) -> None:
        path = [(node, self._player, 0)]  # with who chose it, and among how many
        game.play(move, luck)
        while node.visits and game.winners is None and not node.proven and len(path) < self._moves_left:
            player, moves = game.player, game.moves()
            move, node = self._select(node.children.setdefault(player, {}), moves, player)
            path.append((node, player, len(moves)))
            game.play(move, luck)
        certain = not self._hides and not used(luck)
        if certain and game.winners is not None:
            node.proven = self._judge(game)
        worths = node.proven or self._play_on(game, luck, len(path))
        self._spent += 2 * len(path) + _COPY_STEPS
        for visited, player, _ in path:
            visited.visits += 1
            visited.total += worths[player]
        own = worths[self._player]
        self.simulations += 1
        self._sum += own
        self._squares += own * own
        if node.proven:
            _prove(path)

    def _select(self, children: dict[Any, Node], moves: Sequence[Any], player: int) -> tuple[Any, Node]:
        untried = [move for move in moves if move not in children]
        if untried:
            move = untried[int(self._random() * len(untried))]
            children[move] = Node()
            return move, children[move]
        variance = max(self._squares / self.simulations - (self._sum / self.simulations) ** 2, 1e-6)
        exploring, best, chosen = _EXPLORING**2 * variance, -1.0, moves[0]
        for move in moves:
            child = children[move]
            child.offered += 1
            if child.proven:
                hope = child.proven[player] - 1e-3  # a tie goes to the line that is still open
            else:
                hope = (
                    child.total / child.visits + (exploring * math.log(child.offered) / child.visits) ** 0.5
                )
            if hope > best:
                best, chosen = hope, move
        return chosen, children[chosen]

    def _play_on(self, game: Any, luck: Random, made: int) -> Worths:
        random, count = self._random, 0
        for count in range(min(self._horizon, self._moves_left - made)):  # noqa: B007
            if game.winners is not None:
                break
            moves = game.moves()
            game.play(moves[int(random() * len(moves))], luck)
        self._spent += count
        return self._judge(game)


def _prove(path: list[tuple[Node, int, int]]) -> None:
    """A position is proved once its player has a sure win, or every move is proved."""
    for place in range(len(path) - 1, 0, -1):
        (child, player, offered), parent = path[place], path[place - 1][0]
        assert child.proven
        known = [each.proven for each in parent.children[player].values() if each.proven]
        if child.proven[player] < WIN and len(known) < offered:
            return
        parent.proven = max(known, key=lambda worths: worths[player])
