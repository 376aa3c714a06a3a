"""Turn a small `if` without effects into selects.

    OpBranchConditional %c %then %end                 %y = OpFMul %x %x
    %then: %y = OpFMul %x %x;  OpBranch %end     →    %r = OpSelect %c %y %x
    %end:  %r = OpPhi %y %then %x %head

Both arms then always run, so they may hold only what is cheap, can't fail, and doesn't care who else runs it.

`c ? d : false` stays a select. Where `c` is false, `d` may be poison, and `c && d` would then be poison too.
"""

from __future__ import annotations

from spirula._core.analysis.cfg import structural_order
from spirula._core.grammar import SelectionControl, op
from spirula._core.hints import Final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.module import VERSION_1_4
from spirula._core.ir.nodes import Inst
from spirula._core.ir.phis import value_from
from spirula._core.optimize.context import Context
from spirula._core.optimize.costs import can_speculate, cost
from spirula._core.optimize.work import DONE, MORE_VALUES, FunctionWork
from spirula._core.rewrite.flow_editor import FlowEditor

_MAX_COST_FOR_SPEED: Final = 8
_MAX_COST_FOR_SIZE: Final = 64
_MAX_ARM_BLOCKS: Final = 8


def convert_branches(work: FunctionWork) -> int:
    context, function = work.context, work.function
    if len(function.blocks) < 2 or not context.is_structured:
        return DONE
    editor = work.editor()
    for header in reversed(function.blocks):
        if header.is_if_header:
            _convert(context, editor, header)
    if not editor.finish():
        return DONE
    function.set_blocks(structural_order(function))
    # What the arms computed can now be shared, which saves a driver nothing that it wouldn't save itself.
    return MORE_VALUES if context.options.for_size or (work.is_first_round and _has_constant_select(function)) else DONE


def _has_constant_select(function: Function) -> bool:
    for block in function.blocks:
        for inst in block.insts:
            if inst.op == op.Select and inst.if_true.block is None and inst.if_false.block is None:
                return True
    return False


def _convert(context: Context, editor: FlowEditor, header: Block) -> None:
    end, branch, control = header.merge_block, header.terminator, header.declaration.control
    if control & SelectionControl.DontFlatten or editor.predecessor_count(end) != 2 or end.is_loop_header:
        return
    if_true, if_false = _arm(editor, branch.true_target, end), _arm(editor, branch.false_target, end)
    if if_true is None or if_false is None or not all(_can_select(context, phi.type) for phi in end.phis()):
        return
    is_generous = context.options.for_size or control & SelectionControl.Flatten != 0
    budget = _MAX_COST_FOR_SIZE if is_generous else _MAX_COST_FOR_SPEED
    moved: list[Inst] = []
    for block in if_true + if_false:
        for inst in block.insts:
            if inst is not block.terminator and not is_debug(inst):
                if not can_speculate(context, inst):
                    return
                budget -= cost(inst)
                if budget < 0:
                    return
                moved.append(inst)
    header.move_to_end(moved)
    sources = [arm[-1] if arm else header for arm in (if_true, if_false)]
    header.insert_at_end(_as_selects(context, end.take_phis(), branch, sources))
    editor.skip_selection(header, if_true + if_false)


def _as_selects(context: Context, phis: list[Inst], branch: Inst, sources: list[Block]) -> list[Inst]:
    """Before SPIR-V 1.4 a select of vectors needs a vector of conditions."""
    made: list[Inst] = []
    conditions = {1: branch.condition}
    for phi in phis:
        lanes = 1 if context.module.version >= VERSION_1_4 else phi.type.lanes
        if lanes not in conditions:
            vector = context.module.types.vector(branch.condition.type, lanes)
            conditions[lanes] = Inst(op.CompositeConstruct, vector, [branch.condition] * lanes)
            made.append(conditions[lanes])
        values = [value_from(phi, source) for source in sources]
        phi.op, phi.args = op.Select, [conditions[lanes]] + values
        made.append(phi)
    for inst in made:
        inst.loc = branch.loc
    return made


def _arm(editor: FlowEditor, block: Block, end: Block) -> list[Block] | None:
    """The blocks up to `end`, if they run one after the other."""
    blocks: list[Block] = []
    while block is not end:
        if not editor.is_ordinary(block) or block.terminator.op != op.Branch or len(blocks) == _MAX_ARM_BLOCKS:
            return None
        blocks.append(block)
        block = block.terminator.target
    return blocks


def _can_select(context: Context, of_type: Inst) -> bool:
    """SPIR-V 1.4 also selects structs, matrices and arrays, but translators refuse that."""
    return of_type.scalar.is_scalar and context.is_plain_data(of_type)
