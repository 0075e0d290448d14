"""The verdict of an audit, in sentences."""

from analyses.evaluation.measure import change
from analyses.evaluation.verdicts import CANNOT_TELL, FLIPS, HOLDS, MATTERS, NO_EFFECT, UNSURE, overall
from analyses.experiment import BASELINE
from analyses.studies.audit.study import Audit, Outcome
from reports.document import Aside
from reports.sections.attention import run_sentences
from reports.sections.changes import Voice, flipped, making
from reports.sections.judged import Judged
from reports.wording import counted, listed, uncapital

TOLD = 3
_KINDS = REVERSES, FADES, GROWS = "reverses", "fades", "gains a further effect"
_UNDOES = (REVERSES, FADES)


def verdict_sentences(result: Audit) -> list[str]:
    return [
        *tweak_sentences(result),
        *rulebook_sentences(result),
        *run_sentences(result.figures, result.never_fired),
    ]


def judged(result: Audit, finding: Outcome) -> Judged:
    """What a reading does to the game."""
    variation = finding.variation
    needs = f" (with {listed(variation.switched_on)} on)" * bool(variation.switched_on)
    subject = f"reading it as {variation.name}{needs}"
    return Judged(subject, result.figures, result.survey, change(*variation.pair), finding.telling)


def reading_sentence(result: Audit, finding: Outcome) -> str:
    """The open question, one answer to it in a rulebook's words, and what that answer does."""
    option, rules = finding.variation.option, result.figures.arms[finding.variation.pair[1]].setup.rules
    stated = result.experiment.game.stated(option.name, rules) if option else ""
    answer = f" One answer: {uncapital(stated)}" * bool(stated)
    return f"{finding.variation.about}{answer} {judged(result, finding).headline()}"


def judged_tweak(result: Audit) -> Judged:
    contrast = change(BASELINE, result.variant or BASELINE)
    return Judged(making(result.experiment.tweaks), result.figures, result.survey, contrast, result.verdicts)


def where(finding: Outcome) -> str:
    """What follows "with"."""
    variation = finding.variation
    return f"the {variation.name} table" if variation.kind == "table" else variation.name


def _unclear_points(result: Audit) -> list[list[Outcome]]:
    """Those that matter at the main table or to some style, those that do not, and those in doubt.

    Each is given by its weightiest reading.
    """
    groups: dict[str, list[Outcome]] = {MATTERS: [], NO_EFFECT: [], UNSURE: []}
    for finding in result.sentences:
        readings = [one for one in result.findings if one.variation.option == finding.variation.option]
        if noticed := [one for one in readings if judged(result, one).noticed]:
            groups[MATTERS].append(noticed[0])
        else:
            groups[overall([each for one in readings for each in one.telling])].append(finding)
    return list(groups.values())


def to_settle(result: Audit) -> list[Outcome]:
    return _unclear_points(result)[0]


def rulebook_sentences(result: Audit) -> list[str]:
    if not result.sentences:
        return ["This game declares no unclear points: none of its options is of the kind `reading`."]
    mattering, harmless, unsure = _unclear_points(result)
    among = f"the rulebook's {counted(len(result.sentences), 'unclear point')}"
    if mattering:
        count = f"Of {among}, {len(mattering)} noticeably change{'s' * (len(mattering) == 1)} the game."
        rest = f" These games do not settle {len(unsure)} more." * bool(unsure)
        told = [reading_sentence(result, one) for one in mattering[:TOLD]]
        return [count + rest, *map(Aside if result.variant else str, told)]
    if not unsure:
        return [f"None of {among} noticeably changes the game, however it is read."]
    settled = f" For {len(harmless)} of them, no reading does." * bool(harmless)
    return [f"These games do not settle whether any of {among} noticeably changes the game.{settled}"]


def holds_sentences(result: Audit) -> list[str]:
    """For which styles and tables the answer holds."""
    found = judged_tweak(result).holds("the change") if result.variant else []
    for finding in to_settle(result)[:TOLD]:
        reading = judged(result, finding)
        found += map(Aside, reading.exceptions(reading.subject)[:1])
    return [*found, *table_sentences(result)]


def advice_sentences(result: Audit) -> list[str]:
    mattering, _, unsure = _unclear_points(result)
    advice = judged_tweak(result).advice() if result.variant else []
    turning = [
        one.variation for one in result.findings if one.variation.option and _kind(result, one) in _UNDOES
    ]
    if turning:
        advice.append(
            f"If you keep it, rule out {listed((one.name for one in turning), most=TOLD)} in the rulebook."
        )
    if mattering:
        questions = " ".join(one.variation.about for one in mattering)
        advice.append(
            f"Make the rulebook answer {'these' if mattering[1:] else 'this'} outright. {questions}"
        )
        advice += [
            f"Rule out {one.variation.name}: {why}."
            for one in mattering
            if (why := judged(result, one).harm())
        ]
    elif unsure:
        advice.append(f"Rewrite nothing yet: {counted(len(unsure), 'point')} stayed open. Raise --games.")
    elif result.sentences:
        advice.append("Leave the rulebook's wording as it is: no reading makes a noticeable difference.")
    return advice or ["Declare the options that your rulebook leaves open as readings, and ask again."]


def table_sentences(result: Audit) -> list[str]:
    tables = result.tables_ranked
    mattering = [finding for finding in tables if finding.verdict == MATTERS]
    if mattering:
        others = listed(finding.variation.name for finding in mattering[1:])
        does = Voice.of(result.figures, mattering[0].variation.pair).effect(mattering[0].telling)
        return [
            f"Who plays matters: moving to {where(mattering[0])} {does}."
            + f" The game also differs noticeably at the {others} table{'s' * (len(mattering) > 2)}."
            * bool(others)
        ]
    if any(finding.verdict == UNSURE for finding in tables):
        return ["These games do not settle whether it matters who plays."]
    return ["No other table of players noticeably changes the game."] * bool(tables)


def tweak_sentences(result: Audit) -> list[str]:
    """The tweak's verdict, and whether it holds."""
    if result.variant is None:
        return []
    opening = judged_tweak(result).headline()
    flips, holds, unsure = (
        [finding for finding in result.findings if finding.agreement == label]
        for label in (FLIPS, HOLDS, CANNOT_TELL)
    )
    checked = len(flips + holds + unsure)
    if len(holds) == checked:
        others = (
            f"all {checked} other readings and tables" if checked > 1 else "the one other reading or table"
        )
        return [opening] + [f"The main table's verdict holds under {others}."] * bool(checked)
    if overall(result.verdicts) == UNSURE and not flips:
        found = [finding for finding in unsure if overall(finding.tweak_verdicts) == MATTERS]
        own = f" It does matter with {listed(map(where, found), most=TOLD)}." * bool(found)
        return [opening, f"So there is no firm verdict to check under other readings and tables.{own}"]
    by_kind = {what: [one for one in flips if _kind(result, one) == what] for what in _KINDS}
    parts = [f"{what} under {len(found)}" for what, found in {"holds": holds, **by_kind}.items() if found]
    doubt = f"these games cannot tell for {len(unsure)}" * bool(unsure)
    tally = "; ".join(filter(None, [f"the main table's verdict {listed(parts)}" * bool(parts), doubt]))
    told = []
    for finding in [one for found in by_kind.values() for one in found][:TOLD]:
        assert finding.variation.tweak_pair
        voice = Voice.of(result.figures, finding.variation.tweak_pair)
        instead = voice.instead(result.verdicts, finding.tweak_verdicts)
        told.append(f"With {where(finding)}, the change {instead}.")
    return [opening, " ".join([f"Of {checked} other readings and tables, {tally}.", *told])]


def _kind(result: Audit, finding: Outcome) -> str:
    """How the tweak's verdict differs under a variation, or "" if it does not. Doing more is no failure."""
    pairs = flipped(result.verdicts, finding.tweak_verdicts)
    lost = [(main, found) for main, found in pairs if main.label != NO_EFFECT]
    if any(found.direction == -main.direction for main, found in lost):
        return REVERSES
    return FADES if lost else GROWS if pairs else ""


def agreement_label(result: Audit, finding: Outcome) -> str:
    return _kind(result, finding) or finding.agreement or ""
