"""What is asked of each game, and the asking: at the standard table, then with other players and cards."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import click

import fairdeal
from analyses.cards.subjects import faces
from analyses.experiment import Experiment
from analyses.tune.letters import relettered
from fairdeal.run import document_of
from reports.charts import Chart
from reports.document import Block, Bullets, Paragraph, Section
from reports.text import slug
from reports.wording import listed
from simulator.games.alphabeetles.options import AS_IN_DECK, BONUS_KINDS
from simulator.options import Value
from simulator.wordplay.cards.export import deck_bytes
from simulator.wordplay.words.vowels import is_vowel
from strategies.bot import kit_of


@dataclass(frozen=True)
class Plan:
    extra: str  # what the game's optional parts are called
    extras: Mapping[str, tuple[str, Value, Value]]  # option -> its name in a sentence, its value off, and on
    deals: Sequence[int]
    handicaps: Sequence[str]  # what may change to give a child an even game


PLANS = {
    "spelled-out": Plan(
        "optional rule",
        {f"{kind}-bonus": (f"the {kind} bonus", False, True) for kind in ("picture", "matching")},
        (5, 7, 9, 11, 13, 15, 19, 26, 39),  # from 9 up, these share the whole deck among 8 players down to 2
        ["handicap"],
    ),
    "alphabeetles": Plan(
        "bonus card",
        {
            f"{kind}-cards": (f"the {kind} card".replace("card card", "card"), 0, AS_IN_DECK)
            for kind in BONUS_KINDS
        },
        (3, 5, 7, 9, 11),
        ["handicap", "hands"],  # a hand that is never dealt again helps in the first round only
    ),
}

OTHER_DECK = "fewer vowels"


@dataclass(frozen=True)
class Finding:
    verdict: Sequence[str]  # for the top of the report
    section: Section


def charts_of(result: Any, *names: str) -> list[Block]:
    """Those of the study's own report, by name."""
    blocks = (block for section in document_of(result).sections for block in section.blocks)
    return [
        block for block in blocks if isinstance(block, Chart) and slug(block.name or block.label) in names
    ]


def depends_on(sentences: Sequence[str]) -> list[Block]:
    return [Paragraph("Does it depend on the players or the deck?"), Bullets(sentences)]


class Inquiry:
    """Runs studies of one game through the public API, and counts their games."""

    def __init__(self, game: str, games: int, jobs: int | None, scratch: Path) -> None:
        self.plan, self.games, self.played = PLANS[game], games, 0
        self.experiment = Experiment(game_name=game)
        self._jobs = jobs
        self._swapped = _fewer_vowels(self.experiment)
        self.other_deck = scratch / "fewer-vowels.csv"
        self.other_deck.write_bytes(deck_bytes(relettered(self.experiment.read_deck(), self._swapped)))

    def ask(self, study: Callable[..., fairdeal.Run], scale: float = 1, **options: Any) -> Any:
        """The result of a study with `scale` times the usual games in each arm."""
        game, games = self.experiment.game_name, max(round(self.games * scale), 1)
        click.echo(f"{game}: {study.__name__}, {games:,} games an arm", err=True)
        run = study(game=game, games=games, jobs=self._jobs, **options)
        summary = run.summary
        self.played += summary["games"] * len(summary["arms"]) + summary.get("search", {}).get("games", 0)
        return run.result

    def elsewhere(
        self, study: Callable[..., fairdeal.Run], scale: float = 1, **options: Any
    ) -> dict[str, Any]:
        """The same study, smaller, under names that can follow "with"."""
        slowness = kit_of(self.experiment.game_name).expert_effort
        # Children of one age: among unlike players, a gap in the turn order could be one of skill.
        others: dict[str, tuple[float, dict[str, Any]]] = {
            "eight-year-olds": (2, {"bots": "eight-year-old"}),
            "experts": (max(2, slowness * 2 / 3), {"table": "experts"}),
            OTHER_DECK: (2, {"deck": self.other_deck}),
        }
        return {
            name: self.ask(study, scale / divisor, **options, **change)
            for name, (divisor, change) in others.items()
        }

    @cached_property
    def audit(self) -> Any:
        return self.ask(fairdeal.audit)

    @property
    def cross_checks(self) -> str:
        def cards(sign: int) -> str:
            counts = {letter: change * sign for letter, change in self._swapped.items()}
            return listed(f"{count} {letter.upper()}" for letter, count in counts.items() if count > 0)

        return (
            "Each question was asked again on smaller samples: with a table of eight-year-olds, with one of "
            f"experts, and with the standard players but {OTHER_DECK} in the deck ({cards(-1)} replaced by "
            f"{cards(1)}). That deck is one probe of how much the stand-in's letters matter. An answer that "
            "survives it may still fail with the published cards, whose letters, pictures and points may "
            "differ in other ways."
        )


def _fewer_vowels(experiment: Experiment) -> dict[str, int]:
    """A third of each vowel's copies go to the commonest consonants."""
    copies = Counter({face.letter: len(face.cards) for face in faces(experiment.read_deck()) if face.letter})
    lost = {letter: -(count // 3) for letter, count in copies.items() if is_vowel(letter) and count >= 3}
    consonants = [letter for letter, _ in copies.most_common() if not is_vowel(letter)]
    return lost | Counter(islice(cycle(consonants), -sum(lost.values())))
