"""Freeze specialization constants, fold the expressions that become fixed, and merge equal constants.

    %n = OpSpecConstant %uint 4             (frozen at 8)       %n = OpConstant %uint 8
    %m = OpSpecConstantOp %uint IAdd %n %n        →             %m = OpConstant %uint 16

A specialization constant that is not frozen keeps all its freedom: its default is never used. A conversion that has
to round is left to the driver if a float mode covers it, or if it may feed something invariant or precise.
"""

from __future__ import annotations

from spirula._core.analysis.float_modes import UNTOUCHABLE, FloatRules, needs_pins
from spirula._core.grammar import Decoration, op
from spirula._core.ir.interning import identity_key, is_interned_constant, is_interned_type
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.optimize.options import Options
from spirula._core.optimize.values.algebra import KNOWN_CONSTANTS
from spirula._core.semantics.constants import SPEC_SCALARS, ConstantValues, make_constant
from spirula._core.semantics.rounding import Rounding
from spirula._core.semantics.values import is_defined


def specialize(module: Module, options: Options) -> None:
    """Set the new defaults and freeze what the user chose."""
    for inst in module.globals:
        if inst.op in SPEC_SCALARS:
            spec_id = inst.decoration_value(Decoration.SpecId)
            inst.value = options.frozen.get(spec_id, options.defaults.get(spec_id, inst.value))
            _set_scalar(inst, is_frozen=options.freeze_spec_constants or spec_id in options.frozen)
    module.set_globals(module.globals[:])


def _set_scalar(inst: Inst, *, is_frozen: bool) -> None:
    if inst.type.op != op.TypeBool:
        inst.op = op.Constant if is_frozen else op.SpecConstant
    elif is_frozen:
        inst.op = op.ConstantTrue if inst.value else op.ConstantFalse
    else:
        inst.op = op.SpecConstantTrue if inst.value else op.SpecConstantFalse
    if is_frozen:
        inst.undecorate(Decoration.SpecId)


def fold_fixed_expressions(module: Module) -> None:
    """In place, so that types and execution modes which name them follow."""
    exact_values, nearest_values = ConstantValues(), ConstantValues(rounding=Rounding([]))
    floats: FloatRules | None = None
    may_round = False
    changed = False
    for inst in module.globals[:]:
        if inst.op != op.SpecConstantOp and inst.op != op.SpecConstantComposite:
            continue
        if not all(arg.is_literal or arg.op in KNOWN_CONSTANTS or arg.op == op.Undef for arg in inst.args):
            continue
        if inst.op == op.SpecConstantComposite:
            inst.op = op.ConstantComposite
            changed = True
            continue
        value = exact_values.of(inst)
        if value is None:
            if floats is None:
                floats, may_round = FloatRules(module, fast_math=False), not needs_pins(module)
            if may_round and floats.allowed(inst) != UNTOUCHABLE:
                value = nearest_values.of(inst)
        if value is not None and is_defined(value):
            folded = make_constant(module, inst.type, value)
            inst.op, inst.args, inst.value = folded.op, folded.args[:], folded.value
            changed = True
    if changed:
        module.set_globals(module.globals[:])


def _resolve(inst: Inst) -> None:
    inst.type = inst.type.resolved()
    inst.resolve_args()


def merge_constants(module: Module) -> None:
    """Afterwards two plain constants of one type are equal only if they are the same object."""
    if not module.constants.has_repeats():
        return
    first_of: dict[tuple[object, ...], Inst] = {}
    any_merged = False
    for inst in module.globals:
        if any_merged:
            _resolve(inst)
        # Types that are sized by constants may become equal, and only aggregates and pointers may be declared twice.
        if is_interned_constant(inst) or (is_interned_type(inst) and not inst.is_pointer):
            first = first_of.setdefault(identity_key(inst), inst)
            if first is not inst:
                inst.replace_with(first)
                any_merged = True
    module.set_globals([inst for inst in module.globals if not inst.is_dead])
    _resolve_all(module.preamble() + module.globals)
    for function in module.functions:
        _resolve_all([function.inst, *function.parameters])
        for block in function.blocks:
            _resolve_with_notes(block.label)
            _resolve_all(block.insts)


def _resolve_all(insts: list[Inst]) -> None:
    for inst in insts:
        _resolve_with_notes(inst)


def _resolve_with_notes(inst: Inst) -> None:
    _resolve(inst)
    inst.resolve_annotations()
    loc = inst.loc
    if loc is not None and loc.debug_line is not None:
        loc.debug_line.resolve_args()
    if loc is not None and loc.scope is not None:
        loc.scope.resolve_args()
