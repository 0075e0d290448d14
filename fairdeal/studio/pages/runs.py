"""Runs, while they go on and afterwards."""

import re
import shutil
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from flask import Blueprint, g, render_template, request, send_file
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from analyses.config import values
from analyses.config.reading import read_experiment
from analyses.keys import MOST_GAMES
from analyses.registry import STUDIES
from analyses.studies.fit.playtests import follow_all, read_playtests
from fairdeal import folders, lifecycle
from fairdeal.replaying import saved_arm
from fairdeal.session import Recording, Sitting
from fairdeal.studio.fields import Form
from fairdeal.studio.guards import INERT
from fairdeal.studio.pages.common import go_to
from fairdeal.studio.pages.play import steps_page
from fairdeal.studio.rewording import question_in
from fairdeal.studio.run_index import EarlierRun, earlier_runs, find_run, with_versions
from fairdeal.studio.saved_games import playing
from fairdeal.studio.sheet_versions import RULES, Sheets, as_file
from fairdeal.studio.uploads import Shelf
from fairdeal.studio.varying import typed_for
from simulator.errors import BadInput
from simulator.options import show
from simulator.runs.folder import RunFolder
from simulator.runs.job import MAIN_STAGE
from simulator.sources import Source
from simulator.wordplay.cards.export import sheet_rows

pages = Blueprint("runs", __name__, url_prefix="/runs")

_HANDED_ON = ("set.", "vocabulary", "ban", "fold-accents")
_PLAYERS = ("bots", "seat.", "knows.")


@pages.get("")
def index() -> ResponseReturnValue:
    return render_template("runs.html", runs=with_versions(earlier_runs()))


@pages.get("/<name>")
def one(name: str) -> ResponseReturnValue:
    return _page(find_run(name), Form())


@pages.get("/<name>/entry")
def entry(name: str) -> ResponseReturnValue:
    """Its place in a list, which asks again for as long as it is being played."""
    with suppress(NotFound):
        return render_template("runs.html", runs=[(find_run(name), request.args.getlist("version"))])
    return ""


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
    options: dict[str, Any] = {key: request.form[key] for key in ("title", "author") if key in request.form}
    if "games" in request.form:
        with form.blaming("games"):
            options["games"] = values.whole("games", request.form["games"], 1, MOST_GAMES)
            if run.finished and options["games"] <= run.games:
                raise BadInput(f"Give the new total, which must be above {run.games:,}.")
    if run.current and run.strange_code and "trust" not in request.form:
        form.mistakes["trust"] = "Tick this first, if it is so."
    if form.mistakes:
        return _page(run, form), 422
    if not run.running:
        only_report = "title" in options and not run.current
        options |= {} if only_report else {"trust": True}
        run.job.launch({"options": options, "only-report": only_report} if run.manifest else run.job.task)
    return go_to(".one", name=name)


@pages.post("/<name>/vary")
def vary(name: str) -> ResponseReturnValue:
    run = find_run(name)
    typed = typed_for(run, _shelf_of(run))
    return go_to("ask.question", name=run.study, game=run.game_id, **typed.to_dict(flat=False))


@pages.post("/<name>/follow/<int:hint>")
def follow(name: str, hint: int) -> ResponseReturnValue:
    """Opens the question that the answer points to, of the same game and players."""
    run = find_run(name)
    if not (found := run.answer and question_in("".join(run.answer.hints[hint : hint + 1]))):
        raise NotFound
    typed = typed_for(run, _shelf_of(run)).lists()
    kept: dict[str, Any] = {
        name: values for name, values in typed if name.startswith((*_HANDED_ON, *_PLAYERS))
    }
    return go_to("ask.question", name=found[0], game=run.game_id, **kept | found[1])


@pages.post("/<name>/adopt")
def adopt(name: str) -> ResponseReturnValue:
    """Goes on with what the run made: its bot in every seat, its deck, or a change that it advises."""
    run, then = find_run(name), request.args.get("then")
    shelf = _shelf_of(run)
    typed = {name: values for name, values in typed_for(run, shelf).lists() if name.startswith(_HANDED_ON)}
    cure = dict(enumerate(run.cures)).get(request.args.get("cure", -1, int), {})
    file = str(cure.pop("deck", "")) if cure else request.args.get("made", next(iter(run.made), ""))
    if not (cure or file) or (file and not run.has(file)):
        raise NotFound
    if file:
        deck = file.endswith(".csv")
        kept = shelf.keep("decks" if deck else "bots", Source.read(run.file(file)))
        typed["set.deck" if deck else "bots"] = [kept.as_posix()]
    if then == "apply":
        return _applied(shelf, typed, cure)
    given: dict[str, Any] = typed | {f"set.{rule}": show(value) for rule, value in cure.items()}
    return go_to("play.lobby" if then == "play" else "ask.home", game=run.game_id, **given)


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
    title = "-".join(re.findall(r"\w+", str(run.options.get("title", ""))))[:60]
    saved_as = "-".join(filter(None, (title, name, Path(file).name)))
    response = send_file(run.file(file).absolute(), None, "save" in request.args, saved_as)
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


def _applied(shelf: Shelf, typed: Mapping[str, list[str]], cells: Mapping[str, Any]) -> ResponseReturnValue:
    """Opens a new version of the sheet that the cells are in, with any that the run had set as well."""
    rules = {
        name.removeprefix("set."): values[0] for name, values in typed.items() if name.startswith("set.")
    }
    rules = {name: value for name, value in rules.items() if "." in name or name in RULES.values()}
    experiment = read_experiment(None, {"game": shelf.game_id, "set": rules})
    for kind, before, after in zip(RULES, experiment.sheets, experiment.edited_sheets(cells), strict=True):
        if after.cards != before.cards:
            sheets = Sheets(shelf, kind)
            source = as_file("", sheet_rows(after), after.stand_in)
            path = sheets.holding(after) or sheets.keep_version(sheets.next_name(before), source, before)
            return go_to("sheets.sheet", game=shelf.game_id, kind=kind, name=path.name)
    raise BadInput("The game's own sheet has that change already.")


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
    return render_template("run.html", run=run, form=form, studies=STUDIES)


def _shelf_of(run: EarlierRun) -> Shelf:
    if not run.game_id:
        raise BadInput(f"Put {run.game_name} in the folder where the studio was started, and try again.")
    return Shelf(run.game_id)


@lru_cache(maxsize=8)
def _played(folder: Path, arm_name: str | None, number: int) -> tuple[Sitting, str]:
    arm = saved_arm(folder, MAIN_STAGE, arm_name, number, trust=True)
    return Sitting(arm.match, number), arm.name


@lru_cache(maxsize=8)
def _recording(path: Path, line: int) -> Recording:
    with RunFolder.open(path) as folder:
        experiment = folders.saved_experiment(folder, {"trust": True})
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
