"""The report of a search for styles."""

from analyses.studies.styles.search import COMPETENT, EDGE, GAP_EFFECT, LENGTH, LENGTH_EFFECT
from analyses.studies.styles.study import Span, Styles
from reports.charts.rows import Bars
from reports.document import Answer, Bullets, Document, Section, Table
from reports.sections.changes import making
from reports.sections.frame import study_document
from reports.sections.rules import in_full
from reports.sections.weights import weights_table
from reports.wording import amount, cell, counted, figure

_TRAITS = {
    LENGTH: ("Game length", "turns"),
    EDGE: ("First mover's edge", "edge"),
    LENGTH_EFFECT: ("Effect on length", "share"),
    GAP_EFFECT: ("Effect on the turn-order gap", "edge"),
}
_TRY_AGAIN = "Raise --trials, or give the moves features that tell a good one from a bad one."


def answer(result: Styles) -> Answer:
    least = amount(COMPETENT * result.usual_wins.value, "share")
    if not result.found:
        return Answer(
            [f"No styles were found: none of the bots tried wins {least} at a table of {result.player}."],
            hints=[_TRY_AGAIN],
        )
    count = len(result.found)
    found = (
        f"{counted(count, 'bot')} learnt the game apart"
        if result.learnt
        else f"The search found {counted(count, 'style')}"
    )
    advice = "Ask every verdict of these styles, and search again when the game changes much."
    if result.learnt:
        advice = "Watch for these habits in a playtest. Every verdict is asked of such bots already."
    elif count == 1:
        advice = "One style is too few to ask a verdict of, so it was not saved for later runs."
    weakest = amount(min(each.wins.value for each in result.found), "share")
    return Answer(
        [
            f"{found}. The weakest wins {weakest} "
            f"at a table of {result.player}, which wins {amount(result.usual_wins.value, 'share')} itself.",
            *(_reach(result, span) for span in _spans(result)),
        ],
        _table(result),
        rules=in_full(result.experiment, result.experiment.tweaks),
        holds=[_coverage(result)],
        advice=[advice],
        hints=[f"Keep {name} beside the game's file." for name in result.beside_game]
        if count > 1 or result.learnt
        else [_TRY_AGAIN],
    )


def document(result: Styles) -> Document:
    bots = {each.style.name: each.style.bot for each in result.found}
    return study_document(
        result,
        list(result.figures.arms.values()),
        topic="styles of play",
        scope=counted(len(bots), "learner")
        if result.learnt
        else f"A search of {counted(result.trials, 'candidate')}",
        answer=answer(result),
        charts=[_lengths(result)] if bots else [],
        sections=[
            Section("The styles", [Bullets([f"{name}: {bot.description}" for name, bot in bots.items()])]),
            Section(
                "Their weights", [] if result.learnt else [weights_table(result.experiment.game_name, bots)]
            ),
        ]
        if bots
        else [],
    )


def _spans(result: Styles) -> list[Span]:
    """Partners have no turn order."""
    rivals = any(map(result.figures.measured.has_rivals, result.figures.arms))
    return [span for span in result.spans if rivals or span.trait not in (EDGE, GAP_EFFECT)]


def _reach(result: Styles, span: Span) -> str:
    unit, signed = _TRAITS[span.trait][1], span.trait != LENGTH
    ends = f"{figure(span.least, unit, signed)} to {amount(span.most, unit, signed)}"
    if span.trait == LENGTH:
        return f"A table of one style plays games of {ends}."
    if span.trait == EDGE:
        return f"The first mover's edge over a fair share of the wins runs from {ends}."
    what = "length" if span.trait == LENGTH_EFFECT else "the turn-order gap"
    return f"The change in {what} from {making(result.experiment.tweaks)} runs from {ends}."


def _coverage(result: Styles) -> str:
    if result.learnt:
        return "They all play to win, and people may play in other ways."
    strangers = len(result.spans[0].strangers)
    if not strangers:
        return "Their span could not be tested: none of the bots drawn at random for that was competent."
    counts = "; ".join(f"{_TRAITS[span.trait][0].lower()}, {span.inside}" for span in _spans(result))
    unseen = f"{counted(strangers, 'competent bot')} that the search never saw"
    return f"Of {unseen}, this many lie within the styles' span: {counts}."


def _table(result: Styles) -> Table:
    traits = [span.trait for span in _spans(result)]
    return Table(
        ["Style", "Watch for players who", "Wins", *(_TRAITS[trait][0] for trait in traits)],
        [
            [
                each.style.name,
                each.style.habit,
                cell(each.wins, "share"),
                *(figure(each.traits[trait], _TRAITS[trait][1], trait != LENGTH) for trait in traits),
            ]
            for each in result.found
        ],
        f"Wins are at a table of {result.player}, and the other figures at a table of the style alone.",
    )


def _lengths(result: Styles) -> Bars:
    names = [each.style.name for each in result.found]
    return Bars(
        name="lengths",
        title=_reach(result, result.spans[0]),
        label="Game length",
        unit="turns",
        series={"": {name: result.figures.estimates[name][LENGTH] for name in names}},
    )
