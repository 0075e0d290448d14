"""A block as eight whole numbers, so that a kernel scores eight moves with the code that scores one.

Arithmetic works lane by lane, and a plain number stands for the same in every lane.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, type_callable

from simulator.kernels.bits import has_feature
from simulator.kernels.blocks import BLOCK, LANES, VECTOR, call_llvm, picking, set_of
from simulator.kernels.records import record_type

# 64 numbers for `sum_by_byte`, then as many zeros. `planes` has the first byte of each, then the second...
BYTE_TABLE = record_type("", ("values", np.int64, 128), ("planes", np.int64, 64))

_BYTES = ir.VectorType(ir.IntType(8), 8 * LANES)
_PERMUTES_BYTES = "avx512vbmi"


def _spread(context: Any, builder: Any, value: Any, kind: Any) -> Any:
    if kind == BLOCK:
        return value
    first = builder.insert_element(
        VECTOR(None), context.cast(builder, value, kind, types.int64), cgutils.int32_t(0)
    )
    return builder.shuffle_vector(first, first, picking([0] * LANES))


def _define(operations: tuple[Callable[..., Any], ...], instruction: str) -> None:
    def result(left: Any, right: Any) -> Any:
        numbers = all(each == BLOCK or isinstance(each, types.Integer) for each in (left, right))
        return BLOCK if numbers and BLOCK in (left, right) else None

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        operands = (_spread(context, builder, *each) for each in zip(args, signature.args, strict=True))
        return getattr(builder, instruction)(*operands)

    for operation in operations:
        type_callable(operation)(lambda context: result)
        lower_builtin(operation, BLOCK, types.Integer)(build)
        lower_builtin(operation, types.Integer, BLOCK)(build)
        if instruction not in ("and_", "or_"):  # which sets have already
            lower_builtin(operation, BLOCK, BLOCK)(build)


_define((operator.add,), "add")
_define((operator.sub,), "sub")
_define((operator.mul,), "mul")
_define((operator.rshift,), "ashr")
_define((operator.xor,), "xor")
_define((operator.and_,), "and_")
_define((operator.or_,), "or_")
type_callable(abs)(lambda context: lambda only: BLOCK if only == BLOCK else None)


@lower_builtin(abs, BLOCK)
def _absolute(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.select(builder.icmp_signed("<", args[0], VECTOR(None)), builder.neg(args[0]), args[0])


def _pointer(context: Any, builder: Any, array_type: Any, array: Any, first: Any) -> Any:
    numbers = context.make_array(array_type)(context, builder, array)
    if context.enable_boundscheck:
        cgutils.do_boundscheck(context, builder, builder.add(first, first.type(LANES - 1)), numbers.nitems)
    return builder.bitcast(builder.gep(numbers.data, [first]), VECTOR.as_pointer())


@intrinsic
def load_lanes(typing: Any, array: Any, first: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_pointer(context, builder, array, *args), align=8)

    return BLOCK(array, types.int64), build


@intrinsic
def store_lanes(typing: Any, array: Any, first: Any, lanes: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pointer = _pointer(context, builder, array, *args[:2])
        builder.store(_spread(context, builder, args[2], lanes), pointer, align=8)
        return context.get_dummy_value()

    return types.none(array, types.int64, lanes), build


@intrinsic
def largest(typing: Any, lanes: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return call_llvm(builder, "vector.reduce.smax.v8i64", VECTOR.element, args[0])

    return types.int64(BLOCK), build


@intrinsic
def lanes_reaching(typing: Any, lanes: Any, least: Any) -> Any:
    """The set of lanes that hold `least` or more."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return set_of(
            builder, builder.icmp_signed(">=", args[0], _spread(context, builder, args[1], types.int64))
        )

    return types.int64(BLOCK, types.int64), build


@intrinsic
def look_up(typing: Any, array: Any, places: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        numbers, found = context.make_array(array)(context, builder, args[0]), VECTOR(None)
        for lane in map(cgutils.int32_t, range(LANES)):
            place = builder.extract_element(args[1], lane)
            if context.enable_boundscheck:
                cgutils.do_boundscheck(context, builder, place, numbers.nitems)
            found = builder.insert_element(found, builder.load(builder.gep(numbers.data, [place])), lane)
        return found

    return BLOCK(array, BLOCK), build


def _part(builder: Any, table: Any, name: str, kind: Any) -> Any:
    return cgutils.pointer_add(builder, table, BYTE_TABLE.fields[name][1], kind.as_pointer())  # type: ignore[index]


@intrinsic
def finish_table(typing: Any, table: Any) -> Any:
    """Must follow any change to the values of a BYTE_TABLE."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        if has_feature(context, _PERMUTES_BYTES):
            values, planes = (_part(builder, args[0], name, _BYTES) for name in ("values", "planes"))
            rows = [builder.load(builder.gep(values, [cgutils.int32_t(row)]), align=8) for row in range(8)]
            for _ in range(3):  # each pass parts the even bytes from the odd ones
                pairs = list(zip(rows[::2], rows[1::2], strict=True))
                rows = [
                    builder.shuffle_vector(*pair, picking([*range(odd, 128, 2)]))
                    for odd in (0, 1)
                    for pair in pairs
                ]
            for byte, row in enumerate(rows):
                builder.store(row, builder.gep(planes, [cgutils.int32_t(byte)]), align=8)
        return context.get_dummy_value()

    return types.none(table), build


def _sum_by_planes(builder: Any, table: Any, lanes: Any) -> Any:
    places, planes, total = (
        builder.bitcast(lanes, _BYTES),
        _part(builder, table, "planes", _BYTES),
        VECTOR(None),
    )
    counted = builder.icmp_unsigned("<", places, _BYTES([64] * _BYTES.count))
    for byte in range(8):
        plane = builder.load(builder.gep(planes, [cgutils.int32_t(byte)]), align=8)
        found = call_llvm(builder, "x86.avx512.permvar.qi.512", _BYTES, plane, places)
        sums = call_llvm(
            builder,
            "x86.avx512.psad.bw.512",
            VECTOR,
            builder.select(counted, found, _BYTES(None)),
            _BYTES(None),
        )
        total = builder.add(total, builder.shl(sums, VECTOR([8 * byte] * LANES)))
    return total


def _sum_by_values(builder: Any, table: Any, number: Any) -> Any:
    values, total = _part(builder, table, "values", number.type), number.type(0)
    for byte in range(8):
        place = builder.and_(builder.lshr(number, number.type(8 * byte)), number.type(127))
        total = builder.add(total, builder.load(builder.gep(values, [place])))
    return total


@intrinsic
def sum_by_byte(typing: Any, table: Any, places: Any) -> Any:
    """For a number or each lane, the sum of a BYTE_TABLE's values at its eight bytes, all under 128."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        if places != BLOCK:
            return _sum_by_values(builder, *args)
        if has_feature(context, _PERMUTES_BYTES):
            return _sum_by_planes(builder, *args)
        totals = VECTOR(None)
        for lane in map(cgutils.int32_t, range(LANES)):
            total = _sum_by_values(builder, args[0], builder.extract_element(args[1], lane))
            totals = builder.insert_element(totals, total, lane)
        return totals

    return places(table, places), build
