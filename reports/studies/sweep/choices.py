"""Which of a sweep's values to print, and what the others would cost."""

from collections.abc import Iterator, Sequence

from analyses.evaluation.advice import MAIN, TASTE, UNDECIDED
from analyses.evaluation.verdicts import MATTERS, NO_EFFECT, TOPICS, UNSURE, Verdict, judge_order
from analyses.experiment import Change, show_change
from analyses.studies.sweep.choices import CRITERION, DEAL, Choice, sweeps_deal
from analyses.studies.sweep.grid import Cell as GridCell
from analyses.studies.sweep.grid import changes_at
from analyses.studies.sweep.study import Sweep
from reports.document import Block, Cell, Folded, Heading, Paragraph, Section, Table
from reports.sections.arm import Arm
from reports.sections.changes import Voice, change_table, making, option_name, setting, topics
from reports.sections.judged import STAYING, Judged
from reports.sections.styles import style_titles
from reports.wording import capital, cell, counted, in_runs, listed, player_counts
from simulator.metrics import UNFINISHED

_TOLD, _SHOWN = 4, 16
_MARKS = {MATTERS: "a fault", NO_EFFECT: "sound", UNSURE: "open"}


def _deal(size: Change) -> str:
    if isinstance(size, int):
        return counted(size, "card")
    return "the whole deck" if size == "all" else f"{show_change(size)} cards"


def judged(result: Sweep, choice: Choice, option: GridCell) -> Judged:
    own = choice.field.own.values
    changes = {name: value for name, value in option.values.items() if value != own[name]}
    subject = making(changes_at(result.experiment, changes))
    if sweeps_deal(result.grid):
        subject = f"dealing {_deal(option.values[DEAL])}"
    return Judged(subject + _where([choice] if result.choices[1:] else []), choice.options[option.arm])


def options(result: Sweep) -> list[Judged]:
    """Every value beside the game's own, the largest change first."""
    found = [judged(result, choice, option) for choice in result.choices for option in choice.field.others]
    return sorted(found, key=lambda one: -one.evidence.size)


def _where(choices: Sequence[Choice]) -> str:
    contexts = [choice.field.context for choice in choices if choice.field.context]
    if contexts and contexts[0].keys() == {"players"}:
        return f" for {player_counts(context['players'] for context in contexts)}"
    return f" with {listed(map(setting, contexts), most=_TOLD)}" if contexts else ""


def _picks(choices: Sequence[Choice]) -> str:
    """9 cards for 2 players; 7 cards for 3 and 4 players"""
    alike: dict[Change, list[Choice]] = {}
    for choice in choices:
        alike.setdefault(choice.pick.values[DEAL], []).append(choice)
    return "; ".join(_deal(size) + _where(group) for size, group in list(alike.items())[:_TOLD])


def sentences(result: Sweep) -> list[str]:
    found = options(result)
    if not found:
        return []
    if sweeps_deal(result.grid):
        return list(_on_deals(result))
    if len(found) == 1:
        return [found[0].headline()]
    varied = listed(
        option_name(name) for name in result.grid.axes if name not in ("players", result.grid.tweak)
    )
    noticed = {verdict.topic for one in found for verdict in one.evidence.main if verdict.label == MATTERS}
    said = f"these games show no noticeable effect of varying {varied}."
    if noticed:
        said = f"varying {varied} noticeably changes {topics(topic for topic in TOPICS if topic in noticed)}."
    opening = f"At the main table, {said}" if result.survey else capital(said)
    return [opening if varied else "", found[0].headline() if found[0].evidence.noticed or not varied else ""]


def _on_deals(result: Sweep) -> Iterator[str]:
    better = [choice for choice in result.choices if choice.pick is not choice.field.own]
    if better:
        yield f"A deal surely beats the game's own: {_picks(better)}."
    else:
        yield f"No deal that was tried surely beats the game's own: {_picks(result.choices)}."
    if spoilt := [one for one in result.choices if all(_spoilt(result, arm) for arm in one.faults)]:
        whom = "every style" if result.survey else "these players"
        yield f"No size suits {whom}{_where(spoilt)}: each leaves turn order unfair, or games unfinished."
    for choice in result.choices:
        yield from _trade(result, choice)
    for fault in dict.fromkeys(fault for one in result.choices for fault in one.faults[one.pick.arm]):
        where = _where([one for one in result.choices if fault in one.faults[one.pick.arm]])
        yield f"With that deal, the game {fault}{where}."


def _trade(result: Sweep, choice: Choice) -> Iterator[str]:
    """The value that does most good to somebody, where it harms somebody too."""
    gains = [
        (verdict.least_size, option, table, verdict)
        for option in choice.field.others
        if choice.options[option.arm].harms and not choice.faults[option.arm]
        for finding in choice.options[option.arm].findings.values()
        for table, verdict in finding.verdicts.items()
        if verdict.helps
    ]
    if gains and choice.pick is choice.field.own:
        _, option, table, verdict = max(gains, key=lambda each: (each[3].topic == "fairness", each[0]))
        one = judged(result, choice, option)
        yield f"{capital(one.subject)} {one.falls_on(table, verdict)}, but {one.harm()}."


def _orders(result: Sweep, arm: str) -> dict[str, Verdict]:
    return {
        MAIN: judge_order(result.figures.measured, arm, len(result.figures.arms)),
        **result.survey.order(arm),
    }


def _spoilt(result: Sweep, arm: str) -> bool:
    """For some table."""
    stalls = any(finding.metric in UNFINISHED for finding in result.survey.worries(arm))
    return stalls or any(order.label == MATTERS for order in _orders(result, arm).values())


def advice(result: Sweep) -> tuple[list[str], int]:
    """With the games that would settle the likeliest rival."""
    found, deals = options(result), sweeps_deal(result.grid)
    if len(found) == 1 and not deals:
        return found[0].advice(), found[0].evidence.games_needed
    if better := [choice for choice in result.choices if choice.pick is not choice.field.own]:
        picks = [judged(result, choice, choice.pick) for choice in better]
        first, rest = (
            picks[0],
            " Otherwise, stay with the game as it stands." if len(better) < len(result.choices) else "",
        )
        what = (
            f"Print this deal: {_picks(better)}."
            if deals
            else f"Try {listed(one.subject for one in picks[:_TOLD])}."
        )
        does = first.voice.does_all([*first.evidence.gains, *first.evidence.tastes])
        return [what + rest, f"{capital(first.subject)} {does}, and surely harms nobody."], 0
    own = {
        name: value
        for name, value in result.choices[0].field.own.values.items()
        if name not in ("players", result.grid.tweak)
    }
    told = [
        "Stay with the game's own deal." if deals else f"{STAYING}{f', with {setting(own)}' if own else ''}."
    ]
    suiting = [
        one
        for one in found
        if not any(each.faults.get(list(one.evidence.contrast)[1]) for each in result.choices)
    ]
    if taste := next((one for one in suiting if one.evidence.decision == TASTE), None):
        told.append(
            f"If you want {taste.voice.wishes(taste.evidence.tastes)}, {taste.subject} surely harms nobody."
        )
    rivals = [one for one in suiting if one.evidence.decision == UNDECIDED and one.evidence.games_needed]
    if not rivals:
        return told, 0
    rival = min(rivals, key=lambda one: (not one.evidence.gains, one.evidence.games_needed))
    return [
        *told,
        f"These games cannot tell whether {rival.subject} is better without harm.",
    ], rival.evidence.games_needed


def scorecard(result: Sweep) -> Table | None:
    found = options(result)
    if sweeps_deal(result.grid) and result.choices:
        return _picks_table(result) if result.choices[1:] else _gaps(result, result.choices[0])
    if len(found) < 2:
        return found[0].scorecard() if found else None
    shown = {id(one.evidence) for one in found[:_SHOWN]}
    listing = [
        judged(result, choice, option)
        for option in result.grid.cells
        for choice in result.choices
        if option.arm in choice.options
    ]
    return _changes(result, [one for one in listing if id(one.evidence) in shown])


def _changes(result: Sweep, found: Sequence[Judged]) -> Table:
    rows = [(Cell(capital(one.subject)), one.evidence.main) for one in found]
    return change_table("At the main table", rows, Voice.of(result.figures, result.figures.arms))


def _gaps(result: Sweep, choice: Choice) -> Table:
    """Deals down and tables across: what suits one style may spoil the game for another."""
    own = choice.field.own
    titles = style_titles(result.survey, Arm(result.figures, own.arm))
    cells = [one for one in result.grid.cells if one.arm in choice.faults]

    def row(deal: GridCell) -> list[Cell]:
        notes = [*(["the game's own"] if deal is own else []), *choice.faults[deal.arm]]
        orders = _orders(result, deal.arm)
        gaps = (
            Cell(f"{100 * orders[table].effect.value:.0f}", mark=_MARKS[orders[table].label])
            for table in titles
        )
        return [Cell(capital(_deal(deal.values[DEAL])), ", ".join(notes), strong=deal is choice.pick), *gaps]

    rows = list(map(row, cells if own in cells else [*cells, own]))
    return Table(["Turn-order gap", *titles.values()], rows, "In percentage points. A gap under 5 is fair.")


def _picks_table(result: Sweep) -> Table:
    def row(choice: Choice) -> list[Cell]:
        arm, orders = Arm(result.figures, choice.pick.arm), _orders(result, choice.pick.arm)
        unfair = sum(order.label == MATTERS for table, order in orders.items() if table)
        others = in_runs((one.values[DEAL] for one in choice.as_good), most=_TOLD)
        return [
            Cell(capital(setting(choice.field.context))),
            Cell(_deal(choice.pick.values[DEAL]), f"may do as well: {others}" if others else "", strong=True),
            Cell(cell(arm.turns, "turns").text),
            Cell(cell(arm.figure(arm.primary("fairness")), "edge").text, mark=_MARKS[orders[MAIN].label]),
            *([Cell(f"{unfair} of {len(orders) - 1}")] if result.survey else []),
        ]

    header = ["At the main table", "Deal", "Turns", "Turn-order gap, in points"]
    return Table([*header, *(["Unfair for styles"] if result.survey else [])], list(map(row, result.choices)))


def section(result: Sweep) -> Section:
    blocks: list[Block] = []
    if sweeps_deal(result.grid) and result.choices:
        blocks.append(
            Paragraph(f"{CRITERION} A turn is taken to last {result.experiment.seconds_per_turn:g} seconds.")
        )
    for choice in result.choices:
        if result.choices[1:]:
            blocks.append(Heading(capital(setting(choice.field.context))))
            blocks += [_gaps(result, choice)] if sweeps_deal(result.grid) else []
        listing = [judged(result, choice, one) for one in result.grid.cells if one.arm in choice.options]
        blocks += [_changes(result, listing)] if listing else []
        if result.survey and len(options(result)) <= _SHOWN:
            blocks += [
                Folded(f"{capital(one.subject)}, for every style", [one.scorecard()]) for one in listing
            ]
    return Section("Beside the game as it stands", blocks)
