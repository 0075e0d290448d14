"""The answer of the main job: what a change does, or how the game plays as it stands."""

from collections.abc import Iterator, Mapping

from analyses.evaluation.advice import MAIN, RARE_CHANGE, games_to_settle
from analyses.evaluation.findings import DEPENDS
from analyses.evaluation.targets import MISSED, judge_targets, targets_of
from analyses.evaluation.verdicts import (
    FLIPS,
    HOLDS,
    MATTERS,
    NO_EFFECT,
    THRESHOLDS,
    UNSURE,
    Verdict,
    topic_metrics,
    youngest_seat,
)
from analyses.experiment import BASELINE, is_file, show_change
from analyses.studies.compare.strengths import Strength
from analyses.studies.compare.study import Comparison
from reports.document import Answer, Cell, Table
from reports.sections import arm as describe
from reports.sections import styles
from reports.sections.arm import Arm
from reports.sections.attention import run_sentences, worry_sentences
from reports.sections.changes import Voice, making, setting
from reports.sections.details import metric_name
from reports.sections.judged import Judged
from reports.sections.rules import in_full
from reports.studies.compare.side_checks import mixed_with_skill
from reports.wording import MISSING, amount, capital, cell, listed, minutes, noun, unit_of_change
from simulator.metrics import DECIDED_ORDER, SEATS, Metric

_MOST_FEATURED = 4
_HANDICAP = "To search for a handicap, run simulate tune."


def answer(result: Comparison) -> Answer:
    return _on_change(result) if result.variant else _alone(result)


def arms_of(result: Comparison) -> dict[str, Arm]:
    """The baseline first, under names that can follow "with"."""
    figures, tweaks = result.figures, result.experiment.tweaks
    names = ["no change", "the change"] if tweaks else ["these rules"]
    if len(tweaks) == 1:
        ((name, value),) = tweaks.items()
        before = result.experiment.value_of(name)
        if show_change(before) not in ("", show_change(value)) and not (name == "roles" and is_file(value)):
            names = [setting({name: before}), setting(tweaks)]
    return {name: Arm(figures, arm) for name, arm in zip(names, figures.arms, strict=True)}


def judged(result: Comparison) -> Judged:
    assert result.evidence
    return Judged(making(result.experiment.tweaks), result.evidence)


def _on_change(result: Comparison) -> Answer:
    experiment, arms, change = result.experiment, arms_of(result), judged(result)
    card, (_, after) = change.scorecard(), arms.values()
    advice, games = change.advice(), change.evidence.games_needed
    if any(map(experiment.tweaks.get, result.never_fired)) and not (
        change.evidence.wanted or change.evidence.harms
    ):
        advice, games = change.untried(), 0
    elif (strength := result.strength) and strength.better:
        other = Judged("", strength.evidence)
        wish = "" if other.evidence.gains else f", if you want {other.voice.wishes(other.evidence.tastes)}"
        does = other.voice.effect(other.evidence.main)
        advice, games = (
            [f"Try it with {_form(strength)} instead{wish}.", f"That {does}, and surely harms nobody."],
            0,
        )
    worries = styles.style_worries(result.survey, {name: arm.name for name, arm in arms.items()})
    return Answer(
        [
            change.headline(),
            *_unwon(arms),
            *run_sentences(result.figures, result.never_fired),
            *_seats(arms),
            _length(result, change.evidence.main[0]),
            *worries[:1],
            ""
            if change.evidence.identical or change.evidence.rarest_seen <= RARE_CHANGE
            else change.missed(),
            *_side_checks(result, change.voice),
            _order_either_way(result, arms),
        ],
        Table(card.header, [*card.rows, *_featured(result)], card.caption),
        question=f"What does {change.subject} do to {experiment.game.title}?",
        rules=in_full(experiment, experiment.tweaks),
        holds=styles.scope_sentences(result.survey),
        advice=advice,
        games_needed=games,
        hints=[_HANDICAP] if after.outsider else [],
    )


def _form(strength: Strength) -> str:
    name, _, value = strength.setting.partition("=")
    return setting({name.strip(): value.strip()})


def _featured(result: Comparison) -> Iterator[list[Cell]]:
    """The game's own measures. Only the designer knows how large a change in one would matter."""
    contrast = judged(result).evidence.contrast
    tables = [result.figures, *result.survey.figures.values()]
    metrics = [metric for metric in result.figures.metrics[BASELINE].values() if metric.featured]
    for metric in metrics[:_MOST_FEATURED]:
        ends = [cell(arm.figure(metric), metric.unit).text for arm in arms_of(result).values()]
        effects = [each.measured.contrast(contrast, metric.name) for each in tables]
        changes = [Cell(cell(effect, unit_of_change(metric.unit), signed=True).text) for effect in effects]
        if (main := result.figures.effects[result.experiment.tweak_name].get(metric.name)) is not None:
            changes[0] = Cell(changes[0].text, mark="a matter of taste" if main.clear else "open")
        yield [Cell(metric_name(metric), " to ".join(ends)), *changes]


def _unwon(arms: Mapping[str, Arm]) -> Iterator[str]:
    """Where most games have no winner, a length is mostly the time until play stops."""
    for name, arm in arms.items():
        if arm.has_rivals and arm.mostly_unwon and arm.figures.games >= describe.FEW_GAMES:
            share = amount(1 - arm.decided / arm.figures.games, "share")
            said = f"{share} of games have no winner." if arm.decided else "no game had a winner."
            yield capital(f"with {name}, {said}" if len(arms) > 1 else said)


def _seats(arms: Mapping[str, Arm]) -> Iterator[str]:
    """A handicap moves wins between seats, which no verdict on turn order sees if the starter is random."""
    if not any(arm.uneven and arm.decided and arm.has_rivals for arm in arms.values()):
        return
    (name, last), first = list(arms.items())[-1], next(iter(arms.values()))
    if first is not last and first.players == last.players and not last.fixed_order:
        effects = last.figures.effects[last.name]
        moves = {seat: effects.get(f"{SEATS.name}-{seat}") for seat in last.members(SEATS)}
        gains = {seat: effect.corrected.low for seat, effect in moves.items() if effect}
        seat = max(gains, key=gains.__getitem__, default="")
        if seat and gains[seat] >= THRESHOLDS["fairness"] and int(seat) != youngest_seat(last.match):
            old, new = (amount(arm.members(SEATS)[seat].value, "share") for arm in (first, last))
            yield f"It raises seat {seat}'s wins from {old} to {new} of all games."
    shares = describe.seats_sentence(last)
    yield capital(f"with {name}, {shares}." if len(arms) > 1 else f"{shares}.")
    if last.confounded:
        yield describe.CONFOUNDED


def _length(result: Comparison, verdict: Verdict) -> str:
    lengths = [result.figures.measured.estimate(arm, verdict.metric) for arm in result.figures.arms]
    pace, (old, new) = result.experiment.seconds_per_turn, (each.value if each else 0 for each in lengths)
    if not (verdict.direction and old and new):
        return ""
    time = f"{minutes(new, pace)}, if a turn takes {pace:g} seconds"
    return f"A game lasts {amount(new, 'turns')} in place of {amount(old, '')}: {time}."


def _order_either_way(result: Comparison, arms: Mapping[str, Arm]) -> str:
    """A change that leaves an unfair order as it is shows nothing in the scorecard."""
    name, last = list(arms.items())[-1]
    claims = {styles.first_mover_claim(result.survey, arm.name) for arm in arms.values()}
    if len(claims) == 1 and all(claims):
        return f"With the change or without, {claims.pop()}."
    order = result.order[last.name]
    return (
        f"With {name}, {describe.order_sentence(last, order)}."
        if order.label == MATTERS and not last.by_role
        else ""
    )


def _side_checks(result: Comparison, voice: Voice) -> Iterator[str]:
    checks, strength = result.table_checks, result.strength
    for check in checks:
        if check.agreement == FLIPS:
            yield f"With {check.table}, however, it {voice.effect(check.verdicts)}."
    if held := listed(check.table for check in checks if check.agreement == HOLDS):
        yield f"The main table's verdict holds for {held} too."
    if strength and not strength.better:
        form = "weaker" if strength.weaker else "stronger"
        other = strength.evidence
        hopeful = other.wanted and not other.harms
        found = "showed no sure harm in a small sample, and deserves a run" if hopeful else "was no better"
        yield f"A {form} form, with {_form(strength)}, {found}."


def _alone(result: Comparison) -> Answer:
    """The news comes first: unequal seats, then the turn order. No change was played, so none is advised."""
    arms, survey, order = arms_of(result), result.survey, result.order[BASELINE]
    (arm,) = arms.values()
    where = f"at {styles.MAIN_TABLE}, " if survey and not arm.confounded else ""
    claim = styles.first_mover_claim(survey, BASELINE)
    opening = [claim and f"{claim}.", f"{where}{describe.order_sentence(arm, order)}.", *_seats(arms)]
    if not arm.has_rivals:
        opening = [where + _difficulty(arm)]
    elif arm.outsider and not arm.confounded:
        opening = ["the seats are unevenly matched.", *_seats(arms), *opening]
    advice = _advice_alone(result, arm)
    judgeable = arm.has_rivals and not arm.by_role
    unsettled = not advice and judgeable and order.label == UNSURE and not order.borderline
    if unsettled:
        advice = ["Do not decide yet."]
    unfair = [
        one
        for one in result.table_checks
        if one.verdicts[0].label == MATTERS and not mixed_with_skill(arm, one)
    ]
    faulty = arm.has_rivals and (order.label == MATTERS or claim.startswith("moving first is"))
    return Answer(
        [
            *_unwon(arms),
            *map(capital, opening),
            *run_sentences(result.figures, result.never_fired),
            describe.length_sentence(arm),
            *(styles.style_worries(survey, {"": BASELINE}) or worry_sentences(result.worries, arms))[:1],
            f"Turn order is unfair for {listed(one.table for one in unfair)}." if unfair else "",
        ],
        _figures(result, arm),
        question=f"How does {result.experiment.game.title} play, and is it fair?",
        holds=styles.scope_sentences(survey),
        advice=advice or ["Keep the rules as they are.", "Nothing that was measured calls for a change."],
        games_needed=games_to_settle(result.figures.games, [order]) if unsettled else 0,
        hints=[_HANDICAP if arm.outsider else "To search for a cure, run simulate tune." if faulty else ""]
        if arm.outsider or not result.figures.unequal_in_fixed_seats(BASELINE)
        else [],
    )


def _difficulty(arm: Arm) -> str:
    """For one player, or for partners. Where nobody ever wins, the score is the result."""
    won = amount(arm.decided / arm.figures.games, "share")
    score = arm.figure(arm.metrics["score"]) if "score" in arm.metrics else None
    scored = f", and the average score is {amount(score.value, 'points')}" if score else ""
    return f"{f'{won} of games are' if arm.decided else 'no game was'} won{scored}."


def _advice_alone(result: Comparison, arm: Arm) -> list[str]:
    survey, advice = result.survey, []
    finding = survey.first_mover(BASELINE) if styles.first_mover_claim(survey, BASELINE) else None
    targets = judge_targets(targets_of(result.experiment, arm.match.setup), result.figures.measured, BASELINE)
    if missed := [noun(one.target.metric) for one in targets if one.status == MISSED]:
        advice.append(f"Look for a change that meets the target for {listed(missed, most=2)}.")
    if arm.outsider or (result.figures.unequal_in_fixed_seats(BASELINE) and not arm.by_role):
        advice += [
            "Change no rule on account of the seats.",
            "They were set up unequal, so their gap is no fault of the game. Seat equal players to judge it.",
        ]
    elif finding and finding.holds == DEPENDS:
        helped, hurt = (survey.ways[finding.on_side(side)[0]].habit for side in (1, -1))
        advice += [
            "Playtest before you print any cure for turn order.",
            f"Moving first helps players who {helped}, and hurts those who {hurt}.",
        ]
    elif (
        arm.has_rivals
        and not arm.by_role
        and (result.order[BASELINE].label == MATTERS or (finding and finding.noticed_by))
    ):
        what = "the seats" if arm.confounded else "the turn order"
        advice += [f"Look for a rule to even out {what}.", "None was played here, so none is advised."]
    worrying = [
        *(arm.metrics[one.metric] for one in survey.worries(BASELINE)),
        *(one.metric for one in result.worries),
    ]
    if worrying:
        advice.append(f"In a playtest, keep an eye on {listed(dict.fromkeys(map(noun, worrying)), most=2)}.")
    return advice


def _figures(result: Comparison, main: Arm) -> Table:
    """The scorecard of one set of rules: each table's own figures, marked where they can be at fault."""
    survey, titles = result.survey, styles.style_titles(result.survey, main)
    tables = {MAIN: main} | {name: Arm(figures, BASELINE) for name, figures in survey.figures.items()}
    orders = {MAIN: result.order[BASELINE], **survey.order(BASELINE)}
    faults = {(MAIN, worry.metric.name) for worry in result.worries if not worry.metric.family}
    faults |= {(style, one.metric) for one in survey.worries(BASELINE) for style in one.noticed_by}
    topics = topic_metrics(result.figures.measured, {BASELINE: 1})
    rows = {name: Voice.of(main.figures, [BASELINE]).words(topic).row for topic, name in topics.items()}
    if not main.has_rivals:
        rows.pop(topics.get("fairness", ""), None)
    elif not main.confounded:
        rows[f"{DECIDED_ORDER.name}-1"] = "First mover wins"
    featured = [name for name, metric in main.metrics.items() if metric.featured][:_MOST_FEATURED]
    rows = rows | {
        name: metric_name(main.metrics[name])
        for name in (*sorted(name for _, name in faults), *featured)
        if name not in rows
    }

    def figure_at(table: str, metric: Metric) -> Cell:
        found, mark = tables[table].figure(metric), "a fault" if (table, metric.name) in faults else ""
        if found and metric.primary == "fairness" and not main.confounded:
            mark = {MATTERS: "a fault", NO_EFFECT: "sound", UNSURE: "open"}[orders[table].label]
        return Cell(cell(found, metric.unit).text if found else MISSING, mark=mark)

    def row(metric: Metric, label: str) -> list[Cell]:
        unit = {"share": "", "edge": "points"}.get(metric.unit, "" if metric.unit in label else metric.unit)
        return [Cell(label, unit), *(figure_at(table, metric) for table in titles)]

    return Table(["", *titles.values()], [row(main.metrics[name], label) for name, label in rows.items()])
