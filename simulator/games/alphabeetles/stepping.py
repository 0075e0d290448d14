"""The compiled steps by which Python plays one game. Games between compiled bots never need them."""

from simulator.games.alphabeetles.moves import list_moves, move_at
from simulator.games.alphabeetles.piles import draw_cards, empty_hands
from simulator.games.alphabeetles.rounds import begin_game, begin_round, end_round, turn_up
from simulator.games.alphabeetles.rules import apply_move
from simulator.games.alphabeetles.state import PLAYING, TURN
from simulator.kernels.compiling import Array, Record, entry


@entry
def start(game: Record, seed: int, reseed: int, number: int) -> None:
    begin_game(game, seed, reseed, number)


@entry
def open_round(rules: Record, game: Record) -> None:
    begin_round(rules, game)


@entry
def legal_moves(rules: Record, game: Record, moves: Array) -> int:
    """Fills the menu, writes its moves out, and tells how many there are."""
    list_moves(rules, game.table, game.hands[game.table.seat], game.menu)
    for rank in range(game.menu.size):
        moves[rank] = move_at(game.menu, rank)
    return game.menu.size


@entry
def make_move(rules: Record, game: Record, move: int) -> bool:
    """Tells whether the move ended the round, which is then scored."""
    apply_move(rules, game, move)
    if game.table.ending != PLAYING:
        end_round(rules, game)
    return game.table.ending != PLAYING


@entry
def deal_again(rules: Record, game: Record, sizes: Array) -> None:
    """Deals hands of these sizes from the top of the deck, in place of those held."""
    empty_hands(rules, game)
    for seat in range(rules.players):
        draw_cards(rules, game, seat, sizes[seat])


@entry
def restart_round(rules: Record, game: Record, capital: int, starter: int) -> None:
    game.table.starter, game.table.phase, game.tally.first = starter, TURN, starter + 1
    turn_up(rules, game.table, capital)
