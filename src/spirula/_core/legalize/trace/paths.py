"""Where one instruction takes a pointer from one place. Tracing and rewriting both ask, so they agree.

An untyped pointer has a place like any other. An instruction that reads it as another type than the place has adds a
*view* to the path, from which an untyped access chain starts again:

    %row = OpUntypedAccessChainKHR %pointer %Table %buffer %0 %i        buffer.rows[]
    %half = OpUntypedAccessChainKHR %pointer %v2uint %row %1            (buffer.rows[] as v2uint)[]
"""

from __future__ import annotations

from spirula._core.grammar import Decoration, op
from spirula._core.grammar.opset import OFFSET_CHAINS, UNTYPED_CHAINS, UNTYPED_OFFSET_CHAINS, OpSet
from spirula._core.hints import Final
from spirula._core.ir.describe import quoted
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.legalize.refusals import plain_refusal
from spirula._core.legalize.trace.carriers import is_aggregate, is_untyped
from spirula._core.legalize.trace.knowledge import Knowledge
from spirula._core.legalize.trace.places import INDEXED, TEXEL, VIEW, TracedPlace

TEXEL_POINTERS: Final = OpSet(op.ImageTexelPointer, op.UntypedImageTexelPointerEXT)
_MAX_VIEWS: Final = 8  # A loop that adds one on each trip would have no end of places.


def seen_as(known: Knowledge, place: TracedPlace, pointer: Inst, of_type: Inst) -> TracedPlace:
    """The place of `pointer`, for an instruction that takes it to hold this type."""
    if place.type is of_type or not place.root.is_real or not (is_untyped(pointer.type) or place.type is NOTHING):
        return place
    if place.step == VIEW and place.parent is not None:
        place = place.parent
    if place.root.cells or known.places.is_split(place):
        message = f"{quoted(pointer)} reads a variable that holds pointers or handles as a {quoted(of_type)}"
        raise plain_refusal(pointer, "pointee-mismatch", message, "give the pointer that variable's type")
    if place.views == _MAX_VIEWS:
        message = f"{quoted(pointer)} may have been read as another type more than {_MAX_VIEWS} times on its way"
        raise plain_refusal(pointer, "too-many-places", message, "keep an index, and start from the variable each time")
    return place if place.type is of_type else known.places.child(place, VIEW, of_type)


def indices_of(chain: Inst) -> list[Inst]:
    return chain.args[2:] if chain.op in UNTYPED_CHAINS else chain.indices


def chain_start(known: Knowledge, place: TracedPlace, chain: Inst) -> TracedPlace:
    """What a chain's first index applies to."""
    if _continues_array(place, chain):
        return place
    return seen_as(known, place, chain.base, chain.args[0] if chain.op in UNTYPED_CHAINS else chain.base.type.pointee)


def moves_along(start: TracedPlace, chain: Inst) -> bool:
    """Whether the first index goes to another element of the array around `start`, and not into it."""
    return chain.op in OFFSET_CHAINS or chain.op in UNTYPED_OFFSET_CHAINS or _continues_array(start, chain)


def _continues_array(place: TracedPlace, chain: Inst) -> bool:
    """Whether an element is read as the start of an array like its own, as a loop that walks along it does."""
    if chain.op not in UNTYPED_CHAINS or chain.op in UNTYPED_OFFSET_CHAINS or len(chain.args) < 3:
        return False
    array = place.parent
    return array is not None and array.type is chain.args[0] and array.type.is_array and place.step != VIEW


def offset_place(known: Knowledge, place: TracedPlace, chain: Inst) -> TracedPlace | None:
    """Where a first index that `moves_along` leads, or None if that can't be said."""
    offset, array = indices_of(chain)[0], place.parent
    if (offset.is_known_scalar and offset.value == 0) or not place.root.is_real:
        return place
    if array is None:
        # A variable is an array of one, so any offset that is ever followed is zero.
        is_alone = not (offset.is_known_scalar or place.root.is_foreign or known.compares_pointers)
        return place if is_alone and not is_untyped(chain.base.type) else None
    if array.type.op == op.TypeStruct or place.step == TEXEL or place.step == VIEW or known.places.is_split(array):
        return None
    stride = chain.base.type.decoration_value(Decoration.ArrayStride)
    actual = array.type.decoration_value(Decoration.ArrayStride)
    is_stride_used = chain.op in UNTYPED_OFFSET_CHAINS or chain.base.type.pointee is place.type
    if stride > 0 and actual > 0 and stride != actual and is_stride_used:
        return None
    return place if place.step == INDEXED else known.places.child(array, INDEXED)


def cast_place(known: Knowledge, place: TracedPlace, cast: Inst) -> TracedPlace:
    """Any indices that it adds are zero."""
    wanted = cast.type.pointee
    if wanted is NOTHING:
        return place
    place = seen_as(known, place, cast.base, wanted)
    for _ in range(_leading_depth(place.type, wanted)):
        place = known.places.steps(place, known.module.constants.uint(0), known.site(cast))[0]
    return place


def _leading_depth(outer: Inst, inner: Inst) -> int:
    """How many first parts lie between a type and one at its start."""
    depth = 0
    while outer is not inner:
        if not (is_aggregate(outer) or outer.op == op.TypeVector or outer.op == op.TypeMatrix) or not outer.args:
            return 0
        outer = outer.part(0)
        depth += 1
    return depth


def texel_of(known: Knowledge, image: TracedPlace, inst: Inst) -> TracedPlace:
    """The last three operands of either kind of texel pointer are its image, its coordinate and its sample."""
    if inst.op == op.UntypedImageTexelPointerEXT:
        image = seen_as(known, image, inst.args[1], inst.args[0])
    return known.places.child(image, TEXEL, inst) if image.root.is_real else image


def buffer_of(known: Knowledge, slot: TracedPlace, access: Inst) -> TracedPlace:
    """Where an OpBufferPointerEXT points."""
    return known.places.whole(known.places.in_heap(slot, access)) if slot.root.is_real else slot
