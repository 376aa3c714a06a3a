"""Which calls to inline: the only call of a function, and the calls of one that is smaller than they are."""

from __future__ import annotations

from spirula._core.analysis.callgraph import calls_in
from spirula._core.analysis.constructs import Constructs
from spirula._core.errors import InputError
from spirula._core.grammar import Decoration, FunctionControl, FunctionParameterAttribute, op
from spirula._core.grammar.opset import ENDS_INVOCATION
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Function
from spirula._core.ir.nodes import Inst
from spirula._core.optimize.calls.endings import MAX_NESTING, end_with_return, give_single_exit
from spirula._core.optimize.calls.inlining import COPY, KEEP, MOVE, InlinePolicy, Site, inline_calls, leaves_abruptly
from spirula._core.optimize.calls.program import Program, code_size
from spirula._core.optimize.context import Context
from spirula._core.optimize.control.dead_branches import remove_unreachable
from spirula._core.optimize.control.exits import has_single_exit
from spirula._core.optimize.work import DONE, MORE_VALUES, FunctionWork, ModuleWork
from spirula._core.semantics.unknown import may_mean_volatile

MAX_COPIED_INSTRUCTIONS: Final = 2_000_000
_CALL_COST_FOR_SPEED: Final = 4
_MAX_HINTED_SIZE: Final = 2000


def inline_chosen_calls(work: FunctionWork) -> int:
    policy = work.whole.policy
    assert policy is not None
    return inline_under(policy, work) if policy.program.graph.calls[work.function] else DONE


def inline_under(policy: Policy, work: FunctionWork) -> int:
    if not inline_calls(work.module, work.function, policy, work.context.contents):
        return DONE
    remove_unreachable(work.context, work.function)
    return MORE_VALUES


@final
class Policy(InlinePolicy):
    """For one round. The driver reports each function as `finished`; only then may it be copied."""

    def __init__(self, work: ModuleWork) -> None:
        program = work.program
        self.context: Final[Context] = work.context
        self.program: Final[Program] = program
        self.inlines: Final = work.options.inlines
        self.uses = {function: len(sites) for function, sites in program.graph.call_sites.items()}
        self.worth_copying: dict[Function, int] = {}  # with their sizes
        self.depths: dict[Function, int] = {}  # of the callees that have been given a single exit; -1 if they can't be
        self.copied = 0
        self.sizes: dict[Function, int] = {}  # of the finished functions that may be inlined and aren't worth it
        self.unsummarized: list[Function] = []  # the same, until `variants.py` has looked at them

    def may_inline(self, function: Function) -> bool:
        program = self.program
        is_fixed = function in program.opaque or function in program.recursive
        return not is_fixed and not function.control & FunctionControl.DontInline

    def will_move(self, function: Function) -> bool:
        is_called_once = self.uses.get(function) == 1 and function not in self.program.pinned
        return self.inlines and is_called_once and self.may_inline(function)

    def moves_any(self) -> bool:
        return any(self.will_move(function) for function in self.context.module.functions)

    def finished(self, function: Function) -> None:
        if self.uses.get(function) and self.may_inline(function):
            size = code_size(function)
            if self.context.options.inline_all or self.pays(function, size):
                self.worth_copying[function] = size
            else:
                self.sizes[function] = size
                self.unsummarized.append(function)

    def has_no_other_calls(self, function: Function, count: int) -> bool:
        return self.uses[function] == count and function not in self.program.pinned

    def is_no_larger(self, size: int, call: Inst) -> bool:
        """Whether a body of this size would cost no more in place of the call."""
        return size - 2 <= self.cost_of(call)

    def cost_of(self, call: Inst) -> int:
        return 1 + (0 if self.context.options.for_size else _CALL_COST_FOR_SPEED) + _likely_gain(call)

    def pays(self, function: Function, size: int) -> bool:
        for_size = self.context.options.for_size
        if function.control & FunctionControl.Inline and not for_size and size <= _MAX_HINTED_SIZE:
            return True
        body = size - 2  # each copy loses its label and its return
        saved = 0 if function in self.program.pinned else size + 2 + len(function.parameters)
        for call in self.program.graph.call_sites[function]:
            saved += self.cost_of(call)
        return self.uses[function] * body <= saved

    def decide(self, call: Inst, site: Site) -> int:
        callee = call.callee
        moves = self.will_move(callee)
        if not moves and callee not in self.worth_copying:
            return KEEP
        if call.type is not callee.return_type or not callee.blocks:
            return KEEP
        for parameter, argument in zip(callee.parameters, call.arguments, strict=True):
            if parameter.type is not argument.type or not keeps_meaning(parameter):
                return KEEP
        if site.under_continue and leaves_abruptly(callee) and not self.make_fit_for_continue(callee):
            return KEEP
        depth = self.prepare(callee)
        if depth < 0 or site.depth + depth > MAX_NESTING:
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
        self.count_calls_in(callee)

    def count_calls_in(self, copied: Function) -> None:
        for call in calls_in(copied):
            self.uses[call.callee] = self.uses.get(call.callee, 0) + 1

    def prepare(self, callee: Function) -> int:
        """Give the callee a single exit, and say how deeply its constructs nest."""
        depth = self.depths.get(callee)
        if depth is None:
            is_ready = has_single_exit(callee) or give_single_exit(self.context, callee)
            depth = Constructs(callee.blocks).depth if is_ready else -1
            self.depths[callee] = depth
        return depth

    def make_fit_for_continue(self, callee: Function) -> bool:
        """Leave each instruction that ends the invocation to a function of its own, which a continue may call."""
        context = self.context
        ends = [block for block in callee.blocks if block.terminator.op in ENDS_INVOCATION]
        if (ends and not context.options.inline_all) or not context.is_plain_data(callee.return_type):
            return False
        if any(block.terminator.args for block in ends):
            return False
        for block in callee.blocks:
            if block.terminator.op in ENDS_INVOCATION or block.terminator.op == op.Unreachable:
                end_with_return(context, block)
        self.depths.pop(callee, None)
        return True


def _likely_gain(call: Inst) -> int:
    """Inlining frees a variable for promotion, and lets constants and composites be seen through."""
    gain = 0 if call.type.scalar.is_scalar or call.type.op == op.TypeVoid else 2
    for argument in call.arguments:
        if argument.type.is_pointer:
            gain += 4
        elif argument.block is None or not argument.type.scalar.is_scalar:
            gain += 1
    return gain


def keeps_meaning(parameter: Inst) -> bool:
    """A kernel's ByVal parameter is a copy, and a volatile one makes its accesses so."""
    for annotation in parameter.annotations:
        if may_mean_volatile(annotation.kind) or annotation.kind == Decoration.Coherent:
            return False
        if annotation.kind == Decoration.FuncParamAttr and annotation.value == FunctionParameterAttribute.ByVal:
            return False
    return True
