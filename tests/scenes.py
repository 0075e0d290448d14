"""Games with every card placed by the test, played move by move."""

from itertools import count

from tests.support import make, picture_deck, points_deck, word_list


class _Scene:
    def __init__(self, game, deck, words, rules):
        lists = [word_list(each) for each in words] if isinstance(words, list) else word_list(words)
        self.setup = make(game, deck=deck, words=lists, **rules)
        self.engine = self.setup.game.engine(self.setup)

    @property
    def seat(self):
        return self.play.seat + 1

    @property
    def hand_sizes(self):
        return list(self.play.view().hand_sizes)

    def moves(self, kind=None, **fields):
        wanted = fields | ({"kind": kind} if kind else {})
        return [move for move in self.play.moves() if all(getattr(move, k) == v for k, v in wanted.items())]

    def kinds(self):
        return {move.kind for move in self.moves()}

    def words(self, kind=None, **fields):
        return {move.word for move in self.moves(kind, **fields)}

    def _make(self, kind, **fields):
        (move,) = self.moves(kind, **fields)
        self.play.apply(move)
        return self


def _numbered(rows):
    ids = count()
    return [[next(ids) for _ in row.split()] for row in rows]


class SpelledOut(_Scene):
    """Hands are in the notation of `picture_deck`, and ids run through them and the stock. Seat 1 begins.

    `words` is one text for everybody, or a list with one a seat.
    """

    def __init__(self, hands, words, stock="", **rules):
        rules = {"players": len(hands), "deal_size": 1, **rules}
        super().__init__("spelled-out", picture_deck(" ".join([*hands, stock])), words, rules)
        self.play = self.engine.arrange(_numbered(hands), 1)

    def do(self, kind, word=None, **fields):
        return self._make(kind, word=word, **fields)

    @property
    def last(self):
        return self.play.transcript()["moves"][-1]

    @property
    def outcome(self):
        transcript = self.play.transcript()
        return (transcript["ending"], transcript["winners"]) if self.play.over else None


class AlphaBeetles(_Scene):
    """Cards are in the notation of `points_deck`, and ids run through the hands, the deck and the capital.

    Seat 1 begins. Unless the test says otherwise there is one round, and nobody forgets to shout.
    """

    def __init__(self, capital, hands, words, /, deck="", **rules):
        rules = {"players": len(hands), "deal_size": 1, "rounds": 1, "forget_chance": 0, **rules}
        rows = [*hands, deck, capital]
        super().__init__("alphabeetles", points_deck(" ".join(rows)), words, rules)
        *held, pile, (first_letter,) = _numbered(rows)
        self.play = self.engine.arrange(held, pile, first_letter, 1)

    def do(self, kind, letter=None, under=(), **fields):
        """A letter is laid from its own card if the hand has one, and else from a wild."""
        face = {"face": letter} if letter and self.moves(kind, face=letter) else {}
        return self._make(kind, letter=letter, under=under, **face, **fields)

    def letters(self, kind, **fields):
        return {move.letter for move in self.moves(kind, **fields)}

    @property
    def hand(self):
        return sorted(card.letter or card.kind for card in self.play.view().hand)

    @property
    def scores(self):
        return list(self.play.transcript()["scores"] if self.play.over else self.play.view().scores)

    @property
    def rounds(self):
        return self.play.transcript()["rounds"]

    @property
    def outcome(self):
        """Of the first round."""
        return tuple(self.rounds[0][key] for key in ("ending", "word", "winner", "points"))
