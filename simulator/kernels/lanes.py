"""A block as eight whole numbers, so that a kernel scores eight moves with the code that scores one.

Arithmetic works lane by lane, and a plain number stands for the same in every lane.
"""

import operator
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, type_callable

from simulator.kernels.blocks import (
    BLOCK,
    LANES,
    VECTOR,
    as_block,
    define_operator,
    lanes_pointer,
    picking,
    set_of,
)
from simulator.kernels.compiling import has_feature
from simulator.kernels.pipelines import call_llvm, confine
from simulator.kernels.records import record_type

_PLANES, _NARROW = 5, 32  # the bytes of a sum, and the places, that vector instructions look up
# 64 numbers for `sum_by_byte`, then as many zeros. `planes` has the first byte of each, then the second...
# Once a number or its place is too large for those, the lookup is `wide`.
BYTE_LOOKUP = record_type("wide", values=(np.int64, 128), planes=(np.uint8, _PLANES * _NARROW))

_BYTES = ir.VectorType(ir.IntType(8), _NARROW)
_HALF = ir.VectorType(VECTOR.element, LANES // 2)
_SIGN = 1 << (8 * _PLANES - 1)


define_operator(operator.add, "add")
define_operator(operator.sub, "sub")
define_operator(operator.mul, "mul")
define_operator(operator.rshift, "ashr")
define_operator(operator.xor, "xor")
type_callable(abs)(lambda context: lambda only: BLOCK if only == BLOCK else None)


@lower_builtin(abs, BLOCK)
def _absolute(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.select(builder.icmp_signed("<", args[0], VECTOR(None)), builder.neg(args[0]), args[0])


@intrinsic
def load_lanes(typing: Any, array: Any, first: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(lanes_pointer(context, builder, array, *args), align=8)

    return BLOCK(array, types.int64), build


@intrinsic
def store_lanes(typing: Any, array: Any, first: Any, lanes: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pointer = lanes_pointer(context, builder, array, *args[:2])
        builder.store(as_block(context, builder, args[2], lanes), pointer, align=8)
        confine(builder, array.dtype)
        return context.get_dummy_value()

    return types.none(array, types.int64, lanes), build


@intrinsic
def load_singly(typing: Any, array: Any, first: Any) -> Any:
    """`load_lanes` for numbers just written one by one, since a wide read would wait for all the writes."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        numbers = builder.bitcast(lanes_pointer(context, builder, array, *args), VECTOR.element.as_pointer())
        found = VECTOR(None)
        for lane in map(cgutils.int32_t, range(LANES)):
            number = builder.load_atomic(builder.gep(numbers, [lane]), "unordered", 8)  # never merged
            found = builder.insert_element(found, number, lane)
        return found

    return BLOCK(array, types.int64), build


@intrinsic
def larger(typing: Any, left: Any, right: Any) -> Any:
    """Lane by lane."""
    return BLOCK(BLOCK, BLOCK), lambda context, builder, _, args: call_llvm(
        builder, "smax.v8i64", VECTOR, *args
    )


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
            builder, builder.icmp_signed(">=", args[0], as_block(context, builder, args[1], types.int64))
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


def _part(builder: Any, lookup: Any, name: str, kind: Any, skip: Any = 0) -> Any:
    part = cgutils.pointer_add(builder, lookup, BYTE_LOOKUP.fields[name][1])  # type: ignore[index]
    return cgutils.pointer_add(builder, part, skip, kind.as_pointer())


@intrinsic
def set_value(typing: Any, lookup: Any, place: Any, value: Any) -> Any:
    """In a BYTE_LOOKUP."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        (lookup, place, value), number = args, VECTOR.element
        builder.store(value, builder.gep(_part(builder, lookup, "values", number), [place]))
        for plane in range(_PLANES):
            byte = builder.trunc(builder.lshr(value, number(8 * plane)), _BYTES.element)
            row = _part(builder, lookup, "planes", byte.type, plane * _NARROW)
            builder.store(byte, builder.gep(row, [builder.and_(place, number(_NARROW - 1))]))
        too_large = builder.and_(builder.add(value, number(_SIGN // 8)), number(-_SIGN // 4))
        wide, too_far = _part(builder, lookup, "wide", number), builder.and_(place, number(-_NARROW))
        builder.store(builder.or_(builder.load(wide), builder.or_(too_large, too_far)), wide)
        return context.get_dummy_value()

    return types.none(lookup, types.int64, types.int64), build


def _sum_by_planes(builder: Any, lookup: Any, half: Any) -> Any:
    """A shuffle looks up 32 bytes among 16 places, and gives 0 for a place over 127."""
    places, total, row = builder.bitcast(half, _BYTES), _HALF(None), ir.VectorType(_BYTES.element, 16)
    found = [_BYTES(None)] * _PLANES
    for first in range(0, _NARROW, row.count):
        within = builder.add(builder.xor(places, _BYTES(first)), _BYTES(128 - row.count))
        for plane in range(_PLANES):
            bytes_ = builder.load(_part(builder, lookup, "planes", row, plane * _NARROW + first), align=1)
            twice = builder.shuffle_vector(bytes_, bytes_, picking([*range(row.count)] * 2))
            found[plane] = builder.or_(
                found[plane], call_llvm(builder, "x86.avx2.pshuf.b", _BYTES, twice, within)
            )
    for plane, bytes_ in enumerate(found):
        sums = call_llvm(builder, "x86.avx2.psad.bw", _HALF, bytes_, _BYTES(None))
        total = builder.add(total, builder.shl(sums, _HALF(8 * plane)))
    total = builder.and_(total, _HALF(2 * _SIGN - 1))
    return builder.sub(builder.xor(total, _HALF(_SIGN)), _HALF(_SIGN))


def _sum_by_values(builder: Any, lookup: Any, number: Any) -> Any:
    values, total = _part(builder, lookup, "values", number.type), number.type(0)
    for byte in range(8):
        place = builder.and_(builder.lshr(number, number.type(8 * byte)), number.type(127))
        total = builder.add(total, builder.load(builder.gep(values, [place])))
    return total


@intrinsic
def sum_by_byte(typing: Any, lookup: Any, places: Any) -> Any:
    """For a number or each lane, the sum of a BYTE_LOOKUP's values at its eight bytes, all under 128."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        if places != BLOCK:
            return _sum_by_values(builder, *args)
        lookup, lanes = args
        totals = cgutils.alloca_once(builder, VECTOR)
        quick = cgutils.is_null(builder, builder.load(_part(builder, lookup, "wide", VECTOR.element)))
        if has_feature("avx2"):
            with builder.if_then(quick, likely=True):
                halves = (
                    builder.shuffle_vector(lanes, lanes, picking([*range(at, at + 4)])) for at in (0, 4)
                )
                sums = [_sum_by_planes(builder, lookup, half) for half in halves]
                builder.store(builder.shuffle_vector(*sums, picking([*range(LANES)])), totals)
        with builder.if_then(builder.not_(quick) if has_feature("avx2") else cgutils.true_bit):
            for lane in map(cgutils.int32_t, range(LANES)):
                total = _sum_by_values(builder, lookup, builder.extract_element(lanes, lane))
                builder.store(builder.insert_element(builder.load(totals), total, lane), totals)
        return builder.load(totals)

    return places(lookup, places), build
