"""What Khronos' grammar says: opcodes, enumerants, operand shapes, and the capabilities that enable them.

Extended instructions have opcodes of their own above the core ones (`glsl.Sin`, `debug.DebugValue`), so one table
indexed by opcode can describe every instruction.
"""

from spirula._core.hints import TYPE_CHECKING

__all__ = [
    "AccessQualifier", "AddressingModel", "BuiltIn", "Capability", "ComponentType", "CooperativeMatrixLayout",
    "CooperativeMatrixReduce", "CooperativeMatrixUse", "Decoration", "Dim", "ExecutionMode", "ExecutionModel",
    "FPEncoding", "FPFastMathMode", "FPRoundingMode", "FunctionControl", "FunctionParameterAttribute",
    "GroupOperation", "ImageFormat", "ImageOperands", "LinkageType", "LoopControl", "MemoryAccess", "MemoryModel",
    "MemorySemantics", "RawAccessChainOperands", "RayFlags", "Scope", "SelectionControl", "SourceLanguage",
    "StorageClass", "TensorAddressingOperands", "TensorOperands", "cldebug", "debug", "glsl", "op", "opencl",
]  # fmt: skip

if TYPE_CHECKING:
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
else:

    class _Constants:
        pass

    class _UnloadedConstants(_Constants):
        """Compiled code has the numbers built in, so most commands need not import the thousands of names."""

        def __init__(self, name):
            self._name = name

        def __getattr__(self, attribute):
            from importlib import import_module

            name, package = self._name, "spirula._core.grammar.generated"
            home = import_module(f"{package}.{name if name.islower() else 'enums'}")
            vars(self).update(vars(home if name.islower() else getattr(home, name)))
            self.__class__ = _Constants
            return getattr(self, attribute)

    globals().update({name: _UnloadedConstants(name) for name in __all__})
