"""What a search may change, as --vary names it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from analyses.deck.subjects import dealable, faces
from analyses.experiment import Experiment
from analyses.experiment.ranges import expand_range
from analyses.experiment.typed import split_rules
from analyses.studies.tune.targets import Goal, players_differ
from simulator.cells import Figure, cells_of, unknown_cell
from simulator.errors import BadInput, unknown
from simulator.metrics import SEATS
from simulator.options import PLAYERS, Chance, Choice, DealSize, Option, Switch, Value, Whole
from simulator.role_metrics import is_about_roles
from simulator.roles import ROLES
from strategies.match import Match

RULES, HOUSE_RULES, LETTERS, HANDICAP = GROUPS = ("rules", "house-rules", "letters", "handicap")
DEAL = "deal-size"
CARD_SIZE = 0.25  # of one card dealt or relettered, where a changed rule counts 1

# Who sits where and with whom, or giving up sooner, is no change to the game's design.
_NOT_RULES = (PLAYERS.name, "teams", "starter", "turn-limit", "move-limit")
_OTHER_NAMES = {"options": RULES, "deck": LETTERS, "handicaps": HANDICAP}


@dataclass(frozen=True)
class Knob:
    """One thing that may change: a rule, the cards dealt to a seat, or the copies of a letter."""

    kind: Literal["rule", "hand", "letter"]
    name: str  # of the rule or the letter, or the seat's number
    values: tuple[Value, ...]
    start: int  # the place in `values` of the game as it stands
    offsets: tuple[float, ...] = ()  # each value less the start's, if they are amounts

    def size(self, place: int) -> float:
        """How large a change it is to take the value at `place`."""
        if place == self.start:
            return 0.0
        distance = abs(self.offsets[place]) if self.offsets else 0.0
        if self.kind == "rule":
            return 1 + (distance / max(map(abs, self.offsets)) / 2 if distance else 0)
        # A relettered card shows in two letters.
        return CARD_SIZE * distance / 2 if self.kind == "letter" else CARD_SIZE * distance + 0.5


def what_varies(experiment: Experiment, baseline: Match, targets: Sequence[Goal]) -> list[str]:
    """With nothing named: a handicap if the targets are the wins of unequal players, and else the rules."""
    if named := experiment.asked.get("vary"):
        names = [*GROUPS, *_OTHER_NAMES, *experiment.options]
        parts = (part for text in named for part in split_rules(text, names, experiment.cell))
        return list(dict.fromkeys(part if "." in part.partition("=")[0] else part.lower() for part in parts))
    if _role_cells(experiment) and any(is_about_roles(target.metric) for target in targets):
        return [ROLES] if all(is_about_roles(target.metric) for target in targets) else [ROLES, RULES]
    about_seats = all(target.metric.family == SEATS for target in targets)
    return [HANDICAP if about_seats and players_differ(baseline) and experiment.game.has("hands") else RULES]


def read_knobs(experiment: Experiment, baseline: Match, vary: Sequence[str]) -> list[Knob]:
    """A rule that is named keeps its own values, whatever group it is also in."""
    given: dict[str, str] = {}
    options = experiment.options
    for text in vary:
        name, _, listed = (part.strip() for part in text.partition("="))
        if option := experiment.option(name):
            name, options[option.name] = option.name, option
        elif "." in name and any(sheet.cards for sheet in experiment.sheets):
            raise unknown_cell(experiment.sheets, name)
        elif (name := _OTHER_NAMES.get(name, name)) not in GROUPS:
            raise unknown("thing to vary", name, [*GROUPS, *experiment.options])
        if name in given or (listed and name in (RULES, HOUSE_RULES)):
            raise BadInput(f"Cannot vary '{text}'. Name each thing once, and give values only for one rule.")
        given[name] = listed
    if HANDICAP in given and (clash := given.keys() & {DEAL, PLAYERS.name}):
        raise BadInput(
            f"A handicap sets each seat's deal, so {min(clash)} cannot vary too. Keep one of them."
        )
    if given.get(ROLES) == "":
        options |= (cells := _role_cells(experiment))
        given = dict.fromkeys(cells, "") | given
    knobs = [
        _rule_knob(experiment, baseline, option, given.get(name, ""))
        for name, option in options.items()
        if name in given or _in_group(experiment, option, given)
    ]
    if HOUSE_RULES in given and not experiment.house_rules:
        raise BadInput("There are no house rules to vary. Declare some in a file, and name it with --config.")
    if HANDICAP in given:
        experiment.game.need("hands", "--vary handicap")
        knobs += _hand_knobs(experiment, baseline, given[HANDICAP])
    if LETTERS in given:
        experiment.game.need("words", "--vary letters")
        if any(option.kind == "cell" for option in options.values()):
            raise BadInput("The letters cannot vary beside a cell of the deck. Save that change in its file.")
        knobs += _letter_knobs(baseline, given[LETTERS])
    return [knob for knob in knobs if len(knob.values) > 1]


def _role_cells(experiment: Experiment) -> dict[str, Option]:
    """The numbers on the sheet of roles that the designer has not set."""
    cells = cells_of(experiment.sheets[1]).items()
    return {
        name: cell
        for name, cell in cells
        if isinstance(cell.values, Figure) and name not in experiment.settings
    }


def _in_group(experiment: Experiment, option: Option, given: dict[str, str]) -> bool:
    """What the designer has set stays as it is. A chance describes the players, and not the rules."""
    if option.name in experiment.settings or (option.name == DEAL and HANDICAP in given):
        return False
    if option.kind == "house" and HOUSE_RULES in given:
        return True
    return RULES in given and option.name not in _NOT_RULES and not isinstance(option.values, Chance)


def _listed(experiment: Experiment, name: str, text: str) -> list[Value]:
    typed = [value.strip() for part in text.split(",") for value in expand_range(name, part)]
    return list(dict.fromkeys(experiment.rules({name: value})[name] for value in typed))


def _rule_knob(experiment: Experiment, baseline: Match, option: Option, listed: str) -> Knob:
    now, sizes = baseline.setup.rules.get(option.name, option.default), set(baseline.setup.hand_sizes)
    tried = _listed(experiment, option.name, listed) if listed else list(_near(option, now, baseline))
    # A deal of `all` is a number too.
    amount = sizes.pop() if option.name == DEAL and len(sizes) == 1 else now
    others = [value for value in dict.fromkeys(tried) if value not in (now, amount)]
    amounts = sorted(value for value in (amount, *others) if not isinstance(value, bool | str))
    if len(amounts) <= len(others):
        return Knob("rule", option.name, (now, *others), 0)
    start, values = amounts.index(amount), tuple(now if value == amount else value for value in amounts)
    return Knob("rule", option.name, values, start, tuple(each - amounts[start] for each in amounts))


def _near(option: Option, now: Value, baseline: Match) -> Iterator[Value]:
    """The values worth trying when none are listed."""
    if option.cures:
        yield from option.cures
        return
    match option.values:
        case Switch():
            yield not now
        case Choice(choices):
            yield from choices
        case Chance():
            yield from (0.0, 0.25, 0.5, 0.75, 1.0)
        case DealSize():
            most = len(dealable(baseline.setup.deck)) // baseline.setup.players
            yield from range(min(3, most), min(2 * max(baseline.setup.hand_sizes), most) + 1)
        case Figure() if isinstance(now, int):
            yield from _near(replace(option, values=Whole(min(2 * now, 0), 2 * abs(now) + 2)), now, baseline)
        case Whole(low, high) if isinstance(now, int):
            first, last = max(now - max(2, now // 2), low), min(now + max(2, now), high)
            yield from range(first, last + 1, max((last - first) // 15, 1))
        case Whole(low, high):
            yield from range(low, min(low + 8, high) + 1)
        case _ if isinstance(now, float):
            yield from (round(now * times, 6) for times in (0.5, 0.75, 1.25, 1.5, 2))
        case _:
            yield from (option.default, *option.readings)


def _hand_knobs(experiment: Experiment, baseline: Match, listed: str) -> Iterator[Knob]:
    sizes, cards = baseline.setup.hand_sizes, len(dealable(baseline.setup.deck))
    largest = min(3 * max(sizes), cards - len(sizes) + 1)
    tried = _listed(experiment, DEAL, listed) if listed else range(1, largest + 1)
    if not all(isinstance(size, int) for size in tried):
        raise BadInput(f"handicap cannot be '{listed}'. List the hand sizes to try, such as handicap=5..19.")
    for seat, now in enumerate(sizes, 1):
        yield _counted("hand", str(seat), sorted({now, *map(int, tried)}), now)


def _letter_knobs(baseline: Match, listed: str) -> Iterator[Knob]:
    counts = {face.letter: len(face.cards) for face in faces(baseline.setup.deck) if face.letter}
    letters = list(dict.fromkeys(re.findall(r"[^\s,]+", listed))) or list(counts)
    if missing := [letter for letter in letters if letter not in counts]:
        raise unknown("letter", missing[0], counts)
    if len(letters) < 2:
        raise BadInput("The deck keeps its size, so at least two letters must vary. Write letters=q,x,e.")
    for letter in letters:
        now = counts[letter]
        yield _counted("letter", letter, range(now + max(now, 4) + 1), now)


def _counted(kind: Literal["hand", "letter"], name: str, counts: Sequence[int], now: int) -> Knob:
    return Knob(kind, name, tuple(counts), counts.index(now), tuple(count - now for count in counts))
