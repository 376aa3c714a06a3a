"""OpenCL.std."""

from __future__ import annotations

from spirula._core.grammar import AddressingModel, StorageClass, op
from spirula._core.grammar import opencl as cl
from spirula._core.hints import Final
from spirula._core.ir.describe import opcode_name, quoted
from spirula._core.ir.nodes import Inst
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.engine.wording import any_of
from spirula._core.validate.instructions.faults import wrong_operand, wrong_type
from spirula._core.validate.instructions.shapes import lanes_of, width_of
from spirula._core.validate.instructions.signatures import declare

FAMILY: Final[Family] = Family("OpenCL.std")
_TYPE: Final = FAMILY.rule("opencl-std-type", "An OpenCL.std instruction has the types that its description gives.")

_WRITABLE: Final = "pointer:Function/Workgroup/CrossWorkgroup/Generic"
_READABLE: Final = f"{_WRITABLE}/UniformConstant"
_FORMAT_CLASSES: Final = [
    StorageClass.UniformConstant, StorageClass.CrossWorkgroup, StorageClass.Workgroup, StorageClass.Function,
    StorageClass.Generic,
]  # fmt: skip
_POINTER_WIDTHS: Final = {AddressingModel.Physical32: 32, AddressingModel.Physical64: 64}
_VECTOR_LOADS: Final = [cl.vloadn, cl.vload_halfn, cl.vloada_halfn]
_HALF_STORES: Final = [cl.vstore_half, cl.vstore_half_r]
_HALF_VECTOR_STORES: Final = [cl.vstore_halfn, cl.vstore_halfn_r, cl.vstorea_halfn, cl.vstorea_halfn_r]
_IRREGULAR_MATH: Final = [
    cl.fract, cl.modf, cl.sincos, cl.frexp, cl.lgamma_r, cl.remquo, cl.ilogb, cl.ldexp, cl.pown, cl.rootn, cl.nan,
]  # fmt: skip

# fmt: off
declare(FAMILY, _TYPE, [
    ("float scalar/vector <- type=result...",
     [opcode for opcode in range(cl.acos, cl.sign + 1) if opcode not in _IRREGULAR_MATH]),
    (f"float scalar/vector <- type=result, {_WRITABLE} type=result", [cl.fract, cl.modf, cl.sincos]),
    (f"float scalar/vector <- type=result, {_WRITABLE} int32 scalar/vector lanes=result", [cl.frexp, cl.lgamma_r]),
    (f"float scalar/vector <- type=result, type=result, {_WRITABLE} int32 scalar/vector lanes=result", [cl.remquo]),
    ("int32 scalar/vector <- float scalar/vector lanes=result", [cl.ilogb]),
    ("float scalar/vector <- type=result, int32 scalar/vector lanes=result", [cl.ldexp, cl.pown, cl.rootn]),
    ("float scalar/vector <- int scalar/vector lanes=result width=result", [cl.nan]),
    ("float[3/4] <- type=result, type=result", [cl.cross]),
    ("float <- float[1/2/3/4] component=result, type=operand0",
     [cl.distance, cl.fast_distance, cl.length, cl.fast_length]),
    ("float[1/2/3/4] <- type=result", [cl.normalize, cl.fast_normalize]),
    ("int scalar/vector <- type=result...",
     [*range(cl.s_abs, cl.u_sub_sat + 1), cl.popcount, *range(cl.u_abs, cl.u_mad_hi + 1)]),
    ("int16/32/64 scalar/vector <- int scalar/vector lanes=result, type=operand0", [cl.u_upsample, cl.s_upsample]),
    ("int32 scalar/vector <- type=result...", [cl.s_mad24, cl.u_mad24, cl.s_mul24, cl.u_mul24]),
    ("number scalar/vector <- type=result...", [cl.bitselect]),
    ("number scalar/vector <- type=result, type=result, int scalar/vector lanes=result width=result", [cl.select]),
    (f"number vector <- int, {_READABLE} number component=result", [cl.vloadn]),
    (f"float <- int, {_READABLE} float16", [cl.vload_half]),
    (f"float vector <- int, {_READABLE} float16", [cl.vload_halfn, cl.vloada_halfn]),
    (f"TypeVoid <- number vector, int, {_WRITABLE} number component=operand0", [cl.vstoren]),
    (f"TypeVoid <- float32/64, int, {_WRITABLE} float16", _HALF_STORES),
    (f"TypeVoid <- float32/64 vector, int, {_WRITABLE} float16", _HALF_VECTOR_STORES),
    ("number[2/4/8/16] <- number[2/4/8/16] component=result, int vector lanes=result width=result", [cl.shuffle]),
    ("number[2/4/8/16] <- number[2/4/8/16] component=result, type=operand0, int vector lanes=result width=result",
     [cl.shuffle2]),
    ("int32 <- pointer", [cl.printf]),
    ("TypeVoid <- pointer:CrossWorkgroup number scalar/vector, int", [cl.prefetch]),
])
# fmt: on


def _check_upsample(context: Context, inst: Inst) -> None:
    if 2 * width_of(inst.args[0].type) != width_of(inst.type):
        wrong_type(context, _TYPE, inst, 0, f"half as wide as {quoted(inst.type)}")


def _check_size(context: Context, inst: Inst) -> None:
    operand = 0 if inst.op in _VECTOR_LOADS or inst.op == cl.vload_half else 1
    width = _POINTER_WIDTHS.get(context.addressing_model)
    if width is None:
        context.report(_TYPE, inst, f"{opcode_name(inst.op)} needs Physical32 or Physical64 addressing")
    elif inst.args[operand].type.width != width:
        wrong_type(context, _TYPE, inst, operand, f"a size_t, which has {width} bits here")


def _check_count(context: Context, load: Inst) -> None:
    if load.args[2].value != lanes_of(load.type):
        wrong_operand(context, _TYPE, load, 2, f"be the number of components of {quoted(load.type)}")


def _check_format(context: Context, printf: Inst) -> None:
    pointer = printf.args[0].type
    is_relaxed = context.has_extension("SPV_EXT_relaxed_printf_string_address_space")
    character = pointer.pointee.element if pointer.pointee.op == op.TypeArray else pointer.pointee
    if pointer.storage_class != StorageClass.UniformConstant and not is_relaxed:
        wrong_type(context, _TYPE, printf, 0, "a pointer into UniformConstant")
    elif pointer.storage_class not in _FORMAT_CLASSES:
        wrong_type(context, _TYPE, printf, 0, f"a pointer into {any_of('StorageClass', _FORMAT_CLASSES)}")
    elif pointer.op == op.TypePointer and (character.op != op.TypeInt or character.width != 8):
        wrong_type(context, _TYPE, printf, 0, "a pointer to 8-bit integers")


FAMILY.on(_check_upsample, cl.u_upsample, cl.s_upsample)
FAMILY.on(_check_size, *_VECTOR_LOADS, cl.vload_half, cl.vstoren, *_HALF_STORES, *_HALF_VECTOR_STORES, cl.prefetch)
FAMILY.on(_check_count, *_VECTOR_LOADS)
FAMILY.on(_check_format, cl.printf)
