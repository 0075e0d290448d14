"""The report of an audit."""

from collections.abc import Iterator, Sequence

from analyses.evaluation.advice import Evidence, games_to_settle
from analyses.evaluation.measure import change
from analyses.evaluation.verdicts import CANNOT_TELL, FLIPS, HOLDS, MATTERS, UNSURE, overall
from analyses.experiment import BASELINE
from analyses.studies.audit.study import Audit, Outcome
from reports.charts.rows import Dots
from reports.document import Answer, Block, Bullets, Cell, Document, Paragraph, Section, Table
from reports.sections.arm import CONFOUNDED, Arm
from reports.sections.attention import house_section, run_sentences
from reports.sections.changes import (
    THRESHOLD_NOTE,
    Voice,
    change_charts,
    change_table,
    making,
    option_name,
    setting,
)
from reports.sections.details import arms_table
from reports.sections.frame import study_document
from reports.sections.judged import Judged
from reports.sections.rules import in_full
from reports.sections.styles import scope_sentences, style_worries, styles_section
from reports.wording import capital, counted, listed

_TOLD, _SHOWN = 3, 6


def answer(result: Audit) -> Answer:
    experiment, (mattering, unsure) = result.experiment, _unclear_points(result)
    among = f"the rulebook's {counted(len(result.sentences), 'unclear point')}"
    count, advice, games = f"None of {among} noticeably changes the game, however it is read.", [], 0
    if mattering:
        count = f"Of {among}, {len(mattering)} noticeably change{'' if mattering[1:] else 's'} the game."
        questions = " ".join(one.variation.about for one in mattering[:_TOLD])
        questions += (
            f" The table shows {len(mattering[_TOLD:_SHOWN])} more."
            if mattering[_TOLD:] and not result.variant
            else ""
        )
        advice = [f"Make the rulebook answer {'these' if mattering[1:] else 'this'} outright.", questions]
    elif unsure:
        count = f"These games do not settle whether any of {among} noticeably changes the game."
        advice = ["Rewrite nothing yet."]
        games = games_to_settle(result.figures.games, _reading(result, unsure[0]).evidence.unsettled)
    elif result.sentences:
        advice = ["Leave the rulebook's wording as it is."]
    else:
        count = "This game declares no unclear points."
    sentences = [
        count,
        f"These games do not settle {len(unsure)} more." if mattering and unsure else "",
        *run_sentences(result.figures, result.never_fired),
        *(_reading(result, one).headline() for one in mattering[:_TOLD]),
        _who_plays(result),
        *style_worries(result.survey, {"": BASELINE})[:1],
    ]
    question = f"Which unclear points in the rules of {experiment.game.title} change the game?"
    shown = [*mattering, *unsure] or result.findings
    table = _variations(result, shown[:_SHOWN], "At the main table") if shown else None
    if result.variant:
        tweak = _tweak(result)
        question = f"What does {tweak.subject} do, however the rulebook is read and whoever plays?"
        sentences, table = [tweak.headline(), *_agreement(result), *sentences], tweak.scorecard()
        advice, games = [*tweak.advice(), *(advice if mattering else [])], tweak.evidence.games_needed
    return Answer(
        sentences,
        table,
        question=question,
        rules=in_full(experiment, experiment.tweaks),
        holds=scope_sentences(result.survey),
        advice=advice or ["Declare the options that your rulebook leaves open as readings, and ask again."],
        games_needed=games,
    )


def document(result: Audit) -> Document:
    figures, voice = result.figures, Voice.of(result.figures, [BASELINE])
    readings = [finding for finding in result.findings if finding.variation.kind == "reading"]
    by_reading = {_where(result, one): one.telling for one in readings or result.findings}
    charts = change_charts(by_reading, voice, "readings", "playing with {}")
    by_style = _tweak(result).charts() if result.variant else []
    opened = [*by_style, *charts][:1]
    method = (
        "Each point that the rulebook leaves open was read every other honest way, one at a time and on the "
        f"same deals. {THRESHOLD_NOTE}"
    )
    rest = [chart for chart in charts if chart not in opened]
    every: list[Block] = [Paragraph(method), _variations(result, readings, "Reading"), *rest]
    return study_document(
        result,
        list(figures.arms.values()),
        topic=f"an audit of {making(result.experiment.tweaks) or 'the rulebook and its players'}",
        scope=f"{counted(len(figures.arms), 'way')} to play, {counted(figures.games, 'game')} each",
        answer=answer(result),
        charts=opened,
        sections=[
            _tweak_everywhere(result, voice),
            Section("Every reading", every if readings else []),
            _players(result, [] if readings else rest),
            styles_section(result.survey, *([_tweak(result).scorecard(ranged=True)] if by_style else [])),
            house_section(figures),
            Section("Left out", [Bullets(result.notes)]),
        ],
    )


def _where(result: Audit, finding: Outcome) -> str:
    """What follows "with"."""
    variation, rules = finding.variation, result.figures.arms[finding.variation.pair[1]].setup.rules
    if not variation.option:
        return f"the {variation.name} table"
    name, value = variation.option.name, rules[variation.option.name]
    return setting({name: value}) if type(value) is bool else f"“{option_name(name)}” read as {value}"


def _reading(result: Audit, finding: Outcome) -> Judged:
    evidence = Evidence(result.figures, result.survey, change(*finding.variation.pair), finding.telling)
    return Judged(f"playing with {_where(result, finding)}", evidence)


def _tweak(result: Audit) -> Judged:
    assert result.evidence
    return Judged(making(result.experiment.tweaks), result.evidence)


def _unclear_points(result: Audit) -> tuple[list[Outcome], list[Outcome]]:
    """Those that some table would notice, and those in doubt. Each is given by its weightiest reading."""
    mattering, unsure = [], []
    for finding in result.sentences:
        readings = [one for one in result.findings if one.variation.option == finding.variation.option]
        if noticed := [one for one in readings if _reading(result, one).evidence.noticed]:
            mattering.append(noticed[0])
        elif doubtful := [one for one in readings if overall(one.telling) == UNSURE]:
            unsure.append(doubtful[0])
    return mattering, unsure


def _agreement(result: Audit) -> Iterator[str]:
    """Whether the verdict on the change holds under the other readings and at the other tables."""
    words = {HOLDS: "holds under", FLIPS: "differs under", CANNOT_TELL: "is unsettled under"}
    found = {label: [one for one in result.findings if one.agreement == label] for label in words}
    if parts := [f"{words[label]} {len(own)}" for label, own in found.items() if own]:
        checked = sum(map(len, found.values()))
        yield f"Of {checked} other readings and tables, the main table's verdict {listed(parts)}."
    for one in found[FLIPS][:_TOLD]:
        voice = Voice.of(result.figures, one.variation.tweak_pair or [BASELINE])
        yield f"With {_where(result, one)}, the change {voice.effect(one.tweak_verdicts)}."


def _who_plays(result: Audit) -> str:
    tables = result.tables_ranked
    if top := next((finding for finding in tables if finding.verdict == MATTERS), None):
        does = Voice.of(result.figures, top.variation.pair).effect(top.telling)
        return f"Who plays matters: moving to {_where(result, top)} {does}."
    if any(finding.verdict == UNSURE for finding in tables):
        return "These games do not settle whether it matters who plays."
    return "No other table of players noticeably changes the game." if tables else ""


def _name(result: Audit, finding: Outcome) -> Cell:
    variation, rules = finding.variation, result.figures.arms[finding.variation.pair[1]].setup.rules
    notes = [
        variation.about,
        result.experiment.game.stated(variation.option.name, rules) if variation.option else "",
    ]
    if variation.switched_on:
        notes.append(f"Played with {setting(dict.fromkeys(variation.switched_on, True))}.")
    if finding.sets_length:
        notes.append("It sets the length outright, so it is judged on the other figures.")
    return Cell(capital(_where(result, finding)), " ".join(filter(None, notes)))


def _variations(result: Audit, findings: Sequence[Outcome], heading: str) -> Table:
    rows = [(_name(result, finding), finding.telling) for finding in findings]
    return change_table(heading, rows, Voice.of(result.figures, [BASELINE]))


def _players(result: Audit, charts: Sequence[Dots]) -> Section:
    tables = result.tables_ranked
    arms = {"the main table": (Arm(result.figures, BASELINE), result.order)} | {
        finding.variation.name: (Arm(result.figures, finding.variation.pair[1]), finding.order)
        for finding in tables
    }
    blocks: list[Block] = [arms_table("Table", arms)]
    if any(arm.confounded for arm, _ in arms.values()):
        blocks.append(Paragraph(f"Where the last column speaks of seats: {CONFOUNDED}", "note"))
    blocks += [Paragraph("Beside the main table, on the same deals:"), _variations(result, tables, "Table")]
    return Section("Who plays", [*blocks, *charts] if tables else [])


def _tweak_everywhere(result: Audit, voice: Voice) -> Section:
    checked = sorted(
        (one for one in result.findings if one.agreement), key=lambda one: one.agreement != FLIPS
    )
    rows = [(Cell("As the rules stand", strong=True), result.verdicts)]
    rows += [
        (Cell(capital(_where(result, one)), f"Verdict: {one.agreement}"), one.tweak_verdicts)
        for one in checked
    ]
    effects = {"all else as it is": result.verdicts} | {
        _where(result, one): one.tweak_verdicts for one in checked
    }
    charts = change_charts(effects, voice, "verdict", "with {}, the change")
    return Section("The change everywhere", [change_table("With", rows, voice), *charts] if checked else [])
