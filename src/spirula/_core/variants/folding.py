"""Work out a variant's values, and the way that its branches go.

    %c = OpIEqual %bool %mode %uint_1       (%mode is 1)
         OpSelectionMerge %end None
         OpBranchConditional %c %yes %no            →     OpBranch %yes
    %v = OpPhi %float %a %yes %b %no                      (uses of %v become uses of %a)

Blocks come in structural order, so one pass finds what is reached. Values come from `FloatRules.evaluate`, as the
optimizer's do. A construct whose branch is decided goes, unless something still leaves it early. Only the blocks
directly in an `if` can do that, so the first that does *inherits* the merge instruction. A switch stays with one
target, unless it is left by one plain jump from outside all remaining constructs. A loop always stays.
"""

from __future__ import annotations

from spirula._core.hints import Final, final
from spirula._core.semantics.constants import ConstantValues
from spirula._core.semantics.values import Value, is_defined
from spirula._core.variants.plan import FOLD, OR, PHI, SELECT, Edge, Node, Phi, Plan, Routine, Stretch

# How a stretch is entered.
UNREACHED: Final = 0
BY_ONE_JUMP: Final = 1
OTHERWISE: Final = 2
# What names it in a merge instruction that stays.
AS_MERGE: Final = 1
AS_CONTINUATION: Final = 2

_UNDECIDED: Final = -1


@final
class Folding:
    """`bits` are by SpecId. A function is folded when it is found to be needed."""

    def __init__(self, plan: Plan, bits: dict[int, int]) -> None:
        count = plan.stretch_count
        self.floats: Final = plan.floats
        self.values: Final = plan.values.copy()
        self.sources: Final[list[Node | None]] = [None] * len(plan.values)  # by slot: what a choice has chosen
        self.entered: Final = bytearray(count)
        self.named: Final = bytearray(count)
        self.inherits: Final = bytearray(count)
        self.only_target: Final[list[Stretch | None]] = [None] * count
        self._switch_depths: Final = [0] * count  # by merge block
        self._depth = 0  # of the constructs that stay, but for decided switches
        constants = ConstantValues(bits, use_defaults=plan.freezes_all)
        for node in plan.specs:
            self._learn(node, constants.of(node.inst))

    def fold(self, routine: Routine) -> None:
        if routine.stretches:
            self.entered[routine.stretches[0].index] = OTHERWISE
        for stretch in routine.stretches:
            if self.named[stretch.index] == AS_MERGE:
                self._depth -= 1
            if self.entered[stretch.index] != UNREACHED:
                for node in stretch.choices:
                    self._choose(node)
                self._leave(stretch)

    def is_taken(self, edge: Edge, target: Stretch) -> bool:
        index = edge.source.index
        if self.entered[index] == UNREACHED:
            return False
        only = self.only_target[index]
        return only is None or only is target

    def keeps_switch(self, stretch: Stretch) -> bool:
        """Of a stretch with only one target."""
        merge = stretch.merge
        return stretch.is_switch and merge is not None and self.entered[merge.index] == OTHERWISE

    def chosen(self, node: Node) -> Node:
        source = self.sources[node.slot] if node.kind >= FOLD else None
        return node if source is None else source

    # Values

    def _learn(self, node: Node, value: Value | None) -> None:
        if value is not None and is_defined(value):
            self.values[node.slot] = value

    def _choose(self, node: Node) -> None:
        kind = node.kind
        if kind == FOLD:
            if self.values[node.slot] is None:
                self._evaluate(node)
        elif kind == PHI:
            phi = node.group.phi
            assert phi is not None
            self._choose_edge(phi)
        else:
            operand = self._selected(node) if kind == SELECT else self._deciding(node)
            if operand is None:
                self._evaluate(node)
            else:
                self._forward(node, operand)

    def _evaluate(self, node: Node) -> None:
        for operand in node.operands:
            if self.values[operand.slot] is None:
                return
        self._learn(node, self.floats.evaluate(node.inst, [self.values[operand.slot] for operand in node.operands]))

    def _forward(self, node: Node, operand: Node) -> None:
        self.sources[node.slot] = self.chosen(operand)
        self.values[node.slot] = self.values[operand.slot]

    def _truth(self, node: Node) -> int:
        """What a Boolean is, or all the components of a Boolean vector."""
        value = self.values[node.slot]
        if value is None:
            return _UNDECIDED
        if not isinstance(value, list):
            truth: int = value
            return truth
        first: int = value[0]
        for lane in value:
            if lane != first:
                return _UNDECIDED
        return first

    def _selected(self, select: Node) -> Node | None:
        truth = self._truth(select.operands[0])
        return None if truth < 0 else select.operands[1 if truth else 2]

    def _deciding(self, node: Node) -> Node | None:
        """The operand that an `and` or an `or` comes down to."""
        decisive = 1 if node.kind == OR else 0
        for place in range(2):
            truth = self._truth(node.operands[place])
            if truth >= 0:
                return node.operands[place if truth == decisive else 1 - place]
        return None

    def _choose_edge(self, phi: Phi) -> None:
        """A value that comes by every edge dominates the phi."""
        only: Node | None = None
        for edge in phi.edges:
            if self.is_taken(edge, phi.stretch):
                if only is None:
                    only = edge.value
                elif self.chosen(only) is not self.chosen(edge.value):
                    value = self.values[only.slot]
                    if value is None or value != self.values[edge.value.slot]:
                        return
        if only is not None:
            self._forward(phi.node, only)

    # Branches

    def _leave(self, stretch: Stretch) -> None:
        only, merge, continuation = self._taken_target(stretch), stretch.merge, stretch.continuation
        self.only_target[stretch.index] = only
        if continuation is not None and continuation is not stretch:
            self.named[continuation.index] = AS_CONTINUATION
        if merge is not None:
            if only is None or continuation is not None:
                self._open_construct(merge)
            else:
                self._switch_depths[merge.index] = self._depth
        if only is None:
            self._inherit(stretch)
            for target in stretch.targets:
                self.entered[target.index] = OTHERWISE
        else:
            is_break = only.ends_switch and self._switch_depths[only.index] != self._depth
            self.entered[only.index] = OTHERWISE if is_break or self.entered[only.index] else BY_ONE_JUMP

    def _taken_target(self, stretch: Stretch) -> Stretch | None:
        if stretch.branch is None:
            return None
        selector, default = stretch.selector, stretch.default
        if selector is None or default is None:
            return stretch.targets[0] if len(stretch.targets) == 1 else None
        value = self.values[selector.slot]
        return None if value is None else stretch.cases.get(value, default)

    def _inherit(self, stretch: Stretch) -> None:
        header = stretch.leaves
        merge = None if header is None else header.merge
        if merge is not None and not self.named[merge.index]:
            self.inherits[stretch.index] = 1
            self._open_construct(merge)

    def _open_construct(self, merge: Stretch) -> None:
        self.named[merge.index] = AS_MERGE
        self._depth += 1
