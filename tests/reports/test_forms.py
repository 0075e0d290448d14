import csv
import io
import re
import warnings
from html.parser import HTMLParser
from xml.etree import ElementTree

import matplotlib
import pandas as pd
import pytest
from markdown_it import MarkdownIt

from reports.document import Answer, Bullets, Command, Document, Paragraph, Section
from reports.forms.spreadsheet import to_csv
from tests.command import simulate
from tests.reports.samples import AWKWARD, document_of, every_chart, files_of

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


@pytest.fixture(scope="module")
def awkward():
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        return files_of(document_of(AWKWARD))


@pytest.fixture(scope="module")
def ordinary():
    return files_of(document_of("ordinary"))


@pytest.mark.parametrize(("name", "to_html"), [("report.html", str), ("report.md", MARKDOWN.render)])
def test_users_text_stays_text_and_adds_no_markup(awkward, ordinary, name, to_html):
    page, expected = (Page(to_html(files[name].decode())) for files in (awkward, ordinary))
    assert page.tags == expected.tags
    text = re.sub(r"No font on this computer .*? reads them\. ", "", page.text)
    assert text == expected.text.replace("ordinary", AWKWARD)


@pytest.mark.parametrize(
    "text", ["- a", "+ a", "1. a", "2) a", "---", "# a", "> a", "    a", "```", "a\n\n# b"]
)
def test_text_cannot_start_a_markdown_block(text):
    def tags(text):
        document = Document(
            "t", Answer([]), [Section("s", [Paragraph(text), Bullets([text]), Command(text)])]
        )
        return Page(MARKDOWN.render(files_of(document)["report.md"].decode())).tags

    assert tags(text) == tags("ordinary")


def test_dollars_in_a_chart_stay_dollars():
    text = r"$\bad{$ <a>"
    files = files_of(Document("t", Answer([]), [Section("s", every_chart(text))]))
    drawings = [ElementTree.fromstring(data) for name, data in files.items() if name.endswith(".svg")]
    assert len(drawings) == 4
    assert all(text in list(drawing.itertext()) for drawing in drawings)


def test_every_form_is_written_under_a_safe_name(awkward):
    assert all(re.fullmatch(r"((charts|tables)/)?[a-z0-9-]+\.[a-z]+", name) for name in awkward)
    kinds = sorted(name.rsplit(".")[1] for name in awkward)
    assert kinds == ["csv", "html", "md", *["png"] * 4, *["svg"] * 4]


def test_the_page_has_no_scripts_and_describes_each_chart(ordinary):
    html = ordinary["report.html"].decode()
    assert "script" not in Page(html).tags
    assert len(re.findall(r'<img src="data:[^"]+" alt="ordinary\. [^"]*\d%', html)) == 4


def test_markdown_links_to_small_pictures_with_names_of_their_own():
    files = files_of(document_of("length"))
    pictures = ["charts/length.png", *(f"charts/length-{k}.png" for k in (2, 3, 4))]
    assert re.findall(r'src="([^"]+)"', MARKDOWN.render(files["report.md"].decode())) == pictures
    assert max(len(files[name]) for name in pictures) < 30_000


def test_bytes_are_stable_whatever_the_users_matplotlib_settings_which_are_left_alone(ordinary):
    with matplotlib.rc_context({"font.size": 30, "axes.facecolor": "red", "text.usetex": True}):
        assert files_of(document_of("ordinary")) == ordinary
        assert (matplotlib.rcParams["font.size"], matplotlib.rcParams["svg.hashsalt"]) == (30, None)


def test_a_spreadsheet_gets_formulas_as_text_and_numbers_as_they_are():
    texts = ["=1+1", "+a", "-a", "@a", " =a", "-3", 'ñ,"b"']
    table = pd.DataFrame({"=name": texts, "value": -0.123456789012, "mixed": [-1, *texts[1:]]})
    data = to_csv(table)
    assert data.startswith(b"\xef\xbb\xbf")
    header, *rows = csv.reader(io.StringIO(data.decode("utf-8-sig")))
    assert header == ["'=name", "value", "mixed"]
    assert [row[0] for row in rows] == ["'=1+1", "'+a", "'-a", "'@a", "' =a", "-3", 'ñ,"b"']
    assert rows[0][1:] == ["-0.123456789012", "-1"]
    assert table["=name"].tolist() == texts


def test_a_named_index_is_saved_as_a_column():
    table = pd.DataFrame({"arm": ["=a"], "value": [1]}).set_index("arm")
    assert to_csv(table).decode("utf-8-sig").split() == ["arm,value", "'=a,1"]


def test_a_tournament_claims_no_fixed_seating(scratch):
    assert simulate("tournament --bots casual,random --games 8 --jobs 1 --out run").status == 0
    text = (scratch / "run" / "report.md").read_text(encoding="utf-8")
    assert "Every bot sat in every seat." in text and "the seats, in order" not in text
