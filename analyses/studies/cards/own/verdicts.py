"""Which cards are too strong or too weak, and which pairs are strong only together."""

import math
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from statistics import median
from typing import Any

import numpy as np

from analyses.evaluation.roles import OPEN, SOUND, TOO_STRONG, TOO_WEAK
from analyses.studies.cards.own.assay import Assay, Use, Worth, slope
from analyses.studies.cards.own.trials import Rule
from simulator.metrics import LEARNER

BARRED, MADE, DEALT = "barred", "made to take", "dealt"
STARTING, STAPLE = "starting card", "plain money or goal"
# As parts of what a player wins.
SLIGHT, NOTICEABLE, GREAT, ESSENTIAL = 0.1, 0.2, 0.3, 0.6
SHORTLIST, MOST_LEARNT, PAIRS_LEARNT = 30, 14, 2
MOST_PAIRS = 15
_IN_USE = 0.25  # of games. There is little to learn about a card that is met in fewer
_CROWDING, _FAVOURED, _STANDS_OUT = 0.5, 1.5, 2


@dataclass(frozen=True)
class Standing:
    kind: int
    name: str
    use: Use
    worth: Worth | None = None
    method: str = ""  # BARRED, MADE or DEALT
    verdict: str = SOUND
    excuse: str = ""  # why it is no fault, whatever its worth
    usual_loss: float = 0.0  # for each copy of the other good cards, in a game without prices

    @property
    def faulty(self) -> bool:
        return self.verdict in (TOO_STRONG, TOO_WEAK)

    def as_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "verdict": self.verdict,
            "excuse": self.excuse or None,
            "taken": self.use.taken and self.use.taken.as_json(),
            "worth": self.worth and self.worth.figure.as_json(),
            "method": self.method or None,
            "learnt": bool(self.worth and self.worth.learnt),
            "times": self.use.times,
        }


@dataclass(frozen=True)
class Pair:
    names: tuple[str, str]
    worth: Worth


def judge_cards(assay: Assay) -> list[Standing]:
    """In the sheet's order."""
    starting = assay.trail.starting
    excuses = dict.fromkeys(assay.sheet.staples(starting) if assay.trail.takes else (), STAPLE)
    excuses |= dict.fromkeys(starting, STARTING)
    worths, found = _intervene(assay, excuses) if assay.trail.takes else {}, []
    for kind, (name, use) in enumerate(zip(assay.sheet.names, assay.uses, strict=True)):
        card = Standing(
            kind, name, use, excuse=excuses.get(kind, ""), usual_loss=_usual_loss(assay, kind, worths)
        )
        tried = {BARRED: worths.get(assay.barred(kind)), MADE: worths.get(assay.made(kind))}
        views = [
            judged(assay, replace(card, worth=worth, method=method))
            for method, worth in (tried | {DEALT: assay.dealt.get(kind)}).items()
            if worth
        ]
        unknown = replace(card, verdict=SOUND if card.excuse else OPEN)
        found.append(max(views, key=lambda one: (one.faulty, one.verdict == OPEN), default=unknown))
    if assay.trail.takes and not assay.table.learns:  # they may never use a card as people would
        return [card if card.faulty or card.excuse else replace(card, verdict=OPEN) for card in found]
    return found


def _intervene(assay: Assay, excused: Collection[int]) -> dict[Rule, Worth]:
    """Of many cards, those that matter most to a player who has not learnt the rule are shortlisted."""
    uses = {kind: use for kind, use in enumerate(assay.uses) if use.taken}
    rules = [assay.barred(kind) for kind, use in uses.items() if not use.seldom or use.games > _IN_USE]
    rules += [assay.made(kind) for kind, use in uses.items() if use.seldom]
    worths = {}
    if rules[SHORTLIST:]:
        screen = assay.changed({}, screening=True)
        screen.games = max(screen.games * SHORTLIST // len(rules), (screen.games + 1) // 2)
        worths = {rule: replace(worth, sign=0) for rule, worth in screen.worths(rules).items()}
        # Many cards may be poor, and they are not to keep a strong one off the list.
        losses = {rule: worths[rule].figure.value / uses[rule.kinds[0]].reach ** 0.5 for rule in rules}
        rules = sorted(rules, key=lambda rule: losses[rule] / 2 if rule.copies else -losses[rule])[:SHORTLIST]
    worths |= assay.worths(rules)

    def loss(rule: Rule, found: Mapping[Rule, Worth]) -> float:
        return found[rule].figure.value * (-1 if rule.copies else 1)

    def telling(rule: Rule) -> bool:
        reach = uses[rule.kinds[0]].reach
        met = reach > _IN_USE and not (rule.copies and rule.kinds[0] in excused)
        return met and loss(rule, worths) > SLIGHT / 2 * assay.even * reach

    # A player keeps their old ways where those do better. So a slight loss stands without learning.
    gravest = sorted(filter(telling, rules), key=lambda rule: -loss(rule, worths) / (1 + 3 * rule.copies))
    learnt = assay.worths(gravest[:MOST_LEARNT], learnt=True)
    if assay.learns:  # the others might have been learnt round, so they are no sure faults
        worths |= {rule: replace(worths[rule], sign=0) for rule in gravest[MOST_LEARNT:]}
    for rule, worth in learnt.items():
        worths[rule] = (
            worth if loss(rule, learnt) < loss(rule, worths) else replace(worths[rule], learnt=worth.learnt)
        )
    return worths


def _usual_loss(assay: Assay, kind: int, worths: Mapping[Rule, Worth]) -> float:
    """Without prices some card is always best, and that is no fault."""
    losses = sorted(
        worth.figure.value / max(assay.uses[rule.kinds[0]].times, 0.05)
        for rule, worth in worths.items()
        if not rule.copies and rule.kinds != (kind,) and not assay.sheet.prices
    )
    return max(median(losses[-3:] or [0]), 0)


def judged(assay: Assay, card: Standing) -> Standing:
    """It is open if it looks like a fault, or the games are too few to tell."""
    use, worth, even = card.use, card.worth, assay.even
    assert worth
    if card.excuse:
        return card
    if card.method == DEALT:
        bars = dealt_bars(assay)
    elif card.method == MADE:
        bars = [-SLIGHT * even * use.reach]
    else:
        # Money is wanted only early, so a bargain may be passed over for much of a game.
        favoured = GREAT if use.preferred >= _FAVOURED * use.by_chance else ESSENTIAL
        bar = (NOTICEABLE if use.preferred >= _CROWDING else favoured) * even * use.reach
        bars = [max(bar, _STANDS_OUT * card.usual_loss * use.times)]
    for bar in bars:
        if worth.beyond(bar):
            return replace(card, verdict=TOO_STRONG if bar > 0 else TOO_WEAK)
    figure = worth.figure
    ends = (figure.low, figure.high) if figure.halfwidth > NOTICEABLE * even else (figure.value,)
    return replace(card, verdict=OPEN if any(end / bar > 1 for end in ends for bar in bars) else SOUND)


def dealt_bars(assay: Assay) -> list[float]:
    """Above and below the middling card. Cards may be graded on purpose, as ranks are, which widens them."""
    worths = [worth.figure.value for worth in assay.dealt.values()]
    middle, even = median(worths), assay.even
    reach = min(max(3 * median(abs(worth - middle) for worth in worths), SLIGHT * even), GREAT * even)
    # A poor card that can be passed on costs its holder nothing.
    return [GREAT * even] if assay.trail.takes else [max(middle, 0) + reach, min(middle, 0) - reach]


def find_pairs(assay: Assay, cards: Sequence[Standing]) -> list[Pair]:
    free = [card for card in cards if not card.excuse and card.worth]
    found = (
        [*_taken_together(assay, free), *_overlooked(assay, free)]
        if assay.trail.takes
        else _dealt_together(assay)
    )
    pairs = [Pair((cards[one].name, cards[two].name), worth) for (one, two), worth in found]
    return sorted(pairs, key=lambda pair: -pair.worth.figure.value)


def _taken_together(assay: Assay, cards: Sequence[Standing]) -> Iterator[tuple[tuple[int, ...], Worth]]:
    """A player who is barred from either does little better than one who is barred from both."""
    bar = SLIGHT * assay.even
    losses = {
        card.kind: card.worth.figure.value
        for card in cards
        if card.worth and card.method != MADE and card.worth.figure.value > bar * card.use.reach
    }
    pairs = sorted(combinations(losses, 2), key=lambda pair: -min(map(losses.__getitem__, pair)))[:MOST_PAIRS]

    def alone(pair: tuple[int, ...], learnt: bool) -> float:
        """The most that one gives, as a part of what both do. Odds, since wins cannot fall below none."""
        rules = [assay.barred(*pair), *map(assay.barred, pair)]
        played = [assay.play([None], True)[0] if learnt else assay.watched, *assay.play(rules, learnt)]
        wins = [min(max(rows["won"].mean(), 0.01), 0.99) for rows in played]
        both, neither, *ones = (math.log(each / (1 - each)) for each in wins)
        return (max(ones) - neither) / (both - neither) if both > neither else math.inf

    likely = sorted((part, pair) for pair in pairs if (part := alone(pair, False)) < GREAT)
    for _, pair in likely[:PAIRS_LEARNT]:
        (worth,) = assay.worths([assay.barred(*pair)], learnt=True).values()
        if worth.beyond(bar) and alone(pair, assay.learns) < GREAT:
            yield pair, worth


def _overlooked(assay: Assay, cards: Sequence[Standing]) -> Iterator[tuple[tuple[int, ...], Worth]]:
    """Neither pays alone, so learners may never try both. Cards whose cells name each other come first."""
    poor = [card.kind for card in cards if card.use.seldom and card.worth and card.worth.sign <= 0]
    pairs = list(combinations(poor, 2))
    naming = [pair for pair in pairs if any(_names(assay, *way) for way in (pair, pair[::-1]))]
    likeliest = list(dict.fromkeys([*naming, *pairs]))[: min(max(len(naming), MOST_PAIRS), 3 * MOST_PAIRS)]
    tried = assay.worths(assay.made(*pair) for pair in likeliest)

    def promise(rule: Rule) -> float:
        """Four poor cards would do much worse than one."""
        return tried[rule].figure.value - min(
            one.figure.value for one in assay.worths(map(assay.made, rule.kinds)).values()
        )

    likely = sorted((rule for rule in tried if promise(rule) > 0), key=lambda rule: -tried[rule].figure.value)
    for rule, worth in assay.worths(likely[:PAIRS_LEARNT], learnt=True).items():
        if worth.beyond(SLIGHT * assay.even):
            yield rule.kinds, worth


def _names(assay: Assay, kind: int, other: int) -> bool:
    """Whether a cell of one card has the other's name. Card 1 is not named by Card 12."""
    cells = (str(cell) for cell in assay.sheet.rows[kind].values() if cell != assay.sheet.names[kind])
    return bool(re.search(rf"\b{re.escape(assay.sheet.names[other])}s?\b", " ".join(cells)))


def _dealt_together(assay: Assay) -> list[tuple[tuple[int, ...], Worth]]:
    """What having both adds to their own worths, where that is most of what they give."""
    rows, kinds = assay.watched, list(assay.dealt)
    surplus, won = assay.surplus("dealt")[:, kinds], assay.surplus("won")
    rest = won - surplus @ np.linalg.lstsq(surplus, won)[0]
    sizes = np.triu(surplus.T * rest @ surplus / np.sqrt(surplus.T**2 @ surplus**2 + 1), 1)
    found = []
    for one, two in zip(
        *np.unravel_index(np.argsort(-sizes, axis=None)[:MOST_PAIRS], sizes.shape), strict=True
    ):
        if sizes[one, two] > 0:
            both = surplus[:, one] * surplus[:, two]
            worth = slope(both * rest, both**2, rows[LEARNER], len(kinds) ** 2)
            if worth.beyond(SLIGHT * assay.even):
                found.append(((kinds[one], kinds[two]), worth))
    return found  # type: ignore[return-value]
