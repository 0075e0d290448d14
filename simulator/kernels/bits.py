"""Sets of up to 64 things, each held in one signed 64-bit integer."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from simulator.kernels.compiling import inlined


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


@inlined
def nth_bit(bits: int, rank: int) -> int:
    """The place of the member that has `rank` members below it."""
    while rank > 0:
        bits &= bits - 1
        rank -= 1
    return lowest_bit(bits)
