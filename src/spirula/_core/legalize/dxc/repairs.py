"""What DXC's raw output gets wrong besides pointers, expecting that optimization will make it go away."""

from __future__ import annotations

from spirula._core.grammar import Decoration, op
from spirula._core.grammar.opset import SPEC_CONSTANTS, OpSet
from spirula._core.hints import Final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.builder import Builder, type_at
from spirula._core.ir.describe import quoted
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.legalize.options import Change
from spirula._core.legalize.types.buffer_arrays import mend_buffer_arrays
from spirula._core.legalize.types.conversion import convert, is_stored_as

_TESTS: Final = OpSet(op.IsNan, op.IsInf, op.LogicalOr, op.LogicalNot)  # the last two for `isfinite`


def mend_dxc_output(module: Module, changes: list[Change]) -> None:
    _declare_counters_first(module, changes)
    _specialize_composites(module, changes)
    mend_buffer_arrays(module, changes)
    for function in module.functions:
        _unwrap_buffers(function, changes)
        mistyped = [block for block in function.blocks if any(map(_is_mistyped, block.insts))]
        for block in mistyped:
            _convert_values(module, block, changes)
        if mistyped:
            function.sweep()


def _declare_counters_first(module: Module, changes: list[Change]) -> None:
    """An id that a decoration takes must be declared before the decoration's target."""
    ordered: dict[Inst, None] = {}
    count = len(changes)
    for inst in module.globals:
        counter = inst.decoration(Decoration.CounterBuffer) if inst.op == op.Variable else None
        if counter is not None and counter.args[0] not in ordered and counter.args[0].op == op.Variable:
            ordered[counter.args[0]] = None
            message = f"declared {quoted(counter.args[0])} before {quoted(inst)}"
            changes.append(Change("order", message, "a counter must precede the buffer that names it"))
        ordered[inst] = None
    if len(changes) > count:
        module.set_globals(list(ordered))


def _specialize_composites(module: Module, changes: list[Change]) -> None:
    """A specialization constant is splatted into a plain constant."""
    count = len(changes)
    for inst in module.globals:
        if inst.op == op.ConstantComposite and any(part.op in SPEC_CONSTANTS for part in inst.args):
            inst.op = op.SpecConstantComposite
            changes.append(Change("composite", f"made {quoted(inst)} a specialization constant", "a part of it is one"))
    if len(changes) > count:
        module.set_globals(module.globals[:])


def _unwrap_buffers(function: Function, changes: list[Change]) -> None:
    """An initializer list puts a pointer to a buffer in a member of the buffer's own type, and takes it out again."""
    wrappers = {inst: None for block in function.blocks for inst in block.insts if _wraps_buffer(inst)}
    if not wrappers:
        return
    for block in function.blocks:
        for inst in block.insts:
            if inst.op == op.CompositeExtract and inst.composite in wrappers and len(inst.indices) == 1:
                part = inst.composite.args[inst.indices[0].value]
                inst.type = part.type
                inst.replace_with(part)
    function.sweep()
    used = {arg for block in function.blocks for inst in block.insts for arg in inst.args}
    for wrapper in wrappers:
        reason = "its type has a buffer where it was given a pointer to one"
        changes.append(Change("composite", f"took {quoted(wrapper)} apart", reason, wrapper))
        if wrapper not in used:
            wrapper.delete()
    function.sweep()


def _wraps_buffer(inst: Inst) -> bool:
    if inst.op != op.CompositeConstruct or inst.type.op != op.TypeStruct or len(inst.args) != len(inst.type.members):
        return False
    return any(part.type.pointee is member for part, member in zip(inst.args, inst.type.members, strict=True))


def _is_mistyped(inst: Inst) -> bool:
    return _extracts_twin(inst) or _stores_other_shape(inst) or _tests_as_integer(inst) or _shuffles_into_buffer(inst)


def _tests_as_integer(inst: Inst) -> bool:
    """Whether a test of a value from a buffer has the type that a Boolean would have there."""
    return inst.op in _TESTS and inst.type.scalar.op == op.TypeInt


def _shuffles_into_buffer(inst: Inst) -> bool:
    """Whether Booleans are mixed into the integers that a buffer has for a vector of them."""
    if inst.op != op.VectorShuffle or inst.type.scalar.op != op.TypeBool:
        return False
    held, given = inst.args[0].type, inst.args[1].type
    return held.scalar.op == op.TypeInt and given.scalar.op == op.TypeBool and held.lanes == inst.type.lanes


def _extracts_twin(inst: Inst) -> bool:
    """Whether a member of a constant buffer is taken out as its type's plain twin, or a literal with another sign."""
    if inst.op != op.CompositeExtract:
        return False
    actual = type_at(inst.composite.type, inst.indices)
    is_resigned = (
        actual is not inst.type and actual.op == inst.type.op == op.TypeInt and actual.width == inst.type.width
    )
    return is_resigned or is_stored_as(inst.type, actual)


def _stores_other_shape(inst: Inst) -> bool:
    """Whether a scalar is copied to or from the vector that an `inout` parameter takes. HLSL splats and truncates."""
    if inst.op != op.Store or inst.stored.op != op.Load:
        return False
    given, held = inst.stored.type, inst.pointer.type.pointee
    is_parameter = any(each.name.startswith("param.var.") for each in (inst.pointer, inst.stored.pointer))
    return given is not held and (given.scalar is held or held.scalar is given) and is_parameter


def _convert_values(module: Module, block: Block, changes: list[Change]) -> None:
    old = block.take()
    for inst in old:
        out = Builder(module, block, inst.loc)
        if _stores_other_shape(inst):
            value, held = inst.stored, inst.pointer.type.pointee
            inst.args[1] = out.extract(value, [0]) if held.is_scalar else out.construct(held, [value] * held.lanes)
            message = f"converted {quoted(value)} to a {quoted(held)}"
            changes.append(Change("composite", message, "an `inout` argument has another shape", inst))
        elif _tests_as_integer(inst):
            inst.type = module.types.shaped_like(inst.type, module.types.boolean())
            changes.append(Change("composite", f"made {quoted(inst)} a Boolean", "it is the result of a test", inst))
        elif _shuffles_into_buffer(inst):
            inst.type, given = inst.args[0].type, inst.args[1]
            inst.args[1] = convert(out, given, module.types.shaped_like(given.type, inst.type.scalar)) or given
            changes.append(Change("composite", f"converted {quoted(given)} to integers", "it goes to a buffer", inst))
        elif _extracts_twin(inst):
            converted = convert(out, out.extract(inst.composite, [index.value for index in inst.indices]), inst.type)
            if converted is not None:
                reason = "its type differs from the member's in layout or sign"
                changes.append(Change("composite", f"converted {quoted(inst)} member by member", reason, inst))
                inst.replace_with(converted)
        block.append(inst)
