from reports.document import Answer, Document, Section
from reports.replays import Replay
from tests.reports.samples import files_of, story


def texts(passages):
    return [[step and step.text for step in row] for passage in passages for row in passage.rows]


def twins(*stories):
    return Replay("", "", stories, ["without", "with"])


def test_twins_go_side_by_side_from_the_step_where_they_part():
    replay = twins(story("abcd"), story("abx"))
    assert texts(replay.shared) == [["a"], ["b"]]
    assert texts(replay.parted) == [["c", "x"], ["d", None]]
    assert len(replay.deals) == 1


def test_twins_that_were_dealt_other_cards_show_both_deals_and_share_nothing():
    replay = twins(story("ab"), story("ab", hand="CA"))
    assert [name for name, _, _ in replay.deals] == ["without", "with"]
    assert (texts(replay.shared), texts(replay.parted)) == ([], [["a", "a"], ["b", "b"]])


def test_a_long_game_folds_its_middle_and_loses_no_step():
    steps = [str(turn) for turn in range(300)]
    passages = Replay("", "", [story(steps)]).parted
    assert texts(passages) == [[step] for step in steps]
    assert [len(passage.rows) for passage in passages if not passage.folded] == [5, 2]


def test_the_shorter_twin_keeps_its_last_steps_in_view():
    short, long = story([f"a{turn}" for turn in range(12)]), story([f"b{turn}" for turn in range(30)])
    shown = [passage for passage in Replay("", "", [short, long], ["a", "b"]).parted if not passage.folded]
    assert [step.text for step in shown[-1].rows[-1]] == ["a11", "b29"]


def test_each_twin_counts_its_own_folded_steps():
    (fold,) = [each for each in twins(story("a" * 12), story("b" * 30)).parted if each.folded]
    assert fold.lengths == [5, 23]


def test_the_shorter_twins_empty_column_points_once_to_its_end():
    document = Document("", Answer([""]), [Section("Twins", [twins(story("a" * 12), story("b" * 30))])])
    assert files_of(document)["report.html"].count(b"end is shown below") == 1
