"""What a designer of AlphaBeetles asks of a run, beyond its length and fairness."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from simulator.games.alphabeetles.deck import capital_letters
from simulator.games.alphabeetles.options import (
    BONUS_KINDS,
    COUNTED_ROUNDS,
    LONG_WORD,
    MAX_ROUNDS,
    most_rounds,
)
from simulator.games.game import Setup
from simulator.metrics import WHOLE_WIN, Family, Metric, Rows, pace_metrics, ratio, seat_wins

Terms = Callable[[Rows], tuple[np.ndarray, np.ndarray | int]]

WORD_LENGTHS = Family(
    "word-length", "Share of winning words, by cards", "The commonest length of a winning word, in cards: {}"
)
HANDS_AFTER = Family(
    "hand-after-round", "Cards in a hand after each round", "Hands are largest after round {}"
)
DEAD_CAPITALS = Family(
    "dead-rate-capital", "Rounds that die, by capital", "Rounds die most often when they start with {}"
)
INSTANT_CAPITALS = Family(
    "instant-rate-capital",
    "Rounds settled in the first lap, by capital",
    "Rounds are settled at once most often when they start with {}",
)
BONUSES_PLAYED = Family("played", "Times a game that each bonus card is played", "Most played: {}")
BONUS_SWINGS = Family("swing", "Points swung by one play of each bonus card", "Largest swing: {}")

_STALL = 20  # passes
_SWINGS = {
    "double-card": "Points that the round's winner would not have collected without the double-cards",
    "double-winner": "Points that the round's winner would not have collected without the double-winners",
    "wild": "Points of the rounds whose winning letter was a wild",
    "swap": "Points of the rounds whose winning card had just been swapped for",
    "minus": "Points taken from opponents",
}


def metrics(setup: Setup) -> list[Metric]:
    parts = (_rounds, _target, _words, _turns, _hands, _standings, _capitals, _bonuses)
    pace = pace_metrics(lambda rows: rows["limit-rounds"] == 0)
    return [*(metric for part in parts for metric in part(setup)), *pace]


def _worrying(metric: Metric, above: float, worry: str) -> Metric:
    return replace(metric, worry_above=above, worry=worry)


def _entry(column: str, place: int, bottom: str | int) -> Terms:
    """One entry of a 2-D column, over a number, a 1-D column, or the same entry of another."""

    def terms(rows: Rows) -> tuple[np.ndarray, np.ndarray | int]:
        if isinstance(bottom, int):
            return rows[column][:, place], bottom
        return rows[column][:, place], rows[bottom][:, place] if rows[bottom].ndim == 2 else rows[bottom]

    return terms


def _rounds_played(rows: Rows) -> np.ndarray:
    return rows["won-rounds"] + rows["dead-rounds"] + rows["limit-rounds"]


def _per_round(column: str) -> Terms:
    return lambda rows: (rows[column], _rounds_played(rows))


def _rounds(setup: Setup) -> Iterator[Metric]:
    def share(name: str, label: str, meaning: str, column: str) -> Metric:
        return Metric(name, label, "share", f"Share of rounds {meaning}.", _per_round(column))

    yield Metric(
        "finish-rate",
        "Rounds that somebody wins",
        "share",
        "Share of rounds that end with a word, and so neither die nor reach the turn limit.",
        _per_round("won-rounds"),
        primary="finishing",
    )
    dead = share("stalemate-rate", "Dead rounds", "in which every player passed in a row", "dead-rounds")
    yield _worrying(dead, 0.05, "{value} of rounds die with no winner.")
    yield _worrying(
        share("turn-limit-rate", "Rounds cut off", "that reached the turn limit", "limit-rounds"),
        0.01,
        "{value} of rounds run into the turn limit.",
    )
    yield Metric("round-turns", "Round length", "turns", "Mean turns in a round.", _per_round("turns"))
    yield Metric(
        "round-points",
        "Points for a round",
        "points",
        "Points that a round's winner collects, 0 where none are.",
        _per_round("points"),
    )
    yield _worrying(
        share("instant-rate", "Instant rounds", "won by a move of the first lap", "instant-rounds"),
        0.25,
        "{value} of rounds are won by a player's very first move.",
    )
    yield share("empty-deck-rate", "Rounds that empty the deck", "that end with no deck", "empty-deck-rounds")
    yield Metric(
        "starter-round-rate",
        "Rounds won by their starter",
        "share",
        "Share of the rounds that somebody won, won by the player who started them.",
        ratio("starter-rounds", "won-rounds"),
    )


def _target(setup: Setup) -> Iterator[Metric]:
    target = setup.rules["target-score"]
    if not target:
        return
    yield Metric(
        "rounds-played",
        "Rounds in a game",
        "rounds",
        "With a target score: mean rounds in a game.",
        lambda rows: (_rounds_played(rows), 1),
    )
    yield Metric(
        "target-missed-rate",
        "Games that miss the target",
        "share",
        f"With a target score: share of games in which nobody reaches it in {MAX_ROUNDS} rounds.",
        lambda rows: (rows["top-score"] < target, 1),
        worry_above=0.01,
        worry=f"In {{value}} of games nobody reaches the target score in {MAX_ROUNDS} rounds.",
    )


def _words(setup: Setup) -> Iterator[Metric]:
    yield Metric(
        "word-length",
        "Length of a winning word",
        "cards",
        "Mean cards in a word that wins a round.",
        ratio("word-cards", "won-rounds"),
    )
    yield Metric(
        "extended-word-rate",
        "Wins by one more letter",
        "share",
        "Share of winning words that are another word plus one card, such as a plural.",
        ratio("extended-rounds", "won-rounds"),
    )
    for length in range(2, LONG_WORD + 1):
        if length >= min(setup.rules["min-word-length"], LONG_WORD):
            member = f"{length} or more" if length == LONG_WORD else str(length)
            yield Metric(
                f"word-length-{length}",
                f"Winning words of {member} cards",
                "share",
                f"Share of winning words with this many cards. Longer words count as {LONG_WORD}.",
                _entry("word-lengths", length, "won-rounds"),
                family=WORD_LENGTHS,
                member=member,
            )


def _turns(setup: Setup) -> Iterator[Metric]:
    def share(name: str, label: str, meaning: str, column: str) -> Metric:
        return Metric(name, label, "share", f"Share of turns {meaning}.", ratio(column, "turns"))

    def count(name: str, label: str, meaning: str) -> Metric:
        return Metric(name, label, "times", f"Times a game that {meaning}.", ratio(name))

    yield share(
        "blank-turn-rate", "Turns with no card played", "that play no card, by choice or not", "blank-turns"
    )
    yield _worrying(
        share(
            "unplayable-turn-rate",
            "Turns with nothing to play",
            "in which no card could be played, even after drawing",
            "unplayable-turns",
        ),
        1 / 3,
        "In {value} of turns the player has nothing to play.",
    )
    yield Metric(
        "longest-wait",
        "Longest wait",
        "turns",
        "The most turns in a row of their own in which one player played no card, as a mean over games.",
        ratio("longest-wait"),
        worry_above=8,
        worry="In an average game, somebody plays no card for {value} in a row.",
    )
    yield Metric(
        "stall-rate",
        "Games that stall",
        "share",
        f"Share of games with a stretch of {_STALL} passes or more, after a draw or not, and no letter laid.",
        lambda rows: (rows["longest-stall"] >= _STALL, 1),
        worry_above=0.05,
        worry=f"In {{value}} of games a round stalls: {_STALL} passes or more go by with no letter laid.",
    )
    yield share("cover-rate", "Turns that cover", "that cover a letter", "covers")
    yield count("steals", "Claims taken over", "one player takes the claim from another")
    yield count("finishes", "Finishing moves", "a finishing move is made")
    yield count("forgotten", "Forgotten shouts", "a player draws the one-card penalty")


def _hands_after(done: int, players: int) -> Terms:
    """Among the games that last so long."""
    return lambda rows: (rows["hands-after"][:, done - 1], players * (_rounds_played(rows) >= done))


def _hands(setup: Setup) -> Iterator[Metric]:
    dealt = sum(setup.hand_sizes)
    yield Metric(
        "final-hand",
        "Hand at the end",
        "cards",
        "Mean cards in a hand when the game ends.",
        ratio("final-hands", setup.players),
    )
    yield Metric(
        "hand-growth",
        "Growth of a hand",
        "cards",
        "Mean cards by which a hand at the end is larger than it was dealt.",
        lambda rows: (rows["final-hands"] - dealt, setup.players),
        worry_above=dealt / setup.players / 2,
        worry="Hands swell: by the end each has grown by {value}.",
    )
    yield Metric(
        "largest-hand",
        "Largest hand",
        "cards",
        "The most cards that anyone holds at the end of a round, as a mean over games.",
        ratio("largest-hand"),
    )
    for done in range(1, min(most_rounds(setup.rules), COUNTED_ROUNDS) + 1):
        yield Metric(
            f"hand-after-round-{done}",
            f"Hand after round {done}",
            "cards",
            f"Mean cards in a hand as this round ends, for the first {COUNTED_ROUNDS} rounds.",
            _hands_after(done, setup.players),
            family=HANDS_AFTER,
            member=str(done),
        )


def _standings(setup: Setup) -> Iterator[Metric]:
    players = setup.players
    yield Metric(
        "youngest-edge",
        "The youngest's edge",
        "edge",
        "The win rate of seat 1, who is the youngest and starts, minus an even share.",
        lambda rows: (players * seat_wins(rows, 0) - WHOLE_WIN, players * WHOLE_WIN),
    )
    yield Metric("winning-score", "Winning score", "points", "The highest final score.", ratio("top-score"))
    yield Metric(
        "margin", "Winning margin", "points", "The highest final score minus the next.", ratio("margin")
    )
    yield Metric(
        "tie-rate",
        "Tied games",
        "share",
        "Share of games with more than one winner.",
        lambda rows: (rows["margin"] == 0, 1),
    )
    yield Metric(
        "lead-changes",
        "Lead changes",
        "times",
        "Times a game that a round ends with a new sole leader, the first leader aside.",
        ratio("lead-changes"),
    )
    yield Metric(
        "comeback-rate",
        "Comebacks",
        "share",
        "Share of games won by a player who was behind after half the rounds, rounded down.",
        ratio("comeback"),
    )


def _capitals(setup: Setup) -> Iterator[Metric]:
    kinds = (
        (DEAD_CAPITALS, "dead", "die", "die with no winner"),
        (INSTANT_CAPITALS, "instant", "are settled at once", "are won by a move of the first lap"),
    )
    for family, kind, briefly, fully in kinds:
        for place, letter in enumerate(capital_letters(setup.deck)):
            yield Metric(
                f"{family.name}-{letter}",
                f"Rounds from {letter.upper()} that {briefly}",
                "share",
                f"Share of the rounds with this capital that {fully}.",
                _entry(f"capital-{kind}", place, "capital-rounds"),
                family=family,
                member=letter.upper(),
                worry_above=0.5,
                worry=f"{{value}} of the rounds that start with {{member}} {fully}.",
            )


def _bonuses(setup: Setup) -> Iterator[Metric]:
    for place, kind in enumerate(BONUS_KINDS):
        yield Metric(
            f"played-{kind}",
            f"Plays of a {kind} card",
            "times",
            "Times a game that a bonus card of this kind is played.",
            _entry("bonus-played", place, 1),
            family=BONUSES_PLAYED,
            member=kind,
        )
    in_deck = {card.kind for card in setup.deck.cards}
    for place, kind in enumerate(BONUS_KINDS):
        if kind in in_deck:
            yield Metric(
                f"swing-{kind}",
                f"Swing of a {kind} card",
                "points",
                f"{_SWINGS[kind]}, for each such card played.",
                _entry("bonus-swing", place, "bonus-played"),
                family=BONUS_SWINGS,
                member=kind,
            )
