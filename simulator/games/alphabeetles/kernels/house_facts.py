"""Which house rules a move or a win sets off."""

from simulator.games.alphabeetles.house import ADDING, FIRST, HOUSE_VOCABULARY, LAST, MIDDLE, WINNING
from simulator.games.alphabeetles.kernels.lexicon import child_of, is_complete, node_at
from simulator.house_rules.lookup import NO_FACT
from simulator.kernels.bits import lowest_bit
from simulator.kernels.compiling import Record, inlined, kernel
from simulator.kernels.house import accepting_count
from simulator.kernels.refs import int64s

_MOVE, _WORD_LENGTH, _HAND_SIZE, _LAYS_LETTER, _WORD_IN, _JUST_ADDS, _STANDING = map(
    HOUSE_VOCABULARY.condition_slot,
    ("move", "word-length", "hand-size", "lays-letter", "word-in", "just-adds", "standing"),
)
SCORE, MULTIPLY, DRAW_CARDS, FORBID = map(
    HOUSE_VOCABULARY.effect_slot, ("score", "multiply", "draw", "forbid")
)


def has_rules_on_wins(setup: Record) -> bool:
    return bool(setup["house"]["accepts"][_MOVE, WINNING])


@inlined
def _standing(setup: Record, board: Record, seat: int) -> int:
    ahead = behind = 0
    for other in range(setup.players):
        ahead += board.scores[other] > board.scores[seat]
        behind += board.scores[other] < board.scores[seat]
    return LAST if ahead == setup.players - 1 else FIRST if behind == setup.players - 1 else MIDDLE


@inlined
def rules_for_text(setup: Record, node: int, length: int) -> int:
    """The rules whose conditions on the word accept this text."""
    house = setup.house
    return accepting_count(house, _WORD_LENGTH, length) & (
        house.accepts[_WORD_IN, NO_FACT] | int64s(setup.listed)[node]
    )


@inlined
def _rules_for_player(setup: Record, board: Record, seat: int, held: int) -> int:
    house = setup.house
    return accepting_count(house, _HAND_SIZE, held) & house.accepts[_STANDING, _standing(setup, board, seat)]


@kernel
def rules_for_letter(
    setup: Record, board: Record, seat: int, way: int, stem: int, length: int, letter: int
) -> int:
    """The rules that fire if `seat`, by ADDING or COVERING, puts `letter` after `stem` as card `length`."""
    accepts, word = setup.house.accepts, child_of(node_at(setup, stem), letter)
    return (
        accepts[_MOVE, way]
        & accepts[_LAYS_LETTER, letter]
        & accepts[_JUST_ADDS, letter if way == ADDING and is_complete(setup, stem) else NO_FACT]
        & rules_for_text(setup, word, length)
        & _rules_for_player(setup, board, seat, board.hand_sizes[seat])
    )


@kernel
def banned_letters(
    setup: Record, board: Record, seat: int, way: int, stem: int, length: int, letters: int
) -> tuple[int, int]:
    """Those of `letters` that are forbidden in that place, and the rules that forbid them."""
    banned = bans = 0
    while letters:
        letter = lowest_bit(letters)
        letters &= letters - 1
        fired = rules_for_letter(setup, board, seat, way, stem, length, letter) & setup.house.having[FORBID]
        banned |= (fired != 0) << letter
        bans |= fired
    return banned, bans


@inlined
def unbanned(setup: Record, board: Record, seat: int, way: int, stem: int, length: int, letters: int) -> int:
    if setup.house.having[FORBID]:
        return letters ^ banned_letters(setup, board, seat, way, stem, length, letters)[0]
    return letters


@inlined
def rules_for_winner(setup: Record, board: Record, seat: int, held: int) -> int:
    """The rules that fire if `seat` wins the round, holding `held` cards, with a word that they accept."""
    accepts = setup.house.accepts
    on_wins = accepts[_MOVE, WINNING] & accepts[_LAYS_LETTER, NO_FACT] & accepts[_JUST_ADDS, NO_FACT]
    return on_wins & _rules_for_player(setup, board, seat, held)


@kernel
def rules_for_win(setup: Record, board: Record, seat: int, word: int, length: int, held: int) -> int:
    """The rules that fire if `seat` wins the round with `word`, holding `held` cards."""
    return rules_for_winner(setup, board, seat, held) & rules_for_text(setup, word, length)
