"""Changes to the rules, and the verdicts on them, in words."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from analyses.experiment import Change, Changes, show_change
from analyses.statistics.estimate import Estimate
from analyses.verdicts import (
    FLIPS,
    MATTERS,
    NO_EFFECT,
    THRESHOLDS,
    UNSURE,
    Verdict,
    overall,
    topic_agreement,
)
from reports.charts.rows import Dots
from reports.document import Cell
from reports.sections.arm import Arm
from reports.wording import capital, cell, counted, figure, listed, number, uncapital

THRESHOLD_NOTE = (
    f"A change matters if it surely moves a game's length by {THRESHOLDS['length']:.0%}, finishing by "
    f"{THRESHOLDS['finishing'] * 100:g} percentage points or the turn-order gap by "
    f"{THRESHOLDS['fairness'] * 100:g}. It has no noticeable effect if it surely moves them by less."
)
GAP_NOTE = "The turn-order gap is the best place's share of the finished games minus the worst place's."
CHANGE_UNITS = (
    "Changes are in % for length, and otherwise in percentage points. A bold one matters. "
    "The ranges are widened to allow for the number of rows."
)
_NAMED_CHANGES = 3
TOPICS = {"length": "length", "finishing": "finishing", "fairness": "the fairness of turn order"}


def topics(names: Iterable[str], joiner: str = "and") -> str:
    return listed((TOPICS[name] for name in names), joiner)


def making(changes: Changes) -> str:
    """The subject of a sentence: "turning on picture-bonus and setting deal-size to 7"."""

    def one(name: str, value: Change) -> str:
        if isinstance(value, bool):
            return f"turning {show_change(value)} {name}"
        if name == "players":
            return f"seating {value} players"
        if name == "deck":
            return f"using the deck {show_change(value)}"
        return f"setting {name} to {show_change(value)}"

    if len(changes) > _NAMED_CHANGES:
        return f"this set of {len(changes)} changes"
    return listed(one(name, value) for name, value in changes.items())


def setting(values: Changes) -> str:
    """What follows "with": "4 players and deal-size 7"."""

    def one(name: str, value: Change) -> str:
        if "=" in name or "+" in name:  # a sweep's --rule, which is an axis under the name of its changes
            return name if value else f"no {name}"
        phrases = {"players": f"{value} players", "deck": show_change(value)}
        return phrases.get(name, f"{name} {show_change(value)}")

    return listed(one(name, value) for name, value in values.items())


def points(share: float) -> str:
    return f"{figure(abs(share), 'edge')} percentage points"


def relative(verdict: Verdict) -> Estimate:
    """A change in length as a part of the baseline's length; any other change as it is."""
    whole, effect = verdict.threshold / THRESHOLDS[verdict.topic], verdict.effect
    return Estimate(effect.value / whole, effect.low / whole, effect.high / whole)


def label_of(verdict: Verdict) -> str:
    """For a table's cell."""
    if verdict.label == UNSURE and verdict.direction:
        return "borderline" if verdict.borderline else "real, size in doubt"
    return verdict.label


def overall_label(verdicts: Sequence[Verdict]) -> str:
    deciding = [verdict for verdict in verdicts if verdict.label == overall(verdicts)]
    return label_of(max(deciding, key=lambda verdict: (verdict.borderline, abs(verdict.direction))))


def change_cell(verdict: Verdict) -> Cell:
    """The change that was judged: in % for length, and else in percentage points."""
    unit = "share" if verdict.topic == "length" else "edge"
    return cell(relative(verdict), unit, signed=True, strong=verdict.label == MATTERS)


@dataclass(frozen=True)
class Voice:
    """Says what a change does, in the terms of the game and the table at which it was played."""

    finishing: str  # the label of that topic's metric
    by_seat: bool = False  # the gap is one between unlike players, as well as places in the order

    @classmethod
    def of(cls, *arms: Arm) -> "Voice":
        return cls(arms[0].primary("finishing").label, any(arm.confounded for arm in arms))

    def does(self, verdict: Verdict, direction: int = 0, sized: bool = True) -> str:
        """ "shortens the game by 8%", for a verdict that has a direction."""
        up, size = (direction or verdict.direction) > 0, abs(relative(verdict).value)
        if verdict.topic == "length":
            by = number(size * 100, 0 if size >= 0.0995 else 1)
            return f"{'lengthens' if up else 'shortens'} the game" + f" by {by}%" * sized
        if verdict.topic == "finishing":
            return f"makes {uncapital(self.finishing)} {'more common' if up else 'rarer'}" + (
                f" (by {points(size)})" * sized
            )
        if self.by_seat:
            what = f"makes the seats {'less' if up else 'more'} evenly matched"
        else:
            what = f"makes turn order {'less fair' if up else 'fairer'}"
        return what + f" (the gap {'widens' if up else 'narrows'} by {points(size)})" * sized

    def effect(self, verdicts: Sequence[Verdict], sized: bool = True) -> str:
        """What a change does, as a predicate. It claims nothing that the verdicts do not."""
        if mattering := [verdict for verdict in verdicts if verdict.label == MATTERS]:
            return listed(self.does(verdict, sized=sized) for verdict in mattering)
        unsure = [verdict for verdict in verdicts if verdict.label == UNSURE]
        if not unsure:
            return f"has no noticeable effect on {topics((verdict.topic for verdict in verdicts), 'or')}"
        if borderline := [verdict for verdict in unsure if verdict.borderline]:
            done = listed(self.does(verdict, sized=sized) for verdict in borderline)
            return f"{done}, about the least that players would notice"
        if real := [verdict for verdict in unsure if verdict.direction]:
            done = listed(self.does(verdict, sized=False) for verdict in real)
            return f"{done}, but more games are needed to say whether players would notice"
        doubt = f"more games are needed to judge {topics(verdict.topic for verdict in unsure)}"
        if settled := [verdict.topic for verdict in verdicts if verdict.label == NO_EFFECT]:
            return f"has no noticeable effect on {topics(settled, 'or')}, and {doubt}"
        return f"may or may not matter: {doubt}"

    def instead(self, main: Sequence[Verdict], other: Sequence[Verdict]) -> str:
        """What a change does where the main verdict fails, as a predicate."""
        flipped = [pair for pair in zip(main, other, strict=True) if topic_agreement(*pair) == FLIPS]

        def of(expected: Verdict, found: Verdict) -> str:
            if found.label == MATTERS:
                return self.does(found)
            if found.label == NO_EFFECT:
                return f"has no noticeable effect on {topics([found.topic])}"
            return f"no longer noticeably {self.does(found, expected.direction, sized=False)}"

        return listed(of(*pair) for pair in flipped)


def headline(subject: str, verdicts: Sequence[Verdict], voice: Voice, games: int, identical: bool) -> str:
    if identical:
        doubt = ": too few to say that it never does" * (overall(verdicts) == UNSURE)
        return f"{capital(subject)} changed nothing in {counted(games, 'game')}{doubt}."
    if all(verdict.label == UNSURE and not verdict.direction for verdict in verdicts):
        are = "is" if games == 1 else "are"
        return f"{counted(games, 'game')} {are} too few to say whether {subject} matters."
    return f"{capital(subject)} {voice.effect(verdicts)}."


def change_charts(
    rows: Mapping[str, Sequence[Verdict]], voice: Voice, name: str, subject: str = "{}"
) -> list[Dots]:
    """A chart for each topic on which some row matters, or else one of length.

    `subject` makes a row the subject of a sentence.
    """
    labels = {
        "length": "game length",
        "finishing": uncapital(voice.finishing),
        "fairness": "the turn-order gap",
    }
    charts = []
    quiet = not any(each.label == MATTERS for found in rows.values() for each in found)
    for topic, label in labels.items():
        verdicts = {row: each for row, found in rows.items() for each in found if each.topic == topic}
        mattering = [row for row, verdict in verdicts.items() if verdict.label == MATTERS]
        if mattering:
            top = max(mattering, key=lambda row: verdicts[row].size)
            title = f"The largest sure effect: {subject.format(top)} {voice.does(verdicts[top])}."
        elif quiet and topic == "length" and any(each.effect.bounded for each in verdicts.values()):
            title = "None of these is sure to change the game's length noticeably."
        else:
            continue
        charts.append(
            Dots(
                name=f"{name}-{topic}",
                title=title,
                label=f"Change in {label}",
                unit="share" if topic == "length" else "edge",
                series={"": {row: relative(each) for row, each in verdicts.items() if each.effect.bounded}},
                negligible=THRESHOLDS[topic],
                caption="Lines are 95% ranges, widened to allow for the number of comparisons.",
            )
        )
    return charts
