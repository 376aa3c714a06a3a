"""Alias analysis: which pointers may reach the same memory.

Memory is divided into regions that never overlap. A variable that nothing can alias is a region of its own. All
buffer memory is one region, since an application may bind one buffer twice whatever the shader declares.
"""

from __future__ import annotations

from spirula._core.analysis.contents import COHERENT_MEMBER, VOLATILE_MEMBER, Contents
from spirula._core.grammar import AddressingModel, Decoration, ExecutionModel, StorageClass, op
from spirula._core.grammar.opset import ACCESS_CHAINS, UNTYPED_ACCESS_CHAINS, VARIABLES, OpSet
from spirula._core.hints import Final, final
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.built_ins import ANY_MODEL, built_ins_of, may_change
from spirula._core.semantics.contents import without_arrays
from spirula._core.semantics.decorations import MEMORY_QUALIFIERS
from spirula._core.semantics.effects import TEXEL_ACCESSES
from spirula._core.semantics.images import ImageType, is_image
from spirula._core.semantics.storage import BUFFER_CLASSES, is_read_only
from spirula._core.semantics.unknown import may_be_volatile, may_mean_volatile

READ_ONLY: Final = 0
LOCAL: Final = 1  # reached only through the pointers that an instruction is given
INVOCATION: Final = 2  # also by callees and by shader calls, but not by other invocations
SHARED: Final = 3
UNTRACKED: Final = 4  # may be anything that isn't LOCAL or READ_ONLY, and may change at any time

_STAYS_INSIDE: Final[OpSet] = ACCESS_CHAINS.plus(*UNTYPED_ACCESS_CHAINS.opcodes, op.CopyObject)
_OWN_OUTPUT_MODELS: Final = (
    ExecutionModel.Vertex,
    ExecutionModel.TessellationEvaluation,
    ExecutionModel.Geometry,
    ExecutionModel.Fragment,
)


@final
class Region:
    def __init__(self, kind: int, *, is_volatile: bool = False) -> None:
        self.kind = kind
        self.is_volatile = is_volatile
        self.writes: list[Inst] = []  # load forwarding's log of the pointers written so far


def root_of(pointer: Inst) -> Inst:
    """The variable that a pointer leads into, or the parameter, phi or other value past which it can't be followed."""
    while pointer.op in _STAYS_INSIDE:
        pointer = pointer.base.resolved()
    return pointer


@final
class Regions:
    def __init__(self, module: Module, contents: Contents, *, illegal_pointers: bool) -> None:
        model = module.addressing_model
        is_physical = model == AddressingModel.Physical32 or model == AddressingModel.Physical64
        self.locals_can_escape = illegal_pointers or is_physical
        self.contents = contents
        self._outputs_are_own = len(module.entry_points) > 0 and all(
            entry.model in _OWN_OUTPUT_MODELS for entry in module.entry_points
        )
        is_library = not module.entry_points or any(function.is_exported for function in module.functions)
        self.is_library = is_library
        self._models = [ANY_MODEL] if is_library else sorted({entry.model for entry in module.entry_points})
        self.textures_may_change = any(_is_changing_texture(inst) for inst in module.globals if inst.annotations)
        self._has_volatile = _any_volatile_or_coherent(module)
        self._read_only = Region(READ_ONLY)
        self.buffers = Region(SHARED)
        self._parameters = Region(LOCAL)
        self._untracked = Region(UNTRACKED)
        self._volatile = Region(UNTRACKED, is_volatile=True)
        self._by_variable: dict[Inst, Region] = {}

    def of(self, pointer: Inst) -> Region:
        root = root_of(pointer)
        if root.op not in VARIABLES:
            return self._of_unknown_root(root)
        found = self._by_variable.get(root)
        if found is None:
            found = self._by_variable[root] = self._of_variable(root)
        return found

    def forget(self, variable: Inst) -> None:
        """Call this when a variable's storage class changes."""
        self._by_variable.pop(variable, None)

    def touches_volatile(self, inst: Inst) -> bool:
        if not self._has_volatile:
            return False
        if inst.op in TEXEL_ACCESSES:
            return True
        return any(arg.type.is_pointer and self.of(arg).is_volatile for arg in inst.args)

    def is_invisible_to_callers(self, pointer: Inst) -> bool:
        region = self.of(pointer)
        return region.kind == READ_ONLY or root_of(pointer).is_local_variable

    def _of_variable(self, variable: Inst) -> Region:
        storage = variable.storage_class
        contents = self.contents.of(variable.data_type) if self._has_volatile else 0
        if storage == StorageClass.UniformConstant and variable.op == op.Variable:
            return self._read_only  # Its decorations are about the texels, not the handle.
        if contents & VOLATILE_MEMBER or may_be_volatile(variable):
            return self._volatile
        if storage == StorageClass.Function:
            return Region(INVOCATION if self.locals_can_escape else LOCAL)
        if storage == StorageClass.Input and self._may_change(variable):
            return self._untracked
        # An Aliased uniform block may be a view of a buffer that the shader writes.
        is_view = storage == StorageClass.Uniform and variable.has_decoration(Decoration.Aliased)
        if is_read_only(storage, variable.data_type) and not is_view:
            return self._read_only
        if storage == StorageClass.TaskPayloadWorkgroupEXT and ExecutionModel.TaskEXT not in self._models:
            return self._untracked if self.is_library else self._read_only  # A mesh shader can't write it.
        if contents & COHERENT_MEMBER or variable.has_decoration(Decoration.Coherent):
            return self._volatile  # A loop may be waiting for another invocation to change it.
        if variable.op != op.Variable:
            return self._untracked
        if storage in BUFFER_CLASSES:
            return self.buffers
        if storage == StorageClass.Private or (storage == StorageClass.Output and self._outputs_are_own):
            return Region(INVOCATION)
        # Workgroup blocks all start at one address.
        is_alone = storage == StorageClass.Workgroup and not variable.data_type.has_decoration(Decoration.Block)
        return Region(SHARED) if is_alone or storage == StorageClass.Output else self._untracked

    def _may_change(self, variable: Inst) -> bool:
        return any(may_change(built_in, model) for built_in in built_ins_of(variable) for model in self._models)

    def _of_unknown_root(self, root: Inst) -> Region:
        if not root.type.is_pointer:  # DXC's faulty code may store to a value.
            return self._untracked
        storage = root.type.storage_class
        if self.locals_can_escape:
            return self._volatile if self._has_volatile else self._untracked
        if storage == StorageClass.UniformConstant:
            return self._read_only
        if self._has_volatile and (storage != StorageClass.Function or may_be_volatile(root)):
            return self._volatile
        if storage == StorageClass.Function:
            return self._parameters
        return self.buffers if storage in BUFFER_CLASSES else self._untracked


def are_disjoint(first: Inst, second: Inst) -> bool:
    """Whether two pointers into one region are sure not to overlap."""
    one = first.base if first.op in ACCESS_CHAINS else first
    other = second.base if second.op in ACCESS_CHAINS else second
    if one is not other:
        one, other = root_of(one), root_of(other)
        if one is other or one.op != op.Variable or other.op != op.Variable:
            return False
        return one.has_decoration(Decoration.Restrict) or other.has_decoration(Decoration.Restrict)
    if first is one or second is one:
        return False
    # Two descriptors of an array may be views of one buffer.
    picks_descriptor = one.op == op.Variable and one.data_type.is_array and one.storage_class in BUFFER_CLASSES
    if picks_descriptor and first.args[1:2] != second.args[1:2]:
        return False
    for position in range(1, min(len(first.args), len(second.args))):
        left, right = first.args[position], second.args[position]
        if left.is_known_scalar and right.is_known_scalar and left.value != right.value:
            return True
    return False


def has_constant_path(chain: Inst) -> bool:
    """Whether an access chain has indices, all of them constant and in range."""
    composite = chain.base.type.pointee
    for position in range(1, len(chain.args)):
        index = chain.args[position]
        if not index.is_known_scalar or index.value >= composite.part_count:
            return False
        composite = composite.part(index.value)
    return len(chain.args) > 1


def _is_changing_texture(variable: Inst) -> bool:
    """Whether the module says that the shader may see writes to a texture, made through some other view of it."""
    if variable.op != op.Variable or variable.storage_class != StorageClass.UniformConstant:
        return False
    if not any(annotation.kind in MEMORY_QUALIFIERS for annotation in variable.annotations):
        return False
    held = without_arrays(variable.data_type)
    return is_image(held) and not ImageType(held).is_storage


def _any_volatile_or_coherent(module: Module) -> bool:
    for function in module.functions:
        if _is_any_qualified(function.parameters) or (function.blocks and _is_any_qualified(function.variables())):
            return True
    return _is_any_qualified(module.globals)


def _is_any_qualified(declarations: list[Inst]) -> bool:
    for inst in declarations:
        for annotation in inst.annotations:
            if annotation.kind == Decoration.Coherent or may_mean_volatile(annotation.kind):
                return True
    return False
