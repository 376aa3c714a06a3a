"""Cut a binary into spans, and find the words in them that a variant may change."""

from __future__ import annotations

from spirula._core.formats.stream import Stream
from spirula._core.grammar import op
from spirula._core.hints import Final, final
from spirula._core.ir.nodes import LITERAL, NOTHING, WIDE_LITERAL, Inst
from spirula._core.variants.nodes import Nodes
from spirula._core.variants.plan import Site, Span


@final
class Cutter:
    """`insts` were read from the binary. Places are given by `Inst.position`, and a range leaves out its end."""

    def __init__(self, binary: bytes, insts: list[Inst]) -> None:
        starts = Stream(binary).starts
        self.count: Final = len(starts)
        self._binary: Final = binary
        self._offsets: Final = [0, *starts, len(binary) // 4]  # in words
        self._insts: Final = [NOTHING] * (len(starts) + 1)
        for inst in insts:
            self._insts[inst.position] = inst

    def before(self, end: int) -> bytes:
        return self.between(0, end)

    def between(self, start: int, end: int) -> bytes:
        return self._binary[4 * self._offsets[start] : 4 * self._offsets[end]]

    def spans(self, start: int, end: int, nodes: Nodes, seams: dict[int, Inst]) -> list[Span]:
        """A span also starts at each of the `seams`, in the block whose label is given there."""
        owners = nodes.groups.owners
        spans: list[Span] = []
        while start < end:
            stop = start + 1
            is_alone = owners[start].spec is not None  # It may be rewritten, though not the decoration before it.
            while stop < end and owners[stop] is owners[start] and stop not in seams and not is_alone:
                stop += 1
            span = Span(owners[start], self.between(start, stop))
            span.phi = span.group.phi
            span.spec = span.group.spec if self._insts[start].is_constant else None
            for position in range(start, stop):
                self._find_sites(span, position, self._offsets[start], nodes, seams.get(start, NOTHING))
            spans.append(span)
            start = stop
        return spans

    def _find_sites(self, span: Span, position: int, origin: int, nodes: Nodes, label: Inst) -> None:
        inst = self._insts[position]
        if inst.op == op.Label:
            span.last_label = inst.id
        offset = self._offsets[position + 1] - origin
        for arg in reversed(inst.args):
            offset -= _words_in(arg)
            if arg in nodes.kinds:
                span.sites.append(Site(offset, nodes.of(arg)))
            elif arg is label and inst.op == op.Phi:
                span.label_sites.append(offset)


def _words_in(operand: Inst) -> int:
    if not operand.is_literal or operand.op == LITERAL:
        return 1
    return 2 if operand.op == WIDE_LITERAL else (operand.value.bit_length() + 7) // 8 // 4 + 1
