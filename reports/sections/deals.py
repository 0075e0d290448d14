"""Which deal suits each table of a sweep."""

from collections.abc import Sequence

from analyses.experiment import Change, show_change
from analyses.studies.sweep import Sweep
from analyses.sweep.best_deal import CRITERION, DEAL, BestDeal
from analyses.verdicts import MATTERS
from reports.document import Cell, Paragraph, Section, Table
from reports.sections.arm import Arm, order_label, order_sentence
from reports.sections.changes import setting
from reports.wording import capital, cell, counted, listed, minutes

_TOLD = 8


def _deal(size: Change) -> str:
    if isinstance(size, int):
        return counted(size, "card")
    return "the whole deck" if size == "all" else f"{show_change(size)} cards"


def _where(pick: BestDeal) -> str:
    return setting({"players": pick.players, **pick.context})


def _suits(pick: BestDeal) -> bool:
    return pick.finishes and pick.reasonable_length


def sizes(values: Sequence[Change], joiner: str = "and") -> str:
    """5 to 9, 12 and all"""
    runs: list[list[int]] = []
    for size in sorted(value for value in values if isinstance(value, int)):
        if runs and size == runs[-1][-1] + 1:
            runs[-1].append(size)
        else:
            runs.append([size])
    parts = [text for run in runs for text in ([f"{run[0]} to {run[-1]}"] if run[2:] else map(str, run))]
    return listed([*parts, *(show_change(value) for value in values if not isinstance(value, int))], joiner)


def _fault(pick: BestDeal) -> str:
    faults = ["stalls too often"] * (not pick.finishes)
    return listed(faults + ["is too short or too long"] * (not pick.reasonable_length))


def deal_sentences(result: Sweep) -> list[str]:
    picks = result.best_deals
    if not picks:
        return []
    suited = [pick for pick in picks if _suits(pick)]
    if len(picks) > _TOLD:
        opening = (
            f"A deal was found that suits {len(suited)} of the {len(picks)} tables; the report lists them."
        )
    elif not suited:
        opening = "None of the deals tried suits " + (
            f"{_where(picks[0])}." if len(picks) == 1 else "any table."
        )
    else:
        best = listed(f"{_contenders(pick)} for {_where(pick)}" for pick in suited)
        opening = f"Of the deals tried, the best is {best}."
    sentences = [opening, *(_pick_sentence(result, pick) for pick in picks if len(picks) <= _TOLD)]
    unfair = [pick for pick in suited if pick.order.label == MATTERS]
    if unfair:
        where = (
            "any of these tables" if len(unfair) == len(picks) > 1 else listed(map(_where, unfair), "or", 3)
        )
        sentences.append(f"No suitable deal evens out the players' chances for {where}.")
    return sentences


def _contenders(pick: BestDeal) -> str:
    """The pick alone only if the games set it apart."""
    return (
        f"one of {sizes([pick.deal_size, *pick.as_good], 'or')} cards"
        if pick.as_good
        else _deal(pick.deal_size)
    )


def _pick_sentence(result: Sweep, pick: BestDeal) -> str:
    arm, start = Arm(result.figures, pick.arm), f"With {_where(pick)},"
    if not _suits(pick):
        return f"{start} the nearest is {_deal(pick.deal_size)}, and even that game {_fault(pick)}."
    narrowly = ", the pick by a margin that may be luck," * bool(pick.as_good)
    game = f"dealing {_deal(pick.deal_size)}{narrowly} gives a game of {arm.duration}"
    return f"{start} {game}. {capital(order_sentence(arm, pick.order))}."


def deals_table(result: Sweep) -> Table:
    def row(pick: BestDeal) -> list[str | Cell]:
        arm = Arm(result.figures, pick.arm)
        note = f"not clearly worse: {sizes(pick.as_good)}" * bool(pick.as_good)
        time = minutes(arm.turns.value, result.experiment.seconds_per_turn)
        return [
            capital(_where(pick)),
            Cell(
                show_change(pick.deal_size),
                note if _suits(pick) else f"the nearest: it {_fault(pick)}",
                _suits(pick),
            ),
            Cell(cell(arm.turns, "turns").text, time),
            cell(arm.figure(arm.primary("fairness")), "edge"),
            order_label(arm, pick.order),
        ]

    header = ["Table", capital(DEAL.replace("-", " ")), "Turns", "Turn-order gap, in points", "Turn order"]
    return Table(header, [row(pick) for pick in result.best_deals])


def deals_section(result: Sweep) -> Section:
    blocks = [Paragraph(CRITERION), deals_table(result)]
    return Section("Which deal suits each table?", blocks if result.best_deals else [])
