"""What a bot with a person's limits does not think of."""

from simulator.games.alphabeetles.house import ADDING
from simulator.games.alphabeetles.kernels.lexicon import child_of, known_to
from simulator.games.alphabeetles.kernels.moves import fitting, place_of
from simulator.games.alphabeetles.kernels.piles import letter_set
from simulator.games.alphabeetles.kernels.state import FOLLOW_UP
from simulator.kernels.bits import count_bits, lowest_bit, nth_bit
from simulator.kernels.chance import below, uniform
from simulator.kernels.compiling import Record, inlined, kernel
from simulator.limits import MAX_WORD_CARDS


@inlined
def _shortest_word(setup: Record, board: Record, way: int, letter: int) -> int:
    before = known_to(setup, board.seat, place_of(board, way)[0])
    return known_to(setup, board.seat, child_of(before, letter)).shortest


@inlined
def _word_limit(setup: Record, board: Record, agent: Record) -> int:
    """When only longer words are left it heads for the shortest, or else the round would lock up."""
    return max(agent.word_limit, known_to(setup, board.seat, board.node).shortest)


@inlined
def thinks_of(setup: Record, board: Record, agent: Record, way: int, letter: int) -> bool:
    """Whether the letter leads to a word that is short enough for this bot."""
    if min(agent.longest_word, agent.word_limit) >= MAX_WORD_CARDS:
        return True
    return _shortest_word(setup, board, way, letter) <= min(
        agent.longest_word, _word_limit(setup, board, agent)
    )


@kernel
def overlooked_adds(setup: Record, board: Record, hand: Record, agent: Record, stream: Record) -> int:
    """The letters that the bot does not see it could add. Nobody misses a card that they have just got."""
    letters, overlooked = fitting(setup, board, ADDING), 0
    while letters:
        letter = lowest_bit(letters)
        letters &= letters - 1
        too_long = _shortest_word(setup, board, ADDING, letter) > _word_limit(setup, board, agent)
        overlooked |= (uniform(stream) < agent.overlooks or too_long) << letter
    return overlooked & ~letter_set(hand.fresh) if board.phase == FOLLOW_UP else overlooked


@inlined
def noticed_among(agent: Record, stream: Record, choices: int) -> int:
    """As many of `choices` as the bot attends to, at random."""
    if count_bits(choices) <= agent.attention:
        return choices
    noticed = 0
    for _ in range(agent.attention):
        noticed |= 1 << nth_bit(choices ^ noticed, below(stream, count_bits(choices ^ noticed)))
    return noticed
