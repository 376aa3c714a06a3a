"""Which run-time indices into arrays of descriptors may differ between invocations, and which may be marked so.

An index that goes through a choice is only as uniform as the choice. Indices that different instructions make are kept
apart by tags, but one instruction that runs several times makes several indices too.
"""

from __future__ import annotations

from spirula._core.analysis.callgraph import CallGraph
from spirula._core.analysis.constructs import Constructs
from spirula._core.grammar import Capability, Decoration, Dim, StorageClass, op
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Function
from spirula._core.ir.nodes import Inst

_STORAGE: Final = 2  # the Sampled operand of an image type that is read and written without a sampler


def non_uniform_capability(storage_class: int, descriptor: Inst) -> int:
    """The capability that lets invocations index an array of these differently."""
    while descriptor.is_array or descriptor.op == op.TypeSampledImage:
        descriptor = descriptor.element
    if descriptor.op == op.TypeImage:
        dim, is_storage = descriptor.args[1].value, descriptor.args[5].value == _STORAGE
        if dim == Dim.SubpassData:
            return Capability.InputAttachmentArrayNonUniformIndexing
        if dim == Dim.Buffer and is_storage:
            return Capability.StorageTexelBufferArrayNonUniformIndexing
        if dim == Dim.Buffer:
            return Capability.UniformTexelBufferArrayNonUniformIndexing
        if is_storage:
            return Capability.StorageImageArrayNonUniformIndexing
    if descriptor.op == op.TypeImage or descriptor.op == op.TypeSampler:
        return Capability.SampledImageArrayNonUniformIndexing
    if storage_class == StorageClass.UniformConstant:
        return Capability.ShaderNonUniform
    if storage_class == StorageClass.Uniform and descriptor.has_decoration(Decoration.Block):
        return Capability.UniformBufferArrayNonUniformIndexing
    return Capability.StorageBufferArrayNonUniformIndexing


@final
class Repetition:
    """Tells whether an invocation may run an instruction more than once."""

    def __init__(self, graph: CallGraph) -> None:
        self._graph = graph
        self._constructs: dict[Function, Constructs] = {}
        self._repeated: dict[Function, bool] = {}

    def repeats(self, inst: Inst) -> bool:
        if not self._repeated:
            for function in reversed(self._graph.bottom_up):
                calls = self._graph.call_sites[function]
                is_shared = len(calls) > 1 or function.is_exported
                self._repeated[function] = is_shared or any(self._repeats(call) for call in calls)
        return self._repeats(inst)

    def _repeats(self, inst: Inst) -> bool:
        block = inst.parent
        function = block.function
        if self._repeated.get(function, True) or block.is_loop_header:
            return True
        if function not in self._constructs:
            self._constructs[function] = Constructs(function)
        return self._constructs[function].around(block).loop is not None
