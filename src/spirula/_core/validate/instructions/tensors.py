"""Reading, writing and measuring the tensors of SPV_ARM_tensors."""

from __future__ import annotations

from spirula._core.grammar import TensorOperands, op
from spirula._core.grammar.specs import spell
from spirula._core.hints import Final
from spirula._core.ir.describe import opcode_name, quoted
from spirula._core.ir.nodes import Inst
from spirula._core.ir.problem import RESULT_TYPE
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.instructions.faults import expect_type, type_at, wrong_operand, wrong_type
from spirula._core.validate.instructions.shapes import UNKNOWN, differ, known_value
from spirula._core.validate.instructions.signatures import STRICT_OPERAND, declare

FAMILY: Final[Family] = Family("Tensors")
_ACCESS: Final = FAMILY.rule(
    "tensor-access", "A tensor is accessed in its own element type, with a coordinate for each of its dimensions."
)
_OPERANDS: Final = FAMILY.rule(
    "tensor-operands", "Tensor operands suit a read or a write, and only non-private elements are synchronized."
)

_RANK: Final = 1  # the operand of OpTypeTensorARM
_SYNCHRONIZING: Final = TensorOperands.MakeElementAvailableARM | TensorOperands.MakeElementVisibleARM
_FOR_READS: Final = TensorOperands.OutOfBoundsValueARM | TensorOperands.MakeElementVisibleARM

# fmt: off
declare(FAMILY, _ACCESS, [
    ("_ <- TypeTensorARM, array int", [op.TensorReadARM, op.TensorWriteARM]),
    ("int <- TypeTensorARM, constant int", [op.TensorQuerySizeARM]),
])
# fmt: on


def _check_rank(context: Context, inst: Inst) -> None:
    tensor, place = inst.args[0].type, inst.args[1]
    if len(tensor.args) <= _RANK:
        wrong_type(context, _ACCESS, inst, 0, "a tensor with a rank")
        return
    rank = known_value(tensor.args[_RANK])
    if inst.op == op.TensorQuerySizeARM:
        if rank != UNKNOWN and known_value(place) >= rank:
            wrong_operand(context, _ACCESS, inst, 1, f"be less than the tensor's rank, {rank}")
    elif differ(known_value(place.type.length), rank):
        wrong_type(context, _ACCESS, inst, 1, f"an array of {rank} integers")


def _check_access(context: Context, inst: Inst) -> None:
    is_read, element = inst.op == op.TensorReadARM, inst.args[0].type.element
    data, mask = (RESULT_TYPE, 2) if is_read else (2, 3)
    data_type = type_at(inst, data)
    if (data_type.element if data_type.op == op.TypeArray else data_type) is not element:
        wrong_type(context, _ACCESS, inst, data, f"{quoted(element)} or an array of them")
    elif mask < len(inst.args):
        flags = inst.args[mask].value
        if unfit := flags & (TensorOperands.MakeElementAvailableARM if is_read else _FOR_READS):
            context.report(_OPERANDS, inst, f"{opcode_name(inst.op)} can't have {spell('TensorOperands', unfit)}", mask)
        elif flags & _SYNCHRONIZING and not flags & TensorOperands.NonPrivateElementARM:
            message = f"{spell('TensorOperands', flags & _SYNCHRONIZING)} needs NonPrivateElementARM"
            context.report(_OPERANDS, inst, message, mask)
        elif flags & TensorOperands.OutOfBoundsValueARM:
            # spirv-val also takes a composite of such elements.
            given = inst.args[mask + 1].type
            is_composite = not given.is_pointer and element in given.args
            expect_type(context, STRICT_OPERAND if is_composite else _OPERANDS, inst, mask + 1, element)


FAMILY.on(_check_rank, op.TensorReadARM, op.TensorWriteARM, op.TensorQuerySizeARM)
FAMILY.on(_check_access, op.TensorReadARM, op.TensorWriteARM)
