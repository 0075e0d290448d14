"""What is asked of each game, and the asking: at the standard table, then with other players and cards."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import click

import fairdeal
from analyses.cards.subjects import faces
from analyses.experiment import Experiment
from analyses.tuning.letters import relettered
from reports.wording import listed
from simulator.cards.export import deck_bytes
from simulator.games.alphabeetles.options import AS_IN_DECK, BONUS_KINDS
from simulator.options import Value
from simulator.words.vowels import is_vowel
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
        results = {}
        slowness = kit_of(self.experiment.game_name).expert_effort
        for name, divisor in {"children": 2, "experts": max(2, slowness * 2 / 3), OTHER_DECK: 2}.items():
            change = {"deck": self.other_deck} if name == OTHER_DECK else {"table": name}
            results[name] = self.ask(study, scale / divisor, **options, **change)
        return results

    @property
    def cross_checks(self) -> str:
        def cards(sign: int) -> str:
            counts = {letter: change * sign for letter, change in self._swapped.items()}
            return listed(f"{count} {letter.upper()}" for letter, count in counts.items() if count > 0)

        return (
            "Each question was asked again on smaller samples: with a table of children, with a table of "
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
