"""The report of a tournament."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from analyses.statistics.estimate import Estimate
from analyses.studies.tournament.study import Tournament
from analyses.studies.tournament.trials import Duel, Ladder, TipTrial
from reports.charts.heat_map import HeatMap
from reports.charts.rows import Bars
from reports.document import Answer, Cell, Document, Folded, Paragraph, Section, Table
from reports.sections.frame import study_document
from reports.studies.tournament import verdicts
from reports.wording import amount, capital, cell, counted

_SHARE = "Decided games won"
_EVEN = {1: "more", 0: "cannot tell", -1: "less"}
_LADDER_TITLES = {"skill": "How far skill beats luck", "vocabulary": "What knowing more words is worth"}
_CORRECTED = "The last column allows for the number of comparisons; the ranges do not."


def answer(result: Tournament) -> Answer:
    return Answer(
        _verdict(result),
        _standings_table(result),
        question=f"Which bots win at {result.experiment.game.title}, and how far does skill beat luck?",
        holds=[
            f"These bots played in every seat of a table of {result.players}. "
            "People may play like none of them.",
        ],
        advice=verdicts.advice(result, _by_tip(result)),
    )


def document(result: Tournament) -> Document:
    return study_document(
        result,
        result.matches,
        topic="a tournament of bots",
        scope=verdicts.scope(result),
        answer=answer(result),
        charts=[*_standings_chart(result), *_ladder_chart(result.ladders[0], result.players)],
        seating="Every bot sat in every seat.",
        sections=[
            _standings(result),
            _head_to_head(result),
            *(_ladder(ladder, result.players, ladder is not result.ladders[0]) for ladder in result.ladders),
            *(_tip(trials, result.players) for trials in _by_tip(result)),
        ],
    )


def _verdict(result: Tournament) -> list[str]:
    sentences = [verdicts.leader(result), *verdicts.leaders_share(result)]
    for ladder in result.ladders:
        sentences.append(verdicts.reach(ladder, result.players))
        if (top := ladder.steps[-1]).bot != ladder.span.bot:
            games, figure = counted(top.games, "game"), verdicts.duel_figure(top, result.players)
            doubt = f"The slow {top.bot} played {games}: too few to tell it from {top.table}."
            sentences.append(f"{capital(figure)}, in a smaller sample of {games}." if top.side else doubt)
    for trials in _by_tip(result):
        told = [f"{trials[0].tip.question} {verdicts.tip_verdict(trials)}.", verdicts.tip_figures(trials[-1])]
        sentences += [" ".join(told), *(verdicts.tip_habit(one) for one in trials if one.side_of_habit)]
    return sentences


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
        ["Bot", _SHARE, "All games won", f"Against an even {verdicts.even_share(result.players)}"],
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


def _standings_chart(result: Tournament) -> list[Bars]:
    shares = _known((one.bot, one.share) for one in result.standings)
    caption = "One player's wins, over every seat and line-up."
    return _bars("standings", verdicts.leader(result), {"": shares}, result.players, caption)


def _standings(result: Tournament) -> Section:
    method = (
        f"Each deal was played {counted(result.line_ups, 'time')}, so that every bot held every hand and sat "
        "in every seat. The games of one deal share its luck, and count as one observation."
    )
    return Section("The line-ups", [Paragraph(method)])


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


def _ladder_chart(ladder: Ladder, players: int) -> list[Bars]:
    shares = _known((f"{step.bot} against {step.table}", step.share) for step in ladder.steps[::-1])
    caption = "Each bot sits alone among bots of the rung below. The title allows for the number of steps."
    return _bars(f"{ladder.name}-ladder", verdicts.climb(ladder), {"": shares}, players, caption)


def _ladder(ladder: Ladder, players: int, with_chart: bool) -> Section:
    def row(duel: Duel) -> list[str | Cell]:
        return [duel.bot, duel.table, f"{duel.games:,}", cell(duel.share, "share"), _EVEN[duel.side]]

    steps = ladder.steps[::-1]
    header = ["Bot", "At a table of", "Games", _SHARE, f"Against an even {verdicts.even_share(players)}"]
    return Section(
        _LADDER_TITLES[ladder.name],
        [
            *map(Paragraph, verdicts.luck(ladder)),
            *(_ladder_chart(ladder, players) if with_chart else []),
            Table(header, [row(duel) for duel in dict.fromkeys((*steps, ladder.span))], _CORRECTED),
        ],
    )


def _tip(trials: Sequence[TipTrial], players: int) -> Section:
    tip = trials[0].tip
    series = {
        capital(tip.following): _known((trial.bot, trial.following) for trial in trials),
        capital(tip.opposite): _known((trial.bot, trial.opposite) for trial in trials),
    }
    finding = f"{tip.question} {verdicts.tip_verdict(trials)}."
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
            verdicts.tip_verdict([trial]),
        ]
        for trial in trials
    ]
    return Section(
        tip.question,
        [
            Paragraph(method),
            *_bars(f"tip-{tip.feature}", finding, series, players, caption),
            Table(
                ["Bot", "Games that changed", "Gain, in percentage points", "Does it pay?"], rows, _CORRECTED
            ),
        ],
    )
