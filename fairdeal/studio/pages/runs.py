"""Runs, while they go on and afterwards."""

import shutil
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from flask import Blueprint, g, render_template, request, send_file
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from analyses.config import values
from analyses.keys import MOST_GAMES
from analyses.studies.fit.playtests import follow_all, read_playtests
from fairdeal import folders, lifecycle
from fairdeal.replaying import saved_arm
from fairdeal.session import Recording, Sitting
from fairdeal.studio.fields import Form
from fairdeal.studio.guards import INERT
from fairdeal.studio.pages.common import go_to
from fairdeal.studio.pages.play import steps_page
from fairdeal.studio.run_index import TUNED, EarlierRun, earlier_runs, find_run
from fairdeal.studio.saved_games import playing
from fairdeal.studio.uploads import Shelf
from fairdeal.studio.varying import typed_for
from simulator.errors import BadInput
from simulator.options import show
from simulator.runs.folder import RunFolder
from simulator.runs.job import MAIN_STAGE
from simulator.sources import Source

pages = Blueprint("runs", __name__, url_prefix="/runs")


@pages.get("")
def index() -> ResponseReturnValue:
    return render_template("runs.html", runs=earlier_runs())


@pages.get("/<name>")
def one(name: str) -> ResponseReturnValue:
    return _page(find_run(name), Form())


@pages.get("/<name>/progress")
def progress(name: str) -> ResponseReturnValue:
    run = find_run(name)
    return render_template("progress.html", run=run) if run.running else ("", {"HX-Refresh": "true"})


@pages.get("/<name>/answer")
def answer(name: str) -> ResponseReturnValue:
    """For a run from before manifests held their answer. It is worked out from the saved games."""
    run = find_run(name)
    return render_template("old_answer.html", sentence=_headline(run.folder.absolute(), run.time.timestamp()))


@pages.post("/<name>/stop")
def stop(name: str) -> ResponseReturnValue:
    if (run := find_run(name)).job.running:
        run.job.stop()
    return go_to(".one", name=name)


@pages.post("/<name>/resume")
def resume(name: str) -> ResponseReturnValue:
    """Goes on with a run, extends it to more games, or signs its report."""
    run, form = find_run(name), Form(request.form)
    options: dict[str, Any] = {key: request.form[key] for key in ("title", "author") if request.form.get(key)}
    if "games" in request.form:
        with form.blaming("games"):
            options["games"] = values.whole("games", request.form["games"], 1, MOST_GAMES)
            if options["games"] <= run.games:
                raise BadInput(f"Give the new total, which must be above {run.games:,}.")
    if run.strange_code and "trust" not in request.form:
        form.mistakes["trust"] = "Tick this first, if it is so."
    if form.mistakes:
        return _page(run, form), 422
    if not run.running:
        run.job.launch({"options": options} if run.manifest else run.job.task)
    return go_to(".one", name=name)


@pages.post("/<name>/vary")
def vary(name: str) -> ResponseReturnValue:
    run = find_run(name)
    typed = typed_for(run, _shelf_of(run))
    return go_to("ask.question", name=run.study, game=run.game_id, **typed.to_dict(flat=False))


@pages.post("/<name>/adopt")
def adopt(name: str) -> ResponseReturnValue:
    """Opens the questions with something that the run made: its bot in every seat, its deck or its rules."""
    run = find_run(name)
    if (file := request.args.get("made", next(iter(run.made), ""))) not in run.made:
        raise NotFound
    shelf = _shelf_of(run)
    typed = {
        name: value for name, value in typed_for(run, shelf).items() if name.startswith(("set.", "vocab"))
    }
    if file == TUNED:
        typed |= {f"set.{rule}": show(value) for rule, value in run.tuned_rules.items()}
        file = run.tuned_deck
    if file:
        deck = file.endswith(".csv")
        kept = shelf.keep("decks" if deck else "bots", Source.read(run.file(file)))
        typed["set.deck" if deck else "bots"] = kept.as_posix()
    return go_to("ask.home", game=run.game_id, **typed)


@pages.post("/<name>/delete")
def delete(name: str) -> ResponseReturnValue:
    run = find_run(name)
    if run.running:
        raise BadInput("This run is still going. Stop it first.")
    if run.manifest:
        shutil.rmtree(run.folder)
    run.job.forget()
    return go_to(".index")


@pages.get("/<name>/download")
def download(name: str) -> ResponseReturnValue:
    run, archive = find_run(name), TemporaryFile()  # noqa: SIM115 (the response closes it)
    with ZipFile(archive, "w", ZIP_DEFLATED, strict_timestamps=False) as zipped:
        for path in sorted(run.folder.rglob("[!.]*")):
            if run.has(inner := path.relative_to(run.folder).as_posix()):
                zipped.write(path, f"{name}/{inner}")
    archive.seek(0)
    return send_file(archive, as_attachment=True, download_name=f"{name}.zip")


@pages.get("/<name>/files/<path:file>")
def file(name: str, file: str) -> ResponseReturnValue:
    if not (run := find_run(name)).has(file):
        raise NotFound
    response = send_file(run.file(file).absolute(), as_attachment="save" in request.args)
    response.headers["Content-Security-Policy"] = INERT
    return response


@pages.get("/<name>/recorded")
def recorded(name: str) -> ResponseReturnValue:
    line = values.whole("The line", request.args.get("line", "1"), 1, MOST_GAMES)
    return steps_page(_recording(_trusted_folder(name), line), f"recorded game, line {line}", back=name)


@pages.get("/<name>/game")
def game(name: str) -> ResponseReturnValue:
    number = values.whole("The game's number", request.args.get("number", "0"), 0, MOST_GAMES)
    with playing:
        sitting, arm = _played(_trusted_folder(name), request.args.get("arm"), number)
        return steps_page(sitting, f"{arm}, game {number}", back=name)


def _trusted_folder(name: str) -> Path:
    run = find_run(name)
    if code := run.strange_code:
        raise BadInput(
            f"To play this game again would run {', '.join(code)}, which came with the run's folder. "
            "If you trust it, copy it to the folder where the studio was started."
        )
    return run.folder.absolute()


def _page(run: EarlierRun, form: Form) -> str:
    g.game_id = run.game_id or g.game_id
    return render_template("run.html", run=run, form=form)


def _shelf_of(run: EarlierRun) -> Shelf:
    if not run.game_id:
        raise BadInput(f"Put {run.game_name} in the folder where the studio was started, and try again.")
    return Shelf(run.game_id)


@lru_cache(maxsize=8)
def _played(folder: Path, arm_name: str | None, number: int) -> tuple[Sitting, str]:
    arm = saved_arm(folder, MAIN_STAGE, arm_name, number)
    return Sitting(arm.match, number), arm.name


@lru_cache(maxsize=8)
def _recording(path: Path, line: int) -> Recording:
    with RunFolder.open(path) as folder:
        experiment = folders.saved_experiment(folder)
    if "played" not in experiment.asked:
        raise NotFound
    match = experiment.match()
    playtests = read_playtests(experiment.asked["played"], match.setup.players)
    for playtest in playtests:
        if playtest.line == line:
            follow_all([playtest], match)
            return Recording(match, playtest.transcript)
    raise BadInput(f"There is no game on line {line}. The last is on line {playtests[-1].line}.")


@lru_cache(maxsize=256)
def _headline(folder: Path, changed: float) -> str:
    try:
        return lifecycle.load(folder).verdict[0]
    except BadInput as error:
        return str(error)
