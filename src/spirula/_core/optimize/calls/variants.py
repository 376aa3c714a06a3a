"""Inline a call for what that frees, and not only for its size.

    int pick(int mode, int a, int b) { switch (mode) { ...20 cases... } }
    x = pick(2, a, b);   y = pick(7, a, b);                                   →     x = a + b;   y = b;

Where constant arguments would settle a choice in the callee, a *variant* of it is made with those constants, and is
simplified. The calls use it if it turns out small, and it is then inlined like any function. A call is also inlined if
an array would have to be copied for it (`array_flow.py`). A variant does just what the callee does for its constants.
All the variants together are at most a few times as large as the module, whether they are used or not.
"""

from __future__ import annotations

from spirula._core.analysis.callgraph import calls_in
from spirula._core.grammar import op
from spirula._core.grammar.opset import OpSet
from spirula._core.hints import Final, TypeAlias, final
from spirula._core.ir.blocks import Function
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.optimize.calls.array_flow import ArrayFlow, copying_size, passes_arrays
from spirula._core.optimize.calls.inline_policy import Policy, inline_under, keeps_meaning
from spirula._core.optimize.calls.program import code_size
from spirula._core.optimize.values.algebra import KNOWN_CONSTANTS
from spirula._core.optimize.work import DONE, MORE_MEMORY, MORE_VALUES, FunctionWork, ModuleWork
from spirula._core.rewrite.clone import clone_function, update_signature
from spirula._core.rewrite.debug_variables import drop_lost_declarations
from spirula._core.semantics.effects import is_always_pure

_Constants: TypeAlias = tuple[Inst, ...]  # one for each argument; NOTHING where it isn't constant

_MAX_NESTING: Final = 8  # of variants that are made while another is simplified
_BUDGET_PER_INSTRUCTION: Final = 4
_ALWAYS_TRIED: Final = 16  # instructions, so few that a zero or a one may leave none
_LEAST_BUDGET: Final = 20_000
_CHOICES: Final = OpSet(op.BranchConditional, op.Switch, op.Select, op.LogicalAnd, op.LogicalOr, op.ReturnValue)


def inline_what_frees(work: FunctionWork) -> int:
    whole = work.whole
    policy = whole.policy
    if policy is None or not policy.sizes or not whole.context.is_structured:
        return DONE
    calls = [call for call in calls_in(work.function) if call.callee in policy.sizes and _can_vary(call)]
    if not calls:
        return DONE
    variants = whole.variants
    if variants is None or variants.policy is not policy:
        variants = whole.variants = Variants(whole, policy)
    chosen = variants.for_constants(calls) or variants.for_arrays(work.function, calls)
    if not chosen:
        return DONE
    for call, (variant, constants) in chosen.items():
        others = [argument for argument, constant in zip(call.arguments, constants, strict=True) if constant is NOTHING]
        call.args = [variant.inst] + others
    inline_under(policy, work)
    return MORE_VALUES | MORE_MEMORY


def _can_vary(call: Inst) -> bool:
    pairs = zip(call.callee.parameters, call.arguments, strict=True)
    return all(parameter.type is argument.type and keeps_meaning(parameter) for parameter, argument in pairs)


@final
class Variants:
    """For one round of the driver. Those that no call uses go with the other dead functions at its end."""

    def __init__(self, work: ModuleWork, policy: Policy) -> None:
        self.work: Final = work
        self.policy: Final = policy
        self.made: Final[dict[tuple[Function, _Constants], Function]] = {}
        self.settling: Final[dict[tuple[Function, int], bool]] = {}
        self.array_summaries: Final[dict[Function, int]] = {}
        self.sizes_in_place: Final[dict[Function, int]] = {}  # without what only copies
        self.nesting = 0
        if work.variant_budget is None:
            size = sum(function.instruction_count() for function in work.module.functions)
            work.variant_budget = max(_LEAST_BUDGET, _BUDGET_PER_INSTRUCTION * size)

    def for_constants(self, calls: list[Inst]) -> dict[Inst, tuple[Function, _Constants]]:
        groups: dict[Function, dict[_Constants, list[Inst]]] = {}
        for call in calls:
            known = _mask([argument.op in KNOWN_CONSTANTS for argument in call.arguments])
            is_small = self.policy.sizes[call.callee] <= _ALWAYS_TRIED
            if known and (is_small or self.settles_choice(call.callee, known, _MAX_NESTING)):
                constants = tuple([each if each.op in KNOWN_CONSTANTS else NOTHING for each in call.arguments])
                groups.setdefault(call.callee, {}).setdefault(constants, []).append(call)
        chosen: dict[Inst, tuple[Function, _Constants]] = {}
        for callee, by_constants in groups.items():
            self.choose(callee, by_constants, chosen)
        return chosen

    def choose(
        self, callee: Function, groups: dict[_Constants, list[Inst]], chosen: dict[Inst, tuple[Function, _Constants]]
    ) -> None:
        """Each variant that pays by itself, or all of them if together they are smaller than the callee."""
        policy = self.policy
        tried: list[tuple[Function, _Constants, int]] = []
        total, count = 0, 0
        for constants, calls in groups.items():
            variant = self.variant(callee, constants)
            if variant is not None:
                size = code_size(variant)
                tried.append((variant, constants, size))
                total, count = total + (size - 2) * len(calls), count + len(calls)
        replaces_callee = policy.has_no_other_calls(callee, count) and total <= policy.sizes[callee] + count
        for variant, constants, size in tried:
            # A call's cost counts on what each constant will fold, which in a variant is folded already.
            spent = len(constants) - constants.count(NOTHING) if self.work.options.for_size else 0
            if replaces_callee or policy.is_no_larger(size + spent, groups[constants][0]):
                policy.worth_copying[variant] = size
                chosen.update(dict.fromkeys(groups[constants], (variant, constants)))

    def for_arrays(self, function: Function, calls: list[Inst]) -> dict[Inst, tuple[Function, _Constants]]:
        context = self.work.context
        calls = [call for call in calls if passes_arrays(context, call.callee)]
        if context.options.for_size:
            calls = [call for call in calls if self.policy.is_no_larger(self.size_in_place(call.callee), call)]
        if not calls:
            return {}
        self.summarize_arrays()
        flow = ArrayFlow(context, function, self.array_summaries)
        chosen: dict[Inst, tuple[Function, _Constants]] = {}
        for call in calls:
            constants = tuple([NOTHING] * len(call.arguments))
            # Inlining gives a callee one exit, which the calls that stay have no use for. So it gets a variant too.
            variant = self.variant(call.callee, constants) if flow.hides_copy(call) else None
            if variant is not None and self.spend(self.policy.sizes[call.callee]):
                self.policy.worth_copying[variant] = self.policy.sizes[call.callee]
                chosen[call] = (variant, constants)
        return chosen

    def size_in_place(self, function: Function) -> int:
        if function not in self.sizes_in_place:
            self.sizes_in_place[function] = self.policy.sizes[function] - copying_size(function)
        return self.sizes_in_place[function]

    def summarize_arrays(self) -> None:
        """The policy lists callees first."""
        context, waiting = self.work.context, self.policy.unsummarized
        for function in waiting:
            if passes_arrays(context, function):
                self.array_summaries[function] = ArrayFlow(context, function, self.array_summaries).summary()
        waiting.clear()

    def spend(self, size: int) -> bool:
        budget = self.work.variant_budget
        if budget is None or size > budget:
            return False
        self.work.variant_budget = budget - size
        return True

    def variant(self, callee: Function, constants: _Constants) -> Function | None:
        found = self.made.get((callee, constants))
        if found is None and self.nesting < _MAX_NESTING and self.spend(self.policy.sizes[callee]):
            found = self.made[callee, constants] = self.make(callee, constants)
        return found

    def make(self, callee: Function, constants: _Constants) -> Function:
        work = self.work
        variant = clone_function(callee, {})
        for parameter, constant in zip(variant.parameters, constants, strict=True):
            if constant is not NOTHING:
                parameter.replace_with(constant)
        variant.header.sweep()
        drop_lost_declarations(variant)
        update_signature(work.module, variant)
        work.module.functions.append(variant)
        work.program.graph.calls[variant] = []  # The callee has nothing left for the inliner.
        self.policy.count_calls_in(variant)
        if len(variant.parameters) < len(constants) and work.simplify is not None:
            self.nesting += 1
            work.revisit([variant])
            work.simplify(variant)
            self.nesting -= 1
        work.context.summarize(variant)
        return variant

    def settles_choice(self, function: Function, known: int, depth: int) -> bool:
        """Whether a condition or the result follows from the parameters whose bits are in `known`."""
        found = self.settling.get((function, known))
        if found is None:
            found = depth > 0 and self.spend(self.policy.sizes[function] >> 3) and self.search(function, known, depth)
            self.settling[function, known] = found
        return found

    def search(self, function: Function, known: int, depth: int) -> bool:
        derived = {parameter for index, parameter in enumerate(function.parameters) if known >> index & 1}
        for block in function.blocks:
            for inst in block.insts:
                if derived.isdisjoint(inst.args):
                    continue
                if inst.op in _CHOICES and (inst.args[0] in derived or inst.type.op == op.TypeBool):
                    return True
                are_known = [arg in derived or arg.op in KNOWN_CONSTANTS or arg.is_literal for arg in inst.args]
                if inst.op == op.FunctionCall and inst.callee in self.policy.sizes:
                    if self.settles_choice(inst.callee, _mask(are_known[1:]), depth - 1):
                        return True
                elif is_always_pure(inst.op) and all(are_known):
                    derived.add(inst)
        return False


def _mask(flags: list[bool]) -> int:
    return sum(1 << index for index, flag in enumerate(flags) if flag)
