"""Playing for house rules on wins: how likely each text is to end as a word that a rule is about."""

import numpy as np

from simulator.games.alphabeetles.engine import Engine
from simulator.games.alphabeetles.kernels.house_facts import rules_for_text, rules_for_winner
from simulator.games.alphabeetles.kernels.lexicon import ROOT, child_of, known_to, node_at
from simulator.games.alphabeetles.kernels.points import winners_share, winnings
from simulator.kernels.bits import count_bits, has_bit, lowest_bit
from simulator.kernels.compiling import Array, Record, entry, kernel
from simulator.kernels.refs import follower

_RIVAL_CARDS = 20  # that a word must get past to win
_WILD_SHARE = 0.2  # of a card, for each letter

_chances = follower(np.float32)


def word_chances(engine: Engine, seat: int) -> np.ndarray:
    """For each text and house rule, the chance that the rule accepts the word that wins the round."""
    nodes = engine.trie.shape[1]
    chances = np.zeros((nodes, len(engine.setup.house_rules)), np.float32)
    _follow_texts(engine.records, seat, np.zeros(nodes, np.int64), chances)
    return chances


@entry
def _follow_texts(setups: Array, seat: int, lengths: Array, chances: Array) -> None:
    """Letters follow as often as the deck has them, and a word stands if no rival can add to it."""
    setup = setups[0]
    for node in range(ROOT, setup.nodes):
        text = node_at(setup, node)
        for child in range(text.first_child, text.first_child + count_bits(text.children)):
            lengths[child] = lengths[node] + 1
    for node in range(setup.nodes - 1, ROOT, -1):
        text, cards = known_to(setup, seat, node), 0.0
        letters = text.fits
        while letters:
            letter = lowest_bit(letters)
            letters &= letters - 1
            cards += setup.copies[letter] + _WILD_SHARE
            for rule in range(chances.shape[1]):
                chances[node, rule] += (setup.copies[letter] + _WILD_SHARE) * chances[
                    child_of(text, letter), rule
                ]
        stands = (
            has_bit(text.known_by, setup.vocabulary[seat])
            * max(1 - cards / setup.playing_cards, 0.0) ** _RIVAL_CARDS
        )
        accepting = rules_for_text(setup, node, lengths[node])
        for rule in range(chances.shape[1]):
            onward = chances[node, rule] / cards if cards else 0.0
            chances[node, rule] = stands * has_bit(accepting, rule) + (1 - stands) * onward


@kernel
def steered_points(setup: Record, board: Record, agent: Record, node: int) -> float:
    """How much more the rules are likely to pay the mover, who wins one round in so many, from `node`."""
    chances, width = _chances(agent.word_chances), count_bits(setup.house.rules)
    rules = rules_for_winner(setup, board, board.seat, board.hand_sizes[board.seat] - 1)
    cards, doubled = winners_share(setup, board, board.seat)
    plain, points = winnings(setup, cards + doubled, board.double_winners, 0), 0.0
    while rules:
        rule = lowest_bit(rules)
        rules &= rules - 1
        gain = winnings(setup, cards + doubled, board.double_winners, 1 << rule) - plain
        points += gain * (chances[node * width + rule] - chances[board.node * width + rule])
    return points / setup.players
