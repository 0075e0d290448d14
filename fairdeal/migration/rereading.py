"""Reads a run's decks and word lists as they were read when it began, going by the manifest's hashes."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from analyses.experiment import Changes, Experiment, Seat
from fairdeal.migration.versions import origin_of
from simulator.errors import BadInput, Unreproducible
from simulator.runs.folder import RunFolder
from simulator.runs.job import MAIN_STAGE
from simulator.runs.store import saved_digests
from simulator.sources import Source
from simulator.wordplay.cards.deck import Deck

# An encoding that was not stated was guessed, and another version of the guesser may guess otherwise.
_ENCODINGS = (
    "cp1252 mac_roman cp1251 cp1250 cp1254 cp1253 cp1257 cp850 iso8859_2 koi8_r mac_cyrillic cp866 cp1255 "
    "cp932 gb18030 big5 cp949 euc_jp cp1256 cp874 cp1258 iso8859_5 iso8859_7 "
    "utf-16-le utf-16-be utf-32-le utf-32-be"
)
_FIELDS_WITH_FILES = ("deck", "words", "ban", "seats", "tweaks", "grid", "house_files")
_Holder = TypeVar("_Holder", Experiment, Changes)


def as_first_read(
    folder: RunFolder, experiment: Experiment, deck_digest: Callable[[Deck], str]
) -> Experiment:
    """The baseline's files have hashes. The others are checked by the digests of the arms that use them."""
    hashes = folder.manifest.get("hashes", {})
    found: dict[Source, str] = {}
    if experiment.deck and "deck" in hashes:
        found[experiment.deck] = _encoding(
            experiment, experiment.deck, lambda tried: deck_digest(tried.read_deck()), [hashes["deck"]]
        )
    for seat in experiment.seats_of(experiment.players):
        known = seat.vocabulary or experiment.words
        if isinstance(known, Source) and known not in found and "words" in hashes:
            found[known] = _encoding(experiment, known, _words_digest(seat), hashes["words"].values())
    for source, encoding in found.items():
        experiment = _recoded(experiment, encoding, only=[source])
    for changes in _variants(experiment):
        files = (changes.get("deck"), *experiment.house_files.values())
        if unsure := [file for file in files if isinstance(file, Source) and _is_guessed(file)]:
            experiment = _as_played(folder, experiment, changes, unsure)
    return experiment


def _variants(experiment: Experiment) -> Sequence[Changes]:
    first_cell = {name: values[0] for name, values in experiment.grid.items()}
    swept: list[Changes] = [{**first_cell, "deck": deck} for deck in experiment.grid.get("deck", ())]
    return swept or [{**first_cell, **experiment.tweaks}]


def _as_played(
    folder: RunFolder, experiment: Experiment, changes: Changes, files: list[Source]
) -> Experiment:
    """Unchanged if no encoding fits, since the arm may have no games yet. If it has, the store refuses."""
    saved, digest_of = saved_digests(folder, MAIN_STAGE), origin_of(folder).digest_of
    for encoding in ("", *_ENCODINGS.split()):
        tried = _recoded(experiment, encoding, only=files)
        with suppress(BadInput):
            if digest_of(tried.match(_recoded(changes, encoding, only=files))) in saved:
                return tried
    return experiment


def _words_digest(seat: Seat) -> Callable[[Experiment], str]:
    def digest(tried: Experiment) -> str:
        same = (each for each in tried.seats if each.name == seat.name)
        return tried.words_of(next(same, seat)).digest

    return digest


def _encoding(
    experiment: Experiment, source: Source, digest: Callable[[Experiment], str], wanted: Collection[str]
) -> str:
    """Nothing if the file needs no help."""
    for encoding in ("", *(_ENCODINGS.split() if _is_guessed(source) else ())):
        with suppress(BadInput):
            if digest(_recoded(experiment, encoding)) in wanted:
                return encoding
    raise Unreproducible(
        f"This version reads {source.name} differently, and games of two readings must not be mixed."
    )


def _is_guessed(source: Source) -> bool:
    try:
        return "\0" in source.data.decode()
    except UnicodeDecodeError:
        return True


def _recoded(holder: _Holder, encoding: str, only: Collection[Source] | None = None) -> _Holder:
    """An experiment or its changes, with `encoding` in place of the guess for its files, or `only` those."""

    def recode(value: Any) -> Any:
        if isinstance(value, Source) and (only is None or value in only) and _is_guessed(value):
            return replace(value, encoding=encoding)
        if isinstance(value, Experiment):
            return replace(value, **{name: recode(getattr(value, name)) for name in _FIELDS_WITH_FILES})
        if isinstance(value, Seat):
            return replace(value, vocabulary=recode(value.vocabulary))
        if isinstance(value, Mapping):
            return {name: recode(item) for name, item in value.items()}
        return tuple(map(recode, value)) if isinstance(value, tuple) else value

    return recode(holder) if encoding else holder
