"""A designer's own game for people: its `describe` is the scene, and its `moves` are the offers."""

from simulator.errors import BadInput
from simulator.games.plain.play import Play
from simulator.games.plain.story import move_text
from simulator.games.scene import Offer, Place, Scene, ShownCard
from simulator.setup import Setup
from simulator.wordplay.cards.deck import Card


class Host:
    """A `simulator.games.scene.Host`. The class does not say which moves are secret, so all are told."""

    prompt = ""
    spells = False

    def __init__(self, setup: Setup, play: Play) -> None:
        self._play, self._players, self._told = play, setup.players, 0

    def scene(self) -> Scene:
        return Scene((Place(),) * self._players, text=self._play.describe())

    def offers(self) -> list[Offer]:
        return [
            Offer(rank, move_text(self._play.printed(move))) for rank, move in enumerate(self._play.moves())
        ]

    def find(self, typed: str) -> list[Offer]:
        raise BadInput("Choose one of the moves offered.")

    def pointer(self) -> str:
        return ""

    def news(self) -> list[str]:
        entries = self._play.transcript()["moves"][self._told :]
        self._told += len(entries)
        return [f"Seat {entry['seat']}: {move_text(entry['move'])}" for entry in entries]

    def deed(self) -> str:
        return f"chooses {move_text(self._play.transcript()['moves'][-1]['move'])}"


def shown(card: Card) -> ShownCard:
    first, *others = card.traits.values() or [""]
    short = len(first) <= 3
    return ShownCard(card.id, first if short else "", "" if short else first, traits=tuple(others))
