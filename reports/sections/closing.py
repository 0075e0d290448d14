"""The frame that every report shares, and how it ends: what was assumed, and what the words mean."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import TYPE_CHECKING

from analyses.config.advice import warnings_about
from analyses.config.writing import command_line
from analyses.experiment import Experiment
from analyses.registry import STUDIES
from analyses.study import Result
from reports.charts import Chart
from reports.document import Answer, Block, Bullets, Cell, Document, Heading, Paragraph, Section, Table
from reports.sections.cautions import with_cautions
from reports.wording import counted, in_runs, listed
from simulator import __version__
from simulator.options import Option, show
from simulator.wordplay.words.vocabularies import VOCABULARIES
from simulator.wordplay.words.wordlist import WordList
from strategies.bot import Bot
from strategies.tables import CAVEAT, PERSONAS

if TYPE_CHECKING:
    from strategies.match import Match

_NAMED_VALUES = 8
_GLOSSARY = Section(
    "What the words mean",
    [
        Bullets(
            [
                "A range, or 95% interval, allows for luck: it holds the true figure for these players about "
                "19 times in 20. Where many are compared at once, they are widened.",
                "A percentage point is 1 game in every 100.",
                "A seat is one player's chair. A place in the turn order is when they move: where the first "
                "to move is drawn by lot, each seat takes every place in some games.",
                "A table is the players who sit down together, and a style is one competent way to play.",
                "An arm, in the saved figures, is one set of rules at one table. The baseline is the arm "
                "with nothing changed.",
                "Two arms are paired if they play the very same deals, so that the luck of the deal cancels.",
                "A placebo plays the same deals under the same rules, with other luck in the players' "
                "choices. It shows how much changes by luck alone.",
            ]
        )
    ],
)


def study_document(
    result: Result,
    matches: Sequence["Match"],
    *,
    topic: str,
    scope: str,
    answer: Answer,
    charts: Sequence[Chart] = (),
    sections: Sequence[Section],
    seating: str = "",
) -> Document:
    """The frame of every report: the `answer` and one or two `charts`, and then the `sections`, folded.

    `matches` are those played, the baseline first. `topic` follows the game's name in the default title,
    and `scope` says how much was played, such as "10,000 games with 4 players". `seating` is a sentence
    on who sat where, if the first match does not show that.
    """
    experiment = result.experiment
    answer = with_cautions(result, answer)
    # The terminal has warned already, but a report that says "changed nothing" travels alone.
    sentences = [*answer.sentences[:1], *warnings_about(experiment), *answer.sentences[1:]]
    return Document(
        title=experiment.title or f"{experiment.game.title}: {topic}",
        subtitle=f"{experiment.game.title}. {scope}." if experiment.title else f"{scope}.",
        author=experiment.author,
        answer=replace(answer, question=question_of(result, answer), sentences=sentences),
        charts=charts,
        caveat=f"{caveat(matches)} Fairdeal {__version__} plays them again with this command:",
        command=command_line(experiment),
        sections=[*sections, assumptions(experiment, matches, seating), _GLOSSARY],
        tables=result.tables,
    )


def question_of(result: Result, answer: Answer) -> str:
    return answer.question or STUDIES[result.experiment.study].question


def caveat(matches: Sequence["Match"]) -> str:
    stand_in = any(match.setup.deck.stand_in for match in matches)
    return "These games were played by computer models of players, not by people" + (
        ", and with a stand-in deck, not the published cards." if stand_in else "."
    )


def assumptions(experiment: Experiment, matches: Sequence["Match"], seating: str = "") -> Section:
    warnings = _distinct(warning for match in matches for warning in match.setup.warnings)
    game = experiment.game
    return Section(
        "What was assumed",
        [
            *(Paragraph(warning, "warning") for warning in warnings),
            *_rules(experiment, matches),
            *_players(matches, seating),
            *(_cards(matches) if game.has("deck") else []),
            *([Paragraph(game.credit, "note")] if game.credit else []),
        ],
    )


def _distinct(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(texts))


def _rules(experiment: Experiment, matches: Sequence["Match"]) -> list[Block]:
    def values(option: Option) -> list[str]:
        return _distinct(show(match.setup.rules[option.name]) for match in matches)

    def played(option: Option) -> str:
        return f"{option.name}: {in_runs(values(option), 'or', _NAMED_VALUES)}"

    def in_play(option: Option) -> bool:
        return not option.needs or any(match.setup.rules[name] for match in matches for name in option.needs)

    options = experiment.options.values()
    changed = [
        f"{'House rule ' * (option.kind == 'house')}{played(option)}. {option.meaning}"
        for option in options
        if option.kind != "reading" and values(option) != [show(option.default)]
    ]
    readings: list[list[str | Cell]] = [
        [option.unclear or option.name, Cell(played(option), option.meaning)]
        for option in options
        if option.kind == "reading" and in_play(option)
    ]
    opening = "The standard rules were played" + (", with these changes:" if changed else ".")
    return [
        Heading("The rules"),
        Paragraph(opening),
        Bullets(changed),
        *([Table(["The rulebook leaves open", "How it was read"], readings)] if readings else []),
    ]


def _players(matches: Sequence["Match"], seating: str) -> list[Block]:
    seats = [seat for match in matches for seat in zip_longest(match.bots, match.setup.vocabularies)]
    rows: dict[tuple[str, str], list[str | Cell]] = {
        (bot.name, words.digest if words else ""): [
            Cell(bot.name, bot.description),
            *((_vocabulary(words), Cell(_limits(bot))) if words else ()),
        ]
        for bot, words in seats
    }
    names = [
        bot.name + (f" ({words.name})" if words else "") for bot, words in seats[: matches[0].setup.players]
    ]
    seated = (
        f"every seat is {names[0]}" if len(set(names)) == 1 else f"the seats, in order, are {listed(names)}"
    )
    seating = seating or f"At the {'main ' * (len(rows) > len(set(names)))}table, {seated}."
    modelled = (
        CAVEAT
        if any(bot.name in PERSONAS for bot, _ in seats)
        else "The players are models. They have not been checked against real children or adults."
    )
    notes = _distinct(note for _, words in seats if words for note in words.notes)
    return [
        Heading("The players"),
        Paragraph(f"{modelled} {seating}"),
        Table(["Player", *["Knows", "Limits"] * bool(matches[0].setup.vocabularies)], list(rows.values())),
        *(Paragraph(note, "note") for note in notes),
    ]


def _vocabulary(words: WordList) -> Cell:
    return Cell(f"{words.name}, {counted(len(words.words), 'word')}", VOCABULARIES.get(words.name, ""))


def _limits(bot: Bot) -> str:
    if bot.method != "weights":
        return "Set by its own code." if bot.method == "python" else "Sees every move."
    limits = [
        f"Weighs {counted(bot.attention, 'move')} of each kind" if bot.attention else "Weighs every move"
    ]
    if bot.longest_word:
        limits.append(f"thinks of words up to {counted(bot.longest_word, 'card')} long")
    if bot.word_limit:
        limits.append(f"makes no word of over {counted(bot.word_limit, 'card')}")
    if bot.edit_limit:
        limits.append(f"lays at most {counted(bot.edit_limit, 'card')} in an edit")
    if bot.overlooks:
        limits.append(f"overlooks {bot.overlooks:.0%} of moves")
    if bot.playouts:
        limits.append(f"imagines {counted(bot.playouts, 'game')} before each move")
    return f"{listed(limits)}."


def _cards(matches: Sequence["Match"]) -> list[Block]:
    decks = [match.setup.deck for match in matches]
    blocks: list[Block] = [Heading("The cards")]
    for name, stand_in in dict.fromkeys((deck.name, deck.stand_in) for deck in decks):
        sizes = sorted({len(deck.cards) for deck in decks if (deck.name, deck.stand_in) == (name, stand_in)})
        size = f"{sizes[0]} to {sizes[-1]} cards" if len(sizes) > 1 else counted(sizes[0], "card")
        blocks.append(
            Paragraph(
                f"The rulebook does not list its cards, so a stand-in deck of {size} was used. "
                "The published cards may give other figures."
                if stand_in
                else f"The deck {name} has {size}."
            )
        )
    notes = _distinct(note for deck in decks for note in deck.notes)
    return blocks + [Paragraph(note, "note") for note in notes]
