import html
import json
import random
import re
import shutil
import tomllib
from pathlib import Path
from threading import Event

import pytest

from fairdeal.session import Recording
from fairdeal.studio import saved_games
from fairdeal.studio.run_index import earlier_runs
from fairdeal.studio.saved_games import all_series
from fairdeal.studio.uploads import Shelf
from tests.fairdeal.studio.visiting import PIG, mistakes_of, value_of, words_of
from tests.support import ROOT


class Seated:
    """A game in the studio, and the page that it last sent."""

    def __init__(self, studio, fields, game="spelled-out"):
        self.studio = studio
        self.page = studio.send(f"/play?game={game}", fields)
        self.address = self.page.request.full_path
        self.series = next(all_series(Shelf(game)))

    @property
    def sitting(self):
        return self.series.sitting(next(iter(self.series.games())))

    def press(self, **fields):
        self.page = self.studio.send(self.address, {"at": value_of(self.page, "at"), **fields})
        return words_of(self.page)

    def play_out(self):
        rng = random.Random(0)
        while not (sitting := self.sitting).play.over:
            if sitting.owed:
                self.press(part="", owed=[card.id for card in sitting.owed.scene.hand[: sitting.owed.count]])
            else:
                self.press(rank=rng.randrange(len(sitting.play.moves())))


@pytest.fixture(autouse=True)
def known_deals(monkeypatch):
    numbers = iter(range(100))
    monkeypatch.setattr(saved_games.secrets, "randbelow", lambda _: next(numbers))
    monkeypatch.setattr(saved_games, "_PATIENCE", None)


def test_a_typed_word_is_played_and_the_bots_answer(studio):
    game = Seated(studio, {})
    assert "XQZ is not in the word list (expert)." in game.press(typed="xqz")
    word = re.search(r"you can make (\w+)", game.press(hint=""))[1]
    assert game.sitting.choices == []
    game.press(typed=word)
    if not game.sitting.choices:
        game.press(rank=re.search(r'value="(\d+)" autofocus', game.page.text)[1])
    moves = game.sitting.play.transcript()["moves"]
    assert [move["word"] for move in moves if move["seat"] == 1] == [word.lower()]
    assert moves[-1]["seat"] == 4 and moves[-1]["word"].upper() in words_of(game.page)


def test_the_page_is_never_sent_a_card_that_the_player_may_not_see(studio):
    cards = [(letter, f"pic{letter}{copy}x") for letter in "aeiostrnlpdm" for copy in "abcde"]
    studio.bring("decks", "named.csv", "\n".join(["letter,picture", *map(",".join, cards)]).encode())
    fields = {"set.deck": "runs/studio/spelled-out/decks/named.csv", "set.deal-size": "9", "seat.2": "person"}
    game = Seated(studio, fields)

    def sent():
        return set(re.findall(r"pic[a-z]{2}x", game.page.text))

    for _ in range(4):
        view = game.sitting.play.view()
        on_table = {card.picture for zone in view.zones for card in zone.cards}
        assert f"Pass the screen to seat {view.seat}" in words_of(game.page) and sent() == on_table
        game.press()
        assert sent() == on_table | {card.picture for card in view.hand}
        game.press(rank=game.sitting.offers[0].rank)
    assert studio.get(game.address.replace("?", "/steps?")).status_code == 303


def test_a_second_click_does_not_make_a_second_move(studio):
    game = Seated(studio, {})
    twice = {"at": value_of(game.page, "at"), "rank": game.sitting.offers[0].rank}
    for _ in range(2):
        studio.send(game.address, twice)
    assert len(game.sitting.choices) == 1


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("spelled-out", {"set.matching-bonus": "on", "set.matching-cards": "2", "set.deal-size": "8"}),
        ("alphabeetles", {"set.rounds": "1", "set.turn-limit": "30"}),
        ("pig.py", {}),
    ],
)
def test_a_game_is_saved_outlives_the_studio_and_can_be_stepped_through(studio, scratch, name, rules):
    (scratch / "pig.py").write_text(PIG)
    game = Seated(studio, rules, name)
    assert "In your place, the " in game.press(hint="") and "<b>Pot" not in game.page.text
    game.play_out()
    played = game.sitting
    assert played.ending in words_of(game.page)
    saved = json.loads((game.series.folder / "games.jsonl").read_text())
    assert saved == {**played.play.transcript(), "people": [1]}
    saved_games._sittings.clear()
    assert game.sitting is not played and game.sitting.news == played.news
    steps = game.address.replace("?", "/steps?")
    assert "Nothing yet" in words_of(studio.get(steps))
    assert played.news[-1] in words_of(studio.get(f"{steps}&step=9999"))


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("spelled-out", {"set.deal-size": "8", "set.pass-draws": "1"}),
        ("alphabeetles", {"set.rounds": "1"}),
        ("pig.py", {"set.goal": "40"}),
    ],
)
def test_a_game_that_other_bots_began_goes_on_from_its_transcript(studio, scratch, name, rules):
    (scratch / "pig.py").write_text(PIG)
    game = Seated(studio, {**rules, "seat.2": "random"}, name)
    for _ in range(8 if name == "pig.py" else 2):
        game.press(rank=game.sitting.offers[-1].rank)
    news, config = game.sitting.news, game.series.config
    config.write_text(config.read_text().replace('"random"', '"casual"'))
    saved_games._sittings.clear()
    game.series, game.page = next(all_series(Shelf(name))), studio.get(game.address)
    assert game.sitting.start and game.sitting.news == news
    game.play_out()
    ended = game.sitting.news
    saved_games._sittings.clear()
    assert game.sitting.news == ended
    assert Recording(game.series.match, game.series.games()[0]["transcript"]).news == ended


def test_a_damaged_game_spoils_nothing_else_and_keeps_its_transcript(studio):
    rules = {"set.deal-size": "5", "seat.3": "", "seat.4": ""}
    first = Seated(studio, rules)
    first.play_out()
    first.series.path_of(0).write_bytes(first.series.path_of(0).read_bytes()[:50])
    saved_games._sittings.clear()
    assert "Its file is damaged" in words_of(studio.get("/play"))
    assert "is damaged" in words_of(studio.get(first.address))
    second, transcripts = Seated(studio, rules), first.series.folder / "games.jsonl"
    second.play_out()
    assert [json.loads(line)["number"] for line in transcripts.read_text().splitlines()] == [0, 1]
    second.press(undo="")
    assert len(transcripts.read_text().splitlines()) == 1
    (first.series.folder / "about.json").write_text("{")
    assert studio.get("/play").status_code == 200


def test_a_game_ends_on_the_persons_own_view(studio, scratch):
    shutil.copy(ROOT / "examples/games/lighthouse.py", scratch)
    game = Seated(studio, {"seat.2": "random"}, "lighthouse.py")
    game.play_out()
    sitting = game.sitting
    assert sitting.play.seat == 1 and sitting.now.scene == sitting.host.scene(0) != sitting.host.scene(1)


def test_a_table_waits_in_plain_sight_while_its_bots_learn(studio, scratch, monkeypatch):
    (scratch / "pig.py").write_text(PIG)
    learnt = Event()
    monkeypatch.setattr(saved_games, "_learn", lambda match: learnt.wait(60))
    monkeypatch.setattr(saved_games, "_PATIENCE", 0)
    page = studio.send("/play?game=pig.py")
    assert "The bots are learning Pig" in words_of(page) and page.headers["Refresh"]
    assert "Your move" in words_of(studio.send("/play?game=pig.py", {"seat.2": "random"}))
    learnt.set()
    monkeypatch.setattr(saved_games, "_PATIENCE", None)
    assert "Seat 2: casual" in words_of(studio.get(page.request.full_path, follow_redirects=True))


def test_a_table_needs_a_person_and_a_deal_that_fits(studio):
    assert "person" in mistakes_of(studio.send("/play", {"seat.1": "casual"}))["seat.1"]
    assert "set.deal-size" in mistakes_of(studio.send("/play", {"set.deal-size": "30"}))
    assert not Path("runs").exists()


def test_a_bot_is_fitted_to_the_games_played_here_and_can_be_asked_about(studio, at_once):
    game = Seated(studio, {"set.deal-size": "12", "set.pass-draws": "1", "seat.4": ""})
    game.press(rank=game.sitting.offers[0].rank)  # a pass, by someone who could have laid a word
    game.play_out()
    assert "Fit a bot to these games" in words_of(studio.get("/play"))
    config = game.series.config.read_text()
    assert "games" not in tomllib.loads(config)
    game.series.config.write_text(f"games = 30\njobs = 1\n{config}")
    page = studio.send(f"/play/{game.series.folder.name}/fit")
    (run,) = earlier_runs()
    assert not run.job.state["warnings"]
    assert run.summary["fit"]["too-few-games"] and "Ask questions of this bot" in words_of(page)
    last_step = words_of(studio.get(f"/runs/{run.name}/recorded?line=1&step=9999"))
    assert all(line in last_step for line in (*game.sitting.news, game.sitting.ending))
    assert "last is on line 1" in words_of(studio.get(f"/runs/{run.name}/recorded?line=2"))
    home = studio.send(f"/runs/{run.name}/adopt")
    form = studio.get(html.unescape(re.search(r'href="(/ask/compare[^"]+)"', home.text)[1]))
    lobby = studio.get(html.unescape(re.search(r'href="(/play\?[^"]+)"', home.text)[1]))
    assert "for 3 players (a person, fitted.toml, fitted.toml)" in words_of(lobby)
    assert "Extend the run" not in words_of(page)
    assert value_of(form, "bots") == "runs/studio/spelled-out/bots/fitted.toml"
    assert [value_of(form, f"set.{name}") for name in ("deal-size", "players")] == ["12", "3"]
