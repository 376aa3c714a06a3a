"""What Khronos' grammar says: opcodes, enumerants, operand shapes, and the capabilities that enable them.

Extended instructions have opcodes of their own above the core ones (`glsl.Sin`, `debug.DebugValue`), so one table
indexed by opcode can describe every instruction.
"""

from spirula._core.grammar.generated import cldebug, debug, glsl, op, opencl
from spirula._core.grammar.generated.enums import (
    AccessQualifier,
    AddressingModel,
    BuiltIn,
    Capability,
    Decoration,
    Dim,
    ExecutionMode,
    ExecutionModel,
    FPEncoding,
    FPFastMathMode,
    FPRoundingMode,
    FunctionControl,
    GroupOperation,
    ImageFormat,
    ImageOperands,
    LinkageType,
    LoopControl,
    MemoryAccess,
    MemoryModel,
    MemorySemantics,
    Scope,
    SelectionControl,
    SourceLanguage,
    StorageClass,
)

__all__ = [
    "AccessQualifier", "AddressingModel", "BuiltIn", "Capability", "Decoration", "Dim", "ExecutionMode",
    "ExecutionModel", "FPEncoding", "FPFastMathMode", "FPRoundingMode", "FunctionControl", "GroupOperation",
    "ImageFormat", "ImageOperands", "LinkageType", "LoopControl", "MemoryAccess", "MemoryModel", "MemorySemantics",
    "Scope", "SelectionControl", "SourceLanguage", "StorageClass", "cldebug", "debug", "glsl", "op", "opencl",
]  # fmt: skip
