"""A tournament's findings as sentences. Each claim rests on a `side`, which allows for the others."""

from collections.abc import Sequence

from analyses.studies.tournament.study import Tournament
from analyses.studies.tournament.trials import Duel, Ladder, TipTrial
from reports.wording import amount, capital, counted, in_100, listed, with_span

_CLAIMS = {"skill": "skill beats luck", "vocabulary": "knowing more words pays"}


def even_share(players: int) -> str:
    return amount(1 / players, "share").replace(".0%", "%")


def leader(result: Tournament) -> str:
    """Short enough for a headline."""
    best = result.standings[0]
    if best.share is None:
        return "No game had a winner, so the bots cannot be ranked."
    close = [pair.rival for pair in result.pairings if pair.bot == best.bot and pair.side <= 0]
    if close:
        return f"These games cannot separate {best.bot}, which won most often, from {listed(close, 'or', 3)}."
    others = [standing.bot for standing in result.standings[1:]]
    return f"The bot {best.bot} beats {listed(others, most=3)}."


def leaders_share(result: Tournament) -> list[str]:
    best = result.standings[0]
    if best.share is None:
        return []
    return [
        f"From any one seat, {best.bot} wins {with_span(best.share, 'share')} of the games that somebody "
        f"wins. An even share is {even_share(result.players)}."
    ]


def duel_figure(duel: Duel, players: int) -> str:
    """The middle of a sentence."""
    rivals = duel.table if players == 2 else f"a table of {duel.table} bots"
    if duel.share is None:
        return f"no game of {duel.bot} against {rivals} had a winner"
    return f"against {rivals}, {duel.bot} wins {with_span(duel.share, 'share')}"


def reach(ladder: Ladder, players: int) -> str:
    """How far the top of a ladder is from its bottom."""
    span, figure, claim = ladder.span, duel_figure(ladder.span, players), _CLAIMS[ladder.name]
    if span.share is None:
        return f"{capital(figure)}."
    if span.side > 0:
        return f"{capital(claim)}: {figure}, which is {span.share.value * players:.1f} times an even share."
    found = "The lowest rung does better" if span.side else f"These games do not show that {claim}"
    return f"{found}: {figure}, where an even share is {even_share(players)}."


def luck(ladder: Ladder) -> list[str]:
    span = ladder.span
    if span.share is None or span.side <= 0:
        return []
    lost = in_100(1 - span.share.value)
    return [f"Against {span.table}, {span.bot} still loses {lost} of every 100 decided games."]


def climb(ladder: Ladder) -> str:
    """Which steps of a ladder are real."""
    up, unsure, down = ([step for step in ladder.steps if step.side == side] for side in (1, 0, -1))
    if len(up) == len(ladder.steps):
        return f"Every step up in {ladder.name} wins more games."
    findings = [f"the bot {step.bot} loses to {step.table}" for step in down[:2]]
    if up:
        wins = "wins" if len(up) == 1 else "win"
        findings.insert(
            0, f"{len(up)} of the {len(ladder.steps)} steps up in {ladder.name} {wins} more games"
        )
    if unsure:
        pairs = [f"{step.bot} from {step.table}" for step in unsure]
        findings.append(f"these games cannot tell {listed(pairs, 'or', 2)}")
    return f"{capital('; '.join(findings))}."


def tip_verdict(trials: Sequence[TipTrial]) -> str:
    """The answer alone, for one tip tried with several bots."""
    if not any(trial.changed for trial in trials):
        return "It never came up: a taste for it changed no game"
    words = {1: "yes", -1: "no, it costs games", 0: "these games cannot tell"}
    sides = dict.fromkeys(trial.side for trial in trials)
    if len(sides) == 1:
        return capital(words[trials[0].side])
    return capital("; ".join(f"for {trial.bot}, {words[trial.side]}" for trial in trials))


def tip_figures(trial: TipTrial) -> str:
    if not (trial.following and trial.opposite and trial.gain):
        return f"Too few games of {trial.bot} had a winner to give figures."
    following = f"{with_span(trial.following, 'share')} by {trial.tip.following}"
    opposite = f"{with_span(trial.opposite, 'share')} by {trial.tip.opposite}"
    gain = with_span(trial.gain, "edge", signed=True)
    return f"Among players like itself, {trial.bot} wins {following}, and {opposite}: a difference of {gain}."


def tip_habit(trial: TipTrial) -> str:
    """Whether the tip improves on what the bot does anyway, which the two extremes do not show."""
    how = {1: "is better than", -1: "is worse than", 0: "cannot be told from"}[trial.side_of_habit]
    return f"For {trial.bot}, always {trial.tip.following} {how} its usual way of choosing."


def advice(result: Tournament, tips: Sequence[Sequence[TipTrial]]) -> list[str]:
    """On how the game may be described, and on each tip that was played."""
    skill, *others = (ladder.span for ladder in result.ladders)
    if skill.share is None:
        found = ["Find out first why nobody wins."]
    elif skill.side > 0:
        found = [f"You can say that the game rewards skill: {skill.bot} surely beats {skill.table}."]
    else:
        found = ["Do not claim that the game rewards skill: these games did not show it."]
    found += [
        "Playtest with mixed ages before you promise them an even game: knowing more words pays."
        for span in others
        if span.side > 0
    ]
    for trials in tips:
        tip, sides = trials[0].tip.question, {trial.side for trial in trials}
        if sides == {1} and all(trial.side_of_habit >= 0 for trial in trials):
            found.append(f"{tip} You can print it as a tip: it paid for every bot that tried it.")
        elif worse := listed(trial.bot for trial in trials if min(trial.side, trial.side_of_habit) < 0):
            found.append(f"{tip} Print no such tip: always doing so cost {worse} games.")
        else:
            found.append(f"{tip} Playtest it before you print a tip: it did not surely pay for every bot.")
    return found


def scope(result: Tournament) -> str:
    deals = counted(result.experiment.games, "deal")
    return f"{deals}, each played by {counted(result.line_ups, 'line-up')} of {result.players} players"
