"""Writing a game down as it is played."""

from typing import Any

import numpy as np

from simulator.games.game import Setup, Transcript
from simulator.games.spelled_out.endings import ENDINGS
from simulator.games.spelled_out.house import BONUSES, KINDS, PASS
from simulator.games.spelled_out.stepped.move_list import places_in


class Recorder:
    """Is told of each round and turn, and reads from `state` which cards they used."""

    def __init__(self, setup: Setup, state: np.void, number: int, draws: bool) -> None:
        self._setup, self._state, self._number, self._draws = setup, state, number, draws
        self._board, self._turn = state["board"], state["turn"]
        self._rounds: list[dict[str, Any]] = []

    def open_round(self, hands: list[list[int]]) -> None:
        told = {"number": self._number, "hands": hands, "first": int(self._board["first"]) + 1}
        if self._draws:
            deck = np.roll(self._state["deck"][: len(self._setup.deck.cards)], -self._state["stock_top"])
            told["stock"] = deck[: self._board["stock_size"]].tolist()
        self._rounds.append(told | {"ending": None, "winners": [], "moves": []})

    def note_turn(self, word: str) -> None:
        told = self._rounds[-1]
        told["moves"].append(self._entry(word))
        told["ending"], told["winners"] = ENDINGS[self._board["ending"]], _seats(self._board["winners"])

    def transcript(self) -> Transcript:
        rounds = [told | {"moves": list(told["moves"])} for told in self._rounds]
        if self._setup.rules["rounds"] == 1:
            return rounds[0]
        scores, winners = self._board["scores"][: self._setup.players], self._board["match_winners"]
        return {
            "number": self._number,
            "scores": scores.tolist(),
            "winners": _seats(winners),
            "rounds": rounds,
        }

    def _entry(self, word: str) -> dict[str, Any]:
        turn, move = self._turn, self._turn["move"]
        entry: dict[str, Any] = {"seat": int(turn["seat"]) + 1, "kind": KINDS[move["kind"]]}
        parted = turn["parted_with"][: turn["parted"]].tolist()
        discards, given = int(turn["discards"]), int(turn["discards"] + turn["gifts"])
        if move["kind"] != PASS:
            entry["zone"], entry["word"] = int(move["zone"]) + 1, word
            entry["added"] = list(places_in(int(move["added"])))
            entry["cards"] = [int(turn["cards"][place]) for place in places_in(int(turn["laid"]))]
        if move["kind"] != PASS or discards:
            entry["discards"] = parted[:discards]
        if turn["gifts"]:
            entry["given"], entry["to"] = parted[discards:given], int(turn["receiver"]) + 1
        if self._draws:
            cards = turn["drawn_cards"][: turn["drawn"]]
            own = turn["drawn_by"][: turn["drawn"]] == turn["seat"]
            entry["traded"], entry["drew"] = parted[given:], cards[own].tolist()
            if not own.all():
                entry["next-drew"] = cards[~own].tolist()
        if turn["bonuses"]:
            entry["bonuses"] = [BONUSES[bonus] for bonus in places_in(int(turn["bonuses"]))]
        if turn["fired"]:
            entry["fired"] = [self._setup.house_rules[rule].name for rule in places_in(int(turn["fired"]))]
        return entry


def _seats(members: np.int64) -> list[int]:
    return [seat + 1 for seat in places_in(int(members))]
