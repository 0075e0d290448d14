"""How a game and its rounds begin and end."""

from simulator.games.alphabeetles.kernels.house_facts import rules_for_win
from simulator.games.alphabeetles.kernels.lexicon import NOWHERE, ROOT, child_of, node_at
from simulator.games.alphabeetles.kernels.luck import round_stream, set_keys
from simulator.games.alphabeetles.kernels.piles import draw_cards, empty_hands
from simulator.games.alphabeetles.kernels.points import (
    best_score,
    claimed_points,
    losers_share,
    lowest_seat,
    score_change,
)
from simulator.games.alphabeetles.kernels.state import (
    FACES,
    KEEP,
    LOSER,
    NOBODY,
    PLAYING,
    REDEAL,
    ROTATE,
    WINNER,
    WORD,
)
from simulator.games.alphabeetles.kernels.tally import tally_fired, tally_round
from simulator.kernels.bits import has_bit
from simulator.kernels.chance import below
from simulator.kernels.compiling import Record, inlined, kernel
from simulator.kernels.records import clear_record


@inlined
def start_game(state: Record, seed: int, reseed: int, number: int) -> None:
    clear_record(state)
    set_keys(state, seed, reseed, number)
    state.tally.row.number, state.tally.row.first, state.tally.leader = number, 1, NOBODY


@inlined
def _shuffle_deck(setup: Record, state: Record, stream: Record) -> None:
    """Shuffles every card and then leaves out those in hands, so that paired arms get much the same deck."""
    piles, size = state.piles, 0
    deck = piles.deck
    deck[0] = setup.playing[0]
    for place in range(1, setup.playing_cards):
        other = below(stream, place + 1)
        deck[place] = deck[other]
        deck[other] = setup.playing[place]
    for place in range(setup.playing_cards):
        card = deck[size] = deck[place]
        size += piles.holder[card] == 0
    piles.deck_top, state.board.deck_size = 0, size


@kernel
def turn_up(setup: Record, board: Record, capital: int) -> None:
    """Clears the board, and starts the text with `capital`."""
    root, letter = node_at(setup, ROOT), setup.face[capital]
    board.capital, board.pot, board.length, board.text[0] = capital, setup.card_points[capital], 1, letter
    board.stem, board.node = ROOT, child_of(root, letter) if has_bit(root.children, letter) else NOWHERE
    board.turn = board.passes = board.stall = board.doubled = board.double_winners = 0
    board.ending, board.claim, board.sealed = PLAYING, NOBODY, False
    board.seat, board.began_with = board.starter, board.hand_sizes[board.starter]
    for face in range(FACES):
        board.unlaid[face] = setup.copies[face]
    for seat in range(setup.players):
        board.own_points[seat] = board.own_doubled[seat] = 0


@kernel
def next_round(setup: Record, state: Record) -> None:
    board, stream = state.board, round_stream(state)
    capital = setup.capitals[below(stream, setup.capital_cards)]
    if setup.hands == REDEAL:
        empty_hands(setup, state)
        state.history.events = 0
    _shuffle_deck(setup, state, stream)
    if board.round == 0 or setup.hands != KEEP:
        for seat in range(setup.players):
            draw_cards(setup, state, seat, setup.deal[seat] - board.hand_sizes[seat])
    if board.round == 0:
        for card in range(setup.cards):
            state.tally.dealt[card] = state.piles.holder[card]
    turn_up(setup, board, capital)


@inlined
def _pay_out(setup: Record, state: Record) -> None:
    board, seat, fired = state.board, state.board.claim, 0
    if setup.house.rules:
        fired = rules_for_win(setup, board, seat, board.node, board.length, board.hand_sizes[seat])
    points = claimed_points(setup, board, fired)
    for each in range(setup.players):
        collected = points if each == seat else losers_share(setup, board, each)
        board.scores[each] += score_change(setup, board, each, collected)
    state.latest.round_points, state.latest.round_fired = points, fired
    tally_fired(state, fired)


@kernel
def end_round(setup: Record, state: Record) -> None:
    """Scores a round that has an ending, and settles whether the game is over and who starts next."""
    board = state.board
    if board.ending == WORD:
        _pay_out(setup, state)
    reached_target = 0 < setup.target_score <= best_score(setup, board)
    board.over = reached_target or board.round + 1 == setup.rounds
    tally_round(setup, state)
    board.round += 1
    if setup.next_starter == ROTATE:
        board.starter = (board.starter + 1) % setup.players
    elif setup.next_starter == WINNER and board.ending == WORD:
        board.starter = board.claim
    elif setup.next_starter == LOSER:
        board.starter = lowest_seat(setup, board)
