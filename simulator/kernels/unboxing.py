"""Passes a record from Python to an entry quickly.

Numba asks NumPy for the record's buffer together with its format, and then uses only the address. Spelling
out the format of a game's state takes longer than playing a turn.
"""

from typing import Any

from llvmlite import ir
from numba.core import boxing, cgutils, pythonapi, types

_PLAIN_BYTES = 0  # PyBUF_SIMPLE


def _unbox_record(kind: types.Record, record: Any, c: Any) -> pythonapi.NativeValue:
    if c.context.enable_nrt:  # somebody else's function
        return boxing.unbox_record(kind, record, c)
    buffer, flags = c.pyapi.alloca_buffer(), ir.IntType(32)(_PLAIN_BYTES)
    signature = ir.FunctionType(flags.type, [record.type, buffer.type, flags.type])
    get_buffer = cgutils.get_or_insert_function(c.builder.module, signature, "PyObject_GetBuffer")
    failed = cgutils.is_not_null(c.builder, c.builder.call(get_buffer, [record, buffer, flags]))
    address = c.builder.load(c.builder.bitcast(buffer, c.context.get_value_type(kind).as_pointer()))
    return pythonapi.NativeValue(address, failed, lambda: c.pyapi.release_buffer(buffer))


pythonapi._unboxers.functions[types.Record] = _unbox_record
