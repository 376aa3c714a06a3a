"""What the values of specialization constants may decide in a function: values, selects, phis and branches.

Branches in a continue construct are left alone, since every path through one must reach its back edge. So are all those
of a function that has no structure, or in which two ways that aren't exits part without a merge instruction: that is
valid only as long as some other branch names one of them.
"""

from __future__ import annotations

from spirula._core.analysis.constructs import Constructs
from spirula._core.grammar import Decoration, op
from spirula._core.grammar.opset import SPEC_CONSTANTS
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.nodes import Inst
from spirula._core.optimize.context import Context
from spirula._core.optimize.values.algebra import KNOWN_CONSTANTS
from spirula._core.semantics.operations import is_evaluable
from spirula._core.variants.plan import AND, FIXED, FOLD, OR, PHI, SELECT


@final
class Choices:
    """The function has no unreachable code, and its blocks are in structural order."""

    def __init__(self, context: Context, function: Function, *, is_opaque: bool) -> None:
        blocks = function.blocks
        self.context: Final = context
        self.constructs: Final = Constructs(blocks)
        self.header_of: Final = {block.merge_block: block for block in blocks if block.merge is not None}
        self.is_regular: Final = context.is_structured and not is_opaque and self._parts_only_at_headers(blocks)
        self.kinds: Final[dict[Inst, int]] = {}
        self.branches: Final[set[Block]] = set()
        self._may_be_known: Final[set[Inst]] = set()
        self._branches_before: Final = [0]  # by block index
        if not is_opaque:
            for block in blocks:
                self._visit(block)

    def may_become_known(self, value: Inst) -> bool:
        return value.op in SPEC_CONSTANTS or value in self._may_be_known

    def is_left_alone(self, block: Block) -> bool:
        return not self.is_regular or self.constructs.is_under_continue(block)

    def _parts_only_at_headers(self, blocks: list[Block]) -> bool:
        exits = set(self.header_of)
        exits.update(
            [each.continue_block for each in blocks if each.is_loop_header and each.continue_block is not each]
        )
        for block in blocks:
            if block.merge is None or block.is_loop_header:
                if len([to for to in block.successors if to.index > block.index and to not in exits]) > 1:
                    return False
        return True

    def _visit(self, block: Block) -> None:
        for inst in block.insts:
            kind = self._kind_of(inst)
            if kind != FIXED:
                self.kinds[inst] = kind
                results = inst.args[1:] if kind == SELECT else inst.args
                if any(self._may_be_constant(result) for result in results):
                    self._may_be_known.add(inst)
        if len(block.successors) > 1 and not self.is_left_alone(block):
            if self.may_become_known(block.terminator.condition):
                self.branches.add(block)
        self._branches_before.append(len(self.branches))

    def _may_be_constant(self, value: Inst) -> bool:
        return value.op in KNOWN_CONSTANTS or self.may_become_known(value)

    def _kind_of(self, inst: Inst) -> int:
        code = inst.op
        if code == op.Phi:
            return PHI if self._may_lose_edges(inst.parent) and self._is_replaceable(inst) else FIXED
        # A copy is what hides a constant from a validator.
        if not is_evaluable(code) or code == op.CopyObject:
            return FIXED
        if not any(self.may_become_known(arg) for arg in inst.args) or not self._is_replaceable(inst):
            return FIXED
        if code == op.Select:
            return SELECT if self.may_become_known(inst.condition) else FIXED
        if code == op.LogicalAnd or code == op.LogicalOr:
            return AND if code == op.LogicalAnd else OR
        is_foldable = all(arg.is_literal or self._may_be_constant(arg) for arg in inst.args)
        return FOLD if is_foldable and inst.type.scalar.is_scalar else FIXED

    def _is_replaceable(self, inst: Inst) -> bool:
        if inst.type.is_pointer or inst.has_decoration(Decoration.NonUniform):
            return False
        return self.context.is_plain_data(inst.type) and not self.context.effects(inst)

    def _may_lose_edges(self, block: Block) -> bool:
        if block.is_loop_header or self.is_left_alone(block):
            return False
        header = self.header_of.get(block) or self.constructs.around(block).header
        return self._branches_before[block.index] > self._branches_before[0 if header is None else header.index]
