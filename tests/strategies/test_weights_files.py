from pathlib import Path

import pytest

from analyses.config.reading import read_experiment
from simulator.errors import BadInput
from simulator.games import GAME_FOLDERS
from simulator.sources import Source
from strategies.kits import kit_of
from strategies.registry import find_bot
from tests.command import refusal, save, simulate, summary
from tests.support import ROOT, make, seated

pytestmark = pytest.mark.usefixtures("scratch", "two_styles")

both_games = pytest.mark.parametrize("game", GAME_FOLDERS)


def read(game, text):
    return find_bot(game, Source("mine.toml", text.encode()))


def courses(game, bot):
    return seated(make(game), bot).play(0, 20)["course"].tolist()


@both_games
@pytest.mark.parametrize("name", ["casual", "careful"])
def test_a_copy_of_a_built_in_bots_file_plays_like_it(game, name):
    Path("mine.toml").write_text(
        simulate(f"bots {name} --game {game}").out, encoding="utf-16"
    )  # as PowerShell
    copy, original = (summary(f"--game {game} --bots {bot}")["arms"] for bot in ("mine.toml", name))
    assert copy == original


@both_games
def test_bots_lists_the_bots_and_their_features(game):
    shown, listed = simulate(f"bots --game {game}").out, simulate(f"bots --game {game} --json").json
    names = [
        entry["name"] for part in ("bots", "features", "tables", "vocabularies") for entry in listed[part]
    ]
    assert {"random", "casual", "careful", "planner", "family", "age6", *kit_of(game).features} <= set(names)
    assert all(name in shown for name in names) and "not been checked against real children" in shown


@both_games
def test_a_file_changes_only_what_it_names(game):
    feature, careful = next(iter(kit_of(game).features)), find_bot(game, "careful")
    mine = read(
        game, f'based-on = "Careful"\nvocabulary = "Age6"\nlongest-word = 4\n[weights]\n{feature} = -77'
    )
    assert mine.weights == {**careful.weights, feature: -77}
    assert (mine.attention, mine.limits) == (careful.attention, {"longest-word": 4, "vocabulary": "age6"})
    assert set(read(game, f"[weights]\n{feature} = 2").weights.values()) == {0, 2}


@both_games
def test_the_example_is_compiled_and_has_a_style_of_its_own(game):
    example = find_bot(game, Source.read(ROOT / "examples" / "bots" / f"{game}.toml"))
    assert not seated(make(game), example).holds_gil
    assert courses(game, example) not in (courses(game, "casual"), courses(game, "careful"))


@both_games
def test_a_misspelt_weight_is_refused(game):
    feature = next(iter(kit_of(game).features))
    save("mine.toml", f"[weights]\n{feature}z = 1")
    message = refusal(f"--game {game} --bots mine.toml")
    assert "mine.toml" in message and f"Did you mean '{feature}'?" in message


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "There are no weights"),
        ('based-on = "carful"', "Did you mean 'careful'?"),
        ('based-on = "casual"\natention = 2', "Did you mean 'attention'?"),
        ('based-on = "casual"\nattention = 0', "attention cannot be '0'"),
        ('based-on = "casual"\nvocabulary = "adults"', "Use age6, age8, age10, adult or expert"),
        ('based-on = "casual"\noverlooks = 30', "Use a number from 0 to 1"),
        ('based-on = "casual"\nedit-limit = 0', "edit-limit cannot be '0'"),
        ("FEATURE = 1", "Move it below a [weights] line"),
        ("[weights]\nattention = 1", "Move it above the [weights] line"),
        ("[weights]\nFEATURE = nan", "cannot be nan"),
        ("[weights]\nFEATURE = true", "cannot be True"),
        ('[weights]\nFEATURE = "1"', "without quotes"),
        ("[weights]\nFEATURE = 1,5", "Line 2"),
    ],
)
def test_a_mistake_is_refused(text, said):
    save("mine.toml", text.replace("FEATURE", next(iter(kit_of("spelled-out").features))))
    assert said in refusal("--bots mine.toml")


def test_limits_are_read_and_can_be_lifted():
    bot = read("spelled-out", 'based-on = "casual"\nedit-limit = 2\nword-limit = 5\noverlooks = 0.25')
    assert [bot.limits[name] for name in ("edit-limit", "word-limit", "overlooks")] == [2, 5, 0.25]
    bot = read(
        "spelled-out", 'based-on = "six-year-old"\nedit-limit = "any"\nword-limit = "any"\noverlooks = 0'
    )
    assert not bot.limits.keys() & {"edit-limit", "word-limit", "overlooks"}


def test_a_limit_that_the_game_has_no_use_for_is_refused():
    save("mine.toml", 'based-on = "casual"\nedit-limit = 2')
    assert "edit-limit has no meaning in this game" in refusal("--game alphabeetles --bots mine.toml")


def test_a_file_for_the_other_game_says_so():
    Path("mine.toml").write_text(simulate("bots careful --game alphabeetles").out, encoding="utf-8")
    assert "add --game alphabeetles" in refusal("--bots mine.toml")


def test_a_released_file_of_an_own_game_opens_though_it_speaks_of_words():
    game = read_experiment(None, {"game": Path(__file__).parents[2] / "tests/games/harbour.py"}).game_name
    feature = next(iter(kit_of(game).features))
    assert read(game, f'attention = "all"\nlongest-word = "any"\n[weights]\n"{feature}" = 1').limits == {}
    with pytest.raises(BadInput, match="word-limit has no meaning in this game"):
        read(game, f'word-limit = 4\n[weights]\n"{feature}" = 1')
