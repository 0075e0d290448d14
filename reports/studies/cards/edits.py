"""The changes to the deck that were played, and which of them to make."""

from collections.abc import Sequence

from analyses.evaluation.verdicts import MATTERS, Verdict
from analyses.experiment import BASELINE, name_changes
from analyses.studies.cards.edits import STAGE, Edit, Trial, Tried
from analyses.studies.cards.study import Cards
from reports.charts.rows import Dots
from reports.document import Cell, Paragraph, Section, Table
from reports.sections.changes import THRESHOLD_NOTE, Voice, change_charts, change_table
from reports.sections.judged import Judged
from reports.wording import amount, capital, counted, listed

_TOLD = 3


def doing(edit: Edit) -> str:
    """The subject of a sentence."""
    if edit.letter:
        return f"replacing {listed(map(str.upper, edit.cards))} with {edit.letter.upper()}"
    return f"taking out the {listed(edit.cards)} cards"


def _voice(trial: Trial) -> Voice:
    return Voice.of(trial.figures, [BASELINE])


def largest_effect(trial: Trial) -> tuple[Tried, Verdict] | None:
    """Among those that matter."""
    found = [(one, verdict) for one in trial.tried for verdict in one.verdicts if verdict.label == MATTERS]
    return max(found, key=lambda each: each[1].size, default=None)


def effect_sentence(trial: Trial, tried: Tried, top: Verdict) -> str:
    """With the figures behind the effect `top`."""
    said = f"{capital(doing(tried.edit))} {_voice(trial).effect(tried.verdicts)}."
    before, after = (trial.figures.estimates[arm].get(top.metric) for arm in (BASELINE, tried.edit.name))
    if not (before and after):
        return said
    metric = trial.figures.metrics[BASELINE][top.metric]
    moved = f"from {amount(before.value, metric.unit)} to {amount(after.value, metric.unit)}"
    return f"{said} {capital(_voice(trial).measure(top.topic))} goes {moved}."


def advice(result: Cards) -> list[str]:
    if not (trial := result.trial):
        return ["Keep the deck as it is.", "These games give no reason to change it."]
    if advised := [one for one in trial.tried if one.advised]:
        luck = "takes some luck out of the deal, " if advised[0].edit.letter else ""
        does = _voice(trial).effect(advised[0].verdicts)
        others = [f"Or try {doing(one.edit)}." for one in advised[1:_TOLD]]
        return [f"Try {doing(advised[0].edit)}.", f"It {luck}{does}, and surely harms nobody.", *others]
    opening = "Do not change the deck yet." if games_needed(result) else "Keep the deck as it is."
    tempting = (
        Judged(doing(one.edit), one.evidence) for one in trial.tried if one.benefit or one.edit.letter
    )
    harms = [f"{capital(one.subject)} {one.harm()}." for one in tempting if one.evidence.harms]
    return [opening, "No change that was played is surely better without harm.", *harms[:1]]


def games_needed(result: Cards) -> int:
    """For the change that is soonest settled."""
    trial = result.trial
    if not trial or any(one.advised for one in trial.tried):
        return 0
    hopeful = [
        one.evidence for one in trial.tried if (one.benefit or one.edit.letter) and not one.evidence.harms
    ]
    needed = [one.games_to_clear for one in hopeful] or [one.evidence.games_needed for one in trial.tried]
    return min(filter(None, needed), default=0)


def hints(result: Cards) -> list[str]:
    advised = [one.edit for one in result.trial.tried if one.advised] if result.trial else []
    return [
        f"The deck is saved with the run as {STAGE}/{edit.deck.name}."
        if edit.deck
        else f"To play it: --set {name_changes(edit.changes)}"
        for edit in advised[:_TOLD]
        if edit.deck or "deck" not in edit.changes
    ]


def table(trial: Trial) -> Table:
    rows = [
        (Cell(capital(doing(one.edit)), "advised" if one.advised else ""), one.verdicts)
        for one in trial.tried
    ]
    return change_table("Change", rows, _voice(trial))


def charts(trial: Trial) -> list[Dots]:
    """That of the largest effect comes first."""
    drawn = change_charts({doing(one.edit): one.verdicts for one in trial.tried}, _voice(trial), "changes")
    largest = largest_effect(trial)
    first = largest[1].topic if largest else ""
    return sorted(drawn, key=lambda chart: chart.name != f"changes-{first}")


def section(trial: Trial, further_charts: Sequence[Dots]) -> Section:
    method = (
        f"Each change was played beside the deck as it stands, for {counted(trial.figures.games, 'game')} on "
        f"deals that no other figure comes from. {THRESHOLD_NOTE}"
    )
    return Section("Changes played", [Paragraph(method), table(trial), *further_charts])
