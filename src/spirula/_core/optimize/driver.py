"""Runs the pass table, as its docstring sets out.

Functions are simplified callees first, so the decision to copy one is made on its final size. One with a single call
is not simplified by itself but moved into its caller, which keeps a long chain of calls linear. What a round learns
about the whole program (constant arguments, unused results, Private variables) starts another for those affected.
"""

from __future__ import annotations

from spirula._core.errors import InputError
from spirula._core.grammar import op
from spirula._core.grammar.opset import OpSet
from spirula._core.hints import Callable, Final, TypeAlias, final
from spirula._core.ir.blocks import Function
from spirula._core.ir.module import Module
from spirula._core.optimize import passes
from spirula._core.optimize.calls.inline_policy import Policy
from spirula._core.optimize.calls.program import forget_removed_functions
from spirula._core.optimize.module.marks import restore_pins, take_pins
from spirula._core.optimize.options import Options
from spirula._core.optimize.pass_kinds import EVERY_ROUND, FIRST_ROUND, FunctionPass, ModulePass
from spirula._core.optimize.work import DONE, MORE_MEMORY, MORE_VALUES, FunctionWork, ModuleWork

AfterPass: TypeAlias = Callable[[str, Module], None]
"""Gets each pass's name when it has run, and the module, which is fit to be written."""

_MAX_PROGRAM_ROUNDS: Final = 3
_MAX_FUNCTION_ROUNDS: Final = 8
_CONTINUATIONS: Final = OpSet(
    op.TypeStructContinuedINTEL, op.ConstantCompositeContinuedINTEL, op.SpecConstantCompositeContinuedINTEL
)


def optimize_module(module: Module, options: Options, after_pass: AfterPass | None = None) -> tuple[str, ...]:
    """Optimize a valid module in place. Returns the warnings."""
    work = ModuleWork(module, options)
    driver = _Driver(work, after_pass)
    work.simplify = driver.simplify
    driver.run()
    work.simplify = work.variants = None  # Without these cycles, it is all freed while the collector is paused.
    return tuple(work.warnings)


def has_continuations(module: Module) -> bool:
    """A long composite continues in the instructions after it, which no pass would keep together."""
    return any(inst.op in _CONTINUATIONS for inst in module.globals)


@final
class _Driver:
    def __init__(self, work: ModuleWork, after_pass: AfterPass | None) -> None:
        self.work: Final = work
        self.module: Final = work.module
        self.after_pass: Final = after_pass
        self.unreported: list[str] = []
        self.inlining: Final = self.wanted(passes.INLINING)
        self.before_rounds: Final = self.wanted(passes.BEFORE_ROUNDS)
        self.round: Final = self.wanted(passes.ROUND)
        self.after_rounds: Final = self.wanted(passes.AFTER_ROUNDS)
        self.parameters: Final = self.wanted(passes.PARAMETERS)

    def wanted(self, rows: list[FunctionPass]) -> list[FunctionPass]:
        return [row for row in rows if row.is_wanted(self.work.options)]

    def run(self) -> None:
        self.run_on_module(passes.DECLARATIONS)
        if has_continuations(self.module):
            if asked := [row.name for row in passes.REWRITES if row.is_wanted(self.work.options)]:
                raise InputError(f"{asked[0]} can't rewrite a module that has continued composites; leave it out")
            return
        self.run_on_module(passes.PROGRAM)
        if self.changes_functions():
            self.optimize_functions()
        self.run_on_module(passes.REWRITES)
        self.run_on_module(passes.FINISH)

    def changes_functions(self) -> bool:
        if self.round or self.inlining or self.before_rounds or self.parameters:
            return True
        rows = passes.PREPARATION + passes.WHOLE_PROGRAM
        return any(row.can_be_asked_for and row.is_wanted(self.work.options) for row in rows)

    def optimize_functions(self) -> None:
        work = self.work
        work.revisit(self.module.functions)
        self.run_on_module(passes.PREPARATION)
        self.visit_callees_first()
        for _ in range(_MAX_PROGRAM_ROUNDS - 1):
            work.changed = {}
            self.run_on_module(passes.WHOLE_PROGRAM)
            if not work.changed and not Policy(work).moves_any():
                break
            self.visit_callees_first()

    def visit_callees_first(self) -> None:
        work, program = self.work, self.work.program
        policy = work.policy = Policy(work)
        postponed: list[Function] = []
        for function in program.graph.bottom_up:
            if function in program.opaque:
                continue
            if policy.will_move(function):
                postponed.append(function)
                continue
            visit = self.simplify(function)
            self.run_on_function(self.parameters, visit, MORE_VALUES)
            if program.graph.call_sites[function] and function not in program.recursive:
                work.context.summarize(function)
            policy.finished(function)
        for function in reversed(postponed):
            if function.blocks:
                self.simplify(function)
        if len(self.module.functions) > 1:
            program.refresh(self.module.functions)
            program.remove_unused_functions()

    def simplify(self, function: Function) -> FunctionWork:
        work = FunctionWork(self.work, function)
        if self.run_on_function(self.inlining, work, MORE_VALUES) == DONE and function not in self.work.changed:
            return work
        self.run_on_function(self.before_rounds, work, MORE_VALUES)
        left = MORE_VALUES | MORE_MEMORY
        for _ in range(_MAX_FUNCTION_ROUNDS):
            if function.entry.body_start == 0:
                left &= ~MORE_MEMORY  # There are no variables.
            if left == DONE:
                break
            left = self.run_on_function(self.round, work, left)
            work.is_first_round = False
        self.run_on_function(self.after_rounds, work, MORE_VALUES)
        return work

    def run_on_module(self, rows: list[ModulePass]) -> None:
        for row in rows:
            if row.is_wanted(self.work.options):
                row.run(self.work)
                self.report(row.name)

    def run_on_function(self, rows: list[FunctionPass], work: FunctionWork, due: int) -> int:
        """`due` is what the last round left, and the result what this one leaves."""
        left = DONE
        for row in rows:
            is_due = work.is_first_round if row.rounds == FIRST_ROUND else due & MORE_MEMORY != 0
            if is_due or row.rounds == EVERY_ROUND:
                work.begin_pass(row.needs)
                left |= row.run(work)
                work.end_pass(row.keeps)
                if self.after_pass is not None:
                    self.unreported.append(row.name)
                    if row.is_complete:
                        self.report("+".join(self.unreported))
                        self.unreported = []
        return left

    def report(self, name: str) -> None:
        after_pass, module = self.after_pass, self.module
        if after_pass is None:
            return
        # A function whose body has moved into its caller stays listed until the round ends.
        functions = module.functions
        module.functions = [function for function in functions if function.blocks or function.inst.linkage >= 0]
        forget_removed_functions(module)
        pinned = take_pins(self.work)
        after_pass(name, module)
        restore_pins(pinned)
        module.functions = functions
