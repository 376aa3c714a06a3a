"""Running the instructions between a block's phis and its terminator, calls aside.

An instruction that isn't treated by name is an uninterpreted function, to which its effects add operands: the memory
that it reads, and the invocations that run it together. One that writes or must stay is an event in the world's chain.
"""

from __future__ import annotations

from spirula._core.grammar import BuiltIn, Decoration, FunctionParameterAttribute, Scope, StorageClass, glsl, op
from spirula._core.grammar.opset import ACCESS_CHAINS, OFFSET_CHAINS, OpSet
from spirula._core.grammar.specs import spell
from spirula._core.hints import Callable, Final, final
from spirula._core.ir.blocks import Function
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.nodes import NOTHING, WHOLE, Annotation, Inst
from spirula._core.semantics import composites
from spirula._core.semantics.built_ins import may_change
from spirula._core.semantics.decorations import DEMANDS, PROMISES
from spirula._core.semantics.effects import (
    CONVERGENT,
    DERIVATIVE,
    ENDS,
    PURE,
    READS,
    SYNCHRONIZES,
    TEXEL_ACCESSES,
    UNKNOWN,
    VOLATILE,
    WRITES,
    effects,
)
from spirula._core.semantics.operations import is_evaluable
from spirula._core.semantics.traits import MAY_FAIL
from spirula._core.semantics.values import mask
from spirula._core.verify.proof.budget import GiveUpError
from spirula._core.verify.proof.execution.accesses import Accesses
from spirula._core.verify.proof.execution.claims import is_sure_to_fit
from spirula._core.verify.proof.execution.state import ASIDE, DEMOTED, WORLD, State
from spirula._core.verify.proof.execution.trace import COMPUTABLE, DECORATED, IN_BOUNDS, NO_OVERFLOW
from spirula._core.verify.proof.execution.types import access_traits, is_address
from spirula._core.verify.proof.execution.values import WITHOUT_MEANING
from spirula._core.verify.proof.terms.algebra import SHIFTS
from spirula._core.verify.proof.terms.composites import pointee
from spirula._core.verify.proof.terms.integers import upper_bound
from spirula._core.verify.proof.terms.memory import is_pointer, region_of, root_of
from spirula._core.verify.proof.terms.shapes import BUFFER, CELL, IGNORED, READ_ONLY, SEPARATE, Region
from spirula._core.verify.proof.terms.signs import is_negation
from spirula._core.verify.proof.terms.table import (
    CLOBBERS,
    CONSTANT,
    EVENT,
    LANEWISE,
    NEEDS_GROUP,
    NEEDS_QUAD,
    OPERATION,
    ORDERED,
    PACK,
    ROOT,
    TRUE,
    Term,
)

_IDLE: Final = OpSet(op.Nop, op.SelectionMerge, op.LoopMerge, op.Phi)
_CASTS: Final = OpSet(op.Bitcast, op.ConvertPtrToU, op.ConvertUToPtr)
# They pass a pointer or a handle on, and touch nothing.
_DERIVES: Final = OpSet(
    op.SampledImage, op.Image, op.ImageTexelPointer, op.UntypedAccessChainKHR, op.UntypedInBoundsAccessChainKHR,
    op.UntypedPtrAccessChainKHR, op.UntypedInBoundsPtrAccessChainKHR, op.RawAccessChainNV,
)  # fmt: skip
_ATOMICS: Final = OpSet(*range(op.AtomicLoad, op.AtomicXor + 1))
_MOVES: Final = OpSet(
    *composites.OPERATIONS, *ACCESS_CHAINS.opcodes, *OFFSET_CHAINS.opcodes, *_CASTS.opcodes, op.Load, op.Phi,
    op.FunctionCall, op.FunctionParameter, op.Variable,
)  # fmt: skip
_KNOWN_ON_MOVES: Final = [*WITHOUT_MEANING, *DEMANDS, Decoration.RelaxedPrecision, Decoration.NoContraction]
_PROMISES_ON_MOVES: Final = [*PROMISES, Decoration.Alignment, Decoration.FuncParamAttr, Decoration.FPFastMathMode]
_IS_EVENT: Final = WRITES | VOLATILE | SYNCHRONIZES | ENDS


@final
class Instructions:
    def __init__(self, state: State, accesses: Accesses, call_back: Callable[[Function, Term], Term]) -> None:
        self._call_back = call_back
        self.state = state
        self.accesses = accesses
        self.claims = accesses.claims
        self.values = state.values
        self.table = state.table
        self._forms: dict[Inst, Inst] = {}
        # One place stands for the texels of all images, since any two may be views of one memory.
        head = self.table.head(ROOT, op.TypeImage, 0, 0, None)
        head.region = head.region or Region(BUFFER, StorageClass.Image)
        self._texels = self.table.make(head, [])
        # And one for who is in the subgroup, which a shader call may change.
        head = self.table.head(ROOT, op.GroupNonUniformElect, 0, 0, None)
        head.region = head.region or Region(SEPARATE, StorageClass.Input)
        self._lanes = self.table.make(head, [])
        self._is_repacked = may_change(BuiltIn.SubgroupLocalInvocationId, accesses.model)

    def run(self, inst: Inst) -> None:
        state, accesses, code = self.state, self.accesses, inst.op
        if code == op.Load:
            self.define(inst, accesses.load(inst.pointer, inst.type, accesses.operands(inst.args[1:])))
        elif code == op.Store:
            accesses.store(inst.pointer, inst.stored.type, state.term(inst.stored), accesses.operands(inst.args[2:]))
        elif code in ACCESS_CHAINS or code in OFFSET_CHAINS:
            self.define(inst, accesses.chain(inst, 1 if code in ACCESS_CHAINS else 2))
        elif is_evaluable(code) or code in _CASTS or code == op.ExpectKHR:
            self.define(inst, self._compute(inst))
        elif code == op.Variable:
            self._declare(inst)
        elif code == op.Undef:
            self.define(inst, self.values.undefined(inst.type))
        elif code == op.CopyMemory:
            self._copy(inst)
        elif code == glsl.Modf or code == glsl.Frexp:
            self._split(inst)
        elif code not in _IDLE and not is_debug(inst):
            self.define(inst, self._uninterpreted(inst))

    def define(self, inst: Inst, value: Term) -> None:
        state = self.state
        state.credit(value)
        if inst.annotations and inst.has_decoration(Decoration.RelaxedPrecision):
            is_place = inst.type.is_pointer and not is_address(inst.type)
            value = self.accesses.relaxed(value) if is_place else self.values.held(inst, value)
            state.credit(value)
        state.locals[inst] = value
        for annotation in inst.annotations:
            kind = annotation.kind
            if kind == Decoration.NonUniform:
                self.claims.mark(value)
            elif kind == Decoration.Uniform or kind == Decoration.UniformId:
                scope = annotation.value if kind == Decoration.UniformId else Scope.Subgroup
                state.assume(self.claims.agreement(value, scope), state.path)
            elif kind == Decoration.NoSignedWrap or kind == Decoration.NoUnsignedWrap:
                what = [self.table.index(kind), self.table.index(inst.op)]
                state.assume(state.claim(NO_OVERFLOW, what + [state.term(arg) for arg in inst.args]), state.path)
            elif inst.op in _MOVES and kind not in _KNOWN_ON_MOVES:
                self._note_promise(annotation, value)

    def _note_promise(self, annotation: Annotation, value: Term) -> None:
        """Other instructions have their decorations in their heads. Local variables can't be told apart."""
        is_by_value = (
            annotation.kind == Decoration.FuncParamAttr and annotation.value == FunctionParameterAttribute.ByVal
        )
        if annotation.kind not in _PROMISES_ON_MOVES or is_by_value:
            raise GiveUpError(f"{spell('Decoration', annotation.kind)} isn't modelled where it stands")
        if annotation.kind == Decoration.NonWritable and self.state.inst.op == op.Variable:
            return  # A store to it gives up.
        what = [self.values.leaf(op.Decorate, (annotation.kind, self.values.spelling(list(annotation.args))))]
        is_local = is_pointer(value) and region_of(value).kind == CELL
        self.state.assume(self.state.claim(DECORATED, what if is_local else [*what, value]), self.state.path)

    def _compute(self, inst: Inst) -> Term:
        state, code, accesses = self.state, inst.op, self.accesses
        args = [state.term(arg) if code in _MOVES else state.operand(arg) for arg in inst.args if not arg.is_literal]
        if code in _CASTS and (inst.type.is_pointer or inst.args[0].type.is_pointer):
            source = inst.args[0].type
            number = accesses.address(args[0], source) if source.is_pointer else args[0]
            if self.values.shape(source).width == self.values.shape(inst.type).width == 64:
                return number
            result = self.values.algebra.apply(self.values.head(inst, code, inst.args, 0), [number])
            return state.composites.expanded(result, self.values.shape(inst.type))
        result = self.values.compute(inst, code, inst.args, args)
        if code in MAY_FAIL:
            self._note_domain(inst, args, result)
        elif code in SHIFTS:
            self._note_shift_of_zero(inst, args[0], args[1])
        if inst.annotations and inst.decoration_value(Decoration.FPFastMathMode) > 0 and code not in _MOVES:
            self._note_dropped_flags(inst, result)
        if code == op.Select:
            result = state.narrowed(result, state.path)
        if self.claims.marked and inst.type.scalar.op == op.TypeInt and any(self.claims.is_marked(arg) for arg in args):
            self.claims.mark(result)
        return result

    def _note_dropped_flags(self, inst: Inst, result: Term) -> None:
        """Fast-math flags are in an operation's head, unless that was simplified away."""
        own = self.values.head(inst, inst.op, inst.args, 0)
        annotation = inst.decoration(Decoration.FPFastMathMode)
        for lane in result.args if result.kind == PACK and own.kind == LANEWISE else [result]:
            kept = lane.args[0] if is_negation(lane) else lane
            is_number = own.kind == LANEWISE and kept.kind != CONSTANT and not kept.is_bool
            if annotation is not None and is_number and kept.head.details != own.details:
                self._note_promise(annotation, lane)

    def _note_domain(self, inst: Inst, args: list[Term], result: Term) -> None:
        state = self.state
        if inst.op == op.VectorExtractDynamic or inst.op == op.VectorInsertDynamic:
            index, shape = self.values.as_index(args[-1], inst.args[-1].type), self.values.shape(inst.args[0].type)
            if not is_sure_to_fit(index, shape, state.choices):
                state.assume(state.claim(IN_BOUNDS, [index, shape.length or index]), state.path)
        elif len(args) == 2:
            self._note_division(inst, args[0], args[1])
        else:
            for lane in result.args if result.kind == PACK else [result]:
                if lane.kind != CONSTANT:
                    state.assume(state.claim(COMPUTABLE, [lane, TRUE]), state.path)

    def _note_division(self, inst: Inst, dividend: Term, divisor: Term) -> None:
        is_signed = inst.op != op.UDiv and inst.op != op.UMod
        dividends, divisors = (dividend.args, divisor.args) if divisor.kind == PACK else ([dividend], [divisor])
        for lane, each in enumerate(divisors):
            if each.kind != CONSTANT or each.value == 0 or (is_signed and each.value == mask(each.head.width)):
                subject = self.state.claim(COMPUTABLE, [each, dividends[lane]] if is_signed else [each])
                self.state.assume(subject, self.state.path)

    def _note_shift_of_zero(self, inst: Inst, base: Term, amount: Term) -> None:
        """Its term is zero, though the result is undefined if the amount is too large."""
        width = inst.type.scalar.width
        bases, amounts = (base.args, amount.args) if base.kind == PACK else ([base], [amount])
        for lane, each in enumerate(amounts):
            if bases[lane].kind == CONSTANT and bases[lane].value == 0 and not 0 <= upper_bound(each) < width:
                subject = self.state.claim(COMPUTABLE, [each, self.table.index(width), TRUE])
                self.state.assume(subject, self.state.path)

    def _declare(self, variable: Inst) -> None:
        initializer = variable.initializer
        value = self.table.undefined() if initializer is None else self.state.term(initializer)
        self.define(variable, self.new_cell(variable, value))

    def new_cell(self, variable: Inst, value: Term) -> Term:
        """A pointer to it. No pointer to a cell equals any of the other module's."""
        state = self.state
        shape = self.values.shape(variable.data_type)
        is_constant = variable.has_decoration(Decoration.NonWritable)
        details = state.is_after, len(state.cells), shape, is_constant
        head = self.table.head(ROOT, op.Variable, 0, access_traits(variable, WHOLE), details)
        if head.region is None:
            head.shape, head.region = shape, Region(CELL, StorageClass.Function)
            head.region.cell, head.region.is_constant = len(state.cells), is_constant
        pointer = state.holders[len(state.cells)] = self.table.make(head, [])
        state.cells.append(state.as_stored(len(state.cells), value))
        return pointer

    def _copy(self, inst: Inst) -> None:
        if len(inst.args) > 2:
            raise GiveUpError("a copy of memory has memory operands")
        held = inst.pointer.type.pointee if inst.pointer.type.pointee is not NOTHING else inst.source.type.pointee
        plain = self.accesses.operands([])
        self.accesses.store(inst.pointer, held, self.accesses.load(inst.source, held, plain), plain)

    def _split(self, inst: Inst) -> None:
        """As the forms that return both results."""
        target = inst.args[1]
        form = self._forms.get(inst)
        if form is None:
            pair = Inst(op.TypeStruct, NOTHING, [inst.type, target.type.pointee])
            form = Inst(glsl.ModfStruct if inst.op == glsl.Modf else glsl.FrexpStruct, pair, inst.args[:1])
            for annotation in inst.annotations:
                form.annotate(annotation)
            self._forms[inst] = form
        both = self._compute(form)
        self.define(inst, both.args[0])
        self.accesses.store(target, target.type.pointee, both.args[1], self.accesses.operands([]))

    def _uninterpreted(self, inst: Inst) -> Term:
        state, code, table = self.state, inst.op, self.table
        what = effects(inst)
        args: list[Term] = []
        cells: list[Term] = []
        reached: list[Term] = []
        for operand in inst.args:
            if operand.op == op.Function and operand.parent.function.blocks and what == UNKNOWN:
                args.append(self._call_back(operand.parent.function, state.claim(code, args[:])))
                state.inst = inst
            elif not operand.is_literal:
                args.append(self._operand(inst, operand, cells, reached))
        if code == op.Image and args[0].kind == OPERATION and args[0].head.opcode == op.SampledImage:
            return args[0].args[0]
        if code in _ATOMICS and _is_ignored(reached) and args[2].kind == CONSTANT and args[2].value == 0:
            state.cells[ASIDE] = table.unknown()
            return table.unknown()
        if code in TEXEL_ACCESSES:
            what |= _texel_effects(reached)
        if what & READS and not what & _IS_EVENT:
            args += self._memory_read(inst, reached)
        traits = NEEDS_GROUP if what & CONVERGENT else NEEDS_QUAD if what & DERIVATIVE else 0
        if traits == NEEDS_GROUP:
            lanes = state.memory.latest(state.cells[WORLD], self._lanes) if self._is_repacked else TRUE
            args.append(state.composites.pack([state.cells[DEMOTED], lanes]))
        if traits:
            args.append(state.control())
        head = self.values.head(inst, code, inst.args, traits)
        if code == op.ImageWrite and not what & SYNCHRONIZES:
            self.accesses.write(self._texels, table.make(head, args), TRUE, ORDERED, None)
            return TRUE
        if what & _IS_EVENT:
            traits |= CLOBBERS if what & SYNCHRONIZES or (what & WRITES and not cells) else 0
            result = state.claim(op.Load, [self.accesses.add_event(table.head(EVENT, code, 0, traits, head), args)])
        else:
            result = table.make(head, args)
            if what & READS and code not in TEXEL_ACCESSES and (cells or reached):
                state.assume(state.claim(COMPUTABLE, [result, TRUE]), state.path)  # It may demand a state or a size.
        if traits & NEEDS_GROUP:
            state.trace.meetings.append(state.claim(code, args[-1:]))
        if code == op.DemoteToHelperInvocation:
            state.cells[DEMOTED] = TRUE
        for number, pointer in enumerate(cells if what & WRITES else []):
            written = state.claim(op.Store, [result, table.index(number)])
            self.accesses.write_cell(pointer, state.composites.expanded(written, pointee(pointer)), TRUE)
        return result if inst.type is NOTHING else state.composites.expanded(result, self.values.shape(inst.type))

    def _operand(self, inst: Inst, operand: Inst, cells: list[Term], reached: list[Term]) -> Term:
        """What a pointer into a cell leads to is passed by value."""
        state = self.state
        if operand.op == op.Function and not operand.parent.function.blocks:
            return self.values.leaf(op.Function, self.values.decorations(operand, []))
        if inst.op == op.ImageTexelPointer and operand is inst.args[0]:
            return self.accesses.load(operand, operand.type.pointee, self.accesses.operands([]))
        if not operand.type.is_pointer and not operand.type.is_handle:
            return state.operand(operand)
        term = state.choices.restrict(state.term(operand), state.path)
        if any(is_pointer(leaf) and region_of(leaf).kind == CELL for leaf in state.choices.leaves(term)):
            if not is_pointer(term) or effects(inst) == PURE or inst.op == op.FunctionCall or term in cells:
                raise GiveUpError("a pointer to a local variable is used in a way that isn't modelled")
            self.claims.note_use(term, operand)
            cells.append(term)
            return self.accesses.read_cell(term)
        if inst.op not in _DERIVES and not (is_address(operand.type) and effects(inst) == PURE):
            reached += self.claims.note_use(term, operand)
        return term

    def _memory_read(self, inst: Inst, reached: list[Term]) -> list[Term]:
        """Such an instruction may read more than what its pointer's type says, but stays in the variable."""
        state = self.state
        world = state.cells[WORLD]
        if inst.op == op.IsHelperInvocationEXT:
            return [state.cells[DEMOTED]]
        if inst.op in TEXEL_ACCESSES:
            return [state.memory.latest(world, self._texels)]
        if len(reached) == 1 and is_pointer(reached[0]) and not _is_ignored(reached):
            return [state.memory.latest(world, root_of(reached[0]))]
        return [world] if reached else []


def _is_ignored(reached: list[Term]) -> bool:
    return len(reached) > 0 and all(is_pointer(each) and region_of(each).kind == IGNORED for each in reached)


def _texel_effects(reached: list[Term]) -> int:
    """What the decorations of an image's variable add."""
    found = PURE
    for pointer in reached:
        if pointer.head.traits & ORDERED:
            found |= VOLATILE
        elif is_pointer(pointer) and region_of(pointer).kind != READ_ONLY:
            found |= READS
    return found
