import pytest

from analyses.evaluation.measure import Precision, measure_chunks
from tests.analyses.synthetic import EFFECT, METRICS, World, in_chunks, measured, twin_rows

ARMS = twin_rows(0, 20_000, World(), World(pace=0.25, fires=0.2))


def stop(precision, arms=ARMS, **options):
    return measured(arms, ["turns", "stalemate-rate"], precision=precision, **options)


def test_precision_stops_soon_after_the_interval_is_narrow_enough():
    found = stop(Precision("turns", 0.2, [EFFECT]))
    assert 0.18 < found.contrast(EFFECT, "turns").halfwidth <= 0.2
    assert found.estimate("baseline", "turns").halfwidth > 0.2


@pytest.mark.parametrize("chunk", [13, 200, 4096])
def test_chunks_do_not_move_the_stop(chunk):
    precision = Precision("turns", 0.2, [EFFECT])
    assert stop(precision, chunk=chunk).effects(EFFECT) == stop(precision).effects(EFFECT)


def test_the_cap_ends_a_run_that_never_gets_there():
    precision = Precision("turns", 0.001, [EFFECT])
    found = stop(precision)
    assert found.games == 20_000 and not precision.met(found)


def test_a_run_in_which_nothing_has_happened_yet_does_not_stop_at_once():
    quiet = twin_rows(0, 20_000, World(stalemate=0), World(fires=0))
    for watched in (EFFECT, {"baseline": 1}):
        assert 1500 < stop(Precision("stalemate-rate", 0.001, [watched]), quiet).games < 5000


def test_only_the_games_that_count_are_watched_and_the_rest_are_never_played():
    seen, asked = [], []

    def chunks():
        for chunk in in_chunks(ARMS, 700):
            asked.append(chunk)
            yield chunk

    def watch(chunk):
        seen.extend(chunk["baseline"]["number"])

    precision = Precision("turns", 0.2, [EFFECT])
    found = measure_chunks(chunks(), dict.fromkeys(ARMS, METRICS), [EFFECT], precision, watch)
    assert seen == list(range(found.games))
    assert len(asked) == -(-found.games // 700)
