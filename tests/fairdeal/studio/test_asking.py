import io
import json
import re
import shlex
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from werkzeug.datastructures import MultiDict

import fairdeal
from analyses.config.reading import read_experiment
from analyses.experiment.versions import differences_between
from analyses.keys import Key
from analyses.registry import STUDIES
from fairdeal.cli import main
from fairdeal.studio.jobs import Job
from fairdeal.studio.question_form import QuestionForm
from fairdeal.studio.rewording import reworded
from fairdeal.studio.run_index import earlier_runs
from fairdeal.studio.uploads import Shelf
from simulator.games import GAME_FOLDERS, find_game
from simulator.sources import Source
from simulator.wordplay.words.reading import read_words
from tests.fairdeal.studio.visiting import PIG, mistakes_of, value_of, words_of
from tests.files import workbook
from tests.support import ROOT

QUICK = {"games": "40", "jobs": "1", "no-styles": "on"}
DECK = b"letter,picture,count\na,ant,12\ne,egg,12\nt,tent,12\ns,sun,12\nr,rat,12\nq,queen,1\n"
LONG_WORD = {"compare.word-length": ">=", "when.word-length": "5", "then.discard": "2"}


@pytest.mark.parametrize("game", [*GAME_FOLDERS, "pig.py"])
def test_every_question_can_be_asked_as_it_opens_or_with_its_example(studio, scratch, game):
    (scratch / "pig.py").write_text(PIG)
    home, shelf = words_of(studio.get("/", query_string={"game": game})), Shelf(game)
    for study in STUDIES.values():
        assert study.question in home
        assert studio.get(f"/ask/{study.name}", query_string={"game": game}).status_code == 200
        form = QuestionForm(study, shelf, MultiDict(QuestionForm(study, shelf, MultiDict()).example()))
        if not (study.lacking(shelf.game) or form.uploads):
            assert form.request(), (study.name, form.mistakes)


def test_forms_come_from_the_declarations(studio, monkeypatch):
    key = Key("patience", "whole", "N", "How long to wait.", low=1, high=9)
    monkeypatch.setitem(STUDIES, "tune", replace(STUDIES["tune"], own_keys=(key,)))
    page = studio.get("/ask/tune")
    assert "Patience How long to wait. From 1 to 9." in words_of(page)
    for option in find_game("spelled-out").options.values():
        assert f'name="set.{option.name}"' in page.text and option.meaning in words_of(page)


def test_each_mistake_shows_beside_its_field_and_nothing_typed_is_lost(studio):
    typed = {
        "set.players": "nine",
        "rule.must-keep": "7",
        "games": "lots",
        "title": "Mine",
        "rule.rebuild": "off",
    }
    page = studio.send("/ask/compare", typed)
    assert page.status_code == 422
    assert set(mistakes_of(page)) == {"set.players", "rule.must-keep", "games"}
    assert {name: value_of(page, name) for name in typed} == typed
    assert (
        "needs 160 cards"
        in mistakes_of(studio.send("/ask/compare", {"set.deal-size": "40"}))["set.deal-size"]
    )
    assert not earlier_runs()


def test_a_deck_is_shown_as_it_was_read_and_its_counts_can_be_changed(studio):
    page = studio.bring("decks", "mine.csv", DECK)
    assert "Read mine.csv: 61 cards" in words_of(page) and value_of(page, "cell.5.1") == "queen"
    assert "Row 6, count : The count" in words_of(
        studio.send("/deck?name=mine.csv", {"count.5": "-1", "save": ""})
    )
    assert "60 cards" in words_of(studio.send("/deck?name=mine.csv", {"count.5": "0"}))
    page = studio.send("/deck?name=mine.csv", {"count.5": "0", "count.0": "3", "save": ""})
    assert "Read mine-v2.csv: 51 cards" in words_of(page)
    assert [path.read_bytes() == DECK for path in Shelf("spelled-out").files("decks")] == [False, True]
    assert studio.send("/deck?name=mine-v2.csv", {"then": "download"}).data[:2] == b"PK"


def test_a_file_that_cannot_be_read_is_not_kept(studio):
    assert "decks" in mistakes_of(studio.bring("decks", "empty.csv", b"\n"))
    assert Shelf("spelled-out").files("decks") == []


def test_a_house_rule_is_built_from_menus_and_read_back(studio):
    assert "ant, cat" in words_of(studio.bring("words", "pets.txt", b"cat\nant\n"))
    rule = {**LONG_WORD, "when.word-in": "runs/studio/words/pets.txt"}
    sentence = "the word has 5 or more cards and the word is in pets.txt, they discard 2 cards."
    assert sentence in words_of(studio.send("/house-rules", rule))
    assert "name" in mistakes_of(studio.send("/house-rules", {**rule, "name": "players", "save": ""}))
    assert "when.word-length" in mistakes_of(studio.send("/house-rules", {**rule, "when.word-length": "six"}))
    studio.send("/house-rules", {**rule, "name": "Long pet", "save": ""})
    page = studio.get("/ask/compare")
    assert sentence in words_of(page) and 'name="rule.long-pet"' in page.text
    assert "A house rule uses pets.txt" in words_of(studio.send("/materials/words/pets.txt/delete"))


def test_a_run_gives_the_answer_of_its_command_and_can_be_extended_varied_and_deleted(
    studio, at_once, capsys
):
    studio.bring("decks", "mine.csv", DECK)
    studio.send("/house-rules", {**LONG_WORD, "name": "long-word", "save": ""})
    asked = {"rule.long-word": "on", "set.deck": "runs/studio/spelled-out/decks/mine.csv", "set.players": "3"}
    page = studio.send("/ask/compare", {**asked, **QUICK})
    (run,) = earlier_runs()
    assert run.verdict[0] in words_of(page) and run.command in words_of(page)
    assert main([*shlex.split(run.command)[1:], "--json", "--no-report", "--out", "again"]) == 0
    assert json.loads(capsys.readouterr().out)["effects"] == run.summary["effects"]

    told = fairdeal.replay(run.folder, number=3)
    assert told.story.ending in words_of(studio.get(f"/runs/{run.name}/game?number=3&step=9999"))

    assert "above 40" in mistakes_of(studio.send(f"/runs/{run.name}/resume", {"games": "20"}))["games"]
    studio.send(f"/runs/{run.name}/resume", {"games": "60", "author": "A. Designer"})
    assert earlier_runs()[0].summary["games"] == 60
    assert "A. Designer" in studio.get(f"/runs/{run.name}/files/report.html").text

    studio.send("/house-rules/long-word/delete")
    studio.send("/materials/decks/mine.csv/delete")
    varied = studio.send(f"/runs/{run.name}/vary")
    assert {name: value_of(varied, name) for name in asked} == asked

    studio.send(f"/runs/{run.name}/delete")
    assert not run.folder.exists() and not earlier_runs()


def test_a_run_that_is_taken_up_again_shows_its_share_before_it_has_a_time(studio, at_once, monkeypatch):
    studio.send("/ask/compare", QUICK)
    (run,) = earlier_runs()
    monkeypatch.setattr(Job, "running", property(lambda job: job.file("task").exists()))
    monkeypatch.setattr(Job, "state", {"games": 40, "share": 0.97})
    assert "97%" in words_of(studio.get(f"/runs/{run.name}"))


def test_a_run_can_be_stopped_and_goes_on(studio, at_once, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Job, "stopping", property(lambda job: bool(job.state)))
        page = studio.send("/ask/compare", QUICK)
    assert "Not finished" in words_of(page) and not earlier_runs()[0].summary
    assert "The answer" in words_of(studio.send(f"/runs/{earlier_runs()[0].name}/resume"))
    assert earlier_runs()[0].summary["games"] == 40


def test_the_command_lines_runs_are_listed_by_question_and_answer(studio):
    run = fairdeal.simulate(
        game="alphabeetles", games=20, jobs=1, no_styles=True, no_report=True, out="runs/mine"
    )
    listed = words_of(studio.get("/runs"))
    assert run.verdict[0] in listed and "AlphaBeetles" in listed
    manifest = Path("runs/mine/manifest.json")
    manifest.write_text(
        json.dumps({k: v for k, v in json.loads(manifest.read_text()).items() if k != "verdict"})
    )
    assert "/runs/mine/answer" in studio.get("/runs").text
    assert words_of(studio.get("/runs/mine/answer")) == run.verdict[0]


def test_a_named_encoding_stays_with_the_file(studio):
    upload = (io.BytesIO("кот\nток\n".encode("koi8-r")), "cats.txt")
    assert "кот, ток" in words_of(
        studio.send("/materials/words", {"file": upload, "words.encoding": "koi8-r"})
    )


def test_one_sheet_of_a_workbook_is_brought(studio):
    book = workbook(Pets=[["cat"], ["dog"]], Food=[["egg"], [], ["jam"]])
    studio.send("/materials/words", {"file": (io.BytesIO(book.data), "all.xlsx"), "words.sheet": "Food"})
    assert read_words(Source.read(next(Path("runs").rglob("all-Food.csv")))).words == ("egg", "jam")


def test_a_run_is_varied_with_its_sheet_and_its_files_encoding(studio):
    Path("all.xlsx").write_bytes(
        workbook(Old=[["letter"], ["a"]], New=[["letter", "count"], *([face, 9] for face in "кот")]).data
    )
    Path("cats.txt").write_text("кот\nток\n", "koi8-r")
    files = {"deck": "all.xlsx:New", "words": "cats.txt", "encoding": "cats.txt=koi8-r"}
    fairdeal.simulate(**files, games=20, jobs=1, no_styles=True, no_report=True, out="runs/first")
    varied = studio.send("/runs/first/vary")
    assert read_words(Source.read(value_of(varied, "vocabulary"))).words == ("кот", "ток")
    assert find_game("spelled-out").read_deck(Source.read(value_of(varied, "set.deck"))).faces == tuple("кот")


def bring_a_dictionary(studio, affixes, encoding):
    texts = {"fr.dic": "3\ncafé\nthé/é\ntea\n", "fr.aff": affixes}
    files = [(io.BytesIO(text.encode(encoding)), name) for name, text in texts.items() if text]
    studio.send("/materials/words", {"file": files, "words.encoding": "cp1252"})
    [path] = Shelf("spelled-out").files("words")
    return read_words(Source.read(path)).words


@pytest.mark.parametrize(
    ("first", "encoding"), [("", "cp1252"), ("SET ISO8859-1\n", "l1"), ("SET UTF-8\n", "utf-8")]
)
def test_a_named_encoding_keeps_a_dictionarys_letters_and_flags(studio, first, encoding):
    assert bring_a_dictionary(studio, f"{first}FORBIDDENWORD é\n", encoding) == ("café", "tea")


def test_a_deleted_dictionary_takes_its_affixes_along(studio):
    bring_a_dictionary(studio, "FORBIDDENWORD é\n", "cp1252")
    studio.send("/materials/words/fr.dic/delete")
    assert bring_a_dictionary(studio, "", "cp1252") == ("café", "tea", "thé")
    assert not list(Path().rglob("*.aff"))


def test_an_own_games_cells_are_edited_and_rows_added(studio, scratch):
    shutil.copy(ROOT / "tests/games/guild.py", scratch)
    shutil.copy(ROOT / "tests/games/guild.csv", scratch)
    shelf, address = Shelf("guild.py"), "/deck?game=guild.py"
    assert "“5x” is not a number" in words_of(studio.send(address, {"cell.6.1": "5x", "save": ""}))
    assert "Castle" in words_of(studio.send(address, {"count.5": "0"})).partition("What is wrong")[2]
    edits = {"cell.6.1": "5", "count.9": "0", "cell.10.0": "Mint", "cell.10.2": "3", "version": "dear scribe"}
    page = words_of(studio.send(address, edits | {"save": ""}))
    assert (
        "Made from guild.csv Scribe: cost 5, in place of 4. Mint is new" in page
        and "Scarecrow is gone" in page
    )
    rows = shelf.game.read_deck(Source.read(*shelf.files("decks"))).rows
    assert rows[-1] == {
        "name": "Mint",
        "cost": 0,
        "coins": 3,
        "draws": 0,
        "actions": 0,
        "points": 0,
        "pile": 0,
    }
    assert "already a sheet called" in words_of(studio.send(address, edits | {"cell.6.1": "6", "save": ""}))
    assert value_of(studio.get(f"{address}&name=dear scribe.csv"), "count.10") == "0"


def test_a_version_is_compared_with_its_origin_as_that_was(studio, scratch, monkeypatch):
    asked = []
    monkeypatch.setattr(Job, "launch", lambda job, task: asked.append(task["options"]))
    shutil.copy(ROOT / "tests/games/joust.py", scratch)
    sheet = Path(shutil.copy(ROOT / "tests/games/joust.csv", scratch))
    studio.send("/deck?game=joust.py&kind=roles", {"cell.4.1": "12", "save": ""})
    sheet.write_text(sheet.read_text().replace("Ogre,18", "Ogre,1"))
    studio.send("/deck?game=joust.py&kind=roles&name=joust-v2.csv", {"then": "compare"})
    experiment = read_experiment("compare", *asked)
    assert differences_between(experiment, experiment.version(experiment.tweaks)) == [
        "Giant: health 12, in place of 18."
    ]


def test_a_cell_is_a_rule_and_advice_on_it_is_applied_and_played(studio, scratch, at_once):
    shutil.copy(ROOT / "tests/games/joust.py", scratch)
    shutil.copy(ROOT / "tests/games/joust.csv", scratch)
    page = studio.send(
        "/ask/compare?game=joust.py", {"cell-row": "Giant", "cell-column": "health", "add-cell": ""}
    )
    assert value_of(page, "set.Giant.health") == "18" and not earlier_runs()
    assert "rule.Giant.health" in mistakes_of(
        studio.send("/ask/compare?game=joust.py", {"rule.Giant.health": "x"})
    )
    asked = {"rule.Giant.health": "12", "set.line-up": "Giant,Ogre", "bots": "random"}
    studio.send("/ask/compare?game=joust.py", asked | QUICK)
    (run,) = earlier_runs()
    varied = studio.send(f"/runs/{run.name}/vary")
    assert {name: value_of(varied, name) for name in asked} == asked

    hint = (
        "To search for a cure, run simulate tune with --target even-roles --vary Giant.aim --vary Ogre.aim."
    )
    advice = {"cures": [{"rules": {"Giant.might": 3}}], "hints": [hint]}
    run.file("summary.json").write_text(json.dumps(run.summary | advice))
    tuning = words_of(studio.send(f"/runs/{run.name}/follow/0"))
    assert (
        "(random in every seat), with roles Giant,Ogre, target even-roles and vary Giant.aim and Ogre.aim"
        in tuning
    )
    assert "Giant.might 3 Apply it to the sheet Play it" in words_of(studio.get(f"/runs/{run.name}"))
    assert "Giant.might 3" in words_of(studio.send(f"/runs/{run.name}/adopt?cure=0&then=play"))
    applied = words_of(studio.send(f"/runs/{run.name}/adopt?cure=0&then=apply"))
    assert "Made from joust.csv Giant: might 3, in place of 4." in applied


def test_an_own_games_mistake_is_shown_and_the_other_games_stay_open(studio, scratch):
    (scratch / "pig.py").write_text(PIG.replace("self.pot + die\n", "self.pot + dye\n"))
    assert "dye" in words_of(studio.send("/check?game=pig.py"))
    (scratch / "pig.py").write_text(f"import no_such_module\n{PIG}")
    assert "no_such_module" in words_of(studio.get("/?game=pig.py"))
    assert studio.get("/").status_code == 200


def test_the_form_for_tuning_lists_the_names_that_can_be_typed(studio):
    assert "order-spread Turn-order gap" in words_of(studio.get("/ask/tune"))


@pytest.mark.parametrize(
    ("advice", "on_a_page"),
    [
        ("Do not decide yet. Raise --games.", "Do not decide yet. Extend the run."),
        ("Raise --trials, or allow more with --vary.", "Raise “Trials”, or allow more with “Vary”."),
        ("To see that, run simulate tournament.", "To see that, ask “Does skill beat luck in my game?”."),
        ("To replay it:\n  simulate replay --number 3", "To replay it:\n  simulate replay --number 3"),
        (
            "Not of Spelled Out. Add --game alphabeetles.",
            "Not of Spelled Out. Choose AlphaBeetles at the top of the page.",
        ),
        ("It cannot fire. Add --set picture-bonus.", "It cannot fire. Set “Picture bonus” to on."),
        ("Give one number, or add --players 3.", "Give one number, or set “Players” to 3."),
        ("It is full. Choose another --out.", "It is full. At a terminal: Choose another --out."),
        ("my--games.csv has --nothing.", "my--games.csv has --nothing."),
    ],
)
def test_advice_names_the_pages_labels(advice, on_a_page):
    assert reworded(advice) == on_a_page


def test_a_tuned_game_can_be_asked_about_and_played(studio, scratch, at_once):
    (scratch / "pig.py").write_text(PIG)
    asked = {"target": "turns<4", "vary": "goal=2,12", "bots": "random", "games": "60", "jobs": "1"}
    page = studio.send("/ask/tune?game=pig.py", asked | {"no-styles": "on"})
    assert "Ask questions of the changed game" in words_of(page)
    lobby = studio.send(re.search(r'action="([^"]+/adopt[^"]+)"', page.text)[1].replace("&amp;", "&"))
    assert lobby.request.path == "/play" and value_of(lobby, "set.goal") == "2"


def asked_by(study, typed, game="spelled-out"):
    form = QuestionForm(STUDIES[study], Shelf(game), MultiDict(typed))
    form.request()
    return form


def test_seats_that_are_left_alone_keep_their_players(scratch):
    form = asked_by("compare", {"seat.1": "parent", "seat.3": "six-year-old", "knows.4": "adult"})
    assert [seat.name for seat in form.experiment.seats] == [
        "parent",
        "casual",
        "six-year-old",
        "casual@adult",
    ]
    assert "only 4 seats" in asked_by("compare", {"seat.5": "parent"}).mistakes["seat.5"]
    assert [seat.name for seat in asked_by("tournament", {"bots": "careful"}).experiment.seats] == ["careful"]


def test_a_rule_is_never_compared_with_itself_and_a_sweep_plays_the_value_that_stands(scratch):
    same = {"set.picture-bonus": "on", "rule.picture-bonus": "on"}
    assert list(asked_by("compare", same).mistakes) == ["rule.picture-bonus"]
    swept = asked_by("sweep", {"set.deal-size": "9", "sweep.deal-size": "5..6"}).experiment
    assert (swept.grid, swept.settings) == ({"deal-size": (5, 6, 9)}, {})


@pytest.mark.parametrize("vary", ["long-word", "house-rules"])
def test_tuning_can_vary_the_house_rules_that_it_lists(studio, vary):
    studio.send("/house-rules", {**LONG_WORD, "name": "long-word", "save": ""})
    assert list(asked_by("tune", {"vary": vary}).experiment.house_sections) == ["long-word"]


def test_a_deck_is_checked_with_the_words_that_suit_it_or_that_are_picked(studio):
    studio.bring("words", "ru.txt", "кот\nток\nрот\n".encode())
    page = studio.bring("decks", "ru.csv", "letter,count\nк,9\nо,9\nт,9\nр,9\n".encode())
    assert "checked against ru.txt" in words_of(page) and "cannot spell" not in words_of(page)
    assert "cannot spell" in words_of(studio.get("/deck?name=ru.csv&vocabulary=age10"))
    assert "cannot spell" not in words_of(studio.get("/words?name=ru.txt&deck=ru.csv"))


@pytest.mark.parametrize("deal", ["all", "3"])
def test_six_cards_are_too_few_for_four_players_whatever_the_deal(studio, deal):
    studio.bring("decks", "six.csv", b"letter,count\na,2\nt,2\ne,2\n")
    typed = {"set.deck": "runs/studio/spelled-out/decks/six.csv", "set.deal-size": deal}
    said = words_of(studio.get("/play", query_string=typed))
    assert "too few cards" in said and "Raise deal-size" not in said and "Deal fewer" not in said


def test_a_renamed_folder_leaves_no_ghost_and_its_command_names_its_own_copies(studio, at_once, monkeypatch):
    studio.bring("decks", "mine.csv", DECK)
    monkeypatch.setattr(Job, "stopping", property(lambda job: bool(job.state)))
    studio.send("/ask/compare", {"set.deck": "runs/studio/spelled-out/decks/mine.csv", **QUICK})
    earlier_runs()[0].folder.rename("runs/kept")
    (run,) = earlier_runs()
    assert run.name == "kept" and "--deck runs/kept/inputs/mine.csv" in run.command


def test_a_starter_is_copied_by_a_button_and_never_over_a_file(studio, scratch):
    (scratch / "duel.csv").write_text("mine")
    assert "already has duel.csv" in words_of(studio.send("/start/duel"))
    assert [path.name for path in scratch.iterdir()] == ["duel.csv"] and (
        scratch / "duel.csv"
    ).read_text() == "mine"
    assert "Deck Builder is now yours" in words_of(studio.send("/start/deck-builder"))
    assert "Open your deck-builder.py" in words_of(studio.get("/"))
    sheet = words_of(studio.send("/deck?game=deck-builder.py", {"count.0": "1"}))
    assert "Everybody takes start copies" in sheet and "too few cards" in sheet


def test_only_the_advised_changes_of_a_word_games_cards_are_offered(studio):
    (folder := Path("runs/cards/changes")).mkdir(parents=True)
    (folder / "no-q.csv").write_bytes(DECK)
    changes = [
        {"advised": True, "rule": None, "deck": "changes/no-q.csv"},
        {"advised": False, "rule": {"blanks": 2}, "deck": None},
        {"advised": True, "rule": {"blanks": 0}, "deck": None},
    ]
    (folder.parent / "manifest.json").write_text(json.dumps({"format": 2, "copies": {}, "options": {}}))
    (folder.parent / "summary.json").write_text(json.dumps({"changes": changes}))
    assert earlier_runs()[0].cures == [{"deck": "changes/no-q.csv"}, {"blanks": 0}]
    assert "with the deck no-q.csv" in words_of(studio.send("/runs/cards/adopt?cure=0&then=play"))
