"""The capabilities, extensions and versions that the grammar demands of each instruction and enumerant."""

from __future__ import annotations

from itertools import count

from spirula._core.grammar import BuiltIn, Capability, Decoration, GroupOperation, op
from spirula._core.grammar.generated import tables
from spirula._core.grammar.opset import OpSet
from spirula._core.grammar.specs import (
    BIT_ENUM,
    NO_VERSION,
    VALUE_ENUM,
    VERSION_1_0,
    Availability,
    InstructionSpec,
    OperandKind,
    instruction,
    is_known_extension,
    is_unknown,
    is_unknown_set,
    operand_kind,
)
from spirula._core.hints import Final, final, i64
from spirula._core.ir.module import declares_unknown
from spirula._core.ir.nodes import Annotation, Inst
from spirula._core.ir.operands import operands_of, operands_of_annotation
from spirula._core.ir.problem import NO_OPERAND
from spirula._core.semantics.capabilities import FOR_ROUNDING_MODES
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.engine.rule import NO_VUID, Rule
from spirula._core.validate.engine.wording import alternatives, any_of, version_text

FAMILY: Final[Family] = Family("Capabilities, extensions and versions")
_CAPABILITY: Final = FAMILY.rule(
    "missing-capability",
    "An instruction or enumerant has one of the capabilities that enable it.",
    "TileAttachmentQCOM-10689 NonCoherentTileAttachmentReadQCOM-10690 TileShadingRateQCOM-10691",
    spoils=False,
)
_EXTENSION: Final = FAMILY.rule(
    "missing-extension", "An instruction or enumerant outside the core has its extension.", spoils=False
)
_VERSION: Final = FAMILY.rule(
    "spirv-version",
    "An instruction or enumerant exists in the module's version of SPIR-V.",
    spoils=False,
    help="compile for a target environment that has it",
)

_UNKNOWN: Final = FAMILY.rule(
    "unknown-feature",
    "Spirula knows each extension, capability, instruction set and enumerant. Any other is kept, unchecked.",
    spec_only=True,
)
_UNDECLARED: Final = FAMILY.rule(
    "unknown-enumerant",
    "An enumerant that Spirula doesn't know comes with a capability or extension that it doesn't know either.",
    spoils=False,
)

# What is known about an opcode in any module.
_UNSEEN: Final = 0
FREE: Final = 1  # in every version, without capabilities or enumerants
_WITH_ENUMERANTS: Final = 2  # which are all that it needs
_CONDITIONAL: Final = 3
OPCODE_STATES: Final[bytearray] = bytearray(tables.OP_LIMIT)

_RESERVED: Final = OpSet(
    op.ImageSparseSampleProjImplicitLod,
    op.ImageSparseSampleProjExplicitLod,
    op.ImageSparseSampleProjDrefImplicitLod,
    op.ImageSparseSampleProjDrefExplicitLod,
)
_AMD_BALLOT: Final = "SPV_AMD_shader_ballot"
_SERIAL_NUMBERS: Final = count(1)
_NONE: Final[list[int]] = []
_DECORATION: Final = operand_kind("Decoration")
_CAPABILITIES: Final = operand_kind("Capability")
_BUILT_IN: Final = operand_kind("BuiltIn")


@final
class Availabilities:
    """Reports each thing that is missing once, at its first use."""

    def __init__(self, context: Context) -> None:
        self.context: Final = context
        self._serial: Final[i64] = next(_SERIAL_NUMBERS)
        self._demanded: set[str] = set()
        self._demanded_capabilities: set[int] = set()

    def check_opcode_and_operands(self, inst: Inst) -> None:
        """The sweep, which meets every instruction, leaves out those whose opcode is FREE."""
        state = OPCODE_STATES[inst.op]
        spec = instruction(inst.op)
        if state == _UNSEEN:
            state = OPCODE_STATES[inst.op] = _state_of(spec)
        if state == _CONDITIONAL and not self._is_plainly_met(spec.availability):
            self._check_opcode(spec, inst, None)
        if len(inst.args) > spec.plain_words:
            self._check_operands(spec, inst)

    def _is_plainly_met(self, needs: Availability) -> bool:
        """The grammar is shared, but no other validation has this one's number."""
        if needs.met_by == self._serial:
            return True
        context = self.context
        is_met = needs.version <= context.version <= needs.last_version and self._has_any(needs.capabilities)
        if is_met:
            needs.met_by = self._serial
        return is_met

    def _has_any(self, capabilities: list[int]) -> bool:
        for capability in capabilities:
            if self.context.has(capability):
                return True
        return not capabilities

    def _check_opcode(self, spec: InstructionSpec, inst: Inst, annotation: Annotation | None) -> None:
        needs = spec.availability
        if spec.opcode in _RESERVED:
            self._demand(_VERSION, f"{spec.name} is reserved", inst, NO_OPERAND, None)
        elif not self._has_any(needs.capabilities):
            if not (_AMD_BALLOT in needs.extensions and self.context.has_extension(_AMD_BALLOT)):
                self._demand_capability(spec.name, needs.capabilities, inst, NO_OPERAND, annotation)
        # A capability brings its own extension, so it is enough for the instructions that it enables.
        elif not needs.capabilities or spec.opcode == op.TerminateInvocation or needs.last_version != NO_VERSION:
            self._check_version(spec.name, needs, inst, NO_OPERAND, annotation)

    def _check_operands(self, spec: InstructionSpec, inst: Inst) -> None:
        operands, args = spec.operands, inst.args
        if inst.op == op.SpecConstantOp:
            return
        for index in range(spec.plain_words, min(i64(len(args)), i64(len(operands)))):
            kind = operands[index].kind
            if kind.category < VALUE_ENUM:
                continue
            if self._check_enumerants(kind, args[index].value, inst, index, None) and index + 1 < len(operands):
                # Its parameters shift the operands that follow.
                operands = operands_of(inst)
                for later in range(index + 1, len(args)):
                    self._check_enumerants(operands[later].kind, args[later].value, inst, later, None)
                return

    def check_annotations(self, inst: Inst) -> None:
        last_kind = -1
        for annotation in inst.annotations:
            if annotation.op != op.Decorate and annotation.op != op.MemberDecorate:
                self._check_opcode(instruction(annotation.op), inst, annotation)
            if annotation.kind != last_kind:  # A struct has a long run of offsets.
                last_kind = annotation.kind
                self._check_enumerant(_DECORATION, annotation.kind, inst, NO_OPERAND, annotation)
            if annotation.kind == Decoration.BuiltIn:
                self._check_enumerant(_BUILT_IN, annotation.value, inst, NO_OPERAND, annotation)
            elif annotation.kind > Decoration.XfbStride and annotation.args:
                for index, operand in enumerate(operands_of_annotation(annotation)):
                    self._check_enumerants(operand.kind, annotation.args[index].value, inst, NO_OPERAND, annotation)

    def _check_enumerants(
        self, kind: OperandKind, value: int, inst: Inst, operand: int, annotation: Annotation | None
    ) -> bool:
        """Whether any of them has parameters."""
        if kind.category == VALUE_ENUM:
            return self._check_enumerant(kind, value, inst, operand, annotation)
        has_parameters = False
        while value and kind.category == BIT_ENUM:
            rest = value & (value - 1)
            has_parameters = self._check_enumerant(kind, value - rest, inst, operand, annotation) or has_parameters
            value = rest
        return has_parameters

    def _check_enumerant(
        self, kind: OperandKind, value: int, inst: Inst, operand: int, annotation: Annotation | None
    ) -> bool:
        enumerant = kind.enumerant(value)
        if enumerant is None:
            self._report_enumerant(kind, value, inst, operand, annotation)
            return False
        needs = enumerant.availability
        is_rounding = kind is _DECORATION and value == Decoration.FPRoundingMode
        if is_rounding or not self._is_plainly_met(needs):
            capabilities = self._enabling(kind, value, needs.capabilities)
            name = f"{kind.name} {enumerant.name}"
            if not self._has_any(capabilities):
                self._demand_capability(name, capabilities, inst, operand, annotation)
            elif needs.version != NO_VERSION or needs.extensions:
                self._check_version(name, needs, inst, operand, annotation)
        return len(enumerant.parameters) > 0

    def _report_enumerant(
        self, kind: OperandKind, value: int, inst: Inst, operand: int, annotation: Annotation | None
    ) -> None:
        name = f"{kind.name} {value}"
        if kind.name == "SourceLanguage" or declares_unknown(self.context.module):
            self._demand(_UNKNOWN, _not_checked(name), inst, operand, annotation)
        else:
            self._demand(
                _UNDECLARED, f"no extension that the module declares has the {name}", inst, operand, annotation
            )

    def _enabling(self, kind: OperandKind, value: int, listed: list[int]) -> list[int]:
        """The capabilities that the grammar lists, with the exceptions that it can't express."""
        if kind is _CAPABILITIES:
            return _NONE
        if kind is _DECORATION and value == Decoration.FPRoundingMode and self.context.is_vulkan:
            return FOR_ROUNDING_MODES
        # Front ends declare these members of gl_PerVertex whether or not they are used.
        if kind.name == "BuiltIn" and value in (BuiltIn.PointSize, BuiltIn.ClipDistance, BuiltIn.CullDistance):
            return _NONE
        is_plain_operation = kind.name == "GroupOperation" and value <= GroupOperation.ExclusiveScan
        return _NONE if is_plain_operation and self.context.has_extension(_AMD_BALLOT) else listed

    def _check_version(
        self, name: str, needs: Availability, inst: Inst, operand: int, annotation: Annotation | None
    ) -> None:
        context = self.context
        if context.version > needs.last_version:
            message = f"{name} was removed after SPIR-V {version_text(needs.last_version)}"
            self._demand(_VERSION, message, inst, operand, annotation)
        elif context.version >= needs.version or context.has_any_extension(needs.extensions):
            return
        elif needs.extensions:
            instead = "" if needs.version == NO_VERSION else f"SPIR-V {version_text(needs.version)} or "
            message = f"{name} needs {instead}the extension {alternatives(needs.extensions)}"
            self._demand(_EXTENSION, message, inst, operand, annotation, f'add `OpExtension "{needs.extensions[0]}"`')
        elif needs.version == NO_VERSION:
            self._demand(_VERSION, f"{name} is reserved", inst, operand, annotation)
        else:
            message = (
                f"{name} needs SPIR-V {version_text(needs.version)}; the module is {version_text(context.version)}"
            )
            self._demand(_VERSION, message, inst, operand, annotation)

    def _demand_capability(
        self, name: str, capabilities: list[int], inst: Inst, operand: int, annotation: Annotation | None
    ) -> None:
        if not any(capability in self._demanded_capabilities for capability in capabilities):
            self._demanded_capabilities.update(capabilities)
            if Capability.Shader in capabilities:
                self._demanded_capabilities.add(Capability.Matrix)
            message = f"{name} needs the capability {any_of('Capability', capabilities)}"
            remedy = f"add `OpCapability {_CAPABILITIES.spell(capabilities[0])}`"
            if any(is_unknown("Capability", each) for each in self.context.module.declared_capabilities()):
                self._demand(_UNKNOWN, f"{message}, unless an unknown one enables it", inst, operand, annotation)
            else:
                self._demand(_CAPABILITY, message, inst, operand, annotation, remedy)

    def _demand(
        self, rule: Rule, message: str, inst: Inst, operand: int, annotation: Annotation | None, remedy: str = ""
    ) -> None:
        if (remedy or message) not in self._demanded:
            self._demanded.add(remedy or message)
            # Legalization drops the capabilities that nothing uses.
            is_declaration = inst.op == op.Capability
            problem = self.context.report(
                rule, inst, message, operand, help=remedy, annotation=annotation, vuid=NO_VUID
            )
            problem.is_fixable = is_declaration and rule is not _UNKNOWN


def _state_of(spec: InstructionSpec) -> int:
    needs = spec.availability
    if needs.capabilities or needs.version != VERSION_1_0 or needs.last_version != NO_VERSION:
        return _CONDITIONAL
    if spec.opcode == op.Variable:  # Its type has the same storage class, or another rule finds fault with it.
        return FREE
    has_enumerants = any(operand.kind.category in (VALUE_ENUM, BIT_ENUM) for operand in spec.operands)
    return _WITH_ENUMERANTS if has_enumerants else FREE


def _not_checked(name: str) -> str:
    return f"Spirula doesn't know the {name}, so its rules weren't checked"


def _check_extension(context: Context, inst: Inst) -> None:
    if not is_known_extension(inst.text):
        context.report(_UNKNOWN, inst, _not_checked(f"extension {inst.text!r}"), 0)


def _check_set(context: Context, inst: Inst) -> None:
    if is_unknown_set(inst.text):
        context.report(_UNKNOWN, inst, _not_checked(f"instruction set {inst.text!r}"), 0)


FAMILY.on(_check_extension, op.Extension)
FAMILY.on(_check_set, op.ExtInstImport)
