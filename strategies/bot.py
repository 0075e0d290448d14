"""What a bot is, and what each game's folder of bots must offer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal, Protocol

from simulator.fingerprints import fingerprint
from simulator.games.game import Dealing, Play, Setup
from simulator.options import Values
from simulator.sources import Source
from strategies.learning.recipe import Schooling, Training

if TYPE_CHECKING:
    from simulator.metrics import Rows
    from simulator.runs.preparation import Preparing
    from strategies.appraisal import Appraisal
    from strategies.learning.learnt import Learnt

Method = Literal["random", "greedy", "weights", "search", "learner", "python"]
WHIM = "whim"  # this weight says how careless a player is, and not what they like, so it stays with the seat


@dataclass(frozen=True)
class Bot:
    """Plain data, so that it can be saved with a run and sent to workers."""

    name: str
    description: str
    method: Method
    weights: Mapping[str, float] = field(default_factory=dict)  # one for every feature of the game
    attention: int = 0  # moves weighed from each group; 0 is all of them
    playouts: int = 0  # games played out for each decision, among its best moves; 0 trusts the weights
    source: Source | None = None  # the user's .toml or .py file
    target: str = ""  # a Python bot's class: `Class` in `source`, or an installed `module:Class`
    limits: Mapping[str, Any] = field(default_factory=dict)  # those of its kit's that it has, by name
    training: Training | None = None  # how it learns the game, if it does
    learnt: "Learnt | None" = field(default=None, compare=False, repr=False)  # once it has, at one set-up

    def with_limit(self, name: str, value: Any) -> "Bot":
        """An empty value lifts the limit."""
        limits = {**self.limits, name: value}
        return replace(self, limits={name: limit for name, limit in limits.items() if limit})

    @property
    def learns(self) -> bool:
        return bool(self.training and not self.training.saved)

    @property
    def own_file(self) -> Source | None:
        """Its file, if that is what a user names. A built-in bot has a file too, but goes by its name."""
        return self.source if self.source and self.name.startswith(self.source.name) else None


def bot_digest(bot: Bot) -> str:
    """Of its settings. A weight of 0 plays no part, so a game can gain features."""
    weights = {feature: float(weight) for feature, weight in bot.weights.items() if weight}
    return fingerprint(replace(bot, name="", description="", source=None, weights=weights, learnt=None))


def learners_at(bots: Sequence[Bot]) -> int:
    """How many independent learners share the table's games."""
    return max((bot.learnt.learners for bot in bots if bot.learnt), default=1)


class CompiledBots(Protocol):
    """The compiled bots of one table. Threads can share it."""

    def play(self, dealing: Dealing, start: int, stop: int) -> "Rows":
        """Whole games, when no seat has a Python bot."""

    def step(self, play: Play) -> None:
        """Makes the pending decision as `play` would have."""


@dataclass(frozen=True)
class Limit:
    """A way in which a bot may fall short as a person does. A value of 0, or "any", lifts it."""

    name: str  # as a bot file spells it
    values: Values
    phrase: Callable[[Any], str]  # completes "The bot ..."
    firm: bool = True  # a move beyond it is one that the bot cannot make, even to win or for want of another


@dataclass(frozen=True)
class Tip:
    """A piece of advice that a tournament tests, by giving one bot a taste for it."""

    question: str  # "Does opening with a long word pay?"
    feature: str  # a high weight on it follows the advice
    weight: float  # added to the bot's own; large enough to decide the moves that the advice is about
    following: str  # what a bot with that taste does: "opening with its longest word"
    opposite: str  # and one with the weight subtracted: "opening with its shortest word"
    # Added to the weights with either taste, so that the two differ in nothing but the advice.
    besides: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class BotKit:
    """Declared as KIT in `strategies/<game>/__init__.py`, beside a .toml file for each named bot."""

    features: Mapping[str, str]  # name -> what it measures in a move
    fixed: Mapping[Method, str]  # the bots that the rules define -> description
    seat: Callable[[Any, Sequence[Bot]], CompiledBots]  # (the game's Engine, a bot for each seat)
    chunk_games: int  # games that weighing bots play in about a quarter of a second
    # (the game's Engine, a bot of weights) -> what appraises a pending decision. None without features.
    appraiser: Callable[[Any, Bot], Callable[[Play], "Appraisal"]] | None = None
    # Feature -> what players do who like more of it, and less. Each follows "players who".
    habits: Mapping[str, Sequence[str]] = field(default_factory=dict)
    manners: Mapping[str, float] = field(default_factory=dict)  # weights that every style has, pay or not
    tips: Sequence[Tip] = ()
    limits: Sequence[Limit] = ()  # those that its bots can have
    ready: Mapping[str, Bot] = field(default_factory=dict)  # named bots that have no file
    refused: Mapping[str, str] = field(default_factory=dict)  # those that cannot play this game -> why
    # Seconds of a usual core for one game, where the model of the word games in cost.py does not apply.
    cost: Callable[[Setup, Sequence[Bot], Schooling], float] | None = None
    # For bots that learn: the same bots once they have, and the seconds that this takes, by what is learnt.
    teach: Callable[[Setup, Sequence[Bot], Schooling], "Preparing[list[Bot]]"] | None = None
    learning_costs: Callable[[Setup, Sequence[Bot], Schooling], Mapping[str, float]] = lambda *match: {}
    expert_effort: float = 12.0  # how many times as long a table of experts takes as the default table

    def limits_in_words(self, bot: Bot) -> dict[str, str]:
        return {one.name: one.phrase(bot.limits[one.name]) for one in self.limits if one.name in bot.limits}
