"""What a value is computed from, through the variables and parameters that are set only once.

uint row = gl_LocalInvocationID.y;
helper(row + 1);                        in `helper`, the parameter is gl_LocalInvocationID.y + 1
"""

from __future__ import annotations

from spirula._core.grammar import BuiltIn, Decoration, ExecutionModel, StorageClass, glsl, op
from spirula._core.grammar.opset import ACCESS_CHAINS, OpSet
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Function
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.validate.engine.context import Context
from spirula._core.validate.instructions.memory import root_of

MAX_STEPS: Final = 48  # in following one value, which also bounds the recursion
COORDINATES: Final[list[int]] = [
    BuiltIn.LocalInvocationId, BuiltIn.GlobalInvocationId, BuiltIn.LocalInvocationIndex, BuiltIn.FragCoord,
    BuiltIn.VertexIndex, BuiltIn.LaunchIdKHR,
]  # fmt: skip
ARITHMETIC: Final[OpSet] = OpSet(
    *range(op.VectorShuffle, op.CopyObject + 1), *range(op.ConvertFToU, op.FConvert + 1), op.Bitcast,
    *range(op.SNegate, op.VectorTimesScalar + 1), op.Any, op.All,
    *range(op.LogicalEqual, op.FUnordGreaterThanEqual + 1),
    *range(op.ShiftRightLogical, op.Not + 1), glsl.Floor, glsl.Fract, glsl.FAbs, glsl.UMin, glsl.SMin,
)  # fmt: skip
_WRITE_THROUGH_POINTERS: Final = OpSet(op.Store, op.CopyMemory, op.FunctionCall, glsl.Modf, glsl.Frexp)


@final
class Origins:
    def __init__(self, context: Context, model: int) -> None:
        self._context = context
        self._model = model
        self._writes: dict[Function, dict[Inst, list[Inst]]] = {}
        self._steps = 0

    def has_coordinate(self, value: Inst) -> bool:
        """Whether arithmetic leads from one of the invocation's coordinates to the value."""
        self._steps = MAX_STEPS
        return self._search(value)

    def is_coordinate(self, variable: Inst) -> bool:
        if variable.op != op.Variable or variable.storage_class != StorageClass.Input:
            return False
        if variable.has_decoration(Decoration.BuiltIn):
            return variable.decoration_value(Decoration.BuiltIn) in COORDINATES
        is_interpolated = self._model == ExecutionModel.Fragment and not variable.has_decoration(Decoration.Flat)
        return is_interpolated and variable.data_type.scalar.op == op.TypeFloat

    def source(self, value: Inst) -> Inst:
        """The operand, argument or stored value that a load, a variable or a parameter stands for. Else NOTHING."""
        if value.op == op.Load or value.op in ACCESS_CHAINS:
            return value.args[0]
        if value.op == op.FunctionParameter:
            function = value.parent.function
            calls = self._context.call_graph.call_sites[function]
            is_fixed = len(calls) == 1 and not (value.type.is_pointer and self._writers(value))
            return calls[0].arguments[function.parameters.index(value)] if is_fixed else NOTHING
        if value.is_local_variable and value.initializer is None:
            writers = self._writers(value)
            if len(writers) == 1 and writers[0].op == op.Store and writers[0].pointer is value:
                return writers[0].stored
        return NOTHING

    def _search(self, value: Inst) -> bool:
        self._steps -= 1
        if value.block is None or self._steps < 0:
            return self.is_coordinate(value)
        if value.op in ARITHMETIC:
            return any(self._search(arg) for arg in value.args if arg.block is not None)
        source = self.source(value)
        return source is not NOTHING and self._search(source)

    def _writers(self, pointer: Inst) -> list[Inst]:
        """What may write to a local variable or a parameter, but for the calls that certainly don't."""
        found: list[Inst] = []
        for writer in self._writes_in(pointer.parent.function).get(pointer, []):
            if writer.op != op.FunctionCall or not self._only_reads(writer, pointer):
                found.append(writer)
        return found

    def _only_reads(self, call: Inst, pointer: Inst) -> bool:
        callee = call.callee
        if not callee.blocks or call.arguments.count(pointer) != 1:
            return False
        return callee.parameters[call.arguments.index(pointer)] not in self._writes_in(callee)

    def _writes_in(self, function: Function) -> dict[Inst, list[Inst]]:
        writes = self._writes.get(function)
        if writes is None:
            writes = self._writes[function] = {}
            for block in function.blocks:
                for inst in block.insts:
                    if inst.op in _WRITE_THROUGH_POINTERS:
                        for arg in inst.args:
                            if arg.block is not None and arg.type.is_pointer:
                                root = arg if arg.op == op.Variable else root_of(self._context, arg)
                                writes.setdefault(root, []).append(inst)
        return writes
