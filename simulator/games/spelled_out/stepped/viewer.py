"""A seat's view, from the numbers that `stepping.show` writes. It has no way to the rest of the game."""

from collections.abc import Sequence

from simulator.games.spelled_out.kernels.lexicon import Lexicon
from simulator.games.spelled_out.kernels.state import NO_ZONE
from simulator.games.spelled_out.kernels.stepping import SHOWN
from simulator.games.spelled_out.stepped.move_list import places_in
from simulator.games.spelled_out.views import View, Zone
from simulator.options import Rules
from simulator.wordplay.cards.deck import LetterCard


class Viewer:
    def __init__(self, cards: Sequence[LetterCard], lexicon: Lexicon, rules: Rules, sides: list[int]) -> None:
        self._cards, self._lexicon, self._rules, self._sides = cards, lexicon, rules, sides
        self._scores, self._tops = SHOWN + len(sides), SHOWN + 2 * len(sides)  # where they begin

    def zone(self, shown: Sequence[int]) -> Zone:
        """That of the latest move."""
        entry, size, length = shown[SHOWN - 3 : SHOWN]
        tops = tuple([self._cards[card] for card in shown[self._tops : self._tops + length]])
        spelling = self._lexicon.spelling(entry) if length else ()
        return Zone("".join(spelling), tops, size, spelling)

    def view(self, facts: tuple[Sequence[int], tuple[Zone, ...], str]) -> View:
        shown, zones, picking = facts
        seat, _, _, turns, first, last_zone, stock_size, round_, *_, length = shown[:SHOWN]
        return View(
            seat=seat + 1,
            hand=tuple([self._cards[card] for card in sorted(shown[self._tops + length :])]),
            hand_sizes=tuple(shown[SHOWN : self._scores]),
            zones=zones,
            turn=turns + 1,
            rules=self._rules,
            first=first + 1,
            last_zone=None if last_zone == NO_ZONE else last_zone + 1,
            stock_size=stock_size,
            team=tuple([mate + 1 for mate in places_in(self._sides[seat])]),
            round=round_ + 1,
            scores=tuple(shown[self._scores : self._tops]),
            picking=picking,
        )
