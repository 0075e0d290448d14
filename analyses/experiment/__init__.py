"""Everything that a designer asked for, as frozen plain data, and the matches that it can set up."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from simulator.cards import Deck
from simulator.cells import COUNT, CellOption, cells_of, find_cell, unknown_cell, with_cells
from simulator.errors import BadInput
from simulator.fingerprints import fingerprint
from simulator.games import DEFAULT_GAME, find_game
from simulator.games.game import Dealing, Game, Part, Setup
from simulator.games.own.name import OwnName
from simulator.house_rules.reading import read_house_rule
from simulator.house_rules.rule import HouseRule
from simulator.options import Option, Value, show
from simulator.setup import make_setup, options_of, read_rules
from simulator.sheets.text import counted
from simulator.sources import Source
from simulator.user_code.pickled import code_of
from simulator.wordplay.accents import folded_pictures, folded_words
from simulator.wordplay.cards.deck import LetterDeck
from simulator.wordplay.cards.export import deck_bytes
from simulator.wordplay.coverage import check_encodings
from simulator.wordplay.words.reading import read_words, without
from simulator.wordplay.words.vocabularies import DEFAULT_VOCABULARY, vocabulary
from simulator.wordplay.words.wordlist import WordList
from strategies.bot import Bot
from strategies.kits import kit_of
from strategies.learning.recipe import Schooling
from strategies.registry import find_bot
from strategies.styles import Style, mixed_table, styles_of
from strategies.tables import MIXED, table_bots

if TYPE_CHECKING:
    from strategies.match import Match

DEFAULT_BOT = "casual"
BASELINE = "baseline"
_SHEETS: tuple[Part, ...] = ("deck", "roles")

Change = Value | Source | Deck  # `deck` and `roles` may take a sheet, and `game` an OwnName
Changes = Mapping[str, Change]


@dataclass(frozen=True)
class Seat:
    bot: Bot
    vocabulary: str | Source | None = None  # what followed the @, which nothing else overrides

    @property
    def name(self) -> str:
        return f"{self.bot.name}@{show_change(self.vocabulary)}" if self.vocabulary else self.bot.name


@dataclass(frozen=True, kw_only=True)
class Experiment:
    """Files are held as their bytes, so editing one after a run has begun changes nothing."""

    study: str = "compare"
    game_name: str = DEFAULT_GAME
    games: int = 10_000
    seed: int = 0
    settings: Mapping[str, Value] = field(default_factory=dict)  # for every arm
    tweaks: Changes = field(default_factory=dict)  # together they make the variant
    seats: tuple[Seat, ...] = ()  # none, one for all seats, or one a seat; in a tournament, the entrants
    table: str | None = None
    vocabulary: str | None = None
    words: Source | None = None
    ban: tuple[Source, ...] = ()
    deck: Source | None = None
    roles: Source | None = None  # in place of the game's own sheet
    encoding: str = ""  # that of all files. Each Source has its own, so this is kept for the command
    fold_accents: bool = False
    house_sections: Mapping[str, Any] = field(default_factory=dict)  # as the config file has them
    house_files: Mapping[str, Source] = field(default_factory=dict)  # the files that those sections name
    precision: tuple[str, float] | None = None  # a metric and a half-width
    grid: Mapping[str, tuple[Change, ...]] = field(default_factory=dict)
    asked: Mapping[str, Any] = field(default_factory=dict)  # the study's own keys, where they were given
    no_styles: bool = False
    learners: int = 0  # 0 is as many as suit the game
    refreshing: bool = False  # these two are as in a Schooling, and are set when the study is run
    manner: str = ""
    title: str = ""
    author: str = ""
    seconds_per_turn: float = 15.0
    # Only for spelling out the command: where the config was, and each file by its name.
    config_path: str = field(default="", compare=False)
    paths: Mapping[str, str] = field(default_factory=dict, compare=False)

    @property
    def game(self) -> Game:
        return find_game(self.game_name)

    @cached_property
    def house_rules(self) -> tuple[HouseRule, ...]:
        """Those declared, whether on or off."""
        return tuple(
            read_house_rule(name, section, self.game.house, self._house_words)
            for name, section in self.house_sections.items()
        )

    def _house_words(self, file: str) -> WordList:
        return word_list(self.house_files[file], fold_to=self.read_deck().faces if self.fold_accents else ())

    @property
    def options(self) -> dict[str, Option]:
        """The game's, the house rules, and those cells that are set, tweaked or swept."""
        options = options_of(self.game, self.house_rules)
        named = [name for name in (*self.settings, *self.tweaks, *self.grid) if "." in name]
        return {name: cell for name in named if (cell := self.cell(name))} | options if named else options

    @property
    def sheets(self) -> tuple[Deck, Deck]:
        """The deck and the roles, as they were read. Either may be empty."""
        return self.read_deck(), _roles(self.game_name, self.roles)

    @property
    def game_digest(self) -> str:
        """Of an own game's code and sheets. Whatever is saved for the game holds only while this does."""
        assert isinstance(self.game_name, OwnName)
        return fingerprint(code_of(self.game_name.file), [sheet.rows for sheet in self.sheets])

    def cells(self) -> dict[str, CellOption]:
        """Every cell of the sheets, by NAME.COLUMN. Its `default` is what the sheet holds."""
        return {name: cell for sheet in reversed(self.sheets) for name, cell in cells_of(sheet).items()}

    def cell(self, name: str) -> CellOption | None:
        """In any capitals."""
        return find_cell(self.sheets, name) if "." in name else None

    def option(self, name: str) -> Option | None:
        """Of the game or its house rules, or any cell."""
        return self.options.get(name) or self.cell(name)

    def value_of(self, name: str) -> Change:
        """In the baseline, of anything that a change can name. Empty if it has no such thing."""
        if option := self.option(name):
            return self.settings.get(name, option.default)
        return {"game": self.game_name, "deck": self.read_deck()}.get(name, "")

    def version(self, changes: Changes) -> "Experiment":
        """With the files that `changes` name in place of its own, and the settings that they know."""
        files: dict[str, Any] = {name: value for name, value in changes.items() if is_file(value)}
        if not files:
            return self
        other = replace(self, game_name=files.pop("game", self.game_name))
        kept: dict[str, Any] = {
            part: getattr(self, part) if other.game.has(part) else None for part in _SHEETS
        }
        other = replace(other, **kept | files)
        known = other.options
        return replace(other, settings={name: self.settings[name] for name in self.settings if name in known})

    @property
    def tweak_name(self) -> str:
        """The variant's name, or "" if there is no variant."""
        return name_changes(self.tweaks)

    @property
    def players(self) -> int:
        return int(self.rules()["players"])

    def rules(self, changes: Changes | None = None) -> dict[str, Value]:
        """Every option's value, with the settings and then `changes` applied."""
        version = self.version(changes or {})
        values, cells = version._given(changes or {})
        named = {name: option.default for name, option in version.options.items() if option.kind == "cell"}
        return read_rules(version.game, values, self.house_rules) | named | cells

    def _given(self, changes: Changes) -> tuple[dict[str, Any], dict[str, Value]]:
        """The values of options, not yet parsed, and those of cells."""
        values, cells = {}, {}
        for name, value in {**self.settings, **{n: v for n, v in changes.items() if not is_file(v)}}.items():
            assert isinstance(value, Value)
            if name in self.house_sections or not (cell := self.cell(name)):
                values[name] = value
            else:
                cells[cell.name] = cell.parse(value)
        for name in values.keys() - options_of(self.game, self.house_rules).keys():
            if any(sheet.cards for sheet in self.sheets) and ("." in name or self.cell(f"{name}.{COUNT}")):
                raise unknown_cell(self.sheets, name)
        return values, cells

    def edited_sheets(self, changes: Changes | None = None) -> tuple[Any, Deck]:
        """The deck and the roles, with the cells that the settings and then `changes` give."""
        version = self.version(changes or {})
        cells = tuple(version._given(changes or {})[1].items())
        deck, roles = (_edited(version.game_name, sheet, cells) for sheet in version.sheets)
        return deck, roles

    def match(
        self,
        changes: Changes | None = None,
        *,
        table: str | None = None,
        bots: Sequence[str | Seat] | None = None,
        dealing: Dealing | None = None,
    ) -> "Match":
        """The baseline with `changes`, at another table or with other bots if those are given."""
        from strategies.match import Match

        changes = dict(changes or {})
        if bots is not None and len(bots) > 1:
            changes.setdefault("players", len(bots))
        version, rules = self.version(changes), self.rules(changes)
        seats = version.seats_of(int(rules["players"]), table, bots)
        deck, roles = self.edited_sheets(changes)
        deck = folded_pictures(deck) if self.fold_accents else deck
        if any(seat.vocabulary for seat in seats):
            self.game.need("words", "A bot's @VOCABULARY")
        known = [self.words_of(seat, deck) for seat in seats if self.game.has("words")]
        cells = {
            name: rules.pop(name) for name in list(rules) if name not in self.house_sections and "." in name
        }
        setup = make_setup(version.game, rules, deck, known, self.house_rules, roles)
        setup = replace(setup, rules={**setup.rules, **cells})
        if len(seats) not in (1, setup.players):
            raise BadInput(
                f"There are {len(seats)} bots for {counted(setup.players, 'player')}. "
                "Name one bot, or one a seat."
            )
        seated = tuple(seat.bot for seat in seats) * (setup.players // len(seats))
        if not kit_of(setup.game_name).teach:
            return Match(setup, seated, dealing or Dealing(self.seed))
        schooling = Schooling(
            seed=self.seed,
            learners=self.learners,
            model=self._model if changes else setup,
            refreshing=self.refreshing,
            manner=self.manner,
        )
        return Match(setup, seated, dealing or Dealing(self.seed), schooling)

    @cached_property
    def _model(self) -> Setup:
        return self.match(bots=["random"]).setup

    def arms(self) -> dict[str, "Match"]:
        """The baseline and, if there is one, the variant."""
        baseline = {BASELINE: self.match()}
        return baseline | {self.tweak_name: self.match(self.tweaks)} if self.tweaks else baseline

    def seated(self) -> list[Seat]:
        """The baseline's players, one a seat."""
        named = self.seats_of(self.players)
        return named * (self.players // len(named))

    def seat(self, name: str) -> Seat:
        """The seat that `BOT[@VOCABULARY]` names, where neither is a file."""
        bot, _, known = name.partition("@")
        return Seat(find_bot(self.game_name, bot), known or None)

    def styles(self) -> tuple[Style, ...]:
        return styles_of(self.game_name)

    def read_deck(self, other: Change | None = None) -> Any:
        """The deck as it was read, or `other` in its place. It is of the game's own kind of Deck."""
        if other or self.deck:
            self.game.need("deck", "Another deck")
        deck = other if isinstance(other, Source | Deck) else self.deck
        return deck if isinstance(deck, Deck) else _deck(self.game_name, deck)

    def deck_as_played(self) -> Any:
        deck = self.edited_sheets()[0]
        return folded_pictures(deck) if self.fold_accents else deck

    def words_of(self, seat: Seat, deck: Any = None) -> WordList:
        """What a seat knows, less the banned words. Accents are folded to suit `deck`, or the baseline's."""
        own = seat.bot.limits.get("vocabulary")
        known = seat.vocabulary or self.words or own or self.vocabulary or DEFAULT_VOCABULARY
        deck = deck or self.read_deck()
        check_encodings(deck, word_list(known))
        return word_list(known, self.ban, deck.faces if self.fold_accents else ())

    def seats_of(
        self, players: int, table: str | None = None, bots: Sequence[str | Seat] | None = None
    ) -> list[Seat]:
        """One for all seats, or one a seat."""
        if bots is None and (table := table or self.table):
            if table != MIXED:
                self.game.need("personas", f"--table {table}")
            bots = mixed_table(self.game_name, players) if table == MIXED else table_bots(table, players)
        named = bots or self.seats or [DEFAULT_BOT]
        return [seat if isinstance(seat, Seat) else self.seat(seat) for seat in named]


def is_file(value: Change) -> bool:
    return isinstance(value, Source | Deck | OwnName)


def show_change(value: Change) -> str:
    """A value as a user would type it; a file by its name."""
    return value.name if isinstance(value, Source | Deck) else show(value)


def name_changes(changes: Changes) -> str:
    """An arm's name, such as `picture-bonus+deal-size=7`."""
    return "+".join(
        name if value is True and name != BASELINE else f"{name}={show_change(value)}"
        for name, value in changes.items()
    )


@lru_cache(maxsize=32)
def word_list(known: str | Source, ban: tuple[Source, ...] = (), fold_to: tuple[str, ...] = ()) -> WordList:
    """A named vocabulary or a user's list, read once however many arms and seats use it."""
    if ban:
        banned = [word_list(source, fold_to=fold_to) for source in ban]
        return without(word_list(known, (), fold_to), banned)
    if fold_to:
        return folded_words(word_list(known), fold_to)
    return vocabulary(known) if isinstance(known, str) else read_words(known)


@lru_cache(maxsize=32)
def _deck(game_name: str, source: Source | None) -> Deck:
    return find_game(game_name).read_deck(source)


@lru_cache(maxsize=32)
def _roles(game_name: str, source: Source | None) -> Deck:
    return find_game(game_name).read_roles(source)


@lru_cache(maxsize=256)
def _edited(game_name: str, sheet: Deck, cells: tuple[tuple[str, Value], ...]) -> Deck:
    if not (cells and sheet.cards):
        return sheet
    edited = with_cells(sheet, dict(cells))
    if not isinstance(edited, LetterDeck):
        return edited
    # Read again, so that it is held to all that a file is.
    again = find_game(game_name).read_deck(Source("the edited deck.csv", deck_bytes(edited), "utf-8"))
    return replace(edited, cards=again.cards)  # type: ignore[arg-type]
