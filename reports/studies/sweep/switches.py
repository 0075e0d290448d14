"""What a sweep's on/off rules do, alone and together."""

from collections.abc import Sequence

from analyses.evaluation.advice import Evidence
from analyses.evaluation.verdicts import MATTERS, UNSURE, overall
from analyses.studies.sweep.grid import Factor, changes_at
from analyses.studies.sweep.study import FactorEffect, Sweep
from reports.document import Cell, Paragraph, Section
from reports.sections.changes import THRESHOLD_NOTE, Voice, change_table, making, setting, switch_name, topics
from reports.sections.judged import Judged
from reports.wording import capital, listed

_MOST_IN_PAIRS = 3  # with more switches, a pair is told of only if its effects do not add up


def sentences(result: Sweep) -> list[str]:
    """One for each rule, pair and interaction. A --rule was the question, so it leads; then the largest."""
    groups: dict[tuple[str, tuple[str, ...]], list[FactorEffect]] = {}
    for one in sorted(result.factors, key=lambda one: -max(each.least_size for each in one.verdicts)):
        groups.setdefault((one.factor.kind, one.factor.rules), []).append(one)
    kinds, few = ["alone", "together", "interaction"], len(result.grid.switches) <= _MOST_IN_PAIRS
    return [
        _interaction(group) if kind == "interaction" else _effect(result, group)
        for (kind, rules), group in sorted(
            groups.items(), key=lambda each: (each[0][1] != (result.grid.tweak,), kinds.index(each[0][0]))
        )
        if few or kind == "alone" or (kind == "interaction" and overall(group[0].verdicts) == MATTERS)
    ]


def _effect(result: Sweep, group: Sequence[FactorEffect]) -> str:
    """In the setting where it does most."""
    factor = group[0].factor
    subject = making(changes_at(result.experiment, dict.fromkeys(factor.rules, True)))
    evidence = Evidence(result.figures, result.survey, factor.contrast, group[0].verdicts)
    said = Judged(f"{subject} with {setting(factor.context)}" if group[1:] else subject, evidence).headline()
    mattering = sum(overall(one.verdicts) == MATTERS for one in group)
    return f"{said} It surely matters in {mattering} of the {len(group)} settings." if group[1:] else said


def _rules(factor: Factor) -> str:
    return listed("the change" if "=" in name else switch_name(name) for name in factor.rules)


def _interaction(group: Sequence[FactorEffect]) -> str:
    rules, verdicts = _rules(group[0].factor), [verdict for one in group for verdict in one.verdicts]
    if changed := dict.fromkeys(verdict.topic for verdict in verdicts if verdict.label == MATTERS):
        return f"The effects of {rules} on {topics(changed)} do not simply add up."
    if overall(verdicts) == UNSURE:
        return f"These games do not settle whether the effects of {rules} simply add up."
    return f"The effects of {rules} add up: together they do about what each does alone, summed."


def section(result: Sweep) -> Section:
    endings = {"alone": "", "together": " together", "interaction": ": beyond their sum"}
    rows = [
        (
            Cell(capital(_rules(one.factor)) + endings[one.factor.kind], setting(one.factor.context)),
            one.verdicts,
        )
        for one in result.factors
    ]
    method = Paragraph(f"Each rule is set beside the same game with every swept rule off. {THRESHOLD_NOTE}")
    table = change_table("Turned on", rows, Voice.of(result.figures, result.figures.arms))
    return Section("What each rule does", [method, table] if rows else [])
