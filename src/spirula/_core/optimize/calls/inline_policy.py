"""Which calls to inline: the only call of a function, and the calls of one that is smaller than they are."""

from __future__ import annotations

from spirula._core.analysis.callgraph import calls_in
from spirula._core.analysis.cfg import Cfg, Dominators
from spirula._core.analysis.constructs import nestings
from spirula._core.analysis.contents import LAID_OUT
from spirula._core.errors import InputError
from spirula._core.grammar import Decoration, FunctionControl, FunctionParameterAttribute, op
from spirula._core.grammar.opset import ENDS_INVOCATION
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Function
from spirula._core.ir.builder import Builder
from spirula._core.ir.nodes import NOTHING, Inst, literal
from spirula._core.optimize.calls.inlining import COPY, KEEP, MOVE, InlinePolicy, Site, leaves_abruptly
from spirula._core.optimize.calls.program import Program, code_size
from spirula._core.optimize.context import Context
from spirula._core.optimize.control.dead_branches import remove_unreachable
from spirula._core.optimize.control.exits import can_unify_returns, has_single_exit, unify_returns
from spirula._core.optimize.memory.promotion import promote_variables
from spirula._core.rewrite.values import placeholder

MAX_COPIED_INSTRUCTIONS: Final = 2_000_000
_MAX_NESTING: Final = 1000  # the specification allows 1023
_CALL_COST_FOR_SPEED: Final = 4
_MAX_HINTED_SIZE: Final = 2000


@final
class Policy(InlinePolicy):
    """For one round. The driver reports each function as `finished`; only then may it be copied."""

    def __init__(self, context: Context, program: Program) -> None:
        self.context = context
        self.program = program
        self.uses = {function: len(sites) for function, sites in program.graph.call_sites.items()}
        self.worth_copying: dict[Function, int] = {}  # with their sizes
        self.depths: dict[Function, int] = {}  # of the callees that have been given a single exit; -1 if they can't be
        self.copied = 0

    def may_inline(self, function: Function) -> bool:
        program = self.program
        is_fixed = function in program.opaque or function in program.recursive
        return not is_fixed and not function.control & FunctionControl.DontInline

    def will_move(self, function: Function) -> bool:
        return self.uses.get(function) == 1 and function not in self.program.pinned and self.may_inline(function)

    def finished(self, function: Function) -> None:
        if self.uses.get(function) and self.may_inline(function):
            size = code_size(function)
            if self.context.options.inline_all or self.pays(function, size):
                self.worth_copying[function] = size

    def pays(self, function: Function, size: int) -> bool:
        for_size = self.context.options.for_size
        if function.control & FunctionControl.Inline and not for_size and size <= _MAX_HINTED_SIZE:
            return True
        body = size - 2  # each copy loses its label and its return
        saved = 0 if function in self.program.pinned else size + 2 + len(function.parameters)
        for call in self.program.graph.call_sites[function]:
            saved += 1 + (0 if for_size else _CALL_COST_FOR_SPEED) + _likely_gain(call)
        return self.uses[function] * body <= saved

    def decide(self, call: Inst, site: Site) -> int:
        callee = call.callee
        moves = self.will_move(callee)
        if not moves and callee not in self.worth_copying:
            return KEEP
        if call.type is not callee.return_type or not callee.blocks:
            return KEEP
        for parameter, argument in zip(callee.parameters, call.arguments, strict=True):
            if parameter.type is not argument.type or not _keeps_meaning(parameter):
                return KEEP
        if site.under_continue and leaves_abruptly(callee) and not self.make_fit_for_continue(callee):
            return KEEP
        depth = self.prepare(callee)
        if depth < 0 or site.depth + depth > _MAX_NESTING:
            return KEEP
        if moves:
            return MOVE
        self.count_copy(callee)
        return COPY

    def count_copy(self, callee: Function) -> None:
        self.copied += self.worth_copying[callee]
        if self.copied > MAX_COPIED_INSTRUCTIONS and self.context.options.inline_all:
            raise InputError(
                f"inlining everything would copy more than {MAX_COPIED_INSTRUCTIONS:,} instructions; "
                "leave out --inline=all"
            )
        for call in calls_in(callee):
            self.uses[call.callee] = self.uses.get(call.callee, 0) + 1

    def prepare(self, callee: Function) -> int:
        """Give the callee a single exit, and say how deeply its constructs nest."""
        depth = self.depths.get(callee)
        if depth is None:
            context = self.context
            depth = 0
            if not has_single_exit(callee):
                if can_unify_returns(callee, context.contents) and _nesting_depth(callee) < _MAX_NESTING:
                    unify_returns(context.module, callee, context.contents, context.is_structured)
                    remove_unreachable(context, callee)
                    _promote_forbidden_variables(context, callee)
                else:
                    depth = -1
            if depth == 0:
                depth = _nesting_depth(callee)
            self.depths[callee] = depth
        return depth

    def make_fit_for_continue(self, callee: Function) -> bool:
        """Leave each instruction that ends the invocation to a function of its own, which a continue may call."""
        context, module = self.context, self.context.module
        ends = [block for block in callee.blocks if block.terminator.op in ENDS_INVOCATION]
        if (ends and not context.options.inline_all) or not context.is_plain_data(callee.return_type):
            return False
        if any(block.terminator.args for block in ends):
            return False
        for block in callee.blocks:
            last = block.terminator
            if last.op not in ENDS_INVOCATION and last.op != op.Unreachable:
                continue
            builder = Builder(module, block, block.insts.pop().loc)
            if last.op != op.Unreachable:
                builder.emit(op.FunctionCall, module.types.void(), [self.function_that_ends(last).inst])
            if callee.return_type.op == op.TypeVoid:
                builder.emit(op.Return, NOTHING, [])
            else:
                builder.emit(op.ReturnValue, NOTHING, [placeholder(module, callee.return_type)])
        self.depths.pop(callee, None)
        return True

    def function_that_ends(self, terminator: Inst) -> Function:
        module = self.context.module
        void = module.types.void()
        control = literal(FunctionControl.DontInline)
        function = Function(Inst(op.Function, void, [control, module.types.function(void, [])]))
        function.blocks.append(function.new_block())
        function.entry.append(Inst(terminator.op, NOTHING, []))
        module.functions.append(function)
        return function


def _promote_forbidden_variables(context: Context, function: Function) -> None:
    """A single exit keeps values in variables, which may not outlast this sweep if their type has a buffer's layout."""
    variables = function.entry.insts[: function.entry.body_start]
    if any(context.contents.of(variable.data_type) & LAID_OUT for variable in variables):
        promote_variables(context.module, function, Dominators(Cfg(function)), context.contents)


def _likely_gain(call: Inst) -> int:
    """Inlining frees a variable for promotion, and lets constants and composites be seen through."""
    gain = 0 if call.type.scalar.is_scalar or call.type.op == op.TypeVoid else 2
    for argument in call.arguments:
        if argument.type.is_pointer:
            gain += 4
        elif argument.block is None or not argument.type.scalar.is_scalar:
            gain += 1
    return gain


def _keeps_meaning(parameter: Inst) -> bool:
    """A kernel's ByVal parameter is a copy, and a volatile one makes its accesses so."""
    for annotation in parameter.annotations:
        if annotation.kind == Decoration.Volatile or annotation.kind == Decoration.Coherent:
            return False
        if annotation.kind == Decoration.FuncParamAttr and annotation.value == FunctionParameterAttribute.ByVal:
            return False
    return True


def _nesting_depth(function: Function) -> int:
    return max([nesting.depth for nesting in nestings(function.blocks)])
