"""The recorded decisions, as flat arrays with a row for each move that was not made."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from analyses.evaluation.positions import Positions
from analyses.studies.fit.playtests import Playtest, steps_of
from simulator.games.transcript_replay import Step
from strategies.appraisal import Appraisal
from strategies.bot import Bot
from strategies.kits import kit_of
from strategies.match import Match

_SAMPLED = 32  # ideas that stand for a larger group
_MOST_ROWS = 2_000_000  # later games teach no tastes: they would add time and memory, and little else
_MOST_POSITIONS = 3000


@dataclass(frozen=True)
class Decisions:
    """Rows are in order of decision, group and idea."""

    positions: Positions
    shown: Mapping[str, int]  # for each limit that any move came under, the most that one needed
    # For each decision:
    game: np.ndarray  # its game's place in the file
    choices: np.ndarray  # legal moves
    forced: np.ndarray  # whether the move made was a winning one, which needs no attention
    missed: np.ndarray  # whether the player passed up a move that they should have had to make
    own_missable: np.ndarray
    own_needs: Mapping[str, np.ndarray]
    least_needs: Mapping[str, np.ndarray]  # under a lower limit, the player has no move in mind at all
    # For each row:
    decision: np.ndarray
    gaps: np.ndarray  # its features, less those of the move made
    overrules: np.ndarray  # whether the player would have had to make it, had they seen it
    group: np.ndarray  # 0 is that of the move made
    idea: np.ndarray  # likewise
    stands_for: np.ndarray  # how many ideas of its group
    missable: np.ndarray
    needs: Mapping[str, np.ndarray]


def decisions_of(playtests: Sequence[Playtest], table: Match, bot: Bot) -> Decisions | None:
    """With features as `bot` sees them. None if the players never had a choice."""
    engine, kit = table.setup.game.engine(table.setup), kit_of(table.setup.game_name)
    assert kit.appraiser, "the study needs features"
    appraise, chance = kit.appraiser(engine, bot), np.random.default_rng(0)
    positions: list[np.ndarray] = []
    found, rows, shown = [], 0, Counter[str]()
    for game, playtest in enumerate(playtests):
        has_room = rows <= _MOST_ROWS
        for step in steps_of(playtest, table, engine):
            seen = appraise(step.play)
            shown |= Counter({name: int(needs[step.made]) for name, needs in seen.needs.items()})
            if has_room and len(step.play.moves()) > 1:
                found.append(_columns(seen, step, chance) | {"game": [game]})
                rows += len(found[-1]["idea"])
                if len(positions) < _MOST_POSITIONS and not seen.winning.any():
                    positions.append(seen.features)
    if not positions:
        return None
    columns: dict[str, Any] = {name: np.concatenate([each[name] for each in found]) for name in found[0]}
    limits: dict[str, Any] = {
        part: {name: columns.pop(f"{part} {name}") for name in seen.needs}
        for part in ("own_needs", "least_needs", "needs")
    }
    decision = np.repeat(np.arange(len(found)), [len(each["idea"]) for each in found])
    return Decisions(
        Positions(table.setup.game_name, positions), shown, decision=decision, **columns, **limits
    )


def _columns(seen: Appraisal, step: Step, chance: np.random.Generator) -> dict[str, Sequence | np.ndarray]:
    made = step.made
    overrules = (seen.winning & ~seen.winning[made]) | (seen.binding & bool(len(step.stuck_moves)))
    rivals = np.flatnonzero(seen.winning | overrules if seen.winning[made] else np.ones(len(overrules), bool))
    rivals = rivals[rivals != made]
    group = _numbered(seen.groups, made)
    idea = _numbered(group * (seen.ideas.max() + 1) + seen.ideas, made)
    stands_for = np.ones(len(group))
    for crowded in np.flatnonzero(np.bincount(group[rivals]) > _SAMPLED):
        members = (group == crowded) & (idea > 0) & ~overrules
        if len(ideas := np.unique(idea[members])) > _SAMPLED:
            sampled = np.isin(idea[members], chance.choice(ideas, _SAMPLED, replace=False))
            stands_for[members] = sampled * len(ideas) / _SAMPLED
    rivals = rivals[stands_for[rivals] > 0]
    rivals = rivals[np.argsort(idea[rivals], kind="stable")]
    return {
        "choices": [len(group)],
        "forced": [seen.winning[made]],
        "missed": [overrules.any()],
        "own_missable": [seen.missable[made]],
        "gaps": (seen.features[rivals] - seen.features[made]).astype(np.float32),
        "overrules": overrules[rivals],
        "group": group[rivals],
        "idea": idea[rivals],
        "stands_for": stands_for[rivals],
        "missable": seen.missable[rivals],
        **{f"own_needs {name}": [needs[made]] for name, needs in seen.needs.items()},
        **{f"least_needs {name}": [needs.min()] for name, needs in seen.needs.items()},
        **{f"needs {name}": needs[rivals] for name, needs in seen.needs.items()},
    }


def _numbered(keys: np.ndarray, first: int) -> np.ndarray:
    """Small numbers in the keys' order, but with 0 for the key at `first`."""
    return np.where(keys == keys[first], 0, np.unique(keys, return_inverse=True)[1] + 1)
