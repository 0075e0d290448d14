"""Playing a game, and stepping through one."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, render_template, request, send_file
from flask.typing import ResponseReturnValue

from analyses.registry import STUDIES
from fairdeal.session import Recording, Sitting
from fairdeal.studio.pages.ask import begin
from fairdeal.studio.pages.common import current_shelf, go_to
from fairdeal.studio.saved_games import TRANSCRIPTS, Series, all_series, folder_of, playing
from fairdeal.studio.seating_form import SeatingForm
from fairdeal.studio.workspace import inside
from simulator.errors import BadInput
from strategies.registry import find_bot

pages = Blueprint("play", __name__, url_prefix="/play")

_ADVISER, _FIT = "careful", "fit"


@pages.route("", methods=["GET", "POST"])
def lobby() -> ResponseReturnValue:
    shelf = current_shelf()
    form = SeatingForm(shelf, request.form or request.args)
    if request.method == "POST" and (seated := form.request()):
        return _deal(Series.of(shelf, *seated))
    can_fit = not STUDIES[_FIT].lacking(shelf.game)
    played = [(series, games) for series in all_series(shelf) if (games := series.games())]
    page = render_template("lobby.html", form=form, played=played, can_fit=can_fit)
    return page, 422 if form.mistakes else 200


@pages.post("/<name>")
def again(name: str) -> ResponseReturnValue:
    return _deal(series_named(name))


@pages.post("/<name>/fit")
def fit(name: str) -> ResponseReturnValue:
    series = series_named(name)
    return begin(_FIT, {STUDIES[_FIT].argument: series.folder / TRANSCRIPTS, "config": series.config})


@pages.get("/<name>/transcripts")
def transcripts(name: str) -> ResponseReturnValue:
    return send_file(inside(series_named(name).folder, TRANSCRIPTS).absolute(), as_attachment=True)


@pages.route("/<name>/<int:number>", methods=["GET", "POST"])
def game(name: str, number: int) -> ResponseReturnValue:
    series = series_named(name, number)
    with playing:
        sitting, said = series.sitting(number), dict[str, Any]()
        # A page that was drawn for an earlier decision must not make this one.
        current = request.form.get("at") == _position(sitting)
        seat = sitting.now.seat
        if current and seat is not None:
            said = _act(sitting)
            series.save(sitting)
        # Where people share the screen, a hand is sent only when its holder asks for it.
        shown = len(sitting.people) == 1 or (current and sitting.now.seat == seat)
        return _game_page(series, sitting, shown and not sitting.play.over, said)


@pages.get("/<name>/<int:number>/steps")
def steps(name: str, number: int) -> ResponseReturnValue:
    series = series_named(name, number)
    with playing:
        sitting = series.sitting(number)
        if not sitting.play.over:
            return go_to(".game", name=name, number=number)  # the steps would show the others' hands
        return steps_page(sitting, series.about["rules"])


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
        **_scene(sitting, step, sitting.moments[max(step - 1, 0)].told),
        scene=moment.scene,
        subtitle=subtitle,
        step=step,
        last=last,
        back=back,
    )


def _deal(series: Series) -> ResponseReturnValue:
    with playing:
        return go_to(".game", name=series.folder.name, number=series.deal().number)


def _position(sitting: Sitting) -> str:
    return f"{len(sitting.choices)}.{len(sitting.owed.choice.cards) + 1 if sitting.owed else 0}"


def _act(sitting: Sitting) -> dict[str, Any]:
    """Does what the form asks, and returns what the page should say about it."""
    form = request.form
    typed = form.get("card") or form.get("typed", "")
    try:
        if "rank" in form:
            sitting.choose(form.get("rank", -1, int))
        elif "part" in form:
            sitting.part_with(form.getlist("owed", int))
        elif "hint" in form:
            return {"hint": sitting.hint(find_bot(sitting.match.setup.game_name, _ADVISER)), "typed": typed}
        elif "typed" in form:
            found = sitting.host.find(typed)
            if len(found) > 1 or found[0].doubtful:
                return {"found": found, "typed": form["typed"]}
            sitting.choose(found[0].rank)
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
    return render_template(
        "game.html",
        **_scene(sitting, len(earlier), theirs[-1].told if theirs else 0),
        **(said if shown else {}),
        scene=scene if shown or seat is None else replace(scene, hand=(), text=""),
        subtitle=series.about["rules"],
        series=series,
        shown=shown,
        position=_position(sitting),
    )


def _scene(sitting: Sitting | Recording, step: int, seen: int) -> dict[str, Any]:
    moment = sitting.moments[step]
    return {
        "sitting": sitting,
        "seat": moment.seat,
        "earlier": sitting.news[:seen],
        "lately": sitting.news[seen : moment.told],
    }
