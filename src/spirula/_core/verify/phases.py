"""After how many barriers, atomics and volatile accesses each kind of access can come, going by the control flow alone.

    a[i] = x;  barrier();  b[i] = a[j];        `a` is written in phase 0 and read in phase 1; the end is in phase 1

A right optimization only takes paths and accesses away. So if AFTER does something in a phase in which BEFORE never
does, an event has moved or gone, which a test is likely to miss. This needs no proof, which may have given up.
"""

from __future__ import annotations

from spirula._core.analysis.alias import root_of
from spirula._core.analysis.callgraph import CallGraph
from spirula._core.analysis.cfg import Cfg
from spirula._core.grammar import Decoration, StorageClass, op
from spirula._core.grammar.opset import VARIABLES, OpSet
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.ir.phis import value_from
from spirula._core.semantics.storage import DESCRIPTOR_CLASSES, LOCAL_CLASSES, UNSHARED_CLASSES
from spirula._core.verify.census import event_of
from spirula._core.verify.coverage import possible_targets

# A set of phases is a number with a bit for each. Later ones are left out, so that loops come to an end.
_ALL_PHASES: Final = (1 << 30) - 1
_FIRST_PHASE: Final = 1

Place = tuple[int, ...]
_UNKNOWN_PLACE: Final[Place] = (-1,)
# The phases in which a point is reached: all under `_ANYHOW`, and by place those in which that has been written.
Reach = dict[Place, int]
_ANYHOW: Final[Place] = ()

# A kind of access is one of these, followed by a place.
_READ: Final = 0
_WRITE: Final = 1
_READ_BACK: Final = 2  # a read after a write of the same phase
_EVENT: Final = 3  # with its opcode for a place
Kind = tuple[int, ...]

_READERS: Final = OpSet(op.Load, op.ImageRead, op.ImageSparseRead)
_WRITERS: Final = OpSet(op.Store, op.ImageWrite, op.CopyMemory)


@final
class Phases:
    """Of a stretch of code, counted from its start."""

    def __init__(self) -> None:
        self.of: dict[Kind, int] = {}
        self.end: Reach = {_ANYHOW: _FIRST_PHASE}

    def add(self, access: int, place: Place) -> None:
        """One more instruction."""
        now = self.end.get(_ANYHOW, 0)
        _merge(self.of, {(access, *place): now})
        if access == _READ:
            _merge(self.of, {(_READ_BACK, *place): self.end.get(place, 0)})
        elif access == _WRITE:
            self.end[place] = now
        else:
            self.end = {_ANYHOW: now << 1 & _ALL_PHASES}

    def include(self, inner: Phases, start: Reach) -> None:
        for kind, phases in inner.of.items():
            _merge(self.of, {kind: _sums(start.get(_ANYHOW, 0), phases)})
            if kind[0] == _READ and phases & _FIRST_PHASE:
                _merge(self.of, {(_READ_BACK, *kind[1:]): start.get(kind[1:], 0)})

    def end_from(self, start: Reach) -> Reach:
        end = {place: _sums(start.get(_ANYHOW, 0), phases) for place, phases in self.end.items()}
        if self.end.get(_ANYHOW, 0) & _FIRST_PHASE:
            _merge(end, start)
        return end


def _merge(into: dict[tuple[int, ...], int], more: dict[tuple[int, ...], int]) -> bool:
    """Whether that is news."""
    fresh = {key: into.get(key, 0) | phases for key, phases in more.items() if phases & ~into.get(key, 0)}
    into.update(fresh)
    return len(fresh) > 0


def _sums(firsts: int, seconds: int) -> int:
    found = 0
    while seconds:
        lowest = seconds & -seconds
        found |= firsts * lowest
        seconds ^= lowest
    return found & _ALL_PHASES


def _ways_on(source: Block, block: Block) -> tuple[Block, ...]:
    """A flag that the source has just set leaves only one."""
    branch = block.terminator
    if branch.op == op.BranchConditional:
        is_negated = branch.condition.op == op.LogicalNot
        flag = branch.condition.args[0] if is_negated else branch.condition
        if flag.op == op.Phi and flag.block is block and value_from(flag, source).is_known_scalar:
            return (branch.args[2 if is_negated == bool(value_from(flag, source).value) else 1].parent,)
    return tuple(possible_targets(block))


@final
class _Survey:
    def __init__(self, module: Module) -> None:
        self._graph = CallGraph(module)
        self._functions: dict[Function, Phases] = {}
        self._places: dict[Inst, set[Place]] = {}  # that each parameter may lead to

    def of_entry(self, entry: Function) -> Phases:
        called = set(self._graph.reachable_from([entry]))
        functions = [each for each in self._graph.bottom_up if each in called and each.blocks]
        for function in reversed(functions):
            for call in self._graph.calls[function]:
                for parameter, argument in zip(call.callee.parameters, call.arguments, strict=False):
                    if argument.type.is_pointer or argument.type.is_handle:
                        self._places.setdefault(parameter, set()).update(self._places_of(argument))
        for function in functions:
            self._functions[function] = self._of_function(function)
        return self._functions[entry]

    def _of_function(self, function: Function) -> Phases:
        blocks = {block: self._of_block(block) for block in Cfg(function).order}
        first = function.entry, _ways_on(function.entry, function.entry)
        starts: dict[tuple[Block, tuple[Block, ...]], Reach] = {first: {_ANYHOW: _FIRST_PHASE}}
        pending = [first]
        waiting = {first}
        for block, targets in pending:
            waiting.remove((block, targets))
            end = blocks[block].end_from(starts[block, targets])
            for visit in [(target, _ways_on(block, target)) for target in targets]:
                if _merge(starts.setdefault(visit, {}), end) and visit not in waiting:
                    waiting.add(visit)
                    pending.append(visit)
        whole = Phases()
        whole.end = {}
        for (block, _), start in starts.items():
            whole.include(blocks[block], start)
            if block.terminator.op == op.Return or block.terminator.op == op.ReturnValue:
                _merge(whole.end, blocks[block].end_from(start))
        return whole

    def _of_block(self, block: Block) -> Phases:
        phases = Phases()
        for inst in block.insts:
            if event_of(inst):
                phases.add(_EVENT, (inst.op,))
            elif inst.op == op.FunctionCall and inst.callee in self._functions:
                phases.include(self._functions[inst.callee], phases.end)
                phases.end = self._functions[inst.callee].end_from(phases.end)
            else:
                for access, place in self._kinds_of(inst):
                    phases.add(access, place)
        return phases

    def _kinds_of(self, inst: Inst) -> list[tuple[int, Place]]:
        if inst.op == op.CopyMemory:
            reads = [(_READ, place) for place in self._places_of(inst.source)]
            return reads + [(_WRITE, place) for place in self._places_of(inst.pointer)]
        if inst.op in _WRITERS or (inst.op in _READERS and not inst.type.is_handle):
            return [(_WRITE if inst.op in _WRITERS else _READ, place) for place in self._places_of(inst.args[0])]
        return []

    def _places_of(self, reference: Inst) -> set[Place]:
        """A binding, or else a storage class. Memory that is the invocation's own is no place."""
        root = root_of(reference)
        if root.op == op.Load and root.type.is_handle:
            root = root_of(root.pointer)
        if root in self._places:
            return self._places[root]
        storage = root.type.storage_class if root.type.is_pointer else -1
        if storage == StorageClass.PhysicalStorageBuffer:
            return {(storage,)}
        if root.op not in VARIABLES or (storage in LOCAL_CLASSES and reference.type.is_handle):
            return {_UNKNOWN_PLACE}
        if storage in DESCRIPTOR_CLASSES:
            return {(root.decoration_value(Decoration.DescriptorSet), root.decoration_value(Decoration.Binding))}
        return set() if storage in UNSHARED_CLASSES else {(storage,)}


def has_new_phases(before: Module, old: Function, after: Module, new: Function) -> bool:
    """A read may pass an event if the entry point never writes that place."""
    olds, news = _Survey(before).of_entry(old), _Survey(after).of_entry(new)
    # What BEFORE does through a pointer that couldn't be followed may be any access.
    excused = olds.of.get((_READ, *_UNKNOWN_PLACE), 0) | olds.of.get((_WRITE, *_UNKNOWN_PLACE), 0)
    for kind, phases in news.of.items():
        access, place = kind[0], kind[1:]
        is_known = (_READ if access == _READ_BACK else access, *place) in olds.of and place != _UNKNOWN_PLACE
        if is_known and (access != _READ or (_WRITE, *place) in news.of):
            if phases & ~olds.of.get(kind, 0) & ~(0 if access == _EVENT else excused):
                return True
    return news.end.get(_ANYHOW, 0) & ~olds.end.get(_ANYHOW, 0) != 0
