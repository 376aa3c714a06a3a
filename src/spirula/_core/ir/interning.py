"""Finding or making the types and constants that a pass needs.

Keys hold operands by identity, so two look-alike structs give two pointer types. Decorated pointer types and
constants are never handed out in place of plain ones; a type that may be declared only once has to be.
"""

from __future__ import annotations

from spirula._core.grammar import debug, op
from spirula._core.grammar.generated import tables
from spirula._core.grammar.opset import OpSet
from spirula._core.hints import Final, final
from spirula._core.ir.nodes import NOTHING, Inst, literal

NOMINAL_TYPES: Final = OpSet(op.TypeStruct, op.TypeArray, op.TypeRuntimeArray, op.TypeOpaque)
_MAY_BE_TWINS: Final = OpSet(op.TypePointer, op.TypeUntypedPointerKHR, op.TypeNodePayloadArrayAMDX)
_INTERNED_CONSTANTS: Final = OpSet(
    *[op.Constant, op.ConstantTrue, op.ConstantFalse, op.ConstantComposite, op.ConstantNull, op.Undef],
    *[
        kind + index * tables.OPS_PER_SET
        for kind in (debug.DebugInfoNone, debug.DebugOperation, debug.DebugExpression)
        for index in range(3)
    ],
)


def _key(opcode: int, result_type: Inst, value: int, args: list[Inst]) -> tuple[object, ...]:
    if not args:
        return opcode, result_type, value
    if len(args) == 2:
        return opcode, result_type, value, _part(args[0]), _part(args[1])
    parts: list[object] = [opcode, result_type, value]
    for arg in args:
        parts.append(_part(arg))
    return tuple(parts)


def _part(arg: Inst) -> object:
    return arg.value if arg.is_literal else arg


def identity_key(inst: Inst) -> tuple[object, ...]:
    """Equal for two instructions that apply one operation to the same operands."""
    return _key(inst.op, inst.type, inst.value, inst.args)


def is_interned_type(inst: Inst) -> bool:
    return inst.is_type and inst.op not in NOMINAL_TYPES and not (inst.annotations and inst.op in _MAY_BE_TWINS)


def is_interned_constant(inst: Inst) -> bool:
    return inst.op in _INTERNED_CONSTANTS and not inst.annotations


@final
class _Pool:
    """The module's types or its constants, indexed when the first is asked for."""

    def __init__(self, declarations: list[Inst], *, of_types: bool) -> None:
        self._declarations = declarations
        self._of_types = of_types
        self._known: dict[tuple[object, ...], Inst] = {}
        self._indexed = 0
        self._has_repeats = False

    def forget(self) -> None:
        self._known.clear()
        self._indexed = 0
        self._has_repeats = False

    def has_repeats(self) -> bool:
        self._index_new()
        return self._has_repeats

    def _index_new(self) -> None:
        declarations = self._declarations
        while self._indexed < len(declarations):
            inst = declarations[self._indexed]
            self._indexed += 1
            if is_interned_type(inst) if self._of_types else is_interned_constant(inst):
                if self._known.setdefault(identity_key(inst), inst) is not inst:
                    self._has_repeats = True

    def get(self, opcode: int, result_type: Inst, value: int, args: list[Inst]) -> Inst:
        self._index_new()
        found = self._known.get(_key(opcode, result_type, value, args))
        if found is None:
            found = Inst(opcode, result_type, args[:])
            found.value = value
            self._declarations.append(found)
        return found


@final
class Types:
    def __init__(self, declarations: list[Inst]) -> None:
        self._declarations = declarations
        self._pool = _Pool(declarations, of_types=True)

    def forget(self) -> None:
        self._pool.forget()

    def get(self, opcode: int, args: list[Inst]) -> Inst:
        """Any type but a struct or an array."""
        assert opcode not in NOMINAL_TYPES
        return self._pool.get(opcode, NOTHING, 0, args)

    def void(self) -> Inst:
        return self.get(op.TypeVoid, [])

    def boolean(self) -> Inst:
        return self.get(op.TypeBool, [])

    def integer(self, width: int = 32, *, signed: bool = False) -> Inst:
        return self.get(op.TypeInt, [literal(width), literal(1 if signed else 0)])

    def floating(self, width: int = 32) -> Inst:
        return self.get(op.TypeFloat, [literal(width)])

    def vector(self, component: Inst, lanes: int) -> Inst:
        """A vector, or the component itself for one lane."""
        return component if lanes == 1 else self.get(op.TypeVector, [component, literal(lanes)])

    def shaped_like(self, shape: Inst, component: Inst) -> Inst:
        """The scalar or vector type `shape` with another component type. A vector of one lane stays a vector."""
        return self.get(op.TypeVector, [component, shape.args[1]]) if shape.op == op.TypeVector else component

    def pointer(self, storage_class: int, pointee: Inst) -> Inst:
        return self.get(op.TypePointer, [literal(storage_class), pointee])

    def function(self, result: Inst, parameters: list[Inst]) -> Inst:
        return self.get(op.TypeFunction, [result] + parameters)

    def new_struct(self, members: list[Inst]) -> Inst:
        return self._new(op.TypeStruct, members[:])

    def new_array(self, element: Inst, length: Inst) -> Inst:
        return self._new(op.TypeArray, [element, length])

    def _new(self, opcode: int, args: list[Inst]) -> Inst:
        inst = Inst(opcode, NOTHING, args)
        self._declarations.append(inst)
        return inst


@final
class Constants:
    def __init__(self, declarations: list[Inst], types: Types) -> None:
        self._types = types
        self._pool = _Pool(declarations, of_types=False)

    def forget(self) -> None:
        self._pool.forget()

    def has_repeats(self) -> bool:
        """Whether some plain constant is declared twice."""
        return self._pool.has_repeats()

    def get(self, opcode: int, result_type: Inst, args: list[Inst]) -> Inst:
        """A debug instruction that is nothing but its operands: DebugInfoNone, DebugOperation or DebugExpression."""
        assert opcode in _INTERNED_CONSTANTS
        return self._pool.get(opcode, result_type, 0, args)

    def scalar(self, of_type: Inst, bits: int) -> Inst:
        """A boolean, integer or float. Bits beyond the type's width are dropped, so a negative integer works."""
        if of_type.op == op.TypeBool:
            return self._pool.get(op.ConstantTrue if bits else op.ConstantFalse, of_type, 1 if bits else 0, [])
        return self._pool.get(op.Constant, of_type, bits & ((1 << of_type.width) - 1), [])

    def splat(self, of_type: Inst, bits: int) -> Inst:
        """A scalar, or a vector with this value in every component."""
        lane = self.scalar(of_type.scalar, bits)
        return self.composite(of_type, [lane] * of_type.lanes) if of_type.op == op.TypeVector else lane

    def uint(self, value: int) -> Inst:
        return self.scalar(self._types.integer(), value)

    def boolean(self, *, holds: bool) -> Inst:
        return self.scalar(self._types.boolean(), 1 if holds else 0)

    def true(self) -> Inst:
        return self.boolean(holds=True)

    def false(self) -> Inst:
        return self.boolean(holds=False)

    def composite(self, of_type: Inst, parts: list[Inst]) -> Inst:
        return self._pool.get(op.ConstantComposite, of_type, 0, parts)

    def null(self, of_type: Inst) -> Inst:
        return self.scalar(of_type, 0) if of_type.is_scalar else self._pool.get(op.ConstantNull, of_type, 0, [])

    def undef(self, of_type: Inst) -> Inst:
        return self._pool.get(op.Undef, of_type, 0, [])
