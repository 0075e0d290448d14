"""Our packages have everyday names, which a user's own `strategies.py` or `reports.py` could take."""

import sys
from importlib.util import find_spec
from pathlib import Path

_PACKAGES = ("simulator", "strategies", "analyses", "reports")
_HOME = Path(__file__).resolve().parent.parent


def look_here_last() -> None:
    """For the command line, where the import path is ours: the working folder goes to its end."""
    here = Path.cwd().resolve()
    if here != _HOME:
        sys.path.sort(key=lambda entry: Path(entry).resolve() == here)


def refuse_shadows() -> None:
    """For scripts and notebooks, where the import path is the user's."""
    for name in _PACKAGES:
        spec = getattr(sys.modules[name], "__spec__", None) if name in sys.modules else find_spec(name)
        origin = Path(spec.origin).resolve() if spec and spec.origin else None
        if origin and origin != _HOME / name / "__init__.py":
            theirs = origin.parent if origin.name == "__init__.py" else origin
            raise ImportError(
                f"{theirs} shadows Fairdeal's own package '{name}'. Rename it, for example to "
                f"my_{theirs.name}, and restart Python. The simulate command works with it as it is.",
                name=name,
                path=str(origin),
            )
