"""A section for each question that the reports answer. Every sentence is made from a study's result."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from cures import child_and_parent, turn_order
from inquiry import Finding, Inquiry, charts_of, depends_on

import fairdeal
from analyses.experiment import BASELINE
from analyses.sweep.study import Sweep
from analyses.verdicts import (
    CANNOT_TELL,
    FLIPS,
    HOLDS,
    MATTERS,
    NO_EFFECT,
    Verdict,
    agreement,
    overall,
    topic_agreement,
)
from reports.audit import readings
from reports.audit.report import changes_table, players_section, to_settle
from reports.cards import verdicts as card_verdicts
from reports.document import Block, Bullets, Cell, Paragraph, Section, Table
from reports.sections.arm import Arm
from reports.sections.changes import CHANGE_UNITS, THRESHOLD_NOTE, Voice, change_cell, overall_label
from reports.sections.details import family_charts
from reports.sweep import deals
from reports.sweep.cells import range_sentence
from reports.sweep.switches import interaction_sentence
from reports.wording import capital, cell, listed, uncapital

_CARDS = "Which cards should change?"
_DRAMA = ("lead-changes", "comeback-rate")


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

    def differs(name: str) -> str:
        kept = [topic_agreement(*pair) for pair in zip(*pairs[name], strict=True) if pair[0].label == MATTERS]
        also = "also " * (set(kept) == {HOLDS})
        return f" It differs for {name}, which there {also}{voice.instead(*pairs[name])}."

    return "".join(
        [
            f"With {where}, the verdict is confirmed for {len(held)} of the {len(found)}.",
            *map(differs, flipped),
            f" The sample cannot tell for {listed(unsure)}." * bool(unsure),
        ]
    )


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
    metrics = [whole.metrics[name] for name in _DRAMA]
    drama = Table(
        ["With", *(metric.label for metric in metrics)],
        [
            [capital(name), *(cell(Arm(result.figures, arm).figure(each), each.unit) for each in metrics)]
            for name, arm in ({f"no {plan.extra}": none.name} | arms).items()
        ],
        " ".join(f"{metric.label}: {uncapital(metric.meaning)}" for metric in metrics),
    )
    depends = [
        _holds(
            where,
            {name: (verdicts[name], other.figures.verdicts[arm]) for name, arm in arms.items()},
            Voice.of(Arm(other.figures, none.name)),
        )
        for where, other in others.items()
    ]
    blocks: list[Block] = [
        Paragraph(
            f"Each is set beside a game with no {plan.extra} at all, which lasts {none.duration}. These "
            "verdicts are on the game as a whole. What a card is worth to the player who holds it is "
            f"another matter, told under '{_CARDS}'"
        ),
        Bullets([*sentences, *sums]),
        table,
        drama,
        *(chart for chart in family_charts({"": whole}) if chart.name == "swing"),
        *depends_on(depends),
    ]
    weighty = [
        sentence
        for (name, found), sentence in zip(verdicts.items(), sentences, strict=True)
        if name == every or any(each.direction and each.label != NO_EFFECT for each in found)
    ]
    if quiet := [name for name, found in verdicts.items() if name != every and overall(found) == NO_EFFECT]:
        weighty.append(
            f"Adding just {listed(quiet, 'or')} does not noticeably change length, finishing or turn order."
        )
    lead = f"Beside a game with no {plan.extra}, {uncapital(' '.join(weighty))}"
    return Finding([lead], Section(f"What does each {plan.extra} do?", blocks))


def deal_sizes(inquiry: Inquiry) -> Finding:
    sizes = inquiry.plan.deals
    result: Sweep = inquiry.ask(fairdeal.sweep, grid={"deal-size": sizes, "players": range(2, 9)})
    others = inquiry.elsewhere(fairdeal.sweep, grid={"deal-size": sizes})
    opening = deals.deal_sentences(result)[0]
    if all(len(pick.as_good) == len(sizes) - 1 for pick in result.best_deals):
        opening += f" So choose by length. {range_sentence(result, 'length')}"
    tried = f"Hands of {listed(map(str, sizes))} cards were tried, as far as the deck allows."
    depends = [
        f"With {where}, {uncapital(deals.deal_sentences(other)[0])}" for where, other in others.items()
    ]
    blocks = [
        Paragraph(f"{opening} {tried}"),
        *deals.deals_section(result).blocks,
        *charts_of(result, "length", "fairness"),
    ]
    return Finding(
        [opening], Section("Which deal size suits each player count?", [*blocks, *depends_on(depends)])
    )


def unclear_sentences(inquiry: Inquiry) -> Finding:
    result = inquiry.audit
    others = inquiry.elsewhere(fairdeal.audit)

    def depends(where: str, other: Any) -> str:
        there = {finding.variation.name: finding.telling for finding in other.findings}
        pairs = {
            finding.variation.name: (finding.telling, there[finding.variation.name])
            for finding in result.sentences
            if finding.variation.name in there
        }
        return _holds(where, pairs, Voice.of(Arm(other.figures, BASELINE)))

    blocks: list[Block] = [
        Paragraph(readings.rulebook_count(result)),
        *to_settle(result),
        changes_table(result, result.sentences, "Each point's weightiest reading"),
        Paragraph(THRESHOLD_NOTE, "note"),
        *charts_of(result, "readings-length"),
        *depends_on([depends(where, other) for where, other in others.items()]),
    ]
    verdict = " ".join(readings.rulebook_sentences(result)[:2])
    return Finding([verdict], Section("Which unclear sentences matter?", blocks))


def who_plays(inquiry: Inquiry) -> Finding:
    return Finding(readings.table_sentences(inquiry.audit), players_section(inquiry.audit))


def cards(inquiry: Inquiry) -> Finding:
    result = inquiry.ask(fairdeal.cards, 5)
    others = inquiry.elsewhere(fairdeal.cards, 4)
    sentences, advice = card_verdicts.verdict_sentences(result), card_verdicts.advice_sentences(result)
    changes: list[Block] = [Paragraph("What to change (these cures have not been played):"), Bullets(advice)]
    blocks: list[Block] = [
        Paragraph(" ".join(sentences)),
        *(changes if advice else [Paragraph("No card was surely too strong, too weak or idle.")]),
        *charts_of(result, "worth"),
        *depends_on(
            [f"With {where}, {uncapital(card_verdicts.headline(other))}" for where, other in others.items()]
        ),
    ]
    return Finding([" ".join(sentences[:2])], Section(_CARDS, blocks))


QUESTIONS: Sequence[Callable[[Inquiry], Finding]] = (
    turn_order,
    extras,
    deal_sizes,
    unclear_sentences,
    cards,
    child_and_parent,
    who_plays,
)
