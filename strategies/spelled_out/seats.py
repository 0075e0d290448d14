"""The compiled bots of one table."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from simulator.games.game import Dealing
from simulator.games.spelled_out.endings import PLAYING
from simulator.games.spelled_out.engine import Engine
from simulator.games.spelled_out.rules import start_game
from simulator.games.spelled_out.state import CERTAIN, ROW
from simulator.games.spelled_out.tally import note_holders
from simulator.kernels.compiling import Array, Record, entry, kernel
from simulator.kernels.records import copy_record
from simulator.limits import MAX_WORD_CARDS
from simulator.metrics import Rows
from simulator.wordplay.words.spelling import Spellings
from simulator.wordplay.words.vowels import is_vowel
from strategies.bot import Bot
from strategies.spelled_out.features import FEATURES
from strategies.spelled_out.planning import plan
from strategies.spelled_out.state import METHODS, MIND, MOST_CANDIDATES, POINT, THOUGHT
from strategies.spelled_out.turns import carry_out, choose

_SHORT_WORD = 5
_NO_ROWS, _NO_CARDS = np.zeros(0, ROW), np.zeros((0, 3, 0), np.int16)


class Seats:
    """A `strategies.bot.CompiledBots`."""

    def __init__(self, engine: Engine, bots: Sequence[Bot]) -> None:
        self._engine, self._minds = engine, np.zeros(len(bots), MIND)
        self._plans = any(bot.playouts for bot in bots)
        for seat, bot in enumerate(bots):
            if bot.method in METHODS:
                _write_mind(self._minds[seat], bot, engine, seat)

    def play(self, dealing: Dealing, start: int, stop: int) -> Rows:
        rows, workspace = np.zeros(stop - start, ROW), self._engine.new_workspace()
        rows["number"] = np.arange(start, stop)
        deck = len(self._engine.setup.deck.cards)
        cards = np.zeros((len(rows) * dealing.track_cards, 3, deck), np.int16)
        self._run(workspace.states, dealing, rows, cards, False)
        return self._engine.columns(rows, cards if dealing.track_cards else None)

    def step(self, play: Any) -> None:
        self._run(play.states, Dealing(), _NO_ROWS, _NO_CARDS, True)
        play.note_turn()

    def _run(
        self, states: np.ndarray, dealing: Dealing, rows: np.ndarray, cards: np.ndarray, one_turn: bool
    ) -> None:
        world = self._engine.new_workspace() if self._plans else None
        worlds = world.states if world else states  # never touched without a planner
        compiled = (self._engine.records, states, self._minds, np.zeros(2, THOUGHT), worlds)
        _play(*compiled, dealing.seed, dealing.reseed, rows, cards, one_turn)


def _write_mind(mind: np.void, bot: Bot, engine: Engine, seat: int) -> None:
    faces = engine.lexicon.faces
    weights = dict.fromkeys(FEATURES, 0.0) | dict(bot.weights)
    riddance = weights["cards-shed"] + weights["hard-letters"] * _rarity(
        engine.lexicon.spellings, len(faces), seat
    )
    weights["vowel-gap"] /= 100  # the gap is counted in hundredths of a card
    mind["method"], mind["playouts"] = METHODS.index(bot.method), bot.playouts
    mind["attention"], mind["longest_word"] = bot.attention or 2**31, bot.longest_word or MAX_WORD_CARDS
    sight = mind["sight"]
    sight["limited"] = any((bot.edit_limit, bot.word_limit, bot.overlooks))
    sight["edit_limit"] = bot.edit_limit or MAX_WORD_CARDS
    sight["word_limit"] = bot.word_limit or MAX_WORD_CARDS
    sight["overlooks"] = round(bot.overlooks * CERTAIN)
    mind["vowels"] = np.bitwise_or.reduce(
        np.array([is_vowel(face) for face in faces], np.int64) << np.arange(len(faces))
    )
    mind["weights"] = tuple(round(weights[name] * POINT) for name in FEATURES)
    whole = mind["weights"]
    mind["best_parting"] = max(whole["cards_shed"] + max(whole["discards"], whole["gifts"]), 0)
    mind["best_turn"] = max(whole["extra_turn"], 0) * any(
        "extra-turn" in rule.then for rule in engine.setup.house_rules
    )
    mind["riddance"][: len(faces)] = np.round(riddance * POINT)


def _rarity(spellings: Spellings, faces: int, seat: int) -> np.ndarray:
    """The log of the commonest letter's count over each letter's, in the short words that the seat knows."""
    known = (spellings.known_by >> seat & 1).astype(bool)
    short = known & (spellings.length <= _SHORT_WORD)
    chosen = short if short.any() else known
    in_word = np.arange(spellings.letters.shape[1]) < spellings.length[chosen, None]
    counts = np.bincount(spellings.letters[chosen][in_word], minlength=faces) + 1
    return np.round(np.log(counts.max() / counts), 2)


@kernel
def _take_turn(setup: Record, state: Record, minds: Array, thoughts: Array, world: Record) -> None:
    board = state.board
    mind = minds[board.seat]
    code = choose(setup, state, mind, thoughts[0], MOST_CANDIDATES if mind.playouts else 1)
    if mind.playouts:
        code = plan(setup, board, state.hands[board.seat], mind, thoughts[0], world, thoughts[1])
    carry_out(setup, state, mind, code)


@entry
def _play(
    setups: Array,
    states: Array,
    minds: Array,
    thoughts: Array,
    worlds: Array,
    seed: int,
    reseed: int,
    rows: Array,
    cards: Array,
    one_turn: bool,
) -> None:
    """Plays the games numbered in `rows`, or one turn of `state`. One entry, so one compile."""
    setup, state, world = setups[0], states[0], worlds[0]
    if one_turn:
        _take_turn(setup, state, minds, thoughts, world)
    for game in range(len(rows)):
        start_game(setup, state, seed, reseed, rows[game].number)
        if len(cards):
            note_holders(setup, state, cards[game, 0])
        while state.board.ending == PLAYING:
            _take_turn(setup, state, minds, thoughts, world)
        copy_record(rows[game], state.tally.row)
        if len(cards):
            note_holders(setup, state, cards[game, 1])
            for card in range(setup.cards):
                cards[game, 2, card] = state.tally.fired[card]
