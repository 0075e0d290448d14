"""Two games as a designer would write them, for timing what Fairdeal adds to each."""

from random import Random
from typing import ClassVar

from simulator.options import Rules

_LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))


class TicTacToe:
    def __init__(self, rules: Rules, rng: Random) -> None:
        self.board: list[int | None] = [None] * 9
        self.player = 0
        self.winners: list[int] | None = None

    def moves(self) -> list[int]:
        return [cell for cell, mark in enumerate(self.board) if mark is None]

    def play(self, move: int, rng: Random) -> None:
        board, player = self.board, self.player
        board[move] = player
        if any(board[a] == board[b] == board[c] == player for a, b, c in _LINES):
            self.winners = [player]
        elif None not in board:
            self.winners = []
        self.player = 1 - player


class NoThanks:
    """Take the card and its chips, or pay a chip. A run counts as its lowest card, and low wins."""

    options: ClassVar = {"players": 3}
    hidden: ClassVar = {"stock": "nobody", "card": "everyone"}

    def __init__(self, rules: Rules, rng: Random) -> None:
        self.stock = rng.sample(range(3, 36), 33)
        self.card, self.pot, self.player = self.stock.pop(), 0, 0
        self.chips, self.scores = [11] * rules["players"], [-11] * rules["players"]
        self.taken: list[list[int]] = [[] for _ in self.chips]
        self.winners: list[int] | None = None

    def moves(self) -> list[str]:
        return ["take", "pass"] if self.chips[self.player] else ["take"]

    def play(self, move: str, rng: Random) -> None:
        player, card = self.player, self.card
        if move == "pass":
            self.chips[player] -= 1
            self.scores[player] += 1
            self.pot, self.player = self.pot + 1, (player + 1) % len(self.chips)
            return
        held = self.taken[player]
        self.scores[player] += card * (card - 1 not in held) - (card + 1) * (card + 1 in held) - self.pot
        self.chips[player] += self.pot
        held.append(card)
        if len(self.stock) > 9:
            self.card, self.pot = self.stock.pop(), 0
        else:
            self.winners = [seat for seat, score in enumerate(self.scores) if score == min(self.scores)]
