"""Arrays of descriptors: which indices choose among them, and when invocations must agree on those.

Vulkan demands that of an index into an array of descriptors, unless the access is marked NonUniform, and of any index
into push constants. Such an access depends on which invocations run it together, so it can't be moved freely.
"""

from __future__ import annotations

from spirula._core.grammar import Capability, Decoration, Dim, StorageClass, op
from spirula._core.grammar.opset import ACCESS_CHAINS, UNTYPED_ACCESS_CHAINS, VARIABLES, OpSet
from spirula._core.hints import Final
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.semantics.contents import array_depth, is_block, without_arrays
from spirula._core.semantics.images import ImageType, is_image
from spirula._core.semantics.storage import DESCRIPTOR_CLASSES, RESOURCE_CLASSES

_SAME_RESOURCE: Final = OpSet(op.Load, op.CopyObject, op.Image, op.ImageTexelPointer, op.SampledImage)
_ALLOW_MARKS: Final = [
    Capability.ShaderNonUniform,
    Capability.UniformBufferArrayNonUniformIndexing,
    Capability.SampledImageArrayNonUniformIndexing,
    Capability.StorageBufferArrayNonUniformIndexing,
    Capability.StorageImageArrayNonUniformIndexing,
    Capability.InputAttachmentArrayNonUniformIndexing,
    Capability.UniformTexelBufferArrayNonUniformIndexing,
    Capability.StorageTexelBufferArrayNonUniformIndexing,
]


def may_name_resource(value: Inst) -> bool:
    """Whether it is a handle, or a pointer to a descriptor, into a buffer, to a texel or into push constants."""
    if not value.type.is_pointer:
        return value.type.is_handle
    storage = value.type.storage_class
    return storage in RESOURCE_CLASSES or storage == StorageClass.Image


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
    return array_depth(variable.data_type) if variable.storage_class in DESCRIPTOR_CLASSES else 0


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


def may_have_non_uniform(module: Module) -> bool:
    """Whether a capability allows the NonUniform decoration."""
    return any(inst.capability in _ALLOW_MARKS for inst in module.capabilities)


def non_uniform_capability(storage_class: int, descriptor: Inst) -> int:
    """The capability that lets invocations index an array of these differently."""
    descriptor = without_arrays(descriptor)
    if is_image(descriptor):
        image = ImageType(descriptor)
        dim, is_storage = image.dim, image.is_storage
        if dim == Dim.SubpassData:
            return Capability.InputAttachmentArrayNonUniformIndexing
        if dim == Dim.Buffer and is_storage:
            return Capability.StorageTexelBufferArrayNonUniformIndexing
        if dim == Dim.Buffer:
            return Capability.UniformTexelBufferArrayNonUniformIndexing
        if is_storage:
            return Capability.StorageImageArrayNonUniformIndexing
    if is_image(descriptor) or descriptor.op == op.TypeSampler:
        return Capability.SampledImageArrayNonUniformIndexing
    if storage_class == StorageClass.UniformConstant:
        return Capability.ShaderNonUniform
    if storage_class == StorageClass.Uniform and descriptor.has_decoration(Decoration.Block):
        return Capability.UniformBufferArrayNonUniformIndexing
    return Capability.StorageBufferArrayNonUniformIndexing


def indexed_type(inst: Inst) -> Inst:
    """What an access chain, typed or not, indexes into. NOTHING for any other instruction."""
    if inst.op in ACCESS_CHAINS:
        return inst.base.type.pointee
    return inst.args[0] if inst.op in UNTYPED_ACCESS_CHAINS else NOTHING


def first_index_position(chain: Inst) -> int:
    return 1 if chain.op in ACCESS_CHAINS else 2


def descriptor_index_positions(inst: Inst) -> list[int]:
    """Which operands of an instruction choose a descriptor at run time. Only an access chain has any."""
    element = indexed_type(inst)
    if element is NOTHING or not inst.type.is_pointer or inst.type.storage_class not in DESCRIPTOR_CLASSES:
        return []
    descriptor = without_arrays(element)
    if not is_block(descriptor) and not descriptor.is_handle:
        return []
    first = first_index_position(inst)
    positions = range(first, min(first + array_depth(element), len(inst.args)))
    return [position for position in positions if not inst.args[position].is_constant]
