"""One arm's own figures, and the sentences that describe its game."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from analyses.evaluation.figures import Figures
from analyses.evaluation.verdicts import MATTERS, NO_EFFECT, UNSURE, Verdict, primary_metrics
from analyses.statistics.estimate import Estimate
from reports.wording import amount, counted, in_100, listed, minutes, number, ordinal
from simulator.metrics import DECIDED_ORDER, ORDER, SEATS, Family, Metric

if TYPE_CHECKING:
    from strategies.match import Match

FEW_GAMES = 100  # below this, "35 of every 100" would claim more than was seen


@dataclass(frozen=True)
class Arm:
    figures: Figures
    name: str

    @property
    def match(self) -> "Match":
        return self.figures.arms[self.name]

    @property
    def players(self) -> int:
        return self.match.setup.players

    @property
    def has_rivals(self) -> bool:
        return self.figures.measured.has_rivals(self.name)

    @property
    def metrics(self) -> dict[str, Metric]:
        return dict(self.figures.metrics[self.name])

    def primary(self, topic: str) -> Metric:
        return self.metrics[primary_metrics(self.figures.measured, self.name)[topic]]

    def figure(self, metric: Metric) -> Estimate | None:
        """None for a gap between winners where nobody won: its 0 would read as perfectly fair."""
        if metric.kind == "spread" and not self.decided:
            return None
        return self.figures.estimates[self.name].get(metric.name)

    def members(self, family: Family) -> dict[str, Estimate]:
        known, metrics = self.figures.estimates[self.name], self.figures.metrics[self.name]
        return {
            metrics[name].member: figure for name, figure in known.items() if metrics[name].family == family
        }

    @property
    def decided(self) -> int:
        """The games that somebody won."""
        return round(sum(share.value for share in self.members(ORDER).values()) * self.figures.games)

    @property
    def mostly_unwon(self) -> bool:
        return self.decided * 2 < self.figures.games

    @property
    def turns(self) -> Estimate:
        known = self.figures.estimates[self.name]
        return known.get("turns-finished") or known["turns"]

    @property
    def uneven(self) -> bool:
        """Whether the seats differ in their players or their hands."""
        setup = self.match.setup
        traits = [
            [bot.name for bot in self.match.bots],
            [words.digest for words in setup.vocabularies],
            setup.hand_sizes,
        ]
        return any(len(set(trait)) > 1 for trait in traits)

    @property
    def fixed_order(self) -> bool:
        return self.figures.fixed_order(self.name)

    @property
    def by_role(self) -> bool:
        """Whether the turn order cannot be told from the roles."""
        return self.name in self.figures.measured.by_role

    @property
    def confounded(self) -> bool:
        """Whether a gap between places could as well be a gap between players."""
        return (self.uneven and self.fixed_order) or self.figures.unequal_in_fixed_seats(self.name)

    @property
    def outsider(self) -> int | None:
        """Where the seats differ: the one that wins least, if that is surely under half an even share."""
        wins = self.members(SEATS)
        if not (self.uneven and self.has_rivals and wins):
            return None
        seat = min(wins, key=lambda seat: wins[seat].value)
        return int(seat) if wins[seat].high < self.decided / self.figures.games / self.players / 2 else None

    @property
    def duration(self) -> str:
        return amount(self.turns.value, "turns")

    def seat_name(self, seat: int) -> str:
        """Seat 1, with whatever sets it apart from the other seats."""
        match = self.match
        traits = [
            [bot.name for bot in match.bots],
            [words.name for words in match.setup.vocabularies],
            [counted(size, "card") for size in match.setup.hand_sizes],
        ]
        if len(set(zip(*traits[:2], strict=False))) <= len(set(traits[0])):
            del traits[1]  # the bot's name says it already
        own = [trait[seat - 1] for trait in traits if len(set(trait)) > 1]
        return f"seat {seat} ({', '.join(own)})" if own else f"seat {seat}"


def length_sentence(arm: Arm) -> str:
    if arm.figures.games == 1:
        return f"The one game lasted {arm.duration}."
    if arm.figures.games < FEW_GAMES:
        return f"These {arm.figures.games} games lasted {arm.duration} on average."
    long = arm.figures.estimates[arm.name].get("turns-p90")
    tail = f", and nine in ten end within {amount(long.value, 'turns')}" if long else ""
    pace = arm.figures.experiment.seconds_per_turn
    time = f"{minutes(arm.turns.value, pace)}, if a turn takes {pace:g} seconds"
    return f"A game lasts {arm.duration} on average ({time}){tail}."


def order_judgement(arm: Arm, verdict: Verdict) -> str:
    """A clause without its capital or full stop."""
    if not arm.has_rivals:
        return "nobody plays against anybody, so turn order is no matter of fairness"
    if not arm.decided:
        return "nobody won a game, so turn order cannot be judged"
    if arm.by_role:
        return "who moves first goes with the roles here, so turn order cannot be judged"
    subject, fair, unfair = ("turn order is", "fair", "unfair")
    if arm.confounded:
        subject, fair, unfair = ("the seats are", "evenly matched", "unevenly matched")
    if verdict.label == MATTERS:
        return f"{subject} {unfair}"
    if verdict.label == NO_EFFECT:
        return f"{subject} nearly {fair}" if verdict.direction else f"{subject} {fair}"
    if verdict.borderline:
        return f"{subject} slightly {unfair}, by about the least that players would notice"
    if verdict.direction:
        return f"{subject} not quite {fair}, though players may not notice"
    if arm.mostly_unwon:
        return f"too few games were won to say whether {subject} {fair}"
    return f"these games cannot say whether {subject} {fair}"


def order_label(arm: Arm, verdict: Verdict) -> str:
    """As `order_judgement`, for a table's cell."""
    if not arm.has_rivals:
        return "no rivals"
    if not arm.decided:
        return "nobody won"
    fair, unfair = ("even seats", "uneven seats") if arm.confounded else ("fair", "unfair")
    if verdict.label != UNSURE:
        return unfair if verdict.label == MATTERS else fair
    if verdict.direction:
        return "borderline" if verdict.borderline else "uneven, size in doubt"
    return UNSURE


def order_figures(arm: Arm, verdict: Verdict) -> str:
    """The best place and the worst, as a clause. "" where that would be mostly luck, or a matter of seats."""
    shares = {int(place): share.value for place, share in arm.members(DECIDED_ORDER).items()}
    if (
        arm.decided < FEW_GAMES
        or not (shares and arm.has_rivals)
        or arm.confounded
        or (verdict.label == UNSURE and not verdict.direction)
    ):
        return ""
    best, *_, worst = sorted(shares, key=lambda place: -shares[place])
    most, least = f"whoever moves {ordinal(best)}", f"whoever moves {ordinal(worst)}"
    games = "games" if arm.decided == arm.figures.games else "finished games"
    return (
        f"{most} wins {in_100(shares[best])} of every 100 {games} and {least} wins "
        f"{in_100(shares[worst])}; a fair share is {number(100 / arm.players)}"
    )


def order_sentence(arm: Arm, verdict: Verdict) -> str:
    """As `order_judgement`, with its figures."""
    figures = order_figures(arm, verdict)
    return order_judgement(arm, verdict) + (f": {figures}" if figures else "")


def seats_sentence(arm: Arm) -> str:
    """Each seat's wins, as a clause."""
    wins = [
        f"{arm.seat_name(int(seat))} wins {amount(share.value, 'share')}"
        for seat, share in arm.members(SEATS).items()
    ]
    return f"{listed(wins)} of {'all' if arm.figures.games >= FEW_GAMES else 'these few'} games"


CONFOUNDED = "Unlike players or roles keep their places, so the gap between seats may be their doing."
