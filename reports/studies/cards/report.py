"""The report on a deck's cards."""

from collections.abc import Sequence

from analyses.evaluation.replays import with_other_luck
from analyses.experiment import BASELINE
from analyses.studies.cards.advice import RARE
from analyses.studies.cards.examination import CardFinding
from analyses.studies.cards.own.study import OwnCards
from analyses.studies.cards.study import Cards
from reports.charts import Chart
from reports.charts.rows import Bars, Dots
from reports.document import Answer, Block, Bullets, Cell, Document, Paragraph, Section, Table
from reports.replays import Replay
from reports.sections.arm import Arm
from reports.sections.attention import worry_sentences
from reports.sections.changes import THRESHOLD_NOTE, Voice, change_charts, label_of, points
from reports.sections.details import family_charts, standing_out
from reports.sections.frame import study_document
from reports.studies.cards import own
from reports.studies.cards.answer import answer as _dealt_answer
from reports.studies.cards.answer import (
    card_name,
    changes_table,
    judged,
    judged_effect,
    lopsided_clause,
    lopsided_sentence,
    luck_is_told,
    ranked,
)
from reports.wording import MISSING, amount, capital, cell, counted, listed

_MOST_BARS = 12


def answer(result: Cards | OwnCards) -> Answer:
    return own.answer(result) if isinstance(result, OwnCards) else _dealt_answer(result)


def document(result: Cards | OwnCards) -> Document:
    charts, sections = (
        (own.chart(result), own.sections(result)) if isinstance(result, OwnCards) else _parts(result)
    )
    players = result.experiment.players
    return study_document(
        result,
        list(result.figures.arms.values()),
        topic="what each card does",
        scope=f"{counted(result.figures.games, 'game')}, with {counted(players, 'player')}",
        answer=answer(result),
        charts=charts[:1],
        sections=[*sections, _luck(result)],
    )


def _parts(result: Cards) -> tuple[Sequence[Chart], list[Section]]:
    arm, trial, charts = Arm(result.figures, BASELINE), result.trial, _worth_chart(result)
    sections = [_standing_out(result, arm), _worth(result), _pictures(result), _capitals(result, arm)]
    sections = sections if result.findings else []
    if trial:
        changes = {judged(one).subject: one.verdicts for one in trial.tried}
        charts += change_charts(changes, Voice.of(trial.figures, [BASELINE]), "changes")
        method = (
            f"Each change was played beside the present deck for {counted(trial.figures.games, 'game')} "
            f"on deals that no other figure comes from. {THRESHOLD_NOTE}"
        )
        sections.insert(0, Section("Changes played", [Paragraph(method), changes_table(trial), *charts[1:]]))
    return charts, sections


def _verdict_cell(finding: CardFinding) -> Cell:
    if finding.verdict is None:
        return Cell(MISSING)
    if finding.matters:
        return Cell("too strong" if finding.direction > 0 else "too weak", strong=True, mark="a fault")
    return Cell(label_of(finding.verdict))


def _table(findings: Sequence[CardFinding]) -> Table:
    """Without the columns that are empty."""
    columns = {
        "Change in wins": [cell(one.effect, "edge", signed=True) for one in findings],
        "Beyond its letter": [cell(one.beyond_letter, "edge", signed=True) for one in findings],
        "Stranded": [cell(one.stranded, "share") for one in findings],
        "Games it fired in": [cell(one.fired, "share") for one in findings],
        "Verdict": list(map(_verdict_cell, findings)),
    }
    columns = {title: own for title, own in columns.items() if any(each.text != MISSING for each in own)}
    names = [Cell(card_name(one), counted(len(one.subject.cards), "card")) for one in findings]
    caption = "Changes are in percentage points. Verdicts allow for the number of cards; the ranges do not."
    return Table(["Card", *columns], list(zip(names, *columns.values(), strict=True)), caption)


def _standing_out(result: Cards, arm: Arm) -> Section:
    items = [lopsided_sentence(result, advice.finding) for advice in result.advice if advice.lopsided]
    idle: dict[str, list[str]] = {}
    for advice in (advice for advice in result.advice if not advice.lopsided):
        why = f"Cards that fired in fewer than 1 game in {round(1 / RARE):,}"
        if advice.cause:
            why = f"Pictures that can never fire, since {advice.cause}"
        idle.setdefault(why, []).append(card_name(advice.finding))
    items += [f"{why}: {listed(names)}." for why, names in idle.items()]
    return Section("Cards that stand out", [Bullets([*items, *worry_sentences(result.worries, {"": arm})])])


def _worth(result: Cards) -> Section:
    faces = result.of_kind("letter", "bonus")
    method = (
        "The shuffle decides who gets which card, so this is a fair experiment. Each figure is the change "
        "in a player's chance of winning from being dealt one copy of the card, in place of any other card. "
        f"A card matters if it surely moves the chance by {points(result.threshold)}. A stranded card is in "
        "a hand at the end: it may be hard to play, or players may save it for last."
    )
    chart = _highest(
        "stranded", "Most often stranded: {}.", "Dealt cards in a hand at the end", faces, "stranded"
    )
    return Section("Each card's worth", [Paragraph(method), _table(faces), *chart])


def _worth_chart(result: Cards) -> list[Dots]:
    faces = ranked(result.of_kind("letter", "bonus"))
    title = lopsided_clause(faces) or "none of these is sure to change the chance of winning noticeably"
    chart = Dots(
        name="worth",
        title=f"{capital(title)}.",
        label="Change in the chance of winning",
        unit="edge",
        series={"": {card_name(one): judged_effect(one) for one in faces}},
        negligible=result.threshold,
    )
    return [chart] if faces else []


def _highest(name: str, title: str, label: str, findings: Sequence[CardFinding], part: str) -> list[Block]:
    """Bars for the cards with most of `part`. `title` has {} for those that stand out."""
    shares = {card_name(one): share for one in findings if (share := getattr(one, part))}
    shown = [row for row in sorted(shares, key=lambda row: -shares[row].value) if shares[row].value][
        :_MOST_BARS
    ]
    if not shown:
        return []
    chart = Bars(
        name=name,
        title=title.format(listed(standing_out(shares)) or f"{shown[0]}, with others close behind"),
        label=label,
        unit="share",
        series={"": {row: shares[row] for row in shown}},
        caption=f"The highest {len(shown)} of {len(shares)}." if len(shown) < len(shares) else "",
    )
    return [chart]


def _pictures(result: Cards) -> Section:
    pictures = result.of_kind("picture")
    method = (
        "A picture is judged on what it adds beyond its letter, so a letter's only picture has no verdict."
    )
    if result.picture_rules:
        method += " Pictures do nothing under the standard rules, so they had a second set of games."
    chart = _highest("pictures", "Pictures that fire most: {}.", "Games in which it fired", pictures, "fired")
    return Section("The pictures", [Paragraph(method), *chart, _table(pictures)] if pictures else [])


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


def _luck(result: Cards | OwnCards) -> Section:
    luck = result.luck
    method = (
        f"The first {counted(luck.games, 'deal')} had a second playing, with the same shuffles and the same "
        "first player, but other luck in the players' choices. At 0% the two results agree no more often "
        "than those of different deals, and at 100% they always agree."
    )
    meaning = (
        "The rest is not skill: it is the players' whims, such as which of two good moves they notice. "
        f"{amount(luck.same_moves.value, 'share')} of the replays went the same way move for move."
    )
    blocks: list[Block] = [Paragraph(method)]
    if luck_is_told(luck) and luck.decides and luck.starter >= 0.01:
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
