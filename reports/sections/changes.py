"""Changes to the rules, and the verdicts on them, in words."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from analyses.evaluation.figures import Figures
from analyses.evaluation.verdicts import (
    FLIPS,
    MATTERS,
    NO_EFFECT,
    THRESHOLDS,
    TOPICS,
    UNSURE,
    Verdict,
    overall,
    side_by_side,
    topic_agreement,
)
from analyses.experiment import Change, Changes, is_file, show_change
from analyses.statistics.estimate import Estimate
from reports.charts.rows import Dots
from reports.document import Cell, Table
from reports.sections.arm import Arm
from reports.wording import capital, cell, counted, figure, listed, number, player_counts, uncapital

THRESHOLD_NOTE = (
    "A change matters if it surely moves length by {length:g}%, the winning margin by {closeness:g}%, "
    "finishing by {finishing:g} percentage points, the youngest player's chances by {youngest:g}, the "
    "turn-order gap by {fairness:g}, comebacks by {comebacks:g}, turns with nothing to do by {waiting:g} or "
    "the better player's lead by {skill:g}. It has no noticeable effect if it surely moves them by less."
).format(**{name: topic.threshold * 100 for name, topic in TOPICS.items()})
GAP_NOTE = "The turn-order gap is the best place's share of the finished games minus the worst place's."
CHANGE_UNITS = (
    "Changes without a % are in percentage points. The ranges are widened to allow for the number of rows."
)
_NAMED_CHANGES, _CHARTED_ROWS = 3, 10
TOPIC_NAMES = {
    "length": "length",
    "finishing": "finishing",
    "fairness": "turn order",
    "closeness": "closeness",
    "comebacks": "comebacks",
    "waiting": "waiting",
    "youngest": "the youngest player's chances",
    "skill": "how much skill counts",
}
# What a change does when the figure falls, and when it rises.
_DOES = {
    "length": ("shortens the game", "lengthens the game"),
    "fairness": ("makes turn order fairer", "makes turn order less fair"),
    "seats": ("makes the seats more evenly matched", "makes the seats less evenly matched"),
    "closeness": ("narrows the winning margin", "widens the winning margin"),
    "comebacks": ("makes comebacks rarer", "makes comebacks more common"),
    "waiting": ("cuts the turns with nothing to do", "adds turns with nothing to do"),
    "youngest": ("lowers the youngest player's chances", "raises the youngest player's chances"),
    "skill": ("makes skill count for less", "makes skill count for more"),
}
_MEASURES = {
    "length": "the average length",
    "fairness": "the gap between the best and worst place in the turn order",
    "seats": "the gap in finished games between the best and worst seat",
    "closeness": "the winning margin",
    "comebacks": "the share of games won from behind",
    "waiting": "the share of turns with nothing to do",
    "youngest": "the youngest player's share of all games",
    "skill": "a better player's lead over an even share of wins",
}


def topics(names: Iterable[str], joiner: str = "and") -> str:
    return listed((TOPIC_NAMES[name] for name in names), joiner)


def making(changes: Changes) -> str:
    """The subject of a sentence: "turning on picture-bonus and setting deal-size to 7"."""

    def one(name: str, value: Change) -> str:
        if isinstance(value, bool):
            return f"turning {show_change(value)} {name}"
        if name == "players":
            return f"seating {player_counts([value])}"
        if name == "deck":
            return f"using the deck {show_change(value)}"
        if is_file(value):
            return f"using the {'rules' if name == 'game' else name} in {show_change(value)}"
        return f"setting {name} to {show_change(value)}"

    if len(changes) > _NAMED_CHANGES:
        return f"this set of {len(changes)} changes"
    return listed(one(name, value) for name, value in changes.items())


def setting(values: Changes) -> str:
    """What follows "with": "4 players and deal-size 7"."""

    def one(name: str, value: Change) -> str:
        if "=" in name or "+" in name:  # a sweep's --rule, which is an axis under the name of its changes
            return name if value else f"no {name}"
        if value == "deck":
            return f"{name} as in the deck"
        phrases = {"players": player_counts([value]), "deck": show_change(value)}
        return show_change(value) if is_file(value) else phrases.get(name, f"{name} {show_change(value)}")

    return listed(one(name, value) for name, value in values.items())


def points(share: float) -> str:
    return f"{figure(abs(share), 'edge')} percentage points"


def relative(verdict: Verdict) -> Estimate:
    """A change in length or margin as a part of the baseline's; any other change as it is."""
    whole, effect = verdict.threshold / TOPICS[verdict.topic].threshold, verdict.effect
    found = Estimate(effect.value / whole, effect.low / whole, effect.high / whole)
    return found.within(-1, math.inf) if found.bounded else found  # nothing loses more than all of itself


def change_unit(topic: str) -> str:
    return "share" if TOPICS[topic].relative else "edge"


def size_range(verdicts: Sequence[Verdict]) -> str:
    """ "4.1% to 50%", or "3.0 percentage points", for verdicts on one topic."""
    unit, sizes = change_unit(verdicts[0].topic), [abs(relative(verdict).value) for verdict in verdicts]
    ends = dict.fromkeys(_size(pick(sizes), unit) for pick in (min, max))
    return " to ".join(ends) + " percentage points" * (unit == "edge")


def _size(size: float, unit: str) -> str:
    return f"{number(size * 100, 0)}%" if unit == "share" and size >= 0.0995 else figure(size, unit)


def label_of(verdict: Verdict) -> str:
    """For a table's cell."""
    if verdict.label == UNSURE and verdict.direction:
        return "borderline" if verdict.borderline else "real, size in doubt"
    return verdict.label


def overall_label(verdicts: Sequence[Verdict]) -> str:
    deciding = [verdict for verdict in verdicts if verdict.label == overall(verdicts)]
    return label_of(max(deciding, key=lambda verdict: (verdict.borderline, abs(verdict.direction))))


def flipped(main: Sequence[Verdict], other: Sequence[Verdict]) -> list[tuple[Verdict, Verdict]]:
    """Side by side, on each topic where the main verdict does not carry over."""
    return [pair for pair in side_by_side(main, other) if topic_agreement(*pair) == FLIPS]


def change_cell(verdict: Verdict) -> Cell:
    """The change that was judged: in % for length and margin, and else in percentage points."""
    return cell(relative(verdict), change_unit(verdict.topic), signed=True, strong=verdict.label == MATTERS)


def change_cells(verdicts: Sequence[Verdict], voice: "Voice", label: str = "") -> list[Cell]:
    """Under `voice.headings`, and then the verdict, with any other topic that matters."""
    others = [one for one in verdicts if one.topic not in THRESHOLDS and one.label == MATTERS]
    verdict = Cell(label or overall_label(verdicts), f"it {voice.does_all(others)}" * bool(others))
    return [*(change_cell(one) for one in verdicts if one.topic in THRESHOLDS), verdict]


def change_table(heading: str, rows: Iterable[tuple[Cell, Sequence[Verdict]]], voice: "Voice") -> Table:
    """A row for each name and its verdicts."""
    cells = [[name, *change_cells(verdicts, voice)] for name, verdicts in rows]
    return Table([heading, *voice.headings, "Verdict"], cells, CHANGE_UNITS)


@dataclass(frozen=True)
class Voice:
    """Says what a change does, in the terms of the game and the table at which it was played."""

    finishing: str  # the label of that topic's metric
    by_seat: bool = False  # the gap is one between unlike players, as well as places in the order

    @classmethod
    def of(cls, figures: Figures, names: Iterable[str]) -> "Voice":
        arms = [Arm(figures, name) for name in names]
        return cls(arms[0].primary("finishing").label, any(arm.confounded for arm in arms))

    @property
    def headings(self) -> list[str]:
        return ["Game length", self.finishing, "Gap between seats" if self.by_seat else "Turn-order gap"]

    def measure(self, topic: str) -> str:
        """The figure that a topic is judged on, as the subject of a sentence."""
        if topic == "finishing":
            return f"the share of {uncapital(self.finishing)}"
        return _MEASURES["seats" if topic == "fairness" and self.by_seat else topic]

    def does(self, verdict: Verdict, direction: int = 0, sized: bool = True) -> str:
        """ "shortens the game by 8.0%", for a verdict that has a direction."""
        topic, up = verdict.topic, (direction or verdict.direction) > 0
        if topic == "finishing":
            what = f"{'raises' if up else 'lowers'} {self.measure(topic)}"
        elif topic == "youngest" and up and verdict.worse:
            what = "tips the game to the youngest player"
        else:
            what = _DOES["seats" if topic == "fairness" and self.by_seat else topic][up]
        size = size_range([verdict])
        return what + (f" by {size}" if TOPICS[topic].relative else f" (by {size})") * sized

    def does_all(self, verdicts: Iterable[Verdict], sized: bool = False) -> str:
        """ "shortens the game and makes turn order fairer", or "" for no verdicts."""
        return listed(self.does(verdict, sized=sized) for verdict in verdicts)

    def effect(self, verdicts: Sequence[Verdict]) -> str:
        """What a change does, as a predicate. It claims nothing that the verdicts do not."""
        if mattering := [verdict for verdict in verdicts if verdict.label == MATTERS]:
            return self.does_all(mattering, sized=True)
        verdicts = [verdict for verdict in verdicts if (verdict.topic, verdict.label) != ("skill", UNSURE)]
        unsure = [verdict for verdict in verdicts if verdict.label == UNSURE]
        if not unsure:
            return f"has no noticeable effect on {topics((verdict.topic for verdict in verdicts), 'or')}"
        if borderline := [verdict for verdict in unsure if verdict.borderline]:
            return f"{self.does_all(borderline, sized=True)}, about the least that players would notice"
        if real := [verdict for verdict in unsure if verdict.direction]:
            return f"{self.does_all(real)}, but more games are needed to say whether players would notice"
        doubt = f"more games are needed to judge {topics(verdict.topic for verdict in unsure)}"
        if settled := [verdict.topic for verdict in verdicts if verdict.label == NO_EFFECT]:
            return f"has no noticeable effect on {topics(settled, 'or')}, and {doubt}"
        return f"may or may not matter: {doubt}"

    def instead(self, main: Sequence[Verdict], other: Sequence[Verdict]) -> str:
        """How a change differs where the main verdict does not carry over, as a predicate."""

        def of(expected: Verdict, found: Verdict) -> str:
            if expected.label != NO_EFFECT and found.direction == -expected.direction:
                return f"has the opposite effect: it {self.does(found)}"
            if found.label == MATTERS:
                return f"also {self.does(found)}"
            if found.direction:
                return f"still {self.does(found, sized=False)}, but too little to notice"
            return f"no longer noticeably {self.does(found, expected.direction, sized=False)}"

        return listed(of(*pair) for pair in flipped(main, other))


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
    charts = []
    quiet = not any(each.label == MATTERS for found in rows.values() for each in found)
    for topic in TOPICS:
        verdicts = {row: each for row, found in rows.items() for each in found if each.topic == topic}
        mattering = [row for row, verdict in verdicts.items() if verdict.label == MATTERS]
        if mattering:
            top = max(mattering, key=lambda row: verdicts[row].least_size)
            title = f"The largest sure effect: {subject.format(top)} {voice.does(verdicts[top])}."
        elif quiet and topic == "length" and any(each.effect.bounded for each in verdicts.values()):
            title = "None of these is sure to change the game's length noticeably."
        else:
            continue
        largest = sorted(verdicts, key=lambda row: -verdicts[row].least_size)[:_CHARTED_ROWS]
        cut = f"The largest {len(largest)} of {len(verdicts)}. " * (len(largest) < len(verdicts))
        verdicts = {row: each for row, each in verdicts.items() if row in largest}
        charts.append(change_chart(f"{name}-{topic}", title, verdicts, voice, cut))
    return charts


def change_chart(name: str, title: str, rows: Mapping[str, Verdict], voice: Voice, caption: str) -> Dots:
    """Of verdicts on one topic."""
    topic = next(iter(rows.values())).topic
    return Dots(
        name=name,
        title=title,
        label=f"Change in {voice.measure(topic)}",
        unit=change_unit(topic),
        series={"": {row: relative(each) for row, each in rows.items() if each.effect.bounded}},
        negligible=TOPICS[topic].threshold,
        caption=caption,
    )
