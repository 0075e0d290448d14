"""Whole games of Spelled Out: checking a transcript, and playing at random."""

from tests.oracles.common import deal_sizes, require, require_equal, seats_with
from tests.oracles.spelled_out import PASS, Position

_VOWELS = set("aeiouäéöüаеиоуыэюя")


def replay(table, transcript):
    """Checks a finished game, and yields (position, move, entry) before each move is made."""
    rules = table.rules
    rounds = transcript["rounds"] if rules["rounds"] > 1 else [transcript]
    require_equal(len(rounds), rules["rounds"], "rounds")
    require(rules["starter"] in ("random", rounds[0]["first"]), "the wrong starter")
    scores = dict.fromkeys(table.seats, 0)
    for later, told in enumerate(rounds):
        require_equal(told["first"], (rounds[0]["first"] + later - 1) % rules["players"] + 1, "starter")
        _check_deal(table, told)
        position = Position(table, told["hands"], told["first"], told.get("stock", ()))
        yield from _replay_round(position, told)
        scores = {seat: score + len(position.hands[seat]) for seat, score in scores.items()}
    if rules["rounds"] > 1:
        require_equal(transcript["scores"], list(scores.values()), "scores")
        totals = [sum(scores[mate] for mate in table.team(seat)) for seat in table.seats]
        require_equal(transcript["winners"], seats_with(min, totals), "winners of the match")


def _hand_sizes(table, first):
    listed = [int(part) for part in str(table.rules["extra-cards"]).split("/")]
    extra = dict(enumerate(listed))
    sizes = deal_sizes(table.rules, len(table.cards) - sum(listed))
    return [size + extra.get((seat - first) % len(sizes), 0) for seat, size in enumerate(sizes, 1)]


def _check_deal(table, told):
    cards = [card for row in (*told["hands"], told.get("stock", ())) for card in row]
    require(len(set(cards)) == len(cards) and set(cards) <= set(range(len(table.cards))), "a bad deal")
    require_equal([len(hand) for hand in told["hands"]], _hand_sizes(table, told["first"]), "cards dealt")
    require_equal("stock" in told, table.draws, "whether there is a stock")
    require(not table.draws or len(cards) == len(table.cards), "a card is missing from the stock")
    for hand in told["hands"]:
        vowels = sum(set(face) <= _VOWELS for face in table.faces(hand))
        require(vowels >= table.rules["mulligan-vowels"], "a hand is short of vowels")


def _replay_round(position, told):
    cards = position.all_cards()
    for entry in told["moves"]:
        require(position.ending is None, f"play went on after the {position.ending}")
        require_equal(entry["seat"], position.seat, "seat")
        move = position.move_of(entry)
        yield position, move, entry
        _follow(position, move, entry)
        require(position.all_cards() == cards, "a card was lost or doubled")
    require_equal(told["ending"], position.ending, "ending")
    require_equal(told["winners"], position.winners, "winners")


def _follow(position, move, entry):
    cards, discards, given, traded = (entry.get(key, []) for key in ("cards", "discards", "given", "traded"))
    best = position.earned(move, position.best_way_to_lay(move))
    require_equal(position.earned(move, cards), best, f"discards earned by the cards of {entry}")
    require_equal(entry.get("fired", []), position.fired(move), f"house rules fired by {entry}")
    require_equal(
        (len(discards), len(given)),
        position.discards_and_gifts(move, cards),
        f"discards and gifts of {entry}",
    )
    require_equal(len(traded), position.trades(move), f"cards traded by {entry}")
    require_equal(entry.get("to"), position.receiver(move) if given else None, "receiver")
    drawn = position.apply(move, cards, discards, given, traded)
    require_equal((entry.get("drew", []), entry.get("next-drew", [])), drawn, f"cards drawn after {entry}")


def check(table, transcript):
    for _ in replay(table, transcript):
        pass


def play_random(table, rng):
    """One game between random players, with no tweak beyond the rulebook. `rng` is a `random.Random`."""
    deck = iter(rng.sample(range(len(table.cards)), len(table.cards)))
    hands = [[next(deck) for _ in range(size)] for size in deal_sizes(table.rules, len(table.cards))]
    first = rng.choice(table.seats)
    position, entries = Position(table, hands, first), []
    while not position.ending:
        move = rng.choice(position.legal_moves())
        cards = rng.choice(position.best_ways_to_lay(move))
        count, gifts = position.discards_and_gifts(move, cards)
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
