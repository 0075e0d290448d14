"""Gives the engine and an oracle the same table, and compares what they say."""

import random
from collections import Counter, defaultdict

import numpy as np
from hypothesis import reject
from scipy.stats import chisquare

from simulator.games.game import Dealing
from tests.oracles import alphabeetles, alphabeetles_games, spelled_out, spelled_out_games
from tests.support import entries_of, example_words, make, seated

_ORACLES = {
    "spelled-out": (spelled_out.Table, spelled_out_games.replay),
    "alphabeetles": (alphabeetles.Table, alphabeetles_games.replay),
}


class Pair:
    """One table, as `setup` for the engine and as `table` for the oracle. Takes the keywords of `make`."""

    def __init__(self, game, house=None, theme=None, **keywords):
        self.setup = setup = make(game, house=house, theme=theme, **keywords)
        self.in_force = {name: table for name, table in (house or {}).items() if setup.rules[name]}
        files = {table.get("when", {}).get("word-in") for table in self.in_force.values()} - {None}
        table, self._replay = _ORACLES[game]
        self.table = table(
            [vars(card) for card in setup.deck.cards],
            [words.known for words in setup.vocabularies],
            dict(setup.rules),
            self.in_force,
            {name: (theme or example_words(name)).known for name in files},
        )

    def replay(self, transcript):
        try:
            yield from self._replay(self.table, transcript)
        except spelled_out.Ambiguous:
            reject()

    def decisions(self, bots, numbers, seed=0):
        """What `replay` yields, over these games between bots. Each is also checked against its row."""
        match = seated(self.setup, bots, seed)
        self.table.limited = {
            seat
            for seat, bot in enumerate(match.bots, 1)
            if bot.limits.keys() & {"overlooks", "word-limit", "edit-limit"}
        }
        for number in numbers:
            transcript = match.transcript(number)
            yield from self.replay(transcript)
            self._check_row(row_of(match, number), transcript)

    def check(self, bots, numbers, seed=0):
        for _ in self.decisions(bots, numbers, seed):
            pass

    def _check_row(self, row, transcript):
        rounds, entries = transcript.get("rounds", [transcript]), entries_of(transcript)
        assert row["turns"] == sum(entry["kind"] not in ("draw", "swap") for entry in entries)
        assert row["first"] == rounds[0]["first"]
        assert row["winners"] == sum(1 << seat - 1 for seat in transcript["winners"])
        fired = Counter(name for told in (*rounds, *entries) for name in told.get("fired", ()))
        for place, (name, rule) in enumerate(self.in_force.items()):
            assert "forbid" in rule["then"] or row["house-fired"][place] == fired[name]

    def wander(self, seed):
        """(view, moves offered, move chosen) at each decision of one game, and its transcript.

        A kind of move is drawn first, so that rare kinds are made as often as common ones.
        """
        rng, decisions = random.Random(seed), []
        play = self.setup.game.engine(self.setup).deal(Dealing(seed), 0, record=True)
        while not play.over:
            offered, by_kind = list(play.moves()), defaultdict(list)
            for move in offered:
                by_kind[move.kind].append(move)
            chosen = rng.choice(rng.choice(list(by_kind.values())))
            decisions.append((play.view(), offered, chosen))
            play.apply(chosen)
        return decisions, play.transcript()


def row_of(match, number):
    return {column: values[0].tolist() for column, values in match.play(number, number + 1).items()}


def looks_even(counts):
    """False once in ten thousand times for fair counts. The tests are seeded, so they never flicker."""
    return chisquare(list(counts)).pvalue > 1e-4


def looks_uniform(picks, at_least=1000):
    """Whether each (choice, sorted options) was drawn evenly. An option may be listed several times."""
    rng = random.Random(0)
    ranks = [  # each is spread over its own slice of 0..1
        (options.index(choice) + rng.random() * options.count(choice)) / len(options)
        for choice, options in picks
        if options[1:]
    ]
    assert len(ranks) >= at_least, f"{len(ranks)} choices are too few to judge"
    return looks_even(np.histogram(ranks, bins=12, range=(0, 1))[0])
