"""Follows a transcript from each round's recorded cards."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from simulator.games.alphabeetles.engine import Engine
from simulator.games.alphabeetles.kernels import stepping
from simulator.games.alphabeetles.kernels.state import STATE, TAKING, TURN
from simulator.games.alphabeetles.stepped.play import Play
from simulator.games.game import Dealing, Transcript
from simulator.games.transcript_replay import Impossible, Step, require_deal, require_turn, step_to

_MOST_TRIES = 50_000  # for the luck that gives a recorded blind swap


def follow(engine: Engine, transcript: Transcript, dealing: Dealing, record: bool = False) -> Iterator[Step]:
    play, rounds = engine.deal(dealing, 0, record), transcript["rounds"]
    for number, told in enumerate(rounds, 1):
        if play.over or play.view().round != number:
            raise Impossible(f"round {number} begins, but the last is not over, or was the last of the game")
        _arrange(engine, play, told, f"the deal of round {number}")
        for count, entry in enumerate(told["moves"], 1):
            where = f"move {count} of round {number}"
            if not play.over and play.view().round != number:
                raise Impossible(f"{where} comes after the end of the round")
            require_turn(play, entry, where)
            yield from _follow_move(engine, play, entry, where)


def _arrange(engine: Engine, play: Play, told: Any, where: str) -> None:
    setup, players = engine.records[0], engine.setup.players
    if len(told["hands"]) != players or told["first"] not in range(1, players + 1):
        raise Impossible(f"{where} is not for {players} players")
    require_deal(
        [*told["hands"], told["deck"]], setup["playing"][: setup["playing_cards"]].tolist(), True, where
    )
    if tuple(map(len, told["hands"])) != play.view().hand_sizes:
        raise Impossible(f"{where} has hands of other sizes than these rules give")
    if told["capital"] not in setup["capitals"][: setup["capital_cards"]].tolist():
        raise Impossible(f"{where} turns up a card that is no capital")
    play.rearrange(told["hands"], told["deck"], int(told["capital"]), int(told["first"]))


def _follow_move(engine: Engine, play: Play, entry: Any, where: str) -> Iterator[Step]:
    kind, target, state = entry["kind"], entry.get("target"), play.states[0]
    spent = [entry[key] for key in ("give", "card") if key in entry] + list(entry.get("under", ()))
    if not set(spent) <= {card.id for card in play.view().hand}:
        raise Impossible(f"{where} plays a card that seat {entry['seat']} does not hold")

    def face(card: int) -> str:
        return engine.faces[engine.records[0]["face"][card]]

    wanted = {"kind": kind, "letter": entry.get("letter"), "target": target}
    wanted |= {"give": face(entry["give"]) if "give" in entry else None}
    wanted |= {"face": face(entry["card"])} if "card" in entry else {}
    wanted |= {"under": tuple(sorted(map(face, entry.get("under", ()))))}
    # A minus takes the claim only for a player who is stuck, or who believes so.
    passed_up = kind == "minus" and bool(entry.get("claims")) and not state["menu"]["finishing"]
    step = step_to(play, lambda moves: _place(moves, wanted), passed_up)
    if step is None:
        letter = f" of {entry['letter']}" if entry.get("letter") else ""
        raise Impossible(f"{where}, the {kind}{letter} on “{play.view().text}”, is not legal")
    yield step
    for card in spent:
        _put_on_top(engine, state, card)
    if kind == "swap":
        if entry["got"] not in range(len(engine.setup.deck.cards)):
            raise Impossible(f"{where} gets a card that the deck does not have")
        _put_on_top(engine, state, entry["got"])
    _make(play, step.made, entry, where)
    if state["board"]["phase"] == TAKING:
        if (made := _place(play.moves(), {"face": face(entry["got"])})) is None:
            raise Impossible(f"{where} gets a card that is not there")
        yield Step(play, made)
        _make(play, made, entry, where)


def _place(moves: Sequence[Any], wanted: dict[str, Any]) -> int | None:
    alike = (at for at, move in enumerate(moves) if all(getattr(move, key) == wanted[key] for key in wanted))
    return next(alike, None)


def _put_on_top(engine: Engine, state: np.void, card: int) -> None:
    """Of the copies of its face in the hand that holds it, since the rules take the top one."""
    piles = state["piles"]
    if not piles["holder"][card]:
        return
    stack = int(piles["holder"][card]) - 1, engine.records[0]["face"][card]
    above = top = piles["top"][stack]
    if top != card:
        while piles["beneath"][above] != card:
            above = piles["beneath"][above]
        piles["beneath"][above] = piles["beneath"][card]
        piles["beneath"][card], piles["top"][stack] = top, card


def _make(play: Play, made: int, entry: Any, where: str) -> None:
    """With luck under which the move comes out as it was recorded."""
    code, play.shouts = play.moves().codes[made], not entry.get("forgot")
    for luck in range(_MOST_TRIES):
        play.states["round_luck"] = luck
        trial = play.states.view(np.uint8).copy().view(STATE)  # as bytes, since NumPy would go field by field
        stepping.make_move(play.rules_now(), trial, code)
        phase, latest = trial[0]["board"]["phase"], trial[0]["latest"]
        right_card = entry["kind"] != "swap" or phase == TAKING or latest["got"] == entry["got"]
        if right_card and (phase != TURN or bool(latest["forgot"]) == bool(entry.get("forgot"))):
            play.make(code)
            return
    raise Impossible(f"{where} gets a card, or forgets a shout, as these rules never would")
