"""A numba type that holds several floats and does arithmetic on all of them in one step.

Compilers vectorise simple loops unasked, but not a search for the largest entry, nor sums that
must stay in registers. With `Lanes` the hot loops say what they mean. LLVM maps the type to
whatever vector registers the processor has, so nothing here is tied to one instruction set.

Lanes hold float64, or twice as many float32. A plain number beside them stands in every lane.
They fill two registers. Wide lanes fill four, which suits a loop that keeps little else at hand.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, njit, types
from numba.core import cgutils, codegen, config
from numba.extending import lower_builtin, models, register_model, type_callable

from svmlib.kernels.compiling import edition

# The processor that numba compiles for, and by which it labels the code that it keeps.
_FEATURES = getattr(config, "CPU_FEATURES", None)
_FEATURES = codegen.get_host_cpu_features() if _FEATURES is None else _FEATURES
LANE_BYTES = 128 if "+avx512f" in _FEATURES else 64
WIDE_BYTES = 2 * LANE_BYTES
DOUBLES, MOST_LANES = LANE_BYTES // 8, WIDE_BYTES // 4

# Compiled code allocates nothing, so it can do without numba's reference counting.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
# Called only from other compiled functions, which take its body into their own.
_NO_WRAPPER: dict[str, Any] = {"no_cpython_wrapper": True}
inlined: Any = njit(forceinline=True, **_OPTIONS, **_NO_WRAPPER)
# The same for a long body, which would take longer to compile at each place that uses it.
called: Any = njit(**_OPTIONS, **_NO_WRAPPER)
# Written in LLVM's own instructions. numba supplies the first argument, `typing`.
intrinsic: Any = extending.intrinsic

Lanes = Any


def compiled(function: Any) -> Any:
    """Compiled once and kept on disk. Releasing the interpreter lock lets threads run together."""
    # numba watches only a function's own file, and would miss a change in a helper that it inlines.
    function.__qualname__ += f"_{edition()}"
    try:
        return njit(cache=True, nogil=True, **_OPTIONS)(function)
    except RuntimeError:  # numba can write to no folder, so each process compiles afresh
        return njit(nogil=True, **_OPTIONS)(function)


class _Lanes(types.Type):
    def __init__(self, dtype: Any, size: int = LANE_BYTES) -> None:
        self.dtype, self.count = dtype, 8 * size // dtype.bitwidth
        super().__init__(f"{self.count} lanes of {dtype}")

    @property
    def llvm(self) -> Any:
        number = ir.DoubleType() if self.dtype == types.float64 else ir.FloatType()
        return ir.VectorType(number, self.count)


@register_model(_Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: _Lanes) -> None:
        super().__init__(manager, lanes, lanes.llvm)


def _lanes_among(*kinds: Any) -> _Lanes | None:
    return next((kind for kind in kinds if isinstance(kind, _Lanes)), None)


def _as_lanes(context: Any, builder: Any, value: Any, kind: Any, lanes: _Lanes) -> Any:
    if kind == lanes:
        return value
    number = context.cast(builder, value, kind, lanes.dtype)
    first = builder.insert_element(lanes.llvm(ir.Undefined), number, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), lanes.count)(None))


def _all_as_lanes(context: Any, builder: Any, signature: Any, operands: Any) -> list[Any]:
    pairs = zip(operands, signature.args, strict=True)
    return [_as_lanes(context, builder, *pair, signature.return_type) for pair in pairs]


def _define_operator(symbol: Callable[..., Any], instruction: str) -> None:
    @type_callable(symbol)
    def result_type(context: Any) -> Any:
        return lambda left, right: _lanes_among(left, right)

    @lower_builtin(symbol, _Lanes, _Lanes)
    @lower_builtin(symbol, _Lanes, types.Float)
    @lower_builtin(symbol, types.Float, _Lanes)
    def emit(context: Any, builder: Any, signature: Any, operands: Any) -> Any:
        left, right = _all_as_lanes(context, builder, signature, operands)
        # "contract" lets a·b + c round once. Sums are never reordered.
        return getattr(builder, instruction)(left, right, flags=["contract"])


_define_operator(operator.add, "fadd")
_define_operator(operator.sub, "fsub")
_define_operator(operator.mul, "fmul")
_define_operator(operator.truediv, "fdiv")


def _address(context: Any, builder: Any, kind: Any, operands: Any, vector: Any) -> Any:
    array, start = operands[:2]
    first = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(builder.gep(first, [start]), vector.as_pointer())


@intrinsic
def wide_count(typing: Any, array: Any) -> Any:
    """How many wide lanes there are at the precision of an array."""
    count = _Lanes(array.dtype, WIDE_BYTES).count
    return types.intp(array), lambda context, *_: context.get_constant(types.intp, count)


@inlined
def lane_count(array: Any) -> int:
    """How many lanes there are at the precision of an array."""
    return int(wide_count(array) // 2)


@intrinsic
def is_double(typing: Any, lanes: Any) -> Any:
    """Whether the lanes hold float64."""
    answer = lanes.dtype == types.float64
    return types.boolean(lanes), lambda context, *_: context.get_constant(types.boolean, answer)


def _loading(array: Any, lanes: _Lanes) -> Any:
    def emit(context: Any, builder: Any, signature: Any, operands: Any) -> Any:
        return builder.load(_address(context, builder, array, operands, lanes.llvm), align=4)

    return lanes(array, types.intp), emit


@intrinsic
def load(typing: Any, array: Any, start: Any) -> Any:
    """The entries of a contiguous array from flat index `start` on. Bounds are not checked."""
    return _loading(array, _Lanes(array.dtype))


@intrinsic
def load_wide(typing: Any, array: Any, start: Any) -> Any:
    """The same into wide lanes."""
    return _loading(array, _Lanes(array.dtype, WIDE_BYTES))


@intrinsic
def wide_zeros(typing: Any, array: Any) -> Any:
    """Zero in wide lanes, at the precision of an array."""
    lanes = _Lanes(array.dtype, WIDE_BYTES)
    return lanes(array), lambda *_: lanes.llvm(None)


@intrinsic
def store(typing: Any, array: Any, start: Any, values: Any) -> Any:
    """The reverse of `load` or `load_wide`."""
    if values.dtype != array.dtype:
        return None

    def emit(context: Any, builder: Any, signature: Any, operands: Any) -> None:
        address = _address(context, builder, array, operands, values.llvm)
        builder.store(operands[2], address, align=4)

    return types.void(array, types.intp, values), emit


@intrinsic
def spread(typing: Any, number: Any, like: Any) -> Any:
    """A number in every lane, at the precision of an array or in the shape of other lanes."""
    lanes = _lanes_among(like) or _Lanes(like.dtype)

    def emit(context: Any, builder: Any, signature: Any, operands: Any) -> Any:
        return _as_lanes(context, builder, operands[0], number, lanes)

    return lanes(number, like), emit


@intrinsic
def counting(typing: Any, lanes: Any) -> Any:
    """0, 1, 2, … in the shape of other lanes."""
    return lanes(lanes), lambda *_: lanes.llvm([float(lane) for lane in range(lanes.count)])


@intrinsic
def if_greater(typing: Any, left: Any, right: Any, then: Any, otherwise: Any) -> Any:
    """`then if left > right else otherwise`, lane by lane."""
    lanes: Any = _lanes_among(left, right)

    def emit(context: Any, builder: Any, signature: Any, operands: Any) -> Any:
        a, b, yes, no = _all_as_lanes(context, builder, signature, operands)
        return builder.select(builder.fcmp_ordered(">", a, b), yes, no)

    return lanes(left, right, then, otherwise), emit


@intrinsic
def largest(typing: Any, lanes: Any) -> Any:
    """The largest of the lanes, none of which may be NaN."""

    def emit(context: Any, builder: Any, signature: Any, operands: Any) -> Any:
        name = f"llvm.vector.reduce.fmax.v{lanes.count}f{lanes.dtype.bitwidth}"
        shape = ir.FunctionType(lanes.llvm.element, [lanes.llvm])
        reduce = cgutils.get_or_insert_function(builder.module, shape, name)
        return builder.call(reduce, operands, fastmath=["nnan"])

    return lanes.dtype(lanes), emit


@intrinsic
def total_of(typing: Any, lanes: Any) -> Any:
    """The sum of the lanes, added in whichever order is quickest."""

    def emit(context: Any, builder: Any, signature: Any, operands: Any) -> Any:
        name, number = (
            f"llvm.vector.reduce.fadd.v{lanes.count}f{lanes.dtype.bitwidth}",
            lanes.llvm.element,
        )
        reduce = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(number, [number, lanes.llvm]), name
        )
        return builder.call(reduce, [number(0.0), operands[0]], fastmath=["reassoc"])

    return lanes.dtype(lanes), emit


@intrinsic
def shift_bits_left(typing: Any, lanes: Any, places: Any) -> Any:
    """The floats whose bit patterns are those of the lanes, moved left."""
    integers = ir.VectorType(ir.IntType(lanes.dtype.bitwidth), lanes.count)

    def emit(context: Any, builder: Any, signature: Any, operands: Any) -> Any:
        shift = builder.fptosi(_all_as_lanes(context, builder, signature, operands)[1], integers)
        return builder.bitcast(
            builder.shl(builder.bitcast(operands[0], integers), shift), lanes.llvm
        )

    return lanes(lanes, places), emit
