"""The odds of a draw, several at once, by steps that round alike on every machine."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from simulator.kernels.blocks import spread

_WHOLES, _REALS = ir.VectorType(cgutils.int32_t, 4), ir.VectorType(ir.DoubleType(), 4)
_POWERS = ir.VectorType(ir.IntType(64), 4)
_BITS_AT_ONCE = 6  # of a power, so that most need no branch


def _vector(builder: Any, numbers: Any) -> Any:
    vector = _WHOLES(None)
    for lane, number in enumerate(cgutils.unpack_tuple(builder, numbers)):
        vector = builder.insert_element(vector, builder.trunc(number, _WHOLES.element), cgutils.int32_t(lane))
    return vector


def _at_least(builder: Any, reals: Any, least: float) -> Any:
    return builder.select(builder.fcmp_ordered(">", reals, _REALS(least)), reals, _REALS(least))


def _powers(builder: Any, bases: Any, exponents: Any) -> Any:
    result, base, left = (
        cgutils.alloca_once_value(builder, each)
        for each in (_REALS(1.0), bases, builder.zext(exponents, _POWERS))
    )
    again, done = builder.append_basic_block(), builder.append_basic_block()
    builder.branch(again)
    builder.position_at_end(again)
    for bit in range(_BITS_AT_ONCE):
        counts = builder.icmp_signed("<", builder.shl(builder.load(left), _POWERS(63 - bit)), _POWERS(0))
        square = builder.load(base)
        builder.store(builder.fmul(builder.load(result), builder.select(counts, square, _REALS(1.0))), result)
        builder.store(builder.fmul(square, square), base)
    builder.store(builder.lshr(builder.load(left), _POWERS(_BITS_AT_ONCE)), left)
    builder.cbranch(
        cgutils.is_null(builder, builder.bitcast(builder.load(left), ir.IntType(256))), done, again
    )
    builder.position_at_end(done)
    return builder.load(result)


@intrinsic
def chances_of_none(typing: Any, cards: Any, wanted: Any, tries: Any) -> Any:
    """About the chance that `tries` of the `cards` include none of those `wanted`, for up to four such pairs.

    It is miss ** wanted, where miss = 1 - tries / (cards - (wanted - 1) / 2), kept between 0 and 1.
    """
    numbers = types.UniTuple(types.int64, len(wanted))

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        wholes = spread(builder, args[0], _WHOLES), _vector(builder, args[1]), _vector(builder, args[2])
        cards, wanted, tries = (builder.sitofp(each, _REALS) for each in wholes)
        places = builder.fsub(cards, builder.fmul(builder.fsub(wanted, _REALS(1.0)), _REALS(0.5)))
        miss = builder.fsub(_REALS(1.0), builder.fdiv(tries, _at_least(builder, places, 1.0)))
        chances = _powers(builder, _at_least(builder, miss, 0.0), wholes[1])
        lanes = [builder.extract_element(chances, cgutils.int32_t(lane)) for lane in range(numbers.count)]
        return context.make_tuple(builder, signature.return_type, lanes)

    return types.UniTuple(types.float64, numbers.count)(types.int64, numbers, numbers), build
