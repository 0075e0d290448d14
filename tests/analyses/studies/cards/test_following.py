"""Following an own game's cards, in the ways that authors write them."""

import pytest

from analyses.config.reading import read_experiment
from analyses.studies.cards.own.sheet import Sheet
from analyses.studies.cards.own.study import trail_in
from simulator.games.game import Dealing
from tests.command import save
from tests.support import ROOT

pytestmark = pytest.mark.usefixtures("scratch")

SHEET = "name,power,life,count\nImp,0,7,4\nOld Ogre,2,8,4\nElf,3,9,4\nWyrm,4,6,4\n"
GAME = """
from collections import namedtuple
from dataclasses import dataclass
Card = namedtuple("Card", "name power")
@dataclass(frozen=True)
class Move:
    verb: str
    card: object
class Thing:
    def __init__(self, row):
        self.title, self.power = row["name"], row["power"]
class Game:
    deck = "cards.csv"
    hidden = {{"hands": "everyone", "row": "everyone"}}
    def __init__(self, rules, rng):
        cards = [({card}, row["name"]) for at, row in enumerate(rules["deck"])]
        rng.shuffle(cards)
        self.truth = {{repr(card): name.upper()[::-1] for card, name in cards}}
        cards, size = [card for card, _ in cards], 0 if "{kind}" == "market" else 4
        self.hands, self.row = [cards[:size], cards[4 : 4 + size]], cards[size * 4 :][:10]
        self.kept = [[], []]
        self.player, self.winners = 0, None
    def source(self):
        return self.row or self.hands[self.player]
    def moves(self):
        return [{move} for at, card in enumerate(self.source())]
    def play(self, move, rng):
        self.kept[self.player].append(self.source().pop(self.moves().index(move)))
        self.player = 1 - self.player
        if "{kind}" == "draft" and not self.player:
            self.hands.reverse()
        if not self.source():
            self.winners = [rng.randrange(2)]
"""


@pytest.mark.parametrize(
    ("kind", "card", "move"),
    [
        ("market", "row['name']", "'buy_' + card.lower().replace(' ', '_')"),
        ("market", "row", "('buy', at + 1)"),
        ("market", "Card(row['name'], row['power'])", "Move('buy', card)"),
        ("draft", "tuple(row.values())", "card"),
        ("draft", "Thing(row)", "at"),
        ("duel", "row", "f'play {at}'"),
        ("duel", "at", "('play', card)"),
        ("duel", "at", "at"),
        ("duel", "(row['power'], row['life'])", "card"),
    ],
)
def test_each_move_is_known_by_its_card(kind, card, move, monkeypatch):
    monkeypatch.setattr("analyses.studies.cards.own.following._GAMES", 8)
    save("cards.csv", SHEET)
    save("game.py", GAME.format(kind=kind, card=card, move=move))
    experiment = read_experiment(None, {"game": "game.py", "bots": "random"})
    trail, setup = trail_in(experiment), experiment.match().setup
    assert (trail.takes, bool(trail.dealt)) == (kind != "duel", kind != "market")
    play = setup.game.engine(setup).deal(Dealing(1), 0)
    names = [name.upper()[::-1] for name in Sheet(setup.deck).names]
    truth = [{names.index(play.game.truth[repr(each)])} for each in play.game.source()]
    assert trail.named(play, play.moves()) == truth


@pytest.mark.parametrize(
    ("changes", "others"),
    [
        ({}, {"Mint"}),
        ({"Mint.cost": 6}, set()),
        ({"Mint.cost": 7, "Mint.coins": 1}, {"Mint"}),
        ({"Mint.cost": 7, "Mint.coins": 12}, {"Mint"}),
    ],
)
def test_money_and_the_goal_are_needed_unless_out_of_line(changes, others):
    games = ROOT / "tests/games"
    experiment = read_experiment(None, {"game": games / "guild.py", "deck": games / "guild-with-mint.csv"})
    sheet = Sheet(experiment.edited_sheets(changes)[0])
    staples = {sheet.names[kind] for kind in sheet.staples([0, 3])}
    assert set(sheet.names) - staples == {"Scribe", "Inn", "Library", "Scarecrow"} | others
