"""The state of rewriting one instance: what each of its values has become, and how to make a real pointer again."""

from __future__ import annotations

from spirula._core.errors import InputError
from spirula._core.grammar import Decoration, StorageClass, op
from spirula._core.grammar.opset import VARIABLES
from spirula._core.hints import final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.builder import type_at
from spirula._core.ir.describe import quoted
from spirula._core.ir.nodes import NOTHING, Inst, literal
from spirula._core.legalize.emit.cursor import Cursor
from spirula._core.legalize.emit.references import Choice, Encoder, Reference, Tokens
from spirula._core.legalize.options import Change, Options
from spirula._core.legalize.refusals import plain_refusal, refusal
from spirula._core.legalize.trace.carriers import is_aggregate, is_untyped
from spirula._core.legalize.trace.instances import Instance
from spirula._core.legalize.trace.knowledge import Knowledge
from spirula._core.legalize.trace.places import ADDRESSED, INDEXED, NULL, TEXEL, VIEW, Fact, Root, TracedPlace
from spirula._core.legalize.types.resources import SplitResources


@final
class Output:
    """What the rewriting of all instances shares. `renewed` has the new form of module-scope things that get one.

    `switches` has the header of each new switch whose accesses need their neighbours, with those accesses.
    """

    def __init__(self, known: Knowledge, tokens: Tokens, options: Options, changes: list[Change]) -> None:
        self.known = known
        self.tokens = tokens
        self.options = options
        self.changes = changes
        self.resources = SplitResources(known.module, known.carriers.aggregates, changes)
        self.functions: dict[Instance, Function] = {}
        self.renewed: dict[Inst, Inst] = {}
        self.reported: dict[Inst, None] = {}
        self.switches: dict[Block, list[Inst]] = {}
        self.branch_count = 0

    def report(self, at: Inst, kind: str, message: str, reason: str) -> None:
        """Each instruction is reported once, however many clones have it."""
        if at not in self.reported:
            self.reported[at] = None
            self.changes.append(Change(kind, message, reason, at))

    def report_holder(self, variable: Inst, *, is_erased: bool) -> None:
        message = f"replaced the pointers and handles in {quoted(variable)} by tags and indices"
        if is_erased:
            message = f"replaced {quoted(variable)} by what it always refers to"
        self.report(variable, "holder", message, "a variable can't hold a logical pointer or a handle")


@final
class Frame:
    """`values` has the new instruction for each old one. A reference is there only if a legal equivalent exists."""

    def __init__(self, output: Output, instance: Instance) -> None:
        self.output = output
        self.instance = instance
        self.known = output.known
        self.module = output.known.module
        self.carriers = output.known.carriers
        self.places = output.known.places
        self.tokens = output.tokens
        self.cursor = Cursor(self.module, output.functions[instance])
        self.out = self.cursor.out
        self.encoder = Encoder(self.cursor, self.tokens)
        self.values: dict[Inst, Inst] = {}
        self.traced: dict[Inst, list[Reference]] = {}
        self._words: dict[Inst, list[Inst]] = {}  # of the references in pools, which are decoded only when used
        self.passed: dict[Root, Inst] = {}

    def fact(self, value: Inst) -> Fact:
        return self.known.fact(self.instance, value)

    def is_reference(self, value: Inst) -> bool:
        if value.op == op.Function or value.type is NOTHING or is_aggregate(value.type):
            return False
        return self.known.is_tracked(self.instance, value)

    def value(self, old: Inst) -> Inst:
        """The new form of an operand that is no reference."""
        found = self.values.get(old)
        if found is not None:
            return found
        if old.op == op.Function:
            return self.output.renewed[old]
        assert old.block is None, "a value is used before its definition"
        return self.tokens.constant(old) if is_aggregate(old.type) else old

    def data(self, old: Inst) -> Inst:
        """An operand in the form in which memory and aggregates keep it."""
        if self.carriers.cells(old.type) and not is_aggregate(old.type):
            words = self._words.get(old)
            return self.encoder.to_token(self.references(old)) if words is None else self.encoder.padded(words)
        return self.legal_value(old)

    def legal_value(self, old: Inst) -> Inst:
        """An operand that is data, even if it is a native pointer that was made from a logical one."""
        if old not in self.traced and old not in self._words:
            return self.value(old)
        if old in self.values:
            return self.true_to_type(old, self.values[old])
        message = "this variable pointer is made from a logical pointer that has no single variable"
        raise plain_refusal(old, "pointer-escapes", message, "give both pointers the same storage class")

    def true_to_type(self, old: Inst, new: Inst) -> Inst:
        """The new form of a pointer that is kept as data, where it can't take the type of what it points to."""
        if new.type is old.type or not old.type.is_pointer or self.carriers.cells(old.type):
            return new
        message = f"{quoted(old)} is kept as a {quoted(old.type)}, but it is really a {quoted(new.type)}"
        raise plain_refusal(old, "pointer-escapes", message, "give both pointers the same storage class and pointee")

    def copy(self, old: Inst, args: list[Inst]) -> Inst:
        """Append the old instruction with new operands."""
        new = old.copy()
        new.args = args
        new.loc = self.out.loc
        new.id = old.id
        return self.out.block.append(new)

    def references(self, old: Inst) -> list[Reference]:
        found = self.traced.get(old)
        if found is None:
            found = self.traced[old] = self.encoder.from_words(self._words.get(old, []), self.fact(old))
        return found

    def words(self, old: Inst, fact: Fact) -> list[Inst]:
        """A reference, as it goes into a value that has this fact."""
        if old in self._words and self.fact(old) is fact:
            return self._words[old]
        return self.encoder.to_words(self.references(old), fact)

    def define_words(self, old: Inst, words: list[Inst]) -> None:
        if self.stays_encoded(old):
            self._words[old] = words
        else:
            self.define(old, self.encoder.from_words(words, self.fact(old)))

    def stays_encoded(self, old: Inst) -> bool:
        return old in self.known.pools and len(self.fact(old)) == 1 and len(self.fact(old)[0].places) > 1

    def direct(self, old: Inst) -> Inst | None:
        """The legal equivalent of a reference, if one is at hand."""
        found = self.values.get(old)
        if found is None:
            is_plain = old.op in VARIABLES and old.block is None and old not in self.output.renewed
            return old if is_plain else None
        return None if found.op == op.SampledImage and found.block is not self.out.block else found

    def define(self, old: Inst, references: list[Reference]) -> None:
        """A pointer that can only be to one place gets its access chain here, where the old one stood."""
        self.traced[old] = references
        choices = references[0].choices
        if old.type.is_pointer and len(choices) == 1 and self.is_addressable(choices[0].place):
            made_from = len(self.out.block.insts)
            pointer = self.values[old] = self.pointer_for(old, choices[0])
            if len(self.out.block.insts) > made_from:
                pointer.names = old.names

    def is_addressable(self, place: TracedPlace) -> bool:
        root = place.root
        if not root.is_real or self.places.is_split(place):
            return False
        return not self.known.is_erased(self.instance, root)

    def root_value(self, root: Root) -> Inst:
        return self.passed.get(root) or self.values.get(root.value) or self.output.renewed.get(root.value, root.value)

    def pointer_type(self, root: Root) -> Inst:
        """The type with which a root is declared or passed."""
        if not root.cells:
            return root.type
        return self.module.types.pointer(root.storage_class, self.tokens.lowered(root.type.pointee))

    def untyped_pointer(self, storage_class: int) -> Inst:
        return self.module.types.get(op.TypeUntypedPointerKHR, [literal(storage_class)])

    def pointer_for(self, old: Inst, choice: Choice) -> Inst:
        """What stands for `old` where it has this place. If it was untyped, its users may rely on that."""
        pointer = self.pointer(choice, is_non_uniform=self.fact(old)[0].is_non_uniform)
        return self._untyped(pointer) if is_untyped(old.type) else pointer

    def pointer(self, choice: Choice, *, is_non_uniform: bool) -> Inst:
        """A legal pointer to the place, or the handle itself where that is the root. It is untyped past a view."""
        place, whole = choice.place, self.places.whole(choice.place.root)
        is_marked = is_non_uniform and place.has_descriptor_index
        base, base_type = self._root_pointer(place.root, choice.indices), whole.type
        indices: list[Inst] = []
        used = whole.slots
        for step in place.path():
            if step.parent is not None and self.places.is_split(step.parent):
                base = base if self.places.is_split(step) else self.output.resources.variable(step)
            elif step.step == VIEW:
                base = self._untyped(self._chain(base, base_type, indices, is_marked=is_marked))
                base_type, indices = step.type, []
            elif step.step == INDEXED:
                indices.append(choice.indices[used])
                used += 1
            elif step.step != TEXEL:
                indices.append(self.cursor.constant(step.step))
        base = self._chain(base, base_type, indices, is_marked=is_marked)
        if place.step == TEXEL:
            base = self._marked(self._texel_pointer(base, place, choice.indices[used:]), is_non_uniform=is_marked)
        return base

    def load(self, choice: Choice, *, is_marked: bool) -> Inst:
        pointer = self.pointer(choice, is_non_uniform=is_marked)
        if not pointer.type.is_pointer:
            return pointer
        return self._marked(self.cursor.compute(op.Load, choice.place.type, [pointer]), is_non_uniform=is_marked)

    def handle(self, old: Inst, choices: list[Choice]) -> Inst:
        """Load a handle. A sampled image has a second choice, for a sampler that is bound separately."""
        fact = self.fact(old)
        marks = [
            targets.is_non_uniform and choice.place.has_descriptor_index
            for targets, choice in zip(fact, choices, strict=True)
        ]
        image = self._loaded(choices[0], is_marked=marks[0])
        has_sampler = len(choices) > 1 and choices[1].place.root.kind != NULL
        if image.type.op == op.TypeSampledImage and (has_sampler or old.type.op == op.TypeImage):
            image = self._marked(self.cursor.compute(op.Image, image.type.element, [image]), is_non_uniform=marks[0])
        if not has_sampler:
            return image
        of_type = (
            old.type if old.type.element is image.type else self.module.types.get(op.TypeSampledImage, [image.type])
        )
        combined = self.cursor.compute(op.SampledImage, of_type, [image, self._loaded(choices[1], is_marked=marks[1])])
        return self._marked(combined, is_non_uniform=marks[0] or marks[1])

    def temporary(self, pointer_type: Inst) -> Inst:
        variable = Inst(op.Variable, pointer_type, [literal(pointer_type.storage_class)])
        is_local = pointer_type.storage_class == StorageClass.Function
        (self.cursor.variables if is_local else self.module.globals).append(variable)
        return variable

    def refusal(self, use: Inst, operand: int, root: Root, rule: str, message: str, help: str) -> InputError:
        return refusal(self.known, self.instance, use, operand, root, rule, message, help)

    def _loaded(self, choice: Choice, *, is_marked: bool) -> Inst:
        root = choice.place.root
        if root.kind == ADDRESSED:
            return self.cursor.compute(root.value.op, root.type, [self.encoder.pack(choice.indices)])
        return self.load(choice, is_marked=is_marked)

    def _root_pointer(self, root: Root, indices: list[Inst]) -> Inst:
        if root.slot is None:
            return self.root_value(root)
        slot = self.pointer(Choice(root.slot, 0, indices), is_non_uniform=False)
        buffer = self.cursor.compute(op.BufferPointerEXT, root.type, [slot])
        buffer.annotations = root.value.annotations
        return buffer

    def _chain(self, base: Inst, base_type: Inst, indices: list[Inst], *, is_marked: bool) -> Inst:
        if not indices:
            return base
        if is_untyped(base.type):
            chain = self.cursor.compute(op.UntypedAccessChainKHR, base.type, [base_type, base, *indices])
        else:
            pointer_type = self.module.types.pointer(base.type.storage_class, type_at(base.type.pointee, indices))
            chain = self.cursor.compute(op.AccessChain, pointer_type, [base, *indices])
        return self._marked(chain, is_non_uniform=is_marked)

    def _untyped(self, pointer: Inst) -> Inst:
        if is_untyped(pointer.type):
            return pointer
        of_type = self.untyped_pointer(pointer.type.storage_class)
        chain = self.cursor.compute(op.UntypedAccessChainKHR, of_type, [pointer.type.pointee, pointer])
        return self._marked(chain, is_non_uniform=pointer.has_decoration(Decoration.NonUniform))

    def _texel_pointer(self, image: Inst, texel: TracedPlace, indices: list[Inst]) -> Inst:
        site = texel.site
        coordinate = self.encoder.pack([self.cursor.as_uint(lane) for lane in indices[:-1]])
        sample = site.args[-1] if site.args[-1].is_constant else indices[-1]
        if site.op == op.ImageTexelPointer and not is_untyped(image.type):
            return self.cursor.compute(op.ImageTexelPointer, site.type, [image, coordinate, sample])
        assert texel.parent is not None
        operands = [texel.parent.type, self._untyped(image), coordinate, sample]
        return self.cursor.compute(op.UntypedImageTexelPointerEXT, self.untyped_pointer(StorageClass.Image), operands)

    def _marked(self, inst: Inst, *, is_non_uniform: bool) -> Inst:
        if is_non_uniform:
            inst.decorate(Decoration.NonUniform)
        return inst
