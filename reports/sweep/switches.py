"""What a sweep's on/off rules do, alone and together."""

from collections import Counter
from collections.abc import Sequence

from analyses.sweep.grid import Factor
from analyses.sweep.study import FactorEffect, Sweep
from analyses.verdicts import MATTERS, NO_EFFECT, UNSURE, overall
from reports.document import Block, Cell, Folded, Paragraph, Section, Table
from reports.sections.arm import Arm
from reports.sections.changes import (
    CHANGE_UNITS,
    THRESHOLD_NOTE,
    Voice,
    change_cell,
    change_charts,
    headline,
    making,
    overall_label,
    setting,
    topics,
)
from reports.wording import capital, listed

_SHOWN_ROWS = 16


def _subject(result: Sweep, factor: Factor) -> str:
    if factor.rules == (result.grid.tweak,):
        return making(result.experiment.tweaks)
    return f"turning on {'both ' * (len(factor.rules) > 1)}{listed(factor.rules)}"


def _voice(result: Sweep, found: Sequence[FactorEffect]) -> Voice:
    return Voice.of(*(Arm(result.figures, arm) for each in found for arm in each.factor.contrast))


def switch_sentences(result: Sweep) -> list[str]:
    """One for each rule, pair and interaction, however many settings it was played in."""
    groups: dict[tuple[str, tuple[str, ...]], list[FactorEffect]] = {}
    # A --rule is the question that was asked, so it comes first.
    for found in sorted(result.factors, key=lambda found: found.factor.rules != (result.grid.tweak,)):
        groups.setdefault((found.factor.kind, found.factor.rules), []).append(found)
    many_pairs = len(result.grid.switches) > 3
    return [
        interaction_sentence(group) if kind == "interaction" else _effect(result, group)
        for (kind, _), group in groups.items()
        if kind == "alone"
        or not many_pairs
        or (kind == "interaction" and any(overall(found.verdicts) == MATTERS for found in group))
    ]


def _effect(result: Sweep, group: Sequence[FactorEffect]) -> str:
    factor, voice = group[0].factor, _voice(result, group)
    subject = _subject(result, factor)
    if len(group) == 1:
        identical = result.figures.measured.identical(*factor.contrast)
        where = f" with {setting(factor.context)}" * bool(factor.context)
        return headline(subject + where, group[0].verdicts, voice, result.figures.games, identical)
    labels = Counter(overall(found.verdicts) for found in group)
    done: dict[str, list[FactorEffect]] = {}
    for found in group:
        for verdict in found.verdicts:
            if verdict.label == MATTERS:
                done.setdefault(voice.does(verdict, sized=False), []).append(found)
    effects = sorted(done.items(), key=lambda each: -len(each[1]))
    effects.append(
        ("has no noticeable effect", [each for each in group if overall(each.verdicts) == NO_EFFECT])
    )

    def among(some: Sequence[FactorEffect]) -> str:
        if len(some) == len(group):
            return "every one"
        return f"1 ({setting(some[0].factor.context)})" if len(some) == 1 else str(len(some))

    parts = [f"{what} in {among(some)}" for what, some in effects if some]
    if not parts:
        return f"More games are needed to say whether {subject} matters in any of the {len(group)} settings."
    doubt = f" In {labels[UNSURE]}, these games do not settle it." * bool(labels[UNSURE])
    return f"Of the {len(group)} settings, {subject} {listed(parts)}.{doubt}"


def interaction_sentence(group: Sequence[FactorEffect]) -> str:
    rules = listed(group[0].factor.rules)
    labels = Counter(overall(found.verdicts) for found in group)
    if labels[MATTERS]:
        changed = dict.fromkeys(
            each.topic for found in group for each in found.verdicts if each.label == MATTERS
        )
        where = f" in {labels[MATTERS]} of the {len(group)} settings" * (len(group) > 1)
        length = next(verdict for verdict in group[0].verdicts if verdict.topic == "length")
        if len(group) == 1 and length.label == MATTERS:
            how = "longer" if length.direction > 0 else "shorter"
            where = f": together they make a {how} game than their separate effects would suggest"
        return f"The effects of {rules} on {topics(changed)} do not simply add up{where}."
    if labels[UNSURE]:
        return f"These games do not settle whether the effects of {rules} simply add up."
    return f"The effects of {rules} add up: together they do about what each does alone, summed."


def _name(factor: Factor) -> str:
    rules = listed(factor.rules)
    return {"alone": rules, "together": f"{rules} together", "interaction": f"{rules}: beyond their sum"}[
        factor.kind
    ]


def switches_table(result: Sweep) -> Table:
    arm = Arm(result.figures, result.grid.cells[0].arm)
    labels = [arm.primary(verdict.topic).label for verdict in result.factors[0].verdicts]
    rows: list[list[str | Cell]] = [
        [
            Cell(_name(found.factor), capital(setting(found.factor.context))),
            *map(change_cell, found.verdicts),
            overall_label(found.verdicts),
        ]
        for found in result.factors
    ]
    return Table(["Turned on", *labels, "Verdict"], rows, CHANGE_UNITS)


def switches_section(result: Sweep) -> Section:
    title = "What each rule does"
    if not result.factors:
        return Section(title, [])
    rows = {
        _name(found.factor)
        + f" ({setting(found.factor.context)})" * bool(found.factor.context): found.verdicts
        for found in result.factors
        if found.factor.kind != "interaction"
    }
    table = switches_table(result)
    blocks: list[Block] = [
        Paragraph(f"Each rule is set beside the same game with every swept rule off. {THRESHOLD_NOTE}"),
        table if len(table.rows) <= _SHOWN_ROWS else Folded("Every rule in every setting", [table]),
    ]
    if 1 < len(rows) <= _SHOWN_ROWS:
        blocks += change_charts(rows, _voice(result, result.factors), "rule")
    return Section(title, blocks)
