"""The report of a tournament."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from analyses.statistics.estimate import Estimate
from analyses.studies.tournament.study import Tournament
from analyses.studies.tournament.trials import Ladder, TipTrial
from reports.charts.heat_map import HeatMap
from reports.charts.rows import Bars
from reports.document import Answer, Cell, Document, Folded, Paragraph, Section, Table
from reports.sections.frame import study_document
from reports.wording import amount, capital, cell, counted, listed, with_span

_CLAIMS = {"skill": "skill beats luck", "vocabulary": "knowing more words pays"}
_SHARE = "Decided games won"
_EVEN = {1: "more", 0: "cannot tell", -1: "less"}
_LADDER_TITLES = {"skill": "How far skill beats luck", "vocabulary": "What knowing more words is worth"}
_CORRECTED = "The last column allows for the number of comparisons; the ranges do not."


def answer(result: Tournament) -> Answer:
    sentences = [_leader(result), *(_reach(ladder, result.players) for ladder in result.ladders)]
    return Answer(
        [*sentences, *(_tip_finding(trials) for trials in _by_tip(result))],
        _standings_table(result),
        question=f"Which bots win at {result.experiment.game.title}, and how far does skill beat luck?",
        holds=[f"These bots played in every seat of a table of {result.players}. People may play like none."],
        advice=_advice(result),
    )


def document(result: Tournament) -> Document:
    deals, players = counted(result.experiment.games, "deal"), result.players
    shares = _known((one.bot, one.share) for one in result.standings)
    return study_document(
        result,
        result.matches,
        topic="a tournament of bots",
        scope=f"{deals}, each played by {counted(result.line_ups, 'line-up')} of {players} players",
        answer=answer(result),
        charts=_bars("standings", _leader(result), {"": shares}, players, ""),
        seating="Every bot sat in every seat. The games of one deal share its luck, and count as one.",
        sections=[
            _head_to_head(result),
            *(_ladder(ladder, players) for ladder in result.ladders),
            *(_tip(trials, players) for trials in _by_tip(result)),
        ],
    )


def _even_share(players: int) -> str:
    return amount(1 / players, "share").replace(".0%", "%")


def _leader(result: Tournament) -> str:
    best = result.standings[0]
    if best.share is None:
        return "No game had a winner, so the bots cannot be ranked."
    if close := [pair.rival for pair in result.pairings if pair.bot == best.bot and pair.side <= 0]:
        return f"These games cannot separate {best.bot}, which won most often, from {listed(close, 'or', 3)}."
    return f"The bot {best.bot} beats {listed((standing.bot for standing in result.standings[1:]), most=3)}."


def _reach(ladder: Ladder, players: int) -> str:
    """How far the top of a ladder is from its bottom."""
    span, claim = ladder.span, _CLAIMS[ladder.name]
    if span.share is None:
        return f"No game of {span.bot} against {span.table} had a winner."
    found = {1: capital(claim), -1: "The lowest rung does better", 0: f"These games do not show that {claim}"}
    wins = f"{span.bot} wins {with_span(span.share, 'share')}"
    said = f"{found[span.side]}: against {span.table}, {wins}, where an even share is {_even_share(players)}."
    return re.sub(r"@([\w.-]*\w)", r" with the \1 words", said)


def _tip_finding(trials: Sequence[TipTrial]) -> str:
    return f"{trials[0].tip.question} {_tip_verdict(trials)}."


def _tip_verdict(trials: Sequence[TipTrial]) -> str:
    """For one tip, tried with several bots."""
    if not any(trial.changed for trial in trials):
        return "It never came up: a taste for it changed no game"
    words = {1: "yes", -1: "no, it costs games", 0: "these games cannot tell"}
    if len({trial.side for trial in trials}) == 1:
        return capital(words[trials[0].side])
    return capital("; ".join(f"for {trial.bot}, {words[trial.side]}" for trial in trials))


def _advice(result: Tournament) -> list[str]:
    """On how the game may be described, and on the tips that paid for every bot, even beside its habits."""
    skill, *others = (ladder.span for ladder in result.ladders)
    found = ["Do not claim that the game rewards skill: these games did not show it."]
    if skill.share is None:
        found = ["Find out first why nobody wins."]
    elif dominant := _dominant(result):
        found = [
            "Do not claim that the game rewards skill, and look for an answer to that strategy.",
            f"The fixed strategy {dominant} beats all the others. "
            "That is a fault in the game, unless the other bots only missed the answer to it.",
        ]
    elif skill.side > 0:
        found = [f"You can say that the game rewards skill: {skill.bot} surely beats {skill.table}."]
    if any(span.side > 0 for span in others):
        found.append("Playtest with mixed ages before you promise them an even game.")
    sure = [own for own in _by_tip(result) if all(one.side > 0 and one.side_of_habit >= 0 for one in own)]
    if result.tips:
        tips = listed(own[0].tip.following for own in sure)
        found.append(f"You can print a tip on {tips}." if tips else "Print no tip: none surely paid for all.")
    return found


def _dominant(result: Tournament) -> str:
    """An own game's bot that neither learns nor looks ahead, if it surely beats every rival that tries."""
    bots = {bot.name: bot for match in result.matches for bot in match.bots}
    best = bots.get(result.standings[0].bot)
    if not best or best.training or best.playouts or result.experiment.game.has("words"):
        return ""
    rivals = [pair for pair in result.pairings if pair.bot == best.name and pair.rival != "random"]
    return best.name if best.method != "random" and rivals and all(pair.side > 0 for pair in rivals) else ""


def _by_tip(result: Tournament) -> list[list[TipTrial]]:
    return [list(trials) for _, trials in groupby(result.tips, key=lambda trial: trial.tip)]


def _known(figures: Iterable[tuple[str, Estimate | None]]) -> dict[str, Estimate]:
    return {name: figure for name, figure in figures if figure}


def _bars(
    name: str, title: str, series: dict[str, dict[str, Estimate]], players: int, caption: str
) -> list[Bars]:
    """Nothing, if no game had a winner."""
    chart = Bars(
        name=name,
        title=title,
        label=_SHARE,
        unit="share",
        series=series,
        reference=1 / players,
        reference_name="Even share",
        caption=caption,
    )
    return [chart] if all(series.values()) else []


def _standings_table(result: Tournament) -> Table:
    told = {bot.name: bot.description for match in result.matches for bot in match.bots}
    return Table(
        ["Bot", _SHARE, "All games won", f"Against an even {_even_share(result.players)}"],
        [
            [
                Cell(one.bot, told.get(one.bot, "")),
                cell(one.share, "share"),
                cell(one.rate, "share"),
                _EVEN[one.side],
            ]
            for one in result.standings
        ],
        f"Figures are for one seat. A decided game is one that somebody won. {_CORRECTED}",
    )


def _head_to_head(result: Tournament) -> Section:
    bots = [standing.bot for standing in result.standings]
    shares = {(pair.bot, pair.rival): pair.share.value for pair in result.pairings if pair.share}
    pairs = [pair for pair in result.pairings if bots.index(pair.bot) < bots.index(pair.rival)]
    sure = sum(bool(pair.side) for pair in pairs)
    chart = HeatMap(
        name="head-to-head",
        title=f"Pairs in which one bot is surely the stronger: {sure} of {len(pairs)}.",
        label="The row's part of the two bots' wins",
        unit="share",
        down="Bot",
        across="Rival",
        rows=bots,
        columns=bots,
        values=shares,
        centre=0.5,
        caption="When two bots shared a table and one of them won, how often it was the bot in the row. "
        "Equal bots score 50%.",
    )
    stronger: list[list[str | Cell]] = [
        [
            pair.bot,
            pair.rival,
            cell(pair.share, "share"),
            {1: pair.bot, -1: pair.rival, 0: _EVEN[0]}[pair.side],
        ]
        for pair in pairs
    ]
    table = Table(["Bot", "Rival", "Its part of their wins", "The stronger"], stronger, _CORRECTED)
    return Section("Head to head", [chart, Folded("Every pair, with its range", [table])] if shares else [])


def _ladder(ladder: Ladder, players: int) -> Section:
    steps = ladder.steps[::-1]
    rows: list[list[str | Cell]] = [
        [duel.bot, duel.table, f"{duel.games:,}", cell(duel.share, "share"), _EVEN[duel.side]]
        for duel in dict.fromkeys((*steps, ladder.span))
    ]
    header = ["Bot", "At a table of", "Games", _SHARE, f"Against an even {_even_share(players)}"]
    sure = sum(step.side > 0 for step in steps)
    title = f"Steps up in {ladder.name} that surely win more: {sure} of {len(steps)}."
    shares = _known((f"{step.bot} against {step.table}", step.share) for step in steps)
    chart = _bars(
        f"{ladder.name}-ladder", title, {"": shares}, players, "Each sits alone among the rung below."
    )
    return Section(_LADDER_TITLES[ladder.name], [*chart, Table(header, rows, _CORRECTED)])


def _tip(trials: Sequence[TipTrial], players: int) -> Section:
    tip = trials[0].tip
    series = {
        capital(tip.following): _known((trial.bot, trial.following) for trial in trials),
        capital(tip.opposite): _known((trial.bot, trial.opposite) for trial in trials),
    }
    method = (
        "Winners may simply hold better cards, so this is an experiment. One bot played the same deals "
        f"against unchanged copies of itself twice: once {tip.following}, and once {tip.opposite}."
    )
    caption = (
        f"{counted(trials[0].games, 'game')} for each bar. Playing as usual, each bot wins an even share."
    )
    rows: list[list[str | Cell]] = [
        [
            trial.bot,
            amount(trial.changed, "share"),
            cell(trial.gain, "edge", signed=True),
            _tip_verdict([trial]),
            {1: "better", -1: "worse", 0: "cannot tell"}[trial.side_of_habit],
        ]
        for trial in trials
    ]
    return Section(
        tip.question,
        [
            Paragraph(method),
            *_bars(f"tip-{tip.feature}", _tip_finding(trials), series, players, caption),
            Table(
                [
                    "Bot",
                    "Games that changed",
                    "Gain, in percentage points",
                    "Does it pay?",
                    "Beside its own habit",
                ],
                rows,
                _CORRECTED,
            ),
        ],
    )
