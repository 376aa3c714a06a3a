"""The search of a module for what it needs. It stops as soon as all that might go has been shown to stay."""

from __future__ import annotations

from spirula._core.grammar import Capability, Decoration, ImageOperands, op, specs
from spirula._core.grammar.generated import tables
from spirula._core.grammar.specs import BIT_ENUM, VALUE_ENUM, InstructionSpec, Operand
from spirula._core.hints import Final, final
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Annotation, Inst, Location
from spirula._core.ir.operands import operands_of, operands_of_annotation
from spirula._core.rewrite.capabilities import declarations, instructions
from spirula._core.rewrite.capabilities.needs import Needs
from spirula._core.semantics.capabilities import FOR_ROUNDING_MODES

# The commonest kinds of enumerant, none of which needs anything that can go.
_IRRELEVANT_KINDS: Final = ["SelectionControl", "LoopControl", "FunctionControl"]
_DECORATIONS_WITH_ENUMERANTS: Final = (Decoration.BuiltIn, Decoration.FPFastMathMode, Decoration.UniformId)
# What to look at in the instructions of an opcode.
_SEEN: Final = 1
_ENUMERANTS: Final = 2
_OPERANDS: Final = 4


@final
class Usage:
    """Making one fills in `needs`."""

    def __init__(self, module: Module, needs: Needs) -> None:
        self._module = module
        self._needs = needs
        self._opcodes = bytearray(tables.OP_LIMIT)
        self._last_location: Location | None = None
        self._sets: dict[int, None] = {}
        self._unknown_sets: dict[Inst, None] = {}
        self._search()

    def _search(self) -> None:
        module, needs = self._module, self._needs
        if needs.in_doubt:
            declarations.add_stage_needs(needs, module)
            declarations.add_type_needs(needs, module)
        self._visit([inst for inst in module.imports + module.sources if inst.annotations])
        self._visit(module.execution_modes)
        self._visit(module.globals)
        for function in module.functions:
            self._visit([function.inst, *function.parameters])
            for block in function.blocks:
                if needs.is_settled and self._uses_all(module.imports):
                    return
                self._visit([block.label, *block.insts] if block.label.annotations else block.insts)
        instructions.add_pointer_needs(needs, module)

    def uses_import(self, imported: Inst) -> bool:
        known = specs.extended_set_named(imported.text)
        return imported in self._unknown_sets or (known is not None and known.base in self._sets)

    def _uses_all(self, imports: list[Inst]) -> bool:
        has_enough = len(self._sets) + len(self._unknown_sets) >= len(imports)
        return has_enough and all(self.uses_import(imported) for imported in imports)

    def _visit(self, insts: list[Inst]) -> None:
        wants_details = not self._needs.is_settled
        for inst in insts:
            code = inst.op
            if not self._opcodes[code]:
                self._add_opcode(code)
            if code == op.ExtInst or code == op.ExtInstWithForwardRefsKHR:
                self._unknown_sets[inst.args[0]] = None
            loc = inst.loc
            if loc is not None and loc is not self._last_location:
                self._last_location = loc
                for marker in [loc.debug_line, loc.scope]:
                    if marker is not None:
                        self._add_opcode(marker.op)
            if wants_details and (inst.annotations or self._opcodes[code] != _SEEN):
                self._add_details(inst)

    def _add_opcode(self, code: int) -> None:
        spec = specs.find_instruction(code)
        if self._opcodes[code] or spec is None:
            return
        self._opcodes[code] = _SEEN
        if specs.is_extended(code):
            self._sets[specs.extended_set_of(code).base] = None
        if not self._needs.is_settled:
            instructions.add_opcode_needs(self._needs, spec)
            self._opcodes[code] |= _ENUMERANTS if self._has_enumerants(spec) else 0
            self._opcodes[code] |= _OPERANDS if instructions.has_operand_needs(spec) else 0

    def _has_enumerants(self, spec: InstructionSpec) -> bool:
        if spec.opcode == op.Variable:  # Its type has the same storage class.
            return False
        for operand in spec.operands:
            kind = operand.kind
            if kind.name == "MemoryAccess":  # Only the scopes in it matter.
                if instructions.has_vulkan_memory_model(self._module):
                    return True
            elif kind.category == VALUE_ENUM or kind.category == BIT_ENUM:
                if kind.name not in _IRRELEVANT_KINDS:
                    return True
            elif kind.name == "IdScope" or kind.category == specs.SPEC_OPCODE:
                return True
        return False

    def _add_details(self, inst: Inst) -> None:
        for annotation in inst.annotations:
            self._add_annotation(annotation)
        if inst.op == op.TypePointer:
            self._needs.add_enumerant("StorageClass", inst.storage_class)
        elif self._opcodes[inst.op] & _ENUMERANTS:
            self._add_enumerants(inst.args, operands_of(inst))
        if self._opcodes[inst.op] & _OPERANDS:
            instructions.add_operand_needs(self._needs, specs.instruction(inst.op), inst)

    def _add_annotation(self, annotation: Annotation) -> None:
        if not self._opcodes[annotation.op]:
            self._add_opcode(annotation.op)
        self._needs.add_enumerant("Decoration", annotation.kind)
        if annotation.kind == Decoration.BuiltIn:
            declarations.add_built_in_needs(self._needs, self._module, annotation.value)
        elif annotation.kind == Decoration.FPRoundingMode:
            self._needs.require_one_of(FOR_ROUNDING_MODES)
        elif annotation.kind == Decoration.LinkageAttributes:  # Modules must agree on the addressing model.
            self._needs.require(Capability.PhysicalStorageBufferAddresses)
        if annotation.kind in _DECORATIONS_WITH_ENUMERANTS:
            self._add_enumerants(list(annotation.args), operands_of_annotation(annotation))

    def _add_enumerants(self, args: list[Inst], operands: list[Operand]) -> None:
        needs = self._needs
        for arg, operand in zip(args, operands, strict=True):
            kind = operand.kind
            if kind.category == VALUE_ENUM:
                needs.add_enumerant(kind.name, arg.value)
            elif kind.category == BIT_ENUM:
                for bit in specs.set_bits(arg.value):
                    needs.add_enumerant(kind.name, bit)
                if kind.name == "ImageOperands" and arg.value & ImageOperands.Offsets:  # The grammar lists nothing.
                    needs.require(Capability.ImageGatherExtended)
            elif kind.category == specs.SPEC_OPCODE:
                self._add_opcode(arg.value)
            elif kind.name == "IdScope":
                instructions.add_scope_needs(needs, self._module, arg)
            if kind.name in ("IdScope", "IdMemorySemantics") and not arg.is_known_scalar:
                needs.require(Capability.CooperativeMatrixNV)  # Only it lets a shader specialize these.
