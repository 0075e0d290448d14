"""Whole games of AlphaBeetles: checking a transcript, and playing at random."""

from itertools import chain

from tests.oracles.alphabeetles import Move, Round
from tests.oracles.common import deal_sizes, require, require_equal, seats_with


def _carried_over(table, last):
    """The cards that each seat keeps for a new round, and how many it then holds."""
    full = deal_sizes(table.rules, len(table.pack))
    if last is None or table.rules["hands"] == "redeal":
        return [[] for _ in full], full
    kept = [list(hand) for hand in last.hands.values()]
    spare = len(last.deck) + len(last.played) if table.rules["hands"] == "top-up" else 0
    sizes = []
    for hand, size in zip(kept, full, strict=True):
        extra = min(max(size - len(hand), 0), spare)
        spare -= extra
        sizes.append(len(hand) + extra)
    return kept, sizes


def _next_starter(table, starter, last):
    return {
        "youngest": 1,
        "rotate": starter % len(table.seats) + 1,
        "winner": last.winner or starter,
        "loser": seats_with(min, last.scores)[0],
    }[table.rules["next-starter"]]


def _is_over(table, rounds, scores):
    if target := table.rules["target-score"]:
        return max(scores) >= target or rounds == 100
    return rounds == table.rules["rounds"]


def _outcome(round_):
    return {
        "ending": round_.ending,
        "word": "".join(round_.text),
        "winner": round_.winner,
        "points": round_.points,
        "collected": round_.collected,
    }


def replay(table, transcript):
    """Checks a finished game, and yields (round, legal moves, move) before each decision."""
    scores, starter, last = [0] * len(table.seats), 1, None
    for done, told in enumerate(transcript["rounds"]):
        require(not _is_over(table, done, scores), "a round was played after the game was over")
        require_equal(told["first"], starter, "starter")
        _check_deal(table, told, last)
        last = Round(table, scores, told["capital"], told["hands"], told["deck"], starter)
        yield from _replay_round(last, told)
        starter = _next_starter(table, starter, last)
    require(_is_over(table, len(transcript["rounds"]), scores), "the game stopped before it was over")
    require_equal(transcript["scores"], scores, "scores")
    require_equal(transcript["winners"], seats_with(max, scores), "winners")


def _check_deal(table, told, last):
    require(told["capital"] in table.capitals, "the round does not begin with a capital")
    require_equal(sorted(chain(told["deck"], *told["hands"])), table.pack, "cards in play")
    kept, sizes = _carried_over(table, last)
    require_equal([len(hand) for hand in told["hands"]], sizes, "hand sizes")
    require(
        all(set(old) <= set(new) for old, new in zip(kept, told["hands"], strict=True)), "a hand was not kept"
    )


def _replay_round(round_, told):
    cards = round_.all_cards()
    for entry in told["moves"]:
        require(round_.ending is None, f"play went on after the ending '{round_.ending}'")
        require_equal(entry["seat"], round_.seat, "seat")
        yield from _decisions(round_, entry)
        require_equal(entry.get("fired", []), round_.apply(entry), f"house rules fired by {entry}")
        forgot, turn_over = entry.get("forgot", False), round_.new_card is None
        if entry["kind"] == "minus" and (round_.rules["minus-cap"] or round_.rules["minus-steals"]):
            require_equal(entry.get("lost"), round_.lost, "points lost to a minus")
        require_equal(entry.get("refilled", 0), round_.refill() if turn_over else 0, "cards drawn to refill")
        round_.passed_up = False
        chance = round_.penalty_chance() if turn_over else 0
        require(chance > 0 if forgot else chance < 1, f"the one card rule does not allow {entry}")
        if turn_over:
            round_.end_turn(forgot)
        require(round_.all_cards() == cards, "a card was lost or doubled")
    outcome = _outcome(round_)
    require_equal({key: told.get(key) for key in outcome}, outcome, "the round's outcome")
    require_equal(told.get("fired", []), round_.fired_on_win, "house rules fired by the win")


def _decisions(round_, entry):
    face = round_.table.face
    # Only a stuck player draws, covers, passes a whole turn or claims without a letter.
    as_if_stuck = entry["kind"] in ("draw", "cover", "pass", "finish") or (
        entry["kind"] == "minus" and "claims" in entry
    )
    round_.passed_up = as_if_stuck and round_.seat in round_.table.limited
    legal = round_.legal_moves()
    played, give = (face(entry[key]) if key in entry else None for key in ("card", "give"))
    under = tuple(sorted(map(face, entry.get("under", ()))))
    move = Move(entry["kind"], played, entry.get("letter"), under, give, entry.get("target"))
    require(move in legal, f"{entry} is not legal")
    if played and round_.new_card is not None:
        require_equal(entry["card"], round_.new_card, "the card played in a follow-up")
    yield round_, legal, move
    if move.kind == "swap" and (takes := round_.takes(move.target)):
        taken = face(entry["got"])
        if move.target == "deck":
            require_equal([entry["got"]], round_.copies(taken, "deck")[:1], "the topmost copy")
        yield round_, takes, Move("take", taken)


def check(table, transcript):
    for _ in replay(table, transcript):
        pass


def play_random(table, rng):
    """The transcript of one game between random players. `rng` is a `random.Random`."""
    scores, starter, last, rounds = [0] * len(table.seats), 1, None, []
    while not _is_over(table, len(rounds), scores):
        hands, sizes = _carried_over(table, last)
        deck = sorted(set(table.pack).difference(*hands))
        rng.shuffle(deck)
        for hand, size in zip(hands, sizes, strict=True):
            hand += [deck.pop() for _ in range(size - len(hand))]
        deal = {"capital": rng.choice(table.capitals), "hands": hands, "deck": deck, "first": starter}
        last = Round(table, scores, **deal)
        moves = list(_random_entries(last, rng))
        rounds.append({**deal, "moves": moves, **_outcome(last), "fired": last.fired_on_win})
        starter = _next_starter(table, starter, last)
    return {"scores": scores, "winners": seats_with(max, scores), "rounds": rounds}


def _random_entries(round_, rng):
    while not round_.ending:
        entry = _entry_for(round_, rng.choice(round_.legal_moves()), rng)
        entry["fired"] = round_.apply(entry)
        if entry["kind"] == "minus":
            entry["lost"] = round_.lost
        if round_.new_card is None:
            entry["refilled"] = round_.refill()
            entry["forgot"] = rng.random() < round_.penalty_chance()
            round_.end_turn(entry["forgot"])
        yield entry


def _entry_for(round_, move, rng):
    entry = {"seat": round_.seat, "kind": move.kind}
    if move.face:
        entry["card"] = round_.copies(move.face)[0] if round_.new_card is None else round_.new_card
    if move.letter:
        entry |= {"letter": move.letter, "under": [round_.copies(double)[0] for double in move.under]}
    if move.target:
        entry["target"] = move.target
    if move.give:
        takes = round_.takes(move.target)
        choices = (
            round_.copies(rng.choice(takes).face, move.target)[:1] if takes else round_.pile(move.target)
        )
        entry |= {"give": round_.copies(move.give)[-1], "got": rng.choice(choices)}
    return entry
