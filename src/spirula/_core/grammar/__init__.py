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
    ComponentType,
    CooperativeMatrixLayout,
    CooperativeMatrixReduce,
    CooperativeMatrixUse,
    Decoration,
    Dim,
    ExecutionMode,
    ExecutionModel,
    FPEncoding,
    FPFastMathMode,
    FPRoundingMode,
    FunctionControl,
    FunctionParameterAttribute,
    GroupOperation,
    ImageFormat,
    ImageOperands,
    LinkageType,
    LoopControl,
    MemoryAccess,
    MemoryModel,
    MemorySemantics,
    RawAccessChainOperands,
    RayFlags,
    Scope,
    SelectionControl,
    SourceLanguage,
    StorageClass,
    TensorAddressingOperands,
    TensorOperands,
)

__all__ = [
    "AccessQualifier", "AddressingModel", "BuiltIn", "Capability", "ComponentType", "CooperativeMatrixLayout",
    "CooperativeMatrixReduce", "CooperativeMatrixUse", "Decoration", "Dim", "ExecutionMode", "ExecutionModel",
    "FPEncoding", "FPFastMathMode", "FPRoundingMode", "FunctionControl", "FunctionParameterAttribute",
    "GroupOperation", "ImageFormat", "ImageOperands", "LinkageType", "LoopControl", "MemoryAccess", "MemoryModel",
    "MemorySemantics", "RawAccessChainOperands", "RayFlags", "Scope", "SelectionControl", "SourceLanguage",
    "StorageClass", "TensorAddressingOperands", "TensorOperands", "cldebug", "debug", "glsl", "op", "opencl",
]  # fmt: skip
