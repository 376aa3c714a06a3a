"""The tensors of SPV_ARM_tensors: their constants, and reading, writing and measuring them."""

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
from spirula._core.validate.instructions.shapes import UNKNOWN, component_of, differ, known_value
from spirula._core.validate.instructions.signatures import STRICT_OPERAND, declare
from spirula._core.validate.module.constants import check_constituent

FAMILY: Final[Family] = Family("Tensors")
_ACCESS: Final = FAMILY.rule(
    "tensor-access", "A tensor is accessed in its own element type, with a coordinate for each of its dimensions."
)
_OPERANDS: Final = FAMILY.rule(
    "tensor-operands", "Tensor operands suit a read or a write, and only non-private elements are synchronized."
)
_CONSTANT: Final = FAMILY.rule(
    "tensor-constant",
    "A tensor constant has a part for each step of its first dimension: an element, or a tensor of the others.",
)

_RANK: Final = 1  # the operand of OpTypeTensorARM
_SHAPE: Final = 2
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
            is_composite = (
                given.op != op.TypeStruct and not given.is_handle and element in given.args[:1] + [component_of(given)]
            )
            expect_type(context, STRICT_OPERAND if is_composite else _OPERANDS, inst, mask + 1, element)


def _sizes(tensor: Inst) -> list[int]:
    """Of each dimension of a shaped tensor; none if that isn't known."""
    shape = tensor.args[_SHAPE]
    if shape.op == op.ConstantCompositeReplicateEXT or shape.op == op.SpecConstantCompositeReplicateEXT:
        return [known_value(shape.args[0])]
    is_list = shape.op == op.ConstantComposite or shape.op == op.SpecConstantComposite
    return [known_value(size) for size in shape.args] if is_list else []


def _is_slice(part: Inst, tensor: Inst) -> bool:
    if part.op != op.TypeTensorARM or len(part.args) <= _SHAPE or part.element is not tensor.element:
        return False
    if differ(known_value(part.args[_RANK]), tensor.args[_RANK].value - 1):
        return False
    return not any(differ(own, whole) for own, whole in zip(_sizes(part), _sizes(tensor)[1:], strict=False))


def _check_constant(context: Context, constant: Inst) -> None:
    tensor = constant.type
    if tensor.op != op.TypeTensorARM:
        return
    rank, sizes = known_value(tensor.args[_RANK]), _sizes(tensor)
    if sizes and differ(sizes[0], len(constant.args)):
        context.report(_CONSTANT, constant, f"a {quoted(tensor)} has {sizes[0]} parts, not {len(constant.args)}")
        return
    for index, part in enumerate(constant.args):
        if rank > 1 and not _is_slice(part.type, tensor):
            wrong_type(
                context, _CONSTANT, constant, index, f"a tensor like {quoted(tensor)} without its first dimension"
            )
            return
        if not check_constituent(context, constant, index, tensor.element if rank == 1 else part.type):
            return


FAMILY.on(_check_constant, op.ConstantComposite, op.SpecConstantComposite)
FAMILY.on(_check_rank, op.TensorReadARM, op.TensorWriteARM, op.TensorQuerySizeARM)
FAMILY.on(_check_access, op.TensorReadARM, op.TensorWriteARM)
