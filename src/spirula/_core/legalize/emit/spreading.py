"""Making a descriptor index constant, where invocations may disagree on it and the module can't say so.

    %value = OpLoad %uint &pages[%i]     ->     OpSwitch %i: OpLoad %uint &pages[0], OpLoad %uint &pages[1], ...

Each element becomes a choice of its own, which the access then treats like any other.
"""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.hints import Final
from spirula._core.ir.describe import quoted
from spirula._core.ir.nodes import Inst
from spirula._core.legalize.emit.frame import Frame
from spirula._core.legalize.emit.references import Choice, Reference
from spirula._core.legalize.trace.places import TracedPlace

_MAX_ELEMENTS: Final = 64


def spread(frame: Frame, use: Inst, reference: Reference, steps: list[TracedPlace]) -> Reference:
    """`steps` are those of the choices' paths whose indices must go."""
    cursor = frame.cursor
    choices: list[Choice] = []
    selectors: list[Inst] = []
    for choice in reference.choices:
        variants, number = [Choice(choice.place, 0, choice.indices)], cursor.constant(0)
        count = _element_count(choice.place, steps)
        if count < 0 or count > _MAX_ELEMENTS:
            name = quoted(choice.place.root.value)
            reason = "the array is too long to branch on, and the module doesn't declare non-uniform indexing for it"
            frame.output.warn(use, f"assumed that all invocations choose the same element of {name}", reason)
        elif count > 1:
            variants, number = _variants(frame, choice, steps)
        selectors.append(cursor.add(number, cursor.constant(len(choices))))
        for variant in variants:
            variant.case = len(choices)
            choices.append(variant)
    if len(choices) == len(reference.choices):
        return reference
    return Reference(choices, frame.encoder.by_choice(reference, selectors))


def _element_count(place: TracedPlace, steps: list[TracedPlace]) -> int:
    """Negative if a length isn't known."""
    count = 1
    for step in place.path():
        if step.parent is not None and step in steps:
            if step.parent.type.part_count < 0:
                return -1
            count *= step.parent.type.part_count
    return count


def _variants(frame: Frame, choice: Choice, steps: list[TracedPlace]) -> tuple[list[Choice], Inst]:
    """A choice for each element, and the run-time number of the one that is meant."""
    cursor, places = frame.cursor, frame.places
    above = places.whole(choice.place.root)
    reached = [above]
    kept: list[Inst] = []
    number = cursor.constant(0)
    for step in choice.place.path():
        indices = choice.indices[above.slots : step.slots]
        if step in steps:
            length = above.type.part_count
            if len(reached) > 1:
                number = cursor.compute(op.IMul, cursor.uint, [number, cursor.constant(length)])
            number = cursor.add(number, cursor.as_uint(indices[0]))
            reached = [places.child(place, element) for place in reached for element in range(length)]
        else:
            kept += indices
            reached = [places.child(place, step.step, step.site) for place in reached]
        above = step
    return [Choice(place, 0, kept) for place in reached], number
