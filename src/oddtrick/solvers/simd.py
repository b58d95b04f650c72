"""SIMD intrinsics keep a running sum of rows in registers, which numba would store after each row.

An array is read flat, whatever its shape. It must be contiguous, and no bound is checked.
"""

from typing import Any

import numba
from llvmlite import ir
from numba.extending import intrinsic, models, register_model

WIDTH = 24
_DOUBLES = ir.VectorType(ir.DoubleType(), WIDTH)


class Doubles(numba.types.Type):
    """This is a vector of WIDTH floats."""


@register_model(Doubles)
class _DoublesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _DOUBLES)


_VECTOR = Doubles("oddtrick.Doubles")


def _point_at(context: Any, builder: Any, kind: Any, array: Any, start: Any) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [start]), _DOUBLES.as_pointer())


@intrinsic
def make_zeros(_context: Any) -> Any:
    return _VECTOR(), lambda *_: _DOUBLES(None)


@intrinsic
def add_scaled(_context: Any, _total: Any, _scale: Any, numbers: Any, _start: Any) -> Any:
    """Returns `total + scale * numbers[start : start + WIDTH]`."""

    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        total, scale, *place = args
        first = builder.insert_element(_DOUBLES(None), scale, ir.IntType(32)(0))
        scales = builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), WIDTH)(None))
        row = builder.load(_point_at(context, builder, numbers, *place), align=8)
        return builder.fadd(total, builder.fmul(scales, row))

    return _VECTOR(_VECTOR, numba.float64, numbers, numba.int64), generate


@intrinsic
def store(_context: Any, numbers: Any, _start: Any, _vector: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> None:
        builder.store(args[2], _point_at(context, builder, numbers, *args[:2]), align=8)

    return numba.void(numbers, numba.int64, _VECTOR), generate
