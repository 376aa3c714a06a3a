"""Barriers and descriptor indices that certainly differ within a workgroup.

The uniformity analysis only proves that invocations agree, and these warnings must never be wrong. So they start from
what is known to differ: an invocation's own coordinate, in a workgroup of a fixed size.
"""

from __future__ import annotations

from spirula._core.analysis.cfg import Cfg
from spirula._core.analysis.descriptors import descriptor_index_positions, may_have_non_uniform
from spirula._core.grammar import BuiltIn, Decoration, ExecutionMode, Scope, op
from spirula._core.grammar.opset import ACCESS_CHAINS, OpSet
from spirula._core.hints import Final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.describe import quoted
from spirula._core.ir.nodes import Inst
from spirula._core.validate.engine.context import Context, Entry
from spirula._core.validate.engine.family import Family
from spirula._core.validate.instructions.shapes import known_value

FAMILY: Final[Family] = Family("Divergence")
_BARRIER: Final = FAMILY.rule(
    "divergent-barrier",
    "No workgroup barrier comes right after a test of the invocation's id that only some of the workgroup pass.",
    spec_only=True,
    help="move the barrier out of the branch, so that the whole workgroup reaches it",
)
_INDEX: Final = FAMILY.rule(
    "divergent-index",
    "A descriptor that the invocation's id chooses is NonUniform. An entry point's first block is checked.",
    spec_only=True,
    help="wrap the index in `nonuniformEXT` in GLSL, or `NonUniformResourceIndex` in HLSL and Slang",
)

_EQUALITIES: Final = OpSet(op.IEqual, op.INotEqual)
_SPLIT_BEFORE: Final = OpSet(op.ULessThan, op.SLessThan, op.UGreaterThanEqual, op.SGreaterThanEqual)
_SPLIT_AFTER: Final = OpSet(op.ULessThanEqual, op.SLessThanEqual, op.UGreaterThan, op.SGreaterThan)


def _fixed_size(context: Context, entry: Entry) -> list[int]:
    """Empty if it can be specialized, or isn't given."""
    for inst in context.decorated:
        if inst.is_constant and inst.decoration_value(Decoration.BuiltIn) == BuiltIn.WorkgroupSize:
            return _known_values(inst.args)
    if ExecutionMode.LocalSize in entry.modes:
        return [arg.value for arg in entry.modes[ExecutionMode.LocalSize].mode_operands]
    if ExecutionMode.LocalSizeId in entry.modes:
        return _known_values(entry.modes[ExecutionMode.LocalSizeId].mode_operands)
    return []


def _known_values(parts: list[Inst]) -> list[int]:
    return [part.value for part in parts] if all(part.is_known_scalar for part in parts) else []


def _id_count(value: Inst, size: list[int]) -> int:
    """If the value is the invocation's index or one of its coordinates, how many a workgroup has. Otherwise 0."""
    if value.op == op.Bitcast and value.type.op == op.TypeInt:
        value = value.args[0]
    if value.op == op.CompositeExtract and value.args[0].op == op.Load:
        variable, axis = value.args[0].pointer, value.args[1].value
    elif value.op != op.Load:
        return 0
    elif value.pointer.op in ACCESS_CHAINS and len(value.pointer.args) == 2:
        variable, axis = value.pointer.base, known_value(value.pointer.args[1])
    else:
        is_index = value.pointer.decoration_value(Decoration.BuiltIn) == BuiltIn.LocalInvocationIndex
        return size[0] * size[1] * size[2] if is_index else 0
    kind = variable.decoration_value(Decoration.BuiltIn)
    is_id = kind == BuiltIn.LocalInvocationId or kind == BuiltIn.GlobalInvocationId
    return size[axis] if is_id and 0 <= axis < len(size) else 0


def _splits_workgroup(condition: Inst, size: list[int]) -> bool:
    code = condition.op
    if not (code in _EQUALITIES or code in _SPLIT_BEFORE or code in _SPLIT_AFTER):
        return False
    if not condition.args[1].is_known_scalar:
        return False
    count, bound = _id_count(condition.args[0], size), condition.args[1].value
    if code in _EQUALITIES:
        return count > 1 and bound < count
    return 0 < bound + (1 if code in _SPLIT_AFTER else 0) < count


def _workgroup_barrier(block: Block) -> Inst | None:
    for inst in block.insts:
        if inst.op == op.ControlBarrier and known_value(inst.args[0]) == Scope.Workgroup:
            return inst
    return None


def _check_barriers(context: Context, function: Function, size: list[int]) -> None:
    cfg: Cfg | None = None
    for block in function.blocks:
        branch = block.terminator
        if branch.op != op.BranchConditional or branch.args[1] is branch.args[2]:
            continue
        if not _splits_workgroup(branch.args[0], size):
            continue
        for side in block.successors:
            barrier = _workgroup_barrier(side)
            if barrier is None:
                continue
            if cfg is None:
                cfg = Cfg(function, structural=True)
            is_merge = block.merge is not None and block.merge.args[0] is side.label
            if not is_merge and cfg.is_reachable(side) and not cfg.has_more_predecessors(side, 1):
                problem = context.report(_BARRIER, barrier, "only part of the workgroup reaches this barrier")
                problem.context = [branch.args[0]]


def _is_marked(context: Context, chain: Inst, index: Inst) -> bool:
    """Front ends put the decoration on different links between the index and the access."""
    if not may_have_non_uniform(context.module):
        return False
    users = context.users(chain)
    links = [index, chain, *users, *[later for user in users for later in context.users(user)]]
    return any(link.has_decoration(Decoration.NonUniform) for link in links)


def _check_indices(context: Context, first: Block, size: list[int]) -> None:
    """In a later block, a branch may have left only invocations that agree."""
    for chain in first.insts:
        if chain.op in ACCESS_CHAINS and chain.base.op == op.Variable and chain.base.data_type.is_array:
            for position in descriptor_index_positions(chain):
                index = chain.args[position]
                if _id_count(index, size) > 1 and not _is_marked(context, chain, index):
                    message = f"each invocation chooses its own element of {quoted(chain.base)}, without NonUniform"
                    context.report(_INDEX, chain, message, position)


def _check_divergence(context: Context) -> None:
    # Only a valid module has the shapes that are relied on here. With more entry points, sizes could differ.
    if not context.is_vulkan or len(context.entries) != 1 or context.module.problems:
        return
    entry = context.entries[0]
    if ExecutionMode.OriginUpperLeft in entry.modes or not all(problem.is_warning for problem in context.problems):
        return
    size = _fixed_size(context, entry)
    if len(size) == 3 and entry.function.blocks:
        _check_indices(context, entry.function.blocks[0], size)
        for function in context.call_graph.reachable_from([entry.function]):
            _check_barriers(context, function, size)


FAMILY.after(_check_divergence)
