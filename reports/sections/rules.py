"""A rule stated in full, as a rulebook would have it."""

from analyses.experiment import Changes, Experiment, show_change
from reports.wording import capital, uncapital


def in_full(experiment: Experiment, changes: Changes) -> list[str]:
    """A sentence or two for each change, and then its name and what it replaces."""
    before, after = experiment.rules(), experiment.rules(changes)

    def one(name: str) -> str:
        value = show_change(changes[name])
        if name == "deck":
            return f"The game is played with the deck {value}, in place of {experiment.read_deck().name}."
        was = "the deck's own" if before[name] == "deck" else show_change(before[name])
        label = f"{name}={value}" + f", in place of {was}" * (was != value and type(after[name]) is not bool)
        rule = experiment.game.stated(name, after) or _from_declaration(experiment, name, changes)
        return f"{rule} ({label})" if rule else f"{label}."

    return [one(name) for name in changes]


def _from_declaration(experiment: Experiment, name: str, changes: Changes) -> str:
    """A switch's meaning is the rule, and comes with the settings that give it its strength."""
    options, rules = experiment.options, experiment.rules(changes)
    house = {rule.name: rule.sentence for rule in experiment.house_rules}

    def valued(each: str) -> str:
        first, _, rest = options[each].meaning.partition(". ")
        return f"{capital(first.rstrip('.') or each)}: {show_change(rules[each])}. {rest}".strip()

    meaning = house.get(name) or options[name].meaning
    if not meaning or type(rules[name]) is not bool:
        return meaning
    if not rules[name]:
        return f"This rule is dropped: {uncapital(meaning)}"
    strengths = [other.name for other in options.values() if other.kind == "setting" and name in other.needs]
    return " ".join([meaning, *map(valued, strengths)])
