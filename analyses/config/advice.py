"""Options that are allowed, but cannot do what the designer probably hopes."""

from collections import Counter
from collections.abc import Iterator, Mapping

from analyses.experiment import Change, Experiment, name_changes
from analyses.registry import STUDIES
from simulator.errors import BadInput
from simulator.sources import Source
from strategies.tables import TABLES


def warnings_about(experiment: Experiment) -> list[str]:
    return [
        *_same_as_baseline(experiment),
        *_switched_off(experiment),
        *_unused_words(experiment),
        *_repeated_entrants(experiment),
    ]


def unchanged(experiment: Experiment) -> Iterator[str]:
    """The tweaks that the baseline has already."""
    for name, value in experiment.tweaks.items():
        if isinstance(value, Source):
            sheets = zip(experiment.sheets, experiment.version({name: value}).sheets, strict=True)
            same = all(old.cards == new.cards for old, new in sheets)
        else:
            same = value == experiment.value_of(name)
        if same:
            yield name


def refuse_no_change(experiment: Experiment) -> None:
    if experiment.tweaks and len(list(unchanged(experiment))) == len(experiment.tweaks):
        raise BadInput(
            f"--rule {experiment.tweak_name} changes nothing: the game is already like that, so it would be "
            "compared with itself. Give the rule another value, or take it out of --set and the config."
        )


def _same_as_baseline(experiment: Experiment) -> Iterator[str]:
    for name in unchanged(experiment):
        tweak = name_changes({name: experiment.tweaks[name]})
        yield f"--rule {tweak} changes nothing: the baseline is already like that."


def _switched_off(experiment: Experiment) -> Iterator[str]:
    options, baseline, variant = experiment.options, experiment.rules(), experiment.rules(experiment.tweaks)

    def idle(name: str, *arms: Mapping[str, Change]) -> bool:
        needs = options[name].needs if name in options else ()
        varied = (*experiment.grid, *(what.partition("=")[0] for what in experiment.asked.get("vary", ())))
        return bool(needs) and not any(arm[need] or need in varied for arm in arms for need in needs)

    def warning(name: str, what: str) -> str:
        needs = options[name].needs
        off = f"{' and '.join(needs)} {'is' if len(needs) == 1 else 'are'} off"
        return f"{what} cannot matter while {off}. Add --set {needs[0]}."

    for name in experiment.tweaks:
        if idle(name, variant):
            yield warning(name, f"Changing {name}")
    for name, value in experiment.settings.items():
        if value != options[name].default and idle(name, baseline, variant):
            yield warning(name, f"Setting {name}")
    for name in experiment.grid:
        if idle(name, baseline):
            yield warning(name, f"Sweeping {name}")


def _unused_words(experiment: Experiment) -> Iterator[str]:
    seats = experiment.seats
    all_spelled_out = bool(seats) and all(seat.vocabulary for seat in seats)
    if experiment.words and all_spelled_out:
        yield f"--words {experiment.words.name} is not used: every seat names its own @VOCABULARY."
    if not experiment.vocabulary:
        return
    if experiment.words:
        yield f"--vocabulary {experiment.vocabulary} is not used: --words takes its place."
    elif experiment.table in TABLES or (
        seats and all(seat.vocabulary or seat.bot.limits.get("vocabulary") for seat in seats)
    ):
        yield (
            f"--vocabulary {experiment.vocabulary} is not used: every seat has a vocabulary of its own. "
            "To change one, write --bots BOT@VOCABULARY."
        )


def _repeated_entrants(experiment: Experiment) -> Iterator[str]:
    seats = experiment.seats if STUDIES[experiment.study].entrants else ()
    entered = Counter(map(seats.index, seats))
    for first, times in entered.items():
        if times > 1 and len(entered) == 1:
            yield (
                f"{seats[first].name} is named {times} times and has no rival, so it was entered once, "
                "among the built-in bots."
            )
        elif times > 1:
            yield f"{seats[first].name} is named {times} times. It plays for each, and is ranked once."
