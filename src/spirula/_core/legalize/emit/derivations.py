"""Rewriting the instructions that make one reference from another, and those that compare two."""

from __future__ import annotations

from spirula._core.grammar import Decoration, op
from spirula._core.grammar.opset import OFFSET_CHAINS
from spirula._core.ir.builder import type_at
from spirula._core.ir.nodes import Inst, literal
from spirula._core.legalize.emit.frame import Frame
from spirula._core.legalize.emit.references import Choice, Reference
from spirula._core.legalize.trace.flow import leading_depth, offset_place, texel_of
from spirula._core.legalize.trace.heaps import heap_chains, heap_indices
from spirula._core.legalize.trace.places import FORGED, INDEXED, TracedPlace, may_overlap


def rewrite_chain(frame: Frame, chain: Inst) -> None:
    reference = frame.references(chain.base)[0]
    indices = chain.indices
    if chain.op in OFFSET_CHAINS:
        reference = _offset(frame, chain, reference)
        indices = indices[1:]
    for index in indices:
        reference = _stepped(frame, reference, index, frame.known.site(chain))
    base = frame.direct(chain.base)
    if base is None or chain.op in OFFSET_CHAINS:
        frame.define(chain, [reference])
        return
    new_indices = [frame.value(index) for index in indices]
    kept = frame.values[chain] = frame.cursor.spare(frame.copy(chain, [base, *new_indices]))
    storage_class, pointee = base.type.storage_class, type_at(base.type.pointee, new_indices)
    if chain.type.storage_class != storage_class or chain.type.pointee is not pointee:
        kept.type = frame.module.types.pointer(storage_class, pointee)
    mark_non_uniform(frame, chain, kept)
    frame.traced[chain] = [reference]


def mark_non_uniform(frame: Frame, old: Inst, new: Inst) -> None:
    for targets in frame.fact(old):
        if targets.is_non_uniform and any(place.has_descriptor_index for place in targets.places):
            new.decorate(Decoration.NonUniform)


def _stepped(frame: Frame, reference: Reference, index: Inst, site: Inst) -> Reference:
    value = frame.value(index)
    reached = [frame.places.steps(choice.place, index, site) for choice in reference.choices]
    widest = max([len(steps) for steps in reached], default=1)
    selector = reference.selector
    if widest > 1:
        selector = _fanned_out(frame, reference, value, reached, widest)
    choices: list[Choice] = []
    for choice, steps in zip(reference.choices, reached, strict=True):
        first_case = choice.case * widest if len(reference.choices) > 1 else 0
        for number, place in enumerate(steps):
            indices = [*choice.indices, value] if place.slots > choice.place.slots else choice.indices
            choices.append(Choice(place, first_case + number, indices))
    return Reference(choices, selector)


def _fanned_out(frame: Frame, reference: Reference, index: Inst, reached: list[list[TracedPlace]], widest: int) -> Inst:
    """A run-time index into an array that is split becomes part of the selector."""
    cursor = frame.cursor
    element = cursor.as_uint(index)
    if len(reference.choices) == 1:
        return element
    offsets = [element if len(steps) > 1 else cursor.constant(0) for steps in reached]
    scaled = cursor.compute(op.IMul, cursor.uint, [reference.selector, cursor.constant(widest)])
    return cursor.add(scaled, frame.encoder.by_choice(reference, offsets))


def _offset(frame: Frame, chain: Inst, reference: Reference) -> Reference:
    cursor = frame.cursor
    offset = cursor.as_uint(frame.value(chain.args[1]))
    sums: dict[Inst, Inst] = {}
    choices: list[Choice] = []
    for choice in reference.choices:
        place = offset_place(frame.known, choice.place, chain)
        assert place is not None
        if place.step != INDEXED:
            choices.append(choice)
            continue
        was_indexed = choice.place.step == INDEXED
        element = choice.indices[-1] if was_indexed else cursor.constant(choice.place.step)
        if element not in sums:
            sums[element] = cursor.add(cursor.as_uint(element), offset)
        outer = choice.indices[:-1] if was_indexed else choice.indices
        choices.append(Choice(place, choice.case, [*outer, sums[element]]))
    return Reference(choices, reference.selector)


def rewrite_cast(frame: Frame, cast: Inst) -> None:
    reference = frame.references(cast.base)[0]
    zero = frame.cursor.constant(0)
    choices: list[Choice] = []
    for choice in reference.choices:
        place = choice.place
        for _ in range(leading_depth(place.type, cast.type.pointee)):
            place = frame.places.steps(place, zero, frame.known.site(cast))[0]
        choices.append(Choice(place, choice.case, choice.indices + [zero] * (place.slots - choice.place.slots)))
    frame.define(cast, [Reference(choices, reference.selector)])


def rewrite_texel_pointer(frame: Frame, inst: Inst, reference: Reference) -> None:
    image, coordinate, sample = inst.args[0], frame.value(inst.args[1]), frame.value(inst.args[2])
    lanes = [coordinate]
    if coordinate.type.op == op.TypeVector:
        component, count = coordinate.type.element, coordinate.type.lanes
        lanes = [frame.cursor.compute(op.CompositeExtract, component, [coordinate, literal(n)]) for n in range(count)]
    choices: list[Choice] = []
    for choice in reference.choices:
        texel = texel_of(frame.known, choice.place, inst)
        choices.append(
            choice if texel is choice.place else Choice(texel, choice.case, [*choice.indices, *lanes, sample])
        )
    references = [Reference(choices, reference.selector)]
    direct = frame.direct(image)
    if direct is None or inst in frame.instance.texel_images:
        frame.define(inst, references)
    else:
        frame.traced[inst] = references
        frame.values[inst] = frame.cursor.spare(frame.copy(inst, [direct, coordinate, sample]))
        mark_non_uniform(frame, inst, frame.values[inst])


def rewrite_handle(frame: Frame, inst: Inst) -> None:
    """OpSampledImage and OpImage stay where they are if their operands are legal, and are else made at each use."""
    references = [frame.references(arg)[0] for arg in inst.args]
    frame.traced[inst] = references
    operands: list[Inst] = []
    for arg in inst.args:
        direct = frame.direct(arg)
        if direct is None or direct.type is not arg.type:
            return
        operands.append(direct)
    frame.values[inst] = frame.cursor.spare(frame.copy(inst, operands))
    mark_non_uniform(frame, inst, frame.values[inst])


def rewrite_addressed(frame: Frame, conversion: Inst) -> None:
    cursor, address = frame.cursor, frame.value(conversion.args[0])
    halves = cursor.module.types.vector(cursor.uint, 2)
    packed = address if address.type is halves else cursor.compute(op.Bitcast, halves, [address])
    indices = [frame.encoder.word(packed, 0), frame.encoder.word(packed, 1)]
    frame.traced[conversion] = [Reference([Choice(frame.places.addressed(conversion), 0, indices)])]
    frame.values[conversion] = cursor.spare(frame.copy(conversion, [address]))


def rewrite_heap_access(frame: Frame, access: Inst) -> None:
    places = frame.places
    indices = [frame.value(index) for index in heap_indices(access)]
    frame.traced[access] = [Reference([Choice(places.whole(places.in_heap(access)), 0, indices)])]
    if access.type.op == op.TypeSampledImage:
        frame.traced[access].append(Reference([Choice(places.null, 0, [])]))
    frame.values[access] = frame.cursor.spare(frame.copy(access, [frame.value(arg) for arg in access.args]))
    for chain in heap_chains(access):
        frame.cursor.spare(frame.value(chain))


def rewrite_select(frame: Frame, select: Inst) -> None:
    fact = frame.fact(select)
    condition = frame.value(select.condition)
    if_true, if_false = frame.words(select.if_true, fact), frame.words(select.if_false, fact)
    words = [frame.cursor.select(condition, one, other) for one, other in zip(if_true, if_false, strict=True)]
    frame.define_words(select, words)


def rewrite_comparison(frame: Frame, inst: Inst) -> None:
    """Two pointers are equal if they have chosen one path in one root, with equal indices."""
    cursor = frame.cursor
    first, second = frame.references(inst.args[0])[0], frame.references(inst.args[1])[0]
    for position, reference in enumerate([first, second]):
        for choice in reference.choices:
            if choice.place.root.kind == FORGED:
                message = "this pointer comes from no variable, so it can't be compared"
                raise frame.refusal(inst, position, choice.place.root, "forged-pointer", message, "compare indices")
    if inst.op == op.PtrDiff:
        steps = cursor.compute(op.ISub, cursor.uint, [_last_index(frame, first), _last_index(frame, second)])
        is_same_width = inst.type.width == 32
        frame.values[inst] = cursor.compute(op.Bitcast if is_same_width else op.SConvert, inst.type, [steps])
        return
    false = frame.module.constants.false()
    answers: list[Inst] = []
    for one in first.choices:
        matches = [other for other in second.choices if _can_be_equal(one.place, other.place)]
        outcomes = [_indices_equal(frame, one, other) for other in matches]
        if len(matches) < len(second.choices) or not matches:
            outcomes.append(false)
        answers.append(cursor.pick(second.selector, [other.case for other in matches], outcomes))
    equal = frame.encoder.by_choice(first, answers or [false])
    frame.values[inst] = equal if inst.op == op.PtrEqual else cursor.compute(op.LogicalNot, inst.type, [equal])


def _can_be_equal(one: TracedPlace, other: TracedPlace) -> bool:
    return one.root is other.root and len(one.path()) == len(other.path()) and may_overlap(one, other)


def _all_indices(frame: Frame, choice: Choice) -> list[Inst]:
    remaining = iter(choice.indices)
    path = choice.place.path()
    indices = [next(remaining) if step.step == INDEXED else frame.cursor.constant(max(0, step.step)) for step in path]
    return [frame.cursor.as_uint(index) for index in [*indices, *remaining]]


def _indices_equal(frame: Frame, one: Choice, other: Choice) -> Inst:
    cursor, constants = frame.cursor, frame.module.constants
    equal = constants.true()
    for left, right in zip(_all_indices(frame, one), _all_indices(frame, other), strict=False):
        equal = cursor.select(equal, cursor.equals(left, right), constants.false())
    return equal


def _last_index(frame: Frame, reference: Reference) -> Inst:
    zero = frame.cursor.constant(0)
    lasts = [[zero, *_all_indices(frame, choice)][-1] for choice in reference.choices]
    return frame.encoder.by_choice(reference, lasts or [zero])
