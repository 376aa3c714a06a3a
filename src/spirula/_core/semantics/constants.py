"""From constant instructions to values, and back."""

from __future__ import annotations

from spirula._core.grammar import Decoration, op
from spirula._core.grammar.opset import OpSet
from spirula._core.hints import Final, final
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.composites import construct, replicate
from spirula._core.semantics.operations import evaluate_operation
from spirula._core.semantics.rounding import Rounding, is_exact
from spirula._core.semantics.values import UNDEF, Value, filled

SPEC_SCALARS: Final = OpSet(op.SpecConstant, op.SpecConstantTrue, op.SpecConstantFalse)
_COMPOSED: Final = OpSet(
    op.ConstantComposite,
    op.SpecConstantComposite,
    op.ConstantCompositeReplicateEXT,
    op.SpecConstantCompositeReplicateEXT,
    op.SpecConstantOp,
)
_MAX_LANES: Final = 1024


@final
class ConstantValues:
    """The values of constants and of OpUndef, each worked out once.

    `overrides` are bits by SpecId. A specialization constant without one takes its default if `use_defaults`, and is
    otherwise unknown, as is all that depends on it. The module need not be valid: what is ill typed is unknown.
    Without a `rounding`, so is an expression on floats whose result depends on the modes or on the device.
    """

    def __init__(
        self, overrides: dict[int, int] | None = None, rounding: Rounding | None = None, *, use_defaults: bool = False
    ) -> None:
        self._rounding = rounding
        self._overrides = overrides or {}
        self._use_defaults = use_defaults
        self._known: dict[Inst, Value | None] = {}

    def of(self, inst: Inst) -> Value | None:
        """None if the instruction is no constant, or its value is unknown."""
        if inst.op == op.Constant or inst.op == op.ConstantTrue or inst.op == op.ConstantFalse:
            return inst.value if inst.type.is_scalar else None
        if inst.op not in _COMPOSED:
            return self._of_leaf(inst)
        if inst not in self._known:
            self._work_out(inst)
        return self._known[inst]

    def integer(self, inst: Inst) -> int:
        """The bits of a scalar such as an array's length; negative if they are unknown or undefined."""
        value = self.of(inst)
        return value if isinstance(value, int) and inst.type.is_scalar else UNDEF

    def _of_leaf(self, inst: Inst) -> Value | None:
        of_type = inst.type
        if inst.op == op.ConstantNull or inst.op == op.Undef:
            column = of_type.element if of_type.op == op.TypeMatrix else of_type
            if of_type.op == op.TypeVectorIdEXT:
                return None  # Its size may be specialized.
            if column.lanes > _MAX_LANES or (column is not of_type and of_type.part_count > _MAX_LANES):
                return None
            return filled(of_type, UNDEF if inst.op == op.Undef else 0)
        if inst.op not in SPEC_SCALARS or not of_type.is_scalar:
            return None
        spec_id = inst.decoration_value(Decoration.SpecId)
        if spec_id in self._overrides:
            return self._overrides[spec_id]
        return inst.value if self._use_defaults else None

    def _work_out(self, root: Inst) -> None:
        # An instruction counts as unknown from its first visit, which cuts the cycles of an invalid module.
        pending = [(root, False)]
        while pending:
            inst, has_operands = pending.pop()
            if has_operands:
                self._known[inst] = self._combine(inst)
            elif inst not in self._known:
                self._known[inst] = None
                pending.append((inst, True))
                pending.extend([(arg, False) for arg in inst.args if arg.op in _COMPOSED])

    def _combine(self, inst: Inst) -> Value | None:
        values: list[Value] = []
        for arg in inst.args:
            if not arg.is_literal:
                value = self.of(arg)
                if value is None:
                    return None
                values.append(value)
        if inst.op == op.ConstantComposite or inst.op == op.SpecConstantComposite:
            return construct(inst.type, values)
        if inst.op != op.SpecConstantOp:
            return replicate(inst.type, values[0])
        if inst.type.lanes > _MAX_LANES:
            return None
        opcode, args = inst.args[0].value, inst.args[1:]
        try:
            if self._rounding is not None:
                return self._rounding.evaluate(opcode, inst.type, args, values)
            result = evaluate_operation(opcode, inst.type, args, values)
            return result if result is not None and is_exact(opcode, inst.type, args, values, result) else None
        except (TypeError, IndexError, ValueError, OverflowError):  # The validator asks before it has checked types.
            return None


def make_constant(module: Module, of_type: Inst, value: Value) -> Inst:
    """The constant with this value. Undefined parts become OpUndef."""
    if not isinstance(value, list):
        return _make_uniform(module, of_type, value)
    # Types and lists are shared, so a value can be far larger than its distinct parts.
    made: dict[tuple[Inst, int], Inst] = {}
    pending: list[tuple[Inst, list[Value], list[Inst]]] = [(of_type, value, [])]
    while pending:
        whole_type, whole, parts = pending[-1]
        if len(parts) == len(whole):
            made[whole_type, id(whole)] = module.constants.composite(whole_type, parts)
            pending.pop()
            continue
        part_type, part = whole_type.part(len(parts)), whole[len(parts)]
        if not isinstance(part, list):
            parts.append(_make_uniform(module, part_type, part))
        elif (part_type, id(part)) in made:
            parts.append(made[part_type, id(part)])
        else:
            pending.append((part_type, part, []))
    return made[of_type, id(value)]


def _make_uniform(module: Module, of_type: Inst, bits: int) -> Inst:
    if bits < 0:
        return module.constants.undef(of_type)
    return module.constants.scalar(of_type, bits) if of_type.is_scalar else module.constants.null(of_type)
