"""Accesses that need their neighbours, under a branch that the legalizer has added.

                                                    %dx = OpDPdx %v2float %uv
                                                    %dy = OpDPdy %v2float %uv
    OpSwitch %tag ...                         ->    OpSwitch %tag ...
    OpImageSampleImplicitLod ... %day %uv           OpImageSampleExplicitLod ... %day %uv Grad %dx %dy

Where all invocations take the branch together, nothing needs to change. Otherwise the derivatives are taken before it,
where the access stood. Vulkan defines an implicit level of detail by just these derivatives.
"""

from __future__ import annotations

from spirula._core.errors import InputError
from spirula._core.grammar import ImageOperands, op
from spirula._core.ir.builder import Builder
from spirula._core.ir.describe import opcode_name, quoted
from spirula._core.ir.nodes import LITERAL, Inst, literal
from spirula._core.legalize.options import Change
from spirula._core.legalize.refusals import plain_refusal
from spirula._core.semantics.images import EXPLICIT_FORMS, GATHERS, PROJECTIVE, ImageType


def needs_neighbours(access: Inst) -> bool:
    """Whether it takes derivatives, or calls a function that may, and may have barriers too."""
    code = access.op
    if code in EXPLICIT_FORMS or code == op.ImageQueryLod or code == op.FunctionCall:
        return True
    if code in GATHERS:
        return _mask(access) & ImageOperands.Bias != 0
    return code == op.ImageSampleFootprintNV and _mask(access) & (ImageOperands.Lod | ImageOperands.Grad) == 0


def take_gradients(out: Builder, samples: list[Inst], changes: list[Change]) -> None:
    """Emit the derivatives for copies of one access, and make those use them."""
    first = samples[0]
    if first.op not in EXPLICIT_FORMS or _mask(first) & ImageOperands.Bias or first.args[1].type.scalar.width != 32:
        raise _refusal(first)
    coordinate = _position(out, first)
    gradients = [out.emit(code, coordinate.type, [coordinate]) for code in (op.DPdx, op.DPdy)]
    for sample in samples:
        start = image_operands_position(sample)
        sample.args[start : start + 1] = [literal(_mask(sample) | ImageOperands.Grad), *gradients]
        sample.op = EXPLICIT_FORMS[sample.op]
    reason = "invocations may choose different descriptors, and derivatives can't be taken under that branch"
    changes.append(Change("gradient", "gave a sample explicit gradients", reason, first))


def image_operands_position(access: Inst) -> int:
    """Where the mask of an image instruction is, or would be."""
    for position, arg in enumerate(access.args):
        if arg.op == LITERAL:
            return position
    return len(access.args)


def _mask(access: Inst) -> int:
    position = image_operands_position(access)
    return access.args[position].value if position < len(access.args) else 0


def _position(out: Builder, sample: Inst) -> Inst:
    """The coordinate without its layer, and after any projection."""
    coordinate = sample.args[1]
    count = ImageType(sample.args[0].type).axes
    if coordinate.type.lanes == count:
        return coordinate
    lanes = [out.extract(coordinate, [lane]) for lane in range(count)]
    if sample.op in PROJECTIVE:
        divisor = out.extract(coordinate, [count])
        lanes = [out.emit(op.FDiv, lane.type, [lane, divisor]) for lane in lanes]
    return lanes[0] if count == 1 else out.construct(out.module.types.vector(lanes[0].type, count), lanes)


def _refusal(access: Inst) -> InputError:
    if access.op == op.FunctionCall:
        what, why = f"call to {quoted(access.callee.inst)}", "its body may need them all"
        help = "link the function's body in before legalizing, or make one call for each choice"
    else:
        what, why = opcode_name(access.op), "its derivatives have no exact explicit form"
        help = (
            "give the level or the gradients yourself, or use each texture before choosing; for an array, mark the "
            "index non-uniform right where it is used, so that the front end declares non-uniform indexing"
        )
    message = f"invocations may choose differently for this {what}, so it would go under a branch, but {why}"
    return plain_refusal(access, "divergent-choice", message, help)
