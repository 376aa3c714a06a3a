"""The capabilities that instructions need because of their operands, which the grammar doesn't record."""

from __future__ import annotations

from spirula._core.analysis.descriptors import descriptor_index_positions, indexed_type, non_uniform_capability
from spirula._core.grammar import Capability, GroupOperation, ImageFormat, MemoryModel, Scope, StorageClass, op
from spirula._core.grammar.opset import ACCESS_CHAINS, UNTYPED_ACCESS_CHAINS, VARIABLES, OpSet
from spirula._core.grammar.specs import InstructionSpec, operand_kind
from spirula._core.hints import Final
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.rewrite.capabilities import removable
from spirula._core.rewrite.capabilities.needs import Needs
from spirula._core.semantics.capabilities import atomic_capability
from spirula._core.semantics.images import READS_AND_WRITES, ImageType, is_image
from spirula._core.semantics.storage import PASSABLE_CLASSES

_FOR_SUBGROUP_SCOPE: Final = [Capability.GroupNonUniform, Capability.SubgroupBallotKHR, Capability.SubgroupVoteKHR]
_FOR_PARTS_OF_WORDS: Final[list[int]] = [
    *[Capability.Int8, Capability.Int16, Capability.Float16],
    *removable.STORAGE_8,
    *removable.STORAGE_16,
]
_MAKE_FIXED_POINTERS: Final[OpSet] = VARIABLES.plus(
    *ACCESS_CHAINS.opcodes, *UNTYPED_ACCESS_CHAINS.opcodes, op.FunctionParameter, op.CopyObject, op.ImageTexelPointer
)
_TAKE_VARIABLE_POINTERS: Final = OpSet(op.PtrEqual, op.PtrNotEqual, op.PtrDiff, op.TypeStruct, op.TypePointer)


def add_opcode_needs(needs: Needs, spec: InstructionSpec) -> None:
    needs.add(spec.availability)
    if spec.opcode == op.CopyMemorySized:
        needs.require_all(_FOR_PARTS_OF_WORDS)
    elif Capability.DotProduct in spec.availability.capabilities:
        needs.require_all(removable.DOT_PRODUCT_INPUTS)


def has_operand_needs(spec: InstructionSpec) -> bool:
    code = spec.opcode
    return code in ACCESS_CHAINS or code in READS_AND_WRITES or spec.group == "Atomic" or _is_group_arithmetic(spec)


def _is_group_arithmetic(spec: InstructionSpec) -> bool:
    return Capability.GroupNonUniformArithmetic in spec.availability.capabilities


def add_operand_needs(needs: Needs, spec: InstructionSpec, inst: Inst) -> None:
    if inst.op in ACCESS_CHAINS:
        if indexed_type(inst).is_array and descriptor_index_positions(inst):
            _add_indexing(needs, non_uniform_capability(inst.type.storage_class, indexed_type(inst)))
    elif inst.op in READS_AND_WRITES:
        _add_image_access(needs, inst)
    elif spec.group == "Atomic":
        needs.require(atomic_capability(inst.op, inst.args[3].type if inst.op == op.AtomicStore else inst.type))
    elif _is_group_arithmetic(spec) and inst.args[1].value <= GroupOperation.ExclusiveScan:
        needs.require(Capability.GroupNonUniformArithmetic)


def _add_indexing(needs: Needs, for_divergence: int) -> None:
    needs.require(for_divergence)
    if for_divergence in removable.INDEXING:
        needs.require(removable.INDEXING[for_divergence])


def _add_image_access(needs: Needs, inst: Inst) -> None:
    if not is_image(inst.args[0].type):  # The module may not have been validated.
        return
    image = ImageType(inst.args[0].type)
    if image.format == ImageFormat.Unknown and not image.is_attachment:
        writing, reading = Capability.StorageImageWriteWithoutFormat, Capability.StorageImageReadWithoutFormat
        needs.require(writing if inst.op == op.ImageWrite else reading)


def has_vulkan_memory_model(module: Module) -> bool:
    return len(module.memory_model) > 0 and module.memory_model[0].args[1].value == MemoryModel.Vulkan


def add_scope_needs(needs: Needs, module: Module, scope: Inst) -> None:
    """A scope that can be specialized may be any."""
    for value in [scope.value] if scope.is_known_scalar else operand_kind("Scope").values():
        if value == Scope.Device and has_vulkan_memory_model(module):
            needs.require(Capability.VulkanMemoryModelDeviceScope)
        elif value == Scope.Subgroup:
            needs.require_one_of(_FOR_SUBGROUP_SCOPE)
        elif value == Scope.ShaderCallKHR:
            needs.add_enumerant("Scope", value)


def add_pointer_needs(needs: Needs, module: Module) -> None:
    """Validators also let a module with buffer addresses get away with variable pointers, so those stay too."""
    capabilities = [*removable.VARIABLE_POINTERS, Capability.PhysicalStorageBufferAddresses]
    if not needs.doubts_any(capabilities):
        return
    for inst in module.instructions():
        if _varies(inst):
            needs.require_all(capabilities)
            _add_indexing(needs, Capability.StorageBufferArrayNonUniformIndexing)  # It may choose between buffers.
            return
        if inst.op == op.FunctionCall:
            for argument in inst.arguments:
                _add_passed(needs, argument)
        elif inst.op == op.FunctionParameter:
            _add_passed(needs, inst)


def _is_logical(of_type: Inst) -> bool:
    return of_type.is_pointer and of_type.storage_class != StorageClass.PhysicalStorageBuffer


def _varies(inst: Inst) -> bool:
    """Whether it makes, compares or holds a logical pointer as only variable pointers may be."""
    if _is_logical(inst.type):
        return inst.op not in _MAKE_FIXED_POINTERS
    if inst.op in _TAKE_VARIABLE_POINTERS or inst.is_array:
        return any(_is_logical(arg) or _is_logical(arg.type) for arg in inst.args)
    return inst.op == op.Store and _is_logical(inst.stored.type)


def _add_passed(needs: Needs, value: Inst) -> None:
    if not _is_logical(value.type) or value.type.storage_class == StorageClass.UniformConstant:
        return
    is_whole = value.op in VARIABLES or value.op == op.FunctionParameter
    if value.type.storage_class == StorageClass.StorageBuffer:
        needs.require(Capability.VariablePointersStorageBuffer)
    elif not is_whole or value.type.storage_class not in PASSABLE_CLASSES:
        needs.require_all(removable.VARIABLE_POINTERS)
