"""What a sweep's on/off rules do, alone and together."""

from collections import Counter
from collections.abc import Sequence

from analyses.evaluation.advice import Evidence
from analyses.evaluation.verdicts import MATTERS, NO_EFFECT, UNSURE, overall
from analyses.studies.sweep.grid import Factor
from analyses.studies.sweep.study import FactorEffect, Sweep
from reports.document import Block, Cell, Paragraph, Section, Table
from reports.sections.changes import (
    THRESHOLD_NOTE,
    Voice,
    change_charts,
    change_table,
    making,
    setting,
    switch_name,
    topics,
)
from reports.sections.judged import Judged
from reports.wording import capital, listed

_SHOWN_ROWS, _ADVISED = 16, 3


def _subject(result: Sweep, factor: Factor) -> str:
    if factor.rules == (result.grid.tweak,):
        return making(result.experiment.tweaks)
    return f"adding {'both ' if factor.rules[1:] else ''}{listed(map(switch_name, factor.rules))}"


def _voice(result: Sweep, found: Sequence[FactorEffect]) -> Voice:
    return Voice.of(result.figures, (arm for each in found for arm in each.factor.contrast))


def judged(result: Sweep, found: FactorEffect) -> Judged:
    factor = found.factor
    subject = _subject(result, factor) + f" with {setting(factor.context)}" * bool(factor.context)
    return Judged(subject, Evidence(result.figures, result.survey, factor.contrast, found.verdicts))


def groups(result: Sweep, *kinds: str) -> list[list[FactorEffect]]:
    """Each rule or pair in all its settings. A --rule was the question, so it leads; then the largest."""
    found: dict[tuple[str, tuple[str, ...]], list[FactorEffect]] = {}
    for one in result.factors:
        if one.factor.kind in kinds:
            found.setdefault((one.factor.kind, one.factor.rules), []).append(one)

    def rank(group: Sequence[FactorEffect]) -> tuple[bool, int, float]:
        factor, size = group[0].factor, max(each.least_size for one in group for each in one.verdicts)
        return factor.rules != (result.grid.tweak,), kinds.index(factor.kind), -size

    return sorted(found.values(), key=rank)


def sentences(result: Sweep) -> list[str]:
    """One for each rule, pair and interaction, however many settings it was played in."""
    many_pairs = len(result.grid.switches) > 3
    return [
        interaction_sentence(group) if kind == "interaction" else _effect(result, group)
        for group in groups(result, "alone", "together", "interaction")
        if (kind := group[0].factor.kind) == "alone"
        or not many_pairs
        or (kind == "interaction" and any(overall(found.verdicts) == MATTERS for found in group))
    ]


def _effect(result: Sweep, group: Sequence[FactorEffect]) -> str:
    if len(group) == 1:
        return judged(result, group[0]).headline()
    voice, subject = _voice(result, group), _subject(result, group[0].factor)
    labels = Counter(overall(found.verdicts) for found in group)
    done: dict[str, list[FactorEffect]] = {}
    for found in group:
        for verdict in found.verdicts:
            if verdict.label == MATTERS:
                done.setdefault(voice.does(verdict), []).append(found)
    effects = sorted(done.items(), key=lambda each: -len(each[1]))
    idle = [found for found in group if overall(found.verdicts) == NO_EFFECT]
    effects.append(("has no noticeable effect", idle))

    def among(some: Sequence[FactorEffect]) -> str:
        if len(some) == len(group):
            return "every one"
        return f"1 ({setting(some[0].factor.context)})" if len(some) == 1 else str(len(some))

    parts = [f"{what} in {among(some)}" for what, some in effects if some]
    if not parts:
        return f"These games cannot say whether {subject} matters in any of the {len(group)} settings."
    doubt = f" In {labels[UNSURE]}, these games do not settle it." * bool(labels[UNSURE])
    where = "At the main table, of" if result.survey else "Of"
    return f"{where} the {len(group)} settings, {subject} {listed(parts)}.{doubt}"


def interaction_sentence(group: Sequence[FactorEffect]) -> str:
    rules = listed(map(switch_name, group[0].factor.rules))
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
    ending = {"alone": "", "together": " together", "interaction": ": beyond their sum"}[factor.kind]
    return (
        capital(listed("the change" if "=" in name else switch_name(name) for name in factor.rules)) + ending
    )


def table(result: Sweep) -> Table:
    rows = [
        (Cell(_name(found.factor), capital(setting(found.factor.context))), found.verdicts)
        for found in result.factors
    ]
    return change_table("Turned on", rows, _voice(result, result.factors))


def section(result: Sweep) -> Section:
    title = "What each rule does"
    if not result.factors:
        return Section(title)
    rows = {
        _name(found.factor)
        + f" ({setting(found.factor.context)})" * bool(found.factor.context): found.verdicts
        for found in result.factors
        if found.factor.kind != "interaction"
    }
    blocks: list[Block] = [
        Paragraph(f"Each rule is set beside the same game with every swept rule off. {THRESHOLD_NOTE}"),
        table(result),
    ]
    if 1 < len(rows) <= _SHOWN_ROWS:
        blocks += change_charts(rows, _voice(result, result.factors), "rule")
    return Section(title, blocks)
