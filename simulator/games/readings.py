"""Declares a reading whose every other value is as honest as its default, so that an audit plays them all."""

from simulator.options import Choice, Option, Switch


def switched_reading(
    name: str, default: bool, meaning: str, unclear: str, needs: tuple[str, ...] = ()
) -> Option:
    return Option(name, default, Switch(), "reading", meaning, unclear, (not default,), needs=needs)


def chosen_reading(
    name: str, default: str, choices: tuple[str, ...], meaning: str, unclear: str, needs: tuple[str, ...] = ()
) -> Option:
    others = tuple(choice for choice in choices if choice != default)
    return Option(name, default, Choice(choices), "reading", meaning, unclear, others, needs=needs)
