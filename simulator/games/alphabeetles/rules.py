"""What each move does, and how a turn ends."""

from simulator.games.alphabeetles.firing import DRAW_CARDS, SCORE, fired_by_letter
from simulator.games.alphabeetles.house import COVERING
from simulator.games.alphabeetles.lexicon import child_of, is_complete, node_at
from simulator.games.alphabeetles.luck import BLIND_PICK, FORGETTING, turn_stream
from simulator.games.alphabeetles.moves import (
    DRAW,
    FINISH,
    ON_DOUBLE_CARD,
    ON_DOUBLE_WINNER,
    PASS,
    SUBTRACT,
    SWAPPING,
    TAKE,
    WILD_COVER,
    face_laid,
    parts_of,
    place_of,
    way_of,
)
from simulator.games.alphabeetles.piles import (
    deck_place,
    draw_card,
    draw_cards,
    give_card,
    letter_set,
    nth_face,
    put_under_deck,
    take_card,
)
from simulator.games.alphabeetles.scoring import score_change
from simulator.games.alphabeetles.state import (
    DEAD,
    DECK,
    DECK_OPEN,
    DOUBLE_CARD,
    DOUBLE_WINNER,
    FACES,
    FOLLOW_UP,
    MINUS,
    NOBODY,
    OPEN,
    REMEMBERED,
    SWAP,
    TAKING,
    TURN,
    TURN_LIMIT,
    WORD,
)
from simulator.games.alphabeetles.tally import (
    count_bonus,
    count_decision,
    count_fired,
    count_swing,
    count_turn,
)
from simulator.kernels.chance import below, uniform
from simulator.kernels.compiling import Record, inlined, kernel
from simulator.kernels.house import total_effect
from simulator.limits import MAX_FACES

_BLINDLY = -1  # in place of the face to take


@inlined
def may_look(rules: Record, target: int) -> bool:
    """Whether a player who swaps with `target` picks the card."""
    return rules.swap_sight == OPEN or (rules.swap_sight == DECK_OPEN and target == DECK)


@kernel
def _lay_card(game: Record, face: int) -> int:
    card = take_card(game, game.table.seat, face)
    game.table.laid[face] += 1
    if face >= MAX_FACES:
        count_bonus(game, face, card)
    return card


@inlined
def _take_claim(game: Record, face: int) -> None:
    table = game.table
    game.tally.steals += table.claim != NOBODY
    table.claim, table.claim_face, table.claim_swapped = table.seat, face, table.swapped


@inlined
def _lay_letter(rules: Record, game: Record, kind: int, letter: int, under: int) -> None:
    """An add or a cover."""
    table, latest, face = game.table, game.latest, face_laid(kind, letter)
    way = way_of(kind)
    stem, length = place_of(table, way)
    fired = fired_by_letter(rules, table, table.seat, way, stem, length, letter) if rules.house.rules else 0
    latest.card, latest.fired = _lay_card(game, face), fired
    table.pot += rules.letter_points[letter]
    if under & ON_DOUBLE_CARD:
        latest.double_card = _lay_card(game, DOUBLE_CARD)
        table.doubled += rules.letter_points[letter]
    if under & ON_DOUBLE_WINNER:
        latest.double_winner = _lay_card(game, DOUBLE_WINNER)
        table.double_winners += 1

    game.tally.covers += way == COVERING
    table.stem, table.length, table.sealed = stem, length, False
    table.text[length - 1], table.node = letter, child_of(node_at(rules, stem), letter)
    if is_complete(rules, table.node):
        _take_claim(game, face)
    else:
        table.claim = NOBODY

    if fired:
        count_fired(game, fired)
        points = total_effect(rules.house, fired, SCORE)
        table.scores[table.seat] += score_change(rules, table, table.seat, points)
        draw_cards(rules, game, table.seat, total_effect(rules.house, fired, DRAW_CARDS))


@inlined
def _make_finishing_move(game: Record, face: int) -> None:
    _take_claim(game, face)
    game.table.sealed = True
    game.tally.finishes += 1


@inlined
def _forfeit(game: Record, card: int, face: int) -> None:
    game.latest.card = card
    count_bonus(game, face, card)
    put_under_deck(game, card)


@inlined
def _subtract(rules: Record, game: Record, target: int) -> None:
    table = game.table
    change = score_change(rules, table, target, -table.pot)
    table.scores[target] += change
    count_swing(game, MINUS, -change)
    _forfeit(game, take_card(game, table.seat, MINUS), MINUS)
    if game.menu.finishing:
        _make_finishing_move(game, MINUS)


@inlined
def _look_through(rules: Record, game: Record) -> None:
    """Shows the mover the faces that the swap's target has."""
    table, hand = game.table, game.hands[game.table.seat]
    letters = bonuses = 0
    if table.swap_target == DECK:
        for depth in range(table.deck_size):
            face = rules.face[game.piles.deck[deck_place(game, depth)]]
            letters |= letter_set(face)
            bonuses |= 1 << face - MAX_FACES if face >= MAX_FACES else 0
    else:
        other = game.hands[table.swap_target]
        letters = other.letters
        for face in range(MAX_FACES, FACES):
            bonuses |= (other.count[face] > 0) << face - MAX_FACES
    hand.shown_letters, hand.shown_bonuses, table.phase = letters, bonuses, TAKING


@inlined
def _trade_with_deck(rules: Record, game: Record, given: int, wanted: int) -> int:
    deck, depth = game.piles.deck, 0
    if wanted == _BLINDLY:
        depth = below(turn_stream(game, BLIND_PICK), game.table.deck_size)
    else:
        while rules.face[deck[deck_place(game, depth)]] != wanted:
            depth += 1
    got, deck[deck_place(game, depth)] = deck[deck_place(game, depth)], given
    return got


@inlined
def _trade_with_seat(rules: Record, game: Record, given: int, wanted: int) -> int:
    other = game.table.swap_target
    if wanted == _BLINDLY:
        rank = below(turn_stream(game, BLIND_PICK), game.table.hand_sizes[other])
        wanted = nth_face(game.hands[other], rank)
    got = take_card(game, other, wanted)
    give_card(rules, game, other, given)
    return got


@kernel
def _swap(rules: Record, game: Record, wanted: int) -> None:
    table, hand = game.table, game.hands[game.table.seat]
    swap_card, given = take_card(game, table.seat, SWAP), take_card(game, table.seat, hand.offered)
    if table.swap_target == DECK:
        got = _trade_with_deck(rules, game, given, wanted)
    else:
        got = _trade_with_seat(rules, game, given, wanted)
    give_card(rules, game, table.seat, got)
    _forfeit(game, swap_card, SWAP)
    game.latest.given, game.latest.got = given, got
    hand.fresh, table.swapped, table.phase = rules.face[got], True, FOLLOW_UP


@inlined
def _forgets_to_shout(rules: Record, game: Record) -> bool:
    table = game.table
    down_to_one = table.hand_sizes[table.seat] == 1 and table.began_with > 1
    return down_to_one and uniform(turn_stream(game, FORGETTING)) < rules.forget_chance


@inlined
def _end_turn(rules: Record, game: Record, passed: bool) -> None:
    table = game.table
    game.latest.forgot = _forgets_to_shout(rules, game) and table.deck_size > 0
    if game.latest.forgot:
        draw_cards(rules, game, table.seat, 1)
        game.tally.forgotten += 1
    count_turn(game, passed & (not table.swapped))
    table.passes = (table.passes + 1) * (passed & (table.phase == TURN))
    table.turn += 1
    table.seat = table.seat + 1 if table.seat + 1 < rules.players else 0
    table.phase, table.swapped, table.began_with = TURN, False, table.hand_sizes[table.seat]
    if table.seat == table.claim:
        table.ending = WORD
    elif table.passes == rules.players:
        table.ending = DEAD
    elif table.turn == rules.turn_limit:
        table.ending = TURN_LIMIT


@inlined
def _remember(history: Record, table: Record, kind: int, shown: int) -> None:
    event = history.latest[history.events % REMEMBERED]
    event.node, event.length, event.held = table.node, table.length, table.hand_sizes[table.seat]
    event.seat, event.phase, event.kind, event.shown = table.seat, table.phase, kind, shown
    history.events += 1


@kernel
def apply_move(rules: Record, game: Record, move: int) -> None:
    """Makes one of the moves in `game.menu`."""
    table, hand = game.table, game.hands[game.table.seat]
    kind, choice, extra = parts_of(move)
    count_decision(game, move)
    _remember(game.history, table, kind, choice if kind <= WILD_COVER else extra)
    if kind <= WILD_COVER:
        _lay_letter(rules, game, kind, choice, extra)
    elif kind == DRAW:
        game.latest.got = draw_card(rules, game, table.seat)
        hand.fresh, table.phase = rules.face[game.latest.got], FOLLOW_UP
        return
    elif kind == SWAPPING:
        hand.offered, table.swap_target = choice, extra
        if may_look(rules, extra):
            _look_through(rules, game)
        else:
            _swap(rules, game, _BLINDLY)
        return
    elif kind == TAKE:
        _swap(rules, game, choice)
        return
    elif kind == SUBTRACT:
        _subtract(rules, game, extra)
    elif kind == FINISH:
        game.latest.card = _lay_card(game, DOUBLE_WINNER)
        table.double_winners += 1
        _make_finishing_move(game, DOUBLE_WINNER)
    _end_turn(rules, game, kind == PASS)
