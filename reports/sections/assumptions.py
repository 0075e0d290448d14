"""What a report's games assumed: the rules, the players and the cards."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

from analyses.experiment import Experiment
from reports.document import Block, Bullets, Cell, Heading, Paragraph, Section, Table
from reports.sections.changes import option_name
from reports.wording import capital, counted, in_runs, listed
from simulator.options import Option, show
from simulator.roles import fixed_line_up
from simulator.wordplay.words.vocabularies import VOCABULARIES
from simulator.wordplay.words.wordlist import WordList
from strategies.bot import Bot
from strategies.kits import kit_of
from strategies.tables import CAVEAT, PERSONAS

if TYPE_CHECKING:
    from strategies.match import Match

_NAMED_VALUES = 8


def assumptions(experiment: Experiment, matches: Sequence["Match"], seating: str) -> Section:
    warnings = _distinct(warning for match in matches for warning in match.setup.warnings)
    game = experiment.game
    return Section(
        "Assumptions",
        [
            *(Paragraph(warning, "warning") for warning in warnings),
            *_rules(experiment, matches),
            *_players(matches, seating),
            *(_cards(matches) if game.has("deck") else []),
            *(_roles(matches) if game.has("roles") else []),
            *([Paragraph(game.credit, "note")] if game.credit else []),
        ],
    )


def _distinct(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(texts))


def _rules(experiment: Experiment, matches: Sequence["Match"]) -> list[Block]:
    def values(option: Option) -> list[str]:
        return _distinct(
            show(match.setup.rules[option.name]) for match in matches if option.name in match.setup.rules
        )

    def played(option: Option) -> str:
        name = option.name if option.kind == "house" else capital(option_name(option.name))
        return f"{name}: {in_runs(values(option), 'or', _NAMED_VALUES)}"

    def in_play(option: Option) -> bool:
        return not option.needs or any(match.setup.rules[name] for match in matches for name in option.needs)

    options = experiment.options.values()
    changed = [
        f"{'House rule ' if option.kind == 'house' else ''}{played(option)}. {option.meaning}"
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
            *((_vocabulary(words), Cell(_limits(matches[0].setup.game_name, bot))) if words else ()),
        ]
        for bot, words in seats
    }
    names = [
        bot.name + (f" ({words.name})" if words else "") for bot, words in seats[: matches[0].setup.players]
    ]
    seated = (
        f"every seat is {names[0]}" if len(set(names)) == 1 else f"the seats, in order, are {listed(names)}"
    )
    seating = seating or f"At the {'main ' if len(rows) > len(set(names)) else ''}table, {seated}."
    modelled = (
        CAVEAT
        if any(bot.name in PERSONAS for bot, _ in seats)
        else "The players are models. They have not been checked against real children or adults."
    )
    notes = _distinct(note for _, words in seats if words for note in words.notes)
    header = ["Player", "Knows", "Limits"] if matches[0].setup.vocabularies else ["Player"]
    return [
        Heading("The players"),
        Paragraph(f"{modelled} {seating}"),
        Table(header, list(rows.values())),
        *(Paragraph(note, "note") for note in notes),
    ]


def _vocabulary(words: WordList) -> Cell:
    return Cell(f"{words.name}, {counted(len(words.words), 'word')}", VOCABULARIES.get(words.name, ""))


def _limits(game_name: str, bot: Bot) -> str:
    if bot.method != "weights":
        return "Set by its own code." if bot.method == "python" else "Sees every move."
    limits = [
        f"Weighs {counted(bot.attention, 'move')} of each kind" if bot.attention else "Weighs every move"
    ]
    phrases = kit_of(game_name).limits_in_words(bot)
    limits += [phrase for name, phrase in phrases.items() if name != "vocabulary"]  # it has its own column
    if bot.playouts:
        limits.append(f"imagines {counted(bot.playouts, 'game')} before each move")
    return f"{listed(limits)}."


def _roles(matches: Sequence["Match"]) -> list[Block]:
    sheets = [match.setup.roles for match in matches]
    names = listed(_distinct(card.name for sheet in sheets for card in sheet.cards))
    dealt = not any(fixed_line_up(match.setup.rules, match.setup.roles) for match in matches)
    how = " They were dealt so that each sat in every seat alike." if dealt else ""
    notes = _distinct(note for sheet in sheets for note in sheet.notes)
    return [
        Heading("The roles"),
        Paragraph(f"There are {names}.{how}"),
        *(Paragraph(note, "note") for note in notes),
    ]


def _cards(matches: Sequence["Match"]) -> list[Block]:
    decks = [match.setup.deck for match in matches if match.setup.deck.cards]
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
