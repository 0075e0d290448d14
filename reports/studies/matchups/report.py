"""Which role wins, and which beats which."""

from collections.abc import Iterator, Sequence

from analyses.evaluation.advice import round_games
from analyses.evaluation.roles import OPEN, SOUND, TOO_STRONG, TOO_WEAK, RoleStanding, even_band, judge_roles
from analyses.evaluation.verdicts import MATTERS, judge_order
from analyses.experiment import BASELINE
from analyses.studies.matchups.study import Matchups
from reports.charts.heat_map import HeatMap
from reports.charts.rows import Dots
from reports.document import Answer, Bullets, Cell, Document, Paragraph, Section, Table
from reports.sections.arm import Arm, order_sentence
from reports.sections.frame import study_document
from reports.sections.styles import scope_sentences, styles_section, who
from reports.wording import amount, capital, cell, counted, listed, player_counts
from simulator.cells import Figure
from simulator.shell import quote

_NAMED, _NOTABLE_PICK = 3, 0.005
_MARKS = {TOO_STRONG: "a fault", TOO_WEAK: "a fault", SOUND: "sound", OPEN: "open"}
_MOST_COLUMNS = 10


def answer(result: Matchups) -> Answer:
    arm, order = Arm(result.figures, BASELINE), judge_order(result.figures.measured, BASELINE)
    advice, games = _advice(result)
    return Answer(
        [
            _headline(result),
            _picks(result),
            *(f"{_cycle(cycle)} A cycle is a sign of health." for cycle in result.cycles[:1]),
            *_other_styles(result),
            _lopsided(result),
            f"Apart from the roles, {order_sentence(arm, order)}."
            if order.label == MATTERS and not arm.confounded
            else "",
        ],
        _standings(result),
        holds=scope_sentences(result.survey),
        advice=advice,
        games_needed=games,
        hints=_hints(result),
    )


def document(result: Matchups) -> Document:
    players = result.experiment.players
    method = (
        "Every line-up of roles was played in every order of the seats, so no figure is a seat's doing. "
        "Games that nobody won are left out. A role is too strong or too weak if it is surely outside "
        "{} to {} of wins.".format(*(amount(end, "share") for end in even_band(1 / players)))
    )
    method += " It is excused if that is only the doing of a role with a larger fault."
    picking = (
        "A pick rate is a role's part in the mix of choices that no other choice beats. "
        "A match-up counts as even unless one side is surely ahead."
    )
    if players > 2:
        picking += " With more than two players it goes by which of each two does better, so it is a guide."
    return study_document(
        result,
        list(result.figures.arms.values()),
        topic="which role wins",
        scope=f"{counted(result.figures.games, 'game')}, with {player_counts([players])}",
        answer=answer(result),
        charts=[_grid(result)],
        sections=[
            Section("Every match-up", [_matchups(result), _wins_chart(result), Paragraph(method, "note")]),
            Section("Pick rates and cycles", [Paragraph(picking), Bullets(list(map(_cycle, result.cycles)))]),
            styles_section(result.survey),
        ],
    )


def _ranked(result: Matchups) -> list[RoleStanding]:
    return sorted(result.standings, key=lambda one: -one.wins.value)


def _with(result: Matchups, verdict: str) -> list[RoleStanding]:
    """The furthest from even first."""
    found = [one for one in result.standings if one.verdict == verdict]
    return sorted(found, key=lambda one: -abs(one.wins.value - one.even))


def _names(standings: Sequence[RoleStanding]) -> str:
    return listed((one.name for one in standings), most=_NAMED)


def _headline(result: Matchups) -> str:
    def fault(verdict: str) -> str:
        if len(found := _with(result, verdict)) != 1:
            return f"{_names(found)} are {verdict}." if found else ""
        return f"{found[0].name} is {verdict}, and wins {amount(found[0].wins.value, 'share')} of its games."

    if faults := f"{fault(TOO_STRONG)} {fault(TOO_WEAK)}".strip():
        return faults
    best, *_, worst = _ranked(result)
    ends = " to ".join(amount(one.wins.value, "share") for one in (worst, best))
    if _with(result, OPEN):
        return f"No role is surely too strong or too weak. They win from {ends} of their games."
    return f"The roles are even: each wins from {ends} of its games."


def _picks(result: Matchups) -> str:
    picked = {role: rate for role, rate in result.pick_rates.items() if rate >= _NOTABLE_PICK}
    if not result.leads:
        return "No role surely beats any other."
    if len(picked) == 1:
        return f"Players who knew the match-ups would always pick {next(iter(picked))}."
    never = listed((role for role in result.pick_rates if role not in picked), "or", most=_NAMED)
    return f"Players who knew the match-ups would {f'never pick {never}' if never else 'pick every role'}."


def _cycle(roles: Sequence[str]) -> str:
    return f"{listed(f'{one} beats {two}' for one, two in zip(roles, [*roles[1:], roles[0]], strict=True))}."


def _lopsided(result: Matchups) -> str:
    """Even roles can hide a match-up that is settled before it starts."""
    if not result.leads:
        return ""
    if result.experiment.players == 2:
        role, rival = pair = max(result.leads, key=result.leads.__getitem__)
        wins = amount(result.matchups[pair].value, "share")
        return f"The most one-sided match-up is {role} against {rival}: {role} wins {wins}."
    wins_of = {one.name: one.wins for one in result.standings}
    role, rival = pair = min(result.matchups, key=lambda at: result.matchups[at].high - wins_of[at[0]].low)
    if result.matchups[pair].high >= wins_of[role].low:
        return ""
    with_it, overall = (amount(each.value, "share") for each in (result.matchups[pair], wins_of[role]))
    return f"{rival} is the rival that hurts most: {role} wins {with_it} beside it, and {overall} in all."


def _other_styles(result: Matchups) -> Iterator[str]:
    """Where a style's games surely tell another story."""
    main = {one.name: one for one in judge_roles(result.figures.measured, BASELINE)}
    for style, figures in result.survey.figures.items():
        for one in judge_roles(figures.measured, BASELINE, len(result.survey.figures)):
            usual = main.get(one.name, one)
            if one.faulty and one.verdict != usual.verdict != OPEN:
                wins = amount(one.wins.value, "share")
                yield capital(f"among {who(result.survey, style)}, however, {one.name} wins {wins}.")
                return


def _advice(result: Matchups) -> tuple[list[str], int]:
    """And the games that would settle it. No change was played, so none is named."""
    strong, weak, unsure = (_with(result, verdict) for verdict in (TOO_STRONG, TOO_WEAK, OPEN))
    if strong or weak:
        cures = [
            f"{verb} {_names(found)}" for verb, found in (("weaken", strong), ("strengthen", weak)) if found
        ]
        how = " or " if len(result.standings) == 2 else ", and to "
        return [f"Look for a way to {how.join(cures)}.", "No change was played here."], 0
    if any(_other_styles(result)):
        return [
            "Playtest the roles before you print them.",
            "How even they are depends on how people play.",
        ], 0
    if not unsure:
        return ["Keep the roles as they are.", "Each wins its share."], 0
    low, high = even_band(unsure[0].even)
    reach = (high - low) / 2
    if all(one.wins.halfwidth < reach / 4 for one in unsure):
        return [f"In a playtest, keep an eye on {_names(unsure)}, at the edge of an even share."], 0
    growth = max((4 * one.wins.halfwidth / reach) ** 2 for one in unsure)
    advice = ["Do not decide yet.", f"These games cannot judge {_names(unsure)}."]
    return advice, round_games(growth * result.figures.games)


def _hints(result: Matchups) -> list[str]:
    """The search for a cure, over a number of each role at fault."""
    faulty = [*_with(result, TOO_STRONG)[:1], *_with(result, TOO_WEAK)[:1]]
    if not faulty:
        return []
    numbers = [one for one in result.experiment.cells().values() if isinstance(one.values, Figure)]
    cells = [one.name for role in faulty for one in [one for one in numbers if one.row == role.name][:1]]
    flags = [word for name in cells for word in ("--vary", name)]
    return [f"To search for a cure, run simulate tune with {quote(['--target', 'even-roles', *flags])}."]


def _standings(result: Matchups) -> Table:
    rows = [
        [
            Cell(one.name),
            cell(one.wins, "share"),
            Cell(f"{result.pick_rates[one.name]:.0%}"),
            Cell(one.verdict, mark=_MARKS[one.verdict]),
        ]
        for one in _ranked(result)
    ]
    even = amount(result.standings[0].even, "share")
    caption = f"An even share of wins is {even}."
    if any(one.faulty for one in result.standings):
        caption += " A role that is not at fault is judged among the others that are not."
    return Table(["Role", "Wins", "Pick rate", "Verdict"], rows, caption)


def _matchups(result: Matchups) -> Table:
    roles, how = (
        [one.name for one in _ranked(result)],
        "against" if result.experiment.players == 2 else "beside",
    )
    if len(roles) > _MOST_COLUMNS:
        rows = [[*map(Cell, pair), cell(found, "share")] for pair, found in result.matchups.items()]
        return Table(["Role", capital(how), "Wins"], rows)
    rows = [
        [Cell(role), *(cell(result.matchups.get((role, rival)), "share") for rival in roles)]
        for role in roles
    ]
    return Table(["", *roles], rows, f"The row's wins {how} the column.")


def _grid(result: Matchups) -> HeatMap:
    """Of two players, from an even share. Of more, from the role's own wins: what a rival does."""
    roles, duel = [one.name for one in _ranked(result)], result.experiment.players == 2
    usual = {one.name: one.even if duel else one.wins.value for one in result.standings}
    return HeatMap(
        name="matchups",
        title=_headline(result) if duel else "What each rival does to each role's wins.",
        label="Wins, above or below an even share" if duel else "Change in the role's wins",
        unit="edge",
        down="Role",
        across="Against" if duel else "With this rival at the table",
        rows=roles,
        columns=roles,
        values={pair: found.value - usual[pair[0]] for pair, found in result.matchups.items()},
        centre=0,
        least_reach=0.1,
        caption="Plus and dark favour the row.",
    )


def _wins_chart(result: Matchups) -> Dots:
    return Dots(
        name="roles",
        title="Each role's wins, against all the others.",
        label="Finished games won",
        unit="share",
        series={"": {one.name: one.wins for one in _ranked(result)}},
        reference=result.standings[0].even,
        reference_name="Even share",
    )
