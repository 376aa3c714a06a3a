"""What constants decide: specialization, execution modes and the size of a workgroup."""

from __future__ import annotations

import math

from spirula._core.analysis.layout import UNKNOWN
from spirula._core.grammar import BuiltIn, Decoration, ExecutionMode, op
from spirula._core.grammar.specs import spell
from spirula._core.hints import Final, final
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import STRING, Inst
from spirula._core.reflect.document import Row, known, named
from spirula._core.reflect.type_table import TypeTable
from spirula._core.semantics.constants import SPEC_SCALARS, ConstantValues
from spirula._core.semantics.floats import to_float
from spirula._core.semantics.rounding import Rounding

_AXES: Final = 3


@final
class Constants:
    def __init__(self, module: Module, overrides: dict[int, int]) -> None:
        self._values = ConstantValues(overrides, use_defaults=True, rounding=Rounding(module.execution_modes))
        self._specializable: list[Inst] = []
        self._workgroup_size: Inst | None = None
        for inst in module.globals:
            if inst.annotations and inst.is_constant:
                if inst.op in SPEC_SCALARS and inst.has_decoration(Decoration.SpecId):
                    self._specializable.append(inst)
                elif inst.decoration_value(Decoration.BuiltIn) == BuiltIn.WorkgroupSize:
                    self._workgroup_size = inst

    def value_of(self, constant: Inst) -> int:
        """A length or a size; UNKNOWN if it is undefined or negative."""
        bits = self._values.integer(constant)
        return UNKNOWN if bits < 0 or (constant.type.is_signed and bits >> (constant.type.width - 1)) else bits

    def specialization_rows(self, types: TypeTable) -> list[Row]:
        order = [(inst.decoration_value(Decoration.SpecId), index) for index, inst in enumerate(self._specializable)]
        rows: list[Row] = []
        for spec_id, index in sorted(order):
            constant = self._specializable[index]
            if rows and rows[-1]["id"] == spec_id:  # glslang declares a workgroup's size twice.
                rows[-1]["name"] = rows[-1]["name"] or named(constant.name)
                continue
            scalar = constant.type
            rows.append(
                {
                    "id": spec_id,
                    "name": named(constant.name),
                    "data_type": types.index(scalar),
                    "size": 4 if scalar.op == op.TypeBool else (scalar.width + 7) // 8,
                    "default": _plain_value(scalar, constant.value),
                    "value": _plain_value(scalar, self._values.integer(constant)),
                }
            )
        return rows

    def mode_row(self, mode: Inst) -> Row:
        operands: list[int | str | None] = []
        for arg in mode.mode_operands:
            operands.append(arg.text if arg.op == STRING else self._operand(arg))
        return {"name": spell("ExecutionMode", mode.mode_kind), "operands": operands}

    def local_size(self, modes: list[Inst]) -> tuple[list[int | None] | None, list[int | None] | None]:
        """The size, and for each axis the SpecId that sets it directly; None if nothing gives a size."""
        built_in = self._workgroup_size
        if built_in is not None:
            value = self._values.of(built_in)
            sizes = (
                [known(part) if isinstance(part, int) else None for part in value] if isinstance(value, list) else []
            )
            parts = built_in.args if built_in.op == op.SpecConstantComposite else []
            if built_in.op == op.SpecConstantCompositeReplicateEXT:
                parts = built_in.args * _AXES
            return _by_axis(sizes), _spec_ids(parts)
        for mode in modes:
            if mode.mode_kind == ExecutionMode.LocalSize or mode.mode_kind == ExecutionMode.LocalSizeId:
                return [self._operand(arg) for arg in mode.mode_operands], _spec_ids(mode.mode_operands)
        return None, None

    def _operand(self, arg: Inst) -> int | None:
        return arg.value if arg.is_literal else known(self._values.integer(arg))


def _spec_ids(constants: list[Inst]) -> list[int | None]:
    return _by_axis([known(constant.decoration_value(Decoration.SpecId)) for constant in constants])


def _by_axis(values: list[int | None]) -> list[int | None]:
    return [values[axis] if axis < len(values) else None for axis in range(_AXES)]


def _plain_value(scalar: Inst, bits: int) -> object:
    """JSON has no infinities or NaNs, so these are text, as are the bits of a float that is not IEEE's."""
    if scalar.op == op.TypeBool:
        return bits != 0
    width = scalar.width
    if scalar.op == op.TypeInt:
        return bits - (1 << width) if scalar.is_signed and bits >> (width - 1) else bits
    if len(scalar.args) > 1 or (width != 16 and width != 32 and width != 64):
        return hex(bits)
    number = to_float(bits, width)
    return repr(number) if math.isinf(number) or math.isnan(number) else number
