"""rust-gpu compiles whole crates, and marks what SPIR-V can't express. That is an error only if a shader reaches it.

What is marked needn't be valid, so all that nothing reaches goes, and what is still marked after that is reported.
"""

from __future__ import annotations

from spirula._core.analysis.callgraph import CallGraph
from spirula._core.analysis.cfg import reachable_order
from spirula._core.grammar import Decoration, op
from spirula._core.ir.describe import input_error, quoted
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.ir.problem import Problem
from spirula._core.legalize.emit.leftovers import drop_unless_used, redirect
from spirula._core.legalize.options import Options
from spirula._core.legalize.signatures import fixed_functions
from spirula._core.legalize.structure.declared import keep_only


def drop_unreachable(module: Module, options: Options) -> None:
    for function in module.functions:
        if function.blocks:
            keep_only(function, dict.fromkeys(reachable_order(function)))
    reached = dict.fromkeys(CallGraph(module).reachable_from(fixed_functions(module, [])))
    gone = {function.inst: NOTHING for function in module.functions if function not in reached}
    module.set_functions([function for function in module.functions if function in reached])
    redirect(module, gone)
    drop_unless_used(module, [inst for inst in module.globals if _may_go(inst, options)])


def _may_go(inst: Inst, options: Options) -> bool:
    if inst.has_decoration(Decoration.SpecId) or inst.has_decoration(Decoration.BuiltIn) or inst.linkage >= 0:
        return False
    if inst.op == op.Variable:
        return not (options.preserves_resources and inst.has_decoration(Decoration.Binding))
    return inst.is_type or inst.is_constant or inst.op == op.Undef


def refuse_deferred_errors(module: Module, deferred: dict[Inst, list[str]]) -> None:
    insts = module.instructions() if deferred else []
    marked = [inst for inst in insts if inst in deferred]
    if not marked:
        return
    users: dict[Inst, Inst] = {}
    for inst in reversed(insts):
        for used in [inst.type, *inst.args]:
            if used is not inst and (inst.block is not None or used not in users):
                users[used] = inst
    problems: list[Problem] = []
    for inst in marked:
        for words in deferred[inst]:
            problem = Problem("rust-deferred-error", words, inst)
            problem.notes = _way_to(inst, users)
            problems.append(problem)
    raise input_error("rust-gpu can't compile code that a shader reaches", problems)


def _way_to(inst: Inst, users: dict[Inst, Inst]) -> list[str]:
    """The nearest functions on one way from an entry point."""
    notes: list[str] = []
    for _ in range(8):
        user = users.get(inst if inst.block is None else inst.block.function.inst)
        if user is None:
            break
        if user.block is not None:
            notes.append(f"{'used in' if inst.block is None else 'called by'} {quoted(user.block.function.inst)}")
        inst = user
    return notes
