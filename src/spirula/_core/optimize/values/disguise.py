"""Hide the constants that are only valid while they don't look constant.

    %p = OpAccessChain %row %int_n1       →      %i = OpCopyObject %int %int_n1
                                                 %p = OpAccessChain %row %i

Unrolling `if (x + d >= 0) row[d]` leaves an index of -1 under a guard. It never runs, but a validator rejects it.
A validator also rejects a load or store through a null or undefined pointer, so that pointer is hidden in the same way.
So is one that only --relax-logical-pointer lets a module make, which may be passed on but not used directly.
A ray query can't be a copy either, and gets an access chain without indices.
The result of OpSampledImage may only go to an image instruction, but a copy of it may be passed on.
"""

from __future__ import annotations

from spirula._core.grammar import AddressingModel, Capability, ExecutionMode, RayFlags, op
from spirula._core.grammar.generated import tables
from spirula._core.grammar.opset import (
    CHAINS,
    OFFSET_CHAINS,
    UNTYPED_OFFSET_CHAINS,
    OpSet,
)
from spirula._core.hints import Callable, Final
from spirula._core.ir.blocks import Function
from spirula._core.ir.builder import Builder
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.optimize.work import DONE, FunctionWork
from spirula._core.semantics.contents import is_block
from spirula._core.semantics.images import takes_combination
from spirula._core.semantics.pointer_sources import MAKE_POINTERS, MAKE_QUERIES, MAKE_VARIABLE_POINTERS
from spirula._core.semantics.traits import DEREFERENCES

# Any operand of these that is a pointer is one that they go through.
_OTHER_ACCESSES: Final = OpSet(
    op.CooperativeVectorOuterProductAccumulateNV, op.CooperativeVectorReduceSumAccumulateNV,
    op.CooperativeVectorMatrixMulNV, op.CooperativeVectorMatrixMulAddNV, op.PredicatedLoadINTEL,
    op.PredicatedStoreINTEL,
)  # fmt: skip
_CHOOSY: Final[OpSet] = CHAINS.plus(
    *DEREFERENCES.opcodes,
    *_OTHER_ACCESSES.opcodes,
    *[op.CopyMemorySized, op.SetMeshOutputsEXT, op.TraceRayKHR, op.RayQueryInitializeKHR, op.ImageGatherQCOM],
)
_NO_PLACE: Final = OpSet(op.Undef, op.ConstantNull, op.SpecConstantOp)
_GATHER_MODE: Final = 3  # its operand, and its largest value
_MESH_LIMITS: Final = (ExecutionMode.OutputVertices, ExecutionMode.OutputPrimitivesEXT)


def disguise_in_function(work: FunctionWork) -> int:
    disguise_invalid_constants(work.module, work.function)
    return DONE


def disguise_invalid_constants(module: Module, function: Function) -> None:
    _disguise(module, function, lambda inst: _first_invalid(module, inst))


def disguise_future_constants(module: Module, function: Function, may_become_known: Callable[[Inst], bool]) -> None:
    """For operands that will be given values where no pass can look at them."""

    def first_at_risk(inst: Inst) -> int:
        for position, arg in enumerate(inst.args):
            if may_become_known(arg) and _has_invalid_values(inst, position):
                return position
        return -1

    _disguise(module, function, first_at_risk)


def _disguise(module: Module, function: Function, first_to_hide: Callable[[Inst], int]) -> None:
    for block in function.blocks:
        has_combined = False  # An OpSampledImage is in the block of its users.
        for inst in block.insts:
            if (has_combined or _is_choosy(inst)) and first_to_hide(inst) >= 0:
                break
            has_combined = has_combined or inst.op == op.SampledImage
        else:
            continue
        insts = block.take()
        for inst in insts:
            position = first_to_hide(inst)
            while position >= 0:
                constant = inst.args[position]
                cover = op.AccessChain if _is_query(constant) else op.CopyObject
                inst.args[position] = Builder(module, block, inst.loc).emit(cover, constant.type, [constant])
                position = first_to_hide(inst)
            block.keep(inst)


def _is_choosy(inst: Inst) -> bool:
    return inst.op in _CHOOSY or _takes_query(inst)


def _takes_query(inst: Inst) -> bool:
    is_of_extension = op.RayQueryInitializeKHR <= inst.op < tables.FIRST_EXTENDED_OP
    return is_of_extension and len(inst.args) > 0 and _is_query(inst.args[0])


def _is_query(pointer: Inst) -> bool:
    return pointer.type.pointee.op == op.TypeRayQueryKHR


def _first_invalid(module: Module, inst: Inst) -> int:
    for position, arg in enumerate(inst.args):
        if arg.op == op.SampledImage and not takes_combination(inst, module.enabled_capabilities()):
            return position
    if not _is_choosy(inst):
        return -1
    if _takes_query(inst) and inst.args[0].op not in MAKE_QUERIES:
        return 0
    if inst.op in DEREFERENCES:
        return 0 if _is_refused_pointer(module, inst.args[0]) else -1
    for position in range(len(inst.args)):
        arg = inst.args[position]
        if arg.type.is_pointer and inst.op in _OTHER_ACCESSES and _is_refused_pointer(module, arg):
            return position
        if arg.is_known_scalar and _is_invalid(module, inst, position):
            return position
    return -1


def _is_refused_pointer(module: Module, pointer: Inst) -> bool:
    if pointer.op in MAKE_POINTERS:
        return False
    if pointer.op in _NO_PLACE:
        return True
    if module.addressing_model != AddressingModel.Logical:
        return False
    may_vary = Capability.VariablePointersStorageBuffer in module.enabled_capabilities()
    return not (may_vary and pointer.op in MAKE_VARIABLE_POINTERS)


def _has_invalid_values(inst: Inst, position: int) -> bool:
    if inst.op in CHAINS:
        return inst.args[position].type.is_signed or _steps_over_blocks(inst, position)
    if inst.op == op.ImageGatherQCOM:
        return position == _GATHER_MODE
    if inst.op == op.TraceRayKHR or inst.op == op.RayQueryInitializeKHR:
        return position == (1 if inst.op == op.TraceRayKHR else 2)
    return inst.op == op.SetMeshOutputsEXT or (inst.op == op.CopyMemorySized and position == 2)


def _is_invalid(module: Module, inst: Inst, position: int) -> bool:
    if not _has_invalid_values(inst, position):
        return False
    constant = inst.args[position]
    is_negative = constant.type.is_signed and constant.value >> (constant.type.width - 1) != 0
    if inst.op in CHAINS:
        return is_negative or (constant.value != 0 and _steps_over_blocks(inst, position))
    if inst.op == op.CopyMemorySized:
        return is_negative or constant.value == 0 or _is_narrow_size(module, constant)
    if inst.op == op.ImageGatherQCOM:
        needed = Capability.ImageGatherExtendedModesQCOM if constant.value else Capability.ImageGatherLinearQCOM
        return constant.value > _GATHER_MODE or needed not in module.enabled_capabilities()
    if inst.op == op.SetMeshOutputsEXT:
        limits = [mode for mode in module.execution_modes if mode.mode_kind == _MESH_LIMITS[position]]
        return any(constant.value > mode.mode_operands[0].value for mode in limits)
    return constant.value & RayFlags.ForceOpacityMicromap2StateEXT != 0


def _steps_over_blocks(chain: Inst, position: int) -> bool:
    if chain.op in OFFSET_CHAINS and position == 1:
        stepped = chain.base.type.pointee
    elif chain.op in UNTYPED_OFFSET_CHAINS and position == 2:
        stepped = chain.args[0]
    else:
        return False
    return is_block(stepped)


def _is_narrow_size(module: Module, size: Inst) -> bool:
    """A shader may copy part of a word only with a capability for narrow types."""
    enabled = module.enabled_capabilities()
    if Capability.Shader not in enabled or Capability.Int8 in enabled:
        return False
    return size.value % (2 if Capability.Int16 in enabled or Capability.Float16 in enabled else 4) != 0
