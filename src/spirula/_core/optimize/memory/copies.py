"""Read from the original where a local array or struct is only a copy.

    %all = OpLoad %uniform_array
    OpStore %local %all                       →     %p = OpAccessChain %uniform_array %i
    %p = OpAccessChain %local %i

The variable is written once, whole. A constant becomes its initializer, and equal tables become one. Anything else
must come from read-only memory, by a store that dominates every use. The reads then move to the uses, so an index that
invocations must agree on has to be uniform there.
"""

from __future__ import annotations

from spirula._core.analysis.alias import READ_ONLY, root_of
from spirula._core.analysis.cfg import Dominators
from spirula._core.analysis.descriptors import agreed_depth, agreed_indices
from spirula._core.grammar import Decoration, StorageClass, op
from spirula._core.grammar.opset import ACCESS_CHAINS
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Function
from spirula._core.ir.builder import type_at
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.nodes import Inst
from spirula._core.optimize.memory.promotion import is_plain_access
from spirula._core.optimize.values.algebra import KNOWN_CONSTANTS
from spirula._core.optimize.work import DONE, MORE_VALUES, FunctionWork
from spirula._core.semantics.unknown import may_be_volatile

_MAX_DEPTH: Final = 6


@final
class _Copy:
    def __init__(self) -> None:
        self.stores: list[Inst] = []
        self.readers: list[Inst] = []  # loads and chains, in order
        self.descriptions: list[Inst] = []
        self.is_read_early = False
        self.escapes = False


@final
class _Origin:
    """A part of what a load read."""

    def __init__(self, load: Inst, path: list[int]) -> None:
        self.load = load
        self.path = path


def propagate_copies(work: FunctionWork) -> int:
    function = work.function
    copies = {variable: _Copy() for variable in _written_at_most_once(function)}
    if not copies:
        return DONE
    _find_uses(function, copies, work.dominators())
    tables: dict[tuple[Inst, bool], Inst] = {}
    changed = False
    for variable, copy in copies.items():
        if copy.escapes or may_be_volatile(variable):
            continue
        store = copy.stores[0] if len(copy.stores) == 1 and variable.initializer is None else None
        if store is not None and store.pointer is variable and store.stored.type is variable.data_type:
            if store.stored.op in KNOWN_CONSTANTS:
                variable.args.append(copy.stores.pop().stored)
                store.delete()
                changed = True
            elif not copy.is_read_early and _read_original(work, variable, copy):
                changed = True
        initializer = variable.initializer
        if initializer is not None and not copy.stores:
            first = tables.setdefault((initializer, variable.has_decoration(Decoration.RelaxedPrecision)), variable)
            if first is not variable and first.type is variable.type:
                variable.replace_with(first)
                changed = True
    if changed:
        function.sweep()
    return MORE_VALUES if changed else DONE


def _written_at_most_once(function: Function) -> list[Inst]:
    """And whole. Most functions have no such variable, and looking only at stores shows it."""
    variables = [variable for variable in function.variables() if variable.op == op.Variable]
    if not variables:
        return variables
    writes = {variable: int(variable.initializer is not None) for variable in variables}
    for block in function.blocks:
        for inst in block.insts:
            if inst.op == op.Store:
                root = root_of(inst.pointer)
                if root.is_local_variable:
                    writes[root] += 1 if root is inst.pointer else 2
    return [variable for variable in variables if writes[variable] == 1]


def _find_uses(function: Function, copies: dict[Inst, _Copy], dominators: Dominators) -> None:
    for block in function.blocks:
        for inst in block.insts:
            for position, arg in enumerate(inst.args):
                is_local = arg.type.op == op.TypePointer and arg.type.storage_class == StorageClass.Function
                copy = copies.get(root_of(arg)) if is_local else None
                if copy is None:
                    continue
                if position == 0 and inst.op == op.Store and is_plain_access(inst):
                    copy.stores.append(inst)
                elif inst.op in ACCESS_CHAINS or (inst.op == op.Load and len(inst.args) == 1):
                    copy.readers.append(inst)
                    if not copy.stores or not dominators.dominates(copy.stores[0].parent, block):
                        copy.is_read_early = True
                elif is_debug(inst):
                    copy.descriptions.append(inst)
                else:
                    copy.escapes = True


def _read_original(work: FunctionWork, variable: Inst, copy: _Copy) -> bool:
    context, store = work.context, copy.stores[0]
    origin = _origin(store.stored, _MAX_DEPTH)
    if origin is None or len(origin.load.args) > 1 or origin.load.annotations:
        return False
    source = origin.load.pointer
    if context.regions.of(source).kind != READ_ONLY or source.type.op != op.TypePointer or source.annotations:
        return False
    if not _keeps_agreement(work, origin, copy.readers):
        return False
    prefix = [context.module.constants.uint(index) for index in origin.path]
    pointees = {variable: type_at(source.type.pointee, prefix)}
    for reader in copy.readers:
        if reader.op != op.Load:
            pointees[reader] = type_at(pointees[reader.base], reader.indices)
        elif pointees[reader.pointer] is not reader.type or reader.pointer is variable:
            return False
    for reader in copy.readers:
        if reader.op != op.Load:
            reader.type = context.module.types.pointer(source.type.storage_class, pointees[reader])
            if reader.base is variable:
                reader.args = [source] + prefix + reader.indices
    for inst in [variable, store] + copy.descriptions:
        inst.delete()
    return True


def _keeps_agreement(work: FunctionWork, origin: _Origin, readers: list[Inst]) -> bool:
    """Invocations must agree on an index into descriptors or push constants, and a local copy is a way around that."""
    source = origin.load.pointer
    is_pushed = source.type.storage_class == StorageClass.PushConstant
    if is_pushed or (source.op == op.Variable and agreed_depth(source) > 0):
        if not all(reader.op == op.Load or all(index.is_constant for index in reader.indices) for reader in readers):
            return False
    indices = agreed_indices(source)
    if not indices or is_pushed:
        return not indices or all(reader.block is origin.load.block for reader in readers)
    return all(work.uniformity().is_uniform(index, reader.parent) for index in indices for reader in readers)


def _origin(value: Inst, depth: int) -> _Origin | None:
    """Where a value comes from, if it is a member-for-member copy of memory."""
    if value.op == op.Load:
        return _Origin(value, [])
    if depth == 0 or not value.args:
        return None
    if value.op == op.CopyLogical or value.op == op.CompositeExtract:
        whole = _origin(value.args[0], depth - 1)
        return None if whole is None else _Origin(whole.load, whole.path + [index.value for index in value.args[1:]])
    first = _origin(value.args[0], depth - 1) if value.op == op.CompositeConstruct else None
    if first is None or not first.path or len(value.args) != value.type.part_count:
        return None
    prefix = first.path[:-1]
    original = first.load.type
    for index in prefix:
        original = original.part(index)
    if original.op != value.type.op or original.part_count != len(value.args) or first.path[-1] != 0:
        return None
    for index in range(1, len(value.args)):
        part = _origin(value.args[index], depth - 1)
        if part is None or part.load is not first.load or part.path != prefix + [index]:
            return None
    return _Origin(first.load, prefix)
