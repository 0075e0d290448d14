"""A transcript, told for people. The host borrows its phrases."""

from collections.abc import Iterator, Sequence
from typing import Any

from simulator.games.game import Setup, Transcript
from simulator.sheets.text import listed
from simulator.story import Face, Spread, Step, Story
from simulator.wordplay.cards.deck import BLANK, LetterCard

Entry = dict[str, Any]
Top = tuple[LetterCard, str]  # a card, and the letter that it shows or stands for


def narrate(setup: Setup, transcript: Transcript) -> Story:
    rounds, steps, turns = transcript.get("rounds", [transcript]), [], 0
    for number, told in enumerate(rounds, 1):
        if number > 1:
            steps.append(Step(0, f"Round {number}. Seat {told['first']} begins.", _deal(setup, told)))
        board = _Board(setup, told["hands"])
        steps += [board.tell(turn, entry) for turn, entry in enumerate(told["moves"], turns + 1)]
        turns += len(told["moves"])
        if "rounds" in transcript and told["ending"]:
            left = ", ".join(map(str, board.held.values()))
            steps.append(Step(0, f"Round {number} is over. {_how(told, board)}. Cards left: {left}."))
    opening = f"{_teams(setup)}Seat {rounds[0]['first']} begins."
    ending = _match_ending(setup, transcript) if "rounds" in transcript else _ending(setup, transcript, board)
    return Story(transcript["number"], opening, _deal(setup, rounds[0]), tuple(steps), ending)


def words_made(transcript: Transcript) -> list[str]:
    rounds = transcript.get("rounds", [transcript])
    return [entry["word"].upper() for told in rounds for entry in told["moves"] if "word" in entry]


def _deal(setup: Setup, told: Transcript) -> tuple[Spread, ...]:
    cards = setup.deck.cards
    rows = {
        f"Seat {seat}": sorted(hand, key=lambda card: cards[card].letter)
        for seat, hand in enumerate(told["hands"], 1)
    }
    if told.get("stock"):
        rows["Stock, from the top"] = told["stock"]
    return tuple(Spread(label, tuple(_face(cards[card]) for card in ids)) for label, ids in rows.items())


def _teams(setup: Setup) -> str:
    teams = setup.rules["teams"]
    seats = (listed(range(team, setup.players + 1, teams)) for team in range(1, teams + 1))
    return "".join(f"Team {team} is seats {members}. " for team, members in enumerate(seats, 1))


class _Board:
    """Follows the cards. It judges nothing: the transcript says what happened."""

    def __init__(self, setup: Setup, hands: Sequence[Sequence[int]]) -> None:
        self.cards, self.faces = setup.deck.cards, setup.deck.faces
        self.skipping = {rule.name for rule in setup.house_rules if "skip-next" in rule.then}
        self.held = {seat: len(hand) for seat, hand in enumerate(hands, 1)}
        self.tops: dict[int, list[Top]] = {}
        self.zone_sizes = dict.fromkeys(self.held, 0)

    def tell(self, turn: int, entry: Entry) -> Step:
        old_word = "".join(letter for _, letter in self.tops.get(entry.get("zone", 0), ()))
        seat, clauses, spreads = entry["seat"], [action(entry, old_word)], []
        following = seat % len(self.held) + 1
        if entry["kind"] != "pass":
            spreads.append(Spread(f"Zone {entry['zone']}", self._lay(entry)))
            laid = [top for top in self.tops[entry["zone"]] if top[0].id in entry["cards"]]
            blanks = [letter.upper() for card, letter in laid if card.kind == BLANK]
            if blanks:
                clauses[0] += f" with {'blanks' if blanks[1:] else 'a blank'} for {listed(blanks)}"
        for key, verb, label, giver, taker in (
            ("discards", "discards", "Discards", seat, None),
            ("given", f"hands seat {entry.get('to')}", "Gives", seat, entry.get("to")),
            ("traded", "trades in", "Trades", seat, None),
            ("drew", "draws", "Draws", None, seat),
            ("next-drew", f"makes seat {following} draw", f"Seat {following} draws", None, following),
        ):
            if moved := [self.cards[card] for card in entry.get(key, ())]:
                clauses.append(f"{verb} {listed(map(_name, moved))}")
                spreads.append(Spread(label, tuple(map(_face, moved))))
                for holder, change in ((giver, -len(moved)), (taker, len(moved))):
                    if holder:
                        self.held[holder] += change
        if self.skipping.intersection(entry.get("fired", ())):
            clauses.append(f"makes seat {following} lose a turn")
        reasons = reasons_for(entry)
        because = f" ({', '.join(reasons)})" if reasons else ""
        left = f"{self.held[seat] or 'No'} card{'' if self.held[seat] == 1 else 's'} left."
        return Step(turn, f"Seat {seat} {listed(clauses)}{because}. {left}", tuple(spreads))

    def _lay(self, entry: Entry) -> tuple[Face, ...]:
        seat, zone, laid = entry["seat"], entry["zone"], [self.cards[card] for card in entry["cards"]]
        if entry["kind"] == "rebuild":
            self.held[seat] += self.zone_sizes[zone]
            self.zone_sizes[zone] = 0
        self.held[seat] -= len(laid)
        self.zone_sizes[zone] += len(laid)
        under: list[Top | None] = list(self.tops[zone]) if entry["kind"] == "edit" else [None] * len(laid)
        for place in entry["added"]:
            under.insert(place, None)
        self.tops[zone] = next(self._spell(entry["word"], under, laid), [])
        return tuple(
            Face(letter.upper(), BLANK if card.kind == BLANK else card.picture, card in laid)
            for card, letter in self.tops[zone]
        )

    def _spell(
        self, word: str, under: Sequence[Top | None], laid: Sequence[LetterCard]
    ) -> Iterator[list[Top]]:
        """The tops that spell `word`. With blanks or long faces, the first to fit may be a dead end."""
        if not under:
            yield from () if word or laid else [[]]
            return
        choices = [(under[0], laid)] if under[0] else []
        if laid:
            letters = self.faces if laid[0].kind == BLANK else [laid[0].letter]
            choices += [
                ((laid[0], each), laid[1:]) for each in letters if not (under[0] and under[0][1] == each)
            ]
        for top, unused in choices:
            if word.startswith(top[1]):
                yield from ([top, *rest] for rest in self._spell(word[len(top[1]) :], under[1:], unused))


def action(entry: Entry, old_word: str) -> str:
    if entry["kind"] == "pass":
        return "passes"
    new, old = entry["word"].upper(), old_word.upper()
    whose = "their" if entry["zone"] == entry["seat"] else f"seat {entry['zone']}'s"
    return {
        "lay": f"lays {new}",
        "edit": f"turns {whose} {old} into {new}",
        "rebuild": f"picks up {old} to lay {new}",
    }[entry["kind"]]


def reasons_for(entry: Entry) -> list[str]:
    """The bonuses that it earned, and the house rules that it set off."""
    bonuses = [f"{bonus} bonus" for bonus in entry.get("bonuses", ())]
    return bonuses + [f"house rule {name}" for name in entry.get("fired", ())]


def _face(card: LetterCard) -> Face:
    return Face(card.letter.upper(), BLANK if card.kind == BLANK else card.picture)


def _name(card: LetterCard) -> str:
    return "a blank" if card.kind == BLANK else card.letter.upper()


def _how(told: Transcript, board: _Board) -> str:
    if told["ending"] == "win":
        out = [seat for seat, held in board.held.items() if not held]
        return f"Seats {listed(out)} go out" if out[1:] else f"Seat {out[0]} goes out"
    return (
        "Every player has passed in a row" if told["ending"] == "stalemate" else "The turn limit is reached"
    )


def _who_wins(setup: Setup, winners: Sequence[int]) -> str:
    teams = setup.rules["teams"]
    noun, sides = ("Team", [seat for seat in winners if seat <= teams]) if teams else ("Seat", winners)
    return f"{noun}s {listed(sides)} share the win" if sides[1:] else f"{noun} {sides[0]} wins"


def _ending(setup: Setup, transcript: Transcript, board: _Board) -> str:
    winners, when = transcript["winners"], f"on turn {len(transcript['moves'])}"
    if transcript["ending"] is None:
        return "The game is not over."
    how = _how(transcript, board)
    if not winners:
        return f"{how}, {when}. Nobody wins."
    if transcript["ending"] != "win":
        return f"{how}, {when}. {_who_wins(setup, winners)} with the fewest cards."
    if setup.rules["teams"]:
        return f"{how}, {when}. {_who_wins(setup, winners)}."
    return f"{how} and {'share the win' if winners[1:] else 'wins'}, {when}."


def _match_ending(setup: Setup, transcript: Transcript) -> str:
    teams, scores = setup.rules["teams"], transcript["scores"]
    totals = [sum(scores[team::teams]) for team in range(teams)] or scores
    told = f"Cards left over all rounds, by {'team' if teams else 'seat'}: {', '.join(map(str, totals))}."
    if not transcript["winners"]:
        return f"The game is not over. {told}"
    return f"{_who_wins(setup, transcript['winners'])} with the lowest total. {told}"
