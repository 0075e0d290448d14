"""Which deal suits each table of a sweep."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from analyses.evaluation.verdicts import MATTERS
from analyses.experiment import Change, show_change
from analyses.studies.sweep.best_deal import CRITERION, FEWEST_TURNS_EACH, BestDeal
from analyses.studies.sweep.study import Sweep
from reports.document import Block, Cell, Paragraph, Section, Table
from reports.sections.arm import Arm, order_judgement, order_label
from reports.sections.changes import setting, size_range
from reports.sections.styles import kind, who
from reports.wording import capital, cell, counted, in_runs, listed, player_counts

_TOLD, _NAMED = 4, 12


def _deal(size: Change) -> str:
    if isinstance(size, int):
        return counted(size, "card")
    return "the whole deck" if size == "all" else f"{show_change(size)} cards"


def _where(pick: BestDeal) -> str:
    return setting({"players": pick.players, **pick.context})


def _suits(pick: BestDeal) -> bool:
    return pick.finishes and pick.reasonable_length


def _fault(pick: BestDeal, arm: Arm) -> str:
    length = "is too short" if arm.turns.value < FEWEST_TURNS_EACH * pick.players else "is too long"
    return listed(["stalls too often"] * (not pick.finishes) + [length] * (not pick.reasonable_length))


def sentences(result: Sweep) -> list[str]:
    """Always one deal for each table, and then how little it may stand out."""
    picks = result.best_deals
    if not picks:
        return []
    suited = [pick for pick in picks if _suits(pick)]
    if not suited:
        where = f"{_where(picks[0])}." if len(picks) == 1 else "any table."
        return [
            f"None of the deals tried suits {where}",
            *(_pick_sentence(result, pick) for pick in picks[:_TOLD]),
        ]
    opening = " ".join([f"The best of the deals tried: {_to_print(suited)}.", *_shortfalls(result)])
    return [opening, *(_pick_sentence(result, pick) for pick in picks if len(picks) <= _TOLD)]


def _to_print(picks: Sequence[BestDeal]) -> str:
    alike: dict[Change, list[BestDeal]] = {}
    for pick in picks[:_NAMED]:
        alike.setdefault(pick.deal_size, []).append(pick)
    rest = "; the others are in tables/best-deals.csv" * (len(picks) > _NAMED)
    return "; ".join(f"{_deal(size)} for {_which_players(group)}" for size, group in alike.items()) + rest


def for_whom(result: Sweep) -> list[str]:
    """For whom each pick is fair."""
    survey, suited = result.survey, list(filter(_suits, result.best_deals))
    if not (survey and suited):
        return []
    told = []
    for pick in suited:
        orders = survey.order(pick.arm)
        if unfair := [style for style, order in orders.items() if order.label == MATTERS]:
            worst = max(unfair, key=lambda style: orders[style].size)
            told.append(
                f"With {_where(pick)}, even {_deal(pick.deal_size)} leaves turn order unfair for "
                f"{len(unfair)} of the {len(orders)} styles, {'most of all ' * (len(unfair) > 1)}for "
                f"{who(survey, worst)} (a gap of {size_range([orders[worst]])})."
            )
    if not told:
        return [f"These games show no {kind(survey)} for which such a deal is surely unfair."]
    return told[:_TOLD]


def advice(result: Sweep) -> list[str]:
    suited = [pick for pick in result.best_deals if _suits(pick)]
    unsuited = [pick for pick in result.best_deals if not _suits(pick)]
    told, whom = [], f" for the {kind(result.survey)} that fares worst" * bool(result.survey)
    if suited:
        told += [
            f"Print this deal: {_to_print(suited)}.",
            f"It does best{whom}: first in games that finish in good time, and then in turn order."
            + " Where another size may do as well, choose by length." * any(pick.as_good for pick in suited),
        ]
    if own := [replace(pick, deal_size=pick.fairer_here) for pick in suited if pick.fairer_here]:
        told.append(f"If your players are like the main table, this is fairer: {_to_print(own)}.")
    if unsuited:
        told.append(
            f"Try other sizes or rules for {_which_players(unsuited[:_NAMED])}. "
            f"If it must be one of these, print {_to_print(unsuited)}."
        )
    return told


def _shortfalls(result: Sweep) -> Iterator[str]:
    """The best of a bad lot must not pass for a good deal."""
    faults: dict[str, list[BestDeal]] = {}
    for pick in result.best_deals:
        if not _suits(pick):
            faults.setdefault(_fault(pick, Arm(result.figures, pick.arm)), []).append(pick)
    if unfair := [pick for pick in result.best_deals if _suits(pick) and pick.order.label == MATTERS]:
        yield f"Even the best leaves the chances uneven for {_which_players(unfair)}."
    for fault, picks in faults.items():
        yield f"No size suits {_which_players(picks, 'or')}: even at the nearest, the game {fault}."


def _which_players(picks: Sequence[BestDeal], joiner: str = "and") -> str:
    if any(pick.context.keys() - {"players"} for pick in picks):
        return f", {joiner} ".join(map(_where, picks))
    return player_counts((pick.players for pick in picks), joiner)


def _pick_sentence(result: Sweep, pick: BestDeal) -> str:
    arm, start = Arm(result.figures, pick.arm), f"With {_where(pick)},"
    if not _suits(pick):
        return f"{start} the nearest is {_deal(pick.deal_size)}, and even that game {_fault(pick, arm)}."
    game = f"dealing {_deal(pick.deal_size)} gives the main table a game of {arm.duration}"
    others = f" Dealing {in_runs(pick.as_good, 'or')} may do as well." * bool(pick.as_good)
    return f"{start} {game}, and {order_judgement(arm, pick.order)}.{others}"


def table(result: Sweep) -> Table:
    def row(pick: BestDeal) -> list[str | Cell]:
        arm = Arm(result.figures, pick.arm)
        note = f"may do as well: {in_runs(pick.as_good)}" * bool(pick.as_good)
        if not _suits(pick):
            note = f"the nearest: it {_fault(pick, arm)}"
        return [
            capital(_where(pick)),
            Cell(show_change(pick.deal_size), note, _suits(pick) and not pick.as_good),
            cell(arm.turns, "turns").text,
            cell(arm.figure(arm.primary("fairness")), "edge"),
            order_label(arm, pick.order),
        ]

    header = ["At the main table", "Deal size", "Turns", "Turn-order gap, in points", "Turn order"]
    return Table(header, [row(pick) for pick in result.best_deals])


def section(result: Sweep) -> Section:
    pace = f"A turn is taken to last {result.experiment.seconds_per_turn:g} seconds."
    blocks: list[Block] = [Paragraph(f"{CRITERION} {pace}"), table(result)]
    return Section("Which deal suits each table?", blocks if result.best_deals else [])
