"""The smallest change of one cell that mends a card. It is screened quickly, then learnt and played.

Each is sought in the deck that the cures before it have made, since a card's worth depends on its rivals.
"""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from analyses.evaluation.roles import SOUND, TOO_STRONG, TOO_WEAK
from analyses.experiment import Changes, name_changes
from analyses.statistics.estimate import Estimate
from analyses.studies.cards.edits import plays
from analyses.studies.cards.own.assay import Assay, Worth
from analyses.studies.cards.own.verdicts import (
    BARRED,
    DEALT,
    MADE,
    NOTICEABLE,
    SLIGHT,
    Standing,
    dealt_bars,
    judged,
)

MOST_CURES, TRIES = 6, 2
_MOST_COLUMNS, _MOST_STEPS = 6, 8
_PLAYED = 0.1  # of the games in which it is on offer
_COMES_BACK = 0.4  # more times a game


@dataclass(frozen=True)
class Cure:
    card: Standing
    column: str
    value: float
    after: Standing  # among bots that have learnt the change
    revived: tuple[str, ...]  # the other cards that come back
    assay: Assay

    @property
    def mends(self) -> bool:
        return self.after.verdict == SOUND

    @property
    def changes(self) -> Changes:
        """With those of the cures before it."""
        return self.assay.changes


def find_cure(assay: Assay, card: Standing) -> Cure | None:
    """The first that mends it, or else the last that was played."""
    ladders, cure = _ladders(assay, card), None
    passes = cache(partial(_passes, assay, card))
    for _ in range(TRIES):
        least, best = math.inf, None
        for column, values in ladders:
            # Values that cannot be played are dropped from the far end, where a game's limits lie.
            own = [value for value in values if _size(assay, card, column, value) < least]
            while own and (passed := passes(column, own[-1])) is None:
                own.pop()
            if own and passed:
                at = bisect_left(own, True, hi=len(own) - 1, key=lambda value: bool(passes(column, value)))
                least, best = _size(assay, card, column, own[at]), (column, values, at)
        if not best:
            break
        column, values, at = best
        if (cure := _learnt(assay, card, column, values[at])).mends:
            break
        del values[: at + 1 if cure.after.verdict == card.verdict else None]
    return cure


def _size(assay: Assay, card: Standing, column: str, value: float) -> float:
    """As a part of the column's range. A price is the first thing to change."""
    amounts = assay.sheet.amounts(column)
    size = abs(value - amounts[card.kind]) / (max(amounts) - min(*amounts, 0) or 1)
    return size / 2 if column == assay.sheet.price else size


def _ladders(assay: Assay, card: Standing) -> list[tuple[str, list[float]]]:
    """Each cell's values, from the nearest outwards, as far as the other cards go. Any may be a drawback."""
    sheet, strong, found = assay.sheet, card.verdict == TOO_STRONG, []
    columns = sorted(sheet.numbers, key=lambda one: (one != sheet.price, not sheet.rows[card.kind][one]))
    for column in columns[:_MOST_COLUMNS]:
        amounts = sheet.amounts(column)
        now, low, high = amounts[card.kind], min(*amounts, 0), max(amounts)
        unit = (
            math.gcd(*map(int, amounts)) if all(each == int(each) for each in amounts) else (high - low) / 10
        )
        ends = [high + 2 * unit if strong else low] if column == sheet.price else [low, high]
        for end in (end for end in ends if end != now):
            steps = max(round(abs(end - now) / unit), 1)
            taken = sorted({round(steps ** (at / _MOST_STEPS)) for at in range(_MOST_STEPS + 1)})
            sizes = range(1, steps + 1) if steps <= 2 * _MOST_STEPS else taken
            found.append((column, [round(now + size * unit * (1 if end > now else -1), 6) for size in sizes]))
    return found


def _passes(assay: Assay, card: Standing, column: str, value: float) -> bool | None:
    """Whether it seems to mend the card. None if the game cannot be played so."""
    changes, strong = {**assay.changes, f"{card.name}.{column}": value}, card.verdict == TOO_STRONG
    playable = partial(plays, assay.experiment, changes)
    if not assay.runner.choices.recall(f"plays {name_changes(changes)}", playable):
        return None
    screen = assay.changed(changes, screening=True)
    if _in_line(screen, card):
        return True
    if not (found := _measured(screen, card, card.method)).worth:
        return False
    if card.method == DEALT:
        bar = 0.7 * dealt_bars(screen)[0 if strong else -1]
    else:
        bar = (NOTICEABLE if strong else -SLIGHT / 3) * assay.even * found.use.reach
    return found.worth.figure.value / bar < 1


def _in_line(assay: Assay, card: Standing) -> bool:
    """It has become one more rung of the plain money or the goal."""
    return assay.trail.takes and card.kind in assay.sheet.staples(assay.trail.starting)


def _measured(assay: Assay, card: Standing, method: str) -> Standing:
    """With no learning under the rule, which can only make the card look worse."""
    rule = assay.made(card.kind) if method == MADE else assay.barred(card.kind)
    worth = assay.dealt.get(card.kind) if method == DEALT else assay.worths([rule])[rule]
    return replace(card, use=assay.uses[card.kind], worth=worth, method=method, verdict=SOUND)


def _learnt(assay: Assay, card: Standing, column: str, value: float) -> Cure:
    changed = assay.changed({f"{card.name}.{column}": value})
    use = changed.uses[card.kind]
    after = _measured(changed, card, DEALT if card.method == DEALT else MADE if use.seldom else BARRED)
    worth = after.worth.figure.value if after.worth else 0.0
    verdict = judged(
        changed, replace(after, worth=Worth(Estimate(worth, worth, worth), 1 if worth > 0 else -1))
    ).verdict
    verdict = SOUND if _in_line(changed, card) else verdict
    # A card that nobody can take, or that nobody wants, has only been taken out.
    if changed.trail.takes and not (use.taken and (use.games > _PLAYED * use.reach or worth >= 0)):
        verdict = TOO_WEAK
    after = replace(after, verdict=verdict)
    gains = {
        name: new.times - old.times
        for name, old, new in zip(assay.sheet.names, assay.uses, changed.uses, strict=True)
        if name != card.name and new.times > max(1.5 * old.times, old.times + _COMES_BACK)
    }
    revived = tuple(sorted(gains, key=lambda name: -gains[name])) if assay.trail.takes else ()
    return Cure(card, column, value, after, revived, changed)


def excused(card: Standing, cures: Sequence[Cure]) -> Standing:
    """A card that pays once another is mended was only crowded out."""
    for cure in cures if card.verdict == TOO_WEAK and card.method == MADE else ():
        after = _measured(cure.assay, card, MADE)
        assert after.worth
        if not after.use.seldom or after.worth.figure.value > -SLIGHT * cure.assay.even * after.use.reach:
            return replace(card, verdict=SOUND, excuse=f"crowded out by {cure.card.name}")
    return card
