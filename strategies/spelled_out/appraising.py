"""Each legal move's features, from the bots' own scoring: its score with one weight of 1, and no other."""

from dataclasses import replace
from typing import Any

import numpy as np

from simulator.games.spelled_out.engine import Engine
from simulator.games.spelled_out.house import EDIT, LAY, PASS, REBUILD
from simulator.games.spelled_out.kernels.codes import parts_of, read_code
from simulator.games.spelled_out.kernels.groups import align, start_search
from simulator.games.spelled_out.kernels.hands import add_zone_cards
from simulator.games.spelled_out.kernels.moves import laid_places
from simulator.kernels.bits import count_bits
from simulator.kernels.compiling import Array, entry
from strategies.appraisal import Appraisal
from strategies.bot import Bot
from strategies.spelled_out.features import FEATURES
from strategies.spelled_out.scoring import group_score, size_up, word_score
from strategies.spelled_out.seats import Seats
from strategies.spelled_out.shortlist import GOING_OUT, start_shortlist
from strategies.spelled_out.state import POINT, SCRATCH


class Appraiser:
    def __init__(self, engine: Engine, bot: Bot) -> None:
        tables = [[replace(bot, weights={name: 1.0})] * engine.setup.players for name in FEATURES]
        self._engine = engine
        # By seat and feature.
        self._agents = np.stack([Seats(engine, bots).agents for bots in tables], axis=1)

    def __call__(self, play: Any) -> Appraisal:
        codes = np.array(play.moves().codes, np.int64)
        scores, sizes = np.empty((len(codes), len(FEATURES)), np.int64), np.empty((2, len(codes)), np.int64)
        agents, scratches = self._agents[play.seat], np.zeros(1, SCRATCH)
        _score(self._engine.records, play.states, agents, scratches, codes, scores, sizes)
        _, kinds, _, zones, added = parts_of.py_func(codes)  # type: ignore[attr-defined]
        (lengths, laid), winning = sizes, scores[:, 0] == GOING_OUT
        # A player with nothing shorter to lay, and no edit, thinks of a word however long it is.
        only_way = (kinds == LAY) & (lengths == lengths[0]) & (kinds[0] == LAY)
        return Appraisal(
            features=np.where(winning[:, None], 0, scores / POINT),
            winning=winning,
            binding=(kinds == LAY) | (kinds == EDIT),
            missable=kinds != PASS,
            groups=((added * 256 + lengths) * 256 + zones) * 256 + kinds,
            ideas=np.arange(len(codes)),
            needs={
                "longest-word": lengths * ((kinds != EDIT) & ~only_way & ~winning),
                "edit-limit": laid * (kinds == EDIT),
                "word-limit": lengths,
            },
        )


@entry
def _score(
    setups: Array, states: Array, agents: Array, scratches: Array, codes: Array, scores: Array, sizes: Array
) -> None:
    setup, scratch, board, search = setups[0], scratches[0], states[0].board, states[0].search
    hand, move = states[0].hands[board.seat], search.move
    start_shortlist(scratch, 1)
    for feature in range(len(agents)):
        agent, pooled_for = agents[feature], -1
        for row in range(len(codes)):
            kind = parts_of(codes[row])[1]
            if kind != pooled_for:
                start_search(setup, hand, search, False)
                if kind == REBUILD:
                    add_zone_cards(setup, board, search.pool)
                    start_search(setup, search.pool, search, False)
                size_up(agent, hand, search.pool, scratch)
                pooled_for = kind
            read_code(setup, codes[row], move)
            align(setup, board, move)
            shared = group_score(setup, board, agent, move, scratch)
            scores[row, feature] = word_score(setup, board, agent, search, scratch, shared)
            sizes[0, row], sizes[1, row] = move.length, count_bits(laid_places(setup, move))
