"""Which families a module needs beyond those that every module does.

An instruction without its capability is an error anyway, so the capabilities and imports say all that is needed.
An unknown capability may enable any instruction, and so calls for every family.
"""

from __future__ import annotations

from spirula._core.grammar.specs import extended_set_named, spell
from spirula._core.hints import Final
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family

_PACKAGE: Final = "spirula._core.validate.extensions."
# Each family's file, and what calls for it: words in the names of capabilities, or of imported sets.
_FAMILIES: Final = {
    "rays": "RayTracing RayQuery ShaderInvocationReorder",
    "cooperative_matrices": "CooperativeMatrix TensorAddressing",
    "matrix_conversions": "CooperativeMatrixConversionQCOM",
    "cooperative_vectors": "CooperativeVector",
    "tensors": "TensorsARM",
    "graphs": "GraphARM",
    "graph_debug_info": "NonSemantic.Graph.DebugInfo.",
    "tiles": "TileImage TileShading",
    "image_processing": "TextureSampleWeighted TextureBox TextureBlockMatch ImageGatherLinear ImageGatherExtendedModes",
    "mesh_shaders": "MeshShadingEXT",
    "physical_addresses": "PhysicalStorageBufferAddresses",
    "descriptor_heaps": "DescriptorHeap",
    "microscaling": "Float4EXT Float6EXT Float8UnsignedE8M0 MXInt8 BitcastExtract",
    "mixed_dot_products": "VALVE",
    "vendor_instructions": "INTEL ALTERA FragmentMask MeshShadingNV ImageFootprint DisplacementMicromap Bindless",
    "clspv_reflection": "NonSemantic.ClspvReflection.",
}  # fmt: skip
_FIRST_FROM_EXTENSIONS: Final = 4096  # of the capabilities
_ALL: Final = -1
_masks: Final[dict[str, int]] = {}


def needed_by(context: Context) -> int:
    """A mask for `load`."""
    for declared in context.module.capabilities:
        if declared.capability not in context.capabilities:
            return _ALL
    mask = 0
    for capability in context.capabilities:
        if capability >= _FIRST_FROM_EXTENSIONS:
            mask |= _mask_of(spell("Capability", capability))
    for imported in context.module.imports:
        known_set = extended_set_named(imported.text)
        if known_set is not None and known_set.is_non_semantic:
            mask |= _mask_of(known_set.name)
    return mask


def _mask_of(name: str) -> int:
    mask = _masks.get(name, -1)
    if mask < 0:
        mask = 0
        for bit, words in enumerate(_FAMILIES.values()):
            for word in words.split():
                mask |= 1 << bit if word in name else 0
        _masks[name] = mask
    return mask


def load(mask: int = _ALL) -> list[Family]:
    names = [name for bit, name in enumerate(_FAMILIES) if mask >> bit & 1]
    return [__import__(_PACKAGE + name, fromlist=["FAMILY"]).FAMILY for name in names]
