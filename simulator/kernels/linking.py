"""Leaves inner kernels as LLVM code, to be optimised and compiled once within the entry that links them.

Numba would optimise and compile each kernel with all that it calls, at every level, which doubles the wait.
"""

from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class _LinkOnlyLibrary(JITCodeLibrary):
    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class LinkOnly(Compiler):
    def __init__(self, *args: Any, **keywords: Any) -> None:
        super().__init__(*args, **keywords)
        state = self.state
        state.library = _LinkOnlyLibrary(state.targetctx.codegen(), "kernel")
        state.targetctx = state.targetctx.subtarget(get_executable=_stand_in)


def _stand_in(library: Any, description: Any, environment: Any) -> object:
    """Numba needs only a key for the function, since Python never calls it."""
    library.finalize()
    return object()
