"""What each decoration may be applied to, and with which others."""

from __future__ import annotations

from spirula._core.grammar import (
    BuiltIn,
    Capability,
    Decoration,
    LinkageType,
    MemoryModel,
    Scope,
    StorageClass,
    op,
)
from spirula._core.grammar.opset import VARIABLES, OpSet
from spirula._core.grammar.specs import is_extended, spell
from spirula._core.hints import Final
from spirula._core.ir.debuginfo import is_non_semantic
from spirula._core.ir.describe import quoted
from spirula._core.ir.module import VERSION_1_4
from spirula._core.ir.nodes import NOTHING, STRING, UNDEFINED, WHOLE, Annotation, Inst
from spirula._core.semantics.contents import DESCRIPTOR, is_block, without_arrays
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.engine.rule import NO_VUID, Rule
from spirula._core.validate.module.execution_modes import transforms_without_rearranging
from spirula._core.validate.module.overlooked import OVERLOOKED_TYPE
from spirula._core.validate.module.rounding_modes import check_rounding_mode

FAMILY: Final[Family] = Family("Decorations")
_TARGET: Final = FAMILY.rule(
    "decoration-target",
    "A decoration is on the kind of thing that it describes.",
    "TileAttachmentQCOM-10696",
    help="move the decoration to the thing that it describes, or remove it",
)
_MEMBER: Final = FAMILY.rule("decoration-member", "A member decoration names a member of a struct.")
_OPERANDS: Final = FAMILY.rule(
    "decoration-operands", "OpDecorateId is for decorations with id operands, which come before the target."
)
_STRING_FORM: Final = FAMILY.rule(
    "decoration-string",
    "OpDecorateString is for decorations with string operands, on members that exist.",
    spec_only=True,
    stops_passes=True,
)
_MEMBER_ID_FORM: Final = FAMILY.rule(
    "decoration-member-id",
    "A member's decoration with an id operand is applied with OpMemberDecorateIdEXT.",
    spec_only=True,
    stops_passes=True,
)
_STRAY_OPERAND: Final = FAMILY.rule(
    "decoration-declaration",
    "A decoration names only declarations: nothing of a function, and no string, set or note.",
    spec_only=True,
    stops_passes=True,
)
_REPEATED: Final = FAMILY.rule(
    "decoration-repeated", "A decoration is applied once to one thing.", help="keep one of them"
)
BY_GROUP: Final[Rule] = FAMILY.rule(
    "decoration-by-group",
    "What a decoration group applies also suits its target, and doesn't repeat a decoration with another value.",
    spec_only=True,
    stops_passes=True,
)
_CLASH: Final = FAMILY.rule(
    "decoration-clash", "Decorations on one thing don't contradict each other.", help="keep one of them"
)
_ACCESS: Final = FAMILY.rule(
    "access-decoration",
    "NonWritable and NonReadable are on memory that could be so accessed.",
    help="remove the decoration",
)
_MEMORY_MODEL: Final = FAMILY.rule(
    "decoration-memory-model",
    "The Vulkan memory model has no Coherent or Volatile decorations.",
    help="put the memory operands or semantics on the accesses",
)
_FAST_MATH: Final = FAMILY.rule(
    "fast-math-flags",
    "AllowTransform comes with AllowContract and AllowReassoc.",
    help="add AllowContract and AllowReassoc, or remove AllowTransform",
)
_IMPORT: Final = FAMILY.rule(
    "imported-initializer",
    "An imported variable has no initializer.",
    help="initialize it in the module that exports it",
)

# What a decoration may be applied to, as a mask.
_MEMBERS: Final = 1
_VARIABLE: Final = 2
_POINTER_PARAMETER: Final = 4  # and the other pointers that stand for a whole memory object
_STRUCT: Final = 8
_STRIDED_TYPE: Final = 16
_OTHER_TYPE: Final = 32
_SPECIALIZABLE: Final = 64
_WRAPPING: Final = 128
_OTHER_VALUE: Final = 256
_NON_VALUE: Final = 512
_WRAPPING_NON_VALUE: Final = 1024  # a void extended instruction
_MEMORY_OBJECT: Final = _VARIABLE | _POINTER_PARAMETER
_VALUE: Final = _MEMORY_OBJECT | _SPECIALIZABLE | _WRAPPING | _OTHER_VALUE
_ANY_ID: Final = _VALUE | _STRUCT | _STRIDED_TYPE | _OTHER_TYPE | _NON_VALUE | _WRAPPING_NON_VALUE

_TARGETS: Final = [
    (_VALUE | _NON_VALUE | _WRAPPING_NON_VALUE | _MEMBERS, "anything but a type", [Decoration.RelaxedPrecision]),
    (_SPECIALIZABLE, "specialization constants that are scalars or data", [Decoration.SpecId]),
    (_STRUCT, "structs", [Decoration.Block, Decoration.BufferBlock, Decoration.GLSLShared, Decoration.GLSLPacked,
                          Decoration.CPacked]),
    (_MEMBERS, "members", [Decoration.RowMajor, Decoration.ColMajor, Decoration.MatrixStride, Decoration.OffsetIdEXT]),
    (_STRIDED_TYPE, "array and pointer types", [Decoration.ArrayStride, Decoration.ArrayStrideIdEXT]),
    (_STRIDED_TYPE | _MEMBERS, "arrays and members", [Decoration.UTFEncodedKHR]),
    (_VARIABLE | _MEMBERS, "variables and members", [Decoration.BuiltIn, Decoration.Invariant, Decoration.Location]),
    (_VARIABLE, "variables", [Decoration.Constant, Decoration.Index, Decoration.Binding, Decoration.DescriptorSet,
                              Decoration.InputAttachmentIndex]),
    (_MEMORY_OBJECT, "variables and pointer parameters", [Decoration.Aliased, Decoration.RestrictPointer,
                                                          Decoration.AliasedPointer]),
    (_MEMORY_OBJECT | _MEMBERS, "variables, pointer parameters and members", [
        Decoration.NoPerspective, Decoration.Flat, Decoration.Patch, Decoration.Centroid, Decoration.Sample,
        Decoration.Restrict, Decoration.Volatile, Decoration.Coherent, Decoration.NonWritable, Decoration.NonReadable,
        Decoration.Stream, Decoration.Component, Decoration.XfbBuffer, Decoration.XfbStride, Decoration.PerPrimitiveEXT,
    ]),
    (_VALUE, "values", [Decoration.Uniform, Decoration.UniformId]),
    (_WRAPPING | _WRAPPING_NON_VALUE, "integer operations that can wrap", [Decoration.NoSignedWrap,
                                                                           Decoration.NoUnsignedWrap]),
    (_ANY_ID, "ids, not members", [
        Decoration.SaturatedConversion, Decoration.FuncParamAttr, Decoration.FPRoundingMode, Decoration.FPFastMathMode,
        Decoration.LinkageAttributes, Decoration.NoContraction, Decoration.Alignment, Decoration.MaxByteOffset,
        Decoration.AlignmentId, Decoration.MaxByteOffsetId, Decoration.NonUniform, Decoration.CounterBuffer,
    ]),
]  # fmt: skip
_ALLOWED_ON: Final = {kind: mask for mask, _, kinds in _TARGETS for kind in kinds}
_CHECKED_IN_GROUPS: Final = [
    Decoration.RelaxedPrecision, Decoration.Location, Decoration.Component, Decoration.NonWritable,
    Decoration.NonReadable, Decoration.Uniform, Decoration.NoSignedWrap, Decoration.NoUnsignedWrap,
    Decoration.FPRoundingMode,
]  # fmt: skip
_APPLY_ONCE: Final = OpSet(op.Decorate, op.MemberDecorate, op.MemberDecorateIdEXT)
_MAY_TRANSPOSE: Final = OpSet(
    op.ConvertFToU, op.ConvertFToS, op.ConvertSToF, op.ConvertUToF, op.UConvert, op.SConvert, op.FConvert,
    op.CooperativeMatrixConvertUseEXT,
)  # fmt: skip
_MAY_REPEAT: Final = [Decoration.FuncParamAttr, Decoration.UserSemantic]
_ONCE_A_CACHE_LEVEL: Final = [Decoration.CacheControlLoadINTEL, Decoration.CacheControlStoreINTEL]
_EXCLUDES: Final = {
    Decoration.Block: Decoration.BufferBlock,
    Decoration.RowMajor: Decoration.ColMajor,
    Decoration.Restrict: Decoration.Aliased,
    Decoration.RestrictPointer: Decoration.AliasedPointer,
    Decoration.FPFastMathMode: Decoration.NoContraction,
    Decoration.OffsetIdEXT: Decoration.Offset,
}
_HAVE_SPEC_IDS: Final = OpSet(op.SpecConstant, op.SpecConstantTrue, op.SpecConstantFalse, op.SpecConstantDataKHR)
_CAN_WRAP: Final = OpSet(op.IAdd, op.ISub, op.IMul, op.ShiftLeftLogical, op.SNegate, op.ExtInst)
_WHOLE_OBJECTS: Final = OpSet(op.FunctionParameter, op.RawAccessChainNV, op.BufferPointerEXT)
_NO_DECLARATIONS: Final = OpSet(op.String, op.ExtInstImport, op.DecorationGroup)
_COMMON_KINDS: Final = Decoration.FPFastMathMode
# A bit for each common kind, shared with the kind that it excludes.
_COMMONLY_ALLOWED_ON: Final = [_ALLOWED_ON.get(kind, -1) for kind in range(_COMMON_KINDS)]  # A list answers faster.
_KIND_MASKS: Final = [1 << _EXCLUDES.get(kind, kind) for kind in range(_COMMON_KINDS)]
_KIND_BITS: Final = 32
_SAMPLED: Final = 5  # an operand of OpTypeImage


def _classify(inst: Inst) -> int:
    code = inst.op
    if code == op.TypeStruct:
        return _STRUCT
    if code in VARIABLES:
        return _VARIABLE
    if inst.is_type:
        return _STRIDED_TYPE if inst.is_array or inst.is_pointer else _OTHER_TYPE
    if code in _WHOLE_OBJECTS and inst.type.is_pointer:
        return _POINTER_PARAMETER
    if code in _HAVE_SPEC_IDS:
        return _SPECIALIZABLE
    if code in _CAN_WRAP or is_extended(code):
        return _WRAPPING_NON_VALUE if inst.type.op == op.TypeVoid else _WRAPPING
    return _NON_VALUE if inst.type is NOTHING or inst.type.op == op.TypeVoid else _OTHER_VALUE


def _report(context: Context, rule: Rule, inst: Inst, annotation: Annotation, fault: str) -> None:
    is_unchecked = rule is _TARGET and annotation in context.module.grouped and not _is_checked_in_groups(annotation)
    context.report(
        BY_GROUP if is_unchecked else rule,
        inst,
        f"{spell('Decoration', annotation.kind)} {fault}",
        annotation=annotation,
        vuid=NO_VUID,
    )


def set_aside_false_strings(context: Context) -> None:
    """Take off each faulty OpDecorateString: as in spirv-val, it doesn't count as a decoration."""
    for inst in context.decorated:
        for annotation in inst.annotations:
            if annotation.op != op.Decorate and annotation.op != op.MemberDecorate:
                inst.annotations = tuple([each for each in inst.annotations if _check_string_form(context, inst, each)])
                break


def _check_string_form(context: Context, inst: Inst, annotation: Annotation) -> bool:
    if annotation.op != op.DecorateString and annotation.op != op.MemberDecorateString:
        return True
    if not annotation.args or annotation.args[0].op != STRING:
        _report(context, _STRING_FORM, inst, annotation, "takes no string, so it can't be applied as one")
        return False
    return _check_member(context, _STRING_FORM, inst, annotation)


def _check_member(context: Context, rule: Rule, inst: Inst, annotation: Annotation) -> bool:
    if annotation.member != WHOLE and (inst.op != op.TypeStruct or annotation.member >= len(inst.members)):
        _report(context, rule, inst, annotation, f"is on member {annotation.member}, which {quoted(inst)} lacks")
        return False
    return True


def _check_group(context: Context, group: Inst) -> None:
    """What a group applies is judged on its targets."""
    for annotation in group.annotations:
        if annotation.op != op.Decorate:
            _report(context, _OPERANDS, group, annotation, "is on a group, which takes only OpDecorate")
    _check_together(context, group)


def _check_decorations(context: Context) -> None:
    for group in context.module.decoration_groups:
        _check_group(context, group)
    for inst in context.decorated:
        if context.is_sound(inst):
            target = _classify(inst)
            for annotation in inst.annotations:
                if _check_form(context, inst, annotation) and _check_target(context, inst, target, annotation):
                    _check_meaning(context, inst, annotation)
            if len(inst.annotations) > 1:
                _check_together(context, inst)


def _check_form(context: Context, inst: Inst, annotation: Annotation) -> bool:
    if not _check_member(context, _MEMBER, inst, annotation):
        return False
    # SPV_INTEL_function_variants applies its condition with OpDecorate.
    has_ids = (
        len(annotation.args) > 0
        and not annotation.args[0].is_literal
        and annotation.kind != Decoration.ConditionalINTEL
    )
    if has_ids and annotation.op == op.MemberDecorate:
        if _check_target(context, inst, _MEMBERS, annotation):
            _report(context, _MEMBER_ID_FORM, inst, annotation, "must be applied with OpMemberDecorateIdEXT")
        return False
    if annotation.op == op.MemberDecorateIdEXT and annotation.kind != Decoration.OffsetIdEXT:
        _report(context, _OPERANDS, inst, annotation, "can't be applied with OpMemberDecorateIdEXT")
        return False
    if has_ids != (annotation.op == op.DecorateId or annotation.op == op.MemberDecorateIdEXT):
        _report(
            context, _OPERANDS, inst, annotation, f"must be applied with {'OpDecorateId' if has_ids else 'OpDecorate'}"
        )
        return False
    if has_ids and inst.op == op.Label:
        _report(context, OVERLOOKED_TYPE, inst, annotation, "is not for a label")
    elif has_ids:
        for arg in annotation.args:
            if arg.op == UNDEFINED or not context.is_sound(arg):
                return False
            if arg.position >= inst.position:
                _report(
                    context, _OPERANDS, inst, annotation, f"names {quoted(arg)}, which must come before {quoted(inst)}"
                )
                return False
    return True


def _check_target(context: Context, inst: Inst, target: int, annotation: Annotation) -> bool:
    kind = annotation.kind
    allowed = _COMMONLY_ALLOWED_ON[kind] if kind < _COMMON_KINDS else _ALLOWED_ON.get(kind, -1)
    if kind == Decoration.BuiltIn and annotation.value == BuiltIn.WorkgroupSize and _is_shader(context):
        if inst.is_constant or annotation.member != WHOLE:
            return True
        vuid = "VUID-WorkgroupSize-WorkgroupSize-04426"
        context.report(_TARGET, inst, "in a shader, WorkgroupSize is a constant", annotation=annotation, vuid=vuid)
        return False
    if allowed & (target if annotation.member == WHOLE else _MEMBERS):
        return True
    things = [text for mask, text, _ in _TARGETS if mask == allowed]
    _report(context, _TARGET, inst, annotation, f"is only for {things[0]}")
    return False


def _is_shader(context: Context) -> bool:
    """A module that is neither has been told so."""
    return context.has(Capability.Shader) or not context.has(Capability.Kernel)


def _is_checked_in_groups(annotation: Annotation) -> bool:
    """Whether spirv-val looks at the target even if a group stands between."""
    return annotation.kind in _CHECKED_IN_GROUPS or (annotation.kind == Decoration.Block and annotation.member == WHOLE)


def _check_meaning(context: Context, inst: Inst, annotation: Annotation) -> None:
    kind = annotation.kind
    if kind == Decoration.NonWritable or kind == Decoration.NonReadable:
        if annotation.member == WHOLE and not _has_access_control(context, inst, kind):
            _report(context, _ACCESS, inst, annotation, f"is on {quoted(inst)}, which is no buffer or storage image")
    elif kind == Decoration.Coherent or kind == Decoration.Volatile:
        if context.memory_model == MemoryModel.Vulkan:
            _report(context, _MEMORY_MODEL, inst, annotation, "isn't part of the Vulkan memory model")
    elif inst.op == op.UntypedVariableKHR and (kind == Decoration.Location or kind == Decoration.Component):
        _report(context, _TARGET, inst, annotation, "is not for untyped variables")
    elif kind == Decoration.Component and annotation.member == WHOLE and inst.op in VARIABLES:
        if inst.storage_class != StorageClass.Input and inst.storage_class != StorageClass.Output:
            _report(context, _TARGET, inst, annotation, "is only for inputs and outputs")
    elif kind == Decoration.FPRoundingMode:
        check_rounding_mode(context, inst, annotation)
    elif kind == Decoration.PerVertexKHR and annotation.member == WHOLE and context.is_vulkan:
        if inst.op not in VARIABLES:
            _report(context, _TARGET, inst, annotation, "is only for inputs")
    elif kind == Decoration.FPFastMathMode:
        if transforms_without_rearranging(annotation.value):
            _report(context, _FAST_MATH, inst, annotation, "has AllowTransform without AllowContract and AllowReassoc")
    elif kind == Decoration.ArrayStrideIdEXT or kind == Decoration.OffsetIdEXT:
        amount = annotation.args[0]
        if not (amount.is_constant or amount.op == op.Undef) or amount.type.op != op.TypeInt or amount.type.width != 32:
            _report(context, _OPERANDS, inst, annotation, f"takes a 32-bit integer constant, not {quoted(amount)}")
        elif kind == Decoration.ArrayStrideIdEXT and amount.is_known_scalar and amount.value == 0:
            _report(context, _OPERANDS, inst, annotation, "can't be 0")
        elif not context.contents(inst) & DESCRIPTOR:
            _report(context, _TARGET, inst, annotation, "is only for types that contain descriptors")
    elif kind == Decoration.UTFEncodedKHR and annotation.member == WHOLE:
        if not inst.is_array or inst.element.op != op.TypeInt or inst.element.width != 8:
            _report(context, _TARGET, inst, annotation, "is only for arrays of 8-bit integers")
    elif kind == Decoration.CooperativeMatrixTransposeEXT:
        if inst.op not in _MAY_TRANSPOSE or inst.type.op != op.TypeCooperativeMatrixKHR:
            _report(context, _TARGET, inst, annotation, "is only for conversions of cooperative matrices")
    elif kind == Decoration.UniformId:
        scope = annotation.args[0]
        is_fixed = scope.is_known_scalar or (
            scope.is_constant and (not context.has(Capability.Shader) or context.has(Capability.CooperativeMatrixNV))
        )
        if not is_fixed or scope.type.op != op.TypeInt or scope.type.width != 32 or scope.value > Scope.ShaderCallKHR:
            _report(context, _OPERANDS, inst, annotation, f"takes a scope, which {quoted(scope)} isn't")
        elif context.is_vulkan and scope.is_known_scalar and scope.value not in (Scope.Workgroup, Scope.Subgroup):
            _report(context, _OPERANDS, inst, annotation, "has Workgroup or Subgroup scope in Vulkan")
    elif kind == Decoration.LinkageAttributes and _is_initialized(inst) and inst.linkage == LinkageType.Import:
        _report(context, _IMPORT, inst, annotation, f"imports {quoted(inst)}, which has an initializer")
    else:
        for arg in annotation.args:
            if arg.block is not None or arg.op in _NO_DECLARATIONS or is_non_semantic(arg):
                _report(context, _STRAY_OPERAND, inst, annotation, f"takes a declaration, not {quoted(arg)}")


def _is_initialized(inst: Inst) -> bool:
    return inst.op in VARIABLES and inst.initializer is not None


def _has_access_control(context: Context, inst: Inst, kind: int) -> bool:
    held = inst.data_type if inst.op in VARIABLES else inst.type.pointee
    if inst.op == op.RawAccessChainNV or inst.op == op.BufferPointerEXT or held is NOTHING:
        return True
    storage_class, data_type = inst.type.storage_class, without_arrays(held)
    if storage_class == StorageClass.Function or storage_class == StorageClass.Private:
        if kind == Decoration.NonWritable and inst.op in VARIABLES and context.version >= VERSION_1_4:
            return True
    elif storage_class == StorageClass.StorageBuffer or storage_class == StorageClass.Uniform:
        return is_block(data_type)
    elif storage_class == StorageClass.TileImageEXT:
        return False
    elif storage_class == StorageClass.TileAttachmentQCOM and kind == Decoration.NonReadable:
        return True
    return data_type.op == op.TypeTensorARM or (data_type.op == op.TypeImage and data_type.args[_SAMPLED].value == 2)


def _are_unrelated(annotations: tuple[Annotation, ...]) -> bool:
    """A quick test for the usual order: member by member, with no kind repeated and none that could clash."""
    member = WHOLE
    of_whole = of_member = 0
    for annotation in annotations:
        if annotation.kind >= _COMMON_KINDS or WHOLE < annotation.member < member:
            return False
        if annotation.member > member:
            member, of_member = annotation.member, 0
        bit = _KIND_MASKS[annotation.kind]
        if (of_whole if annotation.member == WHOLE else of_member) & bit:
            return False
        if annotation.member == WHOLE:
            of_whole |= bit
        else:
            of_member |= bit
    return True


def _check_together(context: Context, inst: Inst) -> None:
    if _are_unrelated(inst.annotations):
        return
    seen: dict[int, Annotation] = {}
    for annotation in inst.annotations:
        kind = annotation.kind
        first = seen.setdefault((annotation.member + 1) << _KIND_BITS | kind, annotation)
        is_other_level = kind in _ONCE_A_CACHE_LEVEL and annotation.value != first.value
        if first is not annotation and annotation.op in _APPLY_ONCE and kind not in _MAY_REPEAT and not is_other_level:
            rule = BY_GROUP if annotation in context.module.grouped else _REPEATED
            _report(context, rule, inst, annotation, f"is applied to {quoted(inst)} twice")
    for annotation in inst.annotations:
        other = _EXCLUDES.get(annotation.kind, -1)
        if other >= 0 and (annotation.member + 1) << _KIND_BITS | other in seen:
            _report(context, _CLASH, inst, annotation, f"contradicts {spell('Decoration', other)}")


FAMILY.after(_check_decorations)
