"""The order of the optimizer's work.

Functions are simplified callees first, so the decision to copy one is made on its final size. One with a single call
is not simplified by itself but moved into its caller, which keeps a long chain of calls linear. What a round learns
about the whole program (constant arguments, unused results, Private variables) starts another for those affected.
"""

from __future__ import annotations

from spirula._core.analysis.cfg import Cfg
from spirula._core.analysis.descriptor_arrays import may_have_non_uniform
from spirula._core.grammar import op
from spirula._core.grammar.opset import OpSet
from spirula._core.hints import Callable, Final, final
from spirula._core.ir.blocks import Function
from spirula._core.ir.module import Module
from spirula._core.optimize import options as sweep
from spirula._core.optimize.calls.endings import merge_returns, wrap_kills
from spirula._core.optimize.calls.inline_policy import Policy
from spirula._core.optimize.calls.inlining import inline_calls
from spirula._core.optimize.calls.parameters import pass_by_value
from spirula._core.optimize.calls.program import Program
from spirula._core.optimize.calls.signatures import (
    drop_unused_parameters,
    drop_unused_results,
    propagate_constant_arguments,
)
from spirula._core.optimize.context import Context
from spirula._core.optimize.control.dead_branches import prune, remove_unreachable
from spirula._core.optimize.memory.privates import simplify_privates
from spirula._core.optimize.module.constants import fold_fixed_expressions, merge_constants, specialize
from spirula._core.optimize.module.dead_globals import keep_entry_point, remove_dead_globals
from spirula._core.optimize.module.stripping import strip_debug, strip_non_semantic
from spirula._core.optimize.options import Options
from spirula._core.optimize.simplify import simplify
from spirula._core.rewrite.capabilities import trim_capabilities
from spirula._core.rewrite.interfaces import update_interfaces
from spirula._core.rewrite.values import forget_local_operands

_MAX_ROUNDS: Final = 3
_CONTINUATIONS: Final = OpSet(
    op.TypeStructContinuedINTEL, op.ConstantCompositeContinuedINTEL, op.SpecConstantCompositeContinuedINTEL
)
_FUNCTION_SWEEPS: Final = [
    sweep.INLINE,
    sweep.MEMORY,
    sweep.VALUES,
    sweep.CONTROL,
    sweep.UNROLL,
    sweep.DEAD_CODE,
    sweep.SIGNATURES,
]


def optimize_module(module: Module, options: Options, after_pass: Callable[[str, Module], None] | None = None) -> None:
    """Optimize a valid module in place. `after_pass` is called after each sweep, with a module that can be written."""
    forget_local_operands(module)
    if options.entry is not None:
        keep_entry_point(module, options.entry)
    if options.strip_nonsemantic:
        strip_non_semantic(module)
    is_specialized = specialize(module, options)
    if is_specialized or sweep.CONSTANTS in options.sweeps:
        fold_fixed_expressions(module)
        merge_constants(module)
    # A long composite continues in the instructions after it, which nothing here would keep together.
    if not any(inst.op in _CONTINUATIONS for inst in module.globals):
        _Optimizer(module, options, after_pass).run()
    elif options.strip_debug:
        strip_debug(module)


@final
class _Optimizer:
    def __init__(self, module: Module, options: Options, after_pass: Callable[[str, Module], None] | None) -> None:
        self.module = module
        self.options = options
        self.sweeps = options.sweeps
        self.program = Program(module, options.opaque)
        if options.strip_debug:
            strip_debug(module)
        self.context = Context(module, options, after_pass)
        # Specializing switches much of an ubershader off, which no sweep then needs to look at.
        is_specialized = options.freeze_spec_constants or len(options.frozen) > 0
        self.prunes_first = is_specialized and sweep.CONTROL in self.sweeps and self.context.is_structured

    def run(self) -> None:
        module, context, sweeps = self.module, self.context, self.sweeps
        collects = self.options.collects_everything
        if collects or sweep.DEAD_FUNCTIONS in sweeps:
            self.program.remove_unused_functions()
        context.report(sweep.CONSTANTS)
        if any(name in sweeps for name in _FUNCTION_SWEEPS):
            context.pin_invariants(self.open_functions())
            self.optimize_functions()
            context.unpin_invariants()
        if sweep.WRAP_KILLS in sweeps:
            wrap_kills(context, self.open_functions())
            context.report(sweep.WRAP_KILLS)
        if sweep.MERGE_RETURNS in sweeps:
            merge_returns(context, self.open_functions())
            context.report(sweep.MERGE_RETURNS)
        if collects or sweep.DEAD_VARIABLES in sweeps or sweep.DEAD_CONSTANTS in sweeps:
            remove_dead_globals(module, self.options)
            context.report(sweep.GLOBALS)
        # With one entry point, collecting the globals has already unlisted all that it doesn't use.
        may_list_unused = len(module.entry_points) > 1 or not collects
        if sweep.INTERFACES in sweeps and not self.options.preserve_interface and may_list_unused:
            update_interfaces(module, drop_unused=True, keep_bindings=self.options.preserve_bindings)
            context.report(sweep.INTERFACES)
        if sweep.CAPABILITIES in sweeps:
            trim_capabilities(module)
            context.report(sweep.CAPABILITIES)

    def open_functions(self) -> list[Function]:
        return [function for function in self.module.functions if function not in self.program.opaque]

    def optimize_functions(self) -> None:
        context, program = self.context, self.program
        if may_have_non_uniform(self.module):
            from spirula._core.rewrite.non_uniform import spread_non_uniform

            spread_non_uniform(self.module)
        shortened = [function for function in self.module.functions if self.remove_idle_code(function)]
        changed = dict.fromkeys(self.module.functions)
        if len(changed) > 1:
            if shortened:
                program.refresh(shortened)
            program.remove_unused_functions()
        if sweep.SIGNATURES in self.sweeps and len(self.module.functions) > 1:
            policy = Policy(context, program)
            staying = [function for function in program.graph.bottom_up if not self.will_move(policy, function)]
            pass_by_value(
                context, program, [function for function in staying if program.can_change_signature(function)]
            )
            context.report(sweep.SIGNATURES)
        for round_number in range(_MAX_ROUNDS):
            self.optimize_bottom_up(changed)
            if round_number + 1 == _MAX_ROUNDS:
                break
            changed = self.learn_from_whole_program()
            if not changed and not self.has_new_single_call():
                break

    def remove_idle_code(self, function: Function) -> bool:
        had_unreachable = remove_unreachable(self.context, function)
        prunes = self.prunes_first and function not in self.program.opaque
        return (prunes and prune(self.context, function, Cfg(function))) or had_unreachable

    def will_move(self, policy: Policy, function: Function) -> bool:
        return sweep.INLINE in self.sweeps and policy.will_move(function)

    def has_new_single_call(self) -> bool:
        policy = Policy(self.context, self.program)
        return any(self.will_move(policy, function) for function in self.module.functions)

    def optimize_bottom_up(self, changed: dict[Function, None]) -> None:
        context, program = self.context, self.program
        graph = program.graph
        policy = Policy(context, program)
        postponed: list[Function] = []
        for function in graph.bottom_up:
            if function in program.opaque:
                continue
            if self.will_move(policy, function):
                postponed.append(function)
                continue
            self.optimize_function(function, policy, function in changed)
            calls = graph.call_sites[function]
            if sweep.SIGNATURES in self.sweeps and program.can_change_signature(function):
                if drop_unused_parameters(context, function, calls):
                    changed.update(dict.fromkeys([call.parent.function for call in calls]))
            if calls and function not in program.recursive:
                context.summarize(function)
            policy.finished(function)
        for function in reversed(postponed):
            if function.blocks:
                self.optimize_function(function, policy, function in changed)
        if len(self.module.functions) > 1:
            program.refresh(self.module.functions)
            program.remove_unused_functions()

    def optimize_function(self, function: Function, policy: Policy, has_changed: bool) -> None:
        context = self.context
        if sweep.INLINE in self.sweeps and self.program.graph.calls[function]:
            if inline_calls(self.module, function, policy, context.contents):
                remove_unreachable(context, function)
                context.report(sweep.INLINE)
                has_changed = True
        if has_changed:
            simplify(context, function)

    def learn_from_whole_program(self) -> dict[Function, None]:
        context, program = self.context, self.program
        changed: dict[Function, None] = {}
        if sweep.MEMORY in self.sweeps:
            changed.update(dict.fromkeys(simplify_privates(context, program)))
        if sweep.SIGNATURES in self.sweeps and len(self.module.functions) > 1:
            changed.update(dict.fromkeys(drop_unused_results(context, program)))
            for function, calls in program.graph.call_sites.items():
                if calls and program.can_change_signature(function) and propagate_constant_arguments(function, calls):
                    changed[function] = None
        if changed:
            context.report(sweep.SIGNATURES)
        return changed
