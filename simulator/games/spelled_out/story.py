"""A transcript, told for people."""

from collections.abc import Sequence
from typing import Any

from simulator.games.game import Transcript
from simulator.setup import Setup
from simulator.story import Face, Spread, Step, Story
from simulator.wordplay.cards.deck import Card


def narrate(setup: Setup, transcript: Transcript) -> Story:
    cards = setup.deck.cards
    deal = tuple(
        Spread(
            f"Seat {seat}",
            tuple(map(_face, sorted((cards[card] for card in hand), key=lambda card: card.letter))),
        )
        for seat, hand in enumerate(transcript["hands"], 1)
    )
    board = _Board(cards, transcript["hands"])
    steps = tuple(board.tell(turn, entry) for turn, entry in enumerate(transcript["moves"], 1))
    words = tuple(entry["word"].upper() for entry in transcript["moves"] if "word" in entry)
    opening = f"Seat {transcript['first']} begins."
    return Story(transcript["number"], opening, deal, steps, _ending(transcript), words)


class _Board:
    """Follows the cards. It judges nothing: the transcript says what happened."""

    def __init__(self, cards: Sequence[Card], hands: Sequence[Sequence[int]]) -> None:
        self.cards = cards
        self.held = {seat: len(hand) for seat, hand in enumerate(hands, 1)}
        self.tops: dict[int, list[Card]] = {}
        self.zone_sizes = dict.fromkeys(self.held, 0)

    def tell(self, turn: int, entry: dict[str, Any]) -> Step:
        seat, action, spreads = entry["seat"], self._action(entry), []
        if entry["kind"] != "pass":
            spreads.append(Spread(f"Zone {entry['zone']}", self._lay(entry)))
        clauses = [action]
        for key, verb, label in (
            ("discards", "discards", "Discards"),
            ("given", f"hands seat {entry.get('to')}", "Gives"),
        ):
            if parted := [self.cards[card] for card in entry.get(key, ())]:
                clauses.append(f"{verb} {_listed([card.letter.upper() for card in parted])}")
                spreads.append(Spread(label, tuple(map(_face, parted))))
                self.held[seat] -= len(parted)
        if "to" in entry:
            self.held[entry["to"]] += len(entry["given"])
        reasons = [f"{bonus} bonus" for bonus in entry.get("bonuses", ())]
        reasons += [f"house rule {name}" for name in entry.get("fired", ())]
        because = f" ({', '.join(reasons)})" if reasons else ""
        left = f"{self.held[seat] or 'No'} card{'s' * (self.held[seat] != 1)} left."
        return Step(turn, f"Seat {seat} {_listed(clauses)}{because}. {left}", tuple(spreads))

    def _action(self, entry: dict[str, Any]) -> str:
        if entry["kind"] == "pass":
            return "passes"
        new, old = (
            entry["word"].upper(),
            "".join(card.letter for card in self.tops.get(entry["zone"], ())).upper(),
        )
        whose = "their" if entry["zone"] == entry["seat"] else f"seat {entry['zone']}'s"
        return {
            "lay": f"lays {new}",
            "edit": f"turns {whose} {old} into {new}",
            "rebuild": f"picks up {old} to lay {new}",
        }[entry["kind"]]

    def _lay(self, entry: dict[str, Any]) -> tuple[Face, ...]:
        seat, zone, laid = entry["seat"], entry["zone"], [self.cards[card] for card in entry["cards"]]
        if entry["kind"] == "rebuild":
            self.held[seat] += self.zone_sizes[zone]
            self.zone_sizes[zone] = 0
        self.held[seat] -= len(laid)
        self.zone_sizes[zone] += len(laid)
        under: list[Card | None] = list(self.tops[zone]) if entry["kind"] == "edit" else [None] * len(laid)
        for place in entry["added"]:
            under.insert(place, None)
        self.tops[zone] = _spell(entry["word"], under, laid) or []
        return tuple(_face(card, card in laid) for card in self.tops[zone])


def _spell(word: str, under: Sequence[Card | None], laid: Sequence[Card]) -> list[Card] | None:
    """The tops that spell `word`. With cards of several letters, the first that fits may be a dead end."""
    if not under:
        return None if word or laid else []
    choices = [(under[0], laid)] if under[0] else []
    if laid and not (under[0] and under[0].letter == laid[0].letter):
        choices.append((laid[0], laid[1:]))
    for card, unused in choices:
        if (
            word.startswith(card.letter)
            and (rest := _spell(word[len(card.letter) :], under[1:], unused)) is not None
        ):
            return [card, *rest]
    return None


def _face(card: Card, fresh: bool = False) -> Face:
    return Face(card.letter.upper(), card.picture, fresh)


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), items[-1])))


def _ending(transcript: Transcript) -> str:
    winners, turns = [str(seat) for seat in transcript["winners"]], len(transcript["moves"])
    if transcript["ending"] is None:
        return "The game is not over."
    if transcript["ending"] == "win":
        return f"Seat {winners[0]} goes out and wins, on turn {turns}."
    how = (
        "Every player has passed in a row"
        if transcript["ending"] == "stalemate"
        else "The turn limit is reached"
    )
    if not winners:
        return f"{how}, on turn {turns}. Nobody wins."
    who = f"Seat {winners[0]} wins" if len(winners) == 1 else f"Seats {_listed(winners)} share the win"
    return f"{how}, on turn {turns}. {who} with the fewest cards."
