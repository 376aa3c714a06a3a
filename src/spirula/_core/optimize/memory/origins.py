"""Where a value comes from, if it is only a copy of memory.

    %all = OpLoad %stored_light
    %a = OpCompositeExtract %all 0
    %b = OpCompositeExtract %all 1
    %on = OpINotEqual %b %uint_0
    %light = OpCompositeConstruct %a %on          (is all that `%all` read, in a type without a layout)

Front ends write that to get a value out of a buffer, which has its own types and keeps a Boolean as an integer.
"""

from __future__ import annotations

from spirula._core.analysis.descriptors import agreed_depth
from spirula._core.analysis.layout import SCALAR, Layout
from spirula._core.grammar import Decoration, MemoryAccess, StorageClass, op
from spirula._core.grammar.opset import ACCESS_CHAINS, OpSet
from spirula._core.hints import Final, final
from spirula._core.ir.builder import Builder
from spirula._core.ir.nodes import Inst, literal
from spirula._core.optimize.context import Context
from spirula._core.optimize.memory.promotion import is_plain_access
from spirula._core.rewrite.conversion import convert_by_parts
from spirula._core.rewrite.values import mark_non_uniform

MAY_BE_COPY: Final = OpSet(op.Load, op.CopyLogical, op.CompositeExtract, op.CompositeConstruct)
_MAX_DEPTH: Final = 12


@final
class Origin:
    """The part at `path` of a `whole` that was not put together here, such as a load or a parameter."""

    def __init__(self, whole: Inst, path: list[int]) -> None:
        self.whole: Final = whole
        self.path: Final = path


@final
class Origins:
    def __init__(self) -> None:
        self._known: Final[dict[Inst, Origin]] = {}

    def of(self, value: Inst) -> Origin:
        """A value that is no copy is its own origin."""
        return self._find(value, _MAX_DEPTH)

    def _find(self, value: Inst, depth: int) -> Origin:
        found = self._known.get(value)
        if found is None:
            found = (self._look_inside(value, depth - 1) if depth > 0 else None) or Origin(value, [])
            self._known[value] = found
        return found

    def _look_inside(self, value: Inst, depth: int) -> Origin | None:
        if value.op == op.CopyLogical or value.op == op.CompositeExtract:
            outer = self._find(value.args[0], depth)
            return Origin(outer.whole, outer.path + [index.value for index in value.args[1:]])
        if value.op == op.INotEqual and _is_zero(value.args[1]):
            return self._find(value.args[0], depth)
        if value.op != op.CompositeConstruct or len(value.args) != value.type.part_count or not value.args:
            return None
        first = self._find(value.args[0], depth)
        prefix = first.path[:-1]
        original = first.whole.type
        for index in prefix:
            original = original.part(index)
        if original.op != value.type.op or original.part_count != len(value.args):
            return None
        for index, arg in enumerate(value.args):
            part = self._find(arg, depth)
            if part.whole is not first.whole or part.path != prefix + [index]:
                return None
        return Origin(first.whole, prefix)


def _is_zero(value: Inst) -> bool:
    if value.op == op.ConstantComposite:
        return all(part.is_known_scalar and part.value == 0 for part in value.args)
    return value.op == op.ConstantNull or (value.is_known_scalar and value.value == 0)


def split_pointer(pointer: Inst) -> tuple[Inst, list[Inst]]:
    """What a run of access chains starts from, and all their indices."""
    indices: list[Inst] = []
    while pointer.op in ACCESS_CHAINS:
        pointer, indices = pointer.base, pointer.indices + indices
    return pointer, indices


def constant_path(pointer: Inst) -> list[int] | None:
    """The indices from the variable on, if they are constant and in range."""
    variable, indices = split_pointer(pointer)
    composite = variable.type.pointee
    if variable.op != op.Variable:
        return None
    for index in indices:
        if not index.is_known_scalar or index.value >= composite.part_count:
            return None
        composite = composite.part(index.value)
    return [index.value for index in indices]


def indexes_at_run_time(chain: Inst) -> bool:
    composite = chain.base.type.pointee
    for index in chain.indices:
        if not index.is_known_scalar and composite.op != op.TypeVector:
            return True
        composite = composite.part(index.value)
    return False


def can_be_indexed(load: Inst) -> bool:
    """Whether this is a load whose parts could be read by themselves, each invocation with indices of its own.

    Invocations must agree on an index into descriptors or push constants, and a copy is a way around that.
    """
    if load.op != op.Load or not is_plain_access(load) or load.pointer.type.pointee is not load.type:
        return False
    start, indices = split_pointer(load.pointer)
    if start.op == op.Variable:
        return len(indices) >= agreed_depth(start)
    storage = start.type.storage_class
    return storage == StorageClass.Function or storage == StorageClass.PhysicalStorageBuffer


def read_again(context: Context, builder: Builder, load: Inst, indices: list[Inst], wanted: Inst) -> Inst:
    """Read the part at `indices` of what `load` read, and give it the wanted type."""
    pointer = builder.access_chain(load.pointer, indices)
    again = builder.load(pointer)
    if load.has_decoration(Decoration.NonUniform) or load.pointer.has_decoration(Decoration.NonUniform):
        mark_non_uniform(pointer)
        mark_non_uniform(again)
    if len(load.args) > 1 and load.args[1].value & MemoryAccess.Aligned:
        alignment = min(load.args[2].value, Layout().alignment(again.type, SCALAR))
        again.args += [literal(MemoryAccess.Aligned), literal(alignment)]
    value = convert_by_parts(
        builder, again, wanted, may_copy_logically=again.type is not wanted and context.may_copy_logically()
    )
    assert value is not None, "a copy was made of these parts, so they can be named"
    return value
