"""A form said back in a sentence. It is made from the experiment, so it says what would be played."""

from collections.abc import Sequence
from contextlib import suppress

from analyses.config.advice import warnings_about
from analyses.experiment import Change, Experiment, is_file, show_change
from analyses.registry import STUDIES
from simulator.errors import BadInput
from simulator.roles import ROLES
from simulator.sheets.text import counted, listed, some


def read_back(experiment: Experiment, people: Sequence[int] = ()) -> str:
    tried = [
        f"{name} {show_change(value)} in place of {_as_it_stands(experiment, name)}"
        for name, value in experiment.tweaks.items()
    ]
    tried += [f"{name} at {some([*map(show_change, values)])}" for name, values in experiment.grid.items()]
    opening = f"Try {listed(tried)}, in" if tried else "Play" if people else "Ask this of"
    stands = "" if tried or people else " as it stands"
    players = "" if "players" in experiment.grid else f" for {counted(experiment.players, 'player')}"
    settings = [
        f"{name} {show_change(value)}" for name, value in experiment.settings.items() if name != "players"
    ]
    files: dict[str, Sequence[Change | None]] = {
        "the deck": [experiment.deck],
        "the words of": [experiment.words or experiment.vocabulary],
    }
    files |= {"the roles": [experiment.roles], "no words of": list(experiment.ban)}
    settings += [f"{what} {show_change(file)}" for what, given in files.items() for file in given if file]
    for name, value in experiment.asked.items():
        settings.append(
            f"{name} {listed(map(show_change, value)) if isinstance(value, tuple) else show_change(value)}"
        )
    with_these = f", with {listed(settings)}" if settings else ""
    return f"{opening} {experiment.game.title}{stands}{players} ({_seats(experiment, people)}){with_these}."


def doubts_about(experiment: Experiment) -> list[str]:
    """What a run would warn of, before it is begun."""
    doubts = warnings_about(experiment)
    if not experiment.grid:
        with suppress(BadInput):
            doubts += experiment.match(experiment.tweaks).setup.warnings
    return doubts


def _as_it_stands(experiment: Experiment, name: str) -> str:
    other_roles = name == ROLES and is_file(experiment.tweaks[name])
    return show_change(experiment.sheets[1] if other_roles else experiment.value_of(name))


def _seats(experiment: Experiment, people: Sequence[int]) -> str:
    if STUDIES[experiment.study].entrants:
        return f"entrants: {listed(seat.name for seat in experiment.seats) or 'the built-in bots'}"
    if experiment.table:
        return f"the table “{experiment.table}”"
    names = ["a person" if at in people else seat.name for at, seat in enumerate(experiment.seated())]
    names = [name.replace("@", " knowing ") for name in names]
    return f"{names[0]} in every seat" if len(set(names)) == 1 else ", ".join(names)
