"""AlphaBeetles: the table spells one word together, and whoever has the last say in it takes the points.

Each round starts from a random capital. In turn, players add a lowercase card (or a wild) that keeps the text
on its way to a word they know. A player who cannot is stuck, and may cover the last letter with another,
or draw a card and play it at once if it fits. Whoever makes the text a whole word holds the claim, and wins
the round if the turn comes back to them with the claim still theirs. They collect the pot: the points of
every letter laid, covered or not.

Doubles go underneath a letter, and double it or the whole pot. A swap trades a card with an opponent or the
deck. A minus takes the pot's worth from an opponent's score. A stuck player may also seize a claim by playing
a double-winner or a minus alone. A player left with one card must shout, or draw. After the last round the
highest score wins.
"""

from simulator.games.alphabeetles.deck import deal_sizes, prepare, read_deck
from simulator.games.alphabeetles.house import HOUSE_VOCABULARY
from simulator.games.alphabeetles.options import OPTIONS
from simulator.games.alphabeetles.rulebook import stated
from simulator.games.game import ALL_PARTS, Game, lazily

GAME = Game(
    name="alphabeetles",
    title="AlphaBeetles",
    credit="AlphaBeetles belongs to its publisher. These rules are paraphrased from its published rulebook.",
    rules_version=1,
    options=OPTIONS,
    stated=stated,
    parts=ALL_PARTS,
    house=HOUSE_VOCABULARY,
    read_deck=read_deck,
    prepare=prepare,
    hand_sizes=deal_sizes,
    metrics=lazily(f"{__name__}.metrics", "metrics"),
    narrate=lazily(f"{__name__}.people.story", "narrate"),
    words_made=lazily(f"{__name__}.people.story", "words_made"),
    engine=lazily(f"{__name__}.engine", "Engine"),
    follow=lazily(f"{__name__}.people.transcript_replay", "follow"),
)
