"""Declaring, clearing and copying records. Plain assignment of a large one takes LLVM seconds to compile."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from simulator.kernels.pipelines import call_llvm


def record_type(*numbers: str, **others: Any) -> np.dtype:
    """64-bit integers by name, one or more to a string, then other fields as a type or (type, shape)."""
    return np.dtype([*((name, np.int64) for name in " ".join(numbers).split()), *others.items()], align=True)


@intrinsic
def clear_record(typing: Any, record: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        cgutils.memset(builder, args[0], context.get_constant(types.intp, record.size), 0)
        return context.get_dummy_value()

    return types.void(record), build


@intrinsic
def prefetch(typing: Any, array: Any, place: Any) -> Any:
    """Asks for an element that will soon be read. A place beyond the end does no harm."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        element = builder.gep(context.make_array(array)(context, builder, args[0]).data, [args[1]])
        address, flag = builder.bitcast(element, cgutils.voidptr_t), cgutils.int32_t
        for_reading, keep_near, as_data = flag(0), flag(3), flag(1)
        call_llvm(builder, "prefetch.p0", ir.VoidType(), address, for_reading, keep_near, as_data)
        return context.get_dummy_value()

    return types.void(array, types.int64), build


@intrinsic
def copy_record(typing: Any, target: Any, source: Any, unused: Any = 0) -> Any:
    """All but the `unused` bytes at its end."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        size = builder.sub(context.get_constant(types.intp, source.size), args[2])
        cgutils.raw_memcpy(builder, args[0], args[1], size, 1)
        return context.get_dummy_value()

    return (types.void(target, source, types.intp), build) if target == source else None
