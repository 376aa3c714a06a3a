"""What a variable pointer may point to.

A variable pointer is one that is selected, merged, offset, returned, loaded or null, or is made from such a one. Each
is traced back to the access chains and variables that it can come from.
"""

from __future__ import annotations

from spirula._core.grammar import Capability, op
from spirula._core.grammar.opset import ACCESS_CHAINS, OFFSET_CHAINS, UNTYPED_CHAINS, VARIABLES
from spirula._core.hints import Final, final
from spirula._core.ir.describe import quoted
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.semantics.contents import MATRIX
from spirula._core.semantics.pointer_sources import MAKE_VARIABLE_POINTERS
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.instructions.access_chains import is_block_array
from spirula._core.validate.instructions.memory import root_of
from spirula._core.validate.instructions.pointers import can_vary, is_logical_pointer
from spirula._core.validate.instructions.shapes import part_type

FAMILY: Final[Family] = Family("Variable pointers")
_TARGET: Final = FAMILY.rule(
    "variable-pointer-target",
    "A variable pointer doesn't point to an array of blocks, nor to or into a matrix, and has no array length taken.",
    fixable=True,
)
_UNTYPED: Final = FAMILY.rule(
    "variable-pointer-untyped",
    "No matrix or array of blocks is reached through an untyped variable pointer.",
    spoils=False,
    help="load through each pointer, and choose between the values",
)
_ONE_BUFFER: Final = FAMILY.rule(
    "variable-pointer-buffer",
    "With only VariablePointersStorageBuffer, a selected pointer stays within one buffer.",
    fixable=True,
)


@final
class _Flow:
    """Which pointers each pointer can be, or be made from."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.onward: dict[Inst, list[Inst]] = {}
        self.pointers: list[Inst] = []
        self.lengths: list[Inst] = []
        self.untyped_accesses: list[Inst] = []
        self.cells: dict[Inst, Inst] = {}
        for inst in context.module.instructions():
            if context.is_sound(inst):
                self._add(inst)

    def reached_from(self, starts: list[Inst]) -> dict[Inst, None]:
        reached = dict.fromkeys(starts)
        pending = starts[:]
        while pending:
            for following in self.onward.get(pending.pop(), []):
                if following not in reached:
                    reached[following] = None
                    pending.append(following)
        return reached

    def origins(self) -> dict[Inst, list[Inst]]:
        """Up to two of the variables that each pointer can point into."""
        found = {inst: [inst] for inst in self.pointers if inst.op in VARIABLES and inst.block is None}
        pending = list(found)
        while pending:
            pointer = pending.pop()
            for following in self.onward.get(pointer, []):
                known = found.setdefault(following, [])
                for variable in found[pointer]:
                    if len(known) < 2 and variable not in known:
                        known.append(variable)
                        pending.append(following)
        return found

    def _link(self, source: Inst, target: Inst) -> None:
        if source.type.is_pointer:
            self.onward.setdefault(source, []).append(target)

    def _add(self, inst: Inst) -> None:
        code = inst.op
        if (code == op.Load or code == op.Store) and inst.pointer.type.op == op.TypeUntypedPointerKHR:
            self.untyped_accesses.append(inst)
        if code == op.FunctionCall and inst.args[0].op == op.Function:
            for argument, parameter in zip(inst.arguments, inst.callee.parameters, strict=False):
                self._link(argument, parameter)
        elif code == op.ReturnValue:
            self._link(inst.args[0], inst.parent.function.inst)
        elif code == op.Store:
            self._link(inst.stored, self._cell(inst.pointer))
        elif code == op.ArrayLength or code == op.UntypedArrayLengthKHR:
            self.lengths.append(inst)
        if code == op.Function or not is_logical_pointer(self.context, inst.type):
            return
        self.pointers.append(inst)
        if code == op.Load:
            self.onward.setdefault(self._cell(inst.pointer), []).append(inst)
        elif code == op.FunctionCall:
            self._link(inst.args[0], inst)
        elif code not in VARIABLES:
            for operand in inst.args:
                self._link(operand, inst)

    def _cell(self, pointer: Inst) -> Inst:
        """Stands for the pointers kept in a variable, as opposed to the pointer to it."""
        return self.cells.setdefault(root_of(self.context, pointer), Inst(op.Nop, NOTHING, []))


def _enters_matrix(chain: Inst) -> bool:
    if chain.op in UNTYPED_CHAINS:
        whole = chain.args[0]
        first = 2 if chain.op == op.UntypedAccessChainKHR or chain.op == op.UntypedInBoundsAccessChainKHR else 3
    elif chain.op in ACCESS_CHAINS or chain.op in OFFSET_CHAINS:
        whole, first = chain.base.type.pointee, 1 if chain.op in ACCESS_CHAINS else 2
    else:
        return False
    for index in chain.args[first:]:
        if whole.op == op.TypeMatrix:
            return True
        whole = part_type(whole, index.value)
    return chain.op in UNTYPED_CHAINS and whole.op == op.TypeMatrix  # Its result's type doesn't show that.


def _check_variable_pointers(context: Context) -> None:
    if not context.has(Capability.VariablePointersStorageBuffer) or context.target.relax_logical_pointer:
        return
    flow = _Flow(context)
    made = [inst for inst in flow.pointers if inst.op in MAKE_VARIABLE_POINTERS and can_vary(context, inst.type)]
    if not made:
        return
    entering = [inst for inst in flow.pointers if _enters_matrix(inst)]
    in_matrix = flow.reached_from(entering)
    refused: list[Inst] = []
    for pointer in made:
        pointee = pointer.type.pointee
        if is_block_array(pointee):
            context.report(_TARGET, pointer, f"the variable pointer {quoted(pointer)} points to an array of blocks")
        elif any(arg.op == op.UntypedVariableKHR and is_block_array(arg.data_type) for arg in pointer.args):
            if pointer.op == op.Select or pointer.op == op.Phi:
                context.report(
                    _UNTYPED, pointer, f"the variable pointer {quoted(pointer)} points to an array of blocks"
                )
        elif context.contents(pointee) & MATRIX or pointer in in_matrix:
            rule = _UNTYPED if pointer.type.op == op.TypeUntypedPointerKHR else _TARGET
            context.report(rule, pointer, f"the variable pointer {quoted(pointer)} points to or into a matrix")
            refused.append(pointer)
    varying, explained = flow.reached_from(made), flow.reached_from(refused)
    for chain in entering:
        if chain.op in UNTYPED_CHAINS and chain in varying and chain not in explained:
            context.report(_UNTYPED, chain, f"the variable pointer {quoted(chain)} points to or into a matrix")
    for access in flow.untyped_accesses:
        held = access.type if access.op == op.Load else access.stored.type
        if context.contents(held) & MATRIX and access.pointer in varying and access.pointer not in in_matrix:
            context.report(_UNTYPED, access, f"the variable pointer {quoted(access.pointer)} points to a matrix", 0)
    for length in flow.lengths:
        if length.args[-2] in varying:
            message = f"{quoted(length.args[-2])} is a variable pointer, so its array's length is not known"
            context.report(_TARGET, length, message, len(length.args) - 2)
    if not context.has(Capability.VariablePointers):
        origins = flow.origins()
        for pointer in made:
            buffers = origins.get(pointer, [])
            if len(buffers) > 1 and (pointer.op == op.Select or pointer.op == op.Phi):
                message = f"choosing between {quoted(buffers[0])} and {quoted(buffers[1])} needs VariablePointers"
                context.report(_ONE_BUFFER, pointer, message)


FAMILY.after(_check_variable_pointers)
