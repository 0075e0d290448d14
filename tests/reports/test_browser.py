import html
import re
import shlex

import pytest
from markdown_it import MarkdownIt

from reports.document import Answer, Document, Section
from reports.replays import Replay
from tests.command import save, simulate
from tests.reports.samples import AWKWARD, UNBROKEN, document_of, files_of, story

PHONE = {"width": 340, "height": 700}


@pytest.fixture(autouse=True)
def no_pngs(monkeypatch):
    """The page shows the SVG charts."""
    monkeypatch.setattr("reports.charts.rendering._png", lambda figure: b"")


def check_on_a_phone(browser, path):
    """Returns the page's text, and how many tables must be scrolled within their own box."""
    page = browser.new_page(viewport=PHONE)
    complaints, requests = [], []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", complaints.append)
    page.on("request", lambda request: requests.append(request.url))
    page.goto(path.as_uri())
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    assert complaints == []
    assert [url for url in requests if not url.startswith("data:")] == [path.as_uri()]
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert page.evaluate("document.images.length && [...document.images].every(image => image.naturalWidth)")
    assert page.pdf().startswith(b"%PDF")
    boxes = page.evaluate("[...document.querySelectorAll('.table')].map(box => box.scrollWidth)")
    text = page.text_content("body")
    page.close()
    return text, sum(width > PHONE["width"] for width in boxes)


@pytest.mark.parametrize("text", [AWKWARD, UNBROKEN], ids=["markup", "one long word"])
def test_any_text_fits_a_phone_without_errors_or_requests(browser, text, tmp_path):
    path = tmp_path / "report.html"
    path.write_bytes(files_of(document_of(text))["report.html"])
    check_on_a_phone(browser, path)


@pytest.mark.parametrize(
    "line",
    [
        "--rule picture-bonus --players 8",
        "--game alphabeetles --rule next-starter=rotate --players 2",
        "sweep deal-size=5..7 players=2,8",
        "audit --game alphabeetles",
        "cards",
        "tune --target turns=15..20 --vary deal-size=9..12 --trials 3",
        "tournament --bots casual,random",
    ],
)
def test_every_real_report_fits_a_phone_without_errors_or_requests(browser, line, scratch):
    outcome = simulate(f"{line} --games 40 --jobs 1 --out run")
    assert outcome.status == 0, outcome.err
    text, wide_tables = check_on_a_phone(browser, scratch / "run" / "report.html")
    assert outcome.out.splitlines()[0] in text
    assert wide_tables == 0
    assert not re.search(r"\b(nan|inf|None)\b(?! of)|[{}]", text)


def test_a_designers_own_text_stays_text_in_every_form(browser, scratch):
    title, author, deck = "$5 <b>deal</b> | [bold]x$", "=SUM(A1) & *Co*", "=[bold]$a$ & b.csv"
    save(deck, "letter,picture,count\n" + "".join(f"{letter},<i>{letter}</i>,6\n" for letter in "aeiostrnlp"))
    quoted = shlex.join(["--title", title, "--author", author, "--rule", f"deck={deck}"])
    outcome = simulate(f"{quoted} --games 40 --jobs 1 --out run")
    assert deck in outcome.out, outcome.err
    text, _ = check_on_a_phone(browser, scratch / "run" / "report.html")
    assert all(own in text for own in (title, author, deck))
    markdown = (
        MarkdownIt().enable("table").render((scratch / "run" / "report.md").read_text(encoding="utf-8"))
    )
    assert all(html.escape(own, quote=False) in markdown for own in (title, author, deck))
    assert html.escape(deck) in (scratch / "run" / "charts" / "length.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(("turns", "printed"), [(40, True), (300, False)])
def test_a_game_is_folded_on_screen_but_printed_whole_unless_it_is_very_long(
    browser, turns, printed, tmp_path
):
    replay = Replay("", "", [story([f"Move {turn}." for turn in range(turns)])])
    path = tmp_path / "report.html"
    path.write_bytes(files_of(Document("", Answer([""]), [Section("A game", [replay])]))["report.html"])
    page = browser.new_page()
    page.goto(path.as_uri())
    page.click("text=A game")
    assert "Move 20." not in page.inner_text("body")
    page.emulate_media(media="print")
    assert ("Move 20." in page.inner_text("body")) == printed
    page.close()
