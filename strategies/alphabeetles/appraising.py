"""Each legal move's features, from the bots' own scoring: how its score grows with each weight.

A draw or a swap is worth the best use of the new card, so its features are those of the uses that
the appraising bot would pick.
"""

from typing import Any

import numpy as np

from simulator.games.alphabeetles.engine import Engine
from simulator.games.alphabeetles.kernels.codes import ADD, BYTE, TAKE, WILD_ADD, WILD_COVER, parts_of, way_of
from simulator.games.alphabeetles.kernels.lexicon import child_of, known_to
from simulator.games.alphabeetles.kernels.luck import turn_stream
from simulator.games.alphabeetles.kernels.moves import place_of
from simulator.games.alphabeetles.kernels.state import FOLLOW_UP, MENU
from simulator.kernels.compiling import Array, entry
from simulator.limits import MAX_FACES
from strategies.alphabeetles.features import FEATURES
from strategies.alphabeetles.seats import Seats
from strategies.alphabeetles.state import SHORTLIST
from strategies.alphabeetles.weighing import weigh_moves
from strategies.appraisal import Appraisal
from strategies.bot import Bot

_NUDGE = 1e-5
_NOT_TASTES = ("whim", "last-chance")  # noise, and a factor on other weights: their columns are 0


class Appraiser:
    def __init__(self, engine: Engine, bot: Bot) -> None:
        # Steering is left out of the scores altogether at a weight of 0.
        weights = {**bot.weights, "whim": 0.0, "steering": bot.weights.get("steering") or _NUDGE}
        plain = Bot("", "", "weights", weights, attention=bot.attention)
        self._engine, self._seats = engine, Seats(engine, [plain] * engine.setup.players)
        self._agents = np.repeat(self._seats.agents[:, None], 1 + len(FEATURES), axis=1)  # by seat and nudge
        self._agents["weights"][:, 1:] += _NUDGE * np.diag([name not in _NOT_TASTES for name in FEATURES])

    def __call__(self, play: Any) -> Appraisal:
        codes, agents = np.array(play.moves().codes, np.int64), self._agents[play.seat]
        scores, shortest = np.zeros((len(codes), len(agents))), np.zeros((2, len(codes)), np.int64)
        _score(self._engine.records, play.states, agents, np.zeros(1, MENU), codes, scores, shortest)
        board = play.states[0]["board"]
        kinds, choices, _ = parts_of.py_func(codes)  # type: ignore[attr-defined]
        return Appraisal(
            features=np.round((scores[:, 1:] - scores[:, :1]) / _NUDGE, 5),
            winning=np.zeros(len(codes), bool),
            binding=kinds == ADD,
            missable=(kinds <= WILD_ADD) & ((board["phase"] != FOLLOW_UP) | (kinds == WILD_ADD)),
            groups=kinds * BYTE + np.where(kinds == TAKE, choices, choices >= MAX_FACES),
            ideas=choices,
            needs={"longest-word": shortest[0], "word-limit": shortest[1]},
        )


@entry
def _score(
    setups: Array, states: Array, agents: Array, menus: Array, codes: Array, scores: Array, shortest: Array
) -> None:
    """Offers each agent a menu of one move at a time."""
    setup, state, menu = setups[0], states[0], menus[0]
    board, group = state.board, menu.groups[0]
    menu.size, menu.used, menu.finishing = 1, 1, state.menu.finishing
    for row in range(len(codes)):
        kind, choice, extra = parts_of(codes[row])
        first = MAX_FACES if choice >= MAX_FACES else 0
        group.base, group.size = (kind * BYTE + first) * BYTE, 1
        group.choices, group.extras = 1 << choice - first, 1 << extra
        if kind <= WILD_COVER:
            before = known_to(setup, board.seat, place_of(board, way_of(kind))[0])
            shortest[0, row] = length = known_to(setup, board.seat, child_of(before, choice)).shortest
            # Whatever their word limit, a player heads for the shortest word that is left.
            shortest[1, row] = length if length > known_to(setup, board.seat, board.node).shortest else 0
        for column in range(len(agents)):
            agent = agents[column]
            agent.wanted = SHORTLIST
            weigh_moves(setup, board, state.hands[board.seat], menu, agent, turn_stream(state, board.phase))
            for place in range(agent.listed):
                if agent.moves[place] == codes[row]:
                    scores[row, column] = agent.scores[place]
