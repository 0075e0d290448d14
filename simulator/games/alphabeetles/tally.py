"""Counting what happens in a game, for its row. Nothing here changes the play."""

from simulator.games.alphabeetles.lexicon import is_complete
from simulator.games.alphabeetles.options import COUNTED_ROUNDS, LONG_WORD
from simulator.games.alphabeetles.scoring import best_rival_score, leaders, winnings
from simulator.games.alphabeetles.state import (
    DEAD,
    DOUBLE_CARD,
    DOUBLE_WINNER,
    MINUS,
    NOBODY,
    SWAP,
    TURN_LIMIT,
    WILD,
    WORD,
)
from simulator.kernels.bits import count_bits, lowest_bit
from simulator.kernels.chance import mix
from simulator.kernels.compiling import Array, Record, inlined, kernel
from simulator.limits import MAX_FACES, MAX_PLAYERS

CARD_COLUMNS = ("dealt", "stranded", "fired")


@inlined
def count_fired(game: Record, fired: int) -> None:
    while fired:
        game.tally.house_fired[lowest_bit(fired)] += 1
        fired &= fired - 1


@inlined
def count_decision(game: Record, move: int) -> None:
    game.tally.course = mix(game.tally.course, move * MAX_PLAYERS + game.table.seat)
    game.watch.had_choice |= game.menu.size > 1
    count_fired(game, game.menu.bans)


@inlined
def count_bonus(game: Record, face: int, card: int) -> None:
    game.tally.bonus_played[face - MAX_FACES] += 1
    game.watch.played[card] += game.watch.played[card] < 255


@inlined
def count_swing(game: Record, face: int, points: int) -> None:
    game.tally.bonus_swing[face - MAX_FACES] += points


@inlined
def count_turn(game: Record, blank: bool) -> None:
    tally, waits, seat = game.tally, game.watch.waits, game.table.seat
    tally.blank_turns += blank
    tally.unplayable_turns += blank & (not game.watch.had_choice)
    game.watch.had_choice = False
    waits[seat] = (waits[seat] + 1) * blank
    tally.longest_wait = max(tally.longest_wait, waits[seat])


@inlined
def _count_win(rules: Record, game: Record) -> None:
    table, tally, points, fired = game.table, game.tally, game.latest.round_points, game.latest.round_fired
    # The winning claim was made a lap before the round ended: here, on the winner's first turn.
    instant = table.turn < 2 * rules.players
    tally.won_rounds += 1
    tally.points += points
    tally.instant_rounds += instant
    tally.capital_instant[table.text[0]] += instant
    tally.starter_rounds += table.claim == table.starter
    tally.extended_rounds += is_complete(rules, table.stem)
    tally.word_cards += table.length
    tally.word_lengths[min(table.length, LONG_WORD)] += 1
    if table.claim_face != MINUS or rules.minus_finish_collects:
        count_swing(game, DOUBLE_CARD, points - winnings(rules, table.pot, table.double_winners, fired))
        count_swing(game, DOUBLE_WINNER, points - winnings(rules, table.pot + table.doubled, 0, fired))
    count_swing(game, WILD, points * (table.claim_face == WILD))
    count_swing(game, SWAP, points * table.claim_swapped)


@inlined
def _count_hands(rules: Record, table: Record, tally: Record) -> None:
    held = 0
    for seat in range(rules.players):
        held += table.hand_sizes[seat]
        tally.largest_hand = max(tally.largest_hand, table.hand_sizes[seat])
    tally.final_hands = held
    if table.round < COUNTED_ROUNDS:
        tally.hands_after[table.round] = held


@inlined
def _count_standings(rules: Record, table: Record, tally: Record, watch: Record) -> None:
    ahead = leaders(rules, table)
    leader = lowest_bit(ahead)
    if count_bits(ahead) == 1:
        tally.lead_changes += watch.leader != NOBODY and watch.leader != leader
        watch.leader = leader
    if table.round + 1 == rules.rounds // 2:
        watch.halfway_leaders = ahead
    if table.round + 1 == rules.rounds:
        tally.winners, tally.top_score = ahead, table.scores[leader]
        tally.margin = table.scores[leader] - best_rival_score(rules, table, leader)
        tally.comeback = rules.rounds > 1 and ahead & watch.halfway_leaders == 0


@kernel
def count_round(rules: Record, game: Record) -> None:
    """Once the round has been scored."""
    table, tally = game.table, game.tally
    tally.turns += table.turn
    tally.dead_rounds += table.ending == DEAD
    tally.limit_rounds += table.ending == TURN_LIMIT
    tally.empty_deck_rounds += table.deck_size == 0
    tally.capital_rounds[table.text[0]] += 1
    tally.capital_dead[table.text[0]] += table.ending == DEAD
    if table.ending == WORD:
        _count_win(rules, game)
    _count_hands(rules, table, tally)
    _count_standings(rules, table, tally, game.watch)


@kernel
def track_cards(game: Record, columns: Array, row: int) -> None:
    """Fills a finished game's row of each of CARD_COLUMNS."""
    for card in range(columns.shape[2]):
        columns[0, row, card] = game.watch.dealt[card]
        columns[1, row, card] = game.piles.holder[card] != 0
        columns[2, row, card] = game.watch.played[card]
