import csv
import re
from pathlib import Path
from random import Random

import pytest

import fairdeal
from fairdeal.starting import STARTERS
from simulator.games.own.checking import Depth, check
from simulator.games.own.state import random_move
from tests.command import refusal, save, simulate
from tests.own_games import match_of

pytestmark = pytest.mark.usefixtures("scratch")

NAMES = ["deck-builder", "draft", "duel", "push-your-luck", "tricks"]


def rows_of(sheet):
    return list(csv.DictReader(Path(sheet).read_text().splitlines()))


def rewrite(sheet, rows):
    with Path(sheet).open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)


def engine_of(name, **options):
    setup = match_of(f"{name}.py", **options).setup
    return setup.game.engine(setup)


def game_of(name, *rows, **changes):
    """With these cards, and blanks in their other columns."""
    fairdeal.new(name)
    if rows:
        blank = dict.fromkeys(rows_of(f"{name}.csv")[0], "")
        rewrite(f"{name}.csv", [blank | {"count": 20} | row for row in rows])
    return engine_of(name, set=changes).set_up(0, Random(0))


def random_moves(name):
    rng = Random(0)
    game, made = engine_of(name).set_up(0, rng), []
    while game.winners is None:
        made.append(random_move(game, rng.choice))
        game.play(made[-1], rng)
    return made, game.winners


def test_new_lists_the_starters_and_copies_one():
    assert list(simulate("new --json").json["starters"]) == list(fairdeal.new()) == NAMES
    assert not list(Path().iterdir())
    said = simulate("new duel").out
    assert "simulate matchups --game duel.py" in said
    assert {path.name for path in Path().iterdir()} == {"duel.py", "duel.csv", "duel-roles.csv"}
    assert "Did you mean 'deck-builder'?" in refusal("new deckbuilder")


def test_new_writes_nothing_if_any_file_is_there():
    save("duel-roles.csv", "mine")
    assert "already has duel-roles.csv" in refusal("new duel")
    assert Path("duel-roles.csv").read_text() == "mine"


@pytest.mark.parametrize("name", NAMES)
def test_a_starter_keeps_the_contract_at_its_fullest_table_and_names_no_card(name):
    game, *sheets = fairdeal.new(name)
    players = {"deck-builder": 4, "duel": 2, "push-your-luck": 6}.get(name, 5)
    match = match_of(game, players=players, set={"hand": 2} if name in ("draft", "tricks") else {"rounds": 4})
    assert not check(match.setup.game.engine(match.setup), match.dealing, Depth(3, 400, 15, False)).warnings
    names = [row["name"] for sheet in sheets for row in rows_of(sheet)]
    assert not re.search("|".join(rf"\b{name}\b" for name in names), game.read_text())


@pytest.mark.parametrize("name", NAMES)
def test_blanks_notes_and_the_case_of_a_name_change_no_game(name):
    fairdeal.new(name)
    before = random_moves(name)
    rows = rows_of(f"{name}.csv")
    for row in rows:
        row |= {column: "0" for column, cell in row.items() if not cell and column not in ("pair", "role")}
        row |= {column: row[column].upper() for column in ("pair", "role") if column in row} | {"Art": "?"}
    if name == "tricks":
        rows[1]["suit"] = rows[1]["suit"].lower()
    rewrite(f"{name}.csv", rows)
    assert random_moves(name) == before


@pytest.mark.parametrize(
    ("name", "was", "now", "said"),
    [
        ("deck-builder", "Owl,8,,5", "Owl,8,,lots", 'row Owl has "lots" under "cost". Write a whole number'),
        ("deck-builder", "Owl,8,,5", "Owl,8,,-1", 'row Owl has "-1" under "cost"'),
        ("deck-builder", "Owl,8,,5", "Owl,8,,4.5", 'row Owl has "4.5" under "cost"'),
        ("deck-builder", "Owl,8", "Owl,-8", "-8"),
        ("deck-builder", ",Honey,", ",Hony,", 'row Bee has "Hony" under "pair". Write the name of a row'),
        ("deck-builder", "attack", "atack", 'no column called "attack"'),
        ("deck-builder", "Fox,", "Owl,", "two rows are called Owl"),
        ("deck-builder", "Acorn,28", "Acorn,9", "too few cards: Acorn has a count of 9"),
        ("duel", ",Warden,", ",Wizard,", '"Wizard" under "role". Write the name of a row of duel-roles.csv'),
        ("tricks", "yes", "maybe", 'row Storm has "maybe" under "trump". Write yes or no'),
    ],
)
def test_a_cell_that_cannot_be_played_is_refused(name, was, now, said):
    sheet = fairdeal.new(name)[1]
    sheet.write_text(sheet.read_text().replace(was, now))
    assert said in refusal(f"--game {name}.py --bots random")


@pytest.mark.parametrize("name", ["draft", "duel", "push-your-luck", "tricks"])
def test_too_few_cards_are_refused(name):
    sheet = fairdeal.new(name)[1]
    rewrite(sheet, [rows_of(sheet)[0] | {"count": 2}])
    assert "There are too few cards" in refusal(f"--game {name}.py --bots random")


def test_a_cell_set_by_a_rule_is_checked_and_a_pair_or_a_role_may_be_taken_out():
    fairdeal.new("deck-builder"), fairdeal.new("duel")
    assert 'row Owl has "-1" under "cost"' in refusal("--game deck-builder.py --set Owl.cost=-1")
    assert "Honey" not in engine_of("deck-builder", set="Honey.count=0").set_up(0, Random(0)).market
    assert len(engine_of("duel", set="Warden.count=0").roles.cards) == 3


def test_the_deck_builder_plays_each_column():
    game = game_of(
        "deck-builder",
        {"name": "Coin", "start": 3, "coins": 1, "pair": "Raid", "bonus": 2, "cost": 4},
        {"name": "Town", "start": 1, "actions": 1, "buys": 1, "cost": 50},
        {"name": "Raid", "start": 1, "attack": 2, "trash": 1, "cost": 50},
        {"name": "Land", "count": 1, "cost": 2, "points": 5},
    )
    assert (game.played, game.coins, game.buys) == (["Town", "Raid"], 9, 2)
    for move in [("trash", "Coin"), ("buy", "Land"), ("buy", "Coin")]:
        assert move in game.moves()
        game.play(move, Random(0))
    assert (game.scores, game.player, len(game.table + game.played)) == ([5, 0], 1, 3)
    assert sorted(game.owned[0]) == ["Coin"] * 3 + ["Land", "Raid", "Town"]
    game.play(("end turn",), Random(0))
    assert game.winners == [0]


def test_the_draft_scores_each_column():
    game = game_of(
        "draft",
        {"name": "A", "points": 1, "growth": 2},
        {"name": "B", "set size": 2, "set points": 5, "pair": "A", "bonus": 10},
        {"name": "C", "majority": 7},
    )
    game.kept = [list("AAABBBBBC"), list("C"), []]
    assert [game.points(name, game.kept[0]) for name in "ABC"] == [9, 40, 3]


def test_the_duel_plays_each_column():
    card = {"name": "X", "cost": 1, "damage": 5, "block": 2, "heal": 1, "draws": 1, "poison": 1}
    game = game_of("duel", card)
    first, second = game.health
    for move in [("play", "X"), ("end turn",), ("play", "X"), ("end turn",)]:
        game.play(move, Random(0))
    assert (game.health, game.block, len(game.hands[0])) == ([first - 3 - 1, second - 5 - 1 + 1], [0, 2], 5)


def test_a_trick_goes_to_a_trump_and_else_to_the_suit_led():
    game = game_of(
        "tricks",
        {"name": "low", "suit": "a", "rank": 1, "points": 1},
        {"name": "high", "suit": "b", "rank": 9, "points": 2},
        {"name": "trump", "suit": "c", "points": -4, "trump": "yes"},
    )
    game.hands = [["low", "low", "low"], ["high", "trump", "high"], ["low", "high", "low"]]
    for name in ("low", "high"):
        game.play(("play", name), Random(0))
    assert game.moves() == [("play", "low")]
    for name in ("low", "low", "trump", "low"):
        game.play(("play", name), Random(0))
    assert (game.scores, game.player) == ([4, -2, 0], 1)


def test_a_kept_card_guards_the_next_turn_against_going_bust():
    card = {"name": "X", "points": 1, "danger": 2, "prize": 10, "guard": 2, "pair": "X", "bonus": 3}
    game = game_of("push-your-luck", card, players=2, limit=4)
    for move in [("turn up",), ("stop and keep", "X"), *[("turn up",)] * 4]:
        game.play(move, Random(0))
    assert (game.scores, game.busts, game.player, len(game.table)) == ([18, 0], 1, 0, 3)


def test_the_manual_lists_every_column_and_option():
    manual = (STARTERS.parents[1] / "docs/starters.md").read_text()
    for name in NAMES:
        game, *sheets = fairdeal.new(name)
        (line,) = (line for line in manual.splitlines() if line.startswith(f"| [`{name}`]"))
        words = {*match_of(game).setup.rules, *(column for sheet in sheets for column in rows_of(sheet)[0])}
        always = {"name", "count", "players", "move-limit", "roles"}
        assert set(re.findall("`(.+?)`", line)) == words - always | {name}
