"""The compiled bots of one table: whole games in bulk, or one decision of a game stepped from Python."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from simulator.games.alphabeetles.engine import Engine
from simulator.games.alphabeetles.luck import turn_stream
from simulator.games.alphabeetles.moves import list_moves, move_at
from simulator.games.alphabeetles.rounds import begin_game, begin_round, end_round
from simulator.games.alphabeetles.rules import apply_move
from simulator.games.alphabeetles.state import PLAYING, STATE, TALLY
from simulator.games.alphabeetles.tally import CARD_COLUMNS, track_cards
from simulator.games.game import Dealing
from simulator.kernels.chance import below
from simulator.kernels.compiling import Array, Record, entry, inlined
from simulator.kernels.records import copy_record
from simulator.metrics import Rows
from strategies.alphabeetles.mind import MIND, SHORTLIST, minds_of
from strategies.alphabeetles.planning import PLAN, plan_moves
from strategies.alphabeetles.weighing import weigh_moves
from strategies.bot import Bot


class Seats:
    """A `strategies.bot.CompiledBots`. Each call thinks in memory of its own, so threads can share it."""

    def __init__(self, engine: Engine, bots: Sequence[Bot]) -> None:
        self._engine, self._minds = engine, minds_of(engine, bots)

    def play(self, dealing: Dealing, start: int, stop: int) -> Rows:
        games, cards = stop - start, len(self._engine.setup.deck.cards) * dealing.track_cards
        tallies, tracked = np.empty(games, TALLY), np.empty((len(CARD_COLUMNS), games, cards), np.uint8)
        _play_games(
            *self._records(np.zeros(1, STATE)), (dealing.seed, dealing.reseed, start), tallies, tracked
        )
        rows = self._engine.columns(tallies)
        return rows | dict(zip(CARD_COLUMNS, tracked, strict=True)) if dealing.track_cards else rows

    def step(self, play: Any) -> None:
        moves = play.moves()
        play.make(moves.codes[0] if len(moves) == 1 else _decide(*self._records(play.states)))

    def _records(self, games: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        # Copied as bytes, since NumPy would go field by field.
        minds = self._minds.view(np.uint8).copy().view(MIND)
        return self._engine.rulebooks, games, minds, np.empty(1, PLAN)


@inlined
def _choose(rules: Record, game: Record, minds: Array, plan: Record) -> int:
    """The only place where a bot meets the whole game. It passes on just the mover's view."""
    table, menu = game.table, game.menu
    if menu.size == 1:
        return move_at(menu, 0)
    hand, mind, stream = game.hands[table.seat], minds[table.seat], turn_stream(game, table.phase)
    if not mind.weighs:
        return move_at(menu, below(stream, menu.size))
    mind.wanted = SHORTLIST if mind.playouts else 1
    weigh_moves(rules, table, hand, menu, mind, stream)
    if mind.listed > 1:
        plan_moves(rules, table, game.history, hand, mind, plan, stream)
    return mind.moves[0]


@entry
def _decide(rulebooks: Array, games: Array, minds: Array, plans: Array) -> int:
    return _choose(rulebooks[0], games[0], minds, plans[0])


@entry
def _play_games(
    rulebooks: Array,
    games: Array,
    minds: Array,
    plans: Array,
    numbers: tuple[int, int, int],
    tallies: Array,
    tracked: Array,
) -> None:
    rules, game, plan, table = rulebooks[0], games[0], plans[0], games[0].table
    seed, reseed, start = numbers
    for row in range(len(tallies)):
        begin_game(game, seed, reseed, start + row)
        while table.round < rules.rounds:
            begin_round(rules, game)
            while table.ending == PLAYING:
                list_moves(rules, table, game.hands[table.seat], game.menu)
                apply_move(rules, game, _choose(rules, game, minds, plan))
            end_round(rules, game)
        copy_record(tallies[row], game.tally)
        track_cards(game, tracked, row)
