"""What every page needs."""

from io import BytesIO
from typing import Any

from flask import g, redirect, render_template, request, send_file, url_for
from werkzeug import Response
from werkzeug.exceptions import NotFound

from fairdeal.studio import workspace
from fairdeal.studio.fields import Form
from fairdeal.studio.uploads import Shelf
from simulator.games import DEFAULT_GAME


def current_shelf() -> Shelf:
    """Of the game that the address names. Only a game that the studio has found can be named."""
    if g.game_id not in workspace.games():
        raise NotFound(f"There is no game {g.game_id} in the folder where the studio was started.")
    return Shelf(g.game_id)


def note_game() -> None:
    g.game_id = request.args.get("game", DEFAULT_GAME)


def keep_game(endpoint: str, values: dict[str, Any]) -> None:
    """Every link stays with the game that was chosen."""
    if endpoint != "static" and "game_id" in g:
        values.setdefault("game", g.game_id)
    if values.get("game") == DEFAULT_GAME:
        del values["game"]


def is_sent() -> bool:
    """Whether a form is to be acted on. It is also posted to be read back, or to gain a row."""
    return request.method == "POST" and "HX-Request" not in request.headers and "add-cell" not in request.form


def form_page(template: str, form: Form, **more: Any) -> tuple[str, int]:
    return render_template(template, form=form, **more), 422 if form.mistakes and is_sent() else 200


def go_to(endpoint: str, **values: Any) -> Response:
    return redirect(url_for(endpoint, **values), 303)


def attachment(data: bytes, name: str) -> Response:
    return send_file(BytesIO(data), as_attachment=True, download_name=name)
