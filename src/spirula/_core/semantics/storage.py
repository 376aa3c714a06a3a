"""What each storage class is like. Lists that belong to a single validation rule stand beside that rule."""

from __future__ import annotations

from spirula._core.grammar import Decoration, StorageClass
from spirula._core.hints import Final
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.contents import without_arrays

LOCAL_CLASSES: Final[list[int]] = [StorageClass.Function, StorageClass.Private]
STAGE_CLASSES: Final[list[int]] = [StorageClass.Input, StorageClass.Output]
# Memory that the application can't reach.
UNSHARED_CLASSES: Final[list[int]] = [*LOCAL_CLASSES, *STAGE_CLASSES]
# What the application binds by set and binding.
DESCRIPTOR_CLASSES: Final[list[int]] = [StorageClass.UniformConstant, StorageClass.Uniform, StorageClass.StorageBuffer]
# All that the application provides through a pipeline layout.
RESOURCE_CLASSES: Final[list[int]] = [*DESCRIPTOR_CLASSES, StorageClass.PushConstant]
# Any two pointers into these may be views of one buffer.
BUFFER_CLASSES: Final[list[int]] = [
    StorageClass.Uniform,
    StorageClass.StorageBuffer,
    StorageClass.PhysicalStorageBuffer,
]
# Their types need offsets and strides.
LAID_OUT_CLASSES: Final[list[int]] = [*BUFFER_CLASSES, StorageClass.PushConstant]
READ_ONLY_CLASSES: Final[list[int]] = [
    StorageClass.UniformConstant,
    StorageClass.Input,
    StorageClass.PushConstant,
    StorageClass.ShaderRecordBufferKHR,
]
# Uniform memory can be written if it is a BufferBlock, and a hit attribute in an intersection shader.
MAYBE_READ_ONLY_CLASSES: Final[list[int]] = [*READ_ONLY_CLASSES, StorageClass.Uniform, StorageClass.HitAttributeKHR]
# Safe to read where the shader wouldn't have. A descriptor isn't: it may be unbound.
ALWAYS_PRESENT_CLASSES: Final[list[int]] = [*LOCAL_CLASSES, StorageClass.Input, StorageClass.PushConstant]
# A function may take a pointer to one of their variables, with no capability for variable pointers.
PASSABLE_CLASSES: Final[list[int]] = [
    *LOCAL_CLASSES,
    StorageClass.UniformConstant,
    StorageClass.Workgroup,
    StorageClass.AtomicCounter,
    StorageClass.TileImageEXT,
]


def is_read_only(storage_class: int, data_type: Inst) -> bool:
    """Whether no stage may store to a variable of this class and type."""
    if storage_class == StorageClass.Uniform:
        return without_arrays(data_type).has_decoration(Decoration.Block)
    return storage_class in READ_ONLY_CLASSES
