import pytest

from analyses.config.reading import read_experiment
from simulator.games import GAME_FOLDERS
from simulator.wordplay.words.vocabularies import VOCABULARIES
from strategies.registry import find_bot
from strategies.tables import PERSONAS, TABLES, table_bots
from tests.command import save, summary

pytestmark = pytest.mark.usefixtures("scratch", "two_styles")


def known(**options):
    return [words.name for words in read_experiment(None, options).match().setup.vocabularies]


@pytest.mark.parametrize("game", GAME_FOLDERS)
def test_an_older_persona_knows_more_and_sees_no_less(game):
    personas = [find_bot(game, name) for name in PERSONAS]
    assert [bot.limits["vocabulary"] for bot in personas] == list(VOCABULARIES)
    length = "word-limit" if game == "alphabeetles" else "longest-word"
    for limits in ([bot.attention for bot in personas], [bot.limits.get(length) for bot in personas]):
        reach = [limit or float("inf") for limit in limits]
        assert reach == sorted(reach) and reach[0] < reach[-1]


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("players", range(2, 9))
def test_a_table_fills_any_number_of_seats_with_the_youngest_first(table, players):
    seats = table_bots(table, players)
    assert len(seats) == players and seats[0] == min(seats, key=PERSONAS.index)


@pytest.mark.parametrize("game", GAME_FOLDERS)
def test_a_table_plays_as_its_personas_do(game):
    seats = ",".join(table_bots("family", 3))
    assert summary(f"--game {game} --table family --players 3") == summary(f"--game {game} --bots {seats}")


def test_a_table_follows_a_change_of_players():
    found = summary("--table children --rule players=2")
    assert found["arms"][1]["metrics"] == summary("--table children --players 2")["arms"][0]["metrics"]


def test_whose_vocabulary_wins():
    save("mine.txt", "cat\ncot\n")
    bots = "six-year-old,six-year-old@adult,casual"
    assert known(bots=bots, vocabulary="age8") == ["age6", "adult", "age8"]
    assert known(bots=bots, words="mine.txt") == ["mine.txt", "adult", "mine.txt"]
