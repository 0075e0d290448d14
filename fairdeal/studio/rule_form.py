"""The house-rule builder: menus made from the conditions and effects that a game declares."""

import re
from itertools import filterfalse
from typing import Any

from werkzeug.datastructures import MultiDict

from fairdeal.studio.fields import WHOLE_FORM, Field, Form, Item, file_items, title_of
from fairdeal.studio.uploads import Shelf
from simulator.errors import BadInput
from simulator.house_rules.rule import HouseRule
from simulator.house_rules.vocabulary import Condition, Effect
from simulator.setup import options_of
from simulator.sheets.text import tidy
from simulator.sources import Source
from simulator.wordplay.cards.deck import BLANK_FACE
from simulator.wordplay.words.vowels import is_vowel

_COMPARISONS = {">=": "at least", "<=": "at most", "=": "exactly, or in", "!=": "other than"}
_DRAFT = "draft"


class RuleForm(Form):
    def __init__(self, shelf: Shelf, typed: MultiDict[str, str]) -> None:
        super().__init__(typed)
        self.shelf, house = shelf, shelf.game.house
        self.name = Field("name", "Name", "text", placeholder="such as long-word")
        self.conditions = [(condition, self._condition_fields(condition)) for condition in house.conditions]
        self.effects = [(effect, _effect_field(effect)) for effect in house.effects]

    @property
    def fields(self) -> list[Field]:
        conditions = (field for _, fields in self.conditions for field in fields)
        return [*conditions, *(field for _, field in self.effects), self.name]

    def draft(self) -> HouseRule | None:
        """The rule so far, if it makes sense."""
        section = self._section()
        if self.mistakes or not section["then"]:
            return None
        if refusal := self._refusal():
            self.blame(BadInput(refusal), RuleForm._refusal)
            return None
        return self.shelf.read_rule(_DRAFT, section)

    def _refusal(self) -> str:
        try:
            self.shelf.read_rule(_DRAFT, self._section())
        except BadInput as error:
            return str(error).removeprefix(f"House rule '{_DRAFT}': ")
        return ""

    def save(self) -> bool:
        name = "-".join(self.value(self.name).lower().split())
        if not self.draft():
            if not self.mistakes:
                self.mistakes[WHOLE_FORM] = "Choose what happens, under Then."
            return False
        with self.blaming(self.name.name):
            sections, section = self.shelf.sections(), self._section()
            if not name:
                raise BadInput("Give the rule a name, such as long-word.")
            if name in sections or name in self.shelf.game.options:
                raise BadInput(f"There is already a rule called {name}. Choose another name.")
            options_of(self.shelf.game, [*self.shelf.house_rules(), self.shelf.read_rule(name, section)])
            self.shelf.save_sections({**sections, name: section})
        return not self.mistakes

    def _section(self) -> dict[str, dict[str, Any]]:
        when: dict[str, Any] = {}
        for condition, (*comparison, field) in self.conditions:
            for value in self.read(field):
                with self.blaming(field.name):
                    if condition.takes == "count":
                        when[condition.name] = _count(self.value(comparison[0]), value)
                    elif condition.takes == "letters":
                        when[condition.name] = self._letters(value)
                    else:
                        from_file = condition.takes == "words"
                        when[condition.name] = self.shelf.as_in_config(value) if from_file else value
        then = {
            effect.name: True if effect.amounts is None else int(value)
            for effect, field in self.effects
            for value in self.read(field)
        }
        return {"when": when, "then": then}

    def _letters(self, typed: str) -> list[str]:
        """Of any deck that is here, since a rule can be played with each."""
        decks = map(self.shelf.game.read_deck, [None, *map(Source.read, self.shelf.files("decks"))])
        faces = sorted(
            {str(card.fields["letter"]) for deck in decks for card in deck.cards} - {"", BLANK_FACE}
        )
        groups = {"vowel": [*filter(is_vowel, faces)], "consonant": [*filterfalse(is_vowel, faces)]}
        letters = []
        for word in tidy(typed).lower().replace(",", " ").split():
            if word not in faces and word.removesuffix("s") not in groups:
                raise BadInput(
                    f"No card has “{word}”. Type letters with spaces between, or vowel, or consonant."
                )
            letters += groups.get(word.removesuffix("s"), [word])
        return letters

    def _condition_fields(self, condition: Condition) -> list[Field]:
        name, label = f"when.{condition.name}", title_of(condition.name)
        if condition.takes == "count":
            items = [Item(sign, words) for sign, words in _COMPARISONS.items()]
            comparison = Field(
                f"compare.{condition.name}", f"{label} is", "choice", default=">=", items=items
            )
            return [comparison, Field(name, label, "text", placeholder="any")]
        if condition.takes == "letters":
            return [Field(name, label, "text", placeholder="q x z, or vowel")]
        if condition.takes == "words":
            lists = file_items(self.shelf.files("words"))
            return [Field(name, label, "choice", items=[Item("", "any word"), *lists])]
        usual = " or ".join(condition.answers[answer].phrase for answer in condition.default)
        answers = [
            Item(value, answer.phrase)
            for value, answer in condition.answers.items()
            if answer.phrase != usual
        ]
        return [Field(name, label, "choice", items=[Item("", usual or "any"), *answers])]


def _count(comparison: str, typed: str) -> str:
    if re.fullmatch(r"[0-9]+", typed):
        return comparison + typed
    if comparison == "=" and re.fullmatch(r"[0-9]+ *\.\. *[0-9]+", typed):
        return typed
    raise BadInput(f"Type one number. A range, such as 4..6, goes only with “{_COMPARISONS['=']}”.")


def _effect_field(effect: Effect) -> Field:
    amounts = (
        [Item("on", "yes")] if effect.amounts is None else [Item(str(n), str(n)) for n in effect.amounts if n]
    )
    return Field(f"then.{effect.name}", title_of(effect.name), "choice", items=[Item("", "–"), *amounts])
