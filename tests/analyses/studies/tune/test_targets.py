import math

import pytest

from analyses.config.reading import read_experiment
from analyses.evaluation.targets import MET, MISSED, UNSURE
from analyses.statistics.estimate import Estimate
from analyses.studies.tune.targets import read_targets
from simulator.errors import BadInput


def targets(*typed, **options):
    experiment = read_experiment("tune", {"target": typed, **options})
    return read_targets(experiment, experiment.match())


@pytest.mark.parametrize(
    ("typed", "metric", "low", "high"),
    [
        ("turns=20..30", "turns", 20, 30),
        ("Turns = 20-30", "turns", 20, 30),
        ("turns between 20 and 30", "turns", 20, 30),
        ("turns=20..", "turns", 20, math.inf),
        ("turns>=20.5", "turns", 20.5, math.inf),
        ("turns=20", "turns", 19, 21),
        ("minutes=10..15", "turns", 40, 60),
        ("order-spread<0.05", "order-spread", -math.inf, 0.05),
        ("order-spread under 5 points", "order-spread", -math.inf, 0.05),
        ("order-spread=..5%", "order-spread", -math.inf, 0.05),
        ("stalemate-rate<1%", "stalemate-rate", -math.inf, 0.01),
        ("first-mover-edge=-2..2%", "first-mover-edge", -0.02, 0.02),
        ("win-rate-seat-1=0.3..0.37", "win-rate-seat-1", 0.3, 0.37),
        ("win-rate-seat-1=30%..37%", "win-rate-seat-1", 0.3, 0.37),
        ("finish-rate=0.95..1", "finish-rate", 0.95, 1),
    ],
)
def test_targets_are_read_as_people_write_them(typed, metric, low, high):
    (target,) = targets(typed)
    assert (target.metric.name, target.low, target.high) == (metric, low, high)


@pytest.mark.parametrize(
    ("typed", "cure"),
    [
        ("turn=20..30", "Did you mean 'turns'"),
        ("turns", "quotes"),
        ("turns=lots", "Cannot read the numbers"),
        ("turns=30..20", "smaller number first"),
        ("turns<20%", "Leave out the %"),
        ("order-spread<5", "Write 5%"),
        ("stalemate-rate<1", "Write 1%"),
        ("stalemate-rate<0", "No game can meet"),
        ("turns<10, turns>20", "both"),
        ("win-rate-seat-5>10%", "Unknown target"),
    ],
)
def test_a_bad_target_is_refused_with_its_cure(typed, cure):
    with pytest.raises(BadInput, match=cure):
        targets(typed)


def test_the_default_is_a_fair_order_or_for_unequal_players_an_even_game():
    assert [target.text for target in targets()] == ["order-spread<5%"]
    assert [target.text for target in targets(bots="six-year-old,parent")] == [
        "win-rate-seat-1=45..55%",
        "win-rate-seat-2=45..55%",
    ]


@pytest.mark.parametrize(
    ("typed", "low", "high", "status"),
    [
        ("turns=20..30", 21, 29, MET),
        ("turns=20..30", 19.9, 22, UNSURE),
        ("turns=20..30", 10, 40, UNSURE),
        ("turns=20..30", 30.1, 31, MISSED),
        ("turns=20..30", 18, 19.9, MISSED),
        ("turns-median<=20", 20, 20, MET),
        ("turns-median<20", 20, 20, MISSED),
        ("turns-median>=20", 19, 20, UNSURE),
    ],
)
def test_a_target_is_only_met_or_missed_by_a_whole_interval(typed, low, high, status):
    assert targets(typed)[0].judge(Estimate((low + high) / 2, low, high)) == status
