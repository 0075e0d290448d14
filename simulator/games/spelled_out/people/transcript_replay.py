"""Follows a transcript from each round's recorded hands."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from simulator.games.game import Dealing, Transcript
from simulator.games.spelled_out.engine import Engine
from simulator.games.spelled_out.kernels import rules
from simulator.games.spelled_out.kernels.codes import parts_of, read_code
from simulator.games.spelled_out.kernels.state import NO_ENTRY, STATE
from simulator.games.spelled_out.stepped.move_list import MoveList
from simulator.games.spelled_out.stepped.play import Play
from simulator.games.transcript_replay import Impossible, Step, require_deal, require_turn, step_to
from simulator.kernels.bits import lowest_bit
from simulator.kernels.compiling import Array, entry
from simulator.kernels.records import copy_record
from simulator.wordplay.cards.deck import LetterCard

_MOST_TRIES = 1_000_000  # for the luck that lays the recorded copies of each letter
_PARTED = {"discard": "discards", "give": "given", "trade": "traded"}  # `View.picking` -> a move's key


def follow(engine: Engine, transcript: Transcript, dealing: Dealing, record: bool = False) -> Iterator[Step]:
    for number, told in enumerate(transcript.get("rounds", [transcript]), 1):
        of_round = f" of round {number}" if "rounds" in transcript else ""
        play = engine.deal(Dealing(), 0, record)
        _arrange(engine, play, told, f"the deal{of_round}")
        for count, move in enumerate(told["moves"], 1):
            where = f"move {count}{of_round}"
            if play.states[0]["board"]["round"]:
                raise Impossible(f"{where} comes after the end of the round")
            require_turn(play, move, where)
            step = step_to(play, lambda moves, move=move: _place(engine, moves, move))  # type: ignore[misc]
            if step is None:
                raise Impossible(f"{where}, the {move['kind']} to “{move.get('word')}”, is not legal")
            yield step
            _make(engine, play, step.made, move, where)


def _arrange(engine: Engine, play: Play, told: Any, where: str) -> None:
    players, cards = engine.setup.players, len(engine.setup.deck.cards)
    hands, stock = told["hands"], told.get("stock", [])
    if len(hands) != players or told["first"] not in range(1, players + 1):
        raise Impossible(f"{where} is not for {players} players")
    require_deal([*hands, stock], range(cards), "stock" in told, where)
    if sum(map(len, hands)) != sum(play.view().hand_sizes) or not all(hands):
        raise Impossible(f"{where} has hands of other sizes than these rules give")
    play.rearrange(hands, int(told["first"]), stock)


def _place(engine: Engine, moves: MoveList, told: Any) -> int | None:
    entries = [NO_ENTRY] if told["kind"] == "pass" else engine.lexicon.entries_of(told["word"])
    listed = parts_of.py_func(np.array(moves.codes, np.int64))[0]  # type: ignore[attr-defined]
    for place in np.flatnonzero(np.isin(listed, entries)).tolist():
        move = moves[place]
        if move.kind == told["kind"] == "pass" or (
            (move.kind, move.zone, list(move.added)) == (told["kind"], told["zone"], told["added"])
            and len(move.laid) == len(told["cards"])
        ):
            return place
    return None


def _make(engine: Engine, play: Play, made: int, told: Any, where: str) -> None:
    cards = np.array(told.get("cards", []), np.int64)
    if not _find_luck(engine.records, play.states, np.empty(1, STATE), play.moves().codes[made], cards):
        raise Impossible(f"{where} does not lay the cards that seat {told['seat']} would lay for it")
    unasked = {key for key in _PARTED.values() if told.get(key)}

    def pick(view: Any, count: int) -> Sequence[LetterCard]:
        key = _PARTED[view.picking]
        picked = [card for named in told.get(key, []) for card in view.hand if card.id == named]
        if not count == len(set(picked)) == len(told.get(key, [])):
            raise Impossible(f"{where} should have {count} cards of the hand as its “{key}”")
        unasked.discard(key)
        return picked

    play.apply(play.moves()[made], pick)
    if unasked:
        raise Impossible(f"{where} has “{min(unasked)}” that these rules do not give")


@entry
def _find_luck(setups: Array, states: Array, trials: Array, code: int, cards: Array) -> bool:
    """Gives the game a luck under which the move lays just these cards, if there is one."""
    setup, state, trial = setups[0], states[0], trials[0]
    for state.luck in range(_MOST_TRIES):
        copy_record(trial, state)
        read_code(setup, code, trial.turn.move)
        rules.make_move(setup, trial)
        unchecked, matched = trial.turn.laid, 0
        while (
            unchecked and matched < len(cards) and trial.turn.cards[lowest_bit(unchecked)] == cards[matched]
        ):
            unchecked &= unchecked - 1
            matched += 1
        if matched == len(cards):
            return True
    return False
