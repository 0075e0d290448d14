"""A bot that weighs moves: all of them, or as many from each group as its attention allows."""

from simulator.games.spelled_out.codes import code_of
from simulator.games.spelled_out.groups import may_skip, next_group, start_search
from simulator.games.spelled_out.house import LAY, REBUILD
from simulator.games.spelled_out.moves import find_words, list_words, picked, sample_words
from simulator.games.spelled_out.state import NO_ENTRY
from simulator.kernels.chance import below, mix
from simulator.kernels.compiling import Record, inlined, kernel
from strategies.spelled_out.outlook import may_go_out
from strategies.spelled_out.scoring import group_score, size_up, word_score
from strategies.spelled_out.shortlist import GOING_OUT, consider


@inlined
def _too_long(mind: Record, search: Record) -> bool:
    """Whether the bot would not think of these new words. A player with nothing else to lay has to."""
    move = search.move
    optional = move.kind == REBUILD or (move.kind == LAY and search.found > 0)
    return optional and move.length > mind.longest_word


@kernel
def _weigh_words(
    setup: Record, board: Record, mind: Record, search: Record, thought: Record, count: int, least: int
) -> None:
    move = search.move
    shared = group_score(setup, board, mind, move, thought)
    for move.entry in picked(search, count):
        score = word_score(setup, board, mind, search, thought, shared)
        if score >= max(thought.bar, least):
            consider(thought, code_of(move), score)


@kernel
def weigh_moves(
    setup: Record, board: Record, hand: Record, mind: Record, search: Record, thought: Record
) -> None:
    """Fills the shortlist. However little attention a bot has, it goes out if its limits let it."""
    move = search.move
    start_search(setup, hand, search, False)
    thought.pool_size = -1
    while next_group(setup, board, search):
        unnoticed, could_win = _too_long(mind, search), may_go_out(setup, search)
        if unnoticed and not could_win and may_skip(setup, search):
            continue
        count = find_words(setup, board, search)
        if not count:
            continue
        if thought.pool_size != search.pool.size:
            size_up(mind, hand, search.pool, thought)
        if not unnoticed and count <= mind.attention:
            _weigh_words(setup, board, mind, search, thought, list_words(setup, board, search), -GOING_OUT)
            continue
        if could_win:
            _weigh_words(setup, board, mind, search, thought, list_words(setup, board, search), GOING_OUT)
        if not unnoticed:
            move.entry = NO_ENTRY
            thought.stream.state = mix(thought.key, code_of(move) + move.length)
            sample_words(setup, search, mind.attention, below(thought.stream, count))
            _weigh_words(setup, board, mind, search, thought, mind.attention, -GOING_OUT)
