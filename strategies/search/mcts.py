"""Information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012), on a budget of steps.

Every simulation is played on a private copy, with the unseen cards dealt afresh and chance of its own. The
moves in question race by sequential halving (Karnin, Koren and Somekh, 2013), and in each pass all meet the
same cards and rolls, so that luck cancels. Below them is a UCT tree (Kocsis and Szepesvari, 2006), or PUCT
(Rosin, 2011) if the evaluator has a prior. A line that met no chance and no hidden card can be proved, as in
MCTS-Solver (Winands, Bjornsson and Saito, 2008). Players who choose at once each do so by regret matching
(Lanctot, Lisy and Winands, 2013), and the move made is drawn from the average strategy.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from heapq import nlargest
from random import Random
from typing import Any

from simulator.games.own.chance import Stream, awake, used
from simulator.games.own.mistakes import check_decision, failed_when_imagined
from simulator.games.own.play import Play
from simulator.games.own.state import AT_ONCE, acting, at_once, takes_player
from strategies.search.evaluator import Evaluator
from strategies.search.regret_matching import RegretMatcher
from strategies.search.returns import WIN, Values

_COPY_STEPS = 4  # what a simulation costs beyond its moves
_UCT_C = 1.5  # in standard deviations of the simulations' values
_PRIOR_WEIGHT = 0.5  # at the root: standard errors that a factor of e in the prior is worth
_WIDE, _STEPS_A_RIVAL = 40, 2000  # moves; and the budget for each that races beside the richest
_MOST_OVERSPENT = 4  # budgets, to try each of very many moves once


class SearchNode:
    """A move in the tree. Its `total_reward` is that of the player who makes it."""

    __slots__ = ("available", "children", "explore_count", "matcher", "outcome", "prior", "total_reward")

    def __init__(self, prior: float = 0.0) -> None:
        self.explore_count, self.available, self.total_reward, self.prior = 0, 1, 0.0, prior
        self.children: dict[Any, dict[Any, SearchNode]] = {}  # by who turned out to act, then by move
        self.outcome: Values | None = None  # once proved
        self.matcher: RegretMatcher | None = None  # if several choose at once after it


class ISMCTS:
    """One decision."""

    def __init__(self, play: Play, evaluator: Evaluator, steps: int, rng: Random) -> None:
        engine = play.engine
        self._steps, self._spent, self._rng, self._random = steps, 0, rng, awake(rng).random
        self._imagine = engine.imaginer(play.game, play.seat)
        self._player, self._players, self._evaluator = play.seat, engine.players, evaluator
        self._at_once, self._seated = at_once(play.game), takes_player(play.game.__class__)
        self._provable, self._redealt_by_us = (
            not engine.book.hides,
            not engine.book.redeals and engine.book.hides,
        )
        self._moves_left = engine.move_limit - len(play.made)
        self.simulations, self._sum, self._squares = 0, 0.0, 0.0

    def best(self, moves: Sequence[Any]) -> Any:
        if self._at_once:
            return self._mixed(moves)
        moves = self._rng.sample(moves, len(moves))
        priors = self._evaluator.prior(self._imagine(Stream(0)), self._player, moves) or [0.0] * len(moves)
        racing = sorted(zip(moves, map(SearchNode, priors), strict=True), key=lambda entry: -entry[1].prior)
        everyone = racing[:]
        for heats_left in range(math.ceil(math.log2(len(racing))), 0, -1):
            until = self._spent + (self._steps - self._spent) / heats_left
            while unproven := [entry for entry in racing if not entry[1].outcome]:
                luck = self._rng.getrandbits(60)
                for move, node in unproven:
                    self._simulate(self._imagine(stream := Stream(luck)), move, node, stream)
                    if node.outcome and node.outcome[self._player] >= WIN:
                        return move
                    if self._spent > _MOST_OVERSPENT * self._steps:
                        return max(racing, key=self._merit)[0]
                if self._spent >= until:
                    break
            racing = sorted(racing, key=self._merit, reverse=True)[: (len(racing) + 1) // 2]
        # Those that were cut are wanted again if the last that was kept has proved to lose.
        return max(racing + everyone, key=self._merit)[0] if racing[0][1].outcome else racing[0][0]

    def richest(self, moves: Sequence[Any]) -> Sequence[Any]:
        """Of too many moves to look far beyond each, those that are worth most as soon as they are made."""
        if len(moves) <= _WIDE or self._at_once or not self._evaluator.returns.trusts_lead:
            return moves
        luck, worths = self._rng.getrandbits(60), []
        for move in moves:
            game = self._imagine(stream := Stream(luck))
            self._guarded(game, game.play, move, stream)
            worths.append(self._evaluator.returns(game)[self._player])
        least = min(nlargest(1 + self._steps // _STEPS_A_RIVAL, worths))
        return [move for move, worth in zip(moves, worths, strict=True) if worth >= least]

    def _mixed(self, moves: Sequence[Any]) -> Any:
        """In each pass, every move meets the same cards, rolls and choices of the others."""
        matcher, moves = RegretMatcher(), self._rng.sample(moves, len(moves))
        nodes: dict[Any, SearchNode] = defaultdict(SearchNode)
        self._provable = False  # a value is wanted of every simulation
        while self._spent < self._steps:
            luck = self._rng.getrandbits(60)
            game = self._imagine(Stream(luck))
            offered = {seat: moves if seat == self._player else game.moves(seat) for seat in acting(game)}
            chosen, values = matcher.choose(game, offered, self._evaluator, self._random), {}
            for move in moves:
                joint, stream = {**chosen, self._player: move}, Stream(luck)
                node = nodes[tuple(joint.values())]
                values[move] = self._simulate(self._imagine(stream), joint, node, stream)
                if self._spent > _MOST_OVERSPENT * self._steps:
                    return max(values, key=lambda move: values[move][self._player])
            matcher.update_all(self._player, offered, chosen, values)
        return self._rng.choices(moves, matcher.average_strategy(self._player, moves))[0]

    def _merit(self, entry: tuple[Any, SearchNode]) -> float:
        node = entry[1]
        if node.outcome or not node.explore_count:
            return node.outcome[self._player] if node.outcome else -math.inf
        mean = node.total_reward / node.explore_count
        if not node.prior:
            return mean
        return mean + _PRIOR_WEIGHT * math.log(node.prior) * math.sqrt(self._variance() / node.explore_count)

    def _variance(self) -> float:
        return max(self._squares / self.simulations - (self._sum / self.simulations) ** 2, 1e-6)

    def _simulate(self, game: Any, move: Any, node: SearchNode, luck: Random) -> Values:
        return self._guarded(game, self._descend, game, move, node, luck)

    def _guarded(self, game: Any, step: Callable[..., Values], *arguments: Any) -> Values:
        try:
            return step(*arguments)
        except (IndexError, TypeError, ValueError) as error:
            if self._redealt_by_us:
                raise failed_when_imagined(error) from None
            check_decision(game, self._players)  # the fault may be in what the game told us
            raise

    def _descend(self, game: Any, move: Any, node: SearchNode, luck: Random) -> Values:
        path = [(node, self._player, 0)]  # with who chose it, and among how many
        matched = []
        game.play(move, luck)
        while (
            node.explore_count and game.winners is None and not node.outcome and len(path) < self._moves_left
        ):
            player = game.player
            if type(player) in AT_ONCE:
                node.matcher = matcher = node.matcher or RegretMatcher()
                offered = {seat: game.moves(seat) for seat in acting(game)}
                move = matcher.choose(game, offered, self._evaluator, self._random)
                matched.append((matcher, offered, dict(move)))
                node = node.children.setdefault(tuple(move), defaultdict(SearchNode))[tuple(move.values())]
                path.append((node, self._player, 0))
            else:
                moves = game.moves(player) if self._seated else game.moves()
                move, node = self._select(game, node.children.setdefault(player, {}), moves, player)
                path.append((node, player, len(moves)))
            game.play(move, luck)
        if node.outcome:
            values = node.outcome
        elif game.winners is not None:
            values = self._evaluator.returns(game)
            if self._provable and not matched and not used(luck):
                node.outcome = values
        else:
            values, steps = self._evaluator.evaluate(game, luck, self._moves_left - len(path))
            self._spent += steps
        self._spent += 2 * len(path) + _COPY_STEPS
        for visited, player, _ in path:
            visited.explore_count += 1
            visited.total_reward += values[player]
        for matcher, offered, chosen in matched:
            matcher.update(offered, chosen, values)
        own = values[self._player]
        self.simulations += 1
        self._sum += own
        self._squares += own * own
        if node.outcome:
            _prove(path)
        return values

    def _select(
        self, game: Any, children: dict[Any, SearchNode], moves: Sequence[Any], player: int
    ) -> tuple[Any, SearchNode]:
        if untried := [move for move in moves if move not in children]:
            if not (priors := self._evaluator.prior(game, player, moves)):
                move = untried[int(self._random() * len(untried))]
                children[move] = SearchNode()
                return move, children[move]
            for move, prior in zip(moves, priors, strict=True):
                children.setdefault(move, SearchNode(prior))
        exploring, best, chosen = _UCT_C**2 * self._variance(), -math.inf, moves[0]
        unvisited = None
        for move in moves:
            child = children[move]
            child.available += 1
            count = child.explore_count
            if child.outcome:
                bound = child.outcome[player] - 1e-3  # a tie goes to the line that is still open
            elif count and not child.prior:
                bound = child.total_reward / count + (exploring * math.log(child.available) / count) ** 0.5
            else:
                if unvisited is None:
                    visits = sum(each.explore_count for each in children.values())
                    unvisited = sum(each.total_reward for each in children.values()) / max(visits, 1)
                mean = child.total_reward / count if count else unvisited
                bound = mean + 2 * child.prior * (exploring * child.available) ** 0.5 / (count + 1)
            if bound > best:
                best, chosen = bound, move
        return chosen, children[chosen]


def _prove(path: list[tuple[SearchNode, int, int]]) -> None:
    """A position is proved once its player has a sure win, or every move is proved."""
    for place in range(len(path) - 1, 0, -1):
        (child, player, offered), parent = path[place], path[place - 1][0]
        assert child.outcome
        known = [each.outcome for each in parent.children[player].values() if each.outcome]
        if child.outcome[player] < WIN and len(known) < offered:
            return
        parent.outcome = max(known, key=lambda values: values[player])
