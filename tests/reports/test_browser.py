import shutil

import pytest

from tests.reports.samples import AWKWARD, UNBROKEN, document_of, files_of

PHONE = {"width": 340, "height": 700}

_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium")
    if not path:
        pytest.skip("there is no chromium on the PATH")
    api = pytest.importorskip("playwright.sync_api")
    with api.sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=_QUIET)
        yield chromium
        chromium.close()


def check_on_a_phone(browser, document, folder):
    """Returns how many tables must be scrolled within their own box."""
    path = folder / "report.html"
    path.write_bytes(files_of(document)["report.html"])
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
    page.close()
    return sum(width > PHONE["width"] for width in boxes)


@pytest.mark.parametrize("text", [AWKWARD, UNBROKEN], ids=["markup", "one long word"])
def test_any_text_fits_a_phone_without_errors_or_requests(browser, text, tmp_path):
    check_on_a_phone(browser, document_of(text), tmp_path)
