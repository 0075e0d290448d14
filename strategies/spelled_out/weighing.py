"""A bot that weighs moves: all of them, or as many from each group as its attention allows."""

from simulator.games.spelled_out.house import LAY, PASS, REBUILD
from simulator.games.spelled_out.kernels.codes import code_of
from simulator.games.spelled_out.kernels.groups import may_skip, next_group, skip_shorter_than, start_search
from simulator.games.spelled_out.kernels.lexicon import expect
from simulator.games.spelled_out.kernels.members import (
    count_words,
    list_words,
    list_words_among,
    locate,
    located_word,
    picked,
)
from simulator.games.spelled_out.kernels.moves import find_words, laid_places
from simulator.games.spelled_out.kernels.state import ALL, NO_ENTRY
from simulator.kernels.bits import count_bits
from simulator.kernels.blocks import LANES
from simulator.kernels.chance import below_by, mix
from simulator.kernels.compiling import Record, inlined, kernel, rare
from strategies.spelled_out.bounds import (
    gains_needed,
    is_hopeless,
    note_best_gains,
    note_kept_rarity,
    rare_enough,
)
from strategies.spelled_out.outlook import may_go_out, most_owed
from strategies.spelled_out.scoring import group_score, is_plain, size_up, word_score
from strategies.spelled_out.shortlist import NO_BAR, consider
from strategies.spelled_out.waiting import put_off, weigh_waiting

_GLANCE = 8  # the most attention that gains nothing from bounds


@inlined
def _too_long(agent: Record, search: Record) -> bool:
    """Whether the bot would not think of these new words. A player with nothing else to lay has to."""
    move = search.move
    optional = move.kind == REBUILD or (move.kind == LAY and search.found != 0)
    return optional and move.length > agent.longest_word


@rare
def _weigh_word(
    setup: Record, board: Record, agent: Record, search: Record, scratch: Record, shared: int
) -> None:
    score = word_score(setup, board, agent, search, scratch, shared)
    if score >= scratch.bar:
        consider(scratch, code_of(search.move), score)


@kernel
def _look_for_way_out(setup: Record, board: Record, agent: Record, search: Record, scratch: Record) -> None:
    move = search.move
    for move.entry in picked(search, list_words(setup, board, search)):
        if count_bits(laid_places(setup, move)) + most_owed(setup, move) >= search.pool.size:
            _weigh_word(setup, board, agent, search, scratch, 2 * NO_BAR)  # so only going out counts


@inlined
def _sample_words(setup: Record, board: Record, agent: Record, search: Record) -> None:
    """Picks words evenly spaced among those counted, from a random start. Ranks are counted in 2**-32ths."""
    picks, search.move.entry = picked(search, agent.attention), NO_ENTRY
    start = below_by(mix(search.key, -code_of(search.move) - search.move.length), search.count)
    rank = start * agent.share + agent.share // 2
    for pick in range(agent.attention):
        picks[pick] = locate(setup, board, search, rank >> 32)
        rank += search.count * agent.share
    for pick in range(agent.attention):  # two short loops overlap in the processor, as one long one does not
        picks[pick] = located_word(setup, search, picks[pick])
        expect(setup.lexicon, picks[pick])


@inlined
def _pick_words(
    setup: Record, board: Record, agent: Record, search: Record, scratch: Record, needed: int, glances: bool
) -> int:
    """Picks the words to weigh. A glance at a small group sees some twice, which is quicker than asking."""
    if search.move.kind == PASS:
        return list_words(setup, board, search)
    if agent.attention < ALL and (count_words(setup, board, search) >= agent.attention or glances):
        _sample_words(setup, board, agent, search)
        return agent.attention
    return list_words_among(
        setup, board, search, agent.rare_words, rare_enough(setup, agent, search, scratch, needed)
    )


@inlined
def _weigh_special_words(
    setup: Record, board: Record, agent: Record, search: Record, scratch: Record, count: int, shared: int
) -> int:
    """Weighs the picks that are not plain. The others stay picked, and it tells how many they are."""
    move, picks, kept = search.move, picked(search, count), 0
    plain = is_plain(setup, search)
    for move.entry in picks:
        if plain and not most_owed(setup, move):
            picks[kept] = move.entry
            kept += 1
        else:
            _weigh_word(setup, board, agent, search, scratch, shared)
    return kept


@kernel
def weigh_moves(
    setup: Record, board: Record, hand: Record, agent: Record, search: Record, scratch: Record
) -> None:
    """Fills the shortlist. However little attention a bot has, it goes out if its limits let it."""
    move, glances = search.move, agent.attention <= _GLANCE and scratch.wanted == 1
    start_search(setup, hand, search, False)
    search.attention, search.key, scratch.pool_size = agent.attention, mix(scratch.key, -3), -1
    while next_group(setup, board, search):
        unnoticed, could_win = _too_long(agent, search), may_go_out(setup, search)
        if unnoticed and not could_win and may_skip(setup, search):
            skip_shorter_than(search, search.pool.size - setup.most_owed)
            continue
        if scratch.pool_size != search.pool.size:
            if scratch.waiting.count:
                weigh_waiting(setup, agent, scratch)
            size_up(agent, hand, search.pool, scratch)
            if not glances:
                note_best_gains(setup, agent, search.pool, scratch)
        shared, needed = group_score(setup, board, agent, move, scratch), NO_BAR
        if not glances:
            note_kept_rarity(setup, board, agent, move, scratch)
            needed = gains_needed(setup, agent, search, scratch, shared)
            hopeless = not could_win and is_hopeless(setup, agent, search, scratch, needed)
            if hopeless and may_skip(setup, search):
                continue
        if not find_words(setup, board, search, could_win):
            continue
        if could_win:
            _look_for_way_out(setup, board, agent, search, scratch)
        if not unnoticed:
            count = _pick_words(setup, board, agent, search, scratch, needed, glances)
            if setup.most_owed or not is_plain(setup, search):
                count = _weigh_special_words(setup, board, agent, search, scratch, count, shared)
            put_off(setup, agent, search, scratch, count, shared)
        if not glances and scratch.waiting.count >= LANES:  # for the bounds' sake
            weigh_waiting(setup, agent, scratch)
    weigh_waiting(setup, agent, scratch)
