"""The two questions that a search answers: a fair turn order, and an even game for a child."""

from typing import Any

from inquiry import OTHER_DECK, Finding, Inquiry, charts_of, depends_on

import fairdeal
from analyses.experiment import BASELINE
from analyses.tune.study import Check, Tuning
from analyses.tune.targets import MET, MISSED
from analyses.verdicts import MATTERS, judge_order
from reports.document import Block, Paragraph, Section
from reports.sections.arm import Arm, length_sentence, order_sentence, seats_sentence
from reports.sections.attention import worry_sentences
from reports.sections.changes import GAP_NOTE
from reports.tune.verdicts import change_of, goal, perhaps_needless, target_sentence
from reports.wording import capital, counted, in_100, listed, with_span
from simulator.metrics import SEATS

CHILD, PARENT, OLDER_CHILD = "six-year-old", "parent", "eight-year-old"


def turn_order(inquiry: Inquiry) -> Finding:
    result: Tuning = inquiry.ask(fairdeal.tune, 5, trials=_trials(inquiry))
    others = inquiry.elsewhere(fairdeal.simulate, 2, rule=result.pick.rules or None)

    def orders(found: Any) -> list[str]:
        """As the rules stand, and then after the change if there is one."""
        figures = found.figures
        return [order_sentence(Arm(figures, arm), judge_order(figures.measured, arm)) for arm in figures.arms]

    def depends(where: str, other: Any) -> str:
        before, *after = orders(other)
        return f"With {where}, {before}." + "".join(f" After the change, {each}." for each in after)

    gap = result.checks[0]
    opening = f"{capital(orders(result)[0])}."
    cure = _cure(result, f"brings the turn-order gap {goal(gap.target)}", f"the gap is {_reached(gap)}")
    uncured = [
        where
        for where, other in others.items()
        if other.variant and other.order[other.variant].label == MATTERS
    ]
    cure += f" With {listed(uncured, 'or')}, turn order stays unfair even so." * bool(uncured)
    worries = worry_sentences(result.worries, {"these rules": Arm(result.figures, result.pick.name)})
    attention = "Also worth attention" + " after that change" * (result.pick.name != BASELINE)
    blocks: list[Block] = [
        Paragraph(f"{opening} {length_sentence(Arm(result.figures, BASELINE))} {GAP_NOTE}"),
        Paragraph(" ".join([cure, *_method(result)])),
        *charts_of(result, "finished-games-won"),
        *[Paragraph(f"{attention}: {' '.join(worries)}")] * bool(worries),
        *depends_on([depends(where, other) for where, other in others.items()]),
    ]
    return Finding([opening, cure], Section("Is turn order fair, and what would make it so?", blocks))


def child_and_parent(inquiry: Inquiry) -> Finding:
    pair = [CHILD, PARENT]
    result: Tuning = inquiry.ask(
        fairdeal.tune, 2, bots=pair, target="even", vary=inquiry.plan.handicaps, trials=_trials(inquiry)
    )
    wins = in_100(Arm(result.figures, BASELINE).members(SEATS)["1"].value)
    opening = f"Alone against a parent and with equal hands, a six-year-old wins {wins} of every 100 games."
    child = result.checks[0]
    cure = _cure(result, f"gives each {goal(child.target)} of the games", f"the child wins {_reached(child)}")
    variations = {
        "an eight-year-old in the child's seat": {"bots": [OLDER_CHILD, PARENT]},
        "an expert for a parent": {"bots": [CHILD, "expert"]},
        OTHER_DECK: {"bots": pair, "deck": inquiry.other_deck},
    }
    depends = []
    for where, options in variations.items():
        # A sweep of one cell, since a comparison would spend games on other tables.
        other = inquiry.ask(
            fairdeal.sweep, 0.25, grid={"players": [2]}, set=result.pick.rules or None, **options
        )
        (arm,) = other.figures.arms
        same = "the same handicap" if result.pick.rules else "equal hands"
        depends.append(f"With {same} and {where}, {seats_sentence(Arm(other.figures, arm))}.")
    blocks: list[Block] = [
        Paragraph(opening),
        Paragraph(" ".join([cure, *_method(result)])),
        *charts_of(result, "all-games-won"),
        *depends_on(depends),
    ]
    return Finding([f"{opening} {cure}"], Section("Can a six-year-old beat a parent?", blocks))


def _trials(inquiry: Inquiry) -> int | None:
    """The search's own number, but for a trial run."""
    return None if inquiry.games >= 3000 else max(inquiry.games // 20, 3)


def _reached(check: Check) -> str:
    return with_span(check.after, check.target.metric.unit) if check.after else "a figure that is unknown"


def _cure(result: Tuning, aim: str, outcome: str) -> str:
    """`aim` is what a cure does, as a predicate, and `outcome` a clause on the game with the pick."""
    none = f"No change that was tried {'surely ' * (result.status != MISSED)}{aim}."
    if result.pick.name == BASELINE:
        return "That needs no cure." if result.status == MET else none
    change = change_of(result.pick)
    found = f"The smallest change found that {aim} is" if result.status == MET else f"{none} The nearest is"
    return " ".join([f"{found} {change}. Then {outcome}.", *perhaps_needless(result)])


def _method(result: Tuning) -> list[str]:
    if result.pick.name == BASELINE:
        return []
    before, after = (Arm(result.figures, arm) for arm in result.figures.arms)
    options = result.experiment.options
    doubts = [check for check in result.checks if check.target.origin == "guard" and check.status != MET]
    return [
        *(f"({name}: {options[name].meaning})" for name in result.pick.rules if name != "deal-size"),
        f"A game then lasts {after.duration}, against {before.duration} before.",
        *(target_sentence(result, check) for check in doubts),
        f"That is the pick of {counted(len(result.candidates) - 1, 'change')} tried, by a search that "
        f"prefers small ones. Its figures come from {counted(result.figures.games, 'fresh deal')}.",
    ]
