"""The frame that every study's answer and report pass through."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from analyses.config.advice import warnings_about
from analyses.config.writing import command_line
from analyses.evaluation.advice import round_games
from analyses.evaluation.measure import Measured
from analyses.evaluation.roles import OPEN, judged_role_metrics
from analyses.evaluation.targets import UNSURE, targets_of
from analyses.registry import STUDIES
from analyses.results.playability import ENOUGH_GAMES, Unplayable
from analyses.results.saved import SavedResult
from analyses.study import MAIN_STUDY, Result
from reports.charts import Chart
from reports.document import Answer, Block, Bullets, Command, Document, Paragraph, Section
from reports.sections import cautions
from reports.sections.assumptions import assumptions
from reports.sections.details import metric_name
from reports.sections.rewording import in_own_terms
from reports.sections.roles import with_roles, with_roles_swept
from reports.sections.targets import targets_sentence
from reports.wording import counted, figure
from simulator import __version__

if TYPE_CHECKING:
    from strategies.match import Match

MOST_WORDS = 295  # outside folds and tables
_MORE = "More findings"
_FOR_THE_KEYBOARD = re.compile(r"(?<![\w-])--[a-z]|`|\bsimulate [a-z]")
_TEAMS = "A team's win is split between its players, so a seat's wins are a part of its team's."
_GLOSSARY = Section(
    "Glossary",
    [
        Bullets(
            [
                "A range, or 95% interval, allows for luck: it holds the true figure for these players about "
                "19 times in 20. Where many are compared at once, they are widened.",
                "A percentage point is 1 game in every 100.",
                "A seat is one player's chair. A place in the turn order is when they move: where the first "
                "to move is drawn by lot, each seat takes every place in some games.",
                "A table is the players who sit down together, and a style is one competent way to play.",
                "An arm, in the saved figures, is one set of rules at one table. The baseline is the arm "
                "with nothing changed.",
                "Two arms are paired if they play the very same deals, so that the luck of the deal cancels.",
                "A placebo plays the same deals under the same rules, with other luck in the players' "
                "choices. It shows how much changes by luck alone.",
            ]
        )
    ],
)


def framed(result: Result, answer: Answer) -> Answer:
    """A study's own answer, with all that is said of every study."""
    if isinstance(result, SavedResult):
        return answer
    summary, matches = result.summary, _matches(result)
    first, blocked = next(iter(matches.values())), []
    if not isinstance(result, Unplayable):
        blocked = [f"{why} Pay no heed to its figures." for why in cautions.cannot_be_played(result)]
        answer = _with_roles(result, answer, first)
        if summary.get("arms") and summary["games"] < ENOUGH_GAMES:
            # A handful of games shows no fault in anything, and that must not pass for a clean bill.
            advice = f"Do not decide yet: {counted(summary['games'], 'game')} cannot settle anything."
            answer = replace(answer, advice=[advice], games_needed=answer.games_needed or round_games(1000))
    if alarms := cautions.alarms(result, matches):
        answer = replace(answer, advice=(), games_needed=0, hints=())
    if answer.games_needed:
        answer = _with_more_games(result, answer)
    warnings = [
        *(why for why in blocked if why.startswith("With")),
        *summary.get("warnings", ()),
        *warnings_about(result.experiment),
    ]
    teams = [_TEAMS for arm in summary.get("arms", ()) if arm["rules"].get("teams")]
    sight = first.setup.sight.told
    answer = replace(
        answer,
        first=[*alarms, *(why for why in blocked if why.startswith("As it stands")), _targets(result, first)],
        sentences=[
            *answer.sentences[:1],
            *map(_for_readers, warnings),
            *answer.sentences[1:],
            *teams,
            cautions.decisions(summary),
        ],
        question=answer.question or STUDIES[result.experiment.study].question,
        holds=[*answer.holds, cautions.competence(summary), "" if sight in " ".join(alarms) else sight],
        hints=[*answer.hints, *filter(_FOR_THE_KEYBOARD.search, summary.get("warnings", ()))],
        measures=_measures(result, matches.values()),
    )
    return in_own_terms(answer, first.setup)


def _with_more_games(result: Result, answer: Answer) -> Answer:
    """Where the doubt is mostly that the learners differ, more games alone would not lessen it."""
    figures, said, hints = (
        getattr(result, "figures", None),
        f"About {answer.games_needed:,} games",
        answer.hints,
    )
    if figures and (figures.wants_learners or _own_aims_want_learners(result.summary, figures.measured)):
        learners = min(4 * len(figures.measured.tally.learners), 64)
        said += f", by {learners} bots that learn apart,"
        hints = [f"To play them, ask again with --games {answer.games_needed} --learners {learners}", *hints]
    return replace(answer, advice=[*answer.advice, f"{said} would tell."], hints=hints)


def _own_aims_want_learners(summary: Mapping[str, Any], measured: Measured) -> bool:
    """For a target or a role that is in doubt. The targets of `tune` name no arm, and are of its last."""
    last = list(measured.metrics)[-1]
    doubts = [
        (one.get("arm", last), one["metric"]) for one in summary.get("targets", ()) if one["status"] == UNSURE
    ]
    for arm in (one["arm"] for one in summary.get("role-balance", ()) if one["verdict"] == OPEN):
        doubts += [(arm, metric) for metric in judged_role_metrics(measured.metrics[arm])]
    return any(measured.wants_learners({arm: 1}, metric) for arm, metric in doubts)


def _matches(result: Result) -> Mapping[str, "Match"]:
    """By arm, the game as it stands first."""
    played = result.figures.arms if hasattr(result, "figures") else getattr(result, "matches", None)
    return played if isinstance(played, Mapping) else {"": played[0] if played else result.experiment.match()}


def _targets(result: Result, match: "Match") -> str:
    arms, experiment = result.summary.get("arms"), result.experiment
    if isinstance(result, Unplayable) or not arms:
        return ""
    if experiment.study == "sweep":
        return targets_sentence(targets_of(experiment, match.setup), arms, changed=False)
    arms = _before_and_after(result)
    return targets_sentence(targets_of(experiment, match.setup), arms, changed=len(arms) > 1)


def _before_and_after(result: Result) -> list[Mapping[str, Any]]:
    """Of the summary's arms: the game as it stands and, if one change was asked about or picked, that."""
    arms, experiment = result.summary.get("arms", []), result.experiment
    if experiment.study == "tune" and len(arms) == 2:
        return arms
    return [*arms[:1], *(arm for arm in arms[1:] if arm["name"] == experiment.tweak_name)]


def _with_roles(result: Result, answer: Answer, match: "Match") -> Answer:
    study, balances = (
        result.experiment.study,
        {one["arm"]: one for one in result.summary.get("role-balance", ())},
    )
    if study == "matchups":
        return answer
    if study == "sweep":
        return with_roles_swept(answer, list(balances.values()))
    told = [balances[arm["name"]] for arm in _before_and_after(result) if arm["name"] in balances]
    return with_roles(
        answer, told, study == MAIN_STUDY and not result.experiment.tweaks, match.setup.traits.rivals
    )


def _for_readers(text: str) -> str:
    """Without its sentences about flags and commands."""
    return " ".join(part for part in re.split(r"(?<=\.) ", text) if not _FOR_THE_KEYBOARD.search(part))


def _measures(result: Result, matches: Iterable["Match"]) -> dict[str, str]:
    """Each of the game's own: before and after, or its least and most among many arms."""
    found, arms = {}, result.summary.get("arms", ())
    versions = {match.setup.game_name: match.setup for match in matches}.values()
    for name, metric in {name: one for setup in versions for name, one in setup.metrics().items()}.items():
        values = [arm["metrics"][name]["value"] for arm in arms if name in arm["metrics"]]
        if metric.featured and values:
            ends = values if len(arms) < 3 else [min(values), max(values)]
            texts = dict.fromkeys(figure(value, metric.unit) for value in ends)
            found[metric_name(metric)] = (", then " if len(arms) < 3 else " to ").join(texts)
    return found


def study_document(
    result: Result,
    matches: Sequence["Match"],
    *,
    topic: str,
    scope: str,
    answer: Answer,
    charts: Sequence[Chart] = (),
    sections: Sequence[Section],
    seating: str = "",
) -> Document:
    """The `answer` and one or two `charts`, and then the `sections`, folded.

    `matches` are those played, the baseline first. `topic` follows the game's name in the default title,
    and `scope` says how much was played, such as "10,000 games with 4 players". `seating` is a sentence
    on who sat where, if the first match does not show that.
    """
    experiment, answer = result.experiment, framed(result, answer)
    again: list[Block] = [
        Paragraph(f"Fairdeal {__version__} plays the same games again with this command:"),
        *map(Command, [command_line(experiment), *answer.hints]),
    ]
    stand_in = ", and with a stand-in deck" if any(match.setup.deck.stand_in for match in matches) else ""
    sections = [*sections, assumptions(experiment, matches, seating)]
    document = Document(
        title=experiment.title or f"{experiment.game.title}: {topic}",
        subtitle=f"{experiment.game.title}. {scope}." if experiment.title else f"{scope}.",
        author=experiment.author,
        answer=answer,
        charts=charts,
        caveat=f"These games were played by computer models, not by people{stand_in}.",
        sections=[*map(_published, sections), Section("Commands", again), _GLOSSARY],
        tables=result.tables,
    )
    return _shortened(in_own_terms(document, matches[0].setup))


def _published(section: Section) -> Section:
    """Notes on what was read or left out are also printed as warnings, with advice for the keyboard."""

    def block(each: Block) -> Block:
        if isinstance(each, Bullets):
            return Bullets([text for text in map(_for_readers, each.items) if text])
        return replace(each, text=_for_readers(each.text)) if isinstance(each, Paragraph) else each

    return replace(section, blocks=list(map(block, section.blocks)))


def _shortened(document: Document) -> Document:
    """Folds away the rules and sentences for which the open part has no room."""
    answer = document.answer
    fixed = [
        *(document.title, document.subtitle, document.author, document.caveat, "By Advice", _MORE),
        *(answer.question, *answer.first, *answer.sentences[:1], *answer.advice[:1], *answer.holds),
        *((answer.table.key, answer.table.caption) if answer.table else ()),
        *(chart.note for chart in document.charts),
        *(section.title for section in document.sections if section.blocks),
    ]
    room, folded = MOST_WORDS - len(" ".join(fixed).split()), []
    for text in (*answer.advice[1:], *answer.rules, *answer.sentences[1:]):
        if len(text.split()) > room:
            folded.append(text)
        else:
            room -= len(text.split())
    rules, sentences, advice = (
        [text for text in own if text not in folded]
        for own in (answer.rules, answer.sentences, answer.advice)
    )
    more = Section(_MORE, list(map(Paragraph, folded)))
    answer = replace(answer, rules=rules, sentences=sentences, advice=advice)
    return replace(document, answer=answer, sections=[more, *document.sections])
