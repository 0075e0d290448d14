"""What each letter, picture and bonus card does to the game, and how much of the result the deal decides."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from analyses.deck.subjects import Subject, faces, pictures
from analyses.evaluation.budget import Batch, Plan
from analyses.evaluation.figures import Figures, Record, play_arms
from analyses.evaluation.findings import Finding
from analyses.evaluation.panel import Way, panel_of
from analyses.evaluation.replays import MOST_REPLAYS, FirstGames
from analyses.experiment import BASELINE, Experiment, name_changes
from analyses.results.findings import Worry, worries
from analyses.statistics.tally import Chunk
from analyses.studies.cards.advice import Advice, advise
from analyses.studies.cards.by_style import plan_by_style, worth_by_style
from analyses.studies.cards.edits import STAGE, Trial, change_records, plan_edits, try_edits
from analyses.studies.cards.examination import CardFinding, Examination
from analyses.studies.cards.luck import REPLAY_STAGE, DealLuck, deal_records, replay_deals
from analyses.studies.cards.own import study as own
from analyses.study import Result
from simulator.games.game import Dealing
from simulator.runs.job import MAIN_STAGE
from simulator.runs.runner import Runner
from strategies.match import Match

PICTURE_STAGE = "pictures"
_ENDS = ("value", "low", "high")
_FIGURES = {
    "letter": ("effect", "corrected", "stranded"),
    "bonus": ("effect", "corrected", "stranded", "fired"),
    "picture": ("effect", "beyond-letter", "corrected", "stranded", "fired"),
}
_TABLES = {"letter": "letters", "bonus": "bonus-cards", "picture": "pictures"}


@dataclass(frozen=True, kw_only=True)
class Cards(Result):
    """Tables beside `metrics`, left out when they would be empty. A figure has _low and _high beside it.

    letters      name, letter, copies, verdict, direction, effect, corrected, stranded
    bonus-cards  the same, and fired
    pictures     the same, and fired and beyond-letter
    advice       kind, name, letter, fault, cause
    changes      name, advised, topic, metric, verdict, value, low, high, threshold, direction, borderline
    deal         figure, games, value, low, high
    """

    figures: Figures
    findings: tuple[CardFinding, ...]  # letters, bonus cards, then pictures
    ways: Mapping[str, Way]  # the styles that were asked
    by_style: Mapping[Subject, Finding]  # for letters and bonus cards
    advice: tuple[Advice, ...]
    trial: Trial | None
    luck: DealLuck
    win_rate: float  # of the average seat
    threshold: float  # the smallest effect that matters
    picture_rules: tuple[str, ...]  # optional rules that were switched on for the pictures' figures only
    worries: tuple[Worry, ...]

    def of_kind(self, *kinds: str) -> list[CardFinding]:
        return [finding for finding in self.findings if finding.subject.kind in kinds]


def check(experiment: Experiment) -> None:
    _tracked(experiment, _picture_rules(experiment))


def plan(experiment: Experiment) -> Plan:
    if trail := own.trail_in(experiment):
        return own.plan(experiment, trail)
    match, games = _tracked(experiment), experiment.games
    return [
        Batch(MAIN_STAGE, {BASELINE: match}, games),
        Batch(PICTURE_STAGE, {BASELINE: match}, games if _picture_rules(experiment) else 0),
        plan_by_style(match, panel_of(experiment).ways if match.dealing.track_cards else (), games),
        Batch(REPLAY_STAGE, {BASELINE: match}, min(games, MOST_REPLAYS)),
        *plan_edits(experiment),
    ]


def run(experiment: Experiment, runner: Runner) -> Result:
    if trail := own.trail_in(experiment):
        return own.run(experiment, runner, trail)
    match, switched_on = _tracked(experiment), _picture_rules(experiment)
    deck, ways = match.setup.deck, panel_of(experiment).ways
    # The cards of an own game that cannot be followed are judged by taking them out.
    plain, pictured = (faces(deck), pictures(deck)) if match.dealing.track_cards else ([], [])
    main = Examination(match.setup, plain if switched_on else plain + pictured) if plain else None
    first = FirstGames()

    def watch(chunk: Chunk) -> None:
        first.add(chunk[BASELINE])
        if main:
            main.add(chunk[BASELINE])

    figures = play_arms(experiment, runner, {BASELINE: match}, {}, watch=watch)
    examinations = [main] if main else []
    if switched_on:
        examinations.append(_examine_pictures(experiment, runner, switched_on))
    findings = [finding for each in examinations for finding in each.findings(len(plain + pictured))]
    by_style = worth_by_style(runner, match, ways, plain, experiment.games) if main else {}
    advice, luck = advise(findings, match.setup) if findings else [], replay_deals(runner, match, first)
    trial, found = try_edits(experiment, runner, findings), worries(figures, BASELINE)
    tried = trial.tried if trial else ()
    summary = {
        **figures.summary(),
        **(trial.survey.summary() if trial else {}),
        "cards": [
            one.as_json() | {"by-style": by_style[one.subject].as_json() if one.subject in by_style else None}
            for one in findings
        ],
        "threshold": main.threshold if main else None,
        "picture-rules": list(switched_on),
        "advice": [one.as_json() for one in advice],
        "changes": [one.as_json() for one in tried],
        "deal": luck.as_json(),
        "worries": [worry.as_json() for worry in found],
    }
    return Cards(
        experiment=experiment,
        summary=summary,
        tables=figures.tables(**_records(summary, luck)),
        files={f"{STAGE}/{file.name}": file.data for one in tried if (file := one.edit.deck)},
        figures=figures,
        findings=tuple(findings),
        ways={way.name: way for way in ways},
        by_style=by_style,
        advice=tuple(advice),
        trial=trial,
        luck=luck,
        win_rate=main.win_rate if main else 0.0,
        threshold=main.threshold if main else 0.0,
        picture_rules=switched_on,
        worries=tuple(found),
    )


def _tracked(experiment: Experiment, switched_on: Sequence[str] = ()) -> Match:
    dealing = Dealing(experiment.seed, track_cards=experiment.game.has("hands"))
    return experiment.match(dict.fromkeys(switched_on, True), dealing=dealing)


def _picture_rules(experiment: Experiment) -> tuple[str, ...]:
    """Pictures do nothing without the optional rules, so those are played too unless the designer chose."""
    optional = tuple(name for name, option in experiment.options.items() if option.kind == "optional")
    chosen = any(name in experiment.settings for name in optional)
    return (
        () if chosen or not (experiment.game.has("words") and pictures(experiment.read_deck())) else optional
    )


def _examine_pictures(experiment: Experiment, runner: Runner, switched_on: Sequence[str]) -> Examination:
    match, arm = _tracked(experiment, switched_on), name_changes(dict.fromkeys(switched_on, True))
    examination = Examination(match.setup, pictures(match.setup.deck))
    for chunk in runner.play(PICTURE_STAGE, {arm: match}, experiment.games):
        examination.add(chunk[arm])
    return examination


def _records(summary: Record, luck: DealLuck) -> dict[str, Sequence[Record]]:
    return {
        **{
            table: [_flat(card) for card in summary["cards"] if card["kind"] == kind]
            for kind, table in _TABLES.items()
        },
        "advice": summary["advice"],
        "changes": change_records(summary["changes"]),
        "deal": deal_records(luck),
    }


def _flat(card: Record) -> Record:
    record: dict[str, Any] = {
        name: card[name] for name in ("name", "letter", "copies", "verdict", "direction")
    }
    for name in _FIGURES[card["kind"]]:
        for end in _ENDS:
            record[name if end == "value" else f"{name}_{end}"] = card[name] and card[name][end]
    del record["corrected"]  # it only widens the interval of the figure that was judged
    return record
