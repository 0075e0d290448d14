"""The report of an audit."""

from collections.abc import Sequence
from dataclasses import replace

from analyses.evaluation.verdicts import FLIPS, THRESHOLDS
from analyses.experiment import BASELINE
from analyses.studies.audit.study import Audit, Outcome
from reports.charts.rows import Dots
from reports.document import Answer, Block, Bullets, Cell, Document, Paragraph, Section, Table
from reports.sections.arm import CONFOUNDED, Arm
from reports.sections.attention import house_section
from reports.sections.changes import (
    CHANGE_UNITS,
    GAP_NOTE,
    THRESHOLD_NOTE,
    TOPIC_NAMES,
    Voice,
    change_cell,
    change_cells,
    change_charts,
    making,
    overall_label,
)
from reports.sections.details import arms_table
from reports.sections.frame import study_document
from reports.sections.rules import in_full
from reports.sections.styles import scope_sentences, style_worries, styles_section
from reports.studies.audit import verdicts
from reports.wording import counted, listed

_TERMINAL_ROWS = 6


def answer(result: Audit) -> Answer:
    experiment = result.experiment
    shown = [
        each for rank, each in enumerate(result.findings) if rank < _TERMINAL_ROWS or each.agreement == FLIPS
    ]
    rows: list[list[str | Cell]] = [
        [each.variation.name, TOPIC_NAMES[each.largest.topic], change_cell(each.largest), _label(each)]
        for each in shown
    ]
    caption = (
        f"The weightiest {len(rows)} of {len(result.findings)}. Changes without a % are in percentage points."
    )
    if result.variant:
        question = (
            f"What does {making(experiment.tweaks)} do, however the rulebook is read and whoever plays?"
        )
    else:
        question = f"Which unclear points in the rules of {experiment.game.title} change the game?"
    return Answer(
        verdicts.verdict_sentences(result),
        Table(["Reading or table", "Changes most", "By", "Verdict"], rows, caption) if rows else None,
        question=question,
        rules=in_full(experiment, experiment.tweaks),
        holds=[
            *verdicts.holds_sentences(result),
            *style_worries(result.survey, {"": BASELINE})[:1],
            *scope_sentences(result.survey),
        ],
        advice=verdicts.advice_sentences(result),
    )


def document(result: Audit) -> Document:
    figures = result.figures
    subject = result.variant or "the rulebook and its players"
    tweak_charts, reading_charts = _tweak_charts(result), _reading_charts(result)
    by_style = verdicts.judged_tweak(result).charts() if result.variant else []
    charts = [*by_style, *tweak_charts[:1], *reading_charts][:2]
    return study_document(
        result,
        list(figures.arms.values()),
        topic=f"an audit of {subject}",
        scope=f"{counted(len(figures.arms), 'way')} to play, {counted(figures.games, 'game')} each",
        answer=answer(result),
        charts=charts,
        sections=[
            _tweak(result, [chart for chart in tweak_charts if chart not in charts]),
            _rulebook(result, [chart for chart in reading_charts if chart not in charts]),
            _players(result),
            styles_section(result.survey, *[verdicts.judged_tweak(result).by_style()] if by_style else []),
            house_section(figures),
            Section("What was left out", [Bullets(result.notes)]),
        ],
    )


def _label(finding: Outcome) -> str:
    return "no change" if finding.identical else overall_label(finding.telling)


def _name(finding: Outcome) -> Cell:
    variation = finding.variation
    needs = f" Played with {listed(variation.switched_on)} on." * bool(variation.switched_on)
    obvious = " It sets the length outright, so it is judged on the other figures." * finding.sets_length
    meaning = f" {variation.option.meaning}" if variation.option and variation.option.unclear else ""
    return Cell(variation.name, variation.about + meaning + needs + obvious)


def _variations_table(result: Audit, findings: Sequence[Outcome], heading: str) -> Table:
    voice = Voice.of(result.figures, [BASELINE])

    def row(finding: Outcome) -> list[Cell]:
        shown = [one for one in finding.verdicts if one.topic in THRESHOLDS or finding.tells(one.topic)]
        length, *others = change_cells(shown, voice, _label(finding))
        return [_name(finding), replace(length, strong=length.strong and finding.tells("length")), *others]

    return Table(
        [heading, *voice.headings, "Verdict"], list(map(row, findings)), f"{CHANGE_UNITS} {GAP_NOTE}"
    )


def _readings(result: Audit) -> list[Outcome]:
    return [finding for finding in result.findings if finding.variation.kind == "reading"]


def _reading_charts(result: Audit) -> list[Dots]:
    """Of the readings or, where a game has none, of the other tables."""
    rows = {finding.variation.name: finding.telling for finding in _readings(result) or result.findings}
    return change_charts(rows, Voice.of(result.figures, [BASELINE]), "readings")


def _rulebook(result: Audit, charts: Sequence[Dots]) -> Section:
    method = (
        "Each point that the rulebook leaves open was read every other honest way, one at a time and on the "
        f"same deals. {THRESHOLD_NOTE}"
    )
    blocks: list[Block] = [Paragraph(method)]
    if further := verdicts.to_settle(result)[verdicts.TOLD :]:
        told = [verdicts.reading_sentence(result, each) for each in further]
        blocks += [Paragraph("These are worth rewriting too:"), Bullets(told)]
    blocks += [*charts, _variations_table(result, _readings(result), "Reading")]
    return Section("Every reading", blocks if _readings(result) else [])


def _players(result: Audit) -> Section:
    tables = result.tables_ranked
    arms = {"the main table": (Arm(result.figures, BASELINE), result.order)} | {
        finding.variation.name: (Arm(result.figures, finding.variation.pair[1]), finding.order)
        for finding in tables
    }
    blocks: list[Block] = [
        arms_table("Table", arms),
        *[Paragraph(f"Where the last column speaks of seats: {CONFOUNDED}", "note")]
        * any(arm.confounded for arm, _ in arms.values()),
        Paragraph("Beside the main table, on the same deals:"),
        _variations_table(result, tables, "Table"),
    ]
    return Section("Does it matter who plays?", blocks if tables else [])


def _checked(result: Audit) -> list[Outcome]:
    return sorted(
        (each for each in result.findings if each.agreement), key=lambda each: each.agreement != FLIPS
    )


def _tweak_charts(result: Audit) -> list[Dots]:
    if not _checked(result):
        return []
    effects = {"all else as it is": result.verdicts}
    effects |= {verdicts.where(each): each.tweak_verdicts for each in _checked(result)}
    return change_charts(effects, Voice.of(result.figures, [BASELINE]), "verdict", "with {}, the change")


def _tweak(result: Audit, charts: Sequence[Dots]) -> Section:
    title, voice = "The change under every reading and at every table", Voice.of(result.figures, [BASELINE])
    if result.variant is None:
        return Section(title)
    rows = [[Cell("As the rules stand", strong=True), *change_cells(result.verdicts, voice)]]
    rows += [
        [
            Cell(each.variation.name, each.variation.about),
            *change_cells(each.tweak_verdicts, voice, verdicts.agreement_label(result, each)),
        ]
        for each in _checked(result)
    ]
    return Section(title, [*charts, Table(["Under", *voice.headings, "The verdict"], rows, CHANGE_UNITS)])
