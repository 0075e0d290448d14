"""What the `cards` study found, in sentences."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from analyses.deck.subjects import dealable
from analyses.evaluation.findings import ALWAYS, DEPENDS, SOMETIMES
from analyses.evaluation.verdicts import NO_EFFECT
from analyses.experiment import BASELINE
from analyses.statistics.estimate import Estimate
from analyses.studies.cards.advice import RARE
from analyses.studies.cards.examination import CardFinding
from analyses.studies.cards.luck import DealLuck
from analyses.studies.cards.study import Cards
from reports.sections.changes import points, setting, switch_name
from reports.studies.cards.edits import effect_sentence, largest_effect
from reports.wording import amount, capital, counted, figure, in_100, listed, span
from simulator.wordplay.cards.deck import BLANK_FACE

_NAMED = 4
_MOSTLY_UNCHANGED = 0.5  # of replays, move for move
_VAGUE = 0.15  # a half-width at which the deal's share says nothing


def card_name(finding: CardFinding) -> str:
    """Q, wild, or pear (P)."""
    subject = finding.subject
    if subject.kind == "picture":
        return f"{subject.name} ({subject.letter.upper()})"
    if subject.name == BLANK_FACE:
        return "blank"
    return subject.name.upper() if subject.kind == "letter" else subject.name


def _noun(finding: CardFinding) -> str:
    if finding.subject.name == BLANK_FACE:
        return "the blank"
    forms = {"letter": "the letter {}", "bonus": "the {} card", "picture": "the picture {}"}
    return forms[finding.subject.kind].format(card_name(finding)).replace("-card card", "-card")


def judged_effect(finding: CardFinding) -> Estimate:
    assert finding.verdict
    return finding.verdict.effect


def ranked(findings: Sequence[CardFinding]) -> list[CardFinding]:
    """Those that could be judged, the most helpful first."""
    return sorted((one for one in findings if one.verdict), key=lambda one: -judged_effect(one).value)


def verdict_sentences(result: Cards) -> list[str]:
    if not result.findings:
        return [_by_removal(result), *luck_sentences(result.luck)]
    return [
        headline(result),
        *_extremes(result),
        *for_whom(result),
        *luck_sentences(result.luck),
        *_largest_change(result),
        *_stranding(result),
        *picture_sentences(result),
    ]


def _by_removal(result: Cards) -> str:
    if not result.trial:
        return "This game cannot be played without any one of its kinds of card, so none could be judged."
    if top := largest_effect(result.trial):
        return effect_sentence(result.trial, *top)
    kinds, games = counted(len(result.trial.tried), "kind"), counted(result.trial.figures.games, "game")
    if len(result.trial.tried) == 1:
        return f"{kinds} of card was taken out, and in {games} it was not surely missed."
    return f"{kinds} of card were taken out in turn, and in {games} none was surely missed."


def headline(result: Cards) -> str:
    games = counted(result.figures.games, "game")
    if not result.win_rate:
        return f"Nobody won in {games}, so no card can be judged by its wins."
    if lopsided := lopsided_clause(result.of_kind("letter", "bonus")):
        return f"{capital(lopsided)}."
    faces = ranked(result.of_kind("letter", "bonus"))
    unsure = [one for one in faces if one.verdict and one.verdict.label != NO_EFFECT]
    if not faces:
        return "Every card is alike, so none can be better than another."
    kinds = "letter or bonus card" if result.of_kind("bonus") else "letter"
    if not unsure:
        return f"No {kinds} noticeably changes the chance of winning."
    if len(unsure) * 2 > len(faces):
        return f"It takes more than {games} to say whether any {kinds} is too strong or too weak."
    doubtful = listed(map(card_name, unsure), most=_NAMED)
    return f"No {kinds} is surely too strong or too weak, though {games} cannot clear {doubtful}."


def lopsided_clause(findings: Sequence[CardFinding]) -> str:
    """The cards that matter, or "" if none does."""

    def side(direction: int, verb: str) -> Iterator[str]:
        named = [one for one in findings if one.matters and one.direction == direction]
        named.sort(key=lambda one: -abs(judged_effect(one).value))
        if named:
            yield f"being dealt {listed(map(card_name, named), 'or', _NAMED)} {verb}"

    return ", and ".join([*side(-1, "noticeably hurts a player"), *side(1, "noticeably helps a player")])


def _extremes(result: Cards) -> Iterator[str]:
    decided = result.win_rate * result.figures.arms[BASELINE].setup.players
    if 0 < decided < 0.5:
        yield f"Only {amount(decided, 'share')} of these games had a winner, which leaves little to go on."
    faces = ranked(result.of_kind("letter", "bonus"))
    sure = [one for one in faces if one.matters] or [one for one in faces if one.direction]
    ends = [*(one for one in sure[-1:] if one.direction < 0), *(one for one in sure[:1] if one.direction > 0)]
    yield from (_lopsided(result, one) for one in sorted(ends, key=lambda one: -one.size))


def _largest_change(result: Cards) -> Iterator[str]:
    if result.trial and (top := largest_effect(result.trial)):
        yield f"Of the changes that were played, this does most. {effect_sentence(result.trial, *top)}"


def _stranding(result: Cards) -> Iterator[str]:
    shares = [(one, one.stranded) for one in result.of_kind("letter", "bonus") if one.stranded]
    if len(shares) < 2:
        return
    ordered = sorted(shares, key=lambda pair: -pair[1].value)
    (top, most), (_, middle) = ordered[0], ordered[len(ordered) // 2]
    if most.low > middle.high:
        yield (
            f"{capital(_noun(top))} was stranded most often: {in_100(most.value)} of every 100 dealt were "
            f"in a hand at the end, against {in_100(middle.value)} for a middling card."
        )


def _bonus_clause(result: Cards) -> str:
    pictures = result.of_kind("picture")
    earning = sum(bool(one.fired and one.fired.value) for one in pictures)
    count = "all" if earning == len(pictures) else f"{earning or 'none'} of the"
    rules = f"with {setting(dict.fromkeys(result.picture_rules, True))}, " if result.picture_rules else ""
    games = counted(result.figures.games, "game")
    if len(pictures) == 1:
        return f"{rules}the only picture earned {'a' if earning else 'no'} bonus in {games}"
    if len(pictures) == 2 and earning != 1:
        return f"{rules}{'both pictures' if earning else 'neither picture'} earned a bonus in {games}"
    return f"{rules}{count} {len(pictures):,} pictures earned a bonus in {games}"


def picture_sentences(result: Cards) -> Iterator[str]:
    pictures = result.of_kind("picture")
    if not pictures:
        return
    earning = [(one.fired.value, card_name(one)) for one in pictures if one.fired and one.fired.value]
    rules, options = result.experiment.rules(), result.experiment.options
    off = [name for name, option in options.items() if option.kind == "optional" and not rules[name]]
    said = f"{capital(_bonus_clause(result))}."
    if earning:
        share, name = max(earning)
        which = f"The busiest, {name}," if earning[1:] else capital(name)
        said += f" {which} did so in {amount(share, 'share')} of games."
    elif off and not result.picture_rules:
        said += f" These games were played without {listed(map(switch_name, off), 'or')}."
    yield said
    if lopsided := lopsided_clause(pictures):
        yield f"Beside the other cards of its letter, {lopsided}."


def luck_is_told(luck: DealLuck) -> bool:
    sharp = luck.decides is not None and luck.decides.halfwidth <= _VAGUE
    return sharp and luck.same_moves.value <= _MOSTLY_UNCHANGED


def luck_sentences(luck: DealLuck) -> Iterator[str]:
    if luck.decides is None:
        yield "No two deals had different results, so the deal's part in the result cannot be measured."
    elif luck.same_moves.value > _MOSTLY_UNCHANGED:
        yield "These players vary their play too little to show how much of the result the deal decides."
    elif not luck_is_told(luck):
        yield f"{counted(luck.games, 'deal')} cannot say how much of the result the deal decides."
    else:
        share = f"{amount(luck.decides.value, 'share')} of the result ({span(luck.decides, 'share')})"
        yield f"With these players, the deal decides {share}."


def fault_sentences(result: Cards) -> list[str]:
    """One for each lopsided card, and then one for each reason that cards lie idle."""
    sentences = [_lopsided(result, advice.finding) for advice in result.advice if advice.lopsided]
    idle: dict[tuple[str, str], list[str]] = {}
    for advice in result.advice:
        if not advice.lopsided:
            idle.setdefault((advice.fault, advice.cause), []).append(card_name(advice.finding))
    for (fault, cause), names in idle.items():
        if cause:
            why = f"Pictures that can never fire, since {cause}"
        elif fault == "never fires":
            why = f"Cards that never fired in {counted(result.figures.games, 'game')}"
        else:
            why = f"Cards that fired in fewer than 1 game in {round(1 / RARE):,}"
        sentences.append(f"{why}: {listed(names)}.")
    if result.picture_rules and any(advice.finding.subject.kind == "picture" for advice in result.advice):
        sentences[-1] += f" Pictures were played with {setting(dict.fromkeys(result.picture_rules, True))}."
    return sentences


def _lopsided(result: Cards, finding: CardFinding) -> str:
    """Chances are given only where they are the holder's own: a figure for each copy is not."""
    effect, setup = judged_effect(finding).value, result.figures.arms[BASELINE].setup
    if finding.subject.kind != "picture" and len(finding.subject.cards) == 1:
        dealt = fmean(setup.hand_sizes) / len(dealable(setup.deck))
        held, others = (max(result.win_rate + effect * part, 0) for part in (1 - dealt, -dealt))
        return (
            f"A player who is dealt {_noun(finding)} wins {amount(held, 'share')} of games, "
            f"and one who is not wins {amount(others, 'share')}."
        )
    instead = "another of its letter" if finding.subject.kind == "picture" else "an average card"
    return (
        f"Each copy of {_noun(finding)} that a player is dealt, in place of {instead}, "
        f"{'raises' if effect > 0 else 'lowers'} their chance of winning by {points(effect)}."
    )


def for_whom(result: Cards) -> Iterator[str]:
    """Whether the cards that stand out do so in every style of play."""
    if not result.by_style:
        return
    faces = sorted(result.of_kind("letter", "bonus"), key=lambda one: -one.size)
    asked = [(one, result.by_style[one.subject]) for one in faces if one.subject in result.by_style]
    for card, finding in [each for each in asked if each[1].holds == DEPENDS][:2]:
        helped, hurt = (result.ways[finding.on_side(side)[0]].habit for side in (1, -1))
        yield (
            f"What {_noun(card)} is worth depends on how people play: it helps players who {helped}, "
            f"and hurts players who {hurt}."
        )
    felt = [(card, finding) for card, finding in asked if card.matters or finding.noticed_by]
    for side, verb in ((-1, "hurts"), (1, "helps")):
        if always := [each for each in felt if each[1].holds == ALWAYS and each[1].on_side(side)]:
            sizes = [abs(one.effect.value) for _, finding in always for one in finding.verdicts.values()]
            names = listed((card_name(card) for card, _ in always), "or", _NAMED)
            yield (
                f"Being dealt {names} {verb} in every style of play, by {figure(min(sizes), 'edge')} to "
                f"{points(max(sizes))}."
            )
    if some := [card for card, finding in felt if finding.holds == SOMETIMES]:
        names = listed(map(card_name, some), most=_NAMED)
        yield f"These games do not show that every style feels the effect of {names}."
    elif not felt:
        yield f"No card was surely lopsided for any of the {len(result.ways)} styles of play."
