"""OpenSpiel's games in which players take turns, each dressed as a designer's plain class."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from importlib.metadata import version
from pathlib import Path
from random import Random
from types import SimpleNamespace
from typing import Any

from simulator.cards import Deck
from simulator.errors import BadInput, unknown
from simulator.fingerprints import fingerprint
from simulator.games.own.options import Option, read_options
from simulator.games.own.rulebook import Rulebook
from simulator.limits import MAX_PLAYERS
from simulator.options import Rules

_CHANCE = -1  # OpenSpiel's player for a roll or a deal
_SEEDS = ("rng_seed", "seed")  # of a game that rolls its own dice
_BLIND = "Use --bots random, or a Python bot."


def open_spiel_rulebook(name: str) -> Rulebook:
    """`name` is `openspiel:NAME`."""
    try:
        import pyspiel
    except ImportError:
        raise BadInput(
            f"--game {name} needs OpenSpiel. Install it with: pip install 'fairdeal[openspiel]'"
        ) from None
    short = name.partition(":")[2]
    kinds = {kind.short_name: kind for kind in pyspiel.registered_games()}
    playable = [
        key for key, kind in kinds.items() if kind.dynamics.name == "SEQUENTIAL" and kind.default_loadable
    ]
    if short not in kinds:
        raise unknown("OpenSpiel game", short, sorted(playable))
    if short not in playable:
        why = "wraps another game or a file" if kinds[short].dynamics.name == "SEQUENTIAL" else "has no turns"
        raise BadInput(f"OpenSpiel's {short} {why}. Choose a game in which players take turns.")
    return _rulebook(name, kinds[short])


class SpielGame:
    """A move is one of OpenSpiel's action numbers. `state` is its own state, for a Python bot to ask."""

    player: int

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
        if kind.information.name == "PERFECT_INFORMATION":
            return str(self.state)
        if kind.provides_information_state_string:
            return self.state.information_state_string(player)
        return self.state.observation_string(player) if kind.provides_observation_string else ""

    def copy(self) -> "SpielGame":
        twin = SpielGame.__new__(SpielGame)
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
        if player < 0:  # it is over
            top, bottom = max(scores := state.returns()), min(scores)
            self.winners = [seat for seat, score in enumerate(scores) if score == top > bottom]


@dataclass(frozen=True)
class _Snapshot:
    game: SpielGame

    def copy(self) -> SpielGame:
        return self.game.copy()

    @property
    def key(self) -> Any:
        return str(self.game.state), self.game.player, tuple(self.game.moves()), tuple(self.game.scores)


@dataclass(frozen=True, eq=False, kw_only=True)
class _SpielRulebook(Rulebook):
    load: Callable[[Rules], Any]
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
        try:
            seats = self.load(
                {self.keys.get(name, name): value for name, value in rules.items()}
            ).num_players()
        except (RuntimeError, ValueError, IndexError) as error:
            raise BadInput(f"OpenSpiel refuses those rules for {self.title}: {error}") from None
        if seats != rules["players"]:
            raise BadInput(f"Under those rules {self.title} seats {seats}. Add --players {seats}.")
        return deck, [f"No bot that searches can play {self.title}: {self.no_search}"] * bool(self.no_search)

    def snapshot(self, game: Any) -> Any:
        return _Snapshot(game.copy())

    def printed(self, game: Any, seat: int, move: Any) -> Any:
        return game.state.action_to_string(seat, move)

    def imaginer(self, game: Any, player: int) -> Callable[[Random], Any]:
        if not self.no_search:
            return super().imaginer(game, player)
        seen, moves = game.describe(player), game.moves()
        return lambda rng: SimpleNamespace(player=player, describe=lambda _=player: seen, moves=moves.copy)

    def redealt(self, game: Any, player: int, rng: Random) -> Any:
        if self.imperfect and not self.no_search:
            game.state = game.state.resample_from_infostate(player, rng.random)
        return game


def _rulebook(name: str, kind: Any) -> Rulebook:
    import pyspiel

    usual = pyspiel.load_game(kind.short_name)
    own_dice = kind.chance_mode.name == "SAMPLED_STOCHASTIC"
    seeds = [key for key in _SEEDS if own_dice and key in kind.parameter_specification]
    given = {**kind.parameter_specification, **usual.get_parameters()}
    seats = next((key for key in ("players", "num_players", "numPlayers") if key in given), "")
    defaults = {
        key: value
        for key, value in given.items()
        if isinstance(value, bool | int | float | str) and key not in (*seeds, seats)
    }
    fewest, most = (kind.min_num_players, kind.max_num_players) if seats else (1, MAX_PLAYERS)
    players = Option(usual.num_players(), (fewest, min(most, MAX_PLAYERS)))
    # `deck` is our word for a spreadsheet.
    keys = {"deck-parameter" if key == "deck" else key.lower(): key for key in defaults}
    options = read_options({"players": players, **{ours: defaults[key] for ours, key in keys.items()}})

    @lru_cache(maxsize=16)
    def loaded(*parameters: tuple[str, Any]) -> Any:
        return pyspiel.load_game(kind.short_name, dict(parameters))

    def load(rules: Rules, seed: int = 0) -> Any:
        """Only what was changed is passed, since some games work a default out from the other parameters."""
        changed = {key: rules[key] for key, value in defaults.items() if rules[key] != value}
        if seats and rules["players"] != players.default:
            changed[seats] = rules["players"]
        if seeds:  # a game that is loaded afresh, since its generator moves on with every state
            return pyspiel.load_game(kind.short_name, changed | dict.fromkeys(seeds, seed))
        return loaded(*changed.items())

    def set_up(rules: Rules, rng: Random) -> SpielGame:
        return SpielGame(load(rules, rng.getrandbits(31) if seeds else 0).new_initial_state(), rng)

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
        imperfect=kind.information.name != "PERFECT_INFORMATION",
    )
    opening = set_up({**defaults, "players": players.default}, Random(0))
    try:
        with _no_complaints():
            opening.moves()
    except RuntimeError:
        raise BadInput(
            f"OpenSpiel cannot list the moves of {kind.short_name}. Choose another game."
        ) from None
    if own_dice:
        return replace(book, no_search=f"a copy of it would know the coming rolls. {_BLIND}")
    if book.imperfect and not _redeals(opening):
        return replace(
            book, no_search=f"OpenSpiel cannot redeal its hidden cards, so it would peek. {_BLIND}"
        )
    return book


def _redeals(game: SpielGame) -> bool:
    """Whether, all through a game, a redeal works and leaves what the player knows as it was."""
    rng = Random(0)
    with _no_complaints():
        for _ in range(200):
            if game.winners is not None:
                break
            twin = game.copy()
            try:
                twin.state = twin.state.resample_from_infostate(game.player, rng.random)
            except RuntimeError:
                return False
            if twin.state.current_player() != game.player or twin.moves() != game.moves():
                return False
            game.play(rng.choice(game.moves()), rng)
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
