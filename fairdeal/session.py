"""One game with people in some of its seats. It depends only on its match, its number and their choices."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from simulator.cards import Card
from simulator.errors import BadInput, RunFailure
from simulator.games.game import Play, Transcript
from simulator.games.hosts import host_of
from simulator.games.scene import Confided, Host, Offer, Scene
from simulator.sheets.text import counted
from strategies.bot import Bot
from strategies.match import Match
from strategies.python_seat import python_bots_playing


@dataclass(frozen=True)
class ChosenMove:
    rank: int  # of the move, among those of its decision
    cards: tuple[int, ...] = ()  # the ids of those parted with, in order
    called: bool | None = None  # whether the scene's `call` was made; None leaves that to chance


@dataclass(frozen=True)
class Owed:
    """A move is half made, and waits for cards of the hand."""

    choice: ChosenMove
    count: int
    purpose: str
    scene: Scene


@dataclass(frozen=True)
class Moment:
    seat: int | None  # whose decision comes next, from 0; None when the game is over
    scene: Scene
    told: int  # lines of news until then


class _CardsWanted(Exception):
    """Leaves `Play.apply` in the middle, since a person answers in a later request."""


class Sitting:
    """Bots move at once, so it always waits for a person, or is over. Seats count from 0."""

    play: Play
    host: Host

    def __init__(
        self,
        match: Match,
        number: int,
        people: Sequence[int] = (),
        choices: Sequence[ChosenMove] = (),
        start: Transcript | None = None,
    ) -> None:
        """The choices follow the deal, or the moves in `start`, which other bots may have made."""
        self.match, self.number, self.people, self.start = match, number, tuple(people), start
        self.owed: Owed | None = None
        try:
            self._replay(choices)
        except _CardsWanted:
            raise ValueError("These choices were made in another game.") from None

    @property
    def now(self) -> Moment:
        return self.moments[-1]

    @property
    def ending(self) -> str:
        return self.match.setup.game.narrate(self.match.setup, self.play.transcript()).ending

    @property
    def last_person(self) -> int | None:
        """Whose the screen is when the game ends."""
        moved = (moment.seat for moment in reversed(self.moments) if moment.seat in self.people)
        return next(moved, next(iter(self.people), None))

    @property
    def names(self) -> list[str]:
        person = "you" if len(self.people) == 1 else "a person"
        return [person if seat in self.people else bot.name for seat, bot in enumerate(self.match.bots)]

    def choose(self, rank: int, called: bool = True) -> None:
        if self.owed or not 0 <= rank < len(self.play.moves()):
            raise BadInput("That move is no longer on offer. Choose again.")
        self._attempt(ChosenMove(rank, called=called))

    def part_with(self, cards: Sequence[int]) -> None:
        if not self.owed:
            raise BadInput("No cards are owed now.")
        held = {card.id for card in self.owed.scene.hand}
        if not len(cards) == len(held.intersection(cards)) == self.owed.count:
            raise BadInput(f"Choose exactly {counted(self.owed.count, 'card')} of your hand.")
        self._attempt(replace(self.owed.choice, cards=(*self.owed.choice.cards, *cards)))

    def undo(self) -> None:
        """Takes back the latest move by a person, whole or half made, and what the bots did after it."""
        kept, self.owed = self.choices if self.owed else self.choices[:-1], None
        self._replay(kept)

    def hint(self, adviser: Bot) -> str:
        """What `adviser` does in this seat, on a copy of the game."""
        trial = Sitting(self.match, self.number, self.people, self.choices, self.start)
        advisers = replace(self.match, bots=(adviser,) * len(self.match.bots))
        advisers.steps(self.number)[self.play.seat](trial.play)
        return f"In your place, the {adviser.name} bot {trial.host.deed()}. {self.host.pointer()}".strip()

    def _attempt(self, choice: ChosenMove) -> None:
        made = list(self.choices)
        try:
            self._make(choice)
            self.owed = None
        except _CardsWanted as wanted:
            self.owed = Owed(choice, *wanted.args)
            self._replay(made)
        except RunFailure:  # of a bot, or of the game itself: take the move back, so that the game can go on
            self._replay(made)
            raise

    def _replay(self, choices: Sequence[ChosenMove]) -> None:
        self.choices: list[ChosenMove] = []
        self.news: list[str] = []
        self.moments: list[Moment] = []
        if self.start:
            told = Recording(self.match, self.start)
            if not told.unbroken:
                raise ValueError("This game cannot go on from its transcript.")
            self.play, self.host, self.news, self.moments = told.play, told.host, told.news, told.moments[:-1]
        else:
            self.play = self.match.deal(self.number, record=True)
            self.host = host_of(self.match.setup, self.play)
        self.offers: Sequence[Offer] = ()
        with self._bots_playing():
            self._steps = self.match.steps(self.number)
        self._let_bots_move()
        for choice in choices:
            self._make(choice)

    def _make(self, choice: ChosenMove) -> None:
        if choice.called is not None:
            self.host.call_out(choice.called)
        self.play.apply(self.play.moves()[choice.rank], self._picker(iter(choice.cards)))
        self.choices.append(choice)
        self.news += self.host.news()
        self._let_bots_move()

    def _picker(self, ids: Iterator[int]) -> Callable[[Any, int], list[Card]]:
        def pick(view: Any, count: int) -> list[Card]:
            wanted = list(islice(ids, count))
            if len(wanted) < count:
                raise _CardsWanted(count, view.picking, self.host.scene())
            hand = {card.id: card for card in view.hand}
            return [hand[card] for card in wanted]

        return pick

    def _let_bots_move(self) -> None:
        while True:
            seat = None if self.play.over else self.play.seat
            scene = self.host.scene(self.last_person if seat is None else None)
            self.moments.append(Moment(seat, scene, len(self.news)))
            if seat is None or seat in self.people:
                self.offers = () if seat is None else self.host.offers()
                return
            with self._bots_playing():
                self._steps[seat](self.play)
            self.news += self.host.news()

    def _bots_playing(self) -> Any:
        return python_bots_playing() if self.match.holds_gil else nullcontext()


class Recording:
    """A transcript whose moves are known to be legal, with what a finished `Sitting` has to show."""

    def __init__(self, match: Match, transcript: Transcript) -> None:
        setup, play = match.setup, None
        self.match, self.names = match, ["as recorded"] * setup.players
        self.news: list[str] = []
        self.moments: list[Moment] = []
        self.host: Any = None
        self.unbroken = True  # one `play` has been through all of it, and could go on
        for step in setup.game.follow(setup.game.engine(setup), transcript, match.dealing, True):
            self.news += self.host.news() if play else []
            if step.play is not play:  # as in a new round
                self.unbroken = play is None
                play, self.host = step.play, host_of(setup, step.play)
            self.moments.append(Moment(step.play.seat, self.host.scene(), len(self.news)))
        if play is None:
            raise BadInput("That game has no moves. Choose another line.")
        self.play = play
        self.news += self.host.news()
        self.moments.append(Moment(None, self.host.scene(), len(self.news)))
        self.ending = "The record ends here."
        with suppress(LookupError, TypeError, ValueError):  # one that was typed may hold only the moves
            self.ending = setup.game.narrate(setup, transcript).ending


def as_heard(news: Sequence[str], seat: int | None) -> list[str]:
    """By one seat, or with None by everybody."""
    return [line.fuller.get(seat, line) if isinstance(line, Confided) else line for line in news]
