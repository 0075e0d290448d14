"""Writing a game down as it is played."""

from typing import Any

import numpy as np

from simulator.games.alphabeetles.kernels.state import ENDINGS, TAKING, TURN, WORD
from simulator.games.alphabeetles.views import Move
from simulator.games.game import Setup, Transcript


class Recorder:
    """Is told of each round and move, and reads from `state` which cards they used."""

    def __init__(self, setup: Setup, state: np.void) -> None:
        self._setup = setup
        self._board, self._latest, self._row = state["board"], state["latest"], state["tally"]["row"]
        self._rounds: list[dict[str, Any]] = []

    def open_round(self, hands: list[list[int]], deck: list[int]) -> None:
        capital, first = int(self._board["capital"]), int(self._board["starter"]) + 1
        if self._rounds and "ending" not in self._rounds[-1]:  # it is being dealt again
            self._rounds.pop()
        self._rounds.append({"capital": capital, "hands": hands, "deck": deck, "first": first, "moves": []})

    def note_move(self, seat: int, move: Move) -> None:
        """Just after it is made. A swap is one entry, written once its card has been taken."""
        if self._board["phase"] == TAKING:
            self._swap = move
            return
        if move.kind == "take":
            move = self._swap
        entry = {"seat": seat, "kind": move.kind, **self._details(move)}
        if self._board["claim"] == seat - 1:
            entry["claims"] = True
        if self._board["phase"] == TURN and self._latest["refilled"]:
            entry["refilled"] = int(self._latest["refilled"])
        if self._board["phase"] == TURN and self._latest["forgot"]:
            entry["forgot"] = True
        self._rounds[-1]["moves"].append(entry)

    def close_round(self, text: str) -> None:
        won = self._board["ending"] == WORD
        self._rounds[-1].update(
            ending=ENDINGS[self._board["ending"]],
            word=text,
            winner=int(self._board["claim"]) + 1 if won else None,
            points=int(self._latest["round_points"]) if won else 0,
            **self._fired(self._latest["round_fired"] if won else 0),
            **(self._collected() if won and self._setup.rules["scoring"] == "own-cards" else {}),
            moves=self._rounds[-1].pop("moves"),
        )

    def transcript(self) -> Transcript:
        seats = range(self._setup.players)
        return {
            "number": int(self._row["number"]),
            "scores": [int(self._board["scores"][seat]) for seat in seats],
            "winners": [seat + 1 for seat in seats if self._row["winners"] >> seat & 1],
            "rounds": [{**each, "moves": list(each["moves"])} for each in self._rounds],
        }

    def _details(self, move: Move) -> dict[str, Any]:
        latest = self._latest
        card = int(latest["card"])
        if move.kind in ("add", "cover"):
            under = [int(latest[kind.replace("-", "_")]) for kind in move.under]
            fired = self._fired(latest["fired"])
            return {"card": card, "letter": move.letter, "under": under, "forgot": False, **fired}
        if move.kind == "swap":
            return {
                "card": card,
                "give": int(latest["given"]),
                "target": move.target,
                "got": int(latest["got"]),
            }
        if move.kind == "minus":
            tweaked = self._setup.rules["minus-cap"] or self._setup.rules["minus-steals"]
            return {"card": card, "target": move.target, **({"lost": int(latest["lost"])} if tweaked else {})}
        return {"card": card} if move.kind == "finish" else {}

    def _collected(self) -> dict[str, list[int]]:
        points = self._board["own_points"] + self._board["own_doubled"]
        points[self._board["claim"]] = self._latest["round_points"]
        return {"collected": points[: self._setup.players].tolist()}

    def _fired(self, fired: int) -> dict[str, list[str]]:
        names = [rule.name for place, rule in enumerate(self._setup.house_rules) if fired >> place & 1]
        return {"fired": names} if names else {}
