"""What the passes must know of built-in inputs: which are the same for many invocations, and which can change."""

from __future__ import annotations

from spirula._core.grammar import BuiltIn, Decoration, ExecutionModel
from spirula._core.grammar.specs import is_unknown
from spirula._core.hints import Final
from spirula._core.ir.nodes import Inst

# The same throughout a workgroup or a draw.
UNIFORM_BUILT_INS: Final = (
    *(BuiltIn.NumWorkgroups, BuiltIn.WorkgroupSize, BuiltIn.WorkgroupId, BuiltIn.NumSubgroups, BuiltIn.DeviceIndex),
    *(BuiltIn.BaseVertex, BuiltIn.BaseInstance, BuiltIn.DrawIndex, BuiltIn.PatchVertices, BuiltIn.LaunchSizeKHR),
)
SUBGROUP_UNIFORM_BUILT_INS: Final = (*UNIFORM_BUILT_INS, BuiltIn.SubgroupId, BuiltIn.SubgroupSize)

_OF_THE_LANE: Final = (
    *(BuiltIn.SubgroupSize, BuiltIn.SubgroupLocalInvocationId, BuiltIn.SMIDNV, BuiltIn.WarpIDNV),
    *(BuiltIn.SubgroupEqMask, BuiltIn.SubgroupGeMask, BuiltIn.SubgroupGtMask),
    *(BuiltIn.SubgroupLeMask, BuiltIn.SubgroupLtMask),
)
# After a shader call, an invocation of these may go on in another lane.
_REPACKED_MODELS: Final = (
    *(ExecutionModel.RayGenerationKHR, ExecutionModel.ClosestHitKHR, ExecutionModel.MissKHR),
    *(ExecutionModel.IntersectionKHR, ExecutionModel.CallableKHR),
)
# A device may move a subgroup to another core at any time.
_OF_THE_CORE: Final = (BuiltIn.SMIDNV, BuiltIn.WarpIDNV, BuiltIn.CoreIDARM, BuiltIn.WarpIDARM)
ANY_MODEL: Final = -1  # for a library, whose functions may end up in any stage


def built_ins_of(variable: Inst) -> list[int]:
    """The built-in that a variable is, or those that are its members."""
    annotations = [*variable.annotations, *variable.data_type.annotations]
    return [annotation.value for annotation in annotations if annotation.kind == Decoration.BuiltIn]


def needs_volatile(built_in: int, model: int) -> bool:
    """Whether Vulkan demands volatile loads of it in this stage. For HelperInvocation, only where demotion is used."""
    if built_in == BuiltIn.HelperInvocation:
        return model == ExecutionModel.Fragment or model == ANY_MODEL
    if built_in == BuiltIn.RayTmaxKHR:
        return model == ExecutionModel.IntersectionKHR or model == ANY_MODEL
    return built_in in _OF_THE_LANE and (model in _REPACKED_MODELS or model == ANY_MODEL)


def may_change(built_in: int, model: int) -> bool:
    """Whether two loads in one invocation may differ, whatever the module says."""
    return built_in in _OF_THE_CORE or needs_volatile(built_in, model) or is_unknown("BuiltIn", built_in)
