"""How each instruction but a call passes places on: from operands to results, and into and out of holders.

A holder's contents are everything that is ever stored to it in one instance, whatever the order. That is safe, since
the tag that is stored with a reference decides at run time; it only costs branches that the optimizer can remove.
"""

from __future__ import annotations

from spirula._core.errors import InputError
from spirula._core.grammar import Capability, Decoration, op
from spirula._core.grammar.opset import CHAINS, UNDEFINED_VALUES, UNTYPED_CHAINS, OpSet
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Function
from spirula._core.ir.describe import quoted
from spirula._core.ir.nodes import Inst
from spirula._core.ir.phis import values_of
from spirula._core.legalize.needs import RAY_OBJECTS
from spirula._core.legalize.refusals import place_name, plain_refusal, refusal
from spirula._core.legalize.trace.agenda import Agenda
from spirula._core.legalize.trace.budget import FEW_CHOICES, MAX_TRACED_CHOICES, check_choice_count
from spirula._core.legalize.trace.carriers import is_aggregate
from spirula._core.legalize.trace.instances import Instance
from spirula._core.legalize.trace.knowledge import Knowledge, absorb_at
from spirula._core.legalize.trace.paths import (
    TEXEL_POINTERS,
    buffer_of,
    cast_place,
    chain_start,
    indices_of,
    moves_along,
    offset_place,
    seen_as,
    texel_of,
)
from spirula._core.legalize.trace.places import (
    FORGED,
    GLOBAL,
    LOCAL,
    NULL,
    STAND_IN,
    VALUE,
    Fact,
    Root,
    Targets,
    TracedPlace,
    empty_fact,
)
from spirula._core.legalize.trace.pools import Pool
from spirula._core.legalize.types.sizes import check_part_count
from spirula._core.semantics.contents import without_arrays

COPIES: Final = OpSet(op.CopyObject, op.CopyLogical, op.Bitcast)
_DERIVES_POINTER: Final = CHAINS.plus(op.CopyObject, op.Bitcast)


@final
class Flow:
    """`promotions` are the locals that must become Private before the analysis can be right."""

    def __init__(self, known: Knowledge) -> None:
        self.known = known
        self.carriers = known.carriers
        self.places = known.places
        self.promotions: dict[Inst, None] = {}
        self.agenda = Agenda(known)
        self._grown_pools: set[tuple[Instance, Pool]] = set()
        self._choices = 0
        in_cycles = [call.callee for call in known.graph.recursive_calls]
        self.recursive = dict.fromkeys(known.graph.reachable_from(in_cycles))

    def evaluate(self, instance: Instance, inst: Inst) -> None:
        code = inst.op
        pool = self.known.pools.get(inst.pointer if code == op.Store else inst) if self.known.pools else None
        if pool is not None and code != op.Variable and (code != op.Store or inst.pointer.op == op.Variable):
            self._fill_pool(instance, inst, pool)
        elif code == op.Store:
            fact = self.known.fact(instance, inst.stored)
            self._store(instance, inst, inst.pointer, fact, may_diverge=inst not in self.known.plain_stores)
        elif code == op.CopyMemory:
            fact = empty_fact(self.carriers.cells(inst.source.type.pointee))
            self._load(instance, inst, 1, fact)
            instance.facts[inst] = fact
            self._store(instance, inst, inst.pointer, fact, may_diverge=True)
        elif code == op.Variable:
            if inst.initializer is not None and self.carriers.is_holder(inst.type):
                self._store(instance, inst, inst, self.known.fact(instance, inst.initializer), may_diverge=False)
        elif code == op.ReturnValue:
            if instance.returned and not instance.is_fixed:
                self._return(instance, inst)
        elif self.carriers.cells(inst.type):
            self.note(instance, inst, grew=self._derive(instance, inst, self.known.fact(instance, inst)))
        elif code in _DERIVES_POINTER and inst.type.is_pointer and self.known.is_tracked(instance, inst.base):
            self.note(instance, inst, grew=self._derive(instance, inst, instance.facts.setdefault(inst, [Targets()])))

    def note(self, instance: Instance, value: Inst, *, grew: bool) -> None:
        if grew:
            self.agenda.value_grew(instance, value)

    def _fill_pool(self, instance: Instance, link: Inst, pool: Pool) -> None:
        """What costs a step for each place is left to the pool's first value, once for a whole round of growth."""
        first, code = pool.values[0], link.op
        fact = self.known.fact(instance, first)
        if code == op.Load or code == op.Store:
            self.known.contents(instance, self.places.root(link.pointer))
        sources = [] if code == op.Load else [link.stored] if code == op.Store else _merged_values(link)
        grew = False
        for value in sources:
            grew = self._absorb(link, fact, 0, self.known.fact(instance, value)) or grew
        for targets in fact if link.has_decoration(Decoration.NonUniform) else []:
            grew = targets.mark_non_uniform() or grew
        if grew:
            self._grown_pools.add((instance, pool))
            self.agenda.wake(instance, first)
        elif link is first and not instance.is_first_pass and (instance, pool) in self._grown_pools:
            self._grown_pools.remove((instance, pool))
            self._check_merged(instance, first, fact, outlives_block=pool.outlives_block)
            for value in pool.values:
                self.agenda.value_grew(instance, value)

    def become_root(self, instance: Instance, value: Inst) -> bool:
        """Take a reference that legal code produces as it is."""
        if is_aggregate(value.type):
            raise plain_refusal(
                value,
                "fixed-signature",
                f"{quoted(value)} has pointers or handles inside, and comes from code that can't be changed",
                "pass them as separate arguments, or link the modules before legalizing",
            )
        return absorb_at(self.known.fact(instance, value), 0, self.known.root_fact(self.places.root(value)))

    def write(self, instance: Instance, at: Inst, holder: Root, start: int, fact: Fact, *, may_diverge: bool) -> None:
        contents = self.known.contents(instance, holder)
        outlives_call = holder.kind == GLOBAL or not owns(instance.function, holder)
        grew = False
        for index, targets in enumerate(fact):
            cell = contents[start + index]
            for place in list(targets.places):
                root = place.root
                self._require_everywhere(instance, at, root)
                if root.is_passed and (holder.kind == GLOBAL or (outlives_call and owns(instance.function, root))):
                    self.escape(instance, at, root)
                else:
                    grew = cell.add(place) or grew
            if targets.is_non_uniform or (may_diverge and self._needs_mark(targets)):
                grew = cell.mark_non_uniform() or grew
        if grew:
            self.agenda.contents_grew(instance, holder)
            instance.has_news_for_callers = instance.has_news_for_callers or (outlives_call and holder.is_passed)

    def escape(self, instance: Instance, at: Inst, root: Root) -> None:
        """A pointer into `root` goes where its variable can't be passed."""
        if root.kind == STAND_IN and not root.is_foreign:
            instance.has_news_for_callers = instance.has_news_for_callers or root not in instance.escaping
            instance.escaping[root] = None
        elif root.kind == LOCAL and self.can_promote(root):
            self.promotions[root.value] = None
        else:
            name = place_name(instance, self.places.whole(root))
            if root.kind == LOCAL and self._is_made_again(root):
                message = f"{name} outlives its function, which may be called again while it is in use"
                raise plain_refusal(at, "pointer-escapes", message, "declare it in the caller, and pass it in")
            why = "each level of recursion has its own" if root.kind == LOCAL else "it is not a variable of this module"
            message = f"a pointer to {name} is kept where only module-scope variables can be named, and {why}"
            help = "keep an index instead of the pointer"
            raise self._refusal(instance, at, root, "pointer-escapes", message, help)

    def can_promote(self, root: Root) -> bool:
        """Without recursion a local exists only once for each invocation, just as a Private variable does."""
        if root.is_foreign or Capability.Shader not in self.known.capabilities:
            return False
        if root.kind == LOCAL and self._is_made_again(root):
            return False
        return root.kind != LOCAL or root.value.parent.function not in self.recursive

    def _is_made_again(self, local: Root) -> bool:
        """A ray query that is handed out of its function lives on, so the next call would need another."""
        return without_arrays(local.type.pointee).op in RAY_OBJECTS and self.known.repetition.repeats(local.value)

    def _derive(self, instance: Instance, inst: Inst, result: Fact) -> bool:
        code = inst.op
        if code in CHAINS:
            grew = self._chain(instance, inst, result[0])
        elif code == op.BufferPointerEXT:
            grew = self._take_buffer(instance, inst, result[0])
        elif code == op.Load:
            grew = self._load(instance, inst, 0, result)
        elif code == op.Phi or code == op.Select:
            grew = self._merge(instance, inst, result)
        elif is_aggregate(inst.type) or code == op.CompositeExtract:
            grew = self._rearrange(instance, inst, result)
        else:
            grew = self._convert(instance, inst, result)
        is_marked = inst.has_decoration(Decoration.NonUniform)
        for targets in result:
            if is_marked or (inst in self.known.past_loops and self._needs_mark(targets)):
                grew = targets.mark_non_uniform() or grew
            if grew and len(targets.places) > FEW_CHOICES:
                self._choices += len(targets.places)
                check_choice_count(inst, self._choices, MAX_TRACED_CHOICES)
        return grew

    def _convert(self, instance: Instance, inst: Inst, result: Fact) -> bool:
        code, known = inst.op, self.known
        if code in UNDEFINED_VALUES:
            return False
        if code == op.Bitcast and inst.base.type.is_pointer:
            return self._follow(instance, inst, result[0])
        if code == op.CopyObject:
            return self._absorb(inst, result, 0, known.fact(instance, inst.base))
        if code == op.SampledImage:
            return absorb_at(result, 0, known.fact(instance, inst.args[0])[:1] + known.fact(instance, inst.args[1]))
        if code == op.Image:
            return result[0].absorb(known.fact(instance, inst.args[0])[0])
        if code in TEXEL_POINTERS:
            images = known.fact(instance, inst.args[-3])[0]
            if code == op.ImageTexelPointer and any(place.root.cells for place in images.places):
                held = instance.texel_images.setdefault(inst, [Targets()])
                self._load(instance, inst, 0, held)
                images = held[0]
            grew = images.is_non_uniform and result[0].mark_non_uniform()
            for place in images.places:
                grew = result[0].add(texel_of(known, place, inst)) or grew
            return grew
        if code == op.ConvertUToAccelerationStructureKHR:
            return result[0].add(self.places.addressed(inst))
        if code == op.ConvertUToPtr or code == op.Bitcast:
            return result[0].add(self.places.whole(self.places.root(inst, FORGED)))
        return self.become_root(instance, inst)

    def _follow(self, instance: Instance, inst: Inst, result: Targets) -> bool:
        """A cast or an OpBufferPointerEXT."""
        source = self.known.fact(instance, inst.args[0])[0]
        grew = source.is_non_uniform and result.mark_non_uniform()
        for place in list(source.places):
            reached = (cast_place if inst.op == op.Bitcast else buffer_of)(self.known, place, inst)
            grew = result.add(reached) or grew
        return grew

    def _take_buffer(self, instance: Instance, access: Inst, result: Targets) -> bool:
        slots = self.known.fact(instance, access.args[0])[0]
        passed = [place.root for place in slots.places if place.root.is_passed]
        if passed and slots.only is None:
            message = "this slot of a heap is chosen at run time, and one choice comes from code that can't be changed"
            help = "pass an index into the heap, or link the modules before legalizing"
            raise refusal(self.known, instance, access, 0, passed[0], "pointer-use", message, help)
        return self.become_root(instance, access) if passed else self._follow(instance, access, result)

    def _chain(self, instance: Instance, chain: Inst, result: Targets) -> bool:
        base = self.known.fact(instance, chain.base)[0]
        indices = indices_of(chain)
        grew = False
        for place in list(base.places):
            start = chain_start(self.known, place, chain)
            is_moved = moves_along(start, chain)
            places = [self._offset(instance, chain, start) if is_moved else start]
            for index in indices[int(is_moved) :]:
                places = [step for each in places for step in self._steps(instance, chain, each, index)]
            for reached in places:
                grew = result.add(reached) or grew
        if base.is_non_uniform or any(index.has_decoration(Decoration.NonUniform) for index in indices):
            grew = result.mark_non_uniform() or grew
        return grew

    def _steps(self, instance: Instance, chain: Inst, place: TracedPlace, index: Inst) -> list[TracedPlace]:
        steps = self.places.steps(place, index, self.known.site(chain))
        if not steps:
            message = f"this access chain doesn't fit {place_name(instance, place)}, a {quoted(place.type)}"
            help = "the pointer's type must have the same members as what it points to"
            raise self._refusal(instance, chain, place.root, "pointee-mismatch", message, help)
        return steps

    def _offset(self, instance: Instance, chain: Inst, place: TracedPlace) -> TracedPlace:
        moved = offset_place(self.known, place, chain)
        if moved is None:
            message = f"this pointer is moved along from {place_name(instance, place)}, which is no array element"
            if place.parent is not None and place.parent.type.is_array:
                message = f"this pointer's steps don't match the elements around {place_name(instance, place)}"
            help = "point at an element of an array, or index the containing variable"
            raise self._refusal(instance, chain, place.root, "pointer-offset", message, help)
        return moved

    def _merge(self, instance: Instance, inst: Inst, result: Fact) -> bool:
        grew = False
        for value in _merged_values(inst):
            grew = self._absorb(inst, result, 0, self.known.fact(instance, value)) or grew
        return self._check_merged(instance, inst, result, outlives_block=inst.op == op.Phi) or grew

    def _check_merged(self, instance: Instance, inst: Inst, result: Fact, *, outlives_block: bool) -> bool:
        grew = False
        for targets in result:
            if self._needs_mark(targets):
                grew = targets.mark_non_uniform() or grew
            if outlives_block:
                for place in targets.places:
                    self._require_everywhere(instance, inst, place.root)
        return grew

    def _rearrange(self, instance: Instance, inst: Inst, result: Fact) -> bool:
        code, known = inst.op, self.known
        if code == op.CompositeExtract:
            start = self._start_of(inst.composite.type, inst.indices)
            return absorb_at(result, 0, known.fact(instance, inst.composite)[start : start + len(result)])
        if code in COPIES:
            return self._absorb(inst, result, 0, known.fact(instance, inst.base))
        grew = False
        if code == op.CompositeConstruct:
            for index, part in enumerate(inst.args):
                if self.carriers.cells(part.type):
                    start = self.carriers.offsets(inst.type, index)[0]
                    grew = self._absorb(inst, result, start, known.fact(instance, part)) or grew
        elif code == op.CompositeInsert:
            grew = self._absorb(inst, result, 0, known.fact(instance, inst.composite))
            if self.carriers.cells(inst.inserted.type):
                start = self._start_of(inst.type, inst.indices)
                grew = self._absorb(inst, result, start, known.fact(instance, inst.inserted)) or grew
        elif code not in UNDEFINED_VALUES:
            return self.become_root(instance, inst)
        return grew

    def _start_of(self, aggregate: Inst, indices: list[Inst]) -> int:
        start = 0
        for index in indices:
            start += self.carriers.offsets(aggregate, index.value)[0]
            aggregate = aggregate.part(index.value)
        return start

    def _absorb(self, at: Inst, fact: Fact, start: int, part: Fact) -> bool:
        if start + len(part) > len(fact):
            raise _shape_refusal(at)
        return absorb_at(fact, start, part)

    def _load(self, instance: Instance, load: Inst, operand: int, result: Fact) -> bool:
        pointer = load.args[operand]
        if not self.known.is_tracked(instance, pointer) and load.type.is_handle:
            return self.become_root(instance, load)
        source = self.known.fact(instance, pointer)[0]
        grew = False
        held = load.type if load.op == op.Load else pointer.type.pointee
        for place in [seen_as(self.known, each, pointer, held) for each in source.places]:
            root = place.root
            if root.kind == NULL:
                continue
            if root.kind == FORGED:
                grew = result[0].add(place) or grew
            elif self.carriers.cells(place.type) != len(result):
                raise _shape_refusal(load)
            elif root.cells:
                contents = self.agenda.read(instance, load, root)
                for start in place.cells:
                    grew = absorb_at(result, 0, contents[start : start + len(result)]) or grew
            else:
                grew = self._load_resources(load, place, result) or grew
        is_indexed = len(source.places) > 1 or any(place.root.cells and place.slots for place in source.places)
        is_marked = source.is_non_uniform or pointer.has_decoration(Decoration.NonUniform)
        for targets in result:
            if is_marked or (is_indexed and self._needs_mark(targets)):
                grew = targets.mark_non_uniform() or grew
        return grew

    def _load_resources(self, load: Inst, whole: TracedPlace, result: Fact) -> bool:
        """A handle is the place that it was loaded from. A pointer in memory that we don't follow could be anything."""
        grew = False
        pending = [(whole, 0)]
        part_count = 0
        while pending:
            place, start = pending.pop()
            of_type = place.type
            if of_type.is_handle:
                grew = result[start].add(place) or grew
                if of_type.op == op.TypeSampledImage:
                    grew = result[start + 1].add(self.places.null) or grew
            elif of_type.is_pointer:
                grew = result[start].add(self.places.whole(self.places.root(load, FORGED))) or grew
            elif of_type.part_count < 0:
                message = f"an array of handles is loaded whole, but {quoted(of_type)} has no fixed length"
                raise plain_refusal(load, "unsized-handles", message, "index the array first, or pass a pointer to it")
            else:
                part_count += of_type.part_count
                check_part_count(whole.type, part_count)
                for index in range(of_type.part_count - 1, -1, -1):
                    if self.carriers.cells(of_type.part(index)):
                        part = self.places.element_of_loaded(place, index, self.known.site(load))
                        pending.append((part, start + self.carriers.offsets(of_type, index)[0]))
        return grew

    def _store(self, instance: Instance, store: Inst, pointer: Inst, fact: Fact, *, may_diverge: bool) -> None:
        for place in list(self.known.fact(instance, pointer)[0].places):
            root = place.root
            if not root.is_real:
                continue
            if not root.cells:
                message = f"a pointer or handle is stored to {place_name(instance, place)}, which other code can see"
                help = "only Function, Private and Workgroup variables of this module can keep one; store an index"
                raise refusal(self.known, instance, store, 0, root, "pointer-escapes", message, help)
            if self.carriers.cells(place.type) != len(fact):
                raise _shape_refusal(store)
            for start in place.cells:
                self.write(instance, store, root, start, fact, may_diverge=may_diverge)

    def _return(self, instance: Instance, inst: Inst) -> None:
        fact = self.known.fact(instance, inst.args[0])
        if len(fact) != len(instance.returned):
            raise _shape_refusal(inst)
        has_one_exit = instance.function not in self.known.with_many_exits
        for returned, targets in zip(instance.returned, fact, strict=True):
            for place in targets.places:
                if owns(instance.function, place.root):
                    self.escape(instance, inst, place.root)
                elif returned.add(place):
                    instance.has_news_for_callers = True
            is_marked = targets.is_non_uniform or (not has_one_exit and self._needs_mark(targets))
            if is_marked and returned.mark_non_uniform():
                instance.has_news_for_callers = True

    def _needs_mark(self, targets: Targets) -> bool:
        """Whether a descriptor index that goes through a choice here may come to differ between invocations."""
        for place in targets.places:
            if place.has_descriptor_index and (not place.uniform_steps or self.known.mixed_steps(place)):
                return True
        return False

    def _require_everywhere(self, instance: Instance, at: Inst, root: Root) -> None:
        """Past a phi or a holder, the instruction that made a root may not have run, or may have run again."""
        if root.kind == VALUE and root.value.op != op.FunctionParameter and owns(instance.function, root):
            message = f"{quoted(root.value)} comes from no variable, so it can't be kept or merged"
            raise self._refusal(instance, at, root, "pointer-escapes", message, "make it again where it is used")

    def _refusal(self, instance: Instance, at: Inst, root: Root, rule: str, message: str, help: str) -> InputError:
        operand = 1 if at.op == op.Store or at.op == op.CopyMemory or at.op in UNTYPED_CHAINS else 0
        if at.op == op.FunctionCall or at.op == op.Phi:
            return plain_refusal(at, rule, message, help)
        return refusal(self.known, instance, at, operand, root, rule, message, help)


def _merged_values(inst: Inst) -> list[Inst]:
    return inst.args[1:] if inst.op == op.Select else values_of(inst)


def owns(function: Function, root: Root) -> bool:
    block = root.value.block
    return root.is_passed and block is not None and block.function is function


def _shape_refusal(inst: Inst) -> InputError:
    message = "the two types here don't hold the same pointers and handles"
    return plain_refusal(inst, "pointee-mismatch", message, "give both the same members")
