"""Decks, word lists and house rules."""

from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from analyses.config import values
from analyses.config.reading import read_experiment
from analyses.deck.check import check_deck
from analyses.experiment import Experiment, word_list
from analyses.study import MAIN_STUDY
from fairdeal.studio.fields import WHOLE_FORM, Form
from fairdeal.studio.pages.common import attachment, current_shelf, go_to
from fairdeal.studio.rule_form import RuleForm
from fairdeal.studio.uploads import UPLOADS, Kind, Shelf, in_utf8, read_upload
from simulator.cards import Card, Deck
from simulator.errors import BadInput
from simulator.games.hosts import shown_card
from simulator.limits import MAX_CARDS
from simulator.sources import Source
from simulator.wordplay.cards.export import deck_bytes

pages = Blueprint("materials", __name__)

_WORDS_SHOWN = 300


@pages.get("/materials")
def index() -> ResponseReturnValue:
    return _index(Form())


@pages.post("/materials/<any(decks, words):kind>")
def bring(kind: Kind) -> ResponseReturnValue:
    shelf, form = current_shelf(), Form(request.form)
    with form.blaming(kind):
        source = read_upload(kind, request.files.getlist("file"))
        source = in_utf8(source, request.form.get(f"{kind}.encoding", "").strip())
        if kind == "decks":
            shelf.game.need("deck", "A deck")
            shelf.game.read_deck(source)
        else:
            word_list(source)
        kept = shelf.keep(kind, source)
        return go_to(".deck" if kind == "decks" else ".words", name=kept.name)
    return _index(form), 422


@pages.post("/materials/<any(decks, words, bots):kind>/<name>/delete")
def delete(kind: Kind, name: str) -> ResponseReturnValue:
    shelf = current_shelf()
    path = _on_shelf(shelf, kind, name)
    for rules_file in shelf.folder.parent.glob("*/house-rules.toml"):
        if f'"{shelf.as_in_config(path)}"' in rules_file.read_text("utf-8"):
            raise BadInput(f"A house rule uses {name}. Delete that rule first.")
    shelf.discard(path)
    return go_to(".index")


@pages.route("/deck", methods=["GET", "POST"])
def deck() -> ResponseReturnValue:
    """With no name, the game's own. A POST has other counts, which are saved as a new deck if it says so."""
    shelf, form = current_shelf(), Form(request.form)
    experiment = _with_deck(shelf)
    read = experiment.read_deck()
    groups = [
        (card, len(list(copies))) for card, copies in groupby(replace(card, id=0) for card in read.cards)
    ]
    name = request.args.get("name", "my-deck")
    path = _on_shelf(shelf, "decks", name).as_posix() if "name" in request.args else ""
    if request.method == "POST":
        recounted = _recounted(read, groups, form)
        if not form.mistakes:
            with form.blaming(WHOLE_FORM):
                source = Source(f"{Path(name).stem}.csv", deck_bytes(recounted))
                shelf.game.read_deck(source)
                if "save" in request.form:
                    return go_to(".deck", name=shelf.keep("decks", source).name)
                experiment = replace(experiment, deck=source)
    cards = [(shown_card(shelf.game.name, card), copies) for card, copies in groups]
    check = check_deck(experiment) if shelf.game.has("words") else None
    return render_template(
        "deck.html",
        deck=experiment.read_deck(),
        own_deck=shelf.own_deck,
        check=check,
        cards=cards,
        form=form,
        path=path,
    )


@pages.get("/deck.xlsx")
def download_deck() -> ResponseReturnValue:
    data = deck_bytes(_with_deck(current_shelf()).read_deck(), ".xlsx")
    return attachment(data, f"{Path(request.args.get('name', 'my-deck')).stem}.xlsx")


@pages.get("/words")
def words() -> ResponseReturnValue:
    shelf = current_shelf()
    path = _on_shelf(shelf, "words", request.args.get("name", ""))
    shelf.game.need("words", "A word list")
    check = check_deck(read_experiment(MAIN_STUDY, {"game": shelf.game_id, "words": path}))
    return render_template(
        "words.html", words=check.vocabularies[0], check=check, most=_WORDS_SHOWN, path=path.as_posix()
    )


@pages.route("/house-rules", methods=["GET", "POST"])
def house_rules() -> ResponseReturnValue:
    shelf = current_shelf()
    form = RuleForm(shelf, request.form)
    if "save" in request.form and form.save():
        return go_to(".house_rules")
    page = render_template("house_rules.html", form=form, draft=form.draft(), rules=shelf.house_rules())
    return page, 422 if form.mistakes else 200


@pages.post("/house-rules/<name>/delete")
def delete_rule(name: str) -> ResponseReturnValue:
    shelf = current_shelf()
    shelf.save_sections({other: section for other, section in shelf.sections().items() if other != name})
    return go_to(".house_rules")


def _index(form: Form) -> str:
    return render_template("materials.html", shelf=current_shelf(), form=form, uploads=UPLOADS)


def _on_shelf(shelf: Shelf, kind: Kind, name: str) -> Path:
    for path in shelf.files(kind):
        if path.name == name:
            return path
    raise NotFound


def _with_deck(shelf: Shelf) -> Experiment:
    shelf.game.need("deck", "A deck")
    options: dict[str, Any] = {"game": shelf.game_id}
    if "name" in request.args:
        options["deck"] = _on_shelf(shelf, "decks", request.args["name"])
    return read_experiment(MAIN_STUDY, options)


def _recounted(deck: Deck, groups: list[tuple[Card, int]], form: Form) -> Deck:
    cards: list[Card] = []
    for place, (card, copies) in enumerate(groups):
        with form.blaming(f"count.{place}"):
            typed = form.typed.get(f"count.{place}", str(copies))
            cards += [card] * values.whole(f"The count of {card.name}", typed, 0, MAX_CARDS)
    if not cards:
        form.mistakes.setdefault(WHOLE_FORM, "That leaves no cards. Give at least one a count above 0.")
    return replace(deck, cards=tuple(cards))
