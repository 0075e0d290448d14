"""The answer of the study of cards: which stand out, and which change to the deck to make."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from analyses.deck.subjects import dealable
from analyses.evaluation.verdicts import MATTERS, NO_EFFECT, Verdict
from analyses.experiment import BASELINE, name_changes
from analyses.statistics.estimate import Estimate
from analyses.studies.cards.edits import STAGE, Edit, Trial, Tried
from analyses.studies.cards.examination import CardFinding
from analyses.studies.cards.luck import DealLuck
from analyses.studies.cards.study import Cards
from reports.document import Answer, Cell, Table
from reports.sections.changes import Voice, change_table, points, setting
from reports.sections.judged import Judged
from reports.sections.styles import NOT_ASKED, scope_sentences
from reports.wording import MISSING, amount, capital, counted, figure, listed, span
from simulator.wordplay.cards.deck import BLANK_FACE

_NAMED, _ENDS = 4, 3
_MOSTLY_UNCHANGED = 0.5  # of replays, move for move
_VAGUE = 0.15  # a half-width at which the deal's share says nothing
_NEEDS = (
    "These cards cannot be followed one by one. For that, the game needs moves that name a card or its place "
    "in a hand or row, or a hand for each player that is dealt at the start."
)


def answer(result: Cards) -> Answer:
    trial, faces = result.trial, ranked(result.of_kind("letter", "bonus"))
    changes = [judged(one) for one in trial.tried] if trial else []
    largest = max(changes, key=lambda one: one.evidence.size, default=None)
    by_change = largest.headline() if largest and largest.evidence.noticed else ""
    opening = [_headline(result, faces), *_extremes(result, faces), by_change]
    if not result.findings:
        opening = [by_change or "No kind of card that could be taken out was surely missed.", _NEEDS]
    advice, games = _advice(trial)
    advised = [one.edit for one in trial.tried if one.advised][:1] if trial else []
    return Answer(
        [*opening, luck_sentence(result.luck), *_pictures(result)],
        _scorecard(result, faces) if faces else changes_table(trial) if trial else None,
        holds=[] if result.by_style else scope_sentences(trial.survey) if trial else [NOT_ASKED],
        advice=advice,
        games_needed=games,
        hints=list(map(_how, advised)),
    )


def card_name(finding: CardFinding) -> str:
    """Q, wild, or pear (P)."""
    subject = finding.subject
    if subject.kind == "picture":
        return f"{subject.name} ({subject.letter.upper()})"
    if subject.name == BLANK_FACE:
        return "blank"
    return subject.name.upper() if subject.kind == "letter" else subject.name


def judged_effect(finding: CardFinding) -> Estimate:
    assert finding.verdict
    return finding.verdict.effect


def ranked(findings: Sequence[CardFinding]) -> list[CardFinding]:
    """Those that could be judged, the most helpful first."""
    return sorted((one for one in findings if one.verdict), key=lambda one: -judged_effect(one).value)


def _headline(result: Cards, faces: Sequence[CardFinding]) -> str:
    games = counted(result.figures.games, "game")
    if not result.win_rate:
        return f"Nobody won in {games}, so no card can be judged by its wins."
    if not faces:
        return "Every card is alike, so none can be better than another."
    if clause := lopsided_clause(faces):
        return f"{capital(clause)}."
    unsure = [one for one in faces if one.verdict and one.verdict.label != NO_EFFECT]
    if len(unsure) * 2 > len(faces):
        return f"It takes more than {games} to say whether any card is too strong or too weak."
    doubt = f", though {games} cannot clear {listed(map(card_name, unsure), most=_NAMED)}" if unsure else ""
    return f"No card is surely too strong or too weak{doubt}."


def lopsided_clause(findings: Sequence[CardFinding]) -> str:
    """The cards that matter, or "" if none does."""
    largest = sorted((one for one in findings if one.matters), key=lambda one: -one.size)
    return ", and ".join(
        f"being dealt {names} noticeably {verb} a player"
        for side, verb in ((-1, "hurts"), (1, "helps"))
        if (names := listed((card_name(one) for one in largest if one.direction == side), "or", _NAMED))
    )


def _extremes(result: Cards, faces: Sequence[CardFinding]) -> Iterator[str]:
    decided = result.win_rate * result.figures.arms[BASELINE].setup.players
    if 0 < decided < 0.5:
        yield f"Only {amount(decided, 'share')} of these games had a winner, which leaves little to go on."
    if (top := max(faces, key=lambda one: one.size, default=None)) and top.matters:
        yield lopsided_sentence(result, top)


def lopsided_sentence(result: Cards, finding: CardFinding) -> str:
    """Chances are given only where they are the holder's own: a figure for each copy is not."""
    effect, setup, name = (
        judged_effect(finding).value,
        result.figures.arms[BASELINE].setup,
        card_name(finding),
    )
    if finding.subject.kind != "picture" and len(finding.subject.cards) == 1:
        dealt = fmean(setup.hand_sizes) / len(dealable(setup.deck))
        held, others = (
            amount(max(result.win_rate + effect * part, 0), "share") for part in (1 - dealt, -dealt)
        )
        return f"A player who is dealt {name} wins {held} of games, and one who is not wins {others}."
    instead = "another of its letter" if finding.subject.kind == "picture" else "an average card"
    does = f"{'raises' if effect > 0 else 'lowers'} their chance of winning by {points(effect)}"
    return f"Each {name} that a player is dealt, in place of {instead}, {does}."


def _scorecard(result: Cards, faces: Sequence[CardFinding]) -> Table:
    """The best and the worst down, and the styles across."""

    def worth(verdict: Verdict | None) -> Cell:
        if not verdict:
            return Cell(MISSING)
        mark = {MATTERS: "a fault", NO_EFFECT: "unnoticeable"}.get(verdict.label, "open")
        return Cell(figure(round(verdict.effect.value, 3), "edge", signed=True), mark=mark)

    def row(card: CardFinding) -> list[Cell]:
        by_style = found.verdicts if (found := result.by_style.get(card.subject)) else {}
        return [
            Cell(card_name(card)),
            worth(card.verdict),
            *(worth(by_style.get(name)) for name in result.ways),
        ]

    shown = [card for at, card in enumerate(faces) if not _ENDS <= at < len(faces) - _ENDS]
    header = [
        Cell("Being dealt"),
        Cell("Main table"),
        *(Cell(name, way.habit) for name, way in result.ways.items()),
    ]
    caption = f"The change in wins, in percentage points, for the best and worst of {len(faces)} kinds."
    return Table(header, list(map(row, shown)), caption)


def _pictures(result: Cards) -> Iterator[str]:
    if pictures := result.of_kind("picture"):
        earning = sum(bool(one.fired and one.fired.value) for one in pictures)
        rules = f"with {setting(dict.fromkeys(result.picture_rules, True))}, " if result.picture_rules else ""
        only = f"the only picture earned {'a' if earning else 'no'} bonus"
        many = f"{earning or 'none'} of the {len(pictures):,} pictures earned a bonus"
        yield capital(f"{rules}{many if pictures[1:] else only}.")
    if clause := lopsided_clause(pictures):
        yield f"Beside the other cards of its letter, {clause}."


def luck_is_told(luck: DealLuck) -> bool:
    sharp = luck.decides is not None and luck.decides.halfwidth <= _VAGUE
    return sharp and luck.same_moves.value <= _MOSTLY_UNCHANGED


def luck_sentence(luck: DealLuck) -> str:
    if luck.decides and luck_is_told(luck):
        share = f"{amount(luck.decides.value, 'share')} of the result ({span(luck.decides, 'share')})"
        return f"With these players, the deal decides {share}."
    predictable = luck.same_moves.value > _MOSTLY_UNCHANGED
    why = "players vary their play too little to" if predictable else "games cannot"
    return f"These {why} show how much of the result the deal decides."


def judged(tried: Tried) -> Judged:
    edit = tried.edit
    if edit.letter:
        return Judged(
            f"replacing {listed(map(str.upper, edit.cards))} with {edit.letter.upper()}", tried.evidence
        )
    return Judged(f"taking out the {listed(edit.cards)} cards", tried.evidence)


def changes_table(trial: Trial) -> Table:
    rows = [(Cell(capital(judged(one).subject), strong=one.advised), one.verdicts) for one in trial.tried]
    return change_table("Change", rows, Voice.of(trial.figures, [BASELINE]))


def _advice(trial: Trial | None) -> tuple[list[str], int]:
    """With the games that would clear the change which is soonest cleared."""
    tempting = [one for one in trial.tried if one.benefit or one.edit.letter] if trial else []
    if best := next((one for one in tempting if one.advised), None):
        change = judged(best)
        does = change.voice.does_all(change.evidence.gains) or "takes some luck out of the deal"
        return [f"Try {change.subject}.", f"It {does}, and surely harms nobody."], 0
    if hopeful := [judged(one) for one in tempting if not one.evidence.harms]:
        change = min(hopeful, key=lambda one: one.evidence.games_to_clear)
        why = f"These games cannot rule out harm from {change.subject}."
        return ["Do not change the deck yet.", why], change.evidence.games_to_clear
    harms = [f"{capital(change.subject)} {change.harm()}." for change in map(judged, tempting[:1])]
    return ["Keep the deck as it is.", *(harms or ["These games give no reason to change it."])], 0


def _how(edit: Edit) -> str:
    if edit.deck:
        return f"That deck is saved with the run as {STAGE}/{edit.deck.name}."
    return "" if "deck" in edit.changes else f"To play it: --set {name_changes(edit.changes)}"
