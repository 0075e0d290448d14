"""A rule stated in full, as a rulebook would have it."""

from analyses.experiment import Changes, Experiment, show_change
from reports.wording import capital, uncapital


def in_full(experiment: Experiment, changes: Changes) -> list[str]:
    """A sentence or two for each change, with the settings that give it its strength."""
    options, before, after = experiment.options, experiment.rules(), experiment.rules(changes)
    house = {rule.name: rule.sentence for rule in experiment.house_rules}

    def one(name: str) -> str:
        value = show_change(changes[name])
        if name == "deck":
            return f"The game is played with the deck {value}, in place of {experiment.read_deck().name}."
        was = show_change(before[name])
        label = f"{name}={value}" + (f", in place of {was}" if was != value else "")
        if isinstance(after[name], bool):
            label = f"{name} {value}"
        if name in house:
            return f"{label}: {'' if after[name] else 'this rule is dropped. '}{house[name]}"
        strengths = [
            f"{capital(other.meaning.rstrip('.'))}: {show_change(after[other.name])}."
            for other in options.values()
            if other.kind == "setting" and name in other.needs and after[name] is True
        ]
        meaning = " ".join([options[name].meaning, *strengths]).strip()
        return f"{label}: {uncapital(meaning)}" if meaning else f"{label}."

    return [one(name) for name in changes]
