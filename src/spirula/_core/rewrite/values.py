"""Small edits to values that keep their decorations true."""

from __future__ import annotations

from spirula._core.grammar import Decoration, StorageClass, debug, op
from spirula._core.grammar.opset import OpSet
from spirula._core.grammar.specs import instruction
from spirula._core.hints import Final
from spirula._core.ir.builder import new_local
from spirula._core.ir.debuginfo import DEBUG_MARKERS, is_debug, is_non_semantic
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.contents import without_arrays

# The writer makes its own markers, and no groups.
_NEVER_WRITTEN: Final[OpSet] = DEBUG_MARKERS.plus(op.DecorationGroup)


def substitute(inst: Inst, value: Inst) -> None:
    """Replace `inst` by an equal value, which is then NonUniform if `inst` was."""
    if inst.annotations and inst.has_decoration(Decoration.NonUniform):
        mark_non_uniform(value)
    inst.replace_with(value)


def keep_precision(original: Inst, new: Inst) -> None:
    """A new instruction that does the work of a RelaxedPrecision one is so too."""
    if original.annotations and original.has_decoration(Decoration.RelaxedPrecision):
        new.decorate(Decoration.RelaxedPrecision)


def mark_non_uniform(value: Inst) -> None:
    if value.block is not None and value.op != op.Variable:
        value.decorate(Decoration.NonUniform)


def is_address(of_type: Inst) -> bool:
    """A pointer type whose values are plain numbers that may go anywhere."""
    return of_type.is_pointer and of_type.storage_class == StorageClass.PhysicalStorageBuffer


def placeholder(module: Module, of_type: Inst) -> Inst:
    """A value for a path that never uses it. A logical pointer may be null but not undefined."""
    if of_type.is_pointer and not is_address(of_type):
        return module.constants.null(of_type)
    return module.constants.undef(of_type)


def new_temporary(module: Module, data_type: Inst) -> Inst:
    """A Function variable, which the caller puts at the start of an entry block."""
    variable = new_local(module, data_type)
    if is_address(without_arrays(data_type)):
        variable.decorate(Decoration.AliasedPointer)
    return variable


def constant_part(module: Module, constant: Inst, index: int) -> Inst | None:
    """A part of a composite constant or undefined value, if it can be named."""
    code = constant.op
    if code == op.ConstantComposite or code == op.SpecConstantComposite:
        is_listed = len(constant.args) == constant.type.part_count and index < len(constant.args)
        return constant.args[index] if is_listed else None
    if code == op.ConstantCompositeReplicateEXT or code == op.SpecConstantCompositeReplicateEXT:
        return constant.args[0]
    if code == op.ConstantNull:
        return module.constants.null(constant.type.part(index))
    return placeholder(module, constant.type.part(index)) if code == op.Undef else None


def forget_local_operands(module: Module) -> None:
    """A non-semantic instruction may name what no pass would keep track of.

    That is a label, a line or scope marker, a decoration group, a call that returns nothing, a later local value, a
    sampled image, from module scope any local value, and from inside a function any function, which inlining could put
    after it.
    """
    if any(inst.text.startswith("NonSemantic.") or "DebugInfo" in inst.text for inst in module.imports):
        _forget_untracked(module, module.globals[:])
        for function in module.functions:
            for block in function.blocks:
                _forget_untracked(module, block.insts)


def _forget_untracked(module: Module, insts: list[Inst]) -> None:
    for inst in insts:
        if is_non_semantic(inst):
            for index, arg in enumerate(inst.args):
                if arg.op in _NEVER_WRITTEN or (arg.block is not None and _is_untracked(inst, arg)):
                    inst.args[index] = module.constants.undef(module.types.integer())


def _is_untracked(user: Inst, local: Inst) -> bool:
    if local.op == op.Function:
        needs_function = user.op == debug.DebugFunctionDefinition or instruction(user.op).name == "Kernel"
        return user.block is not None and not needs_function
    if local.type.op == op.TypeSampledImage and not is_debug(user):
        return True
    is_void_call = local.op == op.FunctionCall and local.type.op == op.TypeVoid
    return is_void_call or local.op == op.Label or user.block is None or 0 < user.position <= local.position
