"""Edits to edges that leave the phis for later, and the flag that a jump sets when it can't go straight to its target.

    goto a;  ...  goto b;        →        flag = 1; goto gate;  ...  flag = 2; goto gate;
                                          gate: if (flag == 1) goto a; else goto b;

Only new, empty blocks ever come between a jump and its target. So a phi goes on naming the blocks that it named in the
input, until `finish` follows the new blocks back to those. The phis of a target behind a gate become variables, since
each gate on the way would need a copy of them.
"""

from __future__ import annotations

from spirula._core.analysis.cfg import Cfg
from spirula._core.grammar import op
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.builder import Builder
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import NOTHING, Inst, literal
from spirula._core.ir.phis import Edge, edges_of, set_edges
from spirula._core.rewrite.values import keep_precision, new_temporary, placeholder

_MOST_COMPARISONS: Final = 8  # A switch would capture the breaks of its cases, so a gate with few ways has none.
_MOST_SHARED: Final = 32  # Each is tried for each phi.


@final
class Rewiring:
    """New blocks go to the end of the function. `flagged` counts the jumps that set a flag."""

    def __init__(self, module: Module, function: Function) -> None:
        self.module: Final = module
        self.function: Final = function
        self.flagged = 0
        self.gates: Final[set[Block]] = set()  # the blocks that test a flag
        self._variables: list[Inst] = []
        self._carriers: Final[dict[Inst, list[Inst]]] = {}  # by type
        self._carried: Final[dict[tuple[Block, Inst], Inst]] = {}  # what each has at the end of a block

    def new_block(self) -> Block:
        block = self.function.new_block()
        self.function.blocks.append(block)
        return block

    def forwarder(self, target: Block) -> Block:
        block = self.new_block()
        Builder(self.module, block).branch(target)
        return block

    def dead_end(self) -> Block:
        block = self.new_block()
        Builder(self.module, block).emit(op.Unreachable, NOTHING, [])
        return block

    def split_ending(self, block: Block) -> Block:
        """Move the terminator to a new block, which this one then branches to."""
        tail = self.new_block()
        tail.extend(block.take_ending())
        Builder(self.module, block, tail.terminator.loc).branch(tail)
        return tail

    def compare(self, out: Builder, selector: Inst, cases: list[tuple[int, Block]], default: Block) -> None:
        """End a block with tests that do the work of a switch. Cases of one target that stand together share one."""
        boolean = self.module.types.boolean()
        is_chosen = NOTHING
        for index, (number, way) in enumerate(cases):
            is_equal = out.emit(op.IEqual, boolean, [selector, self.module.constants.scalar(selector.type, number)])
            is_chosen = is_equal if is_chosen is NOTHING else out.emit(op.LogicalOr, boolean, [is_chosen, is_equal])
            if index == len(cases) - 1 or cases[index + 1][1] is not way:
                following = default if index == len(cases) - 1 else self.new_block()
                out.branch_if(is_chosen, way, following)
                out.block, is_chosen = following, NOTHING

    def compare_instead(self, block: Block) -> None:
        switch = block.take_terminator()
        cases = [case for way in dict.fromkeys(switch.targets()[1:]) for case in switch.cases() if case[1] is way]
        cases = [case for case in cases if case[1] is not switch.default_target]
        self.compare(Builder(self.module, block, switch.loc), switch.condition, cases, switch.default_target)

    def variable(self, data_type: Inst) -> Inst:
        self._variables.append(new_temporary(self.module, data_type))
        return self._variables[-1]

    def _demote_phis(self, block: Block) -> None:
        taken: set[Inst] = set()
        for phi in block.phis():
            edges = [(value, source) for value, source in edges_of(phi) if value.op != op.Undef]
            variable = self._carrier(phi.type, edges, taken)
            taken.add(variable)
            for value, source in edges:
                if (source, variable) not in self._carried:
                    self._carried[source, variable] = value
                    store_at_end(source, variable, value)
            phi.op, phi.args = op.Load, [variable]

    def _carrier(self, of_type: Inst, edges: list[Edge], taken: set[Inst]) -> Inst:
        """Only one jump is under way at a time, so targets share these. Then few values pass through each gate."""
        shared = self._carriers.setdefault(of_type, [])
        for variable in shared:
            if variable not in taken and all(self._carried.get((at, variable), value) is value for value, at in edges):
                return variable
        variable = self.variable(of_type)
        if of_type.scalar.is_scalar and len(shared) < _MOST_SHARED:  # A pointer's would mix up their places.
            shared.append(variable)
        return variable

    def finish(self) -> None:
        cfg = Cfg(self.function)
        for block in [block for block in self.function.blocks if block.has_phis]:
            if self._is_behind_gate(block, cfg):
                self._demote_phis(block)
            else:
                self._mend_phis(block, cfg)
        self.function.entry.insert(0, self._variables)

    def _is_behind_gate(self, target: Block, cfg: Cfg) -> bool:
        seen = {source for _, source in edges_of(target.insts[0])}
        pending = cfg.predecessors(target)
        while pending:
            block = pending.pop()
            if block in self.gates:
                return True
            if block not in seen:
                seen.add(block)
                pending += cfg.predecessors(block)
        return False

    def _mend_phis(self, target: Block, cfg: Cfg) -> None:
        phis = target.phis()
        values: dict[Block, list[Inst]] = {}  # of each phi, at the end of a block
        for _, source in edges_of(phis[0]):
            values[source] = [NOTHING] * len(phis)
        for position, phi in enumerate(phis):
            for value, source in edges_of(phi):
                values[source][position] = value
        sources = cfg.predecessors(target)
        pending = sources[:]
        while pending:
            block = pending.pop()
            if block not in values:
                assert not block.label.position, "a block of the input has come between a phi and its source"
                earlier = cfg.predecessors(block)
                if missing := [source for source in earlier if source not in values]:
                    pending += [block, *missing]
                else:
                    values[block] = [
                        self._joined(block, phi, [(values[source][position], source) for source in earlier])
                        for position, phi in enumerate(phis)
                    ]
        for position, phi in enumerate(phis):
            set_edges(phi, [(values[source][position], source) for source in sources])

    def _joined(self, block: Block, phi: Inst, edges: list[Edge]) -> Inst:
        if not edges:
            return placeholder(self.module, phi.type)
        first = edges[0][0]
        if all(value is first for value, _ in edges):
            return first
        joined = Inst(op.Phi, phi.type, [])
        keep_precision(phi, joined)
        set_edges(joined, edges)
        block.insert(0, [joined])
        return joined


@final
class Flag:
    """A variable that says which block a jump is on its way to. Every jump that comes to a gate must have set it."""

    def __init__(self, rewiring: Rewiring) -> None:
        self._rewiring: Final = rewiring
        self._variable = NOTHING
        self._numbers: Final[dict[Block, int]] = {}

    def set(self, block: Block, target: Block) -> None:
        number = self._rewiring.module.constants.uint(self._number(target))
        store_at_end(block, self._variable, number)
        self._rewiring.flagged += 1

    def send(self, source: Block, gates: dict[Block, Block]) -> None:
        """Go to each key by way of its gate. With one key, setting the flag does no harm on the other edges."""
        ways: dict[Block, Block] = {}
        for target, gate in gates.items():
            ways[target] = gate if len(gates) == 1 else self._rewiring.forwarder(gate)
            self.set(source if len(gates) == 1 else ways[target], target)
        source.redirect(ways)

    def dispatch(self, gate: Block, ways: dict[Block, Block], otherwise: Block | None = None) -> None:
        """Fill an empty block: a jump to each key goes on to its value, and any other to `otherwise`."""
        module = self._rewiring.module
        default = otherwise or _commonest(list(ways.values()))
        cases = [(self._number(target), way) for target, way in ways.items() if way is not default]
        out = Builder(module, gate)
        if not cases:
            out.branch(default)
            return
        self._rewiring.gates.add(gate)
        flag = out.load(self._variable)
        if len(cases) > _MOST_COMPARISONS:
            operands = [operand for number, way in cases for operand in (literal(number), way.label)]
            out.emit(op.Switch, NOTHING, [flag, default.label, *operands])
            return
        self._rewiring.compare(out, flag, cases, default)

    def _number(self, target: Block) -> int:
        if self._variable is NOTHING:
            self._variable = self._rewiring.variable(self._rewiring.module.types.integer())
        return self._numbers.setdefault(target, len(self._numbers))


def is_short_switch(block: Block) -> bool:
    return len(block.successors) > 1 and len(block.terminator.cases()) <= _MOST_COMPARISONS


def store_at_end(block: Block, variable: Inst, value: Inst) -> None:
    """The types may differ, where the value is a pointer that tracing has yet to correct."""
    store = Inst(op.Store, NOTHING, [variable, value])
    store.loc = block.terminator.loc
    block.insert_at_end([store])


def _commonest(blocks: list[Block]) -> Block:
    counts: dict[Block, int] = {}
    best = blocks[0]
    for block in blocks:
        counts[block] = counts.get(block, 0) + 1
        if counts[block] >= counts[best]:
            best = block
    return best
