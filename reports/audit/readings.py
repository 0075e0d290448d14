"""The verdict of an audit, in sentences."""

from collections.abc import Sequence

from analyses.audit.study import Audit, Finding
from analyses.experiment import BASELINE
from analyses.verdicts import CANNOT_TELL, FLIPS, HOLDS, MATTERS, NO_EFFECT, UNSURE, overall
from reports.sections.arm import Arm, order_sentence
from reports.sections.attention import house_sentences, precision_sentences
from reports.sections.changes import Voice, headline, making
from reports.wording import capital, counted, listed

_TOLD = 3


def verdict_sentences(result: Audit) -> list[str]:
    baseline = order_sentence(Arm(result.figures, BASELINE), result.order)
    return [
        *tweak_sentences(result),
        *rulebook_sentences(result),
        *table_sentences(result),
        f"{'Without the change' if result.variant else 'As the rules stand'}, {baseline}.",
        *house_sentences(result.figures, result.never_fired),
        *precision_sentences(result.figures),
    ]


def voice_of(result: Audit, arms: Sequence[str]) -> Voice:
    return Voice.of(*(Arm(result.figures, arm) for arm in arms))


def where(finding: Finding) -> str:
    """What follows "with"."""
    variation = finding.variation
    return f"the {variation.name} table" if variation.kind == "table" else variation.name


def effect(result: Audit, finding: Finding) -> str:
    """What a reading or a table does to the game, as a predicate."""
    if finding.identical:
        return "changed no game at all"
    return voice_of(result, finding.variation.pair).effect(finding.telling)


def sentence_label(result: Audit, finding: Finding) -> str:
    """On all the readings of this finding's sentence."""
    option = finding.variation.option
    return overall(
        [each for other in result.findings if other.variation.option == option for each in other.telling]
    )


def reading_sentence(result: Audit, finding: Finding) -> str:
    variation = finding.variation
    needs = f" (with {listed(variation.switched_on)} on)" * bool(variation.switched_on)
    return f"Reading it as {variation.name}{needs} {effect(result, finding)}."


def _sorted_sentences(result: Audit) -> list[list[Finding]]:
    """Those that matter, those that do not, and those in doubt."""
    return [
        [finding for finding in result.sentences if sentence_label(result, finding) == label]
        for label in (MATTERS, NO_EFFECT, UNSURE)
    ]


def rulebook_count(result: Audit) -> str:
    mattering, harmless, unsure = _sorted_sentences(result)
    among = f"the rulebook's {counted(len(result.sentences), 'unclear point')}"
    if mattering:
        return f"Of {among}, {len(mattering)} noticeably change{'s' * (len(mattering) == 1)} the game."
    if not unsure:
        return f"None of {among} noticeably changes the game, however it is read."
    settled = f" For {len(harmless)} of them, no reading does." * bool(harmless)
    return f"These games do not settle whether any of {among} noticeably changes the game.{settled}"


def rulebook_sentences(result: Audit) -> list[str]:
    mattering, harmless, unsure = _sorted_sentences(result)
    if not mattering:
        return [rulebook_count(result)] * bool(result.sentences)
    first = f"Settle this one{' first' * (len(mattering) > 1)}: {mattering[0].variation.about}"
    sentences = [f"{rulebook_count(result)} {first}"]
    for finding in mattering[:_TOLD]:
        question = f"{finding.variation.about} " * (finding is not mattering[0])
        sentences.append(question + reading_sentence(result, finding))
    rest = [f"{len(mattering) - _TOLD} more also matter{'s' * (len(mattering) == _TOLD + 1)}"] * (
        len(mattering) > _TOLD
    )
    rest += [f"{len(harmless)} make{'s' * (len(harmless) == 1)} no noticeable difference"] * bool(harmless)
    rest += [f"these games do not settle {len(unsure)}"] * bool(unsure)
    return sentences + [f"Of the other points, {listed(rest)}."] * bool(rest)


def table_sentences(result: Audit) -> list[str]:
    tables = result.tables_ranked
    mattering = [finding for finding in tables if finding.verdict == MATTERS]
    if mattering:
        others = listed(finding.variation.name for finding in mattering[1:])
        return [
            f"Who plays matters: moving to {where(mattering[0])} {effect(result, mattering[0])}."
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
    figures, pair = result.figures, (BASELINE, result.variant)
    identical = figures.measured.identical(*pair)
    opening = headline(
        making(result.experiment.tweaks), result.verdicts, voice_of(result, pair), figures.games, identical
    )
    flips, holds, unsure = (
        [finding for finding in result.findings if finding.agreement == label]
        for label in (FLIPS, HOLDS, CANNOT_TELL)
    )
    checked = len(flips + holds + unsure)
    if len(holds) == checked:
        return [opening] + [f"That holds under all {checked} other readings and tables."] * bool(checked)
    if overall(result.verdicts) == UNSURE and not flips:
        found = [finding for finding in unsure if overall(finding.tweak_verdicts) == MATTERS]
        own = f" It does matter with {listed(map(where, found), most=_TOLD)}." * bool(found)
        return [opening, f"So there is no firm verdict to check under other readings and tables.{own}"]
    parts = [
        f"{words} {len(found)}" for words, found in (("holds under", holds), ("fails under", flips)) if found
    ]
    doubt = f"these games cannot tell for {len(unsure)}" * bool(unsure)
    tally = "; ".join(filter(None, [f"that verdict {listed(parts)}" * bool(parts), doubt]))
    sentences = [opening, f"Of {checked} other readings and tables, {tally}."]
    for finding in flips[:_TOLD]:
        assert finding.variation.tweak_pair
        instead = voice_of(result, finding.variation.tweak_pair).instead(
            result.verdicts, finding.tweak_verdicts
        )
        sentences.append(capital(f"with {where(finding)}, the change {instead}."))
    if flips[_TOLD:]:
        sentences.append(f"It also fails with {listed(map(where, flips[_TOLD:]))}.")
    return sentences
