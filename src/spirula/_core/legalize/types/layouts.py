"""Taking explicit layout off the variables for which it is forbidden.

    OpMemberDecorate %Light 0 Offset 0
    %lights = OpVariable %ptr_StorageBuffer_Light       ->     %local = OpVariable %ptr_Function_Light_plain
    %local = OpVariable %ptr_Function_Light

A type that no buffer uses just loses its decorations. Otherwise the variable gets a plain twin of the type, and the
rewriting of pointers, for which a pointee's type follows its root, converts the values that are loaded and stored.
"""

from __future__ import annotations

from spirula._core.grammar import Capability, Decoration, StorageClass, op
from spirula._core.grammar.specs import spell
from spirula._core.hints import final
from spirula._core.ir.describe import quoted
from spirula._core.ir.module import VERSION_1_4, Module
from spirula._core.ir.nodes import Inst
from spirula._core.legalize.options import Change
from spirula._core.legalize.trace.carriers import is_aggregate
from spirula._core.semantics.contents import is_block, without_arrays
from spirula._core.semantics.decorations import BLOCK_DECORATIONS, LAYOUT_DECORATIONS, OFFSETS_AND_STRIDES
from spirula._core.semantics.storage import LOCAL_CLASSES, STAGE_CLASSES


def remove_forbidden_layouts(module: Module, changes: list[Change]) -> bool:
    """Returns whether a pointer's type may now disagree with its variable."""
    capabilities = module.enabled_capabilities()
    has_shared_blocks = Capability.WorkgroupMemoryExplicitLayoutKHR in capabilities
    forbidding = [StorageClass.UniformConstant, StorageClass.Workgroup]
    if module.version > VERSION_1_4:
        forbidding += LOCAL_CLASSES
    pointers = [inst for inst in module.globals if inst.op == op.TypePointer]
    forbidden = [
        pointer
        for pointer in pointers
        if pointer.storage_class in forbidding
        and not (
            has_shared_blocks
            and pointer.storage_class == StorageClass.Workgroup
            and is_block(without_arrays(pointer.pointee))
        )
    ]
    for pointer in forbidden:
        if pointer.storage_class != StorageClass.Workgroup:
            pointer.undecorate(Decoration.ArrayStride)
    for array in module.globals:
        if array.is_array and array.has_decoration(Decoration.ArrayStride) and is_block(without_arrays(array)):
            array.undecorate(Decoration.ArrayStride)
            changes.append(Change("layout", f"took the stride off {quoted(array)}", "it is an array of descriptors"))
    return _remove(module, forbidden, OFFSETS_AND_STRIDES + BLOCK_DECORATIONS, changes)


def remove_stage_offsets(module: Module, changes: list[Change]) -> bool:
    """Likewise, for any target. In an input or output, an offset is for transform feedback or a task's payload."""
    capabilities = module.enabled_capabilities()
    if Capability.TransformFeedback in capabilities or Capability.MeshShadingNV in capabilities:
        return False
    pointers = [inst for inst in module.globals if inst.op == op.TypePointer and inst.storage_class in STAGE_CLASSES]
    return _remove(module, pointers, [Decoration.Offset], changes)


def _remove(module: Module, pointers: list[Inst], kinds: list[int], changes: list[Change]) -> bool:
    layouts = _Layouts(module, kinds)
    forbidden = {pointer: None for pointer in pointers if pointer.pointee in layouts.laid_out}
    if not forbidden:
        return False
    layouts.keep([inst.pointee for inst in module.globals if inst.op == op.TypePointer and inst not in forbidden])
    layouts.make_plain([pointer.pointee for pointer in forbidden])
    for inst in module.instructions():
        if inst.op == op.Variable and inst.type in forbidden:
            reason = f"it is forbidden in {spell('StorageClass', inst.storage_class)} storage"
            changes.append(Change("layout", f"took the explicit layout off {quoted(inst)}", reason, inst))
            layouts.retype(inst)
    module.set_globals(module.globals[:])
    return bool(layouts.twins)


@final
class _Layouts:
    def __init__(self, module: Module, kinds: list[int]) -> None:
        self._module = module
        self._kinds = kinds
        self._kept: dict[Inst, None] = {}
        self.laid_out: dict[Inst, None] = {}  # each after its parts
        self.twins: dict[Inst, Inst] = {}
        self._constants: dict[Inst, Inst] = {}
        for inst in module.globals:
            if is_aggregate(inst) and (
                any(each.kind in kinds for each in inst.annotations) or any(part in self.laid_out for part in inst.args)
            ):
                self.laid_out[inst] = None

    def keep(self, types: list[Inst]) -> None:
        """Buffers of untyped pointers are only known by the instructions that name their types."""
        for inst in self._module.instructions():
            if inst.type.op == op.TypeUntypedPointerKHR or any(
                arg.type.op == op.TypeUntypedPointerKHR for arg in inst.args
            ):
                types += [inst.type, *inst.args, *[arg.type for arg in inst.args]]
        self._kept = self._with_parts(types)

    def make_plain(self, types: list[Inst]) -> None:
        wanted = self._with_parts(types)
        for aggregate in self.laid_out:
            if aggregate not in wanted:
                continue
            plain = aggregate
            if aggregate in self._kept or any(part in self.twins for part in aggregate.args):
                plain = self.twins[aggregate] = aggregate.copy()
                plain.args = [self.twins.get(part, part) for part in aggregate.args]
                self._module.globals.append(plain)
            for kind in self._kinds + LAYOUT_DECORATIONS:
                plain.undecorate(kind)

    def retype(self, variable: Inst) -> None:
        twin = self.twins.get(variable.data_type)
        if twin is not None:
            variable.type = self._module.types.pointer(variable.storage_class, twin)
            if variable.initializer is not None:
                variable.args[1] = self._retyped_constant(variable.initializer)

    def _with_parts(self, types: list[Inst]) -> dict[Inst, None]:
        found: dict[Inst, None] = {}
        while types:
            each = types.pop()
            if each in self.laid_out and each not in found:
                found[each] = None
                types.extend(each.args)
        return found

    def _retyped_constant(self, constant: Inst) -> Inst:
        pending = [constant]
        made: list[Inst] = []
        while pending:
            old = pending.pop()
            if old.type in self.twins and old not in self._constants:
                new = self._constants[old] = Inst(old.op, self.twins[old.type], old.args)
                self._module.globals.append(new)
                pending.extend(old.args)
                made.append(new)
        for new in made:
            new.args = [self._constants.get(part, part) for part in new.args]
        return self._constants.get(constant, constant)
