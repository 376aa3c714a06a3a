"""Arrays of descriptors: the indices that choose among them, and what lets those differ between invocations."""

from __future__ import annotations

from spirula._core.analysis.descriptors import DESCRIPTOR_CLASSES
from spirula._core.grammar import Capability, Decoration, Dim, StorageClass, op
from spirula._core.grammar.opset import ACCESS_CHAINS, OpSet
from spirula._core.hints import Final
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import NOTHING, Inst

_UNTYPED_CHAINS: Final = OpSet(op.UntypedAccessChainKHR, op.UntypedInBoundsAccessChainKHR)
_STORAGE: Final = 2  # the Sampled operand of an image type that is read and written without a sampler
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


def may_have_non_uniform(module: Module) -> bool:
    """Whether a capability allows the NonUniform decoration."""
    return any(inst.args[-1].value in _ALLOW_MARKS for inst in module.capabilities)


def non_uniform_capability(storage_class: int, descriptor: Inst) -> int:
    """The capability that lets invocations index an array of these differently."""
    while descriptor.is_array or descriptor.op == op.TypeSampledImage:
        descriptor = descriptor.element
    if descriptor.op == op.TypeImage:
        dim, is_storage = descriptor.args[1].value, descriptor.args[5].value == _STORAGE
        if dim == Dim.SubpassData:
            return Capability.InputAttachmentArrayNonUniformIndexing
        if dim == Dim.Buffer and is_storage:
            return Capability.StorageTexelBufferArrayNonUniformIndexing
        if dim == Dim.Buffer:
            return Capability.UniformTexelBufferArrayNonUniformIndexing
        if is_storage:
            return Capability.StorageImageArrayNonUniformIndexing
    if descriptor.op == op.TypeImage or descriptor.op == op.TypeSampler:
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
    return inst.args[0] if inst.op in _UNTYPED_CHAINS else NOTHING


def first_index_position(chain: Inst) -> int:
    return 1 if chain.op in ACCESS_CHAINS else 2


def descriptor_index_positions(inst: Inst) -> list[int]:
    """Which operands of an instruction choose a descriptor at run time. Only an access chain has any."""
    element = indexed_type(inst)
    if element is NOTHING or not inst.type.is_pointer or inst.type.storage_class not in DESCRIPTOR_CLASSES:
        return []
    positions: list[int] = []
    position = first_index_position(inst)
    while element.is_array:
        if position < len(inst.args) and not inst.args[position].is_constant:
            positions.append(position)
        element = element.element
        position += 1
    is_block = element.has_decoration(Decoration.Block) or element.has_decoration(Decoration.BufferBlock)
    return positions if is_block or element.is_handle else []
