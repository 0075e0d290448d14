"""A bot's weights and habits, for the studies that look for them."""

from collections.abc import Mapping, Sequence

from analyses.evaluation.figures import Figures
from analyses.evaluation.positions import Difference
from reports.document import Table
from reports.wording import capital, cell, figure, number
from strategies.bot import Bot
from strategies.kits import kit_of


def habits_table(habits: Sequence[Difference], other: str) -> list[Table]:
    """Nothing, if no habit differs."""
    if habits and habits[0].of_move:
        times = [[each.feature, f"{each.more:.2f}", f"{each.less:.2f}"] for each in habits]
        return [
            Table(["Move", "It", capital(other)], times, "Times that one player makes the move in a game.")
        ]
    rows = [
        [capital(each.habit), *(figure(share, "share") for share in sorted((each.more, each.less))[::-1])]
        for each in habits
    ]
    header = [f"Next to {other}, it tends to", "Does so", "Does the opposite"]
    caption = "Both were shown the same positions. Shares are of the decisions in which the habit could show."
    return [Table(header, rows, caption)] if rows else []


def weights_table(game_name: str, bots: Mapping[str, Bot]) -> Table:
    weighing = {title: bot for title, bot in bots.items() if bot.method == "weights"}
    return Table(
        ["Feature", *weighing, "Meaning"],
        [
            [name, *(number(bot.weights.get(name, 0.0)) for bot in weighing.values()), meaning]
            for name, meaning in kit_of(game_name).features.items()
        ],
        "A bot makes the move with the highest sum of weight times feature.",
    )


def tables_compared(figures: Figures, titles: Mapping[str, str], corner: str = "") -> Table:
    """The chief figures of some arms, each under its title."""
    metrics = figures.metrics[next(iter(titles))]
    rivals = any(map(figures.measured.has_rivals, titles))
    shown = ["length", "finishing", "fairness"] if rivals else ["length", "finishing"]
    return Table(
        [corner, *titles.values()],
        [
            [metric.label, *(cell(figures.estimates[arm].get(name), metric.unit) for arm in titles)]
            for name, metric in metrics.items()
            if metric.primary in shown or metric.featured or (rivals and name == "win-rate-order-1")
        ],
    )
