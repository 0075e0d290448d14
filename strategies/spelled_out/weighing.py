"""A bot that weighs moves: all of them, or as many from each group as its attention allows."""

from simulator.games.spelled_out.house import LAY, PASS, REBUILD
from simulator.games.spelled_out.kernels.codes import code_of
from simulator.games.spelled_out.kernels.groups import may_skip, next_group, skip_shorter_than, start_search
from simulator.games.spelled_out.kernels.members import (
    count_words,
    list_words,
    list_words_among,
    picked,
    sample_words,
)
from simulator.games.spelled_out.kernels.moves import find_words
from simulator.games.spelled_out.kernels.state import NO_ENTRY
from simulator.kernels.blocks import LANES
from simulator.kernels.chance import below, mix
from simulator.kernels.compiling import Record, inlined, kernel
from strategies.spelled_out.bounds import (
    gains_needed,
    is_hopeless,
    note_best_gains,
    note_kept_rarity,
    rare_enough,
)
from strategies.spelled_out.outlook import may_go_out, most_owed
from strategies.spelled_out.scoring import group_score, is_plain, size_up, word_score
from strategies.spelled_out.shortlist import GOING_OUT, NO_BAR, consider
from strategies.spelled_out.state import ALL
from strategies.spelled_out.waiting import put_off, weigh_waiting

_GLANCE = 8  # the most attention that gains nothing from bounds


@inlined
def _too_long(mind: Record, search: Record) -> bool:
    """Whether the bot would not think of these new words. A player with nothing else to lay has to."""
    move = search.move
    optional = move.kind == REBUILD or (move.kind == LAY and search.found != 0)
    return optional and move.length > mind.longest_word


@kernel
def _look_for_way_out(setup: Record, board: Record, mind: Record, search: Record, thought: Record) -> None:
    move = search.move
    for move.entry in picked(search, list_words(setup, board, search)):
        if word_score(setup, board, mind, search, thought, 0) == GOING_OUT:
            consider(thought, code_of(move), GOING_OUT)


@inlined
def _pick_words(
    setup: Record, board: Record, mind: Record, search: Record, thought: Record, needed: int, sampled: bool
) -> int:
    """Picks the words to weigh. A glance at a small group sees some twice, which is quicker than asking."""
    move = search.move
    if move.kind == PASS:
        return list_words(setup, board, search)
    if sampled:
        move.entry = NO_ENTRY
        thought.stream.state = mix(thought.key, code_of(move) + move.length)
        sample_words(setup, board, search, mind.attention, below(thought.stream, search.count))
        return mind.attention
    return list_words_among(
        setup, board, search, mind.rare_words, rare_enough(setup, mind, search, thought, needed)
    )


@kernel
def _weigh_special_words(
    setup: Record, board: Record, mind: Record, search: Record, thought: Record, count: int, shared: int
) -> int:
    """Weighs the picks that are not plain. The others stay picked, and it tells how many they are."""
    move, picks, kept = search.move, picked(search, count), 0
    plain = is_plain(setup, search) and not may_go_out(setup, search)
    for move.entry in picks:
        if plain and not most_owed(setup, move):
            picks[kept] = move.entry
            kept += 1
        else:
            score = word_score(setup, board, mind, search, thought, shared)
            if score >= thought.bar:
                consider(thought, code_of(move), score)
    return kept


@kernel
def weigh_moves(
    setup: Record, board: Record, hand: Record, mind: Record, search: Record, thought: Record
) -> None:
    """Fills the shortlist. However little attention a bot has, it goes out if its limits let it."""
    move, glances = search.move, mind.attention <= _GLANCE and thought.wanted == 1
    start_search(setup, hand, search, False)
    thought.pool_size = -1
    while next_group(setup, board, search):
        unnoticed, could_win = _too_long(mind, search), may_go_out(setup, search)
        if unnoticed and not could_win and may_skip(setup, search):
            skip_shorter_than(search, search.pool.size - setup.most_owed)
            continue
        if thought.pool_size != search.pool.size:
            weigh_waiting(setup, mind, thought)
            size_up(mind, hand, search.pool, thought)
            if not glances:
                note_best_gains(setup, mind, search.pool, thought)
        shared, needed = group_score(setup, board, mind, move, thought), NO_BAR
        if not glances:
            note_kept_rarity(setup, board, mind, move, thought)
        if not (glances or could_win):
            needed = gains_needed(setup, mind, search, thought, shared)
            if is_hopeless(setup, mind, search, thought, needed) and may_skip(setup, search):
                continue
        if not find_words(setup, board, search):
            continue
        sampled = mind.attention < ALL and (count_words(setup, board, search) > mind.attention or glances)
        if could_win and (unnoticed or (sampled and search.count > mind.attention)):
            _look_for_way_out(setup, board, mind, search, thought)
        if not unnoticed:
            count = _pick_words(setup, board, mind, search, thought, needed, sampled)
            if could_win or setup.most_owed or not is_plain(setup, search):
                count = _weigh_special_words(setup, board, mind, search, thought, count, shared)
            put_off(setup, mind, search, thought, count, shared)
        if not glances and thought.waiting.count >= LANES:  # for the bounds' sake
            weigh_waiting(setup, mind, thought)
    weigh_waiting(setup, mind, thought)
