"""Branches, merges, phis and returns, and the order of blocks."""

from __future__ import annotations

from spirula._core.grammar import Capability, ExecutionMode, ExecutionModel, LoopControl, op
from spirula._core.grammar.specs import set_bits
from spirula._core.hints import Final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.describe import opcode_name, quoted
from spirula._core.ir.module import VERSION_1_6
from spirula._core.ir.nodes import NOTHING, UNDEFINED, Inst
from spirula._core.ir.problem import RESULT_TYPE
from spirula._core.validate.code.functions import check_variable_pointer
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.engine.flow import Flow
from spirula._core.validate.engine.rule import Limit
from spirula._core.validate.engine.wording import kind_of

FAMILY: Final[Family] = Family("Control flow")
_LABEL: Final = FAMILY.rule("not-a-label", "Branches, merges and phis name blocks of their own function.")
_ENTRY_TARGET: Final = FAMILY.rule(
    "branch-to-entry",
    "Nothing branches to a function's first block.",
    help="give the function a new first block that branches here",
)
_ORDER: Final = FAMILY.rule(
    "block-order",
    "A block comes before the blocks that it dominates.",
    spoils=False,
    help="move the block after the one that dominates it",
)
_MERGE_PLACE: Final = FAMILY.rule("merge-placement", "A merge instruction comes right before the branch that suits it.")
_CONDITION: Final = FAMILY.rule("branch-condition", "A conditional branch has a Boolean condition and 0 or 2 weights.")
_SAME_TARGETS: Final = FAMILY.rule(
    "branch-same-targets",
    "From SPIR-V 1.6, and under maximal reconvergence, a conditional branch has two targets.",
    help="use OpBranch",
)
_SELECTOR: Final = FAMILY.rule("switch-selector", "A switch selects on an integer scalar.")
_CASES: Final = FAMILY.rule(
    "switch-branch-limit",
    "A switch has at most `--max-switch-branches` cases.",
    help="split the switch, or raise `--max-switch-branches` if the driver takes more",
)
_REPEATED_CASE: Final = FAMILY.rule(
    "switch-repeated-case",
    "The cases of a switch have different values.",
    spec_only=True,
    help="remove one of the two cases",
)
_LOOP_CONTROL: Final = FAMILY.rule(
    "loop-control", "A loop's hints don't contradict each other.", help="keep the hint that is meant"
)
_PHI_TYPE: Final = FAMILY.rule("phi-type", "A phi's values have its type, which isn't void.")
_OWN_MERGE: Final = FAMILY.rule(
    "loop-own-merge",
    "Even in a kernel, a merge block has one header, and is neither a loop's header nor its continue target.",
    help="give it a merge block of its own",
)
_PHI_HANDLE: Final = FAMILY.rule("phi-of-handles", "A phi doesn't merge images or samplers.", fixable=True)
_PHI_BLOCKS: Final = FAMILY.rule(
    "phi-predecessors",
    "A phi has one value for each predecessor of its block.",
    help="list each block that branches here once, and no other",
)
_PHI_DOMINANCE: Final = FAMILY.rule(
    "phi-dominance",
    "A phi's value dominates the predecessor that it comes from.",
    help="use a value that is defined on every path to that predecessor",
)
_RETURN: Final = FAMILY.rule("return-type", "A function returns a value of its return type, or none if that is void.")
_RECONVERGENCE: Final = FAMILY.rule(
    "maximal-reconvergence",
    "Under MaximallyReconvergesKHR, paths join only at merges, loop headers, continues and cases.",
    fixable=True,
)
_ONLY_FRAGMENT: Final = Limit(
    FAMILY.rule(
        "discard-model",
        "OpKill and OpTerminateInvocation are for fragment shaders.",
        help="keep it out of the functions that this entry point calls",
    ),
    [ExecutionModel.Fragment],
)


def check_labels(context: Context, function: Function) -> bool:
    """Whether the function has a graph: its branches and merges name its own blocks."""
    sound = True
    for block in function.blocks:
        terminator, merge = block.terminator, block.merge
        if terminator.op == op.Branch:
            sound = _check_label(context, terminator, 0) and sound
        elif terminator.op == op.BranchConditional:
            sound = _check_label(context, terminator, 1) and _check_label(context, terminator, 2) and sound
        elif terminator.op == op.Switch:
            for index in range(1, len(terminator.args), 2):
                sound = _check_label(context, terminator, index) and sound
        if terminator.op != op.Branch and _has_label_as_value(terminator):
            sound = False
        if merge is not None:
            sound = _check_label(context, merge, 0) and sound
            sound = (merge.op != op.LoopMerge or _check_label(context, merge, 1)) and sound
    return sound


def _has_label_as_value(terminator: Inst) -> bool:
    if terminator.op == op.BranchConditional or terminator.op == op.Switch:
        return terminator.condition.op == op.Label
    return any(arg.op == op.Label for arg in terminator.args)


def _check_label(context: Context, inst: Inst, index: int) -> bool:
    label = inst.args[index]
    if label.op == op.Label and label.parent.function is inst.parent.function:
        return True
    if label.op == op.Label:
        context.report(_LABEL, inst, f"{quoted(label)} is a block of {quoted(label.parent.function.inst)}", index)
    elif label.op != UNDEFINED:
        context.report(_LABEL, inst, f"{quoted(label)} is {kind_of(label)}, not a label", index)
    return False


def check_blocks(context: Context, flow: Flow) -> bool:
    """The rules that need the graph. Returns whether it is sound enough to judge its structure."""
    blocks = flow.function.blocks
    sound = True
    for source in flow.predecessors(blocks[0]):
        message = f"{quoted(blocks[0].label)} is the function's first block"
        context.report(_ENTRY_TARGET, source.terminator, message, fixable=context.has(Capability.Shader))
        sound = False
    for block in blocks:
        if block.insts[0].op == op.Phi and block is not blocks[0]:
            _check_phi_edges(context, flow, block)
        merge = block.merge
        sound = (merge is None or merge_suits_branch(merge, block.terminator)) and sound
    if not context.has(Capability.Shader):
        _check_kernel_merges(context, blocks)
    if not _is_plainly_ordered(flow):
        for block in blocks:
            above = flow.dominators.immediate(block)
            if above is not None and above.index > block.index:
                message = f"block {quoted(block.label)} comes before {quoted(above.label)}, which dominates it"
                context.report(_ORDER, block.label, message)
                break
    return sound


def _check_kernel_merges(context: Context, blocks: list[Block]) -> None:
    taken: set[Inst] = set()
    for block in blocks:
        merge = block.merge
        if merge is not None:
            end = merge.args[0]
            if end in taken:
                context.report(_OWN_MERGE, merge, f"{quoted(end)} already merges another header", 0)
            elif merge.op == op.LoopMerge and (end is block.label or end is merge.args[1]):
                context.report(_OWN_MERGE, merge, f"{quoted(end)} is also the loop's header or continue target", 0)
            taken.add(end)


def _is_plainly_ordered(flow: Flow) -> bool:
    """If a path of forward branches leads to a block, all its dominators lie on that path, and so come before it."""
    blocks = flow.function.blocks
    reached = [False] * len(blocks)
    reached[0] = True
    for block in blocks:
        if reached[block.index]:
            for arg in block.terminator.args:
                if arg.op == op.Label and not reached[arg.parent.index]:
                    if arg.parent.index < block.index:
                        return False
                    reached[arg.parent.index] = True
    return True


def _check_phi_edges(context: Context, flow: Flow, block: Block) -> None:
    sources = flow.predecessors(block)
    for phi in block.insts:
        if phi.op != op.Phi:
            break
        if context.is_sound(phi):
            _check_incoming(context, flow, phi, sources)


def _check_incoming(context: Context, flow: Flow, phi: Inst, sources: list[Block]) -> None:
    awaited = context.module.fresh_mark()
    for source in sources:
        source.label.mark = awaited
    args = phi.args
    for index in range(1, len(args), 2):
        value, label = args[index - 1], args[index]
        if not _check_label(context, phi, index):
            return
        if label.mark != awaited:
            fault = "is named twice" if label.parent in sources else "doesn't branch to this block"
            context.report(_PHI_BLOCKS, phi, f"{quoted(label)} {fault}", index)
            return
        label.mark = 0
        if value.block is not None and not flow.is_available(value.parent, label.parent):
            message = (
                f"{quoted(value)} is defined in {quoted(value.parent.label)}, which doesn't dominate {quoted(label)}"
            )
            context.report(_PHI_DOMINANCE, phi, message, index - 1)
            return
    for source in sources:
        if source.label.mark == awaited:
            context.report(_PHI_BLOCKS, phi, f"the phi has no value for the predecessor {quoted(source.label)}")
            return


def _check_phi(context: Context, phi: Inst) -> None:
    result_type = phi.type
    if result_type.op == op.TypeVoid:
        context.report(_PHI_TYPE, phi, "a phi can't be void", RESULT_TYPE)
        return
    if len(phi.parent.function.blocks) == 1:
        context.spoil(phi)
        return
    for index in range(0, len(phi.args), 2):
        value = phi.args[index]
        if value.type is not result_type:
            message = f"{quoted(value)} is a {quoted(value.type)}, but the phi is a {quoted(result_type)}"
            context.report(_PHI_TYPE, phi, message, index, fixable=result_type.is_pointer and value.type.is_pointer)
            return
    if result_type.is_pointer:
        check_variable_pointer(context, phi, result_type, "a phi can't merge")
    elif result_type.is_handle and result_type.op != op.TypeAccelerationStructureKHR and not context.handles_are_values:
        context.report(
            _PHI_HANDLE, phi, f"a phi can't merge values of the opaque type {quoted(result_type)}", RESULT_TYPE
        )


def merge_suits_branch(merge: Inst, branch: Inst) -> bool:
    return branch.op == op.BranchConditional or branch.op == (op.Branch if merge.op == op.LoopMerge else op.Switch)


def _check_merge(context: Context, merge: Inst) -> None:
    block = merge.parent
    branch = block.terminator
    loc = branch.loc
    if (
        block.merge is not merge
        or not merge_suits_branch(merge, branch)
        or (loc is not None and loc.anchor == branch.position)
    ):
        other = "OpBranch" if merge.op == op.LoopMerge else "OpSwitch"
        message = f"{opcode_name(merge.op)} must come right before OpBranchConditional or {other}"
        context.report(_MERGE_PLACE, merge, message, fixable=block.merge is merge and context.has(Capability.Shader))
    elif merge.op == op.LoopMerge and merge.args[2].value:
        _check_loop_control(context, merge, merge.args[2].value)


def _check_loop_control(context: Context, merge: Inst, control: int) -> None:
    unrolling = LoopControl.Unroll | LoopControl.PeelCount | LoopControl.PartialCount
    if control & LoopControl.DontUnroll and control & unrolling:
        context.report(_LOOP_CONTROL, merge, "DontUnroll contradicts Unroll, PeelCount and PartialCount", 2)
    elif control & LoopControl.IterationMultiple:
        counted_before = LoopControl.DependencyLength | LoopControl.MinIterations | LoopControl.MaxIterations
        index = 3 + len(set_bits(control & counted_before))
        if merge.args[index].value == 0:
            context.report(_LOOP_CONTROL, merge, "IterationMultiple must be greater than 0", index)


def _check_conditional(context: Context, branch: Inst) -> None:
    condition = branch.condition
    if condition.type.op != op.TypeBool:
        context.report(_CONDITION, branch, f"{quoted(condition)} is a {quoted(condition.type)}, not a Boolean", 0)
    elif len(branch.args) != 3 and len(branch.args) != 5:
        context.report(_CONDITION, branch, "a branch has two weights or none", 3)
    elif branch.args[1] is branch.args[2] and context.version >= VERSION_1_6:
        _report_same_targets(context, branch)


def _report_same_targets(context: Context, branch: Inst) -> None:
    context.report(_SAME_TARGETS, branch, f"both targets are {quoted(branch.args[1])}", 2, help="use OpBranch")


def _check_switch(context: Context, switch: Inst) -> None:
    selector, args = switch.condition, switch.args
    limit = context.target.limit("switch-branches")
    if selector.type.op != op.TypeInt:
        context.report(_SELECTOR, switch, f"{quoted(selector)} is a {quoted(selector.type)}, not an integer", 0)
    elif len(args) // 2 - 1 > limit:
        context.report(_CASES, switch, f"the switch has {len(args) // 2 - 1} cases; the limit is {limit}")
    else:
        seen: set[int] = set()
        for index in range(2, len(args), 2):
            if args[index].value in seen:
                context.report(_REPEATED_CASE, switch, f"two cases have the value {args[index].value}", index)
            seen.add(args[index].value)


def _check_return(context: Context, inst: Inst) -> None:
    function = inst.parent.function
    expected = function.return_type
    if not context.is_sound(function.inst):
        return
    if inst.op == op.Return:
        if expected.op != op.TypeVoid:
            context.report(_RETURN, inst, f"{quoted(function.inst)} must return a {quoted(expected)}")
        return
    found = inst.args[0].type
    if expected.op == op.TypeVoid or found is NOTHING:
        context.report(_RETURN, inst, f"{quoted(function.inst)} returns nothing", 0, help="use OpReturn")
    elif found is not expected:
        message = f"{quoted(function.inst)} must return a {quoted(expected)}, not a {quoted(found)}"
        context.report(_RETURN, inst, message, 0, fixable=found.is_pointer and expected.is_pointer)


def _check_discard(context: Context, inst: Inst) -> None:
    context.restrict(inst, _ONLY_FRAGMENT)


def _check_reconvergence(context: Context) -> None:
    roots = [entry.function for entry in context.entries if ExecutionMode.MaximallyReconvergesKHR in entry.modes]
    if roots:
        for function in context.call_graph.reachable_from(roots):
            check_joins(context, function)


def check_joins(context: Context, function: Function) -> None:
    may_join: set[Inst] = set()
    for block in function.blocks:
        merge, branch = block.merge, block.terminator
        if merge is not None:
            may_join.update(merge.args + [block.label] if merge.op == op.LoopMerge else merge.args)
        if branch.op == op.Switch:
            may_join.update(branch.args)
        elif branch.op == op.BranchConditional and branch.args[1] is branch.args[2]:
            _report_same_targets(context, branch)
    first_source: dict[Inst, Block] = {}
    for block in function.blocks:
        for label in block.terminator.args:
            if label.op == op.Label and first_source.setdefault(label, block) is not block and label not in may_join:
                message = (
                    f"paths join at {quoted(label)}, which is no merge block, loop header, continue target or case"
                )
                context.report(_RECONVERGENCE, label, message)


FAMILY.on(_check_phi, op.Phi)
FAMILY.on(_check_merge, op.SelectionMerge, op.LoopMerge)
FAMILY.on(_check_conditional, op.BranchConditional)
FAMILY.on(_check_switch, op.Switch)
FAMILY.on(_check_return, op.Return, op.ReturnValue)
FAMILY.on(_check_discard, op.Kill, op.TerminateInvocation)
FAMILY.after(_check_reconvergence)
