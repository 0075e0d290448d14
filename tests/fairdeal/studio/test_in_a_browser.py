"""The studio in Chromium: a test for each kind of fault, and one walk through it all.

The kinds share a page, and a server in this process. The walk starts `simulate studio` itself.
"""

import json
import os
import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from threading import Thread

import pytest
import waitress

import fairdeal
from fairdeal.studio import saved_games
from fairdeal.studio.app import create_app
from fairdeal.studio.guards import LOOPBACK, Guard
from fairdeal.studio.jobs import Job
from fairdeal.studio.run_index import earlier_runs
from fairdeal.studio.uploads import Shelf
from simulator.sources import Source
from tests.fairdeal.studio.visiting import PIG

LAPTOP, PHONE = {"width": 1536, "height": 730}, {"width": 340, "height": 700}
PATIENCE = 150_000  # milliseconds: with an empty cache, the rules are compiled first
QUICK = "games=20&jobs=1&no-styles=on"


@pytest.fixture(scope="module")
def shared_page(browser):
    listener = socket.create_server((LOOPBACK, 0))
    guard = Guard(listener.getsockname()[1], "open-sesame")
    server = waitress.create_server(create_app(guard), sockets=[listener])
    Thread(target=server.run, daemon=True).start()
    page = browser.new_page(base_url=guard.address)
    page.set_default_timeout(PATIENCE / 5)
    page.goto(f"/static/icon.svg?token={guard.token}")
    yield page
    page.close()
    server.task_dispatcher.shutdown()
    server.trigger.pull_trigger(server.close)


@pytest.fixture
def page(shared_page, scratch, monkeypatch):
    numbers, errors = iter(range(100)), []
    monkeypatch.setattr(saved_games.secrets, "randbelow", lambda _: next(numbers))
    shared_page.set_viewport_size(LAPTOP)
    shared_page.once("pageerror", lambda error: errors.append(error))
    yield shared_page
    shared_page.goto("about:blank")
    assert errors == []


def reads(page, words):
    """Waits until the bar beside the button says so."""
    page.wait_for_selector(f"#reading:not(.htmx-added):has-text({json.dumps(words, ensure_ascii=False)})")


def red(page):
    return page.eval_on_selector_all("[aria-invalid=true]", "boxes => boxes.map(box => box.id)")


def in_sight(page, selector):
    """Whether its middle is in the window, with nothing over it."""
    return page.eval_on_selector(
        selector,
        """part => {
            const box = part.getBoundingClientRect();
            return part.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
        }""",
    )


def press(page, selector, how="click"):
    """At a table, which is redrawn in place."""
    table = page.query_selector("#game")
    getattr(page, how)(selector)
    table.wait_for_element_state("hidden")
    page.wait_for_selector("#game:not(.htmx-added)")


def test_what_is_asked_is_what_is_shown(page, monkeypatch):
    asked = []
    monkeypatch.setattr(Job, "launch", lambda job, task: asked.append(task["options"]))
    page.goto("/ask/compare?set.picture-bonus=on")
    reads(
        page,
        "Ask this of Spelled Out as it stands for 4 players (casual in every seat), with picture-bonus on.",
    )
    page.click("text=Show me an example")
    reads(page, "Try matching-bonus on in place of off")

    page.goto("/ask/compare?game=alphabeetles")
    page.click("text=Readings of the rulebook")
    page.select_option('[name="rule.next-starter"]', "rotate")
    page.select_option("[name=bots]", "children")
    page.click("text=Choose each seat's player")
    page.select_option('[name="seat.3"]', "parent")
    seats = ["six-year-old", "eight-year-old", "parent", "eight-year-old"]
    reads(page, f"in AlphaBeetles for 4 players ({', '.join(seats)}).")
    assert "example" not in page.inner_text("#reading")
    page.fill('[name="set.deal-size"]', "6")
    page.click("text=Find out")
    page.wait_for_url("**/runs/*")
    (options,) = asked
    assert (options["rule"], options["set"], options["bots"]) == (
        {"next-starter": "rotate"},
        {"deal-size": "6"},
        seats,
    )

    page.go_back()
    reads(page, "with deal-size 6")
    assert [page.input_value(f'[name="{name}"]') for name in ("set.deal-size", "seat.3")] == ["6", "parent"]


def test_every_button_of_a_sheet_acts_on_the_cells_that_are_shown(page, monkeypatch):
    asked, shelf = [], Shelf("spelled-out")
    monkeypatch.setattr(Job, "launch", lambda job, task: asked.append(task["options"]))
    page.goto("/deck")
    page.fill('[name="count.0"]', "5")
    page.fill('[name="cell.1.1"]', "axe")
    page.fill("tr:last-child input >> nth=0", "z")
    reads(page, "ant: count 5, in place of 1.")
    with page.expect_download() as download:
        page.click("text=Download as a spreadsheet")
    downloaded = shelf.game.read_deck(Source("deck.xlsx", download.value.path().read_bytes()))
    assert [card.picture for card in downloaded.cards[4:6]] == ["ant", "axe"] and not shelf.files("decks")

    page.click("text=Ask about this deck")
    page.wait_for_selector(".tip:has-text('stand-in-v2.csv')")
    saved = shelf.game.read_deck(Source.read(*shelf.files("decks")))
    assert saved.cards == downloaded.cards and saved.cards[-1].letter == "z" and saved.stand_in

    page.goto("/deck?name=stand-in-v2.csv")
    assert re.search("(?s)Made from the stand-in deck.*axe is new", page.inner_text(".answer"))
    page.click("text=Compare the two")
    page.wait_for_url("**/runs/*")
    assert asked == [
        {"game": "spelled-out", "set": None, "rule": {"deck": shelf.files("decks")[0].as_posix()}}
    ]


def test_an_answer_outlasts_a_stopped_extension_and_its_author_can_be_taken_off(page, at_once, monkeypatch):
    page.goto(f"/ask/compare?{QUICK}&author=A.+Designer&title=Bonus+trial")
    page.click("text=Find out")
    headline, (run,) = page.inner_text(".headline"), earlier_runs()
    with monkeypatch.context() as patch:
        patch.setattr(Job, "stopping", property(lambda job: "stage" in job.state))
        page.click("button:text-is('Extend the run')")
        page.wait_for_selector("text=The extension to")
    assert page.inner_text(".headline") == headline and run.job.state["games"] >= 20
    with page.expect_download() as download:
        page.click("text=Download the report")
    assert download.value.suggested_filename == f"Bonus-trial-{run.name}-report.html"
    assert "A. Designer" in download.value.path().read_text()

    page.click("text=Keep the answer that it had")
    page.fill("[name=author]", "")
    with page.expect_navigation():
        page.click("text=Remake the report")
    assert "A. Designer" not in run.file("report.html").read_text() and earlier_runs()[0].games == 20


def test_a_shared_screen_shows_no_hand_by_a_slip_and_a_move_can_be_taken_back(page):
    page.set_viewport_size(PHONE)
    page.goto("/play?seat.2=person&seat.3=&seat.4=&set.starter=1&set.deal-size=19")
    page.click("button:text-is('Deal')")
    press(page, "text=show my cards")
    assert in_sight(page, ".place >> nth=0") and in_sight(page, "[name=typed]")
    press(page, "text=Give me a hint")
    word = re.search(r"you can make (\w+)", page.inner_text(".tip"))[1]
    page.fill("[name=typed]", word)
    page.keyboard.press("Enter")
    page.wait_for_selector("text=Pass the screen to seat 2")
    sent = []
    page.once("request", lambda request: sent.append(request))
    page.keyboard.press("Enter")
    page.dispatch_event("text=show my cards", "click", {"detail": 2})  # the second half of a double click
    page.evaluate("new Promise(requestAnimationFrame)")
    assert not sent and not page.query_selector(".turn .card")

    press(page, "text=Undo")
    assert "Pass the screen to seat 1" in page.inner_text("#whose") and word not in page.inner_text("#game")


def test_a_double_click_makes_one_move(page, scratch):
    (scratch / "pig.py").write_text(PIG)
    page.goto("/play?game=pig.py&seat.2=random&set.goal=99")
    page.click("button:text-is('Deal')")
    press(page, "button:text-is('roll')")
    page.dispatch_event("button:text-is('roll')", "click", {"detail": 2})
    press(page, "text=Undo")
    assert "Nothing yet" in page.inner_text(".story")


def test_a_message_is_in_sight_beside_its_own_box_and_goes_when_that_is_mended(page):
    page.goto("/ask/compare?rule.deal-size=5")
    page.fill('[name="set.deal-size"]', "40")
    page.click("text=Find out")
    reads(page, "needs 160 cards")
    page.wait_for_load_state()
    assert red(page) == ["set.deal-size"] and in_sight(page, ".mistake:not([hidden])")
    page.fill('[name="set.deal-size"]', "7")
    reads(page, "Try deal-size 5 in place of 7")
    assert red(page) == [] and not page.query_selector(".mistake:not([hidden])")

    page.goto("/house-rules?then.discard=1&compare.word-length=!%3D&when.bonus=picture&name=Snap")
    page.fill('[name="when.word-length"]', "4..6")
    reads(page, "Type one number")
    assert red(page) == ["when.word-length"]
    page.fill('[name="when.word-length"]', "4")
    page.fill('[name="when.lays-letter"]', "vowel")
    reads(page, "A, E, I, O or U")
    assert red(page) == [] and "other than 4" in page.inner_text("#reading")
    page.click("text=Save the rule")
    page.click("text=Test it")
    reads(
        page,
        "of off, in Spelled Out for 4 players (casual in every seat), with picture-bonus on.",
    )
    Shelf("spelled-out").save_sections({})
    page.click("text=Find out")
    reads(page, "the rule snap, which Spelled Out no longer has")
    assert not earlier_runs()


def test_the_table_tells_the_game(page):
    page.goto(
        "/play?game=alphabeetles&set.deal-size=2&set.forget-chance=1&set.rounds=1&seat.2=person&seat.3=&seat.4="
    )
    page.click("button:text-is('Deal')")
    page.click("text=How to play")
    assert re.search("In this game. .*2 cards", page.inner_text("details.panel"))
    for shouts, told in ((True, "They shout: one card left!"), (False, "They forget to shout, and draw.")):
        if page.query_selector("text=show my cards"):
            press(page, "text=show my cards")
        page.set_checked("input[type=checkbox][name=call]", shouts)
        press(page, "button.card[value=u]")
        assert told in page.inner_text(".story li")
        press(page, "text=Undo")


def test_lists_tell_things_apart_and_keep_up(page):
    for name, options in {
        "one": {"title": "Spring"},
        "two": {"words": "inputs/pets.txt"},
        "three": {},
    }.items():
        Path("runs", name).mkdir(parents=True)
        manifest = {"format": 2, "copies": {"inputs/cards.csv": name}, "options": options, "verdict": ["So."]}
        Path("runs", name, "manifest.json").write_text(json.dumps(manifest))
    with Job("three").lock:
        page.goto("/runs")
        listed = page.inner_text(".list")
    assert all(words in listed for words in ("Spring", "words pets.txt", "version 3 of cards.csv", "Playing"))
    page.wait_for_selector(".badge", state="detached")
    assert page.locator(".list > li").count() == 3


@contextmanager
def serving():
    command = [sys.executable, "-m", "fairdeal", "studio", "--no-browser"]
    paths = [str(Path(fairdeal.__file__).parent.parent), os.environ.get("PYTHONPATH", "")]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, paths))}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as studio:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/\S+", studio.stdout.readline())[0]
        finally:
            studio.terminate()


def fits_a_phone(page):
    page.wait_for_load_state()
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    return page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_from_a_spreadsheet_to_a_game_and_a_report(browser, scratch):
    page, complaints, requests = browser.new_page(viewport=PHONE), [], []
    page.set_default_timeout(PATIENCE / 5)
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", complaints.append)
    page.on("request", lambda request: requests.append(request.url))
    (scratch / "mine.csv").write_text("letter,count\n" + "".join(f"{letter},6\n" for letter in "aeiostrnlp"))

    with serving() as address:
        page.goto(address)
        assert "token" not in page.url and fits_a_phone(page)

        page.click("text=Cards and words")
        page.set_input_files("#decks", "mine.csv")
        page.click("text=Read it")
        page.fill('[name="count.0"]', "8")
        page.wait_for_selector("text=62 cards")
        assert fits_a_phone(page)

        page.click("text=Play with it")
        page.select_option('[name="seat.2"]', "person")
        page.select_option('[name="seat.3"]', "")
        page.select_option('[name="seat.4"]', "")
        assert fits_a_phone(page)
        page.click("button:text-is('Deal')", timeout=PATIENCE)
        page.click("text=show my cards", timeout=PATIENCE)
        page.click("text=Give me a hint")
        word = re.search(r"you can make (\w+)", page.inner_text(".tip"))[1]
        for letter in word.lower():
            page.press(f'.turn [data-types="{letter}"][aria-pressed=false] >> nth=0', "Space")
        assert page.input_value("[name=typed]") == word.lower() and fits_a_phone(page)
        page.press("[name=typed]", "Enter")
        page.wait_for_selector(f".story >> text=lays {word}")

        page.click("nav >> text=Ask")
        page.click("text=What does this rule do")
        page.wait_for_selector("text=Find out")
        assert fits_a_phone(page)
        page.select_option('[name="rule.picture-bonus"]', "on")
        page.fill("[name=games]", "40")
        page.fill("[name=jobs]", "1")
        page.check("#no-styles")
        page.click("text=Find out")
        page.wait_for_selector("progress")
        assert complaints == []
        page.goto("about:blank")

    with serving() as second:  # the run has outlived the studio that began it
        page.goto(second)
        page.click(".list a")
        page.wait_for_selector(".answer", timeout=PATIENCE)
        assert fits_a_phone(page)
        page.click("text=Open the report")
        page.wait_for_selector("figure img")
    assert complaints == []
    own = tuple(each.partition("?")[0] for each in (address, second))
    assert [url for url in requests if not url.startswith((*own, "data:"))] == []
    page.close()
