"""What the `tune` study found, in sentences."""

import math
from collections.abc import Iterator, Sequence

from analyses.evaluation.verdicts import MATTERS
from analyses.experiment import BASELINE
from analyses.studies.tune.candidates import CONFIG_NAME, DECK_NAME, FILES_FOLDER, Candidate
from analyses.studies.tune.checks import Check
from analyses.studies.tune.knobs import DEAL
from analyses.studies.tune.study import Tuning
from analyses.studies.tune.targets import MET, MINUTES, MISSED, UNSURE, Target
from analyses.studies.tune.trials import Trial
from reports.document import Aside
from reports.sections.arm import Arm, seats_sentence
from reports.sections.changes import Voice, making
from reports.sections.rules import in_full
from reports.studies.tune.tables import all_tables, asked, everywhere
from reports.wording import RATES, amount, capital, counted, listed, scale, span, uncapital, unit_name
from simulator.metrics import SEATS
from strategies.match import Match

_NAMED_LETTERS = 4


def goal(target: Target) -> str:
    """between 20 and 30 turns, or under 5%"""
    unit = target.metric.unit
    low, high = (f"{round(end * scale(unit), 3):,g}" for end in (target.low, target.high))
    mark = "%" if unit == "share" else " points" if unit in RATES else f" {unit_name(unit)}"
    if target.text.startswith(MINUTES):
        mark += f" ({target.text})"
    if math.isinf(target.low):
        return f"{'under' if target.strict else 'at most'} {high}{mark}"
    if math.isinf(target.high):
        return f"{'over' if target.strict else 'at least'} {low}{mark}"
    return f"{low} to {high}{mark}"


def change_of(candidate: Candidate, brief: bool = False) -> str:
    """As the subject of a sentence. A `brief` one only counts a long list of letters."""
    steps = [
        _dealing(candidate.match) if name == DEAL else making({name: value})
        for name, value in candidate.rules.items()
    ]
    if brief and len(candidate.letters) > _NAMED_LETTERS:
        steps.append(f"giving {sum(map(abs, candidate.letters.values())) // 2} cards another letter")
    elif candidate.letters:
        steps.append(f"replacing {_swapped(candidate)}")
    return listed(steps) or "no change"


def _dealing(match: Match) -> str:
    hands, names = match.setup.hand_sizes, [bot.name for bot in match.bots]

    def seat(number: int) -> str:
        return f"seat {number}" + f" ({names[number - 1]})" * (len(set(names)) > 1)

    usual = max(hands, key=hands.count)
    odd = [(number, size) for number, size in enumerate(hands, 1) if size != usual]
    if not odd:
        return f"dealing {counted(usual, 'card')} each"
    if len(odd) == 1 and len(hands) > 2:
        ((number, size),) = odd
        return f"dealing {counted(size, 'card')} to {seat(number)} and {usual} to each of the others"
    if len(hands) == 2:
        return f"dealing {counted(hands[0], 'card')} to {seat(1)} and {hands[1]} to {seat(2)}"
    return f"dealing {listed(map(str, hands))} cards in seat order"


def _swapped(candidate: Candidate) -> str:
    """1 Q and 1 X with 2 E"""

    def cards(sign: int) -> str:
        counts = {letter.upper(): change * sign for letter, change in candidate.letters.items()}
        return listed(f"{count} {letter}" for letter, count in counts.items() if count > 0)

    return f"{cards(-1)} with {cards(1)}"


def question(result: Tuning) -> str:
    targets = [check.target for check in asked(result.main_checks)]
    if targets[0].origin == "default" and targets[0].metric.family == SEATS:
        aim = "an even chance of winning for these unequal players"
    else:
        aim = listed(f"{uncapital(one.metric.label)} {goal(one)}" for one in targets)
    return f"The goal: {aim}{everywhere(result)}. What is the smallest change that meets it?"


def verdict_sentences(result: Tuning) -> list[str]:
    many = len(result.pick.letters) > _NAMED_LETTERS
    letters = [f"The new deck replaces {_swapped(result.pick)}."] if many else []
    rules = {name: value for name, value in result.pick.rules.items() if name != DEAL}
    return [
        headline(result),
        *in_full(result.figures.experiment, rules),
        *letters,
        *map(Aside, _target_sentences(result)),
        *perhaps_needless(result),
        *_side_effects(result),
    ]


def headline(result: Tuning) -> str:
    several = len(asked(result.main_checks)) > 1
    targets, change = "the targets" if several else "the target", change_of(result.pick, brief=True)
    unchanged, games = result.pick.name == BASELINE, counted(result.figures.games, "fresh game")
    if result.status == MET:
        if unchanged:
            return f"The game already meets {targets}{everywhere(result)}, so nothing needs to change."
        return f"{capital(targets)} {'are' if several else 'is'} met by {change}{everywhere(result)}."
    if result.status == UNSURE:
        best = "leaving the game as it is" if unchanged else change
        return f"It takes more than {games} to tell whether {targets} can be met. The best hope is {best}."
    pruned = result.outcome and result.outcome.pruned
    nearest = f"{'Without piling up rules, the' if pruned else 'The'} nearest was {change}"
    if unchanged:
        nearest = "Nothing tried came clearly nearer than the game as it stands"
    nothing = f": nothing tried serves {all_tables(result)}" if everywhere(result) else ""
    return f"{capital(targets)} {'were' if several else 'was'} not met{nothing}. {nearest}."


def _target_sentences(result: Tuning) -> Iterator[str]:
    """The seats share a sentence. A guard is only mentioned if it is in doubt."""
    seats = [check for check in result.main_checks if check.target.metric.family == SEATS]
    together = len(seats) > 1 and len({goal(check.target) for check in seats}) == 1
    if together:
        yield from _seat_sentences(result, seats)
    for check in result.main_checks:
        if not (together and check in seats) and (check.target.origin != "guard" or check.status != MET):
            yield target_sentence(result, check)


def target_sentence(result: Tuning, check: Check) -> str:
    metric, arm = check.target.metric, Arm(result.figures, result.pick.name)
    aim = f"The {'limit' if check.target.origin == 'guard' else 'target'} is {goal(check.target)}"
    if check.after is None or arm.figure(metric) is None:
        return f"{metric.label}: it could not be measured. {aim}."
    before = Arm(result.figures, BASELINE).figure(metric) if arm.name != BASELINE else None
    was = f", from {amount(before.value, metric.unit)} before" if before else ""
    now = f"{amount(check.after.value, metric.unit)} ({span(check.after, metric.unit)})"
    where = " at the main table" if everywhere(result) else ""
    return f"{metric.label}{where}: {now}{was}. {aim}: {check.status}."


def _seat_sentences(result: Tuning, checks: Sequence[Check]) -> Iterator[str]:
    def those(status: str) -> list[str]:
        return [check.target.metric.member for check in checks if check.status == status]

    doubts = [
        f"{status} for seat{'s' * (len(seats) > 1)} {listed(seats)}"
        for status in (MISSED, UNSURE)
        if (seats := those(status))
    ]
    wins = capital(seats_sentence(Arm(result.figures, result.pick.name)))
    yield f"{wins}. The target for each is {goal(checks[0].target)}: {'; '.join(doubts) or MET}."
    if result.pick.name != BASELINE:
        before = [amount(check.before.value, "share") for check in checks if check.before]
        yield f"Without the change they win {listed(before)}."


def perhaps_needless(result: Tuning) -> Iterator[str]:
    fell_short = any(check.target.judge(check.before) == MISSED for check in asked(result.checks))
    if result.pick.name != BASELINE and not fell_short:
        yield "The change may be needless: these games do not show that the game falls short without it."


def _side_effects(result: Tuning) -> Iterator[str]:
    if result.pick.name == BASELINE:
        return
    arms = [Arm(result.figures, name) for name in (BASELINE, result.pick.name)]
    aimed = {check.target.metric.name for check in asked(result.checks)}
    by_seat = arms[0].confounded and any(check.target.metric.family == SEATS for check in result.checks)
    unasked = [
        verdict
        for verdict in result.figures.verdicts[result.pick.name]
        if verdict.label == MATTERS
        and verdict.metric not in aimed
        and not (by_seat and verdict.topic == "fairness")
    ]
    if unasked:
        lengths = f" A game then lasts {arms[1].duration}, against {arms[0].duration} before."
        does = Voice.of(result.figures, [BASELINE, result.pick.name]).does_all(unasked, sized=True)
        yield f"The change also {does}." + lengths * any(verdict.topic == "length" for verdict in unasked)


def _turned_down(result: Tuning, tried: Sequence[Trial]) -> Iterator[str]:
    """A change that would have done, but for a guard that the designer never asked for."""
    for trial in sorted(tried, key=lambda trial: trial.size):
        judged = zip(trial.targets, trial.figures, strict=True)
        unmet = [target for target, figure in judged if target.judge(figure) != MET]
        if trial.stalls and all(target.origin == "guard" for target in unmet):
            names = listed((target.metric.name for target in unmet), "or")
            fault = "makes the game too long" if names == "turns" else "leaves too many games unfinished"
            yield (
                f"{capital(change_of(result.candidates[trial.point]))} would do, but {fault}. "
                f"To allow that, give {names} a --target of your own."
            )
            return


def advice(result: Tuning) -> Iterator[str]:
    change = change_of(result.pick, brief=True)
    if result.status == MET and result.pick.name == BASELINE:
        yield "Keep the game as it is."
    elif result.status == MET:
        yield f"Try {change} in a playtest: it is the smallest change found that met every target."
    elif result.status == MISSED and result.pick.name != BASELINE:
        checks = asked(result.checks)
        worst = max(check.target.miss(check.before.value) if check.before else math.inf for check in checks)
        if everywhere(result) and any(one.status == MET != one.target.judge(one.before) for one in checks):
            why = ", unless your players are like those at a table where it worked"
        elif worst - max(check.miss for check in checks) < 1:
            why = ": on fresh deals, it does not come noticeably nearer"
        else:
            why = ": it only comes nearer"
        yield f"Do not take this change for a cure{why}."
    if result.status == MISSED and result.survey:
        yield (
            "Find out in a playtest which style your players are most like. Then tune for them alone, with "
            "--bots STYLE --no-styles."
        )
    if result.status == UNSURE:
        yield f"To play more, give simulate resume the run's folder and --games {10 * result.figures.games}."
    if result.status == MISSED and result.outcome:
        tried = counted(len(result.candidates) - 1, "change")
        yield (
            "Every allowed change was tried. Allow more with --vary, or loosen a target."
            if result.outcome.complete
            else f"The search tried {tried}, and another may still do. "
            "Raise --trials, allow more with --vary, or loosen a target."
        )
    if result.status != MET and result.outcome:
        yield from _turned_down(result, result.outcome.tried)
    if result.pick.name != BASELINE:
        deck = f", and its deck as {FILES_FOLDER}/{DECK_NAME}" if result.pick.deck else ""
        yield f"The changed game is saved with the run as {CONFIG_NAME}{deck}."
