"""Writing the body of an instance, block by block, from the function that it is an instance of."""

from __future__ import annotations

from spirula._core.grammar import Decoration, debug, op
from spirula._core.grammar.opset import CHAINS, UNDEFINED_VALUES, OpSet
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block
from spirula._core.ir.debuginfo import debug_kind, is_debug, is_non_semantic
from spirula._core.ir.describe import quoted
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.ir.phis import add_edge, edges_of
from spirula._core.legalize.emit import accesses, calls, derivations
from spirula._core.legalize.emit.debugging import Describer, Descriptions
from spirula._core.legalize.emit.frame import Frame
from spirula._core.legalize.emit.references import word_count
from spirula._core.legalize.refusals import plain_refusal
from spirula._core.legalize.trace.carriers import is_aggregate
from spirula._core.legalize.trace.knowledge import COMPARISONS
from spirula._core.legalize.trace.paths import TEXEL_POINTERS
from spirula._core.legalize.trace.places import FORGED
from spirula._core.rewrite.clone import update_signature
from spirula._core.rewrite.values import mark_non_uniform

_REARRANGES: Final = OpSet(
    op.CompositeConstruct, op.CompositeInsert, op.CompositeExtract, op.CopyObject, op.CopyLogical
)


@final
class BodyWriter:
    """An old block may become several. `_last` has the one that holds its terminator, which phis must name."""

    def __init__(self, frame: Frame, descriptions: Descriptions) -> None:
        self.frame = frame
        self.cursor = frame.cursor
        self.describer = Describer(frame, descriptions)
        self._last: dict[Inst, Block] = {}
        self._phis: list[tuple[Inst, list[Inst]]] = []
        self._loop_merge = NOTHING

    def write(self) -> None:
        frame, source, function = self.frame, self.frame.instance.function, self.cursor.function
        parameter_words = calls.declare_parameters(frame)
        if [function.return_type] + [each.type for each in function.parameters] != source.signature.args:
            update_signature(frame.module, function)
        for block in source.blocks:
            frame.values[block.label] = Block(function, block.label.copy()).label
        for block in source.blocks:
            self._write_block(block, parameter_words if block is source.entry else {})
        self._complete_phis()
        if source.blocks:
            self.cursor.finish()

    def _write_block(self, block: Block, parameter_words: dict[Inst, list[Inst]]) -> None:
        frame = self.frame
        self.cursor.start(frame.values[block.label].parent)
        phis = [inst for inst in block.insts if inst.op == op.Phi]
        phi_words = [self._start_phi(phi) for phi in phis]
        for phi, words in zip(phis, phi_words, strict=True):
            if frame.carriers.cells(phi.type) and not is_aggregate(phi.type):
                frame.define_words(phi, words)
        for parameter, words in parameter_words.items():
            frame.define_words(parameter, words)
        if block.is_loop_header:
            merge = block.declaration
            self._loop_merge = merge.copy()
            self._loop_merge.args = [frame.value(arg) for arg in merge.args]
            self._loop_merge.loc = self.describer.location(merge.loc)
            self.cursor.loop_merge = self._loop_merge
        for inst in block.insts:
            frame.out.loc = self.describer.location(inst.loc)
            if inst.op == op.LoopMerge:
                self.cursor.close_loop_header(self._loop_merge)
            elif inst.op != op.Phi:
                self._rewrite(inst)
        self._last[block.label] = frame.out.block

    def _start_phi(self, phi: Inst) -> list[Inst]:
        frame = self.frame
        frame.out.loc = self.describer.location(phi.loc)
        if frame.carriers.cells(phi.type) and not is_aggregate(phi.type):
            new = [self.cursor.compute(op.Phi, self.cursor.uint, []) for _ in range(word_count(frame.fact(phi)))]
            self._report_merge(phi)
        else:
            new = [frame.copy(phi, [])]
            new[0].type = frame.tokens.lowered(phi.type)
            frame.values[phi] = new[0]
        self._phis.append((phi, new))
        return new

    def _complete_phis(self) -> None:
        frame = self.frame
        for phi, new in self._phis:
            for value, original in edges_of(phi):
                source = self._last[original.label]
                if frame.carriers.cells(phi.type) and not is_aggregate(phi.type):
                    incoming = self._words_at_end(source, value, phi)
                else:
                    incoming = [frame.legal_value(value)]
                for each, word in zip(new, incoming, strict=True):
                    add_edge(each, word, source)

    def _words_at_end(self, block: Block, value: Inst, phi: Inst) -> list[Inst]:
        frame = self.frame
        ending = block.take_ending()
        frame.out.block, frame.out.loc = block, ending[0].loc
        words = frame.words(value, frame.fact(phi))
        block.extend(ending)
        return words

    def _report_merge(self, inst: Inst) -> None:
        frame = self.frame
        if inst not in frame.output.reported:
            what = "a pointer" if inst.type.is_pointer else "a handle"
            reason = f"{what} can't go through an {'OpPhi' if inst.op == op.Phi else 'OpSelect'}"
            frame.output.report(inst, "merge", f"replaced {quoted(inst)} by what tells its places apart", reason)

    def _rewrite(self, inst: Inst) -> None:
        frame, code = self.frame, inst.op
        kind = debug_kind(inst)
        if code == op.Variable:
            self._declare(inst)
        elif kind == debug.DebugDeclare or kind == debug.DebugValue:
            self.describer.describe(inst)
        elif kind == debug.DebugFunctionDefinition:
            frame.copy(inst, [frame.value(inst.args[0]), self.cursor.function.inst])
        elif code == op.FunctionCall:
            calls.rewrite_call(frame, inst)
            self.describer.after_write(inst)
        elif code == op.ReturnValue and frame.instance.is_fixed and self._leads_to_cells(inst.returned.type):
            message = (
                f"{quoted(frame.instance.function.inst)} returns pointers or handles, but can't change its signature"
            )
            raise plain_refusal(inst, "pointer-escapes", message, "return indices, or don't export the function")
        elif frame.is_reference(inst):
            self._derive(inst)
        elif frame.carriers.cells(inst.type) or (
            code == op.CompositeExtract and frame.carriers.cells(inst.composite.type)
        ):
            self._rearrange(inst)
        elif any(frame.is_reference(arg) for arg in inst.args) or self._moves_carrier(inst):
            self._use(inst)
            self.describer.after_write(inst)
        elif is_non_semantic(inst):
            self._use(inst)
        else:
            frame.values[inst] = frame.copy(inst, [frame.value(arg) for arg in inst.args])

    def _leads_to_cells(self, of_type: Inst) -> bool:
        if of_type.op == op.TypePointer:
            return self.frame.carriers.cells(of_type.pointee) > 0
        return self._is_carrier(of_type)

    def _is_carrier(self, of_type: Inst) -> bool:
        return is_aggregate(of_type) and self.frame.carriers.cells(of_type) > 0

    def _moves_carrier(self, inst: Inst) -> bool:
        return inst.op == op.Store and self.frame.carriers.cells(inst.stored.type) > 0

    def _declare(self, variable: Inst) -> None:
        frame = self.frame
        root = frame.places.root(variable)
        is_erased = frame.known.is_erased(frame.instance, root)
        if root.cells:
            frame.output.report_holder(variable, is_erased=is_erased)
        if not is_erased:
            new = frame.values[variable] = variable.copy()
            new.type, new.id, new.loc = frame.pointer_type(root), variable.id, frame.out.loc
            new.args = [frame.tokens.constant(arg) for arg in variable.args]
            self.cursor.variables.append(new)

    def _derive(self, inst: Inst) -> None:
        """An instruction whose result is a reference."""
        frame, code = self.frame, inst.op
        if code in CHAINS:
            derivations.rewrite_chain(frame, inst)
        elif code == op.BufferPointerEXT and not any(place.root.is_passed for place in frame.fact(inst)[0].places):
            derivations.rewrite_buffer_pointer(frame, inst)
        elif code == op.Load and (frame.is_reference(inst.pointer) or not inst.type.is_handle):
            accesses.rewrite_load(frame, inst)
        elif code == op.CopyObject:
            frame.define(inst, frame.references(inst.base))
        elif code == op.Select:
            derivations.rewrite_select(frame, inst)
            self._report_merge(inst)
        elif code == op.CompositeExtract:
            token = self.cursor.spare(frame.copy(inst, [frame.value(arg) for arg in inst.args]))
            token.type, token.annotations = frame.tokens.lowered(inst.type), ()
            frame.define(inst, frame.encoder.from_token(token, frame.fact(inst)))
        elif code == op.SampledImage or code == op.Image:
            derivations.rewrite_handle(frame, inst)
        elif code in TEXEL_POINTERS:
            derivations.rewrite_texel_pointer(frame, inst, accesses.image_of_texel(frame, inst))
        elif code == op.ConvertUToAccelerationStructureKHR:
            derivations.rewrite_addressed(frame, inst)
        elif code == op.Bitcast and inst.base.type.is_pointer:
            derivations.rewrite_cast(frame, inst)
        elif code not in UNDEFINED_VALUES and frame.places.root(inst).kind != FORGED:
            accesses.rewrite_use(frame, inst)

    def _rearrange(self, inst: Inst) -> None:
        """An instruction that makes an aggregate with references inside, or takes plain data out of one."""
        frame, code = self.frame, inst.op
        lowered = frame.tokens.lowered(inst.type)
        if code == op.Load:
            accesses.rewrite_load(frame, inst)
        elif code == op.Select:
            condition, if_true, if_false = [frame.value(arg) for arg in inst.args]
            frame.values[inst] = self.cursor.select(condition, if_true, if_false)
            if inst.has_decoration(Decoration.NonUniform):
                mark_non_uniform(frame.values[inst])
        elif code in _REARRANGES:
            new = frame.values[inst] = frame.copy(inst, [frame.data(arg) for arg in inst.args])
            new.type = lowered
        else:
            frame.values[inst] = frame.module.constants.undef(lowered)

    def _use(self, inst: Inst) -> None:
        frame, code = self.frame, inst.op
        if code == op.Load:
            accesses.rewrite_load(frame, inst)
        elif code == op.Store and (frame.is_reference(inst.pointer) or self._moves_carrier(inst)):
            accesses.rewrite_store(frame, inst)
        elif code == op.CopyMemory:
            accesses.rewrite_copy(frame, inst)
        elif code in COMPARISONS:
            derivations.rewrite_comparison(frame, inst)
        elif code == op.ReturnValue and frame.instance.returned and not frame.instance.is_fixed:
            calls.rewrite_return(frame, inst)
        elif is_non_semantic(inst):
            frame.values[inst] = frame.copy(inst, [self._mentioned(arg) for arg in inst.args])
        else:
            accesses.rewrite_use(frame, inst)

    def _mentioned(self, old: Inst) -> Inst:
        """An operand of a non-semantic instruction, which is undefined if no one value stands for it any more."""
        frame = self.frame
        if is_debug(old) and old.block is not None and old not in frame.values:
            return frame.module.constants.undef(self.cursor.uint)
        if not frame.is_reference(old):
            return frame.value(old)
        return frame.direct(old) or frame.module.constants.undef(self.cursor.uint)
