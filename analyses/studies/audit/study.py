"""Which readings of the rulebook, and which kinds of player, change the game or a tweak's verdict."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from analyses.evaluation.advice import Evidence
from analyses.evaluation.budget import Batch, Plan
from analyses.evaluation.figures import Figures, Record, play_arms, precision_of
from analyses.evaluation.measure import Measured, Precision, change
from analyses.evaluation.skill import plan_skill
from analyses.evaluation.survey import Survey, ask_styles, plan_styles
from analyses.evaluation.verdicts import (
    CANNOT_TELL,
    FLIPS,
    HOLDS,
    Verdict,
    agreement,
    judge,
    judge_order,
    overall,
    verdict_records,
)
from analyses.experiment import BASELINE, Experiment
from analyses.results.findings import never_fired, undecided_notes
from analyses.studies.audit.variations import Variation, Variations, variations_of
from analyses.study import Result
from simulator.runs.job import MAIN_STAGE
from simulator.runs.runner import Runner


@dataclass(frozen=True)
class Outcome:
    """All of its verdicts are corrected for the number of variations."""

    variation: Variation
    verdicts: tuple[Verdict, ...]  # on what the variation does to the game
    identical: bool  # it changed none of the games
    order: Verdict  # on its own turn order: MATTERS is unfair
    tweak_verdicts: tuple[Verdict, ...]  # on the tweak under this variation; empty without a `tweak_pair`
    agreement: str | None  # of those with the audit's own `verdicts`

    @property
    def telling(self) -> tuple[Verdict, ...]:
        """Those that it is judged and ranked on. That more rounds lengthen a game is no news."""
        return tuple(each for each in self.verdicts if self.tells(each.topic))

    def tells(self, topic: str) -> bool:
        return not (self.sets_length and topic in ("length", "closeness"))

    @property
    def sets_length(self) -> bool:
        return bool(self.variation.option and self.variation.option.sets_length)

    @property
    def verdict(self) -> str:
        return overall(self.telling)

    @property
    def largest(self) -> Verdict:
        """The topic that it changes most. What the interval vouches for comes first, so noise ranks low."""
        return max(self.telling, key=_weight)


@dataclass(frozen=True, kw_only=True)
class Audit(Result):
    """Tables beside `metrics` and `effects`, left out when they would be empty:

    ranking       rank, kind, name, about, arm, against, verdict, largest (a topic), size (in thresholds),
                  agreement
    sentences     rank, option, then as `ranking`: for each unclear sentence, its reading that changes most
    changes       name, topic, metric, verdict, value, low, high, threshold, direction, borderline
    tweak-checks  as `changes`, for the tweak under each variation, with agreement
    findings, styles  as in a comparison
    """

    figures: Figures
    variant: str | None
    verdicts: tuple[Verdict, ...]  # on the tweak as the rules stand; empty without one
    evidence: Evidence | None  # on the tweak, from every table
    order: Verdict  # on the baseline's own turn order
    findings: tuple[Outcome, ...]  # readings and tables together, the largest change first
    survey: Survey
    never_fired: Mapping[str, str]  # house rule -> why
    notes: tuple[str, ...]  # what was skipped, and why

    @property
    def sentences(self) -> list[Outcome]:
        """One for each unclear sentence: its reading that changes the game most. The largest comes first."""
        return list(_sentences(self.findings).values())

    @property
    def tables_ranked(self) -> list[Outcome]:
        return [finding for finding in self.findings if finding.variation.kind == "table"]


def check(experiment: Experiment) -> None:
    _precision(variations_of(experiment))


def plan(experiment: Experiment) -> Plan:
    arms, games = variations_of(experiment).arms, experiment.games
    skill = plan_skill(experiment, experiment.arms(), games)
    return [Batch(MAIN_STAGE, arms, games), *skill, *plan_styles(experiment, arms, games)]


def run(experiment: Experiment, runner: Runner) -> Audit:
    varied = variations_of(experiment)
    pairs = [
        pair for variation in varied.variations for pair in (variation.pair, variation.tweak_pair) if pair
    ]
    contrasts = [change(*pair) for pair in pairs]
    figures = play_arms(experiment, runner, varied.arms, varied.against, _precision(varied), contrasts)
    tweak = [change(*varied.tweak_pair)] if varied.tweak_pair else []
    main = judge(figures.with_skill(runner, tweak).measured, tweak[0]) if tweak else ()
    findings = [_outcome(figures.measured, varied, variation, main) for variation in varied.variations]
    findings.sort(key=lambda finding: _weight(finding.largest), reverse=True)
    survey = ask_styles(
        experiment,
        runner,
        varied.arms,
        varied.against,
        figures.games,
        contrasts=contrasts,
        main=figures.measured,
        chiefly=varied.tweak_pair or [BASELINE],
    )
    evidence = None
    if tweak:
        tables = {one.variation.name: one.tweak_verdicts for one in findings if one.variation.kind == "table"}
        evidence = Evidence(figures, survey, tweak[0], main, tables)
        evidence = evidence.cleared(runner) if evidence.wanted else evidence
    records, unfired = _records(findings), never_fired(figures, runner)
    notes = [*varied.notes, *undecided_notes(figures)]
    agreements = {finding.agreement for finding in findings}
    summary = {
        **figures.summary(),
        "verdict": overall(main) if main else None,
        "verdicts": verdict_records(main),
        # The tweak's verdict flips if it does anywhere, and holds if it does everywhere.
        "agreement": next((label for label in (FLIPS, CANNOT_TELL, HOLDS) if label in agreements), None),
        **records,
        **survey.summary(),
        "never-fired": list(unfired),
        "notes": notes,
    }
    return Audit(
        experiment=experiment,
        summary=summary,
        tables=figures.tables(**records, **survey.records()),
        figures=figures,
        variant=experiment.tweak_name or None,
        verdicts=main,
        evidence=evidence,
        order=judge_order(figures.measured, BASELINE),
        findings=tuple(findings),
        survey=survey,
        never_fired=unfired,
        notes=tuple(notes),
    )


def _precision(varied: Variations) -> Precision | None:
    pairs = [varied.tweak_pair, *(variation.tweak_pair for variation in varied.variations)]
    return precision_of(varied.experiment, varied.arms, [change(*pair) for pair in pairs if pair])


def _outcome(
    measured: Measured, varied: Variations, variation: Variation, main: tuple[Verdict, ...]
) -> Outcome:
    comparisons = len(varied.variations)
    if variation.tweak_pair is None:
        tweak_verdicts: tuple[Verdict, ...] = ()
    elif variation.tweak_pair == varied.tweak_pair:
        tweak_verdicts = main
    else:
        tweak_verdicts = judge(measured, change(*variation.tweak_pair), comparisons)
    return Outcome(
        variation,
        judge(measured, change(*variation.pair), comparisons),
        measured.identical(*variation.pair),
        judge_order(measured, variation.pair[1], comparisons),
        tweak_verdicts,
        agreement(main, tweak_verdicts) if tweak_verdicts else None,
    )


def _weight(verdict: Verdict) -> tuple[float, float]:
    return verdict.least_size, verdict.size


def _sentences(findings: Sequence[Outcome]) -> dict[str, Outcome]:
    largest: dict[str, Outcome] = {}
    for finding in findings:
        if option := finding.variation.option:
            largest.setdefault(option.name, finding)
    return largest


def _records(findings: Sequence[Outcome]) -> dict[str, Sequence[Record]]:
    return {
        "ranking": [{"rank": rank, **_ranked(finding)} for rank, finding in enumerate(findings, 1)],
        "sentences": [
            {"rank": rank, "option": option, **_ranked(finding)}
            for rank, (option, finding) in enumerate(_sentences(findings).items(), 1)
        ],
        "changes": [
            {"name": finding.variation.name, **verdict.as_json()}
            for finding in findings
            for verdict in finding.verdicts
        ],
        "tweak-checks": [
            {"name": finding.variation.name, "agreement": finding.agreement, **verdict.as_json()}
            for finding in findings
            for verdict in finding.tweak_verdicts
        ],
    }


def _ranked(finding: Outcome) -> Record:
    variation = finding.variation
    return {
        "kind": variation.kind,
        "name": variation.name,
        "about": variation.about,
        "arm": variation.pair[1],
        "against": variation.pair[0],
        "verdict": finding.verdict,
        "largest": finding.largest.topic,
        "size": finding.largest.size,
        "agreement": finding.agreement,
    }
