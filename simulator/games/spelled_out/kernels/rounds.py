"""How a game and its rounds begin and end. In a match, the cards left in a hand count against its side."""

from simulator.games.spelled_out.endings import PLAYING, WIN
from simulator.games.spelled_out.kernels.hands import add_card, clear_hand, count_vowels
from simulator.games.spelled_out.kernels.seating import next_seat
from simulator.games.spelled_out.kernels.state import NO_CARD, NO_ZONE
from simulator.games.spelled_out.kernels.tally import start_tally, tally_deal, tally_round
from simulator.games.spelled_out.kernels.teams import lowest_and_highest, side_total, with_teammates
from simulator.kernels.chance import below, game_key, mix
from simulator.kernels.compiling import Record, inlined, kernel


@inlined
def start_match(setup: Record, board: Record) -> None:
    board.round = board.over = board.match_winners = 0
    for seat in range(setup.players):
        board.scores[seat] = board.totals[seat] = 0


@inlined
def _round_key(state: Record) -> int:
    """The first round is dealt as the game alone would be."""
    return mix(state.key, -1 - state.board.round) if state.board.round else state.key


@inlined
def clear_zone(zone: Record) -> None:
    zone.length, zone.size, zone.last_card = 0, 0, NO_CARD


@kernel
def begin_round(setup: Record, state: Record, first: int) -> None:
    """Starts a round whose hands are dealt."""
    board = state.board
    board.seat = board.first = first
    board.turns = board.passers = board.skipped = board.out = board.winners = board.words_made = 0
    board.ending, board.last_zone = PLAYING, NO_ZONE
    for seat in range(setup.players):
        board.hand_sizes[seat] = board.dealt[seat] = state.hands[seat].size
        clear_zone(board.zones[seat])
    tally_deal(setup, state)


@inlined
def _shuffle(setup: Record, state: Record) -> None:
    deck = state.deck
    for card in range(setup.cards):
        other = below(state.stream, card + 1)
        deck[card] = deck[other]
        deck[other] = card


@inlined
def _deal_once(setup: Record, state: Record, first: int) -> None:
    """Extra cards come last, so that a game with them has the hands of the game without."""
    deck, wanted, dealt = state.deck, 0, 0
    for seat in range(setup.players):
        clear_hand(state.hands[seat])
        wanted += setup.deal_sizes[seat]
    while dealt < wanted:
        for seat in range(setup.players):
            if state.hands[seat].size < setup.deal_sizes[seat]:
                add_card(setup, state.hands[seat], deck[dealt])
                dealt += 1
    for place in range(setup.players):
        for _ in range(setup.extra_cards[place]):
            add_card(setup, state.hands[(first + place) % setup.players], deck[dealt])
            dealt += 1
    state.stock_top, state.board.stock_size = dealt % setup.cards, setup.cards - dealt


@inlined
def _is_mulligan(setup: Record, state: Record) -> bool:
    for seat in range(setup.players):
        if count_vowels(setup, state.hands[seat]) < setup.mulligan_vowels:
            return True
    return False


@kernel
def _deal_hands(setup: Record, state: Record, first: int) -> None:
    """What is left of the deck is the stock."""
    while True:
        _shuffle(setup, state)
        _deal_once(setup, state, first)
        if not (setup.mulligan_vowels and _is_mulligan(setup, state)):
            return


@kernel
def _deal_round(setup: Record, state: Record) -> None:
    board, key = state.board, _round_key(state)
    state.stream.state, state.luck = mix(key, 0), mix(key, 1 + state.reseed)
    first = below(state.stream, setup.players)  # drawn even if unused, so that `starter` keeps the hands
    if board.round:
        first = next_seat(setup, board.first)
    elif setup.starter:
        first = setup.starter - 1
    _deal_hands(setup, state, first)
    begin_round(setup, state, first)


@kernel
def start_game(setup: Record, state: Record, seed: int, reseed: int, number: int) -> None:
    state.key, state.reseed = game_key(seed, number), reseed
    start_match(setup, state.board)
    start_tally(setup, state, number)
    _deal_round(setup, state)


@inlined
def next_round(setup: Record, state: Record) -> None:
    state.board.round += 1
    _deal_round(setup, state)


@kernel
def _score_round(setup: Record, board: Record) -> None:
    """Ends the match after its last round. A match of one round is won as that round was."""
    for seat in range(setup.players):
        board.scores[seat] += board.hand_sizes[seat]
    board.over = board.round + 1 == setup.rounds
    if setup.rounds == 1:
        board.match_winners = board.winners
        return
    for seat in range(setup.players):
        board.totals[seat] = side_total(setup, seat, board.scores)
    if board.over:
        board.match_winners = lowest_and_highest(setup, board.totals)[0]


@kernel
def end_round(setup: Record, state: Record) -> None:
    board = state.board
    if board.ending == WIN:
        board.winners = with_teammates(setup, board.out)
    elif setup.fewest_cards_win:
        board.winners = lowest_and_highest(setup, board.hand_sizes)[0]
    _score_round(setup, board)
    tally_round(setup, state)
