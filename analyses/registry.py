"""Every study, in the order in which help and the studio list them."""

from importlib import import_module

from analyses.keys import Key
from analyses.study import Study

_NAMES = (
    "compare",
    "sweep",
    "audit",
    "cards",
    "matchups",
    "tune",
    "tournament",
    "exploit",
    "styles",
    "fit",
)

STUDIES: dict[str, Study] = {name: import_module(f"analyses.studies.{name}").STUDY for name in _NAMES}
KEYS: dict[str, Key] = {name: key for study in STUDIES.values() for name, key in study.keys.items()}
