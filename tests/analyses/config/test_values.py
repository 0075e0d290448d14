import pytest

from analyses.config.reading import read_request
from simulator.errors import BadInput


def read(study=None, **options):
    return read_request(study, options)[0]


@pytest.mark.parametrize(
    "typed", ["100000", "100_000", "100,000", "100k", "100K", "1e5", "0.1m", 100_000, 1e5]
)
def test_a_hundred_thousand_games_however_it_is_written(typed):
    assert read(games=typed).games == 100_000


@pytest.mark.parametrize("typed", ["0", "-5", "1.5", "100.000", "1,00", "1e99", "nan", "many", "", True, [1]])
def test_a_count_that_is_wrong_or_ambiguous_is_refused(typed):
    with pytest.raises(BadInput, match="games cannot be"):
        read(games=typed)


def test_the_defaults():
    experiment = read()
    assert (experiment.game_name, experiment.games, experiment.seed) == ("spelled-out", 10_000, 0)
    match = experiment.match()
    assert [bot.name for bot in match.bots] == ["casual"] * 4
    assert {words.name for words in match.setup.vocabularies} == {"age10"}


@pytest.mark.parametrize(("on", "off"), [("on", "off"), ("true", "false"), ("Yes", "NO"), ("1", "0")])
def test_a_switch_takes_the_usual_words(on, off):
    tweaks = read(rule=[f"picture-bonus={on}", f"rebuild={off}", "matching-bonus"]).tweaks
    assert tweaks == {"picture-bonus": True, "rebuild": False, "matching-bonus": True}


@pytest.mark.parametrize(
    "rule",
    [
        ["picture-bonus", "deal-size=7"],
        "picture-bonus,deal-size=7",
        "Picture-Bonus deal-size = 7",
        {"picture-bonus": True, "deal-size": 7},
        {"picture_bonus": True, "deal_size": 7},
    ],
)
def test_several_rules_make_one_variant(rule):
    assert read(rule=rule).tweak_name == "picture-bonus+deal-size=7"


def test_players_and_deal_size_are_short_for_set():
    assert read(players="3", deal_size="5/7/7") == read(set=["players=3", "deal-size=5/7/7"])


def test_one_rule_with_two_values_is_refused():
    with pytest.raises(BadInput, match="players is given as both 3 and 5"):
        read(players=3, set="players=5")


def test_a_bot_for_each_seat_sets_the_players():
    match = read(bots="random,careful@age6,casual", vocabulary="age8").match()
    assert [bot.name for bot in match.bots] == ["random", "careful", "casual"]
    assert [words.name for words in match.setup.vocabularies] == ["age8", "age6", "age8"]


def test_a_grid_takes_ranges_lists_and_bare_names():
    grid = read("sweep", sweep=["deal-size=5..8", "players=2,4", "picture-bonus", "add-where"]).grid
    assert grid == {
        "deal-size": (5, 6, 7, 8),
        "players": (2, 4),
        "picture-bonus": (False, True),
        "add-where": ("end", "ends", "anywhere"),
    }
    stepped = read("sweep", game="alphabeetles", sweep="forget-chance=0..0.3:0.1").grid
    assert stepped == {"forget-chance": (0, 0.1, 0.2, 0.3)}


@pytest.mark.parametrize("typed", ["stalemate-rate=0.01", "stalemate-rate=1%", {"stalemate-rate": 0.01}])
def test_precision(typed):
    assert read(precision=typed).precision == ("stalemate-rate", 0.01)
