"""Give the members and elements of a local aggregate variables of their own.

    %s = OpVariable %_ptr_Pair                 %s.a = OpVariable %_ptr_float
    %p = OpAccessChain %s %uint_0        →     OpStore %s.a %x
    OpStore %p %x

Only parts that are named by constant indices are split off, so an array that is indexed at run time stays whole while
its siblings go free. It is safe because no pointer into the variable is used for anything but loads and stores.
"""

from __future__ import annotations

from spirula._core.grammar import Decoration, StorageClass, op
from spirula._core.grammar.opset import ACCESS_CHAINS
from spirula._core.hints import Final, final, i64
from spirula._core.ir.blocks import Function
from spirula._core.ir.builder import Builder
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.optimize.memory.promotion import is_plain_access
from spirula._core.optimize.work import DONE, FunctionWork
from spirula._core.rewrite.debug_variables import declare_part, declares_storage
from spirula._core.rewrite.values import constant_part, keep_precision, new_temporary, substitute
from spirula._core.semantics.storage import MAYBE_READ_ONLY_CLASSES
from spirula._core.semantics.unknown import may_be_volatile

_MAX_DEPTH: Final = 12
# An aggregate that is also loaded whole has to be put together from all its parts each time.
_MAX_ASSEMBLED_PARTS: Final = 64


def expand_local_copies(work: FunctionWork) -> int:
    """Write each OpCopyMemory to or from Function storage as a load and a store."""
    for block in work.function.blocks:
        if not any(inst.op == op.CopyMemory for inst in block.insts):
            continue
        insts = block.take()
        for inst in insts:
            if inst.op == op.CopyMemory and _is_plain_local_copy(inst):
                builder = Builder(work.module, block, inst.loc)
                builder.store(inst.pointer, builder.load(inst.source))
            else:
                block.keep(inst)
    return DONE


def _is_plain_local_copy(copy: Inst) -> bool:
    target, source = copy.pointer.type, copy.source.type
    is_local = target.storage_class == StorageClass.Function or source.storage_class == StorageClass.Function
    if target.storage_class in MAYBE_READ_ONLY_CLASSES:
        return False
    has_operands = len(copy.args) > 2 and any(arg.value for arg in copy.args[2:])
    return is_local and not has_operands and target.op == op.TypePointer and target.pointee is source.pointee


def split_aggregates(work: FunctionWork) -> int:
    """If every variable stays as it is and is indexed at run time, it leaves those chains in `work`."""
    splitter = _Splitter(work.module, work.function)
    splits = splitter.find_parts()
    if splits:
        splitter.rewrite()
    for part in splitter.parts:
        part.cut_cycles()
    is_promising = splits or len(splitter.indexed) < work.function.entry.body_start
    work.dynamic_chains = [] if is_promising else splitter.dynamic_chains
    return DONE


@final
class _Part:
    """A variable, or a part of one that is reached by constant indices."""

    def __init__(self, of_type: Inst, parent: _Part | None, index: int) -> None:
        self.type = of_type
        self.parent = parent
        self.index = index
        self.depth: int = 0 if parent is None else parent.depth + 1
        self.children: dict[int, _Part] = {}
        self.is_pinned = False  # indexed at run time, or its address is used for something else
        self.is_loaded = False  # whole, by itself or as part of something larger
        self.is_split = False
        self.variable: Inst | None = None

    def child(self, index: int) -> _Part:
        found = self.children.get(index)
        if found is None:
            found = self.children[index] = _Part(self.type.part(index), self, index)
        return found

    def cut_cycles(self) -> None:
        """Here and above, so that the parts are freed while the collector is paused."""
        part: _Part | None = self
        while part is not None:
            part.children.clear()
            part = part.parent

    def root(self) -> _Part:
        part = self
        while part.parent is not None:
            part = part.parent
        return part


@final
class _Splitter:
    def __init__(self, module: Module, function: Function) -> None:
        self.module = module
        self.function = function
        self.pointer_mark = module.fresh_mark()  # the slot indexes `parts`
        self.parts: list[_Part] = []
        self.variables: list[Inst] = []
        self.new_variables: list[Inst] = []
        self.dynamic_chains: list[Inst] = []
        self.indexed: set[_Part] = set()  # the variables of those chains
        self.phis: list[Inst] = []  # the only users that come before their operands

    def track(self, pointer: Inst, part: _Part) -> None:
        pointer.mark, pointer.slot = self.pointer_mark, len(self.parts)
        self.parts.append(part)

    def find_parts(self) -> bool:
        for variable in self.function.variables():
            if variable.op == op.Variable and _is_aggregate(variable.data_type) and _can_be_split(variable):
                self.track(variable, _Part(variable.data_type, None, 0))
                self.variables.append(variable)
        if not self.variables:
            return False
        for block in self.function.blocks:
            for inst in block.insts:
                if inst.op == op.Phi:
                    self.phis.append(inst)
                else:
                    self.note_uses(inst)
        for phi in self.phis:
            self.note_uses(phi)
        for variable in self.variables:
            self.decide(self.parts[variable.slot], variable, variable.initializer, variable.name)
        return any(self.parts[variable.slot].is_split for variable in self.variables)

    def note_uses(self, inst: Inst) -> None:
        for position in range(i64(len(inst.args))):
            if inst.args[position].mark != self.pointer_mark:
                continue
            part = self.parts[inst.args[position].slot]
            if position == 0 and inst.op in ACCESS_CHAINS:
                self.follow(inst, part)
            elif position == 0 and (inst.op == op.Load or inst.op == op.Store) and is_plain_access(inst):
                part.is_loaded = part.is_loaded or (inst.op == op.Load and inst.type is part.type)
                if (inst.type if inst.op == op.Load else inst.stored.type) is not inst.pointer.type.pointee:
                    part.root().is_pinned = True
            elif not is_debug(inst):
                part.root().is_pinned = True

    def follow(self, chain: Inst, part: _Part) -> None:
        """Track the chain as the deepest part that holds what it points to."""
        is_exact = chain.base.type.pointee is part.type
        for index in chain.indices:
            if not is_exact or not _is_aggregate(part.type):
                break
            if not index.is_known_scalar or index.value >= part.type.part_count or part.depth == _MAX_DEPTH:
                part.is_pinned = True
                if not index.is_known_scalar:
                    self.dynamic_chains.append(chain)
                    self.indexed.add(part.root())
                break
            part = part.child(index.value)
        self.track(chain, part)

    def decide(self, part: _Part, original: Inst, initializer: Inst | None, name: str) -> None:
        count = part.type.part_count
        part.is_split = len(part.children) > 0 and not part.is_pinned
        if (part.is_loaded and count > _MAX_ASSEMBLED_PARTS) or not _has_parts(initializer):
            part.is_split = False
        if not part.is_split:
            part.variable = original if part.parent is None else self.new_variable(part, original, initializer, name)
            return
        for index in list(range(count)) if part.is_loaded else sorted(part.children):
            child = part.child(index)
            child.is_loaded = child.is_loaded or part.is_loaded
            value = None if initializer is None else constant_part(self.module, initializer, index)
            self.decide(child, original, value, name and f"{name}.{part.type.member_name(index) or index}")

    def new_variable(self, part: _Part, original: Inst, initializer: Inst | None, name: str) -> Inst:
        variable = new_temporary(self.module, part.type)
        variable.loc = original.loc
        if initializer is not None and initializer.op != op.Undef:
            variable.args.append(initializer)
        if name:
            variable.rename(name)
        parent = part.parent
        is_relaxed = parent is not None and parent.type.has_decoration(Decoration.RelaxedPrecision, part.index)
        if is_relaxed or original.has_decoration(Decoration.RelaxedPrecision):
            variable.decorate(Decoration.RelaxedPrecision)
        self.new_variables.append(variable)
        return variable

    def split_part(self, pointer: Inst) -> _Part | None:
        """The part that has no storage of its own any more, if the pointer is to one."""
        if pointer.mark == self.pointer_mark and self.parts[pointer.slot].is_split:
            return self.parts[pointer.slot]
        return None

    def rewrite(self) -> None:
        for block in self.function.blocks:
            builder = Builder(self.module, block)
            insts = block.take()
            for inst in insts:
                inst.resolve_args()
                position = 1 if is_debug(inst) else 0
                part = self.split_part(inst.args[position]) if len(inst.args) > position else None
                builder.loc = inst.loc
                if part is None:
                    if inst.op != op.Variable or self.split_part(inst) is None:
                        block.keep(inst)
                elif inst.op == op.Load:
                    substitute(inst, self.load(builder, part, inst))
                elif inst.op == op.Store:
                    self.store(builder, part, inst.stored)
                elif inst.op in ACCESS_CHAINS:
                    self.shorten(builder, inst, part)
                elif declares_storage(inst):
                    self.declare(builder, inst, part, [])
        self.function.entry.insert(0, self.new_variables)
        for phi in self.phis:
            phi.resolve_args()

    def shorten(self, builder: Builder, chain: Inst, part: _Part) -> None:
        position = 1
        while part.is_split and position < len(chain.args):
            part = part.children[chain.args[position].value]
            position += 1
        variable = part.variable
        if variable is None:
            return
        if position == len(chain.args) and variable.type is chain.type:
            chain.replace_with(variable)
        else:
            chain.args = [variable] + chain.args[position:]
            builder.block.keep(chain)

    def load(self, builder: Builder, part: _Part, original: Inst) -> Inst:
        if part.variable is not None:
            value = builder.load(part.variable)
            keep_precision(part.variable, value)
        else:
            parts = [self.load(builder, part.children[index], original) for index in range(part.type.part_count)]
            value = builder.construct(part.type, parts)
        keep_precision(original, value)
        return value

    def store(self, builder: Builder, part: _Part, value: Inst) -> None:
        if part.variable is not None:
            builder.store(part.variable, value)
            return
        for index in sorted(part.children):
            piece = builder.extract(value, [index])
            keep_precision(value, piece)
            self.store(builder, part.children[index], piece)

    def declare(self, builder: Builder, declaration: Inst, part: _Part, path: list[int]) -> None:
        if part.variable is not None:
            builder.block.append(declare_part(self.module, declaration, part.variable, path))
            return
        for index in sorted(part.children):
            self.declare(builder, declaration, part.children[index], path + [index])


def _is_aggregate(of_type: Inst) -> bool:
    return (of_type.op == op.TypeStruct or of_type.op == op.TypeArray) and of_type.part_count > 0


def _can_be_split(variable: Inst) -> bool:
    return not may_be_volatile(variable)


def _has_parts(initializer: Inst | None) -> bool:
    if initializer is None or initializer.op == op.ConstantNull:
        return True
    is_listed = initializer.op == op.ConstantComposite or initializer.op == op.SpecConstantComposite
    return is_listed and len(initializer.args) == initializer.type.part_count
