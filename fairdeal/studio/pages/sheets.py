"""A deck or a sheet of roles: how it was read, what is wrong with it, and new versions of it."""

from dataclasses import replace
from pathlib import Path, PurePath
from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from analyses.config.reading import read_experiment
from analyses.deck.check import check_deck
from analyses.experiment.versions import sheet_differences
from analyses.study import MAIN_STUDY
from fairdeal.studio.pages.ask import begin
from fairdeal.studio.pages.common import attachment, current_shelf, form_page, go_to, is_sent
from fairdeal.studio.setup_form import words_option
from fairdeal.studio.sheet_form import SheetForm
from fairdeal.studio.sheet_versions import Sheets
from simulator.cards import Deck
from simulator.errors import FairdealError
from simulator.sheets.text import counted, listed
from simulator.sources import Source
from simulator.wordplay.cards.export import deck_bytes
from simulator.wordplay.words.vocabularies import DEFAULT_VOCABULARY

pages = Blueprint("sheets", __name__)

_LEADS_TO = {"ask": "ask.home", "play": "play.lobby"}
_TRIAL_GAMES = 5  # of an own game, which alone knows what its cells may hold


@pages.route("/deck", methods=["GET", "POST"])
def sheet() -> ResponseReturnValue:
    """With no name, the game's own. Every button acts on the cells as they are shown."""
    sheets = Sheets(current_shelf(), "roles" if request.args.get("kind") == "roles" else "decks")
    path = sheets.shelf.find(sheets.kind, request.args["name"]) if "name" in request.args else None
    form = SheetForm(sheets, path, request.form or request.args)
    words = [name for field in form.words for name in form.read(field) if name != DEFAULT_VOCABULARY]
    then = request.form.get("then", "save" if "save" in request.form else "") if is_sent() else ""
    origin = sheets.origin(path) if path else None
    source, about = form.edited(), dict[str, Any]()
    if source and then == "download":
        return attachment(deck_bytes(sheets.read(source), ".xlsx"), f"{PurePath(source.name).stem}.xlsx")
    if source and then:
        path = form.save(source) if form.changed else path
        if not form.mistakes:
            return _go_on(then, sheets, path, origin, words)
    elif source:
        shown = source if form.changed else Source.read(path) if path else None
        about = _checked(sheets, shown, words) | {
            "changes": sheet_differences(form.sheet, sheets.read(shown))
        }
    about["rulebook"] = sheets.shelf.game.rulebook
    return form_page("deck.html", form, origin=origin, differences=sheet_differences, **about)


def _go_on(
    then: str, sheets: Sheets, path: Path | None, origin: Deck | None, words: list[str]
) -> ResponseReturnValue:
    if then in _LEADS_TO:
        return go_to(_LEADS_TO[then], vocabulary=words, **{f"set.{sheets.rule}": path and path.as_posix()})
    if then == "compare" and path and origin:
        before = sheets.choice_of(origin)
        options = {"set": {sheets.rule: before} if before else None, "rule": {sheets.rule: path.as_posix()}}
        return begin(MAIN_STUDY, {"game": sheets.shelf.game_id, **options, **words_option(words)})
    return go_to(".sheet", kind=sheets.kind, name=path and path.name, vocabulary=words)


def _checked(sheets: Sheets, source: Source | None, words: list[str]) -> dict[str, list[str]]:
    experiment = read_experiment(MAIN_STUDY, {"game": sheets.shelf.game_id, **words_option(words)})
    files: dict[str, Any] = {sheets.rule: source}
    experiment, sheet = replace(experiment, **files), sheets.read(source)
    if experiment.game.has("words"):
        check = check_deck(experiment)
        return {"read": check.sentences + check.notes, "problems": [each.sentence for each in check.problems]}
    size = counted(len(sheet.cards), "card" if sheets.kind == "decks" else "role")
    read = [f"{size}, with the columns {listed(sheet.columns)}.", *sheet.notes]
    try:
        match = experiment.match(bots=["random"])
        match.play(0, _TRIAL_GAMES)
    except FairdealError as refusal:
        return {"read": read, "problems": [str(refusal)]}
    return {"read": read, "problems": list(match.setup.warnings)}
