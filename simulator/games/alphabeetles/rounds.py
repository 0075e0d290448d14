"""How a game and its rounds begin and end."""

from simulator.games.alphabeetles.firing import fired_by_win
from simulator.games.alphabeetles.lexicon import NOWHERE, ROOT, child_of, node_at
from simulator.games.alphabeetles.luck import round_stream, set_keys
from simulator.games.alphabeetles.piles import draw_cards, empty_hands, shuffle
from simulator.games.alphabeetles.scoring import score_change, winnings
from simulator.games.alphabeetles.state import (
    FACES,
    KEEP,
    MINUS,
    NOBODY,
    PLAYING,
    REDEAL,
    ROTATE,
    WINNER,
    WORD,
)
from simulator.games.alphabeetles.tally import count_fired, count_round
from simulator.kernels.bits import has_bit
from simulator.kernels.chance import below
from simulator.kernels.compiling import Record, inlined, kernel
from simulator.kernels.records import clear_record


@inlined
def begin_game(game: Record, seed: int, reseed: int, number: int) -> None:
    clear_record(game)
    set_keys(game, seed, reseed, number)
    game.tally.number, game.tally.first, game.watch.leader = number, 1, NOBODY


@inlined
def _shuffle_deck(rules: Record, game: Record, stream: Record) -> None:
    """Shuffles every card and then leaves out those in hands, so that paired arms get much the same deck."""
    piles, size = game.piles, 0
    deck = piles.deck
    for place in range(rules.playing_cards):
        deck[place] = rules.playing[place]
    shuffle(deck, rules.playing_cards, stream)
    for place in range(rules.playing_cards):
        card = deck[size] = deck[place]
        size += piles.holder[card] == 0
    piles.deck_top, game.table.deck_size = 0, size


@kernel
def turn_up(rules: Record, table: Record, capital: int) -> None:
    """Clears the table, and starts the text with `capital`."""
    root, letter = node_at(rules, ROOT), rules.face[capital]
    table.capital, table.pot, table.length, table.text[0] = capital, rules.card_points[capital], 1, letter
    table.stem, table.node = ROOT, child_of(root, letter) if has_bit(root.children, letter) else NOWHERE
    table.turn = table.passes = table.doubled = table.double_winners = 0
    table.ending, table.claim, table.sealed = PLAYING, NOBODY, False
    table.seat, table.began_with = table.starter, table.hand_sizes[table.starter]
    for face in range(FACES):
        table.laid[face] = 0


@kernel
def begin_round(rules: Record, game: Record) -> None:
    table, stream = game.table, round_stream(game)
    capital = rules.capitals[below(stream, rules.capital_cards)]
    if rules.hands == REDEAL:
        empty_hands(rules, game)
        game.history.events = 0
    _shuffle_deck(rules, game, stream)
    if table.round == 0 or rules.hands != KEEP:
        for seat in range(rules.players):
            draw_cards(rules, game, seat, rules.deal[seat] - table.hand_sizes[seat])
    if table.round == 0:
        for card in range(rules.cards):
            game.watch.dealt[card] = game.piles.holder[card]
    turn_up(rules, table, capital)


@inlined
def _pay_winner(rules: Record, game: Record) -> None:
    table, seat, fired = game.table, game.table.claim, 0
    if rules.house.rules:
        fired = fired_by_win(
            rules, table, seat, node_at(rules, table.node), table.length, table.hand_sizes[seat]
        )
    collects = table.claim_face != MINUS or rules.minus_finish_collects
    points = winnings(rules, (table.pot + table.doubled) * collects, table.double_winners, fired)
    table.scores[seat] += score_change(rules, table, seat, points)
    game.latest.round_points, game.latest.round_fired = points, fired
    count_fired(game, fired)


@kernel
def end_round(rules: Record, game: Record) -> None:
    """Scores a round that has an ending. The game is over when `round` reaches `rules.rounds`."""
    table = game.table
    if table.ending == WORD:
        _pay_winner(rules, game)
    count_round(rules, game)
    table.round += 1
    if rules.next_starter == ROTATE:
        table.starter = (table.starter + 1) % rules.players
    elif rules.next_starter == WINNER and table.ending == WORD:
        table.starter = table.claim
