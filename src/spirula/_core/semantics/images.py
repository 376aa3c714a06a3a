"""An OpTypeImage's operands by name, and the image instructions by kind."""

from __future__ import annotations

from spirula._core.grammar import Capability, Dim, op
from spirula._core.grammar.opset import OpSet
from spirula._core.grammar.specs import instruction
from spirula._core.hints import Final, final
from spirula._core.ir.nodes import Inst

# The values of an image type's `Sampled`.
EITHER: Final = 0
SAMPLED: Final = 1
STORAGE: Final = 2
_FORMAT: Final = 6  # among its operands

IMPLICIT_LOD: Final[OpSet] = OpSet(
    op.ImageSampleImplicitLod, op.ImageSampleDrefImplicitLod, op.ImageSampleProjImplicitLod,
    op.ImageSampleProjDrefImplicitLod, op.ImageSparseSampleImplicitLod, op.ImageSparseSampleDrefImplicitLod,
    op.ImageSparseSampleProjImplicitLod, op.ImageSparseSampleProjDrefImplicitLod,
)  # fmt: skip
EXPLICIT_LOD: Final[OpSet] = OpSet(
    op.ImageSampleExplicitLod, op.ImageSampleDrefExplicitLod, op.ImageSampleProjExplicitLod,
    op.ImageSampleProjDrefExplicitLod, op.ImageSparseSampleExplicitLod, op.ImageSparseSampleDrefExplicitLod,
    op.ImageSparseSampleProjExplicitLod, op.ImageSparseSampleProjDrefExplicitLod,
)  # fmt: skip
EXPLICIT_FORMS: Final = dict(zip(IMPLICIT_LOD.opcodes, EXPLICIT_LOD.opcodes, strict=True))
PROJECTIVE: Final[OpSet] = OpSet(
    op.ImageSampleProjImplicitLod, op.ImageSampleProjExplicitLod, op.ImageSampleProjDrefImplicitLod,
    op.ImageSampleProjDrefExplicitLod, op.ImageSparseSampleProjImplicitLod, op.ImageSparseSampleProjExplicitLod,
    op.ImageSparseSampleProjDrefImplicitLod, op.ImageSparseSampleProjDrefExplicitLod,
)  # fmt: skip
COMPARING: Final[OpSet] = OpSet(
    op.ImageSampleDrefImplicitLod, op.ImageSampleDrefExplicitLod, op.ImageSampleProjDrefImplicitLod,
    op.ImageSampleProjDrefExplicitLod, op.ImageDrefGather, op.ImageSparseSampleDrefImplicitLod,
    op.ImageSparseSampleDrefExplicitLod, op.ImageSparseSampleProjDrefImplicitLod,
    op.ImageSparseSampleProjDrefExplicitLod, op.ImageSparseDrefGather,
)  # fmt: skip
SPARSE: Final[OpSet] = OpSet(*range(op.ImageSparseSampleImplicitLod, op.ImageSparseDrefGather + 1), op.ImageSparseRead)
GATHERS: Final[OpSet] = OpSet(
    op.ImageGather, op.ImageDrefGather, op.ImageSparseGather, op.ImageSparseDrefGather, op.ImageGatherQCOM
)
FETCHES: Final[OpSet] = OpSet(op.ImageFetch, op.ImageSparseFetch)
READS_AND_WRITES: Final[OpSet] = OpSet(op.ImageRead, op.ImageSparseRead, op.ImageWrite)


def is_image(of_type: Inst) -> bool:
    """With or without a sampler."""
    return of_type.op == op.TypeImage or of_type.op == op.TypeSampledImage


def all_but_format(image: Inst) -> list[Inst]:
    """The other operands of an OpTypeImage."""
    return image.args[:_FORMAT] + image.args[_FORMAT + 1 :]


@final
class ImageType:
    """A view of an OpTypeImage, or of the one in an OpTypeSampledImage."""

    def __init__(self, declared: Inst) -> None:
        image = declared.element if declared.op == op.TypeSampledImage else declared
        self.inst = image
        self.texel = image.args[0]
        self.dim = image.args[1].value
        self.layers = image.args[3].value  # how many coordinates pick the layer
        self.is_multisampled = image.args[4].value != 0
        self.sampled = image.args[5].value
        self.format = image.args[6].value

    @property
    def is_storage(self) -> bool:
        return self.sampled == STORAGE

    @property
    def axes(self) -> int:
        """How many coordinates pick a texel within a layer."""
        if self.dim == Dim._1D or self.dim == Dim.Buffer:
            return 1
        return 3 if self.dim == Dim._3D or self.dim == Dim.Cube else 2

    @property
    def can_have_levels(self) -> bool:
        return self.dim <= Dim.Cube

    @property
    def is_attachment(self) -> bool:
        return self.dim == Dim.SubpassData or self.dim == Dim.TileImageDataEXT


def takes_combination(user: Inst, capabilities: frozenset[int]) -> bool:
    """Whether it may have the result of OpSampledImage as an operand."""
    if user.op == op.Store:
        return Capability.BindlessTextureNV in capabilities
    return user.op == op.CopyObject or instruction(user.op).group == "Image"
