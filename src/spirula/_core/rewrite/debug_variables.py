"""Keeping source variables described while their storage is split or goes away."""

from __future__ import annotations

from spirula._core.grammar import debug, op
from spirula._core.hints import Final
from spirula._core.ir.blocks import Function
from spirula._core.ir.debuginfo import debug_kind, is_older_debug, same_set
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst, literal

_DEREFERENCE: Final = 0


def declares_storage(inst: Inst) -> bool:
    """Whether a debug instruction whose second operand is a pointer says that a source variable lives there."""
    kind = debug_kind(inst)
    if kind == debug.DebugDeclare:
        return not inst.args[2].args
    return kind == debug.DebugValue and _is_dereference(inst.args[2])


def has_lost_storage(inst: Inst) -> bool:
    """Whether it is a DebugDeclare of what has become neither a variable nor a parameter."""
    if debug_kind(inst) != debug.DebugDeclare:
        return False
    storage = inst.args[1].resolved()
    return storage.op != op.Variable and storage.op != op.FunctionParameter


def drop_lost_declarations(function: Function) -> None:
    """For a function in which constants took the place of parameters."""
    for block in function.blocks:
        for inst in block.insts:
            if has_lost_storage(inst):
                inst.delete()
    function.sweep()


def declare_part(module: Module, declaration: Inst, storage: Inst, path: list[int]) -> Inst:
    """A declaration that `storage` holds one part of the source variable."""
    part = declaration.copy()
    part.args[1] = storage
    part.args.extend([module.constants.uint(index) for index in path])
    if part.op != debug.DebugDeclare and debug_kind(part) == debug.DebugDeclare:
        # Only the newest set has indexes on DebugDeclare.
        part.op = same_set(part, debug.DebugValue)
        part.args[2] = _expression(module, part, dereferences=True)
    return part


def describe_value(module: Module, declaration: Inst, value: Inst, at: Inst) -> Inst:
    """A DebugValue saying that from `at` on, what was declared has this value."""
    described = declaration.copy()
    described.op = same_set(declaration, debug.DebugValue)
    described.args[1] = value
    described.resolve_args()
    if declaration.args[2].args:
        described.args[2] = _expression(module, declaration, dereferences=False)
    own, there = declaration.loc, at.loc
    if own is not None and there is not None and _same_scope(own.scope, there.scope):
        described.loc = there
    return described


def debug_number(module: Module, like: Inst, value: int) -> Inst:
    """A number as the debug set of `like` writes it."""
    return literal(value) if is_older_debug(like) else module.constants.uint(value)


def _expression(module: Module, like: Inst, *, dereferences: bool) -> Inst:
    operations: list[Inst] = []
    if dereferences:
        code = debug_number(module, like, _DEREFERENCE)
        operations.append(module.constants.get(same_set(like, debug.DebugOperation), like.type, [code]))
    return module.constants.get(same_set(like, debug.DebugExpression), like.type, operations)


def _same_scope(first: Inst | None, second: Inst | None) -> bool:
    return first is second or (first is not None and second is not None and first.args == second.args)


def _is_dereference(expression: Inst) -> bool:
    operations = expression.args
    return len(operations) == 1 and len(operations[0].args) == 1 and operations[0].args[0].value == _DEREFERENCE
