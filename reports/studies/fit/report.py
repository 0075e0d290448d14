"""The report of a bot that was fitted to recorded games."""

from analyses.evaluation.positions import tendencies
from analyses.experiment import BASELINE
from analyses.studies.fit.study import FIRST_MOVER, FITTED, FITTED_FILE, LENGTH, Fitted
from reports.charts.rows import Bars
from reports.document import Answer, Block, Document, Paragraph, Section, Table
from reports.sections.frame import study_document
from reports.sections.weights import habits_table, tables_compared, weights_table
from reports.wording import amount, counted, figure, listed, number
from strategies.kits import kit_of

_UNTRIED = "The method is tested on bots, and not yet on people."


def answer(result: Fitted) -> Answer:
    learnt = result.learnt
    advice = "Ask your questions of this bot, to hear what these players would find."
    games = f"{counted(learnt.games, 'game')} ({counted(learnt.decisions, 'decision')})"
    if result.games_needed:
        opening = f"Too few games: {games} cannot yet settle how these players play."
        advice = f"Record about {result.games_needed:,} games in all. Until then, treat this bot as a sketch."
    else:
        opening = f"A bot now plays like the players in these {games}."
    return Answer(
        [opening, *_prediction(result), *_likeness(result), *_limits(result)],
        _fitted_figures(result),
        holds=[*_doubts(result), _UNTRIED],
        advice=[advice],
        hints=[f"To seat it, give --bots {FITTED_FILE}, the bot in this run's folder."],
    )


def document(result: Fitted) -> Document:
    usual, figures = result.usual, result.figures
    habits = habits_table(result.habits, usual.name)
    columns = {usual.name: usual, FITTED: result.bot} if any(usual.weights.values()) else {FITTED: result.bot}
    return study_document(
        result,
        list(figures.arms.values()),
        topic="a bot that plays like your players",
        scope=f"Fitted to {counted(result.learnt.games, 'game')}",
        answer=answer(result),
        charts=_turn_order(result),
        sections=[
            Section("How they play", [*habits, weights_table(result.experiment.game_name, columns)]),
            Section("The styles, nearest first", _styles(result)),
        ],
    )


def _prediction(result: Fitted) -> list[str]:
    learnt = result.learnt
    if not learnt.hits:
        return []
    has_tastes = any(result.usual.weights.values())
    hits = {name: amount(chance, "share") for name, chance in learnt.hits.items()}
    usual = f"the tastes of {result.usual.name} give {hits['usual']}, and " if has_tastes else ""
    return [
        f"In {counted(learnt.held_out, 'decision')} held out of the fit, it gives the move that was made "
        f"a chance of {hits[FITTED]} on average; {usual}a blind guess gives {hits['random']}."
    ]


def _likeness(result: Fitted) -> list[str]:
    sentences = []
    for style in result.experiment.styles():
        if style.name == next(iter(result.learnt.styles), None):
            sentences.append(f"The nearest style is {style.name}, that of players who {style.habit}.")
    if result.habits:
        than = f"Next to {result.usual.name}, they" if any(result.usual.weights.values()) else "They"
        sentences.append(f"{than} tend to {tendencies(result.habits)}.")
    return sentences


def _limits(result: Fitted) -> list[str]:
    bot, missed = result.bot, result.learnt.missed
    attention = [f"weighs {counted(bot.attention, 'move')} of each kind"] if bot.attention else []
    found = listed([*attention, *kit_of(result.experiment.game_name).limits_in_words(bot).values()])
    said = [f"The bot {found}." if found else "The games show no limits."]
    if missed:
        said.append(
            f"In {counted(missed, 'decision')} a player missed a win, or a move that they had to make."
        )
    return said


def _doubts(result: Fitted) -> list[str]:
    moved = {
        LENGTH: f"this table's length by {number(100 * result.doubts.get(LENGTH, 0), 0)}%",
        FIRST_MOVER: f"its first mover's share by {amount(result.doubts.get(FIRST_MOVER, 0), 'edge')}",
    }
    if result.games_needed or not result.doubts:
        return []
    return [
        f"Other games by the same players could move {listed(moved[metric] for metric in result.doubts)}."
    ]


def _fitted_figures(result: Fitted) -> Table:
    return tables_compared(result.figures, {BASELINE: "The usual table", FITTED: "A table of these players"})


def _turn_order(result: Fitted) -> list[Bars]:
    figures = result.figures
    places = {
        name: metric for name, metric in figures.metrics[FITTED].items() if name.startswith("win-rate-order-")
    }
    if FIRST_MOVER not in result.doubts or FIRST_MOVER not in figures.estimates[FITTED]:
        return []
    first = amount(figures.estimates[FITTED][FIRST_MOVER].value, "share")
    chart = Bars(
        name="turn-order",
        title=f"At a table of these players, the first mover wins {first}.",
        label="Games won",
        unit="share",
        series={
            title: {metric.label: figures.estimates[arm][name] for name, metric in places.items()}
            for arm, title in ((BASELINE, "The usual table"), (FITTED, "These players"))
        },
        caption="They leave out the doubt about the fit itself.",
    )
    return [chart]


def _styles(result: Fitted) -> list[Block]:
    if not result.learnt.styles:
        return []
    rows = [[name, figure(chance, "share")] for name, chance in result.learnt.styles.items()]
    method = "Each style was given the players' own attention and limits. The figure is a geometric mean."
    return [Table(["Style", "Chance given to the move made"], rows), Paragraph(method, "note")]
