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
from strategies.alphabeetles.mind import SHORTLIST, minds_of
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
        numbers = (dealing.seed, dealing.reseed, start)
        _play_games(self._engine.rules, np.zeros(1, STATE)[0], *self._scratch(), numbers, tallies, tracked)
        rows = self._engine.columns(tallies)
        return rows | dict(zip(CARD_COLUMNS, tracked, strict=True)) if dealing.track_cards else rows

    def step(self, play: Any) -> None:
        play.make(_decide(self._engine.rules, play.state, *self._scratch()))

    def _scratch(self) -> tuple[np.ndarray, np.void]:
        return self._minds.copy(), np.empty(1, PLAN)[0]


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
        plan_moves(rules, table, hand, mind, plan, stream)
    return mind.moves[0]


@entry
def _decide(rules: Record, game: Record, minds: Array, plan: Record) -> int:
    return _choose(rules, game, minds, plan)


@entry
def _play_games(
    rules: Record,
    game: Record,
    minds: Array,
    plan: Record,
    numbers: tuple[int, int, int],
    tallies: Array,
    tracked: Array,
) -> None:
    table, (seed, reseed, start) = game.table, numbers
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
