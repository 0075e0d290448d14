"""What a survey of the styles found about the game itself, whatever was changed in it."""

from collections.abc import Mapping

from analyses.evaluation.advice import MAIN
from analyses.evaluation.findings import ALWAYS, DEPENDS, NEVER
from analyses.evaluation.panel import SKILL
from analyses.evaluation.survey import LOCK_UPS, Survey
from analyses.statistics.estimate import Estimate
from reports.charts.rows import Dots
from reports.document import Block, Cell, Paragraph, Section, Table
from reports.sections.arm import Arm
from reports.wording import amount, capital, counted, listed, uncapital
from simulator.metrics import DECIDED_ORDER

MAIN_TABLE = "the main table"
NOT_ASKED = "Other styles of play were not asked, and may give another answer."
_GRAVEST = (LOCK_UPS, "turn-limit-rate", "rebuild-loop-rate", "stall-rate")


def kind(survey: Survey) -> str:
    """As in "for every ..."."""
    return "level of skill" if survey.panel.kind == SKILL else "style of play"


def who(survey: Survey, style: str) -> str:
    return f"players who {survey.ways[style].habit}"


def style_titles(survey: Survey, main: Arm) -> dict[str, Cell]:
    """The heads of a scorecard's columns, each over a line on how it plays."""
    bots = listed(dict.fromkeys(bot.name for bot in main.match.bots), most=3)
    styles = {name: Cell(name, survey.ways[name].habit) for name in survey.figures}
    return {MAIN: Cell("Main table", f"{bots} bots"), **styles}


def scope_sentences(survey: Survey) -> list[str]:
    """Owns up to whatever was not asked."""
    if not survey:
        return [NOT_ASKED]
    if survey.panel.kind == SKILL:
        return ["Only bots of different skill were asked. People who play in another way may find otherwise."]
    return []


def first_movers(survey: Survey, arm: str) -> dict[str, Estimate]:
    """Each style's share of finished games won by whoever moves first. Empty where that tells nothing."""
    arms = {style: Arm(figures, arm) for style, figures in survey.figures.items()}
    if any(each.confounded or not each.has_rivals for each in arms.values()):
        return {}
    return {style: share for style, each in arms.items() if (share := each.members(DECIDED_ORDER).get("1"))}


def first_mover_claim(survey: Survey, arm: str) -> str:
    """A clause, or "" if the styles settle nothing."""
    finding = survey.first_mover(arm)
    if not (finding and first_movers(survey, arm)):
        return ""
    if finding.holds == DEPENDS:
        return "whether it pays to move first depends on how people play"
    if finding.holds == NEVER:
        return f"moving first makes no noticeable difference, for any {kind(survey)}"
    if not (finding.noticed_by or finding.holds == ALWAYS):
        return ""
    helped = finding.on_side(1)
    whom = f"every {kind(survey)}" if finding.holds == ALWAYS else who(survey, finding.noticed_by[0])
    return f"moving first is {'a help' if helped else 'a handicap'} for {whom}"


def first_mover_chart(survey: Survey, arms: Mapping[str, Arm]) -> list[Dots]:
    name, last = list(arms.items())[-1]
    series = {
        capital(title): {MAIN_TABLE: main, **first_movers(survey, arm.name)}
        for title, arm in arms.items()
        if first_movers(survey, arm.name) and (main := arm.members(DECIDED_ORDER).get("1"))
    }
    if len(series) < len(arms) or len({arm.players for arm in arms.values()}) > 1:
        return []
    claims = {first_mover_claim(survey, arm.name) for arm in arms.values()}
    claim = first_mover_claim(survey, last.name) or "these games do not settle whether it pays to move first"
    return [
        Dots(
            name="first-mover",
            title=capital(f"with {name}, {claim}." if len(claims) > 1 else f"{claim}."),
            label="Finished games won by whoever moves first",
            unit="share",
            series=series,
            reference=1 / last.players,
            reference_name="Fair share",
        )
    ]


def style_worries(survey: Survey, arms: Mapping[str, str]) -> list[str]:
    """Each worry once, the gravest first, from the arm and the style that have most of it.

    `arms` maps what follows "with" to an arm's name.
    """
    found = [
        (finding.verdicts[finding.noticed_by[0]].effect.value, name, finding)
        for name, arm in arms.items()
        for finding in survey.worries(arm)
    ]
    chief = {each[2].metric: each for each in sorted(found, key=lambda each: each[0])}
    told = []
    for value, name, finding in sorted(chief.values(), key=lambda each: each[2].metric not in _GRAVEST):
        style = finding.noticed_by[0]
        metric = survey.figures[style].metrics[finding.subject][finding.metric]
        what = uncapital(metric.worry.format(value=amount(value, metric.unit), member=metric.member))
        alike = sum(each[2].metric == finding.metric and each[0] > 0.9 * value for each in found) == len(arms)
        where = "" if len(arms) == 1 else "with any of these rules, " if alike else f"with {name}, "
        told.append(capital(f"{where}among {who(survey, style)}, {what}"))
    return told


def _games(survey: Survey, style: str) -> str:
    fewest, later = survey.figures[style].games, survey.later.get(style)
    return f"{fewest:,} to {later[-1].games:,} games" if later else counted(fewest, "game")


def styles_section(survey: Survey, *blocks: Block) -> Section:
    """Who the styles are, after any `blocks` on what they found."""
    if not survey:
        return Section("")
    rows: list[list[str | Cell]] = [
        [name, survey.ways[name].description, _games(survey, name)] for name in survey.figures
    ]
    method = (
        f"For each {kind(survey)}, every seat played that way, with the main table's own limits. "
        "Those that left a question open played more games."
    )
    return Section(
        "The styles", [*blocks, Paragraph(method), Table(["Name", "How it plays", "Each way"], rows)]
    )
