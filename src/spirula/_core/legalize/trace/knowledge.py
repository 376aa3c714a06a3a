"""What the analysis knows about the module as a whole, and how it looks up facts."""

from __future__ import annotations

from spirula._core.analysis.callgraph import CallGraph
from spirula._core.grammar import op
from spirula._core.grammar.opset import UNDEFINED_VALUES, OpSet
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Function
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.legalize.emit.descriptors import Repetition
from spirula._core.legalize.trace.carriers import CarrierTypes, is_aggregate
from spirula._core.legalize.trace.instances import Instance
from spirula._core.legalize.trace.places import (
    GLOBAL,
    Fact,
    Places,
    Root,
    Targets,
    TracedPlace,
    empty_fact,
    pointing_to,
)
from spirula._core.legalize.trace.pools import LEAST_POOLED, Pool, find_pools

COMPARISONS: Final = OpSet(op.PtrEqual, op.PtrNotEqual, op.PtrDiff)
_MERGES: Final = OpSet(op.Phi, op.Select, op.FunctionCall, op.CompositeConstruct, op.CompositeInsert)


@final
class Knowledge:
    """`fixed` are the functions that the outside calls, and `opaque` those whose bodies say nothing to their callers.

    `steps` are each function's instructions that can change a fact. `plain_stores` are the stores that can't make a
    holder differ between invocations that read it together. `past_loops` are the references that are made in a loop
    and used after it, where invocations that left on different trips meet again.
    """

    def __init__(
        self, module: Module, carriers: CarrierTypes, fixed: list[Function], opaque: list[Function], indexable: set[int]
    ) -> None:
        self.module = module
        self.carriers = carriers
        self.graph = CallGraph(module)
        self.fixed = dict.fromkeys(fixed)
        self.opaque = dict.fromkeys(opaque)
        # Only paths with their constants can show that two elements which go to an opaque function are different.
        takes_pointers = any(carriers.cells(each.type) for function in opaque for each in function.parameters)
        self.capabilities = module.enabled_capabilities()
        self.places = Places(carriers, indexable, keeps_constants=takes_pointers)
        self.repetition = Repetition(self.graph)
        self.compares_pointers = False
        self.merges_references = False
        self.steps: dict[Function, list[Inst]] = {}
        self.with_phis: dict[Function, None] = {}
        self.with_many_exits: dict[Function, None] = {}
        self.plain_stores: dict[Inst, None] = {}
        self.past_loops: dict[Inst, None] = {}
        self.pools: dict[Inst, Pool] = {}
        self.global_holders = [each for each in module.variables() if carriers.is_holder(each.type)]
        self.global_contents: dict[tuple[int, Root], Fact] = {}
        self._constant_facts: dict[Inst, Fact] = {}
        for function in module.functions:
            self._survey(function)
        for inst in module.globals:
            if inst.is_constant and carriers.cells(inst.type):
                self.constant_fact(inst)

    def is_tracked(self, instance: Instance, value: Inst) -> bool:
        return self.carriers.cells(value.type) > 0 or value in instance.facts

    def fact(self, instance: Instance, value: Inst) -> Fact:
        """What is known so far of a carrier, or of a native pointer that is used as a logical one."""
        found = instance.facts.get(value)
        if found is not None:
            return found
        cells = self.carriers.cells(value.type)
        if value.block is None or value.op == op.Variable or not cells:
            return self.constant_fact(value)
        pool = self.pools.get(value) if self.pools else None
        first = value if pool is None else pool.values[0]
        found = instance.facts[value] = empty_fact(cells) if first is value else self.fact(instance, first)
        return found

    def constant_fact(self, value: Inst) -> Fact:
        """The same for a value that is alike in every instance."""
        found = self._constant_facts.get(value)
        if found is None:
            found = self._constant_facts[value] = self._make_constant_fact(value)
        return found

    def root_fact(self, root: Root) -> Fact:
        fact = [pointing_to(self.places.whole(root))]
        if root.type.op == op.TypeSampledImage:
            fact.append(pointing_to(self.places.null))
        return fact

    def contents(self, instance: Instance, holder: Root) -> Fact:
        if holder.kind != GLOBAL:
            found = instance.contents.get(holder)
            if found is None:
                pool = self.pools.get(holder.value)
                found = empty_fact(holder.cells) if pool is None else self.fact(instance, pool.values[0])
                instance.contents[holder] = found
            return found
        found = self.global_contents.get((instance.domain, holder))
        if found is None:
            found = self.global_contents[instance.domain, holder] = empty_fact(holder.cells)
            initializer = holder.value.initializer
            if initializer is not None:
                absorb_at(found, 0, self.constant_fact(initializer))
        return found

    def is_erased(self, instance: Instance, root: Root) -> bool:
        """Whether a holder keeps one reference that is always the same, so that the output needs no variable for it."""
        if not root.cells or is_aggregate(root.type.pointee):
            return False
        return all(targets.word_count == 0 for targets in self.contents(instance, root))

    def site(self, inst: Inst) -> Inst:
        """What keeps this instruction's run-time descriptor index from being merged with another's."""
        return inst if self.merges_references else NOTHING

    def mixed_steps(self, place: TracedPlace) -> list[TracedPlace]:
        """The descriptor indices that must be uniform, and that a choice may mix since they are made many times."""
        return [step for step in place.uniform_steps if self._makes_many(step.site)]

    def _makes_many(self, site: Inst) -> bool:
        if site is NOTHING:
            return True
        return site.op == op.Load or site.op == op.CopyMemory or self.repetition.repeats(site)

    def _make_constant_fact(self, value: Inst) -> Fact:
        if not value.is_constant and value.op not in UNDEFINED_VALUES:
            return self.root_fact(self.places.root(value))
        fact = empty_fact(max(1, self.carriers.cells(value.type)))
        if value.op == op.ConstantNull and self.compares_pointers:
            for targets in fact:
                targets.add(self.places.null)
        elif is_aggregate(value.type):
            for index, part in enumerate(value.args):
                if self.carriers.cells(part.type):
                    absorb_at(fact, self.carriers.offsets(value.type, index)[0], self.constant_fact(part))
        return fact

    def _survey(self, function: Function) -> None:
        cells = self.carriers.cells
        steps: list[Inst] = []
        stores: list[Inst] = []
        for block in function.blocks:
            for inst in block.insts:
                code = inst.op
                if cells(inst.type):
                    self.merges_references = self.merges_references or code in _MERGES
                    if code == op.Phi:
                        self.with_phis[function] = None
                elif code == op.Store and cells(inst.stored.type):
                    stores.append(inst)
                elif code == op.CopyMemory and cells(inst.source.type.pointee):
                    self.merges_references = True
                elif code in COMPARISONS and cells(inst.args[0].type):
                    self.compares_pointers = True
                elif not (inst.type.is_pointer or code == op.FunctionCall or code == op.ReturnValue):
                    continue
                steps.append(inst)
        self.steps[function] = steps
        if len(stores) + len([inst for inst in steps if inst.op == op.Select or inst.op == op.Phi]) >= LEAST_POOLED:
            self.pools.update(find_pools(function, steps, self.carriers))
        returns = [inst for inst in steps if inst.op == op.ReturnValue]
        has_loops = any(block.is_loop_header for block in function.blocks)
        if len(returns) > 1 or has_loops:
            self.with_many_exits[function] = None
        if has_loops:
            self._find_past_loops(function)
        if stores:
            self._classify_stores(function, stores)

    def _find_past_loops(self, function: Function) -> None:
        for block in function.blocks:
            for inst in block.insts:
                for arg in inst.args:
                    home = arg.block
                    if home is None or home is block or home is function.entry or home is home.function.header:
                        continue
                    if self.carriers.cells(arg.type) and self.repetition.leaves_loop(home, block):
                        self.past_loops[arg] = None
                        self.merges_references = True

    def _classify_stores(self, function: Function, stores: list[Inst]) -> None:
        """A store to a local is plain if it is the only one, and each use follows it on the same trip of its loop."""
        only_store: dict[Inst, Inst] = {}
        for store in stores:
            only_store[store.pointer] = NOTHING if store.pointer in only_store else store
        passed: set[Inst] = set()
        for block in function.blocks:
            for inst in block.insts:
                if inst.op == op.Store:
                    passed.add(inst)
                for arg in inst.args:
                    first = only_store.get(arg, NOTHING)
                    if first is NOTHING or first.block is function.entry or is_debug(inst):
                        continue
                    if first not in passed or not self.repetition.follows_on_same_trip(first.parent, block):
                        only_store[arg] = NOTHING
        for store in stores:
            if store.pointer.is_local_variable and only_store[store.pointer] is store:
                self.plain_stores[store] = None
            else:
                self.merges_references = True


def absorb_at(fact: Fact, start: int, part: list[Targets]) -> bool:
    grew = False
    for index in range(len(part)):
        grew = fact[start + index].absorb(part[index]) or grew
    return grew
