"""Which accesses need invocations to agree on an index.

Vulkan demands that of an index into an array of descriptors, unless the access is marked NonUniform, and of any index
into push constants. Such an access depends on which invocations run it together, so it can't be moved freely.
"""

from __future__ import annotations

from spirula._core.grammar import Decoration, StorageClass, op
from spirula._core.grammar.opset import ACCESS_CHAINS, VARIABLES, OpSet
from spirula._core.hints import Final
from spirula._core.ir.nodes import Inst

DESCRIPTOR_CLASSES: Final = (StorageClass.UniformConstant, StorageClass.Uniform, StorageClass.StorageBuffer)
_SAME_RESOURCE: Final = OpSet(op.Load, op.CopyObject, op.Image, op.ImageTexelPointer, op.SampledImage)


def may_name_resource(value: Inst) -> bool:
    """Whether it is a handle, or a pointer to a descriptor, into a buffer, to a texel or into push constants."""
    if not value.type.is_pointer:
        return value.type.is_handle
    storage = value.type.storage_class
    return storage in DESCRIPTOR_CLASSES or storage == StorageClass.PushConstant or storage == StorageClass.Image


def agreed_indices(reference: Inst) -> list[Inst]:
    """What must be uniform where a pointer or handle is used: its run-time indices, or itself if they are hidden."""
    found: list[Inst] = []
    pending = [reference]
    while pending:
        value = pending.pop().resolved()
        chains: list[Inst] = []
        while value.op in ACCESS_CHAINS and not value.has_decoration(Decoration.NonUniform):
            chains.append(value)
            value = value.base.resolved()
        if value.has_decoration(Decoration.NonUniform):
            continue
        if value.op in VARIABLES and may_name_resource(value):
            indices = [index.resolved() for chain in reversed(chains) for index in chain.indices]
            found += [index for index in indices[: agreed_depth(value)] if not index.is_constant]
        elif value.op in _SAME_RESOURCE and may_name_resource(value.args[0]):
            pending += [arg for arg in value.args if may_name_resource(arg)]
        elif may_name_resource(value):
            found.append(value)
    return found


def agreed_depth(variable: Inst) -> int:
    """How many of the leading indices into a variable must be uniform."""
    if variable.storage_class == StorageClass.PushConstant:
        return 1 << 16
    depth, held = 0, variable.data_type
    while held.is_array and variable.storage_class in DESCRIPTOR_CLASSES:
        depth, held = depth + 1, held.element
    return depth


def needs_agreement(inst: Inst) -> bool:
    """Whether the instruction is only right for the invocations that run it where it stands."""
    if inst.annotations and (inst.has_decoration(Decoration.Uniform) or inst.has_decoration(Decoration.UniformId)):
        return True
    if inst.op in ACCESS_CHAINS:
        return may_name_resource(inst) and len(agreed_indices(inst)) > 0
    for arg in inst.args:
        if arg.block is not None and may_name_resource(arg) and agreed_indices(arg):
            return True
    return False
