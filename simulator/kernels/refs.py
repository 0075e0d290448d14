"""Arrays of any size, reached from a record.

Passing an array costs seven arguments and a record one, so kernels take records alone. A reference does not
keep its array alive: whoever holds the record must hold the array too.
"""

from typing import Any

import numba
import numpy as np
from numba import types
from numba.extending import intrinsic

REF = np.dtype([("address", np.int64), ("size", np.int64)], align=True)


def ref_to(array: np.ndarray) -> tuple[int, int]:
    """The value for a REF field."""
    assert array.flags.c_contiguous
    return array.__array_interface__["data"][0], array.size


def follower(dtype: Any, spacing: int = 0) -> Any:
    """A compiled function from a REF to its flat array, whose elements must be of `dtype`.

    With a `spacing` in bytes, elements begin that far apart, and may overlap.
    """
    array_type = types.Array(numba.from_dtype(np.dtype(dtype)), 1, "A" if spacing else "C")

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        from numba.np.arrayobj import populate_array  # slow to import, and needed only to compile

        array = context.make_array(array_type)(context, builder)
        fields = builder.bitcast(args[0], context.get_value_type(types.int64).as_pointer())
        address = builder.load(fields)
        size = builder.load(builder.gep(fields, [context.get_constant(types.intp, 1)]))
        step = context.get_constant(types.intp, spacing or np.dtype(dtype).itemsize)
        populate_array(array, builder.inttoptr(address, array.data.type), [size], [step], step, None)
        return array._getvalue()

    @intrinsic
    def follow(typing: Any, ref: Any) -> Any:
        return array_type(ref), build

    return follow


int64s = follower(np.int64)
int32s = follower(np.int32)
