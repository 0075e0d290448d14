"""OpenSpiel's games, each dressed as a designer's plain class."""

import logging
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from importlib import import_module
from importlib.metadata import version
from itertools import compress, count
from pathlib import Path
from random import Random
from types import SimpleNamespace
from typing import Any

from simulator.cards import Deck
from simulator.errors import BadInput, unknown
from simulator.fingerprints import fingerprint
from simulator.games.own.open_spiel_trial import why_it_fails
from simulator.games.own.options import AnyWhole, Option, read_options
from simulator.games.own.rulebook import Rulebook
from simulator.games.own.state import acting, legal_moves, random_move
from simulator.limits import MAX_PLAYERS
from simulator.options import Rules, show

_CHANCE, _AT_ONCE = -1, -2  # OpenSpiel's players for a roll or a deal, and for a choice by all
_NO_MOVE = -1
_REDEALT_MOVES, _PLAYED_ON = 100, 12
_MISLABELLED = ("python_hangman",)  # said to hide nothing
_AUTO = "auto"
# Parameters that OpenSpiel works out from another, unless they are given.
_FOLLOWING = {
    "num_cols": "board_size",
    "num_rows": "board_size",
    "max_game_length": "board_size",
    "wall_count": "board_size",
}
# Hanabi lists none of its defaults.
_HANABI = {
    "colors": 5,
    "ranks": 5,
    "max_information_tokens": 8,
    "max_life_tokens": 3,
    "observation_type": "card_knowledge",
}
_SEEDS = ("rng_seed", "seed")  # of a game that rolls its own dice
_BLIND = "Use casual or careful, which learn it and do not look ahead."


def open_spiel_rulebook(name: str) -> Rulebook:
    """`name` is `openspiel:NAME`."""
    try:
        import pyspiel
    except ImportError:
        raise BadInput(
            f"--game {name} needs OpenSpiel. Install it with: pip install 'fairdeal[openspiel]'"
        ) from None
    short = name.partition(":")[2]
    if short not in pyspiel.registered_names():
        import_module("open_spiel.python.games")  # registers those that are written in Python, which is slow
        logging.getLogger("absl").setLevel(logging.ERROR)  # one of them warns at every copy
    kinds = {kind.short_name: kind for kind in pyspiel.registered_games()}
    playable = [key for key, kind in kinds.items() if not _why_unplayable(kind)]
    if short not in kinds:
        raise unknown("OpenSpiel game", short, sorted(playable))
    if short not in playable:
        raise BadInput(f"OpenSpiel's {short} {_why_unplayable(kinds[short])}. Choose another game.")
    return _rulebook(name, kinds[short])


def _why_unplayable(kind: Any) -> str:
    if kind.dynamics.name == "MEAN_FIELD":
        return "is played by a crowd, and not by players at a table"
    if kind.short_name == "chat_game":
        return "needs a language model"
    return "" if kind.default_loadable else "wraps another game or a file"


def _hides(kind: Any) -> bool:
    return kind.information.name == "IMPERFECT_INFORMATION" or kind.short_name in _MISLABELLED


class SpielGame:
    """A move is one of OpenSpiel's action numbers. `state` is its own state, for a Python bot to ask."""

    player: Any

    def __init__(self, state: Any, rng: Random) -> None:
        self.state = state
        self._settle(rng)

    def moves(self) -> list[int]:
        return self.state.legal_actions()

    def play(self, move: int, rng: Random) -> None:
        self.state.apply_action(move)
        self.player = self.state.current_player()
        if self.player < 0:
            self._settle(rng)

    @property
    def scores(self) -> list[float]:
        return self.state.returns()

    def describe(self, player: int) -> str:
        kind = self.state.get_game().get_type()
        if not _hides(kind):
            return str(self.state)
        if kind.provides_information_state_string and kind.short_name not in _MISLABELLED:
            return self.state.information_state_string(player)
        return self.state.observation_string(player) if kind.provides_observation_string else ""

    def tensor(self, player: int) -> Iterable[tuple[Any, float]]:
        """What the player knows, for a learner: the place and value of each cell that is not 0."""
        kind = self.state.get_game().get_type()
        cells = self.state.observation_tensor(player) if kind.provides_observation_tensor else []
        if kind.provides_information_state_tensor and kind.short_name not in _MISLABELLED:
            cells += self.state.information_state_tensor(player)
        if not cells:
            return ((f"{at}{letter}", 1) for at, letter in enumerate(self.describe(player)))
        return zip(compress(count(), cells), filter(None, cells), strict=True)

    def copy(self) -> "SpielGame":
        twin = object.__new__(type(self))
        twin.state, twin.player, twin.winners = self.state.clone(), self.player, self.winners
        return twin

    def _settle(self, rng: Random) -> None:
        """Plays on to the next decision."""
        state = self.state
        while (player := state.current_player()) == _CHANCE:
            actions, chances = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(rng.choices(actions, chances)[0])
        self.player = player
        self.winners: list[int] | None = None
        if player == _AT_ONCE:
            self.player = [seat for seat in range(state.num_players()) if state.legal_actions(seat)]
        elif player < 0:  # it is over
            top, bottom = max(scores := state.returns()), min(scores)
            self.winners = [seat for seat, score in enumerate(scores) if score == top > bottom]


class SimultaneousSpielGame(SpielGame):
    def moves(self, player: int) -> list[int]:  # type: ignore[override]
        return self.state.legal_actions(player)

    def play(self, move: Any, rng: Random) -> None:
        if isinstance(move, dict):
            self.state.apply_actions([move.get(seat, _NO_MOVE) for seat in range(self.state.num_players())])
        else:
            self.state.apply_action(move)
        self._settle(rng)


@dataclass(frozen=True)
class _Snapshot:
    game: SpielGame

    def copy(self) -> SpielGame:
        return self.game.copy()

    @property
    def key(self) -> Any:
        game = self.game
        return str(game.state), str(game.player), tuple(game.state.legal_actions()), tuple(game.scores)


@dataclass(frozen=True, eq=False, kw_only=True)
class _SpielRulebook(Rulebook):
    load: Callable[[Rules], Any]
    trial: Callable[[Rules], str]  # why it cannot be played so, if it cannot
    imperfect: bool

    @property
    def hides(self) -> bool:
        return self.imperfect

    @property
    def redeals(self) -> bool:
        return True

    def what_is_seen(self, players: int, set_up: Any) -> tuple[str, str]:
        if self.imperfect:
            return "A player sees only what OpenSpiel says that they know.", ""
        return "Nothing is hidden: a player is taken to see everything.", ""

    def offers(self, method: str) -> bool:
        return method == "describe"

    def prepare(self, rules: Rules, deck: Deck) -> tuple[Deck, Sequence[str]]:
        spelt = {self.keys.get(name, name): value for name, value in rules.items()}
        changed = ", ".join(f"{k}={show(v)}" for k, v in rules.items() if v != self.options[k].default)
        if why := self.trial(spelt):
            raise BadInput(f"OpenSpiel cannot play {self.title} with {changed}. Choose other values.\n{why}")
        game = self.load(spelt)
        if _hides(game.get_type()) and not self.imperfect:
            raise BadInput(
                f"With {changed}, {self.title} has secrets that OpenSpiel cannot redeal, so bots would peek. "
                "Leave that setting out."
            )
        seats = game.num_players()
        if seats != rules["players"]:
            raise BadInput(f"Under those rules {self.title} seats {seats}. Add --players {seats}.")
        return deck, []

    def snapshot(self, game: Any) -> Any:
        return _Snapshot(game.copy())

    def printed(self, game: Any, seat: int, move: Any) -> Any:
        return game.state.action_to_string(seat, move)

    def imaginer(self, game: Any, player: int) -> Callable[[Random], Any]:
        if not self.no_search:
            return super().imaginer(game, player)
        seen, moves = game.describe(player), list(legal_moves(game, player))
        return lambda rng: SimpleNamespace(
            player=player, describe=lambda _=player: seen, moves=lambda _=player: moves[:]
        )

    def redealt(self, game: Any, player: int, rng: Random) -> Any:
        if self.imperfect and not self.no_search:
            game.state = game.state.resample_from_infostate(player, rng.random)
        return game


def _rulebook(name: str, kind: Any) -> Rulebook:
    import pyspiel

    usual = pyspiel.load_game(short := kind.short_name)
    own_dice = kind.chance_mode.name == "SAMPLED_STOCHASTIC"
    seeds = [key for key in _SEEDS if own_dice and key in kind.parameter_specification]
    given = {
        **kind.parameter_specification,
        **usual.get_parameters(),
        **(_HANABI if short == "hanabi" else {}),
    }
    seats = next((key for key in ("players", "num_players", "numPlayers") if key in given), "")
    defaults = {
        key: value
        for key, value in given.items()
        if isinstance(value, bool | int | float | str) and key not in (*seeds, seats)
    }
    fewest, most = (kind.min_num_players, kind.max_num_players) if seats else (1, MAX_PLAYERS)
    players = Option(usual.num_players(), (max(fewest, 1), min(most, MAX_PLAYERS)))
    # `deck` is our word for a spreadsheet.
    keys = {"deck-parameter" if key == "deck" else key.lower(): key for key in defaults}
    options = read_options({"players": players, **{ours: defaults[key] for ours, key in keys.items()}})
    following = {key: other for key, other in _FOLLOWING.items() if {key, other} <= defaults.keys()}
    for key, other in ({"hand_size": "players"} if short == "hanabi" else following).items():
        # With a number as its default, asking for that number would be taken for asking nothing.
        meaning = f"With {_AUTO}, OpenSpiel works it out from {other}."
        options[key] = replace(options[key], default=_AUTO, values=AnyWhole(word=_AUTO), meaning=meaning)
        defaults[key] = _AUTO

    def parameters(rules: Rules) -> dict[str, Any]:
        changed = {key: rules[key] for key, value in defaults.items() if rules[key] != value}
        if seats and rules["players"] != players.default:
            changed[seats] = rules["players"]
        return changed

    @lru_cache(maxsize=256)
    def tried(*changed: tuple[str, Any]) -> str:
        return why_it_fails(short, dict(changed)) if changed else ""

    @lru_cache(maxsize=16)
    def loaded(*changed: tuple[str, Any]) -> Any:
        return pyspiel.load_game(short, dict(changed))

    def load(rules: Rules, seed: int = 0) -> Any:
        if seeds:  # a game that is loaded afresh, since its generator moves on with every state
            return pyspiel.load_game(short, parameters(rules) | dict.fromkeys(seeds, seed))
        return loaded(*parameters(rules).items())

    def set_up(rules: Rules, rng: Random) -> SpielGame:
        dressed = SimultaneousSpielGame if kind.dynamics.name == "SIMULTANEOUS" else SpielGame
        return dressed(load(rules, rng.getrandbits(31) if seeds else 0).new_initial_state(), rng)

    book = _SpielRulebook(
        name,
        kind.long_name,
        f"{kind.long_name} was played by the rules in OpenSpiel {version('open_spiel')}.",
        fingerprint(name, version("open_spiel")),
        set_up,
        options,
        keys,
        surveyed_games=10,  # they have no measures to find, and some take a second to score
        load=load,
        trial=lambda rules: tried(*parameters(rules).items()),
        imperfect=_hides(kind),
        has_tensor=True,
    )
    opening = set_up(usual_rules := {**defaults, "players": players.default}, Random(0))
    try:
        with _no_complaints():
            legal_moves(opening, acting(opening)[0])
    except RuntimeError:
        raise BadInput(
            f"OpenSpiel cannot list the moves of {kind.short_name}. Choose another game."
        ) from None
    if own_dice:
        return replace(book, no_search=f"a copy of it would know the coming rolls. {_BLIND}")
    scored_slowly = "use_double_dummy_result" in given
    trials = [(set_up(usual_rules, rng), rng) for rng in map(Random, range(1 if scored_slowly else 3))]
    played_on = 0 if scored_slowly else _PLAYED_ON
    if book.imperfect and (short in _MISLABELLED or not all(_redeals(*trial, played_on) for trial in trials)):
        return replace(
            book, no_search=f"OpenSpiel cannot redeal its hidden cards, so it would peek. {_BLIND}"
        )
    return book


def _redeals(game: SpielGame, rng: Random, played_on: int) -> bool:
    """Whether, all through a game, a redeal leaves what the player knows as it was, and can be played on."""
    with _no_complaints():
        for step in range(_REDEALT_MOVES):
            if game.winners is not None:
                break
            twin, seat = game.copy(), acting(game)[0]
            try:
                twin.state = twin.state.resample_from_infostate(seat, rng.random)
                if twin.state.current_player() != game.state.current_player():
                    return False
                if legal_moves(twin, seat) != legal_moves(game, seat):
                    return False
                for _ in range(_REDEALT_MOVES if step < played_on else 0):  # in Hearts, it leaves no move
                    if twin.winners is None:
                        twin.play(random_move(twin, rng.choice), rng)
            except (RuntimeError, IndexError):
                return False
            game.play(random_move(game, rng.choice), rng)
    return True


@contextmanager
def _no_complaints() -> Iterator[None]:
    """OpenSpiel writes each error to the process's standard error before it raises it."""
    kept = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
            yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
