"""Studies of a made-up game in which every set of rules has its own luck, and nothing else differs."""

from zlib import crc32

from tests.reports.planted import Truth, advised, study

BONUS = {"picture-bonus": True}
STUDIES = {
    "compare": {"tweaks": BONUS},
    "sweep of a rule": {"study": "sweep", "grid": {"max-added": (0, 2, 3)}},
    "sweep of the deal": {"study": "sweep", "grid": {"deal-size": (7, 8, 9, 10)}},
    "audit": {"study": "audit", "tweaks": BONUS},
    "tune": {"study": "tune", "asked": {"vary": ("picture-bonus", "matching-bonus")}},
}
_CHANGING = ("Keep it", "Keep this", "Try", "Print", "Playtest", "Make the rulebook", "If you want")


def advises_a_change(name, seed, games, styles=False):
    """The turn-order gap lies on its threshold, where a search is most easily fooled."""

    def truth(rules, bots):
        return Truth(edge=0.05, stalls=0.05, luck=crc32(repr((sorted(rules.items()), bots)).encode()))

    result = study(truth, games, no_styles=not styles, seed=seed, **STUDIES[name])
    return any(text.startswith(_CHANGING) for text in advised(result))
