"""What a survey of the styles found about the game itself, whatever was changed in it."""

from collections.abc import Mapping

from analyses.evaluation.findings import ALWAYS, DEPENDS, NEVER, Finding
from analyses.evaluation.panel import SKILL
from analyses.evaluation.survey import LOCK_UPS, Survey
from analyses.statistics.estimate import Estimate
from reports.charts.rows import Dots
from reports.document import Aside, Block, Cell, Paragraph, Section, Table
from reports.sections.arm import FEW_GAMES, Arm
from reports.wording import amount, capital, counted, extremes, in_100, listed, number, uncapital
from simulator.metrics import DECIDED_ORDER

MAIN_TABLE = "the main table"
NOT_ASKED = "Other styles of play were not asked, and may give another answer."
_GRAVEST = (LOCK_UPS, "turn-limit-rate", "rebuild-loop-rate", "stall-rate")


def kind(survey: Survey) -> str:
    """As in "for every ..."."""
    return "level of skill" if survey.panel.kind == SKILL else "style of play"


def kinds(survey: Survey) -> str:
    """As in "2 of ..."."""
    return f"the {len(survey.figures)} {'levels of skill' if survey.panel.kind == SKILL else 'styles'}"


def who(survey: Survey, style: str) -> str:
    return f"players who {survey.ways[style].habit}"


def cast_list(survey: Survey) -> str:
    """For a chart whose rows are names, where the sentences speak of habits."""
    return " ".join(f"{capital(name)} players {survey.ways[name].habit}." for name in survey.figures)


def scope_sentences(survey: Survey) -> list[str]:
    """Owns up to whatever was not asked."""
    if not survey:
        return [NOT_ASKED]
    if survey.panel.kind == SKILL:
        return [
            "This game has no styles of play, so the question was asked only of bots of different skill: "
            f"{listed(survey.figures)}. People who play in another way may find otherwise."
        ]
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
    if finding.holds == ALWAYS:
        return f"moving first is {'a help' if finding.on_side(1) else 'a handicap'} for every {kind(survey)}"
    if not finding.noticed_by:
        return ""
    side = finding.verdicts[finding.noticed_by[0]].direction
    return (
        f"moving first is surely {'a help' if side > 0 else 'a handicap'} for "
        f"{len(finding.on_side(side))} of {kinds(survey)}"
    )


def first_mover_range(survey: Survey, arm: str, habits: bool) -> str:
    """A clause with the two extreme styles, or "" where the shares would be mostly luck."""
    shares = first_movers(survey, arm)
    if not shares or min(survey.figures[style].games for style in shares) < FEW_GAMES:
        return ""
    least, most = extremes(shares)
    low, high = in_100(shares[least].value), in_100(shares[most].value)
    fair = f"a fair share is {number(100 / Arm(survey.figures[least], arm).players)}"
    if not habits:
        return f"whoever moves first wins from {low} to {high} of every 100 finished games; {fair}"
    return (
        f"whoever moves first wins {low} of every 100 finished games among {who(survey, least)}, and {high} "
        f"among {who(survey, most)}; {fair}"
    )


def first_mover_sentences(survey: Survey, arms: Mapping[str, str]) -> list[str]:
    """`arms` maps what follows "with" to an arm's name."""
    claims = {name: first_mover_claim(survey, arm) for name, arm in arms.items()}
    name, last = list(arms.items())[-1]

    def figures(arm: str) -> str:
        finding = survey.first_mover(arm)
        return first_mover_range(survey, arm, bool(finding and finding.holds == DEPENDS))

    if len(set(claims.values())) == 1 and claims[name]:
        shares = figures(last)
        return [
            f"With the change or without, {claims[name]}.",
            Aside(f"With {name}, {shares}." * bool(shares)),
        ]
    told = [
        f"With {name}, {': '.join(filter(None, [claim, figures(arms[name])]))}."
        for name, claim in claims.items()
        if claim
    ]
    return [Aside(" ".join(told))]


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
            title=capital(f"{f'with {name}, ' * (len(claims) > 1)}{claim}."),
            label="Finished games won by whoever moves first",
            unit="share",
            series=series,
            reference=1 / last.players,
            reference_name="Fair share",
            caption=cast_list(survey) * (len(arms) == 1),
        )
    ]


def style_worries(survey: Survey, arms: Mapping[str, str], twins: bool = False) -> list[str]:
    """Each worry once, the gravest first, from the arm that has most of it or the later of two `twins`."""

    def most(each: tuple[str, Finding]) -> float:
        return each[1].verdicts[each[1].noticed_by[0]].effect.value

    found = [(name, finding) for name, arm in arms.items() for finding in survey.worries(arm)]
    chief = {each[1].metric: each for each in (found if twins else sorted(found, key=most))}
    # Of two with the very same figure, the later gives the cause.
    told = {(each[1].noticed_by[0], most(each)): each for each in chief.values()}
    ranked = sorted(told.values(), key=lambda each: each[1].metric not in _GRAVEST)
    return [_worry(survey, finding, name, arms, twins) for name, finding in ranked]


def _worry(survey: Survey, finding: Finding, name: str, arms: Mapping[str, str], twins: bool) -> str:
    style, *others = finding.noticed_by
    figures, value = survey.figures[style], finding.verdicts[style].effect.value
    metric = figures.metrics[finding.subject][finding.metric]
    what = uncapital(metric.worry.format(value=amount(value, metric.unit), member=metric.member))
    other = next((title for title in arms if twins and title != name), "")
    beside = figures.measured.estimate(arms[other], finding.metric) if other else None
    alike = beside and beside.low <= value <= beside.high
    where = "either way, " if alike else f"with {name}, " * (len(arms) > 1)
    text = capital(f"{where}among {who(survey, style)}, {what}")
    if beside and not alike:
        text += f" With {other}, it is {amount(beside.value, metric.unit)}."
    if others:
        whom = f"every {kind(survey)}" if finding.holds == ALWAYS else f"{len(others) + 1} of {kinds(survey)}"
        text += f" That is a problem for {whom}."
    # A fault that the change has mended, or that leaves games finishing, can wait for the report.
    urgent = finding.metric in _GRAVEST and not (other and name != list(arms)[-1] and not alike)
    return text if urgent else Aside(text)


def styles_section(survey: Survey, *blocks: Block) -> Section:
    """Who the styles are, after any `blocks` on what they found."""
    if not survey:
        return Section("")
    rows: list[list[str | Cell]] = [
        [name, survey.ways[name].description, counted(figures.games, "game")]
        for name, figures in survey.figures.items()
    ]
    method = (
        f"For each {kind(survey)}, every seat played that way, with the main table's own limits. "
        "Those that left a question open played more games. Each name works in --bots."
    )
    return Section(
        f"Every {kind(survey)}",
        [*blocks, Paragraph(method), Table(["Name", "How it plays", "Each way"], rows)],
    )
