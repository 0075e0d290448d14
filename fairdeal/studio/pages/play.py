"""Playing a game, and stepping through one."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, g, render_template, request
from flask.typing import ResponseReturnValue

from analyses.registry import STUDIES
from fairdeal.session import Recording, Sitting, as_heard
from fairdeal.studio.fields import title_of
from fairdeal.studio.labels import versions
from fairdeal.studio.pages.ask import begin
from fairdeal.studio.pages.common import attachment, current_shelf, form_page, go_to, is_sent
from fairdeal.studio.saved_games import TRANSCRIPTS, Series, all_series, folder_of, playing
from fairdeal.studio.seating_form import SeatingForm
from fairdeal.studio.workspace import inside
from reports.text import slug
from simulator.errors import BadInput
from simulator.options import show
from strategies.registry import find_bot

pages = Blueprint("play", __name__, url_prefix="/play")

_FIT = "fit"


@pages.route("", methods=["GET", "POST"])
def lobby() -> ResponseReturnValue:
    shelf = current_shelf()
    form = SeatingForm(shelf, request.form or request.args)
    if form.request() and form.experiment and is_sent():
        return _deal(Series.of(shelf, form.experiment, form.people))
    played = [(series, games) for series in all_series(shelf) if (games := series.games())]
    edits = list(versions([series.inputs for series, _ in played]))
    return form_page(
        "lobby.html", form, played=played, edits=edits, can_fit=not STUDIES[_FIT].lacking(shelf.game)
    )


@pages.route("/<name>", methods=["GET", "POST"])
def again(name: str) -> ResponseReturnValue:
    """A page that waits for the bots comes back here until they are ready."""
    return _deal(series_named(name))


@pages.post("/<name>/fit")
def fit(name: str) -> ResponseReturnValue:
    series = series_named(name)
    return begin(_FIT, {STUDIES[_FIT].argument: series.folder / TRANSCRIPTS, "config": series.config})


@pages.get("/<name>/transcripts")
def transcripts(name: str) -> ResponseReturnValue:
    path = inside(series_named(name).folder, TRANSCRIPTS)
    return attachment(path.read_bytes(), f"{slug(g.game_id)}-{name}-{TRANSCRIPTS}")


@pages.route("/<name>/<int:number>", methods=["GET", "POST"])
def game(name: str, number: int) -> ResponseReturnValue:
    series = series_named(name, number)
    if request.method == "GET" and not series.is_ready(number):
        return _waiting(series)
    with playing:
        sitting, said = series.sitting(number), dict[str, Any]()
        if isinstance(sitting, Recording):
            return go_to(".steps", name=name, number=number)
        # A page that was drawn for an earlier decision must not make this one.
        current = request.form.get("at") == _position(sitting)
        seat = sitting.now.seat
        if current and (seat is not None or "undo" in request.form):
            said = _act(sitting)
            series.save(sitting)
        # Where people share the screen, a hand is sent only when its holder asks for it.
        shown = len(sitting.people) == 1 or (current and sitting.now.seat == seat)
        return _game_page(series, sitting, shown and not sitting.play.over, said)


@pages.get("/<name>/<int:number>/steps")
def steps(name: str, number: int) -> ResponseReturnValue:
    series = series_named(name, number)
    if not series.is_ready(number):
        return _waiting(series)
    with playing:
        sitting = series.sitting(number)
        if isinstance(sitting, Sitting) and not sitting.play.over:
            return go_to(".game", name=name, number=number)  # the steps would show the others' hands
        return steps_page(sitting, series.label)


@pages.post("/<name>/<int:number>/delete")
def delete(name: str, number: int) -> ResponseReturnValue:
    with playing:
        series_named(name, number).delete(number)
    return go_to(".lobby", _anchor="played")


def series_named(name: str, number: int | None = None) -> Series:
    series = Series(inside(folder_of(current_shelf()), name))
    inside(series.folder, (series.config if number is None else series.path_of(number)).name)
    return series


def steps_page(sitting: Sitting | Recording, subtitle: str, back: str = "") -> str:
    last = len(sitting.moments) - 1
    step = min(max(request.args.get("step", 0, int), 0), last)
    moment = sitting.moments[step]
    return render_template(
        "steps.html",
        **_scene(sitting, step, sitting.moments[max(step - 1, 0)].told, moment.seat),
        scene=moment.scene,
        subtitle=subtitle,
        step=step,
        last=last,
        back=back,
    )


def _deal(series: Series) -> ResponseReturnValue:
    if not series.is_ready():
        return _waiting(series) if request.method == "GET" else go_to(".again", name=series.folder.name)
    with playing:
        return go_to(".game", name=series.folder.name, number=series.deal().number)


def _waiting(series: Series) -> ResponseReturnValue:
    return render_template("learning.html", title=series.match.setup.game.title), {"Refresh": "1"}


def _position(sitting: Sitting) -> str:
    return f"{len(sitting.choices)}.{len(sitting.owed.choice.cards) + 1 if sitting.owed else 0}"


def _act(sitting: Sitting) -> dict[str, Any]:
    """Does what the form asks, and returns what the page should say about it."""
    form = request.form
    typed = form.get("card") or form.get("typed", "")
    called = form.getlist("call") != ["off"]
    try:
        if "undo" in form:
            sitting.undo()
        elif "rank" in form:
            sitting.choose(form.get("rank", -1, int), called)
        elif "part" in form:
            sitting.part_with(form.getlist("owed", int))
        elif "hint" in form:
            setup = sitting.match.setup
            # Only in a compiled game can `careful` play without learning first.
            adviser = "careful" if setup.game.compiled else "search"
            return {"hint": sitting.hint(find_bot(setup.game_name, adviser)), "typed": typed}
        elif "typed" in form:
            found = sitting.host.find(typed)
            if len(found) > 1 or found[0].doubtful:
                return {"found": found, "typed": form["typed"]}
            sitting.choose(found[0].rank, called)
    except BadInput as objection:
        return {"objection": str(objection), "typed": form.get("typed", "")}
    return {}


def _game_page(series: Series, sitting: Sitting, shown: bool, said: dict[str, Any]) -> str:
    scene = sitting.owed.scene if sitting.owed else sitting.now.scene
    seat, earlier = sitting.now.seat, sitting.moments[:-1]
    theirs = [
        moment
        for moment in earlier
        if moment.seat == seat or (seat is None and moment.seat in sitting.people)
    ]
    reader = seat if shown else sitting.people[0] if len(sitting.people) == 1 else None
    return render_template(
        "game.html",
        **_scene(sitting, len(earlier), theirs[-1].told if theirs else 0, reader),
        **(said if shown else {}),
        scene=scene if shown or seat is None else replace(scene, hand=(), held=(), text=""),
        subtitle=series.label,
        series=series,
        shown=shown,
        position=_position(sitting),
    )


def _scene(sitting: Sitting | Recording, step: int, seen: int, reader: int | None) -> dict[str, Any]:
    moment, setup = sitting.moments[step], sitting.match.setup
    news = as_heard(sitting.news[: moment.told], reader)
    tweaks = [
        setup.game.stated(name, setup.rules)
        or f"{title_of(name)}: {show(setup.rules[name])}. {option.meaning}"
        for name, option in setup.game.options.items()
        if name != "players" and setup.rules[name] != option.default
    ]
    tweaks += [f"{name}: {show(value)}." for name, value in setup.rules.items() if "." in name]
    return {
        "sitting": sitting,
        "seat": moment.seat,
        "earlier": news[:seen],
        "lately": news[seen:],
        "tweaks": tweaks,
    }
