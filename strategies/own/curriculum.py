"""How a table's bots come to play: they learn, are examined, and learn more if they fall short."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from simulator.games.game import Setup
from simulator.games.own.chance import scrambled
from simulator.runs.preparation import Preparing, together
from strategies.bot import Bot
from strategies.learning.learnt import BLUFFING_MARGIN, MARGIN, SURE, Competence, Learnt, Manner, Score
from strategies.learning.policy import Policy
from strategies.learning.recipe import Schooling, Training
from strategies.learning.schedule import mixing
from strategies.own.ladder import CASUAL, RANDOM, SEARCH, looks_ahead
from strategies.own.lessons import Exam, Lesson, engine_of, even_score
from strategies.own.pace import Pace, game_seconds, pace_of, slowing
from strategies.own.saved import saved_policy
from strategies.search.returns import returns_of

_REFRESHER, _CHALLENGE = 0.3, 0.4  # of a course
_SCREENING = 0.15  # likewise
_MOST_ROUNDS = 2  # of further learning, each as long as all before it
_BEHIND = 1  # standard errors behind the search, at which a manner is given up
_HOPELESS = 0.6  # of an even share against the search. A policy under this will not catch up by learning more
_EXAM_SECONDS, _HEAT_SECONDS, _DOUBLINGS = 0.1, 0.025, 4
_FEWEST_GAMES, _MOST_GAMES, _EXAM_PARTS = 12, 4000, 2
_CHALLENGER = 1000  # its place among the learners, for its seed


def teach(setup: Setup, bots: Sequence[Bot], schooling: Schooling) -> Preparing[list[Bot]]:
    """The same bots, each that learns with what it has learnt."""
    trainings = {bot.training.digest: bot.training for bot in bots if bot.training}
    results = yield from together(_learnt(setup, training, schooling) for training in trainings.values())
    learnt = dict(zip(trainings, results, strict=True))
    return [_seated(bot, learnt[bot.training.digest]) if bot.training else bot for bot in bots]


def learning_costs(setup: Setup, bots: Sequence[Bot], schooling: Schooling) -> Mapping[str, float]:
    """About what `teach` takes, if nobody falls short."""
    trainings = [bot.training for bot in bots if bot.training and not bot.training.saved]
    if not trainings or schooling.manner == "search":
        return {}
    pace = pace_of(setup, schooling)
    courses = _REFRESHER * pace.learners if schooling.refreshing else pace.learners + 2
    if schooling.screening:
        return {f"{setup.digest} screened": _SCREENING * pace.seconds}
    costs = {setup.digest: courses * pace.seconds} if schooling.refreshing or not schooling.manner else {}
    for each in trainings:
        learners = 1 if each.only else pace.learners
        costs[setup.digest + replace(each, slips=0).digest] = (
            each.more * learners * pace.seconds * slowing(setup.players * bool(each.against))
        )
    return costs


def _table(setup: Setup, schooling: Schooling) -> Preparing[Learnt]:
    """The learners that `casual` stands for."""
    pace, model, like = pace_of(setup, schooling), schooling.model or setup, None
    of_model = replace(schooling, refreshing=False, screening=False)
    if schooling.refreshing:
        like = yield from _table(model, of_model)
        if like.manner == "search" or not pace.decisions:
            return replace(like, competence=None)
        more, starts = (_SCREENING, like.policies[:1]) if schooling.screening else (_REFRESHER, like.policies)
        more = more if setup.players == model.players else more / _REFRESHER
        return Learnt((yield from _courses(setup, schooling.seed, pace, more, starts)), like.manner)
    policies = yield from _courses(setup, schooling.seed, pace, 1, [None] * pace.learners)
    if model.digest != setup.digest:
        # The challenger owes nothing to the model's exams, so it learns beside them and is then found done.
        beside: list[Preparing[Any]] = [
            _table(model, of_model),
            _challengers(setup, schooling.seed, pace, policies),
        ]
        like = (yield from together(beside))[0]
    for rounds in range(_MOST_ROUNDS + 1):
        if rounds:
            policies = yield from _courses(
                setup, schooling.seed, pace, 2 ** (rounds - 1), policies, gentle=True
            )
        if like and rounds < like.rounds:
            continue
        learnt, promising = yield from _examined(
            setup, schooling.seed, pace, Learnt(policies, rounds=rounds), like
        )
        if not promising:
            break
    return learnt


def _courses(
    setup: Setup,
    seed: int,
    pace: Pace,
    length: float,
    starts: Sequence[Policy | None],
    first: int = 0,
    **how: Any,
) -> Preparing[tuple[Policy, ...]]:
    """A learner's seed owes nothing to the rules, so a rule that changes no game changes no learner."""
    lessons = [
        Lesson(
            setup,
            scrambled(scrambled(scrambled(seed) + place) + (start.games if start else 0)) >> 2,
            round(length * pace.decisions),
            length * pace.seconds * slowing(len(how.get("against", ()))),
            start,
            **how,
        )
        for place, start in enumerate(starts, first)
    ]
    return tuple(map(Policy.of, (yield lessons)))


def _examined(
    setup: Setup, seed: int, pace: Pace, learnt: Learnt, like: Learnt | None
) -> Preparing[tuple[Learnt, bool]]:
    """In its best manner, with its competence; and whether it should learn more."""
    engine = engine_of(setup)
    found: list[Any] = yield from together(
        [_challengers(setup, seed, pace, learnt.policies), _manner(setup, seed, learnt, like)]
    )
    rivals, (manner, against_search, near) = found
    bot = _seated(CASUAL, learnt := replace(learnt, manner=manner))
    margin = MARGIN + (BLUFFING_MARGIN - MARGIN) * mixing(engine, engine.survey.moves / setup.players)
    challenges = [
        _exam(setup, seed, rival, bot, _DOUBLINGS, lambda score: 0 < score.lead_beyond(margin) <= SURE)
        for rival in rivals
    ]
    against_random, *challenged = yield from together([_exam(setup, seed, bot, RANDOM), *challenges])
    competence = Competence(
        against_random,
        against_search,
        max(challenged, key=lambda score: score.lead_beyond(margin)),
        margin,
        float(np.mean([policy.stalls for policy in learnt.policies])) if manner == "policy" else 0.0,
        not returns_of(engine).rivals,
    )
    beaten = competence.shortfall == "challenger"
    if manner == "policy" and beaten and not (engine.book.hides or engine.book.no_search):
        # On a board, a habit can be learnt by heart and beaten. A search mends that sooner than learning.
        guided = replace(learnt, manner="guided")
        if (yield from _exam(setup, seed, _seated(CASUAL, guided), bot, 1)).lead > -_BEHIND:
            return (yield from _examined(setup, seed, pace, guided, guided))
    return replace(learnt, competence=competence), near or (manner != "search" and bool(competence.shortfall))


def _challengers(setup: Setup, seed: int, pace: Pace, policies: tuple[Policy, ...]) -> Preparing[list[Bot]]:
    """The best learner, and the same after it has learnt to beat the table, which may go wrong.

    One that began from nothing, or as a poor learner, would lose and so prove nothing.
    """
    table, alone = _seated(CASUAL, Learnt(policies)), (_seated(CASUAL, Learnt((each,))) for each in policies)
    # On other deals than its own exam's, where luck that picked it would flatter it again.
    heats = yield from together(_exam(setup, seed + 1, each, table, seconds=_HEAT_SECONDS) for each in alone)
    best = policies[int(np.argmax([heat.mean for heat in heats]))]
    rivals = setup.players if returns_of(engine_of(setup)).rivals else 0
    length = _CHALLENGE / slowing(rivals)
    found = yield from _courses(
        setup, seed, pace, length, [best], _CHALLENGER, against=(table,) * rivals, gentle=True
    )
    return [_seated(CASUAL, Learnt((each,))) for each in (best, *found)]


def _manner(
    setup: Setup, seed: int, learnt: Learnt, like: Learnt | None
) -> Preparing[tuple[Manner, Score | None, bool]]:
    """The quickest that is not behind the search; its score; and whether the policy alone nearly was that."""
    engine = engine_of(setup)
    if engine.book.no_search:
        return "policy", None, False
    manners: list[Manner] = ["policy", "guided", "search"]
    near = False
    for manner in manners[manners.index(like.manner) if like else 0 :]:
        bot = _seated(CASUAL, replace(learnt, manner=manner))
        score = yield from _exam(
            setup, seed, bot, SEARCH, 0 if manner == "search" else 1 if like else _DOUBLINGS
        )
        if manner == "search":
            break
        # Another set-up leaves the model's manner only for sure cause.
        if score.lead > -(SURE if like else _BEHIND):
            break
        if manner == "policy":
            if score.lead > -SURE and (yield from _exam(setup, seed, bot, RANDOM)).lead < SURE:
                break  # nothing beats random play, so this is luck
            near = score.mean > _HOPELESS * score.even and not learnt.rounds
    return manner, score, near


def _exam(
    setup: Setup,
    seed: int,
    bot: Bot,
    among: Bot,
    doublings: int = 0,
    close: Callable[[Score], bool] = lambda score: -SURE < score.lead < _BEHIND,
    seconds: float = _EXAM_SECONDS,
) -> Preparing[Score]:
    """While the result is close, its games are doubled."""
    own, others = (game_seconds(setup, [each], _searches(each)) for each in (bot, among))
    a_game = (own + (setup.players - 1) * others) / setup.players
    games = min(max(seconds / a_game, _FEWEST_GAMES), _MOST_GAMES)
    deals = max(round(games / max(setup.players, 2) / _EXAM_PARTS), 1)
    scores: list[np.ndarray] = []
    for doubled in range(doublings + 1):
        exams = [
            Exam(
                setup,
                seed,
                bot,
                among,
                range(part * deals, (part + 1) * deals),
                deals * setup.players * a_game,
            )
            for part in range(len(scores), _EXAM_PARTS << doubled)
        ]
        scores += [result["scores"] for result in (yield exams)]
        score = Score.of(np.concatenate(scores), even_score(setup))
        if not close(score):
            break
    return score


def _searches(bot: Bot) -> bool:
    return bool(bot.learnt and bot.learnt.manner != "policy")


def _learnt(setup: Setup, training: Training, schooling: Schooling) -> Preparing[Learnt]:
    if training.saved:
        return Learnt((saved_policy(training.saved, engine_of(setup)),))
    pace = pace_of(setup, schooling)
    table = Learnt(()) if training.fresh else (yield from _table(setup, schooling))
    starts: Sequence[Policy | None] = table.policies or [None] * pace.learners
    first = (training.only - 1) % len(starts) if training.only else 0
    chosen = slice(first, first + 1 if training.only else None)
    policies, manner = table.policies[chosen], "policy" if training.slips else table.manner
    if training.more and manner != "search":
        against = yield from teach(setup, list(map(_quick, training.against)), schooling)
        quick = [
            _seated(each, replace(each.learnt, manner="policy")) if each.learnt else each for each in against
        ]
        policies = yield from _courses(
            setup,
            schooling.seed,
            pace,
            training.more,
            starts[chosen],
            first + 2 * _CHALLENGER * training.fresh,
            against=tuple(quick * (setup.players // max(len(quick), 1))),
            restriction=training.restriction,
            gentle=training.gentle,
        )
    return Learnt(policies, manner, table.competence)


def _quick(bot: Bot) -> Bot:
    """Nobody can learn from enough games against a search, so a learner stands in for it."""
    if not looks_ahead(bot, False):
        return bot
    return replace(bot, playouts=0) if bot.training or any(bot.weights.values()) else CASUAL


def _seated(bot: Bot, learnt: Learnt) -> Bot:
    return replace(bot, learnt=learnt)
