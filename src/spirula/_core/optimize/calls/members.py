"""Pass a function the members that it uses, and not the whole variable that they are in.

    float get(Hit* hit, uint i) { return hit->slots[i].u; }     →     float get(Slot* slot) { return slot->u; }
    x = get(&hit, 3);                                                 Slot t = hit.slots[3];  x = get(&t);

A call may only be given a whole variable, so one member would keep all the others in memory. The caller now copies the
members in, and out again if the callee may write them. That is exact because the callee reaches them in no other way.
Only variables with arrays need this: `parameters.py` passes the others by value, and then these members too.
"""

from __future__ import annotations

from spirula._core.analysis.alias import root_of
from spirula._core.analysis.contents import ADDRESS, ARRAY, COOPERATIVE, LOGICAL, STORAGE_ONLY
from spirula._core.grammar import op
from spirula._core.grammar.opset import ACCESS_CHAINS
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.builder import Builder, new_local
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.nodes import Inst
from spirula._core.optimize.calls.array_flow import holds_array
from spirula._core.optimize.calls.inline_policy import Policy
from spirula._core.optimize.calls.parameters import is_local_pointer, may_overlap
from spirula._core.optimize.memory.origins import split_pointer
from spirula._core.optimize.memory.promotion import is_plain_access
from spirula._core.optimize.work import ModuleWork
from spirula._core.rewrite.clone import update_signature
from spirula._core.semantics.effects import ENDS, SYNCHRONIZES
from spirula._core.semantics.unknown import may_be_volatile

_MAX_MEMBERS: Final = 4
_UNBOUNDED: Final = 1 << 32


def pass_members(work: ModuleWork) -> None:
    context, program = work.context, work.program
    if len(work.module.functions) < 2 or context.regions.locals_can_escape or work.options.inline_all:
        return
    functions = [function for function in program.graph.bottom_up if _wide_parameters(work, function)]
    if functions and not all(map(Policy(work).will_move, functions)):
        _Narrower(work).run()


def _wide_parameters(work: ModuleWork, function: Function) -> list[Inst]:
    wide = [each for each in function.parameters if each.type.is_pointer and holds_array(work.context, each.type)]
    return wide if wide and work.program.can_change_signature(function) else []


@final
class _Member:
    """A part without arrays. Each of its `indices` is a constant or a parameter."""

    def __init__(self, whole: Inst, indices: list[Inst], of_type: Inst) -> None:
        self.whole: Final = whole
        self.indices: Final = indices
        self.type: Final = of_type
        self.chains: list[Inst] = []  # that reach it from a part with arrays
        self.is_written = False
        self.is_always_accessed = False


@final
class _Narrower:
    def __init__(self, work: ModuleWork) -> None:
        self.work: Final = work
        self.context: Final = work.context
        self.module: Final = work.module
        self.graph: Final = work.program.graph
        self.limits: Final[dict[Inst, int]] = {}  # by integer parameter: what no argument reaches
        self.around: Final[dict[Inst, tuple[Block, Block]]] = {}  # by call: what is to stand before and after it
        self.temporaries: Final[dict[Function, list[Inst]]] = {}

    def run(self) -> None:
        for function in reversed(self.graph.bottom_up):
            self.find_limits(function)
        for function in self.graph.bottom_up:
            self.place_copies(function)
            wide = _wide_parameters(self.work, function)
            if wide:
                self.narrow(function, wide)

    def find_limits(self, function: Function) -> None:
        if self.work.program.can_change_signature(function):
            for index, parameter in enumerate(function.parameters):
                if parameter.type.op == op.TypeInt:
                    arguments = [call.args[1 + index] for call in self.graph.call_sites[function]]
                    self.limits[parameter] = max([0] + [self.limit(argument) for argument in arguments])

    def limit(self, index: Inst) -> int:
        return index.value + 1 if index.is_known_scalar else self.limits.get(index, _UNBOUNDED)

    def place_copies(self, function: Function) -> None:
        if function in self.temporaries:
            function.entry.insert(0, self.temporaries[function])
            for block in dict.fromkeys([call.parent for call in self.graph.calls[function] if call in self.around]):
                for inst in block.take():
                    if inst in self.around:
                        before, after = self.around[inst]
                        block.extend(before.insts + [inst] + after.insts)
                    else:
                        block.keep(inst)

    def narrow(self, function: Function, wide: list[Inst]) -> None:
        calls = self.graph.call_sites[function]
        users: dict[Inst, list[Inst]] = {parameter: [] for parameter in wide}
        for block in function.blocks:
            for inst in block.insts:
                for root in {root_of(arg) for arg in inst.args if is_local_pointer(arg)} & users.keys():
                    users[root].append(inst)
        certain = self.certain_accesses(function)
        members: list[_Member] = []
        for parameter in wide:
            found = self.members_of(parameter, users[parameter], certain)
            if found and _is_alone(function, parameter, calls) and all(map(self.is_in_bounds, found)):
                members += found
                for inst in users[parameter]:
                    if is_debug(inst) or (inst.op in ACCESS_CHAINS and holds_array(self.context, inst.type)):
                        inst.delete()
        if members:
            for call in calls:
                self.rewrite_call(call, members)
            self.rewrite_callee(function, members)

    def certain_accesses(self, function: Function) -> set[Inst]:
        """The loads and stores that run whenever the function does."""
        found: set[Inst] = set()
        for inst in function.entry.insts:
            if inst.op == op.Load or inst.op == op.Store:
                found.add(inst)
            elif self.context.effects(inst) & (ENDS | SYNCHRONIZES):
                break
        return found

    def members_of(self, parameter: Inst, users: list[Inst], certain: set[Inst]) -> list[_Member]:
        """Empty, unless they are all that is used of the parameter, and are few and distinct."""
        members: list[_Member] = []
        by_pointer: dict[Inst, _Member] = {}
        for inst in users:
            if inst.op in ACCESS_CHAINS:
                member = by_pointer.get(inst.base)
                if member is None and not holds_array(self.context, inst.type):
                    member = self.member_at(inst, members)
                    if member is None or len(members) > _MAX_MEMBERS:
                        return []
                    member.chains.append(inst)
                if member is not None:
                    by_pointer[inst] = member
            elif (inst.op == op.Load or inst.op == op.Store) and inst.pointer in by_pointer and is_plain_access(inst):
                by_pointer[inst.pointer].is_written |= inst.op == op.Store
                by_pointer[inst.pointer].is_always_accessed |= inst in certain
            elif not is_debug(inst):
                return []
        for position, one in enumerate(members):
            for other in members[:position]:
                if (one.is_written or other.is_written) and not _are_distinct(one.indices, other.indices):
                    return []
        return [] if may_be_volatile(parameter) else members

    def member_at(self, chain: Inst, members: list[_Member]) -> _Member | None:
        whole, indices = split_pointer(chain)
        part, depth = whole.type.pointee, 0
        while self.context.contents.of(part) & ARRAY:
            if not indices[depth].is_known_scalar and indices[depth].op != op.FunctionParameter:
                return None
            part, depth = part.part(indices[depth].value), depth + 1
        if self.context.contents.of(part) & (LOGICAL | STORAGE_ONLY | COOPERATIVE | ADDRESS):
            return None
        for member in members:
            if _keys(member.indices) == _keys(indices[:depth]):
                return member
        members.append(_Member(whole, indices[:depth], part))
        return members[-1]

    def is_in_bounds(self, member: _Member) -> bool:
        """The callee might test an index before it uses it, and the caller doesn't."""
        part = member.whole.type.pointee
        for index in member.indices:
            if self.limit(index) > part.part_count and (index.is_known_scalar or not member.is_always_accessed):
                return False
            part = part.part(index.value)
        return True

    def rewrite_call(self, call: Inst, members: list[_Member]) -> None:
        caller = call.parent.function
        before = Builder(self.module, caller.new_block(), call.loc)
        after = Builder(self.module, caller.new_block(), call.loc)
        self.around[call] = (before.block, after.block)
        given = dict(zip(call.callee.parameters, call.arguments, strict=True))
        wholes = [member.whole for member in members]
        call.args = [call.args[0]] + [argument for parameter, argument in given.items() if parameter not in wholes]
        for member in members:
            pointer = before.access_chain(given[member.whole], [given.get(index, index) for index in member.indices])
            temporary = new_local(self.module, member.type)
            self.temporaries.setdefault(caller, []).append(temporary)
            before.store(temporary, before.load(pointer))
            if member.is_written:
                after.store(pointer, after.load(temporary))
            call.args.append(temporary)

    def rewrite_callee(self, function: Function, members: list[_Member]) -> None:
        wholes = [member.whole for member in members]
        function.header.insts = [parameter for parameter in function.parameters if parameter not in wholes]
        for member in members:
            pointer_type = self.module.types.pointer(member.whole.type.storage_class, member.type)
            parameter = function.header.append(Inst(op.FunctionParameter, pointer_type, []))
            for chain in member.chains:
                chain.args = [parameter] + split_pointer(chain)[1][len(member.indices) :]
        function.sweep()
        update_signature(self.module, function)


def _is_alone(function: Function, parameter: Inst, calls: list[Inst]) -> bool:
    """Whether no other argument can reach the same variable."""
    position = 1 + function.parameters.index(parameter)
    for call in calls:
        own = call.args[position]
        others = call.args[1:position] + call.args[position + 1 :]
        if own.type is not parameter.type or any(is_local_pointer(each) and may_overlap(own, each) for each in others):
            return False
    return True


def _keys(indices: list[Inst]) -> list[object]:
    """Equal for equal indices, though front ends mix signed and unsigned constants."""
    return [index.value if index.is_known_scalar else index for index in indices]


def _are_distinct(first: list[Inst], second: list[Inst]) -> bool:
    pairs = zip(first, second, strict=False)
    return any(one.is_known_scalar and other.is_known_scalar and one.value != other.value for one, other in pairs)
