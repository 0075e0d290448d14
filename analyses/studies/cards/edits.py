"""Changes to the deck that the cards' figures suggest. Each is played on fresh deals before it is advised."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from analyses.deck.letters import relettered
from analyses.evaluation.advice import Evidence
from analyses.evaluation.budget import Batch
from analyses.evaluation.figures import Figures, Record
from analyses.evaluation.lineups import on_own_deals
from analyses.evaluation.measure import change, measure
from analyses.evaluation.skill import plan_skill
from analyses.evaluation.survey import Survey, ask_styles, plan_styles
from analyses.evaluation.verdicts import Verdict, overall, verdict_records, with_topics
from analyses.experiment import BASELINE, Changes, Experiment, name_changes
from analyses.studies.cards.examination import CardFinding
from simulator.errors import BadInput, RunFailure
from simulator.runs.runner import Runner
from simulator.sources import Source
from simulator.wordplay.cards.export import deck_bytes
from strategies.match import Match

STAGE = "changes"
MOST_KINDS = 12
_MOST_LETTERS = 3  # that are replaced one at a time
_MOST_GAMES = 50_000
_PROBE_GAMES = 30


@dataclass(frozen=True)
class Edit:
    cards: tuple[str, ...]  # the names of those that go
    letter: str  # what takes their place; empty if nothing does
    changes: Changes
    cell: bool = False  # the card stays, and this change of a cell mends it

    @property
    def name(self) -> str:
        return name_changes(self.changes) if self.cell else _name(self.cards, self.letter)

    @property
    def deck(self) -> Source | None:
        """The very file that was played, if it has one."""
        deck = self.changes.get("deck")
        return deck if isinstance(deck, Source) else None


@dataclass(frozen=True)
class Tried:
    edit: Edit
    evidence: Evidence

    @property
    def verdicts(self) -> Sequence[Verdict]:
        """At the main table."""
        return self.evidence.verdicts

    @property
    def benefit(self) -> float:
        return max((verdict.size for verdict in self.evidence.gains), default=0.0)

    @property
    def advised(self) -> bool:
        """To be rid of a letter that is surely lopsided is a gain as well, and so is a mended card."""
        return self.evidence.harmless and bool(self.benefit or self.edit.letter or self.edit.cell)

    def as_json(self) -> Record:
        deck = self.edit.deck
        return {
            "name": self.edit.name,
            "cards": list(self.edit.cards),
            "replaced-by": self.edit.letter or None,
            "rule": None if "deck" in self.edit.changes else dict(self.edit.changes),
            "deck": f"{STAGE}/{deck.name}" if deck else None,
            "advised": self.advised,
            "verdict": overall(self.verdicts),
            "verdicts": verdict_records(self.verdicts),
            "harms-styles": list(dict.fromkeys(table for table, _ in self.evidence.harms if table)),
        }


@dataclass(frozen=True)
class Trial:
    """The deck as it stands beside every edit."""

    figures: Figures
    survey: Survey
    tried: tuple[Tried, ...]  # the most helpful first


def plan_edits(experiment: Experiment) -> list[Batch]:
    """The deck as it stands takes the place of each edit."""
    kinds = min(len({card.name for card in experiment.read_deck().cards}), MOST_KINDS)
    edits = 2 if experiment.game.has("words") else kinds
    arms = dict.fromkeys(map(str, range(1 + edits)), experiment.match())
    games = min(experiment.games, _MOST_GAMES)
    return [
        Batch(STAGE, arms, games),
        *plan_skill(experiment, arms, games),
        *plan_styles(experiment, arms, games),
    ]


def try_edits(experiment: Experiment, runner: Runner, findings: Sequence[CardFinding]) -> Trial | None:
    """None if there is nothing to try."""
    if experiment.game.has("words"):
        edits = [*_replaced_letters(experiment, findings), *_without_bonuses(experiment, findings)]
    else:
        edits = list(_without_kinds(experiment, runner))
    return play_edits(experiment, runner, edits)


def play_edits(experiment: Experiment, runner: Runner, edits: Sequence[Edit]) -> Trial | None:
    matches = {edit.name: match for edit in edits if (match := _match(experiment, edit.changes))}
    if not matches:
        return None
    arms = {
        name: on_own_deals(match, STAGE) for name, match in {BASELINE: experiment.match(), **matches}.items()
    }
    against, games = dict.fromkeys(matches, BASELINE), min(experiment.games, _MOST_GAMES)
    measured = measure(runner, arms, games, [change(BASELINE, name) for name in matches], stage=STAGE)
    figures = Figures(experiment, arms, against, with_topics(measured, arms))
    figures = figures if edits[0].cell else figures.with_skill(runner)
    survey = ask_styles(experiment, runner, arms, against, games, stage=f"{STAGE}-styles", main=measured)

    def tried(at: int, edit: Edit) -> Tried:
        evidence = Evidence.of(figures, survey, edit.name)
        wanted = evidence.gains or edit.letter or edit.cell
        return Tried(edit, evidence.cleared(runner, f"clearing-{at}") if wanted else evidence)

    played = [tried(at, edit) for at, edit in enumerate(edits) if edit.name in matches]
    return Trial(figures, survey, tuple(sorted(played, key=lambda one: (not one.advised, -one.benefit))))


def change_records(changes: Sequence[Record]) -> list[Record]:
    return [
        {"name": one["name"], "advised": one["advised"], **verdict}
        for one in changes
        for verdict in one["verdicts"]
    ]


def _name(cards: Sequence[str], letter: str) -> str:
    return f"{letter} for {', '.join(cards)}" if letter else f"without {', '.join(cards)}"


def _match(experiment: Experiment, changes: Changes) -> Match | None:
    try:
        return experiment.match(changes)
    except BadInput:  # too few cards are left to deal
        return None


def _replaced_letters(experiment: Experiment, findings: Sequence[CardFinding]) -> Iterator[Edit]:
    """The lopsided ones together, and the worst few alone. The commonest sound letter takes their place."""
    deck = experiment.edited_sheets()[0]
    letters = [one for one in findings if one.subject.kind == "letter" and one.subject.name.isalpha()]
    lopsided = sorted((one for one in letters if one.matters), key=lambda one: -one.size)
    sound = [one.subject for one in letters if not one.matters]
    if not sound:
        return
    common = max(sound, key=lambda letter: len(letter.cards)).name
    groups = [[one] for one in lopsided[:_MOST_LETTERS]]
    if len(lopsided) > 1:
        groups.insert(0, lopsided)
    for group in groups:
        lost = {one.subject.name: -len(one.subject.cards) for one in group}
        data = deck_bytes(relettered(deck, {**lost, common: -sum(lost.values())}))
        file = re.sub(r"\W+", "-", _name(list(lost), common))[:40]
        yield Edit(tuple(lost), common, {"deck": Source(f"{file}.csv", data)})


def _without_bonuses(experiment: Experiment, findings: Sequence[CardFinding]) -> Iterator[Edit]:
    """Every kind, lopsided or not: a card that helps nobody in particular may still swing the game."""
    for kind in (one.subject.name for one in findings if one.subject.kind == "bonus"):
        if f"{kind}-cards" in experiment.options:
            yield Edit((kind,), "", {f"{kind}-cards": 0})


def _without_kinds(experiment: Experiment, runner: Runner) -> Iterator[Edit]:
    """The commonest kinds of card in a designer's own game, where its code can do without them."""
    deck = experiment.edited_sheets()[0]
    for kind, _ in Counter(card.name for card in deck.cards).most_common(MOST_KINDS):
        kept = [card for card in deck.cards if card.name != kind]
        changes = {"deck": replace(deck, cards=tuple(replace(card, id=at) for at, card in enumerate(kept)))}
        if kept and runner.choices.recall(f"plays without {kind}", partial(plays, experiment, changes)):
            yield Edit((kind,), "", changes)


def plays(experiment: Experiment, changes: Changes) -> bool:
    try:
        experiment.match(changes, bots=["random"]).play(0, _PROBE_GAMES)
    except (BadInput, RunFailure):
        return False
    return True
