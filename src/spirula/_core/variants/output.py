"""Write a variant: copy the spans that it needs, and mend the branches, phis and operands between and in them.

A block that only one jump leads to joins the block before it. A merge block or a continue target that is never reached,
but that a remaining construct names, is written empty.
"""

from __future__ import annotations

from spirula._core.formats.words import WordBuffer
from spirula._core.grammar import op
from spirula._core.hints import Final, final
from spirula._core.variants.constraints import is_safe_size
from spirula._core.variants.encoding import add, add_composite, add_scalar, begin
from spirula._core.variants.folding import AS_CONTINUATION, BY_ONE_JUMP, UNREACHED, Folding
from spirula._core.variants.liveness import Liveness
from spirula._core.variants.plan import SPEC, Entry, Node, Phi, Plan, Routine, Span, Stretch

_BOUND_WORD: Final = 3


@final
class Variant:
    """The module with the constants frozen at these `bits`, by SpecId. It is valid unless `is_in_doubt`."""

    def __init__(self, plan: Plan, bits: dict[int, int]) -> None:
        liveness = Liveness(plan, Folding(plan, bits))
        self.binary: Final = _Writer(plan, liveness).write()
        self.bound: Final = liveness.bound
        self.is_in_doubt: Final = _is_in_doubt(plan, liveness)


def _is_in_doubt(plan: Plan, liveness: Liveness) -> bool:
    values, is_live = liveness.folding.values, liveness.is_live
    for node in plan.constrained:
        if is_live[node.group.index] and values[node.slot] is not None:
            return True
    for node in plan.computed:
        if values[node.slot] is not None:
            return True
    for node in plan.sizes:
        size = values[node.slot]
        if is_live[node.group.index] and size is not None and not is_safe_size(node.inst.type, size):
            return True
    return False


@final
class _Writer:
    def __init__(self, plan: Plan, liveness: Liveness) -> None:
        self.plan: Final = plan
        self.liveness: Final = liveness
        self.folding: Final = liveness.folding
        self.is_live: Final = liveness.is_live
        self.words = WordBuffer()
        self.label = 0  # of the block that is being written
        self.last_labels: Final = [0] * plan.stretch_count
        self.jump: Stretch | None = None  # where that block goes, until we know whether it is joined
        self.is_plain: Final = bytearray(len(plan.values))  # by slot: a specialization constant that no longer is one

    def write(self) -> bytes:
        plan = self.plan
        # Only writing the functions shows which labels keep their names.
        for routine in plan.routines:
            if self.is_live[routine.group.index]:
                self.function(routine)
            self.declarations(routine.trailing)
        functions, self.words = self.words, WordBuffer()
        self.words.append_run(plan.opening)
        self.words.put(_BOUND_WORD, self.liveness.bound)
        for entry in plan.entries:
            self.entry_point(entry)
        self.declarations(plan.declarations)
        return b"".join([self.words.to_bytes(), self.liveness.new_constants.to_bytes(), functions.to_bytes()])

    # Declarations

    def entry_point(self, entry: Entry) -> None:
        words = self.words
        listed = [variable.id for variable in entry.interface if self.is_live[variable.group.index]]
        begin(words, entry.opcode, len(entry.operands) // 4 + len(listed))
        words.append_run(entry.operands)
        for number in listed:
            words.append(number)

    def declarations(self, spans: list[Span]) -> None:
        for span in spans:
            if self.is_live[span.index]:
                spec = span.spec
                if spec is None or not self.write_frozen(spec):
                    self.words.append_run(span.data)

    def write_frozen(self, spec: Node) -> bool:
        """An expression that gives a composite stays one, of its frozen operands."""
        inst = spec.inst
        if self.liveness.is_frozen_scalar(spec):
            bits = self.folding.values[spec.slot]
            assert bits is not None
            add_scalar(self.words, inst.type, spec.id, bits)
        elif inst.op == op.SpecConstantComposite and all(self.is_constant(part) for part in spec.operands):
            add_composite(self.words, inst.type, spec.id, [part.id for part in spec.operands])
        else:
            return False
        self.is_plain[spec.slot] = 1
        return True

    def is_constant(self, node: Node) -> bool:
        if node.kind == SPEC:
            return self.is_plain[node.slot] != 0
        return node.inst.is_constant or node.inst.op == op.Undef

    # Functions

    def function(self, routine: Routine) -> None:
        folding = self.folding
        self.words.append_run(routine.opening)
        for stretch in routine.stretches:
            if folding.entered[stretch.index] != UNREACHED:
                self.enter(stretch)
                for span in stretch.spans:
                    if self.is_live[span.index]:
                        self.span(span)
                self.last_labels[stretch.index] = self.label
                self.leave(stretch)
            elif folding.named[stretch.index]:
                self.empty_block(stretch)
        begin(self.words, op.FunctionEnd, 0)

    def enter(self, stretch: Stretch) -> None:
        folding, index = self.folding, stretch.index
        is_next = self.jump is stretch and folding.entered[index] == BY_ONE_JUMP
        if is_next and stretch.may_join and not folding.named[index]:
            self.jump = None
            return
        self.write_jump()
        self.words.append_run(stretch.opening)
        self.label = stretch.label
        self.is_live[stretch.label_group.index] = 1

    def empty_block(self, stretch: Stretch) -> None:
        self.write_jump()
        add(self.words, op.Label, [stretch.label])
        if self.folding.named[stretch.index] == AS_CONTINUATION:
            self.jump = stretch.loop
        else:
            begin(self.words, op.Unreachable, 0)

    def write_jump(self) -> None:
        target = self.jump
        if target is not None:
            begin(self.words, op.Branch, 1)
            self.words.append(target.label)
            self.jump = None

    def leave(self, stretch: Stretch) -> None:
        folding, words, branch = self.folding, self.words, stretch.branch
        if branch is None:
            return
        only, selector = folding.only_target[stretch.index], stretch.selector
        if only is None:
            header = stretch.leaves if folding.inherits[stretch.index] else stretch
            if header is not None and header.declaration:
                words.append_run(header.declaration)
            self.span(branch)
        elif selector is not None and folding.keeps_switch(stretch):
            words.append_run(stretch.declaration)
            add(words, op.Switch, [self.liveness.stand_in(selector).id, only.label])
        else:
            self.jump = only
            if stretch.continuation is not None:
                words.append_run(stretch.declaration)
                self.write_jump()

    def span(self, span: Span) -> None:
        phi = span.phi
        if phi is not None:
            self.phi(phi)
            return
        words = self.words
        start = words.append_run(span.data)
        for site in span.sites:
            words.put(start + site.offset, self.liveness.stand_in(site.node).id)
        for offset in span.label_sites:
            words.put(start + offset, self.label)
        if span.last_label:
            self.label = span.last_label

    def phi(self, phi: Phi) -> None:
        folding, stretch, words = self.folding, phi.stretch, self.words
        count = 0
        for edge in phi.edges:
            if edge.is_back or folding.is_taken(edge, stretch):
                count += 1
        begin(words, op.Phi, 2 + 2 * count)
        words.append(int(phi.node.inst.type.id))
        words.append(phi.node.id)
        for edge in phi.edges:
            if folding.is_taken(edge, stretch):
                words.append(self.liveness.stand_in(edge.value).id)
                words.append(edge.label if edge.is_back else self.last_labels[edge.source.index])
            elif edge.is_back:  # from an empty continue target, so any value will do
                words.append(phi.node.id)
                words.append(edge.source.label)
