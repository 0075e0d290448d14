"""The one place that configures Numba."""

import hashlib
import logging
import os
import pickle
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numba
from numba.core import event, types
from numba.core.codegen import get_host_cpu_features
from numba.core.serialize import dumps
from platformdirs import user_cache_path

from simulator.kernels.pipelines import EntryPipeline, KernelPipeline, NumericPipeline, RarePipeline

Function = TypeVar("Function", bound=Callable[..., Any])
Record = Any  # one element of a structured array: passed by reference, its fields read as attributes
Array = Any  # a NumPy array inside compiled code

_SIMULATOR = Path(__file__).parent.parent
_ROOMS = ("kernels", "people")  # those folders of a game that have compiled code
# Without Numba's runtime a kernel cannot allocate, and so never counts references.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def usable_features(features: str) -> str:
    """The first processors with AVX-512, which lack its bit counts, lower their clock to run it."""
    return features if "+avx512vpopcntdq" in features else features.replace("+avx512", "-avx512")


if numba.config.CPU_FEATURES is None:
    numba.config.CPU_FEATURES = usable_features(get_host_cpu_features())


def has_feature(name: str) -> bool:
    """Whether the processor that Numba compiles for has these instructions."""
    return f"+{name}" in numba.config.CPU_FEATURES.split(",")


def kernel(
    function: Function, inline: bool = False, pipeline: type = KernelPipeline, **options: Any
) -> Function:
    """Compiles a function that only other compiled code calls."""
    compiled = numba.njit(
        function, no_cpython_wrapper=True, forceinline=inline, pipeline_class=pipeline, **_OPTIONS, **options
    )
    resolve = compiled.get_call_template
    # Left alone, Numba compiles a copy for each constant and each width of integer that it is passed.
    compiled.get_call_template = lambda args, keywords: resolve(tuple(map(_widened, args)), keywords)
    # Numba would crash the process on a call from Python.
    compiled._insert, compiled._compile_for_args = lambda *args: None, _refuse_python_call
    return compiled


def inlined(function: Function) -> Function:
    """A `kernel` that is always merged into its callers."""
    return kernel(function, inline=True)


def rare(function: Function) -> Function:
    """A `kernel` that few games call. It is kept out of its callers, which then run quicker without it."""
    return kernel(function, pipeline=RarePipeline)


def array_view(function: Function) -> Function:
    """A one-line kernel that returns part of an array. Numba allows that only by pasting it into callers."""
    return numba.njit(inline="always", **_OPTIONS)(function)


def entry(function: Function) -> Function:
    """Compiles a function that Python calls, and keeps the result on disk where that is possible.

    Pass a record as an array of one: NumPy takes longer to hand over a bare one than a turn takes to play.
    """
    return _cached(numba.njit(function, pipeline_class=EntryPipeline, **_OPTIONS))


def numeric(function: Function) -> Function:
    """A `kernel` of long loops over floats, whose sums may be taken in any order."""
    return kernel(function, fastmath=True)


def numeric_entry(function: Function) -> Function:
    return _cached(numba.njit(function, pipeline_class=NumericPipeline, fastmath=True, **_OPTIONS))


def _cached(compiled: Any) -> Any:
    folder = _cache_folder(Path(compiled.py_func.__code__.co_filename).parent)
    if folder is not None:
        theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            compiled.enable_caching()
        finally:
            numba.config.CACHE_DIR = theirs
        _add_checksums(compiled._cache._cache_file)
        _forgive_disk_errors(compiled._cache)
    return compiled


def _widened(kind: Any) -> Any:
    kind = types.unliteral(kind)
    return types.int64 if isinstance(kind, types.Integer) and kind.bitwidth < 64 else kind


def _refuse_python_call(*args: Any, **keywords: Any) -> None:
    raise TypeError("A kernel can only be called from compiled code. Wrap it in an @entry.")


@cache
def _cache_folder(package: Path) -> Path | None:
    """Named after all the code that `package` can compile in, since Numba itself watches only one file."""
    game = package.parent.name if package.name in _ROOMS else package.name
    home = _SIMULATOR / "games" / game
    shared = [_SIMULATOR / "kernels", _SIMULATOR / "house_rules", home, home / "kernels"]
    files = {_SIMULATOR / "limits.py"} | {
        file for folder in [*shared, package] for file in folder.glob("*.py")
    }
    digest = hashlib.sha256(f"{sys.version} {numba.__version__} {numba.config.BOUNDSCHECK}".encode())
    for file in sorted(files):
        digest.update(file.read_bytes())
    root = Path(
        os.environ.get("FAIRDEAL_CACHE") or os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("fairdeal")
    )
    folder = root / f"{game}-{digest.hexdigest()[:16]}"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder if os.access(folder, os.W_OK) else None


def _add_checksums(files: Any) -> None:
    """Damaged machine code would load without complaint, and then crash the process."""
    load, save = files.load, files.save

    def load_if_sound(key: Any) -> Any:
        checksum, data = load(key) or (None, b"")
        return pickle.loads(data) if checksum == zlib.crc32(data) else None

    def save_with_checksum(key: Any, compiled: Any) -> None:
        data = dumps(compiled)
        save(key, (zlib.crc32(data), data))

    files.load, files.save = load_if_sound, save_with_checksum


def _forgive_disk_errors(disk_cache: Any) -> None:
    """A full disk or a damaged cache file costs a compile, never the run."""
    # `load_overload` would first import all that Numba needs to compile, which takes longer than loading.
    load, save = disk_cache._load_overload, disk_cache.save_overload

    def load_or_forget(*args: Any) -> Any:
        try:
            return load(*args)
        except Exception:
            with suppress(OSError):
                disk_cache.flush()
            return None

    def save_if_possible(*args: Any) -> None:
        with suppress(OSError):
            save(*args)

    disk_cache.load_overload, disk_cache.save_overload = load_or_forget, save_if_possible


class _Announcer(event.Listener):
    """Explains the wait, the first time that an entry is not in the cache."""

    announced = False

    def on_start(self, started: Any) -> None:
        if not self.announced and started.data["dispatcher"].targetoptions.get("_nrt") is False:
            self.announced = True
            logging.getLogger("fairdeal").info("Compiling the engine. This happens once, in under a minute.")

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _Announcer())
