"""Change how functions end: for the inliner, and for `--merge-return` and `--wrap-opkill`.

    OpKill        →        OpFunctionCall %void %kill         %kill = OpFunction ... OpKill
                           OpReturn

The call never comes back, so what follows it doesn't matter. A continue construct may hold that call, but no OpKill.
`exits.py` shows how returns are merged.
"""

from __future__ import annotations

from spirula._core.analysis.callgraph import CallGraph
from spirula._core.analysis.cfg import Cfg, Dominators
from spirula._core.analysis.constructs import Constructs
from spirula._core.analysis.contents import BUILT_IN_MEMBER, LAID_OUT
from spirula._core.errors import InputError
from spirula._core.grammar import FunctionControl, op
from spirula._core.hints import Final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.builder import Builder
from spirula._core.ir.describe import quoted
from spirula._core.ir.module import VERSION_1_4, Module
from spirula._core.ir.nodes import NOTHING, Inst, literal
from spirula._core.optimize.context import Context
from spirula._core.optimize.control.dead_branches import remove_unreachable
from spirula._core.optimize.control.exits import can_unify_returns, returning_blocks, unify_returns
from spirula._core.optimize.memory.promotion import promote_variables
from spirula._core.rewrite.repair import can_restore_dominance
from spirula._core.rewrite.values import placeholder

MAX_NESTING: Final = 1000  # the specification allows 1023


def give_single_exit(context: Context, function: Function) -> bool:
    """Whether that was possible."""
    if not can_unify_returns(function, context.contents) or Constructs(function.blocks).depth >= MAX_NESTING:
        return False
    _unify(context, function)
    return True


def _unify(context: Context, function: Function) -> None:
    unify_returns(context.module, function, context.contents, is_structured=context.is_structured)
    remove_unreachable(context, function)
    # A single exit keeps values in variables, which may not outlast this sweep if their type has a buffer's layout.
    variables = function.variables()
    if any(context.contents.of(variable.data_type) & LAID_OUT for variable in variables):
        promote_variables(context.module, function, Dominators(Cfg(function)), context.contents)


def end_with_return(context: Context, block: Block) -> None:
    """For a block that ends the invocation with no operands, or with OpUnreachable."""
    module, return_type = context.module, block.function.return_type
    last = block.take_terminator()
    builder = Builder(module, block, last.loc)
    if last.op != op.Unreachable:
        builder.emit(op.FunctionCall, module.types.void(), [_function_that_ends(module, last).inst])
    if return_type.op == op.TypeVoid:
        builder.emit(op.Return, NOTHING, [])
    elif context.is_plain_data(return_type):
        builder.emit(op.ReturnValue, NOTHING, [placeholder(module, return_type)])
    else:
        builder.emit(op.Unreachable, NOTHING, [])


def _function_that_ends(module: Module, terminator: Inst) -> Function:
    void = module.types.void()
    function = Function(Inst(op.Function, void, [literal(FunctionControl.DontInline), module.types.function(void, [])]))
    function.blocks.append(function.new_block())
    function.entry.append(Inst(terminator.op, NOTHING, []))
    module.functions.append(function)
    return function


def merge_returns(context: Context, functions: list[Function]) -> None:
    for function in functions:
        if len(returning_blocks(function)) > 1:
            remove_unreachable(context, function)
        if len(returning_blocks(function)) < 2 or give_single_exit(context, function):
            continue
        # A module that may return a pointer may also keep it in a variable, though the inliner makes none such.
        is_storable = function.return_type.is_pointer or context.options.may_store_handles
        forbidden = BUILT_IN_MEMBER | (LAID_OUT if context.module.version > VERSION_1_4 else 0)
        if (
            is_storable
            and not context.contents.of(function.return_type) & forbidden
            and can_restore_dominance(function, context.contents)
            and Constructs(function.blocks).depth < MAX_NESTING
        ):
            _unify(context, function)
        else:
            raise InputError(
                f"the returns of {quoted(function.inst)} can't be merged: a handle or the like would have to be kept "
                f"in a variable, or its constructs nest {MAX_NESTING:,} deep; leave out --merge-return"
            )


def wrap_kills(context: Context, functions: list[Function]) -> None:
    """In those of the functions that a continue construct may reach."""
    called: list[Function] = []
    for function in functions if context.is_structured else []:
        remove_unreachable(context, function)
        constructs = Constructs(function.blocks)
        for block in function.blocks:
            if constructs.is_under_continue(block):
                called += [inst.callee for inst in block.insts if inst.op == op.FunctionCall]
    reached = dict.fromkeys(CallGraph(context.module).reachable_from(called))
    for function in functions:
        is_wrapper = len(function.entry.insts) == 1 and function.control & FunctionControl.DontInline != 0
        for block in function.blocks if function in reached and not is_wrapper else []:
            if block.terminator.op == op.Kill or block.terminator.op == op.TerminateInvocation:
                end_with_return(context, block)
