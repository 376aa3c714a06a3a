"""The terms for one module's types, constants and instructions without effects."""

from __future__ import annotations

from spirula._core.grammar import Decoration, ExecutionMode, ImageOperands, glsl, op
from spirula._core.grammar.opset import VARIABLES, OpSet
from spirula._core.hints import Final, final
from spirula._core.ir.describe import opcode_name
from spirula._core.ir.nodes import NOTHING, WHOLE, Annotation, Inst
from spirula._core.semantics import integers, reals
from spirula._core.semantics.constants import SPEC_SCALARS
from spirula._core.semantics.decorations import (
    FLOAT_NEUTRAL_DECORATIONS,
    LAYOUT_DECORATIONS,
    NOTES,
    REFLECTION_DECORATIONS,
)
from spirula._core.semantics.effects import TEXEL_ACCESSES
from spirula._core.semantics.images import all_but_format
from spirula._core.semantics.operations import is_evaluable
from spirula._core.semantics.rounding import FLOAT_OPERATIONS, HIDDEN_HALVES, component_type, float_width
from spirula._core.semantics.traits import COMMUTATIVE
from spirula._core.semantics.values import width_of
from spirula._core.verify.proof.budget import GiveUpError
from spirula._core.verify.proof.execution.types import HAS_ELEMENTS, access_traits, is_address, new_shape
from spirula._core.verify.proof.terms.algebra import Algebra
from spirula._core.verify.proof.terms.composites import REPEATED
from spirula._core.verify.proof.terms.shapes import ARRAY, ATOM, STRUCT, VECTOR, Shape
from spirula._core.verify.proof.terms.table import (
    CAREFUL,
    COMMUTES,
    CONSTANT,
    FOLDS,
    LANEWISE,
    OPERATION,
    PACK,
    RELAXED,
    UNFUSED,
    Head,
    Term,
)

_LANEWISE: Final = OpSet(
    *integers.ARITHMETIC, *integers.COMPARISONS, *integers.FUNCTIONS, *reals.ARITHMETIC, *reals.COMPARISONS,
    *reals.FUNCTIONS, *reals.CONVERSIONS, glsl.Ldexp, op.MatrixTimesScalar,
)  # fmt: skip
_CONSTRUCTS: Final = OpSet(op.CompositeConstruct, op.ConstantComposite, op.SpecConstantComposite)
_REPLICATES: Final = OpSet(REPEATED, op.ConstantCompositeReplicateEXT, op.SpecConstantCompositeReplicateEXT)
_COPIES: Final = OpSet(op.CopyObject, op.ExpectKHR)
# The low bits of their results depend on no higher bits of their operands.
_MODULAR: Final = OpSet(
    op.IAdd, op.ISub, op.IMul, op.SNegate, op.Not, op.BitwiseAnd, op.BitwiseOr, op.BitwiseXor, op.ShiftLeftLogical
)
# These say nothing of what a shader does.
WITHOUT_MEANING: Final[list[int]] = [*REFLECTION_DECORATIONS, *NOTES]
_NOT_OF_SHAPES: Final = [*WITHOUT_MEANING, *LAYOUT_DECORATIONS]
# These become traits and hazards, or concern only addresses, which are always taken to overlap.
_READ_ELSEWHERE: Final = [
    *WITHOUT_MEANING,
    *FLOAT_NEUTRAL_DECORATIONS,
    Decoration.NoContraction,
    Decoration.AliasedPointer,
]
_CHANGES_ROUNDING: Final = (ExecutionMode.DenormFlushToZero, ExecutionMode.RoundingModeRTZ)
_VENDOR_ROUNDING: Final = (
    ExecutionMode.RoundingModeRTPINTEL, ExecutionMode.RoundingModeRTNINTEL, ExecutionMode.FloatingPointModeALTINTEL
)  # fmt: skip
ALL_WIDTHS: Final = [16, 32, 64]


def careful_widths(modes: list[Inst]) -> list[int]:
    """Those at which floats don't behave as `semantics` computes them."""
    if any(mode.args[1].value in _VENDOR_ROUNDING for mode in modes):
        return ALL_WIDTHS
    return [mode.args[2].value for mode in modes if mode.args[1].value in _CHANGES_ROUNDING]


@final
class Values:
    """`shapes` is shared with the other module's. `pinned` has bits by SpecId."""

    def __init__(self, algebra: Algebra, shapes: dict[Term, Shape], pinned: dict[int, int], careful: list[int]) -> None:
        self.algebra = algebra
        self.table = algebra.table
        self.composites = algebra.composites
        self.precision = algebra.precision
        self.globals: dict[Inst, Term] = {}
        self._shapes = shapes
        self._pinned = pinned
        self._careful = careful
        self._shape_of: dict[Inst, Shape] = {}
        self._layouts: dict[Inst, Term] = {}
        self._heads: dict[Inst, Head] = {}
        self._plain_heads: dict[tuple[int, Inst, Inst, Inst], Head] = {}

    # Types

    def shape(self, of_type: Inst) -> Shape:
        found = self._shape_of.get(of_type)
        if found is None:
            self.table.budget.descend()
            # What a pointer leads to counts where it is used, which also cuts the cycles of linked structs.
            own = of_type.args[:1] if of_type.is_pointer else of_type.args
            operands = tuple([self.shape(each) if each.is_type else self.spelling([each]) for each in own])
            term = self.leaf(of_type.op, (operands, self.decorations(of_type, _NOT_OF_SHAPES)))
            found = self._shapes.get(term)
            if found is None:
                found = self._shapes[term] = self._new_shape(of_type)
            self._shape_of[of_type] = found
            self.table.budget.ascend()
        return found

    def layout(self, of_type: Inst) -> Term:
        """Stands for the shape together with where its parts lie."""
        found = self._layouts.get(of_type)
        if found is None:
            shape = self.shape(of_type)
            parts = tuple([self.layout(part) for part in of_type.args[: len(shape.parts)]])
            found = self.leaf(of_type.op, (shape, parts, self.decorations(of_type, WITHOUT_MEANING)))
            self._layouts[of_type] = found
        return found

    def _new_shape(self, of_type: Inst) -> Shape:
        code = of_type.op
        parts = of_type.members if code == op.TypeStruct else [of_type.element] if code in HAS_ELEMENTS else []
        self.table.budget.spend(len(parts) * len(of_type.annotations) // 8)
        length: Term | None = None
        if code == op.TypeVector or code == op.TypeMatrix:
            length = self.table.index(of_type.part_count)
        elif code == op.TypeArray or code == op.TypeVectorIdEXT:
            length = self.as_index(self.constant(of_type.length), of_type.length.type)
        shape = new_shape(of_type, [self.shape(each) for each in parts], length)
        if code == op.TypeCooperativeMatrixKHR or code == op.TypeCooperativeMatrixNV:
            shape.length = self.leaf(op.CooperativeMatrixLengthKHR, shape)
        return shape

    def leaf(self, opcode: int, details: object) -> Term:
        return self.table.make(self.table.head(OPERATION, opcode, 0, 0, details), [])

    def spelling(self, operands: list[Inst]) -> tuple[object, ...]:
        """Literals, types and constants in a form that can be compared between the modules."""
        self.table.budget.spend(len(operands))
        return tuple([each.value if each.is_literal else self.constant(each) for each in operands])

    def decorations(self, inst: Inst, ignored: list[int]) -> frozenset[object] | None:
        kept = [self._decoration(each) for each in inst.annotations if each.kind not in ignored]
        return frozenset(kept) if kept else None

    def _decoration(self, annotation: Annotation) -> object:
        return annotation.kind, annotation.member, self.spelling(list(annotation.args))

    # Constants

    def constant(self, inst: Inst) -> Term:
        """Of anything at module scope."""
        found = self.globals.get(inst)
        if found is None:
            if inst.op == op.Undef:
                return self.undefined(inst.type)
            self.table.budget.descend()
            found = self.globals[inst] = self.held(inst, self._constant(inst))
            self.table.budget.ascend()
        return found

    def held(self, inst: Inst, value: Term) -> Term:
        """As an instruction's own precision leaves its result."""
        if not inst.annotations or not inst.has_decoration(Decoration.RelaxedPrecision):
            return value
        return self.precision.held(value, self.shape(inst.type), RELAXED)

    def _constant(self, inst: Inst) -> Term:
        code = inst.op
        if inst.is_type:
            return self.layout(inst)
        if code == op.String or code == op.ExtInstImport:
            return self.leaf(code, inst.text)
        if code in VARIABLES or inst.block is not None or inst.type is NOTHING:
            raise GiveUpError(f"{opcode_name(code)} is used in a way that isn't modelled")
        shape = self.shape(inst.type)
        spec_id = inst.decoration_value(Decoration.SpecId)
        if code in SPEC_SCALARS and spec_id >= 0 and spec_id not in self._pinned:
            return self.composites.expanded(self.leaf(op.SpecConstant, (spec_id, shape.width, inst.value)), shape)
        if code in SPEC_SCALARS or inst.is_known_scalar:
            return self.table.constant(shape.width, self._pinned.get(spec_id, inst.value))
        if code == op.ConstantNull:
            return self.null(shape)
        operands = inst.args[1:] if code == op.SpecConstantOp else inst.args
        args = [self.constant(each) for each in operands if not each.is_literal]
        return self.compute(inst, inst.args[0].value if code == op.SpecConstantOp else code, operands, args)

    def null(self, shape: Shape) -> Term:
        self.table.budget.spend(4)
        if shape.kind == ATOM:
            return self.table.constant(shape.width, 0) if shape.width else self.leaf(op.ConstantNull, shape)
        if shape.kind == STRUCT:
            return self.composites.pack([self.null(part) for part in shape.parts])
        return self.composites.expanded(self.composites.repeated(self.null(shape.parts[0]), shape), shape)

    def undefined(self, of_type: Inst) -> Term:
        return self.composites.expanded(self.table.undefined(), self.shape(of_type))

    def as_index(self, term: Term, of_type: Inst) -> Term:
        width = of_type.width
        if width == 32:
            return term
        if term.kind == CONSTANT and term.value >> (min(width, 32) - 1) == 0:
            return self.table.index(term.value)
        return self.table.make(self.table.plain(OPERATION, op.AccessChain, width), [term])

    # Instructions

    def compute(self, inst: Inst, opcode: int, operands: list[Inst], args: list[Term]) -> Term:
        """`args` are the terms of the `operands` that aren't literals."""
        if inst.annotations and opcode not in FLOAT_OPERATIONS and inst.has_decoration(Decoration.RelaxedPrecision):
            return self._relaxed(inst, opcode, operands, args)
        return self._computed(inst, opcode, operands, args)

    def _relaxed(self, inst: Inst, opcode: int, operands: list[Inst], args: list[Term]) -> Term:
        """An operation on integers or bits. The caller rounds the result."""
        precision, shape = self.precision, self.shape(inst.type.scalar)
        if opcode in _MODULAR and shape.rounding:
            result = self._computed(inst, opcode, operands, [precision.exact(arg, op.TypeInt) for arg in args])
            head = precision.head(shape.rounding, RELAXED)
            if result.kind != PACK:
                return precision.rounded(result, head)
            return self.composites.pack([precision.rounded(lane, head) for lane in result.args])
        if opcode in _LANEWISE or opcode == op.Bitcast:
            args = [precision.held(arg, self.shape(operands[n].type), RELAXED) for n, arg in enumerate(args)]
        return self._computed(inst, opcode, operands, args)

    def _computed(self, inst: Inst, opcode: int, operands: list[Inst], args: list[Term]) -> Term:
        if opcode in _LANEWISE:
            head = self.head(inst, opcode, operands, 0)
            if head.kind == LANEWISE:
                return self._lanes(head, args, self.shape(inst.type))
        moved = self._rearranged(inst, opcode, operands, args)
        if moved is not None:
            return moved
        result = self.algebra.apply(self.head(inst, opcode, operands, 0), args)
        return self.composites.expanded(result, self.shape(inst.type))

    def _lanes(self, head: Head, args: list[Term], shape: Shape) -> Term:
        if shape.kind == ATOM:
            return self.algebra.apply(head, args)
        return self.composites.pack(
            [
                self._lanes(head, [arg.args[lane] if arg.kind == PACK else arg for arg in args], shape.parts[0])
                for lane in range(shape.count)
            ]
        )

    def _rearranged(self, inst: Inst, opcode: int, operands: list[Inst], args: list[Term]) -> Term | None:
        composites, shape = self.composites, self.shape(inst.type)
        if opcode == op.CompositeExtract:
            whole, indices = self.shape(operands[0].type), self._literal_indices(operands[1:])
            return self.precision.extracted(composites.extract(args[0], whole, indices), whole, indices)
        if opcode in _CONSTRUCTS and shape.count >= 0 and shape.opcode != op.TypeVectorIdEXT:
            if shape.opcode == op.TypeVector:
                args = [lane for arg in args for lane in (arg.args if arg.kind == PACK else [arg])]
            if len(args) != shape.count:
                raise GiveUpError("a composite is continued in another instruction")
            return composites.pack(args)
        if opcode == op.VectorShuffle and shape.kind == VECTOR and args[0].kind == PACK and args[1].kind == PACK:
            lanes = args[0].args + args[1].args
            picks = [each.value for each in operands[2:]]
            return composites.pack([lanes[n] if n < len(lanes) else self.undefined(inst.type.element) for n in picks])
        if opcode == op.CopyLogical:
            return self.precision.held(args[0], self.shape(operands[0].type), 0)
        if opcode in _COPIES:
            return args[0]
        if opcode == op.Bitcast:
            source = self.shape(operands[0].type)
            return args[0] if source.kind == shape.kind != ARRAY and source.count == shape.count else None
        if opcode == op.CompositeInsert:
            return composites.insert(args[1], shape, self._literal_indices(operands[2:]), args[0])
        if opcode == op.Select and operands[0].type.op == op.TypeBool:
            return composites.joined(self.algebra.choices.truth(args[0]), args[1], args[2])
        if opcode in _REPLICATES or (opcode in _CONSTRUCTS and shape.opcode == op.TypeCooperativeMatrixKHR):
            parts = composites.pack(args * shape.count) if shape.kind != ARRAY else None
            return parts or composites.repeated(args[0], shape)
        return self._across_lanes(opcode, operands, args, shape) if args and args[0].kind == PACK else None

    def _across_lanes(self, opcode: int, operands: list[Inst], args: list[Term], shape: Shape) -> Term | None:
        composites, choices, lanes = self.composites, self.algebra.choices, args[0].args
        if opcode == op.Select:
            return composites.pack(
                [
                    composites.joined(choices.truth(lane), composites.at(args[1], n), composites.at(args[2], n))
                    for n, lane in enumerate(lanes)
                ]
            )
        if opcode == op.Transpose:
            return composites.pack([composites.pack([lane.args[row] for lane in lanes]) for row in range(shape.count)])
        if opcode == op.VectorExtractDynamic:
            return composites.expanded(composites.part(args[0], self.as_index(args[1], operands[1].type)), shape)
        if opcode == op.VectorInsertDynamic:
            return composites.insert(args[0], shape, [self.as_index(args[2], operands[2].type)], args[1])
        if opcode != op.Any and opcode != op.All:
            return None
        result = choices.truth(lanes[0])
        for lane in lanes[1:]:
            truth = choices.truth(lane)
            result = choices.either(result, truth) if opcode == op.Any else choices.both(result, truth)
        return result

    def _literal_indices(self, literals: list[Inst]) -> list[Term]:
        return [self.table.index(each.value) for each in literals]

    def head(self, inst: Inst, opcode: int, operands: list[Inst], traits: int) -> Head:
        if opcode in _LANEWISE and not inst.annotations and len(operands) <= 2:
            key = opcode, inst.type, operands[0].type, operands[-1].type
            found = self._plain_heads.get(key)
            if found is None:
                found = self._plain_heads[key] = self._new_head(inst, opcode, operands, traits)
            return found
        found = self._heads.get(inst)
        if found is None:
            found = self._heads[inst] = self._new_head(inst, opcode, operands, traits)
        return found

    def _new_head(self, inst: Inst, opcode: int, operands: list[Inst], traits: int) -> Head:
        self.table.budget.spend(20)
        types = [inst.type] + [operand.type for operand in operands]
        is_lanewise = opcode in _LANEWISE and all(_lane_width(each) for each in types)
        decorations = self.decorations(inst, _READ_ELSEWHERE) if inst.annotations else None
        if opcode in FLOAT_OPERATIONS or not is_lanewise:
            traits |= self._precision(inst, opcode, types)
        if is_evaluable(opcode) and (decorations is None or inst.has_decoration(Decoration.FPFastMathMode)):
            traits |= FOLDS if not inst.has_decoration(Decoration.FPRoundingMode) else 0
        if is_lanewise:
            opcode = op.FMul if opcode == op.VectorTimesScalar or opcode == op.MatrixTimesScalar else opcode
            traits |= COMMUTES if opcode in COMMUTATIVE else 0
            widths = tuple([_lane_width(each) for each in types])
            head = self.table.head(LANEWISE, opcode, widths[1], traits, (widths, decorations))
            scalars = [component_type(each) for each in types]
            head.example = Inst(opcode, scalars[0], [Inst(op.Undef, each, []) for each in scalars[1:]])
            return head
        traits |= COMMUTES if opcode == op.Dot else 0
        signature = [each.value if each.is_literal else self._operand_shape(each.type) for each in operands]
        if operands and operands[0].type.op == op.TypeImage:
            # DXC's raw output loads an image in another format than its variable's, which is the one that counts.
            image = all_but_format(operands[0].type)
            signature[0] = self.shape(image[0]), self.spelling(image[1:])
        if opcode in TEXEL_ACCESSES:
            signature = [_with_plain_offset(each) if isinstance(each, int) else each for each in signature]
        if opcode == op.Bitcast and types[1].scalar.is_scalar:
            signature = [types[1].scalar.width, types[1].lanes]
        is_numeric = opcode == op.Bitcast and inst.type.scalar.is_scalar
        result = (inst.type.scalar.width, inst.type.lanes) if is_numeric else self._operand_shape(inst.type)
        details = result, tuple(signature), decorations
        head = self.table.head(OPERATION, opcode, 0, traits, details)
        head.example = Inst(opcode, inst.type, operands)
        return head

    def _operand_shape(self, of_type: Inst) -> object:
        """A front end's raw output gives pointers the wrong types, and the pointer's term knows better."""
        if is_address(of_type) and of_type.pointee is not NOTHING:
            return self.layout(of_type), self.layout(of_type.pointee)
        return None if of_type is NOTHING or (of_type.is_pointer and not is_address(of_type)) else self.shape(of_type)

    def _precision(self, inst: Inst, opcode: int, types: list[Inst]) -> int:
        traits = access_traits(inst, WHOLE) & RELAXED
        if inst.has_decoration(Decoration.NoContraction):
            traits |= UNFUSED | CAREFUL
        elif inst.decoration_value(Decoration.FPFastMathMode) == 0 or inst.has_decoration(Decoration.FPRoundingMode):
            traits |= CAREFUL
        elif self._careful:
            widths = [float_width(each) for each in types] + ([16] if opcode in HIDDEN_HALVES else [])
            traits |= CAREFUL if any(width in self._careful for width in widths) else 0
        return traits


def _with_plain_offset(mask: int) -> int:
    """ConstOffset only says that the offset is a constant."""
    return mask & ~ImageOperands.ConstOffset | ImageOperands.Offset if mask & ImageOperands.ConstOffset else mask


def _lane_width(of_type: Inst) -> int:
    return width_of((of_type.element if of_type.op == op.TypeMatrix else of_type).scalar)
