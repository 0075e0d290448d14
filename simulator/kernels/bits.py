"""Sets of up to 64 things, each held in one signed 64-bit integer."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from simulator.kernels.compiling import has_feature, inlined
from simulator.kernels.pipelines import call_llvm

_FIRST_BITS, _LOW_BITS, _SEVENTH_BITS = 0x0101010101010101, 0x3F3F3F3F3F3F3F3F, 0x4040404040404040
_MEMBERS_OF_BYTE = np.argsort(~np.arange(256)[:, None] >> np.arange(8) & 1, kind="stable").astype(np.uint8)


@intrinsic
def count_bits(typing: Any, bits: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, signature, args: builder.ctpop(args[0])


@intrinsic
def lowest_bit(typing: Any, bits: Any) -> Any:
    """The place of the lowest member, or 64 for the empty set."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), build


@intrinsic
def shift_down(typing: Any, bits: Any, places: Any) -> Any:
    """`bits >> places`, filling with zeros and not with the sign."""
    signature = types.int64(types.int64, types.int64)
    return signature, lambda context, builder, signature, args: builder.lshr(*args)


@intrinsic
def differing_places(typing: Any, left: Any, right: Any) -> Any:
    """The set of places at which two byte arrays in records differ. They have one size, under 64."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        row = ir.VectorType(ir.IntType(8), left.nitems).as_pointer()
        rows = [
            builder.load(builder.bitcast(context.make_array(left)(context, builder, arg).data, row), align=1)
            for arg in args
        ]
        differing = builder.bitcast(builder.icmp_unsigned("!=", *rows), ir.IntType(left.nitems))
        return builder.zext(differing, ir.IntType(64))

    return (types.int64(left, right), build) if left == right else None


@inlined
def has_bit(bits: int, place: int) -> bool:
    return (bits >> place) & 1 != 0


@intrinsic
def _deposit(typing: Any, bits: Any, mask: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return call_llvm(builder, "x86.bmi.pdep.64", args[0].type, *args)

    return types.int64(types.int64, types.int64), build


@intrinsic
def _running_counts(typing: Any, bits: Any) -> Any:
    """In each byte, the number of members in that byte and those below it."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        number, row = args[0].type, ir.VectorType(ir.IntType(8), 8)
        counts = call_llvm(builder, "ctpop.v8i8", row, builder.bitcast(args[0], row))
        return builder.mul(builder.bitcast(counts, number), number(_FIRST_BITS))

    return types.int64(types.int64), build


@inlined
def _nth_bit_by_deposit(bits: int, rank: int) -> int:
    return lowest_bit(_deposit(1 << rank, bits))


@inlined
def _nth_bit_by_bytes(bits: int, rank: int) -> int:
    counts = _running_counts(bits)
    skipped = 8 * count_bits(((rank * _FIRST_BITS | _SEVENTH_BITS) - counts) & _SEVENTH_BITS)
    rank -= counts << 8 >> skipped & 255
    return skipped + _MEMBERS_OF_BYTE[bits >> skipped & 255, rank]


# AMD's processors before Zen 3, which brought VAES, deposit one bit at a time.
_DEPOSITS_QUICKLY = has_feature("bmi2") and (has_feature("vaes") or not has_feature("sse4a"))
# The place of the member that has `rank` members below it.
nth_bit = _nth_bit_by_deposit if _DEPOSITS_QUICKLY else _nth_bit_by_bytes


@intrinsic
def eight_bytes(typing: Any, row: Any) -> Any:
    """The start of a byte array in a record, as one integer."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        data = context.make_array(row)(context, builder, args[0]).data
        return builder.load(builder.bitcast(data, ir.IntType(64).as_pointer()), align=1)

    return (types.int64(row), build) if row.nitems >= 8 else None


@inlined
def equal_bytes(left: int, right: int) -> int:
    """64 in each byte at which the two have the same low seven bits, and 0 in the others."""
    differing = left ^ right
    return ~((differing & _LOW_BITS) + _LOW_BITS | differing) & _SEVENTH_BITS


@intrinsic
def sum_of_differences(typing: Any, left: Any, right: Any, members: Any) -> Any:
    """Over a set of places, of two arrays in records that begin with 64 numbers of 16 bits.

    The second 32 are read only if need be, since few alphabets reach them.
    """

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        row, total = ir.VectorType(ir.IntType(16), 32), cgutils.alloca_once_value(builder, ir.IntType(16)(0))
        arrays = [
            context.make_array(each)(context, builder, arg).data
            for each, arg in zip((left, right), args[:2], strict=True)
        ]
        for half in map(ir.IntType(64), (0, 1)):
            members = builder.trunc(builder.lshr(args[2], builder.mul(half, half.type(32))), ir.IntType(32))
            with builder.if_then(
                cgutils.is_not_null(builder, members) if half.constant else cgutils.true_bit
            ):
                rows = (builder.gep(builder.bitcast(each, row.as_pointer()), [half]) for each in arrays)
                differences = builder.sub(*(builder.load(each, align=2) for each in rows))
                chosen = builder.bitcast(members, ir.VectorType(ir.IntType(1), 32))
                terms = builder.select(chosen, differences, row(None))
                part = call_llvm(builder, "vector.reduce.add.v32i16", row.element, terms)
                builder.store(builder.add(builder.load(total), part), total)
        return builder.sext(builder.load(total), ir.IntType(64))

    fitting = all(each.dtype.bitwidth == 16 and each.nitems >= 64 for each in (left, right))
    return (types.int64(left, right, types.int64), build) if fitting else None
