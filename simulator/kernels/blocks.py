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

LANES = 8
BLOCK_BITS = 64 * LANES
Block = Any

VECTOR = ir.VectorType(ir.IntType(64), LANES)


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


def _define(operation: Callable[..., Any], operands: int, emit: Callable[..., Any]) -> None:
    def binary(left: Any, right: Any) -> Any:
        return BLOCK if left == right == BLOCK else None

    def unary(only: Any) -> Any:
        return BLOCK if only == BLOCK else None

    type_callable(operation)(lambda context: binary if operands == 2 else unary)
    lower = lower_builtin(operation, *[_BlockType] * operands)
    lower(lambda context, builder, signature, args: emit(builder, *args))


for _operation in (operator.and_, operator.iand):
    _define(_operation, 2, lambda builder, left, right: builder.and_(left, right))
for _operation in (operator.or_, operator.ior):
    _define(_operation, 2, lambda builder, left, right: builder.or_(left, right))
_define(operator.invert, 1, lambda builder, only: builder.xor(only, ir.Constant(VECTOR, [-1] * LANES)))


def call_llvm(builder: Any, name: str, result: Any, *args: Any) -> Any:
    kind = ir.FunctionType(result, [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}"), args)


def set_of(builder: Any, flags: Any) -> Any:
    """From a flag for each lane."""
    return builder.zext(builder.bitcast(flags, ir.IntType(LANES)), VECTOR.element)


def picking(lanes: list[int]) -> Any:
    return ir.Constant(ir.VectorType(cgutils.int32_t, len(lanes)), lanes)


def _shifted(builder: Any, vector: Any, step: int) -> Any:
    """Each lane moves up by `step`, and zeros come in below."""
    return builder.shuffle_vector(
        vector.type(None), vector, picking([*range(LANES - step, 2 * LANES - step)])
    )


def _pointer(context: Any, builder: Any, array_type: Any, lanes: Any, index: Any) -> Any:
    array = context.make_array(array_type)(context, builder, lanes)
    first_lane = builder.mul(index, index.type(LANES))
    if context.enable_boundscheck:
        cgutils.do_boundscheck(context, builder, builder.add(first_lane, index.type(LANES - 1)), array.nitems)
    return builder.bitcast(builder.gep(array.data, [first_lane]), VECTOR.as_pointer())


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
            _pointer(
                context,
                builder,
                lanes,
                args[0],
                builder.add(args[1], builder.sdiv(args[2], args[2].type(LANES))),
            )
        first = builder.bitcast(_pointer(context, builder, lanes, *args[:2]), VECTOR.element.as_pointer())
        return builder.load(builder.bitcast(builder.gep(first, [args[2]]), VECTOR.as_pointer()), align=8)

    return BLOCK(lanes, types.int64, types.int64), build


@intrinsic
def store_block(typing: Any, lanes: Any, index: Any, block: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store(args[2], _pointer(context, builder, lanes, *args[:2]), align=8)
        return context.get_dummy_value()

    return types.none(lanes, types.int64, BLOCK), build


@intrinsic
def count_members(typing: Any, block: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return call_llvm(
            builder,
            "vector.reduce.add.v8i64",
            VECTOR.element,
            call_llvm(builder, "ctpop.v8i64", VECTOR, args[0]),
        )

    return types.int64(BLOCK), build


@intrinsic
def lane_of_rank(typing: Any, block: Any, rank: Any) -> Any:
    """The lane of the member that has `rank` members below it, and its rank in that lane."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        narrow = ir.VectorType(ir.IntType(16), LANES)
        totals = builder.trunc(call_llvm(builder, "ctpop.v8i64", VECTOR, args[0]), narrow)
        for step in (1, 2, 4):  # running totals, with no branch, which could never be predicted
            totals = builder.add(totals, _shifted(builder, totals, step))
        rank = builder.insert_element(
            narrow(None), builder.trunc(args[1], narrow.element), cgutils.int32_t(0)
        )
        passed = builder.icmp_signed("<=", totals, builder.shuffle_vector(rank, rank, picking([0] * LANES)))
        lane = builder.ctpop(set_of(builder, passed))
        before = builder.zext(builder.extract_element(_shifted(builder, totals, 1), lane), VECTOR.element)
        return context.make_tuple(builder, signature.return_type, [lane, builder.sub(args[1], before)])

    return types.UniTuple(types.int64, 2)(BLOCK, types.int64), build


@intrinsic
def occupied_lanes(typing: Any, block: Any) -> Any:
    """The set of lanes that are not empty."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        occupied = builder.icmp_unsigned("!=", args[0], ir.Constant(VECTOR, None))
        return set_of(builder, occupied)

    return types.int64(BLOCK), build
