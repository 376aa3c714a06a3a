"""What a listing calls each id: the module's own name for it, else one made from what it is, else its number.

    OpName %7 "light.colour"            %light_colour
    %9 = OpTypePointer Function %8      %_ptr_Function_v4float

The first name that an id gets is final, and no two ids share one. The names are those of the Khronos disassembler.
"""

from __future__ import annotations

from spirula._core.formats import numbers
from spirula._core.formats.numbers import NumberType
from spirula._core.formats.stream import Stream
from spirula._core.grammar import BuiltIn, Decoration, op, specs
from spirula._core.grammar.opset import TYPES
from spirula._core.hints import Final, final

# A name is repeated at every use, and a type's contains those of its parts, so an overlong one gives way to the number.
_MAX_NAME: Final = 4096
_ID_CHARACTERS: Final = "".join([chr(byte) if byte < 0x80 and chr(byte).isalnum() else "_" for byte in range(256)])
_FIXED_NAMES: Final = {
    op.TypeVoid: "void",
    op.TypeBool: "bool",
    op.TypeEvent: "Event",
    op.TypeDeviceEvent: "DeviceEvent",
    op.TypeReserveId: "ReserveId",
    op.TypeQueue: "Queue",
    op.TypePipeStorage: "PipeStorage",
    op.TypeNamedBarrier: "NamedBarrier",
}


@final
class IdNames:
    def __init__(self, stream: Stream, *, is_friendly: bool) -> None:
        self._stream = stream
        # The names, with their percent signs, or "". The header's bound may lie, so large ids go in a dictionary.
        self._table = [""] * min(stream.words[3], len(stream.words))
        self._overflow: dict[int, str] = {}
        # Each name in use, with the next suffix to try after it. Ids that go by their own number aren't listed.
        self._taken: dict[str, int] = {}
        self._has_numeric_names = False
        self._number_types: dict[int, NumberType] = {}
        if is_friendly:
            for start in stream.starts:
                self._visit(start)

    def of(self, number: int) -> str:
        return self._find(number) or self._use_number(number)

    def _find(self, number: int) -> str:
        return self._table[number] if number < len(self._table) else self._overflow.get(number, "")

    def _give(self, number: int, name: str) -> str:
        if number < len(self._table):
            self._table[number] = name
        else:
            self._overflow[number] = name
        return name

    def _use_number(self, number: int) -> str:
        if self._has_numeric_names:
            return self._claim(number, str(number))
        return self._give(number, "%" + str(number))

    def _claim(self, number: int, wanted: str) -> str:
        name = self._find(number)
        if name:
            return name
        base = name = "%" + (wanted if len(wanted) <= _MAX_NAME else str(number))
        if ord(base[1]) <= 0x39 and base[1:].isdigit():
            self._has_numeric_names = True
            if len(base) < 12 and self._find(int(base[1:])) == base:
                self._taken.setdefault(base, 0)
        while name in self._taken:
            name = f"{base}_{self._taken[base]}"
            self._taken[base] += 1
        self._taken[name] = 0
        return self._give(number, name)

    def _visit(self, start: int) -> None:
        words = self._stream.words
        code, count = words[start] & 0xFFFF, words[start] >> 16
        spec = specs.core_instruction(code)
        if spec is None or count < 1 + int(spec.has_type) + int(spec.has_result) + spec.required_operands:
            return
        if code == op.Name:
            self._claim(words[start + 1], self._text(start + 2, start + count))
        elif code == op.Decorate and count > 3 and words[start + 2] == Decoration.BuiltIn:
            name = _built_in_name(words[start + 3])
            if name:
                self._claim(words[start + 1], name)
        elif spec.has_result:
            result = words[start + 1 + int(spec.has_type)]
            name = (
                self._type_name(code, start, start + count) if code in TYPES else self._value_name(code, start, count)
            )
            if name:
                self._claim(result, name)
            else:
                self.of(result)

    def _text(self, at: int, end: int) -> str:
        text = (self._stream.string(at, end) or b"_").decode("latin-1")
        return text if text.isascii() and text.isidentifier() else text.translate(_ID_CHARACTERS)

    def _part(self, number: int) -> str:
        return self._find(number)[1:] or str(number)

    def _type_name(self, code: int, start: int, end: int) -> str:
        result, operands = self._stream.words[start + 1], self._stream.words[start + 2 : end]
        if code == op.TypeInt or code == op.TypeFloat:
            declared = numbers.integer_type(operands) if code == op.TypeInt else numbers.float_type(operands)
            if declared is None:
                return f"fp{operands[0]}" if code == op.TypeFloat else ""
            self._number_types[result] = declared
            return declared.name
        if code == op.TypeVector or code == op.TypeMatrix:
            return f"{'v' if code == op.TypeVector else 'mat'}{operands[1]}{self._part(operands[0])}"
        if code == op.TypeArray:
            return f"_arr_{self._part(operands[0])}_{self._part(operands[1])}"
        if code == op.TypeRuntimeArray:
            return f"_runtimearr_{self._part(operands[0])}"
        if code == op.TypeNodePayloadArrayAMDX:
            return f"_payloadarr_{self._part(operands[0])}"
        if code == op.TypePointer:
            return f"_ptr_{specs.spell('StorageClass', operands[0])}_{self._part(operands[1])}"
        if code == op.TypeUntypedPointerKHR:
            return f"_ptr_{specs.spell('StorageClass', operands[0])}"
        if code == op.TypeStruct:
            return f"_struct_{result}"
        if code == op.TypePipe:
            return f"Pipe{specs.spell('AccessQualifier', operands[0])}"
        if code == op.TypeOpaque:
            return f"Opaque_{self._text(start + 2, end)}"
        return _FIXED_NAMES.get(code, "")

    def _value_name(self, code: int, start: int, count: int) -> str:
        if code == op.ConstantTrue or code == op.ConstantFalse:
            return "true" if code == op.ConstantTrue else "false"
        if code != op.Constant:
            return ""
        type_id = self._stream.words[start + 1]
        of_type = self._number_types.get(type_id)
        if of_type is None or count != 3 + of_type.words:
            return ""
        value = numbers.spell_number(self._stream.number(start + 3, of_type), of_type)
        return f"{self._part(type_id)}_{value.replace('-', 'n').replace('.', '_').replace('+', '_')}"


def _built_in_name(value: int) -> str:
    """GLSL's name for one of the first graphics and compute built-ins, and SPIR-V's for one of OpenCL's."""
    name = specs.spell("BuiltIn", value)
    if name.isdigit():
        return ""
    if value <= BuiltIn.LocalInvocationIndex:
        return "gl_" + name.replace("Id", "ID").replace("Workgroup", "WorkGroup")
    if value <= BuiltIn.SubgroupLocalInvocationId:
        return name
    if value <= BuiltIn.InstanceIndex or value == BuiltIn.BaseInstance:
        return "gl_" + name
    return name + "KHR" if BuiltIn.SubgroupEqMask <= value <= BuiltIn.SubgroupLtMask else ""
