"""One arm of an experiment, frozen and validated: the rules, and any cards and words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from simulator.errors import BadInput
from simulator.fingerprints import fingerprint
from simulator.games import GAME_FOLDERS, find_game
from simulator.games.game import Game
from simulator.house_rules.rule import HouseRule
from simulator.limits import MAX_HOUSE_RULES
from simulator.metrics import Metric, fairness_metrics, house_metrics, length_metrics
from simulator.options import Option, Rules, Value, find_option
from simulator.wordplay.cards.deck import Deck
from simulator.wordplay.coverage import coverage_warnings
from simulator.wordplay.words.wordlist import WordList


@dataclass(frozen=True)
class Setup:
    game_name: str
    rules: Rules  # every option, house rules too
    deck: Deck  # as played: ids are those in transcripts
    vocabularies: tuple[WordList, ...]  # one a seat, or none in a game without words
    declared: tuple[HouseRule, ...] = ()  # on or off
    warnings: tuple[str, ...] = ()
    # House rules that have taken a newer option's name, on or off. In `rules` the option keeps its default.
    namesakes: Rules = field(default_factory=dict)

    @property
    def stated_rules(self) -> Rules:
        """As the designer would give them."""
        return {**self.rules, **self.namesakes}

    @property
    def game(self) -> Game:
        return find_game(self.game_name)

    @property
    def players(self) -> int:
        return self.rules["players"]

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        return self.game.hand_sizes(self.rules, self.deck)

    @property
    def house_rules(self) -> tuple[HouseRule, ...]:
        """Those in force."""
        return tuple(rule for rule in self.declared if self.stated_rules[rule.name])

    def metrics(self) -> dict[str, Metric]:
        metrics = [
            *length_metrics(),
            *fairness_metrics(self.players),
            *self.game.metrics(self),
            *house_metrics(self.declared, self.house_rules),
        ]
        return {metric.name: metric for metric in metrics}

    @cached_property
    def digest(self) -> str:
        """The same for two set-ups only if they play alike. File names play no part.

        Nor do options at their defaults, so that a game can gain some and its saved runs go on.
        """
        options = options_of(self.game, self.declared)
        rules = {name: value for name, value in self.stated_rules.items() if value != options[name].default}
        house = [
            ({name: test.accepts for name, test in rule.when.items()}, rule.then) for rule in self.house_rules
        ]
        return fingerprint(
            self.game_name, self.game.rules_version, rules, self.deck.cards, self.vocabularies, house
        )


def options_of(game: Game, declared: Sequence[HouseRule] = ()) -> dict[str, Option]:
    """A game's own options, then a switch for each house rule."""
    if len(declared) > MAX_HOUSE_RULES:
        raise BadInput(
            f"There are {len(declared)} house rules. Keep at most {MAX_HOUSE_RULES} in one config."
        )
    for rule in declared:
        if rule.name in game.options.keys() - game.newer_options or rule.name == "deck":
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
) -> Setup:
    """Checks all that can be checked before play. Give a word game one vocabulary, or one a seat."""
    rules: Rules = read_rules(game, changes, declared)
    if not game.has("words"):
        deck, warnings = game.prepare(rules, deck)
        return Setup(game.name, rules, deck, (), warnings=tuple(warnings))
    if len(vocabularies) not in (1, rules["players"]):
        raise BadInput(
            f"There are {len(vocabularies)} bots for {rules['players']} players. "
            "Name one bot, or one for each seat."
        )
    in_force = [rule for rule in declared if rules[rule.name]]
    namesakes = {rule.name: rules[rule.name] for rule in declared if rule.name in game.options}
    rules = {**rules, **{name: game.options[name].default for name in namesakes}}
    seats = tuple(vocabularies) * (rules["players"] // len(vocabularies))
    deck, warnings = game.prepare(rules, deck)
    doubts = [*warnings, *coverage_warnings(deck, seats), *_missing_letters(game, deck, in_force)]
    for rule in in_force:
        doubts += game.house_doubts(rule, rules, deck, game.hand_sizes(rules, deck))
    return Setup(game.name, rules, deck, seats, tuple(declared), tuple(doubts), namesakes)


def _missing_letters(game: Game, deck: Deck, in_force: Sequence[HouseRule]) -> Iterator[str]:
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
