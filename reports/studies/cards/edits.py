"""The changes to the deck that were played, and which of them to make."""

from collections.abc import Iterator, Sequence

from analyses.evaluation.findings import ALWAYS
from analyses.evaluation.verdicts import MATTERS, UNSURE, Verdict, overall
from analyses.experiment import BASELINE, name_changes
from analyses.studies.cards.edits import STAGE, Edit, Trial, Tried
from analyses.studies.cards.study import Cards
from reports.charts.rows import Dots
from reports.document import Cell, Paragraph, Section
from reports.sections.changes import THRESHOLD_NOTE, Voice, change_charts, change_table
from reports.sections.styles import kind, who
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


def advice(result: Cards) -> Iterator[str]:
    trial = result.trial
    if not trial:
        yield "These games give no reason to change the deck."
        return
    advised = [one for one in trial.tried if one.advised]
    if not advised:
        count = len(trial.tried)
        none = f"none of the {count} changes played was" if count > 1 else "the one change played was not"
        unsettled = all(overall(one.verdicts) == UNSURE and not one.harms for one in trial.tried)
        opening = "Raise --games before you change the deck" if unsettled else "Keep the deck as it is"
        yield f"{opening}: {none} sure to better the game without harm."
    for one in advised[:_TOLD]:
        yield f"{'Try' if one is advised[0] else 'Or try'} {doing(one.edit)}."
        yield f"{_reason(trial, one)} {_how(one.edit)}".strip()
    refused = [one for one in trial.tried if one.harms and (one.benefit or one.edit.letter)]
    yield from (_harm(trial, one) for one in refused[: max(_TOLD - len(advised), 1)])


def _reason(trial: Trial, tried: Tried) -> str:
    helped = [verdict.topic for verdict in tried.verdicts if verdict.helps]
    findings = trial.survey.effects(tried.edit.name)
    everyone = any(topic in findings and findings[topic].holds == ALWAYS for topic in helped)
    luck = "That takes some luck out of the deal. " * bool(tried.edit.letter)
    gain = f" The gain holds for every {kind(trial.survey)}." * everyone
    return f"{luck}On fresh deals, the change {_voice(trial).effect(tried.verdicts)}.{gain}"


def _harm(trial: Trial, tried: Tried) -> str:
    does, subject = _voice(trial).does, capital(doing(tried.edit))
    gains = listed(does(one) for one in tried.verdicts if one.helps) or "takes some luck out of the deal"
    if costs := listed(does(one) for one in tried.verdicts if one.direction and one.worse and one.may_harm):
        return f"{subject} {gains}, but {costs}."
    style, verdict = max(tried.harmed.items(), key=lambda each: each[1].size)
    return f"{subject} {gains}, but among {who(trial.survey, style)} it {does(verdict)}."


def _how(edit: Edit) -> str:
    if edit.deck:
        return f"That deck is saved with the run as {STAGE}/{edit.deck.name}."
    return "" if "deck" in edit.changes else f"To play it: --set {name_changes(edit.changes)}."


def charts(trial: Trial) -> list[Dots]:
    """That of the largest effect comes first."""
    drawn = change_charts({doing(one.edit): one.verdicts for one in trial.tried}, _voice(trial), "changes")
    largest = largest_effect(trial)
    first = largest[1].topic if largest else ""
    return sorted(drawn, key=lambda chart: chart.name != f"changes-{first}")


def section(trial: Trial, further_charts: Sequence[Dots]) -> Section:
    rows = [(Cell(capital(doing(one.edit)), "advised" * one.advised), one.verdicts) for one in trial.tried]
    method = (
        f"Each change was played beside the deck as it stands, for {counted(trial.figures.games, 'game')} on "
        f"deals that no other figure comes from. {THRESHOLD_NOTE}"
    )
    table = change_table("Change", rows, _voice(trial))
    return Section("Every change that was played", [Paragraph(method), table, *further_charts])
