"""Which house rules a move or a win sets off."""

from simulator.games.alphabeetles.house import ADDING, FIRST, HOUSE_VOCABULARY, LAST, MIDDLE, WINNING
from simulator.games.alphabeetles.lexicon import child_of, is_complete, node_at
from simulator.house_rules.lookup import NO_FACT
from simulator.kernels.bits import lowest_bit
from simulator.kernels.compiling import Record, inlined, kernel
from simulator.kernels.house import accepting_count

_MOVE, _WORD_LENGTH, _HAND_SIZE, _LAYS_LETTER, _WORD_IN, _JUST_ADDS, _STANDING = map(
    HOUSE_VOCABULARY.condition_slot,
    ("move", "word-length", "hand-size", "lays-letter", "word-in", "just-adds", "standing"),
)
SCORE, MULTIPLY, DRAW_CARDS, FORBID = map(
    HOUSE_VOCABULARY.effect_slot, ("score", "multiply", "draw", "forbid")
)


@inlined
def _standing(rules: Record, table: Record, seat: int) -> int:
    ahead = behind = 0
    for other in range(rules.players):
        ahead += table.scores[other] > table.scores[seat]
        behind += table.scores[other] < table.scores[seat]
    return LAST if ahead == rules.players - 1 else FIRST if behind == rules.players - 1 else MIDDLE


@inlined
def _accepting(rules: Record, table: Record, seat: int, word: Record, length: int, held: int) -> int:
    """The rules that accept what a move and a win have in common."""
    house = rules.house
    return (
        accepting_count(house, _WORD_LENGTH, length)
        & accepting_count(house, _HAND_SIZE, held)
        & (house.accepts[_WORD_IN, NO_FACT] | word.listed)
        & house.accepts[_STANDING, _standing(rules, table, seat)]
    )


@kernel
def fired_by_letter(
    rules: Record, table: Record, seat: int, way: int, stem: int, length: int, letter: int
) -> int:
    """The rules that fire if `seat`, by ADDING or COVERING, puts `letter` after `stem` as card `length`."""
    accepts, word = rules.house.accepts, node_at(rules, child_of(node_at(rules, stem), letter))
    return (
        accepts[_MOVE, way]
        & accepts[_LAYS_LETTER, letter]
        & accepts[_JUST_ADDS, letter if way == ADDING and is_complete(rules, stem) else NO_FACT]
        & _accepting(rules, table, seat, word, length, table.hand_sizes[seat])
    )


@kernel
def banned_letters(
    rules: Record, table: Record, seat: int, way: int, stem: int, length: int, letters: int
) -> tuple[int, int]:
    """Those of `letters` that are forbidden in that place, and the rules that forbid them."""
    banned = bans = 0
    while letters:
        letter = lowest_bit(letters)
        letters &= letters - 1
        fired = fired_by_letter(rules, table, seat, way, stem, length, letter) & rules.house.having[FORBID]
        banned |= (fired != 0) << letter
        bans |= fired
    return banned, bans


@kernel
def fired_by_win(rules: Record, table: Record, seat: int, word: Record, length: int, held: int) -> int:
    """The rules that fire if `seat` wins the round with `word`, holding `held` cards."""
    accepts = rules.house.accepts
    return (
        accepts[_MOVE, WINNING]
        & accepts[_LAYS_LETTER, NO_FACT]
        & accepts[_JUST_ADDS, NO_FACT]
        & _accepting(rules, table, seat, word, length, held)
    )
