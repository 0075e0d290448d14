"""Decks, word lists and house rules."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from analyses.config.reading import read_experiment
from analyses.deck.check import check_deck
from analyses.experiment import word_list
from analyses.study import MAIN_STUDY
from fairdeal.studio.fields import Form
from fairdeal.studio.pages.common import current_shelf, form_page, go_to, is_sent
from fairdeal.studio.rule_form import RuleForm
from fairdeal.studio.sheet_versions import Sheets, sheets_of
from fairdeal.studio.uploads import UPLOADS, Kind, in_utf8, read_upload
from simulator.errors import BadInput

pages = Blueprint("materials", __name__)

_WORDS_SHOWN = 300


@pages.get("/materials")
def index() -> ResponseReturnValue:
    return _index(Form())


@pages.post("/materials/<any(decks, roles, words):kind>")
def bring(kind: Kind) -> ResponseReturnValue:
    shelf, form = current_shelf(), Form(request.form)
    with form.blaming(kind):
        source = read_upload(kind, request.files.getlist("file"))
        source = in_utf8(source, request.form.get(f"{kind}.encoding", "").strip())
        source = source.at(request.form.get(f"{kind}.sheet", "").rpartition(":")[2].strip())
        if kind == "decks" or kind == "roles":
            Sheets(shelf, kind).read(source)
            return go_to("sheets.sheet", kind=kind, name=shelf.keep(kind, source).name)
        word_list(source)
        return go_to(".words", name=shelf.keep(kind, source).name)
    return _index(form), 422


@pages.post("/materials/<any(decks, roles, words, bots):kind>/<name>/delete")
def delete(kind: Kind, name: str) -> ResponseReturnValue:
    shelf = current_shelf()
    path = shelf.find(kind, name)
    for rules_file in shelf.folder.parent.glob("*/house-rules.toml"):
        if f'"{shelf.as_in_config(path)}"' in rules_file.read_text("utf-8"):
            raise BadInput(f"A house rule uses {name}. Delete that rule first.")
    shelf.discard(path)
    return go_to(".index")


@pages.get("/words")
def words() -> ResponseReturnValue:
    shelf = current_shelf()
    path = shelf.find("words", request.args.get("name", ""))
    shelf.game.need("words", "A word list")
    deck = shelf.find("decks", request.args["deck"]) if request.args.get("deck") else None
    check = check_deck(read_experiment(MAIN_STUDY, {"game": shelf.game_id, "words": path, "deck": deck}))
    given = {"vocabulary": path.as_posix(), "set.deck": deck and deck.as_posix()}
    return render_template("words.html", shelf=shelf, check=check, most=_WORDS_SHOWN, given=given)


@pages.route("/house-rules", methods=["GET", "POST"])
def house_rules() -> ResponseReturnValue:
    shelf = current_shelf()
    form = RuleForm(shelf, request.form or request.args)
    if is_sent() and "save" in request.form and form.save():
        return go_to(".house_rules")
    draft = None if form.mistakes else form.draft()
    return form_page("house_rules.html", form, draft=draft, rules=shelf.house_rules())


@pages.post("/house-rules/<name>/delete")
def delete_rule(name: str) -> ResponseReturnValue:
    shelf = current_shelf()
    shelf.save_sections({other: section for other, section in shelf.sections().items() if other != name})
    return go_to(".house_rules")


def _index(form: Form) -> str:
    shelf = current_shelf()
    return render_template(
        "materials.html", shelf=shelf, sheets=list(sheets_of(shelf)), form=form, uploads=UPLOADS
    )
