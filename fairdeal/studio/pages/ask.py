"""The designer's questions."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from analyses.config.reading import read_experiment
from analyses.config.writing import command_line
from analyses.registry import STUDIES
from fairdeal.checking import check_fully
from fairdeal.folders import fresh_path
from fairdeal.studio.jobs import Job
from fairdeal.studio.pages.common import current_shelf, go_to
from fairdeal.studio.question_form import QuestionForm
from fairdeal.studio.run_index import earlier_runs
from fairdeal.studio.workspace import RUNS
from simulator.errors import BadInput

pages = Blueprint("ask", __name__)

_LATEST = 3


@pages.get("/")
def home() -> ResponseReturnValue:
    """Fields in its address, such as a fitted bot, are handed on to whichever question is chosen."""
    given = {
        name: request.args.getlist(name)
        for name in request.args
        if name.startswith(("bots", "set.", "vocab"))
    }
    game = current_shelf().game
    return render_template(
        "home.html", studies=STUDIES.values(), game=game, given=given, runs=earlier_runs()[:_LATEST]
    )


@pages.route("/ask/<name>", methods=["GET", "POST"])
def question(name: str) -> ResponseReturnValue:
    if name not in STUDIES:
        raise NotFound
    form = QuestionForm(STUDIES[name], current_shelf(), request.form or request.args)
    if request.method == "GET":
        if not any(field.startswith(("rule.", "sweep.", "seed")) for field in form.typed):
            form.suggest()
    else:
        form.take_uploads(request.files)
        if options := form.request():
            return begin(name, options)
    return render_template("question.html", form=form), 422 if form.mistakes else 200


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
    experiment = read_experiment(study, options)
    job = Job(fresh_path(RUNS, experiment).name)
    job.launch({"study": study, "options": options, "command": command_line(experiment)})
    return go_to("runs.one", name=job.name)
