"""A section for each question that the reports answer. Every sentence is made from a study's result."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from inquiry import OTHER_DECK, Inquiry

import fairdeal
from analyses.experiment import BASELINE
from analyses.studies.sweep import Sweep
from analyses.studies.tune import Tuning
from analyses.tuning.targets import MET
from analyses.verdicts import CANNOT_TELL, FLIPS, HOLDS, MATTERS, Verdict, agreement, judge_order, overall
from fairdeal.run import document_of
from reports.charts import Chart
from reports.document import Block, Bullets, Cell, Paragraph, Section, Table
from reports.sections import card_verdicts, deals, readings, tuning_verdicts
from reports.sections.arm import CONFOUNDED, Arm, length_sentence, order_sentence, seats_sentence
from reports.sections.attention import worry_sentences
from reports.sections.changes import CHANGE_UNITS, GAP_NOTE, THRESHOLD_NOTE, Voice, change_cell, overall_label
from reports.sections.details import family_charts, figures_table
from reports.sections.switches import interaction_sentence
from reports.studies.audit import changes_table
from reports.text import slug
from reports.wording import capital, counted, in_100, listed, uncapital
from simulator.metrics import SEATS

CHILD, PARENT, OLDER_CHILD = "six-year-old", "parent", "eight-year-old"
_DEPENDS = "Does it depend on the players or the deck?"
_DRAMA = ("lead-changes", "comeback-rate")


@dataclass(frozen=True)
class Finding:
    verdict: Sequence[str]  # for the top of the report
    section: Section


def _charts(result: Any, *names: str) -> list[Block]:
    """Those of the study's own report, by name."""
    blocks = (block for section in document_of(result).sections for block in section.blocks)
    return [
        block for block in blocks if isinstance(block, Chart) and slug(block.name or block.label) in names
    ]


def _depends(sentences: Sequence[str]) -> list[Block]:
    return [Paragraph(_DEPENDS), Bullets(sentences)]


def _holds(where: str, pairs: Mapping[str, tuple[Sequence[Verdict], Sequence[Verdict]]], voice: Voice) -> str:
    """`pairs` gives each subject's verdicts at the standard table, and `where`."""
    found = {subject: agreement(*pair) for subject, pair in pairs.items()}
    held, flipped, unsure = (
        [subject for subject in found if found[subject] == label] for label in (HOLDS, FLIPS, CANNOT_TELL)
    )
    if len(held) == len(found):
        return f"With {where}, every verdict above holds."
    if len(unsure) == len(found):
        return f"With {where}, the sample cannot tell whether these verdicts hold."
    return "".join(
        [
            f"With {where}, the verdict holds for {len(held)} of the {len(found)}.",
            *(f" It fails for {name}, which there {voice.instead(*pairs[name])}." for name in flipped),
            f" The sample cannot tell for {listed(unsure)}." * bool(unsure),
        ]
    )


def turn_order(inquiry: Inquiry) -> Finding:
    result: Tuning = inquiry.ask(fairdeal.tune, 5, trials=_trials(inquiry))
    others = inquiry.elsewhere(fairdeal.simulate, rule=result.pick.rules or None)

    def orders(found: Any) -> list[str]:
        """As the rules stand, and then after the change if there is one."""
        figures = found.figures
        return [order_sentence(Arm(figures, arm), judge_order(figures.measured, arm)) for arm in figures.arms]

    def depends(where: str, other: Any) -> str:
        before, *after = orders(other)
        mixed = f" {CONFOUNDED}" * Arm(other.figures, BASELINE).confounded
        return f"With {where}, {before}." + "".join(f" After the change, {each}." for each in after) + mixed

    opening, cure = f"{capital(orders(result)[0])}.", _tuning(result, "a turn-order gap")
    worries = worry_sentences(result.worries, {"these rules": Arm(result.figures, result.pick.name)})
    blocks: list[Block] = [
        Paragraph(f"{opening} {length_sentence(Arm(result.figures, BASELINE))} {GAP_NOTE}"),
        Paragraph(" ".join(cure)),
        *_charts(result, "finished-games-won"),
        *[Paragraph(f"Also worth attention in that game: {' '.join(worries)}")] * bool(worries),
        *_depends([depends(where, other) for where, other in others.items()]),
    ]
    return Finding([opening, cure[0]], Section("Is turn order fair, and what would make it so?", blocks))


def _trials(inquiry: Inquiry) -> int | None:
    """The search's own number, but for a trial run."""
    return None if inquiry.games >= 3000 else max(inquiry.games // 20, 3)


def _tuning(result: Tuning, aim: str) -> list[str]:
    asked = [check for check in result.checks if check.target.origin != "guard"]
    goal = f"The search aimed for {aim} of {tuning_verdicts.goal(asked[0].target)}."
    sentences = [f"{goal} {tuning_verdicts.headline(result)}"]
    if result.pick.name == BASELINE:
        return sentences
    before, after = (Arm(result.figures, arm) for arm in result.figures.arms)
    told = [check for check in result.checks if check in asked or check.status != MET]
    return [
        *sentences,
        f"That is the pick of {counted(len(result.candidates) - 1, 'change')} tried, by a search that "
        f"prefers small ones. It was then played on {counted(result.figures.games, 'fresh deal')}.",
        *(tuning_verdicts.target_sentence(result, check) for check in told),
        f"A game then lasts {after.duration}, against {before.duration} before.",
    ]


def extras(inquiry: Inquiry) -> Finding:
    plan = inquiry.plan
    grid = {option: values for option, (_, *values) in plan.extras.items()}
    scale = min(5, 20 / 2 ** len(grid))
    result: Sweep = inquiry.ask(fairdeal.sweep, scale, grid=grid)
    others = inquiry.elsewhere(fairdeal.sweep, scale / 2, grid=grid)

    def arm_with(on: Sequence[str]) -> str:
        arm = result.grid.arm_at({option: values[option in on] for option, values in grid.items()})
        assert arm, "every combination can be played"
        return arm

    every = f"having {'both' if len(grid) == 2 else 'every kind'}"
    arms = {name: arm_with([option]) for option, (name, *_) in plan.extras.items()} | {
        every: arm_with(list(grid))
    }
    none, whole = (Arm(result.figures, arm) for arm in (arm_with([]), arms[every]))
    verdicts = {name: result.figures.verdicts[arm] for name, arm in arms.items()}
    sentences = [f"{capital(name)} {Voice.of(none).effect(found)}." for name, found in verdicts.items()]
    sums = [interaction_sentence([found]) for found in result.factors if found.factor.kind == "interaction"]
    rows = verdicts | {
        f"{every}, with {where}": other.figures.verdicts[arms[every]] for where, other in others.items()
    }
    table = Table(
        ["Added", *(none.primary(verdict.topic).label for verdict in verdicts[every]), "Verdict"],
        [
            [Cell(capital(name)), *map(change_cell, found), overall_label(found)]
            for name, found in rows.items()
        ],
        f"{CHANGE_UNITS} {THRESHOLD_NOTE}",
    )
    drama = figures_table({"without": none, every: whole}, [whole.metrics[name] for name in _DRAMA])
    depends = [
        _holds(
            where,
            {name: (verdicts[name], other.figures.verdicts[arm]) for name, arm in arms.items()},
            Voice.of(Arm(other.figures, none.name)),
        )
        for where, other in others.items()
    ]
    blocks: list[Block] = [
        Paragraph(f"Each is set beside a game with no {plan.extra} at all, which lasts {none.duration}."),
        Bullets([*sentences, *sums]),
        table,
        drama,
        *(chart for chart in family_charts({"": whole}) if chart.name == "swing"),
        *_depends(depends),
    ]
    weighty = [
        sentence
        for (name, found), sentence in zip(verdicts.items(), sentences, strict=True)
        if name == every or overall(found) == MATTERS
    ]
    lead = f"Beside a game with no {plan.extra}, {uncapital(' '.join(weighty))}"
    return Finding([lead], Section(f"What does each {plan.extra} do?", blocks))


def deal_sizes(inquiry: Inquiry) -> Finding:
    sizes = inquiry.plan.deals
    result: Sweep = inquiry.ask(fairdeal.sweep, grid={"deal-size": sizes, "players": range(2, 9)})
    others = inquiry.elsewhere(fairdeal.sweep, grid={"deal-size": sizes})
    opening = deals.deal_sentences(result)[0]
    tried = f"Hands of {listed(map(str, sizes))} cards were tried, as far as the deck allows."
    depends = [
        f"With {where}, {uncapital(deals.deal_sentences(other)[0])}"
        + f" {CONFOUNDED}" * Arm(other.figures, other.grid.cells[0].arm).confounded
        for where, other in others.items()
    ]
    blocks = [
        Paragraph(f"{opening} {tried}"),
        *deals.deals_section(result).blocks,
        *_charts(result, "length", "fairness"),
    ]
    return Finding(
        [opening], Section("Which deal size suits each player count?", [*blocks, *_depends(depends)])
    )


def unclear_sentences(inquiry: Inquiry) -> Finding:
    result = inquiry.ask(fairdeal.audit)
    others = inquiry.elsewhere(fairdeal.audit)
    sentences = readings.rulebook_sentences(result)

    def depends(where: str, other: Any) -> str:
        there = {finding.variation.name: finding.verdicts for finding in other.findings}
        pairs = {
            finding.variation.name: (finding.verdicts, there[finding.variation.name])
            for finding in result.sentences
            if finding.variation.name in there
        }
        return _holds(where, pairs, Voice.of(Arm(other.figures, BASELINE)))

    blocks: list[Block] = [
        Paragraph(" ".join(sentences)),
        changes_table(result, result.sentences, "Each point's weightiest reading"),
        *_charts(result, "readings-length"),
        *_depends([depends(where, other) for where, other in others.items()]),
    ]
    verdict = [sentences[0], *readings.table_sentences(result)]
    return Finding(verdict, Section("Which unclear sentences matter?", blocks))


def cards(inquiry: Inquiry) -> Finding:
    result = inquiry.ask(fairdeal.cards, 5)
    others = inquiry.elsewhere(fairdeal.cards, 4)
    sentences, advice = card_verdicts.verdict_sentences(result), card_verdicts.advice_sentences(result)
    changes: list[Block] = [Paragraph("What to change (these cures have not been played):"), Bullets(advice)]
    blocks: list[Block] = [
        Paragraph(" ".join(sentences)),
        *(changes if advice else [Paragraph("No card was surely too strong, too weak or idle.")]),
        *_charts(result, "worth"),
        *_depends(
            [f"With {where}, {uncapital(card_verdicts.headline(other))}" for where, other in others.items()]
        ),
    ]
    return Finding(sentences[:1], Section("Which cards should change?", blocks))


def child_and_parent(inquiry: Inquiry) -> Finding:
    pair = [CHILD, PARENT]
    result: Tuning = inquiry.ask(
        fairdeal.tune, 2, bots=pair, target="even", vary=inquiry.plan.handicaps, trials=_trials(inquiry)
    )
    arms = [Arm(result.figures, arm) for arm in result.figures.arms]
    wins = in_100(arms[0].members(SEATS)["1"].value)
    opening = f"Alone against a parent and with equal hands, a six-year-old wins {wins} of every 100 games."
    cure = _tuning(result, "a win rate for each player")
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
        Paragraph(" ".join(cure)),
        *_charts(result, "all-games-won"),
        *_depends(depends),
    ]
    return Finding([f"{opening} {cure[0]}"], Section("Can a six-year-old beat a parent?", blocks))


QUESTIONS: Sequence[Callable[[Inquiry], Finding]] = (
    turn_order,
    extras,
    deal_sizes,
    unclear_sentences,
    cards,
    child_and_parent,
)
