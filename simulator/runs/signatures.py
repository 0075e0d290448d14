"""Knows the folders that this user made, as Jupyter knows its notebooks: by a signature with their secret."""

import hashlib
import hmac
import os
import secrets
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock
from platformdirs import user_state_path

from simulator.errors import BadInput
from simulator.fingerprints import fingerprint
from simulator.runs.folder import RunFolder
from simulator.user_code.consent import code_in

_SECRET_BYTES = 32


def sign(*parts: object) -> str:
    """Empty if there is nowhere to keep a secret."""
    with suppress(OSError):
        return hmac.new(_secret(), fingerprint(*parts).encode(), "sha256").hexdigest()
    return ""


def is_signed(signature: str, *parts: object) -> bool:
    return bool(signature) and hmac.compare_digest(signature.encode(errors="replace"), sign(*parts).encode())


def contents(folder: Path, copies: Iterable[str]) -> list[list[str]]:
    """What a folder's signature covers: all its code, and the files that the code is given.

    Names play no part, since a study may save another copy of its code beside its results.
    """

    def digests(paths: Iterable[Path]) -> list[str]:
        return sorted({hashlib.sha256(path.read_bytes()).hexdigest() for path in paths if path.is_file()})

    return [digests(code_in(folder)), digests(folder / name for name in copies)]


def is_trusted(folder: Path) -> bool:
    """Whether it has no code, or this user made it and nobody has changed its code or its inputs."""
    with suppress(BadInput, OSError), RunFolder.open(folder) as run:
        signature = run.manifest.get("signature", "")
        if signature and is_signed(signature, contents(folder, run.manifest["copies"])):
            return True
    return not code_in(folder)


def _secret() -> bytes:
    path = user_state_path("fairdeal", ensure_exists=True) / "secret"
    with FileLock(path.with_suffix(".lock")), open(path, "a+b", opener=_private) as file:
        file.seek(0)
        if len(secret := file.read()) < _SECRET_BYTES:
            file.write(more := secrets.token_bytes(_SECRET_BYTES))
            secret += more
    return secret


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
