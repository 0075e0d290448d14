"""Which house rules fire on a move. Each function returns a set of rules."""

from simulator.games.spelled_out.house import (
    FEWEST_CARDS,
    FORCED_PASS,
    HOUSE_VOCABULARY,
    IN_BETWEEN,
    MOST_CARDS,
    OPPONENTS,
    OWN,
    PASS,
)
from simulator.games.spelled_out.kernels.lexicon import letters_of
from simulator.house_rules.lookup import NO_FACT
from simulator.kernels.bits import count_bits, lowest_bit
from simulator.kernels.compiling import Record, inlined, kernel
from simulator.kernels.house import accepting_count
from simulator.kernels.refs import int64s

_MOVE, _ZONE, _SAME_ZONE, _WORD_LENGTH, _HAND_SIZE, _STANDING = map(
    HOUSE_VOCABULARY.condition_slot, ("move", "zone", "same-zone", "word-length", "hand-size", "standing")
)
_WORD_IN, _CARDS_LAID, _LAYS_LETTER, _JUST_ADDS, _BONUS = map(
    HOUSE_VOCABULARY.condition_slot, ("word-in", "cards-laid", "lays-letter", "just-adds", "bonus")
)
DISCARD, GIVE, DRAW, NEXT_DRAWS, EXTRA_TURN, SKIP_NEXT, FORBID = map(
    HOUSE_VOCABULARY.effect_slot,
    ("discard", "give", "draw", "next-draws", "extra-turn", "skip-next", "forbid"),
)


@inlined
def _standing(setup: Record, board: Record) -> int:
    own, smaller, larger = board.hand_sizes[board.seat], 0, 0
    for seat in range(setup.players):
        smaller += board.hand_sizes[seat] < own
        larger += board.hand_sizes[seat] > own
    if smaller == setup.players - 1:
        return MOST_CARDS
    return FEWEST_CARDS if larger == setup.players - 1 else IN_BETWEEN


@kernel
def rules_for_group(setup: Record, board: Record, move: Record) -> int:
    """The rules that can fire on a move of this kind, zone and length, whatever its word."""
    house = setup.house
    zone = NO_FACT if move.kind == PASS else OWN if move.zone == board.seat else OPPONENTS
    return (
        house.accepts[_MOVE, FORCED_PASS if move.forced else move.kind]
        & house.accepts[_ZONE, zone]
        & house.accepts[_SAME_ZONE, int(move.kind != PASS and move.zone == board.last_zone)]
        & house.accepts[_WORD_LENGTH, move.length]
        & accepting_count(house, _HAND_SIZE, board.hand_sizes[board.seat])
        & house.accepts[_STANDING, _standing(setup, board)]
    )


@kernel
def rules_for_word(setup: Record, move: Record, laid: int, bonuses: int) -> int:
    """The rules whose other conditions hold, when cards go to the set of places `laid` and earn `bonuses`."""
    house = setup.house
    listed, lays = house.accepts[_WORD_IN, NO_FACT], house.accepts[_LAYS_LETTER, NO_FACT]
    just_added, cards = NO_FACT, count_bits(laid)
    if move.kind != PASS:
        letters = letters_of(setup.lexicon, move.entry)
        listed |= int64s(setup.listed)[move.entry]
        if laid == move.added == 1 << (move.length - 1):
            just_added = int(letters[move.length - 1])
        while laid:
            lays |= house.accepts[_LAYS_LETTER, letters[lowest_bit(laid)]]
            laid &= laid - 1
    earns = house.accepts[_BONUS, bonuses]
    return listed & lays & earns & house.accepts[_JUST_ADDS, just_added] & house.accepts[_CARDS_LAID, cards]
