"""Instructions, with the names, decorations and locations that hang on them."""

from __future__ import annotations

from spirula._core.grammar import Decoration, StorageClass, op
from spirula._core.grammar.generated import tables
from spirula._core.grammar.opset import CHAINS, CONSTANTS, HANDLE_TYPES, TYPES, UNTYPED_CHAINS, OpSet
from spirula._core.hints import TYPE_CHECKING, Final, final, i32, i64, u32
from spirula._core.ir.strings import decode_text, encode_text

if TYPE_CHECKING:
    from spirula._core.ir.blocks import Block, Function
    from spirula._core.ir.printing import Printer

# Nodes that are not instructions take the last opcodes. Only plain numbers are built into the compiled code.
LITERAL: Final = 12799  # one word, in `value`
WIDE_LITERAL: Final = LITERAL - 1  # two words: a case of a 64-bit OpSwitch
STRING: Final = LITERAL - 2  # its bytes as one little-endian number, in `value`
UNDEFINED: Final = LITERAL - 3  # an id that the input uses and never defines
ABSENT: Final = LITERAL - 4  # only NOTHING
assert LITERAL == tables.OP_LIMIT - 1

WHOLE: Final = -1  # in place of a member index
UNORDERED: Final = 1 << 30  # the `position` of an annotation that the input didn't have

_USUAL_SET: Final = "GLSL.std.450"
_USUAL_SET_VALUE: Final = int.from_bytes(_USUAL_SET.encode(), "little")

# Which instructions have an operand of a name, where they are too many to list beside it.
_WITH_ELEMENT: Final = OpSet(
    *[op.TypeMatrix, op.TypeArray, op.TypeRuntimeArray, op.TypeSampledImage, op.TypeVectorIdEXT, op.TypeTensorARM],
    *[op.TypeCooperativeMatrixKHR, op.TypeCooperativeMatrixNV, op.TypeNodePayloadArrayAMDX, op.TypeImage],
)
_WITH_STORAGE_CLASS: Final = OpSet(op.TypeUntypedPointerKHR, op.UntypedVariableKHR, op.TypeBufferEXT)
_WITH_POINTER: Final = OpSet(
    *[op.CopyMemory, op.CopyMemorySized, *range(op.AtomicLoad, op.AtomicXor + 1), op.AtomicFlagTestAndSet],
    *[op.AtomicFlagClear, op.AtomicFMinEXT, op.AtomicFMaxEXT, op.AtomicFAddEXT],
    *[op.CooperativeMatrixLoadKHR, op.CooperativeMatrixLoadNV, op.CooperativeMatrixLoadTensorNV],
    *[op.CooperativeMatrixStoreKHR, op.CooperativeMatrixStoreNV, op.CooperativeMatrixStoreTensorNV],
    *[op.CooperativeVectorLoadNV, op.CooperativeVectorStoreNV, op.PredicatedLoadINTEL, op.PredicatedStoreINTEL],
)
_WITH_BASE: Final[OpSet] = CHAINS.plus(op.CopyObject, op.CopyLogical, op.Bitcast)
_WITH_INDICES: Final = OpSet(
    *[op.InBoundsAccessChain, op.PtrAccessChain, op.InBoundsPtrAccessChain],
    *[op.CompositeExtract, op.CompositeInsert, op.VectorShuffle],
)


@final
class Name:
    """An OpName or OpMemberName. It is immutable, so copies of an instruction share it."""

    def __init__(self, spelling: bytes, member: int, position: int) -> None:
        self.spelling: Final = spelling
        self.member: Final = member
        self.position: Final = position

    @property
    def text(self) -> str:
        return decode_text(self.spelling)


@final
class Annotation:
    """A decoration of `kind` on an instruction or one of its members. It is immutable, so copies share it."""

    def __init__(self, opcode: int, kind: int, member: int, args: tuple[Inst, ...], position: int) -> None:
        self.op: Final = opcode
        self.kind: Final = kind
        self.member: Final = member
        self.args: Final = args
        self.position: Final = position

    @property
    def value(self) -> int:
        """The first operand, or 0 if there is none."""
        return self.args[0].value if self.args else 0

    def resolved(self) -> Annotation:
        """Itself, unless one of its operands has been replaced."""
        for arg in self.args:
            if arg.forward is not None:
                args = tuple([each.resolved() for each in self.args])
                return Annotation(self.op, self.kind, self.member, args, self.position)
        return self


@final
class Location:
    """The OpLine, DebugLine and DebugScope in force at an instruction. It is immutable and shared.

    `markers` are those instructions (and their negations) just as they stood in the input, before the instruction
    whose position is `anchor`. That is a number because a reference would make a cycle of every location.
    """

    def __init__(self, line: Inst | None, debug_line: Inst | None, scope: Inst | None) -> None:
        self.line: Final = line
        self.debug_line: Final = debug_line
        self.scope: Final = scope
        self.markers: tuple[Inst, ...] = ()
        self.anchor = -1


NOWHERE: Final[Location] = Location(None, None, None)


@final
class Inst:
    """An instruction and its result.

    `args` are the operands after the result type and the result, as the grammar lists them, except that:

    - OpConstant and OpSpecConstant have none. Their bits are in `value`, not sign-extended. `value` is also 1 for
      a true constant, and 0 for a false or null one.
    - An instruction of a known extended set has its own opcode (`glsl.Sin`) and only its own operands. Its `value`
      is 1 if it may refer forward. Only those of unknown sets remain `op.ExtInst`.

    Operands have names, such as `store.pointer`. Asking an instruction for one that it lacks fails an assertion.

    `id` and `position` are the result id and the instruction's number in the input, or 0. `mark` and `slot` are
    scratch space: `slot` belongs to whoever last set `mark` to a number from `Module.fresh_mark`. Literals and
    NOTHING are shared between modules and threads, so nothing may depend on their scratch fields.
    """

    # What a sweep reads of every operand comes first, to share a cache line with the reference count. With these
    # four numbers in two words, an instruction takes 128 bytes.
    op: i32
    mark: i32
    forward: Inst | None
    type: Inst
    block: Block | None
    position: i32
    id: u32

    def __init__(self, opcode: int, result_type: Inst | None, args: list[Inst]) -> None:
        self.op = opcode
        self.forward = self.block = None
        self.args = args
        self.slot = self.value = 0
        self.mark = self.position = 0
        self.loc: Location | None = None
        self.annotations: tuple[Annotation, ...] = ()
        self.names: tuple[Name, ...] = ()
        self.id = 0
        self.type = self if result_type is None else result_type

    def __repr__(self) -> str:
        return debugging_printer().line(self)

    def copy(self) -> Inst:
        """The same operation on the same operands, with the same annotations and location, in no block."""
        twin = Inst(self.op, self.type, self.args[:])
        twin.value = self.value
        twin.loc = self.loc
        twin.names = self.names
        twin.annotations = self.annotations
        return twin

    # Replacement

    def replace_with(self, other: Inst) -> None:
        """Make every use a use of `other`, and drop this instruction at the next sweep."""
        assert other.type is self.type, "a value may only be replaced by one of the same type"
        assert other is not self and not self.is_shared
        self.forward = other

    def delete(self) -> None:
        """Drop this instruction at the next sweep. Nothing may use it by then."""
        assert not self.is_shared
        self.forward = NOTHING

    @property
    def is_dead(self) -> bool:
        return self.forward is not None

    def resolved(self) -> Inst:
        """What this value has been replaced by, or itself."""
        target = self.forward
        if target is None:
            return self
        while target.forward is not None:
            target = target.forward
        step = self
        while step.forward is not None and step.forward is not target:
            following = step.forward
            step.forward = target
            step = following
        return target

    def resolve_args(self) -> None:
        args = self.args
        for index in range(i64(len(args))):
            if args[index].forward is not None:
                args[index] = args[index].resolved()

    # Names and decorations

    @property
    def name(self) -> str:
        return self.member_name(WHOLE)

    def member_name(self, member: int) -> str:
        for name in self.names:
            if name.member == member:
                return name.text
        return ""

    def add_name(self, name: Name) -> None:
        assert not self.is_shared
        self.names = self.names + (name,) if self.names else (name,)

    def rename(self, text: str) -> None:
        self.names = tuple([name for name in self.names if name.member != WHOLE])
        self.add_name(Name(encode_text(text), WHOLE, UNORDERED))

    def decoration(self, kind: int, member: int = WHOLE) -> Annotation | None:
        for annotation in self.annotations:
            if annotation.kind == kind and annotation.member == member:
                return annotation
        return None

    def has_decoration(self, kind: int, member: int = WHOLE) -> bool:
        return len(self.annotations) > 0 and self.decoration(kind, member) is not None

    def decoration_value(self, kind: int, member: int = WHOLE) -> int:
        """The decoration's first operand, or -1 if the decoration is absent."""
        annotation = self.decoration(kind, member)
        return -1 if annotation is None else annotation.value

    def annotate(self, annotation: Annotation) -> None:
        assert not self.is_shared
        self.annotations = self.annotations + (annotation,) if self.annotations else (annotation,)

    def decorate(self, kind: int, *literals: int) -> None:
        """Add a decoration with literal operands, unless it is there. To change its operands, `undecorate` first."""
        present = self.decoration(kind)
        if present is None:
            args = tuple([literal(value) for value in literals])
            self.annotate(Annotation(op.Decorate, kind, WHOLE, args, UNORDERED))
        else:
            assert tuple([arg.value for arg in present.args]) == literals, "it has this decoration with another value"

    def undecorate(self, kind: int) -> None:
        """Remove the decoration from the instruction and from its members."""
        if self.annotations:
            self.annotations = tuple([annotation for annotation in self.annotations if annotation.kind != kind])

    def resolve_annotations(self) -> None:
        if self.annotations:
            self.annotations = tuple([annotation.resolved() for annotation in self.annotations])

    @property
    def linkage(self) -> int:
        """A `LinkageType`, or -1."""
        annotation = self.decoration(Decoration.LinkageAttributes)
        return -1 if annotation is None else annotation.args[1].value

    # Kinds of node

    @property
    def is_type(self) -> bool:
        return self.op in TYPES

    @property
    def is_constant(self) -> bool:
        """Any constant, specialization constants included."""
        return self.op in CONSTANTS

    @property
    def is_known_scalar(self) -> bool:
        """A scalar constant that no specialization can change, so that `value` holds its bits."""
        code = self.op
        if code == op.Constant or code == op.ConstantTrue or code == op.ConstantFalse:
            return True
        return code == op.ConstantNull and self.type.is_scalar

    @property
    def is_literal(self) -> bool:
        return self.op >= STRING

    @property
    def is_shared(self) -> bool:
        """A literal or NOTHING, which other modules may use too, so that it must never change."""
        return self.op >= STRING or self.op == ABSENT

    @property
    def text(self) -> str:
        """The contents of a string literal, or of an instruction such as OpString that starts with one."""
        value = self.value if self.op == STRING else self.args[0].value
        if value == _USUAL_SET_VALUE:  # Every job asks each import for its name, several times.
            return _USUAL_SET
        return decode_text(value.to_bytes((value.bit_length() + 7) // 8, "little"))

    @property
    def parent(self) -> Block:
        """The block that holds an instruction, or that a label names."""
        block = self.block
        assert block is not None
        return block

    # Types

    @property
    def is_scalar(self) -> bool:
        return self.op == op.TypeInt or self.op == op.TypeFloat or self.op == op.TypeBool

    @property
    def is_pointer(self) -> bool:
        return self.op == op.TypePointer or self.op == op.TypeUntypedPointerKHR

    @property
    def is_array(self) -> bool:
        return self.op == op.TypeArray or self.op == op.TypeRuntimeArray

    @property
    def is_handle(self) -> bool:
        """An image, sampler, sampled image or acceleration structure type."""
        return self.op in HANDLE_TYPES

    @property
    def width(self) -> int:
        assert self.op == op.TypeInt or self.op == op.TypeFloat, self
        return self.args[0].value

    @property
    def is_signed(self) -> bool:
        return self.op == op.TypeInt and self.args[1].value != 0

    @property
    def element(self) -> Inst:
        """The component of a vector, column of a matrix, element of an array, texel of an image, or image to sample."""
        assert self.op == op.TypeVector or self.op in _WITH_ELEMENT, self
        return self.args[0]

    @property
    def scalar(self) -> Inst:
        """The component type of a vector; any other type itself."""
        return self.args[0] if self.op == op.TypeVector else self

    @property
    def lanes(self) -> int:
        """The number of components of a vector; 1 for any other type."""
        return self.args[1].value if self.op == op.TypeVector else 1

    @property
    def length(self) -> Inst:
        """The constant that sizes an array."""
        assert self.op == op.TypeArray or self.op == op.TypeVectorIdEXT, self
        return self.args[1]

    @property
    def members(self) -> list[Inst]:
        assert self.op == op.TypeStruct, self
        return self.args

    @property
    def part_count(self) -> int:
        """How many members, elements, columns or components a type has; -1 if that is not a fixed number."""
        code = self.op
        if code == op.TypeStruct:
            return len(self.args)
        if code == op.TypeVector or code == op.TypeMatrix or (code == op.TypeArray and self.length.op == op.Constant):
            return self.args[1].value
        return -1

    def part(self, index: int) -> Inst:
        """The type of a composite's part. The index only matters in a struct."""
        return self.args[index] if self.op == op.TypeStruct else self.element

    @property
    def storage_class(self) -> int:
        """Of a pointer type, a variable or a buffer type."""
        assert self.op == op.TypePointer or self.op == op.Variable or self.op in _WITH_STORAGE_CLASS, self
        return self.args[0].value

    @property
    def pointee(self) -> Inst:
        """What a pointer type points to; NOTHING for an untyped pointer or any other type."""
        return self.args[1] if self.op == op.TypePointer else NOTHING

    @property
    def return_type(self) -> Inst:
        assert self.op == op.TypeFunction, self
        return self.args[0]

    @property
    def parameter_types(self) -> list[Inst]:
        assert self.op == op.TypeFunction, self
        return self.args[1:]

    # The preamble

    @property
    def capability(self) -> int:
        assert self.op == op.Capability or self.op == op.ConditionalCapabilityINTEL, self
        return self.args[-1].value

    @property
    def extension_name(self) -> str:
        assert self.op == op.Extension or self.op == op.ConditionalExtensionINTEL, self
        return self.args[-1].text

    @property
    def mode_target(self) -> Inst:
        """The OpFunction of an execution mode's entry point."""
        assert self.op == op.ExecutionMode or self.op == op.ExecutionModeId, self
        return self.args[0]

    @property
    def mode_kind(self) -> int:
        assert self.op == op.ExecutionMode or self.op == op.ExecutionModeId, self
        return self.args[1].value

    @property
    def mode_operands(self) -> list[Inst]:
        assert self.op == op.ExecutionMode or self.op == op.ExecutionModeId, self
        return self.args[2:]

    # Memory

    @property
    def is_local_variable(self) -> bool:
        return self.op == op.Variable and self.storage_class == StorageClass.Function

    @property
    def data_type(self) -> Inst:
        """What a typed or untyped variable holds."""
        if self.op == op.UntypedVariableKHR:
            return self.args[1] if len(self.args) > 1 else NOTHING
        return self.type.pointee

    @property
    def initializer(self) -> Inst | None:
        assert self.op == op.Variable or self.op == op.UntypedVariableKHR, self
        index = 1 if self.op == op.Variable else 2
        return self.args[index] if len(self.args) > index else None

    @property
    def pointer(self) -> Inst:
        """What a load, store or atomic accesses, and the target of a memory copy."""
        assert self.op == op.Load or self.op == op.Store or self.op in _WITH_POINTER, self
        return self.args[0]

    @property
    def stored(self) -> Inst:
        assert self.op == op.Store, self
        return self.args[1]

    @property
    def source(self) -> Inst:
        """The pointer that a memory copy reads."""
        assert self.op == op.CopyMemory or self.op == op.CopyMemorySized, self
        return self.args[1]

    @property
    def base(self) -> Inst:
        """The pointer that an access chain starts from, or the operand of a copy or a bit cast."""
        if self.op == op.AccessChain:
            return self.args[0]
        assert self.op in _WITH_BASE, self
        return self.args[1 if self.op in UNTYPED_CHAINS else 0]

    @property
    def indices(self) -> list[Inst]:
        """The values after an access chain's base, or the literals of an extract, insert or shuffle."""
        assert self.op == op.AccessChain or self.op in _WITH_INDICES, self
        return self.args[2 if self.op == op.CompositeInsert or self.op == op.VectorShuffle else 1 :]

    # Composites

    @property
    def composite(self) -> Inst:
        """What an extract reads or an insert changes."""
        assert self.op == op.CompositeExtract or self.op == op.CompositeInsert, self
        return self.args[1 if self.op == op.CompositeInsert else 0]

    @property
    def inserted(self) -> Inst:
        assert self.op == op.CompositeInsert, self
        return self.args[0]

    # Control flow

    @property
    def callee(self) -> Function:
        assert self.op == op.FunctionCall, self
        return self.args[0].parent.function

    @property
    def arguments(self) -> list[Inst]:
        assert self.op == op.FunctionCall, self
        return self.args[1:]

    @property
    def condition(self) -> Inst:
        """Of a conditional branch or a select, and the selector of a switch."""
        assert self.op == op.BranchConditional or self.op == op.Select or self.op == op.Switch, self
        return self.args[0]

    @property
    def if_true(self) -> Inst:
        """Of a select."""
        assert self.op == op.Select, self
        return self.args[1]

    @property
    def if_false(self) -> Inst:
        assert self.op == op.Select, self
        return self.args[2]

    @property
    def returned(self) -> Inst:
        assert self.op == op.ReturnValue, self
        return self.args[0]

    @property
    def target(self) -> Block:
        """Of an unconditional branch."""
        assert self.op == op.Branch, self
        return self.args[0].parent

    @property
    def true_target(self) -> Block:
        assert self.op == op.BranchConditional, self
        return self.args[1].parent

    @property
    def false_target(self) -> Block:
        assert self.op == op.BranchConditional, self
        return self.args[2].parent

    @property
    def default_target(self) -> Block:
        assert self.op == op.Switch, self
        return self.args[1].parent

    def cases(self) -> list[tuple[int, Block]]:
        """A switch's values, as written, and their targets."""
        assert self.op == op.Switch, self
        args = self.args
        return [(args[index].value, args[index + 1].parent) for index in range(2, len(args), 2)]

    def targets(self) -> list[Block]:
        """The blocks that a terminator names, in order and with repeats."""
        return [arg.parent for arg in self.args if arg.op == op.Label]

    @property
    def control(self) -> int:
        """The `SelectionControl` or `LoopControl` mask of a merge instruction."""
        assert self.op == op.SelectionMerge or self.op == op.LoopMerge, self
        return self.args[2 if self.op == op.LoopMerge else 1].value

    @property
    def merge_block(self) -> Block:
        assert self.op == op.SelectionMerge or self.op == op.LoopMerge, self
        return self.args[0].parent

    @property
    def continue_block(self) -> Block:
        assert self.op == op.LoopMerge, self
        return self.args[1].parent


NOTHING: Final = Inst(ABSENT, None, [])
"""The type of whatever has none. It is its own type, so `value.type.type.op` is always safe to ask."""


def debugging_printer() -> Printer:
    from spirula._core.ir.printing import DEBUGGING  # which imports this file

    return DEBUGGING


def _literal_node(opcode: int, value: int) -> Inst:
    node = Inst(opcode, NOTHING, NOTHING.args)
    node.value = value
    return node


_SHARED_LITERALS: Final = 512
_small_literals: Final = [_literal_node(LITERAL, value) for value in range(_SHARED_LITERALS)]


def literal(value: int) -> Inst:
    """A one-word operand. Compare literals by `value`: only small ones are shared."""
    return _small_literals[value] if value < _SHARED_LITERALS else _literal_node(LITERAL, value)


def unmark_shared_nodes() -> None:
    for node in [NOTHING, *_small_literals]:
        node.mark = 0


def check_shared_nodes() -> None:
    """Types can't stop a pass from assigning to what all modules share, so the writer looks before it writes."""
    assert not NOTHING.args, "something changed the empty list of operands that labels, constants and literals share"
    assert NOTHING.op == ABSENT and NOTHING.type is NOTHING and not NOTHING.annotations, "something changed NOTHING"
    literals = _small_literals
    for value in range(i64(_SHARED_LITERALS)):
        is_intact = literals[value].value == value
        assert is_intact, "something changed a literal; put a new `literal(...)` in its place instead"


def wide_literal(value: int) -> Inst:
    return _literal_node(WIDE_LITERAL, value)


def raw_string_literal(data: bytes) -> Inst:
    return _literal_node(STRING, int.from_bytes(data, "little"))
