"""The designer's questions."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from analyses.config.reading import read_experiment
from analyses.registry import STUDIES
from fairdeal.checking import check_fully
from fairdeal.folders import fresh_path
from fairdeal.starting import new, starters
from fairdeal.studio.jobs import Job
from fairdeal.studio.pages.common import current_shelf, form_page, go_to, is_sent
from fairdeal.studio.question_form import QuestionForm
from fairdeal.studio.run_index import earlier_runs, with_versions
from fairdeal.studio.workspace import RUNS
from simulator.errors import BadInput

pages = Blueprint("ask", __name__)

_LATEST = 3


@pages.get("/")
def home() -> ResponseReturnValue:
    """Fields in its address, such as a fitted bot, are handed on to whichever question is chosen."""
    given = {name: values for name, values in request.args.lists() if name not in ("game", "token")}
    game = current_shelf().game
    return render_template(
        "home.html",
        studies=STUDIES.values(),
        game=game,
        given=given,
        starters=starters(),
        runs=with_versions(earlier_runs()[:_LATEST]),
    )


@pages.post("/start/<name>")
def start(name: str) -> ResponseReturnValue:
    game_file, *_ = new(name)
    return go_to("materials.index", game=game_file.name, copied=1)


@pages.route("/ask/<name>", methods=["GET", "POST"])
def question(name: str) -> ResponseReturnValue:
    if name not in STUDIES:
        raise NotFound
    form = QuestionForm(STUDIES[name], current_shelf(), request.form or request.args, is_sent())
    if is_sent():
        form.take_uploads(request.files)
    if not form.study.lacking(form.game) and (options := form.request()) and is_sent():
        return begin(name, options)
    return form_page("question.html", form)


@pages.route("/check", methods=["GET", "POST"])
def check() -> ResponseReturnValue:
    shelf, found = current_shelf(), dict[str, object]()
    if request.method == "POST":
        try:
            found["passed"] = check_fully(read_experiment(None, {"game": shelf.game_id}))
        except BadInput as mistake:
            found["mistake"] = "\n".join([str(mistake), *getattr(mistake, "__notes__", ())])
    return render_template("check.html", game=shelf.game, **found)


def begin(study: str, options: dict[str, object]) -> ResponseReturnValue:
    job = Job(fresh_path(RUNS, read_experiment(study, options)).name)
    job.launch({"study": study, "options": options})
    return go_to("runs.one", name=job.name)
