"""Execution modes: their operands, the models that have them, and those that are needed or exclude each other."""

from __future__ import annotations

from spirula._core.grammar import BuiltIn, Capability, Decoration, FPFastMathMode, Scope, op
from spirula._core.grammar import ExecutionMode as Mode
from spirula._core.grammar import ExecutionModel as Model
from spirula._core.grammar.opset import OpSet
from spirula._core.grammar.specs import spell
from spirula._core.hints import Final
from spirula._core.ir.describe import quoted
from spirula._core.ir.nodes import Inst
from spirula._core.validate.engine import models
from spirula._core.validate.engine.context import Context, Entry
from spirula._core.validate.engine.family import Family
from spirula._core.validate.engine.rule import NO_VUID
from spirula._core.validate.engine.wording import any_of
from spirula._core.validate.instructions.signatures import STRICT_OPERAND
from spirula._core.validate.module.overlooked import OVERLOOKED_TYPE

FAMILY: Final[Family] = Family("Execution modes")
_TARGET: Final = FAMILY.rule("mode-target", "An execution mode names an entry point's function.")
_OPERANDS: Final = FAMILY.rule(
    "mode-operands",
    "OpExecutionModeId is for modes with id operands, which are constants. A size comes before matrices that use it.",
)
_MODEL: Final = FAMILY.rule(
    "mode-model",
    "An execution mode suits its entry point's model.",
    "Execution-10687 Execution-10688",
    spoils=False,
    help="remove the mode, or check the entry point's stage",
)
_REPEATED: Final = FAMILY.rule(
    "mode-repeated", "An execution mode is set once, or once for each width.", spoils=False, help="keep one of them"
)
_CHOICE: Final = FAMILY.rule(
    "mode-choice",
    "An entry point has the modes that its model needs, and none that clash.",
    spoils=False,
    help="declare the mode that is needed with OpExecutionMode, and only one of a kind",
)
_CLASH: Final = FAMILY.rule(
    "mode-clash",
    "An entry point has one workgroup and subgroup size, and one denormal and rounding mode a width.",
    spec_only=True,
    help="keep one of the two modes",
)
_ENVIRONMENT: Final = FAMILY.rule(
    "mode-environment",
    "The target environment has the execution mode.",
    "OriginLowerLeft-04653 PixelCenterInteger-04654",
    spoils=False,
    help="use OriginUpperLeft and the default pixel centre, and adjust FragCoord in the shader",
)
_MESH_OUTPUT: Final = FAMILY.rule(
    "mesh-output-size",
    "A mesh shader's output isn't empty.",
    "MeshEXT-07330 MeshEXT-07331",
    spoils=False,
    help="declare at least one vertex and one primitive",
)
_SIZE_NEEDED: Final = FAMILY.rule(
    "workgroup-size-missing",
    "In Vulkan, a compute, task or mesh shader has a workgroup size.",
    "None-10685",
    spoils=False,
    help="add the LocalSize mode: `layout(local_size_x = N) in` in GLSL, `[numthreads]` in HLSL",
)
_SIZE: Final = FAMILY.rule(
    "workgroup-size",
    "A workgroup isn't empty, and divides into the declared derivative groups.",
    "DerivativeGroupQuadsKHR-10151 DerivativeGroupLinearKHR-10152 DerivativeGroupQuadsNV-04684 "
    "DerivativeGroupLinearNV-04778",
    spoils=False,
    help="choose a size of at least 1 on each axis, and a multiple of the derivative group if there is one",
)
_NULL_SIZE: Final = FAMILY.rule(
    "workgroup-size-null",
    "No part of the built-in WorkgroupSize is an OpConstantNull.",
    spec_only=True,
    stops_passes=True,
)
_TILE_SHADING: Final = FAMILY.rule(
    "tile-shading",
    "Tile shading is for compute and fragment shaders; its rate is in powers of two, and replaces the workgroup size.",
    "TileShadingQCOM-10686 TileShadingRateQCOM-10692",
    spoils=False,
)
_FAST_MATH: Final = FAMILY.rule(
    "fast-math-default",
    "FPFastMathDefault gives a float type valid flags, and excludes the older controls.",
    spoils=False,
)

_ORIGINS: Final = [Mode.OriginUpperLeft, Mode.OriginLowerLeft]
_DEPTH_BOUNDS: Final = [Mode.DepthGreater, Mode.DepthLess, Mode.DepthUnchanged]
_INTERLOCKS: Final = [
    Mode.PixelInterlockOrderedEXT, Mode.PixelInterlockUnorderedEXT, Mode.SampleInterlockOrderedEXT,
    Mode.SampleInterlockUnorderedEXT, Mode.ShadingRateInterlockOrderedEXT, Mode.ShadingRateInterlockUnorderedEXT,
]  # fmt: skip
_FRONT_STENCIL: Final = [Mode.StencilRefUnchangedFrontAMD, Mode.StencilRefGreaterFrontAMD, Mode.StencilRefLessFrontAMD]
_BACK_STENCIL: Final = [Mode.StencilRefUnchangedBackAMD, Mode.StencilRefGreaterBackAMD, Mode.StencilRefLessBackAMD]
_SPACINGS: Final = [Mode.SpacingEqual, Mode.SpacingFractionalEven, Mode.SpacingFractionalOdd]
_WINDINGS: Final = [Mode.VertexOrderCw, Mode.VertexOrderCcw]
_GEOMETRY_INPUTS: Final = [Mode.InputPoints, Mode.InputLines, Mode.InputLinesAdjacency, Mode.InputTrianglesAdjacency]
_STRIPS: Final = [Mode.OutputLineStrip, Mode.OutputTriangleStrip]
_OTHER_FRAGMENT_MODES: Final = [
    Mode.PixelCenterInteger, Mode.EarlyFragmentTests, Mode.DepthReplacing, Mode.NonCoherentColorAttachmentReadEXT,
    Mode.NonCoherentDepthAttachmentReadEXT, Mode.NonCoherentStencilAttachmentReadEXT, Mode.PostDepthCoverage,
    Mode.EarlyAndLateFragmentTestsAMD, Mode.StencilRefReplacingEXT, Mode.RequireFullQuadsKHR,
]  # fmt: skip
_MODES_AND_MODELS: Final = [
    (_ORIGINS + _DEPTH_BOUNDS + _INTERLOCKS + _FRONT_STENCIL + _BACK_STENCIL + _OTHER_FRAGMENT_MODES, models.FRAGMENT),
    (_GEOMETRY_INPUTS + _STRIPS + [Mode.Invocations], models.GEOMETRY),
    (_SPACINGS + _WINDINGS + [Mode.PointMode, Mode.Quads, Mode.Isolines], models.TESSELLATION),
    ([Mode.Triangles], models.TESSELLATION + models.GEOMETRY),
    ([Mode.OutputVertices], models.TESSELLATION + models.GEOMETRY + models.MESH),
    ([Mode.OutputPoints], models.GEOMETRY + models.MESH),
    ([Mode.OutputLinesEXT, Mode.OutputTrianglesEXT, Mode.OutputPrimitivesEXT], models.MESH),
    ([Mode.LocalSize, Mode.LocalSizeId], models.WITH_WORKGROUPS + [Model.Kernel]),
    ([Mode.LocalSizeHint, Mode.LocalSizeHintId, Mode.VecTypeHint, Mode.ContractionOff], [Model.Kernel]),
    ([Mode.QuadDerivativesKHR], [Model.Fragment, Model.GLCompute]),
]
_MODELS_OF: Final = {mode: allowed for modes, allowed in _MODES_AND_MODELS for mode in modes}
# The models, a set of modes that exclude each other, and whether one is needed.
_CHOICES: Final = [
    (models.FRAGMENT, _ORIGINS, True),
    (models.FRAGMENT, _DEPTH_BOUNDS, False),
    (models.FRAGMENT, _INTERLOCKS, False),
    (models.FRAGMENT, _FRONT_STENCIL, False),
    (models.FRAGMENT, _BACK_STENCIL, False),
    (models.TESSELLATION, _SPACINGS, False),
    (models.TESSELLATION, _WINDINGS, False),
    (models.TESSELLATION, [Mode.Triangles, Mode.Quads, Mode.Isolines], False),
    (models.GEOMETRY, _GEOMETRY_INPUTS + [Mode.Triangles], True),
    (models.GEOMETRY, [Mode.OutputPoints] + _STRIPS, True),
    ([Model.MeshEXT], [Mode.OutputPoints, Mode.OutputLinesEXT, Mode.OutputTrianglesEXT], True),
    ([Model.MeshEXT], [Mode.OutputVertices], True),
    ([Model.MeshEXT], [Mode.OutputPrimitivesEXT], True),
]
_WITH_WORKGROUPS: Final = OpSet(*models.WITH_WORKGROUPS, Model.Kernel)
_WITH_CHOICES: Final = OpSet(*[model for applicable, _, _ in _CHOICES for model in applicable])
_ONCE_FOR_EACH_OPERAND: Final = [
    Mode.DenormPreserve, Mode.DenormFlushToZero, Mode.SignedZeroInfNanPreserve, Mode.RoundingModeRTE,
    Mode.RoundingModeRTZ, Mode.FPFastMathDefault, Mode.RoundingModeRTPINTEL, Mode.RoundingModeRTNINTEL,
    Mode.FloatingPointModeALTINTEL, Mode.FloatingPointModeIEEEINTEL,
]  # fmt: skip
_OPPOSITES: Final = {
    Mode.DenormPreserve: Mode.DenormFlushToZero,
    Mode.RoundingModeRTE: Mode.RoundingModeRTZ,
    Mode.LocalSize: Mode.LocalSizeId,
    Mode.SubgroupSizeHalfQCOM: Mode.SubgroupSizeFullQCOM,
}
_EITHER_FORM: Final = [Mode.OpacityMicromapIdKHR, Mode.MaximumRegistersIdINTEL]  # to spirv-val
_ALL_FAST_MATH: Final = 0x7FFFF
_REARRANGING: Final = FPFastMathMode.AllowContract | FPFastMathMode.AllowReassoc


def transforms_without_rearranging(flags: int) -> bool:
    return flags & FPFastMathMode.AllowTransform != 0 and flags & _REARRANGING != _REARRANGING


def _name(mode: Inst) -> str:
    return spell("ExecutionMode", mode.mode_kind)


def _check_mode(context: Context, mode: Inst) -> None:
    kind, args = mode.mode_kind, mode.args
    has_ids = len(args) > 2 and not args[2].is_literal
    has_right_form = has_ids == (mode.op == op.ExecutionModeId)
    if has_ids and (has_right_form or kind in _EITHER_FORM):
        _check_id_operands(context, mode)
    if not has_right_form:
        needed = "OpExecutionModeId" if has_ids else "OpExecutionMode"
        rule = STRICT_OPERAND if kind in _EITHER_FORM else _OPERANDS
        context.report(rule, mode, f"{_name(mode)} is set with {needed}", 1)
    if not context.is_vulkan:
        return
    if kind == Mode.OriginLowerLeft or kind == Mode.PixelCenterInteger:
        vuid = "OriginLowerLeft-04653" if kind == Mode.OriginLowerLeft else "PixelCenterInteger-04654"
        context.report(_ENVIRONMENT, mode, f"Vulkan doesn't have {_name(mode)}", 1, vuid=vuid)
    elif kind == Mode.LocalSizeId and context.target.api_version < 13 and not context.target.allow_localsizeid:
        remedy = "pass `--allow-localsizeid` if the device has maintenance4"
        context.report(_ENVIRONMENT, mode, "LocalSizeId needs Vulkan 1.3", 1, help=remedy, vuid=NO_VUID)


def _check_id_operands(context: Context, mode: Inst) -> None:
    kind, args = mode.mode_kind, mode.args
    rule = OVERLOOKED_TYPE if kind == Mode.MaximumRegistersIdINTEL or mode.op != op.ExecutionModeId else _OPERANDS
    if kind == Mode.FPFastMathDefault:
        _check_fast_math_default(context, mode)
    elif kind == Mode.OpacityMicromapIdKHR and args[2].type.op != op.TypeBool:
        context.report(rule, mode, f"{quoted(args[2])} is no Boolean constant", 2)
    else:
        for index in range(2, len(args)):
            if not args[index].is_constant:
                context.report(rule, mode, f"{quoted(args[index])} is no constant", index)
                return


def _check_fast_math_default(context: Context, mode: Inst) -> None:
    float_type, flags = mode.mode_operands[0], mode.mode_operands[1]
    if float_type.op != op.TypeFloat:
        context.report(_FAST_MATH, mode, f"{quoted(float_type)} is no scalar float type", 2)
    elif not flags.is_known_scalar or flags.type.op != op.TypeInt or flags.type.width != 32:
        context.report(_FAST_MATH, mode, f"{quoted(flags)} is no fixed 32-bit integer constant", 3)
    elif flags.value & ~_ALL_FAST_MATH or flags.value & FPFastMathMode.Fast:
        context.report(_FAST_MATH, mode, "the flags have a bit beyond AllowTransform, or Fast", 3)
    elif transforms_without_rearranging(flags.value):
        context.report(_FAST_MATH, mode, "AllowTransform needs AllowContract and AllowReassoc", 3)


def _check_modes(context: Context) -> None:
    named = {point.target for point in context.module.entry_points}
    seen: dict[tuple[Inst, int, int], Inst] = {}
    for mode in context.module.execution_modes:
        target, kind = mode.mode_target, mode.mode_kind
        if not context.is_sound(mode):
            continue
        if target not in named:
            context.report(_TARGET, mode, f"{quoted(target)} is no entry point", 0)
        width = (mode.mode_operands[0].id or mode.mode_operands[0].value) if kind in _ONCE_FOR_EACH_OPERAND else 0
        if seen.setdefault((target, kind, width), mode) is not mode:
            context.report(_REPEATED, mode, f"{_name(mode)} is set twice for {quoted(target)}", 1)
    for (target, kind, width), mode in seen.items():
        if kind in _OPPOSITES and (target, _OPPOSITES[kind], width) in seen:
            context.report(_CLASH, mode, f"{_name(mode)} clashes with {spell('ExecutionMode', _OPPOSITES[kind])}", 1)
    has_workgroups = any(entry.model in _WITH_WORKGROUPS for entry in context.entries)
    built_in_size = _built_in_size(context) if has_workgroups or not context.entries else None
    if built_in_size is not None and not has_workgroups:
        _check_size(context, {}, built_in_size)
    for entry in context.entries:
        _check_against_model(context, entry)
        if entry.model in _WITH_WORKGROUPS:
            _check_workgroup(context, entry, built_in_size)
        if context.has(Capability.TileShadingQCOM):
            _check_tile_shading(context, entry)
        if Mode.FPFastMathDefault in entry.modes:
            _check_float_controls(context, entry)
    if context.has(Capability.CooperativeMatrixKHR):
        _check_workgroup_matrices(context)


def _check_workgroup_matrices(context: Context) -> None:
    for matrix in context.module.globals:
        if matrix.op == op.TypeCooperativeMatrixKHR and matrix.args[1].is_known_scalar:
            if matrix.args[1].value == Scope.Workgroup and context.is_sound(matrix):
                for entry in context.entries:
                    if Mode.LocalSize not in entry.modes and Mode.LocalSizeId not in entry.modes:
                        message = f"`{entry.name}` needs LocalSize, since the module has a matrix of Workgroup scope"
                        context.report(_CHOICE, entry.inst, message).context = [matrix]
                    elif Mode.LocalSizeId in entry.modes:
                        _check_size_comes_first(context, entry.modes[Mode.LocalSizeId], matrix)
                return


def _check_size_comes_first(context: Context, mode: Inst, matrix: Inst) -> None:
    for index in range(2, len(mode.args)):
        if mode.args[index].position > matrix.position:
            message = f"{quoted(mode.args[index])} must be declared before any matrix type of Workgroup scope"
            context.report(_OPERANDS, mode, message, index).context = [matrix]
            return


def _check_against_model(context: Context, entry: Entry) -> None:
    for kind, mode in entry.modes.items():
        allowed = _MODELS_OF.get(kind)
        if allowed is not None and entry.model not in allowed:
            message = f"{_name(mode)} is only for {any_of('ExecutionModel', allowed)} entry points"
            context.report(_MODEL, mode, message, 1, vuid=NO_VUID)
        elif entry.model == Model.MeshEXT and context.is_vulkan:
            vuid = {Mode.OutputVertices: "MeshEXT-07330", Mode.OutputPrimitivesEXT: "MeshEXT-07331"}.get(kind)
            if vuid is not None and mode.mode_operands[0].value == 0:
                context.report(_MESH_OUTPUT, mode, f"{_name(mode)} must be greater than 0", 2, vuid=vuid)
    if entry.model in _WITH_CHOICES:
        _check_choices(context, entry)


def _check_choices(context: Context, entry: Entry) -> None:
    has_several = len(entry.modes) > 1
    for applicable, choices, is_needed in _CHOICES:
        if (is_needed or has_several) and entry.model in applicable:
            count = 0
            for choice in choices:
                count += 1 if choice in entry.modes else 0
            if count > 1 or (is_needed and count == 0):
                demand = "may have only one of the modes" if count else "needs the execution mode"
                message = f"`{entry.name}` {demand} {any_of('ExecutionMode', choices)}"
                context.report(_CHOICE, entry.inst, message, about=choices[0])


def _built_in_size(context: Context) -> Inst | None:
    for inst in context.decorated:
        if not inst.is_type and inst.decoration_value(Decoration.BuiltIn) == BuiltIn.WorkgroupSize:
            return inst
    return None


def _check_workgroup(context: Context, entry: Entry, built_in: Inst | None) -> None:
    literal_size, size_by_ids = entry.modes.get(Mode.LocalSize), entry.modes.get(Mode.LocalSizeId)
    if built_in is not None:
        _check_size(context, entry.modes, built_in)
    elif literal_size is not None or size_by_ids is not None:
        for mode in (literal_size, size_by_ids):
            if mode is not None:
                _check_size(context, entry.modes, mode)
    elif context.is_vulkan and entry.model in models.WITH_WORKGROUPS:
        if Mode.TileShadingRateQCOM not in entry.modes:
            context.report(_SIZE_NEEDED, entry.inst, f"`{entry.name}` has no workgroup size")


def _check_size(context: Context, modes: dict[int, Inst], inst: Inst) -> None:
    """`inst` is a mode or the built-in."""
    is_mode = inst.op == op.ExecutionMode or inst.op == op.ExecutionModeId
    sizes = inst.mode_operands if is_mode else inst.args
    if len(sizes) != 3 or not (is_mode or inst.op == op.ConstantComposite):
        return
    if not context.is_sound(inst) or not all(size.is_literal or size.is_known_scalar for size in sizes):
        return
    if inst.is_constant and inst.type.scalar.op != op.TypeInt:
        return
    x, y, z = sizes[0].value, sizes[1].value, sizes[2].value
    if x == 0 or y == 0 or z == 0:
        is_hidden = inst.is_constant and any(size.op == op.ConstantNull for size in sizes)
        rule = _NULL_SIZE if is_hidden else _SIZE
        context.report(rule, inst, f"a workgroup of {x} by {y} by {z} is empty", vuid=NO_VUID)
    elif x * y * z % (1 << (32 if sizes[0].is_literal else 64)) == 0:  # where spirv-val's product wraps to 0
        context.report(_SIZE, inst, f"a workgroup of {x} by {y} by {z} can't be counted in 32 bits", vuid=NO_VUID)
    elif Mode.DerivativeGroupQuadsKHR in modes and (x % 2 or y % 2):
        context.report(_SIZE, inst, f"a workgroup of {x} by {y} doesn't divide into quads")
    elif Mode.DerivativeGroupLinearKHR in modes and x * y * z % 4:
        message = f"a workgroup of {x * y * z} doesn't divide into groups of four"
        context.report(_SIZE, inst, message, vuid="DerivativeGroupLinearKHR-10152")


def _check_tile_shading(context: Context, entry: Entry) -> None:
    rate, read = entry.modes.get(Mode.TileShadingRateQCOM), entry.modes.get(Mode.NonCoherentTileAttachmentReadQCOM)
    if not context.is_vulkan:
        return
    if rate is not None and any(size.value & (size.value - 1) for size in rate.args[2:4]):
        context.report(_TILE_SHADING, rate, "the rates in x and y are powers of two", vuid=NO_VUID)
    if entry.model != Model.Fragment and entry.model != Model.GLCompute:
        context.report(_TILE_SHADING, entry.inst, "TileShadingQCOM is only for compute and fragment shaders", 0)
    elif read is not None and entry.model != Model.Fragment:
        context.report(_MODEL, read, f"{_name(read)} is only for Fragment entry points", 1)
    elif rate is not None and entry.model != Model.GLCompute:
        context.report(_MODEL, rate, f"{_name(rate)} is only for GLCompute entry points", 1, vuid="Execution-10688")
    elif rate is not None and (Mode.LocalSize in entry.modes or Mode.LocalSizeId in entry.modes):
        message = "a tile shading rate excludes LocalSize and LocalSizeId"
        context.report(_TILE_SHADING, rate, message, 1, vuid="TileShadingRateQCOM-10692")


def _check_float_controls(context: Context, entry: Entry) -> None:
    for kind in (Mode.ContractionOff, Mode.SignedZeroInfNanPreserve):
        if kind in entry.modes:
            context.report(
                _FAST_MATH, entry.modes[kind], f"FPFastMathDefault excludes {spell('ExecutionMode', kind)}", 1
            )
    for function in context.call_graph.reachable_from([entry.function]):
        insts = [inst for block in function.blocks for inst in [block.label, *block.insts]]
        used = [arg for inst in insts for arg in inst.args if arg.annotations and arg.block is None]
        for inst in [*function.parameters, *insts, *used]:
            for annotation in inst.annotations:
                is_fast = annotation.kind == Decoration.FPFastMathMode and annotation.value & FPFastMathMode.Fast
                if is_fast or annotation.kind == Decoration.NoContraction:
                    message = f"`{entry.name}` has FPFastMathDefault, which excludes NoContraction and Fast"
                    remedy = "decorate it with FPFastMathMode and the flags that are meant"
                    context.report(_FAST_MATH, inst, message, annotation=annotation, help=remedy)


FAMILY.on(_check_mode, op.ExecutionMode, op.ExecutionModeId)
FAMILY.after(_check_modes)
