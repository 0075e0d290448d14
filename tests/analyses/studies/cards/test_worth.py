"""The statistics of `cards`, on made-up games whose truth is known."""

import numpy as np
import pytest

from analyses.deck.subjects import faces, pictures
from analyses.evaluation.verdicts import NO_EFFECT
from analyses.studies.cards.examination import Examination
from tests.support import make, picture_deck

DECK = picture_deck(
    " ".join(f"{letter}:{letter}{copy}" for letter in "abcdefgh" for copy in "xyz") + " q:quilt"
)
Q, AX = 24, 0
EVEN = make(deck=DECK, players=4, deal_size=5)
HANDICAPPED = make(deck=DECK, players=3, deal_size="2/7/12")
TABLES = {
    "equal": (EVEN, [0.25] * 4),
    "the small hand mostly wins": (HANDICAPPED, [0.7, 0.2, 0.05]),
    "few games are decided": (EVEN, [0.02] * 4),
}


def games_of(setup, chances, games, seed, card=Q, lift=0.0):
    """Seats win by `chances`. With the chance `lift`, whoever was dealt `card` wins instead."""
    rng, sizes, cards = np.random.default_rng(seed), setup.hand_sizes, len(setup.deck.cards)
    holders = np.repeat([*range(1, len(sizes) + 1), 0], [*sizes, cards - sum(sizes)])
    dealt = rng.permuted(np.tile(holders, (games, 1)), axis=1)
    winner = rng.choice(len(sizes) + 1, games, p=[round(1 - sum(chances), 9), *chances])
    winner = np.where(rng.random(games) < lift, dealt[:, card], winner)
    # Copies in a game are stranded together, so counting each as a trial would give too narrow an interval.
    stranded = (dealt > 0) & (rng.random((games, 1)) < 0.3)
    return {"dealt": dealt, "winners": 1 << winner >> 1, "stranded": stranded, "fired": np.zeros_like(dealt)}


def findings(setup, rows, chunk=10**9, subjects=None):
    subjects = subjects or faces(setup.deck) + pictures(setup.deck)
    examination = Examination(setup, subjects)
    for start in range(0, len(rows["dealt"]), chunk):
        examination.add({name: column[start : start + chunk] for name, column in rows.items()})
    return {finding.subject.name: finding for finding in examination.findings(len(subjects))}


@pytest.mark.parametrize("table", TABLES)
def test_identical_cards_are_flagged_no_more_often_than_one_study_in_twenty(table):
    setup, chances = TABLES[table]
    studies = [findings(setup, games_of(setup, chances, 400, seed)) for seed in range(200)]
    assert sum(any(finding.direction for finding in study.values()) for study in studies) <= 10


@pytest.mark.parametrize("table", TABLES)
def test_intervals_cover_a_planted_effect_about_95_times_in_100(table):
    setup, chances = TABLES[table]
    subjects = [subject for subject in faces(DECK) if subject.name in "qa"]
    studies = [
        findings(setup, games_of(setup, chances, 800, n, lift=0.1), subjects=subjects) for n in range(300)
    ]
    # An A takes the place of the Q once in the 22 times that it takes the place of another card.
    for name, part, truth in (("q", "effect", 0.1), ("a", "effect", -0.1 / 22), ("a", "stranded", 0.3)):
        figures = [getattr(study[name], part) for study in studies]
        assert 0.92 <= np.mean([figure.low <= truth <= figure.high for figure in figures]) <= 0.99
        assert np.mean([figure.value for figure in figures]) == pytest.approx(truth, abs=0.004)


def test_a_planted_card_is_the_only_one_that_matters():
    found = findings(HANDICAPPED, games_of(HANDICAPPED, [0.7, 0.2, 0.1], 30_000, 1, lift=0.15))
    assert [name for name, finding in found.items() if finding.matters] == ["q"]
    assert found["q"].direction == 1
    assert found["b"].verdict.label == NO_EFFECT
    assert found["quilt"].verdict is None  # it cannot be told from its letter


def test_a_picture_is_judged_beside_the_other_cards_of_its_letter():
    found = findings(EVEN, games_of(EVEN, [0.25] * 4, 30_000, 2, card=AX, lift=0.2))
    assert found["ax"].beyond_letter.value == pytest.approx(0.2, abs=0.015)
    assert found["ay"].beyond_letter.value == pytest.approx(-0.1, abs=0.015)
    assert found["bx"].direction == 0


def test_chunks_change_no_figure():
    rows = games_of(HANDICAPPED, [0.5, 0.3, 0.1], 2500, 3, lift=0.1)
    assert findings(HANDICAPPED, rows, chunk=137) == findings(HANDICAPPED, rows)


def test_no_card_is_judged_where_nobody_wins():
    assert not any(finding.verdict for finding in findings(EVEN, games_of(EVEN, [0] * 4, 500, 0)).values())
