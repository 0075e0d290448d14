"""Which of an own game's cards are too strong or too weak, and the change of a cell that mends each."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import comb
from typing import Any

from analyses.evaluation.advice import Evidence
from analyses.evaluation.budget import Batch, Plan
from analyses.evaluation.competence import learning_tables, learnt_at
from analyses.evaluation.figures import Figures, Record, play_arms
from analyses.evaluation.replays import MOST_REPLAYS, FirstGames
from analyses.evaluation.roles import SOUND, TOO_STRONG, TOO_WEAK
from analyses.experiment import BASELINE, Experiment
from analyses.results.findings import Worry, worries
from analyses.statistics.estimate import columns
from analyses.studies.cards import edits
from analyses.studies.cards.luck import REPLAY_STAGE, DealLuck, deal_records, replay_deals
from analyses.studies.cards.own.assay import STAGE, Assay, trial_games
from analyses.studies.cards.own.cures import MOST_CURES, TRIES, Cure, excused, find_cure
from analyses.studies.cards.own.following import Trail, trail_of
from analyses.studies.cards.own.strategies import MOST_STRATEGIES, Field, leading_strategies
from analyses.studies.cards.own.trials import ADAPTING, WATCHING, Rule
from analyses.studies.cards.own.verdicts import (
    MOST_LEARNT,
    PAIRS_LEARNT,
    SHORTLIST,
    Pair,
    Standing,
    find_pairs,
    judge_cards,
)
from analyses.study import Result
from simulator.runs.job import MAIN_STAGE
from simulator.runs.runner import Runner
from strategies.learning.recipe import Training

_USUAL_CURES, _TRIALS_A_CURE = 2, 12
_JUDGING, _MOST_JUDGING = 5, 10_000


@dataclass(frozen=True, kw_only=True)
class OwnCards(Result):
    """Tables beside `metrics`: cards, advice, pairs, grid, changes and deal, as in the summary."""

    figures: Figures
    assay: Assay
    cards: Sequence[Standing]
    faults: Sequence[Standing]  # the gravest first
    pairs: Sequence[Pair]
    field: Field
    cures: Sequence[Cure]  # all that were learnt and played
    evidence: Mapping[str, Evidence]  # on each that mends its card, with those before it, by the card's name
    advised: Sequence[Cure]
    in_doubt: Sequence[Cure]  # a longer run of them that shows no harm, though one is not ruled out
    luck: DealLuck
    worries: Sequence[Worry]


def trail_in(experiment: Experiment) -> Trail:
    if experiment.game.compiled:  # its cards cannot be watched from Python
        return Trail()
    setup = experiment.match().setup
    engine: Any = setup.game.engine(setup)
    return trail_of(engine)


def plan(experiment: Experiment, trail: Trail) -> Plan:
    """Rules and cures are chosen by earlier games, so others stand in for them."""
    match, games = experiment.match(), experiment.games
    kinds = len({card.name for card in match.setup.deck.cards}) if trail.takes else 0
    rules = [Rule(trail, (kind,)) for kind in range(min(kinds, MOST_LEARNT) + PAIRS_LEARNT if kinds else 0)]
    trainings = [Training(more=ADAPTING, restriction=rule) for rule in rules]
    learners = {
        str(at): replace(
            match, bots=tuple(replace(bot, training=bot.training and each) for bot in match.bots)
        )
        for at, each in enumerate(trainings)
    }
    watching = games * _USUAL_CURES * _TRIALS_A_CURE / 4 if trail.dealt else 0
    trials = trial_games(experiment) * (min(kinds, SHORTLIST + kinds / 4) + _USUAL_CURES * _TRIALS_A_CURE)
    meetings = comb(MOST_STRATEGIES, 2) / (2 if match.setup.players == 2 else 1)
    grid = trial_games(experiment) * meetings if kinds and match.learns else 0
    return [
        Batch(MAIN_STAGE, {BASELINE: match}, games),
        Batch(REPLAY_STAGE, {BASELINE: match}, min(games, MOST_REPLAYS)),
        Batch(STAGE, learners, trial_games(experiment), slowing=WATCHING),
        Batch(STAGE, {BASELINE: match}, watching + trials + grid, slowing=WATCHING),
        Batch(
            edits.STAGE,
            {BASELINE: match},
            _judging_games(experiment) * (1 + _USUAL_CURES),
            setups=_USUAL_CURES * TRIES + 1,
        ),
    ]


def run(experiment: Experiment, runner: Runner, trail: Trail) -> OwnCards:
    match, first = experiment.match(), FirstGames()
    figures = play_arms(
        experiment, runner, {BASELINE: match}, {}, watch=lambda chunk: first.add(chunk[BASELINE])
    )
    assay = Assay(experiment, runner, trail, {})
    cards = judge_cards(assay)
    pairs = find_pairs(assay, cards)
    for pair in pairs:
        for one, other in (pair.names, pair.names[::-1]):
            if (card := cards[assay.sheet.names.index(one)]).verdict != TOO_STRONG:
                cards[card.kind] = replace(card, verdict=SOUND, excuse=f"strong with {other}")
    field = Field((), {}, "")
    if match.setup.traits.rivals and match.learns and trail.takes:
        field = leading_strategies(assay, cards)
    judged = (learnt_at(table).competence for table in learning_tables(experiment))
    most = 0 if any(each and each.shortfall for each in judged) else MOST_CURES
    cures = _with_cures([], assay, _faults(cards, TOO_STRONG)[:most])
    cards = [excused(card, [cure for cure in cures if cure.mends][-1:]) for card in cards]
    cures = _with_cures(cures, assay, _faults(cards, TOO_WEAK)[: most - len(cures)])
    mending = [cure for cure in cures if cure.mends]
    steps = [edits.Edit((cure.card.name,), "", cure.changes, cell=True) for cure in mending]
    trial = edits.play_edits(replace(experiment, games=_judging_games(experiment)), runner, steps)
    tried = {one.edit.cards[0]: one for one in trial.tried} if trial else {}
    advised = _up_to_last(mending, lambda cure: tried[cure.card.name].advised)
    unharmful = _up_to_last(mending, lambda cure: not tried[cure.card.name].evidence.harms)
    faults, luck = _faults(cards, TOO_STRONG) + _faults(cards, TOO_WEAK), replay_deals(runner, match, first)
    found, copies = worries(figures, BASELINE), [card.name for card in match.setup.deck.cards]
    summary: dict[str, Any] = {
        **figures.summary(),
        **(trial.survey.summary() if trial else {}),
        "cards": [
            {"kind": "card", "letter": "", "copies": copies.count(one.name), **one.as_json()} for one in cards
        ],
        "threshold": None,
        "picture-rules": [],
        "advice": [
            {"kind": "card", "name": one.name, "letter": "", "fault": one.verdict, "cause": ""}
            for one in faults
        ],
        "pairs": [{"names": list(pair.names), "worth": pair.worth.figure.as_json()} for pair in pairs],
        **field.as_json(),
        "changes": [one.as_json() for one in tried.values()],
        "cures": [{"rules": dict(cure.changes)} for cure in advised[-1:]],
        "deal": luck.as_json(),
        "worries": [worry.as_json() for worry in found],
    }
    records: dict[str, Sequence[Record]] = {
        "cards": [
            one.as_json()
            | columns(one.use.taken, "taken")
            | columns(one.worth.figure if one.worth else None, "worth")
            for one in cards
        ],
        "pairs": [
            {"name": one.names[0], "with": one.names[1], **columns(one.worth.figure, "worth")}
            for one in pairs
        ],
        "changes": edits.change_records(summary["changes"]),
        "deal": deal_records(luck),
    }
    return OwnCards(
        experiment=experiment,
        summary=summary,
        tables=figures.tables(advice=summary["advice"], grid=summary["grid"], **records),
        figures=figures,
        assay=assay,
        cards=cards,
        faults=faults,
        pairs=pairs,
        field=field,
        cures=cures,
        evidence={name: one.evidence for name, one in tried.items()},
        advised=advised,
        in_doubt=unharmful if len(unharmful) > len(advised) else [],
        luck=luck,
        worries=found,
    )


def _faults(cards: Sequence[Standing], verdict: str) -> list[Standing]:
    found = [card for card in cards if card.verdict == verdict]
    return sorted(found, key=lambda card: -abs(card.worth.figure.value) if card.worth else 0)


def _with_cures(earlier: Sequence[Cure], assay: Assay, cards: Sequence[Standing]) -> list[Cure]:
    cures = list(earlier)
    for card in cards:
        mended = [assay, *(cure.assay for cure in cures if cure.mends)][-1]
        cures += filter(None, [find_cure(mended, card)])
    return cures


def _up_to_last(cures: list[Cure], passes: Callable[[Cure], bool]) -> list[Cure]:
    return cures[: max((count for count, cure in enumerate(cures, 1) if passes(cure)), default=0)]


def _judging_games(experiment: Experiment) -> int:
    """To rule out a harm takes more games than to find a fault, and they cost little beside the learning."""
    return max(experiment.games, min(_JUDGING * experiment.games, _MOST_JUDGING))
