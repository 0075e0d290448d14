"""The report of a search for stated targets."""

from collections.abc import Mapping

from analyses.evaluation.targets import MET
from analyses.evaluation.verdicts import THRESHOLDS
from analyses.experiment import BASELINE
from analyses.studies.tune.checks import Check
from analyses.studies.tune.search import SearchOutcome
from analyses.studies.tune.study import Tuning
from analyses.studies.tune.trials import Trial
from reports.charts.rows import Bars, Dots
from reports.document import Block, Bullets, Cell, Document, Paragraph, Section, Table
from reports.sections.arm import Arm
from reports.sections.attention import house_section, worry_sentences
from reports.sections.changes import option_name
from reports.sections.details import POINTS, RANGES, figures_table, metric_name, wins_chart
from reports.sections.example_games import example_games
from reports.sections.frame import study_document
from reports.sections.styles import styles_section
from reports.sections.targets import goal
from reports.studies.tune.answer import answer as answer
from reports.studies.tune.answer import asked, change_of, table_name
from reports.wording import MISSING, amount, capital, cell, counted, figure, listed, noun
from simulator.metrics import DECIDED_ORDER, SEATS

_STATUS = "A target is met only if its whole 95% range is inside it. Not met allows for the number of checks."


def document(result: Tuning) -> Document:
    arms, games = _arms(result), counted(result.figures.games, "fresh game")
    tried = f"{counted(len(result.candidates) - 1, 'change')} tried, then " if result.outcome else ""
    charts = [*_every_table(result), *_charts(result)]
    return study_document(
        result,
        list(result.figures.arms.values()),
        topic="tuned to its targets" if result.status == MET else "a search for its targets",
        scope=f"{tried}{games}{' each way' if len(arms) > 1 else ''}",
        answer=answer(result),
        charts=charts[:1],
        sections=[
            _change(result, arms),
            Section("The targets", [_targets_table(result), *charts[1:]]),
            styles_section(result.survey),
            house_section(result.figures),
            _search(result),
            *([example_games(result.examples, arms, result.outdated)] if result.examples else []),
        ],
    )


def _arms(result: Tuning) -> dict[str, Arm]:
    """Under names that can follow "with"."""
    if result.pick.name == BASELINE:
        return {"these rules": Arm(result.figures, BASELINE)}
    return {"no change": Arm(result.figures, BASELINE), "the change": Arm(result.figures, result.pick.name)}


def _change(result: Tuning, arms: Mapping[str, Arm]) -> Section:
    """What it does to the game as a whole, and to the cards."""
    last, before = list(arms.values())[-1], result.figures.arms[BASELINE].setup
    blocks: list[Block] = [figures_table(arms, map(last.primary, THRESHOLDS), f"{RANGES} {POINTS}")]
    cards = zip(before.deck.cards, result.pick.match.setup.deck.cards, strict=False)
    if result.pick.letters and (
        lost := [old.picture for old, new in cards if old.picture and not new.picture]
    ):
        blocks.append(
            Paragraph(f"Cards that change their letter were played without a picture: {listed(lost)}.")
        )
    return Section("The game as a whole", [*blocks, Bullets(worry_sentences(result.worries, arms))])


def _targets_table(result: Tuning) -> Table:
    changed = result.pick.name != BASELINE

    def row(check: Check) -> list[str | Cell]:
        target = check.target
        why = {"asked": "", "default": "by default", "guard": "so that a cure spoils nothing"}[target.origin]
        figures = (check.before, check.after) if changed else (check.after,)
        return [
            Cell(metric_name(target.metric), table_name(result, check)),
            Cell(goal(target), why),
            *(cell(found, target.metric.unit) for found in figures),
            Cell(check.status, strong=check.status != MET),
        ]

    shown = [one for one in result.checks if asked([one]) or one.status != MET or one in result.main_checks]
    header = ["What", "Target", *(["No change", "The change"] if changed else ["Figure"]), "Verdict"]
    return Table(header, list(map(row, shown)), _STATUS)


def _every_table(result: Tuning) -> list[Dots]:
    """The target that is missed by most."""
    target = max(asked(result.checks), key=lambda check: check.miss).target
    metric, changed = target.metric, result.pick.name != BASELINE
    own = [check for check in asked(result.checks) if check.target.metric.name == metric.name]
    after = {table_name(result, one): one.after for one in own if one.after}
    before = {table_name(result, one): one.before for one in own if one.before}
    if len(after) < 2:
        return []
    least, most = (pick(found.value for found in after.values()) for pick in (min, max))
    title = f"{noun(metric)} runs from {amount(least, metric.unit)} to {amount(most, metric.unit)}."
    alike = len({(one.target.low, one.target.high) for one in own}) == 1
    return [
        Dots(
            name="every-table",
            title=capital(f"with the change, {title}" if changed else title),
            label=metric.label,
            unit=metric.unit,
            series={"No change": before, "The change": after} if changed else {"": after},
            reference=min(target.low, target.high, key=lambda end: abs(end - most)) if alike else None,
            reference_name="Edge of the target",
        )
    ]


def _charts(result: Tuning) -> list[Bars]:
    """One for the seats, one for the turn order, and one for each other metric that was asked about."""
    arms = _arms(result)
    charts = (_chart(check, arms) for check in asked(result.main_checks))
    return list({chart.label: chart for chart in charts if chart}.values())


def _chart(check: Check, arms: Mapping[str, Arm]) -> Bars | None:
    target, metric, (name, last) = check.target, check.target.metric, list(arms.items())[-1]
    if not (reached := last.figure(metric)):
        return None
    title = f"{metric.label}: {amount(reached.value, metric.unit)}, for a target of {goal(target)}."
    if metric.family == SEATS:
        shares = [figure(share.value, "share") for share in last.members(SEATS).values()]
        title = f"With {name}, the seats win {listed(shares)} of games."
        return wins_chart(title, arms, SEATS)
    if metric.primary == "fairness":
        return wins_chart(title, arms, DECIDED_ORDER)
    rows = {capital(name): found for name, arm in arms.items() if (found := arm.figure(metric))}
    return Bars(
        title=title,
        label=metric.label,
        unit=metric.unit,
        series={"": rows},
        reference=min(target.low, target.high, key=lambda end: abs(end - reached.value)),
        reference_name="Edge of the target",
    )


def _search(result: Tuning) -> Section:
    outcome = result.outcome
    if outcome is None:
        return Section("The search", [Paragraph("A first sample met every target, so nothing was searched.")])
    shortlist, final = outcome.shortlist, outcome.final
    scope = "That is every one allowed." if outcome.complete else "Others were allowed, and not tried."
    changes, games = counted(len(outcome.tried) - 1, "change"), counted(outcome.tried[0].games, "game")
    then = (
        f", and a final of {len(final) - 1} played {final[0].games:,} more"
        if final
        else ", and all fell short"
    )
    varied = listed(option_name(each.partition("=")[0]) for each in result.vary)
    method = (
        f"What could change: {varied}. The search played {changes} for {games} at a table. "
        f"{scope} A shortlist of {len(shortlist) - 1} then played {shortlist[0].games:,} new games "
        f"each{then}. Few and slight changes were preferred, and those that keep the game's length. A search "
        "flatters its winner, so every figure above comes from deals that it never saw."
    )
    return Section("The search", [Paragraph(method), _trials_table(result, outcome)])


def _trials_table(result: Tuning, outcome: SearchOutcome) -> Table:
    trials = outcome.final or outcome.shortlist
    metrics = [check.target.metric for check in asked(result.main_checks)]
    shown = {metric.name: metric for metric in metrics if metric.name != "turns"}
    caption = "The last to be played, the smallest change first. tables/trials.csv lists every change tried."
    if len(result.checks) > len(result.main_checks):
        caption += (
            " Each figure is from the worst table that it played. A change that fell behind played no more."
        )

    played = (one for stage in outcome.stages.values() for one in stage)
    lengths = {one.point: one.turns for one in played if one.turns}

    def row(trial: Trial) -> list[str | Cell]:
        candidate = result.candidates[trial.point]
        picked = candidate.name == result.pick.name
        figures = [(trial.worst_figures()[name], metric.unit) for name, metric in shown.items()]
        return [
            Cell(capital(change_of(candidate)), "the pick" if picked else "", picked),
            *(figure(found.value, unit) if found else MISSING for found, unit in figures),
            figure(turns, "turns") if (turns := lengths.get(trial.point)) else MISSING,
            trial.status,
        ]

    header = ["Change", *map(metric_name, shown.values()), "Turns", "All targets"]
    return Table(header, [row(trial) for trial in sorted(trials, key=lambda trial: trial.cost)], caption)
