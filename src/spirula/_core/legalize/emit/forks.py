"""Running one instruction for whichever places its references point to.

    %value = OpLoad %uint %either        ->     OpSwitch %tag %other 1 %one
                                                %one:   %a = OpLoad %uint %first
                                                %other: %b = OpLoad %uint %second
                                                %value = OpPhi %uint %a %one %b %other

Only the access itself goes under the branch, so barriers and subgroup operations keep their invocations, and no
descriptor is touched that the source wouldn't touch. An access that needs its neighbours is noted, for a later step
that knows whether they stay together. An interpolation reads only inputs, so it runs for every choice, without a
branch, and the result is selected.
"""

from __future__ import annotations

from spirula._core.grammar import StorageClass, op
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block
from spirula._core.ir.describe import opcode_name, quoted
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.legalize.control.gradients import needs_neighbours
from spirula._core.legalize.emit.frame import Frame
from spirula._core.legalize.emit.references import Choice, Reference
from spirula._core.legalize.refusals import place_name
from spirula._core.legalize.trace.budget import FEW_CHOICES, MAX_WRITTEN_CHOICES, check_choice_count
from spirula._core.legalize.trace.carriers import is_untyped
from spirula._core.legalize.trace.places import FORGED, NULL, TracedPlace
from spirula._core.semantics.storage import is_read_only
from spirula._core.semantics.traits import INTERPOLATIONS

MAX_BRANCHES: Final = 16383  # the most that one OpSwitch may have
_NAMED_IN_REPORT: Final = 4


@final
class Fork:
    """Call `advance` until it is false, each time emitting the access to `operand(...)` and passing it to `finish`.

    `positions` are the operands of `use` that are references. Places that the access can't be to in a run without
    undefined behaviour get no branch: null, and read-only memory where the access writes.
    """

    def __init__(
        self, frame: Frame, use: Inst, positions: list[int], *, writes: bool = False, reads: bool = False
    ) -> None:
        self._frame = frame
        self._use = use
        # A call's argument is accessed, and not handed on, where it is copied in and out.
        self._hands_on = (use.op == op.FunctionCall or use.op == op.ReturnValue) and not (reads or writes)
        self._first_part: dict[int, int] = {}
        self._parts: list[Reference] = []
        self._undefined: list[int] = []
        self._count = 1
        self._current = -1
        self._chosen: list[Choice] = []
        self._selector = NOTHING
        self._cases: list[int] = []
        self._blocks: list[Block] = []
        self._results: list[Inst] = []
        self._exits: list[Inst] = []
        is_copied_argument = use.op == op.FunctionCall and not self._hands_on
        for position in positions:
            self._add_operand(position, writes=writes)
        if self._count > FEW_CHOICES:
            frame.output.branch_count += self._count
            check_choice_count(use, frame.output.branch_count, MAX_WRITTEN_CHOICES)
        self._is_speculative = self._count > 1 and use.op in INTERPOLATIONS
        if self._count > 1:
            self._find_cases()
            self._report(positions)
            if not self._is_speculative:
                self._blocks = frame.cursor.open_switch(self._selector, self._cases)
                if not is_copied_argument and needs_neighbours(use):
                    frame.output.switches[frame.out.block] = self._results

    @property
    def is_branching(self) -> bool:
        return self._count > 1

    def advance(self) -> bool:
        self._current += 1
        if self._current >= self._count:
            return False
        if self._blocks:
            self._frame.cursor.start(self._blocks[self._current])
        self._chosen = []
        rest = self._current
        for part in self._parts:
            choice = part.choices[rest % len(part.choices)]
            rest //= len(part.choices)
            self._chosen.append(self._in_bounds(part, choice) if self._is_speculative else choice)
        return True

    def choice(self, position: int) -> Choice:
        return self._chosen[self._first_part[position]]

    def operand(self, position: int) -> Inst:
        frame, old = self._frame, self._use.args[position]
        direct = frame.direct(old)
        if direct is not None:
            return direct
        if position in self._undefined:
            return frame.module.constants.undef(old.type)
        first = self._first_part[position]
        if old.type.is_handle:
            return frame.handle(old, self._chosen[first : first + len(frame.fact(old))])
        place = self._chosen[first].place
        if frame.places.is_split(place):
            message = (
                f"{opcode_name(self._use.op)} can't take {place_name(frame.instance, place)}, a struct of resources"
            )
            raise frame.refusal(self._use, position, place.root, "pointer-use", message, "use its members one by one")
        return frame.pointer_for(old, self._chosen[first])

    def finish(self, result: Inst) -> None:
        self._results.append(result)
        if self._blocks:
            self._exits.append(self._frame.out.block.label)
            self._frame.out.branch(self._blocks[-1])

    def join(self, result_type: Inst) -> Inst:
        """The result, or NOTHING if the type is NOTHING or void."""
        frame = self._frame
        if self._blocks:
            frame.cursor.start(self._blocks[-1])
        if result_type is NOTHING or result_type.op == op.TypeVoid:
            return NOTHING
        if not self._results:
            return frame.module.constants.undef(result_type)
        if not self._blocks:
            return frame.cursor.pick(self._selector, self._cases, self._results)
        incoming: list[Inst] = []
        for result, label in zip(self._results, self._exits, strict=True):
            incoming += [result, label]
        return frame.cursor.stand_for(self._use, frame.cursor.compute(op.Phi, result_type, incoming))

    def _add_operand(self, position: int, *, writes: bool) -> None:
        frame, use = self._frame, self._use
        self._first_part[position] = len(self._parts)
        references = frame.references(use.args[position])
        choices = [choice for choice in references[0].choices if choice.place.root.kind != NULL]
        for choice in choices:
            if choice.place.root.kind == FORGED:
                origin = choice.place.root.value
                how = "read from memory that other code can write" if origin.op == op.Load else "made from an integer"
                message = f"this pointer is {how}, so the variable that it points into can't be known"
                help = "index a variable instead, or use a PhysicalStorageBuffer pointer"
                raise frame.refusal(use, position, choice.place.root, "forged-pointer", message, help)
        if writes:
            choices = [choice for choice in choices if not _is_read_only(choice.place)] or choices
        if not choices and self._hands_on:
            self._undefined.append(position)
            return
        if not choices:
            reason = f"{quoted(use.args[position])} is null or was never set"
            frame.output.report(use, "null-access", f"dropped an {opcode_name(use.op)}", reason)
        for part in [Reference(choices, references[0].selector), *references[1:]]:
            self._parts.append(part)
            self._count *= len(part.choices)
        if self._count > MAX_BRANCHES:
            message = (
                f"this access may be to any of {self._count:,} places, and one switch can tell {MAX_BRANCHES:,} apart"
            )
            help = "put them in an array, and choose by index"
            raise frame.refusal(use, position, choices[0].place.root, "too-many-places", message, help)

    def _in_bounds(self, part: Reference, choice: Choice) -> Choice:
        """The indices of an invocation that chose otherwise may be anything, so it takes the first element."""
        if len(part.choices) < 2 or not choice.indices:
            return choice
        cursor = self._frame.cursor
        is_chosen = cursor.equals(part.selector, cursor.constant(choice.case))
        indices = [cursor.select(is_chosen, cursor.as_uint(index), cursor.constant(0)) for index in choice.indices]
        return Choice(choice.place, choice.case, indices)

    def _find_cases(self) -> None:
        cursor = self._frame.cursor
        open_parts = [part for part in self._parts if len(part.choices) > 1]
        if len(open_parts) == 1:
            self._selector = open_parts[0].selector
            self._cases = [choice.case for choice in open_parts[0].choices]
            return
        self._selector = cursor.constant(0)
        self._cases = list(range(self._count))
        stride = 1
        for part in open_parts:
            shares = [cursor.constant(number * stride) for number in range(len(part.choices))]
            self._selector = cursor.add(self._selector, self._frame.encoder.by_choice(part, shares))
            stride *= len(part.choices)

    def _report(self, positions: list[int]) -> None:
        frame = self._frame
        if self._use in frame.output.reported:
            return
        places = [choice.place for part in self._parts if len(part.choices) > 1 for choice in part.choices]
        names = [place_name(frame.instance, place) for place in places[:_NAMED_IN_REPORT] if place.root.kind != NULL]
        if len(places) > _NAMED_IN_REPORT:
            names.append(f"{len(places) - _NAMED_IN_REPORT} more")
        how = "ran {} for every choice and selected the result" if self._is_speculative else "put {} under a switch"
        operand = quoted(self._use.args[positions[0]])
        reason = f"{operand} may refer to {' or '.join(names)}"
        if self._is_speculative:
            reason += ", and derivatives can't be taken under a branch"
        frame.output.report(self._use, "branch", how.format(opcode_name(self._use.op)), reason)


def _is_read_only(place: TracedPlace) -> bool:
    root = place.root
    if place.type.is_handle or (place.parent is not None and place.parent.type.is_handle):
        return False
    if is_untyped(root.type) and root.storage_class == StorageClass.Uniform:
        return True
    return is_read_only(root.storage_class, root.type.pointee)
