"""Ray queries and hit objects that are in structs or are copied, both of which Vulkan forbids.

    struct Walker { RayQuery q; uint steps; };          struct Walker { RayQuery* q; uint steps; };
    Walker w;                                    ->     RayQuery "w.q";  Walker w = { &"w.q" };
    Proceed(&w.q);                                      Proceed(w.q);

Each gets a variable of its own, and a pointer to that takes its place. Tracing then removes the pointers like any
others. So a copy is a second name for the same object, which is what HLSL says of a ray query. Other modules are only
changed if `ray_copies.py` finds that none of their copies can tell.
"""

from __future__ import annotations

from spirula._core.analysis.callgraph import CallGraph
from spirula._core.analysis.static_use import StaticUse
from spirula._core.grammar import StorageClass, op
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.builder import Builder
from spirula._core.ir.debuginfo import is_from_hlsl, is_non_semantic
from spirula._core.ir.describe import quoted
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import NOTHING, Inst, literal
from spirula._core.legalize.needs import RAY_OBJECTS, misuses_ray_objects, types_with_ray_objects
from spirula._core.legalize.operands.constants import separate_calls
from spirula._core.legalize.operands.copies import path_of
from spirula._core.legalize.options import Change
from spirula._core.legalize.types.ray_copies import copies_are_names, is_blank, is_ray_operation, owning_locals
from spirula._core.legalize.types.sizes import check_part_count
from spirula._core.semantics.storage import LOCAL_CLASSES

_REASON: Final = "a ray query or a hit object can't be in a struct, or be copied"


def point_to_ray_objects(module: Module, fixed: list[Function], changes: list[Change]) -> None:
    holders = types_with_ray_objects(module)
    if not misuses_ray_objects(module, holders) or not _can_point(module, holders, fixed):
        return
    has_only_queries = all(each.op == op.TypeRayQueryKHR for each in holders if each.op in RAY_OBJECTS)
    if not (has_only_queries and is_from_hlsl(module)) and not copies_are_names(module, holders):
        return
    for function in reversed(CallGraph(module).bottom_up):
        if function.return_type in holders:
            separate_calls(module, [function], {}, "each call makes a ray query or a hit object of its own", changes)
    _clear_by_copying(module, holders)
    _Pointing(module, holders, changes).run()


def _clear_by_copying(module: Module, holders: dict[Inst, None]) -> None:
    """`b = a; a = {};` becomes `b = a; a = fresh;`, since the objects that `a` had are `b`'s too."""
    for function in module.functions:
        moves = [inst for block in function.blocks for inst in block.insts if _moves_holder(inst, holders)]
        clears = [inst for inst in moves if inst.op == op.Store and is_blank(inst.stored)]
        copied = {path_of(inst.pointer)[0] for inst in set(moves).difference(clears)}
        # Through a parameter, every caller's struct would get the same fresh objects.
        copied = {root for root in copied if root.op == op.Variable}
        renewed = {inst: None for inst in clears if path_of(inst.pointer)[0] in copied}
        fresh: list[Inst] = []
        for block in dict.fromkeys([inst.parent for inst in renewed]):
            for inst in block.take():
                if inst in renewed:
                    path, out = path_of(inst.pointer), Builder(module, block, inst.loc)
                    fresh.append(Inst(op.Variable, path[0].type, path[0].args[:1]))
                    pointer = out.access_chain(fresh[-1], path[1:])
                    out.store(pointer, inst.stored)
                    inst.args[1] = out.load(pointer)
                block.keep(inst)
        for variable in fresh:
            if variable.storage_class == StorageClass.Function:
                function.entry.insert(0, [variable])
            else:
                module.globals.append(variable)


def _moves_holder(inst: Inst, holders: dict[Inst, None]) -> bool:
    return (inst.op == op.Load and inst.type in holders) or (inst.op == op.Store and inst.stored.type in holders)


def _can_point(module: Module, holders: dict[Inst, None], fixed: list[Function]) -> bool:
    """Whether every object is in a variable that only this module sees, and whose parts can be counted."""
    if any(holder.is_array and holder.part_count < 0 for holder in holders):
        return False
    if any(each in holders or each.pointee in holders for function in fixed for each in function.signature.args):
        return False
    is_library = any(function.is_exported for function in fixed)
    for variable in module.variables():
        if variable.data_type in holders and (is_library or variable.storage_class not in LOCAL_CLASSES):
            return False
    for inst in module.instructions():
        if _moves_holder(inst, holders) and inst.pointer.type.op == op.TypeUntypedPointerKHR:
            return False
        if inst.block is not None and inst.op != op.Store and inst.op != op.Variable and not is_non_semantic(inst):
            if any(is_blank(arg) and arg.type in holders for arg in inst.args):
                return False
    return True


@final
class _Cell:
    """One object in a value. `elements` are the indices of `path` that are into arrays, and `arrays` those types."""

    def __init__(self, of_type: Inst, path: list[int], elements: list[int], arrays: list[Inst], name: str) -> None:
        self.type: Final = of_type
        self.path: Final = path
        self.elements: Final = elements
        self.arrays: Final = arrays
        self.name: Final = name
        self.members: tuple[int, ...] = ()  # the other indices


@final
class _Pointing:
    def __init__(self, module: Module, holders: dict[Inst, None], changes: list[Change]) -> None:
        self._module: Final = module
        self._holders: Final = holders
        self._changes: Final = changes
        self._cells: Final[dict[Inst, list[_Cell]]] = {}
        self._homes: Final[dict[tuple[Inst, tuple[int, ...]], Inst]] = {}  # by variable and members
        self._count = 0

    def run(self) -> None:
        module = self._module
        static_use = StaticUse(CallGraph(module))
        privates = {entry.function: list(static_use.variables(entry.function)) for entry in module.entry_points}
        self._turn_into_pointers()
        for function in module.functions:
            if function.blocks:
                owners = [each for each in privates.get(function, []) if each.data_type in self._holders]
                owners += owning_locals(function, self._holders)
                for block in function.blocks:
                    self._rewrite(block)
                self._initialize(function.entry, owners)

    def _turn_into_pointers(self) -> None:
        """In place, so that every type and value that has an object now has a pointer."""
        ordered: list[Inst] = []
        for inst in self._module.globals:
            if inst.op in RAY_OBJECTS:
                ordered.append(inst.copy())
                inst.op, inst.args, inst.names = op.TypePointer, [literal(StorageClass.Function), ordered[-1]], ()
            ordered.append(inst)
        self._module.set_globals(ordered)

    def _rewrite(self, block: Block) -> None:
        out = Builder(self._module, block)
        for inst in block.take():
            out.loc = inst.loc
            kept: list[tuple[Inst, Inst]] = []
            if is_ray_operation(inst):
                inst.args = [out.load(arg) if arg.type.pointee in self._holders else arg for arg in inst.args]
            elif inst.op == op.Store and inst.stored.type in self._holders and is_blank(inst.stored):
                # Clearing a struct leaves it its objects.
                cells = [self._chain(out, inst.pointer, cell.path) for cell in self._cells_of(inst.stored.type)]
                kept = [(cell, out.load(cell)) for cell in cells]
            block.keep(inst)
            for cell, pointer in kept:
                out.store(cell, pointer)

    def _initialize(self, entry: Block, owners: list[Inst]) -> None:
        count = len(entry.function.variables())
        insts = entry.take()
        entry.extend(insts[:count])
        out = Builder(self._module, entry)
        for owner in owners:
            self._changes.append(Change("composite", f"took {quoted(owner)} apart", _REASON, owner))
            for cell in self._cells_of(owner.data_type):
                home = self._homes.get((owner, cell.members)) or self._new_home(owner, cell, entry)
                pointer = self._chain(out, home, cell.elements)  # The rewriting of pointers corrects its class.
                out.emit(op.Store, NOTHING, [self._chain(out, owner, cell.path), pointer])
        entry.extend(insts[count:])

    def _new_home(self, owner: Inst, cell: _Cell, entry: Block) -> Inst:
        """The variable for one member's objects: an array, if that member is inside arrays."""
        types, of_type = self._module.types, cell.type.pointee
        for array in reversed(cell.arrays):
            of_type = types.new_array(of_type, array.length)
        home = Inst(op.Variable, types.pointer(owner.storage_class, of_type), [literal(owner.storage_class)])
        if owner.name:
            home.rename(owner.name + cell.name)
        if owner.block is None:
            self._module.globals.append(home)
        else:
            entry.insert(0, [home])
        self._homes[owner, cell.members] = home
        return home

    def _chain(self, out: Builder, base: Inst, path: list[int]) -> Inst:
        return out.access_chain(base, [self._module.constants.uint(index) for index in path])

    def _cells_of(self, whole: Inst) -> list[_Cell]:
        if whole not in self._cells:
            self._cells[whole] = self._find_cells(whole)
        self._count += len(self._cells[whole])
        check_part_count(whole, self._count)
        return self._cells[whole]

    def _find_cells(self, whole: Inst) -> list[_Cell]:
        found: list[_Cell] = []
        pending = [_Cell(whole, [], [], [], "")]
        count = 0
        while pending:
            outer = pending.pop()
            of_type = outer.type
            if of_type.is_pointer:
                found.append(outer)
            count += of_type.part_count
            check_part_count(whole, count)
            for index in range(of_type.part_count - 1, -1, -1):
                if of_type.part(index) in self._holders:
                    pending.append(_part_of(outer, index))
        return found


def _part_of(outer: _Cell, index: int) -> _Cell:
    of_type, path = outer.type, [*outer.path, index]
    if of_type.is_array:
        part = _Cell(of_type.element, path, [*outer.elements, index], [*outer.arrays, of_type], outer.name)
        part.members = outer.members
    else:
        name = f"{outer.name}.{of_type.member_name(index) or index}"
        part = _Cell(of_type.members[index], path, outer.elements, outer.arrays, name)
        part.members = (*outer.members, index)
    return part
