"""A Document through the templates of its two pages."""

import re
from base64 import b64encode
from collections.abc import Callable
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup, escape

from reports.charts import Chart
from reports.document import Answer, Document
from reports.text import MARKS, plain, unique_slugs

_MARKS = re.compile(r"[\\`*_\[\]<>|#&~$]|(?<=:)/(?=/)|(?<=www)\.|@")
_BLOCK_START = re.compile(r"^(\d+(?=[.)](?:\s|$))|(?=[-+=](?:[-=\s]|$)))")


def _markdown_text(text: str) -> str:
    escaped = _MARKS.sub(r"\\\g<0>", plain(text).strip())
    return _BLOCK_START.sub(r"\1\\", escaped)


def _fenced(text: str) -> Markup:
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    return Markup(f"{fence}text\n{plain(text)}\n{fence}")


@cache
def _template(name: str, text: Callable[[str], str]) -> Template:
    """`text` sees every value that a template prints, so that none can be forgotten."""
    environment = Environment(
        loader=PackageLoader("reports.forms"),
        autoescape=name.endswith(".html"),
        finalize=lambda value: value if isinstance(value, Markup) else text(str(value)),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["marks"] = MARKS
    environment.filters["fenced"] = _fenced
    environment.filters["in_html"] = lambda value: escape(plain(value))
    environment.filters["verbatim"] = Markup
    environment.filters["kind"] = lambda block: "Chart" if isinstance(block, Chart) else type(block).__name__
    return environment.get_template(name)


def load_templates() -> None:
    """Compiling them takes longer than filling them."""
    _template("report.md", _markdown_text)
    for part in ("answer.html", "replay.html", "answer.css", "report.css"):
        _template("report.html", plain).environment.get_template(part)


def _page(template: str, document: Document, text: Callable[[str], str], **more: Any) -> str:
    sections = [section for section in document.sections if section.blocks]
    anchors = unique_slugs([section.title for section in sections])
    return _template(template, text).render(
        document=document, sections=dict(zip(anchors, sections, strict=True)), **more
    )


def to_html(document: Document, svg_of: Callable[[Chart], bytes]) -> str:
    return _page("report.html", document, plain, address=lambda chart: _address(svg_of(chart))) + "\n"


def to_notebook(document: Document, chart: Chart | None, svg: bytes) -> str:
    """The answer and one chart, as a piece of HTML that leaves the page's own styles alone."""
    return _page("notebook.html", document, plain, chart=chart, address=_address(svg))


def to_fragment(answer: Answer) -> Markup:
    """For an element of the class `fairdeal`, in a page that has `answer_css`."""
    return Markup(_template("fragment.html", plain).render(found=answer))


def answer_css() -> str:
    return _template("answer.css", plain).render()


def _address(svg: bytes) -> str:
    return f"data:image/svg+xml;base64,{b64encode(svg).decode()}"


def to_markdown(document: Document, path_of: Callable[[Chart], str]) -> str:
    page = _page("report.md", document, _markdown_text, address=path_of)
    return re.sub(r"\n{3,}", "\n\n", re.sub(r" +\n", "\n", page)).strip() + "\n"
