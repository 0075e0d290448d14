"""What each letter, picture and bonus card does to the game, and how much of the result the deal decides."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from analyses.cards.advice import Advice, advise
from analyses.cards.examination import CardFinding, Examination
from analyses.cards.luck import DealLuck, Results, replay_deals
from analyses.cards.subjects import faces, pictures
from analyses.experiment import BASELINE, Experiment, name_changes
from analyses.figures import Figures, Record, play_arms
from analyses.findings import Worry, worries
from analyses.statistics.tally import Chunk
from analyses.study import Result
from simulator.games.game import Dealing

if TYPE_CHECKING:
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
    deal         figure, games, value, low, high
    """

    figures: Figures
    findings: tuple[CardFinding, ...]  # letters, bonus cards, then pictures
    advice: tuple[Advice, ...]
    luck: DealLuck
    win_rate: float  # of the average seat
    threshold: float  # the smallest effect that matters
    picture_rules: tuple[str, ...]  # optional rules that were switched on for the pictures' figures only
    worries: tuple[Worry, ...]

    def of_kind(self, *kinds: str) -> list[CardFinding]:
        return [finding for finding in self.findings if finding.subject.kind in kinds]


def check(experiment: Experiment) -> None:
    _tracked(experiment, _picture_rules(experiment))


def run(experiment: Experiment, runner: "Runner") -> Cards:
    match, switched_on = _tracked(experiment), _picture_rules(experiment)
    plain, pictured = faces(match.setup.deck), pictures(match.setup.deck)
    main, first = Examination(match.setup, plain if switched_on else plain + pictured), Results()

    def watch(chunk: Chunk) -> None:
        main.add(chunk[BASELINE])
        first.add(chunk[BASELINE])

    figures = play_arms(experiment, runner, {BASELINE: match}, {}, watch=watch)
    examinations = [main, _examine_pictures(experiment, runner, switched_on)] if switched_on else [main]
    findings = [finding for each in examinations for finding in each.findings(len(plain + pictured))]
    advice, luck = advise(findings, match.setup), replay_deals(runner, match, first)
    found = worries(figures, BASELINE)
    summary = figures.summary() | {
        "cards": [finding.plain() for finding in findings],
        "threshold": main.threshold,
        "picture-rules": list(switched_on),
        "advice": [one.plain() for one in advice],
        "deal": luck.plain(),
        "worries": [worry.plain() for worry in found],
    }
    return Cards(
        experiment=experiment,
        summary=summary,
        tables=figures.tables(**_records(summary)),
        figures=figures,
        findings=tuple(findings),
        advice=tuple(advice),
        luck=luck,
        win_rate=main.win_rate,
        threshold=main.threshold,
        picture_rules=switched_on,
        worries=tuple(found),
    )


def _tracked(experiment: Experiment, switched_on: Sequence[str] = ()) -> "Match":
    dealing = Dealing(experiment.seed, track_cards=True)
    return experiment.match(dict.fromkeys(switched_on, True), dealing=dealing)


def _picture_rules(experiment: Experiment) -> tuple[str, ...]:
    """Pictures do nothing without the optional rules, so those are played too unless the designer chose."""
    optional = tuple(name for name, option in experiment.options.items() if option.kind == "optional")
    chosen = any(name in experiment.settings for name in optional)
    return () if chosen or not pictures(experiment.read_deck()) else optional


def _examine_pictures(experiment: Experiment, runner: "Runner", switched_on: Sequence[str]) -> Examination:
    match, arm = _tracked(experiment, switched_on), name_changes(dict.fromkeys(switched_on, True))
    examination = Examination(match.setup, pictures(match.setup.deck))
    for chunk in runner.play(PICTURE_STAGE, {arm: match}, experiment.games):
        examination.add(chunk[arm])
    return examination


def _records(summary: Record) -> dict[str, Sequence[Record]]:
    deal = summary["deal"]
    return {
        **{
            table: [_flat(card) for card in summary["cards"] if card["kind"] == kind]
            for kind, table in _TABLES.items()
        },
        "advice": summary["advice"],
        "deal": [
            {"figure": name, "games": deal["games"], **dict.fromkeys(_ENDS)}
            | (figure if isinstance(figure, dict) else {"value": figure})
            for name, figure in deal.items()
            if name != "games"
        ],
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
