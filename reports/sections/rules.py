"""A rule stated in full, as a rulebook would have it."""

from analyses.experiment import Change, Changes, Experiment, is_file, show_change
from analyses.experiment.versions import differences_between
from reports.sections.changes import making, option_name
from reports.wording import capital, uncapital
from simulator.cells import AS_PRINTED, COUNT

_MOST_DIFFERENCES = 8


def in_full(experiment: Experiment, changes: Changes) -> list[str]:
    """A sentence or two for each change, and what it replaces."""
    version, after = experiment.version(changes), experiment.rules(changes)
    before = version.rules()

    def one(name: str) -> str:
        value = show_change(changes[name])
        if is_file(changes[name]):
            return _other_file(experiment, name, changes[name])
        if cell := version.cell(name):
            what = f"The number of {cell.row}" if cell.column == COUNT else f"The {cell.column} of {cell.row}"
            was = show_change(version.value_of(name)) or "empty"
            return (
                f"{what} is {value or 'empty'}{'' if was in (value, AS_PRINTED) else f', in place of {was}'}."
            )
        rule = experiment.game.stated(name, after) or _from_declaration(version, name, changes)
        if type(after[name]) is bool:
            return rule or f"The change is {making({name: after[name]})}."
        was = "the deck's own" if before[name] == "deck" else show_change(before[name])
        subject = f"{rule} It" if rule else capital(option_name(name))
        return f"{subject} is {value}, in place of {was}."

    return [one(name) for name in changes]


def _other_file(experiment: Experiment, name: str, file: Change) -> str:
    sheet = experiment.sheets[name != "deck"].name
    what, was = ("rules", experiment.game_name) if name == "game" else (name, sheet)
    said = differences_between(experiment, experiment.version({name: file}))
    if len(said) > _MOST_DIFFERENCES + 1:
        said[_MOST_DIFFERENCES:] = [f"There are {len(said) - _MOST_DIFFERENCES} more differences."]
    of = "" if name == "deck" else "in "
    return " ".join(
        [f"The game is played with the {what} {of}{show_change(file)}, in place of {was}.", *said]
    )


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
