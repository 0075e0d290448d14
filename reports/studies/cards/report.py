"""The report on a deck's cards."""

from collections.abc import Sequence

from analyses.evaluation.replays import with_other_luck
from analyses.experiment import BASELINE
from analyses.studies.cards.examination import CardFinding
from analyses.studies.cards.study import Cards
from reports.charts.rows import Bars, Dots
from reports.document import Answer, Block, Bullets, Cell, Document, Folded, Paragraph, Section, Table
from reports.replays import Replay
from reports.sections.arm import Arm
from reports.sections.attention import worry_sentences
from reports.sections.changes import label_of, points
from reports.sections.details import family_charts, standing_out
from reports.sections.frame import study_document
from reports.sections.styles import NOT_ASKED, scope_sentences
from reports.studies.cards import edits, verdicts
from reports.studies.cards.verdicts import card_name, judged_effect, ranked
from reports.wording import MISSING, amount, capital, cell, counted, listed

_MOST_BARS, _TERMINAL_ENDS = 12, 3


def answer(result: Cards) -> Answer:
    faces = ranked(result.of_kind("letter", "bonus"))
    table = _table(faces) if faces else edits.table(result.trial) if result.trial else None
    if len(faces) > 2 * _TERMINAL_ENDS:
        caption = f"The best {_TERMINAL_ENDS} and the worst {_TERMINAL_ENDS} of {len(faces)}. "
        table = _table(faces[:_TERMINAL_ENDS] + faces[-_TERMINAL_ENDS:], caption)
    return Answer(
        verdicts.verdict_sentences(result),
        table,
        holds=[]
        if result.by_style
        else scope_sentences(result.trial.survey)
        if result.trial
        else [NOT_ASKED],
        advice=edits.advice(result),
        games_needed=edits.games_needed(result),
        hints=edits.hints(result),
    )


def document(result: Cards) -> Document:
    arm, trial, charts = Arm(result.figures, BASELINE), result.trial, _worth_chart(result)
    if trial and (not charts or edits.largest_effect(trial)):
        charts += edits.charts(trial)
    return study_document(
        result,
        list(result.figures.arms.values()),
        topic="what each card does",
        scope=f"{counted(result.figures.games, 'game')}, with {counted(arm.players, 'player')}",
        answer=answer(result),
        charts=charts[:1],
        sections=[
            *([edits.section(trial, charts[1:])] if trial else []),
            *([_standing_out(result, arm), _worth(result), _stranded(result)] if result.findings else []),
            _pictures(result),
            *([_capitals(result, arm)] if result.findings else []),
            _luck(result),
        ],
    )


def _verdict_cell(finding: CardFinding) -> Cell:
    if finding.verdict is None:
        return Cell(MISSING)
    if finding.matters:
        return Cell("too strong" if finding.direction > 0 else "too weak", strong=True, mark="a fault")
    return Cell(label_of(finding.verdict))


def _table(findings: Sequence[CardFinding], caption: str = "") -> Table:
    played = any(one.fired for one in findings)
    rows: list[list[str | Cell]] = [
        [
            card_name(one),
            str(len(one.subject.cards)),
            cell(one.effect, "edge", signed=True, strong=one.matters),
            cell(one.stranded, "share"),
            *[cell(one.fired, "share")] * played,
            _verdict_cell(one),
        ]
        for one in findings
    ]
    header = ["Card", "Copies", "Change in wins", "Stranded", *["Games played in"] * played, "Verdict"]
    note = "Changes are in percentage points. Verdicts allow for the number of cards; the ranges do not."
    return Table(header, rows, caption + note)


def _standing_out(result: Cards, arm: Arm) -> Section:
    items = verdicts.fault_sentences(result)
    quiet = f"In {counted(result.figures.games, 'game')}, no card was surely too strong, too weak or idle."
    blocks: list[Block] = [Bullets(items) if items else Paragraph(quiet)]
    if worries := worry_sentences(result.worries, {"these rules": arm}):
        blocks += [Paragraph("These deserve attention too:"), Bullets(worries)]
    return Section("Cards that stand out", blocks)


def _dots(name: str, title: str, findings: Sequence[CardFinding], threshold: float) -> Dots:
    return Dots(
        name=name,
        title=title,
        label="Change in the chance of winning",
        unit="edge",
        series={"": {card_name(one): judged_effect(one) for one in findings}},
        negligible=threshold,
        caption="They are widened to allow for the number of cards.",
    )


def _worth(result: Cards) -> Section:
    faces = result.of_kind("letter", "bonus")
    if not ranked(faces):
        return Section("What each card is worth", [_table(faces)])
    method = (
        "The shuffle decides who gets which card, so this is a fair experiment. Each figure is the change "
        "in a player's chance of winning from being dealt one copy of the card, in place of any other card. "
        "A seat is only compared with itself, so stronger players and larger hands do not skew it. A card "
        f"matters if it surely moves the chance by {points(result.threshold)}, a fifth of the average "
        "player's."
    )
    return Section("What each card is worth", [Paragraph(method), _table(faces)])


def _worth_chart(result: Cards) -> list[Dots]:
    faces = result.of_kind("letter", "bonus")
    title = (
        verdicts.lopsided_clause(faces) or "none of these is sure to change the chance of winning noticeably"
    )
    return [_dots("worth", f"{capital(title)}.", ranked(faces), result.threshold)] if ranked(faces) else []


def _highest(name: str, title: str, label: str, findings: Sequence[CardFinding], part: str) -> list[Block]:
    """Bars for the cards with most of `part`. `title` has {} for those that stand out."""
    shares = {card_name(one): share for one in findings if (share := getattr(one, part))}
    highest_first = sorted(shares, key=lambda row: -shares[row].value)
    shown = [row for row in highest_first if shares[row].value][:_MOST_BARS]
    if not shown:
        return []
    top = standing_out(shares)
    chart = Bars(
        name=name,
        title=title.format(listed(top) if top else f"{shown[0]}, with others close behind"),
        label=label,
        unit="share",
        series={"": {row: shares[row] for row in shown}},
        caption=f"The highest {len(shown)} of {len(shares)}." * (len(shown) < len(shares)),
    )
    return [chart]


def _stranded(result: Cards) -> Section:
    faces, label = result.of_kind("letter", "bonus"), "Dealt cards in a hand at the end"
    chart = _highest("stranded", "Most often stranded: {}.", label, faces, "stranded")
    caution = "A card may be left over because it is hard to play, or because players save it for last."
    return Section("Which cards get stranded", [*chart, Paragraph(caution, "note")] if chart else [])


def _pictures(result: Cards) -> Section:
    pictures = result.of_kind("picture")
    if not pictures:
        return Section("The pictures")
    rows: list[list[str | Cell]] = [
        [
            card_name(one),
            cell(one.fired, "share"),
            cell(one.effect, "edge", signed=True),
            cell(one.beyond_letter, "edge", signed=True, strong=one.matters),
            cell(one.stranded, "share"),
            _verdict_cell(one),
        ]
        for one in pictures
    ]
    caption = (
        "Changes are in percentage points. The verdict is on what a picture adds beyond its letter, so a "
        "letter's only picture has none."
    )
    header = ["Picture", "Games it fired in", "Change in wins", "Beyond its letter", "Stranded", "Verdict"]
    blocks: list[Block] = []
    if result.picture_rules:
        apart = (
            "Pictures do nothing under the standard rules, so they were measured in a second set of games."
        )
        blocks.append(Paragraph(apart, "note"))
    blocks += _highest(
        "pictures", "Pictures that fire most: {}.", "Games in which it fired", pictures, "fired"
    )
    if sure := [one for one in ranked(pictures) if one.direction]:
        largest = max(sure, key=lambda one: abs(judged_effect(one).value))
        title = f"Beside other cards of the same letter, {card_name(largest)} made the most difference."
        shown = sorted(sure, key=lambda one: -abs(judged_effect(one).value))[:_MOST_BARS]
        threshold = largest.verdict.threshold if largest.verdict else 0
        blocks.append(_dots("picture-worth", title, ranked(shown), threshold))
    else:
        blocks.append(
            Paragraph("No picture is surely better or worse to hold than the others of its letter.")
        )
    return Section(
        "The pictures", [*blocks, Folded("Every picture's figures", [Table(header, rows, caption)])]
    )


def _capitals(result: Cards, arm: Arm) -> Section:
    """Cards that are never dealt have no worth to a hand, but the game may measure them in its own way."""
    dealt = {number for finding in result.findings for number in finding.subject.cards}
    capitals = {card.letter.upper() for card in arm.match.setup.deck.cards if card.id not in dealt}
    charts = [
        chart
        for chart in family_charts({"": arm})
        if all(set(rows) <= capitals for rows in chart.series.values())
    ]
    opening = Paragraph(
        "Capitals are turned up and never dealt, so they are judged by the rounds they begin."
    )
    return Section("The capitals", [opening, *charts] if charts else [])


def _luck(result: Cards) -> Section:
    luck = result.luck
    method = (
        f"The first {counted(luck.games, 'deal')} had a second playing, with the same shuffles and the same "
        "first player, but other luck in the players' choices. At 0% the two results agree no more often "
        "than those of different deals, and at 100% they always agree."
    )
    meaning = (
        "The rest is not skill: it is the players' whims, such as which of two good moves they notice. "
        "Players who always chose alike would score 100% in any game that is dealt, however deep. Here "
        f"{amount(luck.same_moves.value, 'share')} of the replays went the same way move for move."
    )
    blocks: list[Block] = [Paragraph(method)]
    if verdicts.luck_is_told(luck) and luck.decides and luck.starter >= 0.01:
        cards = amount(luck.decides.value - luck.starter, "share")
        split = (
            f"Who goes first accounts for about {amount(luck.starter, 'share')}, and the cards for {cards}."
        )
        blocks.append(Paragraph(split))
    blocks.append(Paragraph(meaning))
    if luck.example is not None and not result.outdated:
        match = result.figures.arms[BASELINE]
        stories = [each.story(luck.example) for each in (match, with_other_luck(match))]
        note = "It is the first deal whose two playings ended differently."
        title = f"One deal, two results: number {luck.example}"
        blocks.append(Replay(title, note, stories, ["As played", "Played again"]))
    return Section("How much the deal decides", blocks)
