"""What each entry point reads and writes, found by tracing every pointer and handle to its variable and members.

    void bump(inout uint n) { n += 1; }          summary: reads and writes parameter 0
    void main() { bump(stats.hits); }            usage:   reads and writes member `hits` of `stats`

Each function is traced once, after its callees. What it does to its parameters, to its result and to Private variables
that hold pointers is kept as a summary, which every call applies to its own arguments. So two calls never mix, and the
cost doesn't depend on how many entry points reach a function. The module need not be legal.
"""

from __future__ import annotations

from spirula._core.analysis.callgraph import CallGraph, is_stub
from spirula._core.grammar import AddressingModel, StorageClass, op
from spirula._core.grammar.opset import (
    ACCESS_CHAINS,
    OFFSET_CHAINS,
    UNTYPED_CHAINS,
    UNTYPED_OFFSET_CHAINS,
    VARIABLES,
    OpSet,
)
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Function
from spirula._core.ir.debuginfo import is_non_semantic
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.ir.phis import values_of
from spirula._core.reflect.access.carriers import MAX_PATHS, ReferencePaths, is_reference
from spirula._core.reflect.access.places import (
    ANYWHERE,
    CONTENT,
    INTERFACE,
    LOCAL,
    PARAMETER,
    PRIVATE,
    RESULT,
    AccessedPlace,
    Flows,
    root_place,
)
from spirula._core.reflect.access.usage import Usage
from spirula._core.semantics.accesses import COMPARED, QUERIED, READ, WRITTEN, access_by

# Calls that pass on several members of a parameter can double a summary at each level.
_SUMMARY_ALLOWANCE: Final = 2048
_UNTRACED: Final = -1  # the slot of a variable whose accesses are of no interest

_ALWAYS_TRACED: Final = OpSet(op.Variable, op.Phi, op.FunctionCall)
_SAME_PLACE: Final = OpSet(op.CopyObject, op.CopyLogical, op.Image, op.PtrCastToGeneric, op.GenericCastToPtr)


def entry_point_usage(module: Module) -> dict[Function, Usage]:
    """The usage of each entry point's function. Don't change one: they may be shared."""
    if len(module.functions) == 1 and module.entry_points:  # Most shaders need no call graph.
        usage = Usage()
        _Tracer(module).trace(module.functions[0], usage)
        return {module.functions[0]: usage}
    graph = CallGraph(module)
    entries = list(dict.fromkeys([entry.function for entry in module.entry_points]))
    heads = _region_heads(graph, entries)
    usages: dict[Function, Usage] = {}
    callees: dict[Function, dict[Function, None]] = {}
    for head in heads.values():
        if head not in usages:
            usages[head], callees[head] = Usage(), {}
    tracer = _Tracer(module)
    for function in graph.bottom_up:
        if function in heads:
            head = heads[function]
            tracer.trace(function, usages[head])
            for callee in graph.callees[function]:
                if heads[callee] is not head:
                    callees[head][heads[callee]] = None
            if function is head:
                for callee in callees[head]:
                    usages[head].absorb(usages[callee])
    return {entry: usages[heads[entry]] for entry in entries}


def _region_heads(graph: CallGraph, entries: list[Function]) -> dict[Function, Function]:
    """For each reachable function, the one that heads its region. A region is only entered at its head, so all its
    functions can share one `Usage`."""
    if graph.recursive_calls:
        return dict.fromkeys(graph.reachable_from(entries), entries[0]) if entries else {}
    heads = {entry: entry for entry in entries}
    for function in reversed(graph.bottom_up):
        head = heads.get(function)
        if head is not None:
            for callee in graph.callees[function]:
                heads[callee] = head if heads.get(callee, head) is head else callee
    return heads


@final
class _Summary:
    """What a function does, in terms of places that only its callers can name."""

    def __init__(self) -> None:
        self.positions: dict[Inst, int] = {}  # of the parameters
        self.accesses: dict[AccessedPlace, int] = {}
        self.samplings: dict[tuple[AccessedPlace, AccessedPlace], None] = {}
        self.stores: list[tuple[AccessedPlace, AccessedPlace]] = []  # holder and value


@final
class _Tracer:
    """A traced value has our mark, and its `slot` indexes `_places`. A struct's place is where it was loaded from."""

    def __init__(self, module: Module) -> None:
        self._module = module
        self._mark = module.fresh_mark()
        self._places: list[AccessedPlace] = []
        self._carriers = ReferencePaths()
        self._summaries: dict[Function, _Summary] = {}
        self._referenced: dict[Inst, AccessedPlace] = {}  # behind buffer references, by type
        # A kernel has no descriptors, and its pointers can come from anywhere.
        addressing = module.addressing_model
        self._is_logical = addressing != AddressingModel.Physical32 and addressing != AddressingModel.Physical64
        # Of the function being traced.
        self._usage = Usage()
        self._flows = Flows()
        self._accesses: dict[AccessedPlace, int] = {}
        self._samplings: list[tuple[AccessedPlace, AccessedPlace]] = []
        self._latest: dict[AccessedPlace, AccessedPlace] = {}  # what this block has just stored in a variable
        self._result = root_place(NOTHING, RESULT)
        for variable in module.variables():
            self._add_global(variable)

    def trace(self, function: Function, usage: Usage) -> None:
        self._usage, self._flows, self._accesses, self._samplings = usage, Flows(), {}, []
        summary = _Summary()
        for position, parameter in enumerate(function.parameters):
            if self._is_logical and (parameter.type.is_pointer or self._carries(parameter.type)):
                summary.positions[parameter] = position
                self._define(parameter, root_place(parameter, PARAMETER))
        if not function.blocks or is_stub(self._module, function):
            for parameter in summary.positions:
                for place in self._references_in(parameter):
                    self._access(place, READ | WRITTEN)
        self._trace_body(function)
        self._flows.solve()
        self._apply_initializers()
        self._summarize(summary)
        length = function.end.position - function.inst.position  # which skimming doesn't change
        if len(summary.accesses) + len(summary.samplings) + len(summary.stores) > _SUMMARY_ALLOWANCE + length:
            summary, usage.is_exact = _Summary(), False
        usage.is_exact = usage.is_exact and self._flows.is_exact
        self._summaries[function] = summary

    def _add_global(self, variable: Inst) -> None:
        storage = variable.storage_class
        variable.mark, variable.slot = self._mark, _UNTRACED
        if not self._is_logical or storage == StorageClass.Workgroup:
            return
        if storage != StorageClass.Private:
            self._define(variable, root_place(variable, INTERFACE))
        elif self._carries(variable.data_type):
            self._define(variable, root_place(variable, PRIVATE))

    def _trace_body(self, function: Function) -> None:
        mark, named = self._mark, self._usage.variables
        phis: list[tuple[AccessedPlace, Inst]] = []
        for block in function.blocks:
            self._forget_latest()
            for inst in block.insts:
                is_traced = inst.op in _ALWAYS_TRACED
                for arg in inst.args:
                    if arg.mark == mark and not arg.is_literal:
                        if arg.block is None and not is_non_semantic(inst):  # a global variable
                            named[arg] = None
                        if arg.slot != _UNTRACED:
                            is_traced = True
                if not self._is_logical:
                    continue
                if inst.op == op.Phi:
                    if self._carries(inst.type):
                        phis.append((self._define_holder(inst), inst))
                elif is_traced:
                    self._trace_inst(inst)
                if inst.type.is_pointer and inst.mark != mark:
                    self._define_referenced(inst)
        for holder, phi in phis:
            for value in values_of(phi):
                self._assign(holder, value)

    def _trace_inst(self, inst: Inst) -> None:
        code = inst.op
        if code == op.Load:
            self._load(inst)
        elif code in ACCESS_CHAINS:
            self._chain(inst, inst.base, inst.base.type.pointee, 1)
        elif code == op.Store:
            self._store(inst.pointer, inst.stored)
        elif code == op.Variable:
            self._variable(inst)
        elif code == op.FunctionCall:
            self._call(inst)
        elif code in OFFSET_CHAINS:
            self._chain(inst, inst.base, inst.base.type.pointee, 2)
        elif code in UNTYPED_CHAINS:
            self._chain(inst, inst.base, inst.args[0], 3 if code in UNTYPED_OFFSET_CHAINS else 2)
        elif code == op.CopyMemory or code == op.CopyMemorySized:
            self._copy_memory(inst)
        elif code == op.ReturnValue:
            self._assign(self._result, inst.returned)
        elif code == op.CompositeConstruct or code == op.CompositeInsert or code == op.Select:
            self._compose(inst)
        elif not self._derive(inst) and not is_non_semantic(inst):
            self._use_operands(inst)

    # Values

    def _define(self, value: Inst, place: AccessedPlace) -> None:
        value.mark, value.slot = self._mark, len(self._places)
        self._places.append(place)

    def _place_of(self, value: Inst) -> AccessedPlace | None:
        if value.mark != self._mark or value.slot == _UNTRACED or value.is_literal:
            return None
        return self._places[value.slot]

    def _carries(self, data_type: Inst) -> bool:
        count = len(self._carriers.paths(data_type))
        if count == MAX_PATHS:
            self._usage.is_exact = False
        return count > 0

    def _lose(self, value: Inst) -> None:
        """The value goes where it can't be followed."""
        if is_reference(value.type) and self._place_of(value) is not None:
            self._usage.is_exact = False

    def _define_from(self, value: Inst, holder: AccessedPlace) -> None:
        self._define(value, self._flows.step(holder, CONTENT) if is_reference(value.type) else holder)

    def _define_holder(self, value: Inst) -> AccessedPlace:
        """For a value with several sources: a place of its own, to which each of them is assigned."""
        holder = root_place(value, LOCAL)
        self._define_from(value, holder)
        return holder

    def _define_referenced(self, pointer: Inst) -> None:
        """A buffer reference of unknown origin stands for all the memory of its type."""
        pointee = pointer.type.pointee
        if pointer.type.storage_class == StorageClass.PhysicalStorageBuffer and pointee is not NOTHING:
            if pointee not in self._referenced:
                self._referenced[pointee] = root_place(pointee, INTERFACE)
            self._define(pointer, self._referenced[pointee])

    def _references_in(self, value: Inst) -> list[AccessedPlace]:
        place = self._place_of(value)
        if place is None:
            return []
        if value.type.is_pointer or is_reference(value.type):
            return [place]
        return [self._flows.follow(place, path + [CONTENT]) for path in self._carriers.paths(value.type)]

    def _members_along(self, data_type: Inst, indices: list[Inst], first: int) -> list[int]:
        steps: list[int] = []
        for position in range(first, len(indices)):
            if data_type.op == op.TypeStruct:
                index = indices[position]
                if not (index.is_literal or index.is_known_scalar) or index.value >= len(data_type.members):
                    return steps + [ANYWHERE]
                steps.append(index.value)
                data_type = data_type.members[index.value]
            elif data_type.is_array:
                data_type = data_type.element
            else:
                break
        return steps

    def _chain(self, chain: Inst, base: Inst, base_type: Inst, first_index: int) -> None:
        place = self._place_of(base)
        if place is None:
            return
        if base_type is not (base.data_type if base.op in VARIABLES else base.type.pointee):
            self._define(chain, self._flows.step(place, ANYWHERE))
        else:
            self._define(chain, self._flows.follow(place, self._members_along(base_type, chain.args, first_index)))

    def _derive(self, inst: Inst) -> bool:
        """Trace an instruction that makes one pointer or handle from another, if this is one."""
        code = inst.op
        source = inst.args[1 if code == op.UntypedImageTexelPointerEXT else 0]
        place = self._place_of(source)
        if place is None:
            return False
        if code in _SAME_PLACE:
            self._define(inst, place)
        elif code == op.SampledImage:
            self._define(inst, place)
            sampler = self._place_of(inst.args[1])
            if sampler is not None:
                self._access(sampler, READ)
                self._samplings.append((place, sampler))
        elif code == op.CompositeExtract:
            if self._carries(inst.type):
                self._define_from(inst, self._flows.follow(place, self._members_along(source.type, inst.args, 1)))
        elif code == op.ImageTexelPointer or code == op.UntypedImageTexelPointerEXT:
            self._define(inst, self._flows.step(place, CONTENT))
        elif (code == op.Bitcast or code == op.RawAccessChainNV) and is_reference(inst.type):
            self._define(inst, self._flows.step(place, ANYWHERE))
        elif code == op.ArrayLength:
            self._access(self._flows.step(place, inst.args[1].value), QUERIED)
        else:
            return False
        return True

    def _compose(self, inst: Inst) -> None:
        if not self._carries(inst.type):
            # DXC sometimes puts a buffer's pointer in a member that is declared as the buffer itself.
            for arg in inst.args:
                self._lose(arg)
            return
        flows, holder = self._flows, self._define_holder(inst)
        if inst.op == op.Select:
            self._assign(holder, inst.args[1])
            self._assign(holder, inst.args[2])
        elif inst.op == op.CompositeConstruct:
            for index, part in enumerate(inst.args):
                self._assign(flows.step(holder, index) if inst.type.op == op.TypeStruct else holder, part)
        else:
            steps = self._members_along(inst.type, inst.args, 2)
            self._assign(flows.follow(holder, steps), inst.inserted)
            before = self._place_of(inst.composite)
            is_replaced = len(steps) == len(inst.args) - 2  # An array keeps its other elements.
            if before is not None:
                for path in self._carriers.paths(inst.type):
                    if not is_replaced or path[: len(steps)] != steps:
                        self._copy_reference(holder, before, path)

    # Memory

    def _access(self, place: AccessedPlace, access: int) -> None:
        accesses = self._usage.accesses if place.kind == INTERFACE else self._accesses
        accesses[place] = accesses.get(place, 0) | access

    def _assign(self, holder: AccessedPlace, value: Inst) -> None:
        place = self._place_of(value)
        if place is None:
            return
        if is_reference(value.type):
            self._flows.store(holder, place)
        else:
            for path in self._carriers.paths(value.type):
                self._copy_reference(holder, place, path)

    def _copy_reference(self, target: AccessedPlace, source: AccessedPlace, path: list[int]) -> None:
        flows = self._flows
        flows.store(flows.follow(target, path), flows.step(flows.follow(source, path), CONTENT))

    def _forget_latest(self) -> None:
        if self._latest:
            self._latest = {}

    def _variable(self, variable: Inst) -> None:
        if self._carries(variable.data_type):
            holder = root_place(variable, LOCAL)
            self._define(variable, holder)
            initializer = variable.initializer
            if initializer is not None:
                self._assign(holder, initializer)

    def _load(self, load: Inst) -> None:
        place = self._place_of(load.pointer)
        if place is None:
            return
        if not is_reference(load.type):
            self._access(place, READ)
        if place.kind == LOCAL and place in self._latest:
            self._define(load, self._latest[place])
        elif self._carries(load.type):
            self._define_from(load, place)

    def _apply_initializers(self) -> None:
        for holder in list(self._flows.cells):
            initializer = holder.root.initializer if holder.kind == PRIVATE and not holder.steps else None
            if initializer is not None and initializer.op in VARIABLES:
                self._usage.variables[initializer] = None
                self._assign(holder, initializer)
        self._flows.solve()

    def _store(self, pointer: Inst, value: Inst) -> None:
        holder = self._place_of(pointer)
        if holder is None:
            self._lose(value)
            return
        self._access(holder, WRITTEN)
        if not self._carries(value.type):
            return
        self._assign(holder, value)
        place = self._place_of(value)
        if holder.kind == LOCAL and pointer.op == op.Variable and is_reference(value.type) and place is not None:
            self._latest[holder] = place
        else:
            self._forget_latest()

    def _copy_memory(self, copy: Inst) -> None:
        target, source = self._place_of(copy.pointer), self._place_of(copy.source)
        if target is not None:
            self._access(target, WRITTEN)
            self._forget_latest()
        if source is not None and not is_reference(copy.source.type.pointee):
            self._access(source, READ)
        if target is not None and source is not None:
            for path in self._carriers.paths(copy.source.type.pointee):
                self._copy_reference(target, source, path)

    def _use_operands(self, inst: Inst) -> None:
        for arg in inst.args:
            place = self._place_of(arg)
            if place is None:
                continue
            access = access_by(inst.op, is_pointer=arg.type.is_pointer)
            if access != 0:
                self._access(place, access)
            if access & COMPARED:
                while arg.op == op.CopyObject and arg.args[0].position < arg.position:
                    arg = arg.args[0]
                sampler = self._place_of(arg.args[1]) if arg.op == op.SampledImage else None
                if sampler is not None:
                    self._access(sampler, COMPARED)

    # Calls

    def _call(self, call: Inst) -> None:
        summary = self._summaries.get(call.callee)
        if summary is None:  # The call is recursive.
            self._usage.is_exact = False
            return
        self._forget_latest()
        result = self._define_holder(call) if self._carries(call.type) else None
        for place, access in summary.accesses.items():
            actual = self._at_call(place, call, summary, result)
            if actual is not None:
                self._access(actual, access)
        for image, sampler in summary.samplings:
            first, second = self._at_call(image, call, summary, result), self._at_call(sampler, call, summary, result)
            if first is not None and second is not None:
                self._samplings.append((first, second))
        for holder, value in summary.stores:
            first, second = self._at_call(holder, call, summary, result), self._at_call(value, call, summary, result)
            if first is not None and second is not None:
                self._flows.store(first, second)

    def _at_call(
        self, place: AccessedPlace, call: Inst, summary: _Summary, result: AccessedPlace | None
    ) -> AccessedPlace | None:
        """A place of the callee's summary, in the caller's terms."""
        if place.kind == INTERFACE:
            return place
        start = result
        if place.kind == PARAMETER:
            start = self._place_of(call.args[1 + summary.positions[place.root]])
        elif place.kind == PRIVATE:
            start = self._place_of(place.root)
        return None if start is None else self._flows.follow(start, place.steps)

    def _summarize(self, summary: _Summary) -> None:
        for place, access in self._accesses.items():
            for origin in place.origins():
                if origin.kind == INTERFACE or origin.is_symbolic:
                    accesses = summary.accesses if origin.is_symbolic else self._usage.accesses
                    accesses[origin] = accesses.get(origin, 0) | access
        for images, samplers in self._samplings:
            for image in images.origins():
                for sampler in samplers.origins():
                    if image.kind == INTERFACE and sampler.kind == INTERFACE:
                        self._usage.samplings[image.root, sampler.root] = None
                    elif image.kind != LOCAL and sampler.kind != LOCAL:
                        summary.samplings[image, sampler] = None
        for holder, cell in self._flows.cells.items():
            if holder.kind != LOCAL:
                for origin in cell.origins():
                    is_as_it_was = origin.root is holder.root and origin.steps == holder.steps + [CONTENT]
                    if origin.kind != LOCAL and not is_as_it_was:
                        summary.stores.append((holder, origin))
