"""Operands that must be constants, such as image offsets, and that a front end has left as computations.

    for (int i = 0; i < 2; ++i) sum += sample(i);     ->     sum += sample_0() + sample_1();

The optimizer does the folding. This finds the operands, and clears its way: it asks for the loops that they depend on
to be unrolled, and gives each call that they depend on a callee of its own, so that constant arguments can go in.
"""

from __future__ import annotations

from spirula._core.analysis.callgraph import CallGraph, calls_in
from spirula._core.grammar import Capability, Dim, ImageOperands, LoopControl, op
from spirula._core.grammar.opset import OpSet
from spirula._core.grammar.specs import instruction
from spirula._core.hints import Final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.describe import opcode_name, quoted
from spirula._core.ir.module import VERSION_1_5, Module
from spirula._core.ir.nodes import Inst, literal
from spirula._core.ir.operands import constant_words
from spirula._core.ir.target import Target
from spirula._core.legalize.control.gradients import image_operands_position
from spirula._core.legalize.emit.debugging import Descriptions, relocated
from spirula._core.legalize.needs import is_for_vulkan
from spirula._core.legalize.operands.skips import remove_skips
from spirula._core.legalize.options import Change
from spirula._core.rewrite.clone import clone_function
from spirula._core.semantics.images import GATHERS, ImageType

_BROADCASTS: Final = OpSet(op.GroupNonUniformBroadcast, op.GroupNonUniformQuadBroadcast)
_GROUPS: Final = ["Image", "Atomic", "Barrier", "Non-Uniform"]
_BEFORE_OFFSET: Final = ImageOperands.Bias | ImageOperands.Lod | ImageOperands.Grad
_MAX_CLONED_INSTRUCTIONS: Final = 200_000


def variable_operands(module: Module, target: Target) -> list[tuple[Inst, Inst]]:
    """Each instruction with an operand that must be a constant and isn't, and that operand."""
    found: list[tuple[Inst, Inst]] = []
    if Capability.Shader in module.enabled_capabilities():
        rules = _rules(module, target)
        for inst in _candidates(module):
            operands = _must_be_constant(module, rules, inst)
            found += [(inst, operand) for operand in operands if not operand.is_constant]
    return found


def use_constant_offsets(module: Module, target: Target, changes: list[Change]) -> None:
    """An Offset that is a constant becomes a ConstOffset, where only that is allowed."""
    for inst in with_constant_offsets(module, target):
        position = _mask_position(inst)
        inst.args[position] = literal(inst.args[position].value ^ ImageOperands.Offset ^ ImageOperands.ConstOffset)
        message = f"gave an {opcode_name(inst.op)} a ConstOffset"
        changes.append(Change("constant", message, "Vulkan allows Offset only on gathers", inst))


def with_constant_offsets(module: Module, target: Target) -> list[Inst]:
    rules = _rules(module, target)
    found: list[Inst] = []
    for inst in _candidates(module):
        position = _mask_position(inst)
        if position and _forbids_offset(rules, inst) and not inst.args[position].value & ImageOperands.ConstOffset:
            found += [inst for offset in _offsets(inst, position, ImageOperands.Offset) if offset.is_constant]
    return found


def _rules(module: Module, target: Target) -> Target:
    if target.is_vulkan or not is_for_vulkan(module, target):
        return target
    return Target("vulkan1.0", allow_offset_texture_operand=target.allow_offset_texture_operand)


def clear_way(module: Module, operands: list[Inst], fixed: list[Function], what: str, changes: list[Change]) -> bool:
    """Returns whether there was anything new to ask of the optimizer. `what` says what the operands are."""
    graph = CallGraph(module)
    count = len(changes)
    needy: dict[Function, None] = {}
    headers: dict[Block, None] = {}
    seen = dict.fromkeys(operands)
    pending = operands[:]
    while pending:
        value = pending.pop()
        sources = value.args
        if value.op == op.Phi and value.parent.is_loop_header:
            headers[value.parent] = None
        elif value.op == op.FunctionCall:
            needy[value.callee] = None
        elif value.op == op.FunctionParameter:
            function = value.parent.function
            needy[function] = None
            sources = [call.arguments[function.parameters.index(value)] for call in graph.call_sites[function]]
        for source in sources:
            if source.block is not None and source not in seen and source.op not in (op.Label, op.Function):
                seen[source] = None
                pending.append(source)
    refused = [header for header in headers if header.declaration.control & LoopControl.Unroll]
    for header in headers:
        _request_unrolling(header.declaration, what, changes)
    remove_skips(module, refused, what, changes)
    reason = f"{what} depends on its arguments"
    separate_for_constants(module, [each for each in needy if each not in fixed], reason, changes)
    return len(changes) > count


def _request_unrolling(merge: Inst, what: str, changes: list[Change]) -> None:
    control = merge.control
    if not control & (LoopControl.Unroll | LoopControl.DontUnroll):
        merge.args[2] = literal(control | LoopControl.Unroll)
        changes.append(Change("constant", "unrolled a loop", f"{what} depends on it", merge))


def separate_for_constants(module: Module, functions: list[Function], reason: str, changes: list[Change]) -> bool:
    """By their constant arguments or, if those are all alike, one by one. Returns whether any call needed it."""
    calls = [call for function in module.functions for call in calls_in(function)]
    kinds: dict[Inst, object] = {call: tuple([None if arg.block else arg for arg in call.arguments]) for call in calls}
    return separate_calls(module, functions, kinds, reason, changes) or separate_calls(
        module, functions, {}, reason, changes
    )


def separate_calls(
    module: Module, functions: list[Function], kinds: dict[Inst, object], reason: str, changes: list[Change]
) -> bool:
    """Give each kind of call a callee of its own; a call with no kind is alone. Returns whether any needed one."""
    count = len(changes)
    graph = CallGraph(module)
    descriptions = Descriptions(module)
    size = sum([function.instruction_count() for function in module.functions])
    for function in functions:
        callees: dict[object, Inst] = {}
        for call in graph.call_sites[function]:
            kind = kinds.get(call, call)
            if callees and kind not in callees:
                size += function.instruction_count()
                if size > _MAX_CLONED_INSTRUCTIONS:
                    return len(changes) > count
                callees[kind] = _cloned(module, descriptions, function, len(callees)).inst
                changes.append(Change("clone", f"cloned {quoted(function.inst)}", reason, call))
            call.args[0] = callees.setdefault(kind, function.inst)
    return len(changes) > count


def _cloned(module: Module, descriptions: Descriptions, function: Function, number: int) -> Function:
    clone = clone_function(function, {})
    _describe_apart(descriptions, function, clone)
    if function.name:
        clone.inst.rename(f"{function.name}.{number}")
    module.functions.append(clone)
    return clone


def _describe_apart(descriptions: Descriptions, function: Function, clone: Function) -> None:
    copies = descriptions.copy_for(function, clone)
    for block in clone.blocks if copies else []:
        for inst in block.insts:
            inst.args = [copies.get(arg, arg) for arg in inst.args]
            inst.loc = None if inst.loc is None else relocated(inst.loc, copies)


def _candidates(module: Module) -> list[Inst]:
    insts = [inst for function in module.functions for block in function.blocks for inst in block.insts]
    return [inst for inst in insts if instruction(inst.op).group in _GROUPS]


def _must_be_constant(module: Module, target: Target, inst: Inst) -> list[Inst]:
    found: list[Inst] = []
    position = _mask_position(inst)
    if position:
        bits = ImageOperands.ConstOffset | ImageOperands.ConstOffsets
        found += _offsets(inst, position, bits | ImageOperands.Offset if _forbids_offset(target, inst) else bits)
    if target.is_vulkan and (inst.op == op.ImageGather or inst.op == op.ImageSparseGather):
        found.append(inst.args[2])
    if target.is_vulkan and inst.op == op.ImageRead and _is_input_attachment(inst.args[0].type):
        found.append(inst.args[1])
    if inst.op == op.GroupNonUniformQuadSwap or (inst.op in _BROADCASTS and module.version < VERSION_1_5):
        found.append(inst.args[2])
    if instruction(inst.op).group != "Image":
        found += constant_words(inst)
    return found


def _is_input_attachment(image_type: Inst) -> bool:
    return image_type.op == op.TypeImage and ImageType(image_type).dim == Dim.SubpassData


def _forbids_offset(target: Target, inst: Inst) -> bool:
    return target.is_vulkan and not target.allow_offset_texture_operand and inst.op not in GATHERS


def _mask_position(inst: Inst) -> int:
    """Where the image operands start, or 0."""
    position = image_operands_position(inst)
    return position if position < len(inst.args) and instruction(inst.op).group == "Image" else 0


def _offsets(inst: Inst, mask_position: int, wanted: int) -> list[Inst]:
    mask = inst.args[mask_position].value
    position = mask_position + 1 + (mask & _BEFORE_OFFSET).bit_count() + (1 if mask & ImageOperands.Grad else 0)
    found: list[Inst] = []
    for bit in (ImageOperands.ConstOffset, ImageOperands.Offset, ImageOperands.ConstOffsets):
        if mask & bit:
            found += [inst.args[position]] if wanted & bit else []
            position += 1
    return found
