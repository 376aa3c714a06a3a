"""Find the specialization constants that some values would make invalid.

Arithmetic, stores and branches take any value. A *size*, of the workgroup or of an array that is only ever indexed,
takes any that `is_safe_size`. Every other use, such as a scope or the length of an array with a layout, is
*constrained*: only the validator knows whether a value will do. A kernel may also compute such an operand, which the
validator then sees once it is folded.
"""

from __future__ import annotations

from spirula._core.grammar import BuiltIn, Decoration, ExecutionMode, StorageClass, op
from spirula._core.grammar.opset import CHAINS, SPEC_CONSTANTS, OpSet
from spirula._core.hints import Final, final
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.ir.operands import constant_words
from spirula._core.semantics.operations import is_evaluable

_MAX_SIZE: Final = 1 << 20  # A workgroup's three still multiply within 64 bits.
# An index that a validator could refuse has been put behind a copy.
_TOLERANT: Final[OpSet] = CHAINS.plus(
    *SPEC_CONSTANTS.opcodes,
    *[op.Phi, op.Store, op.Variable, op.BranchConditional, op.Switch, op.FunctionCall, op.ReturnValue],
)
_WITHOUT_LAYOUT: Final = (StorageClass.Function, StorageClass.Private, StorageClass.Workgroup)
_DERIVATIVE_GROUPS: Final = (ExecutionMode.DerivativeGroupQuadsKHR, ExecutionMode.DerivativeGroupLinearKHR)


def is_safe_size(of_type: Inst, bits: int) -> bool:
    is_negative = of_type.is_signed and bits >> (of_type.width - 1) != 0
    return 0 < bits <= _MAX_SIZE and not is_negative


@final
class Constraints:
    def __init__(self, module: Module, choices: dict[Inst, int]) -> None:
        insts = module.instructions()
        self.sizes: Final[dict[Inst, None]] = {}
        self.constrained: Final[dict[Inst, None]] = {}
        self.computed: Final[dict[Inst, None]] = {}  # the choices that are constrained
        self._counted: Final = _counted_types(insts)
        self._has_derivative_groups: Final = any(
            mode.mode_kind in _DERIVATIVE_GROUPS for mode in module.execution_modes
        )
        for inst in insts:
            for annotation in inst.annotations:
                _note(annotation.args, self.constrained)
            if self._takes_sizes(inst):
                _note(tuple(inst.args), self.sizes)
            elif inst.has_decoration(Decoration.BuiltIn) or not (inst.op in _TOLERANT or is_evaluable(inst.op)):
                _note(tuple(inst.args), self.constrained)
                if any(arg in choices for arg in inst.args):
                    self.computed.update({arg: None for arg in constant_words(inst) if arg in choices})

    def _takes_sizes(self, inst: Inst) -> bool:
        if inst.op == op.TypeArray:
            return inst not in self._counted
        if inst.op == op.SpecConstantComposite:
            is_workgroup = inst.decoration_value(Decoration.BuiltIn) == BuiltIn.WorkgroupSize
        else:
            is_workgroup = inst.op == op.ExecutionModeId and inst.mode_kind == ExecutionMode.LocalSizeId
        return is_workgroup and not self._has_derivative_groups


def _note(operands: tuple[Inst, ...], found: dict[Inst, None]) -> None:
    """A validator sees the parts of a composite, even if only some are frozen."""
    pending = list(operands)
    while pending:
        operand = pending.pop()
        if operand.op in SPEC_CONSTANTS and operand not in found:
            found[operand] = None
            if operand.op != op.SpecConstantOp:
                pending += operand.args


def _counted_types(insts: list[Inst]) -> set[Inst]:
    """The types whose parts a validator may count: those of values, of interfaces and with a layout."""
    pending = [inst.type for inst in insts]
    for inst in insts:
        if inst.op == op.TypePointer:
            if inst.storage_class not in _WITHOUT_LAYOUT:
                pending.append(inst.pointee)
        elif inst.is_type:
            if inst.annotations:
                pending.append(inst)
        elif inst.op != op.Variable:
            pending += [arg for arg in inst.args if arg.is_type]
    counted: set[Inst] = set()
    while pending:
        each = pending.pop()
        if each not in counted:
            counted.add(each)
            if each.is_array or each.op == op.TypeStruct:
                pending += each.args
    return counted
