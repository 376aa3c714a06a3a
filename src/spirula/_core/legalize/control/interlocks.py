"""One critical section for each fragment shader.

DXC wraps every access to a rasterizer-ordered view in a section of its own, but an invocation must enter exactly one.
A section that spans the whole entry point orders all the same accesses.
"""

from __future__ import annotations

from spirula._core.analysis.callgraph import CallGraph
from spirula._core.grammar import Capability, op
from spirula._core.grammar.opset import ENDS_INVOCATION
from spirula._core.hints import Final
from spirula._core.ir.blocks import Function
from spirula._core.ir.describe import quoted
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.legalize.options import Change

_KINDS: Final = [
    Capability.FragmentShaderSampleInterlockEXT,
    Capability.FragmentShaderPixelInterlockEXT,
    Capability.FragmentShaderShadingRateInterlockEXT,
]


def sections_in_callees(module: Module) -> list[Inst]:
    """The instructions that begin a section in a function other than an entry point."""
    if not any(inst.capability in _KINDS for inst in module.capabilities):
        return []
    entries = {entry.target for entry in module.entry_points}
    return [begin for function in module.functions if function.inst not in entries for begin in _begins(function)]


def merge_sections(module: Module, changes: list[Change]) -> None:
    if not sections_in_callees(module):
        return
    graph = CallGraph(module)
    entries = list({entry.function: None for entry in module.entry_points})
    locking = [entry for entry in entries if any(_begins(each) for each in graph.reachable_from([entry]))]
    for function in graph.reachable_from(locking):
        for block in function.blocks:
            block.insts = [
                inst
                for inst in block.insts
                if inst.op != op.BeginInvocationInterlockEXT and inst.op != op.EndInvocationInterlockEXT
            ]
    elsewhere = set(graph.reachable_from([entry for entry in entries if entry not in locking]))
    for function in graph.reachable_from(locking):
        for block in function.blocks if function not in elsewhere else []:
            code = block.terminator.op
            if code in ENDS_INVOCATION or (code == op.Return and function in locking):
                block.insert_at_end([Inst(op.EndInvocationInterlockEXT, NOTHING, [])])
    for function in locking:
        function.entry.insert_at_start([Inst(op.BeginInvocationInterlockEXT, NOTHING, [])])
        message = f"made all of {quoted(function.inst)} one critical section"
        changes.append(Change("interlock", message, "an invocation must enter exactly one"))


def _begins(function: Function) -> list[Inst]:
    return [inst for block in function.blocks for inst in block.insts if inst.op == op.BeginInvocationInterlockEXT]
