"""The answer and the report on the cards of a designer's own game."""

from collections.abc import Iterator, Sequence

from analyses.evaluation.advice import round_games
from analyses.evaluation.roles import OPEN, SOUND, TOO_STRONG, TOO_WEAK
from analyses.experiment import BASELINE, name_changes
from analyses.studies.cards.own.cures import Cure
from analyses.studies.cards.own.study import OwnCards
from analyses.studies.cards.own.verdicts import BARRED, DEALT, MADE, STAPLE, STARTING, Standing
from reports.charts import Chart
from reports.charts.heat_map import HeatMap
from reports.charts.points import Points
from reports.charts.rows import Dots
from reports.document import Answer, Bullets, Cell, Paragraph, Section, Table
from reports.sections.changes import THRESHOLD_NOTE, Voice, change_table, points, topics
from reports.sections.judged import Judged
from reports.wording import MISSING, capital, cell, counted, listed, number
from simulator.shell import quote

_NAMED, _ROWS, _TOLD = 4, 8, 2
_SELDOM = 0.1  # of games
_MARKS = {TOO_STRONG: "a fault", TOO_WEAK: "a fault", SOUND: "sound", OPEN: "open"}
_METHODS = {
    BARRED: "Barred: the wins that a player loses who may not take the card.",
    MADE: "Made to take: the wins that a player gains who must take one early in the game.",
    DEALT: "Dealt: the wins that each copy brings, when the shuffle gives it in place of another card.",
}


def answer(result: OwnCards) -> Answer:
    advice, games = _advice(result)
    ranked = _ranked(result)
    last = next((cure.changes for cure in (result.advised or result.in_doubt)[-1:]), {})
    flags = [word for name in last for word in ("--set", name_changes({name: last[name]}))]
    return Answer(
        [
            _headline(result),
            *(_why(result, card) for card in result.faults[:1]),
            *(
                f"{listed(pair.names)} are strong only together, and worth {points(pair.worth.figure.value)}."
                for pair in result.pairs[:_TOLD]
            ),
            _dominant(result),
            *(_why(result, card) for card in result.faults[1:_NAMED]),
        ],
        _table(ranked[:_ROWS], f" These are {_ROWS} of {len(ranked)} kinds." if ranked[_ROWS:] else ""),
        holds=[]
        if result.assay.learns or not result.assay.trail.takes
        else ["These bots do not learn to do without a card, as people would."],
        advice=advice,
        games_needed=games,
        hints=[f"To play it: {quote(flags)}"] if flags else [],
    )


def _ranked(result: OwnCards) -> list[Standing]:
    """The faults and suspects, and then the others by the size of their worth."""
    first = [*result.faults[:_NAMED], *_suspects(result), *result.faults[_NAMED:]]
    rest = [card for card in result.cards if card not in first]
    return [
        *first,
        *sorted(rest, key=lambda card: -abs(card.worth.figure.value) if card.worth else 1),
    ]


def _headline(result: OwnCards) -> str:
    clauses = [
        f"{listed(names, most=_NAMED)} {'are' if names[1:] else 'is'} {verdict}"
        for verdict in (TOO_STRONG, TOO_WEAK)
        if (names := [card.name for card in result.faults if card.verdict == verdict])
    ]
    if clauses:
        suspects = listed((card.name for card in _suspects(result)), most=_NAMED)
        return f"{', and '.join(clauses)}." + (f" {suspects} may be too strong." if suspects else "")
    doubt = f", though these games cannot clear {unsure}" if (unsure := _unsure(result)) else ""
    return f"No card is surely too strong or too weak{doubt}."


def _suspects(result: OwnCards) -> list[Standing]:
    """A card that may crowd the others out matters more than any that it has crowded."""
    doubtful = (card for card in result.cards if card.verdict == OPEN)
    return [card for card in doubtful if card.worth and card.worth.figure.low > 0]


def _unsure(result: OwnCards) -> str:
    return listed((card.name for card in _ranked(result) if card.verdict == OPEN), "or", _NAMED)


def _why(result: OwnCards, card: Standing) -> str:
    assert card.worth
    worth = card.worth.figure.value
    if card.method == DEALT:
        does = "adds" if worth > 0 else "costs"
        return f"Each {card.name} that a player is dealt {does} {points(worth)} of wins."
    how = "may not take it" if card.method == BARRED else "is made to try it"
    taken = card.use.taken.value if card.use.taken else 0
    loses = f"a player who {how} loses {points(worth)} of wins"
    return f"{card.name} is taken {taken:.0%} of the times that it could be, and {loses}."


def _dominant(result: OwnCards) -> str:
    for one in (one for one in result.field.strategies if one.name == result.field.dominant):
        return (
            f"One strategy, of {listed(list(one.cards)[:3])}, beats every other found: a fault in the game."
        )
    return ""


def _setting(cure: Cure) -> str:
    return f"{cure.card.name}'s {cure.column.replace('_', ' ')} to {number(cure.value)}"


def _outcome(result: OwnCards, cure: Cure) -> str:
    after, value = cure.after, number(cure.value)
    at = (
        f"At a {cure.column} of {value}"
        if cure.column == result.assay.sheet.price
        else f"With {cure.column} at {value}"
    )
    if after.method == DEALT and after.worth:
        return (
            f"{at}, being dealt {after.name} is worth {number(round(100 * after.worth.figure.value))} points."
        )
    if after.method == MADE and after.use.games < _SELDOM:
        return f"{at}, a player who is made to try {after.name} loses next to nothing."
    back = listed(cure.revived[:_TOLD]) if cure.card.verdict == TOO_STRONG else ""
    back = f", and {back} {'come' if cure.revived[1:] else 'comes'} back" if back else ""
    return f"{at}, a player takes {after.name} in {after.use.games:.0%} of games{back}."


def _uncured(result: OwnCards, cards: Sequence[Standing]) -> Iterator[str]:
    """Why a fault has no advice."""
    cures = {cure.card.name: cure for cure in result.cures}
    for card in cards:
        if not (cure := cures.get(card.name)):
            yield f"No change of one cell was found that mends {card.name}."
        elif not cure.mends:
            yield f"Setting {_setting(cure)} was played, and did not mend it."
        elif cure not in result.advised:
            yield f"Setting {_setting(cure)} mends it, but {_objection(result, cure)}."


def _objection(result: OwnCards, cure: Cure) -> str:
    evidence = result.evidence[cure.card.name]
    if evidence.harms:
        return ("the changed deck " if len(cure.changes) > 1 else "") + Judged("", evidence).harm()
    open_topics = list(dict.fromkeys(verdict.topic for _, verdict in evidence.doubts))
    return f"these games cannot rule out harm to {topics(open_topics[:_TOLD], 'or')}"


def _advice(result: OwnCards) -> tuple[list[str], int]:
    if cures := result.advised or result.in_doubt:
        settings, names = listed(map(_setting, cures)), [cure.card.name for cure in cures]
        lead = [f"Set {settings}."]
        if not result.advised:
            mends = f"mends {'them' if cures[1:] else 'it'}"
            lead = ["Do not decide yet.", f"Setting {settings} {mends}, but {_objection(result, cures[-1])}."]
        return [
            *lead,
            *(_outcome(result, cure) for cure in cures[:_TOLD]),
            next(_uncured(result, [card for card in result.faults if card.name not in names]), ""),
        ], max((result.evidence[cure.card.name].games_to_clear for cure in result.in_doubt[-1:]), default=0)
    if result.faults:
        return [
            f"Redesign {listed((card.name for card in result.faults), most=_NAMED)}.",
            next(_uncured(result, result.faults)),
        ], 0
    if result.field.dominant or result.pairs:
        return [
            f"Look for a rival to that {'strategy' if result.field.dominant else 'pair'} before you print."
        ], 0
    if result.assay.trail.takes and not result.assay.table.learns:
        return ["Do not decide yet.", "Ask again with bots that learn the game."], 0
    if any(card.verdict == OPEN and card.worth for card in result.cards):
        games = result.figures.games
        if games < 5000:
            return ["Do not change the deck yet."], max(round_games(4 * games), 2000)
    if unsure := _unsure(result):
        return ["Keep the deck as it is for now.", f"A playtest may find fault with {unsure}."], 0
    return ["Keep the deck as it is.", "Every card has its place."], 0


def _table(cards: Sequence[Standing], note: str = "", full: bool = False) -> Table:
    def row(card: Standing) -> list[Cell]:
        worth = cell(card.worth.figure if card.worth else None, "edge", signed=True)
        how = card.method + (", learnt" if card.worth and card.worth.learnt else "")
        return [
            Cell(card.name),
            cell(card.use.taken, "share")
            if full
            else Cell(f"{card.use.taken.value:.0%}" if card.use.taken else MISSING),
            worth,
            *([Cell(how or "never met")] if full else []),
            Cell(card.excuse or card.verdict, mark=_MARKS[card.verdict]),
        ]

    header = ["Card", "Taken", "Worth", *(["Method"] if full else []), "Verdict"]
    return Table(header, list(map(row, cards)), f"Worth is in percentage points of wins.{note}")


def chart(result: OwnCards) -> list[Chart]:
    cards = [(card, card.use.taken, card.worth.figure) for card in _ranked(result) if card.worth]
    title, label = _headline(result), "Worth"
    if not any(taken for _, taken, _ in cards):
        worths = {card.name: worth for card, _, worth in cards[: 3 * _ROWS]}
        return (
            [Dots(name="worth", title=title, label=label, unit="edge", series={"": worths})] if cards else []
        )
    needed = "Money, goal or starting card"
    series: dict[str, dict] = {"Too strong": {}, "Too weak": {}, "Not at fault": {}, needed: {}}
    for card, taken, worth in cards:
        group = (
            capital(card.verdict)
            if card.faulty
            else needed
            if card.excuse in (STAPLE, STARTING)
            else "Not at fault"
        )
        series[group] |= {card.name: (taken.value, worth)} if taken else {}
    across = f"{'Taken' if result.assay.trail.takes else 'Played'} when it could be"
    return [Points(name="worth", title=title, label=label, unit="edge", across=across, series=series)]


def sections(result: OwnCards) -> list[Section]:
    methods = [
        text for method, text in _METHODS.items() if any(card.method == method for card in result.cards)
    ]
    method = (
        "Taken is how often a player chose the card when it was on offer. Worth comes from intervening, and "
        "never from who happened to win. Where it is marked as learnt, the player first learnt to play that "
        "way, and is set beside one who learnt as long with a free choice."
    )
    return [
        Section("Every card", [Paragraph(method), Bullets(methods), _table(_ranked(result), full=True)]),
        _strategies(result),
        _changes(result),
    ]


def _strategies(result: OwnCards) -> Section:
    field, even = result.field, 1 / result.assay.setup.players
    names = [one.name for one in field.strategies]
    rows = [
        [
            Cell(one.name),
            Cell(", ".join(f"{times:.1f} {name}" for name, times in list(one.cards.items())[:_ROWS])),
            *(cell(field.wins.get((one.name, other)), "share") for other in names),
        ]
        for one in field.strategies
    ]
    caption = "The row's wins at a table of the column. Each plays freely, or with or without the card named."
    grid = HeatMap(
        name="strategies",
        title=_dominant(result) or "No strategy beats all the others by far.",
        label="Wins, above or below an even share",
        unit="edge",
        down="Strategy",
        across="Against",
        rows=names,
        columns=names,
        values={pair: wins.value - even for pair, wins in field.wins.items()},
        centre=0,
        least_reach=0.1,
        caption="Plus and dark favour the row.",
    )
    table = Table(["Strategy", "Cards taken in a game", *names], rows, caption)
    return Section("The leading strategies", [table, grid] if field.wins else [table] if rows else [])


def _changes(result: OwnCards) -> Section:
    played = [(cure, result.evidence[cure.card.name]) for cure in result.cures if cure.mends]
    blocks: list = [
        Bullets([*(_outcome(result, cure) for cure, _ in played), *_uncured(result, result.faults)])
    ]
    if played:
        figures = played[0][1].figures
        rows = [
            (Cell(_setting(cure), strong=cure in result.advised), found.verdicts) for cure, found in played
        ]
        games = counted(figures.games, "game")
        method = f"Bots learnt each change with those above it, and played them for {games}. {THRESHOLD_NOTE}"
        blocks += [change_table("Change", rows, Voice.of(figures, [BASELINE])), Paragraph(method, "note")]
    return Section("Changes played", blocks)
