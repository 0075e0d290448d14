"""How kernels go from Numba to machine code. Numba's own way suits long numeric loops, and ours are short.

An inner kernel stays as LLVM code, to be linked and optimised once, within an entry. Numba would link,
optimise and compile each with all that it calls, at every level, which doubles the wait.
"""

import operator
from typing import Any

import llvmlite.binding as llvm
from llvmlite import ir
from numba.core import cgutils, config, types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.cpu import CPUContext


class _Library(JITCodeLibrary):
    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout


class _KernelLibrary(_Library):
    def finalize(self) -> None:
        self._finalized = True


class _RareLibrary(_KernelLibrary):
    def _optimize_functions(self, module: Any) -> None:
        super()._optimize_functions(module)
        for function in module.functions:
            if not function.is_declaration:
                function.add_function_attribute("cold")
                function.add_function_attribute("noinline")


class _EntryLibrary(_Library):
    long_loops = False  # on a loop over four letters, unrolling and vectors only add branches

    def finalize(self) -> None:
        # Linking drops a function that nothing calls yet, so callers go first.
        _, *self._linking_libraries = reversed(_callees_first(self, {}))
        super().finalize()

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.linkage == llvm.Linkage.linkonce_odr:
                function.linkage = "internal"  # lets LLVM drop the error codes that nothing sets
        tuning = llvm.create_pipeline_tuning_options(speed_level=int(config.OPT))
        tuning.loop_unrolling = tuning.loop_vectorization = tuning.loop_interleaving = self.long_loops
        passes = llvm.create_pass_builder(self._codegen._tm, tuning)
        passes.getModulePassManager().run(self._final_module, passes)


class _NumericLibrary(_EntryLibrary):
    long_loops = True


def _callees_first(library: Any, found: dict[Any, None]) -> dict[Any, None]:
    for callee in library._linking_libraries if isinstance(library, _Library) else ():
        if callee not in found:
            _callees_first(callee, found)
    found[library] = None
    return found


def call_llvm(builder: Any, name: str, result: Any, *args: Any) -> Any:
    kind = ir.FunctionType(result, [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}"), args)


def confine(builder: Any, name: object) -> None:
    """Promises that the latest load or store touches nothing that is confined to another name.

    A name is a record's field, or the type of an array's elements. Without the promise, LLVM would read every
    option again after each store.
    """
    add = builder.module.add_metadata
    access = next(each for each in reversed(builder.block.instructions) if each.opname in ("load", "store"))
    kind = add([str(name), add(["fairdeal"])])
    access.set_metadata("tbaa", add([kind, kind, ir.IntType(64)(0)]))


class _EntryContext(CPUContext):
    def get_getattr(self, kind: Any, name: str) -> Any:
        lower = super().get_getattr(kind, name)
        return _confined(lower, f".{name}") if _is_number_field(kind, name) else lower

    def get_setattr(self, name: str, signature: Any) -> Any:
        lower = super().get_setattr(name, signature)
        return _confined(lower, f".{name}") if _is_number_field(signature.args[0], name) else lower

    def get_function(self, function: Any, signature: Any, _firstcall: bool = True) -> Any:
        """Reads every index as unsigned. Kernels never count from the end, so need not test for it."""
        key = (
            function.get_impl_key(signature.as_function())
            if isinstance(function, types.Function)
            else function
        )
        if key not in (operator.getitem, operator.setitem) or not isinstance(signature.args[0], types.Array):
            return super().get_function(function, signature, _firstcall)
        array, index, *value = signature.args
        lower = super().get_function(
            key, signature.replace(args=(array, _unsigned(index), *value)), _firstcall
        )
        one_element = isinstance(index, types.Integer) and array.ndim == 1
        return (
            _confined(lower, array.dtype) if one_element and isinstance(array.dtype, types.Number) else lower
        )


class _KernelContext(_EntryContext):
    def get_executable(self, library: Any, description: Any, environment: Any) -> object:
        """Numba needs only a key for the function, since Python never calls it."""
        library.finalize()
        return object()


def _is_number_field(kind: Any, name: str) -> bool:
    return isinstance(kind, types.Record) and isinstance(kind.typeof(name), types.Number)


def _confined(lower: Any, name: object) -> Any:
    def lower_confined(*args: Any, **keywords: Any) -> Any:
        result = lower(*args, **keywords)
        confine(next(each for each in args if isinstance(each, ir.IRBuilder)), name)
        return result

    return lower_confined


def _unsigned(index: Any) -> Any:
    if isinstance(index, types.UniTuple):
        return types.UniTuple(_unsigned(index.dtype), index.count)
    return types.Integer.from_bitwidth(index.bitwidth, False) if isinstance(index, types.Integer) else index


class EntryPipeline(Compiler):
    library_class: type = _EntryLibrary
    context_class: type = _EntryContext

    def __init__(self, *args: Any, **keywords: Any) -> None:
        super().__init__(*args, **keywords)
        state = self.state
        state.targetctx.__class__ = self.context_class  # a copy, made for this one function
        state.library = self.library_class(state.targetctx.codegen(), "fairdeal")
        state.library.enable_object_caching()


class NumericPipeline(EntryPipeline):
    library_class = _NumericLibrary


class KernelPipeline(EntryPipeline):
    library_class, context_class = _KernelLibrary, _KernelContext


class RarePipeline(KernelPipeline):
    library_class = _RareLibrary
