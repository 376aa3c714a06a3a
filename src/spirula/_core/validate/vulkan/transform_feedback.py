"""Outputs that transform feedback captures: their buffers, strides and offsets."""

from __future__ import annotations

from spirula._core.analysis.layout import SCALAR, UNKNOWN, Layout
from spirula._core.analysis.locations import member_values
from spirula._core.grammar import Capability, Decoration, StorageClass, op
from spirula._core.hints import Final, final
from spirula._core.ir.describe import quoted
from spirula._core.ir.nodes import WHOLE, Inst
from spirula._core.semantics.contents import without_arrays
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family

FAMILY: Final[Family] = Family("Vulkan: transform feedback")
_BUFFER: Final = FAMILY.rule(
    "feedback-buffer",
    "An output with an Offset has an XfbBuffer and an XfbStride.",
    "Offset-04716",
    spec_only=True,
    help="give it `xfb_buffer` and `xfb_stride`",
)
_AGREEMENT: Final = FAMILY.rule(
    "feedback-agreement",
    "The outputs in a buffer have one stride and one stream, and the members of a block have one buffer.",
    "XfbBuffer-04693 Stream-04694 XfbBuffer-04697",
    spec_only=True,
    help="give the outputs of one buffer the same stride and stream",
)
_OFFSET: Final = FAMILY.rule(
    "feedback-offset",
    "Captured outputs are made of 32- or 64-bit numbers, are aligned to them, and don't overlap.",
    "Offset-04691 Offset-04687 Offset-04689 Offset-04690 Offset-04692 XfbBuffer-04696",
    spec_only=True,
    help="capture 32- or 64-bit numbers, at offsets and a stride that are multiples of their size",
)
_KINDS: Final = [Decoration.XfbBuffer, Decoration.XfbStride, Decoration.Stream]


@final
class _Capture:
    """A variable, or a member of its block, with an Offset."""

    def __init__(self, variable: Inst, member: int, data_type: Inst, offset: int, settings: list[int]) -> None:
        self.variable = variable
        self.data_type = data_type
        self.offset = offset
        self.buffer, self.stride, self.stream = settings[0], settings[1], max(settings[2], 0)
        self.member = member

    @property
    def name(self) -> str:
        return quoted(self.variable) if self.member == WHOLE else f"member {self.member} of {quoted(self.variable)}"


def _captures(variable: Inst) -> list[_Capture]:
    inherited = [variable.decoration_value(kind) for kind in _KINDS]
    if variable.has_decoration(Decoration.Offset):
        return [_Capture(variable, WHOLE, variable.data_type, variable.decoration_value(Decoration.Offset), inherited)]
    block = without_arrays(variable.data_type)
    if block.op != op.TypeStruct:
        return []
    own = [member_values(block, kind) for kind in _KINDS]
    captures: list[_Capture] = []
    for member, offset in enumerate(member_values(block, Decoration.Offset)):
        if offset != UNKNOWN:
            settings = [inherited[at] if own[at][member] == UNKNOWN else own[at][member] for at in range(len(_KINDS))]
            captures.append(_Capture(variable, member, block.members[member], offset, settings))
    return captures


def _check_feedback(context: Context) -> None:
    if not context.is_vulkan or not context.has(Capability.TransformFeedback):
        return
    layout = Layout()
    for entry in context.entries:
        buffers: dict[int, list[_Capture]] = {}
        for variable in dict.fromkeys(entry.interface):
            if variable.storage_class == StorageClass.Output and context.is_sound(variable):
                captures = _captures(variable)
                for capture in captures:
                    if _check_capture(context, layout, capture, captures[0]):
                        buffers.setdefault(capture.buffer, []).append(capture)
        for captured in buffers.values():
            captured.sort(key=_offset_of)
            for index in range(1, len(captured)):
                _check_neighbours(context, layout, captured[index - 1], captured[index])


def _offset_of(capture: _Capture) -> int:
    return capture.offset


def _check_capture(context: Context, layout: Layout, capture: _Capture, first: _Capture) -> bool:
    variable, alignment = capture.variable, layout.alignment(capture.data_type, SCALAR)
    if capture.buffer == UNKNOWN or capture.stride == UNKNOWN:
        context.report(_BUFFER, variable, f"{capture.name} has an Offset, but no XfbBuffer and XfbStride")
        return False
    if capture.buffer != first.buffer:
        context.report(
            _AGREEMENT, variable, f"{capture.name} is in another buffer than {first.name}", vuid="XfbBuffer-04697"
        )
    elif alignment < 4:
        context.report(_OFFSET, variable, f"{capture.name} has numbers narrower than 32 bits", vuid="Offset-04692")
    elif capture.offset % alignment:
        message = f"{capture.name} is at offset {capture.offset}, no multiple of {alignment}"
        context.report(_OFFSET, variable, message, vuid="Offset-04687" if alignment == 8 else "")
    elif alignment == 8 and first.offset % 8:
        message = f"{capture.name} has 64-bit numbers, so {first.name} must be at a multiple of 8"
        context.report(_OFFSET, variable, message, vuid="Offset-04690")
    elif alignment == 8 and capture.member != WHOLE and capture.stride % 8:
        message = (
            f"{capture.name} has 64-bit numbers, so its block is padded to 8 bytes; the stride is {capture.stride}"
        )
        context.report(_OFFSET, variable, message, vuid="Offset-04689")
    return True


def _check_neighbours(context: Context, layout: Layout, before: _Capture, capture: _Capture) -> None:
    variable, pair = capture.variable, f"{before.name} and {capture.name}"
    if capture.stride != before.stride:
        context.report(_AGREEMENT, variable, f"{pair} share a buffer, but not its stride")
    elif capture.stream != before.stream:
        context.report(_AGREEMENT, variable, f"{pair} share a buffer, but not a stream", vuid="Stream-04694")
    elif before.offset + _packed_size(layout, before.data_type) > capture.offset:
        context.report(_OFFSET, variable, f"{pair} overlap in buffer {capture.buffer}", vuid="XfbBuffer-04696")


def _packed_size(layout: Layout, data_type: Inst) -> int:
    """A struct counts as its alignment, which is the least that it can take."""
    count = 1
    while data_type.is_array or data_type.op == op.TypeMatrix or data_type.op == op.TypeVector:
        count *= max(layout.length(data_type), 1)
        data_type = data_type.element
    return count * layout.alignment(data_type, SCALAR)


FAMILY.after(_check_feedback)
