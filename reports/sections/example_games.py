"""A typical deal and an extreme one, drawn as cards."""

from collections.abc import Mapping

from analyses.evaluation.examples import Examples
from reports.document import Block, Paragraph, Section
from reports.replays import Replay
from reports.sections.arm import Arm
from reports.wording import capital, counted, listed

_OUTDATED = (
    "These games were played by another version of the rules or bots, or by Python code in the run's "
    "folder, which making a report never runs. So none can be retold here."
)


def example_games(examples: Examples, arms: Mapping[str, Arm], outdated: bool = False) -> Section:
    """`arms` are named so as to follow "with"."""
    if outdated:
        return Section("Example games", [Paragraph(_OUTDATED, "note")])
    shown = dict(arms) if examples.twins else dict([list(arms.items())[-1]])
    if examples.twins:
        kinds = {
            "A typical deal": "Among the deals that the change affected, this one is of middling length.",
            "An extreme deal": "Of all the deals, this is the one whose length the change moved most.",
        }
    else:
        kinds = {"A typical game": "It is of middling length.", "An extreme game": "No game ran longer."}
    numbers = [examples.typical, examples.extreme]
    if examples.extreme is None:
        kinds = {"One deal": "The change affected no other."} if examples.twins else {"The one game": ""}
    blocks: list[Block] = [Paragraph(_introduction(examples.twins))]
    for (title, why), number in zip(kinds.items(), numbers, strict=False):
        assert number is not None
        lengths = [
            counted(int(arm.match.play(number, number + 1)["turns"][0]), "turn")
            + (f" with {name}" if len(arms) > 1 else "")
            for name, arm in shown.items()
        ]
        stories = [arm.match.story(number) for arm in shown.values()]
        note = f"{why} It took {listed(lengths)}.".strip()
        blocks.append(Replay(f"{title}: number {number}", note, stories, [capital(name) for name in shown]))
    return Section("Example games", blocks)


def _introduction(twins: bool) -> str:
    caution = (
        "Once two games part, luck drives them further apart, so one deal shows how a rule works and not "
        "how much it matters. "
    )
    return f"{caution if twins else ''}Each deal can be set up at a real table."
