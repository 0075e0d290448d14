"""Spelled Out: be the first to empty your hand by making words.

Each player has a zone. On a turn they lay a word in their own empty zone, or edit the word in any zone by
covering letters and adding new ones. A player who can do neither may pick up their zone and rebuild it as
another word, or pass. Two optional bonuses earn free discards: a card that pictures the word, and cards that
share a trait. docs/spelled-out.md has the exact rules.
"""

from simulator.games.game import ALL_PARTS, Game, lazily
from simulator.games.spelled_out.checks import idle_house_rule
from simulator.games.spelled_out.deck import deal_sizes, prepare, read_deck
from simulator.games.spelled_out.house import HOUSE_VOCABULARY
from simulator.games.spelled_out.options import OPTIONS
from simulator.games.spelled_out.rulebook import stated

GAME = Game(
    name="spelled-out",
    title="Spelled Out",
    credit="Spelled Out, a game for the CLEVER deck, is by Vincent Paone of Dad's Gaming Addiction.",
    rules_version=2,
    options=OPTIONS,
    stated=stated,
    parts=ALL_PARTS,
    house=HOUSE_VOCABULARY,
    read_deck=read_deck,
    prepare=prepare,
    hand_sizes=deal_sizes,
    house_doubts=idle_house_rule,
    metrics=lazily(f"{__name__}.metrics", "metrics"),
    narrate=lazily(f"{__name__}.people.story", "narrate"),
    words_made=lazily(f"{__name__}.people.story", "words_made"),
    engine=lazily(f"{__name__}.engine", "Engine"),
    follow=lazily(f"{__name__}.people.transcript_replay", "follow"),
)
