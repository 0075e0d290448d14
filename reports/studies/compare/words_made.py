"""The words that came up most. Rows hold only numbers, so a sample of the games is told again."""

from collections import Counter
from collections.abc import Mapping

from reports.document import Paragraph, Section, Table
from reports.sections.arm import Arm
from reports.wording import counted

_TITLE = "The words made"
_FEWEST_GAMES, _MOST_GAMES, _SHOWN = 20, 140, 10  # the sample takes under a second
_SHARE = 25  # so that a quick run stays quick


def words_made(arms: Mapping[str, Arm], outdated: bool) -> Section:
    """Of the last arm. Empty where the players are too slow for a sample worth showing."""
    name, arm = list(arms.items())[-1]
    match, words_in = arm.match, arm.match.setup.game.words_made
    games = min(arm.figures.games, max(arm.figures.games // _SHARE, 2 * _FEWEST_GAMES), _MOST_GAMES)
    if outdated or games < _FEWEST_GAMES or match.slow or not words_in:
        return Section(_TITLE)
    made = Counter(word for number in range(games) for word in words_in(match.transcript(number)))
    if not made:
        return Section(_TITLE)
    sample = f"The first {counted(games, 'game')}"
    if len(arms) > 1:
        sample += f" with {name}"
    text = (
        f"{sample} made {counted(made.total(), 'word')}, {len(made):,} of them different. "
        f"No word had more letters than {max(made, key=len)}."
    )
    rows = [[word, f"{times:,}"] for word, times in made.most_common(_SHOWN)]
    caption = "The commonest in that sample. Its order is partly luck."
    return Section(_TITLE, [Paragraph(text), Table(["Word", "Times made"], rows, caption)])
