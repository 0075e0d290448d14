"""How a folder's version differs from this one, and whether its run can go on as it began."""

from collections.abc import Iterator
from contextlib import contextmanager

from analyses.config.writing import CONFIG_FILE
from analyses.registry import STUDIES
from fairdeal.migration import format_1
from simulator.errors import BadInput, Unreproducible
from simulator.runs.folder import FORMAT, RunFolder
from simulator.runs.runner import Origin
from simulator.runs.versions import versions
from simulator.shell import quote
from strategies import match


def origin_of(folder: RunFolder) -> Origin:
    manifest, now = folder.manifest, versions()
    then, game = manifest.get("versions", {}), str(manifest.get("options", {}).get("game"))
    other_engine = (
        then.get("rules", {}).get(game) != now["rules"].get(game)
        or manifest.get("bots-version") != match.BOTS_VERSION
    )
    older = other_engine or manifest["format"] < FORMAT or then.get("fairdeal") != now["fairdeal"]
    if manifest["format"] == 1:
        return Origin(older, other_engine, format_1.match_digest)
    return Origin(older, other_engine)


def begun_with(folder: RunFolder) -> str:
    return str(folder.manifest.get("versions", {}).get("fairdeal"))


def require_same_study(folder: RunFolder, study: str) -> None:
    if folder.manifest.get("study-version", 1) != STUDIES[study].version:
        raise Unreproducible(
            f"{folder.path} was begun with an earlier form of `{' '.join(STUDIES[study].command)}`, which "
            "chose its games in another way."
        )


def require_same_engine(folder: RunFolder) -> None:
    """Even with no game saved yet, playing on would make the manifest untrue."""
    if origin_of(folder).other_engine:
        raise Unreproducible(
            f"{folder.path} was begun with another version of the rules or bots, Fairdeal "
            f"{begun_with(folder)}, and games of two versions must not be mixed."
        )


def command_afresh(folder: RunFolder) -> str:
    return quote(["simulate", "--config", folder.path / CONFIG_FILE])


@contextmanager
def advising_afresh(folder: RunFolder) -> Iterator[None]:
    try:
        yield
    except Unreproducible as reason:
        raise BadInput(f"{reason} To start afresh:\n  {command_afresh(folder)}") from None
