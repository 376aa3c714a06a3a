"""Passing over the instructions that only compute with numbers, for readers that follow pointers and handles.

    %v = OpLoad %vec4 %input                     %v = OpLoad %vec4 %input
    %w = OpFMul %vec4 %v %v              →       OpNop
    OpStore %local %w                            OpStore %output (an OpUndef of %vec4)
    OpStore %output %w

Those are most of a function. One is passed over only if its result and its operands are numbers, or local variables of
numbers, so it can't touch a resource. It must also be well formed, with its operands defined, so no fault is missed.
Lines and non-semantic debug info are passed over on the same terms, whatever they name.
"""

from __future__ import annotations

from spirula._core.formats.decoder import Decoder
from spirula._core.formats.words import word_at
from spirula._core.grammar import StorageClass, debug, op
from spirula._core.grammar.opset import OpSet
from spirula._core.grammar.specs import InstructionSpec
from spirula._core.hints import Final, final, i64
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import NOTHING, UNDEFINED, Inst

_COMPUTATIONS: Final = OpSet(
    *range(op.VectorExtractDynamic, op.Transpose + 1),
    *range(op.ConvertFToU, op.BitCount + 1),
    *[op.Variable, op.AccessChain, op.Load, op.Store, op.ExtInst],
)
_WITH_ELEMENTS: Final = OpSet(op.TypeVector, op.TypeMatrix, op.TypeArray)
_UNMADE: Final = -1


@final
class Skimmer:
    """A marked type's `slot` indexes the OpUndef that stands for all its skipped values."""

    def __init__(self, module: Module, decoder: Decoder) -> None:
        self._decoder: Final = decoder
        self._holds_numbers: Final = module.fresh_mark()
        self._points_to_numbers: Final = module.fresh_mark()  # in a local variable
        self._is_skipped: Final = module.fresh_mark()
        self._stand_ins: Final[list[Inst]] = []
        self._shortened: Function | None = None
        self._debug_stand_in: Final = Inst(op.Undef, NOTHING, NOTHING.args)

    def note_declaration(self, inst: Inst) -> None:
        if inst.op == op.TypePointer:
            if inst.storage_class == StorageClass.Function and inst.pointee.mark == self._holds_numbers:
                inst.mark, inst.slot = self._points_to_numbers, _UNMADE
        elif self._is_made_of_numbers(inst):
            inst.mark, inst.slot = self._holds_numbers, _UNMADE

    def _is_made_of_numbers(self, inst: Inst) -> bool:
        if inst.op != op.TypeStruct:
            return inst.is_scalar or (inst.op in _WITH_ELEMENTS and inst.element.mark == self._holds_numbers)
        for member in inst.members:
            if member.mark != self._holds_numbers:
                return False
        return True

    def skips(self, spec: InstructionSpec, block: Block | None, *, is_in_function: bool) -> bool:
        """Whether the decoder's current instruction has been dealt with."""
        if spec.opcode == op.Line:
            return self._decoder.end - self._decoder.at == 3 and self._are_defined(self._decoder.at, 1)
        if spec.opcode == op.ExtInst and (block is not None or not is_in_function) and self._skips_debug_info():
            return True
        return block is not None and self._skips_computation(spec, block)

    def _skips_debug_info(self) -> bool:
        decoder = self._decoder
        data, at, count = decoder.data, decoder.at, decoder.end - decoder.at - 4
        known_set = decoder.sets.get(decoder.known(word_at(data, at + 2))) if count >= 0 else None
        if known_set is None or known_set.base != debug.BASE:
            return False
        named = known_set.instruction(word_at(data, at + 3))
        if named is None or count < named.required_operands or not self._are_defined(at + 4, count):
            return False
        return self._are_defined(at, 1) and decoder.define_as(word_at(data, at + 1), self._debug_stand_in)

    def _are_defined(self, at: i64, count: i64) -> bool:
        for index in range(at, at + count):
            operand = self._decoder.known(word_at(self._decoder.data, index))
            if operand is NOTHING or operand.op == UNDEFINED:
                return False
        return True

    def _skips_computation(self, spec: InstructionSpec, block: Block) -> bool:
        if spec.opcode not in _COMPUTATIONS:
            return False
        decoder = self._decoder
        if not spec.has_result:
            if not self._has_plain_operands(spec, decoder.at):
                return False
        elif not self._has_plain_operands(spec, decoder.at + 2) or not self._stand_in_for_result():
            return False
        if self._shortened is not block.function:  # It must not pass for a function that does nothing.
            self._shortened = block.function
            block.append(Inst(op.Nop, NOTHING, NOTHING.args))
        return True

    def _has_plain_operands(self, spec: InstructionSpec, at: i64) -> bool:
        decoder = self._decoder
        data, count = decoder.data, decoder.end - at
        if spec.opcode == op.Variable:
            return count == 1 and word_at(data, at) == StorageClass.Function
        if spec.opcode == op.ExtInst:
            known_set = decoder.sets.get(decoder.known(word_at(data, at))) if count > 2 else None
            named = None if known_set is None else known_set.instruction(word_at(data, at + 1))
            return named is not None and self._has_plain_operands(named, at + 2)
        if count < spec.required_operands or count > spec.plain_words:
            return False
        for index in range(min(count, spec.leading_ids)):
            operand = decoder.known(word_at(data, at + index))
            is_number = operand.type.mark == self._holds_numbers and operand.op != op.Function
            if not is_number and operand.mark != self._is_skipped:
                return False
        return True

    def _stand_in_for_result(self) -> bool:
        decoder = self._decoder
        result_type = decoder.known(word_at(decoder.data, decoder.at))
        if result_type.mark != self._holds_numbers and result_type.mark != self._points_to_numbers:
            return False
        if result_type.slot == _UNMADE:
            result_type.slot = len(self._stand_ins)
            self._stand_ins.append(Inst(op.Undef, result_type, NOTHING.args))
            self._stand_ins[-1].mark = self._is_skipped
        return decoder.define_as(word_at(decoder.data, decoder.at + 1), self._stand_ins[result_type.slot])
