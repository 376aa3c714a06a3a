"""The last step for descriptors: what invocations may choose differently gets NonUniform, or code that needs none."""

from __future__ import annotations

from spirula._core.analysis.callgraph import CallGraph
from spirula._core.analysis.descriptors import may_have_non_uniform
from spirula._core.analysis.uniformity.program import Uniformity
from spirula._core.grammar import Decoration
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.builder import Builder
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.legalize.control.candidates import Candidates, forbidden_indices
from spirula._core.legalize.control.gradients import take_gradients
from spirula._core.legalize.options import Change
from spirula._core.rewrite.non_uniform import spread_non_uniform


def settle_divergence(
    module: Module, switches: dict[Block, list[Inst]], indexable: set[int], changes: list[Change]
) -> None:
    """`switches` has the header of each new switch whose accesses need their neighbours, with those accesses."""
    if spread_non_uniform(module):
        reason = "they are chosen by a value that is marked so"
        changes.append(Change("non-uniform", "marked pointers and handles NonUniform", reason))
    marked = [inst for inst in module.instructions() if inst.annotations and inst.has_decoration(Decoration.NonUniform)]
    functions: dict[Function, None] = {
        inst.parent.function: None for inst in marked if forbidden_indices(inst, indexable)
    }
    if switches or functions:
        uniformity = Uniformity(module, CallGraph(module))
        divergent = [header for header in switches if not uniformity.is_uniform(header.terminator.condition, header)]
        plans = [Candidates(module, function, indexable, uniformity) for function in functions]
        for header in divergent:
            ending = header.take_ending()
            take_gradients(Builder(module, header, ending[0].loc), switches[header], changes)
            header.extend(ending)
        for plan in plans:
            plan.rewrite(changes)
    if marked and not may_have_non_uniform(module):
        # The rewriting of pointers marks what it may mix, for this step, even where the module can't say so.
        for inst in module.instructions():
            inst.undecorate(Decoration.NonUniform)
