"""The web application, over the working folder."""

from datetime import datetime

from flask import Flask, render_template
from flask.logging import default_handler
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, NotFound, RequestEntityTooLarge

from fairdeal.studio import workspace
from fairdeal.studio.guards import Guard
from fairdeal.studio.labels import rules_label
from fairdeal.studio.pages import ask, common, materials, play, runs, sheets
from fairdeal.studio.read_back import doubts_about, read_back
from fairdeal.studio.rewording import question_in, reworded
from fairdeal.studio.setup_form import HEADINGS
from reports.forms.pages import answer_css, to_fragment
from simulator.errors import BadInput, FairdealError
from simulator.limits import MAX_FILE_BYTES
from simulator.sheets.text import counted

MAX_REQUEST_BYTES = MAX_FILE_BYTES + 2**20  # a file, and the form around it

_TROUBLES = {
    RequestEntityTooLarge.code: f"That is too large. A file may have up to {MAX_FILE_BYTES // 2**20} MB.",
    500: "The studio has met a fault of its own. Its terminal has the details. Your runs and games are safe.",
}


def create_app(guard: Guard) -> Flask:
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = app.config["MAX_FORM_MEMORY_SIZE"] = MAX_REQUEST_BYTES
    app.logger.propagate = False  # the terminal's own handler would drop a fault's traceback
    app.logger.addHandler(default_handler)
    app.before_request(guard.check)
    app.before_request(common.note_game)
    app.after_request(guard.finish)
    app.url_defaults(common.keep_game)
    for part in (ask, play, materials, sheets, runs):
        app.register_blueprint(part.pages)
    for kind in (HTTPException, FairdealError):
        app.register_error_handler(kind, _trouble)
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(games=workspace.games, headings=HEADINGS, counted=counted)
    app.jinja_env.globals.update(read_back=read_back, doubts_about=doubts_about)
    app.jinja_env.globals.update(to_fragment=to_fragment, answer_css=answer_css)
    app.jinja_env.globals.update(question_in=question_in)
    app.jinja_env.filters.update(when=_when, colour=_colour, reworded=reworded, rules_label=rules_label)
    app.jinja_env.tests["of_cells"] = lambda rules: all("." in name for name in rules)
    return app


def _trouble(error: Exception) -> ResponseReturnValue:
    if isinstance(error, HTTPException):
        status = error.code or 500
        plain = "There is nothing at this address." if error.description == NotFound.description else ""
        message = _TROUBLES.get(status) or plain or error.description
    else:
        status, message = 400 if isinstance(error, BadInput) else 500, str(error)
    whole_page = {"HX-Retarget": "main", "HX-Reselect": "main", "HX-Reswap": "outerHTML"}
    return render_template("trouble.html", message=message), status, whole_page


def _when(time: datetime | float) -> str:
    time = time if isinstance(time, datetime) else datetime.fromtimestamp(time)
    return f"{time.day} {time:%b %Y, %H:%M}"


def _colour(name: str) -> str:
    """A card's colour for a style sheet, or nothing if the deck's word for it is not one that is known."""
    from PIL import ImageColor

    try:
        return "#{:02x}{:02x}{:02x}".format(*ImageColor.getrgb(name.replace(" ", "")))
    except ValueError:
        return ""
