"""Whether each copy of a ray query or a hit object may become a second name for it, with no change in results.

    Walker temporary = pair.near;  start(&temporary);  pair.near = temporary;      // how Slang calls a method

A change through one name makes the others *stale*, until they are assigned again. Copies and names only differ where a
stale one is used. So this follows the stale names through each function, as the bits of an integer. A variable, a
parameter or a value has one bit for each object in it, and the elements of an array share theirs.

The names that copies connect are a *web*. It may have only one *home* that its object comes from: a parameter, a
Private variable, an element of an array, a call, or a local that isn't assigned first. So no function leaves two of its
caller's names on one object.
"""

from __future__ import annotations

from spirula._core.analysis.callgraph import CallGraph
from spirula._core.analysis.cfg import Cfg, Dominators
from spirula._core.analysis.uses import Uses
from spirula._core.grammar import op
from spirula._core.grammar.opset import ACCESS_CHAINS, UNDEFINED_VALUES
from spirula._core.grammar.specs import instruction
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.debuginfo import is_non_semantic
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.legalize.emit.descriptors import Repetition
from spirula._core.legalize.trace.carriers import MAX_CELLS

_QUESTIONS: Final = ("OpRayQueryGet", "OpHitObjectGet", "OpHitObjectIs", "OpHitObjectExecute", "OpReorderThread")
_USE: Final = 0
_CHANGE: Final = 1
_COPY: Final = 2
_MOVE_ON: Final = 3  # an access chain now means another element


def is_ray_operation(inst: Inst) -> bool:
    return instruction(inst.op).name.startswith(("OpRayQuery", "OpHitObject", "OpReorderThread"))


def is_blank(value: Inst) -> bool:
    return value.is_constant or value.op in UNDEFINED_VALUES


def owning_locals(function: Function, holders: dict[Inst, None]) -> list[Inst]:
    """Those that need objects of their own, since they aren't assigned before anything uses them."""
    variables = [each for each in function.variables() if each.data_type in holders]
    if not variables:
        return []
    uses, dominators = Uses([function]), Dominators(Cfg(function))
    owners: list[Inst] = []
    for variable in variables:
        users = [user for user in uses.of(variable) if not is_non_semantic(user)]
        first = users[0] if users else NOTHING
        is_assigned = first.op == op.Store and first.pointer is variable and not is_blank(first.stored)
        if users and not (is_assigned and all(dominators.dominates(first.parent, each.parent) for each in users)):
            owners.append(variable)
    return owners


def copies_are_names(module: Module, holders: dict[Inst, None]) -> bool:
    """`holders` are the types that are or hold such objects, each after its parts."""
    sizes: dict[Inst, int] = {}
    for holder in holders:
        sizes[holder] = max(1, sum([sizes.get(part, 0) for part in holder.args]))
        if sizes[holder] > MAX_CELLS:
            return False
    graph = CallGraph(module)
    repetition = Repetition(graph)
    if any(call.type in holders and repetition.repeats(call) for calls in graph.calls.values() for call in calls):
        return False
    unchanged: set[Inst] = set()
    for function in graph.bottom_up:
        if function.blocks and not _Names(function, sizes, owning_locals(function, holders), unchanged).hold():
            return False
    return True


@final
class _Group:
    """Names that belong together. Once it has joined another, that one speaks for it."""

    def __init__(self, bits: int, home: Inst) -> None:
        self.bits = bits
        self.home = home
        self._joined: _Group | None = None

    def leader(self) -> _Group:
        group = self
        while group._joined is not None:
            above = group._joined
            group._joined = above._joined or above
            group = group._joined
        return group

    def join(self, other: _Group) -> bool:
        """False if each had a home."""
        mine, theirs = self.leader(), other.leader()
        if mine is theirs:
            return True
        mine._joined, theirs.bits = theirs, theirs.bits | mine.bits
        if theirs.home is NOTHING:
            theirs.home = mine.home
            return True
        return mine.home is NOTHING


@final
class _Name:
    """An access chain into an array has a web of its own, but the bit and the `aliases` of the whole array."""

    def __init__(self, bit: int, home: Inst) -> None:
        self.bit: Final = bit
        self.web: Final = _Group(bit, home)
        self.aliases: Final = _Group(bit, NOTHING)


@final
class _Names:
    """`unchanged` has the parameters through which nothing changes. It gains this function's."""

    def __init__(self, function: Function, sizes: dict[Inst, int], owners: list[Inst], unchanged: set[Inst]) -> None:
        self._function: Final = function
        self._sizes: Final = sizes
        self._owners: Final = set(owners)
        self._unchanged: Final = unchanged
        self._names: Final[dict[Inst, list[_Name]]] = {}
        self._events: Final[dict[Block, list[tuple[int, _Name, _Name]]]] = {block: [] for block in function.blocks}
        self._privates: Final[list[_Name]] = []
        self._outer: Final[list[_Name]] = []  # those that outlast the function
        self._count = 0

    def hold(self) -> bool:
        insts = [inst for block in self._function.blocks for inst in block.insts if not is_non_semantic(inst)]
        for root in self._function.parameters + [arg for inst in insts for arg in inst.args if arg.block is None]:
            if root.type.pointee in self._sizes and root not in self._names:
                self._outer.extend(self._declare(root, root.type.pointee, root))
                self._privates.extend(self._names[root] if root.block is None else [])
        if any(each.type in self._sizes for each in self._function.parameters) or not all(map(self._note, insts)):
            return False
        changed = 0
        for events in self._events.values():
            for kind, name, _ in events:
                changed |= name.aliases.leader().bits if kind == _CHANGE else 0
        for parameter in self._function.parameters:
            if not any(name.bit & changed for name in self._names.get(parameter, [])):
                self._unchanged.add(parameter)
        return self._uses_nothing_stale()

    def _declare(self, value: Inst, of_type: Inst, home: Inst) -> list[_Name]:
        start, self._count = self._count, self._count + self._sizes[of_type]
        self._names[value] = [_Name(1 << position, home) for position in range(start, self._count)]
        return self._names[value]

    def _note(self, inst: Inst) -> bool:
        """False for what can't be followed."""
        code, sizes = inst.op, self._sizes
        if code == op.Variable and inst.data_type in sizes:
            self._declare(inst, inst.data_type, inst if inst in self._owners else NOTHING)
        elif code in ACCESS_CHAINS and inst.type.pointee in sizes:
            self._note_chain(inst)
        elif code == op.Load and inst.type in sizes:
            return self._copy(inst, self._declare(inst, inst.type, NOTHING), self._names[inst.pointer])
        elif code == op.Store and inst.stored.type in sizes:
            return inst.stored in self._names and self._copy(inst, self._names[inst.pointer], self._names[inst.stored])
        elif code == op.FunctionCall or is_ray_operation(inst):
            self._note_operation(inst)
        elif code == op.Return or code == op.ReturnValue:
            returned = self._names.get(inst.returned, []) if code == op.ReturnValue else []
            self._add(inst, _USE, self._outer + returned)
            homes = [name.web.leader().home for name in returned]
            return all(home.is_local_variable or home.op == op.FunctionCall for home in homes)
        elif inst.type in sizes or inst.type.pointee in sizes:
            return False
        return code != op.CopyMemory or inst.pointer not in self._names

    def _note_chain(self, chain: Inst) -> None:
        of_type, start, is_element = chain.base.type.pointee, 0, False
        for index in chain.indices:
            is_element = is_element or of_type.is_array
            start += 0 if of_type.is_array else sum([self._sizes.get(each, 0) for each in of_type.args[: index.value]])
            of_type = of_type.part(index.value)
        names = self._names[chain] = self._names[chain.base][start : start + self._sizes[of_type]]
        if is_element:
            self._names[chain] = [_Name(name.bit, chain) for name in names]
            for element, whole in zip(self._names[chain], names, strict=True):
                element.aliases.join(whole.aliases)
            self._add(chain, _MOVE_ON, self._names[chain])

    def _note_operation(self, inst: Inst) -> None:
        is_call = inst.op == op.FunctionCall
        if is_call:  # The callee may use and change the Private ones.
            self._add(inst, _USE, self._privates)
        for position, arg in enumerate(inst.args):
            if arg in self._names and self._changes_through(inst, position):
                self._add(inst, _CHANGE, self._names[arg])
        given = [name for arg in inst.args for name in self._names.get(arg, [])]
        self._add(inst, _USE, given)
        passed = {name.aliases.leader() for name in given}
        self._add(inst, _CHANGE, [name for name in self._privates if is_call and name.aliases.leader() not in passed])
        if inst.type in self._sizes:
            self._declare(inst, inst.type, inst)

    def _changes_through(self, inst: Inst, position: int) -> bool:
        if inst.op == op.FunctionCall:
            return inst.callee.parameters[position - 1] not in self._unchanged
        return not instruction(inst.op).name.startswith(_QUESTIONS)

    def _add(self, at: Inst, kind: int, names: list[_Name]) -> None:
        self._events[at.parent] += [(kind, name, name) for name in names]

    def _copy(self, at: Inst, targets: list[_Name], sources: list[_Name]) -> bool:
        for target, source in zip(targets, sources, strict=True):
            if not target.web.join(source.web):
                return False
            target.aliases.join(source.aliases)
            self._events[at.parent].append((_COPY, target, source))
        return True

    def _uses_nothing_stale(self) -> bool:
        at_start = {self._function.entry: 0}
        pending = [self._function.entry]
        while pending:
            block = pending.pop()
            stale = at_start[block]
            for kind, name, source in self._events[block]:
                if kind == _USE and stale & name.bit:
                    return False
                if kind == _COPY:
                    stale = stale | name.bit if stale & source.bit else stale & ~name.bit
                elif kind != _USE:
                    stale |= (name.aliases if kind == _CHANGE else name.web).leader().bits & ~name.bit
            for target in block.successors:
                if target not in at_start or stale & ~at_start[target]:
                    at_start[target] = at_start.get(target, 0) | stale
                    pending.append(target)
        return True
