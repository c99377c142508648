"""For Numba: a row of 32 floats as one value, which LLVM keeps in whatever vector registers the processor has.

Numba leaves loops this short unvectorised. With these, a sweep takes half the time.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, overload, register_model

WIDTH = 32
_ROW = ir.VectorType(ir.FloatType(), WIDTH)
_INDEX = ir.IntType(32)
_FAST = ("fast",)


class _VectorType(types.Type):
    pass


_VECTOR = _VectorType("yamtg_vector")
register_model(_VectorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _ROW))  # type: ignore[no-untyped-call]


def _compiled(definition: Callable[..., Any]) -> Callable[..., Any]:
    """An intrinsic, whose callers leave out the definition's first argument."""
    return intrinsic(definition)


def _address(context: Any, builder: Any, table: Any, arguments: Any) -> Any:
    assert (table.dtype, table.layout) == (types.float32, "C")
    data = context.make_array(table)(context, builder, arguments[0]).data
    return builder.gep(builder.bitcast(data, _ROW.as_pointer()), [arguments[1]])


def _spread(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    """A number in every lane; a vector as it is."""
    if kind == _VECTOR:
        return value
    one = builder.insert_element(_ROW(None), context.cast(builder, value, kind, types.float32), _INDEX(0))
    return builder.shuffle_vector(one, one, ir.VectorType(_INDEX, WIDTH)(None))


@_compiled
def load(_: Any, table: Any, row: Any) -> Any:
    """A row of a float32 array whose rows are WIDTH long."""

    def code(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, table, arguments), align=4)

    return _VECTOR(table, types.intp), code


@_compiled
def store(_: Any, table: Any, row: Any, vector: Any) -> Any:
    def code(context: Any, builder: Any, _: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, table, arguments), align=4)

    return types.none(table, types.intp, _VECTOR), code


@_compiled
def zeros(_: Any) -> Any:
    return _VECTOR(), lambda *_: _ROW(None)


@_compiled
def positive_part(_: Any, vector: Any) -> Any:
    def code(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", arguments[0], _ROW(None)), arguments[0], _ROW(None))

    return _VECTOR(_VECTOR), code


@_compiled
def total(_: Any, vector: Any) -> Any:
    def code(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
        value, half = arguments[0], WIDTH
        while half := half // 2:
            lanes = ir.VectorType(_INDEX, half)
            low, high = (lanes(list(range(first, first + half))) for first in (0, half))
            value = builder.fadd(builder.shuffle_vector(value, value, low), builder.shuffle_vector(value, value, high))
        return builder.extract_element(value, _INDEX(0))

    return types.float32(_VECTOR), code


def _define(operation: Any, instruction: str) -> None:
    """The operation between a vector, on the left, and a vector or a number."""

    @_compiled
    def apply(_: Any, left: Any, right: Any) -> Any:
        def code(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
            other = _spread(context, builder, right, arguments[1])
            return getattr(builder, instruction)(arguments[0], other, flags=_FAST)

        return _VECTOR(left, right), code

    @overload(operation)
    def for_vectors(left: Any, right: Any) -> Any:
        def applied(left: Any, right: Any) -> Any:
            return apply(left, right)

        return applied if left == _VECTOR else None


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
