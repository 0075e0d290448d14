"""The verdict of the main job, in sentences."""

from dataclasses import dataclass

from analyses.compare.study import Comparison
from analyses.experiment import BASELINE, show_change
from analyses.other_tables import TableCheck
from analyses.verdicts import (
    CANNOT_TELL,
    FLIPS,
    HOLDS,
    MATTERS,
    NO_EFFECT,
    THRESHOLDS,
    UNSURE,
    Verdict,
    overall,
    topic_agreement,
)
from reports.sections import arm as describe
from reports.sections.arm import Arm
from reports.sections.attention import house_sentences, precision_sentences
from reports.sections.changes import TOPICS, Voice, headline, making, points, setting
from reports.wording import amount, capital, figure, listed, uncapital
from simulator.metrics import SEATS
from strategies.tables import table_bots


@dataclass(frozen=True)
class Sides:
    """A comparison's arms, the baseline first, under names that can follow "with"."""

    result: Comparison

    @property
    def arms(self) -> dict[str, Arm]:
        figures, tweaks = self.result.figures, self.result.experiment.tweaks
        arms = [Arm(figures, name) for name in figures.arms]
        if not tweaks:
            return {"these rules": arms[0]}
        names = ["no change", "the changes"]
        if len(tweaks) == 1:
            ((name, value),) = tweaks.items()
            setup = figures.arms[BASELINE].setup
            before = setup.deck.name if name == "deck" else setup.rules[name]
            names = [setting({name: before}), setting(tweaks)]
            if show_change(before) == show_change(value):
                names = ["no change", "the change"]
        return dict(zip(names, arms, strict=True))

    @property
    def voice(self) -> Voice:
        return Voice.of(*self.arms.values())

    def voice_at(self, check: TableCheck) -> Voice:
        return Voice(self.voice.finishing, self.confounded_at(check))

    def confounded_at(self, check: TableCheck) -> bool:
        """Whether that table seats unlike players in an order that never changes."""
        return any(
            arm.fixed_order and len(set(table_bots(check.table, arm.players))) > 1
            for arm in self.arms.values()
        )


def verdict_sentences(result: Comparison) -> list[str]:
    sides = Sides(result)
    arms = sides.arms
    if result.variant is None:
        sentences = _alone(Arm(result.figures, BASELINE), result.order[BASELINE])
    else:
        subject, games = making(result.experiment.tweaks), result.figures.games
        sentences = [headline(subject, result.verdicts, sides.voice, games, result.identical)]
        if result.identical:
            sentences += _alone(Arm(result.figures, BASELINE), result.order[BASELINE])
        else:
            sentences[0] = _with_seats(sides, sentences[0])
            sentences += _unwon(arms)
            sentences += [sentence for each in result.verdicts if (sentence := topic_sentence(sides, each))]
            sentences += [*_seat_sentences(arms), *order_sentences(sides)]
    return [
        *sentences,
        *house_sentences(result.figures, result.never_fired),
        *table_sentences(sides),
        *precision_sentences(result.figures),
    ]


def _alone(arm: Arm, order: Verdict) -> list[str]:
    """The news comes first: games that nobody wins, then unequal seats, then the turn order."""
    return [
        *_unwon({"": arm}),
        *(_seat_sentences({"": arm}) if not arm.confounded else []),
        f"{capital(describe.order_sentence(arm, order))}.",
        *[describe.CONFOUNDED] * arm.confounded,
        describe.length_sentence(arm),
        describe.finishing_sentence(arm),
    ]


def _unwon(arms: dict[str, Arm]) -> list[str]:
    """Where most games have no winner, a length is mostly the time until play stops."""
    shares = [
        f"{amount(1 - arm.decided / arm.figures.games, 'share')} of games" + f" with {name}" * bool(name)
        for name, arm in arms.items()
        if arm.mostly_unwon and arm.figures.games >= describe.FEW_GAMES
    ]
    return [f"Nobody wins {listed(shares)}."] * bool(shares)


def _with_seats(sides: Sides, opening: str) -> str:
    """A handicap moves wins between seats, which no verdict on turn order sees if the starter is random."""
    before, after = sides.arms.values()
    if not (before.uneven or after.uneven) or before.players != after.players or after.fixed_order:
        return opening
    effects = sides.result.figures.effects[after.name]
    moves = {seat: effects.get(f"{SEATS.name}-{seat}") for seat in after.members(SEATS)}
    # The surest gain, since a handicap is for the seat that it helps.
    gains = {seat: effect.corrected.low for seat, effect in moves.items() if effect}
    seat = max(gains, key=gains.__getitem__, default="")
    if not seat or gains[seat] < THRESHOLDS["fairness"]:
        return opening
    old, new = (amount(arm.members(SEATS)[seat].value, "share") for arm in (before, after))
    subject = capital(making(sides.result.experiment.tweaks))
    rest = sides.voice.effect(sides.result.verdicts)
    return f"{subject} raises seat {seat}'s wins from {old} to {new}. Apart from that, it {rest}."


def _seat_sentences(arms: dict[str, Arm]) -> list[str]:
    if not any(arm.uneven and arm.decided for arm in arms.values()):
        return []
    sentences = [
        capital(f"{f'with {name}, ' * bool(name)}{describe.seats_sentence(arm)}.")
        for name, arm in arms.items()
    ]
    return sentences + [describe.CONFOUNDED] * any(arm.confounded for arm in arms.values())


def topic_sentence(sides: Sides, verdict: Verdict) -> str:
    """The figure before and after, and what to make of the difference. "" if it would be mere noise."""
    before, after = sides.arms.values()
    metric = before.primary(verdict.topic)
    old, new = before.figure(metric), after.figure(metric)
    if old is None or new is None:
        missing = listed((name for name, arm in sides.arms.items() if arm.figure(metric) is None), "or")
        return f"{metric.label}: nothing could be measured with {missing}."
    ends = [figure(each.value, metric.unit) for each in (old, new)]
    if verdict.topic == "length":
        subject, ends = "The average game", [before.duration, after.duration]
    elif verdict.topic == "finishing":
        subject = f"The share of {uncapital(metric.label)}"
    else:
        place = "seat" if sides.voice.by_seat else "place in the turn order"
        subject = f"The gap in wins between the best and worst {place}"
        ends = [points(old.value), points(new.value)]
    if verdict.label == UNSURE and not verdict.direction:
        seen = min(before.decided, after.decided) if verdict.topic == "fairness" else before.figures.games
        if seen < describe.FEW_GAMES and verdict.topic != "length":
            return ""
        return f"{subject} went from {_shared_unit(*ends)}, but more games are needed to rely on that."
    move = f"stays at {ends[0]}" if ends[0] == ends[1] else f"goes from {_shared_unit(*ends)}"
    return (
        f"{subject} {move}"
        + f": {_judgement(verdict)}" * (ends[0] != ends[1] or verdict.label != NO_EFFECT)
        + "."
    )


def _shared_unit(first: str, second: str) -> str:
    return f"{first.removesuffix(' percentage points')} to {second}"


def _judgement(verdict: Verdict) -> str:
    if verdict.label == MATTERS:
        return "a change that players would notice"
    if verdict.label == NO_EFFECT:
        return "a real change, but too small to notice" if verdict.direction else "no noticeable change"
    if verdict.borderline:
        return "a real change, of about the least size that players would notice"
    return "a real change, though its size is in doubt"


def order_sentences(sides: Sides) -> list[str]:
    """On the turn order of each of two arms."""
    arms, order = sides.arms, sides.result.order
    judged = {describe.order_judgement(arm, order[arm.name]) for arm in arms.values()}
    if len(judged) > 1:
        return [
            f"With {name}, {describe.order_sentence(arm, order[arm.name])}." for name, arm in arms.items()
        ]
    name, last = list(arms.items())[-1]
    figures = "" if last.confounded else describe.order_figures(last, order[last.name])  # the seats tell it
    return [f"Either way, {judged.pop()}." + f" With {name}, {figures}." * bool(figures)]


def table_sentences(sides: Sides) -> list[str]:
    """Whether the verdict holds at the other tables."""
    result = sides.result
    checks = result.table_checks
    if result.identical and checks and all(check.identical for check in checks):
        names = listed((check.table for check in checks), "or")
        return [f"It changed nothing in smaller samples with {names} either."]
    subject = "The verdict" if result.variant else "The verdict on turn order"
    # With no change to judge, the check is of the gap itself, which unlike players would explain as well.
    mixed = [check for check in checks if not result.variant and sides.confounded_at(check)]

    untested = [
        f"The table of {check.table} cannot test turn order: its unequal players keep their places."
        for check in mixed
    ]
    if not result.variant and sides.voice.by_seat:  # the main table gave no verdict on turn order to check
        return [
            f"With {each.table}, {_there(sides, each)}." for each in checks if each not in mixed
        ] + untested

    def tables(agreement: str) -> list[TableCheck]:
        return [check for check in checks if check.agreement == agreement and check not in mixed]

    sentences = []
    if held := tables(HOLDS):
        # A small sample confirms only what the verdict rests on, so the sentence claims no more.
        topics = [TOPICS[each.topic] for each in result.verdicts if each.label == result.verdict]
        confirmed = f"The verdict on {listed(topics)}" if 0 < len(topics) < len(result.verdicts) else subject
        sentences.append(f"{confirmed} holds for {listed(check.table for check in held)} too.")
    for check in held if result.variant else ():
        pairs = zip(result.verdicts, check.verdicts, strict=True)
        if more := [there for here, there in pairs if there.label == MATTERS != here.label]:
            sentences.append(f"With {check.table}, the change also {sides.voice_at(check).effect(more)}.")
    for check in tables(FLIPS):
        pairs = zip(result.verdicts, check.verdicts, strict=False)
        failed = [TOPICS[here.topic] for here, there in pairs if topic_agreement(here, there) == FLIPS]
        part = f"The verdict on {listed(failed)}" if failed else subject
        sentences.append(f"{part} does not hold for {check.table}: there {_there(sides, check)}.")
    # Where the main verdict is in doubt there is none to hold, but another table may still have its own.
    in_doubt = (result.verdict or result.order[BASELINE].label) == UNSURE
    own = [check for check in tables(CANNOT_TELL) if in_doubt and overall(check.verdicts) == MATTERS]
    sentences += [f"With {check.table}, {_there(sides, check)}." for check in own]
    if unsure := [check.table for check in tables(CANNOT_TELL) if check not in own]:
        sentences.append(
            f"The sample cannot tell whether {subject.lower()} holds for {listed(unsure, 'or')}."
        )
    return sentences + untested


def _there(sides: Sides, check: TableCheck) -> str:
    result = sides.result
    if not result.variant:
        if check.verdicts[0].label == UNSURE:
            return "the sample cannot tell whether turn order is fair"
        return f"turn order is {'unfair' if check.verdicts[0].label == MATTERS else 'fair, or nearly'}"
    voice = sides.voice_at(check)
    return f"the change {voice.instead(result.verdicts, check.verdicts) or voice.effect(check.verdicts)}"
