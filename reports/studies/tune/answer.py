"""The answer of a search for targets."""

from collections.abc import Iterator, Sequence

from analyses.evaluation.advice import Evidence, round_games
from analyses.evaluation.measure import change
from analyses.evaluation.targets import MET, MISSED, UNSURE
from analyses.evaluation.verdicts import MATTERS
from analyses.experiment import BASELINE
from analyses.studies.tune.candidates import CONFIG_NAME, DECK_NAME, FILES_FOLDER, Candidate
from analyses.studies.tune.checks import Check
from analyses.studies.tune.knobs import DEAL
from analyses.studies.tune.study import Tuning
from reports.document import Answer, Cell, Table
from reports.sections.arm import Arm
from reports.sections.changes import making, topics
from reports.sections.details import metric_name
from reports.sections.judged import STAYING, Judged
from reports.sections.rules import in_full
from reports.sections.styles import MAIN_TABLE, NOT_ASKED, who
from reports.sections.targets import goal
from reports.wording import capital, cell, counted, listed, noun, player_counts
from simulator.metrics import SEATS
from simulator.role_metrics import is_about_roles
from strategies.match import Match

_NAMED_LETTERS = 4
_MARKS = {MET: "sound", MISSED: "a fault", UNSURE: "open"}


def change_of(candidate: Candidate, brief: bool = False) -> str:
    """As the subject of a sentence. A `brief` one only counts a long list of letters."""
    steps = [
        _dealing(candidate.match) if name == DEAL else making({name: value})
        for name, value in candidate.rules.items()
    ]
    if brief and len(candidate.letters) > _NAMED_LETTERS:
        steps.append(f"giving {sum(map(abs, candidate.letters.values())) // 2} cards another letter")
    elif candidate.letters:
        steps.append(f"replacing {_swapped(candidate)}")
    return listed(steps) or "no change"


def _dealing(match: Match) -> str:
    hands, names = match.setup.hand_sizes, [bot.name for bot in match.bots]

    def seat(number: int) -> str:
        return f"seat {number} ({names[number - 1]})" if len(set(names)) > 1 else f"seat {number}"

    usual = max(hands, key=hands.count)
    odd = [(number, size) for number, size in enumerate(hands, 1) if size != usual]
    if not odd:
        return f"dealing {counted(usual, 'card')} each"
    if len(odd) == 1 and len(hands) > 2:
        ((number, size),) = odd
        return f"dealing {counted(size, 'card')} to {seat(number)} and {usual} to each of the others"
    if len(hands) == 2:
        return f"dealing {counted(hands[0], 'card')} to {seat(1)} and {hands[1]} to {seat(2)}"
    return f"dealing {listed(map(str, hands))} cards in seat order"


def _swapped(candidate: Candidate) -> str:
    """1 Q and 1 X with 2 E"""

    def cards(sign: int) -> str:
        counts = {letter.upper(): change * sign for letter, change in candidate.letters.items()}
        return listed(f"{count} {letter}" for letter, count in counts.items() if count > 0)

    return f"{cards(-1)} with {cards(1)}"


def asked(checks: Sequence[Check]) -> list[Check]:
    """Without the guards."""
    return [check for check in checks if check.target.origin != "guard"]


def table_name(result: Tuning, check: Check) -> str:
    name = check.target.table.style or MAIN_TABLE
    several = any(other.target.table.players for other in result.checks)
    return f"{name} ({player_counts([check.target.players])})" if several else name


def _everywhere(result: Tuning) -> str:
    """Empty if only one table was played."""
    counts = {check.target.players for check in result.checks}
    styles = "every style of play" if result.survey else ""
    return " with ".join(filter(None, [styles, player_counts(counts) if len(counts) > 1 else ""]))


def answer(result: Tuning) -> Answer:
    pick, targets = result.pick, [check.target for check in asked(result.main_checks)]
    aim = listed(f"{noun(one.metric)} {goal(one)}" for one in targets)
    if targets[0].origin == "default" and targets[0].metric.family == SEATS:
        aim = "an even chance of winning for these unequal players"
    if (
        len(roles := [one for one in targets if is_about_roles(one.metric)]) > 1
        and len(set(map(goal, roles))) == 1
    ):
        others = (f"{noun(one.metric)} {goal(one)}" for one in targets if one not in roles)
        aim = listed([f"each role {goal(roles[0])} of wins", *others])
    side = _side_effects(result)
    advice, games = _advice(result, side)
    unasked = [one for one in side.evidence.main if one.label == MATTERS] if side else []
    return Answer(
        [
            _headline(result),
            f"The new deck replaces {_swapped(pick)}." if len(pick.letters) > _NAMED_LETTERS else "",
            f"The change also {side.voice.does_all(unasked)}." if side and unasked else "",
            *_at_its_worst(result),
        ],
        _scorecard(result),
        question=f"What is the smallest change that gives {aim}?",
        rules=in_full(
            result.figures.experiment, {name: pick.rules[name] for name in pick.rules if name != DEAL}
        ),
        holds=[] if result.survey else [NOT_ASKED],
        advice=advice,
        games_needed=games,
        hints=list(_hints(result)),
    )


def _headline(result: Tuning) -> str:
    targets, are, were = (
        ("targets", "are", "were") if asked(result.main_checks)[1:] else ("target", "is", "was")
    )
    picked, unchanged = change_of(result.pick, brief=True), result.pick.name == BASELINE
    whom = f", for {tables}" if (tables := _everywhere(result)) else ""
    if result.status == MET and unchanged:
        return f"The game already meets the {targets}{whom}, so nothing needs to change."
    if result.status == MET:
        return f"The {targets} {are} met by {picked}{whom}."
    if result.status == UNSURE:
        best = "leaving the game as it is" if unchanged else picked
        return f"These games cannot tell whether the {targets} can be met. The best hope is {best}."
    nearest = f"The nearest was {picked}"
    if result.outcome and result.outcome.pruned:
        nearest = f"Without piling up rules, the nearest was {picked}"
    if unchanged:
        nearest = "Nothing tried came clearly nearer than the game as it stands"
    return f"The {targets} {were} not met{f': nothing tried serves {tables}' if tables else ''}. {nearest}."


def _scorecard(result: Tuning) -> Table:
    """Targets down and styles across. A guard has a row only where it is in doubt."""
    rows: dict[tuple[str, int], dict[str, Check]] = {}
    for check in result.checks:
        rows.setdefault((check.target.metric.name, check.target.players), {})[check.target.table.style] = (
            check
        )
    several = len({players for _, players in rows}) > 1
    titles = {"": Cell("Main table")} | {
        name: Cell(name, way.habit) for name, way in result.survey.ways.items()
    }

    def row(checks: dict[str, Check]) -> list[Cell]:
        first = next(iter(checks.values()))
        target, unit = first.target, first.target.metric.unit
        was = f"; was {cell(first.before, unit).text}" if result.pick.name != BASELINE else ""
        label = metric_name(target.metric) + (f", {player_counts([target.players])}" if several else "")
        figures = [
            Cell(cell(one.after, unit).text, mark=_MARKS[one.status]) if one else cell(None, unit)
            for one in map(checks.get, titles)
        ]
        return [Cell(label, f"target: {goal(target)}{was}"), *figures]

    shown = [own for own in rows.values() if any(asked([one]) or one.status != MET for one in own.values())]
    corner = "As it stands" if result.pick.name == BASELINE else "With the change"
    return Table([corner, *titles.values()], list(map(row, shown)))


def _at_its_worst(result: Tuning) -> Iterator[str]:
    if worsened := [check for check in result.checks if check.worsened]:
        check = max(worsened, key=lambda check: check.miss)
        style = check.target.table.style
        whom = who(result.survey, style) if style else table_name(result, check)
        yield f"The change takes {noun(check.target.metric)} further from its target for {whom}."
    for trial in sorted(result.outcome.tried, key=lambda one: one.size) if result.outcome else ():
        judged = zip(trial.targets, trial.figures, strict=True)
        unmet = [target for target, figure in judged if target.judge(figure) != MET]
        if result.status != MET and trial.stalls and all(target.origin == "guard" for target in unmet):
            long = [target.metric.name for target in unmet] == ["turns"]
            fault = "makes the game too long" if long else "leaves too many games unfinished"
            yield f"{capital(change_of(result.candidates[trial.point]))} would do, but {fault}."
            return


def _side_effects(result: Tuning) -> Judged | None:
    """The pick, judged on all that no target speaks of."""
    if result.pick.name == BASELINE:
        return None
    aimed = [check.target.metric for check in asked(result.checks)]
    told = {metric.primary for metric in aimed} | {metric.name for metric in aimed}
    if any(metric.family == SEATS for metric in aimed):
        told |= {"youngest", "fairness"} if Arm(result.figures, BASELINE).confounded else {"youngest"}
    verdicts = [
        one for one in result.figures.verdicts[result.pick.name] if not told & {one.topic, one.metric}
    ]
    return Judged(
        "the change", Evidence(result.figures, result.survey, change(BASELINE, result.pick.name), verdicts)
    )


def _advice(result: Tuning, side: Judged | None) -> tuple[list[str], int]:
    """With the games that it would take to decide."""
    picked, games = change_of(result.pick, brief=True), result.figures.games
    if result.status == UNSURE:
        return ["Do not decide yet."], round_games(5 * games)
    if not side:
        return [f"{STAYING}."], 0
    if result.status == MISSED:
        return [f"{STAYING}.", "The nearest change is no cure."], 0
    checks = asked(result.checks)
    if not any(check.target.judge(check.before) == MISSED for check in checks):
        return [f"{STAYING}.", "These games do not show that it falls short."], round_games(5 * games)
    if side.evidence.wrecks:
        return [f"{STAYING}.", f"The nearest change {side.harm()}."], 0
    if side.evidence.harms:
        return [f"Try {picked} only if the target is worth its price.", f"It {side.harm()}."], 0
    if doubts := side.evidence.doubts:
        harms = topics(dict.fromkeys(verdict.topic for _, verdict in doubts), "or")
        advice = [f"Playtest {picked} before you print it.", f"These games cannot rule out harm to {harms}."]
        return advice, side.evidence.games_to_clear
    return [
        f"Try {picked}.",
        "It is the smallest change found that meets every target, and surely harms nobody.",
    ], 0


def _hints(result: Tuning) -> Iterator[str]:
    if result.pick.name != BASELINE:
        deck = f" Its deck is {FILES_FOLDER}/{DECK_NAME}." if result.pick.deck else ""
        yield f"In the run's folder, simulate --config {CONFIG_NAME} plays the changed game.{deck}"
    if result.status == MISSED and result.outcome:
        more = "Every allowed change was tried. Allow" if result.outcome.complete else "Raise --trials, allow"
        yield f"{more} more with --vary, or loosen a target or a guard with --target."
    if result.status == MISSED and result.survey:
        yield "To tune for one style alone, add --bots STYLE --no-styles."
