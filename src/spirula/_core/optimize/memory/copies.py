"""Read from the original where a local array or struct is only a copy.

    %all = OpLoad %buffer_array
    OpStore %local %all                       →     %p = OpAccessChain %buffer_array %i
    %p = OpAccessChain %local %i

A GPU keeps a variable that is indexed at run time in scratch memory. It goes if each read sees just one store, of a
whole copy, and the original can't have changed since (`interference.py`). A variable that only ever holds one constant
gets it as its initializer, and equal tables become one.
"""

from __future__ import annotations

from spirula._core.analysis.alias import root_of
from spirula._core.grammar import Decoration, StorageClass, op
from spirula._core.grammar.opset import ACCESS_CHAINS
from spirula._core.hints import Final, final, i64
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.builder import Builder
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.nodes import Inst
from spirula._core.optimize.memory.dead_stores import ends_a_lifetime
from spirula._core.optimize.memory.interference import Timeline
from spirula._core.optimize.memory.origins import (
    MAY_BE_COPY,
    Origins,
    can_be_indexed,
    constant_path,
    read_again,
    split_pointer,
)
from spirula._core.optimize.memory.promotion import is_plain_access
from spirula._core.optimize.values.algebra import KNOWN_CONSTANTS
from spirula._core.optimize.work import DONE, MORE_MEMORY, MORE_VALUES, FunctionWork
from spirula._core.rewrite.values import keep_precision, substitute
from spirula._core.semantics.unknown import has_unknown_decoration, may_be_volatile


@final
class Accesses:
    """Of one local variable."""

    def __init__(self) -> None:
        self.stores: list[Inst] = []
        self.reads: list[tuple[Inst, int]] = []  # each load, and how many of the stores stand before it
        self.others: list[Inst] = []  # chains and descriptions
        self.escapes = False

    def only_store(self) -> Inst | None:
        """Apart from those that leave it undefined."""
        stores = [store for store in self.stores if not ends_a_lifetime(store)]
        return stores[0] if len(stores) == 1 else None


def propagate_copies(work: FunctionWork) -> int:
    function = work.function
    variables = _only_written_whole(function)
    if not variables:
        return DONE
    copies = find_accesses(function, variables)
    tables: dict[tuple[Inst, bool], Inst] = {}
    reader = _Reader(work)
    changed = False
    for variable, copy in copies.items():
        if copy.escapes or may_be_volatile(variable):
            continue
        only = copy.only_store()
        if only is not None and variable.initializer is None and only.stored.op in KNOWN_CONSTANTS:
            variable.args.append(only.stored)
            while copy.stores:
                copy.stores.pop().delete()
            changed = True
        initializer = variable.initializer
        if copy.stores:
            reader.plan(variable, copy)
        elif initializer is not None:
            first = tables.setdefault((initializer, variable.has_decoration(Decoration.RelaxedPrecision)), variable)
            if first is not variable and first.type is variable.type:
                variable.replace_with(first)
                changed = True
    reader.rewrite()
    if changed or reader.removed:
        function.sweep()
    return MORE_VALUES | MORE_MEMORY if reader.removed else MORE_VALUES if changed else DONE


def _only_written_whole(function: Function) -> list[Inst]:
    """With constants or copies. Most functions have no such variable, and looking only at stores shows it."""
    variables = [variable for variable in function.variables() if variable.op == op.Variable]
    if not variables:
        return variables
    written = {variable: True for variable in variables if variable.initializer is not None}
    for block in function.blocks:
        for inst in block.insts:
            if inst.op == op.Store:
                root, value = root_of(inst.pointer), inst.stored
                if root.is_local_variable:
                    is_whole = root is inst.pointer and value.type is root.data_type
                    is_copy = is_whole and (value.op in MAY_BE_COPY or value.block is None)
                    written[root] = is_copy and written.get(root, True)
    return [variable for variable in variables if written.get(variable, False)]


def find_accesses(function: Function, variables: list[Inst]) -> dict[Inst, Accesses]:
    copies = {variable: Accesses() for variable in variables}
    for block in function.blocks:
        for inst in block.insts:
            for position in range(i64(len(inst.args))):
                if inst.args[position].type.op != op.TypePointer:
                    continue
                arg = inst.args[position]
                copy = copies.get(root_of(arg)) if arg.type.storage_class == StorageClass.Function else None
                if copy is None:
                    continue
                if has_unknown_decoration(inst):
                    copy.escapes = True
                elif position == 0 and inst.op == op.Store and is_plain_access(inst):
                    copy.stores.append(inst)
                elif inst.op == op.Load and len(inst.args) == 1 and inst.type is arg.type.pointee:
                    copy.reads.append((inst, len(copy.stores)))
                elif inst.op in ACCESS_CHAINS or is_debug(inst):
                    copy.others.append(inst)
                else:
                    copy.escapes = True
    return copies


@final
class _Reader:
    """Moves reads to the originals, for the variables all of whose reads can move."""

    def __init__(self, work: FunctionWork) -> None:
        self.work: Final = work
        self.origins: Final = Origins()
        self.seen: Final[dict[Inst, Inst]] = {}  # by read: the stored value that it reads from
        self.removed: Final[set[Inst]] = set()
        self.originals: Final[set[Inst]] = set()  # which get new reads, so they wait for the next round
        self.leftovers: list[Inst] = []
        self._timeline: Timeline | None = None

    def timeline(self) -> Timeline:
        if self._timeline is None:
            self._timeline = Timeline(self.work)
        return self._timeline

    def plan(self, variable: Inst, copy: Accesses) -> None:
        loads = [self.origins.of(store.stored).whole for store in copy.stores]
        roots = [root_of(load.pointer) for load in loads if can_be_indexed(load)]
        if not roots or variable in self.originals or any(root is variable or root in self.removed for root in roots):
            return
        if not all(self.can_move(read, copy.stores, count) for read, count in copy.reads):
            return
        for read, count in copy.reads:
            self.seen[read] = copy.stores[count - 1].stored
        self.removed.add(variable)
        self.originals.update(roots)
        self.leftovers += [variable] + copy.stores + copy.others

    def can_move(self, read: Inst, stores: list[Inst], count: int) -> bool:
        if count == 0 or not self.work.dominators().dominates(stores[count - 1].parent, read.parent):
            return False
        store, timeline = stores[count - 1], self.timeline()
        if not self.work.context.is_structured and len(stores) > 1:
            return False
        if count < len(stores) and timeline.times[stores[count]] < timeline.horizon(store, read):
            return False
        if constant_path(read.pointer) is not None:
            return True
        load = self.origins.of(store.stored).whole
        return can_be_indexed(load) and timeline.can_repeat(load, read)

    def rewrite(self) -> None:
        blocks: dict[Block, None] = {read.parent: None for read in self.seen}
        for block in blocks:
            for inst in block.take():
                copied = self.seen.get(inst)
                if copied is None:
                    block.keep(inst)
                    continue
                value = self.read(Builder(self.work.module, block, inst.loc), inst, copied)
                if value is not copied:
                    keep_precision(inst, value)
                substitute(inst, value)
        for inst in self.leftovers:
            inst.delete()

    def read(self, builder: Builder, read: Inst, copied: Inst) -> Inst:
        path = constant_path(read.pointer)
        if path is not None:
            return builder.extract(copied, path)
        origin = self.origins.of(copied)
        indices = [builder.module.constants.uint(index) for index in origin.path] + split_pointer(read.pointer)[1]
        return read_again(self.work.context, builder, origin.whole, indices, read.type)
