"""The IR as text that reads like assembly, for messages, for listings, and for `repr` and `print` while debugging.

    %12 = OpLoad %float %speed.9            a value with no name has its id in the input, and a name has it added
    %new1 = OpFMul %float %12 %float_0.5    what a pass has made is numbered when it is first printed

Printing changes nothing in the IR, and copes with code that a pass has half built.
"""

from __future__ import annotations

from spirula._core.errors import printable
from spirula._core.grammar import FPEncoding, op
from spirula._core.grammar.specs import (
    BIT_ENUM,
    SPEC_OPCODE,
    VALUE_ENUM,
    Operand,
    extended_set_of,
    find_instruction,
    instruction,
    is_extended,
    spell,
)
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import NOTHING, STRING, UNDEFINED, WHOLE, Annotation, Inst
from spirula._core.ir.operands import operands_of, operands_of_annotation

_MAX_DEPTH: Final = 4
_MAX_TEXT: Final = 80
_INTEGER_NAMES: Final = {8: "char", 16: "short", 32: "int", 64: "long"}
_FLOAT_NAMES: Final = {16: "half", 32: "float", 64: "double"}
_ENCODED_NAMES: Final = {
    FPEncoding.BFloat16KHR: "bfloat16",
    FPEncoding.Float8E4M3EXT: "fp8e4m3",
    FPEncoding.Float8E5M2EXT: "fp8e5m2",
    FPEncoding.Float6E2M3EXT: "fp6e2m3",
    FPEncoding.Float6E3M2EXT: "fp6e3m2",
    FPEncoding.Float4E2M1EXT: "fp4e2m1",
    FPEncoding.Float8UnsignedE8M0EXT: "fp8e8m0",
    FPEncoding.MXInt8EXT: "mxint8",
}
_FLOAT_FORMATS: Final = {16: "<e", 32: "<f", 64: "<d"}  # for `struct`


@final
class Printer:
    """Gives each new instruction a number that lasts as long as the printer, so that listings can be compared.

    A printer `for_messages` shows only what the user can find in the input: no ids after names, and no new numbers.
    """

    def __init__(self, *, for_messages: bool = False) -> None:
        self._for_messages = for_messages
        self._new_numbers: dict[Inst, int] = {}

    def module(self, module: Module) -> str:
        declarations = "\n".join([self.line(inst) for inst in module.preamble() + module.globals])
        return "\n\n".join([declarations] + [self.function(function) for function in module.functions])

    def function(self, function: Function) -> str:
        blocks = [self.block(block) for block in [function.header] + function.blocks]
        return "\n".join(blocks + [self.line(function.end)])

    def block(self, block: Block) -> str:
        return "\n    ".join([self.line(inst) for inst in [block.label] + block.insts])

    def line(self, inst: Inst) -> str:
        """The instruction, with its decorations and its replacement as a comment."""
        if find_instruction(inst.op) is None:
            return self.operand(inst)
        notes = [self.annotation(annotation) for annotation in inst.annotations]
        if inst.forward is not None:
            notes.append("deleted" if inst.forward is NOTHING else f"replaced by {self.operand(inst.forward)}")
        return " ".join(self.tokens(inst)) + (f"  ; {', '.join(notes)}" if notes else "")

    def tokens(self, inst: Inst) -> list[str]:
        """The instruction as assembly. The last tokens are those of `inst.args`, one each."""
        spec = instruction(inst.op)
        tokens = [self.operand(inst), "="] if spec.has_result else []
        tokens.append("OpExtInst" if is_extended(inst.op) else spec.name)
        if spec.has_type:
            tokens.append(self.operand(inst.type))
        if is_extended(inst.op):
            tokens += ["%" + extended_set_of(inst.op).name.rstrip("."), spec.name]
        if inst.op == op.Constant or inst.op == op.SpecConstant:
            return tokens + [self._number(inst)]
        return tokens + self._operands(inst.args, operands_of(inst))

    def annotation(self, annotation: Annotation) -> str:
        tokens = [] if annotation.member == WHOLE else [str(annotation.member)]
        tokens.append(spell("Decoration", annotation.kind))
        return " ".join(tokens + self._operands(list(annotation.args), operands_of_annotation(annotation)))

    def operand(self, inst: Inst) -> str:
        if inst.is_literal:
            return f'"{_shortened(printable(inst.text))}"' if inst.op == STRING else str(inst.value)
        return "NOTHING" if inst is NOTHING and not self._for_messages else "%" + self.name(inst)

    def name(self, inst: Inst, depth: int = _MAX_DEPTH) -> str:
        """The user's name; else one made from what it is; else its number."""
        given = inst.name
        name = _shortened(printable(given)) if given else self._derived_name(inst, depth - 1) if depth else ""
        if not name:
            return self._serial(inst)
        may_have_namesake = given != "" or inst.is_array
        return f"{name}.{self._serial(inst)}" if may_have_namesake and not self._for_messages else name

    def _serial(self, inst: Inst) -> str:
        if self._for_messages:
            return str(inst.id) if inst.id else "new"
        if inst.id and (inst.position or inst.op == UNDEFINED):  # A copy may have its original's id, for messages.
            return str(inst.id)
        return f"new{self._new_numbers.setdefault(inst, len(self._new_numbers) + 1)}"

    def _derived_name(self, inst: Inst, depth: int) -> str:
        code = inst.op
        if code == op.TypeVoid or code == op.TypeBool:
            return "void" if code == op.TypeVoid else "bool"
        if code == op.TypeInt:
            return ("" if inst.is_signed else "u") + _INTEGER_NAMES.get(inst.width, f"int{inst.width}")
        if code == op.TypeFloat:
            if len(inst.args) > 1:
                return _ENCODED_NAMES.get(inst.args[1].value, f"fp{inst.width}")
            return _FLOAT_NAMES.get(inst.width, f"fp{inst.width}")
        if code == op.TypeVector or code == op.TypeMatrix:
            return f"{'v' if code == op.TypeVector else 'mat'}{inst.part_count}{self.name(inst.element, depth)}"
        if code == op.TypeArray:
            return f"_arr_{self.name(inst.element, depth)}_{self.name(inst.length, depth)}"
        if code == op.TypeRuntimeArray:
            return f"_runtimearr_{self.name(inst.element, depth)}"
        if code == op.TypePointer:
            return f"_ptr_{spell('StorageClass', inst.storage_class)}_{self.name(inst.pointee, depth)}"
        if code == op.TypeStruct:
            return f"_struct_{self._serial(inst)}"
        if code == op.ConstantTrue or code == op.ConstantFalse:
            return "true" if inst.value else "false"
        if code == op.Constant and (inst.type.op == op.TypeInt or not self._for_messages):
            return f"{self.name(inst.type, depth)}_{self._number(inst).replace('-', 'n')}"
        return ""

    def _number(self, constant: Inst) -> str:
        of_type, bits = constant.type, constant.value
        if of_type.op == op.TypeInt and of_type.width <= 64:
            return str(bits - (1 << of_type.width) if of_type.is_signed and bits >> (of_type.width - 1) else bits)
        is_ieee = of_type.op == op.TypeFloat and len(of_type.args) == 1 and of_type.width in _FLOAT_FORMATS
        return _decimal(bits, of_type.width) if is_ieee and not self._for_messages else _shortened(hex(bits))

    def _operands(self, args: list[Inst], operands: list[Operand]) -> list[str]:
        tokens: list[str] = []
        for arg, operand in zip(args, operands, strict=True):
            category = operand.kind.category
            if arg.is_literal and (category == VALUE_ENUM or category == BIT_ENUM):
                tokens.append(operand.kind.spell(arg.value))
            elif arg.is_literal and category == SPEC_OPCODE:
                tokens.append(instruction(arg.value).name[2:])
            else:
                tokens.append(self.operand(arg))
        return tokens


DEBUGGING: Final = Printer()
"""Behind `repr` and `str`. It keeps alive the new instructions that it has numbered, so only debugging may use it."""


def _decimal(bits: int, width: int) -> str:
    """With enough digits to tell any two floats apart. A NaN keeps its bits."""
    from struct import unpack

    number: float = unpack(_FLOAT_FORMATS[width], bits.to_bytes(width // 8, "little"))[0]
    return hex(bits) if number != number else format(number, ".17g" if width == 64 else ".9g")


def _shortened(text: str) -> str:
    return text if len(text) <= _MAX_TEXT else text[:_MAX_TEXT] + "..."
