"""The compiled steps by which Python plays one game. Games between compiled bots never need them.

Each takes its records as arrays of one.
"""

from simulator.games.alphabeetles.moves import list_moves, move_at
from simulator.games.alphabeetles.piles import draw_cards, empty_hands
from simulator.games.alphabeetles.rounds import begin_game, begin_round, end_round, turn_up
from simulator.games.alphabeetles.rules import apply_move
from simulator.games.alphabeetles.state import PLAYING, TURN
from simulator.kernels.compiling import Array, entry


@entry
def start(games: Array, seed: int, reseed: int, number: int) -> None:
    begin_game(games[0], seed, reseed, number)


@entry
def open_round(rulebooks: Array, games: Array) -> None:
    begin_round(rulebooks[0], games[0])


@entry
def legal_moves(rulebooks: Array, games: Array, moves: Array) -> int:
    """Fills the menu, writes its moves out, and tells how many there are."""
    game = games[0]
    list_moves(rulebooks[0], game.table, game.hands[game.table.seat], game.menu)
    for rank in range(game.menu.size):
        moves[rank] = move_at(game.menu, rank)
    return game.menu.size


@entry
def make_move(rulebooks: Array, games: Array, move: int) -> bool:
    """Tells whether the move ended the round, which is then scored."""
    rules, game = rulebooks[0], games[0]
    apply_move(rules, game, move)
    if game.table.ending != PLAYING:
        end_round(rules, game)
    return game.table.ending != PLAYING


@entry
def deal_again(rulebooks: Array, games: Array, sizes: Array) -> None:
    """Deals hands of these sizes from the top of the deck, in place of those held."""
    rules, game = rulebooks[0], games[0]
    empty_hands(rules, game)
    for seat in range(rules.players):
        draw_cards(rules, game, seat, sizes[seat])


@entry
def restart_round(rulebooks: Array, games: Array, capital: int, starter: int) -> None:
    game = games[0]
    game.table.starter, game.table.phase, game.tally.first = starter, TURN, starter + 1
    turn_up(rulebooks[0], game.table, capital)
