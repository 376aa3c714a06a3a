"""See through the instructions that take composites apart and put them together.

    %s = OpCompositeConstruct %a %b
    %t = OpCompositeInsert %c %s 0        →     (uses of %x become uses of %b)
    %x = OpCompositeExtract %t 1

Each function gives a value that can replace the instruction, the instruction itself changed in place, or None.
A whole is only reused where its type is the very same: look-alike types never stand in for each other.
"""

from __future__ import annotations

from spirula._core.grammar import Decoration, op
from spirula._core.hints import Final, final, i32
from spirula._core.ir.builder import type_at
from spirula._core.ir.module import VERSION_1_4
from spirula._core.ir.nodes import NOTHING, Inst, literal
from spirula._core.optimize.context import Context
from spirula._core.optimize.values.algebra import KNOWN_CONSTANTS
from spirula._core.optimize.values.lanes import UNDEFINED_LANE
from spirula._core.rewrite.values import constant_part
from spirula._core.semantics.values import has_uncounted_operand

_MAX_STEPS: Final = 96


@final
class _Path:
    """Indices into a composite, linked so that a step shares the rest with the one before. None is the empty path."""

    def __init__(self, index: int, rest: _Path | None) -> None:
        self.index: Final = index
        self.rest: Final = rest


def _path_from(args: list[Inst], first: int, rest: _Path | None) -> _Path | None:
    for position in range(len(args) - 1, first - 1, -1):
        rest = _Path(args[position].value, rest)
    return rest


def simplify_extract(context: Context, inst: Inst) -> Inst | None:
    source = inst.composite
    if source.block is not None and not _is_transparent(source.op):
        return None
    path = _path_from(inst.args, 1, None)
    best, best_path = source, path
    for _ in range(_MAX_STEPS):
        if path is None:
            break
        inner, path = _look_inside(context, source, path)
        if inner is NOTHING:
            break
        _keep_non_uniform(source, inst)
        source = inner
        # Past an OpCopyLogical the part may be of a look-alike type.
        if _type_along(source.type, path) is inst.type:
            best, best_path = source, path
    if best_path is None:
        return best
    if best is inst.composite:
        return None
    inst.args = [best]
    while best_path is not None:
        inst.args.append(literal(best_path.index))
        best_path = best_path.rest
    return inst


def _keep_non_uniform(skipped: Inst, inst: Inst) -> None:
    if skipped.annotations and skipped.has_decoration(Decoration.NonUniform):
        inst.decorate(Decoration.NonUniform)


def _is_transparent(code: i32) -> bool:
    if code == op.CompositeConstruct or code == op.CompositeInsert or code == op.CompositeExtract:
        return True
    return code == op.VectorShuffle or code == op.CopyLogical


def _type_along(of_type: Inst, path: _Path | None) -> Inst:
    while path is not None:
        of_type, path = of_type.part(path.index), path.rest
    return of_type


def _look_inside(context: Context, source: Inst, path: _Path) -> tuple[Inst, _Path | None]:
    """An earlier value and a path into it that give the same part. The value is NOTHING if there is none."""
    code, first = source.op, path.index
    if first >= source.type.part_count:
        return NOTHING, None
    if source.block is None or code == op.Undef:
        part = constant_part(context.module, source, first) if context.is_plain_data(source.type) else None
        return NOTHING if part is None or _sizes_workgroup(part, source) else part, path.rest
    if source.type.op == op.TypeVector and has_uncounted_operand(source.args):
        return NOTHING, None
    if code == op.CompositeConstruct:
        if source.type.op != op.TypeVector:
            return source.args[first] if len(source.args) == source.type.part_count else NOTHING, path.rest
        for arg in source.args:
            if first < arg.type.lanes:
                return arg, _Path(first, None) if arg.type.op == op.TypeVector else None
            first -= arg.type.lanes
    elif code == op.CompositeInsert:
        return _look_past_insert(source, path)
    elif code == op.CompositeExtract:
        return source.composite, _path_from(source.args, 1, path)
    elif code == op.VectorShuffle:
        lane, left = source.args[2 + first].value, source.args[0]
        if lane == UNDEFINED_LANE:
            return context.module.constants.undef(source.type.element), None
        if lane < left.type.lanes:
            return left, _Path(lane, None)
        return source.args[1], _Path(lane - left.type.lanes, None)
    elif code == op.CopyLogical:
        return source.args[0], path
    return NOTHING, None


def _look_past_insert(insert: Inst, path: _Path) -> tuple[Inst, _Path | None]:
    rest: _Path | None = path
    for position in range(2, len(insert.args)):
        if rest is None:
            return NOTHING, None
        if insert.args[position].value != rest.index:
            return insert.composite, path
        rest = rest.rest
    return insert.inserted, rest


def _sizes_workgroup(part: Inst, whole: Inst) -> bool:
    """SPIRV-Cross declares no constant for such a part, and can only reach it through the whole."""
    return part.op == op.SpecConstant and whole.has_decoration(Decoration.BuiltIn)


def simplify_construct(context: Context, inst: Inst) -> Inst | None:
    """For a struct, an array or a matrix."""
    parts = inst.args
    if len(parts) != inst.type.part_count or not parts or not context.is_plain_data(inst.type):
        return None
    if all(part.op in KNOWN_CONSTANTS or part.op == op.Undef for part in parts):
        if all(part.op == op.Undef for part in parts):
            return context.module.constants.undef(inst.type)
        return _constant(context, inst.type, parts)
    for model in parts[:2]:
        if model.op == op.CompositeExtract:
            result = _rebuild_from(context, inst, model)
            if result is not None:
                for part in parts:
                    _keep_non_uniform(part, inst)
                return result
    return None


def _constant(context: Context, of_type: Inst, parts: list[Inst]) -> Inst:
    constants = context.module.constants
    return constants.composite(of_type, [constants.undef(part.type) if part.op == op.Undef else part for part in parts])


def _rebuild_from(context: Context, inst: Inst, model: Inst) -> Inst | None:
    """Use the whole that `model` is extracted from, if all the parts, or all but one, are that whole's."""
    whole, prefix = model.composite, model.args[1:-1]
    if type_at(whole.type, prefix) is not inst.type:
        return _copy_logically(context, inst, model)
    others = [index for index in range(len(inst.args)) if not _is_part_of(inst.args[index], model, index)]
    if not others:
        if not prefix:
            return whole
        inst.op, inst.args = op.CompositeExtract, [whole] + prefix
        return inst
    if len(others) > 1 or prefix:
        return None
    inst.op, inst.args = op.CompositeInsert, [inst.args[others[0]], whole, literal(others[0])]
    return inst


def _copy_logically(context: Context, inst: Inst, model: Inst) -> Inst | None:
    whole = model.composite
    if context.module.version < VERSION_1_4 or len(model.args) != 2 or whole.type.op != inst.type.op:
        return None
    if whole.type.op == op.TypeMatrix or whole.type.part_count != len(inst.args):
        return None
    if whole.type.op == op.TypeArray and whole.type.length is not inst.type.length:
        return None
    for index, part in enumerate(inst.args):
        if part.op != op.CompositeExtract or not _is_part_of(part, model, index):
            return None
    if not context.may_copy_logically():
        return None
    inst.op, inst.args = op.CopyLogical, [whole]
    return inst


def _is_part_of(part: Inst, model: Inst, index: int) -> bool:
    """Whether `part` may be taken from where `model` is, at this last index."""
    if part.op != op.CompositeExtract:
        return part.op == op.Undef
    if part.composite is not model.composite or len(part.args) != len(model.args) or part.args[-1].value != index:
        return False
    return all(part.args[position].value == model.args[position].value for position in range(1, len(part.args) - 1))


def simplify_insert(context: Context, inst: Inst) -> Inst | None:
    """For a struct, an array or a matrix."""
    part, whole, path = inst.inserted, inst.composite, inst.indices
    if part.op == op.Undef or (
        part.op == op.CompositeExtract and part.composite is whole and _same(part.indices, path)
    ):
        return whole
    if whole.op == op.CompositeInsert and _same(whole.indices[: len(path)], path):
        _keep_non_uniform(whole, inst)
        inst.args[1] = whole.composite
        return inst
    count = inst.type.part_count
    if len(path) > 1 or not 0 < count <= _MAX_STEPS or not context.is_plain_data(inst.type):
        return None
    if whole.op == op.CompositeConstruct and len(whole.args) == count:
        parts = whole.args[:]
    elif whole.op == op.Undef or whole.op in KNOWN_CONSTANTS:
        parts = [constant_part(context.module, whole, index) or whole for index in range(count)]
    else:
        return None
    if whole in parts:
        return None
    _keep_non_uniform(whole, inst)
    parts[path[0].value] = part
    inst.op, inst.args = op.CompositeConstruct, parts
    return inst


def _same(first: list[Inst], second: list[Inst]) -> bool:
    return len(first) == len(second) and all(first[index].value == second[index].value for index in range(len(first)))


def simplify_copy(inst: Inst) -> Inst | None:
    """For OpCopyObject, OpCopyLogical and OpBitcast, where a chain of them is one of them."""
    source = inst.args[0]
    if source.type is inst.type:
        return source
    if source.op != inst.op or inst.op == op.CopyObject:
        return None
    _keep_non_uniform(source, inst)
    original = source.args[0]
    if original.type is inst.type:
        return original
    if inst.op == op.Bitcast and not _can_bitcast(original.type, inst.type):
        return None
    if not source.has_decoration(Decoration.RelaxedPrecision):
        inst.undecorate(
            Decoration.RelaxedPrecision
        )  # It would let a device round the original before reading its bits.
    inst.args[0] = original
    return inst


def _can_bitcast(source: Inst, result: Inst) -> bool:
    if not source.scalar.is_scalar or not result.scalar.is_scalar:
        return False
    return max(source.lanes, result.lanes) % min(source.lanes, result.lanes) == 0
