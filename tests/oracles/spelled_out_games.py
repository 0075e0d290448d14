"""Whole games of Spelled Out: checking a transcript, and playing at random."""

from tests.oracles.common import deal_sizes, require, require_equal
from tests.oracles.spelled_out import PASS, Position


def replay(table, transcript):
    """Checks a finished game, and yields (position, move, entry) before each move is made."""
    position = Position(table, transcript["hands"], transcript["first"])
    cards = position.all_cards()
    require(len(set(cards)) == len(cards) and set(cards) <= set(range(len(table.cards))), "a bad deal")
    sizes = [len(hand) for hand in transcript["hands"]]
    require_equal(sizes, deal_sizes(table.rules, len(table.cards)), "cards dealt")
    for entry in transcript["moves"]:
        require(position.ending is None, f"play went on after the {position.ending}")
        require_equal(entry["seat"], position.seat, "seat")
        move = position.move_of(entry)
        yield position, move, entry
        _follow(position, move, entry)
        require(position.all_cards() == cards, "a card was lost or doubled")
    require_equal(transcript["ending"], position.ending, "ending")
    require_equal(transcript["winners"], position.winners, "winners")


def _follow(position, move, entry):
    cards, discards, given = (entry.get(key, []) for key in ("cards", "discards", "given"))
    best = position.earned(move, position.best_way_to_lay(move))
    require_equal(position.earned(move, cards), best, f"discards earned by the cards of {entry}")
    require_equal(entry.get("fired", []), position.fired(move), f"house rules fired by {entry}")
    require_equal(
        (len(discards), len(given)), position.parting(move, cards), f"discards and gifts of {entry}"
    )
    require_equal(entry.get("to"), position.receiver(move) if given else None, "receiver")
    position.apply(move, cards, discards, given)


def check(table, transcript):
    for _ in replay(table, transcript):
        pass


def play_random(table, rng):
    """The transcript of one game between random players. `rng` is a `random.Random`."""
    deck = iter(rng.sample(range(len(table.cards)), len(table.cards)))
    hands = [[next(deck) for _ in range(size)] for size in deal_sizes(table.rules, len(table.cards))]
    first = rng.choice(table.seats)
    position, entries = Position(table, hands, first), []
    while not position.ending:
        move = rng.choice(position.legal_moves())
        cards = rng.choice(position.best_ways_to_lay(move))
        count, gifts = position.parting(move, cards)
        parted = rng.sample([card for card in position.reach(move.kind) if card not in cards], count + gifts)
        entry = {
            "seat": position.seat,
            "kind": move.kind,
            "discards": parted[:count],
            "fired": position.fired(move),
        }
        if move != PASS:
            entry |= {"zone": move.zone, "word": move.word, "added": list(move.added), "cards": cards}
        if gifts:
            entry |= {"given": parted[count:], "to": position.receiver(move)}
        entries.append(entry)
        position.apply(move, cards, parted[:count], parted[count:])
    return {
        "hands": hands,
        "first": first,
        "moves": entries,
        "ending": position.ending,
        "winners": position.winners,
    }
