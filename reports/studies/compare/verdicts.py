"""The answer of the main job, in sentences."""

from dataclasses import dataclass

from analyses.evaluation.findings import ALWAYS, DEPENDS
from analyses.evaluation.measure import change
from analyses.evaluation.skill import SKILL_EDGE
from analyses.evaluation.verdicts import MATTERS, NO_EFFECT, THRESHOLDS, UNSURE, Verdict, youngest_seat
from analyses.experiment import BASELINE, is_file, show_change
from analyses.statistics.estimate import Estimate
from analyses.studies.compare.study import Comparison
from reports.document import Aside
from reports.sections import arm as describe
from reports.sections import styles
from reports.sections.arm import Arm
from reports.sections.attention import run_sentences
from reports.sections.changes import Voice, label_of, making, setting, topics
from reports.sections.judged import Judged
from reports.wording import amount, capital, counted, extremes, figure, listed, minutes, uncapital, undecided
from simulator.metrics import SEATS, Metric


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
            before = self.result.experiment.value_of(name)
            names = [setting({name: before}), setting(tweaks)]
            if show_change(before) in ("", show_change(value)) or (name == "roles" and is_file(value)):
                names = ["no change", "the change"]
        return dict(zip(names, arms, strict=True))

    @property
    def names(self) -> dict[str, str]:
        """Those that differ: a change that changed nothing is not told apart."""
        return (
            {"": BASELINE} if self.result.identical else {name: arm.name for name, arm in self.arms.items()}
        )

    @property
    def at_main_table(self) -> str:
        first, *others = dict.fromkeys(bot.name for bot in self.result.figures.arms[BASELINE].bots)
        return "At the main table" + f" ({first} bots)" * (not others)

    @property
    def voice(self) -> Voice:
        return Voice.of(self.result.figures, self.result.figures.arms)

    @property
    def judged(self) -> Judged:
        result = self.result
        subject, contrast = making(result.experiment.tweaks), change(*result.figures.arms)
        return Judged(subject, result.figures, result.survey, contrast, result.verdicts)

    def figures_on(self, verdict: Verdict) -> tuple[Metric, list[Estimate | None]]:
        """The metric that a verdict rests on, and each arm's figure."""
        arms, skill = list(self.arms.values()), self.result.figures.measured.skill
        if skill and verdict.topic == "skill":
            return SKILL_EDGE, [skill.estimate(arm.name, SKILL_EDGE.name) for arm in arms]
        metric = arms[0].metrics[verdict.metric]
        return metric, [arm.figure(metric) for arm in arms]


def verdict_sentences(result: Comparison) -> list[str]:
    sides = Sides(result)
    if result.variant is None:
        sentences = [*_unwon({"": Arm(result.figures, BASELINE)}), *_alone(sides)]
    elif result.identical:
        sentences = [sides.judged.headline(), *_unwon(sides.arms), *map(Aside, _alone(sides))]
    else:
        sentences = [sides.judged.headline(), *_handicap(sides), *_unwon(sides.arms), *_at_main_table(sides)]
    return [*sentences, *run_sentences(result.figures, result.never_fired)]


def _alone(sides: Sides) -> list[str]:
    """The news comes first: unequal seats, then the turn order."""
    result = sides.result
    arm, claim = Arm(result.figures, BASELINE), styles.first_mover_claim(result.survey, BASELINE)
    opening = f"{sides.at_main_table}, " * bool(result.survey and not arm.confounded)
    length = describe.length_sentence(arm)
    if not arm.has_rivals:
        return [capital(opening + _difficulty(arm)), *_difficulty_by_player(result), length]
    order = [f"{capital(claim)}."] * bool(claim)
    order.append(capital(f"{opening}{describe.order_sentence(arm, result.order[BASELINE])}."))
    seats = _seat_sentences({"": arm})
    if arm.outsider and not arm.confounded:
        order, seats = ["The seats are unevenly matched.", *seats], order
    return [*order, *seats, f"{length} {describe.finishing_sentence(arm)}"]


def _difficulty(arm: Arm) -> str:
    """For one player, or for partners. Where nobody ever wins, the score is the result."""
    won = amount(arm.decided / arm.figures.games, "share")
    score = arm.figure(arm.metrics["score"]) if "score" in arm.metrics else None
    scored = f", and the average score is {amount(score.value, 'points')}" if score else ""
    return f"{f'{won} of games are' if arm.decided else 'no game was'} won{scored}."


def _difficulty_by_player(result: Comparison) -> list[str]:
    ends = " to ".join(_extremes(result, "finishing"))
    return [f"How hard it is depends on who plays: the share of games won runs from {ends}."] * bool(ends)


def _unwon(arms: dict[str, Arm]) -> list[str]:
    """Where most games have no winner, a length is mostly the time until play stops."""
    return [
        capital(f"with {name}, " * bool(name) + _unwon_share(arm))
        for name, arm in arms.items()
        if arm.has_rivals and arm.mostly_unwon and arm.figures.games >= describe.FEW_GAMES
    ]


def _unwon_share(arm: Arm) -> str:
    share = amount(1 - arm.decided / arm.figures.games, "share")
    return f"{share} of games have no winner." if arm.decided else "no game had a winner."


def _handicap(sides: Sides) -> list[str]:
    """A handicap moves wins between seats, which no verdict on turn order sees if the starter is random."""
    before, after = sides.arms.values()
    if not (before.uneven or after.uneven) or before.players != after.players or after.fixed_order:
        return []
    effects = sides.result.figures.effects[after.name]
    moves = {seat: effects.get(f"{SEATS.name}-{seat}") for seat in after.members(SEATS)}
    # The surest gain, since a handicap is for the seat that it helps.
    gains = {seat: effect.corrected.low for seat, effect in moves.items() if effect}
    seat = max(gains, key=gains.__getitem__, default="")
    if not seat or gains[seat] < THRESHOLDS["fairness"] or int(seat) == youngest_seat(after.match):
        return []
    old, new = (amount(arm.members(SEATS)[seat].value, "share") for arm in (before, after))
    return [f"It raises seat {seat}'s wins from {old} to {new} of all games."]


def _seat_sentences(arms: dict[str, Arm]) -> list[str]:
    if not any(arm.uneven and arm.decided and arm.has_rivals for arm in arms.values()):
        return []
    name, last = list(arms.items())[-1]
    shares = capital(f"{f'with {name}, ' * bool(name)}{describe.seats_sentence(last)}.")
    return [shares + f" {describe.CONFOUNDED}" * last.confounded]


def _at_main_table(sides: Sides) -> list[str]:
    """A paragraph on what moved and what did not, and one on the turn order that results."""
    result = sides.result
    moved = [
        told for one in result.verdicts if one.label != NO_EFFECT and (told := topic_sentence(sides, one))
    ]
    still = [one.topic for one in sides.judged.verdicts if one.label == NO_EFFECT]
    if still and (moved or sides.judged.led_by_styles):
        moved.append(f"there is no noticeable effect on {topics(still, 'or')}.")
    if not moved and result.verdict == NO_EFFECT:
        moved = [topic_sentence(sides, result.verdicts[0])]
    order = order_sentences(sides)
    paragraphs = [moved, order] if moved else [order]
    if result.survey and paragraphs[0]:
        paragraphs[0][0] = f"{sides.at_main_table}, {paragraphs[0][0]}"
    if result.survey and moved and order:
        order[0] = f"at that table, {order[0]}"
    return [*(Aside(" ".join(map(capital, each))) for each in paragraphs), *_seat_sentences(sides.arms)]


def topic_sentence(sides: Sides, verdict: Verdict) -> str:
    """The figure before and after, with the table's own word for it. "" if it would be mere noise."""
    metric, (old, new) = sides.figures_on(verdict)
    if old is None or new is None:
        missing = listed((name for name, arm in sides.arms.items() if arm.figure(metric) is None), "or")
        return f"{uncapital(metric.label)}: nothing could be measured with {missing}."
    if verdict.label == UNSURE and not verdict.direction and verdict.topic != "length":
        return ""
    unit = " percentage points" if metric.unit == "edge" else ""
    first, last = figure(old.value, metric.unit), figure(new.value, metric.unit)
    end = last + unit if unit else amount(new.value, metric.unit)
    move = f"stays at {end}" if first == last else f"goes from {first} to {end}"
    label = "" if verdict.label == MATTERS else f" ({label_of(verdict)})"
    sentence = f"{sides.voice.measure(verdict.topic)} {move}{label}."
    pace = sides.result.experiment.seconds_per_turn
    times = [minutes(each.value, pace) for each in (old, new)]
    if verdict.topic == "length" and verdict.label == MATTERS and times[0] != times[1]:
        sentence += f" If a turn takes {pace:g} seconds, that is {times[1]} in place of {times[0]}."
    return sentence


def order_sentences(sides: Sides) -> list[str]:
    """On the main table's turn order, in each of two arms."""
    arms, order = sides.arms, sides.result.order
    if not all(arm.has_rivals for arm in arms.values()):
        return []
    judged = {describe.order_judgement(arm, order[arm.name]) for arm in arms.values()}
    if len(judged) > 1:
        return [
            f"with {name}, {describe.order_sentence(arm, order[arm.name])}." for name, arm in arms.items()
        ]
    name, last = list(arms.items())[-1]
    figures = describe.order_figures(last, order[last.name])
    return [f"with the change or without, {judged.pop()}.", *[f"with {name}, {figures}."] * bool(figures)]


def holds_sentences(result: Comparison) -> list[str]:
    """For which styles the answer holds."""
    sides, survey = Sides(result), result.survey
    found = sides.judged.holds() if result.variant else []
    if result.variant and not result.identical:
        found += styles.first_mover_sentences(survey, sides.names)
    else:
        finding, told = survey.first_mover(BASELINE), styles.first_mover_claim(survey, BASELINE)
        figures = styles.first_mover_range(survey, BASELINE, bool(told and finding and finding.noticed_by))
        found.append((Aside if result.variant else str)(f"{capital(figures)}." * bool(figures)))
        if ends := _extremes(result, "length"):
            found.append(Aside(f"A game lasts {ends[0]}, and {ends[1]}."))
    return [
        *found,
        *styles.style_worries(survey, sides.names, twins=True)[:1],
        *styles.scope_sentences(survey),
    ]


def _extremes(result: Comparison, topic: str) -> list[str]:
    """The baseline's least and most among the styles, if they surely differ."""
    arms = {style: Arm(figures, BASELINE) for style, figures in result.survey.figures.items()}
    metric = Arm(result.figures, BASELINE).primary(topic)
    found = {style: each for style, arm in arms.items() if (each := arm.figure(metric))}
    ends = extremes(found)
    if not ends or found[ends[0]].high >= found[ends[1]].low:
        return []
    return [f"{amount(found[end].value, metric.unit)} among {styles.who(result.survey, end)}" for end in ends]


def advice_sentences(result: Comparison) -> list[str]:
    if result.variant is None:
        return _advice_alone(result)
    sides, strength = Sides(result), result.strength
    handicap = _handicap_advice(Arm(result.figures, result.variant))
    if not strength:
        return [*sides.judged.advice(), *handicap]
    does = sides.voice.effect(strength.verdicts)
    if not strength.better:
        form = "weaker" if strength.weaker else "stronger"
        tried = Aside(f"A {form} form, {strength.setting}, was no clear improvement: it {does}.")
        return [*sides.judged.advice(), tried, *handicap]
    instead = [
        f"Try it with {strength.setting} instead.",
        f"In {counted(strength.games, 'game')} at the main table, that form {does}. "
        f"No harm showed in a small sample of every {styles.kind(result.survey)}.",
    ]
    return [*sides.judged.advice(instead), *handicap]


def _handicap_advice(arm: Arm) -> list[str]:
    if not (seat := arm.outsider):
        return []
    wins = amount(arm.members(SEATS)[str(seat)].value, "share")
    return [
        f"{capital(arm.seat_name(seat))} wins only {wins} of games: simulate tune searches for a handicap."
    ]


def _advice_alone(result: Comparison) -> list[str]:
    """No change was played, so none is advised."""
    survey, arm, order = result.survey, Arm(result.figures, BASELINE), result.order[BASELINE]
    finding = survey.first_mover(BASELINE) if styles.first_mover_claim(survey, BASELINE) else None
    advice = _handicap_advice(arm)
    if finding and finding.holds == DEPENDS:
        helped, hurt = (survey.ways[finding.on_side(side)[0]].habit for side in (1, -1))
        advice += [
            "Playtest before you print any cure for turn order.",
            f"Watch whether your players {helped}, which favours whoever moves first, or {hurt}, which does "
            "the opposite.",
        ]
    elif not advice and (order.label == MATTERS or (finding and finding.noticed_by)):
        what = "even out the seats" if arm.confounded else "even out the turn order"
        sure = not survey or arm.confounded or (finding and finding.holds == ALWAYS)
        start = "Look" if sure else "Count who wins in a playtest. If it matches these games, look"
        advice.append(f"{start} for a rule to {what}: simulate tune searches for one. None was played here.")
    for worry in survey.worries(BASELINE)[:1]:
        label = uncapital(arm.metrics[worry.metric].label)
        whom = "" if worry.holds == ALWAYS else f", above all among {styles.who(survey, worry.noticed_by[0])}"
        advice.append(f"In a playtest, keep an eye on {label}{whom}.")
    if not survey.worries(BASELINE) and result.worries:
        labels = (
            one.metric.label if one.metric.family else uncapital(one.metric.label) for one in result.worries
        )
        advice.append(f"In a playtest, keep an eye on {listed(labels, most=2)}.")
    if advice:
        return advice
    if arm.has_rivals and order.label == UNSURE and not order.borderline:
        return [undecided(result.figures.games)]
    return ["Keep the rules as they are: nothing that was measured calls for a change."]
