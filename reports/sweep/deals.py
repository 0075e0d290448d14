"""Which deal suits each table of a sweep."""

from collections.abc import Iterator, Sequence

from analyses.experiment import Change, show_change
from analyses.sweep.best_deal import CRITERION, DEAL, FEWEST_TURNS_EACH, BestDeal
from analyses.sweep.study import Sweep
from analyses.verdicts import MATTERS
from reports.document import Block, Cell, Paragraph, Section, Table
from reports.sections.arm import Arm, order_label, order_sentence
from reports.sections.changes import setting
from reports.wording import capital, cell, counted, in_runs, listed, minutes

_TOLD = 8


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


def deal_sentences(result: Sweep) -> list[str]:
    picks = result.best_deals
    if not picks:
        return []
    suited = [pick for pick in picks if _suits(pick)]
    if len(picks) > _TOLD:
        opening = f"Some deal suits {len(suited)} of the {len(picks)} tables that were tried."
    elif not suited:
        opening = "None of the deals tried suits " + (
            f"{_where(picks[0])}." if len(picks) == 1 else "any table."
        )
    else:
        alike: dict[str, list[BestDeal]] = {}
        for pick in suited:
            alike.setdefault(_contenders(result, pick), []).append(pick)
        best = "; ".join(f"{deals} for {_tables(group)}" for deals, group in alike.items())
        opening = " ".join([f"The best of the deals tried: {best}.", *_shortfalls(result)])
    if len(picks) <= _TOLD:
        return [opening, *(_pick_sentence(result, pick) for pick in picks)]
    unfair = sum(pick.order.label == MATTERS for pick in suited)
    return [opening] + [f"At {unfair} of them, even the best deal leaves the chances uneven."] * bool(unfair)


def _shortfalls(result: Sweep) -> Iterator[str]:
    """The best of a bad lot must not pass for a good deal."""
    faults: dict[str, list[BestDeal]] = {}
    for pick in result.best_deals:
        if not _suits(pick):
            faults.setdefault(_fault(pick, Arm(result.figures, pick.arm)), []).append(pick)
    if unfair := [pick for pick in result.best_deals if _suits(pick) and pick.order.label == MATTERS]:
        yield f"Even the best leaves the chances uneven for {_tables(unfair)}."
    for fault, picks in faults.items():
        yield f"No size suits {_tables(picks, 'or')}: even at the nearest, the game {fault}."


def _tables(picks: Sequence[BestDeal], joiner: str = "and") -> str:
    if any(pick.context.keys() - {"players"} for pick in picks):
        return f", {joiner} ".join(map(_where, picks))
    return f"{in_runs((pick.players for pick in picks), joiner)} players"


def _contenders(result: Sweep, pick: BestDeal) -> str:
    """The pick alone only if the games set it apart."""
    sizes = [pick.deal_size, *pick.as_good]
    if len(sizes) == len(result.grid.axes[DEAL]):
        return "no clear favourite"
    return f"{in_runs(sizes, 'or')} cards" if pick.as_good else _deal(pick.deal_size)


def _pick_sentence(result: Sweep, pick: BestDeal) -> str:
    arm, start = Arm(result.figures, pick.arm), f"With {_where(pick)},"
    if not _suits(pick):
        return f"{start} the nearest is {_deal(pick.deal_size)}, and even that game {_fault(pick, arm)}."
    narrowly = " comes out ahead, narrowly or perhaps by luck, and" * bool(pick.as_good)
    game = f"dealing {_deal(pick.deal_size)}{narrowly} gives a game of {arm.duration}"
    return f"{start} {game}. {capital(order_sentence(arm, pick.order))}."


def deals_table(result: Sweep, brief: bool = False) -> Table:
    """A `brief` one leaves out the small print that the verdict has said already."""

    def row(pick: BestDeal) -> list[str | Cell]:
        arm = Arm(result.figures, pick.arm)
        note = f"may do as well: {in_runs(pick.as_good)}" * bool(pick.as_good)
        if not _suits(pick):
            note = f"the nearest: it {_fault(pick, arm)}"
        time = minutes(arm.turns.value, result.experiment.seconds_per_turn)
        return [
            capital(_where(pick)),
            Cell(
                show_change(pick.deal_size),
                "" if brief and _suits(pick) else note,
                _suits(pick) and not pick.as_good,
            ),
            Cell(cell(arm.turns, "turns").text, time * (not brief)),
            cell(arm.figure(arm.primary("fairness")), "edge"),
            order_label(arm, pick.order),
        ]

    header = ["Table", "Deal size", "Turns", "Turn-order gap, in points", "Turn order"]
    return Table(header, [row(pick) for pick in result.best_deals])


def deals_section(result: Sweep) -> Section:
    blocks: list[Block] = [Paragraph(CRITERION), deals_table(result)]
    return Section("Which deal suits each table?", blocks if result.best_deals else [])
