"""The report of an audit."""

from collections.abc import Sequence
from dataclasses import replace

from analyses.audit.study import Audit, Finding
from analyses.experiment import BASELINE
from analyses.verdicts import FLIPS, MATTERS, THRESHOLDS
from reports.audit import readings
from reports.document import Answer, Block, Bullets, Cell, Document, Paragraph, Section, Table
from reports.sections.arm import CONFOUNDED, Arm
from reports.sections.attention import house_section
from reports.sections.changes import (
    CHANGE_UNITS,
    GAP_NOTE,
    THRESHOLD_NOTE,
    change_cell,
    change_charts,
    making,
    overall_label,
)
from reports.sections.closing import study_document
from reports.sections.details import arms_table
from reports.wording import capital, counted, listed, uncapital

_TERMINAL_ROWS = 8


def answer(result: Audit) -> Answer:
    labels = dict(zip(THRESHOLDS, _topics(result), strict=True))
    shown = [
        each for rank, each in enumerate(result.findings) if rank < _TERMINAL_ROWS or each.agreement == FLIPS
    ]
    rows: list[list[str | Cell]] = [
        [each.variation.name, labels[each.largest.topic], change_cell(each.largest), _label(each)]
        for each in shown
    ]
    caption = (
        f"The weightiest {len(rows)} of {len(result.findings)}. Changes without a % are in percentage points."
    )
    table = Table(["Reading or table", "Changes most", "By", "Verdict"], rows, caption)
    return Answer(readings.verdict_sentences(result), table if rows else None)


def document(result: Audit) -> Document:
    figures = result.figures
    subject = result.variant or "the rulebook and its players"
    return study_document(
        result,
        list(figures.arms.values()),
        topic=f"an audit of {subject}",
        scope=f"{counted(len(figures.arms), 'way')} to play, {counted(figures.games, 'game')} each",
        answer=answer(result),
        sections=[
            _tweak(result),
            _rulebook(result),
            players_section(result),
            house_section(figures, result.never_fired),
            Section("What was left out", [Bullets(result.notes)] if result.notes else []),
        ],
    )


def _topics(result: Audit) -> list[str]:
    return [Arm(result.figures, BASELINE).primary(topic).label for topic in THRESHOLDS]


def _label(finding: Finding) -> str:
    return "no change" if finding.identical else overall_label(finding.telling)


def _name(finding: Finding) -> Cell:
    variation = finding.variation
    needs = f" Played with {listed(variation.switched_on)} on." * bool(variation.switched_on)
    obvious = " It sets the length outright, so it is judged on the other figures." * finding.sets_length
    return Cell(variation.name, variation.about + needs + obvious)


def changes_table(result: Audit, findings: Sequence[Finding], heading: str) -> Table:
    rows = [
        [
            _name(finding),
            *(
                replace(change_cell(each), strong=each in finding.telling and each.label == MATTERS)
                for each in finding.verdicts
            ),
            Cell(_label(finding), strong=finding.verdict == MATTERS),
        ]
        for finding in findings
    ]
    return Table([heading, *_topics(result), "Verdict"], rows, f"{CHANGE_UNITS} {GAP_NOTE}")


def to_settle(result: Audit) -> list[Block]:
    items = [
        f"{each.variation.about} {readings.reading_sentence(result, each)} "
        f"({each.variation.option.name}: {uncapital(each.variation.option.meaning)})"
        for each in result.sentences
        if each.variation.option and each.verdict == MATTERS
    ]
    return [Paragraph("These are worth rewriting, the weightiest first:"), Bullets(items)] if items else []


def _rulebook(result: Audit) -> Section:
    findings = [finding for finding in result.findings if finding.variation.kind == "reading"]
    method = (
        "Each point that the rulebook leaves open was read every other honest way, one at a time and on the "
        f"same deals. {THRESHOLD_NOTE}"
    )
    blocks: list[Block] = [Paragraph(method), *to_settle(result)]
    rows = {finding.variation.name: finding.telling for finding in findings}
    blocks += change_charts(rows, readings.voice_of(result, [BASELINE]), "readings")
    blocks.append(changes_table(result, findings, "Reading"))
    return Section("Which unclear sentences matter?", blocks if findings else [])


def players_section(result: Audit) -> Section:
    tables = result.tables_ranked
    arms = {"the main table": (Arm(result.figures, BASELINE), result.order)} | {
        finding.variation.name: (Arm(result.figures, finding.variation.pair[1]), finding.order)
        for finding in tables
    }
    blocks: list[Block] = [
        Paragraph(" ".join(readings.table_sentences(result))),
        arms_table("Table", arms),
        *[Paragraph(f"Where the last column speaks of seats: {CONFOUNDED}", "note")]
        * any(arm.confounded for arm, _ in arms.values()),
        Paragraph("Beside the main table, on the same deals:"),
        changes_table(result, tables, "Table"),
    ]
    return Section("Does it matter who plays?", blocks if tables else [])


def _tweak(result: Audit) -> Section:
    title = "Does the verdict hold?"
    if result.variant is None:
        return Section(title, [])
    checked = sorted(
        (each for each in result.findings if each.agreement), key=lambda each: each.agreement != FLIPS
    )
    rows: list[list[str | Cell]] = [
        [
            Cell("As the rules stand", strong=True),
            *map(change_cell, result.verdicts),
            overall_label(result.verdicts),
        ]
    ]
    rows += [
        [
            Cell(each.variation.name, each.variation.about),
            *map(change_cell, each.tweak_verdicts),
            Cell(each.agreement or "", strong=each.agreement == FLIPS),
        ]
        for each in checked
    ]
    effects = {"all else as it is": result.verdicts} | {
        readings.where(each): each.tweak_verdicts for each in checked
    }
    return Section(
        title,
        [
            Paragraph(
                f"{capital(making(result.experiment.tweaks))} was tried under every other reading, "
                "and at every other table."
            ),
            *change_charts(effects, readings.voice_of(result, [BASELINE]), "verdict", "with {}, the change"),
            Table(["Under", *_topics(result), "The verdict"], rows, CHANGE_UNITS),
        ],
    )
