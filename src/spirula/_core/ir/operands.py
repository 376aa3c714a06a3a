"""What the grammar says about the operands of an instruction in the IR."""

from __future__ import annotations

from spirula._core.grammar import MemoryAccess, op
from spirula._core.grammar.cursor import OperandCursor
from spirula._core.grammar.specs import (
    BIT_ENUM,
    ONE,
    SPEC_OPCODE,
    VALUE_ENUM,
    Operand,
    instruction,
    operand_kind,
)
from spirula._core.grammar.unknown import unknown_parameters
from spirula._core.ir.nodes import Annotation, Inst


def operands_of(inst: Inst) -> list[Operand]:
    """The description of each of `inst.args`."""
    if inst.op == op.Constant or inst.op == op.SpecConstant:
        return []
    return _describe(instruction(inst.op).operands, inst.args)


def constant_words(inst: Inst) -> list[Inst]:
    """Its scopes, memory semantics and cluster size, which a shader must give as constants."""
    return [
        arg
        for arg, operand in zip(inst.args, operands_of(inst), strict=True)
        if operand.kind.name in ("IdScope", "IdMemorySemantics") or operand.name == "ClusterSize"
    ]


def operands_of_annotation(annotation: Annotation) -> list[Operand]:
    enumerant = operand_kind("Decoration").enumerant(annotation.kind)
    return _describe(
        unknown_parameters(annotation.op) if enumerant is None else enumerant.parameters, list(annotation.args)
    )


def second_mask_position(memory_operands: list[Inst]) -> int:
    """Where a copy's memory operands for its source start, if it has two sets."""
    with_parameters = MemoryAccess.Aligned | MemoryAccess.MakePointerAvailable | MemoryAccess.MakePointerVisible
    return 1 + (memory_operands[0].value & with_parameters).bit_count() if memory_operands else 0


def _describe(expected: list[Operand], args: list[Inst]) -> list[Operand]:
    cursor = OperandCursor()
    cursor.start(expected)
    found: list[Operand] = []
    for arg in args:
        operand = cursor.advance() or Operand(operand_kind("IdRef"), ONE, "")
        found.append(operand)
        category = operand.kind.category
        if category == VALUE_ENUM or category == BIT_ENUM:
            cursor.accept_enumerant(operand.kind, arg.value)
        elif category == SPEC_OPCODE:
            cursor.insert(instruction(arg.value).operands)
    return found
