"""What a player can work out about a text from their own view.

They count the cards that they cannot see, and suppose that opponents know the same words as they do.
"""

from simulator.games.alphabeetles.house import ADDING, COVERING
from simulator.games.alphabeetles.kernels.house_facts import unbanned
from simulator.games.alphabeetles.kernels.lexicon import child_of, known_to
from simulator.games.alphabeetles.kernels.moves import may_draw
from simulator.games.alphabeetles.kernels.state import BLIND, DOUBLE_WINNER, MINUS, SWAP, WILD
from simulator.kernels.bits import lowest_bit, sum_of_differences
from simulator.kernels.compiling import Record, inlined
from simulator.limits import MAX_FACES


@inlined
def unseen(board: Record, hand: Record, face: int) -> int:
    return board.unlaid[face] - hand.count[face]


@inlined
def next_face(setup: Record, face: int) -> int:
    """Steps through the letters that have cards, and then the bonus cards."""
    return MAX_FACES if face + 1 == setup.letters else face + 1


@inlined
def next_seat(setup: Record, seat: int) -> int:
    return seat + 1 if seat + 1 < setup.players else 0


@inlined
def count_cards(setup: Record, board: Record, hand: Record, agent: Record) -> None:
    held = 0
    for seat in range(setup.players):
        held += board.hand_sizes[seat]
    agent.rival_cards = held - board.hand_sizes[board.seat]
    agent.next_cards = board.hand_sizes[next_seat(setup, board.seat)]
    agent.unseen = board.deck_size + agent.rival_cards
    agent.jokers = unseen(board, hand, WILD) + (0 if setup.swap_sight == BLIND else unseen(board, hand, SWAP))
    finishing = unseen(board, hand, DOUBLE_WINNER) + unseen(board, hand, MINUS)
    agent.finishing_cards = finishing * setup.finishing_move


@inlined
def unseen_as(board: Record, hand: Record, agent: Record, letters: int) -> int:
    """Unseen cards that could lay one of `letters`: those letters, wilds, and swaps that can fetch one."""
    return (agent.jokers + sum_of_differences(board.unlaid, hand.count, letters)) * (letters != 0)


@inlined
def cards_before(setup: Record, board: Record, last: int) -> int:
    """Cards that the seats after the mover and before `last` hold, or may draw against a claim."""
    cards, seat = 0, next_seat(setup, board.seat)
    while seat != last:
        cards += board.hand_sizes[seat] + may_draw(setup, board, True)
        seat = next_seat(setup, seat)
    return cards


@inlined
def onward_letters(
    setup: Record, board: Record, stem: int, node: int, length: int, sealed: bool
) -> tuple[int, int]:
    """The letters that the next player could add to a text, and those that could stand in its last place."""
    seat, rival = board.seat, next_seat(setup, board.seat)
    adds = unbanned(setup, board, rival, ADDING, node, length + 1, known_to(setup, seat, node).fits)
    covers = known_to(setup, seat, stem).fits * ((length > 1) & (not sealed))
    return adds, unbanned(setup, board, rival, COVERING, stem, length, covers)


@inlined
def held_among(hand: Record, letters: int) -> int:
    cards, letters = 0, letters & hand.letters
    while letters:
        cards += hand.count[lowest_bit(letters)]
        letters &= letters - 1
    return cards


@inlined
def share_answered(setup: Record, board: Record, hand: Record, node: int, adds: int, held: int) -> float:
    """Of the unseen cards among `adds`, the share after which one of the letters `held` makes a word."""
    text = known_to(setup, board.seat, node)
    cards = answered = 0
    while adds:
        letter = lowest_bit(adds)
        adds &= adds - 1
        finishing = known_to(setup, board.seat, child_of(text, letter)).ends | text.ends & ~(1 << letter)
        cards += unseen(board, hand, letter)
        answered += unseen(board, hand, letter) * (finishing & held != 0)
    return answered / max(cards, 1)
