"""One walk through the real thing: `simulate studio` in a process of its own, and Chromium."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import fairdeal

PHONE = {"width": 340, "height": 700}
PATIENCE = 150_000  # milliseconds: with an empty cache, the rules are compiled first


@contextmanager
def serving():
    command = [sys.executable, "-m", "fairdeal", "studio", "--no-browser"]
    environment = {**os.environ, "PYTHONPATH": str(Path(fairdeal.__file__).parent.parent)}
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
