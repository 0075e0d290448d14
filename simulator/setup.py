"""Reads an arm's rules, checks them against its cards and words, and makes its Setup."""

from collections.abc import Iterator, Mapping, Sequence

from simulator.cards import Deck
from simulator.errors import BadInput
from simulator.games import GAME_FOLDERS, find_game
from simulator.games.game import NO_DECK, Game, Setup
from simulator.house_rules.rule import HouseRule
from simulator.limits import MAX_HOUSE_RULES
from simulator.options import Option, Rules, Value, find_option
from simulator.wordplay.cards.deck import LetterDeck
from simulator.wordplay.coverage import coverage_warnings
from simulator.wordplay.words.wordlist import WordList


def options_of(game: Game, declared: Sequence[HouseRule] = ()) -> dict[str, Option]:
    """A game's own options, then a switch for each house rule, which takes the place of a namesake."""
    if len(declared) > MAX_HOUSE_RULES:
        raise BadInput(
            f"There are {len(declared)} house rules. Keep at most {MAX_HOUSE_RULES} in one config."
        )
    for rule in declared:
        if rule.name in ("players", "deal-size", "deck"):
            raise BadInput(f"House rule '{rule.name}' has the name of an option of {game.title}. Rename it.")
        if any(other.name == f"rate-{rule.name}" for other in declared):
            raise BadInput(
                f"House rules '{rule.name}' and 'rate-{rule.name}' would share the metric "
                f"fired-rate-{rule.name}. Rename one."
            )
    return {**game.options, **{rule.name: rule.option for rule in declared}}


def read_rules(
    game: Game, changes: Mapping[str, Value], declared: Sequence[HouseRule] = ()
) -> dict[str, Value]:
    """The defaults with `changes` parsed and checked."""
    options = options_of(game, declared)
    rules = {name: option.default for name, option in options.items()}
    for name, value in changes.items():
        if name not in options and game.name in GAME_FOLDERS:
            _refuse_rule_of_another_game(game, name)
        rules[name] = find_option(options, name).parse(value)
    return rules


def _refuse_rule_of_another_game(game: Game, name: str) -> None:
    for other in map(find_game, GAME_FOLDERS):
        if name in other.options:
            raise BadInput(
                f"'{name}' is a rule of {other.title}, not of {game.title}. Add --game {other.name}."
            )


def make_setup(
    game: Game,
    changes: Mapping[str, Value],
    deck: Deck,
    vocabularies: Sequence[WordList],
    declared: Sequence[HouseRule] = (),
    roles: Deck = NO_DECK,
) -> Setup:
    """Checks all that can be checked before play. Give a word game one vocabulary, or one a seat."""
    rules: Rules = read_rules(game, changes, declared)
    if not game.has("words"):
        deck, warnings = game.prepare(rules, deck)
        game.check(setup := Setup(game, rules, deck, (), warnings=tuple(warnings), roles=roles))
        return setup
    if len(vocabularies) not in (1, rules["players"]):
        raise BadInput(
            f"There are {len(vocabularies)} bots for {rules['players']} players. "
            "Name one bot, or one for each seat."
        )
    in_force = [rule for rule in declared if rules[rule.name]]
    namesakes = [rule.name for rule in declared if rule.name in game.options]
    rules = {**rules, **{name: game.options[name].default for name in namesakes}}
    seats = tuple(vocabularies) * (rules["players"] // len(vocabularies))
    deck, warnings = game.prepare(rules, deck)
    assert isinstance(deck, LetterDeck)
    doubts = [*warnings, *coverage_warnings(deck, seats), *_missing_letters(game, deck, in_force)]
    for rule in in_force:
        doubts += game.house_doubts(rule, rules, deck, game.hand_sizes(rules, deck))
    return Setup(game, rules, deck, seats, tuple(declared), tuple(doubts), tuple(in_force))


def _missing_letters(game: Game, deck: LetterDeck, in_force: Sequence[HouseRule]) -> Iterator[str]:
    """`lays-letter = "qxz"` names one card of three letters, which is seldom what was meant."""
    on_letters = [condition.name for condition in game.house.conditions if condition.takes == "letters"]
    for rule in in_force:
        for name in on_letters:
            letters = rule.when[name].accepts if name in rule.when else ()
            assert isinstance(letters, tuple)
            for letter in (str(each) for each in letters if each not in deck.faces):
                several = len(letter) > 1 and set(letter) <= set(deck.faces)
                cure = f" For any one of those letters, write {name} = {list(letter)}." if several else ""
                yield f"House rule '{rule.name}' names '{letter}', but {deck.name} has no such card.{cure}"
