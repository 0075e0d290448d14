"""Writing a game down as it is played."""

from typing import Any

import numpy as np

from simulator.games.game import Transcript
from simulator.games.spelled_out.endings import ENDINGS
from simulator.games.spelled_out.house import KINDS, PASS
from simulator.games.spelled_out.move_list import places_in
from simulator.games.spelled_out.state import BONUSES
from simulator.setup import Setup


class Recorder:
    """Is told of each turn, and reads from `state` which cards it used."""

    def __init__(self, setup: Setup, state: np.void, hands: list[list[int]]) -> None:
        self._setup, self._board, self._turn = setup, state["board"], state["turn"]
        self._hands = hands
        self._entries: list[dict[str, Any]] = []

    def transcript(self, number: int) -> Transcript:
        return {
            "number": number,
            "hands": self._hands,
            "first": int(self._board["first"]) + 1,
            "ending": ENDINGS[self._board["ending"]],
            "winners": [seat + 1 for seat in places_in(int(self._board["winners"]))],
            "moves": list(self._entries),
        }

    def note_turn(self, word: str) -> None:
        turn, move = self._turn, self._turn["move"]
        entry: dict[str, Any] = {"seat": int(turn["seat"]) + 1, "kind": KINDS[move["kind"]]}
        parted = turn["parted_with"][: turn["parted"]].tolist()
        if move["kind"] != PASS:
            entry["zone"], entry["word"] = int(move["zone"]) + 1, word
            entry["added"] = list(places_in(int(move["added"])))
            entry["cards"] = [int(turn["cards"][place]) for place in places_in(int(turn["laid"]))]
        if move["kind"] != PASS or turn["discards"]:
            entry["discards"] = parted[: turn["discards"]]
        if turn["gifts"]:
            entry["given"], entry["to"] = parted[turn["discards"] :], int(turn["receiver"]) + 1
        if turn["bonuses"]:
            entry["bonuses"] = [BONUSES[bonus] for bonus in places_in(int(turn["bonuses"]))]
        if turn["fired"]:
            entry["fired"] = [self._setup.house_rules[rule].name for rule in places_in(int(turn["fired"]))]
        self._entries.append(entry)
