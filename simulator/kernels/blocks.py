"""A block: a set of up to 512 things that compiled code holds as one value, with `&`, `|` and `~`.

LLVM maps it to the widest vector registers that the processor has. In memory it is eight 64-bit lanes.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from simulator.kernels.pipelines import call_llvm, confine

LANES = 8
BLOCK_BITS = 64 * LANES
Block = Any

VECTOR = ir.VectorType(ir.IntType(64), LANES)
_TOTALS = ir.VectorType(ir.IntType(32), LANES)


class _BlockType(types.Type):
    def __init__(self) -> None:
        super().__init__("Block")


BLOCK = _BlockType()


@register_model(_BlockType)
class _BlockModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, VECTOR)


def empty_blocks(count: int) -> np.ndarray:
    """Zeroed lanes for `count` blocks, placed so that no block straddles two cache lines."""
    lanes = np.zeros((count + 1) * LANES, np.int64)
    skip = -lanes.__array_interface__["data"][0] % 64 // 8
    return lanes[skip : skip + count * LANES]


def set_of(builder: Any, flags: Any) -> Any:
    """From a flag for each lane."""
    return builder.zext(builder.bitcast(flags, ir.IntType(LANES)), VECTOR.element)


def picking(lanes: list[int]) -> Any:
    return ir.Constant(ir.VectorType(cgutils.int32_t, len(lanes)), lanes)


def spread(builder: Any, number: Any, vector: Any = VECTOR) -> Any:
    """The same in every lane."""
    first = builder.insert_element(vector(None), builder.trunc(number, vector.element), cgutils.int32_t(0))
    return builder.shuffle_vector(first, first, picking([0] * vector.count))


def as_block(context: Any, builder: Any, value: Any, kind: Any) -> Any:
    """A plain number stands for the same in every lane."""
    if kind == types.float64:
        return spread(builder, builder.bitcast(value, VECTOR.element))
    return value if kind == BLOCK else spread(builder, context.cast(builder, value, kind, types.int64))


def define_operator(operation: Callable[..., Any], instruction: str) -> None:
    """Lane by lane, between two blocks or a block and a whole number."""

    def result(left: Any, right: Any) -> Any:
        numbers = all(each == BLOCK or isinstance(each, types.Integer) for each in (left, right))
        return BLOCK if numbers and BLOCK in (left, right) else None

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        operands = (as_block(context, builder, *each) for each in zip(args, signature.args, strict=True))
        return getattr(builder, instruction)(*operands)

    type_callable(operation)(lambda context: result)
    for kinds in ((BLOCK, BLOCK), (BLOCK, types.Integer), (types.Integer, BLOCK)):
        lower_builtin(operation, *kinds)(build)


define_operator(operator.and_, "and_")
define_operator(operator.iand, "and_")
define_operator(operator.or_, "or_")
define_operator(operator.ior, "or_")
type_callable(operator.invert)(lambda context: lambda only: BLOCK if only == BLOCK else None)


@lower_builtin(operator.invert, BLOCK)
def _complement(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.xor(args[0], ir.Constant(VECTOR, [-1] * LANES))


def _shifted(builder: Any, vector: Any, step: int) -> Any:
    """Each lane moves up by `step`, and zeros come in below."""
    return builder.shuffle_vector(
        vector.type(None), vector, picking([*range(LANES - step, 2 * LANES - step)])
    )


def lanes_pointer(
    context: Any, builder: Any, array_type: Any, array: Any, first: Any, vector: Any = VECTOR
) -> Any:
    """To the LANES numbers that begin at place `first`."""
    numbers = context.make_array(array_type)(context, builder, array)
    if context.enable_boundscheck:
        cgutils.do_boundscheck(context, builder, builder.add(first, first.type(LANES - 1)), numbers.nitems)
    return builder.bitcast(builder.gep(numbers.data, [first]), vector.as_pointer())


def _pointer(context: Any, builder: Any, array_type: Any, lanes: Any, index: Any) -> Any:
    return lanes_pointer(context, builder, array_type, lanes, builder.mul(index, index.type(LANES)))


@intrinsic
def empty_block(typing: Any) -> Any:
    return BLOCK(), lambda context, builder, signature, args: ir.Constant(VECTOR, None)


@intrinsic
def load_block(typing: Any, lanes: Any, index: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_pointer(context, builder, lanes, *args), align=8)

    return BLOCK(lanes, types.int64), build


@intrinsic
def load_block_after(typing: Any, lanes: Any, index: Any, lane: Any) -> Any:
    """The block that begins so many lanes after block `index`, which is found once for a whole loop."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        if context.enable_boundscheck:
            block = builder.add(args[1], builder.sdiv(args[2], args[2].type(LANES)))
            _pointer(context, builder, lanes, args[0], block)
        first = builder.bitcast(_pointer(context, builder, lanes, *args[:2]), VECTOR.element.as_pointer())
        return builder.load(builder.bitcast(builder.gep(first, [args[2]]), VECTOR.as_pointer()), align=8)

    return BLOCK(lanes, types.int64, types.int64), build


@intrinsic
def store_block(typing: Any, lanes: Any, index: Any, block: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store(args[2], _pointer(context, builder, lanes, *args[:2]), align=8)
        confine(builder, lanes.dtype)
        return context.get_dummy_value()

    return types.none(lanes, types.int64, BLOCK), build


def _totals_pointer(context: Any, builder: Any, array_type: Any, totals: Any, block: Any) -> Any:
    """To the totals after each of the block's lanes."""
    first = builder.add(builder.mul(block, block.type(LANES)), block.type(1))
    return lanes_pointer(context, builder, array_type, totals, first, _TOTALS)


@intrinsic
def count_on(typing: Any, totals: Any, index: Any, block: Any, before: Any) -> Any:
    """Notes in the 32-bit `totals` how many members come before each lane, and gives the last total."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        counts = call_llvm(builder, "ctpop.v8i64", VECTOR, args[2])
        counts = builder.trunc(counts, ir.VectorType(ir.IntType(16), LANES))
        for step in (1, 2, 4):
            counts = builder.add(counts, _shifted(builder, counts, step))
        running = builder.add(builder.zext(counts, _TOTALS), spread(builder, args[3], _TOTALS))
        builder.store(running, _totals_pointer(context, builder, totals, *args[:2]), align=4)
        confine(builder, totals.dtype)
        last = builder.extract_element(counts, cgutils.int32_t(LANES - 1))
        return builder.add(args[3], builder.zext(last, VECTOR.element))

    return types.int64(totals, types.int64, BLOCK, types.int64), build


@intrinsic
def lane_of_rank(typing: Any, totals: Any, index: Any, rank: Any) -> Any:
    """Of a counted block, the lane of the member that has `rank` members before it. No branch is taken."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        running = builder.load(_totals_pointer(context, builder, totals, *args[:2]), align=4)
        return builder.ctpop(
            set_of(builder, builder.icmp_signed("<=", running, spread(builder, args[2], _TOTALS)))
        )

    return types.int64(totals, types.int64, types.int64), build


@intrinsic
def occupied_lanes(typing: Any, block: Any) -> Any:
    """The set of lanes that are not empty."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        occupied = builder.icmp_unsigned("!=", args[0], ir.Constant(VECTOR, None))
        return set_of(builder, occupied)

    return types.int64(BLOCK), build
