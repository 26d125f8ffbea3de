"""Arithmetic on rows of the network, in the processor's vector registers.

A plain loop would store the running sum after every row, and these sums are most of a search.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

WIDTH = 64
ROW = ir.VectorType(ir.FloatType(), WIDTH)
BITS = ir.IntType(WIDTH)  # One for each number of a row.
FIRST = BITS(0)

Generated = tuple[Any, Callable[..., None]]


def _starts(context: Any, builder: Any, signature: Any, arguments: Any) -> list[Any]:
    """The arguments, with each array as a pointer to its first item."""
    return [
        context.make_array(kind)(context, builder, value).data
        if isinstance(kind, types.Array)
        else value
        for kind, value in zip(signature.args, arguments, strict=True)
    ]


def _row(builder: Any, start: Any, number: Any) -> Any:
    return builder.gep(builder.bitcast(start, ROW.as_pointer()), [number])


def _scaled(builder: Any, row: Any, factor: Any) -> Any:
    first = builder.insert_element(ROW(None), factor, ir.IntType(32)(0))
    spread = builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), WIDTH)(None))
    return builder.fmul(builder.load(row, align=4), spread, flags=["contract"])


def _accumulate(builder: Any, total: Any, term: Any) -> None:
    added = builder.fadd(builder.load(total, align=4), term, flags=["contract"])
    builder.store(added, total, align=4)


@intrinsic  # type: ignore[untyped-decorator]
def sum_rows(_: Any, table: Any, rows: Any, count: Any, out: Any) -> Generated:
    """`out = table[rows[:count]].sum(axis=0)`"""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        start, numbers, length, result = _starts(context, builder, signature, arguments)
        total = cgutils.alloca_once_value(builder, ROW(None))
        with cgutils.for_range(builder, length) as loop:
            row = _row(builder, start, builder.load(builder.gep(numbers, [loop.index])))
            _accumulate(builder, total, builder.load(row, align=4))
        builder.store(builder.load(total), _row(builder, result, FIRST), align=4)

    return types.void(table, rows, types.int64, out), generate


@intrinsic  # type: ignore[untyped-decorator]
def add_active(_: Any, table: Any, first: Any, inputs: Any, out: Any) -> Generated:
    """`out += inputs.clip(0) @ table[first : first + WIDTH]`, without reading the rows of zeros."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        start, number, source, result = _starts(context, builder, signature, arguments)
        target, values = _row(builder, result, FIRST), _row(builder, source, FIRST)
        signs = builder.fcmp_ordered(">", builder.load(values, align=4), ROW(None))
        active = cgutils.alloca_once_value(builder, builder.bitcast(signs, BITS))
        total = cgutils.alloca_once_value(builder, builder.load(target, align=4))
        with cgutils.for_range(builder, builder.ctpop(builder.load(active))):
            bits = builder.load(active)
            unit = builder.cttz(bits, cgutils.true_bit)
            builder.store(builder.and_(bits, builder.sub(bits, BITS(1))), active)
            row = _row(builder, start, builder.add(number, unit))
            factor = builder.load(builder.gep(source, [unit]))
            _accumulate(builder, total, _scaled(builder, row, factor))
        builder.store(builder.load(total), target, align=4)

    return types.void(table, types.int64, inputs, out), generate


@intrinsic  # type: ignore[untyped-decorator]
def add_to_row(_: Any, table: Any, row: Any, factor: Any, values: Any) -> Generated:
    """`table[row] += factor * values`"""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        start, number, scale, source = _starts(context, builder, signature, arguments)
        term = _scaled(builder, _row(builder, source, FIRST), scale)
        _accumulate(builder, _row(builder, start, number), term)

    return types.void(table, types.int64, types.float32, values), generate
