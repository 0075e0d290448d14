"""One house rule, read from its section of a config file. Nothing in it is evaluated as code."""

import operator
import re
import unicodedata
from collections.abc import Callable, Mapping
from typing import Any

from simulator.errors import BadInput, unknown
from simulator.house_rules.rule import HouseRule, Test
from simulator.house_rules.vocabulary import LARGEST_COUNT, Condition, Effect, HouseVocabulary
from simulator.sheets.text import listed
from simulator.wordplay.words.wordlist import WordList

_COMPARISONS = {
    ">=": (operator.ge, "{} or more"),
    "<=": (operator.le, "{} or fewer"),
    ">": (operator.gt, "more than {}"),
    "<": (operator.lt, "fewer than {}"),
    "!=": (operator.ne, "other than {}"),
    "=": (operator.eq, "exactly {}"),
}


def read_house_rule(
    name: str, section: Any, vocabulary: HouseVocabulary, load_words: Callable[[str], WordList]
) -> HouseRule:
    """The rule that `[house-rules.NAME]` declares. `load_words` opens a file that it names."""
    try:
        if not re.fullmatch(r"[^\W_][\w-]*", name) or name != name.lower():
            raise BadInput("Name it with lowercase letters, digits and hyphens, such as long-word.")
        when, then = _parts(section)
        tests = _tests(when, vocabulary, load_words)
        amounts = _amounts(then, vocabulary, tests["move"])
    except BadInput as error:
        raise BadInput(f"House rule '{name}': {error}") from None
    return HouseRule(name, tests, amounts, _sentence(tests, amounts, vocabulary))


def _parts(section: Any) -> tuple[dict[str, Any], dict[str, Any]]:
    shape = 'Write it as when = { word-length = ">=6" } and then = { EFFECT = VALUE }.'
    if not isinstance(section, dict):
        raise BadInput(shape)
    for key in section:
        if key not in ("when", "then"):
            raise unknown("key", key, ["when", "then"])
    when, then = section.get("when", {}), section.get("then")
    if not (isinstance(when, dict) and isinstance(then, dict) and then):
        raise BadInput(shape)
    return when, then


def _tests(
    when: dict[str, Any], vocabulary: HouseVocabulary, load_words: Callable[[str], WordList]
) -> dict[str, Test]:
    conditions = {condition.name: condition for condition in vocabulary.conditions}
    for name in when:
        if name not in conditions:
            raise unknown("condition", name, conditions)
    tests = {}
    for name, condition in conditions.items():
        if name not in when and not condition.default:
            continue
        value = when.get(name, list(condition.default))
        if condition.takes == "count":
            tests[name] = _count_test(condition, value)
        elif condition.takes == "choice":
            tests[name] = _choice_test(condition, value)
        elif condition.takes == "letters":
            tests[name] = _letters_test(condition, value)
        elif isinstance(value, str):
            words = load_words(value)
            tests[name] = Test(words, condition.phrase.format(words.name))
        else:
            raise BadInput(f'{name} takes the name of a file, such as "animals.txt".')
    return tests


def _count_test(condition: Condition, value: Any) -> Test:
    text = str(value).replace(" ", "") if isinstance(value, str | int) else ""
    counts = range(LARGEST_COUNT + 1)
    accepts: list[int] = []
    if (span := re.fullmatch(r"([0-9]{1,2})\.\.([0-9]{1,2})", text)) and int(span[2]) < LARGEST_COUNT:
        accepts, words = list(range(int(span[1]), int(span[2]) + 1)), f"{span[1]} to {span[2]}"
    elif (bound := re.fullmatch(r"(>=|<=|>|<|!=|=?)=?([0-9]{1,2})", text)) and int(bound[2]) < LARGEST_COUNT:
        compare, template = _COMPARISONS[bound[1] or "="]
        accepts, words = [n for n in counts if compare(n, int(bound[2]))], template.format(bound[2])
    if not accepts:
        raise BadInput(
            f"{condition.name} cannot be {value!r}. Use a number below {LARGEST_COUNT}, "
            'a comparison (">=6", "<=6", ">6", "<6", "!=6") or a range ("4..6").'
        )
    return Test(tuple(accepts), condition.phrase.format(words).replace("exactly 1 cards", "exactly 1 card"))


def _names(value: Any) -> list[str]:
    """One name or a list of them; empty for anything else."""
    items = value if isinstance(value, list) else [value]
    if not all(isinstance(item, str) for item in items):
        return []
    return list(dict.fromkeys(unicodedata.normalize("NFC", item.strip().lower()) for item in items))


def _choice_test(condition: Condition, value: Any) -> Test:
    names = _names(value) or [str(value).lower()]  # true and false are answers too
    for name in names:
        if name not in condition.answers:
            raise unknown(f"value of {condition.name}", name, condition.answers)
    answers = [condition.answers[name] for name in names]
    facts = sorted({fact for answer in answers for fact in answer.facts})
    return Test(tuple(facts), condition.phrase.format(listed([answer.phrase for answer in answers], "or")))


def _letters_test(condition: Condition, value: Any) -> Test:
    letters = _names(value)
    if not letters or not all(letter and not re.search(r"[\s\d,;+/]", letter) for letter in letters):
        raise BadInput(f'{condition.name} cannot be {value!r}. Use a letter or a list: "s", ["q", "x", "z"].')
    return Test(tuple(letters), condition.phrase.format(listed([letter.upper() for letter in letters], "or")))


def _amounts(then: dict[str, Any], vocabulary: HouseVocabulary, move: Test) -> dict[str, int]:
    effects = {effect.name: effect for effect in vocabulary.effects}
    for name, value in then.items():
        if name not in effects:
            raise unknown("effect", name, effects)
        _check_amount(effects[name], value)
        _check_moves(effects[name], vocabulary.conditions[0], move)
    if "forbid" in then and len(then) > 1:
        raise BadInput("A forbidden move is never made, so it can have no other effect. Keep only forbid.")
    return {name: int(then[name]) for name in effects if name in then}


def _check_amount(effect: Effect, value: Any) -> None:
    if effect.amounts is None:
        if value is not True:
            raise BadInput(f"{effect.name} cannot be {value!r}. Write {effect.name} = true, or leave it out.")
    elif type(value) is not int or value not in effect.amounts:
        low, high = effect.amounts[0], effect.amounts[-1]
        raise BadInput(f"{effect.name} cannot be {value!r}. Use a whole number from {low} to {high}.")


def _check_moves(effect: Effect, moves: Condition, move: Test) -> None:
    allowed = {fact for name in effect.moves for fact in moves.answers[name].facts}
    assert not isinstance(move.accepts, WordList)
    if allowed and not allowed.issuperset(move.accepts):
        choices = listed([f'"{name}"' for name in effect.moves], "or")
        raise BadInput(f"{effect.name} goes only with move = {choices}. Say so under when.")


def _sentence(tests: Mapping[str, Test], amounts: Mapping[str, int], vocabulary: HouseVocabulary) -> str:
    phrases = {effect.name: effect.phrase for effect in vocabulary.effects}
    results = [phrases[name].format(n=n, s="" if abs(n) == 1 else "s") for name, n in amounts.items()]
    return f"When a player {' and '.join(test.phrase for test in tests.values())}, {' and '.join(results)}."
