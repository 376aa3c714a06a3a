"""Rewriting the instructions that make one reference from another, and those that compare two."""

from __future__ import annotations

from spirula._core.grammar import Decoration, op
from spirula._core.grammar.opset import ACCESS_CHAINS, UNTYPED_ACCESS_CHAINS
from spirula._core.ir.builder import type_at
from spirula._core.ir.nodes import NOTHING, Inst, literal
from spirula._core.legalize.emit.frame import Frame
from spirula._core.legalize.emit.references import Choice, Reference
from spirula._core.legalize.trace.carriers import is_untyped
from spirula._core.legalize.trace.paths import (
    buffer_of,
    cast_place,
    chain_start,
    indices_of,
    moves_along,
    offset_place,
    texel_of,
)
from spirula._core.legalize.trace.places import FORGED, INDEXED, TracedPlace, may_overlap


def rewrite_chain(frame: Frame, chain: Inst) -> None:
    source = frame.references(chain.base)[0]
    starts = [Choice(chain_start(frame.known, each.place, chain), each.case, each.indices) for each in source.choices]
    moved = [start for start in starts if moves_along(start.place, chain)]
    entered = [start for start in starts if not moves_along(start.place, chain)]
    indices = indices_of(chain)
    reference = _walked(frame, chain, Reference(entered, source.selector), indices)
    if moved:
        shifted = _walked(frame, chain, _offset(frame, chain, Reference(moved, source.selector)), indices[1:])
        reference = Reference(reference.choices + shifted.choices, shifted.selector)
    base = frame.direct(chain.base)
    if base is None or not (
        chain.op in UNTYPED_ACCESS_CHAINS or (chain.op in ACCESS_CHAINS and not is_untyped(base.type))
    ):
        frame.define(chain, [reference])
        return
    frame.values[chain] = _kept_chain(frame, chain, base)
    frame.traced[chain] = [reference]


def _kept_chain(frame: Frame, chain: Inst, base: Inst) -> Inst:
    """The same chain on a base that is legal, with the type that it really has."""
    indices, storage_class = [frame.value(index) for index in indices_of(chain)], base.type.storage_class
    kept = frame.cursor.spare(frame.copy(chain, [*chain.args[: -len(indices) - 1], base, *indices]))
    pointee = type_at(base.type.pointee, indices) if chain.op in ACCESS_CHAINS else NOTHING
    if chain.type.storage_class != storage_class or chain.type.pointee is not pointee:
        is_typed = pointee is not NOTHING
        kept.type = (
            frame.module.types.pointer(storage_class, pointee) if is_typed else frame.untyped_pointer(storage_class)
        )
    mark_non_uniform(frame, chain, kept)
    return kept


def _walked(frame: Frame, chain: Inst, reference: Reference, indices: list[Inst]) -> Reference:
    for index in indices:
        reference = _stepped(frame, reference, index, frame.known.site(chain))
    return reference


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
        first_case = choice.case * widest if len(reference.choices) > 1 or widest == 1 else 0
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
    offset = cursor.as_uint(frame.value(indices_of(chain)[0]))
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
        place = cast_place(frame.known, choice.place, cast)
        choices.append(Choice(place, choice.case, choice.indices + [zero] * (place.slots - choice.place.slots)))
    frame.define(cast, [Reference(choices, reference.selector)])


def rewrite_texel_pointer(frame: Frame, inst: Inst, reference: Reference) -> None:
    image, coordinate, sample = inst.args[-3], frame.value(inst.args[-2]), frame.value(inst.args[-1])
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
    if direct is None or is_untyped(direct.type) != is_untyped(image.type) or inst in frame.instance.texel_images:
        frame.define(inst, references)
    else:
        frame.traced[inst] = references
        frame.values[inst] = frame.cursor.spare(frame.copy(inst, [*inst.args[:-3], direct, coordinate, sample]))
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


def rewrite_buffer_pointer(frame: Frame, access: Inst) -> None:
    slots = frame.references(access.args[0])[0]
    choices = [Choice(buffer_of(frame.known, each.place, access), each.case, each.indices) for each in slots.choices]
    frame.traced[access] = [Reference(choices, slots.selector)]
    if len(choices) == 1 and choices[0].place.root.is_real:
        slot = frame.direct(access.args[0]) or frame.pointer_for(access.args[0], slots.choices[0])
        frame.values[access] = frame.cursor.spare(frame.copy(access, [slot]))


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
    _require_one_type(frame, inst, first, second)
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


def _require_one_type(frame: Frame, comparison: Inst, first: Reference, second: Reference) -> None:
    """Paths only tell addresses apart where both read the variable as the same type."""
    has_untyped = any(is_untyped(arg.type) for arg in comparison.args)
    shared = {choice.place.root for choice in first.choices} & {choice.place.root for choice in second.choices}
    for place in [choice.place for choice in first.choices + second.choices]:
        if place.root in shared and place.root.is_real and (has_untyped or place.views):
            message = "untyped pointers into one variable can only be compared as variable pointers"
            raise frame.refusal(comparison, 0, place.root, "pointer-use", message, "compare indices")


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
