"""Changes to the rules, and the verdicts on them, as words, cells and charts."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from analyses.evaluation.figures import Figures
from analyses.evaluation.verdicts import MATTERS, NO_EFFECT, THRESHOLDS, TOPICS, UNSURE, Verdict, overall
from analyses.experiment import Change, Changes, is_file, show_change
from analyses.statistics.estimate import Estimate
from reports.charts.rows import Dots
from reports.document import Cell, Table
from reports.sections.arm import Arm
from reports.wording import MISSING, capital, figure, listed, number, player_counts, span, uncapital


class Words(NamedTuple):
    """How a topic is spoken of. Each pair is for a fall in its figure, and then for a rise."""

    name: str  # in a sentence
    row: str  # in a scorecard
    measure: str  # the figure that it is judged on
    does: tuple[str, str]
    wish: tuple[str, str]  # follows "if you want"


WORDS = {
    "length": Words(
        "length",
        "Length",
        "the average length",
        ("shortens the game", "lengthens the game"),
        ("a shorter game", "a longer game"),
    ),
    "finishing": Words(
        "finishing",
        "Finishing",
        "the share of {}",
        ("lowers the share of {}", "raises the share of {}"),
        ("a harder game", "more games won"),
    ),
    "lock-ups": Words(
        "lock-ups",
        "Lock-ups",
        "the share of games that never end",
        ("makes lock-ups rarer", "makes more games lock up"),
        ("fewer lock-ups", "more lock-ups"),
    ),
    "fairness": Words(
        "turn order",
        "Turn-order gap",
        "the gap between the best and worst place in the turn order",
        ("makes turn order fairer", "makes turn order less fair"),
        ("a fairer turn order", "a less fair turn order"),
    ),
    "seats": Words(
        "the gap between seats",
        "Seat gap",
        "the gap in finished games between the best and worst seat",
        ("makes the seats more evenly matched", "makes the seats less evenly matched"),
        ("closer chances for unequal players", "a wider gap between unequal players"),
    ),
    "roles": Words(
        "the roles",
        "Gap between roles",
        "the gap between the best and worst role's wins",
        ("makes the roles more even", "makes the roles less even"),
        ("more even roles", "less even roles"),
    ),
    "closeness": Words(
        "closeness",
        "Winning margin",
        "the winning margin",
        ("narrows the winning margin", "widens the winning margin"),
        ("closer games", "wider margins"),
    ),
    "comebacks": Words(
        "comebacks",
        "Comebacks",
        "the share of games won from behind",
        ("makes comebacks rarer", "makes comebacks more common"),
        ("fewer comebacks", "more comebacks"),
    ),
    "waiting": Words(
        "idle turns",
        "Idle turns",
        "the share of turns with nothing to do",
        ("cuts the turns with nothing to do", "adds turns with nothing to do"),
        ("fewer idle turns", "more idle turns"),
    ),
    "downtime": Words(
        "waiting",
        "Waiting",
        "the longest wait for a turn",
        ("shortens the longest wait for a turn", "lengthens the longest wait for a turn"),
        ("less waiting", "more waiting"),
    ),
    "youngest": Words(
        "the youngest player's chances",
        "Youngest wins",
        "the youngest player's share of all games",
        ("lowers the youngest player's chances", "raises the youngest player's chances"),
        ("more even chances between ages",) * 2,
    ),
    **{
        wreck: Words(wreck, "", "", ("", f"leaves the game mostly {wreck}"), ("", ""))
        for wreck in ("ties", "time-outs", "passes", "forced moves")
    },
    "target": Words(
        "a target",
        "",
        "",
        ("takes the game away from a target", "brings the game nearer a target"),
        ("", "a game nearer its targets"),
    ),
    "skill": Words(
        "how much skill counts",
        "Skill's worth",
        "a better player's lead over an even share of wins",
        ("makes skill count for less", "makes skill count for more"),
        ("more luck", "more skill"),
    ),
}
THRESHOLD_NOTE = "A change is noticeable from these sizes: {}.".format(
    listed(
        f"{WORDS[name].name} {topic.threshold * 100:g}{'%' if topic.relative else ' points'}"
        for name, topic in TOPICS.items()
    )
)
GAP_NOTE = "The turn-order gap is the best place's share of the finished games minus the worst place's."
CHANGE_UNITS = "Changes without a % are in percentage points."
_NAMED_CHANGES, _CHARTED_ROWS = 3, 10


def topics(names: Iterable[str], joiner: str = "and") -> str:
    return listed((WORDS[name].name for name in names), joiner)


def option_name(name: str) -> str:
    """ "deal size", or "Scribe's cost" for a cell."""
    row, _, column = name.rpartition(".")
    return (f"{row}'s " if row else "") + re.sub("[-_]", " ", column)


def switch_name(name: str) -> str:
    """ "the picture bonus", or "the equal-turns rule"."""
    if re.search("(?i)[-_](bonus|rule|move)$", name) or "." in name:
        return f"the {option_name(name)}"
    return f"the {name.replace('_', '-')} rule"


def making(changes: Changes) -> str:
    """The subject of a sentence: "adding the picture bonus and setting deal size to 7"."""

    def one(name: str, value: Change) -> str:
        if isinstance(value, bool):
            return f"{'adding' if value else 'dropping'} {switch_name(name)}"
        if name == "players":
            return f"seating {player_counts([value])}"
        if name == "deck":
            return f"using the deck {show_change(value)}"
        if is_file(value):
            return f"using the {'rules' if name == 'game' else name} in {show_change(value)}"
        return f"setting {option_name(name)} to {show_change(value)}"

    if len(changes) > _NAMED_CHANGES:
        return f"this set of {len(changes)} changes"
    return listed(one(name, value) for name, value in changes.items())


def setting(values: Changes) -> str:
    """What follows "with": "4 players and deal size 7"."""

    def one(name: str, value: Change) -> str:
        if "=" in name or "+" in name:  # a sweep's --rule, which is an axis under the name of its changes
            return "the change" if value else "no change"
        if isinstance(value, bool):
            return f"{switch_name(name)} {show_change(value)}"
        if is_file(value):
            return show_change(value)
        if (name, value) == ("deal-size", "all"):
            return "the whole deck dealt"
        if value == "deck":
            return f"{option_name(name)} as in the deck"
        phrases = {"players": player_counts([value]), "deck": show_change(value), "game": show_change(value)}
        return phrases.get(name, f"{option_name(name)} {show_change(value)}")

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
    sizes, share = [abs(relative(verdict).value) for verdict in verdicts], TOPICS[verdicts[0].topic].relative
    ends = " to ".join(dict.fromkeys(_size(pick(sizes), share) for pick in (min, max)))
    return ends if share else f"{ends} percentage points"


def _size(size: float, share: bool, signed: bool = False) -> str:
    decimals = 0 if abs(size) >= 0.0995 else 1
    return number(round(size * 100, decimals), decimals, signed) + ("%" if share else "")


def label_of(verdict: Verdict) -> str:
    """For a table's cell."""
    if verdict.label == UNSURE and verdict.direction:
        return "borderline" if verdict.borderline else "real, size in doubt"
    return verdict.label


def change_cell(verdict: Verdict | None, ranged: bool = False) -> Cell:
    """The change that was judged, with its mark and, if `ranged`, its interval."""
    if verdict is None:
        return Cell(MISSING)
    mark = {NO_EFFECT: "unnoticeable", UNSURE: "open"}.get(verdict.label, "a matter of taste")
    if verdict.counts_as_harm or (verdict.label == MATTERS and verdict.better):
        mark = "worse" if verdict.worse else "better"
    change, unit = relative(verdict), change_unit(verdict.topic)
    text = _size(change.value, unit == "share", signed=True) if change.bounded or change.value else MISSING
    return Cell(text, span(change, unit, signed=True) if ranged and change.bounded else "", mark=mark)


def change_table(heading: str, rows: Iterable[tuple[Cell, Sequence[Verdict]]], voice: "Voice") -> Table:
    """A scorecard for many changes: a row each, and across the chief topics and any other that moves."""
    judged = [(name, {one.topic: one for one in verdicts}) for name, verdicts in rows]
    every = [one for _, found in judged for one in found.values()]
    telling = {one.topic for one in every if one.topic in THRESHOLDS or one.label == MATTERS}
    shown = [topic for topic in TOPICS if topic in telling]
    cells = [[name, *(change_cell(found.get(topic)) for topic in shown)] for name, found in judged]
    return Table([heading, *(voice.words(topic).row for topic in shown)], cells, CHANGE_UNITS)


@dataclass(frozen=True)
class Voice:
    """Says what a change does, in the terms of the game and the table at which it was played."""

    finishing: str  # the label of that topic's metric
    by_seat: bool = False  # the gap is one between unlike players, as well as places in the order

    @classmethod
    def of(cls, figures: Figures, names: Iterable[str]) -> "Voice":
        arms = [Arm(figures, name) for name in names]
        return cls(arms[0].primary("finishing").label, any(arm.confounded for arm in arms))

    def words(self, topic: str) -> Words:
        return WORDS["seats" if topic == "fairness" and self.by_seat else topic]

    def measure(self, topic: str) -> str:
        return self.words(topic).measure.format(uncapital(self.finishing))

    def does(self, verdict: Verdict, sized: bool = False) -> str:
        """ "shortens the game by 8.0%", for a verdict that has a direction."""
        what = self.words(verdict.topic).does[verdict.direction > 0].format(uncapital(self.finishing))
        if verdict.topic == "youngest" and verdict.direction > 0 and verdict.worse:
            what = "tips the game to the youngest player"
        if not sized:
            return what
        size = size_range([verdict])
        return f"{what} by {size}" if TOPICS[verdict.topic].relative else f"{what} (by {size})"

    def does_all(self, verdicts: Iterable[Verdict]) -> str:
        """ "shortens the game by 8.0% and makes turn order fairer": only the first has its size."""
        return listed(self.does(verdict, sized=not place) for place, verdict in enumerate(verdicts))

    def wishes(self, verdicts: Iterable[Verdict]) -> str:
        return listed(self.words(one.topic).wish[one.direction > 0] for one in verdicts)

    def effect(self, verdicts: Sequence[Verdict]) -> str:
        """What a change does, as a predicate. It claims nothing that the verdicts do not."""
        if mattering := [verdict for verdict in verdicts if verdict.label == MATTERS]:
            return self.does_all(mattering[:_NAMED_CHANGES])
        if overall(verdicts) == NO_EFFECT:
            return "has no noticeable effect"
        unsure = [verdict for verdict in verdicts if verdict.label == UNSURE and verdict.topic != "skill"]
        if borderline := [verdict for verdict in unsure if verdict.borderline]:
            return f"{self.does_all(borderline)}, about the least that players would notice"
        if real := [verdict for verdict in unsure if verdict.direction]:
            return f"{self.does_all(real)}, which players may or may not notice"
        return f"has no sure effect: these games cannot judge {topics(verdict.topic for verdict in unsure)}"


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
            title = f"The largest sure effect: {subject.format(top)} {voice.does(verdicts[top], sized=True)}."
        elif quiet and topic == "length" and any(each.effect.bounded for each in verdicts.values()):
            title = "None of these is sure to change the game's length noticeably."
        else:
            continue
        largest = sorted(verdicts, key=lambda row: -verdicts[row].least_size)[:_CHARTED_ROWS]
        cut = f"The largest {len(largest)} of {len(verdicts)}." if len(largest) < len(verdicts) else ""
        verdicts = {row: each for row, each in verdicts.items() if row in largest}
        charts.append(change_chart(f"{name}-{topic}", title, verdicts, voice, cut))
    return charts


def change_chart(name: str, title: str, rows: Mapping[str, Verdict], voice: Voice, caption: str = "") -> Dots:
    """Of verdicts on one topic."""
    topic = next(iter(rows.values())).topic
    return Dots(
        name=name,
        title=capital(title),
        label=f"Change in {voice.measure(topic)}",
        unit=change_unit(topic),
        series={"": {row: relative(each) for row, each in rows.items() if each.effect.bounded}},
        negligible=TOPICS[topic].threshold,
        caption=caption,
    )
